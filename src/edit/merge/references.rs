//! The references of a block to others of its file.

use super::table::BlockText;
use crate::blocks::{FieldReference, Skimmer};
use crate::unity::FileId;

/// Hands over each, with the block that it names.
pub(super) fn for_each_local(
    text: &BlockText,
    mut each: impl FnMut(FileId, &FieldReference<'_, '_>),
) {
    // A fault here is one that the merge has let pass.
    _ = Skimmer::default().read(text.block().into()).for_each_reference(|used| {
        if used.reference.guid.is_none() {
            each(used.reference.file_id, &used);
        }
    });
}

/// The blocks among the `wanted` that `new` refers to where `old` does not, or more often.
pub(super) fn gained(
    old: Option<&BlockText>,
    new: &BlockText,
    wanted: impl Fn(FileId) -> bool,
) -> Vec<FileId> {
    let mut counts = std::collections::BTreeMap::<_, i64>::new();
    let mut count = |text, step| {
        for_each_local(text, |id, used| {
            if wanted(id) {
                // An item that has only moved up or down its list is no new use.
                let field = used.sets().map_or_else(|| used.field(), |it| it.1.into());
                let field = field.replace(|c: char| c.is_ascii_digit(), "");
                *counts.entry((id, field)).or_default() += step;
            }
        });
    };
    count(new, 1);
    old.into_iter().for_each(|old| count(old, -1));
    counts.into_iter().filter(|it| it.1 > 0).map(|it| it.0.0).collect()
}
