//! Objects that have become an instance, or have been unpacked from one.

use super::change::{Change, ChangeKind};
use super::objects::{ChangeReport, parts};
use crate::analysis::diff::compare::Side;
use crate::analysis::diff::compare::doubt::has_unknown;
use crate::analysis::diff::compare::twins::{is_unreadable, source};
use crate::analysis::diff::compare::values::differences;
use crate::base::Result;
use crate::fields::{Field, FieldValue, Fields};
use crate::hierarchy::{Component, Found, Node};
use crate::unity::class::GAME_OBJECT;

impl<'s> ChangeReport<'s> {
    /// Reports an object or an instance whose ID only one version has. What has a twin in the other
    /// version is compared with that, when the new one is reported.
    pub(crate) fn lone(&mut self, kind: ChangeKind, top: Node<'s>) -> Result<()> {
        let is_new = kind == ChangeKind::Added;
        let (own, other) = if is_new { (self.new, self.old) } else { (self.old, self.new) };
        if !own.holds_twins(top) {
            self.one_sided(kind, top);
            return Ok(());
        }
        for part in parts(own, top) {
            match other.twin(part) {
                Some(before) if is_new => self.converted(before, part)?,
                None if part == top || part.parent().is_some_and(|up| other.twin(up).is_some()) => {
                    self.one_sided(kind, part)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn converted(&mut self, before: Node<'s>, after: Node<'s>) -> Result<()> {
        // What an object is an instance of, within a source, is that source's to tell.
        let has_own_source = |node: Node<'_>| !node.is_inner() && node.prefab().is_some();
        let is_within = before.is_inner() || after.is_inner();
        let has_twin_above = || {
            let above = after.parent().and_then(|up| Some((self.old.twin(up)?, up)));
            above.is_some_and(|(old, new)| old.id() != new.id())
        };
        let is_told = match source(before) == source(after) {
            // Old versions wrote some instances in full.
            true => {
                !is_within
                    && has_own_source(after)
                    && !has_twin_above()
                    && !self.upgrades.leaves_out()
            }
            false => has_own_source(before) || has_own_source(after),
        };
        if is_told {
            self.source_changed(before, after);
        }
        self.name_and_parent(before, after, true);
        self.components(before, after, true);
        self.order(before.children(), after.children());

        let whole = |node| Found { node, component: None };
        self.values(whole(before), whole(after))?;
        for component in after.components() {
            let twin = self.old.own_id(component.id());
            // One that has kept its ID has kept its block, which is compared as such.
            if let Some(old) = self.old.find(twin).filter(|_| twin != component.id()) {
                self.values(old, Found { node: after, component: Some(component) })?;
            }
        }
        if is_unreadable(before) != is_unreadable(after) {
            self.placements(before, after)?;
        }
        Ok(())
    }

    /// Says that an object is an instance of another source, or of none.
    pub(super) fn source_changed(&mut self, before: Node<'s>, after: Node<'s>) {
        let [old, new] = [before, after].map(|node| node.prefab().map(ToString::to_string));
        let note = if is_unreadable(before) || is_unreadable(after) {
            Some("the source cannot be read, so what is inside is not compared".into())
        } else {
            let is_doubted =
                |side: &Side, source: &Option<_>| side.doubt.is_any() && source.is_some();
            (is_doubted(self.old, &old) || is_doubted(self.new, &new))
                .then(|| "the prefab's version is not known, so not all values are compared".into())
        };
        self.changes.push(Change {
            old,
            new,
            note,
            ..Change::of_object(ChangeKind::Prefab, after)
        });
    }

    fn values(&mut self, old: Found<'s>, new: Found<'s>) -> Result<()> {
        let sheets = [self.effective(0, old, None)?, self.effective(1, new, None)?];
        if let [Some(before), Some(after)] = sheets.each_ref().map(|all| all.first()) {
            self.sheets(|| Change::of_fields(new), new.component, [before, after]);
        }
        Ok(())
    }

    /// Compares a transform with the overrides of one whose source cannot be read.
    fn placements(&mut self, before: Node<'s>, after: Node<'s>) -> Result<()> {
        let mut sheet = |version, node: Node<'s>| {
            let component = node.components().next().filter(|_| !is_unreadable(node));
            self.effective(version, Found { node, component }, None).map(|mut all| all.pop())
        };
        if let (Some(old), Some(new)) = (sheet(0, before)?, sheet(1, after)?) {
            let place = || Change::of_object(ChangeKind::Changed, after).in_class("Transform");
            self.sheets(place, None, [&old, &new]);
        }
        Ok(())
    }

    fn sheets(
        &mut self,
        place: impl Fn() -> Change,
        component: Option<Component<'s>>,
        [old, new]: [&Fields; 2],
    ) {
        let mut all = differences(&old.root, &new.root);
        all.retain(|it| component.is_some() || it.path != "m_Name");
        // Of a model, or of a source that cannot be read, only some values are known.
        if old.defined_in.is_none() || new.defined_in.is_none() {
            let is_known =
                |it: &Option<Field>| it.as_ref().is_some_and(|it| it.value != FieldValue::Unknown);
            all.retain(|it| is_known(&it.old) && is_known(&it.new));
        }
        if self.old.doubt.is_any() || self.new.doubt.is_any() {
            all.retain(|it| !it.old.iter().chain(&it.new).any(has_unknown));
        }
        let class_id = component.map_or(GAME_OBJECT, Component::class_id);
        self.drop_upgrades(class_id, component.map(|it| it.class().script), false, &mut all);
        // A path takes as long as it is deep, so it is made only for a change.
        all.retain(|difference| !self.is_renumbering(difference));
        all.iter().for_each(|difference| self.field(&place(), difference));
    }
}
