//! `sceneskim mutate`.

use std::collections::BTreeSet;
use std::fs;

use sceneskim::check::{Checker, Level};
use sceneskim::{Code, Loader};

use crate::support::{Project, files_below};

const MUTATE: &str = "mutate Assets/Scenes/Main.unity";

#[test]
fn each_variant_has_the_damage_that_its_label_names() {
    let crlf = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap().replace('\n', "\r\n").into();
    for project in [Project::sample(), Project::copy_of("sample", crlf)] {
        project
            .line(&format!("{MUTATE} -o out --count 120 --seed 3"))
            .exits(0)
            .says("120 variants");
        let checker = Checker::new().loader(Loader::new().project(project.path("")));
        let checker = checker.level(Code::StaleOverride, Level::Warn);
        let original = fs::read(project.path("Assets/Scenes/Main.unity")).unwrap();
        let (labels, mut kinds) =
            (fs::read_to_string(project.path("out/labels.ndjson")).unwrap(), BTreeSet::new());
        for label in labels.lines().map(|line| line.parse::<serde_json::Value>().unwrap()) {
            let (file, damage) =
                (label["file"].as_str().unwrap(), label["damage"].as_str().unwrap());
            let file = project.path("out").join(file);
            let same =
                fs::read(&file).unwrap().into_iter().zip(&original).take_while(|(a, b)| a == *b);
            assert_eq!(
                label["line"],
                1 + same.filter(|&(byte, _)| byte == b'\n').count(),
                "{label}"
            );
            let expected = match damage {
                "conflict-markers" => &[Code::MergeConflict][..],
                "duplicate-block" => &[Code::DuplicateId],
                "lost-block" | "dangling-link" | "wrong-link" => &[Code::DanglingReference],
                "parent-cycle" => &[Code::Cycle],
                "missing-source" => &[Code::MissingPrefab],
                "override-target" => &[Code::StaleOverride],
                "override-path" => &[],
                _ => &[Code::Malformed],
            };
            let codes: Vec<_> =
                checker.findings([file]).unwrap().iter().map(|found| found.code).collect();
            assert!(expected.iter().all(|code| codes.contains(code)), "{label}: {codes:?}");
            kinds.insert(damage.to_owned());
        }
        assert_eq!((labels.lines().count(), kinds.len()), (120, 24));
    }
}

#[test]
fn a_seed_gives_the_same_variants_however_many_follow() {
    let project = Project::sample();
    let variants = |out: &str, flags: &str| {
        project.line(&format!("{MUTATE} -o {out} {flags}")).exits(0);
        files_below(&project.path(out))
            .iter()
            .take(5)
            .map(|file| fs::read(file).unwrap())
            .collect::<Vec<_>>()
    };
    let first = variants("a", "--seed 7 -n 5");
    assert!(first == variants("b", "--seed 7 -n 9") && first != variants("c", "--seed 31 -n 5"));
}

#[test]
fn it_refuses_what_it_cannot_do_and_writes_nothing() {
    let project = Project::sample();
    let before = files_below(&project.path(""));
    project.line(&format!("{MUTATE} -o Assets")).exits(2).says("not empty");
    project.line("mutate Assets/Scripts/Flicker.cs -o out").exits(2).says("not Unity YAML");
    project
        .line("mutate Assets/Materials/Iron.mat -o out --damage tab,parent-cycle")
        .exits(2)
        .says("parent-cycle");
    assert_eq!(files_below(&project.path("")), before);
}
