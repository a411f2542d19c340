//! `sceneskim calls`.

use std::fs;

use sceneskim::{CallArgument, ErrorKind, Loader};
use serde_json::json;

use crate::blocks::{event, in_listener, instance, listener, nested, object, reference, script};
use crate::generated::generator::binary::transcode;
use crate::repository::Repository;
use crate::support::{Outcome, Project, command, files_below, guid};

const MENU: &str = "{fileID: 102}";

/// `Panel.prefab` has a Menu, &102, and a Clicker, &103, that calls it.
fn project() -> Project {
    let project = Project::new();
    let class = |heading| format!("using UnityEngine;\nclass {heading} {{}}");
    project.asset("Assets/Screen.cs", class("Screen : MonoBehaviour"));
    project.asset("Assets/Menu.cs", class("Menu : Screen"));
    project.asset("Assets/Clicker.cs", class("Clicker : MonoBehaviour"));
    panel(&project, &event("onClick", &[listener(MENU, "Begin")]));
    project
}

fn panel(project: &Project, fields: &str) {
    let panel = object(100, "Panel").with("MonoBehaviour", &script("Menu.cs"));
    project.yaml("Panel.prefab", &[&panel.with("MonoBehaviour", &(script("Clicker.cs") + fields))]);
}

fn clip(project: &Project, method: &str) {
    let clip = format!(
        "--- !u!74 &7400000\nAnimationClip:\n  m_Name: Walk\n  m_Events:\n  - time: 0.5\n    \
         functionName: {method}\n    data: left\n    floatParameter: 0\n    intParameter: 0\n"
    );
    project.yaml("Walk.anim", &[&clip]);
}

fn model(project: &Project) {
    project.write("Assets/Hero.fbx", "not read");
    let meta = format!(
        "fileFormatVersion: 2\nguid: {}\nModelImporter:\n  animations:\n    clipAnimations:\n    \
         - name: Swing\n      events:\n      - time: 0\n        functionName: Hit\n        \
         data: \n        intParameter: 3\n",
        guid("Hero.fbx")
    );
    project.write("Assets/Hero.fbx.meta", meta);
}

/// The lines of the text, without their file and line.
fn calls(project: &Project, args: &str) -> Vec<String> {
    let text = project.line(format!("calls {args}").trim_end()).stdout;
    text.lines().map(|line| line.split_once("  ").unwrap().1.into()).collect()
}

#[test]
fn a_call_has_the_keys_of_the_contract_and_exits_as_find_does() {
    let project = project();
    let text = fs::read_to_string(project.path("Assets/Panel.prefab")).unwrap();
    let line = 1 + text.lines().position(|line| line.ends_with("Begin")).unwrap();
    let call = json!({
        "file": "Assets/Panel.prefab", "line": line, "path": "Panel", "id": "100",
        "component": "Clicker", "event": "onClick", "target": "Panel", "targetComponent": "Menu",
        "method": "Begin", "argument": null, "enabled": true,
    });
    let found = project.line("calls --format json").exits(0).json();
    assert_eq!(found, json!({"schemaVersion": 1, "calls": [call]}));
    project.line("calls --method End").exits(1).says("SendMessage");
    project.asset("Assets/Lfs.anim", "version https://git-lfs.github.com/spec/v1\n");
    project.line("calls").exits(2).says("Lfs.anim").says("git lfs pull").prints("Begin");
    project.line("calls --method End").exits(2).says("not everything could be read");
}

#[test]
fn overrides_apply_at_any_depth_of_prefabs() {
    let project = project();
    let field = |index, field| in_listener("onClick", index, field);
    let size = "onClick.m_PersistentCalls.m_Calls.Array.size";
    let dialog = instance(200, "Panel.prefab").set(103, &field(0, "m_MethodName"), "Resume");
    project.yaml("Dialog.prefab", &[&dialog]);
    let clicker = nested(200, 103);
    let grown = instance(1, "Dialog.prefab")
        .set(clicker, size, 2)
        .point(clicker, &field(1, "m_Target"), "{fileID: 10}")
        .set(clicker, &field(1, "m_MethodName"), "SetActive")
        .set(clicker, &field(1, "m_Mode"), 6)
        .set(clicker, &field(1, "m_CallState"), 2)
        .set(clicker, &field(5, "m_MethodName"), "PastTheEnd")
        .set(999, &field(0, "m_MethodName"), "Stale");
    let emptied = instance(2, "Panel.prefab").set(103, size, 0);
    let removed = instance(3, "Panel.prefab").remove_component(103);
    project.yaml("S.unity", &[&grown, &emptied, &removed, &object(10, "Door")]);
    assert_eq!(
        calls(&project, "Assets/S.unity"),
        [
            "Dialog  Clicker.onClick  → Menu.Resume() on Dialog",
            "Dialog  Clicker.onClick  → GameObject.SetActive(false) on Door",
        ]
    );
    project.line("calls Assets/S.unity --method Begin").exits(1);
}

#[test]
fn an_override_on_a_missing_source_is_still_listed() {
    let project = project();
    let blind =
        instance(1, "Gone.prefab").set(7, &in_listener("onClick", 0, "m_MethodName"), "End");
    project.yaml("S.unity", &[&blind]);
    let found = project.line("calls --method Menu.End --format ndjson").exits(0).says("is missing");
    assert_eq!(found.lines()[0]["component"], json!(null));
}

