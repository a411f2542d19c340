//! What overrides leave unsaid. In an item that one adds to a list, every field without a value is
//! zero, empty or null. An empty value is a null reference where the field is one.

use foldhash::HashMap;

use super::field::{Field, FieldValue, Fields};
use super::link::Link;
use super::types::{SPARE_ITEMS, TypeCache, managed_class};
use crate::project::{SavedLayout, SavedType};
use crate::unity::float;

/// The `rid` of a null `[SerializeReference]`.
const NO_MANAGED: &str = "-2";

/// What the items of a list show of their type, for where no script tells it.
#[derive(Default)]
enum Sample {
    #[default]
    Unknown,
    Number,
    Text,
    Link,
    /// A value that a new item has too.
    Fixed(String),
    List(Box<Sample>),
    Record(RecordSample),
}

#[derive(Default)]
struct RecordSample {
    fields: Vec<(String, Sample)>,
    places: HashMap<String, usize>,
    /// Whether some item was saved, and so has shown every field.
    is_whole: bool,
}

impl Sample {
    fn learn(&mut self, field: &Field) {
        if let Self::Unknown = self {
            *self = match &field.value {
                FieldValue::Unknown => return,
                FieldValue::Scalar(text) if text.is_empty() && field.set_by.is_some() => return,
                FieldValue::Scalar(_) => Self::Number,
                FieldValue::Link(_) => Self::Link,
                FieldValue::Sequence(_) => Self::List(Box::default()),
                FieldValue::Mapping(_) => Self::Record(RecordSample::default()),
            };
        }
        match (&mut *self, &field.value) {
            (Self::Number, FieldValue::Scalar(text)) if !is_number(text) => *self = Self::Text,
            (Self::List(item), FieldValue::Sequence(items)) => {
                items.iter().for_each(|field| item.learn(field))
            }
            (Self::Record(record), FieldValue::Mapping(entries)) => {
                record.is_whole = record.is_whole || !is_made(field);
                // Managed references are in one list, whatever their classes.
                let shared =
                    entries.iter().filter(|(key, _)| managed_class(entries, key).is_none());
                shared.for_each(|(key, inner)| record.place(key, inner).learn(inner));
            }
            _ => {}
        }
    }
}

impl RecordSample {
    fn place(&mut self, key: &str, first: &Field) -> &mut Sample {
        let at = self.places.get(key).copied().unwrap_or_else(|| {
            let sample = match (key, first.as_str()) {
                ("serializedVersion", Some(version)) => Sample::Fixed(version.into()),
                ("rid", Some(_)) => Sample::Fixed(NO_MANAGED.into()),
                _ => Sample::Unknown,
            };
            self.places.insert(key.into(), self.fields.len());
            self.fields.push((key.into(), sample));
            self.fields.len() - 1
        });
        &mut self.fields[at].1
    }
}

