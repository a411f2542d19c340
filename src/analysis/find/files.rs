//! Searching many files: small ones side by side, large ones one at a time and streaming.

use std::path::{Path, PathBuf};

use super::query::Query;
use super::search::{Hit, Search};
use crate::base::{Error, ErrorKind, Result};
use crate::files::select::{self, Job};
use crate::files::{Input, driver};
use crate::hierarchy::Node;
use crate::scene::{Loader, Scene};
use crate::unity::{ObjectId, Severity};

/// The hits of a scene with more objects than this are not held until its turn comes.
const FEW_OBJECTS: u64 = 50_000;

/// An object that [`Loader::find`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The scene or prefab, relative to its project.
    pub file: String,
    /// See [`Node::path`].
    pub path: String,
    /// See [`Node::id`].
    pub id: ObjectId,
    /// See [`Node::world_position`].
    pub world_position: Option<[f32; 3]>,
}

/// What a search hands over, in the order of the files.
pub(crate) enum SearchEvent<'s, T> {
    Hits(T),
    /// Follows a scene's hits.
    Searched(&'s Scene),
    /// A file, or a field in it, could not be read.
    Failed(Error),
}

/// How far a file has come before its turn.
enum Stage<T> {
    Unopened,
    Loaded(Scene),
    Searched(Scene, Vec<T>, Option<Error>),
}

impl Loader {
    /// Searches scenes and prefabs, always expanded. A folder stands for all those below it.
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
        let jobs = select::collect(&paths, select::SCENES)?;
        let Some(first) = jobs.first() else { return Ok(()) };
        let search = Search::new(query, &*self.project_of(&first.path)?)?;
        let add = |matches: &mut Vec<_>, Hit { file, node, trail, .. }: Hit<'_, '_>| {
            let (path, world_position) = (trail.path().into(), trail.world().position());
            matches.push(Match { file: file.into(), path, id: node.id(), world_position });
        };
        let (loader, open) = (self.clone().details(true), |job: &Job| Input::open(&job.path));
        search.in_files(loader, &jobs, open, Vec::new, add, |report| match report {
            SearchEvent::Hits(matches) => matches.into_iter().try_for_each(|found| each(Ok(found))),
            SearchEvent::Searched(scene) => damage(scene).map_or(Ok(()), |error| each(Err(error))),
            SearchEvent::Failed(error) => each(Err(error)),
        })
    }
}

impl Search<'_> {
    /// [`Self::in_scene`] for each of `jobs`. Only an error of `sink` ends it, or being cancelled.
    pub(crate) fn in_files<T: Send>(
        &self,
        loader: Loader,
        jobs: &[Job],
        open: impl Fn(&Job) -> Result<Input> + Sync,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Hit<'_, '_>) + Sync,
        mut sink: impl FnMut(SearchEvent<'_, T>) -> Result<()> + Send,
    ) -> Result<()> {
        let loader = if self.query.needs_details() { loader.details(true) } else { loader };
        let loader = loader.expand(true);
        let load = |job| match self.query.reads_fields() {
            true => loader.load(open(job)?.spooled()?),
            false => loader.load(open(job)?),
        };
        let ahead_of_turn = |job| {
            if Job::is_large(job) {
                return Ok(Stage::Unopened);
            }
            let (scene, mut hits) = (load(job)?, Vec::new());
            if scene.roots().chain(scene.orphans()).map(Node::weight).sum::<u64>() > FEW_OBJECTS {
                return Ok(Stage::Loaded(scene));
            }
            let fault = self.in_scene(&scene, &new, &add, |found| {
                hits.push(found);
                Ok(())
            })?;
            Ok(Stage::Searched(scene, hits, fault))
        };
        let work = |(): &mut (), job| Ok((job, ahead_of_turn(job)));
        driver::for_each(jobs, work, |(job, stage): (_, Result<Stage<T>>)| {
            let stage = match stage {
                Ok(Stage::Unopened) => load(job).map(Stage::Loaded),
                stage => stage,
            };
            let mut pass_on = |hits| sink(SearchEvent::Hits(hits));
            let (scene, fault) = match stage {
                Ok(Stage::Unopened) => return Ok(()),
                Ok(Stage::Loaded(scene)) => {
                    let fault = self.in_scene(&scene, &new, &add, pass_on)?;
                    (scene, fault)
                }
                Ok(Stage::Searched(scene, hits, fault)) => {
                    hits.into_iter().try_for_each(&mut pass_on)?;
                    (scene, fault)
                }
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => return sink(SearchEvent::Failed(error)),
            };
            sink(SearchEvent::Searched(&scene))?;
            fault.map_or(Ok(()), |fault| sink(SearchEvent::Failed(fault)))
        })
    }
}

fn damage(scene: &Scene) -> Option<Error> {
    let first = scene.diagnostics().iter().find(|found| found.severity == Severity::Error)?;
    Some(Error::new(ErrorKind::Malformed, &first.message).at_line(first.line).in_file(scene.path()))
}
