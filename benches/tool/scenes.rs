//! The native half of the benchmark scripts: generates scenes, checks answers, and runs the floors.

#[path = "../generator/mod.rs"]
mod generator;

use std::fmt::Debug;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use sceneskim::internals::floor;

use self::generator::binary::transcode;
use self::generator::{Answer, Blocks, Recipe, Shape, Tree};

const ANSWER: &str = "answer.json";

/// Scenes with known answers, and the floors that sceneskim is measured against
#[derive(Parser)]
enum Command {
    /// Write a project with Assets/Scene.unity and answer.json into a new or empty folder
    Generate {
        shape: Shape,
        megabytes: f64,
        folder: PathBuf,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Add unused assets until the project has this many .meta files
        #[arg(long, default_value_t = 0)]
        metas: usize,
    },
    /// Write a text scene again as the editor would save it in binary
    Transcode { text: PathBuf, binary: PathBuf },
    /// Compare sceneskim's output, on standard input, with the answer in a generated folder
    Check { output: Output, folder: PathBuf },
    /// Count the block headers of a file, on RAYON_NUM_THREADS or all threads
    Floor { access: Access, file: PathBuf },
    /// Read and count the .meta files of scripts, prefabs and models below a folder
    ReadMetas { folder: PathBuf },
}

#[derive(Clone, Copy, ValueEnum)]
enum Access {
    Map,
    Read,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// Of `hierarchy`
    Collapsed,
    /// Of `hierarchy --expand`
    Expanded,
    /// Of `dump`
    Dump,
}

impl ValueEnum for Shape {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn generate(recipe: Recipe, folder: &Path) -> io::Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(io::Error::other(format!(
            "{} is not empty; name a new folder",
            folder.display()
        )));
    }
    let (scene, answer) = recipe.generate(folder)?;
    fs::write(folder.join(ANSWER), serde_json::to_string_pretty(&answer)?)?;
    println!("{}", scene.display());
    Ok(())
}

fn check(output: Output, folder: &Path) -> io::Result<()> {
    let answer: Answer = serde_json::from_slice(&fs::read(folder.join(ANSWER))?)?;
    let tree = || {
        let mut json = Vec::new();
        io::stdin().read_to_end(&mut json)?;
        Tree::of_json(&json)
    };
    match output {
        Output::Collapsed => expect(tree()?, answer.collapsed),
        Output::Expanded => expect(tree()?, answer.expanded),
        Output::Dump => expect(Blocks::of_dump(io::stdin().lock())?, answer.blocks),
    }
}

fn expect<T: Debug + PartialEq>(found: T, answer: T) -> io::Result<()> {
    let wrong = || io::Error::other(format!("wrong answer: {found:?} instead of {answer:?}"));
    (found == answer).then_some(()).ok_or_else(wrong)
}

fn read_metas(folder: &Path) -> io::Result<usize> {
    let entries: Vec<_> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
    let counts = entries.par_iter().map(|entry| {
        let name = entry.file_name();
        let matters = |suffix: &str| name.as_encoded_bytes().ends_with(suffix.as_bytes());
        if entry.file_type()?.is_dir() {
            read_metas(&entry.path())
        } else if [".cs.meta", ".dll.meta", ".prefab.meta", ".fbx.meta", ".obj.meta"]
            .into_iter()
            .any(matters)
        {
            fs::read(entry.path()).map(|_| 1)
        } else {
            Ok(0)
        }
    });
    counts.sum()
}

fn main() -> ExitCode {
    let print = |count: usize| println!("{count}");
    let outcome = match Command::parse() {
        Command::Generate { shape, megabytes, folder, seed, metas } => {
            generate(Recipe { shape, bytes: (megabytes * 1e6) as u64, seed, metas }, &folder)
        }
        Command::Transcode { text, binary } => {
            fs::read(text).and_then(|text| fs::write(binary, transcode(&text, 22).bytes()))
        }
        Command::Check { output, folder } => check(output, &folder),
        Command::Floor { access: Access::Map, file } => floor::count_mapped(&file).map(print),
        Command::Floor { access: Access::Read, file } => floor::count_read(&file).map(print),
        Command::ReadMetas { folder } => read_metas(&folder).map(print),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
