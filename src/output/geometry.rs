//! Printing records and placed objects in each format.

use std::fmt::{self, Write};
use std::io;

use super::listing::OutputFormat;
use crate::analysis::bounds::{DerivedGeometry, RecordMatch};
use crate::base::parallel::in_order;
use crate::base::text::printable;
use crate::base::{Json, Result};
use crate::geometry::{
    Bounds, GeometryFlags, Layout, ObjectGeometryData, PlacedObject, Save, SavedPrefab, Source,
};

/// How many entries a thread renders at a time.
const BATCH: usize = 1024;

/// Prints the records of a save or of a bare array.
pub(crate) fn write_records(
    bytes: &[u8],
    layout: Option<Layout>,
    format: OutputFormat,
    out: &mut (dyn io::Write + Send),
) -> Result<()> {
    match Source::detect(bytes, layout)? {
        Source::Array(records) => {
            list(records.len(), |index| Some(Numbered(index, records.get(index)?)), format, out)
        }
        Source::Save(save) => {
            let prefabs = save.prefabs()?;
            list(prefabs.len(), |index| prefabs.get(index), format, out)
        }
    }
}

/// Prints the objects placed in a save.
pub(crate) fn write_placed(
    bytes: &[u8],
    format: OutputFormat,
    out: &mut (dyn io::Write + Send),
) -> Result<()> {
    let placed = Save::from_bytes(bytes)?.placed()?;
    list(placed.len(), |index| placed.get(index), format, out)
}

pub(crate) fn write_derived(
    records: &[DerivedGeometry],
    format: OutputFormat,
    out: &mut (dyn io::Write + Send),
) -> Result<()> {
    list(records.len(), |index| records.get(index), format, out)
}

/// Something that can be listed.
trait Listable {
    /// Appends members to an open object.
    fn json(&self, json: &mut Json);
    /// Appends whole lines.
    fn text(&self, text: &mut String) -> fmt::Result;
}

/// Prints the entries `0..count`, rendered in parallel.
fn list<E: Listable>(
    count: usize,
    entry: impl Fn(usize) -> Option<E> + Sync,
    format: OutputFormat,
    out: &mut (dyn io::Write + Send),
) -> Result<()> {
    let render = |text: &mut String, first: usize| {
        let mut json = Json::default();
        for index in first..count.min(first + BATCH) {
            let Some(entry) = entry(index) else { break };
            if format == OutputFormat::Text {
                text.clear();
                entry.text(text).expect("a String takes any write");
                json.raw(&*text);
            } else {
                entry.json(json.raw("{"));
                json.raw(if format == OutputFormat::Json && index + 1 < count {
                    "},\n"
                } else {
                    "}\n"
                });
            }
        }
        Ok(json)
    };
    let (open, close) = if format == OutputFormat::Json { ("[\n", "]\n") } else { ("", "") };
    out.write_all(open.as_bytes())?;
    in_order((0..count).step_by(BATCH), 4, render, |piece| Ok(out.write_all(piece.as_bytes())?))?;
    Ok(out.write_all(close.as_bytes())?)
}

/// A record of an array, and its position.
struct Numbered(usize, ObjectGeometryData);

impl Listable for Numbered {
    fn json(&self, json: &mut Json) {
        self.1.write_members(json);
    }

    fn text(&self, text: &mut String) -> fmt::Result {
        writeln!(text, "Record {}", self.0)?;
        record_text(&self.1, text)
    }
}

impl Listable for &SavedPrefab {
    fn json(&self, json: &mut Json) {
        json.key("entity").integer(self.entity);
        identity_json(Some(self), json);
        self.geometry.write_members(json);
    }

    fn text(&self, text: &mut String) -> fmt::Result {
        heading(Some(self), self.entity, text)?;
        record_text(&self.geometry, text)
    }
}

