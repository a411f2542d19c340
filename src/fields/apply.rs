//! Applying one instance's overrides to the fields of one object.

use std::sync::Arc;

use foldhash::HashMap;

use super::field::{Field, FieldValue, Fields};
use super::link::Link;
use crate::unity::property_path::{PathStep, segments, steps};
use crate::unity::{MAX_DEPTH, Reference};

/// How many items a list may gain beyond one for each override. A line that asks for billions is
/// not obeyed.
const SPARE_ITEMS: usize = 1 << 20;

/// One entry of `m_Modifications`, without its target.
pub(super) struct FieldOverride {
    pub(super) path: String,
    pub(super) value: String,
    pub(super) object: Reference,
}

/// The key under which a script keeps its `[SerializeReference]` objects.
pub(super) const REGISTRY: &str = "references";

impl FieldOverride {
    pub(super) fn key(&self) -> &str {
        key_of_override(&self.path)
    }
}

/// The top-level key that an override of `path` changes.
pub(crate) fn key_of_override(path: &str) -> &str {
    match path.split(['.', '[']).next() {
        Some("managedReferences") => REGISTRY,
        key => key.unwrap_or(""),
    }
}

/// Applies `overrides`, which `file` holds. `link` places the references of that file.
pub(super) fn apply<'o>(
    fields: &mut Fields,
    overrides: impl Iterator<Item = &'o FieldOverride>,
    file: &Arc<str>,
    link: &dyn Fn(Reference) -> Link,
) {
    // Lengths go first, outer lists before those inside them, so that the items exist.
    let mut overrides: Vec<_> = overrides.collect();
    overrides.sort_by_key(|found| {
        if found.path.ends_with(".Array.size") { found.path.len() } else { usize::MAX }
    });
    let mut cursor = Applier {
        is_partial: fields.defined_in.is_none(),
        room: SPARE_ITEMS + overrides.len(),
        keys: HashMap::default(),
    };
    for found in overrides {
        if cursor.apply(&mut fields.root, found, file, link).is_none() {
            fields.unapplied.push(found.path.clone());
        }
    }
}

struct Applier {
    /// Whether the object has fields that no file shows.
    is_partial: bool,
    /// How many more items may be added to lists.
    room: usize,
    /// For mappings with many keys, by their path: where each key is.
    keys: HashMap<String, HashMap<String, usize>>,
}

impl Applier {
    fn apply(
        &mut self,
        root: &mut Field,
        found: &FieldOverride,
        file: &Arc<str>,
        link: &dyn Fn(Reference) -> Link,
    ) -> Option<()> {
        let sized = found.path.strip_suffix(".Array.size");
        let mut path: Vec<_> = segments(sized.unwrap_or(&found.path)).take(MAX_DEPTH + 1).collect();
        if path.len() > MAX_DEPTH {
            return None;
        }
        let by_number = self.existing(root, REGISTRY, "").and_then(|registry| {
            let first = self.existing(root, found.key(), "")?;
            self.through_managed(registry, first, &path, &found.value)
        });
        if let Some((segment, len)) = &by_number {
            path.splice(..*len, [segment.as_str()]);
        }
        let (mut field, mut walked) = (root, String::new());
        if let [PathStep::Key("managedReferences"), PathStep::Index(id)] =
            steps(path[0]).collect::<Vec<_>>()[..]
        {
            field = self.managed(field, id)?;
            walked = path[0].into();
            if path.len() == 1 {
                *self.entry(field, "type", &walked)? = managed_type(&found.value, file);
                return Some(());
            }
            path[0] = "data";
        }
        let mut depth = 0;
        for segment in path {
            let whole = segment.ends_with(']') && self.existing(field, segment, &walked).is_some();
            let parts: Vec<_> =
                if whole { vec![PathStep::Key(segment)] } else { steps(segment).collect() };
            for step in parts {
                depth = Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
                field = match step {
                    PathStep::Key(key) => self.entry(field, key, &walked)?,
                    PathStep::Index(at) => self.item(field, at.try_into().ok()?)?,
                };
                walked.extend([".", segment]);
            }
        }
        match sized {
            Some(_) => self.resize(field, found.value.parse().ok()?)?,
            // A managed reference that has no number, since the overrides make it.
            None if matches!(field.value, FieldValue::Mapping(_)) && names_type(&found.value) => {
                *self.entry(field, "type", &walked)? = managed_type(&found.value, file);
                return Some(());
            }
            None => field = set(field, found, link)?,
        }
        field.set_by = Some(file.clone());
        Some(())
    }

