//! The record of a prefab or a model, from the boxes of its meshes.

use std::path::Path;

use foldhash::HashMap;

use super::finder::MeshFinder;
use super::meshes::{Meshes, placed};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, Input, Store};
use crate::geometry::{Bounds, ObjectGeometryData};
use crate::hierarchy::{Component, Node, NodeKind, World};
use crate::project::meta;
use crate::project::model::{Detail, Model, ModelFormat};
use crate::scene::{Loader, Scene};
use crate::unity::{Diagnostic, Guid, Severity, class};

/// Components with a lasting shape that is not a mesh. Particles and trails have none.
const OTHER_SHAPES: [&str; 6] = [
    "BillboardRenderer",
    "LineRenderer",
    "SpriteRenderer",
    "SpriteShapeRenderer",
    "Terrain",
    "TilemapRenderer",
];

const DAMAGED: &str = "its file is damaged, so parts of it may be lost";
const UNPLACED: &str = "the files do not tell where its mesh is";

/// The record of a prefab or a model, from [`Loader::derive_geometry`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DerivedGeometry {
    /// The file's name, without its extension.
    pub name: String,
    /// The guid in the file's `.meta`.
    pub guid: Option<Guid>,
    /// The bounds, size and pivot of the meshes that could be measured. All else is zero.
    pub geometry: ObjectGeometryData,
    /// How many meshes were measured.
    pub meshes: u64,
    /// What is left out of the record. If there is anything, the real shape may be larger.
    pub unknown: Vec<UnknownPart>,
    /// What was wrong with the prefab and its sources.
    pub diagnostics: Vec<Diagnostic>,
}

/// Objects whose shape could not be measured, all for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownPart {
    /// The path of the first, as [`Node::path`] writes it. In a model file, only its name.
    pub path: String,
    /// How many there are.
    pub count: u64,
    /// Why.
    pub reason: String,
}

impl Loader {
    /// Measures a prefab, an FBX or an OBJ file, and makes its record by the game's
    /// [general rules](ObjectGeometryData::from_mesh_bounds).
    ///
    /// The meshes of enabled renderers on active objects count. The root stands at the origin,
    /// and keeps its rotation and scale.
    ///
    /// ```
    /// let lamp = sceneskim::Loader::new().derive_geometry("testdata/sample/Assets/Prefabs/Lamp.prefab")?;
    /// assert!(lamp.unknown.is_empty());
    /// assert_eq!(lamp.geometry.size[1], 3.0);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn derive_geometry(&self, path: impl AsRef<Path>) -> Result<DerivedGeometry> {
        derive_with(self, self.input(path)?, &Meshes::default())
    }
}

pub(crate) fn derive_with(
    loader: &Loader,
    input: Input,
    meshes: &Meshes,
) -> Result<DerivedGeometry> {
    let (file, mut sum) = (input.path().to_owned(), BoundsSum::default());
    let mut diagnostics = Vec::new();
    let outcome = if file.extension().is_none() || AssetType::of(&file) == AssetType::Prefab {
        let scene = loader.clone().expand(true).details(true).load(input.spooled()?)?;
        diagnostics = scene.diagnostics().to_vec();
        let outcome = sum.add_prefab(&scene, meshes);
        scene.input.check_unchanged().and(outcome)
    } else {
        let model = open_model(&*loader.store, &input);
        input.check_unchanged().and(model).map(|model| sum.add_model(&model))
    };
    outcome.map_err(|error| error.in_file(&file))?;
    Ok(DerivedGeometry {
        name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        guid: meta::guid_of(&*loader.store, &file),
        geometry: ObjectGeometryData::from_mesh_bounds(sum.bounds.unwrap_or_default()),
        meshes: sum.meshes,
        unknown: sum.unknown,
        diagnostics,
    })
}

