//! Changes to many files that have been planned and checked, and making them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use foldhash::HashSet;
use rayon::prelude::*;

use crate::analysis::diff::Change;
use crate::base::text::counted;
use crate::base::{Error, ErrorKind, Progress, Result, is_in_use};
use crate::files::{FileKind, Input, Splice, Staged, Stamp, changed};
use crate::scene::{Loader, Scene};
use crate::unity::Severity;

/// What [`Loader::set`] or [`Loader::retarget`] would do. No file changes before [`Self::apply`].
#[derive(Debug)]
#[must_use]
#[non_exhaustive]
pub struct Edit {
    /// The files that would change, in order.
    pub files: Vec<EditedFile>,
    /// How many objects were selected, or files use the asset. Some may need no change.
    pub matched: u64,
    /// What the edit leaves as it is, though the user may expect otherwise.
    pub warnings: Vec<Error>,
    pub(super) progress: Progress,
}

/// One file of an [`Edit`].
#[derive(Debug)]
#[non_exhaustive]
pub struct EditedFile {
    /// The file, relative to its project and with `/`.
    pub file: String,
    /// The file, as it can be opened from the working directory.
    pub location: PathBuf,
    /// What would change, as [`Loader::diff`] tells it.
    pub changes: Vec<Change>,
    pub(super) splices: Vec<Splice>,
    /// That of the file when it was read.
    pub(super) stamp: Option<Stamp>,
}

impl Edit {
    /// An edit of nothing yet. Fails for a loader whose files are not the working tree's.
    pub(super) fn new(loader: &Loader) -> Result<Self> {
        if loader.revision.is_some() {
            let error = Error::new(ErrorKind::Usage, "a revision cannot be edited");
            return Err(error.with_remedy("check it out, and edit the working tree"));
        }
        let (files, warnings) = Default::default();
        Ok(Self { files, matched: 0, warnings, progress: loader.progress.clone() })
    }

    /// Replaces the files. All new versions are on disk before the first takes its place, so a
    /// full disk changes nothing. Nor does a file that is read-only, or has changed since it was
    /// read.
    pub fn apply(self) -> Result<()> {
        let (mut files, mut seen) = (self.files, HashSet::default());
        // Links can lead to one file by two paths.
        files.retain(|it| {
            seen.insert(fs::canonicalize(&it.location).unwrap_or(it.location.clone()))
        });
        let stage = |file: &mut EditedFile| {
            expect_writable(&file.location)?;
            let text = Arc::new(file.reopen()?).edited(std::mem::take(&mut file.splices));
            let staged = Staged::new(&file.location, |out| text.write_to(out, &self.progress));
            staged.map(|(staged, ())| staged).map_err(|error| error.in_file(&file.location))
        };
        let staged: Vec<_> = files.par_iter_mut().map(stage).collect();
        let staged = staged.into_iter().collect::<Result<Vec<_>>>()?;
        files.iter().try_for_each(|file| file.reopen().map(drop))?;
        self.progress.check()?;
        staged.into_iter().zip(0..).try_for_each(|(file, done)| {
            file.commit().map_err(|error| match done {
                0 => error,
                _ => error.with_remedy(format!(
                    "run it again, since {} changed before this one",
                    counted(done, "file")
                )),
            })
        })
    }
}

impl EditedFile {
    /// Fails if it is no longer what was read.
    pub(super) fn reopen(&self) -> Result<Input> {
        let input = Some(Input::open(&self.location)?).filter(|it| it.stamp() == self.stamp);
        input.ok_or_else(|| changed(&self.location))
    }
}

/// A rename would replace even a file that the user may not write.
fn expect_writable(file: &Path) -> Result<()> {
    let error = match fs::File::options().write(true).open(file) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            Error::new(ErrorKind::Usage, "the file is read-only")
                .with_remedy("check it out or lock it first")
        }
        Err(error) if is_in_use(&error) => error.into(),
        _ => return Ok(()),
    };
    Err(error.in_file(file))
}

/// Fails for anything but a regular file of Unity's text.
pub(super) fn expect_text(input: &Input) -> Result<()> {
    if input.stamp().is_none() {
        let error = Error::new(ErrorKind::Usage, "a stream cannot be edited in place");
        return Err(error.with_remedy("name a file").in_file(input.path()));
    }
    let kind = FileKind::of(&input.copy(0..FileKind::HEAD as u64)?);
    kind.expect_yaml().map_err(|error| error.in_file(input.path()))
}

/// Fails with the first error of a damaged file.
pub(super) fn expect_sound(scene: &Scene) -> Result<()> {
    let damage = scene.diagnostics().iter().find(|it| it.severity == Severity::Error);
    damage.map_or(Ok(()), |damage| Err(damage.error_in(scene.path())))
}
