//! The assets of Unity's own packages, which a checkout lacks.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::unity::Guid;

/// A script, a shader or another asset that a project's files can name.
#[derive(Clone, Copy)]
pub(crate) struct PackageAsset {
    /// Such as `com.unity.ugui`.
    pub(crate) package: &'static str,
    /// Its name, with the extension.
    pub(crate) file: &'static str,
}

static TABLE: LazyLock<HashMap<Guid, PackageAsset>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut columns = line.split('\t');
        let guid = Guid::from_hex(columns.next()?.as_bytes())?;
        Some((guid, PackageAsset { package: columns.next()?, file: columns.next()? }))
    };
    include_str!("package-assets.tsv").lines().filter_map(row).collect()
});

impl PackageAsset {
    /// A guid that is not known here may still be that of a package.
    pub(crate) fn of(guid: Guid) -> Option<Self> {
        TABLE.get(&guid).copied()
    }
}
