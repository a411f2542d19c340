//! What an output flag may replace.

use std::fs;

#[cfg(unix)]
use crate::support::PROGRAM;
use crate::support::{Project, files_below};

const WRITERS: [&str; 5] = [
    "hierarchy Assets/Prefabs/Bulb.prefab -o",
    "dump Assets/Prefabs/Bulb.prefab -o",
    "stats Assets/Prefabs/Bulb.prefab --html",
    "check Assets --write-baseline",
    "geometry derive Assets/Models -o",
];

#[test]
fn no_flag_replaces_any_file_of_a_project() {
    let project = Project::sample();
    project.write("Assets/Binary.unity", b"\0\0\0\0\0\0\0\0\0\0\0\x16\0\0\0\0");
    project.write("Assets/Items.json", r#"{"name": "sword"}"#);
    project.write("City.cok", "PK");
    project.asset("Assets/Notes.txt", "to do");
    for (number, file) in files_below(&project.path("")).iter().enumerate() {
        let (before, writer) = (fs::read(file).unwrap(), WRITERS[number % WRITERS.len()]);
        project.run(writer.split(' ').chain(file.to_str())).exits(2).says("would replace");
        assert_eq!(fs::read(file).unwrap(), before);
    }
}

#[test]
fn an_earlier_result_is_replaced_even_if_unity_has_imported_it() {
    let project = Project::sample();
    project.asset("Assets/Result.json", "");
    let listers = ["refs Iron.mat", "find Assets --name Bulb", "tree Assets/Prefabs/Bulb.prefab"];
    let listers =
        listers.map(|line| ["json", "ndjson"].map(|as_| format!("{line} --format {as_} -o")));
    for writer in listers.as_flattened().iter().map(String::as_str).chain(WRITERS) {
        fs::remove_file(project.path("Assets/Result.json")).unwrap();
        (0..2).for_each(|_| _ = project.line(&format!("{writer} Assets/Result.json")).exits(0));
    }
    (0..2).for_each(|_| {
        _ = project.line("tree Assets/Prefabs/Bulb.prefab -o Assets/Tree.txt").exits(0)
    });
}

#[test]
fn no_flag_replaces_an_input_or_another_output() {
    let project = Project::sample();
    project.write("records", r#"{"name": "Lamp", "size": [1, 1, 1]}"#);
    project.line("check Assets --write-baseline known").exits(0);
    for line in [
        "geometry write records -o ./records",
        "hierarchy Assets/Scenes/Main.unity --geometry records -o records",
        "check Assets --baseline known -o known",
    ] {
        project.line(line).exits(2).says("an input");
    }
    project.line("stats Assets/Scenes/Main.unity --html new -o ./new").exits(2).says("two outputs");
    #[cfg(unix)]
    project.run_after("exec <records", PROGRAM, "geometry write - -o records".split(' ')).exits(2);
}

#[cfg(unix)]
#[test]
fn a_name_for_an_open_file_is_written_through() {
    let project = Project::sample();
    std::os::unix::fs::symlink("/dev/stdout", project.path("link")).unwrap();
    for name in ["/dev/stdout", "/dev/fd/3", "link"] {
        let script = r#"{ echo earlier; "$0" tree Assets/Prefabs/Bulb.prefab -o "$1"; echo later; } >log 3>&1"#;
        project.run_after("true", "sh", ["-c", script, PROGRAM, name]).exits(0);
        let log = fs::read_to_string(project.path("log")).unwrap();
        assert_eq!(log, "earlier\nBulb  [Light, Flicker]\nlater\n");
    }
}
