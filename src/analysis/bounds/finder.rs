//! From a component of a scene to the box of the mesh that it shows.

use super::meshes::{self, MeshFile, Meshes};
use crate::fields::{Field, FieldReader, Link};
use crate::geometry::Bounds;
use crate::hierarchy::{Component, FieldOrigin, Prefab, Provenance};
use crate::project::Asset;
use crate::scene::Scene;
use crate::unity::{FileId, Guid};

const MESH_FIELD: &str = "m_Mesh";
const NO_MESH: &str = "its renderer has no mesh, though a script may make one";

/// A box, or the reason why there is none.
type Measured = Result<Bounds, String>;

pub(super) struct MeshFinder<'s> {
    scene: &'s Scene,
    fields: FieldReader<'s>,
    meshes: &'s mut Meshes,
    /// The meshes in the scene's own file, once one is needed.
    embedded: Option<MeshFile>,
}

impl<'s> MeshFinder<'s> {
    pub(super) fn new(scene: &'s Scene, meshes: &'s mut Meshes) -> Self {
        Self { scene, fields: scene.field_reader(), meshes, embedded: None }
    }

    /// `holder` is a MeshFilter or a SkinnedMeshRenderer, if the object has one.
    pub(super) fn bounds(&mut self, holder: Option<Component<'s>>) -> Measured {
        let holder = holder.ok_or(NO_MESH)?;
        let fields = self
            .fields
            .of_component(holder, Some(&[MESH_FIELD]))
            .map_err(|error| error.to_string())?;
        let field = fields.get(MESH_FIELD);
        match field.and_then(Field::as_link) {
            Some(Link::Asset(guid, id)) => self.in_asset(guid, id),
            Some(Link::Object(id)) => match id.in_source {
                Some(inner) => {
                    self.in_source(holder, field.and_then(|field| field.set_by.as_deref()), inner)
                }
                None => self.in_own_file(id.file_id),
            },
            Some(Link::Null) => Err(NO_MESH.into()),
            None => self.imported(holder),
        }
    }

    fn in_asset(&mut self, guid: Guid, id: FileId) -> Measured {
        if guid.is_builtin() {
            return meshes::builtin(id)
                .ok_or_else(|| format!("the built-in mesh {id} is not known"));
        }
        let missing = || format!("no asset has the guid {guid} of its mesh; check --project");
        let asset = self.scene.project.asset(guid).ok_or_else(missing)?;
        let bounds = self.meshes.of(self.scene.project.store(), &asset)?.by_id.get(&id).copied();
        bounds.ok_or_else(|| format!("{} has no mesh {id}", asset.path))
    }

    fn in_own_file(&mut self, id: FileId) -> Measured {
        let embedded = match &mut self.embedded {
            Some(embedded) => embedded,
            empty => empty
                .insert(MeshFile::of_blocks(&self.scene.input).map_err(|error| error.to_string())?),
        };
        embedded.by_id.get(&id).copied().ok_or_else(|| format!("the file has no mesh {id}"))
    }

    /// A mesh embedded in a nested prefab: in the one that overrides the field, or else in the
    /// one that holds the component.
    fn in_source(
        &mut self,
        holder: Component<'s>,
        set_by: Option<&str>,
        inner: FileId,
    ) -> Measured {
        let provenance = Provenance::of_component(holder);
        let base =
            if let FieldOrigin::Block(file, _) = provenance.base { Some(file) } else { None };
        let mut files = provenance.levels.iter().map(|level| level.file).chain(base).enumerate();
        let (depth, source) = match set_by {
            Some(_) => files.find(|(_, file)| file.prefab.and_then(Prefab::path) == set_by),
            None => files.last(),
        }
        .and_then(|(depth, file)| Some((depth, asset_of(file.prefab?)?)))
        .ok_or(NO_MESH)?;
        // Nesting an ID twice gives it back, but for its sign bit.
        let id = provenance.scene_id(depth, inner).in_source.unwrap_or(inner);
        let by_id = &self.meshes.of(self.scene.project.store(), &source)?.by_id;
        let bounds = by_id.get(&id).or_else(|| by_id.get(&FileId(id.0 | i64::MIN))).copied();
        bounds.ok_or_else(|| format!("{} has no mesh {id}", source.path))
    }

    /// The mesh that the importer gave a model's part.
    fn imported(&mut self, holder: Component<'s>) -> Measured {
        let FieldOrigin::Model { model, node, .. } = Provenance::of_component(holder).base else {
            return Err(NO_MESH.into());
        };
        let model = asset_of(model).ok_or(NO_MESH)?;
        let bounds =
            self.meshes.of(self.scene.project.store(), &model)?.by_node.get(&node).copied();
        bounds.ok_or_else(|| format!("its mesh in {} has no faces", model.path))
    }
}

fn asset_of(source: &Prefab) -> Option<Asset> {
    source.location.clone().map(|(path, file)| Asset { path, file })
}
