//! From a parsed object to a record.

use bitflags::Flags;

use super::tape::TapeValue;
use crate::base::{Error, Result};
use crate::geometry::flags::GeometryFlags;
use crate::geometry::record::ObjectGeometryData;
use crate::geometry::space::Bounds;
use crate::unity::Guid;

const FIELDS: &[&str] = &["bounds", "size", "pivot", "legSize", "legOffset", "flags", "flagNames"];
/// Keys that say something about a record, and are no part of it.
const LABELS: &[&str] =
    &["entity", "type", "name", "hash", "obsolete", "id", "guid", "complete", "unknown"];
const NEVER_STORED: &[&str] = &["minLod", "layers", "subObjectMask"];

pub(super) fn record(object: TapeValue<'_>) -> Result<ObjectGeometryData> {
    let mut record = ObjectGeometryData::default();
    let (mut flags, mut named) = (None, None);
    each_member(object, FIELDS, LABELS, |key, value| {
        match key {
            "bounds" => record.bounds = bounds(value)?,
            "size" => record.size = vector(key, value)?,
            "pivot" => record.pivot = vector(key, value)?,
            "legSize" => record.leg_size = vector(key, value)?,
            "legOffset" => record.leg_offset = vector(key, value)?,
            "flags" => flags = Some(flag_set(value)?),
            _ => named = Some((flag_set(value)?, value)),
        }
        Ok(())
    })?;
    record.flags = match (flags, named) {
        // Someone edited one of the two, and there is no telling which.
        (Some(flags), Some((named, at))) if flags & GeometryFlags::all() != named => {
            return Err(at.fault("`flags` and `flagNames` disagree", "remove one of them"));
        }
        (Some(flags), _) | (None, Some((flags, _))) => flags,
        (None, None) => GeometryFlags::empty(),
    };
    Ok(record)
}

pub(super) fn keyed_record(object: TapeValue<'_>) -> Result<JsonRecord> {
    let (geometry, line) = (record(object)?, object.line());
    let mut keyed = JsonRecord { geometry, id: None, guid: None, name: None, complete: true, line };
    for (key, value) in object.members().into_iter().flatten().filter(|(_, v)| !v.is_null()) {
        let key = key.string().unwrap_or_default();
        let text = || {
            let fault = || value.fault(format!("`{key}` is not a string"), "put it in quotes");
            value.string().or_else(|| value.number()).ok_or_else(fault)
        };
        match key {
            "id" => keyed.id = Some(text()?.into()),
            "name" => keyed.name = Some(text()?.into()),
            "complete" => keyed.complete = !value.is_false(),
            "guid" => {
                let placed = |error: Error| error.at_line(value.line());
                keyed.guid = Some(text()?.parse().map_err(placed)?);
            }
            _ => {}
        }
    }
    Ok(keyed)
}

/// Visits the members that are in `fields`, and refuses repeated and unknown keys.
fn each_member<'a>(
    object: TapeValue<'a>,
    fields: &[&str],
    ignored: &[&str],
    mut visit: impl FnMut(&str, TapeValue<'a>) -> Result<()>,
) -> Result<()> {
    let keys = || format!("the keys are {}", fields.join(", "));
    let mut seen = 0u32;
    for (at, value) in object.members().ok_or_else(|| object.fault("expected an object", keys()))? {
        let key = at.string().unwrap_or_default();
        let Some(number) = fields.iter().chain(ignored).position(|&known| known == key) else {
            return Err(if NEVER_STORED.contains(&key) {
                at.fault(format!("the game does not store `{key}`"), "remove it")
            } else {
                at.fault(format!("unknown key `{key:.60}`"), keys())
            });
        };
        if seen & 1 << number != 0 {
            return Err(at.fault(format!("`{key}` is given twice"), "remove one of them"));
        }
        seen |= 1 << number;
        if number < fields.len() {
            visit(key, value)?;
        }
    }
    Ok(())
}

fn bounds(object: TapeValue<'_>) -> Result<Bounds> {
    let mut bounds = Bounds::default();
    each_member(object, &["min", "max"], &[], |key, value| {
        *(if key == "min" { &mut bounds.min } else { &mut bounds.max }) = vector(key, value)?;
        Ok(())
    })?;
    Ok(bounds)
}

fn vector<const N: usize>(key: &str, value: TapeValue<'_>) -> Result<[f32; N]> {
    let Some(items) = value.items().filter(|items| items.len() == N) else {
        let form = if N == 2 { "write it as [x, z]" } else { "write it as [x, y, z]" };
        return Err(value.fault(format!("`{key}` is not an array of {N} numbers"), form));
    };
    let mut vector = [0.0; N];
    for (part, item) in vector.iter_mut().zip(items) {
        *part = float(key, item)?;
    }
    Ok(vector)
}

fn float(key: &str, value: TapeValue<'_>) -> Result<f32> {
    if let Some(text) = value.number() {
        return text.parse().ok().filter(|float: &f32| float.is_finite()).ok_or_else(|| {
            let cause = format!("{text:.60} in `{key}` is too large for a 32-bit float");
            value.fault(cause, "stay within ±3.4e38, or write \"Infinity\"")
        });
    }
    value.string().and_then(super::write::parse_non_finite).ok_or_else(|| {
        value.fault(
            format!("`{key}` holds something that is not a number"),
            "write a number without quotes, or \"Infinity\", \"-Infinity\" or \"NaN\"",
        )
    })
}

/// A number, names joined by `|` or `,`, or an array of either.
fn flag_set(value: TapeValue<'_>) -> Result<GeometryFlags> {
    match value.items() {
        Some(items) => items.map(flag_item).collect(),
        None => flag_item(value),
    }
}

fn flag_item(value: TapeValue<'_>) -> Result<GeometryFlags> {
    if let Some(names) = value.string() {
        return names.split(['|', ',']).map(|name| flag_named(name.trim(), value)).collect();
    }
    // Tools that have only floats write `128.0`.
    let bits = value.number().and_then(|text| text.strip_suffix(".0").unwrap_or(text).parse().ok());
    bits.map(GeometryFlags::from_bits_retain).ok_or_else(|| {
        let remedy = "give names such as [\"Standing\"], or a whole number from 0 to 4294967295";
        value.fault("these are not flags", remedy)
    })
}

fn flag_named(name: &str, at: TapeValue<'_>) -> Result<GeometryFlags> {
    if name.is_empty() || name.eq_ignore_ascii_case("None") {
        return Ok(GeometryFlags::empty());
    }
    let flags = GeometryFlags::FLAGS;
    let found = flags.iter().find(|flag| flag.name().eq_ignore_ascii_case(name));
    found.map(|flag| *flag.value()).ok_or_else(|| {
        let known: Vec<_> = flags.iter().map(|flag| flag.name()).collect();
        at.fault(
            format!("unknown flag `{name:.60}`"),
            format!("the flags are {}", known.join(", ")),
        )
    })
}

/// A record from JSON, with the keys that say what it belongs to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JsonRecord {
    /// The record. Omitted fields are zero.
    pub geometry: ObjectGeometryData,
    /// The `id` of a node of a hierarchy.
    pub id: Option<String>,
    /// The `guid` of a prefab.
    pub guid: Option<Guid>,
    /// The `name` of an object or prefab.
    pub name: Option<String>,
    /// False if the record says `"complete": false`, as a derived one may.
    pub complete: bool,
    /// The line on which the record starts, counted from 1.
    pub line: u64,
}
