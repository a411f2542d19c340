use std::path::Path;

use proptest::prelude::*;

use super::support::*;
use crate::base::ErrorKind;
use crate::geometry::Bounds;
use crate::project::model::{Detail, Model, ModelFormat, known_ids};
use crate::unity::{FileId, KnownId};

#[test]
fn hashes_of_paths_equal_those_in_real_scenes() {
    let model =
        fbx(&[(0, "Rock", "Mesh"), (1, "a:b c", "Null")], "  meshes:\n    fileIdsGeneration: 2\n");
    let root = [
        919132149155446097,
        -8679921383154817045,
        -5754084199372789682,
        -7511558181221131132,
        5866666021909216657,
    ];
    assert_eq!(ids(&model.nodes[0]), root);
    assert_eq!(model.nodes[1].id.0, hash("Type:GameObject->//RootNode/root/a:b c0"));
    assert_eq!(model.meshes[0].id.0, hash("Type:Mesh->Rock0"));

    let model = try_model(ModelFormat::Obj, "v 0 0 0\nf 1 1 1", BY_PATH).unwrap();
    assert_eq!(ids(&model.nodes[1])[1], 1151388028547126963);
    assert_eq!(model.meshes[0].id.0, -2432090755550338912);
}

#[test]
fn hashes_of_names_count_repeats() {
    let parts = [(0, "Rock", "Mesh"), (1, "A", "Null"), (2, "A", "Null")];
    let model = fbx(&parts, "  meshes:\n    nodeNameCollisionStrategy: 1\n");
    let root = ids(&model.nodes[0]);
    assert_eq!(
        [root[0], root[1], root[3]],
        [-927199367670048503, -4216859302048453862, -1504981713932161579]
    );
    assert_eq!(ids(&model.nodes[1]), [hash("Type:GameObject->A0"), hash("Type:Transform->A0")]);
    assert_eq!(ids(&model.nodes[2]), [hash("Type:GameObject->A1"), hash("Type:Transform->A1")]);
}

#[test]
fn either_table_wins_over_a_hash() {
    let old = "  fileIDToRecycleName:\n    100000: Blade\n    100002: //RootNode\n    \
               100004: Gone\n    400002: //RootNode\n    4300000: Blade\n";
    let entry = |class, id, name| format!("  - first:\n      {class}: {id}\n    second: {name}\n");
    let new = [
        (1, 100000, "Blade"),
        (1, 100002, "//RootNode"),
        (4, 400002, "//RootNode"),
        (43, 4300000, "Blade"),
    ];
    let new = new.map(|(class, id, name)| entry(class, id, name)).concat();
    for table in [old.to_owned(), format!("  internalIDToNameTable:\n{new}")] {
        let settings = table + BY_PATH;
        let model = fbx(&[(0, "Sword", "Null"), (1, "Blade", "Mesh")], &settings);
        assert_eq!(ids(&model.nodes[0]), [100002, 400002]);
        let transform = hash("Type:Transform->//RootNode/root/Blade/Transform0");
        assert_eq!(ids(&model.nodes[1])[..2], [100000, transform]);
        assert_eq!(model.meshes[0].id.0, 4300000);

        let known = known_ids(meta(&settings).as_bytes());
        assert!(known.contains(&(FileId(100002), KnownId::RootObject)));
        assert!(known.contains(&(FileId(400002), KnownId::RootTransform)));
        assert!(known.contains(&(FileId(100000), KnownId::Other)));
        assert!(!known.contains(&(FileId(100000), KnownId::RootObject)));
    }
}

#[test]
fn without_a_meta_the_roots_of_all_schemes_are_known() {
    let of = |kind| {
        known_ids(b"").into_iter().filter(move |&(_, known)| known == kind).map(|(id, _)| id.0)
    };
    assert!(of(KnownId::RootObject).eq([100000, -927199367670048503, 919132149155446097]));
    assert!(of(KnownId::RootTransform).eq([400000, -4216859302048453862, -8679921383154817045]));
}

