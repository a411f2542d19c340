//! Telling Unity's scripts from a project's own.

use super::values::Difference;
use crate::blocks::Block;
use crate::fields::{Field, Link};
use crate::project::{PackageAsset, ScriptOrigin};
use crate::scene::Scene;
use crate::unity::class::MONO_BEHAVIOUR;
use crate::unity::{Guid, Reference};

/// The scripts in which URP, HDRP and Shader Graph note the version of a material.
const VERSION_SCRIPTS: [&str; 3] = [
    "d0353a89b1f911e48b9e16bdc9f2e058",
    "da692e001514ec24dbc4cca1949ff7e8",
    "639247ca83abc874e893eb93af2b5e44",
];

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
        || PackageAsset::of(guid).is_some()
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
