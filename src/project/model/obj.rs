//! The groups of a Wavefront OBJ file. Unity ignores its `o` lines, which other readers go by.

use foldhash::{HashMap, HashSet};

use super::meta::Settings;
use super::outline::{Detail, NodeRole, Outline, OutlineNode, damaged, too_large};
use super::pose::to_unity;
use super::remap::MaterialName;
use super::size::{SizeCounter, bits, digest};
use crate::base::Result;
use crate::base::text::LineCounter;
use crate::files::without_bom;
use crate::geometry::Bounds;

/// The group of faces that are in no other.
const DEFAULT_GROUP: &str = "default";
const MAX_SUBMESHES: usize = 1 << 20;

/// One node for each group that has faces.
pub(super) fn read(bytes: &[u8], settings: &Settings<'_>, detail: Detail) -> Result<Outline> {
    let (mut outline, mut groups, mut vertices) =
        (Outline::new(false), HashMap::default(), Vec::new());
    // The group that was named last, until its first face makes it the current one.
    let (mut named, mut current) = (Some(DEFAULT_GROUP.to_owned()), 0);
    let (mut material, mut submeshes) = (MaterialName::new(b""), HashSet::default());
    let (mut uvs, mut normals, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    let mut counters = HashMap::<_, SizeCounter>::default();
    let text = without_bom(bytes);
    for (start, line) in lines(text) {
        let damaged = |cause: &str| damaged(cause).at_line(LineCounter::new(text).line_of(start));
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match words.next() {
            Some(b"g") => named = Some(group_name(words)),
            Some(b"usemtl") => {
                material = MaterialName::new(line.trim_ascii()["usemtl".len()..].trim_ascii())
            }
            Some(b"vt") if detail == Detail::Sizes => uvs.push(digest_of(words)),
            Some(b"vn") if detail == Detail::Sizes => normals.push(digest_of(words)),
            Some(b"v") if detail.has_boxes() => {
                let vertex =
                    vertex(words).ok_or_else(|| damaged("a vertex needs three numbers"))?;
                vertices.push(to_unity(vertex, settings.global_scale));
            }
            Some(b"f") => {
                if let Some(name) = named.take() {
                    current = match groups.get(&name) {
                        Some(&known) => known,
                        None => outline.add(0, OutlineNode::new(name.clone(), NodeRole::Mesh))?,
                    };
                    groups.insert(name, current);
                }
                if detail == Detail::Submeshes && submeshes.insert((current, material)) {
                    *outline.nodes[current].submeshes.get_or_insert(0) += 1;
                    outline.nodes[current].materials.push(material);
                    if submeshes.len() > MAX_SUBMESHES {
                        return Err(too_large(&format!("has more than {MAX_SUBMESHES} submeshes")));
                    }
                }
                corners.clear();
                for word in words.take_while(|word| detail.has_boxes() && word[0] != b'#') {
                    let corner = item(word, 0, &vertices);
                    let corner = corner.ok_or_else(|| damaged("a face names no known vertex"))?;
                    let (mesh, point) =
                        (&mut outline.nodes[current].mesh, Bounds::of_point(corner));
                    *mesh = Some(mesh.map_or(point, |bounds| bounds.union(point)));
                    corners.extend((detail == Detail::Sizes).then(|| {
                        let place = corner.map(|axis| bits(axis.into()));
                        digest((material, place, item(word, 1, &uvs), item(word, 2, &normals)))
                    }));
                }
                if detail == Detail::Sizes {
                    let counter = counters.entry(current).or_default();
                    counter.add_face(&corners);
                    outline.nodes[current].size = Some(counter.size());
                }
            }
            _ => {}
        }
    }
    if groups.is_empty() {
        return Err(damaged("the OBJ file has no faces"));
    }
    Ok(outline)
}

/// Each line, and where it starts.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = 0;
    memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]).map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        (start, &text[start..end])
    })
}

fn vertex<'a>(mut words: impl Iterator<Item = &'a [u8]>) -> Option<[f64; 3]> {
    let mut number = || str::from_utf8(words.next()?).ok()?.parse().ok();
    Some([number()?, number()?, number()?])
}

fn digest_of<'a>(words: impl Iterator<Item = &'a [u8]>) -> u64 {
    let numbers = words.map_while(|word| str::from_utf8(word).ok()?.parse().ok());
    numbers.fold(0, |so_far, number| digest((so_far, bits(number))))
}

/// One `part` of a corner, which is `vertex/texture/normal`. Indexes count from 1, or backwards if
/// negative.
fn item<T: Copy>(corner: &[u8], part: usize, items: &[T]) -> Option<T> {
    let index: isize =
        str::from_utf8(corner.split(|&byte| byte == b'/').nth(part)?).ok()?.parse().ok()?;
    let at = if index < 0 {
        items.len().checked_add_signed(index)
    } else {
        index.unsigned_abs().checked_sub(1)
    };
    items.get(at?).copied()
}

fn group_name<'a>(words: impl Iterator<Item = &'a [u8]>) -> String {
    let name = words.map(String::from_utf8_lossy).collect::<Vec<_>>().join("_");
    if name.is_empty() { DEFAULT_GROUP.to_owned() } else { name }
}
