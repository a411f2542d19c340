//! The objects that `find` has found.

use std::io::Write;
use std::path::Path;

use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use crate::analysis::find::{Hit, HitSubject, Query, SearchEvent, SearchScope, SearchedFile};
use crate::base::{ErrorKind, Json, Result};
use crate::fields::LooseObject;
use crate::hierarchy::{Node, Trail};
use crate::scene::Loader;
use crate::unity::line;

fn hit(buffer: &mut OutputBuffer, Hit { file, subject, values }: Hit<'_, '_>) {
    if buffer.is_text() {
        buffer.text(Style::File, file).gap();
        match subject {
            HitSubject::Object(node, trail) => {
                let style = if node.prefab().is_some() { Style::Prefab } else { Style::Plain };
                buffer.name(style, trail.path()).gap().id(node.id())
            }
            HitSubject::Asset(it) => buffer.name(Style::Plain, &it.path).gap().id(it.id.into()),
        };
        for (field, value) in values {
            buffer
                .gap()
                .text(Style::Detail, field)
                .mark(Style::Detail, ": ")
                .text(Style::Plain, value);
        }
        return buffer.end_line();
    }
    buffer.item(|json| {
        json.raw("{").key("file").string(file);
        match subject {
            HitSubject::Object(node, trail) => object(json, node, trail),
            HitSubject::Asset(it) => asset(json, it),
        }
        if !values.is_empty() {
            json.key("values").raw("{");
            values
                .iter()
                .for_each(|(field, is)| _ = json.comma().string(field).raw(":").string(is));
            json.raw("}");
        }
    });
}

fn object<'s>(json: &mut Json, node: Node<'s>, trail: &mut Trail<'s>) {
    json.key("line").value(&line::shown(node.line()));
    json.key("path").string(trail.path()).key("id").id(node.id());
    json.key("name").string(node.name()).key("active").boolean(node.is_active());
    let world = trail.world();
    json.key("activeInHierarchy").nullable(world.active, Json::boolean);
    json.key("worldPosition").nullable(world.position(), Json::floats);
    if let Some(prefab) = node.prefab() {
        json.key("prefab").prefab(prefab);
    }
}

/// It has the keys of an object, so that one program can read both.
fn asset(json: &mut Json, asset: &LooseObject) {
    json.asset(asset).key("active").raw("null").key("activeInHierarchy").raw("null");
    json.key("worldPosition").raw("null");
}

/// What there is to say after a search.
pub(crate) struct FindNotes {
    /// `None` if anything was found, and otherwise the likely reasons.
    pub(crate) hints: Option<Vec<String>>,
    /// Why more objects may pass than were found.
    pub(crate) doubt: Option<String>,
}

/// Searches the files and writes what it finds. `notice` hears of each file that was searched,
/// or was not.
pub(crate) fn write(
    loader: Loader,
    scope: &SearchScope<'_>,
    query: &Query,
    format: ListFormat,
    out: &mut (dyn Write + Send),
    mut notice: impl FnMut(Result<(&Path, SearchedFile)>) + Send,
) -> Result<FindNotes> {
    // Only JSON has positions, which need the transforms.
    let loader = loader.details(!matches!(format, ListFormat::Text { .. }));
    let mut listing = Listing::open(format, out, (), "matches")?;
    let mut doubt = None;
    let hints = loader.search(
        scope,
        query,
        || OutputBuffer::new(format),
        hit,
        |event| {
            match event {
                SearchEvent::Hits(mut hits) => listing.write(&mut hits)?,
                SearchEvent::Searched(path, file) => notice(Ok((path, file))),
                // With one file there is nothing to go on to.
                SearchEvent::Failed(error)
                    if scope.is_alone(&error) && error.kind() != ErrorKind::Malformed =>
                {
                    return Err(error);
                }
                SearchEvent::Failed(error) => notice(Err(error)),
                SearchEvent::Unsure(note) => doubt = Some(note),
            }
            loader.progress.check()
        },
    )?;
    Ok(FindNotes { hints: (!listing.close()?).then_some(hints), doubt })
}
