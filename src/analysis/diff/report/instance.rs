//! Changes within a prefab instance, told as the effective values that they change.

use foldhash::{HashMap, HashSet};

use super::change::{Change, ChangeKind};
use super::objects::{
    ChangeReport, doubt_note, edited_parts, has_shifted, have_same_components, have_same_ids,
    is_implied, parts, share_lists,
};
use crate::analysis::diff::compare::doubt::has_unknown;
use crate::analysis::diff::compare::twins::source;
use crate::analysis::diff::compare::upgrade::{is_bookkeeping, is_default_override};
use crate::analysis::diff::compare::values::{Difference, differences, digest, leaf};
use crate::analysis::diff::compare::{
    OverrideVersions, Side, Versions, has_moved, is_revised, list,
};
use crate::base::{ErrorKind, Result};
use crate::blocks::{Block, OverrideList};
use crate::fields::{Field, FieldReader, FieldValue, Fields, Link, key_of_override};
use crate::hierarchy::{Component, Found, Node, NodeKind};
use crate::unity::ObjectId;
use crate::unity::class::{GAME_OBJECT, PREFAB_INSTANCE, TRANSFORM};
use crate::unity::keys::{KeyRole, role};

impl<'s> ChangeReport<'s> {
    /// Compares the blocks of an instance. Returns false if their fields do not tell the story.
    pub(crate) fn instance(
        &mut self,
        place: &Change,
        (before, after): (Node<'s>, Node<'s>),
        blocks: (Block<'_>, Block<'_>),
    ) -> Result<bool> {
        let Some(versions) = Versions::read(blocks.0, blocks.1) else { return Ok(false) };
        let Versions { rest: [mut old, mut new], mut overrides, differ } = versions;
        self.drop_implied_lists((before, after), (&mut old, &mut new));
        let mut rest = differences(&old, &new);
        rest.retain(|difference| {
            let key = difference.leaf();
            let is_move =
                role(PREFAB_INSTANCE, key) == Some(KeyRole::Parent) && has_moved(before, after);
            // Unity 2022.2 writes more lists, and an empty one says the same as none.
            let mut values = difference.old.iter().chain(&difference.new);
            let is_idle = values.all(|field| field.value == FieldValue::Sequence(Vec::new()))
                && [OverrideList::REMOVALS, OverrideList::ADDITIONS]
                    .as_flattened()
                    .iter()
                    .any(|list| list.key() == key);
            !is_move && !is_idle
        });
        self.drop_upgrades_of(blocks, &mut rest);
        rest.iter().for_each(|difference| self.field(place, difference));
        overrides.retain(|found| {
            let [old, new] = found.lists();
            !differences(&old, &new).iter().all(|difference| self.is_renumbering(difference))
        });
        let mut targets = Vec::<(Option<ObjectId>, Vec<OverrideVersions>)>::new();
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
        Ok(differ)
    }

