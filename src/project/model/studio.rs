//! The mesh of a 3D Studio (`.3ds`) file. The file is a tree of chunks, each with a 16-bit ID and
//! a 32-bit length that includes these six bytes.

use super::outline::{NodeRole, Outline, OutlineNode, damaged, node_name, unconfirmed};
use crate::base::{Error, Result};

const MAIN: u16 = 0x4d4d;
const EDITOR: u16 = 0x3d3d;
const OBJECT: u16 = 0x4000;
const HIDDEN: u16 = 0x4010;
const MESH: u16 = 0x4100;
const FACES: u16 = 0x4120;
const MATERIAL_GROUP: u16 = 0x4130;
const KEYFRAMER: u16 = 0xb000;

const HEAD_BYTES: usize = 6;
const FACE_BYTES: usize = 8;
/// The format allows ten, which exporters overstep.
const MAX_NAME_BYTES: usize = 1024;

pub(super) fn read(bytes: &[u8]) -> Result<Outline> {
    if !bytes.starts_with(&MAIN.to_le_bytes()) {
        return Err(invalid("it does not start with the main chunk"));
    }
    let (_, main, _) = split_chunk(bytes)?;
    if first(main, KEYFRAMER)?.is_some() {
        return Err(unconfirmed("the file has a keyframer section"));
    }
    let mut objects = chunks(first(main, EDITOR)?.unwrap_or_default(), OBJECT);
    let object = objects.next().ok_or_else(|| unconfirmed("the file has no objects"))??;
    if objects.next().transpose()?.is_some() {
        return Err(unconfirmed("the file has several objects"));
    }
    let (name, parts) = split_name(object)?;
    let name = node_name(&String::from_utf8_lossy(name));
    let refuse = |what: &str| unconfirmed(&format!("object `{name}` {what}"));
    if first(parts, HIDDEN)?.is_some() {
        return Err(refuse("is hidden"));
    }
    let mesh = first(parts, MESH)?.ok_or_else(|| refuse("is no mesh"))?;
    let submeshes = first(mesh, FACES)?.map_or(Ok(0), submeshes)?;
    if submeshes == 0 {
        return Err(refuse("has no faces"));
    }
    // Neither the mesh's matrix nor the file's Z-up shows in the transform.
    let node = OutlineNode { submeshes: Some(submeshes), ..OutlineNode::new(name, NodeRole::Mesh) };
    let mut outline = Outline::new(true);
    outline.add(0, node)?;
    Ok(outline)
}

/// One for each material that has faces, and one for the faces that have none.
fn submeshes(faces: &[u8]) -> Result<usize> {
    let (mut bare, rest) = split_count(faces)?;
    let mut materials = 0;
    for group in chunks(rest.get(bare * FACE_BYTES..).ok_or_else(cut_short)?, MATERIAL_GROUP) {
        let (count, _) = split_count(split_name(group?)?.1)?;
        materials += usize::from(count > 0);
        bare = bare.saturating_sub(count);
    }
    Ok(materials + usize::from(bare > 0))
}

/// The content of each chunk with this ID. An error is the last item.
fn chunks(mut rest: &[u8], wanted: u16) -> impl Iterator<Item = Result<&[u8]>> {
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            match split_chunk(std::mem::take(&mut rest)) {
                Ok((id, content, after)) => {
                    rest = after;
                    if id == wanted {
                        return Some(Ok(content));
                    }
                }
                Err(error) => return Some(Err(error)),
            }
        }
        None
    })
}

fn first(bytes: &[u8], id: u16) -> Result<Option<&[u8]>> {
    chunks(bytes, id).next().transpose()
}

/// The first chunk's ID and content, and what follows it.
fn split_chunk(bytes: &[u8]) -> Result<(u16, &[u8], &[u8])> {
    let &[low, high, len @ ..] = bytes.first_chunk::<HEAD_BYTES>().ok_or_else(cut_short)?;
    let len = u32::from_le_bytes(len) as usize;
    let content = bytes.get(HEAD_BYTES..len).ok_or_else(cut_short)?;
    Ok((u16::from_le_bytes([low, high]), content, &bytes[len..]))
}

fn split_count(bytes: &[u8]) -> Result<(usize, &[u8])> {
    let (count, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    Ok((u16::from_le_bytes(*count).into(), rest))
}

fn split_name(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let len = bytes.iter().take(MAX_NAME_BYTES).position(|&byte| byte == 0);
    let len = len.ok_or_else(|| invalid("a name has no end"))?;
    Ok((&bytes[..len], &bytes[len + 1..]))
}

fn cut_short() -> Error {
    invalid("a chunk is cut short")
}

fn invalid(how: &str) -> Error {
    damaged(format!("the file is not a valid .3ds file ({how})"))
}
