//! The one pass over a file: each chunk's blocks become small records in an arena, and the bytes
//! are not needed again. This module knows nothing of other files.

mod change;
mod instance;
mod placement;
mod reader;
mod records;
mod scratch;

use std::ops::Range;
use std::sync::Mutex;

use foldhash::HashMap;

pub(crate) use self::change::{Change, Edit};
pub(crate) use self::instance::Modification;
#[cfg(feature = "internals")]
pub(crate) use self::instance::twins::assert_twins_agree;
pub(crate) use self::placement::Placement;
use self::reader::needs_whole;
pub(crate) use self::records::*;
use self::scratch::Scratch;
use crate::arena::{Arena, Slab};
use crate::diagnostic::{Cause, Problem};
use crate::error::{Error, ErrorKind, Result};
use crate::id::{FileId, Reference};
use crate::input::{Chunk, Input, Plan};
use crate::parallel::lock;
use crate::progress::Progress;
use crate::span::Numbering;
use crate::yaml::class;

/// Stands for a parent link that could not be read, so that its object is an orphan, not a root.
pub(crate) const UNREADABLE: FileId = FileId(i64::MIN);

/// What the pass is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// Whether to keep layers, tags, transforms and `m_Enabled`.
    pub(crate) details: bool,
    pub(crate) chunk_size: usize,
    pub(crate) progress: &'a Progress,
}

/// A file's records, one element a chunk. The parts are apart so that linking can change one
/// while all threads read another.
pub(crate) struct Records {
    pub(crate) blocks: Blocks,
    pub(crate) kept: Vec<Kept>,
    pub(crate) links: Vec<Links>,
    pub(crate) lists: Vec<Lists>,
    pub(crate) nodes: Numbering,
    /// Transform and RectTransform come first. The order of the others never shows.
    pub(crate) classes: Vec<ClassKey>,
    pub(crate) problems: Vec<Problem>,
}

/// Every block of a file, numbered in file order.
pub(crate) struct Blocks {
    pub(crate) chunks: Vec<BlockChunk>,
    pub(crate) numbering: Numbering,
    len: u64,
}

pub(crate) struct BlockChunk {
    pub(crate) entries: Slab<Entry>,
    /// From the chunk's own class indexes to those of [`Records::classes`].
    pub(crate) classes: Slab<u32>,
    offset: u64,
    first_line: u64,
}

impl Records {
    pub(crate) fn read(input: &Input, request: Request<'_>) -> Result<Self> {
        let Request { details, chunk_size, progress } = request;
        let arenas @ [kept_arena, ..] = &<[Arena; 3]>::default();
        let classes = Mutex::new(Classes::new());
        let too_large = |what: &str| {
            let error = Error::new(ErrorKind::Limit, format!("{what} than its indexes can hold"));
            error.with_remedy("split the scene").in_file(input.path())
        };
        let work = |scratch: &mut Scratch, chunk: Chunk<'_>| {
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
        let plan = Plan { chunk_size, whole: needs_whole, ahead: usize::MAX, progress };
        input.for_each_chunk(plan, work, |(blocks, sealed, found, newlines, end)| {
            chunks.push(BlockChunk { first_line, ..blocks });
            kept.push(sealed.0);
            links.push(sealed.1);
            lists.push(sealed.2);
            problems.extend(found.into_iter().map(|p| Problem { line: first_line + p.line, ..p }));
            (first_line, len) = (first_line + newlines, end);
            Ok(())
        })?;
        let numbering = Numbering::new(chunks.iter().map(|chunk| chunk.entries.len()));
        let nodes = Numbering::new(kept.iter().map(|kept| kept.nodes.len()));
        let children = Numbering::new(lists.iter().map(|lists| lists.len()));
        let (Some(numbering), Some(nodes), Some(_)) = (numbering, nodes, children) else {
            return Err(too_large("the file has more blocks"));
        };
        if numbering.total() == 0 && problems.is_empty() {
            problems.push(Problem::new(Cause::NoBlocks, 1, FileId::NULL));
        }
        let classes = std::mem::take(&mut lock(&classes).keys);
        Ok(Self {
            blocks: Blocks { chunks, numbering, len },
            kept,
            links,
            lists,
            nodes,
            classes,
            problems,
        })
    }
}

impl Blocks {
    /// The chunk that holds a block, and its entry.
    #[inline(always)]
    pub(crate) fn get(&self, block: u32) -> (usize, Entry) {
        let (chunk, at) = self.numbering.locate(block);
        (chunk, self.chunks[chunk].entries[at])
    }

    #[inline(always)]
    pub(crate) fn id(&self, block: u32) -> FileId {
        self.get(block).1.id
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, block: u32) {
        let (chunk, at) = self.numbering.locate(block);
        crate::sys::prefetch(self.chunks[chunk].entries.as_ptr().wrapping_add(at));
    }

    /// The line of a block's header.
    pub(crate) fn line(&self, block: u32) -> u64 {
        let (chunk, entry) = self.get(block);
        self.chunks[chunk].first_line + entry.line()
    }

    /// Where a block lies in the file.
    pub(crate) fn bytes(&self, block: u32) -> Range<u64> {
        let start = |block: u32| {
            let found = (block < self.numbering.total()).then(|| self.get(block));
            found.map_or(self.len, |(chunk, entry)| self.chunks[chunk].offset + entry.offset())
        };
        start(block)..start(block + 1)
    }

    /// The index into [`Records::classes`], if the block is a component.
    #[inline(always)]
    pub(crate) fn class(&self, chunk: usize, entry: Entry) -> Option<u32> {
        match entry.role() {
            Role::Transform { rect, .. } => Some(rect.into()),
            Role::Component { class, .. } => Some(self.chunks[chunk].classes[class as usize]),
            _ => None,
        }
    }

    pub(crate) fn problem(&self, block: u32, cause: Cause) -> Problem {
        Problem::new(cause, self.line(block), self.id(block))
    }
}

/// The distinct kinds of component in a file.
struct Classes {
    keys: Vec<ClassKey>,
    indexes: HashMap<ClassKey, u32>,
}

impl Classes {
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
