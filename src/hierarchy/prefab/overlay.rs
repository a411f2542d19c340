//! Matching an instance's overrides to the objects of its source.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::changed_lists::ChangedLists;
use super::template::{ComponentIx, PartIx, Prefab, SourceKind, Target, TargetKind, Template};
use crate::base::{Ix, Span, sys};
use crate::records::{ChunkRecords, InstanceRecord, TreeOverride, TreeProperty};
use crate::unity::{FileId, Placement};

/// What one instance does to its template.
#[derive(Default)]
pub(crate) struct Overlay {
    /// `None` for an instance that is left out of the tree.
    pub(crate) source: Option<Ix<Arc<Prefab>>>,
    pub(super) patches: Span,
    /// A bit for each part whose `m_IsActive` is overridden, by the low bits of its index.
    pub(super) activates: u32,
    /// Whether anything but the root is renamed.
    pub(crate) renames_inside: bool,
    /// Whether anything is removed or reordered.
    pub(crate) rearranges: bool,
    /// Whether the `m_IsActive` of a GameObject is set to something that is no flag.
    pub(super) has_bad_flag: bool,
    /// With an unreadable source, the IDs that the overrides show to be the root's.
    pub(super) inferred: Option<Box<[Option<FileId>; 2]>>,
    pub(crate) changed_lists: Option<Box<ChangedLists>>,
}

/// A change that hit its target. An instance's patches are sorted by subject, then by change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Patch {
    pub(crate) subject: PatchSubject,
    /// Counts from the first change of the instance, so that instances can share their patches.
    pub(crate) change: u32,
}

/// A part or a component of the template. All parts sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PatchSubject(u32);

impl PatchSubject {
    const COMPONENT: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn of_part(part: PartIx) -> Self {
        Self(PartIx::pack(part))
    }

    pub(crate) fn of_component(component: ComponentIx) -> Self {
        Self(Self::COMPONENT + ComponentIx::pack(component))
    }

    pub(crate) fn part(self) -> Option<PartIx> {
        Ix::unpack(self.0).filter(|_| self.0 < Self::COMPONENT)
    }
}

/// Each question scans the patches of a part, so longer lists are rid of those without effect.
const FEW_PATCHES: usize = 256;

/// The overlays of one chunk's instances.
#[derive(Default)]
pub(crate) struct Overlays {
    pub(crate) overlays: Vec<Overlay>,
    pub(super) patches: Box<[Patch]>,
}

impl Overlays {
    /// `source_of` gives the index into `sources` for each source of the chunk that is in use.
    pub(crate) fn new(
        records: &ChunkRecords,
        source_of: &[Option<Ix<Arc<Prefab>>>],
        sources: &[Arc<Prefab>],
    ) -> Self {
        let mut overlays = Vec::<Overlay>::with_capacity(records.instances.len());
        let (mut patches, mut by_hash) = (Vec::new(), HashMap::<u64, usize>::default());
        let changes = |record: &InstanceRecord| &records.overrides[record.overrides.range()];
        let outline = |record| changes(record).iter().map(TreeOverride::outline);
        for (at, record) in records.instances.iter().enumerate() {
            // Instances of one source mostly set the same properties, and then share their patches.
            let mut hasher = by_hash.hasher().build_hasher();
            record.source.hash(&mut hasher);
            outline(record).for_each(|change| change.hash(&mut hasher));
            let first = *by_hash.entry(hasher.finish()).or_insert(at);
            let earlier = &records.instances[first];
            let is_alike = first < at
                && earlier.source == record.source
                && outline(earlier).eq(outline(record));
            let mut overlay =
                Overlay { source: source_of[record.source.at()], ..Overlay::default() };
            if is_alike {
                let alike = &overlays[first];
                overlay =
                    Overlay { inferred: alike.inferred.clone(), changed_lists: None, ..*alike };
            } else if let Some(source) = overlay.source {
                overlay.match_up(changes(record), &sources[source], &mut patches);
            }
            overlays.push(overlay);
        }
        Self { overlays, patches: patches.into() }
    }

    /// Starts loading what [`Self::instance`] will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, at: Ix<InstanceRecord>, records: &ChunkRecords) {
        let at = at.at();
        sys::prefetch_all(std::slice::from_ref(&self.overlays[at]));
        sys::prefetch_all(std::slice::from_ref(&records.instances[at]));
    }
}

