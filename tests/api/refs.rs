//! Projects, references and stats.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sceneskim::export::Export;
use sceneskim::{
    Asset, AssetUse, FileId, Guid, Loader, Need, Node, ObjectId, Prefab, Project, RefOptions,
    Result, Scene, SizeNode, SizeSubject, Stats,
};

use crate::Auto;

implements!(Project: Debug + Auto);
implements!(Asset: Clone + Debug + Eq + Auto);
implements!(AssetUse: Clone + Debug + Eq + Auto);
implements!(Need: Clone + Debug + Eq + Auto);
implements!(RefOptions: Clone + Debug + Default + Auto);
implements!(Stats<'static>: Debug + Send + Sync);

fn project(loader: &Loader) -> Result<Option<(String, PathBuf)>> {
    let project: Arc<Project> = loader.project_of("Assets")?;
    let _: (Option<&Path>, &[String]) = (project.root(), project.layers());
    Ok(project.asset(project.guid_of("A.mat")?).map(|asset| (asset.path, asset.file)))
}

fn references(loader: &Loader) -> Result<()> {
    let options = RefOptions::new().transitive(true).within("Assets");
    loader.uses_of("A.mat", &options, |found| found.map(asset_use))?;
    loader.needs_of(loader.input("A.unity")?, &options, |found| found.map(need))
}

fn asset_use(it: AssetUse) {
    let _: [bool; 2] = [it.is_instance(), it.is_override];
    let _: (Arc<str>, u64, Guid) = (it.file, it.line, it.guid);
    let _: (Option<FileId>, Option<ObjectId>) = (it.file_id, it.id);
    let _: [Option<String>; 5] = [it.via, it.path, it.name, it.component, it.field];
}

fn need(it: Need) {
    let _: (Option<Asset>, Option<String>, BTreeSet<FileId>) = (it.asset, it.script, it.built_in);
    let _: (u64, AssetUse, bool) = (it.count, it.first, it.is_indirect);
}

fn stats(scene: &Scene) -> Result<[Vec<SizeNode<'_>>; 6]> {
    let it = scene.stats(10)?;
    let _: [u64; 5] = [it.bytes, it.blocks, it.objects, it.instances, it.overrides];
    Ok([it.classes, it.scripts, it.prefabs, it.subtrees, it.largest_blocks, it.most_overrides])
}

fn size(it: SizeNode<'_>) -> (String, [u64; 2], Option<u64>, Vec<SizeNode<'_>>) {
    match it.subject {
        SizeSubject::Group | SizeSubject::Rest | SizeSubject::Outside => {}
        SizeSubject::Source(source) => _ = Prefab::path(source),
        SizeSubject::Object(node) => _ = Node::name(node),
        SizeSubject::Block { id, class, line, owner, .. } => {
            drop::<(ObjectId, String, u64, Option<Node>)>((id, class, line, owner))
        }
        _ => {}
    }
    (it.name, [it.bytes, it.count], it.overrides, it.parts)
}

fn extras(export: Export) -> Result<Export> {
    export.assets(true).meshes(true).fields("Light.*")
}
