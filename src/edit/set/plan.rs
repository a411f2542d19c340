//! What one assignment means for one object: the values to write, and the blocks that take them.

use std::sync::OnceLock;

use super::assignment::{Assignment, refusal};
use super::leaves::{Leaf, leaves};
use super::link::LinkTarget;
use super::scalar;
use super::write::{FieldIdentity, FieldStep, NewValue, PlannedWrite, WritePlace, path_of};
use crate::analysis::diff::{Change, ChangeKind};
use crate::analysis::find::Query;
use crate::base::{Error, Result};
use crate::fields::{DeclaredPath, Field, FieldReader, FieldValue, Fields, Link, LooseObject};
use crate::files::{AssetType, absolute};
use crate::hierarchy::{Component, FieldOrigin, Found, OverrideLevel, Provenance};
use crate::project::{SavedLayout, SavedType};
use crate::scene::{BlockIx, Loader, Scene};
use crate::unity::{class, keys};

/// The numbers that Unity gives a model's objects and renderers, and that no file shows.
const OF_MODEL_OBJECTS: &str = "m_StaticEditorFlags m_NavMeshLayer";
const OF_MODEL_RENDERERS: &str = "m_Enabled m_CastShadows m_ReceiveShadows m_DynamicOccludee \
    m_MotionVectors m_LightProbeUsage m_ReflectionProbeUsage m_RenderingLayerMask m_ScaleInLightmap \
    m_ReceiveGI m_SortingLayerID m_SortingOrder";

const ROTATION: &str = "m_LocalRotation";

#[derive(Clone, Copy)]
pub(super) enum FieldOwner<'h, 's> {
    Found(Found<'s>),
    Loose(&'h LooseObject),
}

/// What is to be done in some of a file's objects.
#[derive(Default)]
pub(super) struct WriteList {
    pub(super) writes: Vec<PlannedWrite>,
    /// The fields of a prefab that will have their values, and pass them on to its instances.
    pub(super) given: Vec<FieldIdentity>,
}

/// One assignment in one file.
pub(super) struct Setter<'a, 's> {
    pub(super) loader: &'a Loader,
    pub(super) scene: &'s Scene,
    pub(super) assignment: &'a Assignment,
    pub(super) number: usize,
    /// What the value names, once a field has turned out to be a reference.
    pub(super) link: OnceLock<Result<LinkTarget>>,
}

impl<'s> FieldOwner<'_, 's> {
    fn class_id(self) -> u32 {
        match self {
            Self::Found(found) => found.component.map_or(class::GAME_OBJECT, |it| it.class_id()),
            Self::Loose(object) => object.class.class_id,
        }
    }

    fn declared(self, reader: &mut FieldReader<'s>, path: &str) -> DeclaredPath {
        match self {
            Self::Found(found) => reader.declared(found.component, path),
            Self::Loose(object) => reader.declared_in(object, path),
        }
    }

    fn fields(self, reader: &mut FieldReader<'s>, key: &str) -> Result<Fields> {
        match self {
            Self::Found(Found { component: Some(on), .. }) => reader.of_component(on, Some(&[key])),
            Self::Found(Found { node, .. }) => reader.of_object(node, Some(&[key])),
            Self::Loose(object) => reader.of_loose(object, Some(&[key])),
        }
    }

    fn provenance(self, scene: &'s Scene) -> Provenance<'s> {
        match self {
            Self::Found(Found { component: Some(on), .. }) => Provenance::of_component(on),
            Self::Found(Found { node, .. }) => Provenance::of_object(node),
            Self::Loose(object) => Provenance {
                levels: Vec::new(),
                base: FieldOrigin::Block(scene.own_file(), object.block),
            },
        }
    }

    /// Its own, or that of the instance that it is in.
    fn block(self) -> BlockIx {
        match self {
            Self::Found(found) => {
                found.component.and_then(Component::block).unwrap_or(found.node.block())
            }
            Self::Loose(object) => object.block,
        }
    }

    fn place(self) -> Change {
        match self {
            Self::Found(found) => Change::of_fields(found),
            Self::Loose(LooseObject { id, name, class, .. }) => {
                let note = Some(name.clone()).filter(|name| **name != *class.name);
                Change { id: Some((*id).into()), note, ..Change::nowhere(ChangeKind::Changed) }
                    .in_class(&class.name)
            }
        }
    }
}

impl<'s> Setter<'_, 's> {
    /// What has the field: a selected object itself, or some of its components.
    pub(super) fn owners<'h>(
        &self,
        reader: &mut FieldReader<'s>,
        object: FieldOwner<'h, 's>,
        query: &Query,
    ) -> Result<Vec<FieldOwner<'h, 's>>> {
        let (node, wanted) = match (object, &self.assignment.component) {
            (FieldOwner::Found(_), None) => return Ok(vec![object]),
            (FieldOwner::Loose(it), Some(wanted)) if wanted.matches_asset(&it.class) => {
                return Ok(vec![object]);
            }
            (FieldOwner::Loose(_), _) => return Ok(Vec::new()),
            (FieldOwner::Found(found), Some(wanted)) => (found.node, wanted),
        };
        let all: Vec<_> = node.components().filter(|&it| wanted.matches_component(it)).collect();
        let mut owners = Vec::new();
        for &component in &all {
            if all.len() == 1 || query.admits(self.scene, reader, component)? {
                owners.push(FieldOwner::Found(Found { node, component: Some(component) }));
            }
        }
        Ok(owners)
    }

