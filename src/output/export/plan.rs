//! Which files there are, and how they are divided. The plan depends on the files alone, so the
//! output is the same for any number of threads or machines.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::names::{DocumentNames, common_folder};
use crate::base::Result;
use crate::files::driver::LARGE;
use crate::files::{AssetType, Job, MayMap, absolute, relative};
use crate::scene::Loader;

/// Enough shards to even out the end of a run, and few enough for their files to be of use.
const SHARDS: u64 = 128;
const SHARD_BYTES: (u64, u64) = (4 << 20, 256 << 20);

/// What a file costs besides its bytes.
const OVERHEAD: u64 = 16 << 10;

pub(crate) struct ExportPlan {
    pub(crate) shards: Vec<Shard>,
}

/// Consecutive files that one thread or worker takes, and whose rows share their Parquet files.
pub(crate) struct Shard {
    pub(crate) number: usize,
    /// The folder that holds all the projects. Paths in the tables start from it.
    pub(crate) base: Arc<Path>,
    pub(crate) items: Vec<PlannedFile>,
    /// In place of files: the root of a project, for the tables that are about all of it.
    pub(crate) survey: Option<Arc<Path>>,
}

pub(crate) struct PlannedFile {
    pub(crate) path: PathBuf,
    pub(crate) size: u64,
    /// The root of its project.
    pub(crate) project: Arc<Path>,
    /// Where its JSON document goes, below the folder of those.
    pub(crate) document: String,
    pub(crate) may_map: Option<MayMap>,
}

impl ExportPlan {
    pub(super) fn new(
        paths: &[PathBuf],
        loader: &Loader,
        shard_bytes: Option<u64>,
    ) -> Result<Self> {
        let items = items(paths, loader)?;
        let base: Arc<Path> = common_folder(items.iter().map(|item| &*item.project)).into();
        let cost = |item: &PlannedFile| item.size + OVERHEAD;
        let even = items.iter().map(cost).sum::<u64>() / SHARDS;
        let room = shard_bytes.unwrap_or(even.clamp(SHARD_BYTES.0, SHARD_BYTES.1));
        let (mut shards, mut taken) = (Vec::<Shard>::new(), 0u64);
        for item in items {
            let cost = if item.size < LARGE { cost(&item) } else { u64::MAX };
            taken = taken.saturating_add(cost);
            match shards.last_mut().filter(|_| taken <= room && taken < u64::MAX) {
                Some(shard) => shard.items.push(item),
                None => {
                    let (number, base) = (shards.len(), base.clone());
                    shards.push(Shard { number, base, items: vec![item], survey: None });
                    taken = cost;
                }
            }
        }
        Ok(Self { shards })
    }

    /// Adds a shard for each project.
    pub(super) fn add_surveys(&mut self) {
        let roots: BTreeSet<_> = self.items().map(|item| item.project.clone()).collect();
        for root in roots {
            let (number, base) = (self.shards.len(), self.shards[0].base.clone());
            self.shards.push(Shard { number, base, items: Vec::new(), survey: Some(root) });
        }
    }

    /// Lets a large file be mapped, if it is the only one. Should it shrink, that ends the run.
    #[cfg(feature = "cli")]
    pub(crate) fn map_lone_file(&mut self, guard: fn(&Path) -> MayMap) {
        if let [shard] = &mut self.shards[..]
            && shard.is_large()
        {
            shard.items.iter_mut().for_each(|item| item.may_map = Some(guard(&item.path)));
        }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &PlannedFile> {
        self.shards.iter().flat_map(|shard| &shard.items)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.items().map(|item| item.size).sum()
    }
}

impl Shard {
    pub(super) fn is_large(&self) -> bool {
        self.survey.is_some() || self.items.iter().any(|item| item.size >= LARGE)
    }

    /// The root of the project of each file, or of the survey.
    pub(super) fn projects(&self) -> impl Iterator<Item = &Path> {
        self.items.iter().map(|item| &*item.project).chain(self.survey.as_deref())
    }

    pub(super) fn project_label(&self, root: &Path) -> String {
        Some(self.label(root)).filter(|label| !label.is_empty()).unwrap_or_else(|| ".".into())
    }

    /// How the tables write the path of a file or folder.
    pub(super) fn label(&self, path: &Path) -> String {
        relative(&self.base, &absolute(path))
    }
}

fn items(paths: &[PathBuf], loader: &Loader) -> Result<Vec<PlannedFile>> {
    let selection = loader.select(paths, Some(AssetType::has_hierarchy))?.expect_scenes(paths)?;
    let (loader, mut jobs) = (loader.over(&selection), selection.jobs);
    jobs.sort_by_cached_key(|job| absolute(&job.path));
    let mut projects = HashMap::<PathBuf, Arc<Path>>::default();
    let mut items = Vec::with_capacity(jobs.len());
    for Job { path, size, .. } in jobs {
        // The search for a project asks about every folder above, so a folder's files share one.
        let project = match projects.entry(path.parent().unwrap_or(&path).to_owned()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(loader.project_of(&path)?.root().unwrap_or(Path::new("")).into()).clone()
            }
        };
        items.push(PlannedFile { path, size, project, document: String::new(), may_map: None });
    }
    // A file of a `file:` package lies outside its project, and its document must not.
    let places = items.iter().flat_map(|item| [absolute(&item.path), (*item.project).into()]);
    let mut names = DocumentNames::below(common_folder(places));
    items.iter_mut().for_each(|item| item.document = names.of(&absolute(&item.path)));
    Ok(items)
}
