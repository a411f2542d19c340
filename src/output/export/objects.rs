//! The rows of `objects` and `components`: a walk of the tree, in pieces on all threads.

use std::iter;

use foldhash::HashMap;

use super::entry::FileEntry;
use super::parquet::{RowBatch, Table};
use super::schema::{COMPONENTS, OBJECTS};
use crate::base::Result;
use crate::base::parallel::in_order;
use crate::hierarchy::{Node, Prefab, Trail, Visit, Walk};
use crate::scene::Scene;
use crate::unity::Guid;
use crate::unity::line;

/// How many pieces of a walk make a task, and so a row group.
const PIECES: usize = 16;

/// Longer paths are null. Those of a deep chain would together grow with the square of its length.
const LONGEST_PATH: usize = 4096;

/// Writes the scene's rows, which counts as `bytes` of progress.
pub(super) fn write(
    scene: &Scene,
    entry: &FileEntry<'_>,
    bytes: u64,
    [objects, components]: [&mut Table<'_>; 2],
) -> Result<()> {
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
        };
        for piece in task {
            entry.progress.check()?;
            writer.piece(piece)?;
        }
        writer.objects.finish();
        writer.components.finish();
        Ok((writer.objects, writer.components))
    };
    let total: u64 = scene.roots().chain(scene.orphans()).map(Node::weight).sum();
    let (first, mut counted) = (objects.len(), 0);
    in_order(tasks, 2, work, |(more_objects, more_components)| {
        objects.append(more_objects)?;
        let done = (objects.len() - first) as f64 / total as f64;
        let due = (bytes as f64 * done.min(1.0)) as u64;
        entry.progress.advance(due - std::mem::replace(&mut counted, due));
        components.append(more_components)
    })
}

struct ObjectWriter<'a> {
    entry: &'a FileEntry<'a>,
    details: bool,
    objects: RowBatch,
    components: RowBatch,
    /// The path of each source.
    prefabs: HashMap<Option<Guid>, Option<String>>,
}

impl ObjectWriter<'_> {
    fn piece(&mut self, piece: Walk<'_>) -> Result<()> {
        let mut trail = Trail::default();
        piece.prefetched(|visit, _| {
            trail.enter(visit);
            self.object(visit, &mut trail);
            self.components(visit.node);
            Ok(())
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

    fn components(&mut self, node: Node<'_>) {
        let object = node.id();
        for (index, component) in (0u64..).zip(node.components()) {
            let mut row = self.components.push();
            row.text(&*self.entry.file).id(component.id()).id(object).integer(index);
            row.text(component.name()).integer(u64::from(component.class_id()));
            row.guid(component.script_guid()).boolean(component.is_enabled());
        }
    }
}
