//! Telling what an editor did on saving from what a person did.
//!
//! The keys of Unity's own types are fixed for each version of Unity, so one that comes or goes is
//! the editor's. People add items to lists, entries to dictionaries and fields to their scripts.

use foldhash::HashSet;

use super::values::{Difference, Holder, differences};
use crate::blocks::{Block, OverrideList, Shape, Value};
use crate::fields::{Field, FieldValue, Link};
use crate::hierarchy::{Component, Found};
use crate::project::ScriptOrigin;
use crate::scene::Scene;
use crate::unity::class::{
    GAME_OBJECT, MONO_BEHAVIOUR, PREFAB_INSTANCE, RECT_TRANSFORM, SCENE_ROOTS, TRANSFORM,
};
use crate::unity::keys::{KeyRole, is_repeatable, role};
use crate::unity::{Guid, Reference};

const PLAYER_SETTINGS: u32 = 129;

/// The blocks that every scene has once, in the versions of Unity that know them.
const SCENE_SETTINGS: [u32; 6] = [29, 104, 127, 157, 196, SCENE_ROOTS];

/// The scripts in which URP and HDRP note the version of a material.
const VERSION_SCRIPTS: [&str; 2] =
    ["d0353a89b1f911e48b9e16bdc9f2e058", "da692e001514ec24dbc4cca1949ff7e8"];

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

/// No editor adds or drops these, nor the keys that tie the hierarchy together.
const ESSENTIAL: [&str; 6] =
    ["m_IsActive", "m_Layer", "m_TagString", "m_LocalPosition", "m_LocalRotation", "m_LocalScale"];

const PLACEMENT: &str = "m_LocalPosition m_LocalRotation m_LocalEulerAnglesHint \
    m_AnchoredPosition m_SizeDelta m_AnchorMin m_AnchorMax m_Pivot";

/// A block that lacks more keys than this at its end was cut off, whichever editor saved it.
const MOST_DROPPED_LAST: usize = 4;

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
    }

    /// Whether it is in a value that the editor works out from others.
    fn is_derived(self, difference: &Difference) -> bool {
        match role(self.class_id, &difference.path) {
            Some(KeyRole::RootOrder) => true,
            // They are all that a stripped block says.
            Some(KeyRole::SourceObject | KeyRole::Instance) => !self.is_stripped,
            _ => self.is_unitys && difference.key() == "m_IndirectSpecularColor",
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
        let is_entry = is_nested
            && (self.class_id == PLAYER_SETTINGS && !difference.path.contains('[')
                || matches!(key, "stringTagMap" | "references"))
            || is_repeatable(leaf.as_bytes());
        let mut values = difference.old.iter().chain(&difference.new);
        let is_removal = self.class_id == PREFAB_INSTANCE
            && OverrideList::REMOVALS.iter().any(|list| list.key() == leaf)
            && values.any(|list| list.value != FieldValue::Sequence(Vec::new()));
        let is_fixed = match difference.holder {
            Holder::Open => false,
            Holder::Engine if is_nested => true,
            Holder::Engine | Holder::Record => {
                self.is_unitys
                    || self.is_stripped
                    || difference.path.contains(".m_PersistentCalls.")
            }
        };
        // A vector has all its axes.
        is_fixed && !is_entry && !is_removal && leaf.len() > 1
    }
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

/// Whether two versions of a built-in block have other keys, and not as a cut would leave them.
pub(super) fn is_resaved(old: Block<'_>, new: Block<'_>) -> bool {
    let (Ok(before), Ok(after)) = (old.fields().entries(), new.fields().entries()) else {
        return false;
    };
    let mut before = before.flatten();
    old.class_id() != MONO_BEHAVIOUR
        && after.flatten().any(|(key, _)| before.next().is_none_or(|(known, _)| known != key))
}

/// Whether `new` stops before the end of `old`, by more than an editor explains. `is_resaved` says
/// whether another editor has saved the file.
pub(crate) fn is_cut_off(old: Value<'_>, new: Value<'_>, is_resaved: bool) -> bool {
    lacking_at_end(old, new, 0)
        .is_some_and(|count| count > if is_resaved { MOST_DROPPED_LAST } else { 0 })
}

fn lacking_at_end(old: Value<'_>, new: Value<'_>, depth: usize) -> Option<usize> {
    let (count, old, new) = match (old.shape_at(depth).ok()?, new.shape_at(depth).ok()?) {
        (Shape::Mapping(old), Shape::Mapping(new)) => {
            let (old, new): (Vec<_>, Vec<_>) = (old.flatten().collect(), new.flatten().collect());
            let Some((last, value)) = new.last() else { return Some(old.len()) };
            let at = old.iter().rposition(|(key, _)| key == last)?;
            let kept: HashSet<_> = new.iter().map(|(key, _)| key).collect();
            let lost =
                old[at..].iter().filter(|(key, _)| !kept.contains(key) && key != "m_RootOrder");
            (lost.count(), old[at].1, *value)
        }
        (Shape::Sequence(old), Shape::Sequence(new)) => (0, old.last()?.ok()?, new.last()?.ok()?),
        _ => return None,
    };
    Some(count + lacking_at_end(old, new, depth + 1).unwrap_or(0))
}

/// Whether the editor alone adds and drops this block.
pub(crate) fn is_editors_block(block: Block<'_>) -> bool {
    SCENE_SETTINGS.contains(&block.class_id())
        || block.class_id() == PREFAB_INSTANCE
        || is_version_note(block)
}

pub(crate) fn is_version_note(block: Block<'_>) -> bool {
    let guid = script_of(block).and_then(|script| script.guid);
    guid.is_some() && VERSION_SCRIPTS.iter().any(|known| Guid::from_hex(known.as_bytes()) == guid)
}

pub(crate) fn script_of(block: Block<'_>) -> Option<Reference> {
    (block.class_id() == MONO_BEHAVIOUR).then(|| block.field("m_Script"))??.as_reference().ok()
}

/// Whether a script is in one of Unity's packages. May scan the project, with rayon.
pub(crate) fn is_unitys_script(scene: &Scene, script: Reference) -> bool {
    let Some(guid) = script.guid else { return false };
    let is_packaged = |path: String| {
        ["Packages/com.unity.", "Library/PackageCache/com.unity."]
            .iter()
            .any(|top| path.starts_with(top))
    };
    guid.is_builtin()
        || scene.project.script(guid, script.file_id).is_some_and(|found| {
            found.origin != ScriptOrigin::Project || scene.asset_path(guid).is_some_and(is_packaged)
        })
}

/// Whether `m_Script` names one class of Unity's that has moved, as uGUI did into a package.
pub(crate) fn is_moved_script(scenes: [&Scene; 2], difference: &Difference) -> bool {
    let class = |scene: &Scene, field: &Option<Field>| {
        let Link::Asset(guid, file_id) = field.as_ref()?.as_link()? else { return None };
        let script = Reference { file_id, guid: Some(guid) };
        scene.project.script_name(script).filter(|_| is_unitys_script(scene, script))
    };
    difference.path == "m_Script"
        && class(scenes[0], &difference.old)
            .is_some_and(|old| Some(old) == class(scenes[1], &difference.new))
}
