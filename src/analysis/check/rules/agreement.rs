//! The links that Unity writes twice: between parent and child, and GameObject and component.

use super::block::{BlockCheck, LONGEST};
use crate::analysis::check::finding::{Finding, Subject};
use crate::hierarchy::{Node, PathTails};
use crate::scene::{BlockIx, BlockRole};
use crate::unity::keys::KeyRole;
use crate::unity::{Code, class};

const FIX_LINK: &str = "make the two links agree, or restore both blocks from version control";

impl BlockCheck<'_, '_> {
    /// Judges a link to the block `other` against the link back.
    pub(crate) fn disagreement(&mut self, role: KeyRole, other: BlockIx) -> Option<Finding> {
        let (code, message) = match (self.role(self.number?), role) {
            (BlockRole::Transform, KeyRole::Children) | (BlockRole::Other, KeyRole::Roots) => {
                (Code::ParentMismatch, self.child(other)?)
            }
            (BlockRole::Transform | BlockRole::Instance, KeyRole::Parent) => {
                (Code::ParentMismatch, self.parent(other)?)
            }
            (BlockRole::GameObject, KeyRole::Components) => {
                (Code::ComponentMismatch, self.component(other)?)
            }
            (BlockRole::Transform | BlockRole::Component, KeyRole::Owner) => {
                (Code::ComponentMismatch, self.game_object(other)?)
            }
            _ => return None,
        };
        Some(Finding::error(code, Subject::Block(self.id(other)), message, FIX_LINK))
    }

    /// An entry of `m_Children`, or of the list of roots, whose block has no node.
    fn child(&mut self, child: BlockIx) -> Option<String> {
        let id = self.id(child);
        if !self.cache.listed.insert(id) {
            return Some(format!("&{id} is listed twice"));
        }
        // A block of the wrong kind, and the top of an orphan, have been reported by the loader.
        let is_listable = !matches!(self.role(child), BlockRole::GameObject | BlockRole::Component);
        let node = self.node(child).filter(|node| is_listable && node.orphan().is_none())?;
        let is_roots = self.block.class_id() == class::SCENE_ROOTS;
        let lister = if is_roots { None } else { Some(self.node(self.number?)?) };
        let list = if is_roots { "the list of roots" } else { "m_Children" };
        (node.parent() != lister).then(|| match node.parent() {
            Some(parent) => format!("{list} has &{id}, whose parent is {}", quoted(parent)),
            None => format!("{list} has &{id}, which names no parent"),
        })
    }

    fn parent(&self, parent: BlockIx) -> Option<String> {
        let parent = self.node(self.number?)?.is_unlisted().then(|| self.id(parent))?;
        Some(format!("the parent &{parent} does not list this object in its m_Children"))
    }

    fn component(&mut self, component: BlockIx) -> Option<String> {
        let id = self.id(component);
        if !self.cache.listed.insert(id) {
            return Some(format!("&{id} is listed twice"));
        }
        let is_own = matches!(self.role(component), BlockRole::Transform | BlockRole::Component);
        let other = self.node(component).filter(|&node| Some(node.block()) != self.number)?;
        is_own.then(|| format!("m_Component has &{id}, and so does {}", quoted(other)))
    }

    fn game_object(&self, named: BlockIx) -> Option<String> {
        let (id, lister) = (self.id(named), self.node(self.number?));
        match (self.role(named), lister) {
            (BlockRole::GameObject, None) => {
                Some(format!("the GameObject &{id} does not list this block in its m_Component"))
            }
            (BlockRole::GameObject | BlockRole::Stripped, Some(lister))
                if self.node(named).is_some_and(|named| named != lister) =>
            {
                Some(format!("m_GameObject names &{id}, but {} lists this block", quoted(lister)))
            }
            _ => None,
        }
    }

    /// A component that names no GameObject. Only a script's block may do without one.
    pub(crate) fn null_owner(&mut self) {
        let is_component = |&number: &BlockIx| matches!(self.role(number), BlockRole::Component);
        let Some(own) = self.number.filter(is_component).filter(|_| self.owner.is_null()) else {
            return;
        };
        let (link, fault) = match self.null("m_GameObject") {
            Some(link) => (link.offset(), "null"),
            None if self.skimmed.field("m_GameObject").is_some() => return,
            None => (self.block.offset(), "missing"),
        };
        let said = |rest: &str| {
            let message = format!("m_GameObject is {fault}, {rest}");
            Finding::error(Code::ComponentMismatch, Subject::None, message, FIX_LINK)
        };
        let class_id = self.block.class_id();
        let needs_object = class_id != class::MONO_BEHAVIOUR && class::by_id(class_id).is_some();
        let finding = match self.node(own) {
            Some(lister) => said(&format!("but {} lists this block", quoted(lister))),
            // It may be one that was added to an instance, which no list has.
            None if needs_object && self.rules.scene.roots().len() > 0 => {
                said("so this component is on no object").softened()
            }
            None => return,
        };
        self.findings.push((link, finding));
    }
}

fn quoted(node: Node<'_>) -> String {
    format!("`{}`", PathTails::new(LONGEST).of(node))
}