    pub(super) fn plan(
        &self,
        reader: &mut FieldReader<'s>,
        holder: FieldOwner<'_, 's>,
        list: &mut WriteList,
    ) -> Result<()> {
        self.try_plan(reader, holder, list).map_err(|error| {
            if error.file().is_some() {
                return error;
            }
            let (name, line) = match holder {
                FieldOwner::Found(found) => (found.node.path(), found.node.line()),
                FieldOwner::Loose(object) => (object.path.clone(), object.line),
            };
            let (class, field) =
                (holder.place().component.unwrap_or_default(), &self.assignment.field);
            let cause = format!("cannot set {class}.{field} of {name}: {}", error.wording().0);
            error.with_cause(cause).at_line(line).in_file(self.scene.path())
        })
    }

    fn try_plan(
        &self,
        reader: &mut FieldReader<'s>,
        holder: FieldOwner<'_, 's>,
        list: &mut WriteList,
    ) -> Result<()> {
        let (declared, provenance) =
            (holder.declared(reader, &self.assignment.field), holder.provenance(self.scene));
        let (key, class_id) = (&*declared.keys[0], holder.class_id());
        match keys::role(class_id, key) {
            Some(keys::KeyRole::Script) => {
                return Err(refusal(
                    "it decides what the other fields mean",
                    "use `sceneskim retarget`",
                ));
            }
            Some(_) => {
                return Err(refusal("it ties the hierarchy together", "move the object in Unity"));
            }
            None if key == "serializedVersion" => {
                return Err(refusal("it tells Unity how to read the block", "leave it"));
            }
            None if declared.path.ends_with(".Array.size") => {
                return Err(refusal("the length of a list cannot be set", "change it in Unity"));
            }
            None if matches!(provenance.base, FieldOrigin::Unknown) => {
                return Err(refusal(
                    "its source cannot be read",
                    "see what `sceneskim check` says of the file",
                ));
            }
            None => {}
        }
        let mut fields = holder.fields(reader, key)?;
        if let (FieldOrigin::Model { .. }, FieldValue::Mapping(entries)) =
            (provenance.base, &mut fields.root.value)
        {
            let unseen = match class_id {
                class::GAME_OBJECT => OF_MODEL_OBJECTS,
                class::MESH_RENDERER | class::SKINNED_MESH_RENDERER => OF_MODEL_RENDERERS,
                _ => "",
            };
            entries.extend(
                unseen.split(' ').find(|&it| it == key).map(|key| (key.into(), Field::default())),
            );
        }
        let mut all = leaves(&fields.root, &declared.path, &self.assignment.value)?;
        if all.is_empty() {
            return Err(refusal("there is no such field", "`sceneskim inspect` shows their names"));
        }
        if key == ROTATION && !provenance.levels.is_empty() {
            // Unity overrides a rotation whole.
            let rest = ["x", "y", "z", "w"].into_iter().filter_map(|axis| {
                let (old, steps) = (
                    fields.get(ROTATION)?.get(axis)?,
                    [ROTATION, axis].map(|it| FieldStep::Key(it.into())),
                );
                all.iter().all(|it| it.steps != steps).then_some(Leaf {
                    steps: steps.into(),
                    old,
                    new: old.as_str()?,
                })
            });
            all.extend(rest.collect::<Vec<_>>());
        }
        // An instance's root does not take its name from its source's.
        let is_root_name = key == "m_Name"
            && matches!(holder, FieldOwner::Found(it) if it.node.prefab().is_some());
        let mut writes = Vec::new();
        for leaf in &all {
            let (path, value) = (path_of(&leaf.steps, false), self.value(reader, holder, leaf)?);
            let change = self.change(holder, path, leaf.old, &value);
            let place = match provenance.levels.first().map(OverrideLevel::target_ids) {
                Some((source, targets)) => {
                    WritePlace::Override { source, targets, path: leaf.override_path(&fields.root) }
                }
                None => WritePlace::Own(declared.keys.clone(), leaf.steps.clone()),
            };
            // An object's path means another in each file.
            let is_local = matches!(value, NewValue::Link(to, _) if to.guid.is_none() && !to.file_id.is_null());
            let upstream = if is_local || is_root_name {
                Vec::new()
            } else {
                self.upstream(&provenance, leaf.old)
            };
            writes.push(PlannedWrite {
                block: self.scene.span_of(holder.block()),
                place,
                value,
                change,
                upstream,
            });
        }
        let is_changed = writes.iter().any(|it| it.change.is_some());
        list.writes.extend(
            writes.into_iter().filter(|it| it.change.is_some() || is_changed && key == ROTATION),
        );
        if AssetType::of(self.scene.path()) == AssetType::Prefab {
            list.given.extend(self.identity(&provenance, 0));
        }
        Ok(())
    }

