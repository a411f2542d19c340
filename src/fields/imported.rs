//! The fields of the objects that Unity makes from a model.

use super::field::{Field, FieldValue};
use crate::hierarchy::FieldOrigin;
use crate::unity::{Placement, class};

/// The fields that follow from the model file. None follow from any other origin.
pub(super) fn fields_of(
    origin: FieldOrigin<'_>,
    class_id: u32,
    keep: &dyn Fn(&str) -> bool,
) -> Field {
    match origin {
        FieldOrigin::Model { name, placement, .. } => imported(class_id, name, &placement, keep),
        _ => Field::mapping([]),
    }
}

fn imported(
    class_id: u32,
    name: &str,
    placement: &Placement,
    keep: &dyn Fn(&str) -> bool,
) -> Field {
    fn vector<const N: usize>(numbers: Option<[f32; N]>) -> Field {
        let axes =
            "xyzw".chars().map(String::from).zip(numbers.into_iter().flatten().map(Field::scalar));
        FieldValue::Mapping(axes.collect()).into()
    }
    let entries = match class_id {
        class::GAME_OBJECT => vec![
            ("m_Layer", Field::scalar(0)),
            ("m_Name", Field::scalar(name)),
            ("m_TagString", Field::scalar("Untagged")),
            ("m_IsActive", Field::scalar(1)),
        ],
        class::TRANSFORM => vec![
            ("m_LocalRotation", vector(placement.rotation())),
            ("m_LocalPosition", vector(placement.position(false))),
            ("m_LocalScale", vector(placement.scale())),
        ],
        _ => Vec::new(),
    };
    let kept = entries.into_iter().filter(|(key, _)| keep(key));
    FieldValue::Mapping(kept.map(|(key, field)| (key.into(), field)).collect()).into()
}
