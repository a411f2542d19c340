//! Changes within a prefab instance, told as the effective values that they change.

use foldhash::{HashMap, HashSet};

use super::blocks::is_implied;
use super::change::{Change, ChangeKind};
use super::objects::{Report, has_moved, has_shifted, have_same_components, have_same_ids, parts};
use super::side::Side;
use super::values::{Difference, differences};
use crate::error::{ErrorKind, Result};
use crate::fields::{Field, FieldValue, Fields, Link};
use crate::hierarchy::{Component, Found, Node, NodeKind, ObjectId, Prefab};

/// The entries of `m_Modifications` for one field of one target, in the old and the new version.
/// Of several, the last counts.
struct Override {
    target: Link,
    path: String,
    entries: [Vec<Field>; 2],
}

impl<'s> Report<'s> {
    /// Compares the blocks of an instance. Returns false if their fields do not tell the story.
    pub(super) fn instance(
        &mut self,
        place: &Change,
        (before, after): (Node<'s>, Node<'s>),
        (mut old, mut new): (Field, Field),
    ) -> Result<bool> {
        let differs = old != new;
        let Some(mut overrides) = take_overrides([&mut old, &mut new]) else { return Ok(false) };
        self.drop_implied_lists((before, after), (&mut old, &mut new));
        for difference in differences(&old, &new) {
            if !(difference.path.ends_with("m_TransformParent") && has_moved(before, after)) {
                self.field(place, &difference);
            }
        }
        overrides.retain(|Override { entries, .. }| {
            let [old, new] = entries.clone().map(|all| Field::from(FieldValue::Sequence(all)));
            !differences(&old, &new).iter().all(|difference| self.is_renumbering(difference))
        });
        let mut targets = Vec::<(Option<ObjectId>, Vec<Override>)>::new();
        if source(before) != source(after) {
            let ids = |part: Node<'s>| {
                [part.id()].into_iter().chain(part.components().map(Component::id))
            };
            targets.extend(parts(self.new, after).flat_map(ids).map(|id| (Some(id), Vec::new())));
        }
        let mut places: HashMap<_, _> = targets.iter().map(|(id, _)| *id).zip(0..).collect();
        for found in overrides {
            let id = self.new.target(after, found.target).or(self.old.target(before, found.target));
            let at = *places.entry(id).or_insert_with(|| {
                targets.push((id, Vec::new()));
                targets.len() - 1
            });
            targets[at].1.push(found);
        }
        for (id, overrides) in targets {
            self.target(id, (before, after), overrides)?;
        }
        Ok(differs)
    }

    /// Leaves out the removals and additions that show as changes to the hierarchy.
    fn drop_implied_lists(&self, nodes: (Node<'s>, Node<'s>), fields: (&mut Field, &mut Field)) {
        let (before, after) = nodes;
        let is_intact = |part: Node<'s>| {
            self.old.node(part.id()).is_none_or(|old| {
                have_same_components(old, part) && have_same_ids(old.children(), part.children())
            })
        };
        let is_reshaped = !parts(self.new, after).all(is_intact);
        for (fields, other, twin) in [(fields.0, self.new, after), (fields.1, self.old, before)] {
            for key in ["m_RemovedComponents", "m_RemovedGameObjects"] {
                // Where the source cannot be read, no object goes.
                let is_shown = |item: &Field| {
                    let id = item.as_link().and_then(|link| other.target(twin, link));
                    id.is_some_and(|id| self.old.find(id).is_none() || self.new.find(id).is_none())
                };
                list(fields, key)
                    .into_iter()
                    .for_each(|items| items.retain(|item| !is_shown(item)));
            }
            for key in ["m_AddedGameObjects", "m_AddedComponents"] {
                list(fields, key).filter(|_| is_reshaped).into_iter().for_each(Vec::clear);
            }
        }
    }

    /// Reports how the fields of an object or a component changed, and then those of its changed
    /// `overrides` that this does not account for. `id` is `None` for stale ones.
    fn target(
        &mut self,
        id: Option<ObjectId>,
        (before, after): (Node<'s>, Node<'s>),
        mut overrides: Vec<Override>,
    ) -> Result<()> {
        let (old, new) = (id.and_then(|id| self.old.find(id)), id.and_then(|id| self.new.find(id)));
        let (from, to) = old.zip(new).map_or((before, after), |(old, new)| (old.node, new.node));
        overrides.retain(|found| !(found.path == "m_RootOrder" && has_shifted(from, to)));
        let is_opaque = to.kind() == NodeKind::PrefabInstance;
        let (mut told, mut unapplied) = (HashMap::<String, Vec<_>>::default(), HashSet::default());
        if let Some(shown @ (old, new)) = old.zip(new) {
            let sheets = self.effective(0, old)?.into_iter().zip(self.effective(1, new)?);
            for ((old, new), class) in sheets.zip([None, Some("Transform")]) {
                let mut place =
                    class.into_iter().fold(Change::of_fields(shown.1), Change::in_class);
                for difference in differences(&old.root, &new.root) {
                    let is_unknown = difference.old.is_none() || difference.new.is_none();
                    place.note = (is_unknown && new.defined_in.is_none())
                        .then(|| "the source's value is not known".into());
                    if !is_implied(difference.key(), shown) {
                        self.field(&place, &difference);
                    }
                    told.entry(stem(&difference.path).into()).or_default().push(difference);
                }
                unapplied.extend(old.unapplied.into_iter().chain(new.unapplied));
            }
        }
        for found in overrides {
            let [was, is] = found.entries.each_ref().map(|all| all.last().map(value).cloned());
            // In a source that cannot be read, other objects may have fields of the same names.
            let is_own = |told: &Difference| {
                let fits = |set: &Option<Field>, seen: &Option<Field>| {
                    set.as_ref()
                        .is_none_or(|set| seen.as_ref().is_some_and(|it| it.value == set.value))
                };
                !is_opaque || fits(&was, &told.old) && fits(&is, &told.new)
            };
            let stem = stem(&found.path);
            // A field that holds a managed reference keeps its number one level down.
            let stems = [stem.into(), format!("{stem}.rid"), format!("{stem}.id")];
            let is_told = stems.iter().filter_map(|stem| told.get(stem)).flatten().any(is_own);
            let note = match (old, new) {
                (Some(_), None) if is.is_none() => continue,
                _ if is_told && !unapplied.contains(&found.path) => continue,
                _ if is_opaque => "the source cannot be read",
                (_, None) => "stale: its target is not in the instance",
                (None, _) => "its target was added",
                _ if unapplied.contains(&found.path) => "it fits no field",
                _ => "the value stays the same",
            };
            let mut place = match new.filter(|_| !is_opaque) {
                Some(found) => Change::of_fields(found),
                None => Change::of_object(ChangeKind::Override, to),
            };
            if let (None, Link::Asset(_, target)) = (&place.component, found.target) {
                place.component_id = Some(ObjectId { in_source: Some(target), ..after.id() });
            }
            let place = Change { kind: ChangeKind::Override, note: Some(note.into()), ..place };
            let path = found.path.replace(".Array.data[", "[");
            if was == is {
                // An entry that a later one hides, or one with more keys than Unity writes.
                let [old, new] = found.entries.map(|all| Some(FieldValue::Sequence(all).into()));
                self.field(&place, &Difference { path, old, new });
            } else {
                self.field(&place, &Difference { path, old: was, new: is });
            }
        }
        Ok(())
    }

    /// The fields of an object or a component in one version, and for an object that stands for
    /// an unreadable source those of its transform too. A malformed source gives none.
    fn effective(&mut self, version: usize, found: Found<'s>) -> Result<Vec<Fields>> {
        let reader = &mut self.readers[version];
        let mut sheets = vec![match found.component {
            Some(component) => reader.component(component),
            None => reader.object(found.node),
        }];
        if found.component.is_none() && found.node.kind() == NodeKind::PrefabInstance {
            sheets.push(reader.of_opaque_transform(found.node));
        }
        match sheets.into_iter().collect::<Result<_>>() {
            Err(error) if error.kind() == ErrorKind::Malformed => Ok(Vec::new()),
            outcome => outcome,
        }
    }
}

