//! The world changes under a running command: its input, its disk, or its user's mind.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use sceneskim::{ErrorKind, Input, Loader};

use crate::blocks::object;
use crate::support::{PREAMBLE, PROGRAM, Project, command, files_below};

const SCENE: &str = "Assets/Big.unity";

/// More than one thread reads ahead of its output.
fn big_scene() -> String {
    let name = "x".repeat(50_000);
    let objects = (1..160).map(|number| object(2 * number, &name).to_string());
    PREAMBLE.to_owned() + &objects.collect::<String>()
}

/// Writes the scene, dated so that any later write shows on the coarsest of clocks.
fn old_file(project: &Project) -> File {
    let file = File::options().write(true).open(project.write(SCENE, big_scene())).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    file
}

const CHANGES: [fn(File); 4] = [
    |file| file.set_len(0).unwrap(),
    |file| file.set_len(file.metadata().unwrap().len() - 10).unwrap(),
    |file| file.set_len(file.metadata().unwrap().len() + 10).unwrap(),
    |mut file| file.write_all(big_scene().replace("Untagged", "Rewrite!").as_bytes()).unwrap(),
];

/// Runs `change` while a `dump` of the scene waits for its output to be read.
fn dump_during(project: &Project, flags: &[&str], change: impl FnOnce()) -> (Option<i32>, String) {
    let mut dump = command();
    dump.args(["dump", "--threads", "1"]).args(flags).arg(project.path(SCENE));
    let mut child = dump.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    change();
    io::copy(&mut output, &mut io::sink()).unwrap();
    let ended = child.wait_with_output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_file_that_changes_while_it_is_read_ends_in_exit_2() {
    let project = Project::new();
    for flags in [&[][..], &["--no-mmap"]] {
        for change in CHANGES {
            let file = old_file(&project);
            let (exit, said) = dump_during(&project, flags, || change(file));
            assert_eq!(exit, Some(2), "{said}");
            assert!(said.contains("Big.unity: the file changed while it was read"), "{said}");
        }
    }
}

#[test]
fn a_file_that_is_replaced_whole_is_read_as_it_was() {
    let project = Project::new();
    old_file(&project);
    let replace = || fs::rename(project.write("new", PREAMBLE), project.path(SCENE)).unwrap();
    assert_eq!(dump_during(&project, &[], replace), (Some(0), String::new()));
}

#[test]
fn the_library_gives_no_scene_of_a_file_that_changed() {
    let project = Project::new();
    for change in CHANGES {
        let file = old_file(&project);
        let input = Input::open(project.path(SCENE)).unwrap();
        change(file);
        assert_eq!(Loader::new().load(input).unwrap_err().kind(), ErrorKind::Changed);
    }
}

fn with_earlier_result() -> Project {
    let project = Project::new();
    project.write("out/result", "earlier");
    project
}

#[track_caller]
fn has_only_the_earlier_result(project: &Project) {
    assert_eq!(files_below(&project.path("out")), [project.path("out/result")]);
    assert_eq!(fs::read_to_string(project.path("out/result")).unwrap(), "earlier");
}

/// A limit on the size of files fails a write halfway as a full disk does, and needs no mount.
#[test]
fn a_write_that_fails_halfway_leaves_the_earlier_file() {
    let project = with_earlier_result();
    old_file(&project);
    for name in ["hierarchy", "dump"] {
        let outcome =
            project.run_after("ulimit -f 256", PROGRAM, [name, SCENE, "-o", "out/result"]);
        outcome.exits(2).says("out/result").says("write elsewhere");
        has_only_the_earlier_result(&project);
    }
}

#[test]
fn a_full_disk_is_named_as_the_cause() {
    let project = Project::sample();
    for name in ["hierarchy", "dump"] {
        let args = [name, "Assets/Scenes/Main.unity"];
        let outcome = project.run_after("exec >/dev/full", PROGRAM, args);
        outcome.exits(2).says("<stdout>").says("free some space");
    }
}

#[test]
fn an_interrupt_leaves_the_earlier_file() {
    let project = with_earlier_result();
    for (name, signal) in [("INT", libc::SIGINT), ("TERM", libc::SIGTERM), ("KILL", libc::SIGKILL)]
    {
        // A shell starts its background jobs with Ctrl-C ignored, and these tests may be one.
        let mut dump = Command::new("env");
        dump.arg("--default-signal=INT").arg(PROGRAM);
        dump.args(["dump", "-", "--threads", "1", "-o"]).arg(project.path("out/result"));
        let mut child = dump.stdin(Stdio::piped()).spawn().unwrap();
        // By the time that it has taken all this, it has written some. It then waits for more.
        let mut input = child.stdin.take().unwrap();
        input.write_all(big_scene().as_bytes()).unwrap();
        let kill = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        has_only_the_earlier_result(&project);
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_is_a_file_that_fails() {
    let project = Project::sample();
    std::os::unix::fs::symlink("gone", project.path("Assets/Dead.unity")).unwrap();
    project.run(["export", "Assets", "-o", "out"]).exits(1).says("1 failed");
    project
        .run(["export", "Assets/Dead.unity", "Assets/Scenes", "-o", "out"])
        .exits(1)
        .says("1 failed");
    assert!(project.run(["check", "Assets"]).exits(2).stdout.contains("Dead.unity"));
    project.run(["refs", "Iron.mat"]).exits(0);
}

#[test]
fn a_save_of_zeros_is_no_array() {
    let project = Project::new();
    project.write("City.cok", [0; 4096]);
    assert_eq!(project.run(["geometry", "read", "City.cok"]).exits(2).stdout, "");
}
