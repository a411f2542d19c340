//! From a model's nodes to GameObjects with components and IDs.

use super::ids::{Ids, ROOT_NAME, ROOT_PATH};
use super::meta::{Rig, Settings};
use super::names;
use super::outline::{NodeRole, Outline, OutlineNode, too_large};
use super::remap::{MaterialName, remapped_materials};
use super::size::MeshSize;
use crate::base::Result;
use crate::geometry::Bounds;
use crate::unity::{FileId, ModelNode, Reference, class};

/// Each ID hashes a whole path, so the work is linear only if paths are bounded.
const MAX_PATH_BYTES: usize = 64 << 10;

/// The objects in depth-first order, with the root called `root_name`.
pub(super) fn make(outline: Outline, root_name: &str, settings: &Settings<'_>) -> Result<Model> {
    let Outline { mut nodes, may_collapse } = outline;
    names::make_unique(&mut nodes, settings.only_siblings_collide);
    let root = match nodes[0].children[..] {
        [only] if may_collapse && nodes[only].role != NodeRole::Bone && !settings.keeps_root() => {
            only
        }
        _ => 0,
    };
    let mut objects = Vec::<ModelNode>::with_capacity(nodes.len());
    let (mut meshes, mut materials) = (Vec::new(), Vec::new());
    let (mut ids, mut path) = (Ids::new(settings), String::from(ROOT_PATH));
    // Each with its parent among the objects, and the length of that one's path.
    let mut pending = vec![(root, None::<(usize, usize)>)];
    while let Some((at, parent)) = pending.pop() {
        let (node, index) = (&nodes[at], objects.len());
        if let Some((parent, path_length)) = parent {
            objects[parent].children.push(index);
            path.truncate(path_length);
            path.extend(["/", &node.name]);
        }
        if path.len() > MAX_PATH_BYTES {
            return Err(too_large(&format!("has a path of over {MAX_PATH_BYTES} bytes")));
        }
        let (key, name) =
            if at == root { (ROOT_NAME, root_name) } else { (&*node.name, &*node.name) };
        let classes = classes(node, &nodes, at == root, settings);
        objects.push(ModelNode {
            id: ids.next(class::GAME_OBJECT, key, &path),
            name: name.to_owned(),
            children: Vec::with_capacity(node.children.len()),
            placement: node.placement,
            components: classes
                .map(|class_id| (ids.next(class_id, key, &path), class_id))
                .collect(),
            visible: node.visible,
            submeshes: node.submeshes,
        });
        materials.push(node.materials.clone());
        meshes.extend(node.mesh.map(|bounds| Mesh {
            id: ids.next_mesh(&node.name),
            node: index,
            name: node.name.clone(),
            bounds,
            size: node.size,
        }));
        let mut children = node.children.clone();
        if settings.sorts_by_name {
            children.sort_by(|&a, &b| names::natural_order(&nodes[a].name, &nodes[b].name));
        }
        pending.extend(children.into_iter().rev().map(|child| (child, Some((index, path.len())))));
    }
    Ok(Model { nodes: objects, meshes, materials })
}

/// The classes of a node's components, in their order.
fn classes(
    node: &OutlineNode,
    nodes: &[OutlineNode],
    is_root: bool,
    settings: &Settings<'_>,
) -> impl Iterator<Item = u32> {
    let has_levels =
        node.children.iter().any(|&child| names::is_level_of_detail(&nodes[child].name));
    let is_mecanim = matches!(settings.rig, Rig::Generic | Rig::Humanoid);
    [
        (class::TRANSFORM, true),
        (class::MESH_FILTER, node.role == NodeRole::Mesh),
        (class::MESH_RENDERER, node.role == NodeRole::Mesh),
        (class::SKINNED_MESH_RENDERER, node.role == NodeRole::SkinnedMesh),
        (class::MESH_COLLIDER, node.role == NodeRole::Mesh && settings.adds_colliders),
        (class::CAMERA, node.role == NodeRole::Camera && settings.imports_cameras),
        (class::LIGHT, node.role == NodeRole::Light && settings.imports_lights),
        (class::ANIMATOR, is_root && is_mecanim && settings.has_avatar),
        (class::ANIMATION, is_root && settings.rig == Rig::Legacy),
        (class::LOD_GROUP, has_levels),
    ]
    .into_iter()
    .filter_map(|(class_id, present)| present.then_some(class_id))
}

/// What the importer makes of a file.
#[derive(Debug)]
pub(crate) struct Model {
    /// Depth first. The root is named after the file's stem.
    pub(crate) nodes: Vec<ModelNode>,
    /// In the order of their nodes. Empty unless they were asked for.
    pub(crate) meshes: Vec<Mesh>,
    /// For each node, as [`OutlineNode::materials`].
    materials: Vec<Vec<MaterialName>>,
}

impl Model {
    /// For each node whose submeshes were counted, the asset that `meta` gives each for a material.
    pub(crate) fn materials(&self, meta: &[u8]) -> Vec<Option<Vec<Option<Reference>>>> {
        let assets = remapped_materials(meta);
        let nodes = self.nodes.iter().zip(&self.materials).map(|(node, names)| {
            let asset = |at: usize| assets.get(names.get(at)?).copied();
            Some((0..node.submeshes?).map(asset).collect())
        });
        nodes.collect()
    }
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub(crate) id: FileId,
    /// The index of the node that shows it.
    pub(crate) node: usize,
    /// In the node's space.
    pub(crate) bounds: Bounds,
    pub(crate) name: String,
    pub(crate) size: Option<MeshSize>,
}
