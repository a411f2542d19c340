//! What uses an asset. Files are searched for the guid, and only those that have it are parsed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::label::{AssetUse, UseLabeller};
use super::search::{GuidHit, GuidSearch};
use crate::analysis::graph::{Graph, SearchMode};
use crate::base::{Progress, Result};
use crate::blocks::guid_set::GuidSet;
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Selection, absolute};
use crate::project::{Inventory, Project, meta};
use crate::scene::Loader;
use crate::unity::{Diagnostic, Guid};

/// A search for the users of an asset.
pub(crate) struct Users<'a> {
    /// That of the asset, unless it is a folder without one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows it"))]
    pub(crate) guid: Option<Guid>,
    loader: &'a Loader,
    project: &'a Arc<Project>,
    /// The asset, and with their paths the assets and folders through which it is used.
    assets: BTreeMap<Guid, Option<String>>,
    /// The folders among those that have none of the images, and so nothing for an atlas.
    unpacked: HashSet<Guid>,
    /// Whether one of them is a file that a model may find by its name.
    has_nameable: bool,
}

/// What a search hands over, in the order of the files.
pub(crate) enum Using<'a> {
    At(AssetUse),
    /// Follows the places of a file: its damage, or why it could not be searched.
    Searched(&'a Path, Result<Vec<Diagnostic>>),
}

impl<'a> Users<'a> {
    /// A folder stands for all that is in it. With `is_transitive`, so does each asset that uses
    /// one of those, and so on.
    pub(crate) fn of(
        asset: &Path,
        loader: &'a Loader,
        project: &'a Arc<Project>,
        is_transitive: bool,
    ) -> Result<Self> {
        let (store, named) = (project.store(), absolute(&project.store().respelt(asset)));
        // A folder needs no guid of its own, and `Assets` has none.
        let (guid, own) = match project.guid_of(asset) {
            Err(_) if store.has_folder(&named) => (None, Some(named)),
            guid => guid.map(|guid| (Some(guid), project.asset(guid).map(|found| found.file)))?,
        };
        let mut files: Vec<_> = guid.zip(own.clone()).into_iter().collect();
        if let Some(folder) = own.filter(|file| store.has_folder(file)) {
            let inside = Inventory::below(store, &[folder]);
            inside.faults.first().map_or(Ok(()), |fault| Err(fault.again()))?;
            files.extend(
                inside
                    .items
                    .into_iter()
                    .filter_map(|it| Some((meta::guid_of(store, &it.file)?, it.file))),
            );
        }
        if is_transitive {
            let graph = Graph::read(project.clone(), &loader.progress)?;
            let users = graph.users_of(&files.iter().map(|it| it.0).chain(guid).collect())?;
            files.extend(
                users.into_iter().map(|(guid, node)| (guid, graph.item(node).file.clone())),
            );
        }
        // Whatever names a folder uses what is in it.
        let mut folders = BTreeMap::<&Path, bool>::new();
        for (_, file) in &files {
            let above = file.ancestors().skip(1).take_while(|&it| Some(it) != project.root());
            above.for_each(|folder| {
                *folders.entry(folder).or_default() |= AssetType::is_image(file)
            });
        }
        let (mut assets, mut unpacked) = (BTreeMap::new(), HashSet::default());
        for (folder, has_image) in folders {
            let Some(guid) = meta::guid_of(store, folder) else { continue };
            assets.insert(guid, Some(project.relative(folder)));
            unpacked.extend((!has_image).then_some(guid));
        }
        assets.extend(files.iter().map(|(guid, file)| (*guid, Some(project.relative(file)))));
        assets.extend(guid.map(|guid| (guid, None)));
        let is_nameable = |file: &Path| {
            use AssetType::{InertYaml, ModelText, Unknown};
            AssetType::is_image(file)
                || matches!(AssetType::of(file), InertYaml | ModelText | Unknown)
        };
        let has_nameable = files.iter().any(|(_, file)| is_nameable(file));
        Ok(Self { guid, loader, project, assets, unpacked, has_nameable })
    }

    /// Searches the files. A file that cannot be read fails it only if there is no other.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        progress: &Progress,
        mut sink: impl FnMut(Using<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let wanted = GuidSet::new(self.assets.keys().copied());
        let work = |(): &mut (), input: Input, emit: Emit<'_, AssetUse>| {
            let (of, mut named) = (AssetType::of(input.path()), Vec::new());
            let (mode, input) = SearchMode::of(input)?;
            if self.has_nameable || !of.is_model() {
                named = GuidHit::of_mentions(self.project, &input, progress)?;
                named.retain(|hit| wanted.has(hit.guid));
            }
            if named.is_empty()
                && (mode == SearchMode::Skip || !wanted.is_in_file(&input, progress)?)
            {
                return Ok(Vec::new());
            }
            let labeller = UseLabeller::new(self.loader, self.project, input, mode)?;
            let search = GuidSearch { wanted: Some(&wanted), progress: &Progress::new() };
            let mut tell =
                |hit: GuidHit| match of == AssetType::Atlas && self.unpacked.contains(&hit.guid) {
                    true => Ok(()),
                    false => emit(labeller.place(hit), 1),
                };
            let mut named = named.into_iter().peekable();
            let damage = search.run(labeller.input(), mode, |hit| {
                // A path may have the guid beside it, and the two are one use.
                while let Some(earlier) = named.next_if(|it| it.line <= hit.line) {
                    if (earlier.line, earlier.guid) != (hit.line, hit.guid) {
                        tell(earlier)?;
                    }
                }
                tell(hit)
            })?;
            named.try_for_each(tell).map(|()| damage)
        };
        selection.run(work, |event| match event {
            Event::Item(mut place) => {
                place.via = self.assets.get(&place.guid).cloned().flatten();
                sink(Using::At(place))
            }
            Event::Done(_, Err(error)) if selection.is_alone() => Err(error),
            Event::Done(job, outcome) => {
                progress.advance(job.size);
                sink(Using::Searched(&job.path, outcome))
            }
        })
    }
}
