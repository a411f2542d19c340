//! The calls that `calls` has found.

use std::io::Write;

use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use crate::analysis::calls::{Call, CallArgument, CallEvent};
use crate::base::{ErrorKind, Json, Result};
use crate::files::Selection;
use crate::scene::Loader;
use crate::unity::line;

fn text(buffer: &mut OutputBuffer, call: &Call) {
    buffer.text(Style::File, &call.file).mark(Style::File, &line::suffix(call.line));
    buffer.gap().name(Style::Plain, &call.path).gap();
    buffer.text(Style::Detail, call.component.as_deref().unwrap_or("?"));
    buffer.mark(Style::Detail, ".").text(Style::Detail, &call.event).mark(Style::Plain, "  → ");
    if let Some(class) = &call.target_component {
        buffer.text(Style::Strong, class).mark(Style::Strong, ".");
    }
    let argument = match &call.argument {
        None => String::new(),
        Some(CallArgument::Bool(flag)) => flag.to_string(),
        Some(CallArgument::Int(number)) => number.to_string(),
        Some(CallArgument::Float(number)) => number.to_string(),
        Some(CallArgument::String(text)) => format!("\"{text}\""),
        Some(CallArgument::Object(path)) => path.clone(),
    };
    buffer.text(Style::Strong, &call.method).text(Style::Plain, &format!("({argument})"));
    if let Some(target) = &call.target {
        buffer.mark(Style::Faint, " on ").name(Style::Plain, target);
    }
    if !call.enabled {
        buffer.gap().mark(Style::Faint, "(off)");
    }
    buffer.end_line();
}

fn record(json: &mut Json, call: &Call) {
    json.raw("{").key("file").string(&call.file).key("line").value(&line::shown(call.line));
    json.key("path").string(&call.path).key("id").nullable(call.id, Json::id);
    json.key("component").nullable(call.component.as_deref(), Json::string);
    json.key("event").string(&call.event);
    json.key("target").nullable(call.target.as_deref(), Json::string);
    json.key("targetComponent").nullable(call.target_component.as_deref(), Json::string);
    json.key("method").string(&call.method);
    json.key("argument").nullable(call.argument.as_ref(), |json, argument| match argument {
        CallArgument::Bool(flag) => json.boolean(*flag),
        CallArgument::Int(number) => json.integer(*number),
        CallArgument::Float(number) => json.float(*number),
        CallArgument::String(text) | CallArgument::Object(text) => json.string(text),
    });
    json.key("enabled").boolean(call.enabled);
}

/// Searches the selection, writes what it finds, and returns whether there was anything. `notice`
/// hears of all that could not be read.
pub(crate) fn write(
    loader: &Loader,
    selection: &Selection,
    method: Option<&str>,
    format: ListFormat,
    out: &mut (dyn Write + Send),
    mut notice: impl FnMut(CallEvent<'_>) + Send,
) -> Result<bool> {
    let mut listing = Listing::open(format, out, (), "calls")?;
    let mut buffer = OutputBuffer::new(format);
    loader.search_calls(selection, method, |event| {
        match event {
            CallEvent::Calls(calls) => {
                calls.iter().for_each(|call| match buffer.is_text() {
                    true => text(&mut buffer, call),
                    false => buffer.item(|json| record(json, call)),
                });
                listing.write(&mut buffer)?;
            }
            // With one file there is nothing to go on to.
            CallEvent::Failed(error)
                if selection.is_alone() && error.kind() != ErrorKind::Malformed =>
            {
                return Err(error);
            }
            other => notice(other),
        }
        loader.progress.check()
    })?;
    listing.close()
}
