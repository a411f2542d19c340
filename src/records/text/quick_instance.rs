//! An instance that is spelt exactly as Unity spells it. Its twin is in `instance`.

use fearless_simd::Simd;

use super::quick::QuickReader;
use crate::base::{Ix, Span};
use crate::records::instances::InstanceBuilder;
use crate::records::overrides::Property;
use crate::records::record::{InstanceRecord, Labels};
use crate::records::tree_override::TreeProperty;
use crate::unity::{Guid, Reference};
use crate::yaml::{Block, Pointer, Quick};

/// The column of an override's keys.
const COLUMN: usize = 6;
const KEY: &str = "propertyPath";
const PATH: &str = "\n      propertyPath:";

/// The guid of an instance's source. Nearly all its targets repeat the digits, which then need no
/// decoding.
#[derive(Clone, Copy)]
struct SourceGuid<'a>(&'a [u8; 32], Option<Guid>);

impl<'a, S: Simd> QuickReader<'_, 'a, S> {
    /// `marks` has the overrides that may matter.
    #[inline(always)]
    pub(super) fn instance(
        &mut self,
        block: Block<'a>,
        mut fields: Quick<'a, S>,
        marks: &[usize],
    ) -> Option<Ix<InstanceRecord>> {
        fields.next("\n  m_ObjectHideFlags: 0")?;
        fields.next("\n  serializedVersion: 2")?;
        fields.next("\n  m_Modification:")?;
        let _ = fields.next("\n    serializedVersion: 3");
        fields.next("\n    m_TransformParent:")?;
        let parent = fields.link()?;
        fields.next("\n    m_Modifications:")?;
        fields.next("\n    - target:")?;

        let legacy = block.has_type_name("Prefab");
        let (source_line, hex) = source(fields, legacy)?;
        let source = SourceGuid(hex, Guid::from_hex(hex));
        let start = self.out.instances.start();
        if self.changes(fields, source_line, source, marks).is_none() {
            self.out.instances.take_back(start);
            return None;
        }
        let node = self.out.add_node(block.id(), true);
        self.out.labels.extend(self.details.then(Labels::default));
        Some(self.out.instances.finish(start, node, parent, source.1, legacy))
    }

    /// Reads the lists, from within the first override to `source_line`.
    #[inline(always)]
    fn changes(
        &mut self,
        first: Quick<'a, S>,
        source_line: Quick<'a, S>,
        source: SourceGuid<'a>,
        marks: &[usize],
    ) -> Option<()> {
        let instances = &mut self.out.instances;
        let mut last_target = None;
        for &colon in marks {
            self.pacer.step();
            setting(instances, first, colon, source, &mut last_target, self.details)?;
        }
        // The overrides end with the lines that are indented as the last path is, or further.
        let [_, mut fields] = source_line.back_to(PATH, first)?;
        fields.skip_line()?;
        while fields.takes("\n      ") {
            fields.skip_line()?;
        }
        fields.next("\n    m_RemovedComponents:")?;
        removals(instances, &mut fields, source, TreeProperty::RemoveComponent)?;
        if fields.next("\n    m_RemovedGameObjects:").is_some() {
            removals(instances, &mut fields, source, TreeProperty::RemoveObject)?;
            fields.next("\n    m_AddedGameObjects:")?;
            additions(instances, &mut fields, source, true)?;
            fields.next("\n    m_AddedComponents:")?;
            additions(instances, &mut fields, source, false)?;
        }
        fields.next("\n").filter(|()| fields.offset() == source_line.offset() + 1)
    }
}

/// The line of the source, which with one flag in old files ends the block, and the guid's digits.
#[inline(always)]
fn source<S: Simd>(first: Quick<'_, S>, legacy: bool) -> Option<(Quick<'_, S>, &[u8; 32])> {
    let [line, mut fields] = match legacy {
        true => first.at_end()?.back_to("\n  m_ParentPrefab:", first)?,
        false => first.at_end()?.back_to("\n  m_SourcePrefab:", first)?,
    };
    let (_, hex) = fields.pointer(2)?;
    if legacy {
        fields.next("\n  m_IsPrefabParent: 0")?;
    }
    Some((line, hex.filter(|_| fields.is_done())?))
}

