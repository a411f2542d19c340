//! What holds for any three versions.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use sceneskim::{Choice, Input, Loader, Merge, Merger};

use super::{open_with, text};
use crate::model::{self, Model, Thing};
use crate::support::{Project, seeded};

struct Bench(#[expect(dead_code, reason = "it holds the folder")] Project, Loader);

impl Bench {
    fn new() -> Self {
        let project = model::project();
        let loader = Loader::new().project(project.path("")).expand(true).details(true);
        Self(project, loader)
    }

    fn open(&self, versions: [&str; 3]) -> Merge {
        open_with(Merger::new().loader(self.1.clone()), versions)
    }

    /// All that the scene says of each object but its place among its siblings.
    fn values(&self, text: &str) -> BTreeSet<String> {
        let scene = self.1.load(Input::from_bytes("<stdin>", text)).unwrap();
        assert!(scene.diagnostics().is_empty(), "{:?}\n{text}", scene.diagnostics());
        let mut reader = scene.field_reader();
        let nodes = scene.walk().map(|visit| visit.node).map(|node| {
            let fields =
                node.components().map(|it| (it.name(), reader.component(it).unwrap().root));
            format!(
                "{} {:?} {} {:?}",
                node.id(),
                node.parent().map(|it| it.id()),
                node.name(),
                Vec::from_iter(fields)
            )
        });
        nodes.collect()
    }
}

/// A version that is some edits away. Its new objects have IDs from `last_id` on.
fn branch(base: &Model, last_id: i64, rng: &mut Rng) -> Model {
    let mut side = Model { last_id, ..base.clone() };
    for _ in 0..rng.usize(1..6) {
        match rng.choice(&side.things).map(|thing| thing.id) {
            Some(top) if rng.u8(..6) == 0 && side.children(None) != [top] => {
                let whole = side.clone();
                side.things.retain(|thing| !whole.is_within(thing.id, top));
            }
            _ if side.things.len() > 1 => _ = side.edit(rng),
            _ => {}
        }
    }
    side
}

/// Base, ours and theirs. In some, new IDs collide or a side has been upgraded.
fn versions(rng: &mut Rng) -> [String; 3] {
    let base = Model::random(rng);
    let mut sides =
        [10_000, if rng.u8(..4) == 0 { 10_000 } else { 20_000 }].map(|id| branch(&base, id, rng));
    sides.iter_mut().for_each(|side| side.is_modern |= rng.u8(..8) == 0);
    [&base, &sides[0], &sides[1]].map(|model| model.saved(rng))
}

#[test]
fn merging_with_an_unchanged_side_gives_the_other_byte_for_byte() {
    let bench = Bench::new();
    proptest!(seeded(200), |(seed: u64)| {
        let [base, other, _] = &versions(&mut Rng::with_seed(seed));
        for versions in [[base, base, other], [base, other, base], [base, other, other]] {
            let merged = bench.open(versions.map(String::as_str)).result().unwrap();
            prop_assert!(merged.is_clean(), "{merged:#?}");
            prop_assert_eq!(&text(&merged), other);
        }
    });
}

#[test]
fn swapping_the_sides_changes_neither_the_verdict_nor_the_values() {
    let bench = Bench::new();
    proptest!(seeded(400), |(seed: u64)| {
        let [base, ours, theirs] = &versions(&mut Rng::with_seed(seed));
        let outcome = |versions, side| {
            let mut merge = bench.open(versions);
            let verdict = merge.result().unwrap().is_clean();
            merge.prefer(side);
            (verdict, bench.values(&text(&merge.result().unwrap())))
        };
        prop_assert_eq!(outcome([base, ours, theirs], Choice::Ours), outcome([base, theirs, ours], Choice::Theirs));
    });
}

#[test]
fn any_mix_of_choices_gives_a_sound_file() {
    let bench = Bench::new();
    proptest!(seeded(600), |(seed: u64)| {
        let rng = &mut Rng::with_seed(seed);
        let versions = versions(rng);
        let mut merge = bench.open(versions.each_ref().map(String::as_str));
        let merged = merge.resolve(|_| Ok(rng.choice([Choice::Ours, Choice::Theirs]))).unwrap();
        prop_assert!(merged.is_clean() && merged.inherited.is_empty(), "{merged:#?}\n{}", text(&merged));
        bench.values(&text(&merged));
    });
}

#[test]
fn edits_to_different_objects_merge_to_both() {
    let bench = Bench::new();
    proptest!(seeded(300), |(seed: u64)| {
        let rng = &mut Rng::with_seed(seed);
        let base = Model::random(rng);
        let mut models = [base.clone(), base.clone(), base.clone()];
        for thing in &base.things {
            let (side, id, edit) = (rng.usize(..2), thing.id, rng.u8(..7));
            for model in [side, 2] {
                let things = &mut models[model].things;
                let at = things.iter().position(|it| it.id == id).unwrap();
                match edit {
                    0 => things[at].name = "Other".into(),
                    1 => things[at].x = 7,
                    2 => things[at].range = Some(9),
                    3 => things[at].has_collider ^= true,
                    4 => things.push(Thing { id: id + 50_000, parent: Some(id), ..thing.clone() }),
                    5 if base.children(Some(id)).is_empty() && thing.parent.is_some() => _ = things.remove(at),
                    _ => {}
                }
            }
        }
        let [ours, theirs, both] = models.map(|model| model.saved(rng));
        let merged = bench.open([&base.saved(rng), &ours, &theirs]).result().unwrap();
        prop_assert!(merged.is_clean(), "{merged:#?}");
        prop_assert_eq!(bench.values(&text(&merged)), bench.values(&both));
    });
}
