//! A conflict as lines for people, or as a JSON object.

use serde::Serialize;

use super::document::Quoted;
use super::listing::{OutputBuffer, Style};
use crate::edit::{Choice, Conflict, ConflictKind, Discard};
use crate::unity::ObjectId;

#[derive(Serialize)]
struct ConflictRecord<'a> {
    conflict: &'a str,
    number: usize,
    path: Option<&'a str>,
    id: Quoted<ObjectId>,
    component: Option<&'a str>,
    field: Option<&'a str>,
    base: Option<&'a str>,
    ours: Option<&'a str>,
    theirs: Option<&'a str>,
    note: Option<&'a str>,
    choice: Option<&'a str>,
    discard: Option<&'a str>,
}

impl OutputBuffer {
    pub(crate) fn conflict(&mut self, conflict: &Conflict) {
        if self.is_text() {
            return self.conflict_in_words(conflict);
        }
        let Conflict {
            number,
            kind,
            path,
            id,
            component,
            field,
            base,
            ours,
            theirs,
            note,
            choice,
            discard,
        } = conflict;
        let [path, component, field, base, ours, theirs, note] =
            [path, component, field, base, ours, theirs, note].map(Option::as_deref);
        let (choice, discard) = (choice.map(Choice::as_str), discard.map(Discard::as_str));
        let (conflict, number, id) = (kind.as_str(), *number, Quoted(*id));
        self.record(&ConflictRecord {
            conflict,
            number,
            path,
            id,
            component,
            field,
            base,
            ours,
            theirs,
            note,
            choice,
            discard,
        });
    }

    fn conflict_in_words(&mut self, conflict: &Conflict) {
        let Conflict { number, kind, path, id, component, field, note, choice, discard, .. } =
            conflict;
        let values = [&conflict.base, &conflict.ours, &conflict.theirs].map(Option::as_deref);
        self.mark(
            Style::Alert,
            &format!("{} {number}: ", if choice.is_some() { "settled" } else { "conflict" }),
        );
        self.owner(path.as_deref(), Some(*id), None);
        let subject: Vec<_> = component.iter().chain(field).map(String::as_str).collect();
        if !subject.is_empty() {
            self.gap().text(Style::Detail, &subject.join("."));
        }
        match kind {
            ConflictKind::Changed => &mut *self,
            ConflictKind::Removed if values[1].is_none() => {
                self.gap().mark(Style::Plain, "removed by ours")
            }
            ConflictKind::Removed => self.gap().mark(Style::Plain, "removed by theirs"),
            _ => self.gap().mark(Style::Plain, kind.as_str()),
        };
        if let Some(note) = note {
            self.gap().text(Style::Faint, &format!("({note})"));
        }
        self.end_line();
        for (at, name) in ["  base:   ", "  ours:   ", "  theirs: "].into_iter().enumerate() {
            self.mark(Style::Plain, name);
            if *kind == ConflictKind::Removed && at > 0 && values[at].is_none() {
                self.mark(Style::Faint, "(removed)");
            } else {
                self.value(Style::Plain, values[at], values[if at == 1 { 2 } else { 1 }]);
            }
            match (choice.filter(|_| at > 0).map(|it| it.at() == at), discard) {
                (Some(true), _) => self.gap().mark(Style::Fresh, "(kept)"),
                (Some(false), Some(rule)) => {
                    self.gap().mark(Style::Alert, &format!("(dropped as {})", rule.as_str()))
                }
                _ => &mut *self,
            }
            .end_line();
        }
    }
}
