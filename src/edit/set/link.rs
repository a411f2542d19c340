//! From the ways in which people name an asset or an object to a reference.

use std::path::Path;

use super::assignment::refusal;
use super::write::NewValue;
use crate::base::{ErrorKind, Result};
use crate::edit::holdings::Holdings;
use crate::fields::Link;
use crate::hierarchy::Found;
use crate::scene::{BlockRole, Loader, Scene};
use crate::unity::{FileId, Guid, ObjectId, Reference, built_in, class};

/// What a value names, before it is held against a field.
pub(super) enum LinkTarget {
    Exact(Reference, u8),
    Asset(Box<Holdings>),
    /// An object of the file, whose component the field tells.
    Object(ObjectId),
}

const FORMS: &str = "give None, an asset's path with or without ` &ID`, or an object's path with or without ` (Component)`";

impl LinkTarget {
    /// `text` is as `inspect` shows a reference, or as a file has one.
    pub(super) fn named(loader: &Loader, scene: &Scene, text: &str) -> Result<Self> {
        let (name, id) = parts(text.trim());
        match (name, id) {
            ("None" | "null", None) | ("", Some(FileId::NULL)) => {
                return Ok(Self::Exact(Reference::default(), 0));
            }
            ("", Some(id)) if scene.block_of(id).is_some() => return Ok(local(id)),
            ("", _) => return Err(refusal(format!("the file has no block `{text}`"), FORMS)),
            _ => {}
        }
        if let Some(node) = scene.at_path(text) {
            return Ok(Self::Object(node.id()));
        }
        let typed = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
        if let Some((node, class)) =
            typed.and_then(|(path, class)| Some((scene.at_path(path)?, class)))
        {
            let component = node.components().find(|it| it.name() == class);
            if component.is_none() && class != "GameObject" {
                return Err(refusal(format!("{} has no {class}", node.path()), FORMS));
            }
            return block_of(scene, Found { node, component }).map(local);
        }
        let guid = scene.project.guid_of(Path::new(name)).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                refusal(format!("it is a reference, and `{text}` is no asset and no object"), FORMS)
            }
            _ => refusal(error.wording().0, error.wording().1.unwrap_or(FORMS)),
        })?;
        let reference = |file_id| Reference { file_id, guid: Some(guid) };
        if let Some(id) = id.filter(|&id| built_in::name(guid, id).is_some()) {
            return Ok(Self::Exact(reference(id), 0));
        }
        let asset = Holdings::of(loader, &scene.project, guid)?;
        match id {
            None => Ok(Self::Asset(asset.into())),
            // The user knows more than a model's file or a texture's tells.
            Some(id) if asset.holds(id) || !asset.are_all_known() => {
                Ok(Self::Exact(reference(id), asset.reference_type()))
            }
            Some(id) => Err(refusal(
                format!("{name} has no object &{id}"),
                "`sceneskim dump` shows its objects",
            )),
        }
    }

    /// The value for a field that has `old` now.
    pub(super) fn value(&self, scene: &Scene, old: Link) -> Result<NewValue> {
        let (reference, of) = match (self, old) {
            (&Self::Exact(reference, of), _) => (reference, of),
            (Self::Asset(asset), old) => {
                let name = scene.project.relative(&asset.file);
                // The ID of a main object tells the class that the field takes.
                let former = if let Link::Asset(_, id) = old {
                    Some(id).filter(|id| id.is_main())
                } else {
                    None
                };
                let is_other =
                    |main: &FileId| former.is_some_and(|former| main.is_main() && former != *main);
                let id = former
                    .filter(|&id| asset.holds(id))
                    .or(asset.main.filter(|it| !is_other(it)))
                    .ok_or_else(|| {
                        let class = former
                            .and_then(|id| class::by_id((id.0 / class::IDS_PER_CLASS) as u32));
                        let cause = match class {
                            Some(class) => format!(
                                "it holds a {}, and {name} is not known to have one",
                                class.name
                            ),
                            None => format!("it does not tell which object of {name} is meant"),
                        };
                        refusal(cause, format!("name the object, as in '{name} &ID'"))
                    })?;
                (Reference { file_id: id, guid: Some(asset.guid) }, asset.reference_type())
            }
            (&Self::Object(id), old) => {
                let former = if let Link::Object(old) = old { scene.find_id(old) } else { None };
                let like = |(node, former): (_, Found<'_>)| match former.component {
                    None => Some(Found { node, component: None }),
                    Some(former) => {
                        let component = node.components().find(|it| it.name() == former.name())?;
                        Some(Found { node, component: Some(component) })
                    }
                };
                let found = scene.node(id).zip(former).and_then(like).ok_or_else(|| {
                    refusal(
                        "it does not tell which component is meant",
                        "add it to the path, as in 'Street/Lamp (Transform)', or add (GameObject)",
                    )
                })?;
                (Reference { file_id: block_of(scene, found)?, guid: None }, 0)
            }
        };
        Ok(NewValue::Link(reference, of))
    }
}

fn local(file_id: FileId) -> LinkTarget {
    LinkTarget::Exact(Reference { file_id, guid: None }, 0)
}

/// The asset and the ID of `ASSET &ID`, or of `{fileID: ID, guid: ASSET, type: 2}`.
fn parts(text: &str) -> (&str, Option<FileId>) {
    let id = |digits: &str| digits.trim().parse().ok().map(FileId);
    if let Some(inside) = text.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
        let part =
            |key| inside.split(',').find_map(|it| it.trim().strip_prefix(key)).map(str::trim);
        let guid = part("guid:").unwrap_or_default();
        return (
            guid,
            part("fileID:")
                .and_then(id)
                .filter(|_| guid.is_empty() || guid.parse::<Guid>().is_ok()),
        );
    }
    let named =
        text.rsplit_once('&').and_then(|(name, digits)| Some((name.trim_end(), Some(id(digits)?))));
    named.unwrap_or((text, None))
}

/// The block by which the file can refer to an object or a component.
fn block_of(scene: &Scene, found: Found<'_>) -> Result<FileId> {
    let id = found.id();
    let is_own = id.in_source.is_none()
        && scene.block_of(id.file_id).is_some_and(|it| scene.role_of(it) != BlockRole::Instance);
    let stripped = scene
        .blocks()
        .filter(|&it| scene.role_of(it) == BlockRole::Stripped)
        .map(|it| scene.id_of(it));
    let stands_in =
        || { stripped }.find(|&it| scene.find_id(it.into()).is_some_and(|it| it.id() == id));
    is_own.then_some(id.file_id).or_else(stands_in).ok_or_else(|| {
        refusal(
            format!(
                "{} is inside an instance, and the file has no block that stands for it",
                found.node.path()
            ),
            "assign it once in Unity, which adds one",
        )
    })
}
