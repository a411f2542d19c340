//! The lists of children and components that differ from those of the template.

use super::template::{ComponentRef, Template};
use crate::base::{NONE, some};

/// Values by part, sorted.
pub(crate) type ByPart<T> = Box<[(u32, T)]>;

/// Only the lists that differ from the template's.
#[derive(Default)]
pub(crate) struct ChangedLists {
    pub(super) children: ByPart<Box<[Child]>>,
    pub(super) components: ByPart<Box<[ComponentRef]>>,
    /// The new place of each part in a changed list, or `NONE` for a removed one.
    pub(super) positions: ByPart<u32>,
    /// What the file hangs into the instance, by deep sibling index, unknown ones last.
    pub(crate) attached: Box<[Attached]>,
    /// What the file adds, each with its part or `NONE`, by part and in Unity's order.
    pub(crate) added: ByPart<ComponentRef>,
}

#[derive(Clone, Copy)]
pub(crate) enum Child {
    Part(u32),
    /// Indexes [`ChangedLists::attached`].
    Attached(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Attached {
    pub(crate) node: u32,
    /// The part that it hangs on, or `NONE` if the source has no such object.
    pub(crate) part: u32,
    pub(crate) position: u32,
    /// Hangs on an unknown object within that part, which is unreadable.
    pub(crate) parent_unknown: bool,
}

impl ChangedLists {
    pub(crate) fn children(&self, part: u32) -> Option<&[Child]> {
        lookup(&self.children, part).map(Box::as_ref)
    }

    pub(crate) fn components(&self, part: u32) -> Option<&[ComponentRef]> {
        lookup(&self.components, part).map(Box::as_ref)
    }

    /// `None` if the part is where the template has it, and `Some(None)` if it was removed.
    pub(crate) fn position(&self, part: u32) -> Option<Option<u32>> {
        lookup(&self.positions, part).copied().map(some)
    }

    /// Whether anything is added to an object that the source does not have.
    pub(crate) fn has_strays(&self) -> bool {
        self.attached.iter().any(|attached| attached.part == NONE)
            || self.components(NONE).is_some()
    }

    /// The sibling positions from the instance's root down to an attached object, if known.
    pub(crate) fn deep_index(&self, template: &Template, attached: Attached) -> Option<Vec<u32>> {
        let (mut index, mut part) = (vec![attached.position], some(attached.part)?);
        while !template.part(part).unreadable {
            if part == 0 {
                index.reverse();
                return Some(index);
            }
            index.push(self.position(part).unwrap_or_else(|| Some(template.position(part)))?);
            part = template.part(part).parent;
        }
        None
    }
}

pub(crate) fn lookup<T>(table: &[(u32, T)], part: u32) -> Option<&T> {
    table.binary_search_by_key(&part, |&(part, _)| part).ok().map(|at| &table[at].1)
}
