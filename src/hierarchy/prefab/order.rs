//! Unity's rules for the order of roots, children and components.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::records::{NodeIx, RootOrder};
use crate::unity::class;

/// Sorts roots by `m_RootOrder`. Ties keep their order, and roots without one fill the gaps in
/// the numbering.
pub(crate) fn roots(mut roots: Vec<(NodeIx, RootOrder)>) -> Vec<NodeIx> {
    roots.par_sort_by_key(|&(_, order)| order);
    let numbered = roots.iter().map_while(|&(node, order)| Some((node, order.get()?)));
    let mut rest = roots[roots.partition_point(|&(_, order)| order != RootOrder::UNSET)..]
        .iter()
        .map(|&(node, _)| node);
    let (mut sorted, mut free) = (Vec::with_capacity(roots.len()), 0);
    for (node, order) in numbered {
        sorted.extend(rest.by_ref().take(order.saturating_sub(free) as usize));
        sorted.push(node);
        free = order + 1;
    }
    sorted.extend(rest);
    sorted
}

/// The list that results from inserting each item in turn at its index. An index past the end
/// appends.
pub(crate) fn insert_all<T: Copy>(mut list: Vec<T>, insertions: &[(u32, T)]) -> Vec<T> {
    if insertions.len() <= 8 {
        list.reserve_exact(insertions.len());
        insertions
            .iter()
            .for_each(|&(index, item)| list.insert(list.len().min(index as usize), item));
        return list;
    }
    // Many real insertions would be quadratic. Taken in reverse, each item instead gets the n-th of
    // the places that later items have left free, which a Fenwick tree finds.
    let len = list.len() + insertions.len();
    let mut free: Vec<usize> = (0..=len).map(|node| node & node.wrapping_neg()).collect();
    let mut places = vec![None; len];
    for (earlier, &(index, item)) in insertions.iter().enumerate().rev() {
        let (mut to_pass, mut place) = ((index as usize).min(list.len() + earlier), 0);
        for step in (0..=len.ilog2()).rev().map(|bit| 1 << bit) {
            match free.get_mut(place + step) {
                Some(&mut count) if count <= to_pass => {
                    (to_pass, place) = (to_pass - count, place + step)
                }
                Some(count) => *count -= 1,
                None => {}
            }
        }
        places[place] = Some(item);
    }
    let mut list = list.into_iter();
    places.into_iter().filter_map(|place| place.or_else(|| list.next())).collect()
}

/// Where an added component goes when the instance does not say: lower groups come first.
pub(crate) fn component_group(class_id: u32) -> u8 {
    match class_id {
        class::RIGIDBODY | class::RIGIDBODY_2D => 0,
        class::ANIMATOR => 2,
        class::MONO_BEHAVIOUR => 3,
        _ => 1,
    }
}

/// Whether an object can have only one of this class, so that adding one replaces the source's.
pub(crate) fn is_single_use(class_id: u32) -> bool {
    use class::*;
    let renders = [MESH_RENDERER, MESH_FILTER, SPRITE_RENDERER, CANVAS_RENDERER, CANVAS_GROUP];
    renders.contains(&class_id) || [RIGIDBODY, RIGIDBODY_2D, ANIMATOR].contains(&class_id)
}

/// For each name, how often it has come before.
pub(crate) fn ordinals<'a>(names: impl Iterator<Item = &'a str>) -> Vec<u32> {
    let mut seen: HashMap<&str, u32> = HashMap::default();
    names.map(|name| *seen.entry(name).and_modify(|count| *count += 1).or_default()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn unnumbered_roots_fill_the_gaps() {
        let given = [(10, 3), (11, -1), (12, 0), (13, 0), (14, -1), (15, 2)];
        let found = roots(given.map(|(node, at)| (NodeIx::new(node), RootOrder::new(at))).into());
        assert_eq!(found, [12, 13, 11, 15, 10, 14].map(NodeIx::new));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn insertion_equals_that_of_a_vector(
            list in prop::collection::vec(any::<u16>(), 0..9),
            insertions in prop::collection::vec((0..20u32, any::<u16>()), 0..20),
        ) {
            let mut expected = list.clone();
            for &(index, item) in &insertions {
                expected.insert(expected.len().min(index as usize), item);
            }
            prop_assert_eq!(insert_all(list, &insertions), expected);
        }
    }
}
