//! What uses an asset. Files are searched for the guid, and only those that have it are parsed.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::format::Format;
use super::guid_set::GuidSet;
use super::label::{AssetUse, Trouble, UseLabeller};
use super::search::GuidSearch;
use crate::base::{ErrorKind, Progress, Result};
use crate::files::select::{self, Job};
use crate::files::{Input, driver};
use crate::project::{Project, meta};
use crate::scene::Loader;
use crate::unity::{Diagnostic, Guid};

/// A search for the users of an asset.
pub(crate) struct Users<'a> {
    loader: &'a Loader,
    project: &'a Project,
    /// The asset, and with their paths the prefabs through which it is used.
    assets: BTreeMap<Guid, Option<String>>,
}

/// What a search hands over, in the order of the files.
pub(crate) enum Using<'a> {
    /// With the prefab that the place refers to, if that is not the asset itself.
    At(AssetUse, Option<&'a str>),
    Trouble(Trouble<'a>),
}

impl<'a> Users<'a> {
    pub(crate) fn of(asset: Guid, loader: &'a Loader, project: &'a Project) -> Self {
        Self { loader, project, assets: BTreeMap::from([(asset, None)]) }
    }

    /// Adds the prefabs that use the asset, those that use them, and so on.
    pub(crate) fn follow_prefabs(&mut self) -> Result<()> {
        let mut unreached = select::collect(&self.project.own_folders(), &["prefab"])?;
        let (mut level, progress): (Vec<_>, _) =
            (self.assets.keys().copied().collect(), Progress::new());
        while !level.is_empty() {
            let wanted = GuidSet::new(level.drain(..))?;
            // A prefab that cannot be read is reported by the search itself.
            let uses = |job: &Job| {
                Input::open(&job.path)
                    .and_then(|input| wanted.is_in_file(&input, &progress))
                    .unwrap_or(false)
            };
            let reached: Vec<_>;
            (reached, unreached) = unreached.into_par_iter().partition(uses);
            for Job { path, .. } in reached {
                let guid = meta::guid(&meta::of(&path)).ok().flatten();
                if let Some(guid) = guid.filter(|guid| !self.assets.contains_key(guid)) {
                    self.assets.insert(guid, Some(self.project.relative(&path)));
                    level.push(guid);
                }
            }
        }
        Ok(())
    }

    /// Searches `jobs`. A file that cannot be read fails it only if there is no other.
    pub(crate) fn search(
        &self,
        jobs: &[Job],
        progress: &Progress,
        mut sink: impl FnMut(Using<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let wanted = GuidSet::new(self.assets.keys().copied())?;
        // The places of a large file are not held, so it is parsed when its turn comes.
        let ahead_of_turn = |job: &Job| {
            let (input, mut places) = (Input::open(&job.path)?, Vec::new());
            let format = Format::of(&input)?;
            if format == Format::Media || !wanted.is_in_file(&input, progress)? {
                return Ok(Stage::Done(places, Vec::new()));
            }
            if job.is_large() {
                return Ok(Stage::Pending(input, format));
            }
            let damage = self.parse(input, format, &wanted, |place| {
                places.push(place);
                Ok(())
            })?;
            Ok(Stage::Done(places, damage))
        };
        let work = |(): &mut (), job| Ok((job, ahead_of_turn(job)));
        driver::for_each(jobs, work, |(job, stage): (&Job, Result<Stage>)| {
            let mut pass_on = |place: AssetUse| {
                let via = self.assets.get(&place.guid).and_then(Option::as_deref);
                sink(Using::At(place, via))
            };
            let damage = match stage {
                Ok(Stage::Pending(input, format)) => self.parse(input, format, &wanted, pass_on)?,
                Ok(Stage::Done(places, damage)) => {
                    places.into_iter().try_for_each(&mut pass_on).map(|()| damage)?
                }
                Err(error) if jobs.len() == 1 || error.kind() == ErrorKind::Cancelled => {
                    return Err(error);
                }
                Err(error) => return sink(Using::Trouble(Trouble::Unreadable(error))),
            };
            progress.advance(job.size);
            sink(Using::Trouble(Trouble::Damaged(&job.path, damage)))
        })
    }

    fn parse(
        &self,
        input: Input,
        format: Format,
        wanted: &GuidSet,
        mut sink: impl FnMut(AssetUse) -> Result<()> + Send,
    ) -> Result<Vec<Diagnostic>> {
        let namer = UseLabeller::new(self.loader, self.project, input, format)?;
        let scan = GuidSearch { wanted: Some(wanted), progress: &Progress::new() };
        scan.run(namer.input(), format, |mention| sink(namer.place(mention)))
    }
}

/// How far a file has come before its turn.
enum Stage {
    Pending(Input, Format),
    Done(Vec<AssetUse>, Vec<Diagnostic>),
}
