//! What is compared of one object, and what every build changes.

use crate::base::Result;
use crate::fields::Fields;
use crate::hierarchy::{Component, Node};
use crate::unity::class;

/// What every build changes, and so is no difference.
#[cfg(feature = "cli")]
pub(crate) const ALLOWANCES: [&str; 6] = [
    "the order of roots",
    "objects that are tagged EditorOnly or flagged DontSaveInBuild",
    "the position of a RectTransform",
    "the rotation and scale of a Canvas",
    "objects with a NetworkIdentity, which start inactive",
    "the last digits of numbers",
];

/// Relative, or for small numbers absolute.
const TOLERANCE: f32 = 1e-4;
/// Of the cosine of half the angle between two rotations: about 0.16 degrees.
const ROTATION_TOLERANCE: f64 = 1e-6;

/// The fields that [`is_left_out`] needs.
pub(super) const HIDE_FLAGS: Option<&[&str]> = Some(&["m_ObjectHideFlags"]);
const DONT_SAVE_IN_BUILD: u32 = 16;

pub(super) fn is_editor_only(node: Node<'_>) -> bool {
    node.tag() == Some("EditorOnly")
}

pub(super) fn is_left_out(fields: Result<Fields>) -> bool {
    let flags = |fields: Fields| fields.get("m_ObjectHideFlags")?.as_str()?.parse::<u32>().ok();
    fields.ok().and_then(flags).is_some_and(|flags| flags & DONT_SAVE_IN_BUILD != 0)
}

/// UNet and Mirror switch a scene's networked objects off, until the server spawns them.
pub(super) fn awaits_server(built: Node<'_>) -> bool {
    !built.is_active() && built.components().any(|component| component.name() == "NetworkIdentity")
}

pub(super) fn is_unnamed_script(component: Component<'_>) -> bool {
    component.name().split(':').next() == Some("MonoBehaviour")
}

/// A script that one side cannot name agrees with any. A source's empty slot agrees with no name.
fn is_same_component(source: Component<'_>, built: Component<'_>) -> bool {
    let is_script = source.class_id() == class::MONO_BEHAVIOUR;
    let has_script = !source.class().script.file_id.is_null();
    let may_be_any = is_unnamed_script(source) && has_script || is_unnamed_script(built);
    source.class_id() == built.class_id()
        && (!is_script || may_be_any || source.name() == built.name())
}

pub(super) fn are_same_components(source: &[Component<'_>], built: &[Component<'_>]) -> bool {
    source.len() == built.len() && source.iter().zip(built).all(|(&a, &b)| is_same_component(a, b))
}

/// The values of a transform, without those that Unity computes when it loads the scene.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) position: Option<[f32; 3]>,
    pub(super) rotation: Option<[f32; 4]>,
    pub(super) scale: Option<[f32; 3]>,
}

impl Pose {
    pub(super) fn of(node: Node<'_>) -> Self {
        let has = |class_id| node.components().any(|own| own.class_id() == class_id);
        let is_rect = has(class::RECT_TRANSFORM);
        let is_canvas = is_rect && has(class::CANVAS);
        Self {
            position: node.position().filter(|_| !is_rect),
            rotation: node.rotation().filter(|_| !is_canvas),
            scale: node.scale().filter(|_| !is_canvas),
        }
    }
}

pub(super) fn is_same_vector<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| {
        let is_close = (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()).clamp(1.0, f32::MAX);
        is_close || a == b || a.is_nan() && b.is_nan()
    })
}

/// Unity normalises quaternions, and q and -q are one rotation.
pub(super) fn is_same_rotation(a: [f32; 4], b: [f32; 4]) -> bool {
    let dot = |a: [f32; 4], b: [f32; 4]| -> f64 {
        a.into_iter().zip(b).map(|(a, b)| f64::from(a) * f64::from(b)).sum()
    };
    let lengths = (dot(a, a) * dot(b, b)).sqrt();
    is_same_vector(a, b) || dot(a, b).abs() > (1.0 - ROTATION_TOLERANCE) * lengths
}
