//! The box of a mesh, wherever the mesh is kept.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::base::{Progress, Result};
use crate::blocks::{Block, BlockScan};
use crate::files::{AssetType, Input, Store};
use crate::geometry::Bounds;
use crate::project::model::{Detail, Model};
use crate::project::{Asset, meta};
use crate::unity::{FileId, class};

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
    pub(super) fn of(&mut self, store: &dyn Store, asset: &Asset) -> Result<&MeshFile, String> {
        let read = |file: &PathBuf| {
            let meshes = match AssetType::of(file).is_serialized() {
                true => store.open_regular(file).and_then(|input| MeshFile::of_blocks(&input)),
                false => MeshFile::of_model(store, file),
            };
            meshes.map_err(|error| asset.unreadable(&error).reason())
        };
        self.0.entry(asset.file.clone()).or_insert_with_key(read).as_ref().map_err(String::clone)
    }
}

impl MeshFile {
    pub(super) fn of_blocks(input: &Input) -> Result<Self> {
        let (progress, is_mesh) = (Progress::new(), |class_id| class_id == class::MESH);
        let meshes = BlockScan { whole: is_mesh, ..BlockScan::new(&progress) }
            .collect(input, |block| {
                is_mesh(block.class_id()).then(|| Some((block.id(), saved_bounds(block)?)))?
            })?;
        Ok(Self { by_id: meshes.into_iter().collect(), ..Self::default() })
    }

    fn of_model(store: &dyn Store, file: &Path) -> Result<Self> {
        let meta = meta::read(store, &meta::of(file))?;
        let Model { meshes, .. } = Model::open(store, file, &meta, Detail::Meshes)?;
        Ok(Self {
            by_id: meshes.iter().map(|mesh| (mesh.id, mesh.bounds)).collect(),
            by_node: meshes.iter().map(|mesh| (mesh.node, mesh.bounds)).collect(),
        })
    }
}

/// Unity saves a mesh's box with it, so the vertices need no decoding.
fn saved_bounds(mesh: Block<'_>) -> Option<Bounds> {
    let saved = mesh.field("m_LocalAABB")?;
    let vector = |key| {
        let [x, y, z] = ["x", "y", "z"].map(|axis| saved.get(key)?.get(axis)?.as_f32().ok());
        Some([x?, y?, z?])
    };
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
