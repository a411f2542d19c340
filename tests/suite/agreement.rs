//! Commands share their mechanisms, and so agree with each other about one file.

use std::fs;

use sceneskim::{ErrorKind, Loader, Query};

#[cfg(unix)]
use crate::support::PROGRAM;
#[cfg(target_os = "linux")]
use crate::support::command;
use crate::support::{PREAMBLE, Project};

const MAIN: &str = "Assets/Scenes/Main.unity";
const BULB: &str = "Assets/Prefabs/Bulb.prefab";
const LAMP: &str = "Assets/Prefabs/Lamp.prefab";

fn sample() -> Project {
    Project::sample()
}

fn text(project: &Project, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

#[track_caller]
fn replace(project: &Project, file: &str, old: &str, new: &str) {
    let text = text(project, file);
    assert!(text.contains(old), "{old}");
    project.write(file, text.replace(old, new));
}

/// Runs a command line that has no spaces within its arguments.
fn run(project: &Project, line: &str) -> crate::support::Outcome {
    project.run(line.split(' '))
}

#[test]
fn a_prefab_that_changed_after_it_was_resolved_is_not_read_at_its_old_offsets() {
    let (project, loader) = (sample(), Loader::new().expand(true));
    let query = Query::new().condition("Light.m_Range>0").unwrap();
    replace(&project, BULB, "m_Range: 10", "m_Range: 125");
    assert_eq!(loader.open(project.path(MAIN)).unwrap().find(&query).unwrap().len(), 2);

    replace(&project, BULB, "m_Intensity: 1\n", "m_Intensity: 1.5\n");
    let error = loader.open(project.path(MAIN)).unwrap().find(&query).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Changed, Some(&*project.path(BULB))));
}

#[test]
fn a_scene_that_changed_after_it_was_loaded_gives_no_fields() {
    let project = sample();
    let scene = Loader::new().open(project.path(MAIN)).unwrap();
    project.write(MAIN, text(&project, MAIN) + "\n");
    let error = scene.field_reader().object(scene.roots().next().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Changed);
}

#[test]
fn the_order_of_an_instances_lists_changes_nothing() {
    let (project, parent) = (sample(), "    m_TransformParent: {fileID: 2001}\n");
    let tree = || run(&project, &format!("tree {MAIN} --expand")).exits(0).stdout;
    let (before, whole) = (tree(), text(&project, MAIN));
    let (head, instance) = whole.split_once("&4000\n").unwrap();
    let last = "    m_AddedComponents: []\n";
    let moved = instance.replacen(parent, "", 1).replacen(last, &format!("{last}{parent}"), 1);
    project.write(MAIN, format!("{head}&4000\n{moved}"));
    assert_eq!(tree(), before);
}

#[test]
fn a_flag_or_an_order_above_the_link_before_it_counts() {
    let project = Project::new();
    let object = |id: u32, order: u32| {
        format!(
            "--- !u!1 &{id}0\nGameObject:\n  m_Component:\n  - component: {{fileID: {id}1}}\n  \
             - component: {{fileID: {id}2}}\n  m_Name: N{id}\n  m_IsActive: 1\n\
             --- !u!4 &{id}1\nTransform:\n  m_RootOrder: {order}\n  m_GameObject: {{fileID: {id}0}}\n  \
             m_Children: []\n  m_Father: {{fileID: 0}}\n\
             --- !u!108 &{id}2\nLight:\n  m_Enabled: 0\n  m_GameObject: {{fileID: {id}0}}\n"
        )
    };
    project.yaml("A.unity", &[&object(1, 1), &object(2, 0)]);
    let found = run(&project, "hierarchy Assets/A.unity --details").exits(0).json();
    assert_eq!(found["roots"][0]["name"], "N2");
    assert_eq!(found["roots"][0]["componentDetails"][1]["enabled"], false);
}

#[test]
fn keys_at_the_end_of_a_long_block_count_wherever_it_is_cut() {
    let project = sample();
    let hierarchy = || {
        let line = format!("hierarchy {BULB} --details");
        let found = run(&project, &line).exits(0);
        assert_eq!(run(&project, &format!("{line} --no-mmap")), found);
        found.stdout
    };
    replace(&project, BULB, "m_Enabled: 1", "m_Enabled: 0");
    let before = hierarchy();
    for size in [20_000, 3_000_000] {
        let data = format!("MonoBehaviour:\n  data{size}: {}\n", "0".repeat(size));
        replace(&project, BULB, "MonoBehaviour:\n", &data);
        assert_eq!(hierarchy(), before);
    }
}

