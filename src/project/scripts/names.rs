//! The class names of scripts.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use crate::project::listing::AssetGroup;
use crate::project::project::Project;
use crate::unity::{FileId, Guid};

/// The ID of the class in a source file. Classes in an assembly have hashes of their names.
pub(crate) const SOURCE_CLASS: FileId = FileId(11_500_000);

/// The scripts of Unity's own packages, which a checkout lacks. Columns: guid, ID and class.
const TABLE: &str = include_str!("package-scripts.tsv");

static PACKAGE_SCRIPTS: LazyLock<HashMap<(Guid, FileId), &str>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut columns = line.split('\t');
        let guid = Guid::from_hex(columns.next()?.as_bytes())?;
        Some(((guid, FileId(columns.next()?.parse().ok()?)), columns.next()?))
    };
    TABLE.lines().filter_map(row).collect()
});

/// Whether the script is in one of Unity's own packages.
pub(crate) fn is_package_script(guid: Guid, id: FileId) -> bool {
    PACKAGE_SCRIPTS.contains_key(&(guid, id))
}

/// Whether the guid is that of a known assembly which comes with the editor.
pub(crate) fn is_editor_script(guid: Guid) -> bool {
    static ASSEMBLIES: LazyLock<HashSet<Guid>> = LazyLock::new(|| {
        let hashed = PACKAGE_SCRIPTS.keys().filter(|&&(_, id)| id != SOURCE_CLASS);
        hashed.map(|&(guid, _)| guid).collect()
    });
    ASSEMBLIES.contains(&guid)
}

impl Project {
    /// The class that a script reference names. The project's own files come first, because
    /// packages have renamed classes and kept their guids.
    pub(crate) fn script_name(&self, guid: Guid, id: FileId) -> Option<String> {
        let own = (id == SOURCE_CLASS).then(|| self.file_of(guid, &[AssetGroup::Script])).flatten();
        let packaged = || PACKAGE_SCRIPTS.get(&(guid, id)).map(|&name| name.into());
        own.and_then(|file| Some(file.file_stem()?.to_string_lossy().into())).or_else(packaged)
    }
}
