//! Keeping count of the editor's changes.

/// What becomes of the editor's changes in one report.
pub(crate) struct Upgrades {
    pub(crate) are_shown: bool,
    /// Whether some block shows that another version of the editor has saved the file.
    pub(crate) is_resaved: bool,
    /// Whether neither version is damaged.
    pub(crate) are_sound: bool,
    pub(crate) left_out: u64,
}

impl Upgrades {
    /// Whether to leave out a change that is the editor's, which is then counted.
    pub(super) fn leaves_out(&mut self) -> bool {
        self.left_out += u64::from(!self.are_shown);
        !self.are_shown
    }
}
