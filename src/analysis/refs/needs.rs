//! What a file needs.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::path::{Path, PathBuf};

use super::label::{AssetUse, UseLabeller};
use super::search::{GuidHit, GuidSearch};
use crate::analysis::graph::SearchMode;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::driver::{self, Emit, Event};
use crate::files::{AssetType, Input, is_level};
use crate::project::{Asset, AssetGroup, Inventory, InventoryItem, Project, meta};
use crate::scene::Loader;
use crate::unity::{Diagnostic, FileId, Guid};

/// An asset that a file needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// `None` if the project lacks it. Its guid is that of `first`.
    pub asset: Option<Asset>,
    /// The class, for a script of one of Unity's packages that the project lacks.
    pub script: Option<String>,
    /// For one of the guids of Unity's built-in resources, those that are used.
    pub built_in: BTreeSet<FileId>,
    /// How many places use it.
    pub count: u64,
    /// The first of those, in the nearest file.
    pub first: AssetUse,
    /// Whether that file is an asset that was followed.
    pub is_indirect: bool,
}

/// The assets that `input` and its `.meta` file refer to, by path, with the missing ones last.
/// `report` hears of the damage to each file, or why it could not be read.
pub(crate) fn needs_of(
    input: Input,
    loader: &Loader,
    is_transitive: bool,
    progress: &Progress,
    mut report: impl FnMut(&Path, Result<Vec<Diagnostic>>),
) -> Result<Vec<Need>> {
    let (path, project) = (input.path().to_owned(), loader.project_of(input.path())?);
    if is_level(&path) {
        let error = Error::new(ErrorKind::Usage, "a build has no guids, and so names no assets");
        return Err(error
            .with_remedy("name the scene that the level was built from")
            .in_file(path));
    }
    // The assets that are followed may lie outside the project, in a package.
    let loader = project.root().into_iter().fold(loader.clone(), Loader::project);
    let reader = NeedReader { loader: &loader, project: &project, progress };
    let own = meta::of(&path);
    let start = meta::guid_of(project.store(), &path);
    let mut level = vec![(path, Ok(reader.read(input.spooled()?)?))];
    level.extend(project.store().has_file(&own).then(|| (own.clone(), reader.open(&own))));
    let (mut needs, mut is_indirect) = (BTreeMap::<Guid, Need>::new(), false);
    while !level.is_empty() {
        let mut next = Vec::new();
        for (path, outcome) in level {
            let Ok((found, damage)) = outcome.map_err(|error| report(&path, Err(error))) else {
                continue;
            };
            report(&path, Ok(damage));
            for need in found.into_iter().filter(|need| Some(need.first.guid) != start) {
                match needs.entry(need.first.guid) {
                    Entry::Occupied(mut known) => {
                        known.get_mut().count += need.count;
                        known.get_mut().built_in.extend(need.built_in);
                    }
                    Entry::Vacant(new) => {
                        if let Some(asset) = need.asset.as_ref().filter(|_| is_transitive) {
                            next.extend(reader.files_of(&asset.file));
                        }
                        new.insert(Need { is_indirect, ..need });
                    }
                }
            }
        }
        (level, is_indirect) = (Vec::new(), true);
        let work = |(): &mut (), file: &PathBuf, _: Emit<'_, Infallible>| reader.open(file);
        driver::run(
            &next,
            |_| false,
            work,
            |Event::Done(file, read)| {
                level.push((file.clone(), read));
                Ok(())
            },
        )?;
    }
    let mut needs: Vec<_> = needs.into_values().collect();
    if needs.iter().any(|need| need.asset.is_none() && !need.first.guid.is_builtin()) {
        project.expect_visible(&AssetGroup::ALL)?;
    }
    needs.sort_by_cached_key(|Need { asset, script, first, .. }| {
        let path = asset.as_ref().map(|asset| asset.path.clone());
        (path.is_none(), path, script.is_none(), script.clone(), !first.guid.is_builtin())
    });
    Ok(needs)
}

struct NeedReader<'a> {
    loader: &'a Loader,
    project: &'a Project,
    progress: &'a Progress,
}

type NeedsOfFile = Result<(Vec<Need>, Vec<Diagnostic>)>;

impl NeedReader<'_> {
    /// The files that say what an asset needs. What code names is not loaded with it.
    fn files_of(&self, asset: &Path) -> impl Iterator<Item = PathBuf> {
        let of = AssetType::of(asset);
        let own =
            (of != AssetType::Media && self.project.store().has_file(asset)).then(|| asset.into());
        own.into_iter().chain([meta::of(asset)]).filter(move |_| of != AssetType::Script)
    }

    /// What is in a folder that is needed.
    fn contents(&self, need: &Need) -> Vec<Need> {
        let store = self.project.store();
        let Some(folder) = need.asset.as_ref().filter(|it| store.has_folder(&it.file)) else {
            return Vec::new();
        };
        let is_atlas = AssetType::of(Path::new(&*need.first.file)) == AssetType::Atlas;
        let inside = Inventory::below(store, std::slice::from_ref(&folder.file)).items.into_iter();
        let inside = inside
            .filter(|it| it.file_type().is_some() && (!is_atlas || AssetType::is_image(&it.file)));
        let need = |InventoryItem { file, .. }| {
            let first = need.first.of_other(meta::guid_of(store, &file)?);
            let asset = Some(Asset { path: self.project.relative(&file), file });
            let built_in = BTreeSet::new();
            Some(Need { asset, script: None, built_in, count: 1, first, is_indirect: false })
        };
        inside.filter_map(need).collect()
    }

    fn open(&self, file: &Path) -> NeedsOfFile {
        self.project.store().open_regular(file).and_then(|input| self.read(input))
    }

    fn read(&self, input: Input) -> NeedsOfFile {
        let ((mode, input), mut firsts) =
            (SearchMode::of(input)?, BTreeMap::<Guid, GuidHit>::new());
        let scan = GuidSearch { wanted: None, progress: self.progress };
        let mut resources = BTreeMap::<Guid, BTreeSet<FileId>>::new();
        let damage = scan.run(&input, mode, |hit| {
            if hit.guid.is_builtin() && !hit.file_id.is_null() {
                resources.entry(hit.guid).or_default().insert(hit.file_id);
            }
            let count = hit.count;
            firsts.entry(hit.guid).and_modify(|first| first.count += count).or_insert(hit);
            Ok(())
        })?;
        for hit in GuidHit::of_mentions(self.project, &input, self.progress)? {
            firsts.entry(hit.guid).or_insert(hit);
        }
        let labeller = UseLabeller::new(self.loader, self.project, input, mode)?;
        let need = |hit: GuidHit| {
            let (asset, count) = (self.project.asset(hit.guid), hit.count);
            // A string that names no asset is more likely a hash than a broken reference.
            (asset.is_some() || !hit.file_id.is_null()).then_some(())?;
            let script = self
                .project
                .script(hit.guid, hit.file_id)
                .and_then(|script| Some(script.class?.name))
                .filter(|_| asset.is_none());
            let built_in = resources.remove(&hit.guid).unwrap_or_default();
            Some(Need {
                asset,
                script,
                built_in,
                count,
                first: labeller.place(hit),
                is_indirect: false,
            })
        };
        let mut needs: Vec<_> = firsts.into_values().filter_map(need).collect();
        needs.append(&mut needs.iter().flat_map(|need| self.contents(need)).collect());
        Ok((needs, damage))
    }
}
