//! `set` and `retarget`.

mod random;
mod retarget;
mod safety;
mod set;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::support::{Outcome, Project, files_below};

const MAIN: &str = "Assets/Scenes/Main.unity";

fn read(project: &Project, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

fn snapshot(project: &Project) -> BTreeMap<PathBuf, Vec<u8>> {
    files_below(&project.path(""))
        .into_iter()
        .map(|file| (file.clone(), fs::read(file).unwrap()))
        .collect()
}

/// Runs a command that must leave every file as it is.
#[track_caller]
fn harmless<'a>(project: &Project, args: impl IntoIterator<Item = &'a str>) -> Outcome {
    let (before, outcome) = (snapshot(project), project.run(args));
    assert!(snapshot(project) == before, "{outcome:?}");
    outcome
}
