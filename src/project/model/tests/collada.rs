use super::support::*;
use crate::base::{ErrorKind, Result};
use crate::project::model::{Model, ModelFormat};

const CART: &str = include_str!("../../../../testdata/models/Cart.dae");
const AXLE: &str = r#"<node id="b" name="Axle">"#;

fn edited(old: &str, new: &str) -> Result<Model> {
    assert!(CART.contains(old), "{old}");
    nodes_of(ModelFormat::Collada, CART.replacen(old, new, 1).as_bytes(), "")
}

#[test]
fn nodes_go_by_their_names_and_only_top_nodes_are_turned() {
    let model = edited("", "\u{feff}").unwrap();
    assert_eq!(tree(&model), "File(Axle(Wheel 1),Wheel)");
    let [_, axle, inner, wheel] = &model.nodes[..] else { panic!("{model:?}") };
    assert_eq!(classes(axle), ["Transform"]);
    assert_eq!(classes(wheel), ["Transform", "MeshFilter", "MeshRenderer"]);
    assert_eq!(wheel.submeshes, Some(2));
    assert_pose(axle, [0.0; 3], [-HALF, 0.0, 0.0, HALF]);
    assert_pose(inner, [0.0; 3], [0.0, 0.0, 0.0, 1.0]);
    assert_pose(wheel, [-1.0, 3.0, -2.0], [-0.5, -0.5, -0.5, 0.5]);
    assert_eq!(wheel.placement.scale(), Some([2.0, 2.0, 3.0]));

    let y_up = edited("Z_UP", "Y_UP").unwrap();
    assert_pose(&y_up.nodes[3], [-1.0, 2.0, 3.0], [0.0, 0.0, -HALF, HALF]);
}

#[test]
fn what_has_no_confirmed_rule_is_named() {
    let animation = "<library_animations><animation><channel/></animation></library_animations>";
    let moved = "<matrix>1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1</matrix>";
    for (old, new, cause) in [
        ("Z_UP", "X_UP", "up axis is X_UP"),
        (r#"meter="1""#, r#"meter="0.01""#, "unit is 0.01 m"),
        ("<scene>", &format!("{animation}<scene>"), "has animation"),
        (r#" name="Axle""#, "", "node `b` has no name"),
        (r#"id="b""#, r#"type="JOINT""#, "is a joint"),
        ("0 0 3 3", "0 0 -3 3", "mirrored"),
        ("0 0 3 3", "1 0 3 3", "sheared"),
        ("#disc", "other.dae#disc", "has no faces in this file"),
    ] {
        assert_fails(edited(old, new), ErrorKind::Foreign, cause);
    }
    for (inside, cause) in [
        ("<translate>1 2 3</translate>", "node `Axle` has <translate>"),
        ("<instance_light/>", "has <instance_light>"),
        (&r##"<instance_geometry url="#disc"/>"##.repeat(2), "a second <instance_geometry>"),
        ("<extra><visibility>0</visibility></extra>", "is hidden"),
        (&format!(r#"<node name="Pin">{moved}</node>"#), "`Pin` has a parent and a transform"),
    ] {
        let outcome = edited(AXLE, &format!("{AXLE}{inside}"));
        assert_eq!(outcome.as_ref().unwrap_err().line(), Some(19));
        assert_fails(outcome, ErrorKind::Foreign, cause);
    }
}

#[test]
fn xml_cannot_ask_for_much() {
    let entity = r#"<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><COLLADA"#;
    assert_fails(edited("<COLLADA", entity), ErrorKind::Malformed, "DTD");
    let attributes: String = (0..100).map(|at| format!(" a{at} = ''")).collect();
    assert_fails(edited(r#" id="b""#, &attributes), ErrorKind::Limit, "attributes");
    let nested =
        |open: &str, depth| format!("{AXLE}{}{}", open.repeat(depth), "</node>".repeat(depth));
    assert_fails(edited(AXLE, &nested("<node xmlns:a='a'>", 300)), ErrorKind::Limit, "namespaces");
    assert_fails(edited(AXLE, &nested("<node name='Link'>", 20_000)), ErrorKind::Limit, "path");
}

#[test]
fn damage_is_told() {
    assert_fails(edited("0 0 0 1<", "0 0 0<"), ErrorKind::Malformed, "16 numbers");
    assert_fails(edited("#shown", "#gone"), ErrorKind::Malformed, "no visual scene");
    assert_survives_damage(ModelFormat::Collada, CART.as_bytes());
}
