//! Which objects an asset is known to hold, so that no edit makes a reference to nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::edit::expect_sound;
use crate::analysis::check::{PREFAB_ASSET, sprites_of};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, absolute};
use crate::hierarchy::Template;
use crate::project::model::{Detail, Model};
use crate::project::{Project, meta};
use crate::scene::Loader;
use crate::unity::{FileId, Guid};

/// What importers call the objects that they make, whatever the file: the extensions, and the ID.
#[rustfmt::skip]
const IMPORTED: &[(&str, i64)] = &[
    ("cs js boo", 11_500_000),
    ("shader", 4_800_000),
    ("compute", 7_200_000),
    ("wav mp3 ogg aif aiff flac", 8_300_000),
    ("ttf otf", 12_800_000),
    ("mp4 mov webm", 32_900_000),
    ("txt json xml csv bytes html md yaml", 4_900_000),
    ("unity", 102_900_000),
    ("shadergraph", -6_465_566_751_694_194_690),
    ("uxml", 9_197_481_963_319_205_126),
    ("uss", 7_433_441_132_597_879_392),
    ("inputactions", -944_628_639_613_478_452),
];

const TEXTURE: FileId = FileId(2_800_000);

pub(super) struct Holdings {
    pub(super) guid: Guid,
    /// Absolute.
    pub(super) file: PathBuf,
    /// The object that the Project window shows, where a field can mean no other.
    pub(super) main: Option<FileId>,
    /// The files that a prefab is made of, absolute.
    pub(super) sources: HashSet<PathBuf>,
    ids: HashSet<FileId>,
    /// A prefab's objects from models and unreadable sources, which may hold more than is known.
    vague: Vec<FileId>,
    project: Arc<Project>,
}

impl Holdings {
    /// Fails if the project lacks the asset, or if that is damaged.
    pub(super) fn of(loader: &Loader, project: &Arc<Project>, guid: Guid) -> Result<Self> {
        let store = project.store();
        let file =
            project.asset(guid).map(|it| it.file).filter(|it| store.has(it)).ok_or_else(|| {
                Error::new(
                    ErrorKind::NotFound,
                    format!("no asset of the project has the guid {guid}"),
                )
                .with_remedy("name an asset whose file and .meta file are there")
            })?;
        let (of, extension) = (AssetType::of(&file), file.extension().unwrap_or_default());
        let imported =
            IMPORTED.iter().find(|it| it.0.split(' ').any(|it| extension.eq_ignore_ascii_case(it)));
        let (mut main, mut ids) = (imported.map(|it| FileId(it.1)), HashSet::default());
        let (mut sources, mut vague) = (HashSet::default(), Vec::new());
        if of.is_serialized() && main.is_none() {
            let scene = loader.clone().expand(true).open(&file)?;
            expect_sound(&scene)?;
            ids.extend(scene.blocks().map(|block| scene.id_of(block)));
            if of == AssetType::Prefab {
                sources.extend(scene.sources().iter().filter_map(|it| it.0.file().map(absolute)));
                // What is nested in it has no block.
                let Template { parts, targets, .. } = scene.as_source().unwrap_or_default();
                ids.extend(parts.iter().map(|it| it.id).chain(targets.into_keys()));
                ids.insert(PREFAB_ASSET);
                vague.extend(
                    parts.iter().filter(|it| it.from_model || it.unreadable).map(|it| it.id),
                );
            }
            let loose = if of.has_hierarchy() { Vec::new() } else { scene.loose_objects()? };
            main = scene.main_among(&loose).map(|at| loose[at].id);
        } else if of.is_model() {
            ids.insert(PREFAB_ASSET);
            // A model that cannot be read is known to hold nothing else.
            if let Ok(model) =
                Model::open(store, &file, &meta::read_of(store, &file)?, Detail::Meshes)
            {
                ids.extend(
                    model
                        .nodes
                        .iter()
                        .map(|node| node.id)
                        .chain(model.meshes.iter().map(|it| it.id)),
                );
                ids.extend(model.nodes.iter().flat_map(|node| &node.components).map(|it| it.0));
            }
        } else if AssetType::is_image(&file) {
            ids.extend(sprites_of(project, &file).into_iter().chain([TEXTURE]));
        }
        ids.extend(main);
        Ok(Self { guid, file, main, sources, ids, vague, project: project.clone() })
    }

    /// False also where that cannot be told, as for the clips of a model.
    pub(super) fn holds(&self, id: FileId) -> bool {
        self.ids.contains(&id) || self.ids.contains(&id.nested_in(FileId::NULL))
    }

    /// Whether [`Self::holds`] knows of all that is there.
    pub(super) fn are_all_known(&self) -> bool {
        AssetType::of(&self.file).is_serialized() && self.vague.is_empty()
    }

    /// Whether `other` also has whatever is there unknown to [`Self::holds`].
    pub(super) fn hides_no_more_than(&self, other: &Self) -> bool {
        AssetType::of(&self.file).is_serialized() && self.vague.iter().all(|&id| other.holds(id))
    }

    /// The `type` of a reference to it: 2 for what Unity saves itself, 3 for what it imports.
    pub(super) fn reference_type(&self) -> u8 {
        reference_type(&self.file)
    }

    /// Whether `other` has the same content and import settings, and so the same objects.
    pub(super) fn is_copy_of(&self, other: &Path) -> Result<bool> {
        let store = self.project.store();
        let settings = |file| {
            let text = String::from_utf8_lossy(&meta::read_of(store, file)?).into_owned();
            let own = |line: &&str| !line.starts_with("guid:") && !line.starts_with("timeCreated:");
            Ok::<_, Error>(text.lines().filter(own).collect::<Vec<_>>().join("\n"))
        };
        let size = |file| store.stat(file).ok();
        Ok(self.file.extension() == other.extension()
            && size(&self.file) == size(other)
            && settings(&self.file)? == settings(other)?
            && (store.has_folder(other) || store.read(&self.file)? == store.read(other)?))
    }
}

pub(super) fn reference_type(file: &Path) -> u8 {
    let of = AssetType::of(file);
    if of.is_serialized() && !of.has_hierarchy() { 2 } else { 3 }
}
