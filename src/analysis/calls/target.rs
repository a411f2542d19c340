//! What a listener calls: its path, and its class.

use std::path::Path;

use crate::base::{Progress, Result};
use crate::fields::Link;
use crate::files::AssetType;
use crate::hierarchy::{ComponentClass, Found, NodeKind};
use crate::project::ClassName;
use crate::project::declarations::{ObjectClass, ObjectClasses};
use crate::scene::{BlockRole, Loader, Scene};
use crate::unity::{ObjectId, Reference};

/// How many objects of a target's prefab are looked at for those inside its instances.
const MOST_NESTED: usize = 1 << 20;

/// `None` also for a target that is gone.
pub(super) fn path_of_target(scene: &Scene, target: Link) -> Option<String> {
    match target {
        Link::Null => None,
        Link::Asset(guid, _) => {
            Some(scene.asset_path(guid).unwrap_or_else(|| scene.follow(target).to_string()))
        }
        Link::Object(id) => scene.node(id).map(|node| node.path()).or_else(|| {
            let block = scene.block_of(id.file_id)?;
            // Of a source that cannot be read, only the instance is known.
            match scene.node_of_block(block) {
                Some(node) => (node.kind() == NodeKind::PrefabInstance).then(|| node.path()),
                None => Some(scene.loose_object(block).ok()?.path),
            }
        }),
    }
}

/// `None` if it is not known. Once the project's assets are prepared, this does not use rayon.
pub(crate) fn class_of_target(loader: &Loader, scene: &Scene, target: Link) -> Option<ObjectClass> {
    match target {
        Link::Null => None,
        Link::Object(id) => class_of_object(scene, id),
        Link::Asset(guid, id) => {
            let file = scene.project.asset(guid)?.file;
            let read = || aside(|| classes_in(loader, scene, &file).ok()).unwrap_or_default();
            let is_readable = AssetType::of(&file).is_serialized();
            is_readable.then(|| scene.project.class_in_asset(guid, id, read))?
        }
    }
}

fn class_of_object(scene: &Scene, id: ObjectId) -> Option<ObjectClass> {
    match scene.find_id(id) {
        Some(Found { component: Some(on), .. }) => Some(described(on.class())),
        Some(Found { node, .. }) => (node.kind() == NodeKind::GameObject).then(|| ObjectClass {
            name: ClassName::new("", "GameObject"),
            script: Reference::default(),
        }),
        None => {
            let block = scene.block_of(id.file_id).filter(|_| id.in_source.is_none())?;
            let is_loose = matches!(scene.role_of(block), BlockRole::Component | BlockRole::Other);
            Some(described(&is_loose.then(|| scene.loose_object(block).ok())??.class))
        }
    }
}

fn described(class: &ComponentClass) -> ObjectClass {
    ObjectClass { name: class.class_name(), script: class.script }
}

/// The class of each object that other files can name in an asset of the project of `user`.
fn classes_in(loader: &Loader, user: &Scene, file: &Path) -> Result<ObjectClasses> {
    let loader = user.project.root().into_iter().fold(loader.clone(), Loader::project);
    let asset = loader.progress(Progress::new()).load(user.project.store().open_regular(file)?)?;
    let own = asset.blocks().map(|block| asset.id_of(block).into());
    let nested = asset.walk().take(MOST_NESTED).flat_map(|visit| {
        visit.node.components().map(|component| component.id()).chain([visit.node.id()])
    });
    let all = nested.filter(|id| id.in_source.is_some()).chain(own).filter_map(|id| {
        let outer = id.in_source.map_or(id.file_id, |inner| inner.nested_in(id.file_id));
        Some((outer, class_of_object(&asset, id)?))
    });
    Ok(all.collect())
}

/// Runs a job that uses rayon in a pool of its own, so that a caller may wait for it where rayon
/// must not be used.
fn aside<T: Send>(job: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    let pooled = || rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?.install(job);
    std::thread::scope(|scope| {
        let outcome = std::thread::Builder::new().spawn_scoped(scope, pooled).ok()?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
