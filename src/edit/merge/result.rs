//! The blocks of a draft that are not simply those of all three versions.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::table::BlockText;
use super::trio::{Trio, View};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{Splice, spliced};
use crate::unity::FileId;
use crate::yaml::OwnedText;

pub(super) struct DraftBlocks<'t> {
    pub(super) trio: &'t Trio,
    /// `None` for a block that is gone.
    pub(super) texts: BTreeMap<FileId, Option<BlockText>>,
    /// The blocks whose existence or place a dispute has decided.
    pub(super) decided: HashSet<FileId>,
}

impl View for DraftBlocks<'_> {
    fn block(&self, id: FileId) -> Result<Option<BlockText>> {
        self.texts.get(&id).map_or_else(|| self.trio.unchanged(id), |text| Ok(text.clone()))
    }

    fn trio(&self) -> &Trio {
        self.trio
    }
}

impl DraftBlocks<'_> {
    pub(super) fn is_gone(&self, id: FileId) -> bool {
        matches!(self.texts.get(&id), Some(None))
    }

    /// Fails if no block is left, which no file of Unity's can be.
    pub(super) fn expect_any(&self) -> Result<()> {
        let is_kept = self.trio.frame.rows.iter().any(|row| !self.is_gone(row.id));
        if is_kept || self.texts.values().any(Option::is_some) {
            return Ok(());
        }
        let cause = "each side has deleted all that the other has kept";
        Err(Error::new(ErrorKind::Foreign, cause).with_remedy("take the file of one side"))
    }

    pub(super) fn put(&mut self, id: FileId, text: Vec<u8>) -> Result<()> {
        let text = OwnedText::new(text).filter(|it| it.is_sound).ok_or_else(|| {
            Error::new(ErrorKind::Malformed, format!("the versions of &{id} do not fit together"))
                .with_remedy("save both sides again in Unity")
                .in_file(self.trio.frame.input.path())
        })?;
        self.texts.insert(id, Some(Arc::new(text)));
        Ok(())
    }

    pub(super) fn splice(&mut self, text: &BlockText, splices: Vec<Splice>) -> Result<()> {
        self.put(text.block().id(), spliced(text.block().bytes(), splices))
    }
}

/// The value of a reference to a block of the same file.
pub(super) fn link_to(id: FileId) -> String {
    format!("{{fileID: {id}}}")
}
