//! The two links that hold an object in place, and the lists that repeat them.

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

/// The field, or the value of the override, that has a transform's or an instance's place among
/// its siblings.
pub(super) fn number<'a>(block: Block<'a>) -> Option<Member<'a>> {
    match block.class_id() {
        class::PREFAB_INSTANCE => root_order(&block.member())?.1.get("value"),
        _ => block.member().get(ROOT_ORDER),
    }
}

/// The transform of an instance's root, as its `m_RootOrder` tells.
pub(super) fn root_target(instance: &Member<'_>) -> Option<Reference> {
    root_order(instance).map(|it| it.0)
}

/// Inner objects have the override too once they are reordered. Unity always overrides the root's
/// whole placement, which tells it from most of them.
fn root_order<'a>(instance: &Member<'a>) -> Option<(Reference, Member<'a>)> {
    let entries = instance.get(MODIFICATION)?.get(OverrideList::Properties.key())?.children();
    let entries: Vec<_> =
        entries.into_iter().filter_map(|it| Some((OverrideKey::of(&it)?, it))).collect();
    let mut numbered: Vec<_> = entries.iter().filter(|it| it.0.path == ROOT_ORDER).collect();
    if numbered.len() > 1 {
        let placing = entries.iter().filter(|(key, _)| {
            key.path.starts_with("m_LocalPosition.") || key.path.starts_with("m_LocalRotation.")
        });
        let mut counts = foldhash::HashMap::<_, u32>::default();
        placing.for_each(|(key, _)| *counts.entry(key.target).or_default() += 1);
        numbered.retain(|(key, _)| counts.get(&key.target) == Some(&7));
    }
    let [(key, entry)] = numbered[..] else { return None };
    Some((key.target, entry.clone()))
}
