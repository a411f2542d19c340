//! The rows that are about a whole project: `assets`, `edges` and `meshes`.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use super::job::{ExportJob, Extras};
use super::parquet::{RowBatch, Table};
use super::plan::Shard;
use super::schema::{ASSETS, EDGES, MESHES};
use super::stage::Attempt;
use crate::analysis::bounds::{MeasuredMesh, MeshFile};
use crate::analysis::config::Config;
use crate::analysis::graph::Graph;
use crate::base::{Error, Progress, Result};
use crate::files::driver::{self, Emit, Event};
use crate::files::{AssetType, walk::is_unity_project};
use crate::project::{InventoryItem, Presence, Project, meta};
use crate::unity::ObjectId;

pub(super) fn write(job: &ExportJob, shard: &Shard, root: &Path, stage: &Path) -> Result<()> {
    let attempt = Attempt::start(stage, shard)?;
    let project = job.loader.clone().project(root).project_of(root)?;
    // These bytes are no part of the total that the progress counts towards.
    let progress = job.loader.progress.share(u64::MAX);
    let Extras { assets, meshes, .. } = job.extras;
    if assets {
        graph(&project, shard, &attempt, &progress)?;
    }
    if meshes {
        mesh_rows(job, &project, shard, &attempt)?;
    }
    attempt.finish()
}

fn graph(
    project: &Arc<Project>,
    shard: &Shard,
    attempt: &Attempt,
    progress: &Progress,
) -> Result<()> {
    let mut graph = Graph::read(project.clone(), progress)?;
    let (mut assets, mut edges) = (Table::new(&ASSETS, attempt), Table::new(&EDGES, attempt));
    let (items, store) = (&project.inventory().items, project.store());
    let label = |node: usize| shard.label(&items[node].file);
    for node in 0..items.len() {
        let (file, mut rows) = (label(node), RowBatch::new(&EDGES));
        let mut own = graph.edges(node);
        own.sort_unstable();
        own.dedup();
        for edge in own.into_iter().filter(|edge| edge.node != Some(node)) {
            // An asset of a downloaded package is no node.
            let packaged = || Some(shard.label(&project.asset(edge.guid?)?.file));
            let asset = edge.node.map(label).or_else(packaged);
            // A guid that names no asset is mostly a hash. `check` tells the broken references.
            if let Some(asset) = asset {
                rows.push().text(&*file).text(&*asset).guid(edge.guid).text(edge.kind);
            }
        }
        edges.append(rows)?;
    }
    // Without the settings, nothing tells what a build starts from.
    let has_roots = project.root().is_some_and(|root| is_unity_project(store, root));
    let settings = has_roots.then(|| Config::new().settings_of(project)).transpose()?;
    let used = settings.map(|settings| graph.used(&settings)).transpose()?;
    let name = shard.project_label(project.root().unwrap_or(Path::new("")));
    for (node, InventoryItem { file, presence, .. }) in items.iter().enumerate() {
        let extension = file.extension().filter(|_| *presence != Presence::Folder);
        let bytes = (*presence == Presence::File).then(|| store.stat(file).ok()).flatten();
        let mut rows = RowBatch::new(&ASSETS);
        let mut row = rows.push();
        row.text(&*label(node)).text(&*name).guid(graph.guid(node)).text(match presence {
            Presence::File => "file",
            Presence::Folder => "folder",
            Presence::Absent => "meta-only",
        });
        row.text(extension.map(|it| it.to_string_lossy().to_lowercase()).as_deref());
        row.integer(bytes.map(|(_, size)| size))
            .boolean(bytes.and(used.as_ref()).and_then(|used| used[node]));
        row.text(graph.fault(node).map(Error::reason).as_deref());
        drop(row);
        assets.append(rows)?;
    }
    assets.close(true).and(edges.close(true))
}

fn mesh_rows(job: &ExportJob, project: &Project, shard: &Shard, attempt: &Attempt) -> Result<()> {
    let (inventory, store) = (project.inventory(), project.store());
    inventory.faults.first().map_or(Ok(()), |fault| Err(fault.again()))?;
    let may_hold = |of: AssetType| {
        of.is_model() || of.has_hierarchy() || matches!(of, AssetType::Generic | AssetType::Mesh)
    };
    let files = inventory.items.iter().filter(|item| item.file_type().is_some_and(may_hold));
    let files: Vec<_> = files.map(|item| &*item.file).collect();
    let work = |(): &mut (), &file: &&Path, _: Emit<'_, Infallible>| {
        job.loader.progress.check()?;
        let (label, guid) = (shard.label(file), meta::guid_of(store, file));
        let mut rows = RowBatch::new(&MESHES);
        match &*job.meshes.of(store, file) {
            Ok(MeshFile { meshes, .. }) => {
                for MeasuredMesh { id, name, size, is_imported, .. } in meshes {
                    let mut row = rows.push();
                    row.text(&*label).guid(guid).id(ObjectId::from(*id)).text(&**name);
                    row.integer(size.map(|it| it.vertices)).integer(size.map(|it| it.triangles));
                    row.boolean(*is_imported);
                }
            }
            Err(error) => {
                let mut row = rows.push();
                row.text(&*label).guid(guid).id(None).text(None).integer(None).integer(None);
                row.boolean(None).text(&*error.reason());
            }
        }
        Ok(rows)
    };
    let mut table = Table::new(&MESHES, attempt);
    driver::run(&files, |_| false, work, |Event::Done(_, rows)| table.append(rows?))?;
    table.close(true)
}
