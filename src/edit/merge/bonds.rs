//! The two links that hold an object in place, and the lists that repeat them.

use foldhash::HashMap;

use super::same::ROOT_ORDER;
use super::trio::View;
use crate::base::Result;
use crate::blocks::{MODIFICATION, OverrideList};
use crate::edit::overrides::OverrideKey;
use crate::unity::keys::{KeyRole, role};
use crate::unity::{FileId, Reference, class};
use crate::yaml::{Block, Member};

/// The ID of a scene's list of roots.
pub(super) const SCENE_ROOTS: FileId = FileId(i64::MAX);

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Bond {
    /// From a transform or an instance to its parent.
    Parent,
    /// From a component to its GameObject.
    Owner,
}

/// The first of the members of `holder` that has one of the roles.
fn with_role<'a>(class_id: u32, holder: &Member<'a>, roles: &[KeyRole]) -> Option<Member<'a>> {
    let has_role =
        |it: &Member<'_>| role(class_id, it.key.as_deref()?).filter(|it| roles.contains(it));
    holder.children().into_iter().find(|it| has_role(it).is_some())
}

impl Bond {
    /// The field that holds the link.
    pub(super) fn member<'a>(self, block: Block<'a>) -> Option<Member<'a>> {
        let fields = Some(block.member()).filter(|_| !block.is_stripped())?;
        match (self, block.class_id()) {
            (Self::Owner, _) => fields.get("m_GameObject"),
            (Self::Parent, class::TRANSFORM | class::RECT_TRANSFORM) => fields.get("m_Father"),
            (Self::Parent, class::PREFAB_INSTANCE) => {
                fields.get(MODIFICATION)?.get("m_TransformParent")
            }
            (Self::Parent, _) => None,
        }
    }

    /// Where the link leads. A root's is null.
    pub(super) fn of(self, block: Block<'_>) -> Option<FileId> {
        let to = self.member(block)?.value.as_reference().ok()?.file_id;
        (self == Self::Parent || !to.is_null()).then_some(to)
    }

    pub(super) fn in_view(self, view: &dyn View, id: FileId) -> Result<Option<FileId>> {
        Ok(view.block(id)?.and_then(|text| self.of(text.block())))
    }

    /// The block that lists what is linked to `to`.
    pub(super) fn lister(view: &dyn View, to: FileId) -> Result<FileId> {
        if to.is_null() { Ok(SCENE_ROOTS) } else { anchor(view, to) }
    }

    /// That block's list.
    pub(super) fn list<'a>(self, block: Block<'a>) -> Option<Member<'a>> {
        let (roles, added): (&[_], _) = match self {
            Self::Parent => (&[KeyRole::Children, KeyRole::Roots], OverrideList::AddedGameObjects),
            Self::Owner => (&[KeyRole::Components], OverrideList::AddedComponents),
        };
        match block.class_id() {
            class::PREFAB_INSTANCE => block.member().get(MODIFICATION)?.get(added.key()),
            class_id => with_role(class_id, &block.member(), roles),
        }
    }
}

/// The instance that a stripped block stands in.
pub(super) fn instance_of(block: Block<'_>) -> Option<FileId> {
    block.is_stripped().then_some(())?;
    let link = with_role(block.class_id(), &block.member(), &[KeyRole::Instance])?;
    link.local_ids().pop()
}

/// The object of the source that a stripped block stands for.
pub(super) fn source_of(block: Block<'_>) -> Option<FileId> {
    block.is_stripped().then_some(())?;
    let link = with_role(block.class_id(), &block.member(), &[KeyRole::SourceObject])?;
    Some(link.value.as_reference().ok()?.file_id)
}

/// The block that has the links of `id`: for a stripped one its instance, and else itself. One that
/// the view lacks is looked up in the other versions.
pub(super) fn anchor(view: &dyn View, id: FileId) -> Result<FileId> {
    let trio = view.trio();
    if !trio.may_be_stripped(id) {
        return Ok(id);
    }
    let elsewhere = || trio.changed.get(&id)?.iter().flatten().next().cloned();
    Ok(view.block(id)?.or_else(elsewhere).and_then(|it| instance_of(it.block())).unwrap_or(id))
}

/// The object of the source that an entry of `m_AddedGameObjects` or `m_AddedComponents` adds to.
pub(super) fn anchor_of_addition(entry: &Member<'_>) -> Option<Reference> {
    entry.get("targetCorrespondingSourceObject")?.value.as_reference().ok()
}

/// The field, or the values of the overrides, that have a transform's or an instance's place among
/// its siblings.
pub(super) fn numbers<'a>(block: Block<'a>) -> Vec<Member<'a>> {
    match block.class_id() {
        class::PREFAB_INSTANCE => {
            root_orders(&block.member()).iter().filter_map(|it| it.1.get("value")).collect()
        }
        _ => Vec::from_iter(block.member().get(ROOT_ORDER)),
    }
}

/// The overrides of `m_RootOrder` on an instance's root, with their targets. An editor may repeat
/// one, or keep that of a former root. Inner objects have them too once they are reordered, but
/// Unity always overrides the root's whole placement, which tells it from most of those.
pub(super) fn root_orders<'a>(instance: &Member<'a>) -> Vec<(Reference, Member<'a>)> {
    let list = instance.get(MODIFICATION).and_then(|it| it.get(OverrideList::Properties.key()));
    let (mut numbered, mut placed) = (Vec::new(), HashMap::<_, u32>::default());
    for entry in list.iter().flat_map(Member::children) {
        let Some(OverrideKey { target, path }) = OverrideKey::of(&entry) else { continue };
        if path == ROOT_ORDER {
            numbered.push((target, entry));
        } else if path.starts_with("m_LocalPosition.") || path.starts_with("m_LocalRotation.") {
            *placed.entry(target).or_default() += 1;
        }
    }
    if numbered.iter().any(|it| it.0 != numbered[0].0) {
        numbered.retain(|(target, _)| placed.get(target) >= Some(&7));
    }
    let value = |it: &(_, Member<'a>)| it.1.value.get("value").map(|it| it.raw());
    if numbered.iter().all(|it| value(it) == value(&numbered[0])) { numbered } else { Vec::new() }
}
