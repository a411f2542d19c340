//! Opening the files that a command names.

#[cfg(unix)]
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::signals;
use crate::base::Result;
use crate::files::{Disk, Input, NAMELESS, Selection, Store, TypeFilter};
use crate::scene::Loader;

#[derive(Args, Clone)]
pub(crate) struct InputArgs {
    /// Read with ordinary system calls instead of mapping the file
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,

    /// The file that standard input stands for, and so its project
    #[arg(long, value_name = "PATH", help_heading = "Input")]
    stdin_path: Option<PathBuf>,
}

impl InputArgs {
    /// Opens `file` on disk, or standard input for `-`.
    pub(super) fn open(&self, file: &Path) -> Result<Input> {
        self.open_in(&Disk, file)
    }

    /// The same for a file that the result may replace. Windows cannot delete one that is mapped.
    pub(super) fn open_replaceable(&self, file: &Path) -> Result<Input> {
        Self { no_mmap: self.no_mmap || cfg!(windows), ..self.clone() }.open(file)
    }

    /// The same for a file of a project, which may be that of a revision.
    pub(super) fn open_in(&self, store: &dyn Store, file: &Path) -> Result<Input> {
        if file != Path::new("-") {
            let file = &store.respelt(file);
            return store.open(file, (!self.no_mmap).then(|| signals::guard_mapping(file)));
        }
        #[cfg(unix)]
        if let Ok(mut stdin) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
            // A file that an earlier command has read from goes on where that one stopped.
            && !matches!(io::Seek::stream_position(&mut stdin), Ok(1..))
        {
            let name = self.name_of(file);
            return Input::from_file(
                name,
                stdin,
                (!self.no_mmap).then(|| signals::guard_mapping(name)),
            );
        }
        Ok(Input::from_reader(self.name_of(file), io::stdin()))
    }

    /// The files that `paths` stand for, with standard input for `-`.
    pub(super) fn select(
        &self,
        loader: &Loader,
        paths: &[PathBuf],
        wanted: TypeFilter,
    ) -> Result<Selection> {
        let (piped, named): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| path == Path::new("-"));
        let selection = self.mapping(loader.select(&named, wanted)?);
        piped
            .first()
            .into_iter()
            .try_fold(selection, |selection, dash| Ok(selection.with_input(self.open(dash)?)))
    }

    /// Lets a selection map its large files.
    pub(super) fn mapping(&self, mut selection: Selection) -> Selection {
        selection.map_guard = (!self.no_mmap).then_some(signals::guard_mapping);
        selection
    }

    /// The path that the input of `file` has.
    fn name_of<'a>(&'a self, file: &'a Path) -> &'a Path {
        match file == Path::new("-") {
            true => self.stdin_path.as_deref().unwrap_or(Path::new(NAMELESS)),
            false => file,
        }
    }
}