    /// Leaves out the removals and additions that show as changes to the hierarchy.
    fn drop_implied_lists(&self, nodes: (Node<'s>, Node<'s>), fields: (&mut Field, &mut Field)) {
        let (before, after) = nodes;
        let is_intact = |part: Node<'s>| {
            self.old.node(part.id()).is_none_or(|old| {
                share_lists(old, part)
                    || have_same_components(old, part)
                        && have_same_ids(old.children(), part.children())
            })
        };
        let is_reshaped = !edited_parts([(self.new, after), (self.old, before)]).all(is_intact);
        for (fields, other, twin) in [(fields.0, self.new, after), (fields.1, self.old, before)] {
            for key in OverrideList::REMOVALS {
                let is_shown = |item: &Field| {
                    let id = item.as_link().and_then(|link| other.target(twin, link));
                    id.is_some_and(|id| self.old.find(id).is_none() || self.new.find(id).is_none())
                };
                list(fields, key)
                    .into_iter()
                    .for_each(|items| items.retain(|item| !is_shown(item)));
            }
            for key in OverrideList::ADDITIONS {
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
        mut overrides: Vec<OverrideVersions>,
    ) -> Result<()> {
        let (old, new) = (id.and_then(|id| self.old.find(id)), id.and_then(|id| self.new.find(id)));
        let (from, to) = old.zip(new).map_or((before, after), |(old, new)| (old.node, new.node));
        overrides.retain(|found| !(is_root_order(&found.path) && has_shifted(from, to)));
        // An index that moves nothing has only been written anew.
        overrides.retain(|found| !(is_root_order(&found.path) && self.upgrades.leaves_out()));
        let is_unreadable = to.kind() == NodeKind::PrefabInstance;
        let has_gaps = id.is_none()
            && after.source().is_some_and(|source| {
                source.is_unreadable() || !source.template.inner_unreadable.is_empty()
            });
        // The stem of each difference, with and without the hashes of its two values.
        let mut told = HashSet::<(String, [Option<u64>; 2])>::default();
        let (mut managed, mut unapplied) = (HashSet::<String>::default(), HashSet::default());
        if let Some(shown @ (old, new)) = old.zip(new) {
            // With one source, only the overridden fields can differ.
            let class_id = new.component.map_or(GAME_OBJECT, Component::class_id);
            let mut keys: Vec<_> = overrides.iter().map(|it| key_of_override(&it.path)).collect();
            keys.retain(|key| !role(class_id, key).is_some_and(KeyRole::is_structural));
            keys.sort_unstable();
            keys.dedup();
            let only = (source(before) == source(after)).then_some(&keys[..]);
            // The rest of a field may have changed in the source.
            let stems = is_revised(before, after).then(|| {
                let mut stem_of =
                    |path| stem(&self.readers[1].declared(new.component, path).path).into();
                overrides.iter().map(|found| stem_of(&found.path)).collect::<HashSet<String>>()
            });
            let is_overridden = |it: &Difference| {
                let own = stem(&it.path);
                stems.as_ref().is_none_or(|stems| {
                    own == "references" || stems.contains(own) || matches!(own.rsplit_once('.'), Some((up, "rid" | "id")) if stems.contains(up))
                })
            };
            let sheets =
                self.effective(0, old, only)?.into_iter().zip(self.effective(1, new, only)?);
            for ((old, new), class) in sheets.zip([None, Some("Transform")]) {
                let mut place =
                    class.into_iter().fold(Change::of_fields(shown.1), Change::in_class);
                for difference in
                    differences(&old.root, &new.root).into_iter().filter(is_overridden)
                {
                    let is_blurred = [(self.old, &difference.old), (self.new, &difference.new)]
                        .map(|(side, it)| {
                            side.doubt.is_any() && it.as_ref().is_some_and(has_unknown)
                        });
                    place.note = (difference.is_one_sided() && new.defined_in.is_none())
                        .then(|| "the source's value is not known".into())
                        .or_else(|| doubt_note(is_blurred));
                    if !(is_implied(difference.key(), shown)
                        || is_bookkeeping(class_id, &difference) && self.upgrades.leaves_out())
                    {
                        self.field(&place, &difference);
                    }
                    let (stem, Difference { old, new, .. }) = (stem(&difference.path), &difference);
                    let [old, new] =
                        [old, new].map(|it| it.as_ref().filter(|_| is_unreadable).map(digest));
                    let values = [[None, None], [old, None], [None, new], [old, new]];
                    told.extend(values.map(|values| (stem.into(), values)));
                    managed.extend((stem == "references").then(|| difference.leaf().into()));
                }
                unapplied.extend(old.unapplied.into_iter().chain(new.unapplied));
            }
        }
        for found in overrides {
            let [was, is] = found.values();
            // In a source that cannot be read, other objects may have fields of the same names.
            let set = [&was, &is].map(|set| set.as_ref().filter(|_| is_unreadable).map(digest));
            let is_own = |stem: &String| told.contains(&(stem.clone(), set));
            let declared = self.readers[1].declared(new.and_then(|it| it.component), &found.path);
            let stem = stem(&declared.path);
            // A field that holds a managed reference keeps its number one level down.
            let stems = [stem.into(), format!("{stem}.rid"), format!("{stem}.id")];
            let is_told = stems.iter().any(is_own)
                // Older versions reach the fields of a managed reference through its holder.
                || managed.contains(leaf(&found.path));
            let note = match (old, new) {
                (Some(_), None) if is.is_none() => continue,
                _ if is_told && !unapplied.contains(&found.path) => continue,
                _ if is_unreadable => "the source cannot be read",
                (None, None) if has_gaps => {
                    "its target is gone, or in a source that cannot be read"
                }
                (_, None) => "stale: its target is not in the instance",
                (None, _) => "its target was added",
                _ if unapplied.contains(&found.path) => "it fits no field",
                _ if is_root_order(&found.path) => "the order stays the same",
                _ if was.is_some() != is.is_some()
                    && new.is_some_and(|it| is_default_override(it, &found.path))
                    && self.upgrades.leaves_out() =>
                {
                    continue;
                }
                _ => "the value stays the same",
            };
            let mut place = match new.filter(|_| !is_unreadable) {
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
                let [old, new] = found.lists().map(Some);
                self.field(&place, &Difference::between(path, old, new));
            } else {
                self.field(&place, &Difference::between(path, was, is));
            }
        }
        Ok(())
    }

    /// The [sheets] of an object or a component in one version, without the values in doubt.
    pub(super) fn effective(
        &mut self,
        version: usize,
        found: Found<'s>,
        only: Option<&[&str]>,
    ) -> Result<Vec<Fields>> {
        let Side { scene, doubt, .. } = [self.old, self.new][version];
        let mut own = sheets(&mut self.readers[version], found, only)?;
        let Some(fields) = own.first_mut().filter(|_| doubt.is_any()) else { return Ok(own) };
        let (file, mut rivals) = (scene.relative_path(), Vec::new());
        for (rival, reader) in doubt.rivals.iter().zip(&mut self.rival_readers[version]) {
            let twin = rival.find_id(found.id()).filter(|twin| twin.id() == found.id());
            rivals.push(twin.map(|twin| sheets(reader, twin, only)).transpose()?);
        }
        let rivals: Vec<_> = rivals.iter().map(|it| Some(&it.as_ref()?.first()?.root)).collect();
        if fields.defined_in.as_deref() != Some(&file) {
            doubt.blur(&mut fields.root, &rivals, &file);
        }
        Ok(own)
    }
}

/// The fields of an object or a component, and for an object that stands for an unreadable source
/// those of its transform too. A malformed source gives none.
fn sheets<'s>(
    reader: &mut FieldReader<'s>,
    found: Found<'s>,
    only: Option<&[&str]>,
) -> Result<Vec<Fields>> {
    let mut sheets = vec![match found.component {
        Some(component) => reader.of_component(component, only),
        None => reader.of_object(found.node, only),
    }];
    if found.component.is_none() && found.node.kind() == NodeKind::PrefabInstance {
        sheets.push(reader.of_unreadable_transform(found.node));
    }
    match sheets.into_iter().collect::<Result<_>>() {
        Err(error) if error.kind() == ErrorKind::Malformed => Ok(Vec::new()),
        outcome => outcome,
    }
}

impl Side {
    /// The ID in the scene of what an instance's override or removal points to.
    pub(crate) fn target(&self, instance: Node<'_>, link: Link) -> Option<ObjectId> {
        let Link::Asset(guid, id) = link else { return None };
        (Some(guid) == source(instance)).then_some(())?;
        self.scene.find_id(ObjectId { in_source: Some(id), ..instance.id() }).map(Found::id)
    }
}

fn is_root_order(path: &str) -> bool {
    role(TRANSFORM, path) == Some(KeyRole::RootOrder)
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
