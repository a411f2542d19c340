//! An object that `find` has found.

use super::listing::{OutputBuffer, Style};
use crate::analysis::find::Hit;
use crate::base::Json;

pub(crate) fn hit(page: &mut OutputBuffer, Hit { file, node, trail, values }: Hit<'_, '_>) {
    if page.is_text() {
        let ink = if node.prefab().is_some() { Style::Prefab } else { Style::Plain };
        page.text(Style::File, file).gap().name(ink, trail.path()).gap().id(node.id());
        for (field, value) in values {
            page.gap()
                .text(Style::Detail, field)
                .mark(Style::Detail, ": ")
                .text(Style::Plain, value);
        }
        return page.end_line();
    }
    page.item(|json| {
        json.raw("{").key("file").string(file).key("line").integer(node.line());
        json.key("path").string(trail.path()).key("id").id(node.id());
        json.key("name").string(node.name()).key("active").boolean(node.is_active());
        let world = trail.world();
        json.key("activeInHierarchy").nullable(world.active, Json::boolean);
        json.key("worldPosition").nullable(world.position(), Json::floats);
        if let Some(prefab) = node.prefab() {
            json.key("prefab").prefab(prefab);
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
