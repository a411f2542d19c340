//! Any single edit is reported, and nothing else.

use fastrand::Rng;
use proptest::prelude::*;
use sceneskim::{Change, ChangeKind, Input, Loader};

use super::{compared, sample};
use crate::model::{self, Model};
use crate::support::seeded;

fn summary(change: &Change) -> String {
    let Change { kind, id, component, field, old, new, .. } = change.clone();
    let values = [old, new].map(|value| value.filter(|_| kind != ChangeKind::Moved));
    let words = [Some(kind.as_str().into()), id.map(|id| id.to_string()), component, field];
    words.into_iter().chain(values).flatten().collect::<Vec<String>>().join(" ")
}

#[test]
fn any_single_edit_is_reported_and_nothing_else() {
    let project = model::project();
    let loader = Loader::new().project(project.path(""));
    proptest!(seeded(600), |(seed: u64)| {
        let rng = &mut Rng::with_seed(seed);
        let mut model = Model::random(rng);
        let old = model.saved(rng);
        let expected = model.edit(rng);
        model.is_modern |= rng.u8(..4) == 0;
        let new = model.saved(rng);
        let diff = loader.diff(Input::from_bytes("old", old), Input::from_bytes("new", new)).unwrap();
        let told: Vec<_> = diff.changes().unwrap().iter().map(summary).collect();
        prop_assert!(expected.contains(&told.join("; ")), "{told:?} for {expected:?}");
    });
}

#[test]
fn no_slip_of_the_keyboard_goes_unshown() {
    let old = sample();
    let marks: Vec<_> =
        (0..old.len()).filter(|&at| old.as_bytes()[at].is_ascii_graphic()).collect();
    let keys = proptest::sample::select(b"1709xZ{}[]:,-'\"#&\0\xff".to_vec());
    proptest!(seeded(300), |(at in proptest::sample::select(marks), key in keys)| {
        let mut new = old.clone().into_bytes();
        prop_assume!(std::mem::replace(&mut new[at], key) != key);
        let around = String::from_utf8_lossy(&new[at.saturating_sub(60)..new.len().min(at + 20)]);
        let diff = compared(&old, new.clone());
        prop_assert!(!diff.changes().unwrap().is_empty() || diff.left_out() > 0, "{around}");
        prop_assert!(!diff.with_upgrades(true).changes().unwrap().is_empty(), "{around}");
    });
}
