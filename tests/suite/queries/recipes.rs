//! The commands in the manual print what it says.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::sample;
use crate::support::{Outcome, PROGRAM};

#[test]
fn the_recipes_run_as_written() {
    let (project, mut count) = (sample(), 0);
    let own = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", own.display(), env::var("PATH").unwrap());
    let page = fs::read_to_string("docs/recipes.md").unwrap();
    for block in page.split("```console").skip(1) {
        for recipe in block.split_once("\n```").unwrap().0.split("\n$ ").skip(1) {
            let (line, expected) = recipe.split_once('\n').unwrap_or((recipe, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).env("PATH", &path).current_dir(project.path(""));
            assert_eq!(Outcome::of(&mut shell, b"").exits(0).stdout.trim_end(), expected, "{line}");
            count += 1;
        }
    }
    assert!(count >= 10);
}
