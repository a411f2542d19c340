//! A job that could not look, or was not heard, never reads as passed or as "not found".

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::blocks::{instance, object};
use crate::support::{Outcome, PROGRAM, Project, command, files_below};

/// Runs a command line while `file` has the permissions `mode`, which then bind root too.
#[allow(unsafe_code)]
fn with_mode(project: &Project, file: &str, mode: u32, line: &str) -> Outcome {
    const CAP_DAC_OVERRIDE_AND_READ_SEARCH: [libc::c_ulong; 2] = [1, 2];
    let (path, mut command) = (project.path(file), command());
    let give_up = || {
        // SAFETY: the call takes only numbers. It fails for a user who has nothing to give up.
        let drop =
            |capability: libc::c_ulong| unsafe { libc::prctl(libc::PR_CAPBSET_DROP, capability) };
        _ = CAP_DAC_OVERRIDE_AND_READ_SEARCH.map(drop);
        Ok(())
    };
    // SAFETY: the closure makes only system calls.
    unsafe { command.pre_exec(give_up) };
    let before = path.metadata().unwrap().permissions();
    fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
    let outcome = Outcome::of(command.current_dir(project.path("")).args(line.split(' ')), b"");
    fs::set_permissions(&path, before).unwrap();
    outcome
}

#[test]
fn what_cannot_be_read_is_named_and_never_called_missing() {
    let project = Project::sample();
    for (file, line) in [
        ("Assets/Prefabs/Bulb.prefab.meta", "check Assets"),
        ("Assets/Prefabs/Bulb.prefab.meta", "tree Assets/Scenes/Main.unity --expand"),
        ("Assets/Prefabs/Bulb.prefab", "check Assets/Scenes"),
        ("Assets/Scripts", "check Assets/Prefabs"),
        ("Assets/Scripts", "find Assets/Prefabs --component Flicker"),
        ("Assets/Prefabs", "find Assets/*/*.prefab --name Pole"),
        ("Assets/Prefabs/Lamp.prefab", "refs Iron.mat"),
        ("Assets/Prefabs/Lamp.prefab", "refs Iron.mat Assets/Scenes --transitive"),
        ("Assets/Prefabs/Lamp.prefab", "find Assets/Scenes --name Pole"),
        ("Assets/Materials", "refs --from Assets/Prefabs/Lamp.prefab"),
        ("Assets/Materials/Iron.mat.meta", "find Assets --where MeshRenderer.m_Materials=Iron.mat"),
        ("Assets/Models/Bench.obj.meta", "hierarchy Assets/Scenes/Main.unity"),
        ("Packages/manifest.json", "check Assets"),
    ] {
        project.line(line).exits(0);
        let Outcome { stdout, stderr, .. } = with_mode(&project, file, 0, line).exits(2);
        let said = stdout + &stderr;
        let is_told = said.contains(file) && said.contains("Permission denied");
        assert!(is_told && !said.contains("[missing-"), "{line}: {said}");
    }
}

#[test]
fn an_object_in_a_prefab_that_is_a_pointer_may_be_there() {
    let project = Project::sample();
    project.line("find Assets/Scenes --name Nothing").exits(1);
    project.write("Assets/Prefabs/Lamp.prefab", "version https://git-lfs.github.com/spec/v1\n");
    project.line("find Assets/Scenes --name Pole").exits(2).says("not looked into");
    project.line("find Assets/Scenes --name Street").exits(0);
    project.write("Assets/Walk.anim", [0x89; 64].map(|byte| byte % 8));
    project
        .line("refs Bulb.prefab")
        .exits(0)
        .says("Walk.anim")
        .says("others could not be searched");
}

