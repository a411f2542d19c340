//! The events of animation clips, in Unity's own files and in a model's `.meta` file.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::call::CallArgument;
use super::listener::{Lined, Listener, SavedArgument};
use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind, Result};
use crate::blocks::{Block, Parsed, Value};
use crate::fields::{Field, Link};
use crate::project::model::clips_in;
use crate::unity::float;

const FUNCTION: &str = "functionName";

pub(super) static FUNCTION_MARK: LazyLock<Finder<'static>> =
    LazyLock::new(|| Finder::new("functionName:"));

/// A clip's name, and its events with their lines.
pub(super) type Clip = (String, Vec<Lined>);

/// The events of an `AnimationClip` that starts on `line`.
pub(super) fn events_of_clip(block: Block<'_>, line: u64) -> Parsed<Vec<Lined>> {
    let mut found = Vec::new();
    if block.stored_text().is_none_or(|text| FUNCTION_MARK.find(text).is_some()) {
        events_under("m_Events", block.fields(), &mut block.lines(line), &mut found)?;
    }
    found.retain(|(_, event)| !event.method.is_empty());
    Ok(found)
}

/// The clips that a model's `.meta` file cuts from it.
pub(super) fn clips_of_model(meta: &[u8]) -> Result<Vec<Clip>> {
    let mut marks = FUNCTION_MARK.find_iter(meta).peekable();
    let Some(list) = marks.peek().and_then(|_| clips_in(meta)) else { return Ok(Vec::new()) };
    let (mut clips, mut lines) = (Vec::<Clip>::new(), LineCounter::new(meta));
    let read = || {
        list?.into_iter().try_for_each(|clip| {
            let mut events = Vec::new();
            events_under("events", clip, &mut lines, &mut events)?;
            let name = clip.get("name").map(Value::as_str).transpose()?.unwrap_or_default();
            clips.push((name.into(), events));
            Ok(())
        })
    };
    let outcome: Parsed<()> = read();
    // Damage can hide an event without breaking the syntax.
    let is_key =
        |&at: &usize| matches!(meta[..at].iter().rfind(|&&it| it != b' '), Some(b'\n' | b'-'));
    let seen: usize = clips.iter().map(|(_, events)| events.len()).sum();
    let conflict = memchr::memmem::find(meta, b"\n<<<<<<<").map(|at| at + 1);
    let fault = conflict.or(outcome.err().map(|fault| fault.offset()));
    let fault = fault.or(marks.filter(is_key).nth(seen));
    if let Some(at) = fault {
        let error = Error::new(ErrorKind::Malformed, "the events of its clips cannot be read");
        let error = error.with_remedy("finish any merge, or restore it from version control");
        return Err(error.at_line(LineCounter::new(meta).line_of(at)));
    }
    clips.iter_mut().for_each(|(_, events)| events.retain(|(_, event)| !event.method.is_empty()));
    Ok(clips)
}

fn events_under(
    key: &str,
    clip: Value<'_>,
    lines: &mut LineCounter<'_>,
    found: &mut Vec<Lined>,
) -> Parsed<()> {
    for entry in clip.entries()? {
        let (own, list) = entry?;
        if own != key || list.is_blank() {
            continue;
        }
        for (index, item) in list.items()?.enumerate() {
            let item = item?;
            let Some(name) = item.get(FUNCTION) else { continue };
            let event = Listener {
                event: key.into(),
                index,
                method: name.as_str()?.into(),
                target: Link::Null,
                declared_in: None,
                argument: argument(&Field::parse(item, 1, &|to| Link::new(to, Into::into))?),
                is_on: true,
            };
            found.push((lines.line_of(name.offset()), event));
        }
    }
    Ok(())
}

/// The method's signature chooses among the four, so the one that is set is the best guess.
fn argument(event: &Field) -> Option<SavedArgument> {
    let text = |key| event.get(key)?.as_str().filter(|text| !text.is_empty());
    let object = event.get("objectReferenceParameter").and_then(Field::as_link);
    let real = text("floatParameter").and_then(float::single).filter(|&real| real != 0.0);
    let whole = text("intParameter").and_then(|it| it.parse().ok()).filter(|&whole| whole != 0);
    let string = text("data").map(|text| CallArgument::String(text.into()));
    let plain = string.or(real.map(CallArgument::Float)).or(whole.map(CallArgument::Int));
    let object = object.filter(|&link| link != Link::Null).map(SavedArgument::Object);
    plain.map(SavedArgument::Plain).or(object)
}
