//! A review for programs.

use std::io::Write;

use serde::Serialize;

use super::words::spans_projects;
use crate::analysis::diff::{Change, ChangeKind};
use crate::analysis::review::{ChangedFile, FileStatus, Review};
use crate::base::{Error, Result};
use crate::output::diff::ChangedIn;
use crate::output::document::Quoted;
use crate::output::listing::{ListFormat, Listing, OutputBuffer};
use crate::unity::Guid;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReviewHead<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<Vec<ChangedFileRecord<'a>>>,
    other_files: u64,
    warnings: Vec<Quoted<&'a Error>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChangedFileRecord<'a> {
    file: &'a str,
    project: &'a str,
    status: &'a str,
    old_file: Option<&'a str>,
    guid: Option<Quoted<Guid>>,
    old_guid: Option<Quoted<Guid>>,
    change_count: usize,
    left_out: u64,
    reaches: Option<&'a [String]>,
    may_reach_more: bool,
    errors: Vec<Quoted<&'a Error>>,
}

/// The items are the changes, or with `is_stat` the files.
pub(crate) fn write_json(
    review: &Review,
    is_stat: bool,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let head = ReviewHead {
        files: (!is_stat).then(|| review.files.iter().map(record).collect()),
        other_files: review.other_files,
        warnings: review.warnings.iter().map(Quoted).collect(),
    };
    let mut listing = Listing::open(format, out, head, if is_stat { "files" } else { "changes" })?;
    let (mut buffer, spans_projects) = (OutputBuffer::new(format), spans_projects(review));
    for file in &review.files {
        let project = spans_projects.then_some(&*file.project);
        let place = ChangedIn { file: &file.file, project, old_file: file.old_file.as_deref() };
        if is_stat {
            buffer.record(&record(file));
        }
        for change in as_a_whole(file).iter().chain(&file.changes).filter(|_| !is_stat) {
            buffer.change(change, Some(place));
            if buffer.is_full() {
                listing.write(&mut buffer)?;
            }
        }
    }
    listing.write(&mut buffer)?;
    listing.close().map(drop)
}

fn record(file: &ChangedFile) -> ChangedFileRecord<'_> {
    ChangedFileRecord {
        file: &file.file,
        project: &file.project,
        status: file.status.as_str(),
        old_file: file.old_file.as_deref(),
        guid: file.guid.map(Quoted),
        old_guid: file.old_guid.map(Quoted),
        change_count: file.changes.len(),
        left_out: file.left_out,
        reaches: file.reaches.as_deref(),
        may_reach_more: file.may_reach_more,
        errors: file.errors.iter().map(Quoted).collect(),
    }
}

/// A change for what the others do not show, so that ndjson misses no file.
fn as_a_whole(file: &ChangedFile) -> Option<Change> {
    let change = match (file.status, file.old_guid) {
        (_, Some(old)) => Change {
            field: Some("guid".into()),
            old: Some(old.to_string()),
            new: file.guid.map(|new| new.to_string()),
            ..Change::nowhere(ChangeKind::Changed)
        },
        (FileStatus::Added, _) => Change::nowhere(ChangeKind::Added),
        (FileStatus::Deleted, _) => Change::nowhere(ChangeKind::Removed),
        (FileStatus::Renamed, _) if file.changes.is_empty() => {
            Change::nowhere(ChangeKind::Renamed).between(file.old_file.as_ref()?, &file.file)
        }
        _ => return None,
    };
    Some(Change { note: Some("the file".into()), ..change })
}
