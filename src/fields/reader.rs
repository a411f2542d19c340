//! Going back to the blocks that have a say in an object's fields.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::apply::{FieldOverride, InstanceOverrides, apply};
use super::entries::REGISTRY;
use super::field::{Field, FieldValue, Fields};
use super::imported;
use super::link::Link;
use super::types::{DeclaredPath, SPARE_ITEMS, TypeCache, names_of};
use crate::base::Result;
use crate::blocks::{Block, OwnedBlock, Setting, Skimmer};
use crate::hierarchy::{
    Component, FieldOrigin, Node, OverrideLevel, OwningFile, Provenance, Target,
};
use crate::project::SavedType;
use crate::scene::{BlockIx, Scene};
use crate::unity::keys::{self, KeyRole};
use crate::unity::{Cause, Guid, Reference, Severity, SyntaxError, class};

/// How many bytes of blocks a reader keeps, unless one alone is a good part of that.
const CACHE_SIZE: usize = 32 << 20;

/// Reads effective field values. It keeps the blocks that it read last, so use one for a whole
/// walk, and one for each thread. Scripts tell it the types and the former names of fields. It
/// fails with [`ErrorKind::Changed`](crate::ErrorKind::Changed) rather than read a file that has
/// changed since it was loaded.
///
/// ```
/// let scene = sceneskim::Loader::new().expand(true).open("testdata/sample/Assets/Scenes/Main.unity")?;
/// let bulb = scene.at_path("Street/Red Lamp/Arm/Bulb").unwrap();
/// let light = bulb.components().find(|component| component.name() == "Light").unwrap();
///
/// let fields = scene.field_reader().component(light)?;
/// let green = fields.get("m_Color.g").unwrap();
/// assert_eq!(green.as_str(), Some("0.1"));
/// assert_eq!(green.set_by.as_deref(), Some("Assets/Prefabs/Red Lamp.prefab"));
/// assert_eq!(fields.defined_in.as_deref(), Some("Assets/Prefabs/Bulb.prefab"));
/// # Ok::<(), sceneskim::Error>(())
/// ```
pub struct FieldReader<'s> {
    pub(super) scene: &'s Scene,
    /// Both by the guid of the file, which is `None` for the scene, and the number of the block.
    blocks: HashMap<BlockKey, Arc<OwnedBlock>>,
    overrides: HashMap<BlockKey, Arc<[(Target, FieldOverride)]>>,
    /// The bytes of the blocks in both, and of the largest.
    cached: (usize, usize),
    names: HashMap<Option<Guid>, Arc<str>>,
    pub(super) types: TypeCache<'s>,
}

type BlockKey = (Option<Guid>, BlockIx);

impl Scene {
    /// A reader of effective field values. It goes back to the file, so it fails for a scene
    /// that was loaded from a stream.
    pub fn field_reader(&self) -> FieldReader<'_> {
        let (blocks, overrides, names) = Default::default();
        let types = TypeCache::new(&self.project);
        FieldReader { scene: self, blocks, overrides, cached: (0, 0), names, types }
    }
}

impl<'s> FieldReader<'s> {
    /// The fields of a GameObject, or of an instance's root.
    pub fn object(&mut self, node: Node<'s>) -> Result<Fields> {
        let fields = self.of_object(node, None);
        self.scene.input.check_unchanged().and(fields)
    }

    /// The fields of a component.
    pub fn component(&mut self, component: Component<'s>) -> Result<Fields> {
        let fields = self.of_component(component, None);
        self.scene.input.check_unchanged().and(fields)
    }

    /// [`Self::object`], which may leave out all but the sorted top-level keys `only`. The caller
    /// checks in the end that the scene's file has not changed.
    pub(crate) fn of_object(&mut self, node: Node<'s>, only: Option<&[&str]>) -> Result<Fields> {
        let mut fields = self.read(&Provenance::of_object(node), class::GAME_OBJECT, None, only)?;
        // The root of a source takes the name of its file, whatever its block says.
        if let FieldValue::Mapping(entries) = &mut fields.root.value
            && let Some((_, name)) = entries.iter_mut().find(|(key, _)| key == "m_Name")
        {
            name.value = FieldValue::Scalar(node.name().into());
        }
        Ok(fields)
    }

