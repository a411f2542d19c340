use super::support::*;
use crate::base::ErrorKind;
use crate::project::model::ModelFormat;

fn chunk(id: u16, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&id.to_le_bytes()[..], &(content.len() as u32 + 6).to_le_bytes(), &content].concat()
}

/// Three faces, of which `Wood` has one and `Iron` none.
fn flag(more: &[u8]) -> Vec<u8> {
    let groups = [chunk(0x4130, &[b"Wood\0\x01\0\0\0"]), chunk(0x4130, &[b"Iron\0\0\0"])];
    let faces = chunk(0x4120, &[&[3, 0], &[0; 24], &groups.concat()]);
    chunk(0x4000, &[b"Flag\0", more, &chunk(0x4100, &[&faces])])
}

fn file(objects: &[&[u8]], more: &[u8]) -> Vec<u8> {
    chunk(0x4d4d, &[&chunk(0x3d3d, objects), more])
}

#[test]
fn a_single_mesh_becomes_the_root() {
    let read = |settings| nodes_of(ModelFormat::Studio, &file(&[&flag(&[])], &[]), settings);
    let model = read(BY_PATH).unwrap();
    assert_eq!(tree(&model), "File");
    assert_eq!(classes(&model.nodes[0]), ["Transform", "MeshFilter", "MeshRenderer"]);
    assert_pose(&model.nodes[0], [0.0; 3], [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(model.nodes[0].submeshes, Some(2));
    assert_eq!(tree(&read("  meshes:\n    preserveHierarchy: 1\n").unwrap()), "File(Flag)");
}

#[test]
fn what_has_no_confirmed_rule_is_named() {
    let alone = |object: &[u8]| file(&[object], &[]);
    for (bytes, cause) in [
        (file(&[&flag(&[])], &chunk(0xb000, &[])), "keyframer"),
        (alone(&flag(&[]).repeat(2)), "several objects"),
        (alone(&[]), "no objects"),
        (alone(&flag(&chunk(0x4010, &[]))), "object `Flag` is hidden"),
        (alone(&flag(&chunk(0x4100, &[]))), "has no faces"),
        (alone(&chunk(0x4000, &[b"Sun\0", &chunk(0x4600, &[])])), "object `Sun` is no mesh"),
    ] {
        assert_fails(nodes_of(ModelFormat::Studio, &bytes, ""), ErrorKind::Foreign, cause);
    }
}

#[test]
fn damage_is_told() {
    let endless = file(&[&[0; 6]], &[]);
    assert_fails(nodes_of(ModelFormat::Studio, &endless, ""), ErrorKind::Malformed, "cut short");
    assert_survives_damage(ModelFormat::Studio, &file(&[&flag(&[])], &[]));
}
