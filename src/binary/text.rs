//! An object as lines of text, for people. It is laid out as Unity's text is, and never wrapped.

use std::fmt::Write;

use super::object::Object;
use super::value::BinaryValue;
use crate::unity::Collection;

impl Object<'_> {
    /// For an object that was [checked](Self::checked).
    pub(crate) fn text(self) -> String {
        let stripped = if self.is_stripped() { " stripped" } else { "" };
        let (class_id, id, name) = (self.class_id(), self.id(), self.type_name());
        let mut text = format!("--- !u!{class_id} &{id}{stripped}\n{name}:");
        match self.walk() {
            Ok(_) => write(&mut text, self.fields(), 1),
            Err(_) => {
                let (len, hash) = (self.bytes().len(), xxhash_rust::xxh3::xxh3_64(self.bytes()));
                _ = write!(text, " {len} unreadable bytes, with the hash {hash:016x}");
            }
        }
        text + "\n"
    }
}

fn write(text: &mut String, value: BinaryValue<'_>, depth: usize) {
    let Some(collection) = value.collection() else {
        let scalar = value.as_str().unwrap_or_default();
        return text.extend([" ", &scalar.replace('\n', "\\n")]);
    };
    let mut members = value.members(collection).into_iter().flatten().flatten().peekable();
    if members.peek().is_none() {
        *text += if collection == Collection::Mapping { " {}" } else { " []" };
    } else if value.is_reference() {
        let parts =
            members.map(|(key, part)| format!("{key}: {}", part.as_str().unwrap_or_default()));
        _ = write!(text, " {{{}}}", parts.collect::<Vec<_>>().join(", "));
    } else {
        for (key, member) in members {
            let mark = if collection == Collection::Mapping { ':' } else { '-' };
            _ = write!(text, "\n{:1$}{key}{mark}", "", 2 * depth);
            write(text, member, depth + 1);
        }
    }
}
