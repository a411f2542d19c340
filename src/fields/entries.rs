//! Finding the entry that an override names, also among `[SerializeReference]` objects.

use std::sync::Arc;

use foldhash::HashMap;

use super::field::{Field, FieldValue};
use crate::unity::property_path::steps;

/// The key under which a script keeps its `[SerializeReference]` objects.
pub(crate) const REGISTRY: &str = "references";

/// For mappings with many keys, by their path: where each key is.
#[derive(Default)]
pub(super) struct EntryFinder {
    keys: HashMap<String, HashMap<String, usize>>,
}

impl EntryFinder {
    /// The entry with `key`. A missing one is added: scripts gain fields after a prefab is saved.
    pub(super) fn entry<'f>(
        &mut self,
        field: &'f mut Field,
        key: &str,
        path: &str,
    ) -> Option<&'f mut Field> {
        if is_blank(field) {
            field.value = FieldValue::Mapping(Vec::new());
        } else if let (Some(name), Some(file)) = (field.as_str(), &field.set_by)
            && names_type(name)
        {
            *field = Field::mapping([("type", managed_type(name, file))]);
        }
        let FieldValue::Mapping(entries) = &mut field.value else { return None };
        let at = self.position(entries, key, path).unwrap_or(entries.len());
        if at == entries.len() {
            if let Some(index) = self.keys.get_mut(path) {
                index.insert(key.into(), at);
            }
            entries.push((key.into(), Field::default()));
        }
        Some(&mut entries[at].1)
    }

    /// The entry with `key` of the mapping at `path`, if there is one.
    pub(super) fn existing<'f>(
        &mut self,
        field: &'f Field,
        key: &str,
        path: &str,
    ) -> Option<&'f Field> {
        let FieldValue::Mapping(entries) = &field.value else { return None };
        self.position(entries, key, path).map(|at| &entries[at].1)
    }

    fn position(&mut self, entries: &[(String, Field)], key: &str, path: &str) -> Option<usize> {
        if entries.len() < 256 {
            return entries.iter().position(|(name, _)| name == key);
        }
        let index = self.keys.entry(path.into()).or_default();
        if index.len() != entries.len() {
            *index = entries.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        }
        index.get(key).copied()
    }

    /// The entry of `references` for a `[SerializeReference]` object, which is added if new.
    pub(super) fn managed<'f>(&mut self, root: &'f mut Field, id: i64) -> Option<&'f mut Field> {
        let registry = self.entry(root, REGISTRY, "")?;
        // Before Unity 2021.2, each has its number for a key.
        if self.existing(registry, "version", ".references").and_then(Field::as_str) == Some("1") {
            return self.entry(registry, &format!("{id:08X}"), ".references");
        }
        let list = self.entry(registry, "RefIds", ".references")?;
        if is_blank(list) {
            list.value = FieldValue::Sequence(Vec::new());
        }
        let FieldValue::Sequence(items) = &mut list.value else { return None };
        let at = *self.numbers(items).entry(id.to_string()).or_insert(items.len());
        if at == items.len() {
            items.push(Field::mapping([("rid", Field::scalar(id))]));
        }
        items.get_mut(at)
    }

    /// Where each managed reference is among the `items` of `RefIds`, by its number.
    fn numbers(&mut self, items: &[Field]) -> &mut HashMap<String, usize> {
        self.keys.entry("RefIds".into()).or_insert_with(|| {
            let id = |item: &Field| item.get("rid").and_then(Field::as_str).unwrap_or("").into();
            items.iter().map(id).zip(0..).collect()
        })
    }

    /// Before Unity 2021.2, an override reached a managed reference through a field that holds it.
    /// Gives the later spelling of that start of `path`, and how many segments it replaces.
    /// `first` is the field that its first key names.
    pub(super) fn through_managed(
        &mut self,
        registry: &Field,
        first: &Field,
        path: &[&str],
        value: &str,
    ) -> Option<(String, usize)> {
        let (mut field, mut found) = (first, None);
        for (len, segment) in (1..).zip(path) {
            let inner = match len {
                1 => steps(segment).skip(1).try_fold(field, Field::child),
                _ => field.get(segment),
            };
            let Some(inner) = inner else { break };
            field = inner;
            let goes_in =
                path.get(len).map_or(names_type(value), |&next| next != "rid" && next != "id");
            let FieldValue::Mapping(entries) = &field.value else { continue };
            let [(key, id)] = &entries[..] else { continue };
            let id = id.as_str().filter(|_| goes_in && (key == "rid" || key == "id"));
            let Some(number) = id.and_then(|id| id.parse::<i64>().ok()) else { continue };
            let entry =
                match self.existing(registry, "RefIds", ".references").map(|list| &list.value) {
                    Some(FieldValue::Sequence(items)) => {
                        self.numbers(items).get(&number.to_string()).and_then(|&at| items.get(at))
                    }
                    _ => self.existing(registry, &format!("{number:08X}"), ".references"),
                };
            let Some(data) = entry.and_then(|entry| entry.get("data")) else { break };
            (field, found) = (data, Some((format!("managedReferences[{number}]"), len)));
        }
        found
    }
}

/// Whether an override's value has the form `Assembly Namespace.Class`.
pub(super) fn names_type(value: &str) -> bool {
    value.split(' ').count() == 2
}

fn is_blank(field: &Field) -> bool {
    field.value == FieldValue::Unknown || field.as_str() == Some("")
}

/// From an override's `Assembly Namespace.Class` to the form that a block has.
pub(super) fn managed_type(name: &str, file: &Arc<str>) -> Field {
    let (assembly, class) = name.split_once(' ').unwrap_or(("", name));
    let (namespace, class) = class.rsplit_once('.').unwrap_or(("", class));
    let set = |text| Field { set_by: Some(file.clone()), ..Field::scalar(text) };
    Field::mapping([("class", set(class)), ("ns", set(namespace)), ("asm", set(assembly))])
}
