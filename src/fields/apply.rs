//! Applying the overrides of the instances around one object to its fields.

use std::sync::Arc;

use foldhash::HashMap;

use super::entries::{EntryFinder, REGISTRY, managed_type, names_type};
use super::field::{Field, FieldValue, Fields};
use super::imported::MATERIALS;
use super::link::Link;
use super::packed::{PackingClues, unpack_as, unpack_by};
use super::types::{SPARE_ITEMS, TypeCache};
use super::zero;
use crate::project::{SavedLayout, SavedType};
use crate::unity::property_path::{PathStep, segments, steps};
use crate::unity::{MAX_DEPTH, Reference};

/// One entry of `m_Modifications`, without its target.
pub(super) struct FieldOverride {
    pub(super) path: String,
    pub(super) value: String,
    pub(super) object: Reference,
}

impl FieldOverride {
    pub(super) fn key(&self) -> &str {
        key_of_override(&self.path)
    }

    /// The path of the list whose length it sets.
    fn resized(&self) -> Option<&str> {
        self.path.strip_suffix(".Array.size")
    }

    /// The path of the list and the index, if it sets a whole item.
    fn item(&self) -> Option<(&str, usize)> {
        let (list, index) = self.path.strip_suffix(']')?.rsplit_once(".Array.data[")?;
        Some((list, index.parse().ok()?))
    }

    /// The classes of managed references go first, since they tell the types of the rest. Lengths
    /// follow, outer lists before those inside them, so that the items exist.
    fn turn(&self) -> usize {
        match self.resized() {
            Some(list) => list.split('.').count(),
            None if self.path.starts_with("managedReferences[") && !self.path.contains('.') => 0,
            None => usize::MAX,
        }
    }
}

/// The top-level key that an override of `path` changes.
pub(crate) fn key_of_override(path: &str) -> &str {
    match path.split(['.', '[']).next() {
        Some("managedReferences") => REGISTRY,
        key => key.unwrap_or(""),
    }
}

/// What one instance overrides in an object.
pub(super) struct InstanceOverrides<'o, Place> {
    pub(super) overrides: Vec<&'o FieldOverride>,
    /// The file that holds the instance.
    pub(super) file: Arc<str>,
    /// Places the references of that file.
    pub(super) link: Place,
}

/// Applies the overrides of `instances`, the innermost first, to fields of the type `of`.
pub(super) fn apply(
    fields: &mut Fields,
    of: Option<&SavedType>,
    instances: &[InstanceOverrides<'_, impl Fn(Reference) -> Link>],
    types: &mut TypeCache<'_>,
) {
    let all: Vec<_> = instances.iter().flat_map(|it| it.overrides.iter().copied()).collect();
    if all.is_empty() {
        return;
    }
    let (is_partial, finder) = (fields.defined_in.is_none(), EntryFinder::default());
    let knows_materials = fields.get(MATERIALS).is_some();
    let mut applier =
        Applier { types, all: &all, clues: None, is_partial, knows_materials, room: 0, finder };
    for InstanceOverrides { overrides, file, link } in instances {
        (applier.room, applier.finder) = (SPARE_ITEMS + overrides.len(), EntryFinder::default());
        let mut overrides = overrides.clone();
        overrides.sort_by_cached_key(|found| found.turn());
        for found in overrides {
            if applier.apply(&mut fields.root, of, found, file, link).is_none() {
                fields.unapplied.push(found.path.clone());
            }
        }
    }
    zero::complete(fields, of, types);
}

struct Applier<'a, 's> {
    types: &'a mut TypeCache<'s>,
    all: &'a [&'a FieldOverride],
    /// What those tell of each list, by its path. It is gathered for the first that needs a guess.
    clues: Option<HashMap<&'a str, PackingClues>>,
    /// Whether the object has fields that no file shows.
    is_partial: bool,
    /// Whether it has a list of materials before any override, as a model's renderer may.
    knows_materials: bool,
    /// How many more items may be added to lists.
    room: usize,
    finder: EntryFinder,
}

impl Applier<'_, '_> {
    fn apply(
        &mut self,
        root: &mut Field,
        of: Option<&SavedType>,
        found: &FieldOverride,
        file: &Arc<str>,
        link: &dyn Fn(Reference) -> Link,
    ) -> Option<()> {
        let sized = found.resized();
        let mut path: Vec<_> = segments(sized.unwrap_or(&found.path)).take(MAX_DEPTH + 1).collect();
        if path.len() > MAX_DEPTH {
            return None;
        }
        let by_number = self.finder.existing(root, REGISTRY, "").and_then(|registry| {
            let first = self.finder.existing(root, found.key(), "")?;
            self.finder.through_managed(registry, first, &path, &found.value)
        });
        if let Some((segment, len)) = &by_number {
            path.splice(..*len, [segment.as_str()]);
        }
        let (mut field, mut walked, mut of) = (root, String::new(), of.cloned());
        if let [PathStep::Key("managedReferences"), PathStep::Index(id)] =
            steps(path[0]).collect::<Vec<_>>()[..]
        {
            field = self.finder.managed(field, id)?;
            (walked, of) = (path[0].into(), None);
            if path.len() == 1 {
                *self.finder.entry(field, "type", &walked)? = managed_type(&found.value, file);
                return Some(());
            }
            path[0] = "data";
        }
        let (mut depth, mut is_former) = (0, false);
        for segment in path {
            let whole =
                segment.ends_with(']') && self.finder.existing(field, segment, &walked).is_some();
            let parts: Vec<_> =
                if whole { vec![PathStep::Key(segment)] } else { steps(segment).collect() };
            for step in parts {
                depth = Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
                (field, of) = match step {
                    PathStep::Key(key) => {
                        let declared = of.as_ref().and_then(|of| of.field(key));
                        let name = declared.map_or(key, |declared| &declared.name);
                        is_former |= name != key;
                        let entries = match &field.value {
                            FieldValue::Mapping(entries) => &entries[..],
                            _ => {
                                // The script's present type wins over what was saved.
                                declared.into_iter().for_each(|_| *field = Field::default());
                                &[]
                            }
                        };
                        let inner = self.types.of_entry(of.as_ref(), entries, name);
                        let entry = self.finder.entry(field, name, &walked)?;
                        walked.extend([".", name]);
                        (entry, inner)
                    }
                    PathStep::Index(at) => {
                        walked.extend(["[", itoa::Buffer::new().format(at), "]"]);
                        let item = self.item(field, of.as_ref(), found, at.try_into().ok()?)?;
                        (item, of.and_then(|of| of.item().cloned()))
                    }
                };
            }
        }
        // Where a file has both names, the present one is the later word.
        if is_former && field.set_by.as_ref() == Some(file) {
            return Some(());
        }
        match sized {
            Some(_) => {
                let len = found.value.parse().ok()?;
                let items = self.items(field, of.as_ref(), found)?;
                self.resize(items, len)?
            }
            // A managed reference that has no number, since the overrides make it.
            None if matches!(field.value, FieldValue::Mapping(_))
                && names_type(&found.value)
                && !is_single(of.as_ref()) =>
            {
                *self.finder.entry(field, "type", &walked)? = managed_type(&found.value, file);
                return Some(());
            }
            None => field = set(field, of.as_ref(), found, link)?,
        }
        field.set_by = Some(file.clone());
        Some(())
    }

