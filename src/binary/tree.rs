//! A type tree as the file has it: the fields of a type, parents first.

use std::borrow::Cow;

use crate::base::{Cursor, Result};

/// Names that files give by their offset in this table, which Unity has built in. It only grows.
const COMMON_STRINGS: &str = include_str!("common-strings.txt");
const IS_COMMON: u32 = 1 << 31;

/// C# allows no longer one.
const LONGEST_NAME: usize = 1024;

/// The flag of a field that padding follows, up to a multiple of four.
const ALIGNS: u32 = 0x4000;

pub(super) struct TreeNode<'a> {
    pub(super) depth: usize,
    pub(super) type_name: Cow<'a, str>,
    pub(super) name: Cow<'a, str>,
    /// Negative if it varies.
    pub(super) size: i32,
    pub(super) version: u32,
    pub(super) is_array: bool,
    pub(super) aligns: bool,
}

/// A tree with a name that cannot be found comes back empty, since the file reads on after it.
pub(super) fn read<'a>(from: &mut Cursor<'a>, format: u32) -> Result<Vec<TreeNode<'a>>> {
    if format >= 12 || format == 10 { flat(from, format) } else { nested(from) }
}

fn flat<'a>(from: &mut Cursor<'a>, format: u32) -> Result<Vec<TreeNode<'a>>> {
    let (count, strings) =
        (from.count("the number of a type's fields")?, from.size("a type's names")?);
    let stride = if format >= 19 { 32 } else { 24 };
    let nodes = from.take(count * stride, "a type's fields")?.rest();
    let strings = from.take(strings, "a type's names")?.rest();
    let name = |offset: u32| {
        let Some(common) = offset.checked_sub(IS_COMMON) else {
            let rest = strings.get(offset as usize..)?;
            let len = memchr::memchr(0, &rest[..rest.len().min(LONGEST_NAME)])?;
            return Some(String::from_utf8_lossy(&rest[..len]));
        };
        let known = COMMON_STRINGS.get(common as usize..).and_then(|rest| rest.split_once('\n'));
        Some(known.map_or_else(|| format!("#{common}").into(), |(name, _)| name.into()))
    };
    let node = |bytes: &[u8]| {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        Some(TreeNode {
            depth: bytes[2].into(),
            type_name: name(word(1))?,
            name: name(word(2))?,
            size: word(3) as i32,
            version: word(0) & 0xffff,
            is_array: bytes[3] & 1 == 1,
            aligns: word(5) & ALIGNS != 0,
        })
    };
    Ok(nodes.chunks(stride).map(node).collect::<Option<_>>().unwrap_or_default())
}

fn nested<'a>(from: &mut Cursor<'a>) -> Result<Vec<TreeNode<'a>>> {
    // How many children each open node is still to get.
    let (mut nodes, mut open) = (Vec::new(), vec![1]);
    while let Some(left) = open.last_mut() {
        if *left == 0 {
            open.pop();
            continue;
        }
        *left -= 1;
        let mut name = || from.terminated("a field's name").map(String::from_utf8_lossy);
        let (type_name, name) = (name()?, name()?);
        let words = from.bytes::<20>("a type's field")?;
        let word = |at: usize| u32::from_le_bytes(words.as_chunks().0[at]);
        nodes.push(TreeNode {
            depth: open.len() - 1,
            type_name,
            name,
            size: word(0) as i32,
            version: word(3),
            is_array: word(2) & 1 == 1,
            aligns: word(4) & ALIGNS != 0,
        });
        open.push(from.count("the number of a type's fields")?);
    }
    Ok(nodes)
}
