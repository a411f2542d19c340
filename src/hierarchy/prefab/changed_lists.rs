//! The lists of children and components that differ from those of the template.

use super::template::{ComponentRef, PartIx, Template};
use crate::base::sys;
use crate::records::NodeIx;

/// Values by part, sorted.
pub(crate) type ByPart<T> = Box<[(PartIx, T)]>;

/// Only the lists that differ from the template's.
#[derive(Default)]
pub(crate) struct ChangedLists {
    pub(super) children: ByPart<Box<[Child]>>,
    pub(super) components: ByPart<Box<[ComponentRef]>>,
    /// The new place of each part in a changed list, or `None` for a removed one.
    pub(super) positions: ByPart<Option<u32>>,
    /// What the file hangs into the instance, by deep sibling index, unknown ones last.
    pub(crate) attached: Box<[Attached]>,
    /// What the file adds, by part and in Unity's order. What has no known part comes last.
    pub(crate) added: Box<[(Option<PartIx>, ComponentRef)]>,
}

#[derive(Clone, Copy)]
pub(crate) enum Child {
    Part(PartIx),
    /// Indexes [`ChangedLists::attached`].
    Attached(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Attached {
    pub(crate) node: NodeIx,
    /// The part that it hangs on, unless the source has no such object.
    pub(crate) part: Option<PartIx>,
    pub(crate) position: u32,
    /// Hangs on an unknown object within that part, which is unreadable.
    pub(crate) parent_unknown: bool,
}

impl ChangedLists {
    /// Starts loading the lists that a view reads.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        sys::prefetch(self.attached.as_ptr());
        sys::prefetch(self.added.as_ptr());
        sys::prefetch(self.positions.as_ptr());
    }

    pub(crate) fn children(&self, part: PartIx) -> Option<&[Child]> {
        lookup(&self.children, part).map(Box::as_ref)
    }

    pub(crate) fn components(&self, part: PartIx) -> Option<&[ComponentRef]> {
        lookup(&self.components, part).map(Box::as_ref)
    }

    /// The parts that have a changed list.
    pub(crate) fn holders(&self) -> impl Iterator<Item = PartIx> {
        self.children.iter().map(|list| list.0).chain(self.components.iter().map(|list| list.0))
    }

    /// `None` if the part is where the template has it, and `Some(None)` if it was removed.
    pub(crate) fn position(&self, part: PartIx) -> Option<Option<u32>> {
        lookup(&self.positions, part).copied()
    }

    /// Whether anything is added to an object that the source does not have.
    pub(crate) fn has_strays(&self) -> bool {
        self.attached.iter().any(|attached| attached.part.is_none())
            || self.added.last().is_some_and(|(part, _)| part.is_none())
    }

    /// The sibling positions from the instance's root down to an attached object, if known.
    pub(crate) fn deep_index(&self, template: &Template, attached: Attached) -> Option<Vec<u32>> {
        let (mut index, mut part) = (vec![attached.position], attached.part?);
        while !template.part(part).unreadable {
            let Some(parent) = template.part(part).parent else {
                index.reverse();
                return Some(index);
            };
            index.push(self.position(part).unwrap_or_else(|| Some(template.position(part)))?);
            part = parent;
        }
        None
    }
}

pub(crate) fn lookup<T>(table: &[(PartIx, T)], part: PartIx) -> Option<&T> {
    table.binary_search_by_key(&part, |&(part, _)| part).ok().map(|at| &table[at].1)
}
