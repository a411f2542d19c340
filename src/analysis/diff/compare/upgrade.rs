//! Telling what an editor did on saving from what a person did.
//!
//! The keys of Unity's own types are fixed for each version of Unity, so one that comes or goes is
//! the editor's. People add items to lists, entries to dictionaries and fields to their scripts.

use super::respelt::is_respelt;
use super::scripts::is_version_note;
use super::values::{Difference, KeyHolder, differences};
use crate::blocks::{Block, OverrideList};
use crate::fields::{Field, FieldValue, Link};
use crate::hierarchy::{Component, Found};
use crate::unity::class::{
    ANIMATOR_CONTROLLER, GAME_OBJECT, MONO_BEHAVIOUR, PLAYER_SETTINGS, PREFAB_INSTANCE,
    RECT_TRANSFORM, SCENE_ROOTS, TRANSFORM,
};
use crate::unity::keys::{KeyRole, is_repeatable, role};

/// The blocks that every scene has once, in the versions of Unity that know them.
const SCENE_SETTINGS: [u32; 6] = [29, 104, 127, 157, 196, SCENE_ROOTS];

/// Fields that Unity renamed, and whose values kept their meaning: the former name and the later.
const RENAMED: [[&str; 2]; 10] = [
    ["m_PrefabParentObject", "m_CorrespondingSourceObject"],
    ["m_PrefabInternal", "m_PrefabInstance"],
    ["m_ParentPrefab", "m_SourcePrefab"],
    ["m_Drag", "m_LinearDamping"],
    ["m_LinearDrag", "m_LinearDamping"],
    ["m_AngularDrag", "m_AngularDamping"],
    ["dynamicFriction", "m_DynamicFriction"],
    ["staticFriction", "m_StaticFriction"],
    ["bounciness", "m_Bounciness"],
    ["m_enableWordWrapping", "m_TextWrappingMode"],
];

/// What an upgrade gives the new fields that people often set. Any other value is a person's.
const DEFAULTS: [(&str, &str); 2] = [
    (
        "0",
        "m_ConstrainProportionsScale m_IncludeLayers m_ExcludeLayers m_LayerOverridePriority \
         m_ProvidesContacts m_RaycastPadding m_UseSpriteMesh m_StaticShadowCaster m_DrawMode \
         m_MaskInteraction m_SpriteSortPoint m_Parent",
    ),
    ("1", "m_Maskable m_PixelsPerUnitMultiplier m_ImplicitCom m_ImplicitTensor"),
];

/// What follows from the lights, a collider's sprite, a clip's curves and a terrain's heights.
const DERIVED: [&str; 5] = [
    "m_IndirectSpecularColor",
    "m_SpriteTilingProperty",
    "m_ClipBindingConstant",
    "m_Heightmap.m_MinMaxPatchHeights",
    "m_Heightmap.m_PrecomputedError",
];

/// No editor adds or drops these, nor the keys that tie the hierarchy together.
const ESSENTIAL: [&str; 6] =
    ["m_IsActive", "m_Layer", "m_TagString", "m_LocalPosition", "m_LocalRotation", "m_LocalScale"];

const PLACEMENT: &str = "m_LocalPosition m_LocalRotation m_LocalEulerAnglesHint \
    m_AnchoredPosition m_SizeDelta m_AnchorMin m_AnchorMax m_Pivot";

/// What fields belong to.
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    pub(crate) class_id: u32,
    /// Whether Unity declares its fields, and not a script of the project.
    pub(crate) is_unitys: bool,
    pub(crate) is_stripped: bool,
}

impl Owner {
    /// Whether these differences show that a version has lost a part.
    pub(crate) fn is_torn(self, differences: &[Difference]) -> bool {
        let is_essential = |key: &str| match role(self.class_id, key) {
            Some(role) => !matches!(
                role,
                KeyRole::RootOrder | KeyRole::SourceObject | KeyRole::Instance | KeyRole::Member
            ),
            None if self.class_id == GAME_OBJECT && key == "m_Name" => true,
            None => self.class_id != MONO_BEHAVIOUR && ESSENTIAL.contains(&key),
        };
        !self.is_stripped
            && differences.iter().any(|it| it.is_one_sided() && is_essential(&it.path))
    }

    /// Whether only an editor makes this difference.
    pub(crate) fn is_editors(self, difference: &Difference) -> bool {
        is_bookkeeping(self.class_id, difference)
            || self.is_derived(difference)
            || self.is_layout(difference)
            || self.is_unitys && is_respelt(difference)
    }

    /// Whether it is in a value that the editor works out from others.
    fn is_derived(self, difference: &Difference) -> bool {
        match role(self.class_id, &difference.path) {
            Some(KeyRole::RootOrder) => true,
            // They are all that a stripped block says.
            Some(KeyRole::SourceObject | KeyRole::Instance) => !self.is_stripped,
            _ if self.is_stripped => true,
            // Each parameter and layer points back to its controller, or at times to nothing.
            _ if self.class_id == ANIMATOR_CONTROLLER => difference.leaf() == "m_Controller",
            _ => self.is_unitys && DERIVED.iter().any(|key| difference.path.starts_with(key)),
        }
    }

