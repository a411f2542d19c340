//! The rules that one block must keep, given its file's tree and its project.

use foldhash::{HashMap, HashSet};

use super::assets::Assets;
use super::finding::{Note, Subject, Verdict};
use crate::diagnostic::Code;
use crate::hierarchy::{Node, Tree};
use crate::id::{FileId, Guid, Reference};
use crate::pass::Reached;
use crate::references::{self, Use};
use crate::scene::{Modification, Role};
use crate::yaml::{Block, SyntaxError, Value, class};

const FIX_LINK: &str = "make the two links agree, or restore both blocks from version control";

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) tree: &'a Tree,
    pub(super) assets: Assets<'a>,
    pub(super) wants_stale: bool,
}

/// What a thread keeps from block to block.
#[derive(Default)]
pub(super) struct Memory {
    /// Whether all the IDs of a source are known.
    certain: HashMap<Option<Guid>, bool>,
}

/// One block while it is judged.
struct Case<'a, 'r> {
    rules: Rules<'r>,
    memory: &'a mut Memory,
    block: Block<'a>,
    /// Its number, unless an earlier block has taken its ID.
    number: Option<u32>,
    owner: FileId,
    listed: HashSet<FileId>,
    /// With their offsets.
    verdicts: Vec<(usize, Verdict)>,
}

