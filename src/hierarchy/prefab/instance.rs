//! Questions about the objects of one instance. Each is put to its overlay first, and then to the
//! template.

use std::sync::Arc;

use super::changed_lists::ChangedLists;
use super::overlay::{COMPONENT, Overlay, Overlays, Patch};
use super::template::{Prefab, Target, TargetKind, Template};
use crate::base::{NONE, sys};
use crate::records::{ChunkRecords, InstanceRecord, TreeOverride, TreeProperty};
use crate::unity::{FileId, Placement};

/// An instance, with everything that questions about it need.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'t> {
    pub(crate) kept: &'t ChunkRecords,
    pub(crate) record: &'t InstanceRecord,
    pub(crate) overlay: &'t Overlay,
    pub(crate) patches: &'t [Patch],
    pub(crate) source: &'t Arc<Prefab>,
}

impl<'t> Instance<'t> {
    #[inline(always)]
    pub(crate) fn template(self) -> &'t Template {
        &self.source.template
    }

    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        self.kept.nodes[self.record.node as usize].id()
    }

    #[inline(always)]
    pub(crate) fn changed_lists(self) -> Option<&'t ChangedLists> {
        self.overlay.changed_lists.as_deref()
    }

    /// All changes in file order, stale ones included.
    #[inline(always)]
    pub(crate) fn changes(self) -> &'t [TreeOverride] {
        &self.kept.changes[self.record.changes.range()]
    }

    /// Starts loading the changes of an instance whose records are in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_contents(self) {
        sys::prefetch_all(self.changes());
        sys::prefetch_all(self.patches);
        sys::prefetch(self.kept.values.as_ptr().wrapping_add(self.record.values as usize));
        self.changed_lists()
            .inspect(|&changed_lists| sys::prefetch_all(std::slice::from_ref(changed_lists)));
    }

    #[inline(always)]
    pub(crate) fn locate(self, change: &TreeOverride) -> Option<Target> {
        self.overlay.locate(self.template(), change)
    }

    pub(crate) fn find(self, id: FileId) -> Option<Target> {
        self.overlay.find(self.template(), id)
    }

    /// Like [`Self::find`], but takes an unknown ID to lie within the only unreadable part.
    pub(crate) fn find_anchor(self, id: FileId) -> Option<Target> {
        let within = || {
            self.template().sole_unreadable.map(|part| Target { part, what: TargetKind::Inside })
        };
        self.find(id).or_else(within)
    }

    /// The changes that hit an object or its transform, by part.
    pub(crate) fn hits(self) -> impl Iterator<Item = (u32, &'t TreeOverride)> {
        let patches = self.patches.iter().take_while(|patch| patch.slot < COMPONENT);
        patches.map(move |patch| (patch.slot, &self.changes()[patch.change as usize]))
    }

    /// The components that are removed.
    pub(crate) fn removed_components(self) -> impl Iterator<Item = Target> {
        let changes = self.patches.iter().map(move |patch| &self.changes()[patch.change as usize]);
        let removals = changes.filter(|change| change.edit() == TreeProperty::RemoveComponent);
        removals.filter_map(move |change| self.locate(change))
    }

    /// The changes to a part or a component, in file order.
    #[inline(always)]
    fn changes_to(self, slot: u32) -> impl Iterator<Item = &'t TreeOverride> {
        let first =
            if slot == 0 { 0 } else { self.patches.partition_point(|patch| patch.slot < slot) };
        let patches = self.patches[first..].iter().take_while(move |patch| patch.slot == slot);
        patches.map(move |patch| &self.changes()[patch.change as usize])
    }

    /// What `pick` makes of the last edit to a slot that it accepts.
    #[inline(always)]
    fn last<T>(self, slot: u32, pick: impl Fn(TreeProperty) -> Option<T>) -> Option<T> {
        self.changes_to(slot).filter_map(|change| pick(change.edit())).last()
    }

    #[inline(always)]
    pub(crate) fn name(self, part: u32) -> &'t str {
        let renamed = part == 0 || self.overlay.renames_inside;
        let pick = |edit| if let TreeProperty::Name(name) = edit { Some(name) } else { None };
        match renamed.then(|| self.last(part, pick)).flatten() {
            Some(name) => &self.kept.values[name.range()],
            None => self.template().text(self.template().part(part).name),
        }
    }

    #[inline(always)]
    pub(crate) fn is_active(self, part: u32) -> bool {
        let active = self
            .last(part, |edit| if let TreeProperty::Active(on) = edit { Some(on) } else { None });
        active.unwrap_or(self.template().part(part).active)
    }

    /// The overridden `m_RootOrder`, or `NONE`.
    pub(crate) fn root_order(self, part: u32) -> u32 {
        let order =
            self.last(
                part,
                |edit| if let TreeProperty::RootOrder(at) = edit { Some(at) } else { None },
            );
        order.and_then(|order| order.try_into().ok()).unwrap_or(NONE)
    }

    /// Where the instance goes among the children of another instance's object, or `NONE`. If
    /// its `m_RootOrder` override is stale, the value of the source's root holds, which is zero.
    pub(crate) fn order_as_child(self) -> u32 {
        let is_stale = |change: &TreeOverride| {
            matches!(change.edit(), TreeProperty::RootOrder(_)) && self.locate(change).is_none()
        };
        match self.root_order(0) {
            NONE if !self.template().part(0).unreadable && self.changes().iter().any(is_stale) => 0,
            order => order,
        }
    }

    pub(crate) fn layer(self, part: u32) -> Option<u32> {
        let layer =
            self.last(
                part,
                |edit| if let TreeProperty::Layer(layer) = edit { Some(layer) } else { None },
            );
        layer.or_else(|| self.template().details.get(part as usize)?.layer)
    }

    pub(crate) fn tag(self, part: u32) -> Option<&'t str> {
        match self
            .last(part, |edit| if let TreeProperty::Tag(tag) = edit { Some(tag) } else { None })
        {
            Some(tag) => Some(&self.kept.values[tag.range()]),
            None => Some(self.template().text(self.template().details.get(part as usize)?.tag?)),
        }
    }

    pub(crate) fn placement(self, part: u32) -> Placement {
        let details = self.template().details.get(part as usize);
        let mut placement = details.map(|details| details.placement).unwrap_or_default();
        for change in self.changes_to(part) {
            if let TreeProperty::Axis(axis, number) = change.edit() {
                placement.set(axis, number);
            }
        }
        placement
    }

    /// Whether the template's `component` is enabled.
    pub(crate) fn is_enabled(self, component: u32) -> bool {
        let pick = |edit| if let TreeProperty::Enabled(on) = edit { Some(on) } else { None };
        let set = self.last(COMPONENT + component, pick);
        set.unwrap_or(self.template().components[component as usize].enabled)
    }

    /// A part's place among its siblings, or `None` if it was removed.
    pub(crate) fn position(self, part: u32) -> Option<u32> {
        let moved = self.changed_lists().and_then(|changed_lists| changed_lists.position(part));
        moved.unwrap_or_else(|| Some(self.template().position(part)))
    }

    /// The part and its ancestors, up to but without the root.
    pub(crate) fn lineage(self, part: u32) -> impl Iterator<Item = u32> {
        let below_root = |part: u32| (part != 0).then_some(part);
        std::iter::successors(below_root(part), move |&part| {
            below_root(self.template().part(part).parent)
        })
    }

    /// Whether a part has the siblings that it has in the template, under the same names.
    #[inline(always)]
    pub(crate) fn keeps_siblings(self, part: u32) -> bool {
        let reworked = |changed_lists: &'t ChangedLists| {
            changed_lists.children(self.template().part(part).parent)
        };
        !self.overlay.renames_inside && self.changed_lists().and_then(reworked).is_none()
    }

    /// Whether a part is still there after the removals.
    pub(crate) fn has(self, part: u32) -> bool {
        !self.overlay.rearranges || self.lineage(part).all(|part| self.position(part).is_some())
    }
}

impl Overlays {
    #[inline(always)]
    pub(crate) fn instance<'t>(
        &'t self,
        at: usize,
        kept: &'t ChunkRecords,
        sources: &'t [Arc<Prefab>],
    ) -> Instance<'t> {
        let overlay = &self.overlays[at];
        let (source, patches) =
            (&sources[overlay.source as usize], &self.patches[overlay.patches.range()]);
        Instance { kept, record: &kept.instances[at], overlay, patches, source }
    }
}
