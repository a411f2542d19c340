//! The little that is kept of each block. An [`Ix`] in a record counts within its chunk.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::base::{InFile, Ix, Span};
use crate::unity::{FileId, Guid, Reference};

/// A block, by its position in the file.
pub(crate) type BlockIx = Ix<InFile<BlockEntry>>;

/// A GameObject or an instance, by its position among those of the file.
pub(crate) type NodeIx = Ix<InFile<NodeRecord>>;
pub(crate) type InstanceIx = Ix<InFile<InstanceRecord>>;

/// A kind of component of the file. Not to be confused with Unity's class ID.
pub(crate) type ClassIx = Ix<InFile<ClassKey>>;

const _: () = {
    assert!(size_of::<BlockEntry>() == 16 && size_of::<NodeRecord>() == 20);
    assert!(size_of::<TransformRecord>() == 24 && size_of::<InstanceRecord>() == 32);
    assert!(size_of::<StrippedRecord>() == 20 && size_of::<ComponentLink>() == 8);
};

/// What every block leaves behind: its ID, its place, and which record holds the rest.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntry {
    pub(crate) id: FileId,
    /// From the low bits up: offset (21), line (21), record (18), flag (1), role (3).
    packed: u64,
}

/// What a block is to the hierarchy, with the index of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Other,
    Object(Ix<NodeRecord>),
    Instance(Ix<InstanceRecord>),
    Transform { record: Ix<TransformRecord>, rect: bool },
    Component { class: Ix<ClassKey>, enabled: bool },
    Stripped(Ix<StrippedRecord>),
}

impl BlockEntry {
    const PLACE_BITS: u32 = 21;
    const ROLE_SHIFT: u32 = 2 * Self::PLACE_BITS;

    /// A chunk's headers lie within 2^21 bytes, and so number fewer than 2^18.
    #[inline(always)]
    pub(super) fn new(id: FileId, offset: usize, line: usize, role: Role) -> Self {
        let (tag, flag, record) = match role {
            Role::Other => (0, false, 0),
            Role::Object(record) => (1, false, record.at()),
            Role::Transform { record, rect } => (2, rect, record.at()),
            Role::Component { class, enabled } => (3, enabled, class.at()),
            Role::Stripped(record) => (4, false, record.at()),
            Role::Instance(record) => (5, false, record.at()),
        };
        let role = record as u64 | u64::from(flag) << 18 | tag << 19;
        let place = offset as u64 | (line as u64) << Self::PLACE_BITS;
        Self { id, packed: place | role << Self::ROLE_SHIFT }
    }

    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        let bits = (self.packed >> Self::ROLE_SHIFT) as u32;
        let (record, flag) = (bits as usize & ((1 << 18) - 1), bits >> 18 & 1 == 1);
        match bits >> 19 {
            1 => Role::Object(Ix::new(record)),
            2 => Role::Transform { record: Ix::new(record), rect: flag },
            3 => Role::Component { class: Ix::new(record), enabled: flag },
            4 => Role::Stripped(Ix::new(record)),
            5 => Role::Instance(Ix::new(record)),
            _ => Role::Other,
        }
    }

    /// Takes the block out of the hierarchy.
    pub(crate) fn ignore(&mut self) {
        self.packed &= (1 << Self::ROLE_SHIFT) - 1;
    }

    pub(super) fn offset(self) -> u64 {
        self.packed & ((1 << Self::PLACE_BITS) - 1)
    }

    pub(super) fn line(self) -> u64 {
        self.packed >> Self::PLACE_BITS & ((1 << Self::PLACE_BITS) - 1)
    }
}

/// A link to a block of the same file: its ID as read, which linking replaces in place by two
/// indexes.
#[derive(Clone, Copy)]
pub(crate) struct BlockLink<A, B>(i64, PhantomData<(A, B)>);

/// An entry of `m_Component`, which resolves to the block and its class.
pub(crate) type ComponentLink = BlockLink<BlockIx, ClassIx>;

/// An entry of `m_Children`, which resolves to the node and its parent.
pub(crate) type ChildLink = BlockLink<NodeIx, NodeIx>;

/// An `addedObject`, which resolves to the block and, for a transform, its node.
pub(crate) type AddedLink = BlockLink<BlockIx, NodeIx>;

impl<A, B> BlockLink<Ix<A>, Ix<B>> {
    #[inline(always)]
    pub(super) fn new(id: FileId) -> Self {
        Self(id.0, PhantomData)
    }

