//! One block of a scene that has been loaded.

use std::fmt;
use std::path::PathBuf;

use super::block::Block;
use super::site::BlockSite;
use crate::base::Result;
use crate::blocks;
use crate::scene::Scene;
use crate::unity::{FileId, line};

/// A block that keeps its own bytes.
pub struct OwnedBlock {
    stored: blocks::OwnedBlock,
    file: PathBuf,
    offset: u64,
}

impl OwnedBlock {
    /// The block.
    pub fn get(&self) -> Block<'_> {
        let Self { stored, file, offset } = self;
        Block(BlockSite {
            block: stored.block(),
            file,
            offset: *offset,
            line: line::shown(stored.line),
        })
    }
}

impl Scene {
    /// Reads a block of the scene's own file again, such as its settings or an embedded mesh. It
    /// fails if the file has changed, or was a stream.
    ///
    /// ```
    /// let scene = sceneskim::Scene::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let street = scene.at_path("Street").unwrap();
    /// let block = scene.block(street.id().file_id)?.unwrap();
    /// assert_eq!(block.get().field("m_Name").unwrap().as_str()?, "Street");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn block(&self, id: FileId) -> Result<Option<OwnedBlock>> {
        let Some(number) = self.block_of(id) else { return Ok(None) };
        let fetched = self.fetch(number);
        let stored = self.input.check_unchanged().and(fetched)?;
        stored.parse(|_| Ok(())).map_err(|error| error.in_file(self.path()))?;
        Ok(Some(OwnedBlock { stored, file: self.path().into(), offset: self.start_of(number) }))
    }
}

impl fmt::Debug for OwnedBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
