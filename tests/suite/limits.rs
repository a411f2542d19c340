//! Extreme inputs, under a cap on memory and CPU time that only linear work stays below.
//!
//! The sizes are a hundredth of those written here, unless `SCENESKIM_RELEASE` names a release
//! build to run.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::blocks::{instance, object, reference};
use crate::support::{Outcome, PREAMBLE, PROGRAM, Project};

const SCENE: &str = "Assets/Extreme.unity";
const CPU_SECONDS: u32 = 30;

fn release() -> Option<std::path::PathBuf> {
    std::env::var_os("SCENESKIM_RELEASE").map(|path| fs::canonicalize(path).unwrap())
}

fn scaled(full: usize) -> usize {
    if release().is_some() { full } else { full / 100 }
}

/// Runs a command line on the scene, with so many megabytes of heap and stacks.
fn capped(project: &Project, megabytes: usize, line: &str) -> Outcome {
    let caps = format!("ulimit -t {CPU_SECONDS} && ulimit -d {}", megabytes << 10);
    let program = release().unwrap_or_else(|| PROGRAM.into());
    let args = line.split(' ').chain([SCENE, "--threads", "2"]);
    project.run_after(&caps, program, args)
}

fn write(project: &Project, name: &str, parts: impl IntoIterator<Item = impl AsRef<str>>) {
    let file = File::options().append(true).open(project.asset(name, PREAMBLE)).unwrap();
    let mut file = BufWriter::new(file);
    parts.into_iter().for_each(|part| file.write_all(part.as_ref().as_bytes()).unwrap());
    file.flush().unwrap();
}

fn scene_of(parts: impl IntoIterator<Item = impl AsRef<str>>) -> Project {
    let project = Project::new();
    write(&project, SCENE, parts);
    project
}

/// The least that makes an object, whose transform is `id + 1`. `children` are lines of a list.
fn bare(id: usize, father: usize, children: &str) -> String {
    let (own, empty) = (id + 1, if children.is_empty() { " []" } else { "" });
    format!(
        "--- !u!1 &{id}\nGameObject:\n  m_Component:\n  - component: {{fileID: {own}}}\n  \
         m_Name: N\n  m_IsActive: 1\n--- !u!4 &{own}\nTransform:\n  m_GameObject: {{fileID: {id}}}\n  \
         m_Children:{empty}\n{children}  m_Father: {{fileID: {father}}}\n"
    )
}

fn child(transform: usize) -> String {
    format!("  - {{fileID: {transform}}}\n")
}

/// Each object is the parent of the next, and the first hangs under `top`.
fn chain(len: usize, top: usize) -> impl Iterator<Item = String> {
    (1..=len).map(move |at| {
        let children = if at < len { child(2 * at + 3) } else { String::new() };
        bare(2 * at, if at == 1 { top } else { 2 * at - 1 }, &children)
    })
}

