//! Damage to what ties blocks together, in text that stays well-formed.

use std::ops::Range;

use fastrand::Rng;

use super::specimen::{FieldPlace, Specimen, any};
use crate::files::Splice;
use crate::unity::keys::{self, KeyRole};
use crate::unity::{FileId, class};
use crate::yaml::{Block, Value};

const HOSTILE_PATHS: [&str; 6] = [
    "m_Materials.Array.data[-1]",
    "m_Materials.Array.data[2147483647]",
    "m_Materials.Array.data[99999999999999999999]",
    "m_LocalPosition..x",
    "m_Name.Array.data[",
    "managedReferences[-2].x",
];

impl Specimen<'_> {
    /// Where the ID of a reference lies.
    fn id_in(&self, reference: Value<'_>) -> Option<Range<usize>> {
        self.words_after("fileID: ", reference.raw()).into_iter().next()
    }

    fn unused_id(&self, random: &mut Rng) -> Option<FileId> {
        let mut ids = std::iter::repeat_with(|| FileId(random.i64(1 << 40..)));
        ids.find(|&id| self.blocks.iter().all(|block| block.id() != id))
    }
}

/// A part of any one of an instance's overrides.
fn any_override<'a>(block: Block<'a>, key: &str, random: &mut Rng) -> Option<Value<'a>> {
    let overrides = block.field("m_Modification.m_Modifications")?.items().ok()?;
    any(overrides.flatten().filter_map(|entry| entry.get(key)), random)
}

pub(super) fn lost_block<'a>(file: &Specimen<'a>, block: Block<'a>, _: &mut Rng) -> Option<Splice> {
    let is_linked =
        matches!(block.class_id(), class::GAME_OBJECT | class::TRANSFORM | class::RECT_TRANSFORM);
    (is_linked && !block.is_stripped()).then(|| Splice::new(file.span(block.bytes()), ""))
}

pub(super) fn duplicate_block<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    _: &mut Rng,
) -> Option<Splice> {
    let copy = [block.bytes().trim_ascii_end(), file.newline.as_bytes()].concat();
    Some(Splice::new(block.offset()..block.offset(), copy))
}

pub(super) fn dangling_link<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let is_link = |(key, place): &(String, FieldPlace<'_>)| {
        let is_local = place.value.as_reference().is_ok_and(|to| to.guid.is_none());
        is_local
            && matches!(keys::role(block.class_id(), key), Some(KeyRole::Owner | KeyRole::Parent))
    };
    let (_, link) = any(file.fields(block).into_iter().filter(is_link), random)?;
    Some(Splice::new(file.id_in(link.value)?, file.unused_id(random)?.to_string()))
}

fn reparent(file: &Specimen<'_>, transform: Block<'_>, to: FileId) -> Option<Splice> {
    let is_transform = keys::role(transform.class_id(), "m_Father").is_some();
    Some(Splice::new(
        file.id_in(transform.field("m_Father").filter(|_| is_transform)?)?,
        to.to_string(),
    ))
}

pub(super) fn wrong_link<'a>(file: &Specimen<'a>, block: Block<'a>, _: &mut Rng) -> Option<Splice> {
    reparent(file, block, block.field("m_GameObject")?.as_reference().ok()?.file_id)
}

pub(super) fn parent_cycle<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let children = block.field("m_Children")?.items().ok()?.flatten();
    let children = children.filter_map(|child| Some(child.as_reference().ok()?.file_id));
    reparent(file, block, any(children, random).unwrap_or(block.id()))
}

pub(super) fn missing_source<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let source = block.field("m_SourcePrefab").or_else(|| block.field("m_ParentPrefab"))?;
    let guid = source.as_reference().ok()?.guid?.to_string();
    // Everywhere in the block, so that the overrides follow their source.
    let text = str::from_utf8(block.bytes()).ok().filter(|text| text.contains(&guid))?;
    let unknown = format!("{:032x}", random.u128(1 << 124..));
    Some(Splice::new(file.span(block.bytes()), text.replace(&guid, &unknown)))
}

pub(super) fn incomplete_override<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let FieldPlace { start, end, .. } = file.place(any_override(block, "value", random)?);
    Some(Splice::new(start..end, ""))
}

pub(super) fn override_target<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let target = file.id_in(any_override(block, "target", random)?)?;
    Some(Splice::new(target, file.unused_id(random)?.to_string()))
}

pub(super) fn override_path<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let FieldPlace { value, end, .. } = file.place(any_override(block, "propertyPath", random)?);
    Some(file.lines(value.offset()..end, &format!(" {}\n", any(HOSTILE_PATHS, random)?)))
}
