//! One test of a field's value, such as `BoxCollider.m_IsTrigger=1`.

use std::cmp::Ordering;
use std::str::FromStr;

use super::pattern::Pattern;
use crate::base::text::composed;
use crate::base::{Error, ErrorKind};
use crate::fields::{DeclaredPath, Destination, Field, FieldValue, Fields, Link, unpack};
use crate::project::PackageAsset;
use crate::scene::Scene;
use crate::unity::float;

#[derive(Clone, Debug)]
pub(super) struct Condition {
    /// `None` for the GameObject.
    pub(super) component: Option<Pattern>,
    pub(super) field: String,
    /// The component and the field, as they were written.
    pub(super) subject: String,
    operator: Operator,
    operand: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Is,
    IsNot,
    Contains,
    Order(Ordering, Option<Ordering>),
}

/// Each comes before those that it starts with.
const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Is),
    ("!=", Operator::IsNot),
    ("<=", Operator::Order(Ordering::Less, Some(Ordering::Equal))),
    (">=", Operator::Order(Ordering::Greater, Some(Ordering::Equal))),
    ("=", Operator::Is),
    ("<", Operator::Order(Ordering::Less, None)),
    (">", Operator::Order(Ordering::Greater, None)),
    ("~", Operator::Contains),
];

/// What a condition makes of one component.
#[derive(Default)]
pub(super) struct TestResult {
    pub(super) has_field: bool,
    /// The value as people read it, if it passes.
    pub(super) passed: Option<String>,
    /// Whether it rests on the path of an object, which differs between instances.
    pub(super) is_local: bool,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wrong = |cause: &str| {
            Error::new(ErrorKind::Usage, format!("the condition `{text}` {cause}")).with_remedy(
                "write it as \"BoxCollider.m_IsTrigger=1\", with =, !=, <, <=, >, >= or ~",
            )
        };
        // An auto-property is saved as `<Speed>k__BackingField`.
        let start = text.match_indices(">k__BackingField").last().map_or(0, |(at, _)| at + 1);
        let at = start + text[start..].find(['=', '!', '<', '>', '~']).unwrap_or(0);
        let operator = OPERATORS.iter().find(|(sign, _)| text[at..].starts_with(sign));
        let &(sign, operator) = operator.ok_or_else(|| wrong("has no operator"))?;
        let (subject, operand) = (text[..at].trim(), unquoted(text[at + sign.len()..].trim()));
        let parts = subject.split_once('.').filter(|(a, b)| !a.is_empty() && !b.is_empty());
        let (component, field) = parts.ok_or_else(|| wrong("needs a component and a field"))?;
        if matches!(operator, Operator::Order(..)) && compare(operand, operand).is_none() {
            return Err(wrong("needs a number to compare with"));
        }
        let component = (component != "GameObject").then(|| Pattern::new(component));
        let (field, subject, operand) = (field.into(), subject.into(), composed(operand).into());
        Ok(Self { component, field, subject, operator, operand })
    }
}

impl Condition {
    /// `field` is what the condition's own means in these `fields`. May scan the project, with rayon.
    pub(super) fn test(&self, scene: &Scene, fields: &Fields, field: &DeclaredPath) -> TestResult {
        let derived = derived(fields, field);
        let mut values = Vec::new();
        let has_field = match &derived {
            Some(value) => gather(value, None, &mut values),
            None => gather(&fields.root, Some(&field.path), &mut values),
        };
        let is_null_test = self.operator != Operator::Contains && self.is_null();
        let is_link = |value: &&Field| matches!(value.as_link(), Some(Link::Object(_)));
        let shown = |value: &Field| scene.text_of_short(value).unwrap_or_else(|| "…".into());
        let passing = values.iter().find(|value| self.passes(scene, value));
        let passed = passing.map(|value| shown(value));
        let is_local = values.iter().any(is_link) && (passed.is_some() || !is_null_test);
        TestResult { has_field, passed, is_local }
    }

    fn is_null(&self) -> bool {
        matches!(&*self.operand, "None" | "null")
    }

