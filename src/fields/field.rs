//! The owned tree that overrides are applied to.

use std::sync::Arc;

use foldhash::HashMap;

use super::link::Link;
use crate::blocks::{KeyedValue, Parsed, Shape, Value};
use crate::unity::property_path::{PathStep, follow};
use crate::unity::{Reference, SyntaxError, float};

/// The effective fields of a GameObject or a component.
///
/// The links that the hierarchy itself expresses, such as `m_Father`, are left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fields {
    /// The mapping of all fields.
    pub root: Field,
    /// The file that holds the block, relative to the project. `None` for a model's part or an
    /// unreadable source: then only imported and overridden values are known.
    pub defined_in: Option<Arc<str>>,
    /// The paths of overrides that fit no field, such as an item past the end of its list.
    pub unapplied: Vec<String>,
}

/// One value, and where it comes from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The value after all overrides.
    pub value: FieldValue,
    /// The file whose override set this value, or the length of this list.
    pub set_by: Option<Arc<str>>,
}

/// What a [`Field`] holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// No file tells, as for an item of a model's list that no override sets.
    #[default]
    Unknown,
    /// A string, number or flag, as written.
    Scalar(String),
    /// A pointer to an object or an asset.
    Link(Link),
    /// Keys and values in the order written. A key that repeats has the list of its values.
    Mapping(Vec<(String, Field)>),
    /// A list.
    Sequence(Vec<Field>),
}

impl Fields {
    /// A field by its path; see [`Field::get`].
    pub fn get(&self, path: &str) -> Option<&Field> {
        self.root.get(path)
    }
}

impl From<FieldValue> for Field {
    fn from(value: FieldValue) -> Self {
        Self { value, set_by: None }
    }
}

impl Field {
    /// Follows a path such as `m_Size.x`, `m_Materials[0]` or `m_Materials.Array.data[0]`.
    pub fn get(&self, path: &str) -> Option<&Self> {
        follow(self, path, Self::child)
    }

    /// The text, if this is a scalar.
    pub fn as_str(&self) -> Option<&str> {
        if let FieldValue::Scalar(text) = &self.value { Some(text) } else { None }
    }

