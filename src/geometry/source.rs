//! Telling a save from a bare array.

use super::array::Records;
use super::layout::Layout;
use super::save::Save;
use crate::base::{Error, ErrorKind, Result};

/// A binary file that holds records.
#[derive(Debug)]
pub enum Source<'a> {
    /// Records end to end.
    Array(Records<'a>),
    /// A `.cok` file, or the data file inside one.
    Save(Save<'a>),
}

impl<'a> Source<'a> {
    /// Tells the two apart by content.
    ///
    /// An array has no signature. With a `layout`, anything but a sound save is taken for one;
    /// without, text and whatever starts like a save are not.
    pub fn detect(bytes: &'a [u8], layout: Option<Layout>) -> Result<Self> {
        let save = Save::has_signature(bytes).then(|| Save::from_bytes(bytes));
        match (save, layout) {
            (Some(Ok(save)), Some(layout)) if save.tags().layout() != layout => {
                let size = save.tags().layout().size();
                Err(Error::new(ErrorKind::Usage, format!("this save has {size}-byte records"))
                    .with_remedy("leave out --layout, which is for bare arrays"))
            }
            (Some(Ok(save)), _) => Ok(Self::Save(save)),
            (_, Some(layout)) => Records::new(bytes, layout).map(Self::Array),
            (Some(Err(error)), None) => Err(error),
            (None, None) => match Save::mistaken_for_one(bytes) {
                Some(error) => Err(error),
                None => Records::infer(bytes).map(Self::Array),
            },
        }
    }
}
