//! Changing a project's blocks, IDs, links and overrides, while its text stays well-formed. Only
//! such edits get a fuzzer past the parser.

use std::ops::Range;

use fastrand::Rng;

use super::specimen::{Specimen, any, below};
use crate::blocks::OverrideList;
use crate::files::Splice;
use crate::unity::{FileId, Guid, class};
use crate::yaml::Block;

const PATHS: &str = "m_Name m_Name m_IsActive m_IsActive m_RootOrder m_RootOrder m_Layer m_Enabled \
    m_TagString m_LocalScale.x m_LocalPosition.y m_AnchoredPosition.x v v.x list.Array.size \
    list.Array.data[0] list.Array.data[1].v list.Array.data[0].Array.size managedReferences[1] \
    managedReferences[1].v references.version";

const VALUES: [&str; 14] = [
    "",
    "0",
    "1",
    "1",
    "2",
    "-1",
    "0.5",
    "NaN",
    "3e38",
    "Twin",
    "'a/b[1]'",
    "A N.C",
    "0x3f800000",
    "01000000",
];

/// The files of a project by their guids, and the one that is changed.
struct Reshaper<'r, 'a> {
    files: &'r [(Guid, Specimen<'a>)],
    file: &'r Specimen<'a>,
    random: &'r mut Rng,
}

