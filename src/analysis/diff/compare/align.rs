//! Lining up two lists.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};

/// A run of the old list, and the run of the new one that took its place.
pub(crate) type Replacement = (Range<usize>, Range<usize>);

/// The best alignment takes quadratic time, and so is found only for this many items.
const MOST_EXACT: usize = 4096;
/// Longer stretches are aligned in overlapping windows of this length.
const WINDOW: usize = 512;

/// The runs that were replaced, in order. Of long lists, a few more items than needed may be in them.
pub(crate) fn replaced<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Replacement> {
    let mut aligner = Aligner { old, new, runs: Vec::new() };
    let (mut before, mut after) = aligner.trimmed((0..old.len(), 0..new.len()));
    if before.len() + after.len() > MOST_EXACT {
        let starts = (before.start, after.start);
        for (from, to) in anchors(&old[before.clone()], &new[after.clone()]) {
            let (from, to) = (starts.0 + from, starts.1 + to);
            aligner.stretch((before.start..from, after.start..to));
            (before.start, after.start) = (from + 1, to + 1);
        }
    }
    aligner.stretch((before, after));
    aligner.runs
}

struct Aligner<'a, T> {
    old: &'a [T],
    new: &'a [T],
    runs: Vec<Replacement>,
}

impl<T: Eq + Hash> Aligner<'_, T> {
    /// Without the items that both runs start or end with.
    fn trimmed(&self, (before, after): Replacement) -> Replacement {
        let (old, new) = (&self.old[before.clone()], &self.new[after.clone()]);
        let same = |(old, new): &(&T, &T)| old == new;
        let head = old.iter().zip(new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        (before.start + head..before.end - tail, after.start + head..after.end - tail)
    }

    fn stretch(&mut self, stretch: Replacement) {
        let (mut before, mut after) = self.trimmed(stretch);
        while before.len() + after.len() > MOST_EXACT && !before.is_empty() && !after.is_empty() {
            let window = |run: &Range<usize>| run.start..run.end.min(run.start + WINDOW);
            // What lies in the second half may align better with what comes after the window.
            let middle = (before.start + WINDOW / 2, after.start + WINDOW / 2);
            for run in self.exact((window(&before), window(&after))) {
                if run.0.start < middle.0 && run.1.start < middle.1 {
                    (before.start, after.start) = (run.0.end, run.1.end);
                    self.push(run);
                }
            }
            (before, after) = self.trimmed((before, after));
        }
        self.exact((before, after)).into_iter().for_each(|run| self.push(run));
    }

    fn exact(&self, (before, after): Replacement) -> Vec<Replacement> {
        if before.is_empty() || after.is_empty() {
            return Vec::from_iter((before.len() + after.len() > 0).then_some((before, after)));
        }
        let interner = Interner::new(before.len() + after.len());
        let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
        input.update_before(self.old[before.clone()].iter());
        input.update_after(self.new[after.clone()].iter());
        let from = |start, run: Range<u32>| start + run.start as usize..start + run.end as usize;
        let diff = Diff::compute(Algorithm::Myers, &input);
        diff.hunks()
            .map(|it| (from(before.start, it.before), from(after.start, it.after)))
            .collect()
    }

    fn push(&mut self, (before, after): Replacement) {
        match self.runs.last_mut() {
            Some(last) if last.0.end == before.start => {
                (last.0.end, last.1.end) = (before.end, after.end)
            }
            _ => self.runs.push((before, after)),
        }
    }
}

/// The places of the items that each list has once, and that have kept their order.
fn anchors<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    // For each item of `old`: its last place there, and how often each list has it.
    let mut seen = HashMap::<_, (usize, [usize; 2])>::default();
    for (at, item) in old.iter().enumerate() {
        let (place, counts) = seen.entry(item).or_default();
        (*place, counts[0]) = (at, counts[0] + 1);
    }
    new.iter().for_each(|item| _ = seen.get_mut(item).map(|(_, counts)| counts[1] += 1));
    let once = |(to, item)| Some((seen.get(item).filter(|found| found.1 == [1, 1])?.0, to));
    let common: Vec<_> = new.iter().enumerate().filter_map(once).collect();
    // A few that were moved would tear apart a list whose other items repeat.
    if common.len() * WINDOW < old.len().min(new.len()) {
        return Vec::new();
    }
    let stays = staying(&common, old.len());
    common.into_iter().zip(stays).filter_map(|(places, stays)| stays.then_some(places)).collect()
}

/// The old and new positions of the fewest items that must have been dragged to turn one order
/// into the other. Items that only one list has play no part, and neither do repeats.
pub(crate) fn dragged<T: Eq + Hash>(
    old: impl Iterator<Item = T>,
    new: impl Iterator<Item = T>,
) -> Vec<(usize, usize)> {
    let old: Vec<_> = old.collect();
    let mut places: HashMap<_, _> = old.iter().enumerate().map(|(at, id)| (id, at)).rev().collect();
    let common: Vec<(usize, usize)> =
        new.zip(0..).filter_map(|(item, to)| Some((places.remove(&item)?, to))).collect();
    let stays = staying(&common, old.len());
    common.into_iter().zip(stays).filter(|(_, stays)| !stays).map(|(places, _)| places).collect()
}

/// Which of the `common` old and new places are in the longest run that rises in both, and of
/// several in the one with most items in their old places. Those are all below `len`.
fn staying(common: &[(usize, usize)], len: usize) -> Vec<bool> {
    if common.is_sorted() {
        return vec![true; common.len()];
    }
    // A Fenwick tree over old positions has the best run that ends below each.
    let (mut best, mut before) = (vec![((0, 0), None); len + 1], Vec::new());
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
    std::iter::successors(below(&best, len).1, |&at| before[at]).for_each(|at| stays[at] = true);
    stays
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_lists_are_aligned_across_edits_that_lie_far_apart() {
        for kinds in [4, u32::MAX] {
            let mut random = fastrand::Rng::with_seed(1);
            let old: Vec<_> = (0..20_000).map(|_| random.u32(..kinds)).collect();
            let mut new = old.clone();
            for at in (100..19_000).step_by(900) {
                new.splice(at..at + 3, [u32::MAX; 20]);
            }
            let (runs, mut patched) = (super::replaced(&old, &new), old.clone());
            for (before, after) in runs.iter().rev().cloned() {
                patched.splice(before, new[after].iter().copied());
            }
            assert_eq!(patched, new);
            assert_eq!(runs.iter().map(|(_, after)| after.len()).sum::<usize>(), 21 * 20);
        }
    }

    #[test]
    fn blames_the_fewest_items_and_spares_those_in_place() {
        let dragged = |old: &str, new: &str| super::dragged(old.chars(), new.chars());
        assert_eq!(dragged("abcd", "xabd"), []);
        assert_eq!((dragged("ab", "aba"), dragged("aba", "ab")), (vec![], vec![]));
        assert_eq!(dragged("abcd", "bcda"), [(0, 3)]);
        assert_eq!(dragged("abcd", "dxabc"), [(3, 0)]);
        assert_eq!(dragged("abc", "cba"), [(2, 0), (0, 2)]);
    }
}
