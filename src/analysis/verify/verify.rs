//! Going through the scenes of a build.

use std::path::Path;

use super::build::{self, BuiltScene};
use super::compare::compare;
use super::verdict::{SceneStatus, SceneVerdict};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{Disk, NAMELESS, Store};
use crate::scene::Loader;

impl Loader {
    /// Compares every scene of a player build with its source: names, parents, order, active
    /// flags, layers, components, script names and transforms. What every build changes, such as
    /// the order of roots, is no difference.
    ///
    /// `build` is the data folder, such as `Game_Data`, or the folder or program beside that. The
    /// project is this loader's, or else the one above the build or the working directory.
    ///
    /// ```
    /// use sceneskim::{Loader, SceneStatus};
    ///
    /// let scenes = Loader::new().project("testdata/sample").verify("testdata/player/Sample_Data")?;
    /// assert_eq!(scenes[0].file, "Assets/Scenes/Main.unity");
    /// assert_eq!(scenes[0].status, SceneStatus::Equal);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn verify(&self, build: impl AsRef<Path>) -> Result<Vec<SceneVerdict>> {
        let scenes = build::scenes(&Disk, build.as_ref())?;
        let places = [&*build.as_ref().join(NAMELESS), Path::new(NAMELESS)];
        let loader = self.clone().expand(true).details(true).settled_on(&places);
        let project = loader.project_of(build.as_ref())?;
        let root = project.root().unwrap_or(Path::new(""));
        let verdict = |(level, BuiltScene { source, level: level_file })| {
            let (objects, differences, unknown_scripts, unknown_instances, diagnostics, error) =
                Default::default();
            let mut verdict = SceneVerdict {
                file: source,
                level,
                level_file,
                status: SceneStatus::Skipped,
                objects,
                differences,
                unknown_scripts,
                unknown_instances,
                diagnostics,
                error,
            };
            match loader.judge(root, &mut verdict) {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => verdict.error = Some(error),
                Ok(()) if verdict.differences.is_empty() => verdict.status = SceneStatus::Equal,
                Ok(()) => verdict.status = SceneStatus::Differs,
            }
            Ok(verdict)
        };
        scenes.into_iter().enumerate().map(verdict).collect()
    }

    fn judge(&self, root: &Path, verdict: &mut SceneVerdict) -> Result<()> {
        let open = |store: &dyn Store, file: &Path, absent: &str, remedy: &str| match store
            .has(file)
        {
            true => self.load(store.open_regular(file)?),
            false => Err(Error::new(ErrorKind::NotFound, absent).with_remedy(remedy).in_file(file)),
        };
        // The build is on disk, whichever revision the sources are from.
        let level =
            open(&Disk, &verdict.level_file, "the build lacks this level", "build it again")?;
        if let Some(damage) = level.diagnostics().first() {
            return Err(Error::new(ErrorKind::Malformed, &*damage.message).in_file(level.path()));
        }
        let file = self.store.respelt(&root.join(&verdict.file));
        let remedy = "pass --project, with the project as it was when the player was built";
        let source = open(&*self.store, &file, "the project lacks this scene", remedy)?;
        verdict.diagnostics = source.diagnostics().into();
        compare([&source, &level], verdict, &self.progress)
    }
}
