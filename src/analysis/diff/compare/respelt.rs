//! Values that Unity 5 wrote in another form.

use super::values::{Difference, differences, parse};
use crate::blocks::Block;
use crate::fields::{Field, FieldValue};

const PROPERTIES: &str = "m_SavedProperties";

/// Whether both versions are one value, each in the form of its time.
pub(super) fn is_respelt(difference: &Difference) -> bool {
    let Some((old, new)) = difference.old.as_ref().zip(difference.new.as_ref()) else {
        return false;
    };
    [(old, new), (new, old)].into_iter().any(|(former, later)| {
        is_wrapped(former, later) || is_unpacked_colour(former, later) == Some(true)
    })
}

/// Whether a number has become a curve or a range that has it for its constant.
fn is_wrapped(number: &Field, later: &Field) -> bool {
    let constant =
        [("minMaxState", "scalar"), ("mode", "value")].into_iter().find_map(|(mode, key)| {
            later.get(key).filter(|_| later.get(mode).and_then(Field::as_str) == Some("0"))
        });
    number.as_str().is_some() && constant.is_some_and(|it| differences(number, it).is_empty())
}

/// Whether a colour of four bytes has become one of four floats.
fn is_unpacked_colour(packed: &Field, later: &Field) -> Option<bool> {
    let bytes = packed.get("rgba")?.as_str()?.parse::<u32>().ok()?.to_le_bytes();
    ["r", "g", "b", "a"].into_iter().zip(bytes).try_fold(true, |is_same, (key, byte)| {
        let channel: f32 = later.get(key)?.as_str()?.parse().ok()?;
        Some(is_same && (channel * 255.0 - f32::from(byte)).abs() <= 0.5)
    })
}

/// If two versions of a material list their properties in different forms, compares them by name
/// instead. Returns how many differences that does away with.
pub(crate) fn join_properties(blocks: [Block<'_>; 2], all: &mut Vec<Difference>) -> u64 {
    let is_property = |it: &Difference| it.key() == PROPERTIES;
    let is_former = |it: &Difference| {
        it.is_one_sided() && matches!(it.leaf(), "first" | "data")
            || it.old.iter().chain(&it.new).any(|list| list.get("data").is_some())
    };
    if !all.iter().any(|it| is_property(it) && is_former(it)) {
        return 0;
    }
    let [Some(old), Some(new)] = blocks.map(by_name) else { return 0 };
    let len = all.len();
    all.retain(|it| !is_property(it));
    all.append(&mut differences(&old, &new));
    len.saturating_sub(all.len()) as u64
}

/// A block with only the material's properties, in which each list is a mapping.
fn by_name(material: Block<'_>) -> Option<Field> {
    let FieldValue::Mapping(mut lists) = parse(material.field(PROPERTIES)?, None)?.value else {
        return None;
    };
    for (_, list) in lists.iter_mut().filter(|(_, list)| list.as_str().is_none()) {
        let items = list.get("data").unwrap_or(list);
        let entries = match &items.value {
            FieldValue::Sequence(items) => items.iter().map(entry).collect::<Option<_>>()?,
            FieldValue::Mapping(none) if none.is_empty() => Vec::new(),
            _ => vec![entry(items)?],
        };
        list.value = FieldValue::Mapping(entries);
    }
    Some(FieldValue::Mapping(vec![(PROPERTIES.into(), FieldValue::Mapping(lists).into())]).into())
}

fn entry(item: &Field) -> Option<(String, Field)> {
    match &item.value {
        FieldValue::Mapping(entries) if entries.len() == 1 => entries.first().cloned(),
        _ => Some((item.get("first.name")?.as_str()?.into(), item.get("second")?.clone())),
    }
}
