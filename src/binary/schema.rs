//! What gives the bytes of a file's objects their meaning: its types, and the files it refers to.

use foldhash::HashMap;

use super::header::Version;
use super::layout::{Dialect, Layout};
use super::player::PlayerLayouts;
use super::tree::{self, TreeNode};
use crate::base::{Cursor, Result};
use crate::unity::{Guid, class};

const EDITOR: i32 = -2;

/// No system has a longer one, and each reference to a file may print it.
const LONGEST_PATH: usize = 255;

pub(crate) struct FileSchema {
    pub(super) format: u32,
    pub(super) version: Version,
    /// Whether a build wrote the file, and not the editor.
    pub(super) is_built: bool,
    pub(super) has_wide_ids: bool,
    types: Vec<Type>,
    /// Before format 16, objects name their type by its class ID, or a negative number.
    numbers: HashMap<i32, usize>,
    /// In place of type trees.
    pub(super) player: Option<PlayerLayouts>,
    pub(super) externals: Vec<External>,
    /// The classes of managed references, by their name, namespace and assembly.
    managed: HashMap<[Box<[u8]>; 3], Layout>,
    /// The tags that a build's project adds to Unity's.
    pub(super) tags: Vec<String>,
    /// Of all the above. Where it is equal, so are the values that equal bytes stand for.
    pub(super) fingerprint: u64,
}

pub(super) struct Type {
    pub(super) class_id: u32,
    pub(super) is_stripped: bool,
    pub(super) name: Box<str>,
    /// `None` if its tree is absent or broken.
    pub(super) layout: Option<Layout>,
}

/// A file that references lead to.
pub(super) struct External {
    /// Null for the files of a build.
    pub(super) guid: Guid,
    pub(super) kind: i32,
    /// Without its folder.
    pub(super) name: Box<str>,
}

/// An entry of either list of types.
struct TypeEntry<'a> {
    class_id: i32,
    is_stripped: bool,
    tree: Vec<TreeNode<'a>>,
}

fn int(from: &mut Cursor<'_>, what: &str) -> Result<i32> {
    from.bytes(what).map(i32::from_le_bytes)
}

impl FileSchema {
    /// Reads all that comes before the table of objects.
    pub(super) fn read_types(from: &mut Cursor<'_>, format: u32) -> Result<Self> {
        let version = Version::of_file(from.terminated("the version of Unity")?, format);
        let is_built = int(from, "the platform")? != EDITOR;
        let has_trees = format < 13 || from.bytes("a flag")? != [0];
        let (mut types, mut numbers) = (Vec::new(), HashMap::default());
        for number in 0..from.count("the number of types")? {
            let TypeEntry { class_id, is_stripped, tree } = entry(from, format, has_trees)?;
            if has_trees && format >= 21 {
                let count = from.count("the number of a type's managed classes")?;
                from.take(4 * count, "a type's managed classes")?;
            }
            numbers.insert(class_id, number);
            let class_id = class_id.try_into().unwrap_or(class::MONO_BEHAVIOUR);
            let name: Box<str> = tree.first().map_or("", |root| &root.type_name).into();
            let layout = Layout::of(&tree, Dialect { class_id: Some(class_id), version });
            let is_stripped = is_stripped || &*name == "EditorExtension";
            types.push(Type { class_id, is_stripped, name, layout });
        }
        let has_wide_ids = format >= 14 || int(from, "a flag")? != 0;
        let player = (!has_trees || types.is_empty()).then(|| PlayerLayouts::new(version));
        let (externals, managed, tags, fingerprint) = Default::default();
        Ok(Self {
            format,
            version,
            is_built,
            has_wide_ids,
            types,
            numbers,
            player,
            externals,
            managed,
            tags,
            fingerprint,
        })
    }

    /// Reads all that comes after the table of objects.
    pub(super) fn read_externals(&mut self, from: &mut Cursor<'_>) -> Result<()> {
        let format = self.format;
        for _ in 0..if format >= 11 { from.count("the number of scripts")? } else { 0 } {
            int(from, "a script")?;
            from.align(if format >= 14 { 4 } else { 1 })?;
            from.take(if format >= 14 { 8 } else { 4 }, "a script")?;
        }
        for _ in 0..from.count("the number of other files")? {
            from.terminated("another file")?;
            let guid = Guid::from_stored(from.bytes("the guid of another file")?);
            let kind = int(from, "the type of another file")?;
            let path = from.terminated("the path of another file")?;
            let name = path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or(path);
            let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_PATH)]).into();
            self.externals.push(External { guid, kind, name });
        }
        let has_trees = self.player.is_none();
        // Some of the editor's files name a platform too, but only those have guids or hide flags.
        let mut layouts = self.types.iter().filter_map(|own| own.layout.as_ref());
        self.is_built &= !layouts.any(|layout| layout.has_field("m_ObjectHideFlags"))
            && (!has_trees || self.externals.iter().all(|other| other.guid.is_builtin()));
        for _ in 0..if format >= 20 { from.count("the number of managed classes")? } else { 0 } {
            let TypeEntry { tree, .. } = entry(from, format, has_trees)?;
            if has_trees && format >= 21 {
                let mut name = || from.terminated("the name of a managed class").map(Box::from);
                let names = [name()?, name()?, name()?];
                let layout = Layout::of(&tree, Dialect { class_id: None, version: self.version });
                self.managed.extend(layout.map(|layout| (names, layout)));
            }
        }
        Ok(())
    }

    /// The type that the table of objects gives this number.
    #[inline]
    pub(super) fn type_of(&self, number: i32) -> Option<&Type> {
        match self.format {
            16.. => self.types.get(usize::try_from(number).ok()?),
            _ => Some(&self.types[*self.numbers.get(&number)?]),
        }
    }

    pub(super) fn managed(&self, names: [&[u8]; 3]) -> Option<&Layout> {
        self.managed.get(&names.map(Box::from))
    }

    /// The name of a build's tag.
    pub(super) fn tag(&self, index: usize) -> Option<&str> {
        const BUILT_IN: [&str; 8] = [
            "Untagged",
            "Respawn",
            "Finish",
            "EditorOnly",
            "",
            "MainCamera",
            "Player",
            "GameController",
        ];
        const FIRST_OWN: usize = 20_000;
        let own = || self.tags.get(index.checked_sub(FIRST_OWN)?).map(String::as_str);
        BUILT_IN.get(index).copied().or_else(own).filter(|name| !name.is_empty())
    }
}

fn entry<'a>(from: &mut Cursor<'a>, format: u32, has_tree: bool) -> Result<TypeEntry<'a>> {
    let class_id = int(from, "a type's class")?;
    let is_stripped = format >= 16 && from.bytes("a type")? != [0];
    let has_script = format >= 17 && i16::from_le_bytes(from.bytes("a type")?) >= 0;
    let is_script = match format {
        16.. => class_id == class::MONO_BEHAVIOUR as i32 || has_script,
        _ => class_id < 0,
    };
    if format >= 13 {
        from.take(if is_script { 32 } else { 16 }, "a type's hashes")?;
    }
    let tree = if has_tree { tree::read(from, format)? } else { Vec::new() };
    Ok(TypeEntry { class_id, is_stripped, tree })
}