impl Listable for PlacedObject<'_> {
    fn json(&self, json: &mut Json) {
        json.key("entity").integer(self.entity);
        json.key("prefabEntity").nullable(self.prefab_entity, Json::integer);
        identity_json(self.prefab, json);
        json.key("position").floats(self.placement.position);
        json.key("rotation").floats(self.placement.rotation);
        json.key("worldBounds")
            .nullable(self.world_bounds(), |json, bounds| bounds.write_with(json, Json::float));
        json.key("legs").nullable(self.prefab, |json, prefab| {
            json.array(prefab.geometry.legs(self.placement), Json::floats)
        });
    }

    fn text(&self, text: &mut String) -> fmt::Result {
        heading(self.prefab, self.entity, text)?;
        writeln!(text, "  position    {}", Vector(&self.placement.position))?;
        self.world_bounds().map_or(Ok(()), |bounds| bounds_text(bounds, text))
    }
}

impl Listable for &DerivedGeometry {
    fn json(&self, json: &mut Json) {
        json.key("name").string(&self.name).key("guid").nullable(self.guid, Json::guid);
        self.geometry.write_members(json).key("complete").boolean(self.unknown.is_empty());
        json.key("unknown").array(&self.unknown, |json, part| {
            json.raw("{").key("path").string(&part.path).key("count").integer(part.count);
            json.key("reason").string(&part.reason).raw("}")
        });
    }

    fn text(&self, text: &mut String) -> fmt::Result {
        let meshes = if self.meshes == 1 { "mesh" } else { "meshes" };
        let partial = if self.unknown.is_empty() { "" } else { ", incomplete" };
        writeln!(text, "{} ({} {meshes}{partial})", printable(&self.name), self.meshes)?;
        record_text(&self.geometry, text)
    }
}

fn identity_json(prefab: Option<&SavedPrefab>, json: &mut Json) {
    json.key("type").nullable(prefab, |json, prefab| json.string(&prefab.type_name));
    json.key("name").nullable(prefab, |json, prefab| json.string(&prefab.name));
    if let Some(hash) = prefab.and_then(|prefab| prefab.hash) {
        json.key("hash").raw(format!("\"{:032x}\"", u128::from_be_bytes(hash)));
    }
    json.key("obsolete").nullable(prefab, |json, prefab| json.boolean(prefab.obsolete));
}

fn heading(prefab: Option<&SavedPrefab>, entity: u32, text: &mut String) -> fmt::Result {
    let Some(prefab) = prefab else {
        return writeln!(text, "Entity {entity}: its prefab has no record");
    };
    let (name, type_name) = (printable(&prefab.name), printable(&prefab.type_name));
    let missing = if prefab.obsolete { ", missing asset" } else { "" };
    writeln!(text, "Entity {entity}: {name} ({type_name}{missing})")
}

fn bounds_text(bounds: Bounds, text: &mut String) -> fmt::Result {
    writeln!(text, "  bounds      {} to {}", Vector(&bounds.min), Vector(&bounds.max))
}

fn record_text(record: &ObjectGeometryData, text: &mut String) -> fmt::Result {
    bounds_text(record.bounds, text)?;
    writeln!(text, "  size        {}", Vector(&record.size))?;
    writeln!(text, "  pivot       {}", Vector(&record.pivot))?;
    writeln!(text, "  leg size    {}", Vector(&record.leg_size))?;
    writeln!(text, "  leg offset  {}", Vector(&record.leg_offset))?;
    text.push_str("  flags       ");
    if record.flags == GeometryFlags::empty() {
        text.push_str("none");
    }
    bitflags::parser::to_writer(&record.flags, &mut *text)?;
    writeln!(text)
}

struct Vector<'a>(&'a [f32]);

impl fmt::Display for Vector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = zmij::Buffer::new();
        for (index, &part) in self.0.iter().enumerate() {
            let part = digits.format(part);
            f.write_str(if index == 0 { "(" } else { ", " })?;
            f.write_str(part.strip_suffix(".0").unwrap_or(part))?;
        }
        f.write_str(")")
    }
}

/// Appends the member `geometry` to the object of a node.
pub(crate) fn attached(json: &mut Json, record: &RecordMatch) {
    record.geometry.write_members(json.key("geometry").raw("{"));
    json.key("complete").boolean(record.complete).key("matchedBy").string(record.matched_by);
    json.key("worldBounds")
        .nullable(record.world_bounds, |json, bounds| bounds.write_with(json, Json::float))
        .raw("}");
}
