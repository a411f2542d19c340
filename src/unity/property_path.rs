//! Property paths: `items.Array.data[3].hp`, or more briefly `items[3].hp`.

/// One step down a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathStep<'a> {
    Key(&'a str),
    Index(i64),
}

/// The parts between the dots, with Unity's `Array.data[3]` reduced to `[3]`.
#[inline]
pub(crate) fn segments(path: &str) -> impl Iterator<Item = &str> {
    let mut next = Some(path);
    std::iter::from_fn(move || {
        let rest = next?;
        let rest = if rest.starts_with("Array.data[") { &rest["Array.data".len()..] } else { rest };
        let end = rest.bytes().position(|byte| byte == b'.').unwrap_or(rest.len());
        next = rest.get(end + 1..);
        Some(&rest[..end])
    })
}

/// A segment's key, if it has one, and then its indexes.
pub(crate) fn steps(segment: &str) -> impl Iterator<Item = PathStep<'_>> {
    let (mut key, mut indexes) = (segment, Vec::new());
    while let Some((rest, index)) = key.strip_suffix(']').and_then(|key| key.rsplit_once('['))
        && let Ok(index) = index.parse()
    {
        indexes.push(PathStep::Index(index));
        key = rest;
    }
    let key = (!key.is_empty() || indexes.is_empty()).then_some(PathStep::Key(key));
    key.into_iter().chain(indexes.into_iter().rev())
}

/// Goes down `path` from `root`, where `child` takes one step.
#[inline(always)]
pub(crate) fn follow<T: Copy>(
    root: T,
    path: &str,
    child: impl Fn(T, PathStep<'_>) -> Option<T>,
) -> Option<T> {
    let mut value = root;
    for segment in segments(path) {
        // A key may itself end in brackets, as `sh[ 0]` does.
        value = match child(value, PathStep::Key(segment)) {
            Some(found) => found,
            None if segment.ends_with(']') => steps(segment).try_fold(value, &child)?,
            None => return None,
        };
    }
    Some(value)
}
