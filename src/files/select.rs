//! Jobs over many files: finding them, and working through them in parallel.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::paths::absolute;
use super::walk;
use crate::base::{Error, ErrorKind, Result};

/// The extensions of files that have a hierarchy.
pub(crate) const SCENES: &[&str] = &["unity", "prefab"];

/// In place of a list of extensions: every file.
pub(crate) const ANY: &[&str] = &[];

/// A file to work on.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) path: PathBuf,
    pub(crate) size: u64,
    /// Whether the user named this very file, rather than a folder or a pattern.
    pub(crate) named: bool,
}

impl Job {
    /// Whether the file keeps all threads busy by itself, and its results are too many to hold.
    pub(crate) fn is_large(&self) -> bool {
        self.size > 8 << 20
    }
}

/// The files that `paths` stand for, each once and in a stable order. A folder stands for the
/// files below it that have one of the `extensions`. A path that does not exist may be a glob.
pub(crate) fn collect(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<Job>> {
    let wanted = |name: &Path| {
        let is_known = |found: &std::ffi::OsStr| {
            extensions.iter().any(|known| found.eq_ignore_ascii_case(known))
        };
        extensions.is_empty() || name.extension().is_some_and(is_known)
    };
    let mut files = Vec::new();
    for path in paths {
        let (matches, named) = match fs::symlink_metadata(path) {
            Ok(_) => (vec![path.clone()], true),
            Err(error) => (glob(path).ok_or_else(|| Error::from(error).in_file(path))??, false),
        };
        for path in matches {
            if !path.is_dir() {
                files.extend((named || wanted(&path)).then_some((path, named)));
                continue;
            }
            let pick = |name: OsString| wanted(name.as_ref()).then_some(name);
            for folder in walk::folders(&[path], pick) {
                let names =
                    folder.files.map_err(|error| Error::from(error).in_file(&folder.path))?;
                let folder = folder.path.strip_prefix(".").unwrap_or(&folder.path);
                files.extend(names.into_iter().map(|name| (folder.join(name), false)));
            }
        }
    }
    let sized = files.into_par_iter().with_min_len(64).filter_map(|(path, named)| {
        let size = fs::metadata(&path).map(|found| found.len());
        // A broken link is a lost file only if its name says that it is one of those wanted.
        let counts = size.is_ok() || named || !extensions.is_empty();
        counts.then(|| Job { size: size.unwrap_or(0), path, named })
    });
    let (mut jobs, mut seen) = (sized.collect::<Vec<_>>(), HashSet::default());
    jobs.retain(|job| seen.insert(absolute(&job.path)));
    Ok(jobs)
}

/// [`collect`] for scenes and prefabs, of which there must be some.
#[cfg(feature = "export")]
pub(crate) fn scenes(paths: &[PathBuf]) -> Result<Vec<Job>> {
    let mut jobs = collect(paths, SCENES)?;
    // A shell's `Scenes/*` brings the `.meta` files along.
    jobs.retain(|job| paths.len() == 1 || job.path.extension().is_none_or(|is| is != "meta"));
    Some(jobs).filter(|jobs| !jobs.is_empty()).ok_or_else(|| {
        let error = Error::new(ErrorKind::NotFound, "there is no scene or prefab here");
        let error = error.with_remedy("name a folder with .unity or .prefab files");
        paths.iter().fold(error, Error::in_file)
    })
}

/// The matches of a pattern, or `None` if `path` is no pattern.
fn glob(path: &Path) -> Option<Result<Vec<PathBuf>>> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?', '[']))?;
    let matcher = glob::Pattern::new(pattern.strip_prefix("./").unwrap_or(pattern)).ok()?;
    let options =
        glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let is_plain = |part: &&std::ffi::OsStr| !part.to_string_lossy().contains(['*', '?', '[']);
    let base: PathBuf = path.iter().take_while(is_plain).collect();
    let mut matches = Vec::new();
    for folder in walk::folders(&[Path::new(".").join(base)], Some) {
        let path = folder.path.strip_prefix(".").unwrap_or(&folder.path);
        let files = folder.files.into_iter().flatten().map(|name| path.join(name));
        matches.extend(
            [path.to_owned()]
                .into_iter()
                .chain(files)
                .filter(|path| matcher.matches_path_with(path, options)),
        );
    }
    matches.retain(|path| !path.as_os_str().is_empty());
    let none = Error::new(ErrorKind::NotFound, "nothing matches this pattern");
    Some(if matches.is_empty() {
        Err(none.with_remedy("check the path").in_file(path))
    } else {
        Ok(matches)
    })
}
