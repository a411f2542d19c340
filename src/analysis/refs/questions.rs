//! Both searches, as the library offers them.

use std::path::{Path, PathBuf};

use super::label::AssetUse;
use super::needs::{Need, needs_of};
use super::users::{Users, Using};
use crate::base::{Error, Result};
use crate::files::Input;
use crate::scene::Loader;
use crate::unity::{Diagnostic, Severity};

/// How far [`Loader::uses_of`] and [`Loader::needs_of`] look.
#[derive(Clone, Debug, Default)]
pub struct RefOptions {
    is_transitive: bool,
    paths: Vec<PathBuf>,
}

impl RefOptions {
    /// Direct references, in all of the project.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the users of the assets that use it, or the needs of those that are needed.
    #[must_use]
    pub fn transitive(self, is_transitive: bool) -> Self {
        Self { is_transitive, ..self }
    }

    /// Looks for uses only in this file, folder or glob, and in others that are added.
    #[must_use]
    pub fn within(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }
}

impl Loader {
    /// The places that use `asset`: a guid, a path, or a file name that only it has. A folder
    /// stands for all that is in it.
    ///
    /// `each` gets them in the order of the files, and an error for each file that is damaged or
    /// cannot be searched. The search goes on unless `each` fails.
    ///
    /// ```
    /// use sceneskim::{Loader, RefOptions};
    ///
    /// let (loader, mut files) = (Loader::new().project("testdata/sample"), Vec::new());
    /// loader.uses_of("Bulb.prefab", &RefOptions::new(), |found| {
    ///     found.map(|found| files.push(found.file))
    /// })?;
    /// assert_eq!(&*files[0], "Assets/Prefabs/Lamp.prefab");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn uses_of(
        &self,
        asset: impl AsRef<Path>,
        options: &RefOptions,
        mut each: impl FnMut(Result<AssetUse>) -> Result<()> + Send,
    ) -> Result<()> {
        let (loader, project, selection) = self.around_asset(asset.as_ref(), &options.paths)?;
        let users = Users::of(asset.as_ref(), &loader, &project, options.is_transitive)?;
        users.search(&selection, &self.progress, |using| match using {
            Using::At(place) => each(Ok(place)),
            Using::Searched(file, outcome) => {
                fault_of(file, outcome).map_or(Ok(()), |fault| each(Err(fault)))
            }
        })
    }

    /// The assets that a file and its `.meta` file refer to, by path, with the missing ones last.
    ///
    /// `each` first gets an error for each file on the way that is damaged or cannot be read, and
    /// then the assets. It goes on unless `each` fails.
    ///
    /// ```
    /// use sceneskim::{Loader, RefOptions};
    ///
    /// let (loader, mut assets) = (Loader::new(), Vec::new());
    /// let scene = loader.input("testdata/sample/Assets/Scenes/Main.unity")?;
    /// loader.needs_of(scene, &RefOptions::new().transitive(true), |found| {
    ///     found.map(|need| assets.extend(need.asset))
    /// })?;
    /// assert!(assets.iter().any(|asset| asset.path == "Assets/Materials/Iron.mat"));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn needs_of(
        &self,
        input: Input,
        options: &RefOptions,
        each: impl FnMut(Result<Need>) -> Result<()>,
    ) -> Result<()> {
        let mut faults = Vec::new();
        let note = |file: &Path, outcome| faults.extend(fault_of(file, outcome));
        let needs = needs_of(input, self, options.is_transitive, &self.progress, note)?;
        faults.into_iter().map(Err).chain(needs.into_iter().map(Ok)).try_for_each(each)
    }
}

fn fault_of(file: &Path, searched: Result<Vec<Diagnostic>>) -> Option<Error> {
    let first_error =
        |all: Vec<Diagnostic>| all.into_iter().find(|it| it.severity == Severity::Error);
    searched.map_or_else(Some, |all| Some(first_error(all)?.error_in(file)))
}
