//! An effective value in words.

use super::field::{Field, FieldValue};
use crate::scene::Scene;

/// Longer values, such as the bytes of a mesh, are cut short in text.
const LONGEST_TEXT: usize = 400;

impl Scene {
    /// A value for people, if it fits on a line: a scalar, a link, a vector or an empty list.
    pub(crate) fn text_of_short(&self, field: &Field) -> Option<String> {
        Some(match &field.value {
            FieldValue::Unknown => "?".into(),
            FieldValue::Scalar(text) => match text.char_indices().nth(LONGEST_TEXT) {
                Some((end, _)) => format!("{}… ({} bytes)", &text[..end], text.len()),
                None => text.clone(),
            },
            FieldValue::Link(link) => self.follow(*link).to_string(),
            FieldValue::Sequence(items) => items.is_empty().then(|| "[]".into())?,
            FieldValue::Mapping(parts) => {
                let part = |(key, part): &(String, Field)| {
                    part.as_str()
                        .filter(|text| key.len() == 1 && text.len() < 32)
                        .map(|text| format!("{key}: {text}"))
                };
                let parts = parts
                    .iter()
                    .map(part)
                    .collect::<Option<Vec<_>>>()
                    .filter(|parts| parts.len() <= 4)?;
                format!("{{{}}}", parts.join(", "))
            }
        })
    }
}