    /// The entry with `key`. A missing one is added: scripts gain fields after a prefab is saved.
    fn entry<'f>(&mut self, field: &'f mut Field, key: &str, path: &str) -> Option<&'f mut Field> {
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
    fn existing<'f>(&mut self, field: &'f Field, key: &str, path: &str) -> Option<&'f Field> {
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

    /// The item at `at`. A list whose length no file tells, such as a model's, grows to hold it.
    fn item<'f>(&mut self, field: &'f mut Field, at: usize) -> Option<&'f mut Field> {
        let is_open =
            field.value == FieldValue::Unknown || self.is_partial && field.set_by.is_none();
        if is_open && at >= items_of(field)?.len() {
            self.resize(field, at.checked_add(1)?)?;
        }
        items_of(field)?.get_mut(at)
    }

    fn resize(&mut self, field: &mut Field, len: usize) -> Option<()> {
        let items = items_of(field)?;
        self.room = self.room.checked_sub(len.saturating_sub(items.len()))?;
        items.resize_with(len, Field::default);
        Some(())
    }

    /// The entry of `references` for a `[SerializeReference]` object, which is added if new.
    fn managed<'f>(&mut self, root: &'f mut Field, id: i64) -> Option<&'f mut Field> {
        let registry = self.entry(root, REGISTRY, "")?;
        // Before Unity 2021.2, each has its number for a key.
        if self.existing(registry, "version", ".references").and_then(Field::as_str) == Some("1") {
            return self.entry(registry, &format!("{id:08X}"), ".references");
        }
        let items = items_of(self.entry(registry, "RefIds", ".references")?)?;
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
    fn through_managed(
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
fn names_type(value: &str) -> bool {
    value.split(' ').count() == 2
}

fn is_blank(field: &Field) -> bool {
    field.value == FieldValue::Unknown || field.as_str() == Some("")
}

fn items_of(field: &mut Field) -> Option<&mut Vec<Field>> {
    match &field.value {
        FieldValue::Unknown => field.value = FieldValue::Sequence(Vec::new()),
        FieldValue::Scalar(hex) => field.value = FieldValue::Sequence(unpack(hex)?),
        _ => {}
    }
    if let FieldValue::Sequence(items) = &mut field.value { Some(items) } else { None }
}

/// Unity writes a list of integers, enums or flags as one run of hex, without its type. It is
/// read as 32-bit integers, unless only one-byte items can explain it.
pub(crate) fn unpack(hex: &str) -> Option<Vec<Field>> {
    let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    let (words, rest) = bytes.as_chunks::<4>();
    let are_flags =
        bytes.iter().all(|&byte| byte <= 1) && words.iter().any(|word| word[1..] != [0; 3]);
    Some(match are_flags || !rest.is_empty() {
        true => bytes.iter().map(Field::scalar).collect(),
        false => words.iter().map(|&word| Field::scalar(i32::from_le_bytes(word))).collect(),
    })
}

/// Gives a field the override's value, and returns the field that took it.
fn set<'f>(
    field: &'f mut Field,
    found: &FieldOverride,
    link: &dyn Fn(Reference) -> Link,
) -> Option<&'f mut Field> {
    let points =
        !found.object.file_id.is_null() || found.value.is_empty() && field.as_link().is_some();
    match field.value {
        // A field that holds a managed reference is set to the number of another.
        FieldValue::Mapping(ref mut entries) => match &mut entries[..] {
            [(key, id)] if key == "rid" || key == "id" => return set(id, found, link),
            _ => return None,
        },
        FieldValue::Sequence(_) => return None,
        _ if points => field.value = FieldValue::Link(link(found.object)),
        _ => field.value = FieldValue::Scalar(found.value.clone()),
    }
    Some(field)
}

/// From an override's `Assembly Namespace.Class` to the form that a block has.
fn managed_type(name: &str, file: &Arc<str>) -> Field {
    let (assembly, class) = name.split_once(' ').unwrap_or(("", name));
    let (namespace, class) = class.rsplit_once('.').unwrap_or(("", class));
    let set = |text| Field { set_by: Some(file.clone()), ..Field::scalar(text) };
    Field::mapping([("class", set(class)), ("ns", set(namespace)), ("asm", set(assembly))])
}
