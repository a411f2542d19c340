//! An instance is its source's template plus a small overlay. Nothing is copied: each question
//! about one of its objects is put to the overlay first, and then to the template.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::rework::Rework;
use super::source::{Content, Prefab};
use super::template::{Target, Template, What};
use crate::id::FileId;
use crate::scene::{Change, Edit, InstanceRecord, Kept, Placement};
use crate::span::{NONE, Span};
use crate::sys;

/// What one instance does to its template.
pub(super) struct Overlay {
    /// Indexes the sources of the tree.
    pub(super) source: u32,
    patches: Span,
    /// Whether anything but the root is renamed.
    pub(super) renames_inside: bool,
    /// Whether anything is removed or reordered.
    pub(super) rearranges: bool,
    /// With an unreadable source, the IDs that the overrides show to be the root's.
    inferred: Option<Box<[Option<FileId>; 2]>>,
    pub(super) rework: Option<Box<Rework>>,
}

/// A change that hit its target. An instance's patches are sorted by slot, then by change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Patch {
    /// A part, or [`COMPONENT`] plus the index of a component of the template.
    slot: u32,
    /// Counts from the first change of the instance, so that instances can share their patches.
    change: u32,
}

const COMPONENT: u32 = 1 << 31;
/// Each question scans the patches of a slot, so longer lists are rid of those without effect.
const FEW_PATCHES: usize = 256;

/// The overlays of one chunk's instances.
#[derive(Default)]
pub(super) struct Overlays {
    pub(super) overlays: Vec<Overlay>,
    patches: Box<[Patch]>,
}

impl Overlays {
    /// `source_of` gives the index into `sources` for each source of the chunk that is in use.
    pub(super) fn new(kept: &Kept, source_of: &[Option<u32>], sources: &[Arc<Prefab>]) -> Self {
        let (mut patches, mut by_hash) = (Vec::new(), HashMap::<u64, Span>::default());
        let overlay = |record: &InstanceRecord| {
            let (source, start) = (source_of[record.source as usize], patches.len());
            let mut overlay = Overlay {
                source: source.unwrap_or(NONE),
                patches: Span::default(),
                renames_inside: false,
                rearranges: false,
                inferred: None,
                rework: None,
            };
            let Some(source) = source.map(|source| &sources[source as usize]) else {
                return overlay;
            };
            let changes = &kept.changes[record.changes.range()];
            if matches!(source.content, Content::Unreadable(_)) {
                overlay.inferred = Some(Box::new(infer_root(changes, &source.template)));
            }
            for (at, change) in (0..).zip(changes) {
                let Some(Target { part, what }) = overlay.locate(&source.template, change) else {
                    continue;
                };
                let fits = match change.edit() {
                    Edit::Name(_) | Edit::Tag(_) | Edit::Active(_) | Edit::Layer(_) => {
                        what == What::Object
                    }
                    Edit::RemoveObject => what == What::Object && part != 0,
                    Edit::RootOrder(_) | Edit::Axis(..) => matches!(what, What::Transform(_)),
                    Edit::Enabled(_) | Edit::RemoveComponent => matches!(what, What::Component(_)),
                    Edit::AddObject { .. } | Edit::AddComponent { .. } => false,
                };
                if fits {
                    let slot = if let What::Component(own) = what { COMPONENT + own } else { part };
                    patches.push(Patch { slot, change: at });
                    overlay.renames_inside |= part != 0 && matches!(change.edit(), Edit::Name(_));
                    overlay.rearranges |=
                        matches!(change.edit(), Edit::RemoveObject | Edit::RemoveComponent)
                            || part != 0 && matches!(change.edit(), Edit::RootOrder(_));
                }
            }
            if patches.len() - start > FEW_PATCHES {
                drop_superseded(&mut patches, start, changes);
            }
            patches[start..].sort_unstable();
            let (own, hash) =
                (Span::new(start, patches.len()), by_hash.hasher().hash_one(&patches[start..]));
            let earlier = *by_hash.entry(hash).or_insert(own);
            let shares = earlier != own && patches[earlier.range()] == patches[start..];
            if shares {
                patches.truncate(start);
            }
            Overlay { patches: if shares { earlier } else { own }, ..overlay }
        };
        Self { overlays: kept.instances.iter().map(overlay).collect(), patches: patches.into() }
    }

    #[inline(always)]
    pub(super) fn instance<'t>(
        &'t self,
        at: usize,
        kept: &'t Kept,
        sources: &'t [Arc<Prefab>],
    ) -> Instance<'t> {
        let overlay = &self.overlays[at];
        let (source, patches) =
            (&sources[overlay.source as usize], &self.patches[overlay.patches.range()]);
        Instance { kept, record: &kept.instances[at], overlay, patches, source }
    }

    /// Starts loading what [`Self::instance`] will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, at: usize, kept: &Kept) {
        sys::prefetch_all(&self.overlays[at..=at]);
        sys::prefetch_all(&kept.instances[at..=at]);
    }
}

