//! The paths of blocks and the words for values, as `diff` has them.

use super::trio::{BASE, Trio};
use crate::analysis::diff::{Change, ChangeKind, Side};
use crate::base::Result;
use crate::fields::{Field, Link};
use crate::hierarchy::{Found, Node, NodeKind};
use crate::scene::{BlockRole, Loader};
use crate::unity::{FileId, Reference};

/// The hierarchies of base, ours and theirs. A clean merge never loads them.
pub(super) struct Namer([Side; 3]);

impl Namer {
    /// The one in `cache`, which is loaded if there is none.
    pub(super) fn cached<'c>(
        cache: &'c mut Option<Self>,
        loader: &Loader,
        trio: &Trio,
    ) -> Result<&'c Self> {
        let side = |at: usize| {
            let input = (at != BASE || trio.has_base).then(|| trio.inputs[at].edited(Vec::new()));
            Side::new(&loader.clone().for_naming(), input)
        };
        let load = || Ok(Self([side(0)?, side(1)?, side(2)?]));
        cache.take().map_or_else(load, Ok).map(|namer| &*cache.insert(namer))
    }

    /// The IDs in its source of the object that a stripped block is of, and of those above it.
    pub(super) fn source_lineage(&self, version: usize, stripped: FileId) -> Vec<FileId> {
        let lineage = std::iter::successors(self.0[version].scene.node(stripped), |it| it.parent());
        lineage.map_while(|node| node.id().in_source).collect()
    }

    /// Where a block is in one version, or the `target` of one of its overrides.
    pub(super) fn place_in(
        &self,
        version: usize,
        id: FileId,
        target: Option<Reference>,
    ) -> Result<Option<Change>> {
        let side = &self.0[version];
        let Some(block) = side.scene.block_of(id) else { return Ok(None) };
        let (node, is_stripped) =
            (side.scene.node_of_block(block), side.scene.role_of(block) == BlockRole::Stripped);
        let inner =
            node.zip(target).and_then(|(node, to)| side.target(node, Link::new(to, Into::into)));
        let found =
            inner.or(is_stripped.then_some(id.into())).and_then(|id| side.scene.find_id(id));
        let is_read = |it: &Found<'_>| it.node.kind() == NodeKind::GameObject;
        let (head, object) =
            (side.scene.block_head(block)?, |node| Change::of_object(ChangeKind::Changed, node));
        Ok(Some(match (found.filter(is_read), node, target) {
            (Some(found), ..) => Change::of_fields(found),
            (_, Some(node), Some(to)) => object(node).in_class(&format!("&{}", to.file_id)),
            (_, Some(node), None) if is_stripped => {
                object(node).in_class(head.block().class_name())
            }
            _ => side.place(block, &head),
        }))
    }

    /// The same in the first version that has the block, of ours, theirs and the base.
    pub(super) fn place(&self, id: FileId, target: Option<Reference>) -> Result<Change> {
        let found =
            [1, 2, BASE].into_iter().find_map(|at| self.place_in(at, id, target).transpose());
        // Before Unity 2022.2, a scene's roots have no block.
        Ok(found
            .transpose()?
            .unwrap_or_else(|| Change::nowhere(ChangeKind::Changed).in_class("SceneRoots")))
    }

    pub(super) fn has(&self, version: usize, id: FileId) -> bool {
        self.0[version].scene.block_of(id).is_some()
    }

    /// The object that a link leads to, or that has the component.
    pub(super) fn node(&self, version: usize, link: &Field) -> Option<Node<'_>> {
        let Link::Object(id) = link.as_link()? else { return None };
        self.0[version].scene.node(id)
    }

    /// If they must be `exact`, references have their IDs too.
    pub(super) fn words(&self, version: usize, value: &Field, exact: bool) -> String {
        self.0[version].words(value, exact)
    }
}