#[test]
fn an_export_that_cannot_take_the_place_of_the_earlier_leaves_that_whole() {
    let project = Project::sample();
    let tables = || {
        let files = files_below(&project.path("t")).into_iter();
        files.map(|file| (fs::read(&file).unwrap(), file)).collect::<Vec<_>>()
    };
    project.line("export Assets/Scenes -o t").exits(0);
    let earlier = tables();
    with_mode(&project, "t/references", 0o555, "export Assets -o t").exits(2).says("t/references");
    assert!(tables() == earlier);

    // As a run leaves it that is killed when the first of its own tables is in place.
    fs::create_dir(project.path("t/.sceneskim/left")).unwrap();
    for table in ["files", "objects", "components", "references", "diagnostics"] {
        fs::rename(project.path("t").join(table), project.path("t/.sceneskim/left").join(table))
            .unwrap();
    }
    fs::create_dir(project.path("t/diagnostics")).unwrap();
    project.run_after("ulimit -f 0", PROGRAM, "export Assets -o t".split(' ')).exits(2);
    assert!(tables() == earlier);
}

#[test]
fn a_closed_pipe_changes_no_exit_code_and_gets_no_message() {
    let project = Project::sample();
    let sound: String = (1..1500).map(|at| object(4 * at, "A").to_string()).collect();
    project.yaml("Big.unity", &[&sound]);
    project.yaml("Broken.unity", &[&sound, &"<<<<<<< ours\n"]);
    for (line, exit) in [
        ("check Assets", 1),
        ("check Assets/Big.unity --format json", 0),
        ("diff Assets/Scenes/Main.unity Assets/Big.unity", 1),
        ("hierarchy Assets/Big.unity", 0),
        ("hierarchy Assets/Broken.unity", 1),
        ("tree Assets/Broken.unity", 1),
        ("dump Assets/Broken.unity", 1),
        ("find Assets/Big.unity --name A --format ndjson", 0),
    ] {
        // Another test's child may hold a copy of a pipe's end for a moment, but none of a socket
        // that is shut down.
        let (ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
        ours.shutdown(std::net::Shutdown::Both).unwrap();
        let mut command = command();
        command.current_dir(project.path("")).args(line.split(' '));
        let ended = command.stdout(std::os::fd::OwnedFd::from(theirs)).output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(exit), &b""[..]), "{line}");
    }
}

#[test]
fn running_out_of_memory_is_exit_2() {
    let project = Project::new();
    let name = "x".repeat(20_000);
    let objects: String = (1..1000).map(|at| object(4 * at, &name).to_string()).collect();
    project.yaml("Big.unity", &[&objects]);
    for line in ["hierarchy", "tree --expand", "check", "diff /dev/null", "export -o tables"] {
        for kilobytes in [6000, 12_000, 18_000] {
            let args = line.split(' ').chain(["Assets/Big.unity", "--threads=2"]);
            let setup = format!("export RUST_BACKTRACE=1 && ulimit -d {kilobytes}");
            let Outcome { stdout, stderr, .. } = project.run_after(&setup, PROGRAM, args).exits(2);
            assert!((stdout + &stderr).contains("out of memory"), "{line} {kilobytes}: {stderr}");
        }
    }
}

#[test]
fn an_export_that_lacks_memory_for_one_file_leaves_the_earlier_tables() {
    let project = Project::new();
    project.yaml("Big.unity", &[&object(10, "Small")]);
    let export = || "export Assets -o tables --threads=1 --no-mmap".split(' ');
    let tables = || {
        let files = files_below(&project.path("tables/files"));
        files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    project.run(export()).exits(0);
    let before = tables();
    project.yaml("Big.unity", &[&object(10, &"x".repeat(30 << 20))]);
    project.run_after("ulimit -d 24000", PROGRAM, export()).exits(2).says("out of memory");
    assert!(tables() == before);
}

#[test]
fn many_threads_do_with_few_descriptors() {
    let project = Project::new();
    project.yaml("Base.prefab", &[&object(10, "P")]);
    (0..300)
        .for_each(|at| _ = project.yaml(&format!("V{at}.prefab"), &[&instance(1, "Base.prefab")]));
    let args = "find Assets --where GameObject.m_Layer=0 --threads 300".split(' ');
    assert_eq!(
        project.run_after("ulimit -n 32", PROGRAM, args).exits(0).stdout.lines().count(),
        301
    );
}