/// A packed list looks like a number too, but mostly has a zero in front.
fn is_number(text: &str) -> bool {
    float::single(text).is_some() && !matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Whether it has no value but those of overrides.
fn is_made(field: &Field) -> bool {
    match &field.value {
        FieldValue::Unknown => true,
        FieldValue::Mapping(entries) if !entries.is_empty() => {
            entries.iter().all(|(_, inner)| is_made(inner))
        }
        FieldValue::Sequence(items) if !items.is_empty() => items.iter().all(is_made),
        _ => field.set_by.is_some(),
    }
}

/// Completes fields that have had all their overrides.
pub(super) fn complete(fields: &mut Fields, of: Option<&SavedType>, types: &mut TypeCache<'_>) {
    let is_partial = fields.defined_in.is_none();
    let mut completer = Completer { types, is_partial, room: SPARE_ITEMS };
    completer.complete(&mut fields.root, of, &Sample::Unknown, false);
}

struct Completer<'t, 's> {
    types: &'t mut TypeCache<'s>,
    /// Whether lists may have had items that no file shows, so that none is known to be new.
    is_partial: bool,
    /// How many more fields may be added.
    room: usize,
}

impl Completer<'_, '_> {
    fn complete(&mut self, field: &mut Field, of: Option<&SavedType>, like: &Sample, is_new: bool) {
        if is_new && field.value == FieldValue::Unknown {
            field.value = zero(of, like);
        } else if !field.is_overridden() {
            return;
        }
        match &mut field.value {
            FieldValue::Scalar(text) if text.is_empty() && is_link(of, like) => {
                field.value = FieldValue::Link(Link::Null)
            }
            FieldValue::Sequence(items) => {
                let mut own = Sample::Unknown;
                let like = if let Sample::List(item) = like {
                    item
                } else {
                    items.iter().for_each(|item| own.learn(item));
                    &own
                };
                let has_grown = field.set_by.is_some() && !self.is_partial;
                for item in items {
                    let is_new = has_grown && is_made(item);
                    self.complete(item, of.and_then(SavedType::item), like, is_new);
                }
            }
            FieldValue::Mapping(entries) => {
                let like = if let Sample::Record(record) = like { Some(record) } else { None };
                if is_new {
                    self.add_missing(entries, of, like);
                }
                for at in 0..entries.len() {
                    let key = &entries[at].0;
                    let like = like.and_then(|like| Some(&like.fields[*like.places.get(key)?].1));
                    let (of, like) =
                        (self.types.of_entry(of, entries, key), like.unwrap_or(&Sample::Unknown));
                    self.complete(&mut entries[at].1, of.as_ref(), like, is_new);
                }
            }
            _ => {}
        }
    }

    /// Gives a new item its keys, in the order of the other items and then of the script.
    fn add_missing(
        &mut self,
        entries: &mut Vec<(String, Field)>,
        of: Option<&SavedType>,
        like: Option<&RecordSample>,
    ) {
        let saved = like.filter(|like| like.is_whole);
        let declared = match of.map(SavedType::layout) {
            Some(SavedLayout::Record(it)) if !it.is_stand_in || saved.is_none() => &it.fields[..],
            _ => &[],
        };
        let seen = like.map_or(&[][..], |like| &like.fields);
        let Some(room) = self.room.checked_sub(declared.len() + seen.len()) else { return };
        self.room = room;
        let declared = declared.iter().filter(|field| match field.of_type.layout() {
            SavedLayout::Unsaved => false,
            SavedLayout::Unresolved => saved.is_none(),
            SavedLayout::List(item) => !matches!(item.layout(), SavedLayout::Unsaved),
            _ => true,
        });
        let seen = seen.iter().map(|(key, _)| key);
        let keys = seen.clone().filter(|_| saved.is_some());
        let keys = keys.chain(declared.map(|field| &field.name)).chain(seen);
        let (mut all, mut places) = (Vec::new(), HashMap::default());
        for (key, field) in keys.map(|key| (key.clone(), Field::default())).chain(entries.drain(..))
        {
            let at = *places.entry(key.clone()).or_insert(all.len());
            match all.get_mut(at) {
                Some(known) => *known = (key, field),
                None => all.push((key, field)),
            }
        }
        *entries = all;
    }
}

/// An empty value is a string or a reference, and a type that is not found is no string.
fn is_link(of: Option<&SavedType>, like: &Sample) -> bool {
    match of.map(SavedType::layout) {
        Some(SavedLayout::Link) => true,
        Some(SavedLayout::Unresolved) => matches!(like, Sample::Link | Sample::Unknown),
        Some(_) => false,
        None => matches!(like, Sample::Link),
    }
}

/// A mapping is still without its keys.
fn zero(of: Option<&SavedType>, like: &Sample) -> FieldValue {
    use SavedLayout as Saved;
    match (of.map(SavedType::layout), like) {
        (Some(Saved::Integer(_) | Saved::Float | Saved::Double), _) => {
            FieldValue::Scalar("0".into())
        }
        (Some(Saved::Text), _) => FieldValue::Scalar(String::new()),
        // A script's own class may hide one of Unity's, such as `Tile`.
        (Some(Saved::Link), Sample::Record(_)) => FieldValue::Mapping(Vec::new()),
        (Some(Saved::Link), _) => FieldValue::Link(Link::Null),
        (Some(Saved::List(_)), _) => FieldValue::Sequence(Vec::new()),
        (Some(Saved::Record(_)), _) => FieldValue::Mapping(Vec::new()),
        (Some(Saved::Managed), _) => Field::mapping([("rid", Field::scalar(NO_MANAGED))]).value,
        (_, Sample::Number) => FieldValue::Scalar("0".into()),
        (_, Sample::Text) => FieldValue::Scalar(String::new()),
        (_, Sample::Link) => FieldValue::Link(Link::Null),
        (_, Sample::Fixed(text)) => FieldValue::Scalar(text.clone()),
        (_, Sample::List(_)) => FieldValue::Sequence(Vec::new()),
        (_, Sample::Record(_)) => FieldValue::Mapping(Vec::new()),
        (_, Sample::Unknown) => FieldValue::Unknown,
    }
}