    fn passes(&self, scene: &Scene, value: &Field) -> bool {
        let wanted = &*self.operand;
        let is_equal = match (&value.value, self.operator) {
            (FieldValue::Scalar(text), Operator::Contains) => {
                return composed(text).contains(wanted);
            }
            (FieldValue::Scalar(text), Operator::Order(one, other)) => {
                return compare(text, wanted).is_some_and(|is| is == one || Some(is) == other);
            }
            (FieldValue::Scalar(text), _) => {
                // Where no type is known, an empty override may be a null reference.
                composed(text) == wanted
                    || text.is_empty() && value.set_by.is_some() && self.is_null()
                    || matches!((&**text, wanted), ("1", "true") | ("0", "false"))
                    || compare(text, wanted) == Some(Ordering::Equal)
            }
            (&FieldValue::Link(link), Operator::Contains) => {
                return names(scene, link).iter().any(|(name, _)| name.contains(wanted));
            }
            (&FieldValue::Link(link), Operator::Is | Operator::IsNot) => match self.is_null() {
                true => link == Link::Null,
                false => names(scene, link).iter().any(|(name, is_path)| {
                    let above = name.strip_suffix(wanted);
                    above.is_some_and(|up| up.is_empty() || *is_path && up.ends_with('/'))
                }),
            },
            _ => return false,
        };
        is_equal == (self.operator == Operator::Is)
    }
}

/// A value that is no field: `list.Array.size`, which is Unity's name for the length of a list, or
/// an item of a list that is still packed because its type is not known.
fn derived(fields: &Fields, DeclaredPath { path, is_list, .. }: &DeclaredPath) -> Option<Field> {
    let unpacked = |list: &Field| unpack(list.as_str().filter(|_| *is_list != Some(false))?);
    if let Some(list) = path.strip_suffix(".Array.size") {
        let list = fields.get(list)?;
        let len = match &list.value {
            FieldValue::Sequence(items) => items.len(),
            FieldValue::Mapping(entries) if entries.is_empty() => 0,
            _ => unpacked(list)?.len(),
        };
        return Some(FieldValue::Scalar(len.to_string()).into());
    }
    let (list, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    let list = fields.get(list.strip_suffix(".Array.data").unwrap_or(list))?;
    unpacked(list)?.into_iter().nth(index.parse().ok()?)
}

/// Collects the values at `path`, and returns whether it leads to any field. A list that the path
/// does not index stands for each of its items, and a mapping at its end for each of its values.
fn gather<'f>(field: &'f Field, path: Option<&str>, values: &mut Vec<&'f Field>) -> bool {
    let Some(path) = path else {
        field.for_each_leaf(&mut String::new(), &mut |_, leaf| values.push(leaf));
        return true;
    };
    if let Some(found) = field.get(path) {
        return gather(found, None, values);
    }
    let items = path.match_indices('.').find_map(|(at, _)| match &field.get(&path[..at])?.value {
        FieldValue::Sequence(items) => Some((items, &path[at + 1..])),
        _ => None,
    });
    items.is_some_and(|(items, rest)| {
        items.iter().filter(|item| gather(item, Some(rest), values)).count() > 0
    })
}

/// What a link can be called, each with whether it is a path, of which the end will do: as
/// `inspect` shows it, by either half of that, by its bare path, or by its guid.
fn names(scene: &Scene, link: Link) -> Vec<(String, bool)> {
    let destination = scene.follow(link);
    let mut names = vec![(destination.place(), true)];
    if let Some(name) = destination.known_name() {
        // The shader `Standard` is not `Nature/Terrain/Standard`.
        names.extend([(name.into(), false), (destination.to_string(), false)]);
    }
    match destination {
        Destination::Object(found) => names.push((found.node.path(), true)),
        Destination::Asset(guid, _, path) => {
            let in_package = || PackageAsset::of(guid).map(|it| [it.package, it.file].join("/"));
            names.extend(path.or_else(in_package).map(|path| (path, true)));
            names.push((guid.to_string(), false));
        }
        Destination::Null | Destination::Elsewhere(_) => {}
    }
    names.iter().map(|(name, is_path)| (composed(name).into(), *is_path)).collect()
}

/// Integers compare exactly. Others compare as the `float` that Unity reads, since older versions
/// write 0.1 as `.100000001`.
fn compare(a: &str, b: &str) -> Option<Ordering> {
    if let (Ok(a), Ok(b)) = (a.parse::<i128>(), b.parse::<i128>()) {
        return Some(a.cmp(&b));
    }
    float::single(a)?.partial_cmp(&float::single(b)?)
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
