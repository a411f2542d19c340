//! The listeners of a component inside an instance, after all overrides.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::listener::{GROUP, LIST, LONGEST_KEY, Listener, METHOD, TARGET};
use super::written::OverriddenListener;
use crate::base::Result;
use crate::base::text::clipped;
use crate::fields::{Field, FieldReader, FieldValue};
use crate::hierarchy::{Component, Prefab, SourceKind, Target};
use crate::scene::Scene;
use crate::unity::{FileId, ObjectId};

/// What an instance of the scene's own file overrides in listeners.
#[derive(Default)]
pub(crate) struct OwnOverrides<'s> {
    /// By the ID of the component.
    pub(crate) known: BTreeMap<ObjectId, (Component<'s>, Vec<OverriddenListener>)>,
    /// Those that may be aimed at something in a source that cannot be read.
    pub(super) blind: Vec<OverriddenListener>,
}

pub(crate) struct EffectiveListener {
    pub(crate) listener: Listener,
    /// The lines on which the scene's own file gives the method and the target.
    pub(crate) method_line: Option<u64>,
    pub(crate) target_line: Option<u64>,
}

impl<'s> OwnOverrides<'s> {
    /// Leaves out what Unity ignores: overrides that are stale, or on something removed.
    pub(crate) fn new(scene: &'s Scene, instance: FileId, all: Vec<OverriddenListener>) -> Self {
        let mut own = Self::default();
        let Some(source) = scene.node(instance).and_then(|node| node.prefab()) else { return own };
        for found in all {
            let id = found.owner.file_id;
            if source.guid().is_some_and(|guid| Some(guid) != found.owner.guid) {
                continue;
            }
            let inside = scene.find_id(ObjectId { file_id: instance, in_source: Some(id) });
            let is_known = source.template.targets.get(&id).copied().and_then(Target::component);
            match inside.and_then(|inside| inside.component) {
                Some(on) => own.known.entry(on.id()).or_insert((on, Vec::new())).1.push(found),
                None if is_known.is_none() && may_have_more(source) => own.blind.push(found),
                None => {}
            }
        }
        own
    }
}

/// Whether it may have scripts that no file shows. An importer can add them to a model.
fn may_have_more(source: &Prefab) -> bool {
    !matches!(source.content, SourceKind::Prefab)
        || source.template.sole_unreadable.is_some()
        || !source.template.inner_unreadable.is_empty()
}

/// The listeners that name a method, under the top-level `keys` and those that `own` overrides.
pub(crate) fn listeners_of<'s>(
    reader: &mut FieldReader<'s>,
    component: Component<'s>,
    keys: &[String],
    own: &[OverriddenListener],
) -> Result<Vec<EffectiveListener>> {
    let keys = keys.iter().map(String::as_str).chain(own.iter().map(|it| it.listener.key()));
    let keys = Vec::from_iter(keys.collect::<BTreeSet<_>>());
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let (fields, mut found) = (reader.of_component(component, Some(&keys))?, Vec::new());
    gather(&fields.root, &mut String::new(), &mut found);

    // An override may reach its event by another path: a former name, or a managed reference.
    let (mut by_event, mut by_method, mut by_target) =
        (HashMap::default(), HashMap::default(), HashMap::default());
    for it @ OverriddenListener { listener, .. } in own {
        by_event.insert((&*listener.event, listener.index), it);
        by_method.insert((&*listener.method, listener.index), it);
        by_target.insert((listener.target, listener.index), it);
    }
    let file = reader.own_file();
    let placed = found.into_iter().map(|(listener, fields): (Listener, &Field)| {
        let is_set_here = |keys: [&str; 2]| {
            keys.iter().any(|key| fields.get(key).is_some_and(|it| it.set_by == Some(file.clone())))
        };
        let same = by_event.get(&(&*listener.event, listener.index));
        let with_method = same.or(by_method.get(&(&*listener.method, listener.index)));
        let with_target = same.or(by_target.get(&(listener.target, listener.index)));
        EffectiveListener {
            method_line: with_method.and_then(|it| it.method_line).filter(|_| is_set_here(METHOD)),
            target_line: with_target.and_then(|it| it.target_line).filter(|_| is_set_here(TARGET)),
            listener,
        }
    });
    Ok(placed.collect())
}

fn gather<'f>(field: &'f Field, path: &mut String, found: &mut Vec<(Listener, &'f Field)>) {
    let len = path.len();
    match &field.value {
        FieldValue::Mapping(entries) => {
            for (key, inner) in entries {
                if GROUP.contains(&&**key) {
                    group(inner, path.as_str().into(), found);
                } else {
                    path.extend([if len == 0 { "" } else { "." }, &clipped(key, LONGEST_KEY)]);
                    gather(inner, path, found);
                    path.truncate(len);
                }
            }
        }
        FieldValue::Sequence(items) => {
            for (at, item) in items.iter().enumerate() {
                path.extend(["[", itoa::Buffer::new().format(at), "]"]);
                gather(item, path, found);
                path.truncate(len);
            }
        }
        _ => {}
    }
}

fn group<'f>(group: &'f Field, event: Arc<str>, found: &mut Vec<(Listener, &'f Field)>) {
    for list in LIST.iter().filter_map(|key| group.get(key)) {
        let FieldValue::Sequence(items) = &list.value else { continue };
        let all = items.iter().enumerate().map(|(index, item)| {
            (Listener::new(event.clone(), index, |path| item.get(path)), item)
        });
        found.extend(all.filter(|(listener, _)| !listener.method.is_empty()));
    }
}
