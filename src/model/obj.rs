//! The groups of a Wavefront OBJ file. Unity ignores its `o` lines, which other readers go by.

use foldhash::HashMap;

use super::outline::{Node, Outline, Role};
use crate::error::Result;
use crate::input::sniff::BOM;

/// The group of faces that are in no other.
const DEFAULT_GROUP: &str = "default";

/// One node for each group that has faces.
pub(super) fn read(bytes: &[u8]) -> Result<Outline> {
    let mut outline = Outline::new(false);
    let mut groups = HashMap::default();
    // The group that was named last, until its first face.
    let mut opened = Some(DEFAULT_GROUP.to_owned());
    for line in lines(bytes.strip_prefix(BOM).unwrap_or(bytes)) {
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match words.next() {
            Some(b"g") => opened = Some(group_name(words)),
            Some(b"f") => {
                if let Some(name) = opened.take().filter(|name| !groups.contains_key(name)) {
                    groups.insert(name.clone(), outline.add(0, Node::new(name, Role::Mesh))?);
                }
            }
            _ => {}
        }
    }
    if groups.is_empty() {
        return Err(super::damaged("the OBJ file has no faces"));
    }
    Ok(outline)
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).chain([bytes.len()]);
    ends.map(move |end| &bytes[std::mem::replace(&mut start, end + 1)..end])
}

fn group_name<'a>(words: impl Iterator<Item = &'a [u8]>) -> String {
    let name = words.map(String::from_utf8_lossy).collect::<Vec<_>>().join("_");
    if name.is_empty() { DEFAULT_GROUP.to_owned() } else { name }
}