#[test]
fn a_single_top_node_becomes_the_root_unless_something_keeps_it() {
    let parts = [(0, "Top", "Null"), (1, "Leaf", "Null"), (0, "Producer Top", "Camera")];
    let extra = "  humanDescription:\n    hasExtraRoot: 1\n";
    let unused = format!("{extra}  avatarSetup: 0\n  addHumanoidExtraRootOnlyWhenUsingAvatar: 1\n");
    for settings in ["", &unused, "  animationType: 3\n  humanDescription:\n    hasExtraRoot: 0\n"]
    {
        assert_eq!(tree(&fbx(&parts, settings)), "File(Leaf)", "{settings}");
    }
    for settings in ["  meshes:\n    preserveHierarchy: 1\n", extra, "  animationType: 3\n"] {
        assert_eq!(tree(&fbx(&parts, settings)), "File(Top(Leaf))", "{settings}");
    }
    assert_eq!(tree(&fbx(&[(0, "Hips", "LimbNode")], "")), "File(Hips)");
}

#[test]
fn children_are_sorted_as_a_person_would() {
    let parts = ["B10", "c", "b2", "A"].map(|name| (0, name, "Null"));
    assert_eq!(tree(&fbx(&parts, "")), "File(A,b2,B10,c)");
    assert_eq!(tree(&fbx(&parts, "  meshes:\n    sortHierarchyByName: 0\n")), "File(B10,c,b2,A)");
}

#[test]
fn names_collide_across_the_file_or_among_siblings() {
    let parts = [(0, "B"), (0, "A"), (1, "W"), (2, "W"), (2, "W"), (2, "W"), (2, "W 1")];
    let parts = parts.map(|(parent, name)| (parent, name, "Null"));
    let unsorted = "  meshes:\n    sortHierarchyByName: 0\n";
    assert_eq!(tree(&fbx(&parts, unsorted)), "File(B(W 4),A(W,W 2,W 3,W 1))");
    let siblings = format!("{unsorted}    nodeNameCollisionStrategy: 1\n");
    assert_eq!(tree(&fbx(&parts, &siblings)), "File(B(W),A(W,W 3,W 2,W 1))");
}

#[test]
fn components_follow_the_node_and_the_settings() {
    let parts = [(0, "A_LOD0", "Mesh"), (0, "B", "Skin"), (0, "C", "Camera"), (0, "D", "Light")];
    let added = |settings| -> Vec<_> {
        fbx(&parts, settings).nodes.iter().map(|node| classes(node)[1..].join(" ")).collect()
    };
    let all = "  meshes:\n    addColliders: 1\n    importCameras: 1\n    importLights: 1\n";
    let mesh = "MeshFilter MeshRenderer";
    let collider = "MeshFilter MeshRenderer MeshCollider";
    assert_eq!(
        added(all),
        ["Animator LODGroup", collider, "SkinnedMeshRenderer", "Camera", "Light"]
    );
    assert_eq!(added("  animationType: 0\n"), ["LODGroup", mesh, mesh, "", ""]);
    assert_eq!(added("  animationType: 1\n")[0], "Animation LODGroup");
    assert_eq!(added("  avatarSetup: 0\n")[0], "LODGroup");
}

#[test]
fn placements_and_meshes_are_mirrored_and_scaled() {
    let properties = "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",100,200,300\n\
                      P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,90,0\n\
                      P: \"Visibility\", \"Visibility\", \"\", \"A\",0";
    let settings = "  meshes:\n    globalScale: 2\n    useFileScale: 1\n    importVisibility: 1\n";
    let text = fbx_with(&[(0, "Rock", "Mesh")], properties);
    let Model { nodes, meshes, .. } = try_model(ModelFormat::Fbx, &text, settings).unwrap();
    assert_eq!(nodes[0].placement.position(false), Some([-2.0, 4.0, 6.0]));
    assert_eq!(nodes[0].placement.rotation(), Some([0.0, -HALF, 0.0, HALF]));
    assert!(!nodes[0].visible);
    assert_eq!(meshes[0].bounds, Bounds { min: [-2.0, 0.0, 0.0], max: [0.0, 4.0, 6.0] });
}

