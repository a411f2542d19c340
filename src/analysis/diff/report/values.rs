//! Putting the difference of two values into words.

use super::change::Change;
use super::objects::ChangeReport;
use crate::analysis::diff::compare::Side;
use crate::analysis::diff::compare::values::Difference;
use crate::fields::{Field, FieldValue, Link};

impl ChangeReport<'_> {
    /// Whether two references lead to one thing, under different IDs.
    pub(crate) fn is_renumbering(&self, Difference { old, new, .. }: &Difference) -> bool {
        let link = |field: &Option<Field>| field.as_ref()?.as_link();
        link(old)
            .zip(link(new))
            .is_some_and(|(old, new)| self.new.is_same_link(new, (self.old, old)))
    }

    /// Reports a difference in the fields of `place`.
    pub(crate) fn field(&mut self, place: &Change, difference: &Difference) {
        if self.is_renumbering(difference) {
            return;
        }
        let Difference { path, old, new, .. } = difference;
        let words = |exact| {
            [(self.old, old), (self.new, new)]
                .map(|(side, field)| field.as_ref().map(|field| side.words(field, exact)))
        };
        // An object can be replaced by another at the same path.
        let [old, new] =
            Some(words(false)).filter(|[old, new]| old != new).unwrap_or_else(|| words(true));
        self.changes.push(Change { field: Some(path.clone()), old, new, ..place.clone() });
    }
}

impl Side {
    /// A value on one line. If it must be `exact`, references have their IDs too.
    pub(crate) fn words(&self, field: &Field, exact: bool) -> String {
        match &field.value {
            FieldValue::Unknown => "?".into(),
            FieldValue::Scalar(text) if text == "-0" => "0".into(),
            FieldValue::Scalar(text) => text.clone(),
            &FieldValue::Link(link) => match (link, self.scene.follow(link)) {
                (Link::Object(id), to) if exact => format!("{to} &{id}"),
                (Link::Asset(guid, id), _) if exact => format!("guid {guid} &{id}"),
                (_, to) => to.to_string(),
            },
            FieldValue::Sequence(items) => {
                let items: Vec<_> = items.iter().map(|item| self.words(item, exact)).collect();
                format!("[{}]", items.join(", "))
            }
            FieldValue::Mapping(entries) => {
                let entry = |(key, inner): &(_, _)| format!("{key}: {}", self.words(inner, exact));
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
