//! Merging two orders of one set.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::conflict::Choice;

/// The side whose order the items that both have must take. `None` if each has its own.
pub(super) fn leader<K: Eq + Hash>([base, ours, theirs]: [&[K]; 3]) -> Option<Choice> {
    let sets = [ours, theirs].map(|side| side.iter().collect::<HashSet<_>>());
    let is_common = |key: &&K| sets.iter().all(|set| set.contains(key));
    let [base, ours, theirs] =
        [base, ours, theirs].map(|all| all.iter().filter(is_common).collect::<Vec<_>>());
    match () {
        () if ours == theirs || theirs == base => Some(Choice::Ours),
        () => (ours == base).then_some(Choice::Theirs),
    }
}

/// The side that has made every swap of two items that the other has made, if there is one. The
/// base must have all that both have.
pub(super) fn furthest<K: Eq + Hash>(orders: [&[K]; 3]) -> Option<Choice> {
    let places = orders.map(|all| all.iter().zip(0..).collect::<HashMap<_, usize>>());
    let common: Vec<_> = orders[1].iter().filter(|key| places[2].contains_key(key)).collect();
    let common =
        common.iter().map(|key| Some([*places[0].get(key)?, places[1][key], places[2][key]]));
    let mut common: Vec<_> = common.collect::<Option<_>>()?;
    let mut swaps = |from: usize, to: usize| {
        common.sort_unstable_by_key(|it| it[from]);
        inversions(&mut Vec::from_iter(common.iter().map(|it| it[to])))
    };
    let (ours, theirs, between) = (swaps(0, 1), swaps(0, 2), swaps(1, 2));
    (ours.abs_diff(theirs) == between).then_some(if ours < theirs {
        Choice::Theirs
    } else {
        Choice::Ours
    })
}

/// Sorts the numbers, and returns how many pairs were out of order.
fn inversions(numbers: &mut [usize]) -> usize {
    if numbers.is_sorted() {
        return 0;
    }
    let (left, right) = numbers.split_at_mut(numbers.len() / 2);
    let within = inversions(left) + inversions(right);
    let across: usize = left.iter().map(|own| right.partition_point(|it| it < own)).sum();
    numbers.sort();
    within + across
}

/// All that either side has: the common items in the leader's order, and each of the others after
/// its predecessor, ours first.
pub(super) fn woven<K: Eq + Hash>(sides: [&[K]; 2], leader: Choice) -> Vec<&K> {
    let sets = sides.map(|side| side.iter().collect::<HashSet<_>>());
    let is_common = |key: &&K| sets.iter().all(|set| set.contains(key));
    let mut runs = HashMap::<_, Vec<_>>::default();
    for side in sides {
        let mut last = None;
        for key in side {
            if is_common(&key) { last = Some(key) } else { runs.entry(last).or_default().push(key) }
        }
    }
    let mut all = runs.remove(&None).unwrap_or_default();
    for key in sides[leader.at() - 1].iter().filter(is_common) {
        all.push(key);
        all.extend(runs.remove(&Some(key)).unwrap_or_default());
    }
    all
}
