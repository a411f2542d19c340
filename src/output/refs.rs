//! The places where an asset is used, and the assets that a file needs.

use super::listing::{OutputBuffer, Style};
use crate::analysis::refs::{AssetUse, Need};
use crate::base::Json;
use crate::base::text::grouped;

/// `via` is the prefab that the place refers to, if that is not the asset itself.
pub(crate) fn user(buffer: &mut OutputBuffer, place: &AssetUse, via: Option<&str>) {
    if !buffer.is_text() {
        return buffer.item(|json| {
            members(json.raw("{"), place).key("guid").guid(place.guid);
            json.key("via").nullable(via, Json::string);
        });
    }
    buffer.text(Style::File, &place.file).mark(Style::Faint, &format!(":{}", place.line));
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
        return needs.iter().for_each(|need| buffer.item(|json| json_of_need(json, need)));
    }
    let width =
        needs.iter().map(|need| title(need).1.chars().count().min(WIDEST)).max().unwrap_or(0);
    for need @ Need { count, first, is_indirect, .. } in needs {
        let (style, title) = title(need);
        buffer.mark(Style::Plain, &format!("{:>5}×  ", grouped(*count)));
        buffer.text(style, &format!("{title:width$}")).gap().mark(Style::Faint, "←");
        if *is_indirect || first.id.is_none() {
            buffer.gap().text(Style::Prefab, file_name(&first.file));
            buffer.mark(Style::Faint, &format!(":{}", first.line));
        }
        describe(buffer, first);
        buffer.end_line();
    }
}

fn title(Need { asset, script, first, .. }: &Need) -> (Style, String) {
    match (asset, script) {
        (Some(asset), _) => (Style::File, asset.path.clone()),
        (_, Some(script)) => (Style::Plain, format!("{script} (a script of a Unity package)")),
        _ if first.guid.is_builtin() => (Style::Plain, "built-in resources".into()),
        _ => (Style::Alert, format!("missing {}", first.guid)),
    }
}

fn json_of_need(json: &mut Json, Need { asset, script, count, first, is_indirect }: &Need) {
    json.raw("{").key("file").nullable(asset.as_ref().map(|asset| &*asset.path), Json::string);
    json.key("guid").guid(first.guid).key("builtIn").boolean(first.guid.is_builtin());
    json.key("packageScript").nullable(script.as_deref(), Json::string);
    json.key("count").integer(*count).key("direct").boolean(!is_indirect);
    members(json.key("firstUse").raw("{"), first).raw("}");
}

/// The object and the field, as far as they are known.
fn describe(buffer: &mut OutputBuffer, place: &AssetUse) {
    if let Some(object) = place.path.as_ref().or(place.name.as_ref()) {
        buffer.gap().name(Style::Plain, object);
    }
    let parts: Vec<_> = place.component.iter().chain(&place.field).map(String::as_str).collect();
    match parts[..] {
        [] => {}
        [_, "m_SourcePrefab" | "m_ParentPrefab"] => {
            _ = buffer.gap().mark(Style::Detail, "instance")
        }
        _ => _ = buffer.gap().text(Style::Detail, &parts.join(".")),
    }
    match (place.is_override, &place.component) {
        (false, _) => {}
        (true, Some(_)) => _ = buffer.mark(Style::Faint, " (override)"),
        (true, None) => _ = buffer.mark(Style::Faint, " (override of an unknown target)"),
    }
}

fn members<'j>(json: &'j mut Json, place: &AssetUse) -> &'j mut Json {
    json.key("file").string(&place.file).key("line").integer(place.line);
    json.key("path").nullable(place.path.as_deref(), Json::string);
    if let Some(name) = &place.name {
        json.key("name").string(name);
    }
    json.key("id").nullable(place.id, Json::id);
    json.key("component").nullable(place.component.as_deref(), Json::string);
    json.key("field").nullable(place.field.as_deref(), Json::string);
    json.key("override").boolean(place.is_override).key("fileID").nullable(place.file_id, Json::id)
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
