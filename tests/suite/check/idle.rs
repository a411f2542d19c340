//! What keeps a healthy project quiet: references that Unity never uses, and absent packages.

use super::{complete, listed};
use crate::blocks::{STANDARD_SHADER, component, loose, material, object, reference, script};
use crate::support::{Project, guid};

/// `UniversalRendererData.cs` and `Lit.shader` of the Universal Render Pipeline.
const RENDERER: &str = "{fileID: 11500000, guid: de640fe3d0db1804a85f9fc8f5cadab6, type: 3}";
const LIT: &str = "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}";

fn severities(project: &Project, name: &str, block: &str) -> String {
    let findings =
        sceneskim::check::Checker::new().findings([project.yaml(name, &[&block])]).unwrap();
    findings.iter().map(|found| found.severity.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_slot_counts_only_if_the_shader_has_it() {
    let project = complete();
    project.asset("Assets/Flat.shader", "Properties { _MainTex (\"\", 2D) _BumpMapScale }");
    let slots = [("_MainTex", "A.png"), ("_BumpMap", "B.png"), ("_Ramp", "C.png")];
    let with = |shader: &str| severities(&project, "A.mat", &material(shader, &slots));
    assert_eq!(with(&reference(4_800_000, "Flat.shader")), "error warning warning");
    assert_eq!(with(STANDARD_SHADER), "error error warning");
    assert_eq!(with(&STANDARD_SHADER.replace("46", "200")), "error warning warning");
    let pair = |name| {
        format!(
            "  - first:\n      name: {name}\n    second:\n      m_Texture: {}\n",
            reference(2_800_000, "A.png")
        )
    };
    let fields = format!(
        "m_Shader: {STANDARD_SHADER}\nm_SavedProperties:\n  m_TexEnvs:\n{}{}",
        pair("_Ramp"),
        pair("_BumpMap")
    );
    assert_eq!(severities(&project, "A.mat", &loose(1, "Material", &fields)), "warning error");
}

#[test]
fn a_reference_counts_only_in_its_mode() {
    let (project, gone) = (complete(), reference(5, "Gone"));
    let baking = "m_GISettings:\n  m_EnableRealtimeLightmaps: 0\n  m_EnableBakedLightmaps: ";
    for (class, field, mode, off, on) in [
        ("RenderSettings", "m_CustomReflection", "m_DefaultReflectionMode: ", 0, 1),
        ("LightmapSettings", "m_LightingDataAsset", "m_GIWorkflowMode: ", 0, 1),
        ("LightmapSettings", "m_LightingDataAsset", baking, 0, 1),
        ("ReflectionProbe", "m_CustomBakedTexture", "m_Mode: ", 0, 2),
        ("ParticleSystemRenderer", "m_Mesh", "m_RenderMode: ", 0, 4),
    ] {
        let with = |value| {
            severities(
                &project,
                "A.asset",
                &component(1, 0, class, &format!("{field}: {gone}\n{mode}{value}")),
            )
        };
        assert_eq!([with(off), with(on)], ["warning", "error"], "{mode}");
    }
}

#[test]
fn what_a_pipelines_template_leaves_behind_is_no_error() {
    let project = complete();
    project.asset("Assets/Profile.cs", "");
    let hidden = |id| {
        component(id, 0, "MonoBehaviour", &format!("m_ObjectHideFlags: 3\n{}", script("Gone.cs")))
    };
    let main = component(
        11_400_000,
        0,
        "MonoBehaviour",
        &(script("Profile.cs") + "components:\n- {fileID: 2}"),
    );
    assert_eq!(
        severities(&project, "Profile.asset", &(hidden(1) + &hidden(2) + &main)),
        "warning error"
    );

    project.write("Assets/Renderer.cs", "");
    project.write("Assets/Renderer.cs.meta", "guid: de640fe3d0db1804a85f9fc8f5cadab6\n");
    let gone = reference(5, "Gone");
    let fields = format!(
        "m_Script: {RENDERER}\nprobeVolumeResources:\n  mesh: {gone}\npostProcessData: {gone}"
    );
    let renderer = component(11_400_000, 0, "MonoBehaviour", &fields);
    assert_eq!(severities(&project, "Renderer.asset", &renderer), "warning error");
}

#[test]
fn an_asset_of_unitys_packages_is_known_without_them() {
    let project = Project::new();
    project.yaml("A.mat", &[&material(LIT, &[])]);
    let with = |package: &str, is_locked| {
        project.write(
            "Packages/manifest.json",
            format!(r#"{{"dependencies": {{"{package}": "1"}}}}"#),
        );
        let locked = if is_locked { package } else { "other" };
        project.write(
            "Packages/packages-lock.json",
            format!(r#"{{"dependencies": {{"{locked}": {{}}}}}}"#),
        );
        project.line("check").exits(0).stdout
    };
    assert_eq!(with("com.unity.render-pipelines.universal", true), "");
    // It may be among what this package needs.
    assert_eq!(with("com.unity.timeline", false), "");
    assert!(
        with("com.unity.timeline", true)
            .contains("Lit.shader of com.unity.render-pipelines.universal")
    );
}

#[test]
fn guids_that_may_be_a_third_partys_are_one_line() {
    let project = Project::new();
    for name in ["A.prefab", "B.prefab", "C.prefab", "D.prefab"] {
        project.yaml(
            name,
            &[&object(10, "A").with("MeshFilter", &format!("m_Mesh: {}", reference(5, "Gone")))],
        );
    }
    project.write("Packages/manifest.json", r#"{"dependencies": {"com.example.props": "1"}}"#);
    let text = project.line("check").exits(0).prints("4 warnings about guids that may").stdout;
    assert_eq!((text.lines().count(), listed(&project, &[], 0).len()), (1, 4));

    project.write("Packages/manifest.json", r#"{"dependencies": {"com.unity.ugui": "1"}}"#);
    let text = project.line("check").exits(0).prints("1 warning about the same assets").stdout;
    assert_eq!(text.matches(&format!("names the guid {}", guid("Gone"))).count(), 3);
}

#[test]
fn an_input_of_a_shader_graph_counts_only_if_no_edge_feeds_it() {
    let project = complete();
    let texture = format!(r#"{{\"texture\":{{\"fileID\":28,\"guid\":\"{}\"}}}}"#, guid("Gone"));
    let graph = [
        r#""graph", "m_Edges": [{"m_InputSlot": {"m_Node": {"m_Id": "node"}, "m_SlotId": 1}}]"#
            .into(),
        r#""node", "m_Slots": [{"m_Id": "fed"}, {"m_Id": "free"}]"#.into(),
        format!(r#""fed", "m_Id": 1, "m_SerializedTexture": "{texture}""#),
        format!(r#""free", "m_Id": 2, "m_SerializedTexture": "{texture}""#),
    ];
    let graph = graph.map(|part| format!("{{\n    \"m_ObjectId\": {part}\n}}\n\n")).concat();
    for text in [graph.replace('\n', "\r\n"), graph] {
        project.asset("Assets/Text.shadergraph", text);
        let findings = sceneskim::check::Checker::new().findings([project.path("Assets")]).unwrap();
        let idle = findings.iter().map(|it| (it.line, it.message.contains("does not use")));
        assert_eq!(idle.collect::<Vec<_>>(), [(10, true), (14, false)]);
    }
}

#[test]
fn the_icon_of_a_script_is_never_missed() {
    let (project, icon) = (complete(), reference(2_800_000, "Gone.png"));
    project.asset("Assets/Readme.cs", "");
    project
        .write("Assets/Readme.cs.meta", format!("guid: {}\n  icon: {icon}\n", guid("Readme.cs")));
    project.line("check").exits(0).prints("1 warning about references that Unity does not use");
}
