//! From a component of a scene to the mesh that it shows.

use super::meshes::{self, MeasuredMesh, MeshFile, Meshes};
use crate::fields::{Field, FieldReader, Link};
use crate::geometry::Bounds;
use crate::hierarchy::{Component, FieldOrigin, Prefab, Provenance};
use crate::project::Asset;
use crate::scene::Scene;
use crate::unity::{FileId, Guid};

const MESH_FIELD: &str = "m_Mesh";
const NO_MESH: &str = "its renderer has no mesh, though a script may make one";

/// A mesh, or the reason why there is none.
type Measured = Result<MeasuredMesh, String>;

pub(crate) struct MeshFinder<'s> {
    scene: &'s Scene,
    fields: FieldReader<'s>,
    meshes: &'s Meshes,
}

impl<'s> MeshFinder<'s> {
    pub(crate) fn new(scene: &'s Scene, meshes: &'s Meshes) -> Self {
        Self { scene, fields: scene.field_reader(), meshes }
    }

    /// `holder` is a MeshFilter or a SkinnedMeshRenderer, if the object has one.
    pub(super) fn bounds(&mut self, holder: Option<Component<'s>>) -> Result<Bounds, String> {
        let MeasuredMesh { id, bounds, .. } = self.mesh(holder.ok_or(NO_MESH)?)?;
        bounds.ok_or_else(|| format!("its mesh {id} has no box"))
    }

    /// The mesh of a component that has an `m_Mesh`. May use rayon.
    pub(crate) fn mesh(&mut self, holder: Component<'s>) -> Measured {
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
        let mesh = self.pick(&asset, |file| file.with_id(id))?;
        mesh.ok_or_else(|| format!("{} has no mesh {id}", asset.path))
    }

    fn in_own_file(&mut self, id: FileId) -> Measured {
        let read = self.meshes.of_input(&self.scene.input);
        let mesh = (*read).as_ref().map_err(ToString::to_string)?.with_id(id);
        mesh.ok_or_else(|| format!("the file has no mesh {id}"))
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
        let signed = FileId(id.0 | i64::MIN);
        let mesh = self.pick(&source, |file| file.with_id(id).or_else(|| file.with_id(signed)))?;
        mesh.ok_or_else(|| format!("{} has no mesh {id}", source.path))
    }

    /// The mesh that the importer gave a model's part.
    fn imported(&mut self, holder: Component<'s>) -> Measured {
        let FieldOrigin::Model { model, node, .. } = Provenance::of_component(holder).base else {
            return Err(NO_MESH.into());
        };
        let model = asset_of(model).ok_or(NO_MESH)?;
        let mesh = self.pick(&model, |file| file.on_node(node))?;
        mesh.ok_or_else(|| format!("its mesh in {} has no faces", model.path))
    }

    fn pick<T>(&self, asset: &Asset, pick: impl FnOnce(&MeshFile) -> T) -> Result<T, String> {
        let read = self.meshes.of(self.scene.project.store(), &asset.file);
        (*read).as_ref().map(pick).map_err(|error| asset.unreadable(error).reason())
    }
}

fn asset_of(source: &Prefab) -> Option<Asset> {
    source.location.clone().map(|(path, file)| Asset { path, file })
}
