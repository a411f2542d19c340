//! Giving a finding its severity, its file and the path of its object.

use super::context::FileLevels;
use super::finding::Finding;
use crate::hierarchy::{Node, PathTails};
use crate::scene::{BlockIx, Scene};
use crate::unity::FileId;

/// Longer paths lose their start, or findings on a deep chain would take quadratic time.
const LONGEST_PATH: usize = 4096;

/// Places the findings of one file. It is fastest if they come in order.
#[derive(Clone)]
pub(super) struct Placer<'a> {
    levels: &'a FileLevels,
    scene: &'a Scene,
    tails: PathTails,
    last_block: Option<BlockIx>,
    last_path: Option<((Node<'a>, Option<FileId>), String)>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(levels: &'a FileLevels, scene: &'a Scene) -> Self {
        let tails = PathTails::new(LONGEST_PATH);
        Self { levels, scene, tails, last_block: None, last_path: None }
    }

    /// Does nothing to a finding that has its place. Returns false if its code is allowed.
    pub(super) fn place(&mut self, finding: &mut Finding) -> bool {
        if finding.file.is_empty() && self.levels.place(finding) {
            finding.path = self.path(finding.id.unwrap_or_default(), finding.owner);
        }
        !finding.file.is_empty()
    }

    /// The path of the object that has the block `id`, or else of the one that it names.
    fn path(&mut self, id: FileId, owner: FileId) -> Option<String> {
        let scene = self.scene;
        let mut node = |id: FileId| {
            self.last_block = scene.block_near(id, self.last_block).filter(|_| !id.is_null());
            scene.node_of_block(self.last_block?)
        };
        let outer = node(id).or_else(|| node(owner))?;
        // What stands for, or is added to, an object of an instance lies further in.
        let inner = outer.prefab().map(|_| if node(owner) == Some(outer) { owner } else { id });
        let key = (outer, inner);
        if self.last_path.as_ref().is_none_or(|(last, _)| *last != key) {
            let node =
                inner.and_then(|id| scene.find_id(id.into())).map_or(outer, |found| found.node);
            self.last_path = Some((key, self.tails.of(node)));
        }
        self.last_path.as_ref().map(|(_, path)| path.clone())
    }
}
