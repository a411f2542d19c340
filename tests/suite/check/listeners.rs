//! Listeners whose method is gone.

use super::{complete, faults};
use crate::blocks::{Object, event, in_listener, instance, listener, object, reference, script};
use crate::support::Project;

const GONE: &str = "error missing-method Crane: m_MethodName: Raise";

fn project(crane: &str) -> Project {
    let project = complete();
    let source = |name, text: &str| project.asset(name, format!("using UnityEngine;\n{text}"));
    source("Assets/Lever.cs", "class Lever : MonoBehaviour { public Events.UnityEvent pulled; }");
    source("Assets/Machine.cs", "class Machine : MonoBehaviour { void Stop() {} }");
    source("Assets/Crane.cs", crane);
    project
}

/// A Crane, &102, and a Lever, &103.
fn crane(fields: &str) -> Object {
    let crane = object(100, "Crane").with("MonoBehaviour", &script("Crane.cs"));
    crane.with("MonoBehaviour", &(script("Lever.cs") + fields))
}

fn pulled(method: &str) -> String {
    event("pulled", &[listener("{fileID: 102}", method)])
}

#[test]
fn a_method_may_be_private_inherited_a_setter_or_the_engines() {
    let project = project("class Crane : Machine { void Lift() {} public int Load { get; set; } }");
    for method in ["Lift", "Stop", "set_Load", "set_enabled", "SendMessage", ""] {
        assert_eq!(faults(&project, &[&crane(&pulled(method))]), [""; 0], "{method}");
    }
    assert_eq!(faults(&project, &[&crane(&pulled("Raise"))]), [GONE]);
    project.line("check Assets").exits(1).prints("pulled calls Raise, which Crane does not have");
    project.line("check Assets --allow missing-method").exits(0);
}

#[test]
fn a_class_that_cannot_be_read_in_full_proves_nothing() {
    for source in [
        "class Crane : Vendor.Rig {}",
        "class Crane : UnityEngine.UI.Button {}",
        "partial class Crane : Machine {}",
        "partial class Crane : Machine {} partial class Crane {}",
        "class Crane : Machine { void Lift() {",
        "class Crane :\n#if A\nMachine\n#else\nVendor.Rig\n#endif\n{}",
        "class Crane : Machine {\n#if A\n#else\nvoid Raise() {}\n#endif\n}",
        "class Crane : Machine {} namespace Other { class Machine { void Raise() {} } }",
        "",
    ] {
        assert_eq!(faults(&project(source), &[&crane(&pulled("Raise"))]), [""; 0], "{source}");
    }
}

#[test]
fn a_listener_that_may_never_run_is_no_error() {
    let project = project("class Crane : Machine {}");
    let with = |fields: &str| faults(&project, &[&crane(fields)]);
    let warning = GONE.replace("error", "warning");
    assert_eq!(with(&pulled("Raise").replace("m_CallState: 2", "m_CallState: 0")), [&*warning]);
    assert_eq!(with(&pulled("Raise").replace("pulled", "noLongerAField")), [""; 0]);
    assert_eq!(with(&format!("m_NotificationBehavior: 0\n{}", pulled("Raise"))), [""; 0]);
    assert_eq!(with(&format!("m_NotificationBehavior: 2\n{}", pulled("Raise"))), [GONE]);
    std::fs::remove_file(project.path("Assets/Lever.cs.meta")).unwrap();
    assert!(with(&pulled("Raise")).contains(&warning));
}

#[test]
fn an_override_is_judged_where_it_is_written() {
    let project = project("class Crane : Machine {}");
    project.yaml("Crane.prefab", &[&crane(&pulled("Stop"))]);
    let (method, target) =
        (in_listener("pulled", 0, "m_MethodName"), in_listener("pulled", 0, "m_Target"));
    let placed = || instance(1, "Crane.prefab");
    let renamed = placed().set(103, &method, "Raise");
    assert_eq!(faults(&project, &[&renamed]), ["error missing-method Crane: value: Raise"]);
    assert_eq!(faults(&project, &[&renamed.clone().remove_component(103)]), [""; 0]);
    assert_eq!(faults(&project, &[&renamed.set(103, "m_NotificationBehavior", 0)]), [""; 0]);

    let other = object(10, "Other").with("MonoBehaviour", &script("Lever.cs"));
    assert_eq!(
        faults(&project, &[&placed().point(103, &target, "{fileID: 12}"), &other]),
        ["error missing-method Crane: objectReference: {fileID: 12}"]
    );
}

#[test]
fn a_target_may_be_inside_an_instance_or_in_another_file() {
    let project = project("class Crane : Machine {}");
    project.yaml("Crane.prefab", &[&crane("")]);
    let stripped = format!(
        "--- !u!114 &2 stripped\nMonoBehaviour:\n  m_CorrespondingSourceObject: {}\n  \
         m_PrefabInstance: {{fileID: 1}}\n",
        reference(102, "Crane.prefab")
    );
    for target in ["{fileID: 2}", &reference(102, "Crane.prefab")] {
        let pulled = event("pulled", &[listener(target, "Stop"), listener(target, "Raise")]);
        let lever = object(10, "Lever").with("MonoBehaviour", &(script("Lever.cs") + &pulled));
        assert_eq!(
            faults(&project, &[&instance(1, "Crane.prefab"), &stripped, &lever]),
            ["error missing-method Lever: m_MethodName: Raise"]
        );
    }
}
