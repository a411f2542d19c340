//! Every place where one file has a guid.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::analysis::graph::SearchMode;
use crate::base::text::LineCounter;
use crate::base::{Progress, Result};
use crate::blocks::guid_set::{GuidSet, use_in_text};
use crate::blocks::{Block, BlockScan, ScannedBlock, Skimmer};
use crate::files::{AssetType, Input, window, windows};
use crate::project::{Mention, Project, meta};
use crate::unity::keys::KeyRole;
use crate::unity::{Diagnostic, FileId, Grouper, Guid, Reference, SyntaxError, class};

pub(super) struct GuidHit {
    pub(super) guid: Guid,
    /// The object within the asset. Null for a guid in a string.
    pub(super) file_id: FileId,
    pub(super) line: u64,
    /// How many hits this one stands for.
    pub(super) count: u64,
    pub(super) holder: Option<Holder>,
    /// The path of the field; or without a holder, the key that the line starts with.
    pub(super) field: Option<String>,
    /// For the value of an override, its target in the instance's source.
    pub(super) target: Option<FileId>,
    pub(super) role: Option<KeyRole>,
}

/// The block that a hit is in.
#[derive(Clone)]
pub(super) struct Holder {
    pub(super) id: FileId,
    pub(super) class: String,
    pub(super) name: Option<String>,
    pub(super) script: Option<Reference>,
}

#[derive(Clone, Copy)]
pub(super) struct GuidSearch<'a> {
    /// Without this, every guid is wanted, and one hit may stand for the next ones.
    pub(super) wanted: Option<&'a GuidSet>,
    pub(super) progress: &'a Progress,
}

#[derive(Default)]
struct ChunkHits {
    hits: Vec<GuidHit>,
    /// Those that stand for later ones. Built-in resources share a guid, and so go by their ID too.
    firsts: HashMap<(Guid, Option<FileId>, bool), usize>,
}

