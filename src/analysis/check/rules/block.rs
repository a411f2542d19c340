//! Holding one block to every rule.

use foldhash::{HashMap, HashSet, HashSetExt};

use crate::analysis::check::assets::Assets;
use crate::analysis::check::finding::{Note, Subject, Verdict};
use crate::base::text::clipped;
use crate::blocks::ScannedBlock;
use crate::blocks::references::{self, FieldReference};
use crate::hierarchy::{Node, Tree};
use crate::records::Role;
use crate::unity::{Code, FileId, Guid, SyntaxError, class};
use crate::yaml::{Block, Value};

/// How many bytes of the user's text a message quotes.
pub(super) const LONGEST: usize = 200;
/// The ID of the ScriptableObject that an `.asset` file is for.
const MAIN_OBJECT: FileId = FileId(11_400_000);

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) assets: Assets<'a>,
    pub(crate) wants_stale: bool,
    /// With both sides of a merge in the file, links that disagree are no news.
    pub(crate) has_conflict: bool,
}

/// What a thread keeps from block to block.
#[derive(Default)]
pub(crate) struct RuleCache {
    /// Whether all the IDs of a source are known.
    pub(super) certain: HashMap<Option<Guid>, bool>,
}

/// One block while it is judged.
pub(super) struct BlockCheck<'a, 'r> {
    pub(super) rules: Rules<'r>,
    pub(super) memory: &'a mut RuleCache,
    pub(super) block: Block<'a>,
    /// Its number, unless an earlier block has taken its ID.
    pub(super) number: Option<u32>,
    pub(super) owner: FileId,
    pub(super) listed: HashSet<FileId>,
    /// With their offsets.
    pub(super) verdicts: Vec<(usize, Verdict)>,
}

impl Rules<'_> {
    /// Parses the whole block, adds its notes in order, and returns the first fault in its text.
    pub(crate) fn judge(
        self,
        memory: &mut RuleCache,
        notes: &mut Vec<Note>,
        ScannedBlock { block, line, offset }: ScannedBlock<'_>,
    ) -> Result<(), SyntaxError> {
        let number = self.tree.block_of(block.id());
        let number = number.filter(|&number| self.tree.blocks.bytes(number).start == offset);
        let (owner, listed, verdicts) = Default::default();
        let mut case = BlockCheck { rules: self, memory, block, number, owner, listed, verdicts };
        let mut outcome = references::for_each(block, |used| {
            let verdict = case.reference(&used);
            case.verdicts.extend(verdict.map(|verdict| (used.offset, verdict)));
        });
        match block.class_id() {
            _ if block.is_stripped() => {}
            class::PREFAB_INSTANCE => outcome = outcome.and(case.overrides()),
            class::MONO_BEHAVIOUR => case.null_script(),
            _ => {}
        }
        if !self.has_conflict {
            case.null_owner();
            case.repeated_fields();
        }

        case.verdicts.sort_by_key(|&(offset, _)| offset);
        let (mut line, mut counted) = (line, 0);
        notes.extend(case.verdicts.into_iter().map(|(offset, verdict)| {
            let passed = &block.bytes()[counted..offset - block.offset()];
            line += memchr::memchr_iter(b'\n', passed).count() as u64;
            counted += passed.len();
            Note { line, id: block.id(), owner: case.owner, verdict }
        }));
        outcome
    }
}

impl<'a, 'r> BlockCheck<'a, 'r> {
    fn reference(&mut self, used: &FieldReference<'_, '_>) -> Option<Verdict> {
        let verdict = match used.reference.guid {
            Some(guid) => self.external(used, guid),
            None => self.local(used),
        }?;
        // Unity ignores the value of an override whose target is gone.
        (!used.sets().is_some_and(|(target, _)| self.is_stale(target))).then_some(verdict)
    }

