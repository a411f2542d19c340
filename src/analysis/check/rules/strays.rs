//! Hidden objects that nothing refers to. Unity leaves them in assets, and never loads them.

use foldhash::HashSet;

use super::block::MAIN_OBJECT;
use crate::analysis::check::assets::Assets;
use crate::base::{Progress, Result};
use crate::blocks::{Block, BlockScan, ScannedBlock, Skimmer};
use crate::scene::Scene;
use crate::unity::{FileId, Reference, class};

const HIDE_IN_HIERARCHY: i64 = 1;

/// The strays of an asset. Finding them takes a pass, so it is done only if a script is missing.
pub(crate) fn strays(scene: &Scene, assets: Assets<'_>) -> Result<HashSet<FileId>> {
    let is_missing = |script: Reference| {
        script.guid.is_some_and(|it| assets.script(it, script.file_id).is_some())
    };
    let (mut hidden, mut named) = (HashSet::default(), HashSet::default());
    if scene.roots().len() > 0 || !scene.classes().any(|class| is_missing(class.script)) {
        return Ok(hidden);
    }
    let visit = |skimmer: &mut Skimmer,
                 (hidden, named): &mut (Vec<_>, Vec<_>),
                 scanned: ScannedBlock<'_>| {
        hidden.extend(is_hidden(scanned.block).then(|| scanned.block.id()));
        skimmer.read(scanned.block).for_each_reference(|used| {
            named.extend(used.reference.guid.is_none().then_some(used.reference.file_id));
        })
    };
    BlockScan::new(&Progress::new()).run(&scene.input, visit, |batch| {
        hidden.extend(batch.output.0);
        named.extend(batch.output.1);
        Ok(())
    })?;
    Ok(&hidden - &named)
}

fn is_hidden(block: Block<'_>) -> bool {
    let flags = block.field("m_ObjectHideFlags").and_then(|flags| flags.as_i64().ok());
    block.class_id() == class::MONO_BEHAVIOUR
        && block.id() != MAIN_OBJECT
        && flags.is_some_and(|flags| flags & HIDE_IN_HIERARCHY != 0)
}
