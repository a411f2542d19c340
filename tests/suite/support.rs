//! Running the command, and writing small projects for it.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

/// Under an emulator, a script starts it.
pub const PROGRAM: &str = match option_env!("SCENESKIM_PROGRAM") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_sceneskim"),
};
pub const SAMPLE: &str = "testdata/sample/Assets/Scenes/Main.unity";
pub const PREAMBLE: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(72), failure_persistence: None, ..Config::default() }
}

pub fn command() -> Command {
    Command::new(PROGRAM)
}

/// Runs the command from the root of the repository.
pub fn run<S: AsRef<OsStr>>(args: impl IntoIterator<Item = S>) -> Outcome {
    Outcome::of(command().args(args), b"")
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// -1 if a signal ended it.
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(stdin));
            child.wait_with_output().unwrap()
        });
        Self {
            exit: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, exit: i32) -> Self {
        assert_eq!(self.exit, exit, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in: {}", self.stdout);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A Unity project in a temporary folder.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n");
        fs::create_dir(project.path("Assets")).unwrap();
        project
    }

    /// A copy of a folder of `testdata`, with each file's bytes passed through `resave`.
    pub fn copy_of(name: &str, resave: impl Fn(Vec<u8>) -> Vec<u8>) -> Self {
        let (project, top) = (Self::new(), Path::new("testdata").join(name));
        for file in files_below(&top) {
            project.write(file.strip_prefix(&top).unwrap(), resave(fs::read(&file).unwrap()));
        }
        project
    }

    pub fn sample() -> Self {
        Self::copy_of("sample", |bytes| bytes)
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(relative)).unwrap();
        assert!(text.contains(old), "no `{old}`");
        self.write(relative, text.replacen(old, new, 1));
    }

    /// [`Self::run`] for arguments that have no spaces.
    pub fn line(&self, line: &str) -> Outcome {
        self.run(line.split(' '))
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes a file and its `.meta`, with the guid that [`guid`] gives its name.
    pub fn asset(&self, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let meta = format!("fileFormatVersion: 2\nguid: {}\n", guid(relative));
        self.write(format!("{relative}.meta"), meta);
        self.write(relative, content)
    }

    /// Writes `Assets/NAME` from blocks.
    pub fn yaml(&self, name: &str, blocks: &[&dyn std::fmt::Display]) -> PathBuf {
        let blocks: String = blocks.iter().map(ToString::to_string).collect();
        self.asset(&format!("Assets/{name}"), PREAMBLE.to_owned() + &blocks)
    }

    /// Runs the command from the root of the project.
    pub fn run<S: AsRef<OsStr>>(&self, args: impl IntoIterator<Item = S>) -> Outcome {
        Outcome::of(command().current_dir(self.0.path()).args(args), b"")
    }

    /// Runs `program` from the root of the project, in a shell that has run `setup`.
    #[cfg(unix)]
    pub fn run_after<'a>(
        &self,
        setup: &str,
        program: impl AsRef<OsStr>,
        args: impl IntoIterator<Item = &'a str>,
    ) -> Outcome {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!(r#"{setup} && exec "$0" "$@""#)).arg(program).args(args);
        Outcome::of(shell.current_dir(self.0.path()), b"")
    }
}

/// A guid made of the file name in `path`.
pub fn guid(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap();
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(name.as_bytes()))
}

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] })
        .collect()
}