#[test]
fn events_are_found_in_nested_fields_in_assets_and_in_old_layouts() {
    let project = project();
    let inner = event("callback", &[listener(MENU, "Hover")]).replace('\n', "\n  ");
    let old = "onOld:\n  m_PersistentListeners:\n    m_Listeners:\n    - instance: {fileID: 102}\n      \
               methodName: Load\n      mode: 3\n      arguments:\n        intArgument: 4\n      enabled: 0";
    panel(&project, &format!("entries:\n- id: 1\n  {}\n{old}", inner.trim_end()));
    let fields = script("Signal.cs").replace("m_Name: ", "m_Name: Won")
        + &event("raised", &[listener(&reference(102, "Panel.prefab"), "Cheer")]);
    project
        .yaml("Won.asset", &[&crate::blocks::component(11_400_000, 0, "MonoBehaviour", &fields)]);
    project.asset("Assets/Signal.cs", "class Signal : UnityEngine.ScriptableObject {}");
    assert_eq!(
        calls(&project, ""),
        [
            "Panel  Clicker.entries[0].callback  → Menu.Hover() on Panel",
            "Panel  Clicker.onOld  → Menu.Load(4) on Panel  (off)",
            "Won  Signal.raised  → Menu.Cheer() on Assets/Panel.prefab",
        ]
    );
}

#[test]
fn animation_events_come_from_clips_and_from_models() {
    let project = project();
    clip(&project, "Step");
    model(&project);
    assert_eq!(
        calls(&project, "Assets/Hero.fbx Assets/Walk.anim"),
        ["Swing  AnimationClip.events  → Hit(3)", "Walk  AnimationClip.m_Events  → Step(\"left\")"]
    );
    // Any class may be on the object that plays a clip.
    project.line("calls --method Menu.Hit").exits(0).prints("Assets/Hero.fbx.meta:9");
    project.edit("Assets/Hero.fbx.meta", "    - name", "<<<<<<< HEAD\n    - name");
    project.line("calls --method Hit").exits(2).says("Hero.fbx.meta:");
}

#[test]
fn a_method_is_named_alone_or_with_any_class_that_its_target_is() {
    let project = project();
    panel(&project, &event("onClick", &[listener(MENU, "Begin"), listener(MENU, "set_Title")]));
    for name in ["Begin", "Begin()", "B*", "Menu.Begin", "Screen.Begin", "Title", "set_Title"] {
        assert_eq!(calls(&project, &format!("--method {name}")).len(), 1, "{name}");
    }
    for name in ["begin", "Clicker.Begin"] {
        project.run(["calls", "--method", name]).exits(1);
    }
}

#[test]
fn the_encoding_does_not_change_the_answer() {
    let made = || {
        let project = project();
        let renamed = in_listener("onClick", 0, "m_MethodName");
        project.yaml("S.unity", &[&instance(1, "Panel.prefab").set(103, &renamed, "End")]);
        clip(&project, "Step");
        model(&project);
        project
    };
    let resaved = |resave: &dyn Fn(&str) -> Vec<u8>| {
        let project = made();
        for file in files_below(&project.path("Assets")) {
            fs::write(&file, resave(&fs::read_to_string(&file).unwrap())).unwrap();
        }
        project
    };
    let expected = made().line("calls").exits(0);
    assert_eq!(expected.stdout.lines().count(), 4);
    assert_eq!(resaved(&|text| text.replace('\n', "\r\n").into()).line("calls"), expected);
    assert_eq!(resaved(&|text| format!("\u{feff}{text}").into()).line("calls"), expected);
    let binary = resaved(&|text| match text.starts_with("%YAML") {
        true => transcode(text.as_bytes(), 22).bytes(),
        false => text.into(),
    });
    assert_eq!(calls(&binary, ""), calls(&made(), ""));

    let project = made();
    let mut piped = command();
    piped.current_dir(project.path("")).args(["calls", "-", "--stdin-path", "Assets/S.unity"]);
    let piped = Outcome::of(&mut piped, &fs::read(project.path("Assets/S.unity")).unwrap());
    assert_eq!(piped, project.line("calls Assets/S.unity").exits(0));
}

#[test]
fn a_revision_needs_no_working_tree() {
    let project = project();
    clip(&project, "Step");
    model(&project);
    let lines = ["calls", "find Assets --component AnimationClip", "inspect Assets/Walk.anim"];
    let expected = lines.map(|line| project.line(line).exits(0));
    let Repository(project) = Repository::of(project);
    fs::remove_dir_all(project.path("Assets")).unwrap();
    assert_eq!(lines.map(|line| project.line(&format!("{line} --rev HEAD"))), expected);
}

#[test]
fn the_library_goes_on_past_a_file_that_fails() {
    let project = project();
    project.asset("Assets/Empty.prefab", "");
    model(&project);
    let (mut arguments, mut errors) = (Vec::new(), Vec::new());
    let each = |outcome: sceneskim::Result<sceneskim::Call>| {
        match outcome {
            Ok(call) => arguments.push(call.argument),
            Err(error) => errors.push(error.kind()),
        }
        Ok(())
    };
    Loader::new().calls(&[project.path("Assets")], None, each).unwrap();
    assert_eq!(arguments, [Some(CallArgument::Int(3)), None]);
    assert_eq!(errors, [ErrorKind::Foreign]);
}