impl Rules<'_> {
    /// Parses the whole block, adds its notes in order, and returns the first fault in its text.
    pub(super) fn judge(
        self,
        memory: &mut Memory,
        notes: &mut Vec<Note>,
        Reached { block, line, offset }: Reached<'_>,
    ) -> Result<(), SyntaxError> {
        let number = self.tree.block_of(block.id());
        let number = number.filter(|&number| self.tree.blocks.bytes(number).start == offset);
        let (owner, listed, verdicts) = Default::default();
        let mut case = Case { rules: self, memory, block, number, owner, listed, verdicts };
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
        case.null_owner();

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

impl<'a, 'r> Case<'a, 'r> {
    fn reference(&mut self, used: &Use<'_, '_>) -> Option<Verdict> {
        let verdict = match used.reference.guid {
            Some(guid) => self.external(used, guid),
            None => self.local(used),
        }?;
        // Unity ignores the value of an override whose target is gone.
        (!used.sets().is_some_and(|(target, _)| self.is_stale(target))).then_some(verdict)
    }

    fn external(&self, used: &Use<'_, '_>, guid: Guid) -> Option<Verdict> {
        let (assets, id) = (self.rules.assets, used.reference.file_id);
        // Links into an instance's source stand or fall with the source, which is judged once.
        match (self.block.class_id(), used.top_key()) {
            _ if self.block.is_stripped() => None,
            (class::PREFAB_INSTANCE, _) if used.key() != "objectReference" => None,
            (_, "m_CorrespondingSourceObject" | "m_PrefabParentObject") => None,
            (class::MONO_BEHAVIOUR, "m_Script") => assets.script(guid, id),
            _ => assets.asset(guid, id, || field(used)),
        }
    }

    fn local(&mut self, used: &Use<'_, '_>) -> Option<Verdict> {
        let id = used.reference.file_id;
        let Some(other) = self.rules.tree.block_of(id) else {
            let message = format!("{} names &{id}, but this file has no such block", field(used));
            let remedy = "restore the missing block from version control, or remove the link";
            let subject = Subject::Block(id);
            return Some(Verdict::error(Code::DanglingReference, subject, message, remedy));
        };
        let (code, message) = match (self.role(self.number?), used.top_key()) {
            (Role::Transform { .. }, "m_Children") => (Code::ParentMismatch, self.child(other)?),
            (Role::Transform { .. }, "m_Father") => (Code::ParentMismatch, self.parent(other)?),
            (Role::Instance(_), _) if used.key() == "m_TransformParent" => {
                (Code::ParentMismatch, self.parent(other)?)
            }
            (Role::Other, "m_Roots" | "m_RootObjects")
                if self.block.class_id() == class::SCENE_ROOTS =>
            {
                (Code::ParentMismatch, self.child(other)?)
            }
            (Role::Object(_), "m_Component") => (Code::ComponentMismatch, self.component(other)?),
            (Role::Transform { .. } | Role::Component { .. }, "m_GameObject") => {
                self.owner = id;
                (Code::ComponentMismatch, self.game_object(other)?)
            }
            _ => return None,
        };
        Some(Verdict::error(code, Subject::Block(id), message, FIX_LINK))
    }

    /// An entry of `m_Children`, or of the list of roots, whose block has no node.
    fn child(&mut self, child: u32) -> Option<String> {
        let id = self.id(child);
        if !self.listed.insert(id) {
            return Some(format!("&{id} is listed twice"));
        }
        // A block of the wrong kind, and the top of an orphan, have been reported by the loader.
        let is_listable = !matches!(self.role(child), Role::Object(_) | Role::Component { .. });
        let node = self.node(child).filter(|node| is_listable && node.orphan().is_none())?;
        let is_roots = self.block.class_id() == class::SCENE_ROOTS;
        let lister = if is_roots { None } else { Some(self.node(self.number?)?) };
        let list = if is_roots { "the list of roots" } else { "m_Children" };
        (node.parent() != lister).then(|| match node.parent() {
            Some(parent) => format!("{list} has &{id}, whose parent is {}", quoted(parent)),
            None => format!("{list} has &{id}, which names no parent"),
        })
    }

    fn parent(&self, parent: u32) -> Option<String> {
        let parent = self.node(self.number?)?.is_unlisted().then(|| self.id(parent))?;
        Some(format!("the parent &{parent} does not list this object in its m_Children"))
    }

    fn component(&mut self, component: u32) -> Option<String> {
        let id = self.id(component);
        if !self.listed.insert(id) {
            return Some(format!("&{id} is listed twice"));
        }
        let is_own =
            matches!(self.role(component), Role::Transform { .. } | Role::Component { .. });
        let other = self.node(component).filter(|&node| Some(node.block()) != self.number)?;
        is_own.then(|| format!("m_Component has &{id}, and so does {}", quoted(other)))
    }

    fn game_object(&self, named: u32) -> Option<String> {
        let (id, lister) = (self.id(named), self.node(self.number?));
        match (self.role(named), lister) {
            (Role::Object(_), None) => {
                Some(format!("the GameObject &{id} does not list this block in its m_Component"))
            }
            (Role::Object(_) | Role::StandIn(_), Some(lister))
                if self.node(named).is_some_and(|named| named != lister) =>
            {
                Some(format!("m_GameObject names &{id}, but {} lists this block", quoted(lister)))
            }
            _ => None,
        }
    }

    /// A component that a GameObject lists, and that names none.
    fn null_owner(&mut self) {
        let is_component = |&number: &u32| matches!(self.role(number), Role::Component { .. });
        if self.owner.is_null()
            && let Some(lister) = self.number.filter(is_component).and_then(|own| self.node(own))
            && let Some(link) = self.null("m_GameObject")
        {
            let message = format!("m_GameObject is null, but {} lists this block", quoted(lister));
            let verdict = Verdict::error(Code::ComponentMismatch, Subject::None, message, FIX_LINK);
            self.verdicts.push((link.offset(), verdict));
        }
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
            self.verdicts.push((script.offset(), verdict));
        }
    }

    fn overrides(&mut self) -> Result<(), SyntaxError> {
        let mut outcome = Ok(());
        for modification in Modification::all(self.block) {
            match modification {
                Ok(Modification { target, path, .. }) => {
                    self.stale(target, path, || format!("the override of {}", clipped(path)))
                }
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        let lists = ["m_RemovedComponents", "m_RemovedGameObjects"];
        let changes = self.rules.wants_stale.then(|| self.block.field("m_Modification")).flatten();
        for key in lists {
            let list = changes.and_then(|changes| changes.get(key)?.items().ok());
            for item in list.into_iter().flatten().flatten() {
                if let Ok(target) = item.as_reference() {
                    self.stale(target, item, || format!("an entry of {key}"));
                }
            }
        }
        outcome
    }

    fn stale(&mut self, target: Reference, place: Value<'_>, what: impl FnOnce() -> String) {
        if self.rules.wants_stale && self.is_stale(target) {
            let (what, id) = (what(), target.file_id);
            let message = format!("{what} targets &{id}, which the source does not have");
            let remedy = "select the instance in Unity, and choose Remove Unused Overrides";
            let verdict = Verdict::error(Code::StaleOverride, Subject::Block(id), message, remedy);
            self.verdicts.push((place.offset(), verdict.softened()));
        }
    }

    /// Whether this block is an instance whose source is known not to have `target`.
    fn is_stale(&mut self, target: Reference) -> bool {
        let instance = self.number.and_then(|number| self.node(number));
        let Some(source) = instance.and_then(Node::prefab) else { return false };
        let certain = self.memory.certain.entry(source.guid());
        *certain.or_insert_with(|| source.template.is_certain())
            && (target.guid != source.guid() || !source.template.has(target.file_id))
    }

    fn null(&self, key: &str) -> Option<Value<'a>> {
        let is_null = |value: &Value<'_>| value.as_reference().is_ok_and(|to| to.file_id.is_null());
        self.block.fields().get(key).filter(is_null)
    }

    fn node(&self, block: u32) -> Option<Node<'r>> {
        self.rules.tree.node_of_block(block)
    }

    fn role(&self, block: u32) -> Role {
        self.rules.tree.blocks.get(block).1.role()
    }

    fn id(&self, block: u32) -> FileId {
        self.rules.tree.blocks.id(block)
    }
}

/// The field of a reference, as the Inspector knows it.
fn field(used: &Use<'_, '_>) -> String {
    match used.sets() {
        Some((_, path)) => format!("the override of {}", crate::text::clipped(&path, LONGEST)),
        None => used.field(),
    }
}

/// How many bytes of the user's text a message quotes.
const LONGEST: usize = 200;

fn clipped(text: Value<'_>) -> String {
    crate::text::clipped(&text.as_str().unwrap_or_default(), LONGEST).into_owned()
}

fn quoted(node: Node<'_>) -> String {
    format!("`{}`", node.path_within(LONGEST))
}
