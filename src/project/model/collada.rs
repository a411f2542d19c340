//! The nodes of a COLLADA (`.dae`) file.

use foldhash::{HashMap, HashSet};
use roxmltree::{Document, Node, ParsingOptions};
use ufbx::{Matrix, Transform};

use super::meta::Settings;
use super::outline::{NodeRole, Outline, OutlineNode, damaged, node_name, too_large, unconfirmed};
use super::pose::{from_z_up, placement};
use crate::base::{Error, Result};
use crate::files::decode;

/// Elements and texts, and as many attributes.
const MAX_XML_NODES: u32 = 1 << 21;
// The parser's time grows with the square of these two.
const MAX_ATTRIBUTES_OF_ONE: usize = 64;
const MAX_NAMESPACES: usize = 256;

const IDENTITY: [f64; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];
/// What rounding to a few digits may leave of the cosine between two axes.
const MAX_SHEAR: f64 = 1e-3;

pub(super) fn read(bytes: &[u8], settings: &Settings<'_>) -> Result<Outline> {
    let (text, _) = decode(bytes);
    let text = str::from_utf8(&text).map_err(|_| invalid("it is not in UTF-8 or UTF-16"))?;
    let document = parse(text)?;
    let root = document.root_element();
    let (scene, is_z_up) = (visual_scene(root)?, is_z_up(root)?);
    let meshes: HashMap<_, _> = library(root, "library_geometries", "geometry")
        .filter_map(|geometry| Some((geometry.attribute("id")?, submeshes(geometry))))
        .collect();
    let mut outline = Outline::new(true);
    let mut pending = vec![(scene, 0)];
    while let Some((parent, at)) = pending.pop() {
        for element in children(parent, "node") {
            let refuse = |what: String| {
                let name = element.attribute("name").or(element.attribute("id")).unwrap_or("");
                let line = document.text_pos_at(element.range().start).row;
                unconfirmed(&format!("node `{name}` {what}")).at_line(line.into())
            };
            let mut node = node(element, &meshes).map_err(refuse)?;
            let matrix = matrix(element)?;
            if at != 0 && matrix != IDENTITY {
                return Err(refuse("has a parent and a transform".into()));
            }
            let local = decompose(matrix);
            let local = local.ok_or_else(|| refuse("is mirrored, sheared or flat".into()))?;
            let local = if at == 0 && is_z_up { from_z_up(&local) } else { local };
            node.placement = placement(&local, node.role, settings.global_scale, settings);
            pending.push((element, outline.add(at, node)?));
        }
    }
    if outline.nodes.len() == 1 {
        return Err(unconfirmed("the scene has no nodes"));
    }
    Ok(outline)
}

/// A DTD is an error, so no entity is ever expanded.
fn parse(text: &str) -> Result<Document<'_>> {
    let bytes = text.as_bytes();
    let (mut in_all, mut in_tag) = (0, 0);
    for at in memchr::memchr2_iter(b'<', b'=', bytes) {
        if bytes[at] == b'<' {
            in_tag = 0;
        } else if let [b'"' | b'\'', ..] = bytes[at + 1..].trim_ascii_start() {
            (in_all, in_tag) = (in_all + 1, in_tag + 1);
        }
        if in_all > MAX_XML_NODES || in_tag > MAX_ATTRIBUTES_OF_ONE {
            return Err(too_large("has too many XML attributes"));
        }
    }
    if memchr::memmem::find_iter(bytes, "xmlns").nth(MAX_NAMESPACES).is_some() {
        return Err(too_large(&format!("declares more than {MAX_NAMESPACES} XML namespaces")));
    }
    let options =
        ParsingOptions { allow_dtd: false, nodes_limit: MAX_XML_NODES, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            too_large(&format!("has more than {MAX_XML_NODES} XML nodes"))
        }
        _ => invalid(&error.to_string()),
    })
}

fn visual_scene<'a>(root: Node<'a, 'a>) -> Result<Node<'a, 'a>> {
    let id = library(root, "scene", "instance_visual_scene").next().and_then(target);
    let scene = library(root, "library_visual_scenes", "visual_scene")
        .find(|scene| id.is_some() && scene.attribute("id") == id)
        .ok_or_else(|| invalid("it has no visual scene to show"))?;
    let mut animations = children(root, "library_animations").flat_map(|all| all.descendants());
    if animations.any(|element| element.has_tag_name("channel")) {
        Err(unconfirmed("the file has animation"))
    } else if children(scene, "asset").next().is_some() {
        Err(unconfirmed("the scene has units or axes of its own"))
    } else {
        Ok(scene)
    }
}

