//! The blocks that are spelt exactly as Unity spells them, which is nearly all.
//!
//! Each reader here gives the records that its twin in `reader` would give, or else `None` and
//! leaves none behind. It looks for the same keys in the same order, and so finds the same ones.

use fearless_simd::Simd;

use super::learnt::LearntScripts;
use super::pacer::Pacer;
use crate::base::Ix;
use crate::files::HEAD;
use crate::records::builder::RecordBuilder;
use crate::records::record::{BlockEntry, ClassKey, Labels, Role, RootOrder};
use crate::unity::{FileId, Placement, class};
use crate::yaml::{Block, Quick, Splitter};

/// The column of a block's own keys.
const TOP: usize = 2;

pub(super) struct QuickReader<'s, 'a, S> {
    pub(super) simd: S,
    pub(super) chunk: &'a [u8],
    pub(super) out: &'s mut RecordBuilder,
    pub(super) scripts: &'s mut LearntScripts,
    pub(super) pacer: &'s mut Pacer,
    pub(super) details: bool,
}

impl<'a, S: Simd> QuickReader<'_, 'a, S> {
    /// Adds the block's entry and its records. `line` is that of its header.
    #[inline(always)]
    pub(super) fn read(
        mut self,
        block: Block<'a>,
        line: usize,
        splitter: &Splitter<'_>,
    ) -> Option<()> {
        let (fields, own) = Quick::new(self.simd, self.chunk, block)?;
        let entry = BlockEntry::new(block.id(), block.offset(), line);
        // Of other long blocks, the plain reader knows how much a chunk is sure to have.
        let is_short = block.bytes().len() <= HEAD;
        // Each arm packs its own role, or that would take a second jump, as hard to predict.
        let entry = match block.class_id() {
            _ if block.is_stripped() => entry.with(self.stripped(is_short.then_some(fields)?)?),
            class::GAME_OBJECT => {
                let (listed, names) = (self.out.listed.len(), self.out.names.len());
                let Some(role) = self.game_object(block.id(), own.unwrap_or(fields)) else {
                    self.out.listed.truncate(listed);
                    self.out.names.truncate(names);
                    return None;
                };
                entry.with(role)
            }
            class::TRANSFORM | class::RECT_TRANSFORM => {
                let children = self.out.children.len();
                let Some(role) = self.transform(block, fields, own) else {
                    self.out.children.truncate(children);
                    return None;
                };
                entry.with(role)
            }
            class::PREFAB_INSTANCE => {
                entry.with(Role::Instance(self.instance(block, fields, splitter.marks(block))?))
            }
            class_id => match self.out.classes.recent(class_id)? {
                Some(class) => entry.with(self.component(
                    class_id,
                    class,
                    is_short.then_some(own.unwrap_or(fields))?,
                )?),
                None => entry,
            },
        };
        self.out.entries.push(entry);
        Some(())
    }

    #[inline(always)]
    fn game_object(&mut self, id: FileId, mut fields: Quick<'a, S>) -> Option<Role> {
        if !fields.takes("\n  serializedVersion: 6\n  m_Component:") {
            fields.find("\n  m_Component:")?;
        }
        while fields.next("\n  - ").is_some() {
            // Before Unity 5.5, the key was the component's class ID.
            if !fields.takes("component:") {
                fields.small_integer()?;
                fields.expect(":")?;
            }
            self.out.list_component(fields.link()?);
        }
        fields.next("\n  m_Layer: ")?;
        let layer = fields.small_integer()?;
        fields.next("\n  m_Name:")?;
        let names = &mut self.out.names;
        match fields.word(TOP) {
            Some((len, bytes)) => {
                // A copy of fixed size needs no branch on the length.
                names.extend_from_slice(bytes);
                names.truncate(names.len() - bytes.len() + len);
            }
            None => names.extend_from_slice(fields.value(TOP).as_str().ok()?.as_bytes()),
        }
        let mut tag = fields;
        fields.find("\n  m_IsActive:")?;
        let active = fields.number(TOP)? != 0;
        tag.lacks_all(["\n  m_Component:", "\n  m_Name:"]).filter(|()| fields.is_done())?;
        if self.details {
            tag.find("\n  m_TagString:")?;
            let (len, bytes) = tag.word(TOP)?;
            let tag = Some(self.out.add_tag(&bytes[..len]));
            self.out.labels.push(Labels { layer: Some(layer), tag });
        }
        Some(self.out.add_object(id, active))
    }

    #[inline(always)]
    fn transform(
        &mut self,
        block: Block<'a>,
        start: Quick<'a, S>,
        own: Option<Quick<'a, S>>,
    ) -> Option<Role> {
        let (mut fields, rect) = (own.unwrap_or(start), block.class_id() == class::RECT_TRANSFORM);
        let instance = if own.is_some() { FileId::NULL } else { instance_of(start)? };
        let owner = owner(&mut fields)?;
        let placement = if self.details { Some(placement(fields, rect)?) } else { None };
        fields.find("\n  m_Children:")?;
        if !fields.takes(" []") {
            while fields.next("\n  -").is_some() {
                self.out.list_child(fields.link()?);
            }
        }
        fields.next("\n  m_Father:")?;
        let father = fields.link()?;
        fields.ends_field(TOP)?;
        let order = match fields.takes("\n  m_RootOrder:") {
            true => RootOrder::new(fields.number(TOP)?),
            false => own.unwrap_or(start).lacks("\n  m_RootOrder:").map(|()| RootOrder::UNSET)?,
        };
        fields.lacks_all(["\n  m_Children:", "\n  m_Father:", "\n  m_RootOrder:"])?;
        self.out.add_inlined(instance);
        self.out.placements.extend(placement);
        Some(self.out.add_transform([block.id(), owner, father], order, rect))
    }

    #[inline(always)]
    fn component(
        &mut self,
        class_id: u32,
        mut class: Ix<ClassKey>,
        start: Quick<'a, S>,
    ) -> Option<Role> {
        let mut fields = start;
        let (owner, mut enabled) = (owner(&mut fields)?, true);
        if self.details {
            let mut flag = fields;
            match flag.takes("\n  m_Enabled:") || flag.seek("\n  m_Enabled:")? {
                true => enabled = flag.number(TOP)? != 0,
                false => start.lacks("\n  m_Enabled:")?,
            }
        }
        if class_id == class::MONO_BEHAVIOUR {
            if !fields.takes("\n  m_Enabled: 1\n  m_EditorHideFlags: 0\n  m_Script:") {
                fields.find("\n  m_Script:")?;
            }
            class = match self.scripts.class(fields) {
                Some(known) => known,
                None => self.new_script(fields)?,
            };
        }
        self.out.add_owner(owner);
        Some(Role::Component { class, enabled })
    }

    #[inline(always)]
    fn new_script(&mut self, script: Quick<'a, S>) -> Option<Ix<ClassKey>> {
        let mut fields = script;
        let reference = fields.reference(TOP)?;
        fields.ends_field(TOP)?;
        fields.find("\n  m_EditorClassIdentifier:")?;
        let (text, hint) = (script.text_through(fields)?, fields.value(TOP).first_line_text());
        let class = self.out.classes.of(class::MONO_BEHAVIOUR, reference, hint)?;
        self.scripts.learn(text, class);
        Some(class)
    }

    #[inline(always)]
    fn stripped(&mut self, start: Quick<'a, S>) -> Option<Role> {
        let mut fields = start;
        let is_old = !fields.takes("\n  m_CorrespondingSourceObject:");
        if is_old {
            start.lacks("\n  m_CorrespondingSourceObject:")?;
            start.lacks("\n  m_PrefabInstance:")?;
            fields.expect("\n  m_PrefabParentObject:")?;
        }
        let (source, _) = fields.pointer(TOP)?;
        if is_old {
            fields.next("\n  m_PrefabInternal:")
        } else {
            fields.next("\n  m_PrefabInstance:")
        }?;
        let instance = fields.link()?;
        fields.ends_field(TOP)?;
        Some(self.out.add_stripped(instance, source))
    }
}

