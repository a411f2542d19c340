//! What is known of the objects of a model.

use super::id::FileId;
use super::placement::Placement;

/// What is known of an ID in a source that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownId {
    RootObject,
    RootTransform,
    Other,
}

/// An object that Unity makes when it imports a model. Parents come before their children.
#[derive(Debug)]
pub(crate) struct ModelNode {
    pub(crate) id: FileId,
    pub(crate) name: String,
    pub(crate) children: Vec<usize>,
    pub(crate) placement: Placement,
    /// IDs and class IDs, the transform first.
    pub(crate) components: Vec<(FileId, u32)>,
    /// Whether its renderer is on.
    pub(crate) visible: bool,
    /// How many submeshes its mesh has, if they were asked for and the file tells.
    pub(crate) submeshes: Option<usize>,
}