fn is_z_up(root: Node<'_, '_>) -> Result<bool> {
    let asset = |name| library(root, "asset", name).next();
    let unit = asset("unit").and_then(|unit| unit.attribute("meter")).unwrap_or("1");
    if unit.trim().parse() != Ok(1.0) {
        return Err(unconfirmed(&format!("the file's unit is {unit} m")));
    }
    match asset("up_axis").and_then(|axis| axis.text()).map(str::trim) {
        None | Some("Y_UP") => Ok(false),
        Some("Z_UP") => Ok(true),
        Some(other) => Err(unconfirmed(&format!("the file's up axis is {other}"))),
    }
}

/// The node without its placement, or what it has that no rule covers.
fn node(element: Node<'_, '_>, meshes: &HashMap<&str, usize>) -> Result<OutlineNode, String> {
    let name = element.attribute("name").filter(|name| !name.is_empty()).ok_or("has no name")?;
    let mut node = OutlineNode::new(node_name(name), NodeRole::Empty);
    if element.attribute("type") == Some("JOINT") {
        return Err("is a joint".into());
    }
    let mut has_matrix = false;
    for part in element.children().filter(Node::is_element) {
        match part.tag_name().name() {
            "node" => {}
            "extra" if part.descendants().any(hides) => return Err("is hidden".into()),
            "extra" => {}
            "matrix" if !has_matrix => has_matrix = true,
            "instance_geometry" if node.role == NodeRole::Empty => {
                let submeshes = target(part).and_then(|id| meshes.get(id).copied());
                let submeshes = submeshes.filter(|&count| count > 0);
                node.submeshes = Some(submeshes.ok_or("has no faces in this file")?);
                node.role = NodeRole::Mesh;
            }
            tag @ ("matrix" | "instance_geometry") => return Err(format!("has a second <{tag}>")),
            tag => return Err(format!("has <{tag}>")),
        }
    }
    Ok(node)
}

fn hides(element: Node<'_, '_>) -> bool {
    element.has_tag_name("visibility") && element.text().is_some_and(is_off)
}

fn is_off(flag: &str) -> bool {
    flag.trim() == "false" || flag.trim().parse() == Ok(0.0)
}

/// How many materials a geometry's faces have.
fn submeshes(geometry: Node<'_, '_>) -> usize {
    let faces = children(geometry, "mesh").flat_map(|mesh| mesh.children()).filter(|part| {
        let tags = ["triangles", "polylist", "polygons", "tristrips", "trifans"];
        tags.contains(&part.tag_name().name()) && part.attribute("count") != Some("0")
    });
    faces.map(|faces| faces.attribute("material")).collect::<HashSet<_>>().len()
}

/// A node's matrix, row by row.
fn matrix(element: Node<'_, '_>) -> Result<[f64; 16]> {
    let Some(matrix) = children(element, "matrix").next() else { return Ok(IDENTITY) };
    let words = matrix.text().unwrap_or("").split_ascii_whitespace().take(IDENTITY.len() + 1);
    let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        let line = element.document().text_pos_at(matrix.range().start).row;
        invalid("a matrix needs 16 numbers").at_line(line.into())
    })
}

/// The one way to write the matrix as a position, a rotation and positive scales, if there is one.
fn decompose(numbers: [f64; 16]) -> Option<Transform> {
    let [m00, m01, m02, m03, m10, m11, m12, m13, m20, m21, m22, m23, last @ ..] = numbers;
    let matrix = Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 };
    let axes = [[m00, m10, m20], [m01, m11, m21], [m02, m12, m22]];
    let dot = |a: usize, b: usize| (0..3).map(|row| axes[a][row] * axes[b][row]).sum::<f64>();
    let is_square = |(a, b)| dot(a, b).abs() <= MAX_SHEAR * (dot(a, a) * dot(b, b)).sqrt();
    let is_plain = last == IDENTITY[12..]
        && ufbx::matrix_determinant(&matrix) > 0.0
        && [(0, 1), (1, 2), (2, 0)].into_iter().all(is_square);
    is_plain.then(|| ufbx::matrix_to_transform(&matrix))
}

fn children<'a>(parent: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}

/// The `tag` elements in the file's `section`.
fn library<'a>(
    root: Node<'a, 'a>,
    section: &'a str,
    tag: &'a str,
) -> impl Iterator<Item = Node<'a, 'a>> {
    children(root, section).flat_map(move |section| children(section, tag))
}

/// The ID that an `<instance_…>` names, unless that is in another file.
fn target<'a>(instance: Node<'a, 'a>) -> Option<&'a str> {
    instance.attribute("url")?.strip_prefix('#')
}

fn invalid(how: &str) -> Error {
    damaged(format!("the file is not valid COLLADA ({how})"))
}
