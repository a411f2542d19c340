//! The fields of the objects that Unity makes from a model.

use super::field::{Field, FieldValue};
use crate::base::Result;
use crate::files::Store;
use crate::hierarchy::{FieldOrigin, Prefab};
use crate::project::meta;
use crate::project::model::{Detail, Model};
use crate::scene::Scene;
use crate::unity::{Placement, class};

pub(super) const MATERIALS: &str = "m_Materials";

/// The fields that follow from the model file. None follow from any other origin.
pub(super) fn fields_of(
    origin: FieldOrigin<'_>,
    class_id: u32,
    keep: &dyn Fn(&str) -> bool,
    scene: &Scene,
) -> Result<Field> {
    let FieldOrigin::Model { model, node, name, placement } = origin else {
        return Ok(Field::mapping([]));
    };
    let renders = matches!(class_id, class::MESH_RENDERER | class::SKINNED_MESH_RENDERER);
    if renders
        && keep(MATERIALS)
        && let Some(count) = submeshes(model, node, scene.project.store())?
    {
        // Which materials they are depends on a search of the project at the time of import.
        let materials = FieldValue::Sequence(vec![Field::default(); count]);
        return Ok(Field::mapping([(MATERIALS, materials.into())]));
    }
    Ok(imported(class_id, name, &placement, keep))
}

/// `None` if the file does not tell, as when its faces are damaged.
fn submeshes(model: &Prefab, node: usize, store: &dyn Store) -> Result<Option<usize>> {
    let counts = &model.template.submeshes;
    if let (None, Some(file)) = (counts.get(), model.file()) {
        let nodes = match Model::open(store, file, &meta::read_of(store, file)?, Detail::Submeshes)
        {
            Err(error) if error.is_obstacle() => return Err(error),
            outcome => outcome.map(|model| model.nodes).unwrap_or_default(),
        };
        counts.get_or_init(|| nodes.iter().map(|node| node.submeshes).collect());
    }
    Ok(counts.get().and_then(|counts| *counts.get(node)?))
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
