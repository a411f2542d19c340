//! The class names of scripts.

use std::path::PathBuf;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use crate::project::declarations::{ClassName, SOURCE_CLASS, container, is_assembly, last_name};
use crate::project::listing::AssetGroup;
use crate::project::project::Project;
use crate::unity::{FileId, Guid, Reference};

/// The scripts of Unity's own packages, which a checkout lacks. Columns: guid, ID, and the class
/// with its namespace where that is known.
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
    pub(crate) class: Option<ClassName>,
    /// The name of its source file, without the extension.
    pub(crate) file_stem: Option<String>,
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
        if let Some(file) = self.script_file(guid, id) {
            let stem = file.file_stem().filter(|_| id == SOURCE_CLASS);
            let file_stem = stem.map(|stem| stem.to_string_lossy().into_owned());
            let of_stem = || Some(ClassName::new("", file_stem.as_ref()?));
            if let class @ Some(_) = self.code.class(self.store(), &file, id).or_else(of_stem) {
                return Some(Script { class, file_stem, origin: ScriptOrigin::Project });
            }
        }
        let class = PACKAGE_SCRIPTS
            .get(&(guid, id))
            .map(|name| ClassName::new(container(name), last_name(name)));
        let origin = match ASSEMBLIES.contains(&guid) {
            true => ScriptOrigin::Editor,
            false => class.is_some().then_some(ScriptOrigin::Package)?,
        };
        Some(Script { class, file_stem: None, origin })
    }

    /// The source file or the assembly that a reference to a script names.
    pub(super) fn script_file(&self, guid: Guid, id: FileId) -> Option<PathBuf> {
        let file = self.file_of(guid, &[AssetGroup::Script]);
        file.filter(|file| is_assembly(file) != (id == SOURCE_CLASS))
    }

    /// Whether a source file, or the table of Unity's packages, has this guid. It reads no code.
    pub(crate) fn has_source_script(&self, guid: Guid) -> bool {
        PACKAGE_SCRIPTS.contains_key(&(guid, SOURCE_CLASS))
            || self.file_of(guid, &[AssetGroup::Script]).is_some()
    }

    /// The class that a reference to a script names, if it is known.
    pub(crate) fn script_name(&self, script: Reference) -> Option<String> {
        Some(self.script(script.guid?, script.file_id)?.class?.name)
    }
}
