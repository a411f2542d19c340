//! Every block of a file, as one JSON line each.

use std::io::Write;

use super::block_fields::ValueWriter;
use crate::base::parallel::BufferPool;
use crate::base::{Json, Result};
use crate::blocks::{Block, BlockScan, ScannedBlock};
use crate::files::Input;
use crate::unity::{Diagnostic, FileId, Grouper, Problem};

/// Which blocks to write.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filter<'a> {
    pub(crate) id: Option<FileId>,
    /// A class name, in any case, or a class ID.
    pub(crate) class: Option<&'a str>,
}

impl Filter<'_> {
    fn admits(self, block: Block<'_>) -> bool {
        let is_class = |class: &str| {
            class.eq_ignore_ascii_case(block.class_name()) || class.parse() == Ok(block.class_id())
        };
        self.id.is_none_or(|id| id == block.id()) && self.class.is_none_or(is_class)
    }
}

#[derive(Default)]
struct DumpOutput {
    json: Option<Json>,
    open_end: Option<Problem>,
}

/// Returns whether any block was written, and what was wrong with the file.
pub(crate) fn write(
    input: &Input,
    filter: Filter<'_>,
    pass: BlockScan<'_>,
    out: &mut (dyn Write + Send),
) -> Result<(bool, Vec<Diagnostic>)> {
    let pool = BufferPool::<Json>::default();
    let visit = |values: &mut ValueWriter, output: &mut DumpOutput, scanned: ScannedBlock<'_>| {
        let (json, block) = (output.json.get_or_insert_with(|| pool.take()), scanned.block);
        if let Some(end) = block.open_end(scanned.line) {
            output.open_end = Some(end);
        }
        if !filter.admits(block) {
            return Ok(());
        }
        json.raw(r#"{"id":"#).id(block.id()).raw(r#","classId":"#).integer(block.class_id());
        json.raw(r#","class":"#).string(block.class_name());
        json.raw(r#","stripped":"#).boolean(block.is_stripped()).raw(r#","fields":"#);
        let outcome = values.fields(json, block);
        json.raw("}\n");
        outcome
    };
    let (mut any, mut grouper) = (false, Grouper::default());
    pass.run(input, visit, |batch| {
        let DumpOutput { json, open_end } = batch.output;
        batch.problems.iter().for_each(|problem| grouper.add(problem, None));
        if let Some(end) = open_end {
            grouper.add(&Problem { line: batch.first_line + end.line, ..end }, None);
        }
        if let Some(mut json) = json {
            any |= json.len() > 0;
            out.write_all(json.as_bytes())?;
            json.truncate(0);
            pool.give(json);
        }
        Ok(())
    })?;
    Ok((any, grouper.finish()))
}
