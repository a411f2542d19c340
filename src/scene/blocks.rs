//! The blocks of a loaded file: what each is, where it lies, and the way back to its fields.

use std::ops::Range;
use std::sync::Arc;

use super::scene::Scene;
use crate::base::Result;
use crate::blocks::{BlockAddress, OwnedBlock, fetch};
use crate::hierarchy::{ComponentClass, Node, OwningFile};
use crate::records::{BlockIx, Role};
use crate::unity::FileId;

/// What a block is to the hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockRole {
    GameObject,
    Instance,
    Transform,
    Component,
    Stripped,
    /// Settings, embedded assets, and the later of two blocks with one ID.
    Other,
}

impl Scene {
    /// Every block, in file order.
    pub(crate) fn blocks(
        &self,
    ) -> impl ExactSizeIterator<Item = BlockIx> + DoubleEndedIterator + use<> {
        self.tree.blocks.starts.all()
    }

    /// The first block with this ID.
    pub(crate) fn block_of(&self, id: FileId) -> Option<BlockIx> {
        self.tree.block_of(id)
    }

    /// [`Self::block_of`] for an ID that is likely to be close to the block `from`.
    #[inline]
    pub(crate) fn block_near(&self, id: FileId, from: Option<BlockIx>) -> Option<BlockIx> {
        from.and_then(|from| self.tree.blocks.near(id, from)).or_else(|| self.block_of(id))
    }

    /// Builds on all threads what lookups by ID need, which the first would do on its own.
    pub(crate) fn prepare_lookups(&self) {
        self.tree.prepare_lookups();
    }

    /// The same for a job that makes few lookups.
    pub(crate) fn prepare_few_lookups(&self) {
        self.tree.prepare_owners();
    }

    /// Where a block starts in the file. Past the last block, that is its end.
    #[inline]
    pub(crate) fn start_of(&self, block: BlockIx) -> u64 {
        self.tree.blocks.start(block)
    }

    pub(crate) fn id_of(&self, block: BlockIx) -> FileId {
        self.tree.blocks.id(block)
    }

    /// The bytes of the file that a block takes. Past the last block, they are its end.
    pub(crate) fn span_of(&self, block: BlockIx) -> Range<u64> {
        self.tree.blocks.bytes(block)
    }

    pub(crate) fn line_of(&self, block: BlockIx) -> u64 {
        self.tree.blocks.line(block)
    }

    pub(crate) fn role_of(&self, block: BlockIx) -> BlockRole {
        match self.tree.blocks.get(block).1.role() {
            Role::Object(_) => BlockRole::GameObject,
            Role::Instance(_) => BlockRole::Instance,
            Role::Transform { .. } => BlockRole::Transform,
            Role::Component { .. } => BlockRole::Component,
            Role::Stripped(_) => BlockRole::Stripped,
            Role::Other => BlockRole::Other,
        }
    }

    /// The class, if the block is a component or a script.
    pub(crate) fn class_of(&self, block: BlockIx) -> Option<&Arc<ComponentClass>> {
        let (chunk, entry) = self.tree.blocks.get(block);
        Some(&self.tree.classes[self.tree.blocks.class(chunk, entry)?.at()])
    }

    /// The node that a block is, belongs to or stands for.
    pub(crate) fn node_of_block(&self, block: BlockIx) -> Option<Node<'_>> {
        self.tree.node_of_block(block)
    }

    /// The last block that does not start below `line`.
    pub(crate) fn block_above(&self, line: u64) -> Option<BlockAddress> {
        self.tree.blocks.at_line(line).map(|block| self.tree.blocks.address(block))
    }

    /// Reads a block again. A job that does so ends with [`Input::check_unchanged`].
    ///
    /// [`Input::check_unchanged`]: crate::Input::check_unchanged
    pub(crate) fn fetch(&self, block: BlockIx) -> Result<OwnedBlock> {
        fetch(&self.input, self.tree.blocks.address(block))
    }

    /// [`Self::fetch`], with no more than its first fields.
    pub(crate) fn block_head(&self, block: BlockIx) -> Result<OwnedBlock> {
        fetch(&self.input, self.tree.blocks.address(block).head())
    }

    pub(crate) fn own_file(&self) -> OwningFile<'_> {
        OwningFile { tree: &self.tree, prefab: None }
    }

    /// [`Self::fetch`], in the scene's own file or in that of a source.
    pub(crate) fn block_in(&self, file: OwningFile<'_>, block: BlockIx) -> Result<OwnedBlock> {
        let Some(path) = file.path() else { return self.fetch(block) };
        let input = self.project.store().open_regular(path)?;
        let fetched = fetch(&input, file.tree.blocks.address(block));
        input.check_unchanged().and(fetched)
    }
}
