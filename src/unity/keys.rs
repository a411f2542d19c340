//! The keys that tie blocks together, under the spellings of every version of Unity.

use super::class::{
    GAME_OBJECT, MONO_BEHAVIOUR, PREFAB_INSTANCE, RECT_TRANSFORM, SCENE_ROOTS, TRANSFORM,
};
use super::fault::Fault;

/// What a key means to the hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyRole {
    /// A component's GameObject.
    Owner,
    Components,
    Parent,
    Children,
    RootOrder,
    Roots,
    /// The object of a source that a block stands for, or that an override is aimed at.
    SourceObject,
    /// The instance, or the prefab, that a block belongs to.
    Instance,
    /// A block of this file that an instance has added, or that an old prefab starts from.
    Member,
    /// The asset that an instance is made from.
    Source,
    Script,
}

/// The role of a block's own `key`, or for an instance of a key at any depth. The class matters,
/// since a script may call a field anything that it does not inherit.
#[inline]
pub(crate) fn role(class_id: u32, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<KeyRole> {
    Some(match (class_id, key.as_ref()) {
        (_, b"m_GameObject") => KeyRole::Owner,
        (_, b"m_CorrespondingSourceObject" | b"m_PrefabParentObject") => KeyRole::SourceObject,
        (_, b"m_PrefabInstance" | b"m_PrefabInternal" | b"m_PrefabAsset") => KeyRole::Instance,
        (GAME_OBJECT, b"m_Component") => KeyRole::Components,
        (TRANSFORM | RECT_TRANSFORM, b"m_Father") => KeyRole::Parent,
        (TRANSFORM | RECT_TRANSFORM, b"m_Children") => KeyRole::Children,
        (TRANSFORM | RECT_TRANSFORM, b"m_RootOrder") => KeyRole::RootOrder,
        (SCENE_ROOTS, b"m_Roots" | b"m_RootObjects") => KeyRole::Roots,
        (MONO_BEHAVIOUR, b"m_Script") => KeyRole::Script,
        (PREFAB_INSTANCE, key) => match key {
            b"m_TransformParent" => KeyRole::Parent,
            b"m_SourcePrefab" | b"m_ParentPrefab" => KeyRole::Source,
            b"target" | b"targetCorrespondingSourceObject" => KeyRole::SourceObject,
            b"m_RemovedComponents" | b"m_RemovedGameObjects" => KeyRole::SourceObject,
            b"addedObject" | b"m_RootGameObject" => KeyRole::Member,
            _ => return None,
        },
        _ => return None,
    })
}

/// Whether Unity may write `key` more than once in a mapping: old versions for each entry of a
/// dictionary, and any for each class in a line of inheritance.
#[inline]
pub(crate) fn is_repeatable(key: &[u8]) -> bool {
    matches!(key, b"data" | b"serializedVersion")
}

/// What is wrong if a block of this class has `key` twice in a mapping `depth` levels down.
pub(crate) fn repetition(class_id: u32, key: &str, depth: usize) -> Option<Fault> {
    let is_scripts = class_id == MONO_BEHAVIOUR && (depth > 0 || role(class_id, key).is_none());
    let fault = if is_scripts { Fault::RepeatedScriptField } else { Fault::RepeatedKey };
    (!is_repeatable(key.as_bytes())).then_some(fault)
}

impl KeyRole {
    /// Whether the hierarchy itself expresses the field, which leaves nothing in it to show.
    pub(crate) fn is_structural(self) -> bool {
        !matches!(self, Self::Source | Self::Script)
    }
}