    /// The number, if this is an integer.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_str()?.parse().ok()
    }

    /// The flag, which Unity writes as `0` or `1`.
    pub fn as_bool(&self) -> Option<bool> {
        self.as_i64().map(|number| number != 0)
    }

    /// The number as a `float`, `Infinity` and `NaN` included.
    pub fn as_f32(&self) -> Option<f32> {
        float::single(self.as_str()?)
    }

    /// The number as a `double`.
    pub fn as_f64(&self) -> Option<f64> {
        float::double(self.as_str()?)
    }

    /// The first `N` numbers of a vector, quaternion or colour.
    ///
    /// ```
    /// let loader = sceneskim::Loader::new().expand(true);
    /// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let bulb = scene.at_path("Street/Red Lamp/Arm/Bulb").unwrap();
    /// let light = bulb.components().find(|component| component.name() == "Light").unwrap();
    /// let fields = scene.field_reader().component(light)?;
    /// assert_eq!(fields.get("m_Color").unwrap().as_vector(), Some([1.0, 0.1, 0.1]));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn as_vector<const N: usize>(&self) -> Option<[f32; N]> {
        let numbers = self.entries()?.iter().take(N).map(|(_, part)| part.as_f32());
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The keys and values, if this is a mapping.
    pub fn entries(&self) -> Option<&[(String, Self)]> {
        if let FieldValue::Mapping(entries) = &self.value { Some(entries) } else { None }
    }

    /// The items, if this is a list. One of integers stays a string of hex digits, as Unity packs
    /// it, unless a script or an override tells its type.
    pub fn items(&self) -> Option<&[Self]> {
        if let FieldValue::Sequence(items) = &self.value { Some(items) } else { None }
    }

    /// The link, if this is one.
    pub fn as_link(&self) -> Option<Link> {
        if let FieldValue::Link(link) = self.value { Some(link) } else { None }
    }

    /// If this is an entry of `m_Modifications`, what it sets its field to.
    pub(crate) fn set_by_entry(&self) -> Option<&Self> {
        let object = self.get("objectReference").filter(|to| to.as_link() != Some(Link::Null));
        object.or(self.get("value"))
    }

    pub(super) fn child(&self, step: PathStep<'_>) -> Option<&Self> {
        match (&self.value, step) {
            (FieldValue::Mapping(entries), PathStep::Key(key)) => {
                entries.iter().find(|(name, _)| name == key).map(|(_, field)| field)
            }
            (FieldValue::Sequence(items), PathStep::Index(at)) => {
                items.get(usize::try_from(at).ok()?)
            }
            _ => None,
        }
    }

    /// Hands over each value that holds no others, and each list whose length was overridden,
    /// with its path below `path`.
    pub(crate) fn for_each_leaf<'f>(
        &'f self,
        path: &mut String,
        each: &mut impl FnMut(&str, &'f Self),
    ) {
        let len = path.len();
        match &self.value {
            FieldValue::Mapping(entries) if !entries.is_empty() => {
                entries.iter().for_each(|(key, field)| {
                    path.extend([if len == 0 { "" } else { "." }, key]);
                    field.for_each_leaf(path, each);
                    path.truncate(len);
                })
            }
            FieldValue::Sequence(items) if !items.is_empty() => {
                self.set_by.is_some().then(|| each(path, self));
                for (at, item) in items.iter().enumerate() {
                    path.extend(["[", itoa::Buffer::new().format(at), "]"]);
                    item.for_each_leaf(path, each);
                    path.truncate(len);
                }
            }
            _ => each(path, self),
        }
    }

    /// Whether an override has set it, or anything inside it.
    pub(crate) fn is_overridden(&self) -> bool {
        self.set_by.is_some() || self.has_overrides()
    }

    /// Whether an override has set anything inside a list or a mapping.
    pub(crate) fn has_overrides(&self) -> bool {
        match &self.value {
            FieldValue::Mapping(entries) => entries.iter().any(|(_, it)| it.is_overridden()),
            FieldValue::Sequence(items) => items.iter().any(Self::is_overridden),
            _ => false,
        }
    }

    pub(super) fn scalar(text: impl ToString) -> Self {
        FieldValue::Scalar(text.to_string()).into()
    }

    pub(super) fn mapping<const N: usize>(entries: [(&str, Self); N]) -> Self {
        FieldValue::Mapping(entries.map(|(key, field)| (key.into(), field)).into()).into()
    }

    /// Parses entries of a block. `link` places their references.
    pub(crate) fn of_entries<'a>(
        entries: impl Iterator<Item = Parsed<KeyedValue<'a>>>,
        link: &dyn Fn(Reference) -> Link,
    ) -> Parsed<Self> {
        let parse = |(key, value): (_, _)| Ok((String::from(key), Self::parse(value, 1, link)?));
        Ok(grouped(entries.map(|entry| entry.and_then(parse)).collect::<Result<_, _>>()?))
    }

    /// Parses the entries of a mapping that `keep` accepts.
    pub(crate) fn of_block(
        fields: Value<'_>,
        keep: &dyn Fn(&str) -> bool,
        link: &dyn Fn(Reference) -> Link,
    ) -> Parsed<Self> {
        let is_kept =
            |entry: &Parsed<KeyedValue<'_>>| entry.as_ref().map_or(true, |it| keep(&it.0));
        Self::of_entries(fields.entries()?.filter(is_kept), link)
    }

    /// Parses a value that lies `depth` levels down.
    pub(crate) fn parse(
        value: Value<'_>,
        depth: usize,
        link: &dyn Fn(Reference) -> Link,
    ) -> Result<Self, SyntaxError> {
        if let Some(reference) = value.reference() {
            return Ok(FieldValue::Link(link(reference?)).into());
        }
        let inner = |value| Self::parse(value, depth + 1, link);
        Ok(match value.shape_at(depth)? {
            Shape::Scalar(text) => FieldValue::Scalar(text.into()).into(),
            Shape::Sequence(items) => {
                FieldValue::Sequence(items.map(|item| inner(item?)).collect::<Result<_, _>>()?)
                    .into()
            }
            Shape::Mapping(entries) => {
                let entries = entries
                    .map(|entry| entry.and_then(|(key, value)| Ok((key.into(), inner(value)?))));
                grouped(entries.collect::<Result<_, _>>()?)
            }
        })
    }
}

/// A mapping in which each key that repeats has the list of its values.
fn grouped(entries: Vec<(String, Field)>) -> Field {
    let repeats = |at: usize| entries[..at].iter().any(|(key, _)| *key == entries[at].0);
    if entries.len() <= 32 && !(1..entries.len()).any(repeats) {
        return FieldValue::Mapping(entries).into();
    }
    let (mut groups, mut places) = (Vec::<(String, Vec<Field>)>::new(), HashMap::default());
    for (key, field) in entries {
        let at = *places.entry(key).or_insert_with_key(|key: &String| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(field);
    }
    let single = |(key, fields): (String, Vec<Field>)| match <[Field; 1]>::try_from(fields) {
        Ok([only]) => (key, only),
        Err(fields) => (key, FieldValue::Sequence(fields).into()),
    };
    FieldValue::Mapping(groups.into_iter().map(single).collect()).into()
}