    /// The item at `at`. A list whose length no file tells grows to hold it.
    fn item<'f>(
        &mut self,
        field: &'f mut Field,
        of: Option<&SavedType>,
        found: &FieldOverride,
        at: usize,
    ) -> Option<&'f mut Field> {
        let has_length = field.set_by.is_some() || self.knows_materials && found.key() == MATERIALS;
        let is_open = matches!(field.value, FieldValue::Unknown | FieldValue::Link(_))
            || self.is_partial && !has_length;
        let items = self.items(field, of, found)?;
        if is_open && at >= items.len() {
            self.resize(items, at.checked_add(1)?)?;
        }
        items.get_mut(at)
    }

    fn resize(&mut self, items: &mut Vec<Field>, len: usize) -> Option<()> {
        self.room = self.room.checked_sub(len.saturating_sub(items.len()))?;
        items.resize_with(len, Field::default);
        Some(())
    }

    /// The items of a field that the override `found` takes for a list.
    fn items<'f>(
        &mut self,
        field: &'f mut Field,
        of: Option<&SavedType>,
        found: &FieldOverride,
    ) -> Option<&'f mut Vec<Field>> {
        let item = of.and_then(SavedType::item);
        let made = match &field.value {
            FieldValue::Sequence(_) => None,
            _ if of.is_some() && item.is_none() => return None,
            FieldValue::Unknown => Some(Vec::new()),
            // An empty map.
            FieldValue::Mapping(entries) if entries.is_empty() => Some(Vec::new()),
            saved => {
                let unpacked = match (saved, item.map(SavedType::layout)) {
                    (FieldValue::Scalar(hex), Some(&SavedLayout::Integer(it))) => {
                        unpack_as(hex, it)
                    }
                    (FieldValue::Scalar(hex), None | Some(SavedLayout::Unresolved)) => {
                        unpack_by(hex, self.clues_for(found))
                    }
                    _ => None,
                };
                // What was saved as a single value has since become a list.
                unpacked.or(item.map(|_| Vec::new()))
            }
        };
        made.into_iter().for_each(|items| field.value = FieldValue::Sequence(items));
        if let FieldValue::Sequence(items) = &mut field.value { Some(items) } else { None }
    }

    fn clues_for(&mut self, found: &FieldOverride) -> PackingClues {
        let clues = self.clues.get_or_insert_with(|| {
            let mut clues = HashMap::<_, PackingClues>::default();
            for other in self.all {
                if let Some(list) = other.resized() {
                    clues.entry(list).or_default().is_resized = true;
                } else if let Some((list, index)) = other.item() {
                    clues.entry(list).or_default().add_item(index, &other.value);
                }
            }
            clues
        });
        let list = found.resized().or_else(|| Some(found.item()?.0));
        list.and_then(|list| clues.get(list).copied()).unwrap_or_default()
    }
}

/// Whether the type is known to be one that a single override sets.
fn is_single(of: Option<&SavedType>) -> bool {
    use SavedLayout::{Double, Float, Integer, Link, Text};
    matches!(of.map(SavedType::layout), Some(Integer(_) | Float | Double | Text | Link))
}

/// Gives a field the override's value, and returns the field that took it.
fn set<'f>(
    field: &'f mut Field,
    of: Option<&SavedType>,
    found: &FieldOverride,
    link: &dyn Fn(Reference) -> Link,
) -> Option<&'f mut Field> {
    let points =
        !found.object.file_id.is_null() || found.value.is_empty() && field.as_link().is_some();
    if matches!(field.value, FieldValue::Mapping(_) | FieldValue::Sequence(_)) && is_single(of) {
        field.value = FieldValue::Unknown;
    }
    match field.value {
        // A field that holds a managed reference is set to the number of another.
        FieldValue::Mapping(ref mut entries) => match &mut entries[..] {
            [(key, id)] if key == "rid" || key == "id" => return set(id, None, found, link),
            _ => return None,
        },
        FieldValue::Sequence(_) => return None,
        _ if points => field.value = FieldValue::Link(link(found.object)),
        _ => field.value = FieldValue::Scalar(found.value.clone()),
    }
    Some(field)
}
