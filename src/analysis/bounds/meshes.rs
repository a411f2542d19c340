//! The box of a mesh, wherever the mesh is kept.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::base::Result;
use crate::files::Input;
use crate::geometry::Bounds;
use crate::project::model::{Detail, Model};
use crate::project::{Asset, meta};
use crate::unity::{FileId, Guid, class};
use crate::yaml::{Block, Document};

/// The meshes of one file.
#[derive(Default)]
pub(super) struct MeshFile {
    pub(super) by_id: HashMap<FileId, Bounds>,
    /// In a model, by the index of the node that shows them.
    pub(super) by_node: HashMap<usize, Bounds>,
}

/// Reads each file once, however many objects and prefabs use its meshes.
#[derive(Default)]
pub(crate) struct Meshes(HashMap<PathBuf, Result<MeshFile, String>>);

impl Meshes {
    /// The meshes of a model, a prefab or a `.asset` file, or why they cannot be had.
    pub(super) fn of(&mut self, asset: &Asset) -> Result<&MeshFile, String> {
        let read = |file: &PathBuf| {
            let meshes = if ["asset", "mesh", "prefab"].iter().any(|yaml| asset.has_extension(yaml))
            {
                asset.open().and_then(|input| MeshFile::of_yaml(&input))
            } else {
                MeshFile::of_model(file)
            };
            meshes.map_err(|error| asset.unreadable(&error))
        };
        self.0.entry(asset.file.clone()).or_insert_with_key(read).as_ref().map_err(String::clone)
    }
}

impl MeshFile {
    pub(super) fn of_yaml(input: &Input) -> Result<Self> {
        let bytes = input.bytes()?;
        let blocks = Document::new(&bytes)?.blocks().flatten();
        let meshes = blocks.filter(|block| block.class_id() == class::MESH);
        let by_id = meshes.filter_map(|mesh| Some((mesh.id(), saved_bounds(mesh)?))).collect();
        Ok(Self { by_id, ..Self::default() })
    }

    fn of_model(file: &Path) -> Result<Self> {
        let meta = meta::read(&meta::of(file))?;
        let Model { meshes, .. } = Model::open(file, &meta, Detail::Meshes)?;
        Ok(Self {
            by_id: meshes.iter().map(|mesh| (mesh.id, mesh.bounds)).collect(),
            by_node: meshes.iter().map(|mesh| (mesh.node, mesh.bounds)).collect(),
        })
    }
}

/// Unity saves a mesh's box with it, so the vertices need no decoding.
fn saved_bounds(mesh: Block<'_>) -> Option<Bounds> {
    let saved = mesh.field("m_LocalAABB")?;
    let vector = |key| saved.get(key)?.as_vector().ok();
    Some(centred(vector("m_Center")?, vector("m_Extent")?))
}

/// The primitives of Unity's GameObject menu.
pub(super) fn builtin(id: FileId) -> Option<Bounds> {
    let half = match id.0 {
        10202 | 10207 => [0.5, 0.5, 0.5], // Cube, Sphere
        10206 | 10208 => [0.5, 1.0, 0.5], // Cylinder, Capsule
        10209 => [5.0, 0.0, 5.0],         // Plane
        10210 => [0.5, 0.5, 0.0],         // Quad
        _ => return None,
    };
    Some(centred([0.0; 3], half))
}

fn centred(centre: [f32; 3], half: [f32; 3]) -> Bounds {
    let corner = |sign: f32| [0, 1, 2].map(|axis| centre[axis] + sign * half[axis]);
    Bounds { min: corner(-1.0), max: corner(1.0) }
}

/// The box around `local` once `place` has moved its corners, if they are all known and finite.
pub(super) fn placed(
    local: Bounds,
    place: impl Fn([f64; 3]) -> Option<[f64; 3]>,
) -> Option<Bounds> {
    let mut corners = local.corners();
    for corner in &mut corners {
        *corner = place(corner.map(f64::from))?.map(|axis| axis as f32 + 0.0);
    }
    Bounds::around(corners).filter(|_| corners.as_flattened().iter().all(|axis| axis.is_finite()))
}

pub(super) fn guid_of(file: &Path) -> Option<Guid> {
    meta::guid(&meta::of(file)).ok()?
}

pub(super) fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
