//! References to objects that their assets do not hold.

use super::{complete, faults};
use crate::blocks::{fbx, instance, loose, nested, object, reference};
use crate::support::{Project, guid};

/// The severity of the finding on a reference, if there is one.
fn verdict(project: &Project, id: i64, asset: &str) -> Option<String> {
    let light = object(10, "A").with("Light", &format!("m_Cookie: {}", reference(id, asset)));
    let found = faults(project, &[&light]).pop()?;
    Some(found.split_once(" missing-subasset ").unwrap().0.into())
}

#[test]
fn a_prefab_holds_its_own_objects_and_those_of_its_instances() {
    let project = complete();
    project.yaml("Bulb.prefab", &[&object(-70, "Bulb")]);
    project.yaml("Lamp.prefab", &[&instance(5000, "Bulb.prefab")]);
    project.yaml("Red.prefab", &[&instance(90_000, "Lamp.prefab")]);
    let deep = |id| nested(90_000, nested(5000, id));
    for (id, asset) in
        [(-70, "Bulb.prefab"), (100_100_000, "Bulb.prefab"), (deep(-69), "Red.prefab")]
    {
        assert_eq!(verdict(&project, id, asset), None, "{id}");
    }
    for (id, asset) in [(100_000, "Bulb.prefab"), (deep(7), "Red.prefab"), (-70, "Red.prefab")] {
        assert_eq!(verdict(&project, id, asset).as_deref(), Some("error"), "{id}");
    }
}

#[test]
fn what_cannot_be_read_whole_proves_nothing() {
    let project = complete();
    project.asset("Assets/Tree.fbx", fbx(&[(0, "Trunk", [0, 0, 0])]));
    project.yaml("OfModel.prefab", &[&instance(5000, "Tree.fbx")]);
    project.yaml("OfNothing.prefab", &[&instance(5000, "Gone.prefab")]);
    project.yaml("Loop.prefab", &[&instance(5000, "Loop.prefab"), &instance(6000, "Loop.prefab")]);
    project.yaml("Damaged.prefab", &[&object(10, "A"), &"--- !u!1 &x\nGameObject:\n"]);
    project.asset("Assets/Pointer.prefab", "version https://git-lfs.github.com/spec/v1\n");
    for asset in [
        "Tree.fbx",
        "OfModel.prefab",
        "OfNothing.prefab",
        "Loop.prefab",
        "Damaged.prefab",
        "Pointer.prefab",
    ] {
        assert_eq!(verdict(&project, 7, asset), None, "{asset}");
    }
}

#[test]
fn an_assets_main_object_goes_by_any_class() {
    let project = complete();
    project.yaml("Meshes.asset", &[&loose(5, "Mesh", "m_Name: A"), &loose(6, "Mesh", "m_Name: B")]);
    let verdicts = [4_300_000, 6, 7].map(|id| verdict(&project, id, "Meshes.asset"));
    assert_eq!(verdicts, [None, None, Some("error".into())]);
}

#[test]
fn a_sprite_is_there_while_its_name_is() {
    let project = complete();
    let lacks = |importer: &str, ids: &[i64]| -> Vec<i64> {
        project.asset("Assets/Sheet.png", "");
        let meta = format!("guid: {}\nTextureImporter:\n{importer}", guid("Sheet.png"));
        project.write("Assets/Sheet.png.meta", meta.replace('\n', "\r\n"));
        let is_lacking = |&id: &i64| {
            verdict(&project, id, "Sheet.png").inspect(|it| assert_eq!(it, "warning")).is_some()
        };
        ids.iter().copied().filter(is_lacking).collect()
    };
    let sheet = "  spriteMode: 2\n  sprites:\n  - name: Run\n";
    assert_eq!(lacks("  spriteMode: 0\n", &[2_800_000, 21_300_000]), [21_300_000]);
    assert_eq!(lacks("  spriteMode: 1\n", &[21_300_000, 5]), [5]);
    let old = format!("  fileIDToRecycleName:\n    21300000: Run\n    21300002: Idle\n{sheet}");
    assert_eq!(lacks(&old, &[21_300_000, 21_300_002]), [21_300_002]);
    let entry = |id, name| format!("  - first:\n      213: {id}\n    second: {name}\n");
    let new = format!("{}{}{sheet}    internalID: -7\n", entry(5, "Run"), entry(6, "Idle"));
    assert_eq!(lacks(&new, &[5, 6, -7, 21_300_000]), [6, 21_300_000]);
    let (fire_2, other) = (2_333_874_723_133_794_383, 7_419_590_508_823_533_442);
    assert_eq!(lacks(&new.replace("Run", "Fire_2"), &[5, fire_2, other]), [other]);
}
