//! Searching many files, which may lie in several projects.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use foldhash::{HashMap, HashSet};

use super::assets::is_asset;
use super::query::Query;
use super::search::{Hit, HitSubject, ResolvedNames, Search};
use crate::base::parallel::lock;
use crate::base::{Error, ErrorKind, Result};
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, FileKind, Input, Selection, absolute};
use crate::project::{BlindSpot, Project};
use crate::scene::Loader;
use crate::unity::{Diagnostic, ObjectId, Severity};

/// An object that [`Loader::find`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The scene, prefab or asset, relative to its project.
    pub file: String,
    /// See [`Node::path`](crate::Node::path). For an asset, its name.
    pub path: String,
    /// See [`Node::id`](crate::Node::id).
    pub id: ObjectId,
    /// See [`Node::world_position`](crate::Node::world_position).
    pub world_position: Option<[f32; 3]>,
    /// The name of the object or the asset.
    pub name: String,
    /// See [`Node::line`](crate::Node::line).
    pub line: u64,
}

/// The files of a search.
pub(crate) struct SearchScope<'p> {
    /// The scenes and prefabs, and any file that was named.
    pub(crate) selection: Selection,
    paths: &'p [PathBuf],
}

impl<'p> SearchScope<'p> {
    pub(crate) fn new(selection: Selection, paths: &'p [PathBuf]) -> Self {
        Self { selection, paths }
    }

    /// Fails if there is nothing for the query to search.
    #[cfg(feature = "cli")]
    pub(crate) fn expect_files(self, loader: &Loader, query: &Query) -> Result<Self> {
        if !self.selection.jobs.is_empty() {
            return Ok(self);
        }
        match (self.assets(loader)?.jobs.is_empty(), query.may_want_assets()) {
            (false, true) => Ok(self),
            (has_none, _) => match self.selection.expect_scenes(self.paths) {
                Err(error) if !has_none && query.suits_assets() => {
                    Err(error.with_remedy("pass --assets to search its other assets"))
                }
                outcome => outcome.map(|selection| Self { selection, paths: self.paths }),
            },
        }
    }

    /// Whether a fault is that of the only scene, prefab or named file.
    #[cfg(feature = "cli")]
    pub(crate) fn is_alone(&self, fault: &Error) -> bool {
        let is_of_folder = |file: &Path| {
            is_asset(AssetType::of(file)) && self.selection.jobs.iter().all(|job| job.path != file)
        };
        self.selection.is_alone() && !fault.file().is_some_and(is_of_folder)
    }

    /// The other assets that the folders and patterns stand for.
    pub(crate) fn assets(&self, loader: &Loader) -> Result<Selection> {
        let named = self.selection.jobs.iter().filter(|job| job.named);
        let named: HashSet<_> = named.map(|job| absolute(&job.path)).collect();
        let paths = self.paths.iter().filter(|&path| path != Path::new("-"));
        let mut assets = loader.select(&Vec::from_iter(paths.cloned()), Some(is_asset))?;
        assets.jobs.retain(|job| !job.named && !named.contains(&absolute(&job.path)));
        assets.map_guard = self.selection.map_guard;
        Ok(assets)
    }
}

