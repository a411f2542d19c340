//! Changing a project's links, IDs and overrides, while its text stays well-formed.

use std::ops::Range;

use crate::Dice;
use crate::bundle::Bundle;

/// The overrides that shape a hierarchy, and a value for each.
const SETTINGS: [(&str, &str); 12] = [
    ("m_Name", "Twin"),
    ("m_Name", "'a/b[1]'"),
    ("m_Name", ""),
    ("m_IsActive", "0"),
    ("m_IsActive", "1"),
    ("m_RootOrder", "1"),
    ("m_RootOrder", "-1"),
    ("m_Layer", "31"),
    ("m_Enabled", "0"),
    ("m_LocalScale.x", "NaN"),
    ("m_LocalPosition.y", "3e38"),
    ("m_AnchoredPosition.x", "1"),
];

/// The lists of an instance, in Unity's order.
const LISTS: [&str; 5] = [
    "m_Modifications",
    "m_RemovedComponents",
    "m_RemovedGameObjects",
    "m_AddedGameObjects",
    "m_AddedComponents",
];

/// Makes one change, unless the dice pick a part that the project lacks.
pub fn mutate(bundle: &mut Bundle, dice: &mut Dice) -> Option<()> {
    let file = dice.below(bundle.0.len());
    let (at, other) = (dice.below(bundle.0[file].blocks.len()), dice.below(bundle.0.len()));
    let mut block = bundle.0[file].blocks.get(at)?.clone();
    match dice.below(16) {
        0..5 => relink(&mut block, bundle, file, dice)?,
        5 => {
            let guid = dice.pick(&words_after("guid: ", &block))?;
            // All at once, so that the overrides of an instance follow its source.
            block = block.replace(&block[guid], &bundle.0[other].guid);
        }
        6..9 => extend_instance(&mut block, bundle, file, dice)?,
        9 => {
            let item = dice.pick(&items(&block))?;
            let text = block[item.clone()].repeat(2 * dice.below(2));
            block.replace_range(item, &text);
        }
        10 => {
            let (key, class) = dice.pick(&[("m_Children", ""), ("m_Component", "component: ")])?;
            let item = format!("{class}{{fileID: {}}}", id_in(bundle, file, dice)?);
            add_item(&mut block, "  ", key, &item)?;
        }
        11 => {
            bundle.0[file].blocks.remove(at);
            return Some(());
        }
        12 => {
            let blocks = &mut bundle.0[file].blocks;
            let to = dice.below(blocks.len());
            blocks.swap(at, to);
            return Some(());
        }
        13 => {
            let copies = renumbered(&bundle.0[file].blocks[at..], dice);
            bundle.0[other].blocks.extend(copies);
            return Some(());
        }
        _ => {
            let stripped = stand_in(&block, bundle, file, dice)?;
            bundle.0[file].blocks.push(stripped);
        }
    }
    bundle.0[file].blocks[at] = block;
    Some(())
}

/// Where the word after each `prefix` lies.
fn words_after(prefix: &str, text: &str) -> Vec<Range<usize>> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let starts = text.match_indices(prefix).map(|(at, _)| at + prefix.len());
    starts.map(|at| at..at + text.bytes().skip(at).take_while(in_word).count()).collect()
}

fn id_of(block: &str) -> Option<i64> {
    block[words_after(" &", block).pop()?].parse().ok()
}

/// The file with the guid that comes first in `text`.
fn file_named(text: &str, bundle: &Bundle) -> Option<usize> {
    let guid = words_after("guid: ", text).into_iter().next()?;
    bundle.0.iter().position(|file| file.guid == text[guid.clone()])
}

fn source_of(block: &str, bundle: &Bundle) -> Option<usize> {
    file_named(block.split_once("m_SourcePrefab:")?.1, bundle)
}

/// The ID of a block of the file, or that of an object inside one of its instances.
fn id_in(bundle: &Bundle, file: usize, dice: &mut Dice) -> Option<i64> {
    let blocks = &bundle.0[file].blocks;
    let block = blocks.get(dice.below(blocks.len()))?;
    match source_of(block, bundle).filter(|_| !dice.one_in(4)) {
        Some(source) => Some((id_of(block)? ^ id_in(bundle, source, dice)?) & i64::MAX),
        None => id_of(block),
    }
}