impl GuidSearch<'_> {
    /// Hands over the hits in order, and returns the damage met. `sink` may not use rayon.
    ///
    /// An instance counts once, by its source. Its many links into that come last, and only for a
    /// guid that the file would otherwise seem not to have.
    pub(super) fn run(
        self,
        input: &Input,
        mode: SearchMode,
        mut sink: impl FnMut(GuidHit) -> Result<()> + Send,
    ) -> Result<Vec<Diagnostic>> {
        match mode {
            SearchMode::Blocks => {}
            SearchMode::Text => return self.text(input, sink).map(|()| Vec::new()),
            SearchMode::Skip => return Ok(Vec::new()),
        }
        let (mut used, mut left, mut damage) =
            (HashSet::default(), BTreeMap::new(), Grouper::default());
        let visit = |skimmer: &mut Skimmer, found: &mut ChunkHits, scanned: ScannedBlock<'_>| {
            self.block(skimmer, found, scanned)
        };
        BlockScan::new(self.progress).run(input, visit, |batch| {
            batch.problems.iter().for_each(|problem| damage.add(problem, None));
            for hit in batch.output.hits {
                let hit = GuidHit { line: hit.line + batch.first_line, ..hit };
                if hit.role == Some(KeyRole::SourceObject) {
                    left.entry(hit.guid).or_insert(hit);
                } else {
                    used.insert(hit.guid);
                    sink(hit)?;
                }
            }
            Ok(())
        })?;
        left.into_values().filter(|hit| !used.contains(&hit.guid)).try_for_each(sink)?;
        Ok(damage.finish())
    }

    fn wants(self, guid: Guid) -> bool {
        self.wanted.is_none_or(|wanted| wanted.has(guid))
    }

    fn block(
        self,
        skimmer: &mut Skimmer,
        found: &mut ChunkHits,
        scanned: ScannedBlock<'_>,
    ) -> Result<(), SyntaxError> {
        let ScannedBlock { block, line, .. } = scanned;
        let is_plain = matches!(block.class_id(), class::GAME_OBJECT | class::TRANSFORM);
        let may_have = match self.wanted {
            Some(wanted) => wanted.may_be_in(block),
            None => !is_plain || block.may_refer_to_asset(),
        };
        if !may_have {
            return Ok(());
        }
        let (mut lines, mut holder, mut any) = (block.lines(line), None, false);
        let mut hit = |guid, at: usize| GuidHit {
            holder: Some(holder.get_or_insert_with(|| Holder::of(block)).clone()),
            ..GuidHit::new(guid, lines.line_of(at))
        };
        let outcome = skimmer.read_with_text(block).for_each_reference(|used| {
            let Some(guid) = used.reference.guid.filter(|&guid| self.wants(guid)) else { return };
            any = true;
            let role = used.role;
            let is_bookkeeping = role == Some(KeyRole::SourceObject);
            if is_bookkeeping || self.wanted.is_none() {
                let key =
                    (guid, guid.is_builtin().then_some(used.reference.file_id), is_bookkeeping);
                let first = *found.firsts.entry(key).or_insert(found.hits.len());
                if let Some(first) = found.hits.get_mut(first) {
                    return first.count += 1;
                }
            }
            let (target, field) = match used.sets() {
                Some((target, path)) => (Some(target.file_id), path.replace(".Array.data[", "[")),
                None => (None, used.field()),
            };
            let (file_id, at) = (used.reference.file_id, used.offset);
            let field = Some(field);
            found.hits.push(GuidHit { file_id, field, target, role, ..hit(guid, at) });
        });
        // What lies in a key, or past the reach of the parser, is told by its line alone.
        if !any && let Some(wanted) = self.wanted {
            found.hits.extend(wanted.places_in(block).map(|(at, guid)| hit(guid, at)));
        }
        outcome
    }

    fn text(self, input: &Input, mut sink: impl FnMut(GuidHit) -> Result<()>) -> Result<()> {
        let (is_meta, mut line) = (AssetType::of(input.path()) == AssetType::Meta, 1);
        for number in windows(input) {
            let (window, piece) = window(input, number, self.progress)?;
            let mut lines = LineCounter::starting(&window, piece.start, line);
            let own = Guid::all_in(&window).filter(|(at, _)| piece.contains(at));
            for (at, guid) in own.filter(|&(_, guid)| self.wants(guid)) {
                if let Some((before, file_id)) = use_in_text(&window, at, is_meta) {
                    sink(GuidHit {
                        file_id,
                        field: label(before),
                        ..GuidHit::new(guid, lines.line_of(at))
                    })?;
                }
            }
            line = lines.line_of(piece.end);
        }
        Ok(())
    }
}

/// The key that a line starts with, in YAML or JSON.
fn label(before: &[u8]) -> Option<String> {
    let key = str::from_utf8(before).ok()?.split_once(':')?.0.trim_matches([' ', '\t', '-', '"']);
    let is_word = key.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_word && !key.is_empty() && !key.eq_ignore_ascii_case("guid")).then(|| key.into())
}

impl GuidHit {
    /// What the file uses by path or by name.
    pub(super) fn of_mentions(
        project: &Project,
        input: &Input,
        progress: &Progress,
    ) -> Result<Vec<Self>> {
        let hit = |Mention { item, line, word }| {
            let guid = meta::guid_of(project.store(), &project.inventory().items[item].file)?;
            Some(Self { field: Some(word.into()), ..Self::new(guid, line) })
        };
        Ok(project.mentions_in(input, progress)?.found.into_iter().filter_map(hit).collect())
    }

    fn new(guid: Guid, line: u64) -> Self {
        let (file_id, (holder, field, target)) = (FileId::NULL, Default::default());
        Self { guid, file_id, line, count: 1, holder, field, target, role: None }
    }
}

impl Holder {
    fn of(block: Block<'_>) -> Self {
        let is_instance = block.class_id() == class::PREFAB_INSTANCE;
        let name = (!is_instance).then(|| block.name()).flatten();
        let script =
            (block.class_id() == class::MONO_BEHAVIOUR).then(|| block.field("m_Script")).flatten();
        let script = script.and_then(|script| script.as_reference().ok());
        Self {
            id: block.id(),
            class: block.class_name().into(),
            name: name.map(Into::into),
            script,
        }
    }
}