impl Side {
    /// The ID in the scene of what an instance's override or removal points to.
    fn target(&self, instance: Node<'_>, link: Link) -> Option<ObjectId> {
        let Link::Asset(guid, id) = link else { return None };
        (Some(guid) == source(instance)).then_some(())?;
        self.scene.tree.find(ObjectId { in_source: Some(id), ..instance.id() }).map(Found::id)
    }
}

fn source(instance: Node<'_>) -> Option<crate::id::Guid> {
    instance.prefab().and_then(Prefab::guid)
}

/// Moves the overrides out of both versions of a block. `None` if an entry is not an override.
fn take_overrides(blocks: [&mut Field; 2]) -> Option<Vec<Override>> {
    let (mut overrides, mut places) = (Vec::new(), HashMap::default());
    for (version, block) in blocks.into_iter().enumerate().rev() {
        for entry in list(block, "m_Modifications").map(std::mem::take).unwrap_or_default() {
            let target = entry.get("target")?.as_link()?;
            let path = entry.get("propertyPath")?.as_str()?.to_owned();
            entry.get("value")?.as_str()?;
            let at = *places.entry((target, path.clone())).or_insert_with(|| {
                overrides.push(Override { target, path, entries: Default::default() });
                overrides.len() - 1
            });
            overrides[at].entries[version].push(entry);
        }
    }
    Some(overrides)
}

/// What an override sets its field to.
fn value(entry: &Field) -> &Field {
    let object = entry.get("objectReference").filter(|to| to.as_link() != Some(Link::Null));
    object.or(entry.get("value")).unwrap_or(entry)
}

/// One of the lists under `m_Modification`.
fn list<'f>(block: &'f mut Field, key: &str) -> Option<&'f mut Vec<Field>> {
    let found = ["m_Modification", key].into_iter().try_fold(block, |field, key| {
        let FieldValue::Mapping(entries) = &mut field.value else { return None };
        entries.iter_mut().find(|(name, _)| name == key).map(|(_, inner)| inner)
    })?;
    if let FieldValue::Sequence(items) = &mut found.value { Some(items) } else { None }
}

/// The path of a field or an override, up to the first list. Within a list the two need not
/// agree: a change of length adds items, and a managed reference goes by its number.
fn stem(path: &str) -> &str {
    if path.starts_with("managedReferences[") || path.starts_with("references.") {
        return "references";
    }
    let end = [path.find(".Array."), path.find('[')].into_iter().flatten().min();
    &path[..end.unwrap_or(path.len())]
}
