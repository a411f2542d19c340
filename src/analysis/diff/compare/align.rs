//! Lining up two lists.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};

/// The runs of `old` that were replaced, each with the run of `new` that took its place.
pub(crate) fn replaced<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<(Range<usize>, Range<usize>)> {
    let interner = Interner::new(old.len() + new.len());
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(old.iter());
    input.update_after(new.iter());
    let wide = |run: Range<u32>| run.start as usize..run.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| (wide(hunk.before), wide(hunk.after))).collect()
}

/// The old and new positions of the fewest items that must have been dragged to turn one order
/// into the other. Items that only one list has play no part.
pub(crate) fn dragged<T: Eq + Hash>(
    old: impl Iterator<Item = T>,
    new: impl Iterator<Item = T>,
) -> Vec<(usize, usize)> {
    let old: Vec<_> = old.collect();
    let places: HashMap<_, _> = old.iter().zip(0..).collect();
    let common: Vec<(usize, usize)> =
        new.zip(0..).filter_map(|(item, to)| Some((*places.get(&item)?, to))).collect();
    if common.is_sorted() {
        return Vec::new();
    }
    // The longest rising run stays, and of several the one with most items in their old places.
    // A Fenwick tree over old positions has the best run that ends below each.
    let (mut best, mut before) = (vec![((0, 0), None); old.len() + 1], Vec::new());
    let below = |best: &[_], end: usize| {
        let cells = std::iter::successors(Some(end), |&at| (at > 0).then(|| at & (at - 1)));
        cells.map(|at| best[at]).max().unwrap_or_default()
    };
    for (at, &(from, to)) in common.iter().enumerate() {
        let ((len, unmoved), last): ((usize, usize), Option<usize>) = below(&best, from);
        before.push(last);
        let (run, mut cell) = (((len + 1, unmoved + usize::from(from == to)), Some(at)), from + 1);
        while cell < best.len() {
            best[cell] = best[cell].max(run);
            cell += cell & cell.wrapping_neg();
        }
    }
    let mut stays = vec![false; common.len()];
    std::iter::successors(below(&best, old.len()).1, |&at| before[at])
        .for_each(|at| stays[at] = true);
    common.into_iter().zip(stays).filter(|(_, stays)| !stays).map(|(places, _)| places).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn blames_the_fewest_items_and_spares_those_in_place() {
        let dragged = |old: &str, new: &str| super::dragged(old.chars(), new.chars());
        assert_eq!(dragged("abcd", "xabd"), []);
        assert_eq!(dragged("abcd", "bcda"), [(0, 3)]);
        assert_eq!(dragged("abcd", "dxabc"), [(3, 0)]);
        assert_eq!(dragged("abc", "cba"), [(2, 0), (0, 2)]);
    }
}
