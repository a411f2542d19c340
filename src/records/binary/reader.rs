//! Turning the objects of a binary file into records.

use foldhash::HashMap;

use super::keys::{FieldKey, Reading};
use crate::base::Ix;
use crate::binary::{Layout, Object, ObjectChunk, Route, ScriptNames, Walk};
use crate::files::HEAD;
use crate::records::builder::RecordBuilder;
use crate::records::record::{BlockEntry, ClassKey, Labels, Role, RootOrder};
use crate::unity::keys::KeyRole;
use crate::unity::{
    Cause, Fault, FileId, Parsed, Placement, Problem, Reference, SyntaxError, class,
};

type Routes<'a> = HashMap<(*const Layout, Reading), Route<'a, FieldKey>>;

/// Reads a chunk into `out`, and returns how many objects it has.
pub(crate) fn read_chunk(out: &mut RecordBuilder, chunk: ObjectChunk<'_>, details: bool) -> u64 {
    if out.classes.is_crowded() {
        out.classes = Default::default();
    }
    let mut routes = Routes::default();
    for (number, object) in chunk.objects().enumerate() {
        let lens = [out.listed.len(), out.children.len()];
        let mut reader = ObjectReader { out, details, fault: None };
        let (role, fault) = (reader.read(object, &mut routes), reader.fault);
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
pub(crate) fn name_scripts(classes: &mut [ClassKey], names: &mut ScriptNames<'_>) {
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

/// An object, and the way to its fields.
#[derive(Clone, Copy)]
struct RoutedObject<'r, 'a> {
    object: Object<'a>,
    walk: Walk<'a>,
    route: &'r Route<'a, FieldKey>,
}

#[inline(always)]
fn link<'a>(walk: &mut Walk<'a>, field: &'a Layout) -> Parsed<FileId> {
    Ok(walk.read(field)?.as_reference()?.file_id)
}

const LACKING: SyntaxError = SyntaxError { at: 0, fault: Fault::NoLayout };

impl ObjectReader<'_> {
    #[inline(always)]
    fn read<'a>(&mut self, object: Object<'a>, routes: &mut Routes<'a>) -> Parsed<Role> {
        let reading = Reading::of(object);
        let is_component = matches!(reading, Reading::Script | Reading::Component);
        // Only a short object is sure to be here whole, wherever the chunks are cut.
        let (walk, layout) = if is_component { object.head(HEAD) } else { object }.walk()?;
        let route = routes.entry((layout, reading));
        let route = route.or_insert_with(|| reading.route(layout, self.details));
        let routed = RoutedObject { object, walk, route };
        match reading {
            Reading::Stripped => self.stripped(routed),
            Reading::GameObject => self.game_object(routed),
            Reading::Transform => self.transform(routed),
            Reading::Instance => self.instance(object),
            Reading::Roots => self.scene_roots(routed),
            Reading::Script | Reading::Component => self.component(routed),
        }
    }

    #[inline(always)]
    fn game_object(
        &mut self,
        RoutedObject { object, walk, route }: RoutedObject<'_, '_>,
    ) -> Parsed<Role> {
        let (mut name, mut active, mut layer, mut tag) = (&[][..], true, None, None);
        route.follow(walk, |walk, field, key| {
            match key {
                FieldKey::Name => name = walk.read(field)?.as_bytes()?,
                FieldKey::Active => active = walk.read(field)?.as_i64()? != 0,
                FieldKey::Layer => layer = walk.read(field)?.as_i64()?.try_into().ok(),
                FieldKey::Tag => tag = walk.read(field)?.tag(),
                // The link is the last field of an item of `m_Component`, in any version.
                _ => walk.items(field, |walk, item| {
                    let mut last = None;
                    walk.fields(item, |walk, part| walk.read(part).map(|part| last = Some(part)))?;
                    last.ok_or(LACKING)?
                        .as_reference()
                        .map(|to| self.out.list_component(to.file_id))
                })?,
            }
            Ok(())
        })?;
        if self.details {
            let tag = tag.map(|tag| self.out.add_tag(tag.as_bytes()));
            self.out.labels.push(Labels { layer, tag });
        }
        match name.is_ascii() {
            true => self.out.names.extend_from_slice(name),
            false => self.out.names.extend_from_slice(String::from_utf8_lossy(name).as_bytes()),
        }
        Ok(self.out.add_object(object.id(), active))
    }

    #[inline(always)]
    fn transform(
        &mut self,
        RoutedObject { object, walk, route }: RoutedObject<'_, '_>,
    ) -> Parsed<Role> {
        let rect = object.class_id() == class::RECT_TRANSFORM;
        let (mut owner, mut father, mut instance) = (None, None, FileId::NULL);
        let (mut order, mut placement) = (RootOrder::UNSET, Placement::unknown(rect));
        route.follow(walk, |walk, field, key| {
            match key {
                FieldKey::Role(KeyRole::Owner) => owner = Some(link(walk, field)?),
                FieldKey::Role(KeyRole::Parent) => father = Some(link(walk, field)?),
                FieldKey::Role(KeyRole::Instance) => instance = link(walk, field)?,
                FieldKey::Role(KeyRole::RootOrder) => {
                    order = RootOrder::new(walk.read(field)?.as_i64()?)
                }
                FieldKey::Vector(vector) => walk.fields(field, |walk, part| {
                    let number = walk.read(part)?.as_f32()?;
                    let axis = Placement::axis_in(vector, part.name.as_bytes());
                    axis.into_iter().for_each(|axis| placement.set(axis, number));
                    Ok(())
                })?,
                _ => {
                    walk.items(field, |walk, it| link(walk, it).map(|id| self.out.list_child(id)))?
                }
            }
            Ok(())
        })?;
        let ids = [object.id(), owner.ok_or(LACKING)?, father.ok_or(LACKING)?];
        self.out.add_inlined(instance);
        if self.details {
            self.out.placements.push(placement);
        }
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

    #[inline(always)]
    fn component(
        &mut self,
        RoutedObject { object, walk, route }: RoutedObject<'_, '_>,
    ) -> Parsed<Role> {
        let class_id = object.class_id();
        let class = self.out.classes.plain(class_id, || object.type_name());
        let Some(mut class) = class else { return Ok(Role::Other) };
        let (mut owner, mut enabled, mut script, mut hint) = (None, true, None, &[][..]);
        route.follow(walk, |walk, field, key| {
            match key {
                FieldKey::Role(KeyRole::Owner) => owner = Some(link(walk, field)?),
                FieldKey::Enabled => enabled = walk.read(field)?.as_i64()? != 0,
                FieldKey::Identifier => hint = walk.read(field)?.as_bytes()?,
                _ => script = Some(walk.read(field)?),
            }
            Ok(())
        })?;
        // In a build, nothing tells whether a class that we do not know is a component.
        let is_known = || class::by_id(class_id).is_some();
        match owner {
            None if !is_known() => return Ok(Role::Other),
            Some(owner) if !object.is_built() || is_known() => self.out.add_owner(owner),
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
        Ok(Role::Component { class, enabled })
    }

    fn scene_roots(
        &mut self,
        RoutedObject { walk, route, .. }: RoutedObject<'_, '_>,
    ) -> Parsed<Role> {
        let mut roots = Vec::new();
        route.follow(walk, |walk, field, _| {
            walk.items(field, |walk, root| link(walk, root).map(|id| roots.push(id)))
        })?;
        let block = self.out.block();
        self.out.roots.get_or_insert((block, roots));
        Ok(Role::Other)
    }

    fn stripped(&mut self, RoutedObject { walk, route, .. }: RoutedObject<'_, '_>) -> Parsed<Role> {
        let (mut instance, mut source) = (None, FileId::NULL);
        route.follow(walk, |walk, field, key| {
            match key {
                FieldKey::Role(KeyRole::Instance) => instance = Some(link(walk, field)?),
                _ => source = link(walk, field)?,
            }
            Ok(())
        })?;
        Ok(self.out.add_stripped(instance.ok_or(LACKING)?, source))
    }
}
