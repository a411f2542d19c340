//! Putting disputes into the words that `diff` uses.

use super::conflict::{Choice, Conflict, ConflictKind};
use super::docket::{Dispute, Objection, Site};
use super::draft::ClearedLink;
use super::parents::link_field;
use super::same::ROOT_ORDER;
use super::trio::{BASE, Trio};
use crate::analysis::diff::{Change, ChangeKind, Side, stored_differences};
use crate::base::Result;
use crate::base::text::clipped;
use crate::fields::{Field, FieldValue, Link};
use crate::hierarchy::{Found, Node, NodeKind};
use crate::scene::{BlockRole, Loader};
use crate::unity::{FileId, Reference};

/// The hierarchies of base, ours and theirs. A clean merge never loads them.
pub(super) struct Namer([Side; 3]);

impl Namer {
    pub(super) fn load(loader: &Loader, trio: &Trio) -> Result<Self> {
        let side = |at: usize| {
            let input = (at != BASE || trio.has_base).then(|| trio.inputs[at].edited(Vec::new()));
            Side::new(&loader.clone().for_naming(), input)
        };
        Ok(Self([side(0)?, side(1)?, side(2)?]))
    }

    /// Where a block is in one version, or the `target` of one of its overrides.
    fn place_in(
        &self,
        version: usize,
        id: FileId,
        target: Option<Reference>,
    ) -> Result<Option<Change>> {
        let side = &self.0[version];
        let Some(block) = side.scene.block_of(id) else { return Ok(None) };
        let node = side.scene.node_of_block(block);
        let inner =
            node.zip(target).and_then(|(node, to)| side.target(node, Link::new(to, Into::into)));
        let is_stripped = side.scene.role_of(block) == BlockRole::Stripped;
        let found =
            inner.or(is_stripped.then_some(id.into())).and_then(|id| side.scene.find_id(id));
        let is_read = |it: &Found<'_>| it.node.kind() == NodeKind::GameObject;
        Ok(Some(match (found.filter(is_read), node, target) {
            (Some(found), ..) => Change::of_fields(found),
            (_, Some(node), Some(to)) => {
                Change::of_object(ChangeKind::Changed, node).in_class(&format!("&{}", to.file_id))
            }
            _ => side.place(block, &side.scene.block_head(block)?),
        }))
    }

    /// The same in the first version that has the block, of ours, theirs and the base.
    fn place(&self, id: FileId, target: Option<Reference>) -> Result<Change> {
        let found =
            [1, 2, BASE].into_iter().find_map(|at| self.place_in(at, id, target).transpose());
        Ok(found
            .transpose()?
            .unwrap_or_else(|| Change::nowhere(ChangeKind::Changed).in_class("the scene's roots")))
    }

