//! The files that a command is given: by name, by folder, by pattern or on standard input.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use rayon::prelude::*;

use super::driver::{self, Emit, Event, LARGE};
use super::extension::AssetType;
use super::input::Input;
use super::kind::FileKind;
use super::map::MayMap;
use super::paths::{IGNORES_CASE, absolute};
use super::store::{EntryKind, Store};
use super::walk;
use crate::base::parallel::lock;
use crate::base::text::composed;
use crate::base::{Error, ErrorKind, Result};

/// Which files a folder or a pattern stands for. `None` is all.
pub(crate) type TypeFilter = Option<fn(AssetType) -> bool>;

/// A file to work on.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) path: PathBuf,
    pub(crate) size: u64,
    /// Whether the user named this very file, rather than a folder or a pattern.
    pub(crate) named: bool,
    /// Whether it is the input that the selection was given.
    pub(crate) given: bool,
}

/// Files, each once and in a stable order.
pub(crate) struct Selection {
    pub(crate) jobs: Vec<Job>,
    /// The folders that were named, absolute. Each is the project of its files that have none.
    pub(crate) folders: Vec<PathBuf>,
    /// The same as they were typed.
    pub(crate) tops: Vec<PathBuf>,
    /// The `.meta` files that were named along with others, and are no jobs.
    pub(crate) metas: Vec<PathBuf>,
    store: Arc<dyn Store>,
    given: Mutex<Option<Input>>,
    /// Asked before a large or a lone file is mapped. Without it, none is.
    pub(crate) map_guard: Option<fn(&Path) -> MayMap>,
}

impl Selection {
    /// A path that does not exist may be a glob.
    pub(crate) fn new(
        store: Arc<dyn Store>,
        paths: &[PathBuf],
        wanted: TypeFilter,
    ) -> Result<Self> {
        let mut paths: Vec<_> = paths.iter().map(PathBuf::as_path).map(store.respeller()).collect();
        // A shell's `Scenes/*` brings the `.meta` files along.
        let is_asset = |path: &PathBuf| AssetType::of(path) != AssetType::Meta;
        let has_assets = wanted.is_some() && paths.iter().any(is_asset);
        let metas = paths.extract_if(.., |path| has_assets && !is_asset(path)).collect();
        let tops: Vec<_> = paths.iter().filter(|path| store.has_folder(path)).cloned().collect();
        let folders = tops.iter().map(|folder| absolute(folder)).collect();
        Ok(Self {
            jobs: collect(&*store, &paths, wanted)?,
            folders,
            tops,
            metas,
            store,
            given: Mutex::default(),
            map_guard: None,
        })
    }

    /// Puts an input that is open already before the others.
    pub(crate) fn with_input(mut self, input: Input) -> Self {
        let (path, size) = (input.path().to_owned(), input.size().unwrap_or(0));
        self.jobs.insert(0, Job { path, size, named: true, given: true });
        Self { given: Mutex::new(Some(input)), ..self }
    }

    /// The selection that `paths` made of scenes and prefabs, of which there must be some.
    #[cfg(feature = "export")]
    pub(crate) fn expect_scenes(self, paths: &[PathBuf]) -> Result<Self> {
        Some(self).filter(|selection| !selection.jobs.is_empty()).ok_or_else(|| {
            let error = Error::new(ErrorKind::NotFound, "there is no scene or prefab here");
            let error = error.with_remedy("name a folder with .unity or .prefab files");
            paths.iter().fold(error, Error::in_file)
        })
    }

    /// How many bytes there are, unless a stream leaves that open.
    #[cfg(feature = "cli")]
    pub(crate) fn size(&self) -> Option<u64> {
        self.jobs.iter().map(|job| Some(job.size).filter(|&size| size > 0 || !job.given)).sum()
    }

    /// Treats the files that were named as those of a folder.
    pub(crate) fn unname(&mut self) {
        self.jobs.retain_mut(|job| {
            job.named &= job.given;
            job.given || !is_other_engines(&*self.store, &job.path)
        });
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.jobs.len() == 1
    }

