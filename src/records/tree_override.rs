//! What an instance does to the objects of its source. In a scene of instances these are the most
//! numerous records, so each is packed into two words.

use super::record::AddedLink;
use crate::base::{Ix, Span};
use crate::unity::FileId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TreeProperty {
    /// Text is in `ChunkRecords::values`.
    Name(Span),
    Tag(Span),
    Active(bool),
    /// An `m_IsActive` that is no flag, which is a fault unless the target is a script.
    ActiveAsText,
    Enabled(bool),
    Layer(u32),
    RootOrder(i32),
    /// One number of a `Placement`.
    Axis(u8, f32),
    RemoveComponent,
    RemoveObject,

    AddObject {
        index: i32,
        added: Ix<AddedLink>,
    },
    AddComponent {
        index: i32,
        added: Ix<AddedLink>,
    },
}

/// A [`TreeProperty`] and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TreeOverride {
    pub(crate) target: FileId,
    number: u32,
    /// From the low bits up: kind of property (4), foreign (1), index (27).
    packed: u32,
}

const _: () = assert!(size_of::<TreeOverride>() == 16);

impl TreeOverride {
    const FOREIGN: u32 = 1 << 4;
    const INDEX_SHIFT: u32 = 5;

    /// Returns `None` if the property points further into its chunk's tables than 27 bits reach.
    #[inline(always)]
    pub(super) fn new(target: FileId, property: TreeProperty) -> Option<Self> {
        let (kind, number, index) = match property {
            TreeProperty::Name(text) => (0, text.end, text.start),
            TreeProperty::Tag(text) => (1, text.end, text.start),
            TreeProperty::Active(on) => (2, on.into(), 0),
            TreeProperty::Enabled(on) => (3, on.into(), 0),
            TreeProperty::Layer(layer) => (4, layer, 0),
            TreeProperty::RootOrder(order) => (5, order as u32, 0),
            TreeProperty::Axis(axis, number) => (6, number.to_bits(), axis.into()),
            TreeProperty::RemoveComponent => (7, 0, 0),
            TreeProperty::RemoveObject => (8, 0, 0),
            TreeProperty::AddObject { index, added } => (9, index as u32, Ix::pack(added)),
            TreeProperty::AddComponent { index, added } => (10, index as u32, Ix::pack(added)),
            TreeProperty::ActiveAsText => (11, 0, 0),
        };
        Some(Self { target, number, packed: index.checked_mul(1 << Self::INDEX_SHIFT)? | kind })
    }

    #[inline(always)]
    pub(crate) fn property(self) -> TreeProperty {
        let (number, index) = (self.number, self.packed >> Self::INDEX_SHIFT);
        match self.packed % Self::FOREIGN {
            0 => TreeProperty::Name(Span { start: index, end: number }),
            1 => TreeProperty::Tag(Span { start: index, end: number }),
            2 => TreeProperty::Active(number != 0),
            3 => TreeProperty::Enabled(number != 0),
            4 => TreeProperty::Layer(number),
            5 => TreeProperty::RootOrder(number as i32),
            6 => TreeProperty::Axis(index as u8, f32::from_bits(number)),
            7 => TreeProperty::RemoveComponent,
            8 => TreeProperty::RemoveObject,
            11 => TreeProperty::ActiveAsText,
            9 => TreeProperty::AddObject { index: number as i32, added: Ix::new(index as usize) },
            _ => {
                TreeProperty::AddComponent { index: number as i32, added: Ix::new(index as usize) }
            }
        }
    }

    /// Which property of which object it sets, without the value.
    #[inline(always)]
    pub(crate) fn outline(&self) -> (FileId, u32) {
        let is_axis = matches!(self.property(), TreeProperty::Axis(..));
        (self.target, if is_axis { self.packed } else { self.packed % (1 << Self::INDEX_SHIFT) })
    }

    /// Whether the target lies in some other asset than the source, so that it is stale.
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
    fn every_property_comes_back_or_is_refused() {
        let (last, id) = ((1 << 27) - 1, FileId(-1));
        let text = Span { start: last, end: u32::MAX };
        for property in [
            TreeProperty::Name(text),
            TreeProperty::Tag(text),
            TreeProperty::Active(true),
            TreeProperty::ActiveAsText,
            TreeProperty::Enabled(false),
            TreeProperty::Layer(u32::MAX),
            TreeProperty::RootOrder(i32::MIN),
            TreeProperty::Axis(11, -0.5),
            TreeProperty::RemoveComponent,
            TreeProperty::RemoveObject,
            TreeProperty::AddObject { index: -1, added: Ix::new(last as usize) },
            TreeProperty::AddComponent { index: 3, added: Ix::new(last as usize) },
        ] {
            let mut change = TreeOverride::new(id, property).unwrap();
            assert_eq!((change.property(), change.is_foreign()), (property, false));
            change.set_foreign();
            assert_eq!((change.property(), change.is_foreign()), (property, true));
        }
        assert_eq!(
            TreeOverride::new(id, TreeProperty::Name(Span { start: last + 1, ..text })),
            None
        );
    }
}
