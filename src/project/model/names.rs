//! How the importer renames and orders nodes.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::outline::OutlineNode;

/// Numbers the names that collide: `Wheel`, `Wheel 1`, `Wheel 2`.
pub(super) fn make_unique(nodes: &mut [OutlineNode], only_siblings: bool) {
    if !only_siblings {
        return number_repeats(nodes, &by_depth_and_parent(nodes), false);
    }
    for parent in 0..nodes.len() {
        if nodes[parent].children.len() > 1 {
            number_repeats(nodes, &nodes[parent].children.clone(), true);
        }
    }
}

/// Every node but the root, level by level, and within a level by the path of its parent.
fn by_depth_and_parent(nodes: &[OutlineNode]) -> Vec<usize> {
    let (mut order, mut parents) = (Vec::new(), vec![0]);
    for next in 0..nodes.len() {
        let (children, first) = (&nodes[parents[next]].children, parents.len());
        order.extend(children);
        parents.extend(children);
        parents[first..].sort_by_key(|&child| &nodes[child].name);
    }
    order
}

/// The first bearer of a name in `group` keeps it, and the others get the lowest free numbers.
fn number_repeats(nodes: &mut [OutlineNode], group: &[usize], from_last: bool) {
    let mut last_number = HashMap::default();
    let mut repeats = group.to_vec();
    repeats.retain(|&at| last_number.insert(nodes[at].name.clone(), 0_u32).is_some());
    if from_last {
        repeats.reverse();
    }
    for at in repeats {
        let name = std::mem::take(&mut nodes[at].name);
        let mut number = last_number[&name];
        nodes[at].name = loop {
            number += 1;
            let numbered = format!("{name} {number}");
            if !last_number.contains_key(&numbered) {
                break numbered;
            }
        };
        last_number.insert(name, number);
    }
}

/// Ignores case, and compares runs of digits as numbers: `b2` comes before `B10`.
pub(super) fn natural_order(left: &str, right: &str) -> Ordering {
    tokens(left).cmp(tokens(right))
}

/// Each is a byte in lower case, or `0` with the length and the digits of a number.
fn tokens(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return (run[0].to_ascii_lowercase(), 0, &[][..]);
        }
        let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        (b'0', digits.len(), digits)
    })
}

/// Whether the name ends as that of a level of detail does: `Rock_LOD1`.
pub(super) fn is_level_of_detail(name: &str) -> bool {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.len() < name.len() && stem.ends_with("_LOD")
}
