//! Where an instance departs from its source, so that two versions of it need not be walked.

use super::node::Node;
use crate::base::Ix;
use crate::hierarchy::prefab::{Prefab, TemplateObject};
use crate::unity::ObjectId;

impl<'s> Node<'s> {
    /// The objects below the root of its instance that the file renames, removes or moves, or whose
    /// lists it changes. Some may come twice, and others besides.
    pub(crate) fn edited_parts(self) -> impl Iterator<Item = ObjectId> + use<'s> {
        self.in_instance().into_iter().flat_map(|(instance, _)| {
            let holders = instance.changed_lists().into_iter().flat_map(|lists| lists.holders());
            let parts = instance.hits().map(|(part, _)| part).chain(holders);
            parts.filter(|&part| part != Ix::FIRST).map(move |part| ObjectId {
                file_id: instance.id(),
                in_source: Some(instance.template().part(part).id),
            })
        })
    }

    /// The source of the instance that it lies in.
    pub(crate) fn source(self) -> Option<&'s Prefab> {
        Some(self.in_instance()?.0.source)
    }

    /// If its children and components are those of an object of its source, which one that is.
    pub(crate) fn unedited_lists(self) -> Option<*const TemplateObject> {
        let (instance, part) = self.part.and(self.in_instance())?;
        let lists = instance.changed_lists();
        let is_kept =
            lists.is_none_or(|of| of.children(part).is_none() && of.components(part).is_none());
        is_kept.then_some(instance.template().part(part))
    }
}
