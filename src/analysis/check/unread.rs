//! Files that cannot be checked.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::finding::{Subject, Verdict};
use crate::base::{Error, ErrorKind};
use crate::files::kind::BOM;
use crate::files::select::{Job, SCENES};
use crate::unity::Code;

/// What to say of a file that failed with `error`, or `None` if it is none of our business.
pub(super) fn judge(job: &Job, error: &Error) -> Option<Verdict> {
    let extension = job.path.extension().unwrap_or_default();
    let is_scene = SCENES.iter().any(|known| extension.eq_ignore_ascii_case(known));
    let is_asset = extension.eq_ignore_ascii_case("asset");
    let start = if error.kind() == ErrorKind::Foreign { start_of(&job.path) } else { Vec::new() };
    let text = start.strip_prefix(BOM).unwrap_or(&start).trim_ascii_start();
    // Unity keeps some of its settings as JSON under this extension.
    if is_asset && text.starts_with(b"{") {
        return None;
    }
    let is_utf16 =
        matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'%', 0, ..] | [0, b'%', ..]);
    let is_data = !is_utf16 && text.contains(&0) && text.iter().any(|&byte| byte != 0);
    let (code, is_damage) = match error.kind() {
        ErrorKind::LfsPointer => (Code::LfsPointer, false),
        ErrorKind::Binary => (Code::BinaryFile, false),
        ErrorKind::Foreign if is_data => (Code::BinaryFile, false),
        // Other programs use some of Unity's extensions, such as `.mat` and `.anim`.
        ErrorKind::Foreign => {
            (Code::UnreadableFile, is_scene || is_utf16 || text.iter().all(|&byte| byte == 0))
        }
        _ => (Code::UnreadableFile, true),
    };
    let (cause, remedy) = error.wording();
    let remedy = match (error.kind(), remedy) {
        (ErrorKind::Binary, Some(remedy)) if is_asset => {
            format!("nothing, if it is terrain, lighting or navigation data; otherwise {remedy}")
        }
        (ErrorKind::Foreign, Some(remedy)) if remedy.starts_with("name ") && !job.named => {
            "restore it from version control, unless it is no file of Unity's".into()
        }
        (_, remedy) => remedy.unwrap_or("check the file, and run again").into(),
    };
    let verdict = Verdict::error(code, Subject::None, cause.into(), "");
    let verdict = Verdict { remedy: remedy.into(), ..verdict };
    Some(if is_damage || job.named { verdict } else { verdict.softened() })
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // A named pipe would wait for another writer.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    }
    start
}
