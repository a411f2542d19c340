//! Turning the objects of a binary file into records.

use crate::base::Ix;
use crate::binary::{BinaryValue, Layout, Object, ObjectChunk, ScriptNames, Walk};
use crate::blocks::Parsed;
use crate::files::HEAD;
use crate::records::builder::RecordBuilder;
use crate::records::record::{BlockEntry, ClassKey, Labels, Role, RootOrder};
use crate::unity::{Cause, Fault, FileId, Placement, Problem, Reference, SyntaxError, class};

/// Reads a chunk into `out`, and returns how many objects it has.
pub(crate) fn read_chunk(out: &mut RecordBuilder, chunk: ObjectChunk<'_>, details: bool) -> u64 {
    if out.classes.is_crowded() {
        out.classes = Default::default();
    }
    for (number, object) in chunk.objects().enumerate() {
        let lens = [out.listed.len(), out.children.len()];
        let mut reader = ObjectReader { out, details, fault: None };
        let (role, fault) = (reader.read(object), reader.fault);
        let offset = object.start() - chunk.offset;
        if let Some(SyntaxError { at, fault }) = role.err().or(fault) {
            let (cause, line) = (Cause::Text(fault), number as u64);
            out.problems.push(Problem::new(cause, object.id(), line, offset + at as u64));
        }
        // Links from damaged bytes would lead anywhere.
        if role.is_err() {
            out.listed.truncate(lens[0]);
            out.children.truncate(lens[1]);
        }
        let entry = BlockEntry::new(object.id(), offset as usize, number);
        out.entries.push(entry.with(role.unwrap_or(Role::Other)));
    }
    chunk.objects().len() as u64
}

/// Replaces the file that holds each script of a build by the script's class.
pub(crate) fn name_scripts(classes: &mut [ClassKey], mut names: ScriptNames<'_>) {
    let is_built = |key: &&mut ClassKey| key.script.guid.is_none() && !key.script.file_id.is_null();
    for key in classes.iter_mut().filter(is_built) {
        key.hint = names.identifier(key.hint.as_deref(), key.script.file_id).map(Into::into);
    }
}

struct ObjectReader<'r> {
    out: &'r mut RecordBuilder,
    details: bool,
    /// A fault that leaves the object its role.
    fault: Option<SyntaxError>,
}

/// Hands each of an object's own fields to `each`, which must pass it.
#[inline(always)]
fn read_all<'a>(
    object: Object<'a>,
    each: impl FnMut(&mut Walk<'a>, &'a Layout) -> Parsed<()>,
) -> Parsed<()> {
    let (mut walk, layout) = object.walk()?;
    walk.fields(layout, each).and(walk.expect_end())
}

#[inline(always)]
fn link<'a>(walk: &mut Walk<'a>, field: &'a Layout) -> Parsed<FileId> {
    Ok(walk.read(field)?.as_reference()?.file_id)
}

const LACKING: SyntaxError = SyntaxError { at: 0, fault: Fault::NoLayout };