#[test]
fn no_output_replaces_a_file_that_a_command_could_read() {
    let project = sample();
    let bare = text(&project, MAIN).replace(PREAMBLE, "").into_bytes();
    let binary = [&[0; 11][..], &[22], &[1; 60]].concat();
    let pointer = b"version https://git-lfs.github.com/spec/v1\n".to_vec();
    let wide = [0xff, 0xfe].into_iter().chain(bare.iter().flat_map(|&byte| [byte, 0])).collect();
    for (name, bytes) in [
        ("A", bare),
        ("B.unity", binary.clone()),
        ("C", binary),
        ("D.prefab", pointer),
        ("E.unity", wide),
        ("F.meta", b"<<<<<<< ours\nguid: 1\n".to_vec()),
    ] {
        let file = project.write(name, &bytes);
        project.run(["hierarchy", MAIN, "-o", name]).exits(2).says("would replace a Unity file");
        assert_eq!(fs::read(file).unwrap(), bytes);
    }
    // A command's own output can be written again, whatever it was called.
    for name in ["out.json", "out.json", "out.asset", "out.asset"] {
        project.run(["hierarchy", MAIN, "-o", name]).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn results_that_wait_for_a_slow_reader_hold_no_files_open() {
    let project = sample();
    let each = run(&project, &format!("find {MAIN} --name *")).exits(0).stdout.lines().count();
    let scene = text(&project, MAIN);
    (0..600).for_each(|at| _ = project.write(format!("Assets/Many/S{at}.unity"), &scene));
    let script = r#""$0" find Assets/Many --threads 16 --name '*' | (sleep 1; wc -l)"#;
    let found = project.run_after("ulimit -n 128", "sh", ["-c", script, PROGRAM]);
    assert_eq!((found.stdout.trim().parse(), &*found.stderr), (Ok(600 * each), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_of_many_files_does_not_nest_its_threads() {
    let project = Project::new();
    let object = |id| {
        format!(
            "--- !u!1 &{id}0\nGameObject:\n  m_Component:\n  - component: {{fileID: {id}1}}\n  \
             m_Name: N\n  m_IsActive: 1\n--- !u!4 &{id}1\nTransform:\n  \
             m_GameObject: {{fileID: {id}0}}\n  m_Father: {{fileID: 0}}\n"
        )
    };
    let scene: String = (1..6000).map(object).collect();
    (0..24).for_each(|at| _ = project.yaml(&format!("S{at}.unity"), &[&scene]));
    let mut find = command();
    find.args("find Assets --threads 8 --where GameObject.m_Name=x".split(' '));
    // A pipe could fill up while nothing reads it.
    let messages = fs::File::create(project.path("messages")).unwrap();
    let mut child = find.current_dir(project.path("")).stderr(messages).spawn().unwrap();
    let (tasks, mut most) = (format!("/proc/{}/task", child.id()), 0);
    while child.try_wait().unwrap().is_none() {
        most = most.max(fs::read_dir(&tasks).map_or(0, Iterator::count));
    }
    let said = fs::read_to_string(project.path("messages")).unwrap();
    // Rayon's eight, and eight for the files.
    assert!((9..=16).contains(&most), "{most} threads; {said}");
}

#[test]
fn a_named_folder_is_the_project_of_every_command() {
    let project = sample();
    fs::rename(project.path("Assets"), project.path("pkg")).unwrap();
    run(&project, "check pkg").exits(0).says("0 errors, 0 warnings");
    let found = run(&project, "find pkg --name Bulb").exits(0).stdout;
    assert_eq!(found.lines().filter(|line| line.starts_with("Scenes/Main.unity")).count(), 2);

    for folders in ["pkg/Scenes pkg", "pkg pkg/Scenes"] {
        let again = run(&project, &format!("find {folders} --name Bulb")).exits(0).stdout;
        assert_eq!(again.lines().count(), found.lines().count());
    }

    run(&project, "export pkg -o out --format json --expand").exits(0);
    assert!(text(&project, "out/hierarchy/Scenes/Main.unity.json").contains(r#""name":"Bulb""#));

    let mut files = Vec::new();
    let each = |found: sceneskim::Result<sceneskim::Match>| found.map(|it| files.push(it.file));
    Loader::new().find(&[project.path("pkg")], &Query::new().name("Bulb"), each).unwrap();
    assert_eq!(files.iter().filter(|file| *file == "Scenes/Main.unity").count(), 2);
}

#[test]
fn a_guid_in_capitals_is_a_use() {
    let project = sample();
    let uses = || run(&project, "refs Lamp.prefab Assets/Scenes").exits(0).stdout;
    let before = uses();
    replace(&project, MAIN, "785f48555e", "785F48555E");
    assert!(!before.is_empty() && uses() == before);
}

#[test]
fn a_file_needs_an_asset_however_the_reference_is_written() {
    let (project, [one, two]) = (sample(), ["1", "2"].map(|digit| digit.repeat(32)));
    let icon = format!("  m_Icon: {{fileID: 1, \"guid\": {one}}}\n  m_IsActive:");
    replace(&project, BULB, "  m_IsActive:", &icon);
    let meta = format!("{BULB}.meta");
    project.write(&meta, text(&project, &meta) + &format!("icon: {{guid: {two}, fileID: 5}}\n"));
    let needs = run(&project, &format!("refs --from {BULB}")).stdout;
    assert!([one, two].iter().all(|guid| needs.contains(&format!("missing {guid}"))), "{needs}");
}

#[test]
fn refs_says_which_files_it_could_not_search() {
    let project = sample();
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    let meta = text(&project, &format!("{LAMP}.meta"));
    let guid = &meta.split_once("guid: ").unwrap().1[..32];
    project.write("Assets/A.controller", pointer);
    project.write("Assets/B.asset", wide(&text(&project, MAIN)));
    project.write("Assets/C.png", pointer);
    project.write("Assets/D.json", wide(&format!("{{\n\"lamp\": \"{guid}\"}}")));
    let found = run(&project, "refs Lamp.prefab").exits(0);
    let found = found.says("A.controller: this is a Git LFS").says("B.asset: the file is UTF-16");
    assert!(!found.stderr.contains("C.png") && found.stdout.contains("Assets/D.json:2"));
}

#[test]
fn a_scripts_field_may_have_the_name_of_a_transforms() {
    let project = sample();
    project.write(BULB, text(&project, BULB) + "  m_Children: 5\n");
    run(&project, &format!("find {BULB} --where Flicker.m_Children=5")).exits(0);
    let shown = project.run(["inspect", BULB, "Bulb"]).exits(0).stdout;
    assert_eq!(
        shown.lines().filter(|line| line.contains("m_Children")).collect::<Vec<_>>(),
        ["  m_Children: 5"]
    );
}

#[test]
fn a_scripts_field_may_have_the_name_of_an_instances() {
    let (project, guid) = (sample(), "1".repeat(32));
    let field = format!("  m_SourcePrefab: {{fileID: 1, guid: {guid}, type: 2}}\n");
    project.write(BULB, text(&project, BULB) + &field);
    let found = project.run(["refs", "--from", BULB]).stdout;
    assert!(found.contains("Flicker.m_SourcePrefab"), "{found}");
}

#[test]
fn a_name_may_follow_the_data_of_a_long_block() {
    let project = Project::new();
    let data = "0".repeat(100_000);
    project.yaml("A.unity", &[&format!("--- !u!43 &1\nMesh:\n  data: {data}\n  m_Name: Rock\n")]);
    assert!(run(&project, "stats Assets/A.unity").exits(0).stdout.contains("Rock"));
}

#[test]
fn an_extension_counts_in_either_case() {
    let project = Project::new();
    for name in ["a.cok", "b.COK"] {
        project.write(name, [1; 72 * 3]);
        project.run(["geometry", "read", name]).exits(2);
    }
}

#[test]
fn each_project_names_its_own_layers_and_prefabs() {
    let (plain, other) = (sample(), sample());
    let layers = "--- !u!78 &1\nTagManager:\n  layers:\n  - Ground\n";
    other.write("ProjectSettings/TagManager.asset", PREAMBLE.to_owned() + layers);
    for suffix in ["", ".meta"] {
        let [from, to] =
            [LAMP, "Assets/Post.prefab"].map(|file| other.path(format!("{file}{suffix}")));
        fs::rename(from, to).unwrap();
    }
    let [plain_root, other_root] = [&plain, &other].map(|it| it.path("").display().to_string());
    for test in [["--layer", "Ground"], ["--prefab", "Post.prefab"]] {
        let find = |folders: &[&str]| plain.run([&["find"], folders, &test].concat());
        let alone = find(&[&other_root]).exits(0).stdout;
        assert_eq!(find(&[&plain_root, &other_root]).exits(0).stdout, alone);
        assert_eq!(find(&[&other_root, &plain_root]).exits(0).stdout, alone);
        find(&[&plain_root]).exits(2);
    }

    other.write("Assets/Bulb.prefab", text(&other, BULB));
    other.write("Assets/Bulb.prefab.meta", format!("guid: {}\n", "1".repeat(32)));
    for [first, second] in [[&plain_root, &other_root], [&other_root, &plain_root]] {
        let found = plain.run(["find", first, second, "--prefab", "Bulb.prefab"]).exits(2);
        assert_eq!((&*found.stdout, found.stderr.matches("error:").count()), ("", 1));
    }
}

#[test]
fn an_override_on_one_line_is_counted() {
    let project = sample();
    let count =
        || run(&project, &format!("stats {MAIN} --format json")).json()["overrides"].clone();
    let (before, target) =
        (count(), "{fileID: 70072, guid: f48c2d648b0151b87a18f3a22051b980, type: 3}");
    let fields = ["propertyPath: m_Name", "value: Red Lamp", "objectReference: {fileID: 0}"];
    let usual = format!("- target: {target}\n      {}", fields.join("\n      "));
    replace(&project, MAIN, &usual, &format!("- {{target: {target}, {}}}", fields.join(", ")));
    assert!(before.as_u64() > Some(0) && count() == before);
}
