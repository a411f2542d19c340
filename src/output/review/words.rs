//! What the views for people say of a review and of its files.

use crate::analysis::diff::ChangeKind;
use crate::analysis::review::{ChangedFile, FileStatus, Review};
use crate::base::text::{counted, grouped};

/// Whether the path from its project is not enough to tell a file.
pub(super) fn spans_projects(review: &Review) -> bool {
    review.files.windows(2).any(|two| two[0].project != two[1].project)
}

/// The files that are worth a line, each with its name.
pub(super) fn listed(review: &Review) -> impl Iterator<Item = (String, &ChangedFile)> {
    let is_prefixed = spans_projects(review);
    review.files.iter().filter(|it| it.status != FileStatus::Resaved).map(move |file| {
        match is_prefixed && !file.project.is_empty() {
            true => (format!("{}/{}", file.project, file.file), file),
            false => (file.file.clone(), file),
        }
    })
}

/// What happened to the file as a whole. `quote` marks a name.
pub(super) fn remarks(file: &ChangedFile, quote: impl Fn(&str) -> String) -> Vec<String> {
    let guid = |old| match file.guid {
        Some(new) => format!("guid {old} → {new}"),
        None => format!("guid {old} is lost with its .meta file"),
    };
    let fault = if file.changes.is_empty() { "not compared" } else { "damaged" };
    let remarks = [
        (file.status == FileStatus::Added).then(|| "new file".into()),
        (file.status == FileStatus::Deleted).then(|| "deleted".into()),
        file.old_file.as_deref().map(|old| format!("was {}", quote(old))),
        file.old_guid.map(guid),
        (!file.errors.is_empty()).then(|| fault.into()),
    ];
    remarks.into_iter().flatten().collect()
}

/// The scenes that a prefab reaches, naming the first `most`.
pub(super) fn reach(
    file: &ChangedFile,
    most: usize,
    quote: impl Fn(&str) -> String,
) -> Option<String> {
    let (scenes, is_gone) =
        (file.reaches.as_ref()?, file.status == FileStatus::Deleted || file.old_guid.is_some());
    if scenes.is_empty() {
        let doubt = if file.may_reach_more { " that could be searched" } else { "" };
        return (!is_gone).then(|| format!("reaches no scene{doubt}"));
    }
    let verb = if is_gone { "still used by" } else { "reaches" };
    let doubt = if file.may_reach_more { " at least" } else { "" };
    let mut words = format!("{verb}{doubt} {}", counted(scenes.len() as u64, "scene"));
    let names: Vec<_> = scenes.iter().take(most).map(|scene| quote(scene)).collect();
    if !names.is_empty() {
        words += &format!(": {}", names.join(", "));
        let more = (scenes.len() - names.len()) as u64;
        words.extend((more > 0).then(|| format!(" and {} more", grouped(more))));
    }
    Some(words)
}

/// How many changes a file has, and of which kinds.
pub(super) fn tally(file: &ChangedFile) -> Option<String> {
    let count = |kind| file.changes.iter().filter(|change| change.kind == kind).count() as u64;
    let kinds = [ChangeKind::Added, ChangeKind::Removed].map(|kind| (count(kind), kind.as_str()));
    let (total, kinds) = (file.changes.len() as u64, among(kinds));
    (total > 0).then(|| counted(total, "change") + &kinds)
}

pub(super) fn summary(review: &Review) -> String {
    use FileStatus::{Added, Deleted, Renamed};
    let files = || review.files.iter().filter(|file| file.status != FileStatus::Resaved);
    let count = |status| files().filter(|file| file.status == status).count() as u64;
    let statuses = among([Added, Deleted, Renamed].map(|it| (count(it), it.as_str())));
    let changes = files().map(|file| file.changes.len() as u64).sum();
    match files().count() as u64 {
        0 => "no Unity file changed".into(),
        files if changes == 0 => format!("{} changed{statuses}", counted(files, "file")),
        files => {
            let (files, changes) = (counted(files, "file"), counted(changes, "change"));
            format!("{files} changed{statuses}, with {changes} inside")
        }
    }
}

/// The counts that are not 0, in brackets.
fn among<const N: usize>(counts: [(u64, &str); N]) -> String {
    let parts = counts.iter().filter(|it| it.0 > 0).map(|(n, of)| format!("{} {of}", grouped(*n)));
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

/// What is only counted.
pub(crate) fn notes(review: &Review) -> Vec<String> {
    let resaved = review.files.iter().filter(|it| it.status == FileStatus::Resaved).count() as u64;
    let others = counted(review.other_files, "other file");
    let notes = [
        (resaved > 0).then(|| format!("{} only saved again", counted(resaved, "Unity file"))),
        left_out_note(review.files.iter().map(|file| file.left_out).sum()),
        (review.other_files > 0).then(|| format!("{others} changed, such as code or textures")),
    ];
    notes.into_iter().flatten().collect()
}

pub(crate) fn left_out_note(count: u64) -> Option<String> {
    let changes = counted(count, "change");
    (count > 0).then(|| format!("{changes} by the editor left out; see --show-upgrades"))
}