impl ObjectReader<'_> {
    #[inline(always)]
    fn read(&mut self, object: Object<'_>) -> Parsed<Role> {
        match object.class_id() {
            _ if object.is_stripped() => self.stripped(object),
            class::GAME_OBJECT => self.game_object(object),
            class::TRANSFORM | class::RECT_TRANSFORM => self.transform(object),
            class::PREFAB_INSTANCE => self.instance(object),
            class::SCENE_ROOTS => self.scene_roots(object),
            _ => self.component(object.head(HEAD)),
        }
    }

    fn game_object(&mut self, object: Object<'_>) -> Parsed<Role> {
        let (mut name, mut active, mut layer, mut tag) = (&[][..], true, None, None);
        read_all(object, |walk, field| {
            match &*field.name {
                // The link is the last of an item's fields, in any version.
                "m_Component" => walk.items(field, |walk, item| {
                    let mut last = None;
                    walk.fields(item, |walk, part| walk.read(part).map(|part| last = Some(part)))?;
                    last.ok_or(LACKING)?
                        .as_reference()
                        .map(|to| self.out.list_component(to.file_id))
                })?,
                "m_Name" => name = walk.read(field)?.as_bytes()?,
                "m_IsActive" => active = walk.read(field)?.as_i64()? != 0,
                "m_Layer" if self.details => layer = walk.read(field)?.as_i64()?.try_into().ok(),
                "m_TagString" if self.details => tag = walk.read(field)?.tag(),
                _ => walk.pass(field)?,
            }
            Ok(())
        })?;
        if self.details {
            let tag = tag.map(|tag| self.out.add_tag(tag.as_bytes()));
            self.out.labels.push(Labels { layer, tag });
        }
        self.out.names.extend_from_slice(String::from_utf8_lossy(name).as_bytes());
        Ok(self.out.add_object(object.id(), active))
    }

    fn transform(&mut self, object: Object<'_>) -> Parsed<Role> {
        let rect = object.class_id() == class::RECT_TRANSFORM;
        let (mut owner, mut father, mut instance) = (None, None, FileId::NULL);
        let (mut order, mut placement) = (RootOrder::UNSET, Placement::unknown(rect));
        read_all(object, |walk, field| {
            match &*field.name {
                "m_GameObject" => owner = Some(link(walk, field)?),
                "m_Father" => father = Some(link(walk, field)?),
                "m_PrefabInstance" | "m_PrefabInternal" => instance = link(walk, field)?,
                "m_RootOrder" => order = RootOrder::new(walk.read(field)?.as_i64()?),
                "m_Children" => {
                    walk.items(field, |walk, child| {
                        link(walk, child).map(|id| self.out.list_child(id))
                    })?;
                }
                key if self.details => match placement.keys().find(|&(_, own)| own == key) {
                    Some((vector, _)) => walk.fields(field, |walk, part| {
                        let number = walk.read(part)?.as_f32()?;
                        let axis = Placement::axis_in(vector, part.name.as_bytes());
                        axis.into_iter().for_each(|axis| placement.set(axis, number));
                        Ok(())
                    })?,
                    None => walk.pass(field)?,
                },
                _ => walk.pass(field)?,
            }
            Ok(())
        })?;
        let ids = [object.id(), owner.ok_or(LACKING)?, father.ok_or(LACKING)?];
        self.out.add_inlined(instance);
        self.out.placements.extend(self.details.then_some(placement));
        Ok(self.out.add_transform(ids, order, rect))
    }

    fn instance(&mut self, object: Object<'_>) -> Parsed<Role> {
        let (record, node) =
            (Ix::new(self.out.instances.records.len()), Ix::new(self.out.nodes.len()));
        if !self.out.instances.read_object(object, node, self.details, &mut self.fault)? {
            return Ok(Role::Other);
        }
        Ok(self.out.add_instance(object.id(), record, self.details))
    }

    /// Reads no further than the last field that matters.
    fn component(&mut self, object: Object<'_>) -> Parsed<Role> {
        let class_id = object.class_id();
        let (mut walk, layout) = object.walk()?;
        let class = self.out.classes.plain(class_id, || object.type_name());
        let Some(mut class) = class else { return Ok(Role::Other) };
        let is_script = class_id == class::MONO_BEHAVIOUR;
        let last = match () {
            _ if is_script && !object.is_built() => "m_EditorClassIdentifier",
            _ if is_script => "m_Script",
            _ if self.details && layout.has_field("m_Enabled") => "m_Enabled",
            _ => "m_GameObject",
        };
        let (mut owner, mut enabled, mut script, mut hint) =
            (None, true, None::<BinaryValue<'_>>, &[][..]);
        for field in layout.fields() {
            match &*field.name {
                "m_GameObject" if owner.is_none() => owner = Some(link(&mut walk, field)?),
                "m_Enabled" if script.is_none() => enabled = walk.read(field)?.as_i64()? != 0,
                "m_Script" if is_script && script.is_none() => script = Some(walk.read(field)?),
                "m_EditorClassIdentifier" if is_script => hint = walk.read(field)?.as_bytes()?,
                // Before Unity 4.3 a script's own fields follow its name.
                "m_Name" if is_script && !layout.has_field(last) => break,
                _ => walk.pass(field)?,
            }
            if &*field.name == last {
                break;
            }
        }
        // In a build, nothing tells whether a class that we do not know is a component.
        match (owner, class::by_id(class_id).is_some()) {
            (None, false) => return Ok(Role::Other),
            (Some(owner), is_known) if is_known || !object.is_built() => self.out.add_owner(owner),
            _ => {}
        }
        if let Some(script) = script {
            let (to, hint) = match object.is_built() {
                true => script.as_built_reference().map(|(holder, file_id)| {
                    (Reference { file_id, guid: None }, holder.unwrap_or_default().as_bytes())
                })?,
                false => (script.as_reference()?, hint),
            };
            class = self.out.classes.of(class_id, to, hint).unwrap_or(class);
        }
        Ok(Role::Component { class, enabled: enabled || !self.details })
    }

    fn scene_roots(&mut self, object: Object<'_>) -> Parsed<Role> {
        let mut roots = Vec::new();
        read_all(object, |walk, field| match &*field.name {
            "m_Roots" => walk.items(field, |walk, root| link(walk, root).map(|id| roots.push(id))),
            _ => walk.pass(field),
        })?;
        let block = self.out.block();
        self.out.roots.get_or_insert((block, roots));
        Ok(Role::Other)
    }

    fn stripped(&mut self, object: Object<'_>) -> Parsed<Role> {
        let (mut instance, mut source) = (None, FileId::NULL);
        read_all(object, |walk, field| {
            match &*field.name {
                "m_CorrespondingSourceObject" | "m_PrefabParentObject" => {
                    source = link(walk, field)?
                }
                "m_PrefabInstance" | "m_PrefabInternal" => instance = Some(link(walk, field)?),
                _ => walk.pass(field)?,
            }
            Ok(())
        })?;
        Ok(self.out.add_stripped(instance.ok_or(LACKING)?, source))
    }
}