#[test]
fn an_obj_has_a_child_for_each_group_with_faces() {
    let text = "o Ignored\r\nv 1 2 3\r\nv -4 5 6\nv 0 0 9\nf 1 1 1\ng Empty\n\
                g Left  Wing\nf 1/1/1 2//1 1 # a comment\ng Tail\nf 1 1 1\ng Left Wing\nf -1 -1 -1";
    let model = try_model(ModelFormat::Obj, text, BY_PATH).unwrap();
    assert_eq!(tree(&model), "File(default,Left_Wing,Tail)");
    assert_eq!(model.meshes[1].bounds, Bounds { min: [-1.0, 0.0, 3.0], max: [4.0, 5.0, 9.0] });
}

#[test]
fn an_obj_group_has_a_submesh_for_each_material_of_its_faces() {
    let text = "g A\nf 1\nusemtl Unused\nusemtl Wood\nf 1\ng B\nf 1\nusemtl Iron\nf 1\n\
                usemtl Wood\r\nf 1\ng C\nf 1\n";
    let model = nodes_of(ModelFormat::Obj, text.as_bytes(), "").unwrap();
    assert!(model.nodes.iter().map(|node| node.submeshes).eq([None, Some(2), Some(2), Some(1)]));
}

#[test]
fn what_cannot_be_read_says_why() {
    let kind = |format, text: &str, settings| try_model(format, text, settings).unwrap_err().kind();
    assert_eq!(
        kind(ModelFormat::Fbx, "version https://git-lfs.github.com/spec/v1\n", ""),
        ErrorKind::LfsPointer
    );
    assert_eq!(kind(ModelFormat::Fbx, "", ""), ErrorKind::Malformed);
    assert_eq!(kind(ModelFormat::Fbx, "This is no model.", ""), ErrorKind::Malformed);
    assert_eq!(kind(ModelFormat::Obj, "This is no model.", ""), ErrorKind::Malformed);
    assert_eq!(try_model(ModelFormat::Obj, "v 0 0 0\nf 1 2 1", "").unwrap_err().line(), Some(2));
    let error = try_model(ModelFormat::Obj, "", "  meshes:\n    globalScale: big\n").unwrap_err();
    assert!(error.to_string().contains(".meta is damaged at line 4"), "{error}");

    let chain: Vec<_> = (0..2000).map(|parent| (parent, "Link", "Null")).collect();
    assert_eq!(kind(ModelFormat::Fbx, &fbx_with(&chain, ""), ""), ErrorKind::Limit);
    let kind = |file| {
        Model::open(&crate::files::Disk, Path::new(file), b"", Detail::Nodes).unwrap_err().kind()
    };
    assert_eq!(kind("Ship.max"), ErrorKind::Foreign);
    assert_eq!(kind("Absent.FBX"), ErrorKind::Io);
}

proptest! {
    #[test]
    fn damage_gives_an_error_or_a_tree(at: prop::sample::Index, byte in 0_u8..128, cut: bool) {
        let damage = |text: &str| {
            let (before, after) = text.split_at(at.index(text.len()));
            format!("{before}{}{}", char::from(byte), if cut { "" } else { &after[1..] })
        };
        let sound = fbx_with(&[(0, "A", "Mesh"), (1, "B", "Skin")], "");
        let outcomes = [
            try_model(ModelFormat::Fbx, &damage(&sound), BY_PATH),
            try_model(ModelFormat::Fbx, &sound, &damage(BY_PATH)),
            try_model(ModelFormat::Obj, &damage("v 1 2 3\ng A\nf 1 -1 1/1\n"), BY_PATH),
        ];
        outcomes.iter().flatten().for_each(assert_is_tree);
    }
}
