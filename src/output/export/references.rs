//! The rows of `references`: a second pass over the file, which reads every field.

use foldhash::HashMap;

use super::entry::FileEntry;
use super::parquet::{RowBatch, Table};
use super::schema::REFERENCES;
use crate::base::{Progress, Result};
use crate::blocks::references::FieldReference;
use crate::blocks::{Block, BlockScan, ScannedBlock, Skimmer};
use crate::hierarchy::Node;
use crate::scene::Scene;
use crate::unity::keys::KeyRole;
use crate::unity::{Diagnostic, Grouper, Guid, ObjectId, Reference};

/// Larger than usual, so that a chunk has enough rows for a row group.
const CHUNK_SIZE: usize = 8 << 20;

/// The path of each asset that a thread has met.
type AssetPaths = HashMap<Guid, Option<String>>;

struct ReferenceRows(RowBatch);

impl Default for ReferenceRows {
    fn default() -> Self {
        Self(RowBatch::new(&REFERENCES))
    }
}

/// Writes the file's rows, and returns what was wrong with its text.
pub(super) fn write(
    scene: &Scene,
    entry: &FileEntry<'_>,
    progress: &Progress,
    table: &mut Table<'_>,
) -> Result<Vec<Diagnostic>> {
    // The scan is parallel, so it cannot wait until the pass asks.
    scene.project.prepare_assets();
    scene.prepare_lookups();
    let object = |id: ObjectId| scene.node(id).map(Node::id);
    let visit = |(skimmer, assets): &mut (Skimmer, AssetPaths),
                 ReferenceRows(batch): &mut ReferenceRows,
                 scanned: ScannedBlock<'_>| {
        let (block, id) = (scanned.block, ObjectId::from(scanned.block.id()));
        let mut own = None;
        skimmer.read_with_text(block).for_each_reference(|used| {
            let sets = used.sets();
            if sets.is_none() && is_structural(block, &used) {
                return;
            }
            let inner = |(target, _): &(Reference, _)| {
                object(ObjectId { in_source: Some(target.file_id), ..id })
            };
            let Reference { file_id: target, guid } = used.reference;
            let asset = guid.and_then(|guid| {
                let label = || Some(entry.shard.label(&scene.project.asset(guid)?.file));
                assets.entry(guid).or_insert_with(label).as_deref()
            });
            // A string that names no asset is more likely a hash than a broken reference.
            if target.is_null() && asset.is_none() {
                return;
            }
            let mut row = batch.push();
            row.text(&*entry.file).id(id).text(block.class_name());
            row.id(sets
                .as_ref()
                .and_then(inner)
                .or_else(|| *own.get_or_insert_with(|| object(id))));
            row.text(&*used.field()).text(sets.as_ref().map(|(_, property)| &**property));
            row.id((!target.is_null()).then(|| ObjectId::from(target)));
            row.id(guid.is_none().then(|| object(target.into())).flatten());
            row.guid(guid).text(asset).boolean(guid.is_some_and(Guid::is_builtin));
        })
    };
    let mut grouper = Grouper::default();
    let pass = BlockScan { chunk_size: CHUNK_SIZE, ..BlockScan::new(progress) };
    pass.run_and_finish(
        &scene.input,
        visit,
        |ReferenceRows(batch)| batch.finish(),
        |done| {
            done.problems.iter().for_each(|problem| grouper.add(problem, None));
            table.append(done.output.0)
        },
    )?;
    Ok(grouper.finish())
}

/// Whether the reference only ties blocks into the hierarchy, which the other tables describe.
fn is_structural(block: Block<'_>, used: &FieldReference<'_, '_>) -> bool {
    block.is_stripped() || used.role.is_some_and(KeyRole::is_structural)
}
