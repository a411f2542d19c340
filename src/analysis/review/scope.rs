//! Which files a review is asked about.

use std::path::{Path, PathBuf};

use super::range::RevisionRange;
use crate::base::{Error, ErrorKind, Result};
use crate::files::absolute;
use crate::project::meta;

/// Files and folders, all absolute.
pub(super) struct ReviewScope(Vec<PathBuf>);

impl ReviewScope {
    /// Each of `paths` must be in one of the revisions. Without any, the scope is the named project
    /// with its local packages, or else the repository.
    pub(super) fn new(range: &RevisionRange, paths: &[PathBuf]) -> Result<Self> {
        let (loaders, mut places) = (range.ends.each_ref().map(|end| &end.loader), Vec::new());
        let absent = |path: &Path| {
            let error = Error::new(ErrorKind::NotFound, "neither revision has this");
            let remedy = "check the path; to compare two files, leave out --rev";
            error.with_remedy(remedy).in_file(path)
        };
        for path in paths {
            let mut found = Vec::new();
            for loader in loaders {
                let path = loader.store.respelt(path);
                if loader.store.has(&path) {
                    let asset = absolute(&meta::subject_of(&path));
                    // Git knows what lies behind a link by its own path.
                    found.extend(loader.store.resolve(&asset).into_iter().chain([asset]));
                } else if let Ok(matched) = loader.select(&[path], None) {
                    found.extend(matched.jobs.iter().map(|job| absolute(&job.path)));
                }
            }
            let known = places.len();
            places.extend(found.iter().filter_map(|path| range.inside(path)));
            if found.is_empty() {
                return Err(absent(path));
            } else if places.len() == known {
                let error = Error::new(ErrorKind::Usage, "this lies outside the repository");
                return Err(error.with_remedy("ask about one repository at a time").in_file(path));
            }
        }
        match loaders[0].named_project() {
            _ if !paths.is_empty() => {}
            Some(root) => {
                for project in loaders.iter().filter_map(|loader| loader.project_of(root).ok()) {
                    let folders = [root.into()].into_iter().chain(project.own_folders());
                    places.extend(folders.filter_map(|folder| range.inside(&folder)));
                }
                if places.is_empty() {
                    let error = absent(root).with_remedy("name the folder that holds Assets");
                    return Err(error);
                }
            }
            None => places.push(range.top.clone()),
        }
        places.sort_unstable();
        Ok(Self(places))
    }

    pub(super) fn has(&self, file: &Path) -> bool {
        file.ancestors().any(|above| self.0.binary_search_by(|it| it.as_path().cmp(above)).is_ok())
    }

    /// Whether some of what is below `folder` is asked about.
    pub(super) fn meets(&self, folder: &Path) -> bool {
        self.has(folder) || self.0.iter().any(|place| place.starts_with(folder))
    }
}
