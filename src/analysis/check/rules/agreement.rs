//! The links that Unity writes twice: between parent and child, and GameObject and component.

use super::block::{BlockCheck, LONGEST};
use crate::analysis::check::finding::{Subject, Verdict};
use crate::blocks::references::FieldReference;
use crate::hierarchy::Node;
use crate::records::Role;
use crate::unity::{Code, class};

const FIX_LINK: &str = "make the two links agree, or restore both blocks from version control";

impl BlockCheck<'_, '_> {
    /// Judges a link to the block `other` against the link back.
    pub(crate) fn disagreement(
        &mut self,
        used: &FieldReference<'_, '_>,
        other: u32,
    ) -> Option<Verdict> {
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
                (Code::ComponentMismatch, self.game_object(other)?)
            }
            _ => return None,
        };
        Some(Verdict::error(code, Subject::Block(self.id(other)), message, FIX_LINK))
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
            (Role::Object(_) | Role::Stripped(_), Some(lister))
                if self.node(named).is_some_and(|named| named != lister) =>
            {
                Some(format!("m_GameObject names &{id}, but {} lists this block", quoted(lister)))
            }
            _ => None,
        }
    }

    /// A component that names no GameObject. Only a script's block may do without one.
    pub(crate) fn null_owner(&mut self) {
        let is_component = |&number: &u32| matches!(self.role(number), Role::Component { .. });
        let Some(own) = self.number.filter(is_component).filter(|_| self.owner.is_null()) else {
            return;
        };
        let (link, fault) = match self.null("m_GameObject") {
            Some(link) => (link.offset(), "null"),
            None if self.block.fields().get("m_GameObject").is_some() => return,
            None => (self.block.offset(), "missing"),
        };
        let said = |rest: &str| {
            let message = format!("m_GameObject is {fault}, {rest}");
            Verdict::error(Code::ComponentMismatch, Subject::None, message, FIX_LINK)
        };
        let class_id = self.block.class_id();
        let needs_object = class_id != class::MONO_BEHAVIOUR && class::by_id(class_id).is_some();
        let verdict = match self.node(own) {
            Some(lister) => said(&format!("but {} lists this block", quoted(lister))),
            // It may be one that was added to an instance, which no list has.
            None if needs_object && self.rules.tree.roots().len() > 0 => {
                said("so this component is on no object").softened()
            }
            None => return,
        };
        self.verdicts.push((link, verdict));
    }
}

fn quoted(node: Node<'_>) -> String {
    format!("`{}`", node.path_within(LONGEST))
}