    /// Opens each file for `work`, and runs that as [`driver::run`] does.
    pub(crate) fn run<'j, State: Default, Item: Send, Outcome: Send>(
        &'j self,
        work: impl Fn(&mut State, Input, Emit<'_, Item>) -> Result<Outcome> + Sync,
        sink: impl FnMut(Event<'j, Job, Item, Outcome>) -> Result<()> + Send,
    ) -> Result<()> {
        // What has no size may be a pipe, which cannot be read a second time.
        let streams = |job: &Job| job.given || !(1..LARGE).contains(&job.size);
        driver::run(
            &self.jobs,
            streams,
            |state, job, emit| work(state, self.open(job)?, emit),
            sink,
        )
    }

    fn open(&self, job: &Job) -> Result<Input> {
        let guard = self.map_guard.filter(|_| job.size >= LARGE || self.is_alone());
        let given = job.given.then(|| lock(&self.given).take()).flatten();
        given.map_or_else(|| self.store.open(&job.path, guard.map(|guard| guard(&job.path))), Ok)
    }
}

fn collect(store: &dyn Store, paths: &[PathBuf], wanted: TypeFilter) -> Result<Vec<Job>> {
    let is_wanted = |name: &Path| wanted.is_none_or(|wanted| wanted(AssetType::of(name)));
    let mut files = Vec::new();
    for path in paths {
        let (matches, named) = match store.stat(path) {
            Ok(_) => (vec![path.clone()], true),
            Err(error) => {
                (glob(store, path).ok_or_else(|| Error::from(error).in_file(path))??, false)
            }
        };
        for path in matches {
            if !store.has_folder(&path) {
                files.extend((named || is_wanted(&path)).then_some((path, named)));
                continue;
            }
            let pick = |name: OsString| is_wanted(name.as_ref()).then_some(name);
            for folder in walk::folders(store, &[path], pick) {
                let names =
                    folder.files.map_err(|error| Error::from(error).in_file(&folder.path))?;
                let folder = folder.path.strip_prefix(".").unwrap_or(&folder.path);
                files.extend(names.into_iter().map(|name| (folder.join(name), false)));
            }
        }
    }
    let sized = files.into_par_iter().with_min_len(64).filter_map(|(path, named)| {
        let (kind, size) = store.stat(&path).unwrap_or((EntryKind::Link, 0));
        // A broken link is a lost file only if its name says that it is one of those wanted.
        let counts = kind != EntryKind::Link || named || wanted.is_some();
        let counts = counts && (named || !is_other_engines(store, &path));
        counts.then_some(Job { size, path, named, given: false })
    });
    let (mut jobs, mut seen) = (sized.collect::<Vec<_>>(), HashSet::default());
    jobs.retain(|job| seen.insert(absolute(&job.path)));
    Ok(jobs)
}

/// Whether this is a `.scene` file of the many programs besides Tuanjie that write such.
fn is_other_engines(store: &dyn Store, file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scene"))
        && matches!(
            FileKind::of_file(store, file),
            Some(FileKind::Json | FileKind::Text | FileKind::Data)
        )
}

/// The matches of a pattern, or `None` if `path` is no pattern.
fn glob(store: &dyn Store, path: &Path) -> Option<Result<Vec<PathBuf>>> {
    let is_plain = |part: &Component<'_>| !matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?', '[']));
    let parts = || path.components().filter(|&part| part != Component::CurDir);
    let base: PathBuf = parts().take_while(is_plain).collect();
    let rest: PathBuf = parts().skip_while(is_plain).collect();
    let pattern = rest.to_str().filter(|pattern| !pattern.is_empty())?;
    let matcher = glob::Pattern::new(&composed(pattern)).ok()?;
    let options = glob::MatchOptions {
        case_sensitive: !IGNORES_CASE,
        require_literal_separator: true,
        ..glob::MatchOptions::new()
    };
    let is_match = |path: &PathBuf| {
        let below = path.strip_prefix(&base).unwrap_or(path).to_string_lossy();
        !below.is_empty() && matcher.matches_with(&composed(&below), options)
    };
    let (is_deep, levels) = (pattern.contains("**"), parts().count());
    let mut matches = Vec::new();
    for folder in walk::folders(store, &[Path::new(".").join(&base)], Some) {
        let path = folder.path.strip_prefix(".").unwrap_or(&folder.path);
        // A folder that cannot be listed may hold matches.
        let files = match folder.files {
            Ok(names) => names.into_iter().map(|name| path.join(name)).collect(),
            Err(error) if is_deep || path.iter().count() < levels => {
                return Some(Err(Error::from(error).in_file(&folder.path)));
            }
            Err(_) => Vec::new(),
        };
        matches.extend([path.to_owned()].into_iter().chain(files).filter(is_match));
    }
    let none = Error::new(ErrorKind::NotFound, "nothing matches this pattern");
    Some(if matches.is_empty() {
        Err(none.with_remedy("check the path").in_file(path))
    } else {
        Ok(matches)
    })
}
