//! Searching many files for calls, and telling what could not be searched.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::animation::{FUNCTION_MARK, clips_of_model};
use super::call::Call;
use super::filter::MethodFilter;
use super::scan::WrittenCalls;
use super::search::{FileSearch, emit_all};
use super::written::METHOD_MARK;
use crate::base::{Error, ErrorKind, Result};
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, FileKind, Input, NAMELESS, Selection, TypeFilter, absolute, decode};
use crate::project::meta;
use crate::scene::{Loader, Scene};
use crate::unity::{Diagnostic, Grouper, Guid, Severity};

/// What a search hands over, in the order of the files.
pub(crate) enum CallEvent<'s> {
    Calls(Vec<Call>),
    /// The errors in a file that was searched as far as it could be.
    Damaged(&'s Path, Vec<Diagnostic>),
    /// A file, or a field in it, could not be read.
    Failed(Error),
    /// The source of an instance could not be read in full. Each is told once.
    Unread(UnreadSource),
}

pub(crate) struct UnreadSource {
    pub(crate) error: Error,
    guid: Option<Guid>,
    /// Whether it is a prefab that the project has, and not one that is missing.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "it decides the exit code"))]
    pub(crate) is_in_project: bool,
}

/// What may have kept calls of a file from being found.
#[derive(Default)]
struct Gaps {
    diagnostics: Vec<Diagnostic>,
    fault: Option<Error>,
    sources: Vec<UnreadSource>,
}

impl Loader {
    /// The methods that saved data calls: the listeners of UnityEvents after all overrides, and
    /// animation events. A folder stands for the scenes, prefabs, assets and models below it, and
    /// no path for the project.
    ///
    /// `method` is a name or `Class.Name`, with wildcards. A call whose target may be of that
    /// class is kept.
    ///
    /// `each` gets the calls in order, and an error for each file that is damaged or cannot be
    /// read, the sources of instances included. The search goes on unless `each` fails.
    ///
    /// ```
    /// let mut calls = Vec::new();
    /// sceneskim::Loader::new().calls(&["testdata/sample"], Some("Menu.Begin"), |outcome| {
    ///     outcome.map(|call| calls.push(call))
    /// })?;
    /// assert!(calls.is_empty(), "the method cannot be renamed");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn calls(
        &self,
        paths: &[impl AsRef<Path>],
        method: Option<&str>,
        mut each: impl FnMut(Result<Call>) -> Result<()> + Send,
    ) -> Result<()> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        let (loader, selection) = self.select_callers(&paths, Self::select)?;
        loader.search_calls(&selection, method, |event| match event {
            CallEvent::Calls(calls) => calls.into_iter().try_for_each(|call| each(Ok(call))),
            CallEvent::Damaged(path, errors) => {
                errors.first().map_or(Ok(()), |first| each(Err(first.error_in(path))))
            }
            CallEvent::Failed(error) | CallEvent::Unread(UnreadSource { error, .. }) => {
                each(Err(error))
            }
        })
    }

    /// The files that may have calls, and the loader for them. A model gives way to its `.meta`.
    pub(crate) fn select_callers(
        &self,
        paths: &[PathBuf],
        select: impl FnOnce(&Self, &[PathBuf], TypeFilter) -> Result<Selection>,
    ) -> Result<(Self, Selection)> {
        let here = Path::new(".");
        let loader = if paths.is_empty() { self.clone().settled_on(&[here]) } else { self.clone() };
        let own = paths.is_empty().then(|| loader.project_of(here)).transpose()?;
        let paths = own.map_or_else(|| paths.into(), |project| project.own_folders());
        let wanted = |of: AssetType| of.is_serialized() || of.is_model() || of == AssetType::Meta;
        let mut selection = select(&loader, &paths, Some(wanted))?;
        // A selection drops the `.meta` files that are named beside other files.
        selection.jobs.extend(loader.select(&selection.metas, None)?.jobs);
        let mut seen = HashSet::default();
        selection.jobs.retain_mut(|job| {
            if !job.given && AssetType::of(&job.path).is_model() {
                job.path = meta::of(&job.path);
                let Ok((_, size)) = loader.store.stat(&job.path) else { return false };
                job.size = size;
            }
            // Unity imports more kinds of model than are known here.
            let of = AssetType::of(&job.path.with_extension(""));
            let is_idle = AssetType::of(&job.path) == AssetType::Meta
                && !(job.named || of.is_model() || of == AssetType::Unknown);
            !is_idle && seen.insert(absolute(&job.path))
        });
        if selection.jobs.is_empty() {
            let error = Error::new(ErrorKind::NotFound, "there is no scene, prefab or asset here");
            let error = error.with_remedy("name a Unity project, or a folder of one");
            return Err(paths.iter().fold(error, Error::in_file));
        }
        Ok((loader, selection))
    }

    /// [`Self::calls`] for the library, the command and Python.
    pub(crate) fn search_calls(
        &self,
        selection: &Selection,
        method: Option<&str>,
        mut sink: impl FnMut(CallEvent<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let (loader, filter) = (self.over(selection).expand(true), MethodFilter::new(method));
        let work = |(): &mut (), input: Input, emit: Emit<'_, Vec<Call>>| {
            let path = input.path().to_owned();
            loader.calls_in(input.spooled()?, &filter, emit).map_err(|error| error.in_file(path))
        };
        let (mut told, mut failures) = (HashSet::default(), HashSet::default());
        selection.run(work, |event| match event {
            Event::Item(calls) => sink(CallEvent::Calls(calls)),
            // One source that cannot be opened fails every file that uses it.
            Event::Done(_, Err(error)) if !failures.insert(error.to_string()) => Ok(()),
            Event::Done(_, Err(error)) => sink(CallEvent::Failed(error)),
            Event::Done(job, Ok(Gaps { mut diagnostics, fault, sources })) => {
                diagnostics.retain(|found| found.severity == Severity::Error);
                if !diagnostics.is_empty() {
                    sink(CallEvent::Damaged(&job.path, diagnostics))?;
                }
                fault.map_or(Ok(()), |fault| sink(CallEvent::Failed(fault)))?;
                let mut new = sources.into_iter().filter(|source| told.insert(source.guid));
                new.try_for_each(|source| sink(CallEvent::Unread(source)))
            }
        })
    }

    fn calls_in(
        &self,
        input: Input,
        filter: &MethodFilter,
        emit: Emit<'_, Vec<Call>>,
    ) -> Result<Gaps> {
        let (path, project) = (input.path().to_owned(), self.project_of(input.path())?);
        let file =
            if path == Path::new(NAMELESS) { NAMELESS.into() } else { project.relative(&path) };
        let search =
            FileSearch { loader: self, filter, project: &project, scene: None, file: &file };
        if AssetType::of(&path) == AssetType::Meta {
            let bytes = input.bytes()?;
            self.progress.advance(bytes.len() as u64);
            FileKind::of(&bytes).expect_content()?;
            for (name, events) in clips_of_model(&decode(&bytes).0)? {
                emit_all(search.of_clip(&name, None, events), emit)?;
            }
            return Ok(Gaps::default());
        }
        let halved = self.clone().progress(self.progress.share(2));
        let written = match WrittenCalls::read(&halved, &input) {
            Err(error) if error.kind() == ErrorKind::Foreign && is_other_text(&input)? => {
                return Ok(Gaps::default());
            }
            written => written?,
        };
        let WrittenCalls { scripts, instances, clips, has_instances, problems } = written;
        let mut gaps = Gaps::default();
        if has_instances || !scripts.is_empty() || FileKind::is_serialized(&input)? {
            let mut scene = halved.load(input)?;
            if scene.is_built() {
                let error =
                    Error::new(ErrorKind::Binary, "a build does not name its scripts' fields");
                return Err(error.with_remedy("search the project that it was built from"));
            }
            scene.add_problems(problems.into_iter());
            let search = FileSearch { scene: Some(&scene), ..search };
            gaps.fault = search.in_scene(&scene, &scripts, instances, emit)?;
            (gaps.diagnostics, gaps.sources) = (scene.diagnostics().into(), unread_sources(&scene));
        } else {
            halved.progress.advance(input.size().unwrap_or(0));
            let mut grouper = Grouper::default();
            problems.iter().for_each(|problem| grouper.add(problem, None));
            gaps.diagnostics = grouper.finish();
        }
        for (id, name, events) in clips {
            emit_all(search.of_clip(&name, Some(id), events), emit)?;
        }
        Ok(gaps)
    }
}

