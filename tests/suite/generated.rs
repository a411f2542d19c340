//! Generated scenes come back as generated.

#[path = "../../benches/generator/mod.rs"]
pub mod generator;

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use self::generator::{Answer, Blocks, Recipe, Shape, Tree};
use crate::support::{Outcome, command, files_below, seeded};

fn read(scene: &Path) -> Answer {
    let print = |args: &[&str]| {
        let outcome = Outcome::of(command().args(args).arg(scene), b"").exits(0);
        assert_eq!(outcome.stderr, "", "a generated scene is sound");
        outcome.stdout.into_bytes()
    };
    Answer {
        blocks: Blocks::of_dump(&print(&["dump"])[..]).unwrap(),
        collapsed: Tree::of_json(&print(&["hierarchy"])).unwrap(),
        expanded: Tree::of_json(&print(&["hierarchy", "--expand"])).unwrap(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 16, ..seeded(4) })]

    /// The larger sizes are of several chunks.
    #[test]
    fn generated_scenes_come_back_as_generated(seed: u64, bytes in 0..1_500_000_u64) {
        for shape in Shape::ALL {
            let project = tempfile::tempdir().unwrap();
            let recipe = Recipe { seed, ..Recipe::new(shape, bytes) };
            let (scene, answer) = recipe.generate(project.path()).unwrap();
            prop_assert_eq!(read(&scene), answer, "{:?}", recipe);
        }
    }
}

#[test]
fn the_answer_notices_one_changed_name_flag_component_or_position() {
    let project = tempfile::tempdir().unwrap();
    let (scene, answer) = Recipe::new(Shape::Objects, 300_000).generate(project.path()).unwrap();
    let text = fs::read_to_string(&scene).unwrap();
    let roots: Vec<_> = text.split_inclusive('\n').rev().take(2).collect();
    let (in_order, swapped) = ([roots[1], roots[0]].concat(), roots.concat());
    let filter = text[text.find("--- !u!33 ").unwrap()..].split_inclusive(':').next().unwrap();
    let collider = filter.replace("!u!33", "!u!64").replace("MeshFilter", "MeshCollider");
    for (old, new) in [
        ("m_Layer: 0\n  m_Name: Door", "m_Layer: 0\n  m_Name: Gate"),
        ("m_IsActive: 1", "m_IsActive: 0"),
        (filter, &collider),
        (&in_order, &swapped),
    ] {
        fs::write(&scene, text.replacen(old, new, 1)).unwrap();
        let found = read(&scene);
        assert!(found.collapsed != answer.collapsed && found.expanded != answer.expanded, "{new}");
    }
}

#[test]
fn a_recipe_decides_every_byte_and_about_how_many() {
    let files = |recipe: Recipe| {
        let project = tempfile::tempdir().unwrap();
        let size = fs::metadata(recipe.generate(project.path()).unwrap().0).unwrap().len();
        assert!(size.abs_diff(recipe.bytes) < recipe.bytes / 8, "{size} bytes for {recipe:?}");
        Vec::from_iter(files_below(project.path()).iter().map(|file| fs::read(file).unwrap()))
    };
    for shape in Shape::ALL {
        let recipe = Recipe::new(shape, 2_000_000);
        let first = files(recipe);
        assert!(
            first == files(recipe) && first != files(Recipe { seed: 2, ..recipe }),
            "{shape:?}"
        );
    }
}
