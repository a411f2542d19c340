//! The two ways in which a record is stored, and the tags that tell them apart.

/// Which fields a stored record has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// 64 bytes, as game version 1.2 writes. The leg offset reads as zero.
    WithoutLegOffset,
    /// 72 bytes, as game version 1.3.3 and this crate write.
    WithLegOffset,
}

impl Layout {
    pub(super) const ALL: [Self; 2] = [Self::WithoutLegOffset, Self::WithLegOffset];

    /// The bytes in one record.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::WithoutLegOffset => 64,
            Self::WithLegOffset => 72,
        }
    }

    /// The layout whose records have `size` bytes.
    pub fn from_size(size: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.size() == size)
    }
}

/// The names of the format changes that a save was written with. Unknown ones are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FormatTags(Vec<String>);

impl FormatTags {
    /// The tag of saves whose records have a leg offset.
    pub const STANDING_LEG_OFFSET: &str = "StandingLegOffset";

    /// Whether `tag` is among them.
    pub fn has(&self, tag: &str) -> bool {
        self.iter().any(|held| held == tag)
    }

    /// The tags, in the order of the file.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The layout of records written under these tags.
    pub fn layout(&self) -> Layout {
        if self.has(Self::STANDING_LEG_OFFSET) {
            Layout::WithLegOffset
        } else {
            Layout::WithoutLegOffset
        }
    }
}

impl<S: Into<String>> FromIterator<S> for FormatTags {
    fn from_iter<I: IntoIterator<Item = S>>(tags: I) -> Self {
        Self(tags.into_iter().map(Into::into).collect())
    }
}
