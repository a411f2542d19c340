//! Files that cannot be checked.

use super::finding::{Finding, Subject};
use crate::base::{Error, ErrorKind};
use crate::blocks::Excerpts;
use crate::files::{AssetType, FileKind, Job, Store};
use crate::project::BlindSpot;
use crate::unity::{Code, FileId};

const RUN_AGAIN: &str = "check the file, and run again";

/// What to say of a file that failed with `error`, or `None` if it is none of our business.
pub(super) fn finding(store: &dyn Store, job: &Job, error: &Error) -> Option<Finding> {
    let is_content =
        matches!(error.kind(), ErrorKind::Binary | ErrorKind::LfsPointer | ErrorKind::Foreign);
    let (meant, kind) = (
        AssetType::of(&job.path),
        is_content.then(|| FileKind::of_file(store, &job.path)).flatten(),
    );
    let (code, is_damage) = match (kind, error.kind()) {
        // Unity keeps some of its settings as JSON under this extension.
        (Some(FileKind::Json), _) if meant == AssetType::Generic => return None,
        (_, ErrorKind::LfsPointer) => (Code::LfsPointer, false),
        (_, ErrorKind::Binary) => (Code::BinaryFile, error.offset().is_some()),
        (Some(FileKind::Data), _) => (Code::BinaryFile, false),
        // Other programs use some of Unity's extensions, such as `.mat` and `.anim`.
        (Some(FileKind::Json | FileKind::Text | FileKind::Meta | FileKind::LoneCr), _) => {
            (Code::UnreadableFile, meant.has_hierarchy())
        }
        _ => (Code::UnreadableFile, true),
    };
    let (cause, remedy) = error.wording();
    let remedy = remedy.unwrap_or(RUN_AGAIN);
    let remedy = match kind {
        Some(
            FileKind::Json | FileKind::Text | FileKind::Meta | FileKind::Zeros | FileKind::Data,
        ) if !job.named => "restore it from version control, unless it is no file of Unity's",
        _ => remedy,
    };
    let line = u64::from(kind != Some(FileKind::Serialized));
    let finding = Finding::error(code, Subject::None, cause.into(), remedy).at(line, FileId::NULL);
    Some(if is_damage || job.named { finding } else { finding.softened() })
}

/// What to say of a part of a project that cannot be read. It has no file yet.
pub(super) fn blind_spot(store: &dyn Store, spot: &BlindSpot) -> Finding {
    let (error, line) = (spot.error(), spot.error().line());
    let (cause, remedy) = error.wording();
    let message = match line {
        Some(_) => format!("{cause}, so the project's packages are not known"),
        None => format!("{cause}, so no asset can be proved missing"),
    };
    let finding = Finding::error(spot.code, Subject::None, message, remedy.unwrap_or(RUN_AGAIN));
    let excerpt =
        || Excerpts::new(&store.open_regular(error.file()?).ok()?).of_line(line?, None).ok();
    Finding {
        excerpt: excerpt().unwrap_or_default(),
        ..finding.at(line.unwrap_or(1), FileId::NULL)
    }
}