    pub(crate) fn of_component(
        &mut self,
        component: Component<'s>,
        only: Option<&[&str]>,
    ) -> Result<Fields> {
        let of = self.types.of_component(component);
        self.read(&Provenance::of_component(component), component.class_id(), of.as_ref(), only)
    }

    /// What a path means in a component, or with `None` in a GameObject.
    pub(crate) fn declared(
        &mut self,
        component: Option<Component<'s>>,
        path: &str,
    ) -> DeclaredPath {
        DeclaredPath::new(component.and_then(|it| self.types.of_component(it)).as_ref(), path)
    }

    /// The overridden fields of the root transform of an instance whose source cannot be read.
    pub(crate) fn of_unreadable_transform(&mut self, node: Node<'s>) -> Result<Fields> {
        self.read(&Provenance::of_unreadable_transform(node), class::TRANSFORM, None, None)
    }

    pub(super) fn read(
        &mut self,
        provenance: &Provenance<'s>,
        class_id: u32,
        of: Option<&SavedType>,
        only: Option<&[&str]>,
    ) -> Result<Fields> {
        let is_renamed = |key: &&str| names_of(of, key).nth(1).is_some();
        let widened = only.filter(|keys| keys.iter().any(is_renamed)).map(|keys| {
            Vec::from_iter(keys.iter().flat_map(|key| names_of(of, key)).collect::<BTreeSet<_>>())
        });
        let only = widened.as_deref().or(only);
        // The links of a block in a source would say nothing of the scene.
        let is_link = |key: &str| keys::role(class_id, key).is_some_and(KeyRole::is_structural);
        let base = match provenance.base {
            FieldOrigin::Block(file, number) => Some(self.block(file, number)?),
            _ => None,
        };
        // An override of any field may lead on to a managed reference, and one to it elsewhere.
        let has_registry = |block: &Arc<OwnedBlock>| {
            block.entries_among(&[REGISTRY]).is_ok_and(|found| !found.is_empty())
        };
        let may_lead_on = class_id == class::MONO_BEHAVIOUR && !provenance.levels.is_empty();
        let is_whole = only.is_none() || may_lead_on && base.as_ref().is_some_and(has_registry);
        let only = only.unwrap_or_default();
        let keep = |key: &str| is_whole && !is_link(key) || only.binary_search(&key).is_ok();
        let link = |depth| move |to| Link::new(to, |id| provenance.scene_id(depth, id));
        let (root, defined_in) = match (provenance.base, base) {
            (FieldOrigin::Block(file, _), Some(owned)) => {
                let link = link(provenance.levels.len());
                let root = self.parse(file, &owned, |block| {
                    if is_whole {
                        expect_sound(block)?;
                        return Field::of_block(block.fields(), &keep, &link);
                    }
                    let entries = owned.entries_among(only)?;
                    // Only a key that is there twice makes all the rest worth parsing.
                    if entries.len() > only.len() {
                        expect_sound(block)?;
                    }
                    Field::of_entries(entries.into_iter().map(Ok), &link)
                })?;
                (root, Some(self.name(file)))
            }
            (origin, _) => (imported::fields_of(origin, class_id, &keep, self.scene)?, None),
        };
        let mut fields = Fields { root, defined_in, unapplied: Vec::new() };
        if of.is_some() {
            self.types.conform(&mut fields.root, of, &mut { SPARE_ITEMS });
        }
        let levels = || provenance.levels.iter().enumerate().rev();
        let all =
            levels().map(|(_, level)| self.overrides_of(level)).collect::<Result<Vec<_>>>()?;
        let instances = levels().zip(&all).map(|((depth, level), all)| InstanceOverrides {
            overrides: aimed_at(all, level.target).filter(|found| keep(found.key())).collect(),
            file: self.name(level.file),
            link: link(depth),
        });
        apply(&mut fields, of, &instances.collect::<Vec<_>>(), &mut self.types);
        Ok(fields)
    }

    /// Whether the scene's own file overrides anything under one of the top-level `keys`.
    pub(crate) fn is_overridden(
        &mut self,
        provenance: &Provenance<'s>,
        keys: &[String],
    ) -> Result<bool> {
        let Some(level) = provenance.levels.first() else { return Ok(false) };
        let is_among = |found: &FieldOverride| keys.iter().any(|key| key == found.key());
        Ok(aimed_at(&self.overrides_of(level)?, level.target).any(is_among))
    }

