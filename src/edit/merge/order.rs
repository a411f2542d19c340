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

/// All that either side has: the common items in the leader's order, and each of the others after
/// its predecessor, ours first.
pub(super) fn woven<'k, K: Eq + Hash>(sides: [&'k [K]; 2], leader: Choice) -> Vec<&'k K> {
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
