//! From a file's right-handed space and units to Unity's left-handed metres.

use std::f64::consts::FRAC_1_SQRT_2 as SINE;

use ufbx::{Quat, Transform};

use super::meta::Settings;
use super::outline::NodeRole;
use crate::unity::Placement;

// Quarter turns.
pub(super) const ABOUT_X: Quat = Quat { x: SINE, y: 0.0, z: 0.0, w: SINE };
pub(super) const ABOUT_Y: Quat = Quat { x: 0.0, y: SINE, z: 0.0, w: SINE };
const BACK_ABOUT_X: Quat = Quat { x: -SINE, ..ABOUT_X };

/// Where Unity puts a node that has the transform `local` in a Y-up file.
pub(super) fn placement(
    local: &Transform,
    role: NodeRole,
    scale: f64,
    settings: &Settings<'_>,
) -> Placement {
    let Transform { translation: t, rotation, scale: s } = *local;
    // In FBX a light faces -Y and a camera +X. Unity's both face +Z.
    let r = match role {
        NodeRole::Light if settings.imports_lights => ufbx::quat_mul(rotation, ABOUT_X),
        NodeRole::Camera if settings.imports_cameras => ufbx::quat_mul(rotation, ABOUT_Y),
        _ => rotation,
    };
    let mirrored = [r.x, -r.y, -r.z, r.w].map(single);
    Placement::new(to_unity([t.x, t.y, t.z], scale), mirrored, [s.x, s.y, s.z].map(single))
}

/// The transform of a top-level node of a Z-up file, once the file is turned to Y-up.
pub(super) fn from_z_up(local: &Transform) -> Transform {
    let ufbx::Vec3 { x, y, z } = local.translation;
    Transform {
        translation: ufbx::Vec3 { x, y: z, z: -y },
        rotation: ufbx::quat_mul(BACK_ABOUT_X, local.rotation),
        scale: local.scale,
    }
}

pub(super) fn to_unity([x, y, z]: [f64; 3], scale: f64) -> [f32; 3] {
    [-x, y, z].map(|axis| single(axis * scale))
}

/// Adding zero turns the -0 that mirroring leaves into 0.
pub(super) fn single(number: f64) -> f32 {
    number as f32 + 0.0
}
