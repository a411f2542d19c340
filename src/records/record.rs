//! The little that is kept of each block. An [`Ix`] in a record counts within its chunk.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::base::{InFile, Ix, Span};
use crate::unity::{FileId, Guid, Reference};

/// A block, by its position in the file.
pub(crate) type BlockIx = Ix<InFile<BlockEntry>>;

/// A GameObject or an instance, by its position among those of the file.
pub(crate) type NodeIx = Ix<InFile<NodeRecord>>;

/// An anchor, by its position among the file's transforms, instances and stripped blocks.
pub(crate) type AnchorIx = Ix<InFile<Anchor>>;
pub(crate) type InstanceIx = Ix<InFile<InstanceRecord>>;

/// A kind of component of the file. Not to be confused with Unity's class ID.
pub(crate) type ClassIx = Ix<InFile<ClassKey>>;

const _: () = {
    assert!(size_of::<BlockEntry>() == 16 && size_of::<NodeRecord>() == 20);
    assert!(size_of::<Anchor>() == 32 && size_of::<InstanceRecord>() == 32);
    assert!(size_of::<StrippedRecord>() == 20 && size_of::<ComponentLink>() == 4);
};

/// What every block leaves behind: its ID, its place, and which record holds the rest.
#[derive(Clone, Copy, Debug)]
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
    Transform { record: Ix<Anchor>, rect: bool },
    Component { class: Ix<ClassKey>, enabled: bool },
    Stripped(Ix<StrippedRecord>),
}

impl BlockEntry {
    const PLACE_BITS: u32 = 21;
    const ROLE_SHIFT: u32 = 2 * Self::PLACE_BITS;

    /// A chunk's headers lie within 2^21 bytes, and so number fewer than 2^18.
    #[inline(always)]
    pub(super) fn new(id: FileId, offset: usize, line: usize) -> Self {
        Self { id, packed: offset as u64 | (line as u64) << Self::PLACE_BITS }
    }

