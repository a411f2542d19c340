//! Instances of models. The importer's own rules are tested beside it.

use serde_json::json;

use super::load;
use crate::blocks::{fbx, imported, instance, nested, object};
use crate::support::{Project, guid};

const ROOT: i64 = 919_132_149_155_446_097;
const ROOT_TRANSFORM: i64 = -8_679_921_383_154_817_045;
const BY_PATH: &str =
    "  meshes:\n    fileIdsGeneration: 2\n    useFileScale: 1\n  animationType: 0\n";

fn with_model(name: &str, content: impl AsRef<[u8]>, settings: &str) -> Project {
    let project = Project::new();
    project.write(format!("Assets/{name}"), content);
    let meta = format!("fileFormatVersion: 2\nguid: {}\nModelImporter:\n{settings}", guid(name));
    project.write(format!("Assets/{name}.meta"), meta);
    project
}

/// `Crane.fbx` has one top node with two children, of which `Arm_10` has a child.
fn crane(settings: &str) -> Project {
    let arm = (1, "Arm_10", [100, 200, 300]);
    let nodes = [(0, "Base", [0; 3]), arm, (1, "Arm_2", [0; 3]), (2, "Hook", [0, -50, 0])];
    with_model("Crane.fbx", fbx(&nodes), settings)
}

/// The deep sibling index of an object that hangs on the transform `anchor` of `source`.
fn index_on(project: &Project, source: &str, anchor: i64) -> String {
    let holder = instance(7, source).transform(8, anchor).add_object(anchor, -1, 101);
    load(project, &[&holder, &object(100, "X").under(8)]).attached()
}

fn tree(project: &Project, source: &str) -> String {
    load(project, &[&instance(7, source)]).tree()
}

#[test]
fn a_single_top_node_becomes_the_root_and_children_are_sorted_by_number() {
    let scene = load(&crane(BY_PATH), &[&instance(7, "Crane.fbx")]);
    assert_eq!(scene.tree(), "Crane(Arm_2 Arm_10(Hook))");
    assert_eq!(scene.components("Crane"), "Transform MeshFilter MeshRenderer");
    assert_eq!(scene.at("Crane/Arm_2")["fromModel"], true);
}

#[test]
fn the_meta_can_keep_the_top_node_and_the_order_of_the_file() {
    let project = crane("  meshes:\n    preserveHierarchy: 1\n    sortHierarchyByName: 0\n");
    assert_eq!(tree(&project, "Crane.fbx"), "Crane(Base(Arm_10(Hook) Arm_2))");
}

#[test]
fn several_top_nodes_get_a_root() {
    let project = with_model("Two.fbx", fbx(&[(0, "B", [0; 3]), (0, "A", [0; 3])]), BY_PATH);
    assert_eq!(tree(&project, "Two.fbx"), "Two(A B)");
}

#[test]
fn an_obj_has_a_child_for_each_group() {
    for (groups, wanted) in
        [("o Thing\nf 1 1 1\n", "Rock(default)"), ("g Top\nf 1 1 1\n", "Rock(Top)")]
    {
        let project = with_model("Rock.obj", format!("v 0 0 0\n{groups}"), BY_PATH);
        assert_eq!(tree(&project, "Rock.obj"), wanted);
    }
}

#[test]
fn ids_are_hashes_of_paths_in_generation_2() {
    let (project, hook) =
        (crane(BY_PATH), imported("Transform->//RootNode/root/Arm_10/Hook/Transform"));
    assert_eq!(index_on(&project, "Crane.fbx", ROOT_TRANSFORM), "X@2");
    assert_eq!(index_on(&project, "Crane.fbx", hook), "X@1-0-0");
}

#[test]
fn ids_are_hashes_of_names_in_generation_1() {
    let project = crane("  meshes:\n    fileIdsGeneration: 1\n");
    assert_eq!(index_on(&project, "Crane.fbx", -4_216_859_302_048_453_862), "X@2");
    assert_eq!(index_on(&project, "Crane.fbx", imported("Transform->Hook")), "X@1-0-0");
}

#[test]
fn a_table_in_the_meta_beats_the_hashes() {
    let old = "  fileIDToRecycleName:\n    400000: Hook\n    400002: //RootNode\n";
    let new = "  internalIDToNameTable:\n  - first:\n      4: 400000\n    second: Hook\n  \
        - first:\n      4: 400002\n    second: //RootNode\n";
    for table in [old, new] {
        let project = crane(&format!("{table}{BY_PATH}"));
        assert_eq!(index_on(&project, "Crane.fbx", 400_000), "X@1-0-0");
        assert_eq!(index_on(&project, "Crane.fbx", 400_002), "X@2");
    }
}

#[test]
fn a_deep_index_passes_through_a_variant_of_a_model() {
    let (project, hook) =
        (crane(BY_PATH), imported("Transform->//RootNode/root/Arm_10/Hook/Transform"));
    let variant =
        instance(1000, "Crane.fbx").remove_object(imported("GameObject->//RootNode/root/Arm_2"));
    project.yaml("Variant.prefab", &[&variant]);
    assert_eq!(index_on(&project, "Variant.prefab", nested(1000, hook)), "X@0-0-0");
}

