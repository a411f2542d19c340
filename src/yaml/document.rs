//! A whole file in memory, as a collection of blocks.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::block::Block;
use super::chunks::chunk_of;
use super::split::Splitter;
use crate::base::parallel::Threads;
use crate::base::text::LineCounter;
use crate::base::{Error, IdIndex, Result};
use crate::files::{CHUNK_SIZE, FileKind};
use crate::unity::{Cause, FileId, SyntaxError};

/// The blocks of a Unity YAML file. See the [module](super) for an example.
pub struct Document<'a> {
    bytes: &'a [u8],
    by_id: OnceLock<(IdIndex, Vec<Block<'a>>)>,
}

impl<'a> Document<'a> {
    /// Looks at the start of `bytes`, and fails with cause and remedy if they are a binary
    /// scene, a Git LFS pointer or anything else but Unity YAML.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        FileKind::of(bytes).expect_yaml()?;
        Ok(Self { bytes, by_id: OnceLock::new() })
    }

    /// The blocks in file order. Damage that shows without parsing, such as a conflict marker or
    /// a broken header, comes as an error after the block that it is in, and iteration goes on.
    pub fn blocks(&self) -> impl Iterator<Item = Result<Block<'a>, SyntaxError>> + use<'a> {
        blocks_of(Splitter::whole(self.bytes))
    }

    /// The same as [`Self::blocks`], found and handed out by all threads.
    ///
    /// ```
    /// use rayon::prelude::*;
    ///
    /// let input = sceneskim::Input::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let bytes = input.bytes()?;
    /// let document = sceneskim::yaml::Document::new(&bytes)?;
    /// let blocks = document.par_blocks().flatten();
    /// assert_eq!(blocks.filter(|block| block.class_name() == "Camera").count(), 1);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn par_blocks(
        &self,
    ) -> impl ParallelIterator<Item = Result<Block<'a>, SyntaxError>> + use<'a> {
        let bytes = self.bytes;
        (0..bytes.len().div_ceil(CHUNK_SIZE)).into_par_iter().flat_map_iter(move |number| {
            blocks_of(Splitter::within(bytes, chunk_of(bytes, number)))
        })
    }

    /// The first block with this ID. The first call indexes the file, in parallel.
    pub fn block(&self, id: FileId) -> Option<Block<'a>> {
        // Built outside the cell: a thread that waited there could be the one with work to do.
        let built = self.by_id.get().is_none().then(|| self.index());
        let (index, blocks) = self.by_id.get_or_init(|| built.unwrap_or_else(|| self.index()));
        index.get(id.0, |at| blocks[at as usize].id().0).map(|at| blocks[at as usize])
    }

    fn index(&self) -> (IdIndex, Vec<Block<'a>>) {
        let blocks: Vec<_> = self.par_blocks().flatten().collect();
        let index = IdIndex::new(blocks.len().try_into().unwrap_or(u32::MAX), Threads::All);
        blocks.par_iter().zip(0..u32::MAX).for_each(|(block, at)| {
            index.insert(block.id().0, at, |at| blocks[at as usize].id().0);
        });
        (index, blocks)
    }

    /// Adds the line number to a fault that was found in this document.
    ///
    /// ```
    /// let document = sceneskim::yaml::Document::new(b"--- !u!54 &1\nRigidbody:\n  m_Mass: heavy\n")?;
    /// let mass = document.block(sceneskim::FileId(1)).unwrap().field("m_Mass").unwrap();
    /// assert_eq!(document.explain(mass.as_f32().unwrap_err()).line(), Some(3));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn explain(&self, error: SyntaxError) -> Error {
        Error::from(error).at_line(LineCounter::new(self.bytes).line_of(error.at))
    }
}

impl std::fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Document").field("len", &self.bytes.len()).finish()
    }
}

fn blocks_of(mut splitter: Splitter<'_>) -> impl Iterator<Item = Result<Block<'_>, SyntaxError>> {
    let mut reported = 0;
    std::iter::from_fn(move || {
        if reported == splitter.damage.len()
            && let Some((block, _)) = splitter.next()
        {
            return Some(Ok(block));
        }
        let damage = splitter.damage.get(reported)?;
        reported += 1;
        let Cause::Text(fault) = damage.cause else { unreachable!("the splitter sees only text") };
        Some(Err(fault.at(damage.offset as usize)))
    })
}
