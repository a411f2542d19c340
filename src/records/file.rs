//! The one pass over a file: each chunk's blocks become small records in an arena, and the bytes
//! are not needed again. This module knows nothing of other files.

use std::sync::Mutex;

use super::chunk::{ChunkRecords, LinkRecords};
use super::classes::ClassTable;
use super::record::{ClassKey, NodeRecord};
use super::table::{BlockChunk, BlockTable};
use super::text::{TextPass, needs_whole};
use crate::base::parallel::lock;
use crate::base::{Arena, ChunkStarts, Error, ErrorKind, Progress, Result, Slab};
use crate::files::Input;
use crate::unity::{Cause, FileId, Problem};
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
    pub(crate) records: Vec<ChunkRecords>,
    pub(crate) links: Vec<LinkRecords>,
    /// The entries of every `m_Children`. Linking frees them before its memory peaks.
    pub(crate) children: Vec<Slab<FileId>>,
    pub(crate) nodes: ChunkStarts<NodeRecord>,
    /// Transform and RectTransform come first. The order of the others never shows.
    pub(crate) classes: Vec<ClassKey>,
    pub(crate) problems: Vec<Problem>,
}

impl FileRecords {
    pub(crate) fn read(input: &Input, request: RecordOptions<'_>) -> Result<Self> {
        let RecordOptions { details, chunk_size, progress } = request;
        let size = input.size().unwrap_or(0);
        let arenas @ [lasting, ..] = &[16, 32, 128].map(|share| Arena::expecting(size / share));
        let classes = Mutex::new(ClassTable::new());
        let too_large = |what: &str| {
            let error = Error::new(ErrorKind::Limit, format!("{what} than its indexes can hold"));
            error.with_remedy("split the scene").in_file(input.path())
        };
        let work = |pass: &mut TextPass, chunk: Chunk<'_>| {
            let (newlines, builder) = (pass.read(chunk, details), &mut pass.out);
            if !builder.fits() {
                return Err(too_large("one block has more names or links"));
            }
            let classes = lasting.copy(builder.classes.in_file(&classes));
            let (sealed, problems) =
                (builder.seal(arenas, &classes), builder.problems.split_off(0));
            let blocks = BlockChunk {
                ascends: builder.entries.is_sorted_by(|a, b| a.id < b.id),
                entries: lasting.drain(&mut builder.entries),
                classes,
                offset: chunk.offset,
                first_line: 0,
            };
            Ok((blocks, sealed, problems, newlines, chunk.offset + chunk.owned as u64))
        };
        let (mut chunks, mut records, mut links, mut problems) = (vec![], vec![], vec![], vec![]);
        let (mut children, mut first_line, mut len) = (vec![], 1, 0);
        let plan = ChunkPlan {
            chunk_size,
            whole: &|class_id, head| needs_whole(class_id, head, details),
            ahead: usize::MAX,
            progress,
        };
        input.for_each_chunk(plan, work, |(blocks, sealed, found, newlines, end)| {
            let placed = |problem: Problem| problem.after(first_line, blocks.offset);
            problems.extend(found.into_iter().map(placed));
            chunks.push(BlockChunk { first_line, ..blocks });
            records.push(sealed.0);
            links.push(sealed.1);
            children.push(sealed.2);
            (first_line, len) = (first_line + newlines, end);
            Ok(())
        })?;
        let starts = ChunkStarts::new(chunks.iter().map(|chunk| chunk.entries.len()));
        let nodes = ChunkStarts::new(records.iter().map(|records| records.nodes.len()));
        let listed = ChunkStarts::<FileId>::new(children.iter().map(|of| of.len()));
        let (Some(starts), Some(nodes), Some(_)) = (starts, nodes, listed) else {
            return Err(too_large("the file has more blocks"));
        };
        if starts.total() == 0 && problems.is_empty() {
            problems.push(Problem::new(Cause::NoBlocks, FileId::NULL, 1, 0));
        }
        let classes = std::mem::take(&mut lock(&classes).keys);
        Ok(Self {
            blocks: BlockTable::new(chunks, starts, len, input.stamp()),
            records,
            links,
            children,
            nodes,
            classes,
            problems,
        })
    }
}
