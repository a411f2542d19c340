//! Giving a use of an asset the names that the editor shows.

use std::sync::Arc;

use super::search::GuidHit;
use crate::analysis::graph::{SearchMode, has_hierarchy};
use crate::base::{ErrorKind, Result};
use crate::files::{Input, NAMELESS};
use crate::hierarchy::{Found, NodeKind};
use crate::project::Project;
use crate::scene::{Loader, Scene};
use crate::unity::keys::KeyRole;
use crate::unity::line;
use crate::unity::{FileId, Guid, ObjectId};

/// Where an asset is used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetUse {
    /// The file that uses it, relative to the project.
    pub file: Arc<str>,
    /// Counted from 1. A binary file has none, and gives 0.
    pub line: u64,
    /// That of the asset which this place names.
    pub guid: Guid,
    /// The object within the asset, where the file names one.
    pub file_id: Option<FileId>,
    /// The path of that asset, if it is not the one that was asked for, but uses or holds it.
    pub via: Option<String>,
    /// The path of the object, if the place is in a hierarchy.
    pub path: Option<String>,
    /// The `m_Name` of a block that is in no hierarchy.
    pub name: Option<String>,
    /// The ID of the object at `path`, or else of the block.
    pub id: Option<ObjectId>,
    /// The class or the script. `None` for an override whose target is stale or unknown.
    pub component: Option<String>,
    /// The field, such as `m_Materials[0]`.
    pub field: Option<String>,
    /// Whether an instance sets that field.
    pub is_override: bool,
    role: Option<KeyRole>,
}

impl AssetUse {
    /// Whether the place is an instance of the asset.
    pub fn is_instance(&self) -> bool {
        self.role == Some(KeyRole::Source)
    }

    /// The same place, for another asset that it leads to.
    pub(super) fn of_other(&self, guid: Guid) -> Self {
        Self { guid, file_id: None, ..self.clone() }
    }
}

/// A file with its hierarchy, if it has one.
pub(super) struct UseLabeller<'p> {
    project: &'p Project,
    file: Arc<str>,
    content: Content,
}

enum Content {
    Scene(Box<Scene>),
    Flat(Input),
}

impl<'p> UseLabeller<'p> {
    /// Does all that needs rayon, so that [`Self::place`] does not.
    pub(super) fn new(
        loader: &Loader,
        project: &'p Project,
        input: Input,
        mode: SearchMode,
    ) -> Result<Self> {
        let path = input.path().to_owned();
        let is_piped = path.as_os_str() == NAMELESS;
        let file = if is_piped { NAMELESS.into() } else { project.relative(&path).into() };
        if mode != SearchMode::Blocks {
            return Ok(Self { project, file, content: Content::Flat(input) });
        }
        project.prepare_scripts();
        let content = match has_hierarchy(&path) {
            false => Content::Flat(input),
            true => Content::Scene(Box::new(match loader.clone().expand(true).load(input) {
                // Without expanding, an override is told by its instance.
                Err(error) if error.kind() == ErrorKind::Limit && !is_piped => loader.open(path)?,
                loaded => loaded?,
            })),
        };
        if let Content::Scene(scene) = &content {
            scene.prepare_few_lookups();
        }
        Ok(Self { project, file, content })
    }

    pub(super) fn input(&self) -> &Input {
        match &self.content {
            Content::Scene(scene) => &scene.input,
            Content::Flat(input) => input,
        }
    }

    pub(super) fn place(&self, hit: GuidHit) -> AssetUse {
        let GuidHit { guid, file_id, line, holder, field, target, role, .. } = hit;
        let (file, file_id) = (self.file.clone(), Some(file_id).filter(|id| !id.is_null()));
        let ((path, name, id, component), is_override) = (Default::default(), target.is_some());
        let mut place = AssetUse {
            file,
            line: line::or_zero(line),
            guid,
            file_id,
            via: None,
            path,
            name,
            id,
            component,
            field,
            role,
            is_override,
        };
        let Some(holder) = holder else { return place };
        let inner =
            target.and_then(|_| self.find(ObjectId { file_id: holder.id, in_source: target }));
        let found = inner.or_else(|| self.find(holder.id.into()));
        let script = || self.project.script_name(holder.script?);
        place.component = match (found.and_then(|found| found.component), inner) {
            (Some(component), _) => Some(component.name().into()),
            (_, Some(Found { node, .. })) if node.kind() == NodeKind::GameObject => {
                Some("GameObject".into())
            }
            _ if is_override => None,
            _ => Some(script().unwrap_or(holder.class)),
        };
        match found {
            Some(Found { node, .. }) => {
                AssetUse { path: Some(node.path()), id: Some(node.id()), ..place }
            }
            None => AssetUse { name: holder.name, id: Some(holder.id.into()), ..place },
        }
    }

    fn find(&self, id: ObjectId) -> Option<Found<'_>> {
        if let Content::Scene(scene) = &self.content { scene.find_id(id) } else { None }
    }
}