impl Overlay {
    /// Finds what each of `changes` hits in `source`. It reads only their [outlines](TreeOverride::outline).
    fn match_up(&mut self, changes: &[TreeOverride], source: &Prefab, patches: &mut Vec<Patch>) {
        let start = patches.len();
        if matches!(source.content, SourceKind::Unreadable(_)) {
            self.inferred = Some(Box::new(infer_root(changes, &source.template)));
        }
        let mut last = None;
        for (at, change) in (0..).zip(changes) {
            // The changes to one object come together.
            let key = (change.target, change.is_foreign());
            last.take_if(|(known, _)| *known != key);
            let found = last.get_or_insert_with(|| (key, self.locate(&source.template, change)));
            let Some(Target { part, what }) = found.1 else { continue };
            let fits = match change.property() {
                TreeProperty::Name(_)
                | TreeProperty::Tag(_)
                | TreeProperty::Active(_)
                | TreeProperty::Layer(_) => what == TargetKind::Object,
                TreeProperty::RemoveObject => what == TargetKind::Object && part != Ix::FIRST,
                TreeProperty::RootOrder(_) | TreeProperty::Axis(..) => {
                    matches!(what, TargetKind::Transform(_))
                }
                TreeProperty::Enabled(_) | TreeProperty::RemoveComponent => {
                    matches!(what, TargetKind::Component(_))
                }
                TreeProperty::AddObject { .. } | TreeProperty::AddComponent { .. } => false,
                TreeProperty::ActiveAsText => {
                    self.has_bad_flag |= what == TargetKind::Object;
                    false
                }
            };
            if fits {
                let subject = match what {
                    TargetKind::Component(own) => PatchSubject::of_component(own),
                    _ => PatchSubject::of_part(part),
                };
                patches.push(Patch { subject, change: at });
                let activates = matches!(change.property(), TreeProperty::Active(_));
                self.activates |= u32::from(activates) << (part.at() % 32);
                self.renames_inside |=
                    part != Ix::FIRST && matches!(change.property(), TreeProperty::Name(_));
                self.rearranges |= matches!(
                    change.property(),
                    TreeProperty::RemoveObject | TreeProperty::RemoveComponent
                ) || part != Ix::FIRST
                    && matches!(change.property(), TreeProperty::RootOrder(_));
            }
        }
        if patches.len() - start > FEW_PATCHES {
            drop_superseded(patches, start, changes);
        }
        patches[start..].sort_unstable();
        self.patches = Span::new(start, patches.len());
    }

    /// The target of the change behind [`Self::has_bad_flag`].
    pub(crate) fn bad_flag(&self, template: &Template, changes: &[TreeOverride]) -> Option<FileId> {
        let is_it = |change: &&TreeOverride| {
            change.property() == TreeProperty::ActiveAsText
                && self.locate(template, change).is_some_and(|to| to.what == TargetKind::Object)
        };
        self.has_bad_flag.then(|| changes.iter().find(is_it))?.map(|change| change.target)
    }

    #[inline(always)]
    pub(crate) fn locate(&self, template: &Template, change: &TreeOverride) -> Option<Target> {
        if change.is_foreign() { None } else { self.find(template, change.target) }
    }

    #[inline(always)]
    pub(crate) fn find(&self, template: &Template, id: FileId) -> Option<Target> {
        let inferred = || self.inferred().find(|&(root, _)| root == id).map(|(_, target)| target);
        template.targets.get(&id).copied().or_else(inferred)
    }

    pub(crate) fn inferred(&self) -> impl Iterator<Item = (FileId, Target)> {
        let ids = self
            .inferred
            .iter()
            .flat_map(|ids| ids.iter().zip([TargetKind::Object, TargetKind::Transform(None)]));
        ids.filter_map(|(&id, what)| Some((id?, Target { part: Ix::FIRST, what })))
    }
}

/// Of the patches from `start` on, keeps the last that sets each property.
#[cold]
fn drop_superseded(patches: &mut Vec<Patch>, start: usize, changes: &[TreeOverride]) {
    let (all, mut seen) = (patches.split_off(start), HashSet::default());
    patches.extend(all.into_iter().rev().filter(|patch| {
        let edit = changes[patch.change as usize].property();
        let axis = if let TreeProperty::Axis(axis, _) = edit { axis } else { 0 };
        seen.insert((patch.subject, std::mem::discriminant(&edit), axis))
    }));
}

/// Unity always overrides the root's position and order, and nearly always its name. So if only
/// one object has such an override, it is the root. Returns its GameObject and its transform.
fn infer_root(changes: &[TreeOverride], template: &Template) -> [Option<FileId>; 2] {
    let lone = |kind: fn(TreeProperty) -> bool| {
        let mut targets =
            changes.iter().filter(|c| !c.is_foreign() && kind(c.property())).map(|c| c.target);
        let first = targets.next().filter(|first| !template.targets.contains_key(first))?;
        targets.all(|target| target == first).then_some(first)
    };
    let by_order = lone(|edit| matches!(edit, TreeProperty::RootOrder(_)));
    let by_position =
        || lone(|edit| matches!(edit, TreeProperty::Axis(axis, _) if Placement::is_position(axis)));
    let has_order =
        changes.iter().any(|change| matches!(change.property(), TreeProperty::RootOrder(_)));
    [
        lone(|edit| matches!(edit, TreeProperty::Name(_))),
        if has_order { by_order } else { by_position() },
    ]
}
