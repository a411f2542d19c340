//! Questions about the objects of one instance. Each is put to its overlay first, and then to the
//! template.

use std::sync::Arc;

use super::changed_lists::ChangedLists;
use super::overlay::{Overlay, Overlays, Patch, PatchSubject};
use super::template::{ComponentIx, PartIx, Prefab, Target, TargetKind, Template};
use crate::base::{Ix, sys};
use crate::records::{ChunkRecords, InstanceRecord, RootOrder, TreeOverride, TreeProperty};
use crate::unity::{FileId, Placement};

/// An instance, with everything that questions about it need.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'t> {
    pub(crate) records: &'t ChunkRecords,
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
        self.records.nodes[self.record.node].id()
    }

    #[inline(always)]
    pub(crate) fn changed_lists(self) -> Option<&'t ChangedLists> {
        self.overlay.changed_lists.as_deref()
    }

    /// All changes in file order, stale ones included.
    #[inline(always)]
    pub(crate) fn changes(self) -> &'t [TreeOverride] {
        &self.records.overrides[self.record.overrides.range()]
    }

    /// Starts loading the changes of an instance whose records are in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_contents(self) {
        const MOST_LINES: usize = 8;
        self.changes().chunks(4).take(MOST_LINES).for_each(|line| sys::prefetch(line.as_ptr()));
        self.changes().last().inspect(|&last| sys::prefetch(last));
        sys::prefetch_all(self.patches);
        sys::prefetch(self.records.values.as_ptr().wrapping_add(self.record.values as usize));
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
    pub(crate) fn hits(self) -> impl Iterator<Item = (PartIx, &'t TreeOverride)> {
        self.patches.iter().map_while(move |patch| {
            Some((patch.subject.part()?, &self.changes()[patch.change as usize]))
        })
    }

    /// [`Self::hits`], unless it is known that none removes or moves an object.
    pub(super) fn rearranging_hits(self) -> impl Iterator<Item = (PartIx, &'t TreeOverride)> {
        self.hits().take_while(move |_| self.overlay.rearranges)
    }

    /// Whether each ID leads to the same object, at the same path, as in the source.
    #[inline(always)]
    pub(crate) fn keeps_paths(self) -> bool {
        let Overlay { renames_inside, rearranges, inferred, .. } = self.overlay;
        !(*renames_inside || *rearranges || inferred.is_some())
            && self.changed_lists().is_none_or(|lists| lists.attached.is_empty())
    }

    /// The components that are removed.
    pub(crate) fn removed_components(self) -> impl Iterator<Item = Target> {
        let changes = self.patches.iter().map(move |patch| &self.changes()[patch.change as usize]);
        let removals = changes.filter(|change| change.property() == TreeProperty::RemoveComponent);
        removals.filter_map(move |change| self.locate(change))
    }

    /// The changes to a part or a component, in file order.
    #[inline(always)]
    fn changes_to(self, subject: PatchSubject) -> impl Iterator<Item = &'t TreeOverride> {
        let first = if subject.part() == Some(Ix::FIRST) {
            0
        } else {
            self.patches.partition_point(|patch| patch.subject < subject)
        };
        let patches =
            self.patches[first..].iter().take_while(move |patch| patch.subject == subject);
        patches.map(move |patch| &self.changes()[patch.change as usize])
    }

    /// What `pick` makes of the last patch of a subject that it accepts.
    #[inline(always)]
    fn last<T>(self, subject: PatchSubject, pick: impl Fn(TreeProperty) -> Option<T>) -> Option<T> {
        self.changes_to(subject).filter_map(|change| pick(change.property())).last()
    }

    #[inline(always)]
    pub(crate) fn name(self, part: PartIx) -> &'t str {
        self.new_name(part).unwrap_or_else(|| self.template().text(self.template().part(part).name))
    }

    /// The name that an override gives a part.
    #[inline(always)]
    pub(crate) fn new_name(self, part: PartIx) -> Option<&'t str> {
        let renamed = part == Ix::FIRST || self.overlay.renames_inside;
        let pick = |edit| if let TreeProperty::Name(name) = edit { Some(name) } else { None };
        let name = renamed.then(|| self.last(PatchSubject::of_part(part), pick))??;
        Some(&self.records.values[name.range()])
    }

    #[inline(always)]
    pub(crate) fn is_active(self, part: PartIx) -> bool {
        let may_be_set = self.overlay.activates >> (part.at() % 32) & 1 == 1;
        let pick = |edit| if let TreeProperty::Active(on) = edit { Some(on) } else { None };
        let active = may_be_set.then(|| self.last(PatchSubject::of_part(part), pick)).flatten();
        active.unwrap_or(self.template().part(part).active)
    }

    /// The overridden `m_RootOrder`.
    pub(crate) fn root_order(self, part: PartIx) -> RootOrder {
        let order = self.last(PatchSubject::of_part(part), |edit| {
            if let TreeProperty::RootOrder(at) = edit { Some(at) } else { None }
        });
        order.map_or(RootOrder::UNSET, |order| RootOrder::new(order.into()))
    }

    /// Where the instance goes among the children of another instance's object. If
    /// its `m_RootOrder` override is stale, the value of the source's root holds, which is zero.
    pub(crate) fn order_as_child(self) -> RootOrder {
        let is_stale = |change: &TreeOverride| {
            matches!(change.property(), TreeProperty::RootOrder(_)) && self.locate(change).is_none()
        };
        match self.root_order(Ix::FIRST) {
            RootOrder::UNSET
                if !self.template().part(Ix::FIRST).unreadable
                    && self.changes().iter().any(is_stale) =>
            {
                RootOrder::new(0)
            }
            order => order,
        }
    }

    pub(crate) fn layer(self, part: PartIx) -> Option<u32> {
        let layer = self.last(PatchSubject::of_part(part), |edit| {
            if let TreeProperty::Layer(layer) = edit { Some(layer) } else { None }
        });
        layer.or_else(|| self.template().details.get(part.at())?.layer)
    }

    pub(crate) fn tag(self, part: PartIx) -> Option<&'t str> {
        match self.last(PatchSubject::of_part(part), |edit| {
            if let TreeProperty::Tag(tag) = edit { Some(tag) } else { None }
        }) {
            Some(tag) => Some(&self.records.values[tag.range()]),
            None => Some(self.template().text(self.template().details.get(part.at())?.tag?)),
        }
    }

    pub(crate) fn placement(self, part: PartIx) -> Placement {
        let details = self.template().details.get(part.at());
        let mut placement = details.map(|details| details.placement).unwrap_or_default();
        for change in self.changes_to(PatchSubject::of_part(part)) {
            if let TreeProperty::Axis(axis, number) = change.property() {
                placement.set(axis, number);
            }
        }
        placement
    }

    /// Whether the template's `component` is enabled.
    pub(crate) fn is_enabled(self, component: ComponentIx) -> bool {
        let pick = |edit| if let TreeProperty::Enabled(on) = edit { Some(on) } else { None };
        let set = self.last(PatchSubject::of_component(component), pick);
        set.unwrap_or(self.template().components[component].enabled)
    }

    /// A part's place among its siblings, or `None` if it was removed.
    pub(crate) fn position(self, part: PartIx) -> Option<u32> {
        let moved = self.changed_lists().and_then(|changed_lists| changed_lists.position(part));
        moved.unwrap_or_else(|| Some(self.template().position(part)))
    }

    /// The part and its ancestors, up to but without the root.
    pub(crate) fn lineage(self, part: PartIx) -> impl Iterator<Item = PartIx> {
        let above =
            std::iter::successors(Some(part), move |&part| self.template().part(part).parent);
        above.take_while(|&part| part != Ix::FIRST)
    }

    /// Whether a part has the siblings that it has in the template, under the same names.
    #[inline(always)]
    pub(crate) fn keeps_siblings(self, part: PartIx) -> bool {
        let changed = |changed_lists: &'t ChangedLists| {
            changed_lists.children(self.template().part(part).parent?)
        };
        !self.overlay.renames_inside && self.changed_lists().and_then(changed).is_none()
    }

    /// Whether a part is still there after the removals.
    pub(crate) fn has(self, part: PartIx) -> bool {
        !self.overlay.rearranges || self.lineage(part).all(|part| self.position(part).is_some())
    }
}

impl Overlays {
    #[inline(always)]
    pub(crate) fn instance<'t>(
        &'t self,
        at: Ix<InstanceRecord>,
        records: &'t ChunkRecords,
        sources: &'t [Arc<Prefab>],
    ) -> Instance<'t> {
        let overlay = &self.overlays[at.at()];
        let source = overlay.source.expect("the instance is part of the tree");
        let (source, patches) = (&sources[source], &self.patches[overlay.patches.range()]);
        Instance { records, record: &records.instances[at], overlay, patches, source }
    }
}
