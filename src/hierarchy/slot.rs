//! A node's place in the finished tree.

use crate::base::Ix;
use crate::records::{InstanceIx, NodeIx};

pub(crate) type SlotIx = Ix<Slot>;

/// The children of a slot end where those of the next one start.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) node: NodeIx,
    pub(crate) instance: Option<InstanceIx>,
    pub(crate) parent: Option<SlotIx>,
    pub(crate) first_child: SlotIx,
}

const _: () = assert!(size_of::<Slot>() == 16);
