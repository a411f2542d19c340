//! Comparing two trees of fields, parsed or as they are stored.

use std::hash::{Hash, Hasher};

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::Xxh3Default;

use super::align;
use super::digest::scalar;
use crate::blocks::{KeyedValue, Parsed, Shape, Value};
use crate::fields::{Field, FieldValue, Link, unpack, unpack_like};
use crate::unity::Reference;

/// A field whose value differs, or that one version lacks.
pub(crate) struct Difference {
    pub(crate) path: String,
    pub(crate) old: Option<Field>,
    pub(crate) new: Option<Field>,
    pub(crate) holder: KeyHolder,
}

/// What holds a key that only one version has.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KeyHolder {
    /// It is no such key; or the versions share no key, as two entries of a dictionary do not.
    #[default]
    Open,
    Record,
    /// A record that is the engine's even within a script, such as a curve or an event.
    Engine,
}

/// The entries of a mapping but the `skipped` one, unless any is malformed.
pub(crate) fn parse(mapping: Value<'_>, skipped: Option<&str>) -> Option<Field> {
    Field::of_block(mapping, &|key| Some(key) != skipped, &own_link).ok()
}

fn own_link(to: Reference) -> Link {
    Link::new(to, Into::into)
}

pub(crate) fn differences(old: &Field, new: &Field) -> Vec<Difference> {
    let mut comparison = Comparison { has_overrides: true, ..Comparison::default() };
    comparison.compare(Some(old), Some(new));
    comparison.found
}

/// The same for the fields of two blocks. It parses only what differs, since a tree of fields
/// takes many times the memory of its text.
pub(crate) fn stored_differences<'a>(old: Value<'a>, new: Value<'a>) -> Parsed<Vec<Difference>> {
    let mut comparison = Comparison::default();
    if !comparison.stored_members(old, new, 0)? {
        let parse = |fields| Field::of_block(fields, &|_| true, &own_link);
        comparison.compare(Some(&parse(old)?), Some(&parse(new)?));
    }
    Ok(comparison.found)
}

#[derive(Default)]
struct Comparison {
    path: String,
    found: Vec<Difference>,
    /// Whether overrides may have been applied to the fields.
    has_overrides: bool,
    /// That of the field at `path`.
    holder: KeyHolder,
}

impl Comparison {
    fn compare(&mut self, old: Option<&Field>, new: Option<&Field>) {
        use FieldValue::{Mapping, Scalar, Sequence, Unknown};
        // What overrides have built where the source has nothing is told override by override.
        let is_built = || old.or(new).is_some_and(Field::has_overrides);
        // A colour of four bytes has no part in common with one of four floats.
        let is_bytes =
            |entries: &[(String, Field)]| matches!(entries, [_, (key, _)] if key == "rgba");
        match (old.map(|field| &field.value), new.map(|field| &field.value)) {
            (before, after) if before == after => {}
            (Some(Scalar(old)), Some(Scalar(new))) if scalar(old) == scalar(new) => {}
            (Some(Mapping(old)), Some(Mapping(new))) if is_bytes(old) == is_bytes(new) => {
                self.mappings(old, new)
            }
            (Some(Sequence(old)), Some(Sequence(new))) => self.sequences(old, new),
            (Some(Scalar(hex)), Some(Sequence(new))) if self.is_packed(hex, new) => {
                self.sequences(&unpack_like(hex, new).unwrap_or_default(), new)
            }
            (Some(Sequence(old)), Some(Scalar(hex))) if self.is_packed(hex, old) => {
                self.sequences(old, &unpack_like(hex, old).unwrap_or_default())
            }
            (None, Some(Mapping(new))) if is_built() => self.mappings(&[], new),
            (Some(Mapping(old)), None) if is_built() => self.mappings(old, &[]),
            (None, Some(Sequence(new))) if is_built() => self.known_items(new, true),
            (Some(Sequence(old)), None) if is_built() => self.known_items(old, false),
            (Some(Unknown), Some(Mapping(new))) => self.mappings(&[], new),
            (Some(Mapping(old)), Some(Unknown)) => self.mappings(old, &[]),
            _ => {
                let (path, old, new) = (self.path.clone(), old.cloned(), new.cloned());
                self.found.push(Difference { path, old, new, holder: self.holder });
            }
        }
    }

