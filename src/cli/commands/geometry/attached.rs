//! The records of `sceneskim hierarchy --geometry`.

use std::path::{Path, PathBuf};

use crate::analysis::bounds::{Catalogue, RecordKey};
use crate::base::text::printable;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::say;
use crate::cli::files::InputArgs;

/// How many keys a warning names.
const EXAMPLES: usize = 3;

pub(crate) struct AttachedRecords {
    file: PathBuf,
    pub(crate) catalogue: Catalogue,
}

impl AttachedRecords {
    /// Reads the records in `file`, which are meant for `scene`.
    pub(crate) fn open(file: &Path, scene: &Path, input: &InputArgs) -> Result<Self> {
        if file == Path::new("-") && scene == file {
            return Err(Error::new(
                ErrorKind::Usage,
                "standard input cannot hold both the scene and the records",
            )
            .with_remedy("name a file for one of them"));
        }
        let input = input.open(file)?;
        let catalogue = Catalogue::read(&input.bytes()?);
        input.check_unchanged()?;
        let file = input.path().to_owned();
        Ok(Self { catalogue: catalogue.map_err(|error| error.in_file(&file))?, file })
    }

    /// Warns of the records that the output does not have.
    pub(crate) fn report(&self, expanded: bool) {
        let warn =
            |text: String| say(printable(&format!("{}: warning: {text}", self.file.display())));
        let total = self.catalogue.len();
        if total == 0 {
            warn("it holds no records".into());
        }
        if let Some((count, keys)) = summary(self.catalogue.unmatched()) {
            let hint = if expanded { "" } else { "; objects inside instances need --expand" };
            warn(format!("{count} of {total} records match no node of the output: {keys}{hint}"));
        }
        if let Some((_, keys)) = summary(self.catalogue.disputed()) {
            warn(format!(
                "different records have the {keys}, so none was attached; key them by guid or id"
            ));
        }
    }
}

/// How many keys there are, and the first few.
fn summary<'a>(mut keys: impl Iterator<Item = &'a RecordKey>) -> Option<(usize, String)> {
    let first: Vec<_> = keys.by_ref().take(EXAMPLES).map(RecordKey::to_string).collect();
    let rest = keys.count();
    let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
    (!first.is_empty()).then(|| (first.len() + rest, first.join(", ") + &more))
}
