//! Differences in text that cannot be read as fields.

use std::fmt::Write;

use super::change::{Change, ChangeKind};
use crate::analysis::diff::compare::align;
use crate::base::text::counted;
use crate::files::FileKind;

/// The changes between two files that are not Unity YAML.
pub(crate) fn raw_changes(old: &[u8], new: &[u8]) -> Vec<Change> {
    if [old, new].into_iter().all(|bytes| FileKind::of(bytes).is_text()) {
        return hunks(old, new, Some([1, 1]));
    }
    let size = |bytes: &[u8]| format!("binary data, {}", counted(bytes.len() as u64, "byte"));
    let change = Change::nowhere(ChangeKind::Raw).between(size(old), size(new));
    (old != new).then_some(change).into_iter().collect()
}

/// A change for each run of lines that differ. The texts start on the lines `starts`, if known.
pub(crate) fn hunks(old: &[u8], new: &[u8], starts: Option<[u64; 2]>) -> Vec<Change> {
    let (old, new) = (lines(old), lines(new));
    let hunks = align::replaced(&old, &new).into_iter().map(|(before, after)| {
        let note = starts.map(|[old, new]| match after.is_empty() {
            true => format!("old line {}", old + before.start as u64),
            false => format!("line {}", new + after.start as u64),
        });
        let (old, new) = (joined(&old[before]), joined(&new[after]));
        Change { old, new, note, ..Change::nowhere(ChangeKind::Raw) }
    });
    hunks.collect()
}

/// The lines without their endings.
pub(crate) fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
        .collect()
}

/// The lines as one text, if there are any. Bytes that are not UTF-8 are spelt out.
pub(crate) fn joined(lines: &[&[u8]]) -> Option<String> {
    let mut text = String::new();
    for chunk in lines.join(&b'\n').utf8_chunks() {
        text.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    (!lines.is_empty()).then_some(text)
}