/// Points a reference elsewhere, or changes the block's own ID.
fn relink(block: &mut String, bundle: &Bundle, file: usize, dice: &mut Dice) -> Option<()> {
    let word = dice.pick(&[words_after(" &", block), words_after("fileID: ", block)].concat())?;
    let reference = block[word.end..].split(['}', '\n']).next()?;
    let id = match dice.one_in(8) {
        true => dice.pick(&[0, 0, 0, -1, i64::MIN, i64::MAX, 100_100_000])?,
        false => id_in(bundle, file_named(reference, bundle).unwrap_or(file), dice)?,
    };
    block.replace_range(word, &id.to_string());
    Some(())
}

fn target(instance: &str, bundle: &Bundle, dice: &mut Dice) -> Option<String> {
    let source = source_of(instance, bundle)?;
    let (id, guid) = (id_in(bundle, source, dice)?, &bundle.0[source].guid);
    Some(format!("{{fileID: {id}, guid: {guid}, type: 3}}"))
}

/// Gives an instance one more override, removal or addition.
fn extend_instance(
    block: &mut String,
    bundle: &Bundle,
    file: usize,
    dice: &mut Dice,
) -> Option<()> {
    let (target, list) = (target(block, bundle, dice)?, dice.below(LISTS.len()));
    let item = match list {
        0 => {
            let (path, value) = dice.pick(&SETTINGS)?;
            format!(
                "target: {target}\n      propertyPath: {path}\n      value: {value}\n      \
                 objectReference: {{fileID: 0}}"
            )
        }
        1 | 2 => target,
        _ => format!(
            "targetCorrespondingSourceObject: {target}\n      insertIndex: {}\n      \
             addedObject: {{fileID: {}}}",
            dice.pick(&[-1, 0, 1, 2, i32::MAX, i32::MIN])?,
            id_in(bundle, file, dice)?,
        ),
    };
    for key in LISTS {
        if !block.contains(key) {
            block.insert_str(block.find("  m_SourcePrefab:")?, &format!("    {key}: []\n"));
        }
    }
    add_item(block, "    ", LISTS[list], &item)
}

fn add_item(block: &mut String, indent: &str, key: &str, item: &str) -> Option<()> {
    let start = block.find(&format!("\n{indent}{key}:"))? + 1;
    let end = start + block[start..].find('\n')?;
    block.replace_range(start..end, &format!("{indent}{key}:\n{indent}- {item}"));
    Some(())
}

/// Where each list item lies, with the lines that continue it.
fn items(block: &str) -> Vec<Range<usize>> {
    let item = |(dash, _): (usize, &str)| {
        let start = block[..dash].rfind('\n')? + 1;
        block[start..dash].trim().is_empty().then_some(())?;
        let deeper = " ".repeat(dash - start + 2);
        let mut lines = block[start..].split_inclusive('\n');
        let first = lines.next()?.len();
        let more: usize = lines.take_while(|line| line.starts_with(&deeper)).map(str::len).sum();
        Some(start..start + first + more)
    };
    block.match_indices(" - ").map(|(at, dash)| (at + 1, dash)).filter_map(item).collect()
}

/// Copies of the first few blocks, with other IDs and the links among them kept.
fn renumbered(blocks: &[String], dice: &mut Dice) -> Vec<String> {
    let mut copies: Vec<_> = blocks.iter().take(1 + dice.below(4)).cloned().collect();
    let shift = dice.below(64) as i64;
    for id in blocks.iter().take(copies.len()).filter_map(|block| id_of(block)) {
        for copy in &mut copies {
            for (before, after) in [('&', '\n'), ('&', ' '), (' ', '}')] {
                let spell = |id: i64| format!("{before}{id}{after}");
                *copy = copy.replace(&spell(id), &spell(id.wrapping_add(shift)));
            }
        }
    }
    copies
}

/// A stripped block for an object of an instance.
fn stand_in(instance: &str, bundle: &Bundle, file: usize, dice: &mut Dice) -> Option<String> {
    let (target, owner) = (target(instance, bundle, dice)?, id_of(instance)?);
    let (class_id, class) = dice.pick(&[(4, "Transform"), (1, "GameObject")])?;
    // An ID that a dangling link names already is as good as a new one.
    let blocks = &bundle.0[file].blocks;
    let block = blocks.get(dice.below(blocks.len()))?;
    let named = dice.pick(&words_after("fileID: ", block)).and_then(|id| block[id].parse().ok());
    let id = named.filter(|&id| id != 0).unwrap_or(1 + dice.below(999) as i64);
    Some(format!(
        "--- !u!{class_id} &{id} stripped\n{class}:\n  m_CorrespondingSourceObject: {target}\n  \
         m_PrefabInstance: {{fileID: {owner}}}\n"
    ))
}