    fn value(
        &self,
        reader: &mut FieldReader<'s>,
        holder: FieldOwner<'_, 's>,
        leaf: &Leaf<'_>,
    ) -> Result<NewValue> {
        let of = holder.declared(reader, &path_of(&leaf.steps, false)).of_type;
        let layout = of.as_ref().map(|of| of.item().unwrap_or(of)).map(SavedType::layout);
        let old = match (leaf.old.as_link(), layout) {
            (None, Some(SavedLayout::Link)) => Link::Null,
            (Some(old), _) => old,
            (None, _) => {
                let key =
                    leaf.steps.iter().rev().find_map(|it| {
                        if let FieldStep::Key(key) = it { Some(&**key) } else { None }
                    });
                return scalar::spelt(key.unwrap_or_default(), leaf.old.as_str(), layout, leaf.new)
                    .map(NewValue::Text);
            }
        };
        let named = self.link.get_or_init(|| LinkTarget::named(self.loader, self.scene, leaf.new));
        named.as_ref().map_err(Error::again)?.value(self.scene, old)
    }

    /// `None` if the field has the value already.
    fn change(
        &self,
        holder: FieldOwner<'_, 's>,
        path: String,
        old: &Field,
        new: &NewValue,
    ) -> Option<Change> {
        let own = |link| match link {
            Link::Object(id) => Link::Object(self.scene.find_id(id).map_or(id, Found::id)),
            other => other,
        };
        let new = match *new {
            NewValue::Text(ref text) if old.as_str() == Some(text) => return None,
            NewValue::Text(ref text) => text.clone(),
            NewValue::Link(to, _)
                if old.as_link().map(own) == Some(own(Link::new(to, Into::into))) =>
            {
                return None;
            }
            NewValue::Link(to, _) => self.scene.follow(Link::new(to, Into::into)).to_string(),
        };
        let old = match old.value {
            FieldValue::Link(link) => Some(self.scene.follow(link).to_string()),
            _ => old.as_str().map(|text| if text == "-0" { "0" } else { text }.into()),
        };
        Some(match (holder, &*path) {
            (FieldOwner::Found(Found { node, component: None }), "m_Name") => {
                let renamed = Change::of_object(ChangeKind::Renamed, node);
                Change { old, path: Some(node.path_if_named(&new)), new: Some(new), ..renamed }
            }
            _ => Change { field: Some(path), old, new: Some(new), ..holder.place() },
        })
    }

    /// The same field in each source whose value would come through, up to the one that sets it.
    fn upstream(&self, provenance: &Provenance<'s>, old: &Field) -> Vec<FieldIdentity> {
        let sets_it = |level: &OverrideLevel<'_>| match (level.file.prefab, old.set_by.as_deref()) {
            (_, None) => false,
            (None, Some(file)) => self.scene.relative_path() == file,
            (Some(prefab), file) => prefab.path() == file,
        };
        let reach = provenance.levels.iter().position(sets_it).unwrap_or(provenance.levels.len());
        (1..=reach).filter_map(|depth| self.identity(provenance, depth)).collect()
    }

    /// The field as the file knows it that lies `depth` instances in. A model is no such file.
    fn identity(
        &self,
        Provenance { levels, base }: &Provenance<'s>,
        depth: usize,
    ) -> Option<FieldIdentity> {
        let file = match (levels.get(depth), base) {
            (Some(level), _) => level.file,
            (None, &FieldOrigin::Block(file, _)) => file,
            (None, _) => return None,
        };
        let id = match (levels.last(), base) {
            (_, &FieldOrigin::Block(file, block)) => file.id_of(block),
            (innermost, _) => innermost?.target_ids().1[0],
        };
        let way =
            levels[depth..].iter().map(|level| level.file.id_of(level.block)).chain([id]).collect();
        Some((absolute(file.path().unwrap_or(self.scene.path())), way, self.number))
    }
}
