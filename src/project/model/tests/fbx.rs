use super::support::*;
use crate::base::ErrorKind;
use crate::project::model::{Model, ModelFormat};

fn vector(name: &str, value: &str) -> String {
    format!("P: \"{name}\", \"Vector3D\", \"\", \"A\",{value}\n")
}

fn read(parts: &[Part<'_>], properties: &str, settings: &str) -> Model {
    try_model(ModelFormat::Fbx, &fbx_with(parts, properties), settings).unwrap()
}

/// The file with more objects and connections.
fn extended(text: &str, objects: &str, links: &str) -> String {
    text.replace("}\nConnections: {\n", &format!("{objects}}}\nConnections: {{\n{links}"))
}

/// A take that starts at one second, in which node 1 has a height for 0, 1 and 2 seconds.
fn with_take(text: &str, id: u32, heights: &str) -> String {
    let (layer, node, curve) = (id + 1, id + 2, id + 3);
    let objects = format!(
        "AnimationStack: {id}, \"AnimStack::\", \"\" {{\nProperties70: {{\n\
         P: \"LocalStart\", \"KTime\", \"Time\", \"\",46186158000\n\
         P: \"LocalStop\", \"KTime\", \"Time\", \"\",92372316000\n}}\n}}\n\
         AnimationLayer: {layer}, \"AnimLayer::\", \"\" {{\n}}\n\
         AnimationCurveNode: {node}, \"AnimCurveNode::T\", \"\" {{\n}}\n\
         AnimationCurve: {curve}, \"AnimCurve::\", \"\" {{\n\
         KeyTime: *3 {{\na: 0,46186158000,92372316000\n}}\nKeyValueFloat: *3 {{\na: {heights}\n}}\n\
         KeyAttrFlags: *1 {{\na: 4\n}}\nKeyAttrDataFloat: *4 {{\na: 0,0,0,0\n}}\n\
         KeyAttrRefCount: *1 {{\na: 3\n}}\n}}\n"
    );
    let links = format!(
        "C: \"OO\",{layer},{id}\nC: \"OO\",{node},{layer}\n\
         C: \"OP\",{node},1, \"Lcl Translation\"\nC: \"OP\",{curve},{node}, \"d|Y\"\n"
    );
    extended(text, &objects, &links)
}

#[test]
fn a_node_stands_as_at_the_start_of_the_first_take() {
    let still = fbx_with(&[(0, "Arm", "Null")], &vector("Lcl Translation", "0,1,0"));
    let text = with_take(&with_take(&still, 500, "2,3,4"), 600, "5,6,7");
    let model = try_model(ModelFormat::Fbx, &text, "").unwrap();
    assert_eq!(model.nodes[0].placement.position(false), Some([0.0, 3.0, 0.0]));

    let layered = (1000..1300).fold(text, |text, id| {
        let layer = format!("AnimationLayer: {id}, \"AnimLayer::\", \"\" {{\n}}\n");
        extended(&text, &layer, &format!("C: \"OO\",{id},500\n"))
    });
    assert_fails(try_model(ModelFormat::Fbx, &layered, ""), ErrorKind::Limit, "256 layers");
}

#[test]
fn lights_and_cameras_are_turned_only_if_they_are_imported() {
    let parts = [(0, "Camera", "Camera"), (0, "Lamp", "Light")];
    let rolled = vector("Lcl Rotation", "0,0,90");
    let model = read(&parts, &rolled, "  meshes:\n    importCameras: 1\n    importLights: 1\n");
    assert_pose(&model.nodes[1], [0.0; 3], [-0.5, -0.5, -0.5, 0.5]);
    assert_pose(&model.nodes[2], [0.0; 3], [0.5, -0.5, -0.5, 0.5]);
    for node in &read(&parts, &rolled, "").nodes[1..] {
        assert_pose(node, [0.0; 3], [0.0, 0.0, -HALF, HALF]);
    }
}

#[test]
fn a_node_is_at_its_rotation_pivot_wherever_its_scaling_pivot_is() {
    for scaling_pivot in ["1,2,3", "1,2,-3"] {
        let pivots = vector("RotationPivot", "1,2,3") + &vector("ScalingPivot", scaling_pivot);
        let Model { nodes, meshes, .. } = read(&[(0, "A", "Mesh"), (1, "B", "Null")], &pivots, "");
        assert_eq!(nodes[0].placement.position(false), Some([-1.0, 2.0, 3.0]));
        assert_eq!(nodes[1].placement.position(false), Some([0.0; 3]));
        assert_eq!(meshes[0].bounds.min, [-99.0, -2.0, -3.0]);
    }
}

#[test]
fn a_material_makes_a_submesh_only_if_a_face_has_it() {
    let plain = fbx_with(&[(0, "Rock", "Mesh")], "");
    let faces = "*9 {\na: 0,1,-3,0,1,-3,0,1,-3\n}\nLayerElementMaterial: 0 {\n\
                 MappingInformationType: \"ByPolygon\"\nMaterials: *3 {\na: 2,0,2\n}\n}";
    let painted = (7..10).fold(plain.replace("*3 {\na: 0,1,-3\n}", faces), |text, id| {
        let material = format!("Material: {id}, \"Material::{id}\", \"\" {{\n}}\n");
        extended(&text, &material, &format!("C: \"OO\",{id},1\n"))
    });
    let count =
        |text: String| nodes_of(ModelFormat::Fbx, text.as_bytes(), "").unwrap().nodes[0].submeshes;
    assert_eq!([plain, painted].map(count), [Some(1), Some(2)]);
}
