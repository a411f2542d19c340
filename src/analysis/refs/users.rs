//! What uses an asset. Files are searched for the guid, and only those that have it are parsed.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;

use super::label::{AssetUse, UseLabeller};
use super::mode::SearchMode;
use super::search::GuidSearch;
use crate::base::{Progress, Result};
use crate::blocks::guid_set::GuidSet;
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Job, Selection};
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
    /// Follows the places of a file: its damage, or why it could not be searched.
    Searched(&'a Path, Result<Vec<Diagnostic>>),
}

impl<'a> Users<'a> {
    pub(crate) fn of(asset: Guid, loader: &'a Loader, project: &'a Project) -> Self {
        Self { loader, project, assets: BTreeMap::from([(asset, None)]) }
    }

    /// Adds the prefabs that use the asset, those that use them, and so on.
    pub(crate) fn follow_prefabs(&mut self) -> Result<()> {
        let mut unreached =
            self.loader.select(&self.project.own_folders(), Some(|of| of == AssetType::Prefab))?;
        let (mut level, progress): (Vec<_>, _) =
            (self.assets.keys().copied().collect(), Progress::new());
        while !level.is_empty() {
            let wanted = GuidSet::new(level.drain(..))?;
            let (mut reached, mut rest) = (Vec::new(), Vec::new());
            let uses =
                |(): &mut (), input, _: Emit<'_, Infallible>| wanted.is_in_file(&input, &progress);
            unreached.run(uses, |Event::Done(job, uses)| {
                // A prefab that cannot be read might be a step on the way.
                let uses =
                    uses.or_else(|error| if error.is_obstacle() { Err(error) } else { Ok(false) });
                if uses? { &mut reached } else { &mut rest }.push(job.clone());
                Ok(())
            })?;
            unreached.jobs = rest;
            for Job { path, .. } in reached {
                let guid = meta::guid_of(self.project.store(), &path);
                if let Some(guid) = guid.filter(|guid| !self.assets.contains_key(guid)) {
                    self.assets.insert(guid, Some(self.project.relative(&path)));
                    level.push(guid);
                }
            }
        }
        Ok(())
    }

    /// Searches the files. A file that cannot be read fails it only if there is no other.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        progress: &Progress,
        mut sink: impl FnMut(Using<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let wanted = GuidSet::new(self.assets.keys().copied())?;
        let work = |(): &mut (), input: Input, emit: Emit<'_, AssetUse>| {
            let (mode, input) = SearchMode::of(input)?;
            if mode == SearchMode::Skip || !wanted.is_in_file(&input, progress)? {
                return Ok(Vec::new());
            }
            let labeller = UseLabeller::new(self.loader, self.project, input, mode)?;
            let search = GuidSearch { wanted: Some(&wanted), progress: &Progress::new() };
            search.run(labeller.input(), mode, |hit| emit(labeller.place(hit), 1))
        };
        selection.run(work, |event| match event {
            Event::Item(place) => {
                let via = self.assets.get(&place.guid).and_then(Option::as_deref);
                sink(Using::At(place, via))
            }
            Event::Done(_, Err(error)) if selection.is_alone() => Err(error),
            Event::Done(job, outcome) => {
                progress.advance(job.size);
                sink(Using::Searched(&job.path, outcome))
            }
        })
    }
}
