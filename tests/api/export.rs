//! The released items of `sceneskim::export`.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use sceneskim::export::{Export, Fault, Format, Summary};
use sceneskim::{Loader, Result};

use crate::Auto;

const _: u32 = sceneskim::export::SCHEMA_VERSION;

mod format {
    use super::*;
    implements!(Format: Clone + Copy + Debug + Default + PartialEq + Eq + Auto);
    fn variants(it: Format) {
        match it {
            Format::Parquet => {}
            Format::Json => {}
            _ => {}
        }
    }
}

mod export {
    use super::*;
    implements!(Export: Clone + Debug + Auto);
    fn new(loader: Loader) -> Export {
        Export::new(loader)
    }
    fn format(it: Export, format: Format) -> Export {
        it.format(format)
    }
    fn run(
        it: &Export,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        out: impl AsRef<Path>,
    ) -> Result<Summary> {
        it.run(paths, out)
    }
}

mod summary {
    use super::*;
    implements!(Summary: Clone + Debug + Default + PartialEq + Eq + Auto);
    fn field_files(it: Summary) -> u64 {
        it.files
    }
    fn field_bytes(it: Summary) -> u64 {
        it.bytes
    }
    fn field_faults(it: Summary) -> Vec<Fault> {
        it.faults
    }
}

mod fault {
    use super::*;
    implements!(Fault: Clone + Debug + PartialEq + Eq + Auto);
    fn field_path(it: Fault) -> PathBuf {
        it.path
    }
    fn field_failed(it: Fault) -> bool {
        it.failed
    }
    fn field_reason(it: Fault) -> String {
        it.reason
    }
}
