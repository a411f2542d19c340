//! Telling a block that was cut off from one whose last keys an editor dropped.

use foldhash::HashSet;

use crate::blocks::{Block, Shape, Value};
use crate::unity::class::MONO_BEHAVIOUR;

/// A block that lacks more keys than this at its end was cut off, unless its version has fallen.
const MOST_DROPPED_LAST: usize = 4;

/// Whether two versions of a built-in block have other keys, and not as a cut would leave them.
pub(super) fn is_resaved(old: Block<'_>, new: Block<'_>) -> bool {
    let (Ok(before), Ok(after)) = (old.fields().entries(), new.fields().entries()) else {
        return false;
    };
    let mut before = before.flatten();
    old.class_id() != MONO_BEHAVIOUR
        && after.flatten().any(|(key, _)| before.next().is_none_or(|(known, _)| known != key))
}

/// Whether `new` stops before the end of `old`, by more than an editor explains. `is_resaved` says
/// whether another editor has saved the file.
pub(crate) fn is_cut_off(old: Block<'_>, new: Block<'_>, is_resaved: bool) -> bool {
    let version = |block: Block<'_>| block.field("serializedVersion")?.as_i64().ok();
    let is_older = version(new).is_some_and(|new| Some(new) < version(old));
    let most = if is_resaved { MOST_DROPPED_LAST } else { 0 };
    !is_older && lacking_at_end(old.fields(), new.fields(), 0).is_some_and(|count| count > most)
}

fn lacking_at_end(old: Value<'_>, new: Value<'_>, depth: usize) -> Option<usize> {
    let (count, old, new) = match (old.shape_at(depth).ok()?, new.shape_at(depth).ok()?) {
        (Shape::Mapping(old), Shape::Mapping(new)) => {
            let (old, new): (Vec<_>, Vec<_>) = (old.flatten().collect(), new.flatten().collect());
            let Some((last, value)) = new.last() else { return Some(old.len()) };
            let at = old.iter().rposition(|(key, _)| key == last)?;
            let kept: HashSet<_> = new.iter().map(|(key, _)| key).collect();
            let lost =
                old[at..].iter().filter(|(key, _)| !kept.contains(key) && key != "m_RootOrder");
            (lost.count(), old[at].1, *value)
        }
        (Shape::Sequence(old), Shape::Sequence(new)) => (0, old.last()?.ok()?, new.last()?.ok()?),
        _ => return None,
    };
    Some(count + lacking_at_end(old, new, depth + 1).unwrap_or(0))
}
