//! The rows of `objects`, `components` and `fields`: a walk of the tree, in pieces on all threads.

use std::iter;

use foldhash::HashMap;

use super::entry::FileEntry;
use super::fields::FieldRows;
use super::job::ExportJob;
use super::parquet::{RowBatch, Table};
use super::schema::{COMPONENTS, OBJECTS};
use crate::analysis::bounds::MeshFinder;
use crate::base::parallel::{in_order, in_order_on_own_threads};
use crate::base::{Error, Result};
use crate::hierarchy::{Node, Prefab, Trail, Visit, Walk};
use crate::scene::Scene;
use crate::unity::{Guid, class, line};

/// How many pieces of a walk make a task, and so a row group.
const PIECES: usize = 16;

/// Longer paths are null. Those of a deep chain would together grow with the square of its length.
const LONGEST_PATH: usize = 4096;

/// Writes the scene's rows, which counts as `bytes` of progress. Returns the first fault that has
/// cost a block its rows in `fields`.
pub(super) fn write(
    job: &ExportJob,
    scene: &Scene,
    entry: &FileEntry<'_>,
    bytes: u64,
    [objects, components, fields]: [&mut Table<'_>; 3],
) -> Result<Option<Error>> {
    let mut pieces = scene.walks().into_iter().flat_map(Walk::pieces);
    let tasks = iter::from_fn(|| {
        Some(pieces.by_ref().take(PIECES).collect::<Vec<_>>()).filter(|task| !task.is_empty())
    });
    let work = |(): &mut (), task: Vec<Walk<'_>>| {
        let mut writer = ObjectWriter {
            entry,
            details: scene.has_details(),
            objects: RowBatch::new(&OBJECTS),
            components: RowBatch::new(&COMPONENTS),
            prefabs: HashMap::default(),
            fields: (!job.extras.fields.is_empty())
                .then(|| FieldRows::new(scene, entry, &job.extras.fields)),
            meshes: job.extras.meshes.then(|| MeshFinder::new(scene, &job.meshes)),
        };
        for piece in task {
            entry.progress.check()?;
            writer.piece(piece)?;
        }
        writer.objects.finish();
        writer.components.finish();
        let fields = writer.fields.map(|FieldRows { mut rows, damage, .. }| {
            rows.finish();
            (rows, damage)
        });
        Ok((writer.objects, writer.components, fields))
    };
    let total: u64 = scene.roots().chain(scene.orphans()).map(Node::weight).sum();
    let (first, mut counted) = (objects.len(), 0);
    let mut unread = None;
    let sink =
        |(more_objects, more_components, more_fields): (_, _, Option<(_, Option<Error>)>)| {
            if let Some((rows, damage)) = more_fields {
                unread = unread.take().or(damage);
                fields.append(rows)?;
            }
            objects.append(more_objects)?;
            let done = (objects.len() - first) as f64 / total as f64;
            let due = (bytes as f64 * done.min(1.0)) as u64;
            entry.progress.advance(due - std::mem::replace(&mut counted, due));
            components.append(more_components)
        };
    if !job.extras.reads_fields() {
        return in_order(tasks, 2, work, sink).map(|()| None);
    }
    // Reading a field may scan the project, with rayon.
    let written = in_order_on_own_threads(tasks, 2, work, sink);
    scene.input.check_unchanged().and(written).map(|()| unread)
}

struct ObjectWriter<'a> {
    entry: &'a FileEntry<'a>,
    details: bool,
    objects: RowBatch,
    components: RowBatch,
    /// The path of each source.
    prefabs: HashMap<Option<Guid>, Option<String>>,
    fields: Option<FieldRows<'a>>,
    meshes: Option<MeshFinder<'a>>,
}

impl<'a> ObjectWriter<'a> {
    fn piece(&mut self, piece: Walk<'a>) -> Result<()> {
        let mut trail = Trail::default();
        piece.prefetched(|visit, _| {
            trail.enter(visit);
            self.object(visit, &mut trail);
            self.components(visit.node);
            self.fields.iter_mut().try_for_each(|fields| fields.add(visit.node))
        })
    }

    fn object(&mut self, Visit { node, depth, index, .. }: Visit<'_>, trail: &mut Trail<'_>) {
        let (entry, mut row) = (self.entry, self.objects.push());
        row.text(&*entry.file).id(node.id()).id(trail.parent().map(Node::id));
        row.text(node.kind().as_str()).text(node.name());
        row.text(Some(trail.path()).filter(|path| path.len() <= LONGEST_PATH));
        row.integer(depth as u64).integer(index as u64);
        let deep = node.hangs_in_instance().then(|| node.deep_sibling_index()).flatten();
        let deep = deep.map(|deep| deep.iter().map(u32::to_string).collect::<Vec<_>>().join("-"));
        row.text(deep.as_deref());
        row.boolean(node.is_active()).text(node.orphan().map(|reason| reason.as_str()));
        let path = node.prefab().and_then(|prefab| {
            let label = || prefab.file().map(|file| entry.shard.label(file));
            self.prefabs.entry(prefab.guid()).or_insert_with(label).as_deref()
        });
        row.guid(node.prefab().and_then(Prefab::guid)).text(path);
        row.boolean(node.is_from_model()).integer(line::shown(node.line()));
        if self.details {
            let world = trail.world();
            row.boolean(world.active).integer(node.layer().map(u64::from)).text(node.tag());
            row.floats(world.local_position).floats(world.local_rotation);
            row.floats(world.local_scale).floats(world.position());
        }
    }

    fn components(&mut self, node: Node<'a>) {
        let object = node.id();
        for (index, component) in (0u64..).zip(node.components()) {
            let mut row = self.components.push();
            row.text(&*self.entry.file).id(component.id()).id(object).integer(index);
            row.text(component.name()).integer(u64::from(component.class_id()));
            row.guid(component.script_guid()).boolean(component.is_enabled());
            if let Some(meshes) = &mut self.meshes
                && matches!(component.class_id(), class::MESH_FILTER | class::SKINNED_MESH_RENDERER)
                && let Some(size) = meshes.mesh(component).ok().and_then(|mesh| mesh.size)
            {
                row.integer(size.vertices).integer(size.triangles);
            }
        }
    }
}
