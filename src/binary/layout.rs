//! How the bytes of a type are read. A layout has the shape that the text gives the same fields,
//! so what the text adds, such as `serializedVersion`, is a field of no bytes.

use std::sync::LazyLock;

use super::header::Version;
use super::tree::TreeNode;
use crate::unity::class;

/// Unity's own deepest type has a quarter of this.
const DEEPEST: usize = 100;

/// The type of a [`FieldKind::Rest`]. No class can have this name.
pub(super) const REST: &str = "<rest>";

/// What a field weighs besides its name.
const FIELD_WEIGHT: u64 = 16;

pub(crate) struct Layout {
    pub(crate) name: Box<str>,
    pub(super) kind: FieldKind,
    /// The fields of a struct, or the one item of a list.
    pub(super) children: Box<[Layout]>,
    /// `None` unless it is the same for any value, wherever that starts.
    pub(super) size: Option<u32>,
    pub(super) aligns: bool,
    /// About how much text it stands for. With a size, that of its children counts too.
    pub(super) weight: u64,
    /// Whether a reference or a string can be inside.
    pub(super) may_refer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldKind {
    Signed,
    Unsigned,
    Float,
    String,
    Guid,
    /// So many bytes, in hex.
    Bytes,
    /// A list of integers, in hex.
    Packed,
    /// What follows the known fields of a build's object, in hex.
    Rest,
    /// The index of a build's tag.
    Tag,
    Version(u32),
    /// The count of the list that follows.
    Length,
    /// A `PPtr`. Its fields all read its bytes.
    Pointer,
    PointerPart(PointerPart),
    Struct,
    /// A pair whose first value is the key of the second.
    Keyed,
    List,
    /// A list of pairs that the text has as one mapping, or as `{}` if it is empty.
    Map(MapForm),
    /// Managed references of version 1, which go on until one of the class `Terminus`.
    Chain,
    /// The fields of a managed reference, whose class the field before names.
    Managed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PointerPart {
    /// With whether IDs have 64 bits.
    FileId(bool),
    Guid,
    Type,
    Path,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MapForm {
    ByKey,
    /// Each pair under the key `data`.
    Repeating,
    Listed,
}

/// What decides the text's form of a tree, besides the tree.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// `None` for the class of a managed reference.
    pub(super) class_id: Option<u32>,
    pub(super) version: Version,
}

impl Layout {
    /// `None` if the nodes are no tree, or nest too deeply.
    pub(super) fn of(mut tree: &[TreeNode<'_>], dialect: Dialect) -> Option<Self> {
        let root = dialect.subtree(&mut tree, 0)?;
        (tree.is_empty() && root.kind == FieldKind::Struct).then_some(root)
    }

    /// That of an object whose fields cannot be read.
    pub(super) fn none() -> &'static Self {
        static NONE: LazyLock<Layout> =
            LazyLock::new(|| Layout::holding("", FieldKind::Struct, vec![]));
        &NONE
    }

    fn leaf(name: &str, kind: FieldKind, size: Option<u32>) -> Self {
        let weight = FIELD_WEIGHT + name.len() as u64 + 2 * u64::from(size.unwrap_or(0));
        let may_refer = matches!(
            kind,
            FieldKind::String | FieldKind::Guid | FieldKind::Pointer | FieldKind::Managed
        );
        let (name, children) = (name.into(), Box::default());
        Self { name, kind, children, size, aligns: false, weight, may_refer }
    }

    fn holding(name: &str, kind: FieldKind, children: Vec<Self>) -> Self {
        let add = |size: u32, child: &Self| size.checked_add(child.size.filter(|_| !child.aligns)?);
        let is_struct = matches!(kind, FieldKind::Struct | FieldKind::Keyed);
        let mut layout = Self::leaf(name, kind, None);
        layout.size = children.iter().try_fold(0, add).filter(|_| is_struct);
        if layout.size.is_some() {
            layout.weight += children.iter().map(|child| child.weight).sum::<u64>();
        }
        layout.may_refer |= children.iter().any(|child| child.may_refer);
        Self { children: children.into(), ..layout }
    }

    fn pointer(name: &str, is_wide: bool) -> Self {
        use PointerPart::*;
        let parts = [("fileID", FileId(is_wide)), ("guid", Guid), ("type", Type), ("file", Path)];
        let children =
            parts.map(|(key, part)| Self::leaf(key, FieldKind::PointerPart(part), Some(0)));
        let size = Some(if is_wide { 12 } else { 8 });
        Self { children: children.into(), ..Self::leaf(name, FieldKind::Pointer, size) }
    }

    fn version(version: u32) -> Self {
        Self::leaf("serializedVersion", FieldKind::Version(version), Some(0))
    }

    fn is_integer(&self) -> bool {
        matches!(self.kind, FieldKind::Signed | FieldKind::Unsigned)
    }

    fn can_be_key(&self) -> bool {
        self.is_integer()
            || matches!(self.kind, FieldKind::Float | FieldKind::String | FieldKind::Guid)
    }

    pub(super) fn has_field(&self, name: &str) -> bool {
        self.children.iter().any(|child| &*child.name == name)
    }
}

impl Dialect {
    /// Takes the node at `depth` off the front, with all below it.
    fn subtree(self, tree: &mut &[TreeNode<'_>], depth: usize) -> Option<Layout> {
        let node = tree.split_off_first().filter(|node| node.depth == depth && depth < DEEPEST)?;
        let (mut children, mut arrays) = (Vec::new(), 0);
        while let Some(next) = tree.first().filter(|next| next.depth > depth) {
            let child = self.subtree(tree, depth + 1)?;
            match &*next.type_name {
                // Every class with managed references lists a registry, and only the object has one.
                "ManagedReferencesRegistry" if depth > 0 || self.class_id.is_none() => {}
                "TypelessData" => {
                    children.push(Layout::leaf(&child.name, FieldKind::Length, Some(0)));
                    children.push(Layout { name: "_typelessdata".into(), ..child });
                }
                _ => {
                    arrays += usize::from(next.is_array);
                    children.push(child);
                }
            }
        }
        let mut layout = match (arrays, children.len()) {
            (1, 1) if depth > 0 => self.collection(node, children.pop()?),
            _ if node.is_array => array(node, children)?,
            (_, 0) => self.primitive(node),
            _ => self.compound(node, children),
        };
        layout.aligns |= node.aligns;
        Some(layout)
    }

    /// A field whose only child is an array. The maps of a material's properties are lists.
    fn collection(self, node: &TreeNode<'_>, array: Layout) -> Layout {
        let item = array.children.first();
        let kind = match (&*node.type_name, item.map(|item| (item.kind, item.size))) {
            ("string", Some((_, Some(1)))) if array.kind == FieldKind::Packed => FieldKind::String,
            ("map", Some((FieldKind::Keyed, _)))
                if self.class_id == Some(class::MATERIAL) && node.depth > 1 =>
            {
                FieldKind::List
            }
            ("map", Some((FieldKind::Keyed, _))) => FieldKind::Map(MapForm::ByKey),
            ("map", Some((FieldKind::Struct, _))) if self.version < Version(5, 4) => {
                FieldKind::Map(MapForm::Repeating)
            }
            ("map", Some((FieldKind::Struct, _))) => FieldKind::Map(MapForm::Listed),
            _ => array.kind,
        };
        Layout { aligns: array.aligns, ..Layout::holding(&node.name, kind, array.children.into()) }
    }

    fn primitive(self, node: &TreeNode<'_>) -> Layout {
        let (kind, size) = match (&*node.type_name, node.size) {
            ("ReferencedObjectData", _) if self.class_id.is_some() => (FieldKind::Managed, None),
            (REST, _) => (FieldKind::Rest, None),
            (_, ..=0) => (FieldKind::Struct, Some(0)),
            ("UInt16", 2) if self.class_id == Some(class::GAME_OBJECT) && node.name == "m_Tag" => {
                return Layout::leaf("m_TagString", FieldKind::Tag, Some(2));
            }
            ("float", 4) | ("double", 8) => (FieldKind::Float, Some(node.size)),
            (name, 1 | 2 | 4 | 8) if is_unsigned(name) => (FieldKind::Unsigned, Some(node.size)),
            (_, 1 | 2 | 4 | 8) => (FieldKind::Signed, Some(node.size)),
            _ => (FieldKind::Bytes, Some(node.size)),
        };
        Layout::leaf(&node.name, kind, size.map(i32::unsigned_abs))
    }

    fn compound(self, node: &TreeNode<'_>, mut children: Vec<Layout>) -> Layout {
        let name = &*node.name;
        let size: Option<u64> = children.iter().map(|child| child.size.map(u64::from)).sum();
        match (&*node.type_name, &children[..], size) {
            (pointer, [file, id], Some(8 | 12))
                if pointer.starts_with("PPtr<") && file.size == Some(4) =>
            {
                return Layout { aligns: id.aligns, ..Layout::pointer(name, id.size == Some(8)) };
            }
            ("GUID", _, Some(16)) => return Layout::leaf(name, FieldKind::Guid, Some(16)),
            ("Hash128", _, Some(16)) => {
                children =
                    vec![Layout::version(2), Layout::leaf("Hash", FieldKind::Bytes, Some(16))];
            }
            ("pair", [first, _], _) if first.can_be_key() => {
                return Layout::holding(name, FieldKind::Keyed, children);
            }
            ("ManagedReferencesRegistry", [_, entry], _) if entry.kind == FieldKind::Struct => {
                let entry = children.split_off(1);
                children.push(Layout::holding("", FieldKind::Chain, entry));
            }
            _ if node.version > 1 => children.insert(0, Layout::version(node.version)),
            _ => {}
        }
        Layout::holding(name, FieldKind::Struct, children)
    }
}

/// An array has two children: its count, and its item.
fn array(node: &TreeNode<'_>, children: Vec<Layout>) -> Option<Layout> {
    let [count, mut item] = <[Layout; 2]>::try_from(children).ok()?;
    // Padding follows a run of integers, and not each.
    let is_packed = item.is_integer();
    let aligns = is_packed && std::mem::take(&mut item.aligns);
    let kind = if is_packed { FieldKind::Packed } else { FieldKind::List };
    (count.size == Some(4))
        .then(|| Layout { aligns, ..Layout::holding(&node.name, kind, vec![item]) })
}

fn is_unsigned(type_name: &str) -> bool {
    matches!(type_name, "bool" | "char" | "FileSize")
        || type_name.starts_with("UInt")
        || type_name.starts_with("unsigned")
}
