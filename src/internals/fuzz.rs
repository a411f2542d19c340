//! What the targets in `fuzz/` need beyond the public API.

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

/// Imports an FBX or OBJ file, with or without measuring its meshes.
pub fn import(file: &[u8], is_fbx: bool, meta: &[u8], meshes: bool) -> Result<Vec<Imported>> {
    let format = if is_fbx { ModelFormat::Fbx } else { ModelFormat::Obj };
    let detail = if meshes { Detail::Meshes } else { Detail::Nodes };
    // This is all that is read of a model that cannot be imported.
    known_ids(meta);
    let nodes = Model::from_bytes(format, file, "Model", meta, detail)?.nodes.into_iter();
    let imported = nodes.map(|node| Imported {
        ids: [node.id].into_iter().chain(node.components.iter().map(|&(id, _)| id)).collect(),
        name: node.name,
        children: node.children,
    });
    Ok(imported.collect())
}
