//! How the scenes of a build compare with their sources.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use crate::analysis::verify::{ALLOWANCES, BuildDifference, SceneStatus, SceneVerdict};
use crate::base::Result;
use crate::base::text::{counted, grouped};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SceneRecord<'a> {
    file: &'a str,
    level: usize,
    status: &'a str,
    objects: u64,
    differences: Vec<DifferenceRecord<'a>>,
    unknown_scripts: u64,
    unknown_instances: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct DifferenceRecord<'a> {
    path: &'a str,
    what: &'a str,
    source: &'a str,
    build: &'a str,
}

/// Text has the first `limit` differences of each scene.
pub(crate) fn write(
    scenes: &[SceneVerdict],
    limit: usize,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let head = BTreeMap::from([("allowedFor", ALLOWANCES)]);
    let (mut listing, mut buffer) =
        (Listing::open(format, out, head, "scenes")?, OutputBuffer::new(format));
    for scene in scenes {
        if buffer.is_text() {
            lines(&mut buffer, scene, limit)
        } else {
            buffer.record(&record(scene))
        }
    }
    if buffer.is_text() {
        summary(&mut buffer, scenes);
    }
    listing.write(&mut buffer)?;
    listing.close().map(drop)
}

fn record(scene: &SceneVerdict) -> SceneRecord<'_> {
    let differences =
        scene.differences.iter().map(|BuildDifference { path, what, source, build }| {
            DifferenceRecord { path, what, source, build }
        });
    SceneRecord {
        file: &scene.file,
        level: scene.level,
        status: scene.status.as_str(),
        objects: scene.objects,
        differences: differences.collect(),
        unknown_scripts: scene.unknown_scripts,
        unknown_instances: scene.unknown_instances,
        reason: scene.error.as_ref().map(ToString::to_string),
    }
}

fn lines(buffer: &mut OutputBuffer, scene: &SceneVerdict, limit: usize) {
    let style = match scene.status {
        SceneStatus::Equal => Style::Fresh,
        SceneStatus::Differs => Style::Alert,
        SceneStatus::Skipped => Style::Faint,
    };
    let level = scene.level_file.file_name().unwrap_or_default().to_string_lossy();
    let mut notes = vec![level.into_owned()];
    notes.push(scene.error.as_ref().map_or(counted(scene.objects, "object"), |it| it.reason()));
    let unknown = [
        (scene.unknown_scripts, "unnamed script"),
        (scene.unknown_instances, "unreadable instance"),
    ];
    notes.extend(
        unknown.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)),
    );
    buffer
        .mark(style, &format!("{:7}", scene.status.as_str()))
        .gap()
        .text(Style::File, &scene.file);
    buffer.gap().text(Style::Faint, &format!("({})", notes.join(", "))).end_line();
    for BuildDifference { path, what, source, build } in scene.differences.iter().take(limit) {
        let none = if *what == "parent" { "(none)" } else { "(no name)" };
        let [source, build] =
            [source, build].map(|value| if value.is_empty() { none } else { value });
        buffer
            .gap()
            .name(Style::Strong, path)
            .gap()
            .mark(Style::Detail, what)
            .mark(Style::Plain, ": ");
        buffer.text(Style::Plain, source).mark(Style::Faint, " in the source, ");
        buffer.text(Style::Plain, build).mark(Style::Faint, " in the build").end_line();
    }
    if let Some(more @ 1..) = scene.differences.len().checked_sub(limit) {
        let more = format!("and {} more; --limit shows them", grouped(more as u64));
        buffer.gap().mark(Style::Faint, &more).end_line();
    }
}

fn summary(buffer: &mut OutputBuffer, scenes: &[SceneVerdict]) {
    let count = |status| scenes.iter().filter(|scene| scene.status == status).count() as u64;
    let [equal, differing, skipped] =
        [SceneStatus::Equal, SceneStatus::Differs, SceneStatus::Skipped].map(count);
    let total = counted(scenes.len() as u64, "scene");
    buffer.end_line();
    let counts = format!("{total}: {equal} equal, {differing} different, {skipped} skipped");
    buffer.mark(Style::Strong, &counts).end_line();
    let allowed =
        format!("Allowed for, since every build changes them: {}.", ALLOWANCES.join("; "));
    buffer.mark(Style::Faint, &allowed).end_line();
}
