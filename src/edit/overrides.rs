//! The order in which Unity keeps an instance's overrides.

use std::ops::Range;

use foldhash::HashMap;

use crate::blocks::Setting;
use crate::unity::{FileId, Guid, Reference};
use crate::yaml::Member;

/// What an entry of `m_Modifications` goes by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct OverrideKey {
    pub(super) target: Reference,
    pub(super) path: String,
}

impl OverrideKey {
    pub(super) fn of(entry: &Member<'_>) -> Option<Self> {
        let (target, setting) = Setting::parse(entry.value.into()).ok()?;
        Some(Self { target, path: setting.path.as_str().ok()?.into() })
    }

    /// Its place among those with the same guid.
    pub(super) fn rank(&self) -> (FileId, usize, &str) {
        (self.target.file_id, self.path.len(), &self.path)
    }
}

/// Whether they are in the order that Unity has kept since 2018.3.
pub(super) fn are_sorted<'k>(keys: impl Iterator<Item = &'k OverrideKey>) -> bool {
    keys.is_sorted_by(|a, b| a.target.guid != b.target.guid || a.rank() <= b.rank())
}

/// Puts them in that order. The guids have none, and stay as they first occur.
pub(super) fn sort<'k, T>(entries: &mut [T], key: impl Fn(&T) -> Option<&'k OverrideKey>) {
    let mut guids = HashMap::default();
    for key in entries.iter().filter_map(&key) {
        let count = guids.len();
        guids.entry(key.target.guid).or_insert(count);
    }
    entries.sort_by_key(|entry| key(entry).map(|key| (guids[&key.target.guid], key.rank())));
}

/// The run of the `sorted` overrides that has this guid, or their end.
pub(super) fn of_source(sorted: &[&OverrideKey], guid: Option<Guid>) -> Range<usize> {
    let start = sorted.iter().position(|it| it.target.guid == guid).unwrap_or(sorted.len());
    start..start + sorted[start..].iter().take_while(|it| it.target.guid == guid).count()
}

/// Where in such a `run` a new one goes.
pub(super) fn place(sorted: &[&OverrideKey], run: Range<usize>, new: &OverrideKey) -> usize {
    run.start + sorted[run].partition_point(|it| it.rank() < new.rank())
}
