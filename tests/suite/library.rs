//! The library answers what `refs` and `stats` do.

use sceneskim::{ErrorKind, Input, Loader, RefOptions, Scene};
use serde_json::{Value, json};

use crate::export::pick;
use crate::repository::Repository;
use crate::support::{Project, SAMPLE, run};

#[test]
fn uses_and_needs_are_those_of_the_command() {
    let project = Project::sample();
    let (loader, options) =
        (Loader::new().project(project.path("")), RefOptions::new().transitive(true));
    let mut found = Vec::new();
    let mut keep =
        |it: sceneskim::AssetUse| found.push(json!([&*it.file, it.line, it.path, it.via]));
    loader.uses_of("Iron.mat", &options, |it| it.map(&mut keep)).unwrap();
    let printed = project.line("refs Iron.mat --transitive --format ndjson").exits(0).lines();
    assert!(found.len() > 3);
    assert_eq!(Value::from(found), pick(&printed, &["file", "line", "path", "via"]));

    let (scene, mut found) =
        (loader.input(project.path("Assets/Scenes/Main.unity")).unwrap(), Vec::new());
    let mut keep = |it: sceneskim::Need| found.push(json!([it.asset.map(|it| it.path), it.count]));
    loader.needs_of(scene, &options, |it| it.map(&mut keep)).unwrap();
    let printed = project.line("refs --from Assets/Scenes/Main.unity --transitive --format ndjson");
    assert_eq!(Value::from(found), pick(&printed.exits(0).lines(), &["file", "count"]));
}

#[test]
fn a_file_that_cannot_be_searched_is_told_and_the_search_goes_on() {
    let (project, mut outcomes) = (Project::sample(), Vec::new());
    project.write(
        "Assets/A.prefab",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    );
    let options = RefOptions::new().within(project.path("Assets"));
    let keep = |it: sceneskim::Result<_>| {
        outcomes.push(it.map(drop).map_err(|error| error.kind()));
        Ok(())
    };
    Loader::new().uses_of("Bulb.prefab", &options, keep).unwrap();
    assert_eq!(outcomes[..2], [Err(ErrorKind::LfsPointer), Ok(())]);
}

#[test]
fn a_revision_has_its_own_project_and_inputs() {
    let repository = Repository::of(Project::sample());
    repository.rename("Assets/Materials/Iron.mat", "Assets/Steel.mat");
    let top = repository.0.path("");
    let before = Loader::new().revision(&top, "HEAD").unwrap();
    let guid = before.project_of(&top).unwrap().guid_of("Iron.mat").unwrap();
    assert_eq!(
        Loader::new().project_of(&top).unwrap().asset(guid).unwrap().path,
        "Assets/Steel.mat"
    );
    let mut blocks = before.input(top.join("Assets/Materials/Iron.mat")).unwrap().blocks().unwrap();
    assert_eq!(blocks.next_block().unwrap().unwrap().class_name(), "Material");
}

#[test]
fn stats_are_those_of_the_command() {
    let (scene, printed) =
        (Scene::open(SAMPLE).unwrap(), run(["stats", SAMPLE, "--top=2", "--format=json"]).json());
    let stats = scene.stats(2).unwrap();
    assert_eq!(json!([[stats.bytes, stats.overrides]]), pick([&printed], &["bytes", "overrides"]));
    for (rows, key) in [(&stats.classes, "classes"), (&stats.largest_blocks, "largestBlocks")] {
        let rows: Value = rows.iter().map(|row| json!([row.name, row.bytes])).collect();
        assert_eq!(rows, pick(printed[key].as_array().unwrap(), &["name", "bytes"]));
    }
    let piped = Input::from_reader(SAMPLE, std::fs::File::open(SAMPLE).unwrap());
    for scene in [Loader::new().expand(true).open(SAMPLE), Loader::new().load(piped)] {
        assert_eq!(scene.unwrap().stats(2).unwrap_err().kind(), ErrorKind::Usage);
    }
}