    /// Meaningful before [`Self::resolve`].
    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        FileId(self.0)
    }

    #[inline(always)]
    pub(crate) fn resolve(&mut self, first: Option<Ix<A>>, second: Option<Ix<B>>) {
        self.0 = (u64::from(Ix::<A>::pack(first)) | u64::from(Ix::<B>::pack(second)) << 32) as i64;
    }

    /// Meaningful after [`Self::resolve`].
    #[inline(always)]
    pub(crate) fn resolved(self) -> (Option<Ix<A>>, Option<Ix<B>>) {
        (Ix::unpack(self.0 as u32), Ix::unpack((self.0 >> 32) as u32))
    }

    /// [`Self::resolved`], if both are there.
    #[inline(always)]
    pub(crate) fn pair(self) -> Option<(Ix<A>, Ix<B>)> {
        let (first, second) = self.resolved();
        first.zip(second)
    }
}

/// A GameObject or an instance. Its name and components start where those of the last one end.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct NodeRecord {
    id: FileId,
    pub(super) name_end: u32,
    pub(super) components_end: u32,
    /// The block, and below it one bit for the active flag.
    packed: u32,
}

impl NodeRecord {
    #[inline(always)]
    pub(super) fn new(id: FileId, block: usize, active: bool, ends: [usize; 2]) -> Self {
        let [name_end, components_end] = ends.map(|end| end as u32);
        Self { id, name_end, components_end, packed: (block as u32) << 1 | u32::from(active) }
    }

    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        self.id
    }

    #[inline(always)]
    pub(crate) fn block(self) -> Ix<BlockEntry> {
        Ix::new(self.packed as usize >> 1)
    }

    #[inline(always)]
    pub(crate) fn is_active(self) -> bool {
        self.packed & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TransformRecord {
    pub(crate) father: FileId,
    /// [`Self::near_owner`] as read, which linking replaces by [`Self::owner`].
    pub(super) owner: u32,
    /// Its part of the chunk's [`ChildLists`] starts where that of the last transform ends.
    pub(crate) children_end: u32,
    pub(crate) order: RootOrder,
    pub(crate) block: Ix<BlockEntry>,
}

impl TransformRecord {
    /// The block of its GameObject, or `None` for the next of [`LinkRecords::distant_owners`].
    #[inline(always)]
    pub(crate) fn near_owner(&self) -> Option<Ix<BlockEntry>> {
        Ix::unpack(self.owner)
    }

    #[inline(always)]
    pub(crate) fn set_owner(&mut self, owner: Option<NodeIx>) {
        self.owner = NodeIx::pack(owner);
    }

    /// Meaningful after [`Self::set_owner`].
    #[inline(always)]
    pub(crate) fn owner(&self) -> Option<NodeIx> {
        Ix::unpack(self.owner)
    }
}

/// An `m_RootOrder`. One that is not set sorts after all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RootOrder(u32);

impl RootOrder {
    pub(crate) const UNSET: Self = Self(u32::MAX);

    /// A negative number counts as none.
    #[inline(always)]
    pub(crate) fn new(order: i64) -> Self {
        order.try_into().map_or(Self::UNSET, Self)
    }

    pub(crate) fn get(self) -> Option<u32> {
        (self != Self::UNSET).then_some(self.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct InstanceRecord {
    pub(crate) parent: FileId,
    pub(crate) overrides: Span,
    pub(crate) node: Ix<NodeRecord>,
    pub(crate) source: Ix<Option<Guid>>,
    /// Where its texts start in [`ChunkRecords::values`], so that they can be loaded early.
    pub(crate) values: u32,
    /// Written before Unity 2018.3, when an instance's objects could be in the file in full.
    pub(crate) legacy: bool,
}

/// A stripped block: the object `source` of the source of `instance`.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct StrippedRecord {
    pub(crate) instance: FileId,
    pub(crate) source: FileId,
    pub(crate) block: Ix<BlockEntry>,
}

/// A GameObject's further fields, kept on request.
#[derive(Clone, Copy, Default)]
pub(crate) struct Labels {
    pub(crate) layer: Option<u32>,
    /// In [`ChunkRecords::values`].
    pub(crate) tag: Option<Span>,
}

/// What decides a component's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassKey {
    pub(crate) class_id: u32,
    pub(crate) script: Reference,
    /// A script's `m_EditorClassIdentifier`, or the type line of an unknown class.
    pub(crate) hint: Option<Arc<str>>,
}

/// Stands for a parent link that could not be read, so that its object is an orphan, not a root.
pub(crate) const UNREADABLE: FileId = FileId(i64::MIN);