impl Overlay {
    #[inline(always)]
    fn locate(&self, template: &Template, change: &Change) -> Option<Target> {
        if change.is_foreign() { None } else { self.find(template, change.target) }
    }

    #[inline(always)]
    fn find(&self, template: &Template, id: FileId) -> Option<Target> {
        let inferred = || self.inferred().find(|&(root, _)| root == id).map(|(_, target)| target);
        template.targets.get(&id).copied().or_else(inferred)
    }

    pub(super) fn inferred(&self) -> impl Iterator<Item = (FileId, Target)> {
        let ids = self
            .inferred
            .iter()
            .flat_map(|ids| ids.iter().zip([What::Object, What::Transform(NONE)]));
        ids.filter_map(|(&id, what)| Some((id?, Target { part: 0, what })))
    }
}

/// Of the patches from `start` on, keeps the last that sets each property.
#[cold]
fn drop_superseded(patches: &mut Vec<Patch>, start: usize, changes: &[Change]) {
    let (all, mut seen) = (patches.split_off(start), HashSet::default());
    patches.extend(all.into_iter().rev().filter(|patch| {
        let edit = changes[patch.change as usize].edit();
        let axis = if let Edit::Axis(axis, _) = edit { axis } else { 0 };
        seen.insert((patch.slot, std::mem::discriminant(&edit), axis))
    }));
}

/// Unity always overrides the root's position and order, and nearly always its name. So if only
/// one object has such an override, it is the root. Returns its GameObject and its transform.
fn infer_root(changes: &[Change], template: &Template) -> [Option<FileId>; 2] {
    let lone = |kind: fn(Edit) -> bool| {
        let mut targets =
            changes.iter().filter(|c| !c.is_foreign() && kind(c.edit())).map(|c| c.target);
        let first = targets.next().filter(|first| !template.targets.contains_key(first))?;
        targets.all(|target| target == first).then_some(first)
    };
    let by_order = lone(|edit| matches!(edit, Edit::RootOrder(_)));
    let by_position =
        || lone(|edit| matches!(edit, Edit::Axis(axis, _) if Placement::is_position(axis)));
    let has_order = changes.iter().any(|change| matches!(change.edit(), Edit::RootOrder(_)));
    [lone(|edit| matches!(edit, Edit::Name(_))), if has_order { by_order } else { by_position() }]
}

/// An instance, with everything that questions about it need.
#[derive(Clone, Copy)]
pub(super) struct Instance<'t> {
    pub(super) kept: &'t Kept,
    pub(super) record: &'t InstanceRecord,
    pub(super) overlay: &'t Overlay,
    patches: &'t [Patch],
    pub(super) source: &'t Arc<Prefab>,
}

