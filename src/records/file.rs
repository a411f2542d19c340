//! The one pass over a file: each chunk's blocks become small records in an arena, and the bytes
//! are not needed again. This module knows nothing of other files.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::binary::{name_scripts, read_chunk};
use super::builder::RecordBuilder;
use super::chunk::{ChunkRecords, LinkRecords};
use super::classes::ClassTable;
use super::record::{ClassKey, NodeRecord};
use super::table::{BlockChunk, BlockTable};
use super::text::{TextPass, needs_whole};
use crate::base::parallel::lock;
use crate::base::{Arena, ChunkStarts, Error, ErrorKind, Progress, Result, Slab};
use crate::binary::{self, ScriptNames};
use crate::files::{ChunkPlan, Input};
use crate::unity::line::UNLINED;
use crate::unity::{Cause, FileId, Problem, class};
use crate::yaml;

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

/// A chunk's blocks, records and problems, its number of lines, and where it ends.
type SealedChunk = (BlockChunk, (ChunkRecords, LinkRecords, Slab<FileId>), Vec<Problem>, u64, u64);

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
        let seal = |builder: &mut RecordBuilder, lines: u64, bytes: Range<u64>| {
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
                offset: bytes.start,
                first_line: 0,
            };
            Ok((blocks, sealed, problems, lines, bytes.end))
        };
        let (mut chunks, mut records, mut links, mut problems) = (vec![], vec![], vec![], vec![]);
        let file = binary::open(input, chunk_size)?;
        let (mut children, mut len) = (vec![], 0);
        let mut first_line = if file.is_some() { UNLINED } else { 1 };
        let plan = ChunkPlan {
            chunk_size,
            whole: &|class_id, head| needs_whole(class_id, head, details),
            ahead: usize::MAX,
            progress,
        };
        let keep = |(blocks, sealed, found, lines, end): SealedChunk| {
            let placed = |problem: Problem| problem.after(first_line, blocks.offset);
            problems.extend(found.into_iter().map(placed));
            chunks.push(BlockChunk { first_line, ..blocks });
            records.push(sealed.0);
            links.push(sealed.1);
            children.push(sealed.2);
            (first_line, len) = (first_line + lines, end);
            Ok(())
        };
        if let Some(file) = &file {
            let work = |builder: &mut RecordBuilder, chunk: binary::ObjectChunk<'_>| {
                let objects = read_chunk(builder, chunk, details);
                seal(builder, objects, chunk.offset..file.len(input))
            };
            let plan = ChunkPlan { whole: &|class_id, _| class::is_structure(class_id), ..plan };
            file.for_each_chunk(input, plan, work, keep)?;
        } else {
            let work = |pass: &mut TextPass, chunk: yaml::Chunk<'_>| {
                let lines = pass.read(chunk, details);
                seal(&mut pass.out, lines, chunk.offset..chunk.offset + chunk.owned as u64)
            };
            input.for_each_chunk(plan, work, keep)?;
        }
        let starts = ChunkStarts::new(chunks.iter().map(|chunk| chunk.entries.len()));
        let nodes = ChunkStarts::new(records.iter().map(|records| records.nodes.len()));
        let listed = ChunkStarts::<FileId>::new(children.iter().map(|of| of.len()));
        let (Some(starts), Some(nodes), Some(_)) = (starts, nodes, listed) else {
            return Err(too_large("the file has more blocks"));
        };
        if starts.total() == 0 && problems.is_empty() {
            problems.push(Problem::new(Cause::NoBlocks, FileId::NULL, 1, 0));
        }
        let resized = file.as_ref().and_then(|file| file.resized.clone());
        let of_file = |cause| Problem::new(cause, FileId::NULL, UNLINED, 0);
        problems.extend(resized.map(of_file));
        let mut classes = std::mem::take(&mut lock(&classes).keys);
        if let Some(file) = file.as_ref().filter(|file| file.is_built()) {
            let mut names = ScriptNames::new(file, input);
            name_scripts(&mut classes, &mut names);
            problems.extend(names.faults().map(of_file));
        }
        Ok(Self {
            blocks: BlockTable::new(chunks, starts, len, input.stamp(), file.map(Arc::new)),
            records,
            links,
            children,
            nodes,
            classes,
            problems,
        })
    }
}
