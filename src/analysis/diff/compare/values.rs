//! Comparing two trees of fields.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::align;
use crate::blocks::Value;
use crate::fields::{Field, FieldValue, Link, unpack};

/// A field whose value differs, or that one version lacks.
pub(crate) struct Difference {
    pub(crate) path: String,
    pub(crate) old: Option<Field>,
    pub(crate) new: Option<Field>,
}

/// The entries of a mapping but the `skipped` one, unless any is malformed.
pub(crate) fn parse(mapping: Value<'_>, skipped: Option<&str>) -> Option<Field> {
    Field::of_block(mapping, &|key| Some(key) != skipped, &|to| Link::new(to, Into::into)).ok()
}

pub(crate) fn differences(old: &Field, new: &Field) -> Vec<Difference> {
    let mut comparison = Comparison::default();
    comparison.compare(Some(old), Some(new));
    comparison.found
}

#[derive(Default)]
struct Comparison {
    path: String,
    found: Vec<Difference>,
}

impl Comparison {
    fn compare(&mut self, old: Option<&Field>, new: Option<&Field>) {
        use FieldValue::{Mapping, Scalar, Sequence, Unknown};
        // What overrides have built where the source has nothing is told override by override.
        let is_built = || old.or(new).is_some_and(has_overrides);
        match (old.map(|field| &field.value), new.map(|field| &field.value)) {
            (before, after) if before == after => {}
            (Some(Mapping(old)), Some(Mapping(new))) => self.mappings(old, new),
            (Some(Sequence(old)), Some(Sequence(new))) => self.sequences(old, new),
            // An override of one item has unpacked the list on its side.
            (Some(Scalar(hex)), Some(Sequence(new)))
                if !new.is_empty() && unpack(hex).is_some() =>
            {
                self.sequences(&unpack(hex).unwrap_or_default(), new)
            }
            (Some(Sequence(old)), Some(Scalar(hex)))
                if !old.is_empty() && unpack(hex).is_some() =>
            {
                self.sequences(old, &unpack(hex).unwrap_or_default())
            }
            (None, Some(Mapping(new))) if is_built() => self.mappings(&[], new),
            (Some(Mapping(old)), None) if is_built() => self.mappings(old, &[]),
            (None, Some(Sequence(new))) if is_built() => self.known_items(new, true),
            (Some(Sequence(old)), None) if is_built() => self.known_items(old, false),
            (Some(Unknown), Some(Mapping(new))) => self.mappings(&[], new),
            (Some(Mapping(old)), Some(Unknown)) => self.mappings(old, &[]),
            _ => {
                let (path, old, new) = (self.path.clone(), old.cloned(), new.cloned());
                self.found.push(Difference { path, old, new });
            }
        }
    }

    fn below(&mut self, step: [&str; 3], old: Option<&Field>, new: Option<&Field>) {
        let len = self.path.len();
        self.path.extend(step);
        self.compare(old, new);
        self.path.truncate(len);
    }

    fn item(&mut self, at: usize, old: Option<&Field>, new: Option<&Field>) {
        self.below(["[", itoa::Buffer::new().format(at), "]"], old, new);
    }

    /// The items that have values, of a list that only one version has.
    fn known_items(&mut self, items: &[Field], is_new: bool) {
        for (at, item) in items.iter().enumerate().filter(|(_, it)| it.value != FieldValue::Unknown)
        {
            self.item(at, (!is_new).then_some(item), is_new.then_some(item));
        }
    }

    fn mappings(&mut self, old: &[(String, Field)], new: &[(String, Field)]) {
        let dot = if self.path.is_empty() { "" } else { "." };
        let mut unmatched: HashMap<_, _> = old.iter().map(|(key, field)| (key, field)).collect();
        for (key, field) in new {
            self.below([dot, key, ""], unmatched.remove(key), Some(field));
        }
        for (key, _) in old {
            self.below([dot, key, ""], unmatched.remove(key), None);
        }
    }

    /// An insertion does not change the items after it. Items go by their new positions, and
    /// removed ones by their old.
    fn sequences(&mut self, old: &[Field], new: &[Field]) {
        let hashes = |items: &[Field]| items.iter().map(digest).collect::<Vec<_>>();
        let (before, after) = (hashes(old), hashes(new));
        let mut runs = align::replaced(&before, &after);
        let aligned: usize = runs.iter().map(|(gone, come)| gone.len().max(come.len())).sum();
        let in_place = before.iter().zip(&after).filter(|(old, new)| old != new).count();
        if in_place + old.len().abs_diff(new.len()) <= aligned {
            runs = vec![(0..old.len(), 0..new.len())];
        }
        for (mut gone, come) in runs {
            come.for_each(|at| self.item(at, gone.next().map(|at| &old[at]), Some(&new[at])));
            gone.for_each(|at| self.item(at, Some(&old[at]), None));
        }
    }
}

/// Whether an override has set anything inside a list or a mapping.
fn has_overrides(field: &Field) -> bool {
    let is_set = |inner: &Field| inner.set_by.is_some() || has_overrides(inner);
    match &field.value {
        FieldValue::Mapping(entries) => entries.iter().any(|(_, inner)| is_set(inner)),
        FieldValue::Sequence(items) => items.iter().any(is_set),
        _ => false,
    }
}

/// A hash of the value, whichever file set it.
fn digest(field: &Field) -> u64 {
    fn feed(field: &Field, hasher: &mut Xxh3Default) {
        std::mem::discriminant(&field.value).hash(hasher);
        match &field.value {
            FieldValue::Unknown => {}
            FieldValue::Scalar(text) => text.hash(hasher),
            FieldValue::Link(link) => link.hash(hasher),
            FieldValue::Sequence(items) => {
                items.len().hash(hasher);
                items.iter().for_each(|item| feed(item, hasher));
            }
            FieldValue::Mapping(entries) => {
                entries.len().hash(hasher);
                for (key, inner) in entries {
                    key.hash(hasher);
                    feed(inner, hasher);
                }
            }
        }
    }
    let mut hasher = Xxh3Default::new();
    feed(field, &mut hasher);
    hasher.finish()
}

impl Difference {
    /// The top-level key.
    pub(crate) fn key(&self) -> &str {
        self.path.split(['.', '[']).next().unwrap_or("")
    }
}