#[test]
fn positions_are_mirrored_and_in_metres() {
    let moved = instance(7, "Crane.fbx").set(ROOT_TRANSFORM, "m_LocalPosition.x", 10);
    let scene = load(&crane(BY_PATH), &[&moved]);
    assert_eq!(scene.at("Crane/Arm_10")["position"], json!([-1, 2, 3]));
    assert_eq!(scene.at("Crane/Arm_10/Hook")["worldPosition"], json!([9, 1.5, 3]));
}

#[test]
fn a_rig_gives_the_root_an_animator() {
    let scene = load(&crane("  animationType: 2\n"), &[&instance(7, "Crane.fbx")]);
    assert_eq!(scene.components("Crane"), "Transform MeshFilter MeshRenderer Animator");
    assert_eq!(scene.components("Crane/Arm_2"), "Transform MeshFilter MeshRenderer");
}

#[test]
fn an_unreadable_model_keeps_the_name_flag_and_place_of_its_root() {
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    for (name, content) in [("Lfs.fbx", pointer), ("Cut.fbx", "Kaydara"), ("Art.blend", "BLENDER")]
    {
        let holder = instance(7, name).set(99, "m_Name", "Part").set(ROOT, "m_Name", "Hero");
        let holder =
            ["x", "y", "z"].iter().fold(holder.set(ROOT, "m_IsActive", 0), |holder, axis| {
                holder.set(ROOT_TRANSFORM, &format!("m_LocalPosition.{axis}"), 4)
            });
        let scene = load(&with_model(name, content, BY_PATH), &[&holder]);
        let found = ["kind", "active", "worldPosition"].map(|key| &scene.at("Hero")[key]);
        assert_eq!(json!(found), json!(["prefabInstance", false, [4, 4, 4]]), "{name}");
        assert_eq!(scene.codes(), "unreadable-prefab");
    }
}

/// A model of `testdata/models`.
fn with_sample(name: &str) -> Project {
    with_model(name, std::fs::read(format!("testdata/models/{name}")).unwrap(), BY_PATH)
}

#[test]
fn blend_dae_and_3ds_files_have_objects_and_ids_as_fbx_files_do() {
    for (name, wanted, anchor, index) in [
        ("Stage.blend", "Stage(Camera Crate.001 Lamp)", "/Crate.001", "X@1-0"),
        ("Cart.dae", "Cart(Axle(Wheel 1) Wheel)", "/Axle/Wheel 1", "X@0-0-0"),
        ("Flag.3ds", "Flag", "", "X@0"),
    ] {
        let project = with_sample(name);
        assert_eq!(tree(&project, name), wanted);
        let anchor = imported(&format!("Transform->//RootNode/root{anchor}/Transform"));
        assert_eq!(index_on(&project, name, anchor), index);
    }
}

#[test]
fn a_model_with_no_confirmed_rule_stays_collapsed_and_says_why() {
    let project = with_sample("Parented.blend");
    project.yaml("Main.unity", &[&instance(7, "Parented.blend")]);
    let scene = project.run(["hierarchy", "Assets/Main.unity", "--expand"]).exits(0).json();
    assert_eq!(scene["roots"][0]["kind"], "prefabInstance");
    let warning = scene["diagnostics"][0].to_string();
    for part in
        ["unreadable-prefab", "Parented.blend: object `Arm` has a parent", "export it as FBX"]
    {
        assert!(warning.contains(part), "{warning}");
    }
}

#[test]
fn the_meshes_of_these_formats_are_not_measured() {
    let outcome = with_sample("Cart.dae").run(["geometry", "derive", "Assets/Cart.dae"]);
    outcome.exits(2).says("its meshes are unknown").says("export it as FBX");
}

#[test]
fn an_override_replaces_one_material_and_the_others_stay() {
    let faces = "g Box\nusemtl A\nf 1\nusemtl B\nf 1\nusemtl C\nf 1\n";
    let project = with_model("Crate.obj", faces, BY_PATH);
    let renderer = imported("MeshRenderer->//RootNode/root/Box/MeshRenderer");
    let painted = instance(7, "Crate.obj").set(renderer, "m_Materials.Array.data[0]", "");
    let painted = painted.set(renderer, "m_Materials.Array.data[5]", "");
    let resized = instance(9, "Crate.obj").set(renderer, "m_Materials.Array.size", 2);
    project.yaml("Main.unity", &[&painted, &instance(8, "Crate.obj"), &resized]);
    let count = |len| {
        let condition = format!("MeshRenderer.m_Materials.Array.size={len}");
        project.run(["find", "Assets/Main.unity", "--where", &condition]).stdout.lines().count()
    };
    assert_eq!([1, 2, 3].map(count), [0, 1, 2]);
}
