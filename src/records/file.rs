//! The one pass over a file: each chunk's blocks become small records in an arena, and the bytes
//! are not needed again. This module knows nothing of other files.

use std::sync::Mutex;

use foldhash::HashMap;

use super::builder::RecordBuilder;
use super::chunk::{ChildLists, ChunkRecords, ClassKey, LinkRecords};
use super::table::{BlockChunk, BlockTable};
use super::text::needs_whole;
use crate::base::parallel::lock;
use crate::base::{Arena, ChunkStarts, Error, ErrorKind, Progress, Result};
use crate::files::Input;
use crate::unity::{Cause, FileId, Problem, Reference, class};
use crate::yaml::{Chunk, ChunkPlan};

/// What the pass is asked for.
#[derive(Clone, Copy)]
pub(crate) struct RecordOptions<'a> {
    /// Whether to keep layers, tags, transforms and `m_Enabled`.
    pub(crate) details: bool,
    pub(crate) chunk_size: usize,
    pub(crate) progress: &'a Progress,
}

/// A file's records, one element a chunk. The parts are apart so that linking can change one
/// while all threads read another.
pub(crate) struct FileRecords {
    pub(crate) blocks: BlockTable,
    pub(crate) kept: Vec<ChunkRecords>,
    pub(crate) links: Vec<LinkRecords>,
    pub(crate) lists: Vec<ChildLists>,
    pub(crate) nodes: ChunkStarts,
    /// Transform and RectTransform come first. The order of the others never shows.
    pub(crate) classes: Vec<ClassKey>,
    pub(crate) problems: Vec<Problem>,
}

impl FileRecords {
    pub(crate) fn read(input: &Input, request: RecordOptions<'_>) -> Result<Self> {
        let RecordOptions { details, chunk_size, progress } = request;
        let arenas @ [kept_arena, ..] = &<[Arena; 3]>::default();
        let classes = Mutex::new(ClassTable::new());
        let too_large = |what: &str| {
            let error = Error::new(ErrorKind::Limit, format!("{what} than its indexes can hold"));
            error.with_remedy("split the scene").in_file(input.path())
        };
        let work = |scratch: &mut RecordBuilder, chunk: Chunk<'_>| {
            let newlines = scratch.read(chunk, details);
            if !scratch.fits() {
                return Err(too_large("one block has more names or links"));
            }
            let blocks = BlockChunk {
                entries: kept_arena.drain(&mut scratch.entries),
                classes: kept_arena.drain(&mut lock(&classes).intern(&mut scratch.classes)),
                offset: chunk.offset,
                first_line: 0,
            };
            let (sealed, problems) = (scratch.seal(arenas), scratch.problems.split_off(0));
            Ok((blocks, sealed, problems, newlines, chunk.offset + chunk.owned as u64))
        };
        let (mut chunks, mut kept, mut links, mut problems) = (vec![], vec![], vec![], vec![]);
        let (mut lists, mut first_line, mut len) = (vec![], 1, 0);
        let plan = ChunkPlan { chunk_size, whole: needs_whole, ahead: usize::MAX, progress };
        input.for_each_chunk(plan, work, |(blocks, sealed, found, newlines, end)| {
            chunks.push(BlockChunk { first_line, ..blocks });
            kept.push(sealed.0);
            links.push(sealed.1);
            lists.push(sealed.2);
            problems.extend(found.into_iter().map(|p| Problem { line: first_line + p.line, ..p }));
            (first_line, len) = (first_line + newlines, end);
            Ok(())
        })?;
        let numbering = ChunkStarts::new(chunks.iter().map(|chunk| chunk.entries.len()));
        let nodes = ChunkStarts::new(kept.iter().map(|kept| kept.nodes.len()));
        let children = ChunkStarts::new(lists.iter().map(|lists| lists.len()));
        let (Some(numbering), Some(nodes), Some(_)) = (numbering, nodes, children) else {
            return Err(too_large("the file has more blocks"));
        };
        if numbering.total() == 0 && problems.is_empty() {
            problems.push(Problem::new(Cause::NoBlocks, 1, FileId::NULL));
        }
        let classes = std::mem::take(&mut lock(&classes).keys);
        Ok(Self {
            blocks: BlockTable { chunks, numbering, len },
            kept,
            links,
            lists,
            nodes,
            classes,
            problems,
        })
    }
}

/// The distinct kinds of component in a file.
struct ClassTable {
    keys: Vec<ClassKey>,
    indexes: HashMap<ClassKey, u32>,
}

impl ClassTable {
    fn new() -> Self {
        let key = |class_id| ClassKey { class_id, script: Reference::default(), hint: None };
        Self {
            keys: vec![key(class::TRANSFORM), key(class::RECT_TRANSFORM)],
            indexes: HashMap::default(),
        }
    }

    fn intern(&mut self, keys: &mut Vec<ClassKey>) -> Vec<u32> {
        let index = |key| {
            *self.indexes.entry(key).or_insert_with_key(|key| {
                self.keys.push(key.clone());
                self.keys.len() as u32 - 1
            })
        };
        keys.drain(..).map(index).collect()
    }
}
