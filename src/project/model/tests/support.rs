//! Making small models, and looking at the result.

use std::fmt::Write;

use xxhash_rust::xxh64::xxh64;

use crate::base::{ErrorKind, Result};
use crate::project::model::{Detail, Model, ModelFormat};
use crate::unity::{ModelNode, class};

/// A node of an ASCII FBX file: the number of its parent, counted from 1, its name and its kind.
pub(super) type Part<'a> = (usize, &'a str, &'a str);

pub(super) const HALF: f32 = std::f32::consts::FRAC_1_SQRT_2;
pub(super) const BY_PATH: &str = "  meshes:\n    fileIdsGeneration: 2\n  avatarSetup: 0\n";

/// A file in centimetres. Every mesh is one triangle, and every node has the same `properties`.
pub(super) fn fbx_with(parts: &[Part<'_>], properties: &str) -> String {
    let (mut objects, mut links) = (String::new(), String::new());
    for (id, (parent, name, kind)) in (1..).zip(parts) {
        let (own, skin) = (id + 100_000, id + 200_000);
        let class = if *kind == "Skin" { "Mesh" } else { kind };
        writeln!(objects, "Model: {id}, \"Model::{name}\", \"{class}\" {{").unwrap();
        writeln!(objects, "Properties70: {{\n{properties}\n}}\n}}").unwrap();
        writeln!(links, "C: \"OO\",{id},{parent}\nC: \"OO\",{own},{id}").unwrap();
        objects += &match class {
            "Mesh" => format!(
                "Geometry: {own}, \"Geometry::\", \"Mesh\" {{\n\
                 Vertices: *12 {{\na: 0,0,0,100,0,0,0,200,300,999,999,999\n}}\n\
                 PolygonVertexIndex: *3 {{\na: 0,1,-3\n}}\n}}\n"
            ),
            _ => format!("NodeAttribute: {own}, \"NodeAttribute::\", \"{class}\" {{\n}}\n"),
        };
        if *kind == "Skin" {
            writeln!(objects, "Deformer: {skin}, \"Deformer::\", \"Skin\" {{\n}}").unwrap();
            writeln!(links, "C: \"OO\",{skin},{own}").unwrap();
        }
    }
    format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n\
         Objects: {{\n{objects}}}\nConnections: {{\n{links}}}\n"
    )
}

pub(super) fn meta(settings: &str) -> String {
    format!("fileFormatVersion: 2\nModelImporter:\n{settings}")
}

pub(super) fn try_model(format: ModelFormat, text: &str, settings: &str) -> Result<Model> {
    Model::from_bytes(format, text.as_bytes(), "File", meta(settings).as_bytes(), Detail::Meshes)
}

pub(super) fn fbx(parts: &[Part<'_>], settings: &str) -> Model {
    try_model(ModelFormat::Fbx, &fbx_with(parts, ""), settings).unwrap()
}

/// The tree as `Root(Child,Child(Grandchild))`.
pub(super) fn tree(model: &Model) -> String {
    fn show(nodes: &[ModelNode], at: usize) -> String {
        let children: Vec<_> = nodes[at].children.iter().map(|&child| show(nodes, child)).collect();
        let below =
            if children.is_empty() { String::new() } else { format!("({})", children.join(",")) };
        format!("{}{below}", nodes[at].name)
    }
    show(&model.nodes, 0)
}

pub(super) fn ids(node: &ModelNode) -> Vec<i64> {
    [node.id.0].into_iter().chain(node.components.iter().map(|(id, _)| id.0)).collect()
}

pub(super) fn classes(node: &ModelNode) -> Vec<&'static str> {
    node.components.iter().map(|&(_, class_id)| class::by_id(class_id).unwrap().name).collect()
}

pub(super) fn hash(key: &str) -> i64 {
    xxh64(key.as_bytes(), 0).cast_signed()
}

pub(super) fn nodes_of(format: ModelFormat, bytes: &[u8], settings: &str) -> Result<Model> {
    Model::from_bytes(format, bytes, "File", meta(settings).as_bytes(), Detail::Submeshes)
}

#[track_caller]
pub(super) fn assert_pose(node: &ModelNode, position: [f32; 3], rotation: [f32; 4]) {
    assert_eq!(node.placement.position(false), Some(position));
    let found = node.placement.rotation().unwrap();
    // A quaternion and its negative are the same rotation.
    let cosine: f32 = found.iter().zip(rotation).map(|(a, b)| a * b).sum();
    assert!((cosine.abs() - 1.0).abs() < 1e-6, "{found:?} is not {rotation:?}");
}

#[track_caller]
pub(super) fn assert_fails(outcome: Result<Model>, kind: ErrorKind, cause: &str) {
    let error = outcome.expect_err(cause);
    assert!(error.kind() == kind && error.wording().0.contains(cause), "{error} for {cause}");
}

/// Cuts the file at each byte, and changes each. A file that is cut short is never taken.
pub(super) fn assert_survives_damage(format: ModelFormat, sound: &[u8]) {
    for at in 0..sound.trim_ascii_end().len() {
        assert!(nodes_of(format, &sound[..at], "").is_err(), "cut at {at}");
        for byte in [0, b'9', 0xff, sound[at] ^ 1] {
            match nodes_of(format, &[&sound[..at], &[byte], &sound[at + 1..]].concat(), "") {
                Ok(model) => assert_is_tree(&model),
                Err(error) => assert!(error.wording().1.is_some(), "{error} has no remedy"),
            }
        }
    }
}

pub(super) fn assert_is_tree(model: &Model) {
    let children: usize = model.nodes.iter().map(|node| node.children.len()).sum();
    assert_eq!(children + 1, model.nodes.len());
}
