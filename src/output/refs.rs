//! The places where an asset is used, and the assets that a file needs.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::document::Quoted;
use super::listing::{OutputBuffer, Style};
use crate::analysis::refs::{AssetUse, Need};
use crate::base::text::grouped;
use crate::unity::line;
use crate::unity::{FileId, Guid, ObjectId, built_in};

pub(crate) fn user(buffer: &mut OutputBuffer, place: &AssetUse) {
    let via = place.via.as_deref();
    if !buffer.is_text() {
        return buffer.record(&UserRecord { place: place.into(), guid: Quoted(place.guid), via });
    }
    buffer.text(Style::File, &place.file).mark(Style::Faint, &line::suffix(place.line));
    describe(buffer, place);
    if let Some(via) = via {
        buffer.gap().mark(Style::Faint, "via ").text(Style::Prefab, file_name(via));
    }
    buffer.end_line();
}

pub(crate) fn needs(buffer: &mut OutputBuffer, needs: &[Need]) {
    /// A few long paths do not push all other lines to the right.
    const WIDEST: usize = 64;
    if !buffer.is_text() {
        return needs.iter().for_each(|need| buffer.record(&NeedRecord::from(need)));
    }
    let width = needs.iter().map(|need| title(need).1.width().min(WIDEST)).max().unwrap_or(0);
    for need @ Need { count, first, is_indirect, .. } in needs {
        let (style, title) = title(need);
        buffer.mark(Style::Plain, &format!("{:>5}×  ", grouped(*count)));
        buffer
            .text(style, &title)
            .mark(Style::Plain, &" ".repeat(width.saturating_sub(title.width())))
            .gap()
            .mark(Style::Faint, "←");
        if *is_indirect || first.id.is_none() {
            buffer.gap().text(Style::Prefab, file_name(&first.file));
            buffer.mark(Style::Faint, &line::suffix(first.line));
        }
        describe(buffer, first);
        buffer.end_line();
    }
}

fn title(need @ Need { asset, script, first, .. }: &Need) -> (Style, String) {
    match (asset, script) {
        (Some(asset), _) => (Style::File, asset.path.clone()),
        _ if !need.built_in.is_empty() => {
            (Style::Plain, format!("{} (built-in)", built_in_names(need).join(", ")))
        }
        (_, Some(script)) => (Style::Plain, format!("{script} (a script of a Unity package)")),
        _ => (Style::Alert, format!("missing {}", first.guid)),
    }
}

/// One whose name is not known goes by its ID.
fn built_in_names(Need { built_in, first, .. }: &Need) -> Vec<String> {
    let name = |&id| built_in::name(first.guid, id).map_or_else(|| format!("&{id}"), String::from);
    built_in.iter().map(name).collect()
}

/// The object and the field, as far as they are known.
fn describe(buffer: &mut OutputBuffer, place: &AssetUse) {
    if let Some(object) = place.path.as_ref().or(place.name.as_ref()) {
        buffer.gap().name(Style::Plain, object);
    }
    let parts: Vec<_> = place.component.iter().chain(&place.field).map(String::as_str).collect();
    if place.is_instance() {
        buffer.gap().mark(Style::Detail, "instance");
    } else if !parts.is_empty() {
        buffer.gap().text(Style::Detail, &parts.join("."));
    }
    match (place.is_override, &place.component) {
        (false, _) => {}
        (true, Some(_)) => _ = buffer.mark(Style::Faint, " (override)"),
        (true, None) => _ = buffer.mark(Style::Faint, " (override of an unknown target)"),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[derive(Serialize)]
struct PlaceRecord<'a> {
    file: &'a str,
    line: Option<u64>,
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    id: Option<Quoted<ObjectId>>,
    component: Option<&'a str>,
    field: Option<&'a str>,
    r#override: bool,
    #[serde(rename = "fileID")]
    file_id: Option<Quoted<FileId>>,
}

#[derive(Serialize)]
struct UserRecord<'a> {
    #[serde(flatten)]
    place: PlaceRecord<'a>,
    guid: Quoted<Guid>,
    via: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NeedRecord<'a> {
    file: Option<&'a str>,
    guid: Quoted<Guid>,
    built_in: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    built_in_names: Vec<String>,
    package_script: Option<&'a str>,
    count: u64,
    direct: bool,
    first_use: PlaceRecord<'a>,
}

impl<'a> From<&'a AssetUse> for PlaceRecord<'a> {
    fn from(place: &'a AssetUse) -> Self {
        Self {
            file: &place.file,
            line: line::shown(place.line),
            path: place.path.as_deref(),
            name: place.name.as_deref(),
            id: place.id.map(Quoted),
            component: place.component.as_deref(),
            field: place.field.as_deref(),
            r#override: place.is_override,
            file_id: place.file_id.map(Quoted),
        }
    }
}

impl<'a> From<&'a Need> for NeedRecord<'a> {
    fn from(need @ Need { asset, script, count, first, is_indirect, .. }: &'a Need) -> Self {
        Self {
            file: asset.as_ref().map(|asset| &*asset.path),
            guid: Quoted(first.guid),
            built_in: first.guid.is_builtin(),
            built_in_names: built_in_names(need),
            package_script: script.as_deref(),
            count: *count,
            direct: !is_indirect,
            first_use: first.into(),
        }
    }
}