    /// Whether it is a key that one of Unity's own types has in only one version.
    fn is_layout(self, difference: &Difference) -> bool {
        let (key, leaf) = (difference.key(), difference.leaf());
        if role(self.class_id, key) == Some(KeyRole::Components) {
            // Each entry once had its class ID for a key.
            return difference.is_one_sided() && difference.path.contains("].");
        }
        let is_nested = key != difference.path;
        let is_entry = match key {
            _ if is_repeatable(leaf.as_bytes()) => true,
            "stringTagMap" | "references" => is_nested,
            "m_SavedProperties" => difference.path.split('.').count() == 3,
            _ => is_nested && self.class_id == PLAYER_SETTINGS && !difference.path.contains('['),
        };
        let mut values = difference.old.iter().chain(&difference.new);
        let is_removal = self.class_id == PREFAB_INSTANCE
            && OverrideList::REMOVALS.iter().any(|list| list.key() == leaf)
            && values.any(|list| list.value != FieldValue::Sequence(Vec::new()));
        let is_fixed = match difference.holder {
            KeyHolder::Open => false,
            KeyHolder::Engine if is_nested => true,
            KeyHolder::Engine | KeyHolder::Record => {
                self.is_unitys
                    || self.is_stripped
                    || difference.path.contains(".m_PersistentCalls.")
            }
        };
        // A vector has all its axes.
        is_fixed && !is_entry && !is_removal && leaf.len() > 1 && !is_set_by_hand(difference)
    }
}

fn is_set_by_hand(difference: &Difference) -> bool {
    let is_listed = |(_, keys): &&(&str, &str)| keys.split(' ').any(|key| key == difference.path);
    let Some((default, _)) = DEFAULTS.iter().find(is_listed) else { return false };
    let mut differs = false;
    for value in difference.old.iter().chain(&difference.new) {
        value.for_each_leaf(&mut String::new(), &mut |path, leaf| {
            let is_default = leaf.as_str() == Some(default) || leaf.as_link() == Some(Link::Null);
            differs |= !is_default && path != "serializedVersion";
        });
    }
    differs
}

/// Whether it is in one of the notes that the editor keeps for itself, even in a person's script.
pub(crate) fn is_bookkeeping(class_id: u32, difference: &Difference) -> bool {
    let values = [&difference.old, &difference.new].map(|it| it.as_ref().map(Field::as_str));
    let is_filled_in = values.iter().any(|value| matches!(value, None | Some(Some(""))));
    match (difference.path.as_str(), difference.leaf()) {
        (_, "serializedVersion") => true,
        (_, "m_TargetAssemblyTypeName") => is_filled_in,
        ("m_EditorClassIdentifier", _) => is_filled_in,
        ("m_EditorHideFlags", _) => difference.is_one_sided(),
        // Before 2018.3, a prefab hid its components and its deeper objects.
        ("m_ObjectHideFlags", _) => values.iter().flatten().all(|it| matches!(it, Some("0" | "1"))),
        ("m_Name", _) => {
            class_id == MONO_BEHAVIOUR && values.iter().flatten().all(|&it| it == Some(""))
        }
        _ => false,
    }
}

/// Whether the editor writes this override for every instance, as it does for the place of the root.
pub(crate) fn is_default_override(target: Found<'_>, path: &str) -> bool {
    let key = path.split('.').next().unwrap_or("");
    let is_default = match target.component.map(Component::class_id) {
        None => key == "m_Name",
        Some(TRANSFORM | RECT_TRANSFORM) => PLACEMENT.split(' ').any(|known| known == key),
        Some(_) => false,
    };
    is_default && !target.node.is_inner()
}

/// Compares each field that Unity has renamed under its two names, and returns how many there are.
pub(crate) fn join_renamed(all: &mut Vec<Difference>) -> u64 {
    let mut count = 0;
    for [former, later] in RENAMED.into_iter().flat_map(|[one, other]| [[one, other], [other, one]])
    {
        let gone = all.iter().position(|it| it.new.is_none() && it.path == former);
        let come = || all.iter().position(|it| it.old.is_none() && it.path == later);
        let Some((gone, come)) = gone.and_then(|gone| Some((gone, come()?))) else { continue };
        let Some((old, new)) = all[gone].old.as_ref().zip(all[come].new.as_ref()) else { continue };
        let are_same = differences(old, new).is_empty();
        let old = all[gone].old.take();
        all[come] = Difference::between(later.into(), old, all[come].new.take());
        let mut places = 0..;
        all.retain(|_| places.next().is_some_and(|at| at != gone && !(are_same && at == come)));
        count += u64::from(are_same);
    }
    count
}

/// Whether the editor alone adds and drops this block.
pub(crate) fn is_editors_block(block: Block<'_>) -> bool {
    SCENE_SETTINGS.contains(&block.class_id()) || is_version_note(block)
}