/// Whether an asset's extension is on text that is not Unity's YAML and has no calls. Some settings
/// are JSON, and other programs use `.mat` and `.anim` too.
fn is_other_text(input: &Input) -> Result<bool> {
    let (meant, kind) = (AssetType::of(input.path()), FileKind::of(&input.read(0..16 << 10)?));
    if !meant.is_serialized()
        || meant.has_hierarchy()
        || !matches!(kind, FileKind::Json | FileKind::Text | FileKind::Empty)
    {
        return Ok(false);
    }
    let text = input.bytes()?;
    Ok(METHOD_MARK.find(&text).or_else(|| FUNCTION_MARK.find(&text)).is_none())
}

/// A model has no scripts, so it does not matter whether it can be read.
fn unread_sources(scene: &Scene) -> Vec<UnreadSource> {
    let unread = scene.sources().into_iter().filter(|(source, problems)| {
        let is_damaged = problems.iter().any(|it| it.cause.severity() == Severity::Error);
        let is_model = source.file().is_some_and(|file| AssetType::of(file).is_model());
        (source.is_unreadable() || is_damaged) && !is_model
    });
    let told = unread.map(|(source, _)| {
        let (kind, what, remedy) = match source.file() {
            Some(_) => (ErrorKind::Malformed, "cannot be read in full", "run `sceneskim check`"),
            None => (ErrorKind::NotFound, "is missing", "restore it, or fetch its package"),
        };
        let cause = format!("the source {source} {what}, so its own calls may not be listed");
        UnreadSource {
            error: Error::new(kind, cause).with_remedy(remedy).in_file(scene.path()),
            guid: source.guid(),
            is_in_project: source.file().map(AssetType::of) == Some(AssetType::Prefab),
        }
    });
    told.collect()
}
