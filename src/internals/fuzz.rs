//! What the targets in `fuzz/` need beyond the public API.

use std::collections::HashSet;

use crate::analysis::check::{Finding, Summary};
use crate::analysis::diff::Diff;
use crate::base::{Progress, Result};
use crate::blocks::{Block, BlockScan};
use crate::files::Input;
use crate::output::check::{FindingFormat, FindingWriter};
use crate::output::hierarchy::HierarchyOptions;
use crate::project::meta;
use crate::project::model::{Detail, Model, ModelFormat, known_ids};
use crate::records::{assert_block_readers_agree, assert_override_readers_agree};
use crate::scene::{Loader, Scene};
use crate::unity::{Diagnostic, FileId, Guid};
use crate::yaml::Splitter;
use crate::yaml::simd::assert_searches_agree;

/// The size of the chunks that threads take, unless a target moves their borders.
pub const CHUNK_SIZE: usize = crate::files::CHUNK_SIZE;

/// A loader that cuts its input every `chunk_size` bytes.
pub fn with_chunk_size(mut loader: Loader, chunk_size: usize) -> Loader {
    loader.chunk_size = chunk_size;
    loader
}

/// What `sceneskim hierarchy --format ndjson` prints.
pub fn ndjson(scene: &Scene) -> Result<Vec<u8>> {
    let (options, mut out) = (HierarchyOptions { flat: true, ..Default::default() }, vec![]);
    crate::output::hierarchy::write(scene, options, &mut out).map(|()| out)
}

/// What `sceneskim dump` prints and reports.
pub fn dump(input: &Input, chunk_size: usize) -> Result<(Vec<u8>, Vec<Diagnostic>)> {
    let (progress, mut out) = (Progress::new(), Vec::new());
    let pass = BlockScan { chunk_size, ..BlockScan::new(&progress) };
    let (_, diagnostics) = crate::output::dump::write(input, Default::default(), pass, &mut out)?;
    Ok((out, diagnostics))
}

/// What `sceneskim check` prints of the findings, as JSON and as SARIF.
pub fn reports(findings: &[Finding], summary: &Summary) -> Result<[Vec<u8>; 2]> {
    let mut reports = [Vec::new(), Vec::new()];
    for (out, format) in reports.iter_mut().zip([FindingFormat::Json, FindingFormat::Sarif]) {
        let mut report = FindingWriter::start(out, format)?;
        findings.iter().try_for_each(|finding| report.add(finding))?;
        report.finish(summary)?;
    }
    Ok(reports)
}

/// The comparison of the same two versions, the other way round.
pub fn swapped(diff: Diff) -> Diff {
    diff.swapped()
}

/// Panics unless each fast path agrees with its plain twin on `text`.
pub fn assert_twins_agree(text: &[u8]) {
    for from in (0..=text.len()).step_by(text.len() / 8 + 1) {
        assert_searches_agree(text, from);
    }
    for (block, _) in Splitter::whole(text) {
        block.assert_twins_agree();
        Block::from(block).assert_skim_agrees();
    }
    assert_block_readers_agree(text);
    assert_override_readers_agree(text);
}

/// The guid in a `.meta` file.
pub fn guid_in(meta: &[u8]) -> Option<Guid> {
    meta::guid_in(meta)
}

/// An object of a model.
#[derive(Debug, PartialEq)]
pub struct Imported {
    /// Its name.
    pub name: String,
    /// Its own ID, and those of its components.
    pub ids: Vec<FileId>,
    /// The indexes of its children.
    pub children: Vec<usize>,
}

/// Imports a model in the format that `name` tells. Panics unless its objects form a tree, and
/// are the same if more of the file is read.
pub fn import(name: &str, file: &[u8], meta: &[u8]) -> Result<Vec<Imported>> {
    let format = ModelFormat::of(name.as_ref())?;
    // This is all that is read of a model that cannot be imported.
    known_ids(meta);
    let read = |detail| Model::from_bytes(format, file, "Model", meta, detail).map(objects_of);
    let objects = read(Detail::Nodes).inspect(|objects| assert_is_tree(objects));
    for more in [Detail::Submeshes, Detail::Sizes].into_iter().flat_map(read) {
        assert_eq!(Some(&more), objects.as_ref().ok());
    }
    objects
}

fn objects_of(model: Model) -> Vec<Imported> {
    let imported = model.nodes.into_iter().map(|node| Imported {
        ids: [node.id].into_iter().chain(node.components.iter().map(|&(id, _)| id)).collect(),
        name: node.name,
        children: node.children,
    });
    imported.collect()
}

/// Every object but the root is the child of one earlier object, and no ID comes twice.
fn assert_is_tree(objects: &[Imported]) {
    let mut children: Vec<usize> = Vec::new();
    for (at, object) in objects.iter().enumerate() {
        assert!(object.children.iter().all(|&child| child > at));
        children.extend(&object.children);
    }
    children.sort_unstable();
    assert!(children.into_iter().eq(1..objects.len()));
    let mut ids = HashSet::new();
    assert!(objects.iter().flat_map(|object| &object.ids).all(|id| ids.insert(id)), "{objects:?}");
}
