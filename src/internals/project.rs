//! A project in memory, and the answers of the commands that have no public form, for fuzzing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::refs::{Users, Using, needs_of};
use crate::base::{Progress, Result};
use crate::files::InMemory;
use crate::hierarchy::Node;
use crate::output::inspect::Inspection;
use crate::project::meta;
use crate::scene::{Loader, Scene};
use crate::unity::{Guid, ObjectId};

/// Its assets keep their names and guids, so that it is indexed once, while their content changes.
pub struct MemoryProject {
    store: Arc<InMemory>,
    loader: Loader,
    assets: Vec<PathBuf>,
}

/// A place that `refs` lists: its line, and the path and the ID of its object.
pub type Place = (u64, Option<(String, ObjectId)>);

impl MemoryProject {
    /// A project whose `Assets` has empty files of these names and guids.
    pub fn new(assets: &[(&str, Guid)]) -> Self {
        let (root, store) = (Path::new("/Game"), Arc::new(InMemory::default()));
        store.write(&root.join("ProjectSettings/ProjectVersion.txt"), Vec::new());
        let add = |(name, guid): &(&str, Guid)| {
            let file = root.join("Assets").join(name);
            store.write(&meta::of(&file), format!("fileFormatVersion: 2\nguid: {guid}\n").into());
            store.write(&file, Vec::new());
            file
        };
        let (assets, mut loader) = (assets.iter().map(add).collect(), Loader::new().project(root));
        loader.store = store.clone();
        Self { store, loader, assets }
    }

    /// Where an asset is.
    pub fn path(&self, asset: usize) -> &Path {
        &self.assets[asset]
    }

    /// Replaces the content of an asset.
    pub fn write(&self, asset: usize, bytes: &[u8]) {
        self.store.write(&self.assets[asset], bytes.into());
    }

    /// A loader that has read no prefab yet. Those that were handed out before forget theirs.
    pub fn loader(&self) -> Loader {
        self.loader.forget_sources();
        self.loader.clone()
    }
}

/// What `sceneskim inspect` prints as JSON and as text, and whether it met damage.
pub fn inspect<'s>(scene: &'s Scene, node: Node<'s>) -> Result<([Vec<u8>; 2], bool)> {
    let (inspection, mut json, mut text) = (Inspection::new(scene, node)?, Vec::new(), Vec::new());
    inspection.write_json(&mut json)?;
    inspection.write_text(&mut text)?;
    Ok(([json, text], inspection.faults().next().is_some()))
}

/// What `sceneskim refs GUID FILE` lists.
pub fn users(loader: &Loader, guid: Guid, file: &Path) -> Result<Vec<Place>> {
    let (project, mut places) = (loader.project_of(file)?, Vec::new());
    let selection = loader.select(&[file.into()], None)?;
    Users::of(guid.to_string().as_ref(), loader, &project, false)?.search(
        &selection,
        &Progress::new(),
        |using| {
            if let Using::At(place) = using {
                places.push((place.line, place.path.zip(place.id)));
            }
            Ok(())
        },
    )?;
    Ok(places)
}

/// The guids that `sceneskim refs --from FILE` lists, each with the line of its first use.
pub fn needs(loader: &Loader, file: &Path, transitive: bool) -> Result<Vec<(Guid, u64)>> {
    let input = loader.store.open(file, None)?;
    let needs = needs_of(input, loader, transitive, &Progress::new(), |_, _| {})?;
    Ok(needs.into_iter().map(|need| (need.first.guid, need.first.line)).collect())
}
