//! The fields of the objects that Unity makes from a model.

use super::field::{Field, FieldValue};
use super::link::Link;
use crate::base::Result;
use crate::files::Store;
use crate::hierarchy::{FieldOrigin, Prefab};
use crate::project::meta;
use crate::project::model::{Detail, Model};
use crate::scene::Scene;
use crate::unity::{Placement, Reference, class};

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
        && let Some(assets) = submeshes(model, node, scene.project.store())?
    {
        // The others depend on a search of the project at the time of import.
        let link = |to| FieldValue::Link(Link::new(to, Into::into));
        let materials = assets.iter().map(|asset| asset.map(link).unwrap_or_default().into());
        return Ok(Field::mapping([(MATERIALS, FieldValue::Sequence(materials.collect()).into())]));
    }
    Ok(imported(class_id, name, &placement, keep))
}

/// The material of each, if the `.meta` names it. `None` if the file does not tell how many there
/// are, as when its faces are damaged.
fn submeshes<'m>(
    model: &'m Prefab,
    node: usize,
    store: &dyn Store,
) -> Result<Option<&'m [Option<Reference>]>> {
    let known = &model.template.submeshes;
    if let (None, Some(file)) = (known.get(), model.file()) {
        let meta = meta::read_of(store, file)?;
        let materials = match Model::open(store, file, &meta, Detail::Submeshes) {
            Err(error) if error.is_obstacle() => return Err(error),
            outcome => outcome.map(|model| model.materials(&meta)).unwrap_or_default(),
        };
        known.get_or_init(|| materials);
    }
    Ok(known.get().and_then(|all| all.get(node)?.as_deref()))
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
