//! The nodes of an FBX file, in Unity's axes and units.

use foldhash::HashMap;
use ufbx::{CoordinateAxes, ElementType, ErrorType, Vec3};

use super::meta::{Rig, Settings};
use super::outline::{Detail, NodeRole, Outline, OutlineNode, damaged, node_name, too_large};
use super::pose::{placement, single, to_unity};
use super::remap::MaterialName;
use super::size::{MeshSize, SizeCounter, bits, digest};
use crate::base::{Error, Result};
use crate::geometry::Bounds;

const MAX_DEPTH: u32 = 1024;
/// Each node's pose takes a pass over the layers of the first take.
const MAX_LAYERS: usize = 256;
/// Unity imports no more.
const MAX_UV_SETS: usize = 8;
/// For each of ufbx's two allocators.
const MAX_MEMORY: usize = 2 << 30;

pub(super) fn read(bytes: &[u8], settings: &Settings<'_>, detail: Detail) -> Result<Outline> {
    let scene = ufbx::load_memory(bytes, options(detail)).map_err(explain)?;
    let take = scene.anim_stacks.first().map(|take| &**take);
    if take.is_some_and(|take| take.layers.len() > MAX_LAYERS) {
        return Err(too_large(&format!("has a take of more than {MAX_LAYERS} layers")));
    }
    let unit = if settings.uses_file_scale { scene.settings.unit_meters } else { 1.0 };
    let scale = settings.global_scale * unit;
    let mut outline = Outline::new(true);
    let (mut shared, mut sizes) = (HashMap::default(), HashMap::default());
    let mut pending = vec![(&*scene.root_node, 0)];
    while let Some((parent, at)) = pending.pop() {
        for child in parent.children.iter().filter(|child| !is_helper(child)) {
            let name = node_name(&child.element.name);
            let shown = child.visible && outline.nodes[at].visible;
            let role = role(child, settings);
            let node = OutlineNode {
                placement: placement(&pose(child, take), role, scale, settings),
                visible: shown || !settings.imports_visibility,
                mesh: detail.has_boxes().then(|| mesh_bounds(child, scale, &mut shared)).flatten(),
                size: child.mesh.as_deref().filter(|_| detail == Detail::Sizes).map(|mesh| {
                    *sizes.entry(mesh.element.element_id).or_insert_with(|| size(mesh))
                }),
                submeshes: child.mesh.as_deref().and_then(submeshes),
                materials: materials(child).unwrap_or_default(),
                ..OutlineNode::new(name, role)
            };
            pending.push((child, outline.add(at, node)?));
        }
    }
    Ok(outline)
}

fn options(detail: Detail) -> ufbx::LoadOpts<'static> {
    let allocator = || ufbx::AllocatorOpts { memory_limit: MAX_MEMORY, ..Default::default() };
    ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        node_depth_limit: MAX_DEPTH,
        file_format: ufbx::FileFormat::Fbx,
        ignore_geometry: detail == Detail::Nodes,
        skip_skin_vertices: true,
        skip_mesh_parts: detail != Detail::Submeshes,
        ignore_embedded: true,
        pivot_handling: ufbx::PivotHandling::AdjustToRotationPivot,
        space_conversion: ufbx::SpaceConversion::AdjustTransforms,
        target_axes: CoordinateAxes::right_handed_y_up(),
        ..Default::default()
    }
}

fn explain(error: ufbx::Error) -> Error {
    match error.type_ {
        ErrorType::NodeDepthLimit => too_large(&format!("is over {MAX_DEPTH} levels deep")),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
            too_large(&format!("needs over {} GiB of memory", MAX_MEMORY >> 30))
        }
        _ => damaged(format!("the file is not valid FBX ({})", &*error.description)),
    }
}

/// Whether the authoring program added the node for its own use.
fn is_helper(node: &ufbx::Node) -> bool {
    let name = &*node.element.name;
    matches!(name, "Camera Switcher" | "MODO_RenderSettings")
        || node.camera.is_some() && name.starts_with("Producer ")
}

