//! A change as a line for people, or as a JSON object.

use std::borrow::Cow;

use serde::Serialize;

use super::document::Quoted;
use super::listing::{OutputBuffer, Style};
use crate::analysis::diff::{Change, ChangeKind};
use crate::base::text::grouped;
use crate::unity::ObjectId;

/// Text shows this many characters of a value, such as the bytes of a mesh.
const LONGEST: usize = 300;

/// Of two long values, it shows this much of what they have in common.
const CONTEXT: usize = 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChangeRecord<'a> {
    change: &'a str,
    #[serde(flatten)]
    file: Option<ChangedIn<'a>>,
    path: Option<&'a str>,
    id: Option<Quoted<ObjectId>>,
    component: Option<&'a str>,
    component_id: Option<Quoted<ObjectId>>,
    field: Option<&'a str>,
    old: Option<&'a str>,
    new: Option<&'a str>,
    note: Option<&'a str>,
}

/// Which file a change is in, where the output covers several.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChangedIn<'a> {
    pub(crate) file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) project: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) old_file: Option<&'a str>,
}

impl OutputBuffer {
    /// The line above the changes of one file among several.
    pub(crate) fn file_heading(&mut self, file: &str, remark: &str) {
        self.mark(Style::File, "=== ").text(Style::File, file);
        if !remark.is_empty() {
            self.gap().text(Style::Faint, &format!("({remark})"));
        }
        self.end_line();
    }

    pub(crate) fn change(&mut self, change: &Change, file: Option<ChangedIn<'_>>) {
        if self.is_text() {
            return self.change_in_words(change);
        }
        let Change { kind, path, id, component, component_id, field, old, new, note } = change;
        let [path, component, field, old, new, note] =
            [path, component, field, old, new, note].map(Option::as_deref);
        let (change, id, component_id) = (kind.as_str(), id.map(Quoted), component_id.map(Quoted));
        self.record(&ChangeRecord {
            change,
            file,
            path,
            id,
            component,
            component_id,
            field,
            old,
            new,
            note,
        });
    }

    fn change_in_words(&mut self, change: &Change) {
        let Change { kind, path, id, component, component_id, field, old, new, note } = change;
        let (old, new, mut note) = (old.as_deref(), new.as_deref(), note.as_deref());
        // A block outside the hierarchy has its name for a note.
        let name = note.take_if(|_| path.is_none() && id.is_some() && *kind != ChangeKind::Raw);
        self.owner(path.as_deref(), *id, name);
        let target = || Some(format!("&{}", (*component_id)?.in_source?));
        let subject = component.clone().or_else(target).unwrap_or_default();
        self.gap();
        if *kind == ChangeKind::Override {
            self.mark(Style::Plain, "override ");
        }
        self.text(Style::Detail, &subject);
        match field {
            Some(field) => self
                .mark(Style::Detail, if subject.is_empty() { "" } else { "." })
                .text(Style::Detail, field),
            None => self.mark(Style::Plain, if subject.is_empty() { "" } else { " " }),
        };
        let has_lines = matches!(kind, ChangeKind::Added | ChangeKind::Removed | ChangeKind::Raw);
        match kind {
            ChangeKind::Added => self.mark(Style::Fresh, "added"),
            ChangeKind::Removed => self.mark(Style::Alert, "removed"),
            ChangeKind::Raw => self.mark(Style::Plain, "text changed"),
            ChangeKind::Moved => {
                self.mark(Style::Plain, "moved from ").text(Style::Plain, old.unwrap_or(""))
            }
            ChangeKind::Renamed | ChangeKind::Reordered => {
                self.mark(Style::Plain, kind.as_str()).values(old, new)
            }
            ChangeKind::Prefab => self.sources(old, new),
            // The field has the count of a list's changes.
            ChangeKind::Changed if old.or(new).is_none() => self,
            ChangeKind::Changed | ChangeKind::Override => self.values(old, new),
        };
        if let Some(note) = note {
            self.gap().text(Style::Faint, &format!("({note})"));
        }
        self.end_line();
        if has_lines {
            self.lines(old, new);
        }
    }

    /// The object or the block that a line is about.
    pub(super) fn owner(&mut self, path: Option<&str>, id: Option<ObjectId>, name: Option<&str>) {
        if let Some(name) = name {
            self.text(Style::Strong, name).mark(Style::Plain, " ");
        }
        match (path, id) {
            (None | Some(""), Some(id)) => self.mark(Style::Strong, &format!("&{id}")),
            (Some(path), _) => self.text(Style::Strong, path),
            (None, None) => self.mark(Style::Strong, "(outside any block)"),
        };
    }

    /// A value, or of a long one the part in which it departs from `other`.
    pub(super) fn value(
        &mut self,
        style: Style,
        value: Option<&str>,
        other: Option<&str>,
    ) -> &mut Self {
        match value {
            None => self.mark(Style::Faint, "(unset)"),
            Some(text) if text.is_empty() || text.trim() != text => {
                self.text(style, &format!("\"{}\"", excerpt(text, other)))
            }
            Some(text) => self.text(style, &excerpt(text, other)),
        }
    }

    fn sources(&mut self, old: Option<&str>, new: Option<&str>) -> &mut Self {
        if let Some(new) = new {
            self.mark(Style::Plain, "now an instance of ").text(Style::Fresh, new);
        }
        let Some(old) = old else { return self };
        let words = if new.is_some() { ", no longer of " } else { "no longer an instance of " };
        self.mark(Style::Plain, words).text(Style::Alert, old)
    }

    fn values(&mut self, old: Option<&str>, new: Option<&str>) -> &mut Self {
        self.mark(Style::Plain, ": ").value(Style::Alert, old, new);
        self.mark(Style::Plain, " → ").value(Style::Fresh, new, old)
    }

    fn lines(&mut self, old: Option<&str>, new: Option<&str>) {
        for (style, sign, own, other) in
            [(Style::Alert, "  - ", old, new), (Style::Fresh, "  + ", new, old)]
        {
            let mut others = other.into_iter().flat_map(|text| text.split('\n'));
            for line in own.into_iter().flat_map(|text| text.split('\n')) {
                self.mark(style, sign).text(style, &excerpt(line, others.next())).end_line();
            }
        }
    }
}

/// A short text whole, and of a long one the part that starts where it departs from `other`.
fn excerpt<'t>(text: &'t str, other: Option<&str>) -> Cow<'t, str> {
    if text.chars().nth(LONGEST).is_none() {
        return text.into();
    }
    let other = other.unwrap_or("");
    let same = |(own, other): &(char, char)| own == other;
    let head = text.chars().zip(other.chars()).take_while(same).count();
    let tail = text.chars().rev().zip(other.chars().rev()).take_while(same).count();
    let (len, start) = (text.chars().count(), head.saturating_sub(CONTEXT));
    let end = ((len - tail).max(head) + CONTEXT).min(start + LONGEST).min(len);
    let part: String = text.chars().take(end).skip(start).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    let size = grouped(text.len() as u64);
    format!("{}{part}{} ({size} bytes)", dots(start > 0), dots(end < len)).into()
}
