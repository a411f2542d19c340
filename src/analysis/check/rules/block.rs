//! Holding one block to every rule.

use foldhash::HashSet;

use crate::analysis::check::assets::Assets;
use crate::analysis::check::finding::{Finding, Subject};
use crate::base::text::clipped;
use crate::blocks::references::FieldReference;
use crate::blocks::{Block, ScannedBlock, SkimmedBlock, Skimmer, Value};
use crate::hierarchy::Node;
use crate::scene::{BlockIx, BlockRole, Scene};
use crate::unity::keys::KeyRole;
use crate::unity::{Cause, Code, Fault, FileId, Guid, Reference, SyntaxError, class};

/// How many bytes of the user's text a message quotes.
pub(super) const LONGEST: usize = 200;

/// The ID of the ScriptableObject that an `.asset` file is for.
pub(super) const MAIN_OBJECT: FileId = FileId(11_400_000);

const FEW_LISTED: usize = 64;
const MOST_SOUND: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) assets: Assets<'a>,
    /// The hidden objects that nothing refers to.
    pub(crate) strays: &'a HashSet<FileId>,
    pub(crate) wants_stale: bool,
    /// With both sides of a merge in the file, links that disagree are no news.
    pub(crate) has_conflict: bool,
}

/// What a thread keeps from block to block.
#[derive(Default)]
pub(crate) struct RuleCache {
    /// The references to assets that nothing is wrong with, and whether each is an `m_Script`.
    sound: HashSet<(Reference, bool)>,
    /// What the lists of the current block have had so far.
    pub(super) listed: HashSet<FileId>,
    last_block: Option<BlockIx>,
}

/// One block while it is checked.
pub(super) struct BlockCheck<'a, 'r> {
    pub(super) rules: Rules<'r>,
    pub(super) cache: &'a mut RuleCache,
    pub(super) block: Block<'a>,
    pub(super) skimmed: SkimmedBlock<'a, 'a>,
    /// Its number, unless an earlier block has taken its ID.
    pub(super) number: Option<BlockIx>,
    pub(super) owner: FileId,
    /// With their offsets.
    pub(super) findings: Vec<(usize, Finding)>,
}

impl Rules<'_> {
    /// Parses the whole block, adds its findings in order, and returns the first fault in its text.
    pub(crate) fn check(
        self,
        (skimmer, cache): &mut (Skimmer, RuleCache),
        findings: &mut Vec<Finding>,
        ScannedBlock { block, line, offset }: ScannedBlock<'_>,
    ) -> Result<(), SyntaxError> {
        let number = self.scene.block_near(block.id(), cache.last_block);
        let number = number.filter(|&number| self.scene.start_of(number) == offset);
        cache.last_block = number;
        cache.listed.clear();
        // Clearing takes as long as the set is large.
        cache.listed.shrink_to(FEW_LISTED);
        let skimmed = if block.may_have_address() {
            skimmer.read_with_text(block)
        } else {
            skimmer.read(block)
        };
        let owner = FileId::NULL;
        let mut check =
            BlockCheck { rules: self, cache, block, skimmed, number, owner, findings: Vec::new() };
        let mut outcome = skimmed.for_each_reference(|used| {
            if let Some(finding) = check.reference(&used) {
                check.findings.push((used.offset, finding));
            }
        });
        match block.class_id() {
            _ if block.is_stripped() => {}
            class::PREFAB_INSTANCE => outcome = outcome.and(check.overrides()),
            class::MONO_BEHAVIOUR => check.null_script(),
            class::EDITOR_BUILD_SETTINGS => check.build_scenes(),
            _ => {}
        }
        if !self.has_conflict {
            check.null_owner();
        }
        // Broken text would only be told a second time.
        if !self.has_conflict && outcome.is_ok() {
            check.leftover();
        }

        check.findings.sort_by_key(|&(offset, _)| offset);
        let mut lines = block.lines(line);
        for (offset, finding) in check.findings {
            let finding = finding.at(lines.line_of(offset), block.id());
            // One line can be very long, and have very many.
            let excerpt = match findings.last() {
                Some(last) if last.line == finding.line => last.excerpt.clone(),
                _ => block.excerpt(offset),
            };
            findings.push(Finding { owner: check.owner, excerpt, ..finding });
        }
        outcome
    }
}