    pub(super) fn conflict(&self, trio: &Trio, at: usize, dispute: &Dispute) -> Result<Conflict> {
        let Dispute { site: Site { kind, block, target, field }, stakes, .. } = dispute;
        let Change { path, id, mut component, note: name, .. } = self.place(*block, *target)?;
        let is_whole = matches!(kind, ConflictKind::Removed | ConflictKind::Replaced);
        let mut values = self.words(*kind, &stakes.values);
        for (version, value) in values.iter_mut().enumerate().filter(|_| is_whole) {
            *value =
                self.place_in(version, *block, None)?.map(|it| self.title(version, *block, &it));
        }
        let is_object = |name: &String| {
            ["GameObject", "Transform", "RectTransform", "PrefabInstance", "Prefab"]
                .contains(&&**name)
        };
        component.take_if(|name| {
            path.is_some()
                && (*kind == ConflictKind::Moved
                    || *kind == ConflictKind::Removed && is_object(name))
        });
        let field = field
            .as_ref()
            .filter(|_| *kind != ConflictKind::Moved)
            .map(|it| it.replace(".Array.data[", "["));
        let cause = stakes.cause.map(|cause| self.objection(trio, cause)).transpose()?;
        let notes: Vec<_> =
            name.into_iter().chain(stakes.note.map(String::from)).chain(cause).collect();
        let (note, [base, ours, theirs]) = ((!notes.is_empty()).then(|| notes.join("; ")), values);
        let (number, id) = (at + 1, id.unwrap_or((*block).into()));
        Ok(Conflict {
            number,
            kind: *kind,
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
    fn words(&self, kind: ConflictKind, values: &[Option<Field>; 3]) -> [Option<String>; 3] {
        let words = |exact: bool| {
            [0, 1, 2].map(|at: usize| {
                let (side, value): (&Side, &Field) = (&self.0[at], values[at].as_ref()?);
                let node = |field: &Field| -> Option<Node<'_>> {
                    match field.as_link()? {
                        Link::Object(id) if !exact => side.scene.node(id),
                        _ => None,
                    }
                };
                let names = |items: &[Field]| {
                    items.iter().map(|it| Some(node(it)?.name())).collect::<Option<Vec<_>>>()
                };
                let short = match (kind, &value.value) {
                    (ConflictKind::Moved, FieldValue::Link(Link::Null)) => {
                        Some("(no parent)".into())
                    }
                    (ConflictKind::Moved, _) => node(value).map(|it| it.path()),
                    (ConflictKind::Reordered, FieldValue::Sequence(items)) => {
                        names(items).map(|it| format!("[{}]", it.join(", ")))
                    }
                    _ => None,
                };
                short.or_else(|| Some(side.words(value, exact)))
            })
        };
        // An object can be replaced by another at the same path.
        Some(words(false)).filter(|[_, ours, theirs]| ours != theirs).unwrap_or_else(|| words(true))
    }

    /// What a block is in one version.
    fn title(&self, version: usize, id: FileId, place: &Change) -> String {
        let scene = &self.0[version].scene;
        let source = scene.block_of(id).and_then(|it| scene.node_of_block(it)?.prefab());
        format!("{}{}", subject(place), source.map(|it| format!(", of {it}")).unwrap_or_default())
    }

    fn objection(
        &self,
        trio: &Trio,
        Objection { side, block, is_use }: Objection,
    ) -> Result<String> {
        let Some(place) = self.place_in(side.at(), block, None)? else { return Ok(String::new()) };
        let (who, what, three) = (side.as_str(), subject(&place), &trio.changed[&block]);
        let differences = match (&three[BASE], &three[side.at()]) {
            _ if is_use => return Ok(format!("on {who}, {what} has begun to use it")),
            (Some(old), Some(new)) => {
                stored_differences(old.block().fields().into(), new.block().fields().into())
            }
            _ => Ok(Vec::new()),
        };
        let mut differences = differences.unwrap_or_default();
        differences.retain(|it| it.path != ROOT_ORDER);
        let Some(first) = differences.first().filter(|it| !it.path.starts_with("m_Modification"))
        else {
            return Ok(format!("{who} has changed {what}"));
        };
        let [old, new] = [(BASE, &first.old), (side.at(), &first.new)].map(|(at, value)| {
            value.as_ref().map_or("(unset)".into(), |it| {
                clipped(&self.0[at].words(it, false), 80).into_owned()
            })
        });
        let more = if differences.len() > 1 { ", and more" } else { "" };
        Ok(format!("{who} has changed {what} {}: {old} → {new}{more}", first.path))
    }

    pub(super) fn cleared(
        &self,
        ClearedLink { block, target, field, to }: &ClearedLink,
    ) -> Result<Change> {
        let sides = Choice::BOTH.map(|side| &self.0[side.at()]);
        let side =
            sides.into_iter().find(|it| it.scene.block_of(*to).is_some()).unwrap_or(&self.0[BASE]);
        let place = Change {
            field: Some(field.replace(".Array.data[", "[")),
            ..self.place(*block, *target)?
        };
        Ok(place.between(side.words(&link_field(*to), false), "None"))
    }
}

/// `Street/Lamp (Light)`, as a reference is shown.
fn subject(Change { path, id, component, note, .. }: &Change) -> String {
    let name = path.clone().or(note.clone()).or(id.map(|id| format!("&{id}"))).unwrap_or_default();
    format!("{name} ({})", component.as_deref().unwrap_or_default())
}