/// Checks that both views of the hierarchy have `nodes` nodes and that `check` agrees on the exit
/// code. Returns the last node's line.
#[track_caller]
fn has_nodes(project: &Project, nodes: usize, exit: i32) -> Outcome {
    let nested = capped(project, 512, "hierarchy").exits(exit);
    assert_eq!(nested.stdout.matches(r#""children":["#).count(), nodes);
    capped(project, 1024, "check -o /dev/null").exits(exit);
    let flat = capped(project, 512, "hierarchy --expand --format ndjson").exits(exit);
    assert_eq!(flat.stdout.lines().count(), nodes);
    Outcome { stdout: flat.stdout.lines().next_back().unwrap().into(), ..flat }
}

#[test]
fn the_cap_on_memory_is_real() {
    let project = scene_of([bare(2, 0, "")]);
    capped(&project, 64, "hierarchy").exits(0);
    assert_ne!(capped(&project, 1, "hierarchy").exit, 0);
}

#[test]
fn a_parent_chain_200_000_deep() {
    let len = scaled(200_000);
    let project = scene_of(chain(len, 0));
    assert_eq!(has_nodes(&project, len, 0).json()["depth"], len - 1);
    capped(&project, 512, "hierarchy --details").exits(0);
    let last = capped(&project, 512, &format!("inspect --format json --id {}", 2 * len)).exits(0);
    assert_eq!(last.json()["path"], vec!["N"; len].join("/"));

    fs::rename(project.path(SCENE), project.asset("Assets/Chain.prefab", "")).unwrap();
    let off = instance(1, "Chain.prefab").set(2 * len as i64, "m_IsActive", 0);
    write(&project, SCENE, [off.to_string()]);
    let flat = capped(&project, 512, "hierarchy --expand --format ndjson").exits(0).stdout;
    assert_eq!(flat.lines().position(|line| line.contains(r#""active":false"#)), Some(len - 1));
}

#[test]
fn a_loop_of_200_000_parents() {
    let len = scaled(200_000);
    let last = has_nodes(&scene_of(chain(len, 2 * len + 1)), len, 1).says("error[cycle]");
    assert_eq!(last.json()["depth"], len - 1);
}

#[test]
fn a_million_children_of_one_parent() {
    let count = scaled(1_000_000);
    let ids = (2..count + 2).map(|at| 2 * at);
    let backwards: String = ids.clone().rev().map(|id| child(id + 1)).collect();
    let project =
        scene_of([bare(2, 0, &backwards)].into_iter().chain(ids.map(|id| bare(id, 3, ""))));
    assert_eq!(has_nodes(&project, count + 1, 0).json()["id"], "4");
    let last = capped(&project, 512, "inspect --format json --id 4").exits(0);
    assert_eq!(last.json()["path"], format!("N/N[{}]", count - 1));
}

#[test]
fn a_million_duplicate_ids() {
    let (pairs, block) = (scaled(500_000), bare(2, 0, ""));
    let project = scene_of(std::iter::repeat_n(&block, pairs + 1));
    has_nodes(&project, 1, 1).says("duplicate-id").says(&format!("({pairs} times)"));
}

/// They are equal in their low 40 bits, which is all that a weak hash looks at.
#[test]
fn a_million_colliding_ids() {
    let pairs = scaled(500_000);
    has_nodes(&scene_of((1..=pairs).map(|at| bare(at << 40, 0, ""))), pairs, 0);
}

#[test]
fn a_million_diagnostics() {
    let count = scaled(1_000_000);
    let project = scene_of((1..=count).map(|at| bare(2 * at, 2 * count + 1 + at, "")));
    let said =
        capped(&project, 512, "hierarchy").exits(1).says(&format!("({} times)", count - 100));
    assert_eq!(said.stderr.lines().count(), 101);
    let findings = capped(&project, 1024, "check --format ndjson").exits(1).stdout;
    assert_eq!(findings.lines().count(), count);
    assert_eq!(said.stdout.matches("missing-parent").count(), count);

    let project = scene_of(std::iter::repeat_n("--- !u!1 &\nA:\n\tb: {\n", count));
    for name in ["hierarchy", "dump"] {
        capped(&project, 512, name).exits(1).says(&format!("({count} times)"));
    }
}

fn setting(target: &str, path: &str, value: usize) -> String {
    format!(
        "    - target: {target}\n      propertyPath: {path}\n      value: {value}\n      \
         objectReference: {{fileID: 0}}\n"
    )
}

/// An instance of `Wide.prefab` whose list `key` has these items.
fn instance_with(key: &str, items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let (empty, key) = (instance(1, "Wide.prefab").to_string(), format!("{key}:"));
    let (before, after) = empty.split_once(&format!("{key} []\n")).unwrap();
    [format!("{before}{key}\n")].into_iter().chain(items).chain([after.to_owned()])
}

#[test]
fn a_million_overrides_in_one_instance() {
    let (count, parts, project) = (scaled(1_000_000), scaled(100_000), Project::new());
    let ids = (2..parts + 2).map(|at| 2 * at);
    let root = bare(2, 0, &ids.clone().map(|id| child(id + 1)).collect::<String>());
    let children = ids.clone().map(|id| bare(id, 3, ""));
    write(&project, "Assets/Wide.prefab", [root].into_iter().chain(children));

    // Half are spread over the objects, and half are fields of the root.
    let targets: Vec<_> = ids.map(|id| reference(id as i64, "Wide.prefab")).collect();
    let root = reference(2, "Wide.prefab");
    let overrides = (0..count).map(|at| match at % 4 {
        0 => setting(&targets[at / 4 % parts], "m_Name", at),
        1 => setting(&targets[at / 4 % parts], "m_IsActive", 0),
        _ => setting(&root, &format!("field{at}"), at),
    });
    write(&project, SCENE, instance_with("m_Modifications", overrides));

    let collapsed = capped(&project, 512, "hierarchy").exits(0).stdout;
    assert_eq!(collapsed.matches(r#""active":false"#).count(), count / 4);
    let expanded = capped(&project, 512, "hierarchy --expand").exits(0).stdout;
    assert_eq!(expanded.matches(r#""active":false"#).count(), parts);
    assert!(expanded.contains(&format!(r#""name":"{}""#, count - 4)));
    let dumped = capped(&project, 768, "dump").exits(0).stdout;
    assert_eq!(dumped.matches("propertyPath").count(), count);
    capped(&project, 1024, "check").exits(0);
    capped(&project, 768, "inspect --format json --id 1").exits(0);
}

#[test]
fn overrides_that_pile_up_on_one_object() {
    let (count, project) = (scaled(100_000), Project::new());
    let lights = 10..10 + count;
    let list: String =
        lights.clone().map(|id| format!("  - component: {{fileID: {id}}}\n")).collect();
    let lamp = bare(4, 3, "").replace("  m_Name", &format!("{list}  m_Name"));
    let light = |id| format!("--- !u!108 &{id}\nLight:\n  m_GameObject: {{fileID: 4}}\n");
    let blocks = [bare(2, 0, &child(5)), lamp].into_iter().chain(lights.clone().map(light));
    write(&project, "Assets/Wide.prefab", blocks);

    let (lamp, target) = (reference(4, "Wide.prefab"), |id| reference(id as i64, "Wide.prefab"));
    let overrides = lights.map(|id| {
        let own = setting(&lamp, "m_Name", id) + &setting(&lamp, "m_IsActive", id % 2);
        own + &setting(&target(id), "m_Enabled", 0)
    });
    write(&project, SCENE, instance_with("m_Modifications", overrides));
    let collapsed = capped(&project, 512, "hierarchy").exits(0).stdout;
    assert_eq!(collapsed.matches(&format!(r#""path":"{}""#, 9 + count)).count(), count);
    let expanded = capped(&project, 512, "hierarchy --expand --details").exits(0).stdout;
    assert_eq!(expanded.matches(r#""enabled":false"#).count(), count);
    assert!(!expanded.contains(r#""active":false"#));
}

#[test]
fn a_hundred_thousand_open_braces() {
    for opener in ["{", "{a: ", "[", "[{a: "] {
        let deep = bare(2, 0, "").replace("{fileID: 0}", &opener.repeat(100_000));
        let project = scene_of([deep, bare(4, 0, "")]);
        has_nodes(&project, 2, 1).says("error[malformed]");
        assert_eq!(capped(&project, 64, "dump").exits(1).says("malformed").lines().len(), 4);
    }
}

#[test]
fn fields_nest_256_levels_deep_and_no_deeper() {
    let nested = |levels: usize| {
        let fields = (1..=levels).map(|level| format!("{}a:\n", "  ".repeat(level)));
        let project =
            scene_of(["--- !u!114 &1\nMonoBehaviour:\n".into()].into_iter().chain(fields));
        capped(&project, 64, "dump")
    };
    assert_eq!(nested(256).exits(0).stdout.matches(r#""a":"#).count(), 256);
    nested(258).exits(1).says("more than 256 levels deep");
}

#[test]
fn a_line_of_a_gigabyte() {
    let (len, piece) = (scaled(1_000_000_000), "0f".repeat(50_000));
    let line = std::iter::repeat_n(&*piece, len / piece.len());
    let object = bare(2, 0, "");
    let parts = ["--- !u!43 &9\nMesh:\n  _typelessdata: "].into_iter().chain(line);
    let project = scene_of(parts.chain(["\n", &object]));
    for line in ["hierarchy", "hierarchy --no-mmap"] {
        assert_eq!(capped(&project, 64, line).exits(0).json()["roots"][0]["id"], "2");
    }
    capped(&project, 1536, "check").exits(0);
    let dumped = capped(&project, 2560, "dump").exits(0).stdout;
    assert!(dumped.len() > len && dumped.lines().count() == 3);
}

/// A scene with an instance of the first of `levels` prefabs, which each hold the next.
fn nested_prefabs(levels: usize, times: i64) -> Project {
    let name = |level: usize| format!("Level{level}.prefab");
    let project = scene_of([instance(1, &name(0)).to_string()]);
    for level in 0..levels {
        let ids = (1..=times).filter(|_| level + 1 < levels);
        // Unity's IDs are random, so those of different levels do not cancel each other out.
        let id = |at: i64| fastrand::Rng::with_seed((level as u64) << 32 | at as u64).i64(9..);
        let inner = ids.map(|at| instance(id(at), &name(level + 1)).under(3).to_string());
        let blocks = [object(2, "Level").to_string()].into_iter().chain(inner);
        write(&project, &format!("Assets/{}", name(level)), blocks);
    }
    project
}

#[test]
fn ten_prefabs_that_each_hold_the_next_ten_times() {
    let project = nested_prefabs(10, 10);
    let refusal = capped(&project, 64, "hierarchy --expand").exits(2);
    assert_eq!(refusal.says("more than 500000000 objects").says("--max-objects").stdout, "");
    let lower = format!("hierarchy --max-objects {}", scaled(500_000_000));
    assert_eq!(capped(&project, 512, &lower).exits(0).json()["roots"][0]["name"], "Level0");

    let expanded = capped(&nested_prefabs(5, 10), 64, "hierarchy --expand --format ndjson");
    assert_eq!(expanded.exits(0).stdout.lines().count(), 11_111);
}

#[test]
fn prefabs_nest_256_levels_deep_and_no_deeper() {
    let expanded = |levels| capped(&nested_prefabs(levels, 1), 256, "hierarchy --expand");
    assert_eq!(expanded(256).exits(0).stdout.matches("gameObject").count(), 256);
    expanded(257).exits(2).says("Level0.prefab nests prefabs more than 256 levels deep");
}

#[test]
fn a_model_over_2_gib_is_refused_unread() {
    let project = scene_of([instance(1, "Huge.fbx").to_string()]);
    File::create(project.asset("Assets/Huge.fbx", "")).unwrap().set_len((2 << 30) + 1).unwrap();
    capped(&project, 64, "hierarchy --format ndjson").exits(0).says("larger than 2 GiB");
}

#[test]
fn loops_of_symbolic_links_in_the_project() {
    let project =
        scene_of([instance(1, "Lamp.prefab"), instance(2, "Gone")].map(|it| it.to_string()));
    write(&project, "Assets/Deep/Lamp.prefab", [bare(2, 0, "")]);
    for (link, target) in [("Up", ".."), ("Top", "../.."), ("Here", "."), ("Self", "Self")] {
        symlink(target, project.path(Path::new("Assets/Deep").join(link))).unwrap();
    }
    let roots = &capped(&project, 64, "hierarchy").exits(0).json()["roots"];
    assert_eq!(roots[0]["prefab"]["path"], "Assets/Deep/Lamp.prefab");
    assert!(roots[1]["prefab"]["path"].is_null());
}