    fn external(&self, used: &FieldReference<'_, '_>, guid: Guid) -> Option<Verdict> {
        let (assets, id) = (self.rules.assets, used.reference.file_id);
        // Links into an instance's source stand or fall with the source, which is judged once.
        match (self.block.class_id(), used.top_key()) {
            _ if self.block.is_stripped() => None,
            (class::PREFAB_INSTANCE, "m_SourcePrefab" | "m_ParentPrefab") => assets.doubt(guid),
            (class::PREFAB_INSTANCE, _) if used.key() != "objectReference" => None,
            (_, "m_CorrespondingSourceObject" | "m_PrefabParentObject") => None,
            (class::MONO_BEHAVIOUR, "m_Script") => {
                assets.doubt(guid).or_else(|| assets.script(guid, id))
            }
            _ => assets.doubt(guid).or_else(|| assets.asset(guid, id, || field(used))),
        }
    }

    fn local(&mut self, used: &FieldReference<'_, '_>) -> Option<Verdict> {
        let id = used.reference.file_id;
        if used.top_key() == "m_GameObject" {
            self.owner = id;
        }
        let Some(other) = self.rules.tree.block_of(id) else {
            let message = format!("{} names &{id}, but this file has no such block", field(used));
            let remedy = "restore the missing block from version control, or remove the link";
            let subject = Subject::Block(id);
            return Some(Verdict::error(Code::DanglingReference, subject, message, remedy));
        };
        if self.rules.has_conflict { None } else { self.disagreement(used, other) }
    }

    fn null_script(&mut self) {
        let Some(script) = self.null("m_Script") else { return };
        // A class that has no file of its own name goes by this identifier instead.
        let class = self.block.fields().get("m_EditorClassIdentifier");
        if class.is_none_or(|class| class.raw().is_empty()) {
            let (message, remedy) =
                ("m_Script is null", "assign a script, or remove the component");
            let verdict =
                Verdict::error(Code::MissingScript, Subject::None, message.into(), remedy);
            // Unity itself leaves such objects behind, as the settings of old tile palettes.
            let is_leftover = self.null("m_GameObject").is_some() && self.block.id() != MAIN_OBJECT;
            let verdict = if is_leftover { verdict.softened() } else { verdict };
            self.verdicts.push((script.offset(), verdict));
        }
    }

    /// A merge that keeps both sides leaves a field twice. Other classes may repeat keys.
    fn repeated_fields(&mut self) {
        use class::{GAME_OBJECT, RECT_TRANSFORM, TRANSFORM};
        if !matches!(self.block.class_id(), GAME_OBJECT | TRANSFORM | RECT_TRANSFORM) {
            return;
        }
        let mut seen = HashSet::with_capacity(24);
        let mut fields = self.block.fields().entries().into_iter().flatten().flatten();
        if let Some((key, value)) = fields.find(|(key, _)| !seen.insert(key.clone())) {
            let message = format!("{} is written twice", clipped(&key, LONGEST));
            let verdict =
                Verdict::error(Code::Malformed, Subject::None, message, "keep the right one");
            self.verdicts.push((value.offset(), verdict));
        }
    }

    pub(super) fn null(&self, key: &str) -> Option<Value<'a>> {
        let is_null = |value: &Value<'_>| value.as_reference().is_ok_and(|to| to.file_id.is_null());
        self.block.fields().get(key).filter(is_null)
    }

    pub(crate) fn node(&self, block: u32) -> Option<Node<'r>> {
        self.rules.tree.node_of_block(block)
    }

    pub(crate) fn role(&self, block: u32) -> Role {
        self.rules.tree.blocks.get(block).1.role()
    }

    pub(crate) fn id(&self, block: u32) -> FileId {
        self.rules.tree.blocks.id(block)
    }
}

/// The field of a reference, as the Inspector knows it.
fn field(used: &FieldReference<'_, '_>) -> String {
    match used.sets() {
        Some((_, path)) => format!("the override of {}", clipped(&path, LONGEST)),
        None => used.field(),
    }
}