fn role(node: &ufbx::Node, settings: &Settings<'_>) -> NodeRole {
    if let Some(mesh) = &node.mesh {
        let skinned = !mesh.skin_deformers.is_empty() && settings.rig != Rig::None;
        let blended = !mesh.blend_deformers.is_empty() && settings.imports_blend_shapes;
        return if skinned || blended { NodeRole::SkinnedMesh } else { NodeRole::Mesh };
    }
    match node.attrib_type {
        ElementType::Bone => NodeRole::Bone,
        ElementType::Camera => NodeRole::Camera,
        ElementType::Light => NodeRole::Light,
        _ => NodeRole::Empty,
    }
}

/// Unity leaves an animated model as it stands at the start of the first take.
fn pose(node: &ufbx::Node, take: Option<&ufbx::AnimStack>) -> ufbx::Transform {
    take.map_or(node.local_transform, |take| node.evaluate_transform(&take.anim, take.time_begin))
}

/// A material that no face has makes no submesh.
fn submeshes(mesh: &ufbx::Mesh) -> Option<usize> {
    let used = mesh.material_parts.iter().filter(|part| part.num_triangles > 0);
    Some(used.count()).filter(|&count| count > 0)
}

/// Unity puts submeshes in the order in which the faces first use their materials.
fn materials(node: &ufbx::Node) -> Option<Vec<MaterialName>> {
    let mesh = node.mesh.as_ref()?;
    let order = mesh.material_part_usage_order.iter().map(|&at| at as usize);
    let used =
        order.filter(|&at| mesh.material_parts.get(at).is_some_and(|it| it.num_triangles > 0));
    used.map(|at| Some(MaterialName::new(node.materials.get(at)?.element.name.as_bytes())))
        .collect()
}

/// The box around a node's mesh. `shared` keeps the boxes of meshes that several nodes show, so
/// that no vertex is visited twice.
fn mesh_bounds(
    node: &ufbx::Node,
    scale: f64,
    shared: &mut HashMap<u32, Option<Bounds>>,
) -> Option<Bounds> {
    let mesh = node.mesh.as_ref()?;
    let vertices =
        mesh.vertex_indices.iter().filter_map(|&at| mesh.vertices.get(at as usize).copied());
    let place = |vertex| {
        let Vec3 { x, y, z } = ufbx::transform_position(&node.geometry_to_node, vertex);
        to_unity([x, y, z], scale)
    };
    if mesh.element.instances.len() == 1 {
        return Bounds::around(vertices.map(place));
    }
    let measure = || Bounds::around(vertices.map(|Vec3 { x, y, z }| [x, y, z].map(single)));
    let corners = shared.entry(mesh.element.element_id).or_insert_with(measure).as_ref()?.corners();
    Bounds::around(corners.map(|[x, y, z]| place(Vec3 { x: x.into(), y: y.into(), z: z.into() })))
}

fn size(mesh: &ufbx::Mesh) -> MeshSize {
    fn value<T: Copy>(values: &[T], indexes: &[u32], corner: usize) -> Option<T> {
        values.get(*indexes.get(corner)? as usize).copied()
    }
    let vector = |of: &ufbx::VertexVec3, corner| {
        value(&of.values, &of.indices, corner).map(|it| [it.x, it.y, it.z].map(bits))
    };
    let (mut counter, mut corners) = (SizeCounter::default(), Vec::new());
    for (at, face) in mesh.faces.iter().enumerate() {
        let corner = |corner: usize| {
            let colour = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner);
            let colour = colour.map(|it| [it.x, it.y, it.z, it.w].map(bits));
            let place =
                (vector(&mesh.vertex_position, corner), vector(&mesh.vertex_normal, corner));
            let first = digest((mesh.face_material.get(at), place, colour));
            mesh.uv_sets.iter().take(MAX_UV_SETS).fold(first, |so_far, set| {
                let uv = value(&set.vertex_uv.values, &set.vertex_uv.indices, corner);
                digest((so_far, uv.map(|it| [it.x, it.y].map(bits))))
            })
        };
        corners.clear();
        corners.extend((face.index_begin as usize..).take(face.num_indices as usize).map(corner));
        counter.add_face(&corners);
    }
    counter.size()
}