/// Reads on to the end of `m_GameObject`.
#[inline(always)]
fn owner<S: Simd>(fields: &mut Quick<'_, S>) -> Option<FileId> {
    if !fields.takes("\n  m_GameObject:") {
        fields.find("\n  m_GameObject:")?;
    }
    let owner = fields.link()?;
    fields.ends_field(TOP).map(|()| owner)
}

/// The instance that a block is part of.
#[inline(always)]
fn instance_of<S: Simd>(mut fields: Quick<'_, S>) -> Option<FileId> {
    if !fields.seek("\n  m_PrefabInstance:")? {
        fields.find("\n  m_PrefabInternal:")?;
    }
    let instance = fields.link()?;
    fields.ends_field(TOP).map(|()| instance)
}

#[inline(always)]
fn placement<S: Simd>(mut fields: Quick<'_, S>, rect: bool) -> Option<Placement> {
    // Since Unity 2022.3.
    let _ = fields.next("\n  serializedVersion: 2");
    fields.next("\n  m_LocalRotation:")?;
    let rotation = match fields.takes(" {x: 0, y: 0, z: 0, w: 1}") {
        true => [0.0, 0.0, 0.0, 1.0],
        false => vector(&mut fields)?,
    };
    fields.next("\n  m_LocalPosition:")?;
    let position =
        if fields.takes(" {x: 0, y: 0, z: 0}") { [0.0; 3] } else { vector(&mut fields)? };
    fields.next("\n  m_LocalScale:")?;
    let scale = if fields.takes(" {x: 1, y: 1, z: 1}") { [1.0; 3] } else { vector(&mut fields)? };
    let mut placement = Placement::new(position, rotation, scale);
    if rect {
        fields.ends_field(TOP)?;
        fields.find("\n  m_AnchoredPosition:")?;
        placement.anchor_at(vector(&mut fields)?);
    }
    fields.ends_field(TOP).map(|()| placement)
}

#[inline(always)]
fn vector<const N: usize, S: Simd>(fields: &mut Quick<'_, S>) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for (number, key) in numbers.iter_mut().zip([b" {x: ", b", y: ", b", z: ", b", w: "]) {
        fields.expect(key)?;
        *number = fields.float()?;
    }
    fields.expect("}").map(|()| numbers)
}
