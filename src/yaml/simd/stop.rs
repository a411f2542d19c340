//! What a skim finds, in vector code or plain.

/// Where [`skim`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub(crate) at: usize,
    /// The newlines passed before `at`.
    pub(crate) newlines: usize,
}

impl Stop {
    /// Where a skim that went on from here stopped.
    pub(super) fn then(self, later: Self) -> Self {
        Self { at: later.at, newlines: self.newlines + later.newlines }
    }
}

/// Collects likely `propertyPath:` keys during a [`skim`], which saves a second pass over the
/// overrides of an instance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// Paths of the form `m_X…` are marked if `X` is one of these. With `None`, all are.
    pub(crate) initials: Option<[u8; 3]>,
    /// The positions of the colons.
    pub(crate) found: Vec<usize>,
}

/// Bytes at or below this, read as signed, are NUL, tab, other low controls or not ASCII.
pub(super) const LAST_ODD: i8 = b'\t' as i8;

/// A path that starts at or below this is quoted, empty or oddly spaced, and always marked.
pub(super) const LAST_ODD_START: i8 = b'\'' as i8;
