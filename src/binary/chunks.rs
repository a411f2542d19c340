//! Parallel work on the objects of a file.

use std::sync::Arc;

use super::file::SerializedFile;
use super::object::Object;
use super::schema::FileSchema;
use super::table::{ObjectRun, TableEntry};
use super::walk::AHEAD;
use crate::base::parallel::in_order;
use crate::base::{Result, sys};
use crate::files::{Access, ChunkPlan, HEAD, Input, Residency};

/// One thread's share of the objects.
#[derive(Clone, Copy)]
pub(crate) struct ObjectChunk<'a> {
    schema: &'a FileSchema,
    entries: &'a [TableEntry],
    bytes: &'a [u8],
    /// Where `bytes` starts in the file.
    pub(crate) offset: u64,
}

impl<'a> ObjectChunk<'a> {
    /// The last one may be [cut](Object::is_cut).
    #[inline(always)]
    pub(crate) fn objects(self) -> impl ExactSizeIterator<Item = Object<'a>> {
        self.entries.iter().map(
            #[inline(always)]
            move |entry| {
                // Only a file that has changed lacks the bytes.
                let start = entry.start.wrapping_sub(self.offset) as usize;
                let rest = self.bytes.get(start..).unwrap_or_default();
                [AHEAD, AHEAD + 64]
                    .into_iter()
                    .for_each(|far| sys::prefetch(rest.as_ptr().wrapping_add(far)));
                Object::new(self.schema, entry, &rest[..rest.len().min(entry.size as usize)])
            },
        )
    }
}

/// A chunk that keeps its bytes.
pub(crate) struct OwnedRun {
    schema: Arc<FileSchema>,
    entries: Vec<TableEntry>,
    bytes: Vec<u8>,
    offset: u64,
}

impl OwnedRun {
    pub(crate) fn chunk(&self) -> ObjectChunk<'_> {
        let Self { schema, entries, bytes, offset } = self;
        ObjectChunk { schema, entries, bytes, offset: *offset }
    }
}

impl SerializedFile {
    /// Reads the chunk with this number by itself, if there is one.
    pub(crate) fn run(&self, input: &Input, number: usize) -> Result<Option<OwnedRun>> {
        let Some(run) = self.runs.get(number) else { return Ok(None) };
        let (input, mut entries, offset) = (self.source(input), Vec::new(), run.starts.start);
        self.table.read(input, run.objects.clone(), &mut entries)?;
        let bytes = input.copy(offset..entries[entries.len() - 1].end())?;
        Ok(Some(OwnedRun { schema: self.schema.clone(), entries, bytes, offset }))
    }

    /// Runs `work` on the chunks in parallel, and hands the results to `sink` in order. Neither
    /// may use rayon. The plan is shown no head of a long object.
    pub(crate) fn for_each_chunk<State: Default, Output: Send>(
        &self,
        input: &Input,
        plan: ChunkPlan<'_>,
        work: impl Fn(&mut State, ObjectChunk<'_>) -> Result<Output> + Sync,
        sink: impl FnMut(Output) -> Result<()> + Send,
    ) -> Result<()> {
        let (input, schema) = (self.source(input), &*self.schema);
        let window = |run: &ObjectRun| run.starts.start as usize..run.starts.end as usize + HEAD;
        let residency = match input.access() {
            Access::Mapped(map) => Some(Residency::new(map, self.runs.iter().map(window))),
            _ => None,
        };
        let work = |(entries, state): &mut (Vec<TableEntry>, State), number: usize| {
            plan.progress.check()?;
            let run = &self.runs[number];
            self.table.read(input, run.objects.clone(), entries)?;
            let (offset, last) = (run.starts.start, &entries[entries.len() - 1]);
            let is_whole = (plan.whole)(Object::new(schema, last, &[]).class_id(), &[]);
            let end = if is_whole { last.end() } else { last.end().min(window(run).end as u64) };
            let mut read = || {
                let bytes = input.read(offset..end)?;
                work(state, ObjectChunk { schema, entries, bytes: &bytes, offset })
            };
            let output = match &residency {
                Some(residency) => residency.read(window(run), || (read(), end as usize)),
                None => read(),
            };
            let next = self.runs.get(number + 1).map(|next| next.starts.start).or(input.size());
            plan.progress.advance(next.unwrap_or(0) - if number == 0 { 0 } else { offset });
            output
        };
        let outcome = in_order(0..self.runs.len(), plan.ahead, work, sink);
        input.check_unchanged().and(outcome)
    }
}