impl SourceGuid<'_> {
    #[inline(always)]
    fn decode(self, (file_id, hex): Pointer<'_>) -> Reference {
        let guid =
            if hex == Some(self.0) { self.1 } else { hex.and_then(|hex| Guid::from_hex(hex)) };
        Reference { file_id, guid }
    }
}

/// Keeps the override whose `propertyPath` ends at `colon`, if it is one that matters.
#[inline(always)]
fn setting<'a, S: Simd>(
    instances: &mut InstanceBuilder,
    first: Quick<'a, S>,
    colon: usize,
    source: SourceGuid<'_>,
    last_target: &mut Option<(&'a [u8], Pointer<'a>)>,
    details: bool,
) -> Option<()> {
    let line = first.moved_to(colon.checked_sub(PATH.len() - 1)?)?;
    let mut fields = line;
    if !fields.takes(PATH) {
        return (!first.moved_to(colon - KEY.len())?.takes(KEY)).then_some(());
    }
    let Some((len, path)) = fields.word(COLUMN) else {
        // No path that is kept is long, or ends in a bracket, for which newer versions quote it.
        let path = fields.value(COLUMN).first_line_text();
        let is_long = path.len() > 32 && path[0].is_ascii_alphabetic();
        return (is_long || path.ends_with(b"]'")).then_some(());
    };
    let Some(property) = Property::of(&path[..len], details) else { return Some(()) };

    // The overrides of one object come together, and equal text is the same target.
    let target = match *last_target {
        Some((text, known)) if line.follows(text) => known,
        _ => {
            let [item, mut above] = line.back_to("\n    - target:", first.moved_to(0)?)?;
            let found = above.pointer(COLUMN)?;
            above.next("\n").filter(|()| above.offset() == line.offset() + 1)?;
            *last_target = Some((item.text_to(line)?, found));
            found
        }
    };

    fields.expect("\n      value:")?;
    let value = fields.value(COLUMN);
    let kept = match property {
        Property::Active => fields.number(COLUMN).map(|on| TreeProperty::Active(on != 0)),
        Property::RootOrder => {
            fields.number(COLUMN).and_then(|at| at.try_into().ok()).map(TreeProperty::RootOrder)
        }
        Property::Axis(axis) => {
            fields.float_value(COLUMN).map(|number| TreeProperty::Axis(axis, number))
        }
        Property::Name => fields.word(COLUMN).and_then(|(len, bytes)| {
            let name = str::from_utf8(&bytes[..len]).ok()?;
            Some(TreeProperty::Name(Span::of_pushed(&mut instances.values, name)))
        }),
        _ => None,
    };
    match kept {
        Some(kept) if target.1 == Some(source.0) => instances.push_in_source(target.0, kept),
        Some(kept) => instances.push(source.decode(target), kept),
        None => instances.keep(source.decode(target), property, value).ok()?,
    }
    Some(())
}

#[inline(always)]
fn removals<S: Simd>(
    instances: &mut InstanceBuilder,
    fields: &mut Quick<'_, S>,
    source: SourceGuid<'_>,
    property: TreeProperty,
) -> Option<()> {
    if !fields.takes(" []") {
        while fields.next("\n    -").is_some() {
            instances.remove(source.decode(fields.pointer(4)?), property);
        }
    }
    Some(())
}

#[inline(always)]
fn additions<S: Simd>(
    instances: &mut InstanceBuilder,
    fields: &mut Quick<'_, S>,
    source: SourceGuid<'_>,
    adds_object: bool,
) -> Option<()> {
    if !fields.takes(" []") {
        while fields.next("\n    - targetCorrespondingSourceObject:").is_some() {
            let target = source.decode(fields.pointer(COLUMN)?);
            fields.next("\n      insertIndex: ")?;
            let index = fields.integer()?.try_into().ok()?;
            fields.next("\n      addedObject:")?;
            instances.add(target, index, fields.link()?, adds_object);
        }
    }
    Some(())
}
