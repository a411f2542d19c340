//! References in effective fields, and what they lead to.

use std::fmt;

use crate::hierarchy::Found;
use crate::project::PackageAsset;
use crate::scene::Scene;
use crate::unity::{FileId, Guid, ObjectId, Reference, built_in};

/// What a field points to. Whichever prefab it is written in, it is told in the scene's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Link {
    /// Nothing.
    Null,
    /// An object or component of the scene; see [`Scene::node`].
    Object(ObjectId),
    /// An object in another file; see [`Scene::asset_path`].
    Asset(Guid, FileId),
}

impl Link {
    /// `local` names a block of the file that holds the reference.
    pub(crate) fn new(reference: Reference, local: impl FnOnce(FileId) -> ObjectId) -> Self {
        match reference {
            Reference { file_id: FileId::NULL, .. } => Self::Null,
            Reference { file_id, guid: Some(guid) } => Self::Asset(guid, file_id),
            Reference { file_id, guid: None } => Self::Object(local(file_id)),
        }
    }
}

/// A [`Link`] that has been followed. It displays as people know the thing.
pub(crate) enum Destination<'s> {
    Null,
    Object(Found<'s>),
    /// A block that is no part of the hierarchy, such as an embedded mesh; or nothing at all.
    Elsewhere(ObjectId),
    /// With its path, if the project has it.
    Asset(Guid, FileId, Option<String>),
}

impl Scene {
    /// The path of the asset with this guid, relative to the project. The first call for a kind
    /// of asset reads the project's `.meta` files of that kind.
    ///
    /// ```
    /// let loader = sceneskim::Loader::new().expand(true);
    /// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let pole = scene.at_path("Street/Lamp/Pole").unwrap();
    /// let renderer = pole.components().find(|it| it.name() == "MeshRenderer").unwrap();
    /// let link = scene.field_reader().component(renderer)?.get("m_Materials[0]").unwrap().as_link();
    /// let Some(sceneskim::Link::Asset(guid, _)) = link else { panic!() };
    /// assert_eq!(scene.asset_path(guid).unwrap(), "Assets/Materials/Iron.mat");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn asset_path(&self, guid: Guid) -> Option<String> {
        self.project.asset(guid).map(|asset| asset.path)
    }

    /// May scan the project, with rayon.
    pub(crate) fn follow(&self, link: Link) -> Destination<'_> {
        match link {
            Link::Null => Destination::Null,
            Link::Object(id) => {
                self.find_id(id).map_or(Destination::Elsewhere(id), Destination::Object)
            }
            Link::Asset(guid, id) => Destination::Asset(guid, id, self.asset_path(guid)),
        }
    }
}

impl Destination<'_> {
    /// The name of something that the project has no file for: a built-in resource, or an asset of
    /// one of Unity's packages.
    pub(crate) fn known_name(&self) -> Option<&'static str> {
        let &Self::Asset(guid, id, None) = self else { return None };
        built_in::name(guid, id).or_else(|| Some(PackageAsset::of(guid)?.file))
    }

    /// As it displays, but without its [known name](Self::known_name).
    pub(crate) fn place(&self) -> String {
        // Any but the main object of an asset needs naming.
        let is_main = |id: &FileId| id.is_null() || id.is_main();
        match self {
            Self::Null => "None".into(),
            Self::Object(Found { node, component: None }) => node.path(),
            Self::Object(Found { node, component: Some(on) }) => {
                format!("{} ({})", node.path(), on.name())
            }
            Self::Elsewhere(id) => format!("&{id}"),
            Self::Asset(_, id, Some(path)) if is_main(id) => path.clone(),
            Self::Asset(_, id, Some(path)) => format!("{path} &{id}"),
            Self::Asset(guid, id, None) if guid.is_builtin() => format!("built-in &{id}"),
            Self::Asset(guid, id, None) if is_main(id) => format!("guid {guid}"),
            Self::Asset(guid, id, None) => format!("guid {guid} &{id}"),
        }
    }
}

impl fmt::Display for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.known_name() {
            Some(name) => write!(f, "{name} ({})", self.place()),
            None => f.write_str(&self.place()),
        }
    }
}