    /// Gives a new entry its role.
    #[inline(always)]
    pub(super) fn with(self, role: Role) -> Self {
        let (tag, flag, record) = match role {
            Role::Other => (0, false, 0),
            Role::Object(record) => (1, false, record.at()),
            Role::Transform { record, rect } => (2, rect, record.at()),
            Role::Component { class, enabled } => (3, enabled, class.at()),
            Role::Stripped(record) => (4, false, record.at()),
            Role::Instance(record) => (5, false, record.at()),
        };
        let role = record as u64 | u64::from(flag) << 18 | tag << 19;
        Self { packed: self.packed | role << Self::ROLE_SHIFT, ..self }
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

    /// The class, if the block is a component. `classes` is the table of its chunk.
    #[inline(always)]
    pub(crate) fn class(self, classes: &[ClassIx]) -> Option<ClassIx> {
        // Which of the two it is cannot be predicted, so this selects and does not branch.
        let bits = (self.packed >> Self::ROLE_SHIFT) as usize;
        let (tag, rect, own) = (bits >> 19, bits >> 18 & 1, bits & ((1 << 18) - 1));
        let (is_transform, is_component) = (tag == 2, tag == 3);
        let class = classes.get(own * usize::from(is_component)).map_or(0, |class| class.at());
        let class = std::hint::select_unpredictable(is_transform, rect, class);
        (is_transform | is_component).then(|| Ix::new(class))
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

/// In a scene, an object and its components get consecutive IDs and are written in order, so the
/// difference of two IDs is usually the distance of their blocks.
#[inline(always)]
pub(crate) fn nearby(
    entries: &[BlockEntry],
    id: FileId,
    from: Ix<BlockEntry>,
) -> Option<Ix<BlockEntry>> {
    let at = (from.at() as i64).wrapping_add(id.0.wrapping_sub(entries[from].id.0));
    let at = usize::try_from(at).ok()?;
    (entries.get(at)?.id == id).then(|| Ix::new(at))
}

/// A link to a block of the same file: its ID as read, which linking replaces in place by two
/// indexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockLink<A, B>(i64, PhantomData<(A, B)>);

/// An `addedObject`, which resolves to the block and, for a transform, its node.
pub(crate) type AddedLink = BlockLink<BlockIx, NodeIx>;

impl<A, B> BlockLink<Ix<A>, Ix<B>> {
    #[inline(always)]
    pub(crate) fn new(id: FileId) -> Self {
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

/// An entry of `m_Component`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ComponentLink(u32);

pub(crate) enum ComponentPlace {
    /// Its block is `steps` after that of the GameObject.
    Near {
        steps: usize,
        class: ClassIx,
    },
    Distant(Ix<DistantComponent>),
}

impl ComponentLink {
    const DISTANT: u32 = 1 << 31;
    const STEP_BITS: u32 = 11;

    /// `None` if the two do not fit.
    #[inline(always)]
    pub(super) fn near(steps: usize, class: ClassIx) -> Option<Self> {
        let fits = steps >> Self::STEP_BITS == 0 && class.at() >> (31 - Self::STEP_BITS) == 0;
        fits.then_some(Self((class.at() << Self::STEP_BITS | steps) as u32))
    }

    pub(crate) fn distant(at: usize) -> Self {
        Self(Self::DISTANT | at as u32)
    }

    #[inline(always)]
    pub(crate) fn place(self) -> ComponentPlace {
        match self.0.checked_sub(Self::DISTANT) {
            Some(at) => ComponentPlace::Distant(Ix::new(at as usize)),
            None => ComponentPlace::Near {
                steps: self.0 as usize % (1 << Self::STEP_BITS),
                class: Ix::new(self.0 as usize >> Self::STEP_BITS),
            },
        }
    }
}

/// An entry of `m_Component` that the pass did not find. It resolves to the block and its class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DistantComponent {
    pub(crate) link: BlockLink<BlockIx, ClassIx>,
    pub(crate) object: Ix<BlockEntry>,
}

/// A GameObject or an instance. Its name and components start where those of the last one end.
#[derive(Clone, Copy, Debug)]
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

/// A block by which other blocks name a node: a transform, an instance or a stripped block. All
/// that following such a link needs lies in half a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Anchor {
    pub(crate) id: FileId,
    /// The node's own link to its parent.
    pub(crate) father: FileId,
    /// [`Self::near_owner`] as read, which linking replaces by [`Self::owner`].
    owner: u32,
    pub(crate) order: RootOrder,
    pub(crate) block: Ix<BlockEntry>,
    /// Where a transform's `m_Children` ends among those of the chunk, and the next one's starts.
    pub(crate) children_end: u32,
}

impl Anchor {
    #[inline(always)]
    pub(super) fn of_transform(
        id: FileId,
        father: FileId,
        near_owner: Option<Ix<NodeRecord>>,
        order: RootOrder,
        block: Ix<BlockEntry>,
        children_end: u32,
    ) -> Self {
        Self { id, father, owner: Ix::<NodeRecord>::pack(near_owner), order, block, children_end }
    }

    /// For an instance, or a stripped block of one. `instance` has the node and its parent.
    #[inline(always)]
    pub(crate) fn of_instance(
        id: FileId,
        instance: Option<(NodeIx, FileId)>,
        block: Ix<BlockEntry>,
    ) -> Self {
        let (owner, father) = instance.unzip();
        let (owner, father) = (NodeIx::pack(owner), father.unwrap_or_default());
        Self { id, father, owner, order: RootOrder::UNSET, block, children_end: 0 }
    }

    /// Its GameObject, unless that is among the [`LinkRecords::distant_owners`].
    #[inline(always)]
    pub(crate) fn near_owner(&self) -> Option<Ix<NodeRecord>> {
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

#[derive(Clone, Copy, Debug)]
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
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct StrippedRecord {
    pub(crate) instance: FileId,
    pub(crate) source: FileId,
    pub(crate) block: Ix<BlockEntry>,
}

/// A GameObject's further fields, kept on request.
#[derive(Clone, Copy, Debug, Default)]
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
