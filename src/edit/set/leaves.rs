//! From a path and a value to the single values that they set.

use super::assignment::refusal;
use super::write::{FieldStep, path_of};
use crate::base::Result;
use crate::fields::{Field, FieldValue, REGISTRY};
use crate::unity::property_path::{PathStep, segments, steps};

/// A number, a text or a reference.
pub(super) struct Leaf<'f> {
    pub(super) steps: Vec<FieldStep>,
    pub(super) old: &'f Field,
    /// As the user has typed it.
    pub(super) new: &'f str,
}

/// The leaves that `path` leads to, which are none if there is no such field. As for `find`, a list
/// that the path does not index stands for each of its items that has the rest.
pub(super) fn leaves<'f>(root: &'f Field, path: &str, value: &'f str) -> Result<Vec<Leaf<'f>>> {
    let mut found = vec![Leaf { steps: Vec::new(), old: root, new: value }];
    for segment in segments(path) {
        // A key may itself end in brackets, as `sh[ 0]` does.
        let whole: Vec<_> = found.iter().flat_map(|it| it.below(PathStep::Key(segment))).collect();
        found = match whole.is_empty() {
            false => whole,
            true => steps(segment)
                .fold(found, |all, step| all.iter().flat_map(|it| it.below(step)).collect()),
        };
    }
    found
        .into_iter()
        .map(Leaf::parts)
        .collect::<Result<Vec<_>>>()
        .map(|all| all.into_iter().flatten().collect())
}

impl<'f> Leaf<'f> {
    fn step(&self, step: FieldStep, old: &'f Field) -> Self {
        Self { steps: [&self.steps[..], &[step]].concat(), old, new: self.new }
    }

    fn below(&self, step: PathStep<'_>) -> Vec<Self> {
        match (&self.old.value, step) {
            (FieldValue::Mapping(entries), PathStep::Key(key)) => {
                let entry = entries.iter().find(|it| it.0 == key);
                Vec::from_iter(entry.map(|it| self.step(FieldStep::Key(key.into()), &it.1)))
            }
            (FieldValue::Sequence(items), _) => {
                let items = items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| self.step(FieldStep::Index(at), item));
                match step {
                    PathStep::Index(at) => {
                        items.skip(at.try_into().unwrap_or(usize::MAX)).take(1).collect()
                    }
                    PathStep::Key(_) => items.flat_map(|item| item.below(step)).collect(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// Itself, or the parts of a vector or a colour: `{x: 1, z: 3}`, or all of them as `1, 2, 3`.
    fn parts(self) -> Result<Vec<Self>> {
        let path = path_of(&self.steps, false);
        let entries = match &self.old.value {
            FieldValue::Sequence(_) => {
                return Err(refusal("it is a list", format!("set one item, as in {path}[0]")));
            }
            FieldValue::Mapping(entries) => entries,
            _ => return Ok(vec![self]),
        };
        let keys: Vec<_> = entries.iter().map(|it| &*it.0).collect();
        let inside = self.new.trim().trim_start_matches(['{', '(']).trim_end_matches(['}', ')']);
        let given: Vec<_> = inside.split(',').map(str::trim).collect();
        let part = |(at, text): (usize, &&'f str)| {
            let named = text.split_once(':').map(|(key, text)| (key.trim(), text.trim()));
            let (key, new) = named.or((given.len() == keys.len()).then(|| (keys[at], *text)))?;
            let (_, old) =
                entries.iter().find(|it| it.0 == key).filter(|it| it.1.as_str().is_some())?;
            Some(Self { new, ..self.step(FieldStep::Key(key.into()), old) })
        };
        given.iter().enumerate().map(part).collect::<Option<_>>().ok_or_else(|| {
            let first = keys.first().unwrap_or(&"x");
            refusal(
                format!("it has the parts {}, which `{}` does not give", keys.join(", "), self.new),
                format!("write them as {{{first}: 1, …}}, or set one, as in {path}.{first}"),
            )
        })
    }

    /// Its `propertyPath`. A field of a managed reference goes by that one's number.
    pub(super) fn override_path(&self, root: &Field) -> String {
        match &self.steps[..] {
            [FieldStep::Key(top), _, FieldStep::Index(_), FieldStep::Key(data), rest @ ..]
                if top == REGISTRY && data == "data" =>
            {
                let rid = root
                    .get(&format!("{}.rid", path_of(&self.steps[..3], false)))
                    .and_then(Field::as_str);
                format!("managedReferences[{}].{}", rid.unwrap_or_default(), path_of(rest, true))
            }
            steps => path_of(steps, true),
        }
    }
}