/// One edit of the file `at`, unless chance picks a part that it lacks.
pub(crate) fn reshape(
    files: &[(Guid, Specimen<'_>)],
    at: usize,
    random: &mut Rng,
) -> Option<Splice> {
    let file = &files[at].1;
    let block = file.blocks[below(file.blocks.len(), random)?];
    let (choice, mut reshaper) = (random.u8(..20), Reshaper { files, file, random });
    match choice {
        0..5 => reshaper.relink(block),
        5 => reshaper.change_asset(block),
        6..10 => reshaper.extend_instance(block),
        10 => reshaper.drop_or_repeat_item(block),
        11 => reshaper.list_another(block),
        12..14 => Some(Splice::new(file.span(block.bytes()), "")),
        14 => reshaper.move_up(block),
        15 => reshaper.copy_blocks(block.offset()),
        16..18 => reshaper.change_value(block),
        _ => reshaper.add_stripped(block),
    }
}

impl<'r, 'a> Reshaper<'r, 'a> {
    fn file_of(&self, guid: Guid) -> Option<&'r Specimen<'a>> {
        self.files.iter().find(|(own, _)| *own == guid).map(|(_, file)| file)
    }

    /// The ID of a block of the file, or that of an object inside one of its instances.
    fn id_in(&mut self, file: &Specimen<'a>) -> Option<FileId> {
        let block = file.blocks[below(file.blocks.len(), self.random)?];
        let source = source_of(block).filter(|_| self.random.u8(..4) > 0);
        match source.and_then(|guid| self.file_of(guid)) {
            Some(source) => Some(self.id_in(source)?.nested_in(block.id())),
            None => Some(block.id()),
        }
    }

    fn any_word(&mut self, prefix: &str, block: Block<'a>) -> Option<Range<usize>> {
        any(self.file.words_after(prefix, block.bytes()), self.random)
    }

    /// Points a reference elsewhere, or changes the block's own ID.
    fn relink(&mut self, block: Block<'a>) -> Option<Splice> {
        let prefix = if self.random.u8(..6) == 0 { " &" } else { "fileID: " };
        let word = self.any_word(prefix, block)?;
        let guid = self.file.text[word.end..].strip_prefix(b", guid: ");
        let file = guid.and_then(|rest| self.file_of(Guid::from_hex(rest.get(..Guid::DIGITS)?)?));
        let id = match self.random.u8(..8) {
            0 => FileId(any([0, 0, 0, -1, i64::MIN, i64::MAX, 100_100_000], self.random)?),
            _ => self.id_in(file.unwrap_or(self.file))?,
        };
        Some(Splice::new(word, id.to_string()))
    }

    /// Everywhere in the block, so that the overrides of an instance follow its source.
    fn change_asset(&mut self, block: Block<'a>) -> Option<Splice> {
        let old = str::from_utf8(&self.file.text[self.any_word("guid: ", block)?]).ok()?;
        let new = self.files[below(self.files.len(), self.random)?].0.to_string();
        let text = str::from_utf8(block.bytes()).ok().filter(|_| old.len() == Guid::DIGITS)?;
        Some(Splice::new(self.file.span(block.bytes()), text.replace(old, &new)))
    }

    fn target(&mut self, instance: Block<'a>) -> Option<String> {
        let guid = source_of(instance)?;
        let id = self.id_in(self.file_of(guid).unwrap_or(self.file))?;
        Some(format!("{{fileID: {id}, guid: {guid}, type: 3}}"))
    }

    /// Gives an instance one more override, removal or addition.
    fn extend_instance(&mut self, block: Block<'a>) -> Option<Splice> {
        let target = self.target(block)?;
        let lists =
            [OverrideList::REMOVALS, OverrideList::ADDITIONS, [OverrideList::Properties; 2]];
        let list = any(lists.as_flattened().iter().copied(), self.random)?;
        let item = if list == OverrideList::Properties {
            let (path, value) = (any(PATHS.split(' '), self.random)?, any(VALUES, self.random)?);
            let object = if value.is_empty() { self.id_in(self.file)? } else { FileId::NULL };
            format!(
                "target: {target}\n      propertyPath: {path}\n      value: {value}\n      \
                 objectReference: {{fileID: {object}}}"
            )
        } else if OverrideList::REMOVALS.contains(&list) {
            target
        } else {
            let index = any([-1, 0, 1, 2, i32::MAX, i32::MIN], self.random)?;
            format!(
                "targetCorrespondingSourceObject: {target}\n      insertIndex: {index}\n      \
                 addedObject: {{fileID: {}}}",
                self.id_in(self.file)?,
            )
        };
        let lists = block.field("m_Modification")?;
        let Some(value) = lists.get(list.key()) else {
            let end = self.file.place(lists).end;
            return Some(
                self.file.lines(end..end, &format!("    {}:\n    - {item}\n", list.key())),
            );
        };
        Some(self.add_item(value.offset(), &format!("    - {item}")))
    }

    /// Puts an item first in the list whose key ends at `at`.
    fn add_item(&self, at: usize, item: &str) -> Splice {
        self.file.lines(at..self.file.line(at).end, &format!("\n{item}\n"))
    }

    fn list_another(&mut self, block: Block<'a>) -> Option<Splice> {
        let lists =
            [("m_Children", ""), ("m_Roots", ""), ("m_Component", "component: "), ("list", "")];
        let (list, key) =
            lists.into_iter().find_map(|(name, key)| Some((block.field(name)?, key)))?;
        let id = self.id_in(self.file)?;
        Some(self.add_item(list.offset(), &format!("  - {key}{{fileID: {id}}}")))
    }

    fn drop_or_repeat_item(&mut self, block: Block<'a>) -> Option<Splice> {
        let fields = block.field("m_Modification").unwrap_or(block.fields()).entries().ok()?;
        let items = fields.flatten().filter_map(|(_, list)| list.items().ok()).flatten().flatten();
        let item = self.file.place(any(items, self.random)?);
        let times = if self.random.bool() { 2 } else { 0 };
        Some(Splice::new(item.start..item.end, self.file.text[item.start..item.end].repeat(times)))
    }

    fn change_value(&mut self, block: Block<'a>) -> Option<Splice> {
        let word = self.any_word(": ", block).filter(|word| !word.is_empty())?;
        Some(Splice::new(word, any(VALUES, self.random)?))
    }

    /// Puts the block before an earlier one.
    fn move_up(&mut self, block: Block<'a>) -> Option<Splice> {
        let start = self.file.blocks[below(self.file.blocks.len(), self.random)?].offset();
        let passed = self.file.text.get(start..block.offset())?;
        Some(Splice::new(
            start..self.file.span(block.bytes()).end,
            [block.bytes(), passed].concat(),
        ))
    }

    /// Inserts a few blocks of any file, with other IDs and the links among them kept.
    fn copy_blocks(&mut self, at: usize) -> Option<Splice> {
        let (_, from) = &self.files[below(self.files.len(), self.random)?];
        let blocks = from.blocks[below(from.blocks.len(), self.random)?..].iter();
        let blocks: Vec<_> = blocks.take(self.random.usize(1..4)).collect();
        let mut text: String =
            blocks.iter().map(|block| String::from_utf8_lossy(block.bytes())).collect();
        let shift = self.random.i64(0..64);
        for FileId(id) in blocks.iter().map(|block| block.id()) {
            for (before, after) in [('&', '\n'), ('&', ' '), (' ', '}')] {
                let spell = |id: i64| format!("{before}{id}{after}");
                text = text.replace(&spell(id), &spell(id.wrapping_add(shift)));
            }
        }
        Some(Splice::new(at..at, text))
    }

    /// A stripped block for an object of an instance.
    fn add_stripped(&mut self, instance: Block<'a>) -> Option<Splice> {
        let (target, owner, at) = (self.target(instance)?, instance.id(), instance.offset());
        let classes = [(class::TRANSFORM, "Transform"), (class::GAME_OBJECT, "GameObject")];
        let (class_id, class) = any(classes, self.random)?;
        // An ID that a dangling link names already is as good as a new one.
        let named = any(self.file.words_after("fileID: ", self.file.text), self.random);
        let named = named.and_then(|id| str::from_utf8(&self.file.text[id]).ok()?.parse().ok());
        let id = named.filter(|&id| id != 0).unwrap_or(self.random.i64(1..999));
        let block = format!(
            "--- !u!{class_id} &{id} stripped\n{class}:\n  m_CorrespondingSourceObject: {target}\n  \
             m_PrefabInstance: {{fileID: {owner}}}\n"
        );
        Some(self.file.lines(at..at, &block))
    }
}

fn source_of(block: Block<'_>) -> Option<Guid> {
    (block.class_id() == class::PREFAB_INSTANCE).then_some(())?;
    block
        .field("m_SourcePrefab")
        .or_else(|| block.field("m_ParentPrefab"))?
        .as_reference()
        .ok()?
        .guid
}