impl<'a, 'r> BlockCheck<'a, 'r> {
    #[inline]
    fn reference(&mut self, used: &FieldReference<'_, '_>) -> Option<Finding> {
        let finding = match used.reference.guid {
            Some(guid) if used.reference.file_id.is_null() => {
                self.address(used, guid, &field(used))
            }
            Some(guid) => self.external(used, guid),
            None => self.local(used),
        }?;
        // Unity ignores the value of an override whose target is gone.
        (!used.sets().is_some_and(|(target, _)| self.is_stale(target))).then_some(finding)
    }

    #[inline]
    fn external(&mut self, used: &FieldReference<'_, '_>, guid: Guid) -> Option<Finding> {
        let (assets, id) = (self.rules.assets, used.reference.file_id);
        // Links into an instance's source stand or fall with the source, which is judged once.
        let is_script = match used.role {
            // A build names its other files, and no assets.
            _ if self.block.is_stripped() || self.rules.scene.is_built() => return None,
            // The loader tells of a source that has no `.meta` file.
            Some(KeyRole::Source) => {
                return assets
                    .conflict(guid)
                    .or_else(|| assets.lost_source(guid).filter(|_| assets.project.has(guid)));
            }
            Some(KeyRole::SourceObject) => return None,
            Some(_) if self.block.class_id() == class::PREFAB_INSTANCE => return None,
            role => role == Some(KeyRole::Script),
        };
        let (sound, key) = (&mut self.cache.sound, (used.reference, is_script));
        if sound.contains(&key) {
            return None;
        }
        let finding = assets.conflict(guid).or_else(|| match is_script {
            true => assets.script(guid, id),
            false => assets.asset(guid, id, || field(used)),
        });
        if finding.is_none() && sound.len() < MOST_SOUND {
            sound.insert(key);
        }
        finding.map(|finding| self.weighed(used, finding))
    }

    #[inline]
    fn local(&mut self, used: &FieldReference<'_, '_>) -> Option<Finding> {
        let id = used.reference.file_id;
        if used.role == Some(KeyRole::Owner) {
            self.owner = id;
        }
        let Some(other) = self.rules.scene.block_near(id, self.number) else {
            let message = format!("{} names &{id}, but this file has no such block", field(used));
            let remedy = "restore the missing block from version control, or remove the link";
            let subject = Subject::Block(id);
            return Some(Finding::error(Code::DanglingReference, subject, message, remedy));
        };
        if self.rules.has_conflict { None } else { self.disagreement(used.role?, other) }
    }

    fn null_script(&mut self) {
        let Some(script) = self.null("m_Script") else { return };
        // A class that has no file of its own name goes by this identifier instead.
        let class = self.skimmed.field("m_EditorClassIdentifier");
        if class.is_none_or(|class| class.as_str().is_ok_and(|name| name.is_empty())) {
            let (message, remedy) =
                ("m_Script is null", "assign a script, or remove the component");
            let finding =
                Finding::error(Code::MissingScript, Subject::None, message.into(), remedy);
            // Unity itself leaves such objects behind, as the settings of old tile palettes.
            let is_leftover = self.null("m_GameObject").is_some() && self.block.id() != MAIN_OBJECT;
            let finding = if is_leftover { finding.softened() } else { finding };
            self.findings.push((script.offset(), finding));
        }
    }

    fn leftover(&mut self) {
        let Some((SyntaxError { at, fault }, name)) = self.skimmed.leftover() else { return };
        let name = clipped(&name, LONGEST);
        let message = match fault {
            Fault::OtherClass => {
                format!("the header says {}, but the body is a {name}", self.block.class_name())
            }
            _ => format!("{name} is written twice"),
        };
        let finding = Finding::error(Code::Malformed, Subject::None, message, fault.remedy());
        self.findings.push((at, Finding { severity: Cause::Text(fault).severity(), ..finding }));
    }

    pub(super) fn null(&self, key: &str) -> Option<Value<'a>> {
        let is_null = |value: &Value<'_>| value.as_reference().is_ok_and(|to| to.file_id.is_null());
        self.skimmed.field(key).filter(is_null)
    }

    pub(crate) fn node(&self, block: BlockIx) -> Option<Node<'r>> {
        self.rules.scene.node_of_block(block)
    }

    pub(crate) fn role(&self, block: BlockIx) -> BlockRole {
        self.rules.scene.role_of(block)
    }

    pub(crate) fn id(&self, block: BlockIx) -> FileId {
        self.rules.scene.id_of(block)
    }
}

/// The field of a reference, as the Inspector knows it.
fn field(used: &FieldReference<'_, '_>) -> String {
    match used.sets() {
        Some((_, path)) => format!("the override of {}", clipped(&path, LONGEST)),
        None => used.field(),
    }
}
