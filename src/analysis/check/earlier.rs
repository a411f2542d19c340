//! What has changed since a revision, as far as git's lists and a few `.meta` files tell.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::finding::Finding;
use crate::base::Result;
use crate::files::walk::is_unity_project;
use crate::files::{Revision, Store, absolute};
use crate::project::{Inventory, PackageAsset, Project, locate, meta};
use crate::scene::Loader;
use crate::unity::{Code, Guid};

pub(super) struct Earlier {
    pub(super) revision: Revision,
    /// The assets that may differ, or whose `.meta` files may.
    touched: HashSet<PathBuf>,
    /// Those of them that the revision had, each with its Unity project if it lay in one.
    had: HashMap<Guid, Vec<(PathBuf, Option<PathBuf>)>>,
    /// The roots of the projects whose lists of packages may differ.
    repackaged: HashSet<PathBuf>,
}

impl Earlier {
    /// The revision `name` of the repository at `place`, against what `loader` reads.
    pub(super) fn open(loader: &Loader, place: &Path, name: &str) -> Result<Self> {
        let revision = match &loader.revision {
            // `main...` then means where the revision that is checked has parted from `main`.
            Some(own) if name.ends_with("...") => own.sibling(&format!("{name}{}", own.name()))?,
            Some(own) => own.sibling(name)?,
            None => Revision::open(place, name)?,
        };
        let store: &dyn Store = &revision;
        let (mut paths, unlisted) = revision.touched_paths(loader.revision.as_ref())?;
        let submodules = unlisted.iter().filter_map(|error| error.file().map(Path::to_owned));
        let submodules: Vec<_> = submodules.filter(|path| store.has_folder(path)).collect();
        paths.extend(Inventory::below(store, &submodules).items.into_iter().map(|item| item.file));
        let touched: HashSet<_> = paths.iter().map(|path| meta::subject_of(path)).collect();

        let asset = |file: &PathBuf| {
            let guid = meta::guid_of(store, file).filter(|_| store.has(file))?;
            let home = locate(store, &[file], &[]).filter(|root| is_unity_project(store, root));
            Some((guid, (file.clone(), home)))
        };
        let mut assets: Vec<_> =
            Vec::from_iter(&touched).into_par_iter().filter_map(asset).collect();
        assets.sort_unstable();
        let mut had = HashMap::<_, Vec<_>>::default();
        assets.into_iter().for_each(|(guid, asset)| had.entry(guid).or_default().push(asset));

        let is_list = |file: &&PathBuf| {
            file.ends_with("Packages/manifest.json")
                || file.ends_with("Packages/packages-lock.json")
        };
        let lists = touched.iter().filter(is_list);
        let repackaged = lists.filter_map(|file| Some(file.ancestors().nth(2)?.into())).collect();
        Ok(Self { revision, touched, had, repackaged })
    }

    /// If the revision had an asset with this guid and `project` has none: its path, and what has
    /// become of it.
    pub(super) fn loss(&self, project: &Project, guid: Guid) -> Option<(String, String)> {
        let is_here = |home: &Option<PathBuf>| home.is_none() || home.as_deref() == project.root();
        let (file, _) = self.had.get(&guid)?.iter().find(|(_, home)| is_here(home))?;
        let (store, packages, path) = (project.store(), project.packages(), project.relative(file));
        // A team has stopped committing `Library`, or swapped a copy of a package for the package.
        let is_swapped = self.has_other_packages(project)
            && PackageAsset::of(guid).is_some_and(|known| packages.is_absent(known.package));
        if is_swapped || packages.will_restore(&path) {
            return None;
        }
        let fate = match project.asset(guid) {
            Some(asset) if store.has(&asset.file) => return None,
            _ if !store.has(file) => "was deleted",
            _ if store.has(&meta::of(file)) => "has been given another guid",
            _ => "has lost its .meta file",
        };
        let since = self.revision.name().trim_end_matches("...");
        Some((path, format!("{fate} since {since}")))
    }

    pub(super) fn has_other_packages(&self, project: &Project) -> bool {
        project.root().is_some_and(|root| self.repackaged.contains(root))
    }

    /// True only if the revision had this finding. That saves checking most files again where
    /// packages are absent.
    pub(super) fn surely_had(&self, finding: &Finding) -> bool {
        let (store, file): (&dyn Store, _) = (&self.revision, &finding.location);
        let asset = absolute(&meta::subject_of(file));
        let is_same = match finding.missing_guid() {
            Some(guid) => {
                !self.had.contains_key(&guid)
                    && self.repackaged.is_empty()
                    && !self.touched.contains(&asset)
            }
            None => finding.code == Code::MissingMeta && !store.has(&meta::of(file)),
        };
        // Git does not list the files that it does not track.
        is_same && store.has(file)
    }
}
