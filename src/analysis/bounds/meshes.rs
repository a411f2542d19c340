//! The box and the size of a mesh, wherever the mesh is kept.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::base::parallel::lock;
use crate::base::{Progress, Result};
use crate::blocks::{Block, BlockScan, Value};
use crate::files::{AssetType, FileKind, Input, Store};
use crate::geometry::Bounds;
use crate::project::meta;
use crate::project::model::{Detail, MeshSize, Model};
use crate::unity::{FileId, class};

#[derive(Clone)]
#[cfg_attr(not(feature = "export"), expect(dead_code, reason = "only an export shows them all"))]
pub(crate) struct MeasuredMesh {
    pub(crate) id: FileId,
    pub(crate) name: Arc<str>,
    pub(super) bounds: Option<Bounds>,
    pub(crate) size: Option<MeshSize>,
    /// Whether it is worked out from a model, and not as Unity has saved it.
    pub(crate) is_imported: bool,
}

/// The meshes of one file.
#[derive(Default)]
pub(crate) struct MeshFile {
    pub(crate) meshes: Vec<MeasuredMesh>,
    by_id: HashMap<FileId, usize>,
    /// In a model, by the index of the node that shows them.
    by_node: HashMap<usize, usize>,
}

/// Keeps the meshes of each file, however many objects, prefabs and threads use them.
#[derive(Default)]
pub(crate) struct Meshes {
    files: Mutex<HashMap<PathBuf, Arc<Result<MeshFile>>>>,
    /// Whether the vertices of models are counted, which takes about as long as all the rest.
    counts: bool,
}

impl Meshes {
    #[cfg(feature = "export")]
    pub(crate) fn counting() -> Self {
        Self { counts: true, ..Self::default() }
    }

    /// The meshes of a model, a prefab or a `.asset` file. May use rayon.
    pub(crate) fn of(&self, store: &dyn Store, file: &Path) -> Arc<Result<MeshFile>> {
        self.kept(file, || match AssetType::of(file).is_serialized() {
            // Some settings are JSON.
            true if FileKind::of_file(store, file) == Some(FileKind::Json) => {
                Ok(MeshFile::default())
            }
            true => MeshFile::of_blocks(&store.open_regular(file)?),
            false => MeshFile::of_model(
                store,
                file,
                if self.counts { Detail::Sizes } else { Detail::Meshes },
            ),
        })
    }

    /// Those in a file that is open.
    pub(super) fn of_input(&self, input: &Input) -> Arc<Result<MeshFile>> {
        self.kept(&crate::files::absolute(input.path()), || MeshFile::of_blocks(input))
    }

    /// Threads that ask at once each read the file, since none may wait for work that uses rayon.
    fn kept(&self, file: &Path, read: impl FnOnce() -> Result<MeshFile>) -> Arc<Result<MeshFile>> {
        let known = lock(&self.files).get(file).cloned();
        known.unwrap_or_else(|| {
            let read = Arc::new(read());
            lock(&self.files).entry(file.into()).or_insert(read).clone()
        })
    }
}

impl std::fmt::Debug for Meshes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Meshes").finish_non_exhaustive()
    }
}

impl MeshFile {
    pub(super) fn with_id(&self, id: FileId) -> Option<MeasuredMesh> {
        Some(self.meshes[*self.by_id.get(&id)?].clone())
    }

    pub(super) fn on_node(&self, node: usize) -> Option<MeasuredMesh> {
        Some(self.meshes[*self.by_node.get(&node)?].clone())
    }

    fn new(meshes: Vec<MeasuredMesh>, by_node: HashMap<usize, usize>) -> Self {
        Self { by_id: meshes.iter().map(|mesh| mesh.id).zip(0..).collect(), meshes, by_node }
    }

    fn of_blocks(input: &Input) -> Result<Self> {
        let (progress, is_mesh) = (Progress::new(), |class_id| class_id == class::MESH);
        let measure = |block: Block<'_>| {
            (is_mesh(block.class_id()) && !block.is_stripped()).then(|| MeasuredMesh {
                id: block.id(),
                name: block.name().unwrap_or_default().into(),
                bounds: saved_bounds(block),
                size: saved_size(block),
                is_imported: false,
            })
        };
        let meshes =
            BlockScan { whole: is_mesh, ..BlockScan::new(&progress) }.collect(input, measure)?;
        Ok(Self::new(meshes, HashMap::default()))
    }

    fn of_model(store: &dyn Store, file: &Path, detail: Detail) -> Result<Self> {
        let meta = meta::read(store, &meta::of(file))?;
        let Model { meshes, .. } = Model::open(store, file, &meta, detail)?;
        let by_node = meshes.iter().map(|mesh| mesh.node).zip(0..).collect();
        let meshes = meshes.into_iter().map(|mesh| MeasuredMesh {
            id: mesh.id,
            name: mesh.name.into(),
            bounds: Some(mesh.bounds),
            size: mesh.size,
            is_imported: true,
        });
        Ok(Self::new(meshes.collect(), by_node))
    }
}

fn saved_size(mesh: Block<'_>) -> Option<MeshSize> {
    let count = |value: Option<Value<'_>>| u64::try_from(value?.as_i64().ok()?).ok();
    let packed = || count(mesh.field("m_CompressedMesh")?.get("m_Vertices")?.get("m_NumItems"));
    let vertices = match count(mesh.field("m_VertexData")?.get("m_VertexCount"))? {
        0 => packed().unwrap_or(0) / 3,
        plain => plain,
    };
    let triangles = |submesh: Value<'_>| {
        let indexes = count(submesh.get("indexCount"))?;
        // `MeshTopology`: triangles, a strip, quads, and then lines and points.
        Some(match count(submesh.get("topology"))? {
            0 => indexes / 3,
            1 => indexes.saturating_sub(2),
            2 => indexes / 2,
            _ => 0,
        })
    };
    let mut submeshes = mesh.field("m_SubMeshes")?.items().ok()?;
    let triangles = submeshes.try_fold(0u64, |sum, it| sum.checked_add(triangles(it.ok()?)?))?;
    Some(MeshSize { vertices, triangles })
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
pub(super) fn builtin(id: FileId) -> Option<MeasuredMesh> {
    let (name, half, vertices, triangles) = match id.0 {
        10202 => ("Cube", [0.5, 0.5, 0.5], 24, 12),
        10206 => ("Cylinder", [0.5, 1.0, 0.5], 88, 80),
        10207 => ("Sphere", [0.5, 0.5, 0.5], 515, 768),
        10208 => ("Capsule", [0.5, 1.0, 0.5], 550, 832),
        10209 => ("Plane", [5.0, 0.0, 5.0], 121, 200),
        10210 => ("Quad", [0.5, 0.5, 0.0], 4, 2),
        _ => return None,
    };
    let (bounds, size) = (Some(centred([0.0; 3], half)), Some(MeshSize { vertices, triangles }));
    Some(MeasuredMesh { id, name: name.into(), bounds, size, is_imported: false })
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
