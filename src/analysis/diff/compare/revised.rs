//! What an instance owes to its source, where each version of the file has its own version of that.

use super::side::Side;
use crate::hierarchy::{Node, Prefab};
use crate::unity::ObjectId;

/// Whether two versions of an object lie in two versions of one source.
pub(crate) fn is_revised(one: Node<'_>, other: Node<'_>) -> bool {
    let sources = one.source().zip(other.source());
    sources.is_some_and(|(one, other)| one.guid() == other.guid() && !std::ptr::eq(one, other))
}

/// Whether it has the name that its source gives it.
pub(crate) fn has_source_name(node: Node<'_>) -> bool {
    node.source().is_some_and(|Prefab { template, .. }| {
        let part = match node.id().in_source {
            Some(id) => template.targets.get(&id).map(|target| template.part(target.part)),
            None => template.parts.first(),
        };
        part.is_some_and(|part| template.text(part.name) == node.name())
    })
}

impl Side {
    /// Whether it lacks an object or a component of the other version only because its source
    /// does. `holder` is that object, or the component's.
    pub(crate) fn source_lacks(&self, id: ObjectId, holder: Node<'_>) -> bool {
        id.in_source.is_some_and(|inner| {
            let instance = self.node(id.file_id).filter(|&own| is_revised(own, holder));
            instance.and_then(Node::source).is_some_and(|source| !source.template.has(inner))
        })
    }
}
