//! What an instance does to the objects of its source. In a scene of instances these are the most
//! numerous records, so each is packed into two words.

use crate::id::FileId;
use crate::span::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Text is in `Kept::values`.
    Name(Span),
    Tag(Span),
    Active(bool),
    Enabled(bool),
    Layer(u32),
    RootOrder(i32),
    /// One number of a `Placement`.
    Axis(u8, f32),
    RemoveComponent,
    RemoveObject,
    /// `added` indexes `Kept::added`.
    AddObject {
        index: i32,
        added: u32,
    },
    AddComponent {
        index: i32,
        added: u32,
    },
}

/// An [`Edit`] and its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) target: FileId,
    number: u32,
    /// From the low bits up: kind of edit (4), foreign (1), index (27).
    packed: u32,
}

impl Change {
    const FOREIGN: u32 = 1 << 4;
    const INDEX_SHIFT: u32 = 5;

    /// Returns `None` if the edit points further into its chunk's tables than 27 bits reach.
    #[inline(always)]
    pub(super) fn new(target: FileId, edit: Edit) -> Option<Self> {
        let (kind, number, index) = match edit {
            Edit::Name(text) => (0, text.end, text.start),
            Edit::Tag(text) => (1, text.end, text.start),
            Edit::Active(on) => (2, on.into(), 0),
            Edit::Enabled(on) => (3, on.into(), 0),
            Edit::Layer(layer) => (4, layer, 0),
            Edit::RootOrder(order) => (5, order as u32, 0),
            Edit::Axis(axis, number) => (6, number.to_bits(), axis.into()),
            Edit::RemoveComponent => (7, 0, 0),
            Edit::RemoveObject => (8, 0, 0),
            Edit::AddObject { index, added } => (9, index as u32, added),
            Edit::AddComponent { index, added } => (10, index as u32, added),
        };
        Some(Self { target, number, packed: index.checked_mul(1 << Self::INDEX_SHIFT)? | kind })
    }

    #[inline(always)]
    pub(crate) fn edit(self) -> Edit {
        let (number, index) = (self.number, self.packed >> Self::INDEX_SHIFT);
        match self.packed % Self::FOREIGN {
            0 => Edit::Name(Span { start: index, end: number }),
            1 => Edit::Tag(Span { start: index, end: number }),
            2 => Edit::Active(number != 0),
            3 => Edit::Enabled(number != 0),
            4 => Edit::Layer(number),
            5 => Edit::RootOrder(number as i32),
            6 => Edit::Axis(index as u8, f32::from_bits(number)),
            7 => Edit::RemoveComponent,
            8 => Edit::RemoveObject,
            9 => Edit::AddObject { index: number as i32, added: index },
            _ => Edit::AddComponent { index: number as i32, added: index },
        }
    }

    /// Whether the target lies in some other asset than the source, so that the change is stale.
    #[inline(always)]
    pub(crate) fn is_foreign(self) -> bool {
        self.packed & Self::FOREIGN != 0
    }

    pub(super) fn set_foreign(&mut self) {
        self.packed |= Self::FOREIGN;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edit_comes_back_or_is_refused() {
        let (last, id) = ((1 << 27) - 1, FileId(-1));
        let text = Span { start: last, end: u32::MAX };
        for edit in [
            Edit::Name(text),
            Edit::Tag(text),
            Edit::Active(true),
            Edit::Enabled(false),
            Edit::Layer(u32::MAX),
            Edit::RootOrder(i32::MIN),
            Edit::Axis(11, -0.5),
            Edit::RemoveComponent,
            Edit::RemoveObject,
            Edit::AddObject { index: -1, added: last },
            Edit::AddComponent { index: 3, added: last },
        ] {
            let mut change = Change::new(id, edit).unwrap();
            assert_eq!((change.edit(), change.is_foreign()), (edit, false));
            change.set_foreign();
            assert_eq!((change.edit(), change.is_foreign()), (edit, true));
        }
        assert_eq!(Change::new(id, Edit::Name(Span { start: last + 1, ..text })), None);
    }
}