    /// What the sources of a component say of it, without the scene's own file. `saved` reads its
    /// block if it has one, and `overridden` gets the path of each override.
    pub(crate) fn in_sources<T>(
        &mut self,
        component: Component<'s>,
        saved: impl FnOnce(Block<'_>) -> Result<T, SyntaxError>,
        mut overridden: impl FnMut(&str),
    ) -> Result<Option<T>> {
        let Provenance { levels, base } = Provenance::of_component(component);
        for level in levels.iter().skip(1) {
            aimed_at(&self.overrides_of(level)?, level.target).for_each(|it| overridden(&it.path));
        }
        let FieldOrigin::Block(file, number) = base else { return Ok(None) };
        let block = self.block(file, number)?;
        self.parse(file, &block, saved).map(Some)
    }

    /// What [`Field::set_by`] is for an override in the scene's own file.
    pub(crate) fn own_file(&mut self) -> Arc<str> {
        self.name(self.scene.own_file())
    }

    /// The overrides of an instance that hit something, sorted by target.
    fn overrides_of(
        &mut self,
        level: &OverrideLevel<'s>,
    ) -> Result<Arc<[(Target, FieldOverride)]>> {
        let key = (level.file.guid(), level.block);
        if let Some(known) = self.overrides.get(&key) {
            return Ok(known.clone());
        }
        let owned = self.block(level.file, level.block)?;
        let mut found = self.parse(level.file, &owned, |block| {
            expect_sound(block)?;
            let mut found = Vec::new();
            for setting in block.settings() {
                let (target, Setting { path, value, object }) = setting?;
                let Some(target) = level.locate(target) else { continue };
                let object =
                    object.map_or(Ok(Reference::default()), |object| object.as_reference())?;
                found.push((
                    target,
                    FieldOverride {
                        path: path.as_str()?.into(),
                        value: value.as_str()?.into(),
                        object,
                    },
                ));
            }
            Ok(found)
        })?;
        found.sort_by_key(|(target, _)| *target);
        self.blocks.remove(&key);
        Ok(self.overrides.entry(key).or_insert(found.into()).clone())
    }

    fn parse<T>(
        &self,
        file: OwningFile<'s>,
        block: &OwnedBlock,
        parse: impl FnOnce(Block<'_>) -> Result<T, SyntaxError>,
    ) -> Result<T> {
        let path = file.path().unwrap_or(self.scene.path());
        block.parse(parse).map_err(|error| error.in_file(path))
    }

    fn block(&mut self, file: OwningFile<'s>, number: BlockIx) -> Result<Arc<OwnedBlock>> {
        if let Some(known) = self.blocks.get(&(file.guid(), number)) {
            return Ok(known.clone());
        }
        let block = Arc::new(self.scene.block_in(file, number)?);
        let len = block.block().bytes().len();
        if self.cached.0 > CACHE_SIZE + 4 * self.cached.1 {
            (self.blocks, self.overrides, self.cached) = Default::default();
        }
        self.cached = (self.cached.0 + len, self.cached.1.max(len));
        // A block of the scene serves one object, and one of a source serves every instance.
        if file.prefab.is_some() {
            self.blocks.insert((file.guid(), number), block.clone());
        }
        Ok(block)
    }

    fn name(&mut self, file: OwningFile<'s>) -> Arc<str> {
        let name = || match file.prefab.and_then(|prefab| prefab.path()) {
            Some(path) => path.into(),
            None => self.scene.relative_path().into(),
        };
        self.names.entry(file.guid()).or_insert_with(name).clone()
    }
}

impl std::fmt::Debug for FieldReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FieldReader").field("scene", self.scene).finish_non_exhaustive()
    }
}

/// Fails on any fault of the block that is an error.
fn expect_sound(block: Block<'_>) -> Result<(), SyntaxError> {
    let error = Skimmer::default().validate(block).err();
    error.filter(|error| Cause::Text(error.fault).severity() == Severity::Error).map_or(Ok(()), Err)
}

/// Those of an instance's sorted overrides that have this target.
fn aimed_at(
    all: &[(Target, FieldOverride)],
    target: Target,
) -> impl Iterator<Item = &FieldOverride> {
    let own = all[all.partition_point(|(other, _)| *other < target)..].iter();
    own.take_while(move |(other, _)| *other == target).map(|(_, found)| found)
}