fn open_model(store: &dyn Store, input: &Input) -> Result<Model> {
    let file = input.path();
    let format = ModelFormat::of(file)
        .map_err(|_| not_one_object("this is not a prefab, an FBX or an OBJ file"))?;
    let meta = meta::read_of(store, file)?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    Model::from_bytes(format, &input.bytes()?, &name, &meta, Detail::Meshes)
}

fn not_one_object(cause: &str) -> Error {
    Error::new(ErrorKind::Usage, cause).with_remedy("name a .prefab, .fbx or .obj file")
}

/// The shape so far.
#[derive(Default)]
struct BoundsSum {
    bounds: Option<Bounds>,
    meshes: u64,
    unknown: Vec<UnknownPart>,
    by_reason: HashMap<String, usize>,
}

impl BoundsSum {
    fn add_model(&mut self, Model { nodes, meshes, .. }: &Model) {
        let mut worlds = vec![World::at_origin(&nodes[0].placement); nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                worlds[child] = worlds[at].child(true, &nodes[child].placement);
            }
        }
        for mesh in meshes.iter().filter(|mesh| nodes[mesh.node].visible) {
            self.add(Ok(mesh.bounds), &worlds[mesh.node], || nodes[mesh.node].name.clone());
        }
    }

    fn add_prefab(&mut self, scene: &Scene, meshes: &Meshes) -> Result<()> {
        let Some(root) = scene.roots().next().filter(|_| scene.roots().len() == 1) else {
            let roots = scene.roots().len();
            return Err(not_one_object(&format!("it has {roots} roots, and a prefab has one")));
        };
        let (mut worlds, mut finder) = (Vec::<World>::new(), MeshFinder::new(scene, meshes));
        for visit in root.walk() {
            worlds.truncate(visit.depth);
            let world = match worlds.last() {
                Some(parent) => World::of(visit.node, Some(parent)),
                None => World::at_origin(&root.placement()),
            };
            worlds.push(world);
            if world.active != Some(false) {
                self.add_node(visit.node, &world, &mut finder);
            }
        }
        for orphan in scene.orphans() {
            self.leave_out("it is not attached to the root".into(), || orphan.name().to_owned());
        }
        if scene.diagnostics().iter().any(|found| found.severity == Severity::Error) {
            self.leave_out(DAMAGED.into(), || root.path());
        }
        Ok(())
    }

    fn add_node<'s>(&mut self, node: Node<'s>, world: &World, finder: &mut MeshFinder<'s>) {
        if node.kind() == NodeKind::PrefabInstance {
            self.leave_out("its prefab or model cannot be read".into(), || node.path());
        }
        let is_filter = |found: &Component<'_>| found.class_id() == class::MESH_FILTER;
        for component in node.components().filter(|found| found.is_enabled() != Some(false)) {
            let mesh = match component.class_id() {
                class::MESH_RENDERER => finder.bounds(node.components().find(is_filter)),
                class::SKINNED_MESH_RENDERER => finder.bounds(Some(component)),
                class::MONO_BEHAVIOUR => continue,
                _ if OTHER_SHAPES.contains(&component.name()) => {
                    Err(format!("a {} has no mesh to measure", component.name()))
                }
                _ => continue,
            };
            self.add(mesh, world, || node.path());
        }
    }

    fn add(&mut self, mesh: Result<Bounds, String>, world: &World, path: impl FnOnce() -> String) {
        match mesh.and_then(|mesh| {
            placed(mesh, |point| world.point(point)).ok_or_else(|| UNPLACED.into())
        }) {
            Ok(bounds) => {
                self.bounds = Some(self.bounds.map_or(bounds, |others| others.union(bounds)));
                self.meshes += 1;
            }
            Err(reason) => self.leave_out(reason, path),
        }
    }

    fn leave_out(&mut self, reason: String, path: impl FnOnce() -> String) {
        let at = *self.by_reason.entry(reason).or_insert_with_key(|reason| {
            self.unknown.push(UnknownPart { path: path(), count: 0, reason: reason.clone() });
            self.unknown.len() - 1
        });
        self.unknown[at].count += 1;
    }
}
