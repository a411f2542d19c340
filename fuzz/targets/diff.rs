//! A scene against itself, and against a version that is one to three edits away.

#![cfg_attr(fuzzing, no_main)]

use std::collections::BTreeSet;

use sceneskim::internals::fuzz::swapped;
use sceneskim::{Change, ChangeKind, Input};
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::dice;
use sceneskim_fuzz::mutate::STRUCTURE;

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let (loader, old) = (bundle::install(&files), files[0]);
    let edit = |text: Vec<u8>, _| {
        STRUCTURE.edit(&[&[&text[..]], &files[1..]].concat(), 0, dice.u64(..)).unwrap_or(text)
    };
    let new = (0..bytes.len() % 4).fold(old.to_vec(), edit);
    let input = |text: &[u8]| Input::from_bytes(PROJECT.path(0), text);
    let Ok(diff) = loader.diff(input(old), input(&new)) else { return };
    // Only what is counted may be left out.
    let (fewer, left_out) = (diff.changes().unwrap(), diff.left_out());
    let diff = diff.with_upgrades(true);
    let forth = diff.changes().unwrap();
    assert!(left_out > 0 || fewer.is_empty() == forth.is_empty(), "{fewer:?}\n{forth:?}");
    if new == old {
        return assert_eq!(forth, []);
    }
    // Loading both again takes as long as all the rest.
    let again = (dice.u8(..16) == 0).then(|| loader.diff(input(&new), input(old)).unwrap());
    let back = again.unwrap_or_else(|| swapped(diff)).with_upgrades(true).changes().unwrap();
    let story = || format!("{forth:?}\n{back:?}\n{}", String::from_utf8_lossy(&new));
    assert_eq!(forth.is_empty(), back.is_empty(), "{}", story());
    // An object that has become an instance has an ID in each version, and is told by the new one.
    let has_ids = forth.iter().all(|change| change.kind != ChangeKind::Prefab);
    let (there, here) = (facts(&forth, false, has_ids), facts(&back, true, has_ids));
    assert!(there == here, "{:?}\n{}", there.symmetric_difference(&here), story());
}

/// What does not depend on the side from which it is told. Which of two siblings was dragged past
/// the other does, and so does the alignment of a list.
fn facts(changes: &[Change], is_swapped: bool, has_ids: bool) -> BTreeSet<String> {
    let fact = |Change { kind, id, component_id, field, old, new, .. }: &Change| {
        let values = if is_swapped { (new, old) } else { (old, new) };
        let what = match kind {
            ChangeKind::Added | ChangeKind::Removed => {
                format!("{}", (*kind == ChangeKind::Added) != is_swapped)
            }
            ChangeKind::Renamed | ChangeKind::Moved | ChangeKind::Prefab => {
                format!("{kind:?} {values:?}")
            }
            ChangeKind::Changed if !field.as_ref()?.contains('[') => {
                format!("{field:?} {values:?}")
            }
            _ => return None,
        };
        Some(format!("{:?} {what}", component_id.or(*id).filter(|_| has_ids)))
    };
    changes.iter().filter_map(fact).collect()
}