    /// Whether an override of one item has unpacked a list, which the other side has as `hex`.
    fn is_packed(&self, hex: &str, list: &[Field]) -> bool {
        self.has_overrides && !list.is_empty() && unpack(hex).is_some()
    }

    fn under_key<T>(
        &mut self,
        key: &str,
        holder: KeyHolder,
        compare: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.holder = holder;
        self.below([if self.path.is_empty() { "" } else { "." }, key, ""], compare)
    }

    fn under_item<T>(&mut self, at: usize, compare: impl FnOnce(&mut Self) -> T) -> T {
        self.holder = KeyHolder::Open;
        self.below(["[", itoa::Buffer::new().format(at), "]"], compare)
    }

    fn below<T>(&mut self, step: [&str; 3], compare: impl FnOnce(&mut Self) -> T) -> T {
        let len = self.path.len();
        self.path.extend(step);
        let outcome = compare(self);
        self.path.truncate(len);
        outcome
    }

    /// The items that have values, of a list that only one version has.
    fn known_items(&mut self, items: &[Field], is_new: bool) {
        for (at, item) in items.iter().enumerate().filter(|(_, it)| it.value != FieldValue::Unknown)
        {
            self.under_item(at, |it| it.compare((!is_new).then_some(item), is_new.then_some(item)));
        }
    }

    fn mappings(&mut self, old: &[(String, Field)], new: &[(String, Field)]) {
        for (key, holder, old, new) in paired_entries(old, new) {
            self.under_key(key, holder, |it| it.compare(old, new));
        }
    }

    fn sequences(&mut self, old: &[Field], new: &[Field]) {
        let hashes = |items: &[Field]| items.iter().map(digest).collect::<Vec<_>>();
        for (at, from, to) in paired_items(&hashes(old), &hashes(new)) {
            self.under_item(at, |it| it.compare(from.map(|at| &old[at]), to.map(|at| &new[at])));
        }
    }

