//! One line of a diff.

use crate::hierarchy::{Component, Found, Node};
use crate::unity::ObjectId;

/// One difference between two versions of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What happened, which decides what `old` and `new` hold.
    pub kind: ChangeKind,
    /// The object's path in the new version, or in the old one if it is gone. `None` outside
    /// the hierarchy, as for a scene's settings or a material.
    pub path: Option<String>,
    /// The object, or a block outside the hierarchy. `None` for text that is in no block.
    pub id: Option<ObjectId>,
    /// The name of the component, or the class of the block. `None` for the object as a whole.
    pub component: Option<String>,
    /// The component's own ID.
    pub component_id: Option<ObjectId>,
    /// The path of the field, such as `m_Size.x` or `m_Materials[0]`.
    pub field: Option<String>,
    /// What there was, if anything.
    pub old: Option<String>,
    /// What there is now, if anything.
    pub new: Option<String>,
    /// A remark for people, such as the source of an added instance. Its wording may change.
    pub note: Option<String>,
}

/// The sort of a [`Change`], and the meaning of its `old` and `new`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// An object or a component; or a block outside the hierarchy, with its text.
    Added,
    /// The reverse of `Added`.
    Removed,
    /// An object's names.
    Renamed,
    /// The paths of an object that has another parent.
    Moved,
    /// The positions of an object among its siblings, or of a component on its object.
    Reordered,
    /// The effective values of a field. A reference is given as the path that it leads to.
    Changed,
    /// The values of an override that changes no known field, such as a stale one.
    Override,
    /// Lines that could not be read as fields.
    Raw,
    /// The sources of an object that has become an instance, has been unpacked, or has been
    /// replaced by an instance of another source. A plain object has none.
    Prefab,
}

impl ChangeKind {
    /// The name used in JSON, such as `renamed`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Renamed => "renamed",
            Self::Moved => "moved",
            Self::Reordered => "reordered",
            Self::Changed => "changed",
            Self::Override => "override",
            Self::Raw => "raw",
            Self::Prefab => "prefab",
        }
    }
}

impl Change {
    pub(crate) fn nowhere(kind: ChangeKind) -> Self {
        let (path, id, component, component_id, field, old, new, note) = Default::default();
        Self { kind, path, id, component, component_id, field, old, new, note }
    }

    pub(crate) fn of_object(kind: ChangeKind, node: Node<'_>) -> Self {
        Self { path: Some(node.path()), id: Some(node.id()), ..Self::nowhere(kind) }
    }

    pub(crate) fn of_component(kind: ChangeKind, component: Component<'_>) -> Self {
        let change = Self::of_object(kind, component.node()).in_class(component.name());
        Self { component_id: Some(component.id()), ..change }
    }

    /// A change to the fields of a component or of a GameObject.
    pub(crate) fn of_fields(found: Found<'_>) -> Self {
        match found.component {
            Some(component) => Self::of_component(ChangeKind::Changed, component),
            None => Self::of_object(ChangeKind::Changed, found.node).in_class("GameObject"),
        }
    }

    pub(crate) fn in_class(self, name: &str) -> Self {
        Self { component: Some(name.into()), ..self }
    }

    pub(crate) fn between(self, old: impl ToString, new: impl ToString) -> Self {
        Self { old: Some(old.to_string()), new: Some(new.to_string()), ..self }
    }
}
