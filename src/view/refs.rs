//! The places where an asset is used, and the assets that a file needs.

use super::listing::{Ink, Page};
use crate::json::Json;
use crate::refs::{Need, Place};
use crate::text::grouped;

/// `via` is the prefab that the place refers to, if that is not the asset itself.
pub(crate) fn user(page: &mut Page, place: &Place, via: Option<&str>) {
    if !page.is_text() {
        return page.item(|json| {
            members(json.raw("{"), place).key("guid").guid(place.guid);
            json.key("via").nullable(via, Json::string);
        });
    }
    page.text(Ink::File, &place.file).mark(Ink::Faint, &format!(":{}", place.line));
    describe(page, place);
    if let Some(via) = via {
        page.gap().mark(Ink::Faint, "via ").text(Ink::Prefab, file_name(via));
    }
    page.end_line();
}

pub(crate) fn need(page: &mut Page, need: &Need) {
    let Need { asset, script, count, first, is_indirect } = need;
    let (file, guid) = (asset.as_ref().map(|asset| &*asset.path), first.guid);
    if !page.is_text() {
        return page.item(|json| {
            json.raw("{").key("file").nullable(file, Json::string).key("guid").guid(guid);
            json.key("builtIn").boolean(guid.is_builtin());
            json.key("packageScript").nullable(script.as_deref(), Json::string);
            json.key("count").integer(*count).key("direct").boolean(!is_indirect);
            members(json.key("firstUse").raw("{"), first).raw("}");
        });
    }
    match (file, script) {
        (Some(file), _) => page.text(Ink::File, file),
        (_, Some(script)) => {
            page.text(Ink::Plain, script).mark(Ink::Faint, " (a script of a Unity package)")
        }
        _ if guid.is_builtin() => page.mark(Ink::Plain, "built-in resources"),
        _ => page.mark(Ink::Alert, &format!("missing {guid}")),
    };
    if *count > 1 {
        page.mark(Ink::Strong, &format!(" ×{}", grouped(*count)));
    }
    page.gap().mark(Ink::Faint, "←");
    if *is_indirect || first.id.is_none() {
        page.gap()
            .text(Ink::Prefab, file_name(&first.file))
            .mark(Ink::Faint, &format!(":{}", first.line));
    }
    describe(page, first);
    page.end_line();
}

/// The object and the field, as far as they are known.
fn describe(page: &mut Page, place: &Place) {
    if let Some(object) = place.path.as_ref().or(place.name.as_ref()) {
        page.gap().text(Ink::Plain, object);
    }
    let parts: Vec<_> = place.component.iter().chain(&place.field).map(String::as_str).collect();
    match parts[..] {
        [] => {}
        [_, "m_SourcePrefab" | "m_ParentPrefab"] => _ = page.gap().mark(Ink::Detail, "instance"),
        _ => _ = page.gap().text(Ink::Detail, &parts.join(".")),
    }
    match (place.is_override, &place.component) {
        (false, _) => {}
        (true, Some(_)) => _ = page.mark(Ink::Faint, " (override)"),
        (true, None) => _ = page.mark(Ink::Faint, " (override of an unknown target)"),
    }
}

fn members<'j>(json: &'j mut Json, place: &Place) -> &'j mut Json {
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