    fn stored<'a>(
        &mut self,
        old: Option<Value<'a>>,
        new: Option<Value<'a>>,
        depth: usize,
    ) -> Parsed<()> {
        if let Some((old, new)) =
            old.zip(new).filter(|(old, new)| old.has_lines() == new.has_lines())
            && (old.is_stored_as(new) || old.has_lines() && self.stored_members(old, new, depth)?)
        {
            return Ok(());
        }
        let parse =
            |value: Option<_>| value.map(|it| Field::parse(it, depth, &own_link)).transpose();
        self.compare(parse(old)?.as_ref(), parse(new)?.as_ref());
        Ok(())
    }

    /// Returns false, and has done nothing, unless both are lists or mappings without a key twice.
    fn stored_members<'a>(&mut self, old: Value<'a>, new: Value<'a>, depth: usize) -> Parsed<bool> {
        match (old.shape_at(depth)?, new.shape_at(depth)?) {
            (Shape::Mapping(old), Shape::Mapping(new)) => {
                let [old, new]: [Vec<_>; 2] =
                    [old.collect::<Parsed<_>>()?, new.collect::<Parsed<_>>()?];
                let repeats = |entries: &[KeyedValue<'_>]| {
                    entries.iter().map(|(key, _)| key).collect::<HashSet<_>>().len() < entries.len()
                };
                if repeats(&old) || repeats(&new) {
                    return Ok(false);
                }
                for (key, holder, old, new) in paired_entries(&old, &new) {
                    self.under_key(key, holder, |it| {
                        it.stored(old.copied(), new.copied(), depth + 1)
                    })?;
                }
            }
            (Shape::Sequence(before), Shape::Sequence(after)) => {
                let hash = |item: Parsed<Value<'_>>| super::digest::digest(item?, depth + 1);
                let before: Vec<_> = before.map(hash).collect::<Parsed<_>>()?;
                let after: Vec<_> = after.map(hash).collect::<Parsed<_>>()?;
                let [mut old, mut new] =
                    [old.items()?, new.items()?].map(|all| all.flatten().zip(0..));
                for (at, from, to) in paired_items(&before, &after) {
                    let [old, new] = [(&mut old, from), (&mut new, to)].map(|(items, wanted)| {
                        wanted
                            .and_then(|wanted| items.find(|item| item.1 == wanted))
                            .map(|item| item.0)
                    });
                    self.under_item(at, |it| it.stored(old, new, depth + 1))?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Each key with its old and its new value: those of `new` in order, and then those that are gone.
fn paired_entries<'e, K: AsRef<str>, V>(
    old: &'e [(K, V)],
    new: &'e [(K, V)],
) -> impl Iterator<Item = (&'e str, KeyHolder, Option<&'e V>, Option<&'e V>)> {
    let plain = |(key, value): &'e (K, V)| (key.as_ref(), value);
    let mut unmatched: HashMap<_, _> = old.iter().map(plain).collect();
    let kept = new.iter().map(plain).map(|(key, value)| (key, unmatched.remove(key), Some(value)));
    let mut pairs: Vec<_> = kept.collect();
    let gone = old.iter().map(plain).filter(|(key, _)| unmatched.contains_key(key));
    pairs.extend(gone.map(|(key, value)| (key, Some(value), None)));
    let is_engines = |key| matches!(key, "serializedVersion" | "m_PersistentCalls");
    let holder = match pairs.iter().any(|(_, old, new)| old.is_some() && new.is_some()) {
        true if pairs.iter().any(|&(key, ..)| is_engines(key)) => KeyHolder::Engine,
        true => KeyHolder::Record,
        false => KeyHolder::Open,
    };
    pairs.into_iter().map(move |(key, old, new)| {
        (key, if old.is_some() && new.is_some() { KeyHolder::Open } else { holder }, old, new)
    })
}

/// The items that differ, given the hashes of all: the position to tell, and the old and the new
/// one. An insertion does not change the items after it. Items go by their new positions, and
/// removed ones by their old.
fn paired_items(old: &[u64], new: &[u64]) -> Vec<(usize, Option<usize>, Option<usize>)> {
    let mut runs = align::replaced(old, new);
    let aligned: usize = runs.iter().map(|(gone, come)| gone.len().max(come.len())).sum();
    let in_place = old.iter().zip(new).filter(|(old, new)| old != new).count();
    if in_place + old.len().abs_diff(new.len()) <= aligned {
        runs = vec![(0..old.len(), 0..new.len())];
    }
    let mut pairs = Vec::new();
    for (mut gone, come) in runs {
        let kept = come.map(|to| (to, gone.next(), Some(to)));
        pairs.extend(kept.filter(|&(to, from, _)| from.is_none_or(|from| old[from] != new[to])));
        pairs.extend(gone.map(|from| (from, Some(from), None)));
    }
    pairs
}

/// A hash of the value, whichever file set it.
pub(crate) fn digest(field: &Field) -> u64 {
    fn feed(field: &Field, hasher: &mut Xxh3Default) {
        std::mem::discriminant(&field.value).hash(hasher);
        match &field.value {
            FieldValue::Unknown => {}
            FieldValue::Scalar(text) => scalar(text).hash(hasher),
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

/// The last key of a path.
pub(crate) fn leaf(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or("")
}

impl Difference {
    pub(crate) fn between(path: String, old: Option<Field>, new: Option<Field>) -> Self {
        Self { path, old, new, holder: KeyHolder::Open }
    }

    pub(crate) fn is_one_sided(&self) -> bool {
        self.old.is_none() || self.new.is_none()
    }

    pub(crate) fn leaf(&self) -> &str {
        leaf(&self.path)
    }

    /// The top-level key.
    pub(crate) fn key(&self) -> &str {
        self.path.split(['.', '[']).next().unwrap_or("")
    }
}
