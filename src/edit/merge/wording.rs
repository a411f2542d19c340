//! Putting disputes into words.

use super::conflict::{Conflict, ConflictKind};
use super::docket::{Dispute, Objection, Site};
use super::draft::ClearedLink;
use super::naming::Namer;
use super::parents::link_field;
use super::same::ROOT_ORDER;
use super::table::BlockText;
use super::trio::{BASE, Three, Trio};
use crate::analysis::diff::{Change, Versions, differences, stored_differences};
use crate::base::text::clipped;
use crate::base::{Error, Result};
use crate::blocks::Block;
use crate::fields::{Field, FieldValue, Link};
use crate::unity::{FileId, Reference};

/// A field in which two versions of a block differ: the target if it is an override, the path and
/// the values.
type FirstDifference = (Option<Reference>, String, [Option<Field>; 2]);

impl Namer {
    /// The dispute at this place in the docket, as yet without a choice.
    pub(super) fn conflict(&self, trio: &Trio, at: usize, dispute: &Dispute) -> Result<Conflict> {
        let Dispute { site: Site { kind, block, target, field }, stakes, .. } = dispute;
        let place = self.place(*block, *target)?;
        let [base, ours, theirs] = match kind {
            ConflictKind::Removed | ConflictKind::Replaced => {
                [self.title(0, *block)?, self.title(1, *block)?, self.title(2, *block)?]
            }
            _ => self.values(*kind, &stakes.values),
        };
        let is_whole =
            *kind == ConflictKind::Moved || *kind == ConflictKind::Removed && is_object(&place);
        let Change { path, id, component, note: name, .. } = place;
        let (component, field) =
            if is_whole { (None, None) } else { (component, field.as_deref().map(brief)) };
        let cause = stakes.cause.map(|cause| self.objection(trio, cause)).transpose()?;
        let notes: Vec<_> =
            name.into_iter().chain(stakes.note.map(String::from)).chain(cause).collect();
        let note = (!notes.is_empty()).then(|| notes.join("; "));
        let (number, kind, id) = (at + 1, *kind, id.unwrap_or((*block).into()));
        Ok(Conflict {
            number,
            kind,
            path,
            id,
            component,
            field,
            base,
            ours,
            theirs,
            note,
            choice: None,
            discard: None,
        })
    }

    /// The values, each in the terms of its own version.
    fn values(&self, kind: ConflictKind, values: &Three<Field>) -> Three<String> {
        let short = |at: usize, value: &Field| match (kind, &value.value) {
            (ConflictKind::Moved, FieldValue::Link(Link::Null)) => Some("(no parent)".into()),
            (ConflictKind::Moved, _) => Some(self.node(at, value)?.path()),
            (ConflictKind::Reordered, FieldValue::Sequence(items)) => {
                let names = items.iter().map(|it| Some(self.node(at, it)?.name()));
                Some(format!("[{}]", names.collect::<Option<Vec<_>>>()?.join(", ")))
            }
            _ => None,
        };
        let words = |exact: bool| {
            [0, 1, 2].map(|at: usize| {
                let value: &Field = values[at].as_ref()?;
                short(at, value).filter(|_| !exact).or_else(|| Some(self.words(at, value, exact)))
            })
        };
        // An object can be replaced by another at the same path.
        Some(words(false)).filter(|[_, ours, theirs]| ours != theirs).unwrap_or_else(|| words(true))
    }

    /// What a block is in one version.
    fn title(&self, version: usize, id: FileId) -> Result<Option<String>> {
        let Some(place) = self.place_in(version, id, None)? else { return Ok(None) };
        let source = self.node(version, &link_field(id)).and_then(|it| it.prefab());
        Ok(Some(match source {
            _ if !is_object(&place) => subject(&place),
            Some(source) => format!("{}, an instance of {source}", name(&place)),
            None => name(&place),
        }))
    }

    fn objection(
        &self,
        trio: &Trio,
        Objection { side, block, is_use }: Objection,
    ) -> Result<String> {
        let (who, three) = (side.as_str(), &trio.changed[&block]);
        let what = |target| {
            Ok::<_, Error>(
                self.place_in(side.at(), block, target)?.as_ref().map(subject).unwrap_or_default(),
            )
        };
        // Without a base, both sides have added the block.
        let old = if three[BASE].is_some() { BASE } else { side.other().at() };
        let difference =
            three[old].as_ref().zip(three[side.at()].as_ref()).and_then(first_difference);
        let Some((target, path, values)) = difference.filter(|_| !is_use) else {
            return Ok(format!(
                "{who} has {} {}",
                if is_use { "a new use of it in" } else { "changed" },
                what(None)?
            ));
        };
        let [was, is] = [(old, &values[0]), (side.at(), &values[1])].map(|(at, value)| {
            value
                .as_ref()
                .map_or("(unset)".into(), |it| clipped(&self.words(at, it, false), 80).into_owned())
        });
        let (what, path) = (what(target)?, brief(&path));
        Ok(match old {
            BASE => format!("{who} has changed {what} {path}: {was} → {is}"),
            _ => format!("{what} {path} is {was} on {}, and {is} on {who}", side.other().as_str()),
        })
    }

    pub(super) fn cleared(
        &self,
        ClearedLink { block, target, field, to }: &ClearedLink,
    ) -> Result<Change> {
        let version = [1, 2].into_iter().find(|&at| self.has(at, *to)).unwrap_or(BASE);
        let place = Change { field: Some(brief(field)), ..self.place(*block, *target)? };
        Ok(place.between(self.words(version, &link_field(*to), false), "None"))
    }
}

fn first_difference((old, new): (&BlockText, &BlockText)) -> Option<FirstDifference> {
    let [old, new] = [old, new].map(|it| Block::from(it.block()));
    let (overrides, others) = match Versions::read(old, new) {
        Some(Versions { rest, overrides, .. }) => (overrides, differences(&rest[0], &rest[1])),
        None => (Vec::new(), stored_differences(old.fields(), new.fields()).ok()?),
    };
    let overrides = overrides.into_iter().map(|it| {
        let target = if let Link::Asset(guid, file_id) = it.target {
            Some(Reference { file_id, guid: Some(guid) })
        } else {
            None
        };
        (target, it.path.clone(), it.values())
    });
    let others = others.into_iter().map(|it| (None, it.path, [it.old, it.new]));
    overrides.chain(others).find(|(_, path, [old, new])| path != ROOT_ORDER && old != new)
}

/// A path as `diff` writes it.
fn brief(path: &str) -> String {
    path.replace(".Array.data[", "[")
}

/// Whether the block stands for its object as a whole.
fn is_object(place: &Change) -> bool {
    let classes = ["GameObject", "Transform", "RectTransform", "PrefabInstance"];
    place.path.is_some() && place.component.as_deref().is_some_and(|it| classes.contains(&it))
}

fn name(Change { path, id, note, .. }: &Change) -> String {
    let known = path.clone().or(note.clone()).filter(|it| !it.is_empty());
    known.or(id.map(|id| format!("&{id}"))).unwrap_or_default()
}

/// `Street/Lamp (Light)`, as a reference is shown.
fn subject(place: &Change) -> String {
    format!("{} ({})", name(place), place.component.as_deref().unwrap_or_default())
}
