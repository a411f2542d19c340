//! The class names of scripts.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use crate::project::listing::AssetGroup;
use crate::project::project::Project;
use crate::unity::{FileId, Guid, Reference};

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

/// The assemblies among those, which come with the editor.
static ASSEMBLIES: LazyLock<HashSet<Guid>> = LazyLock::new(|| {
    let hashed = PACKAGE_SCRIPTS.keys().filter(|&&(_, id)| id != SOURCE_CLASS);
    hashed.map(|&(guid, _)| guid).collect()
});

/// What an `m_Script` leads to.
pub(crate) struct Script {
    /// `None` for a class of a known assembly that is not known itself.
    pub(crate) class: Option<String>,
    pub(crate) origin: ScriptOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScriptOrigin {
    Project,
    /// One of Unity's own packages, which the checkout lacks.
    Package,
    /// An assembly that comes with the editor.
    Editor,
}

impl Project {
    /// The project's own files come first, because packages have renamed classes and kept their
    /// guids.
    pub(crate) fn script(&self, guid: Guid, id: FileId) -> Option<Script> {
        if id == SOURCE_CLASS
            && let Some(file) = self.file_of(guid, &[AssetGroup::Script])
        {
            let class = file.file_stem().map(|stem| stem.to_string_lossy().into());
            return Some(Script { class, origin: ScriptOrigin::Project });
        }
        let class = PACKAGE_SCRIPTS.get(&(guid, id)).map(|&name| name.into());
        match ASSEMBLIES.contains(&guid) {
            true => Some(Script { class, origin: ScriptOrigin::Editor }),
            false => class.is_some().then_some(Script { class, origin: ScriptOrigin::Package }),
        }
    }

    /// The class that a reference to a script names, if it is known.
    pub(crate) fn script_name(&self, script: Reference) -> Option<String> {
        self.script(script.guid?, script.file_id)?.class
    }
}
