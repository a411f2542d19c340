//! What a version may not claim, where it is not certain which prefabs go with it.

use super::values::differences;
use crate::fields::{Field, FieldValue};
use crate::scene::Scene;

#[derive(Default)]
pub(crate) struct SourceDoubt {
    /// The same file with each other version of its sources that it may have had.
    pub(crate) rivals: Vec<Scene>,
    /// Whether it may have had any at all.
    pub(crate) is_total: bool,
}

impl SourceDoubt {
    pub(crate) fn is_any(&self) -> bool {
        self.is_total || !self.rivals.is_empty()
    }

    /// Forgets the values that `file` does not set itself, unless all `rivals` have them too.
    pub(crate) fn blur(&self, field: &mut Field, rivals: &[Option<&Field>], file: &str) {
        let is_own = field.set_by.as_deref() == Some(file);
        let rival_values = rivals.iter().map(|&rival| Some(&rival?.value));
        match &mut field.value {
            FieldValue::Mapping(entries) if !entries.is_empty() => {
                for (key, inner) in entries {
                    let below = rival_values.clone().map(|rival| match rival? {
                        FieldValue::Mapping(all) => Some(&all.iter().find(|it| it.0 == *key)?.1),
                        _ => None,
                    });
                    self.blur(inner, &below.collect::<Vec<_>>(), file);
                }
            }
            FieldValue::Sequence(items) if !items.is_empty() => {
                for (at, inner) in items.iter_mut().enumerate() {
                    let below = rival_values.clone().map(|rival| match rival? {
                        FieldValue::Sequence(all) => all.get(at),
                        _ => None,
                    });
                    self.blur(inner, &below.collect::<Vec<_>>(), file);
                }
            }
            _ => {
                let agrees =
                    |it: &Option<&Field>| it.is_some_and(|it| differences(field, it).is_empty());
                if !is_own && (self.is_total || !rivals.iter().all(agrees)) {
                    field.value = FieldValue::Unknown;
                }
            }
        }
    }
}

/// Whether any part of a value is not known.
pub(crate) fn has_unknown(field: &Field) -> bool {
    let mut has = false;
    field.for_each_leaf(&mut String::new(), &mut |_, it| has |= it.value == FieldValue::Unknown);
    has
}
