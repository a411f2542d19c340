//! A view of records that lie end to end.

use rayon::prelude::*;

use super::layout::Layout;
use super::record::ObjectGeometryData;
use crate::base::{Error, ErrorKind, Result};

/// An array of records in borrowed bytes, at any alignment. A record is decoded when it is asked
/// for; the array is never copied.
///
/// ```
/// use rayon::prelude::*;
/// use sceneskim::geometry::{Layout, ObjectGeometryData, Records};
///
/// let mut tower = ObjectGeometryData::default();
/// tower.size = [8.0, 30.0, 8.0];
/// let bytes = tower.to_bytes().repeat(1000);
///
/// let records = Records::new(&bytes, Layout::WithLegOffset)?;
/// assert_eq!(records.get(999), Some(tower));
/// assert_eq!(records.par_iter().filter(|record| record.size[1] > 20.0).count(), 1000);
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Records<'a> {
    bytes: &'a [u8],
    layout: Layout,
}

impl<'a> Records<'a> {
    /// Fails if `bytes` ends within a record.
    pub fn new(bytes: &'a [u8], layout: Layout) -> Result<Self> {
        let (size, rest) = (layout.size(), bytes.len() % layout.size());
        if rest != 0 {
            let cause = format!("the last record has only {rest} of its {size} bytes");
            return Err(Error::new(ErrorKind::Malformed, cause)
                .with_remedy("check the layout, and that the file is whole")
                .at_offset((bytes.len() - rest) as u64));
        }
        Ok(Self { bytes, layout })
    }

    /// Takes the layout from the length. A multiple of 576 fits both, and is an error of the
    /// kind [`ErrorKind::Usage`].
    pub fn infer(bytes: &'a [u8]) -> Result<Self> {
        let len = bytes.len();
        let mut fitting = Layout::ALL.into_iter().filter_map(|each| Self::new(bytes, each).ok());
        match (fitting.next(), fitting.next()) {
            (Some(records), None) => Ok(records),
            _ if len == 0 => Err(Error::new(ErrorKind::Foreign, "the file is empty")
                .with_remedy("if it is an array of no records, pass --layout 72")),
            (Some(_), Some(_)) => {
                let cause = format!("{len} bytes fit both the 64-byte and the 72-byte layout");
                Err(Error::new(ErrorKind::Usage, cause)
                    .with_remedy("pass --layout 72 (game 1.3.3 on, and `write`) or --layout 64"))
            }
            (None, _) => {
                let cause = format!("{len} bytes are not a whole number of 64- or 72-byte records");
                Err(Error::new(ErrorKind::Malformed, cause)
                    .with_remedy("check that the file is whole, and is a save or an array")
                    .at_offset(len as u64))
            }
        }
    }

    /// The layout of every record.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// How many records there are.
    pub fn len(&self) -> usize {
        self.bytes.len() / self.layout.size()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The record at `index`, or `None` past the end.
    #[inline]
    pub fn get(&self, index: usize) -> Option<ObjectGeometryData> {
        self.bytes.chunks_exact(self.layout.size()).nth(index).map(ObjectGeometryData::decode)
    }

    /// The records in order.
    #[inline]
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = ObjectGeometryData> + DoubleEndedIterator + use<'a> {
        self.bytes.chunks_exact(self.layout.size()).map(ObjectGeometryData::decode)
    }

    /// The records, on rayon's threads.
    #[inline]
    pub fn par_iter(&self) -> impl IndexedParallelIterator<Item = ObjectGeometryData> + use<'a> {
        self.bytes.par_chunks_exact(self.layout.size()).map(ObjectGeometryData::decode)
    }
}

impl std::fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Records").field("len", &self.len()).field("layout", &self.layout).finish()
    }
}