impl<'t> Instance<'t> {
    #[inline(always)]
    pub(super) fn template(self) -> &'t Template {
        &self.source.template
    }

    #[inline(always)]
    pub(super) fn id(self) -> FileId {
        self.kept.nodes[self.record.node as usize].id()
    }

    #[inline(always)]
    pub(super) fn rework(self) -> Option<&'t Rework> {
        self.overlay.rework.as_deref()
    }

    /// All changes in file order, stale ones included.
    #[inline(always)]
    pub(super) fn changes(self) -> &'t [Change] {
        &self.kept.changes[self.record.changes.range()]
    }

    /// Starts loading the changes of an instance whose records are in the cache.
    #[inline(always)]
    pub(super) fn prefetch_contents(self) {
        sys::prefetch_all(self.changes());
        sys::prefetch_all(self.patches);
        sys::prefetch(self.kept.values.as_ptr().wrapping_add(self.record.values as usize));
        self.rework().inspect(|&rework| sys::prefetch_all(std::slice::from_ref(rework)));
    }

    #[inline(always)]
    pub(super) fn locate(self, change: &Change) -> Option<Target> {
        self.overlay.locate(self.template(), change)
    }

    pub(super) fn find(self, id: FileId) -> Option<Target> {
        self.overlay.find(self.template(), id)
    }

    /// Like [`Self::find`], but takes an unknown ID to lie within the only opaque part.
    pub(super) fn find_anchor(self, id: FileId) -> Option<Target> {
        let within = || self.template().sole_opaque.map(|part| Target { part, what: What::Inside });
        self.find(id).or_else(within)
    }

    /// The changes that hit an object or its transform, by part.
    pub(super) fn hits(self) -> impl Iterator<Item = (u32, &'t Change)> {
        let patches = self.patches.iter().take_while(|patch| patch.slot < COMPONENT);
        patches.map(move |patch| (patch.slot, &self.changes()[patch.change as usize]))
    }

    /// The components that are removed.
    pub(super) fn removed_components(self) -> impl Iterator<Item = Target> {
        let changes = self.patches.iter().map(move |patch| &self.changes()[patch.change as usize]);
        let removals = changes.filter(|change| change.edit() == Edit::RemoveComponent);
        removals.filter_map(move |change| self.locate(change))
    }

    /// The changes to a part or a component, in file order.
    #[inline(always)]
    fn changes_to(self, slot: u32) -> impl Iterator<Item = &'t Change> {
        let first =
            if slot == 0 { 0 } else { self.patches.partition_point(|patch| patch.slot < slot) };
        let patches = self.patches[first..].iter().take_while(move |patch| patch.slot == slot);
        patches.map(move |patch| &self.changes()[patch.change as usize])
    }

    /// What `pick` makes of the last edit to a slot that it accepts.
    #[inline(always)]
    fn last<T>(self, slot: u32, pick: impl Fn(Edit) -> Option<T>) -> Option<T> {
        self.changes_to(slot).filter_map(|change| pick(change.edit())).last()
    }

    #[inline(always)]
    pub(super) fn name(self, part: u32) -> &'t str {
        let renamed = part == 0 || self.overlay.renames_inside;
        let pick = |edit| if let Edit::Name(name) = edit { Some(name) } else { None };
        match renamed.then(|| self.last(part, pick)).flatten() {
            Some(name) => &self.kept.values[name.range()],
            None => self.template().text(self.template().part(part).name),
        }
    }

    #[inline(always)]
    pub(super) fn is_active(self, part: u32) -> bool {
        let active =
            self.last(part, |edit| if let Edit::Active(on) = edit { Some(on) } else { None });
        active.unwrap_or(self.template().part(part).active)
    }

    /// The overridden `m_RootOrder`, or `NONE`.
    pub(super) fn root_order(self, part: u32) -> u32 {
        let order =
            self.last(part, |edit| if let Edit::RootOrder(at) = edit { Some(at) } else { None });
        order.and_then(|order| order.try_into().ok()).unwrap_or(NONE)
    }

    /// Where the instance goes among the children of another instance's object, or `NONE`. If
    /// its `m_RootOrder` override is stale, the value of the source's root holds, which is zero.
    pub(super) fn order_as_child(self) -> u32 {
        let is_stale = |change: &Change| {
            matches!(change.edit(), Edit::RootOrder(_)) && self.locate(change).is_none()
        };
        match self.root_order(0) {
            NONE if !self.template().part(0).opaque && self.changes().iter().any(is_stale) => 0,
            order => order,
        }
    }

    pub(super) fn layer(self, part: u32) -> Option<u32> {
        let layer =
            self.last(part, |edit| if let Edit::Layer(layer) = edit { Some(layer) } else { None });
        layer.or_else(|| self.template().details.get(part as usize)?.layer)
    }

    pub(super) fn tag(self, part: u32) -> Option<&'t str> {
        match self.last(part, |edit| if let Edit::Tag(tag) = edit { Some(tag) } else { None }) {
            Some(tag) => Some(&self.kept.values[tag.range()]),
            None => Some(self.template().text(self.template().details.get(part as usize)?.tag?)),
        }
    }

    pub(super) fn placement(self, part: u32) -> Placement {
        let details = self.template().details.get(part as usize);
        let mut placement = details.map(|details| details.placement).unwrap_or_default();
        for change in self.changes_to(part) {
            if let Edit::Axis(axis, number) = change.edit() {
                placement.set(axis, number);
            }
        }
        placement
    }

    /// Whether the template's `component` is enabled.
    pub(super) fn is_enabled(self, component: u32) -> bool {
        let pick = |edit| if let Edit::Enabled(on) = edit { Some(on) } else { None };
        let set = self.last(COMPONENT + component, pick);
        set.unwrap_or(self.template().components[component as usize].enabled)
    }

    /// A part's place among its siblings, or `None` if it was removed.
    pub(super) fn position(self, part: u32) -> Option<u32> {
        let moved = self.rework().and_then(|rework| rework.position(part));
        moved.unwrap_or_else(|| Some(self.template().position(part)))
    }

    /// The part and its ancestors, up to but without the root.
    pub(super) fn lineage(self, part: u32) -> impl Iterator<Item = u32> {
        let below_root = |part: u32| (part != 0).then_some(part);
        std::iter::successors(below_root(part), move |&part| {
            below_root(self.template().part(part).parent)
        })
    }

    /// Whether a part has the siblings that it has in the template, under the same names.
    #[inline(always)]
    pub(super) fn keeps_siblings(self, part: u32) -> bool {
        let reworked = |rework: &'t Rework| rework.children(self.template().part(part).parent);
        !self.overlay.renames_inside && self.rework().and_then(reworked).is_none()
    }

    /// Whether a part is still there after the removals.
    pub(super) fn has(self, part: u32) -> bool {
        !self.overlay.rearranges || self.lineage(part).all(|part| self.position(part).is_some())
    }
}