/// What a search hands over, in the order of the files.
pub(crate) enum SearchEvent<'s, T> {
    Hits(T),
    /// Follows a scene's hits.
    Searched(&'s Path, SearchedFile),
    /// A file, or a field in it, could not be read.
    Failed(Error),
    /// Comes last, if some classes could not be followed to their bases.
    Unsure(#[cfg_attr(not(feature = "cli"), expect(dead_code))] String),
}

impl Loader {
    /// Searches scenes and prefabs, always expanded. A folder stands for all those below it.
    /// Materials, ScriptableObjects and other assets are searched if they are named, and in a
    /// folder as [`Query::assets`] says.
    ///
    /// `each` gets the matches in order, and an error for each file that is damaged or cannot be
    /// read. The search goes on unless `each` fails.
    ///
    /// ```
    /// let (query, mut found) = (sceneskim::Query::new().prefab("Red Lamp.prefab"), Vec::new());
    /// sceneskim::Loader::new().find(&["testdata/sample/Assets"], &query, |outcome| {
    ///     outcome.map(|object| found.push((object.file, object.path)))
    /// })?;
    /// assert_eq!(found, [("Assets/Scenes/Main.unity".into(), "Street/Red Lamp".into())]);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn find(
        &self,
        paths: &[impl AsRef<Path>],
        query: &Query,
        mut each: impl FnMut(Result<Match>) -> Result<()> + Send,
    ) -> Result<()> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        let scope = SearchScope::new(self.select(&paths, Some(AssetType::has_hierarchy))?, &paths);
        let add = |matches: &mut Vec<_>, Hit { file, subject, .. }: Hit<'_, '_>| {
            let (path, id, name, line, world_position) = match subject {
                HitSubject::Object(node, trail) => {
                    let position = trail.world().position();
                    (trail.path().into(), node.id(), node.name().into(), node.line(), position)
                }
                HitSubject::Asset(it) => {
                    (it.path.clone(), it.id.into(), it.name.clone(), it.line, None)
                }
            };
            matches.push(Match { file: file.into(), path, id, world_position, name, line });
        };
        let loader = self.clone().details(true);
        loader
            .search(&scope, query, Vec::new, add, |event| match event {
                SearchEvent::Hits(matches) => {
                    matches.into_iter().try_for_each(|found| each(Ok(found)))
                }
                SearchEvent::Searched(path, file) => {
                    file.errors.first().map_or(Ok(()), |first| each(Err(first.error_in(path))))
                }
                SearchEvent::Failed(error) => each(Err(error)),
                SearchEvent::Unsure(_) => Ok(()),
            })
            .map(drop)
    }

    /// [`Self::find`] for the library, the command and Python. Each thread adds its hits to a `new`
    /// batch. Returns the likely reasons, in case nothing was found.
    ///
    /// A layer or a prefab that only some of the projects have matches nothing in the others.
    pub(crate) fn search<T: Send>(
        &self,
        scope: &SearchScope<'_>,
        query: &Query,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Hit<'_, '_>) + Sync,
        mut sink: impl FnMut(SearchEvent<'_, T>) -> Result<()> + Send,
    ) -> Result<Vec<String>> {
        let selection = &scope.selection;
        let loader = self.over(selection).expand(true);
        let loader = if query.needs_details() { loader.details(true) } else { loader };
        let (search, names) =
            (Search::new(query), NamesByProject { query, known: Mutex::default() });
        names.expect_known(&loader, selection)?;
        let work = |(): &mut (), input: Input, emit: Emit<'_, T>| {
            let meant = AssetType::of(input.path());
            let may_be_asset = !meant.has_hierarchy() && query.suits_assets();
            let goes_back = query.reads_fields() || may_be_asset && is_asset(meant);
            let scene = loader.load(if goes_back { input.spooled()? } else { input })?;
            let mut fault = match names.of(&scene.project)? {
                Some(names) => search.in_scene(&scene, names, &new, &add, &mut *emit)?,
                None => None,
            };
            if scene.has_assets_for(query) {
                fault = fault.or(search.in_assets(&scene, &new, &add, emit)?);
            }
            let errors =
                scene.diagnostics().iter().filter(|found| found.severity == Severity::Error);
            let unread = scene.sources().into_iter().filter(|(source, _)| source.is_unreadable());
            let files: Vec<_> =
                unread.map(|(source, _)| source.file().map(AssetType::of)).collect();
            let file = SearchedFile {
                errors: errors.cloned().collect(),
                has_unread_sources: !files.is_empty(),
                has_unread_prefabs: files.contains(&Some(AssetType::Prefab)),
            };
            Ok((file, fault))
        };
        let mut run = |selection: &Selection| {
            let mut has_hits = false;
            let outcome = selection.run(work, |event| match event {
                Event::Item(hits) => {
                    has_hits = true;
                    sink(SearchEvent::Hits(hits))
                }
                Event::Done(job, Ok((file, fault))) => {
                    sink(SearchEvent::Searched(&job.path, file))?;
                    fault.map_or(Ok(()), |fault| sink(SearchEvent::Failed(fault)))
                }
                Event::Done(job, Err(_)) if !job.named && self.is_other_text(&job.path) => Ok(()),
                Event::Done(_, Err(error)) => sink(SearchEvent::Failed(error)),
            });
            outcome.map(|()| has_hits)
        };
        // Until the hierarchies have been searched, a name may be that of a script's class.
        let has_hits = run(selection)?;
        let is_about_components =
            || has_hits || search.is_about_components(loader.projects().iter().map(|it| &**it));
        if query.may_want_assets() && (query.with_assets || !is_about_components()) {
            run(&scope.assets(self)?)?;
        }
        // A condition on a reference goes by the names of assets.
        for project in loader.projects().iter().filter(|_| query.reads_fields()) {
            let mut errors = project.blind_spots().map(BlindSpot::error);
            if let Some(error) = errors.find(|error| error.is_obstacle()) {
                sink(SearchEvent::Failed(error.again()))?;
            }
        }
        search.doubts.note().map_or(Ok(()), |note| sink(SearchEvent::Unsure(note)))?;
        Ok(search.hints().collect())
    }

    /// Some settings are JSON, and other programs use `.mat` and `.anim` too.
    pub(crate) fn is_other_text(&self, file: &Path) -> bool {
        is_asset(AssetType::of(file))
            && matches!(
                FileKind::of_file(&*self.store, file),
                Some(FileKind::Json | FileKind::Text)
            )
    }
}

/// What may have kept objects of a file from being found.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command tells of sources"))]
pub(crate) struct SearchedFile {
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) has_unread_sources: bool,
    /// Whether one of those is a prefab of the project, and not a model or one that is missing.
    pub(crate) has_unread_prefabs: bool,
}

struct NamesByProject<'q> {
    query: &'q Query,
    known: Mutex<HashMap<Option<PathBuf>, Option<ResolvedNames>>>,
}

impl NamesByProject<'_> {
    /// `None` if the project lacks one of the names.
    fn of(&self, project: &Project) -> Result<Option<ResolvedNames>> {
        let root = project.root().map(Path::to_owned);
        if let Some(&known) = lock(&self.known).get(&root) {
            return Ok(known);
        }
        let names = match ResolvedNames::new(self.query, project) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            resolved => Some(resolved?),
        };
        lock(&self.known).insert(root, names);
        Ok(names)
    }

    /// Fails before any match if a name is ambiguous in some project, or known in none.
    fn expect_known(&self, loader: &Loader, selection: &Selection) -> Result<()> {
        let (mut folders, mut is_known) = (HashSet::default(), false);
        let has_names = self.query.layer.is_some() || self.query.prefab.is_some();
        for job in selection.jobs.iter().filter(|_| has_names) {
            // The files that were found in one folder share a project.
            if job.named || folders.insert(job.path.parent()) {
                is_known |= self.of(&*loader.project_of(&job.path)?)?.is_some();
            }
        }
        let Some(first) = selection.jobs.first().filter(|_| !is_known) else { return Ok(()) };
        ResolvedNames::new(self.query, &*loader.project_of(&first.path)?).map(drop)
    }
}
