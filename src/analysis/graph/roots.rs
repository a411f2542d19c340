//! What a build or the editor loads although nothing refers to it, and all that this reaches.

use std::collections::VecDeque;
use std::path::Path;

use super::graph::{Graph, RootMark};
use crate::analysis::config::Configured;
use crate::base::{Progress, Result};
use crate::blocks::BlockScan;
use crate::files::AssetType;
use crate::project::{ListedScene, Presence};

/// Why an asset is a root. Those that reach a player come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RootKind {
    BuildScene,
    AnyScene,
    Settings,
    BuildProfile,
    Resources,
    StreamingAssets,
    Addressables,
    Bundle,
    Configured,
    Plugin,
    Editor,
    Code,
}

/// How a node is reached.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Root(RootKind),
    From(usize),
}

const FOLDERS: [(&str, RootKind); 8] = [
    ("Resources", RootKind::Resources),
    ("StreamingAssets", RootKind::StreamingAssets),
    ("Plugins", RootKind::Plugin),
    ("Editor", RootKind::Editor),
    ("Editor Default Resources", RootKind::Editor),
    ("Gizmos", RootKind::Editor),
    ("ScriptTemplates", RootKind::Editor),
    ("WebGLTemplates", RootKind::Editor),
];

/// Files that the compiler, the linker or a platform's tools take up.
const CODE: &str = "asmdef asmref rsp ruleset globalconfig additionalfile dll pdb mdb so a dylib jar aar \
    jslib jspre java kt c cc cpp h hpp m mm swift gradle";

impl RootKind {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::BuildScene => "a scene of the build",
            Self::AnyScene => "a scene, and the build settings name none",
            Self::Settings => "the project's settings",
            Self::BuildProfile => "a build profile",
            Self::Resources => "in a Resources folder",
            Self::StreamingAssets => "in StreamingAssets",
            Self::Addressables => "a group of Addressables",
            Self::Bundle => "in an asset bundle",
            Self::Configured => "among the configured roots",
            Self::Plugin => "a plugin",
            Self::Editor => "loaded by the editor, by its name or place",
            Self::Code => "code",
        }
    }

    /// By its place or its name. `path` is relative to the project.
    fn of_path(path: &str) -> Option<Self> {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let of_folder = |folder: &str| {
            let special = FOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folder));
            special
                .map(|it| it.1)
                .or(AssetType::is_plugin_folder(folder.as_ref()).then_some(Self::Plugin))
        };
        let extension = name.rsplit_once('.').map_or("", |it| it.1);
        let is_code = AssetType::of(Path::new(name)) == AssetType::Script
            || CODE.split(' ').any(|code| code.eq_ignore_ascii_case(extension));
        let own = [
            path.starts_with("ProjectSettings/").then_some(Self::Settings),
            ["link.xml", "package.json", "AndroidManifest.xml"]
                .contains(&name)
                .then_some(Self::Editor),
            (extension == "xcprivacy").then_some(Self::Plugin),
            is_code.then_some(Self::Code),
        ];
        folders.split('/').map(of_folder).chain(own).flatten().min()
    }
}

impl Graph {
    /// How each node is reached from a root, if it is: by a shortest way from the first kind of
    /// root that reaches it.
    pub(super) fn arrivals(&mut self, settings: &Configured) -> Result<Vec<Option<Arrival>>> {
        let mut roots: Vec<_> = (0..self.nodes.len())
            .filter_map(|node| Some((self.kind_of(node, settings)?, node)))
            .collect();
        let (scenes, is_type) = (self.take_build_scenes()?, |node: &usize, of| {
            self.item(*node).file_type() == Some(of)
        });
        if scenes.is_empty() {
            roots.extend(
                (0..self.nodes.len())
                    .filter(|it| is_type(it, AssetType::Scene))
                    .map(|it| (RootKind::AnyScene, it)),
            );
        }
        roots.extend(scenes.into_iter().map(|node| (RootKind::BuildScene, node)));
        roots.sort_unstable();
        // Unity ships an atlas in place of any sprite that it packs, and a variant with its master.
        let mut packers = vec![Vec::new(); self.nodes.len()];
        for atlas in (0..self.nodes.len()).filter(|it| is_type(it, AssetType::Atlas)) {
            self.uses(atlas).into_iter().for_each(|packed| packers[packed].push(atlas));
        }
        let (mut arrivals, mut open) = (vec![None; self.nodes.len()], VecDeque::new());
        for group in roots.chunk_by(|a, b| a.0 == b.0) {
            open.extend(group.iter().map(|&(kind, node)| (node, Arrival::Root(kind))));
            while let Some((node, arrival)) = open.pop_front() {
                if arrivals[node].is_none() {
                    arrivals[node] = Some(arrival);
                    let next = self.uses(node).into_iter().chain(packers[node].drain(..));
                    open.extend(
                        next.filter(|&it| arrivals[it].is_none())
                            .map(|it| (it, Arrival::From(node))),
                    );
                }
            }
        }
        Ok(arrivals)
    }

    fn kind_of(&self, node: usize, settings: &Configured) -> Option<RootKind> {
        let marked = self.nodes[node].mark.map(|mark| match mark {
            RootMark::Bundle => RootKind::Bundle,
            RootMark::Plugin => RootKind::Plugin,
            RootMark::Addressables => RootKind::Addressables,
            RootMark::BuildProfile => RootKind::BuildProfile,
            RootMark::CodeSource => RootKind::Code,
        });
        if self.item(node).presence != Presence::File {
            return marked;
        }
        let path = self.project.relative(&self.item(node).file);
        let configured = settings.is_root(&path).then_some(RootKind::Configured);
        [marked, configured, RootKind::of_path(&path)].into_iter().flatten().min()
    }

    /// The enabled scenes. The settings lose their edges to all listed scenes, enabled or not.
    fn take_build_scenes(&mut self) -> Result<Vec<usize>> {
        let (project, mut scenes) = (self.project.clone(), Vec::new());
        let file = project.root().unwrap_or(Path::new("")).join(ListedScene::FILE);
        let Some(own) =
            project.inventory().find(&file).filter(|&own| self.nodes[own].fault.is_none())
        else {
            return Ok(scenes);
        };
        let listed =
            |block: crate::blocks::Block<'_>| Some(ListedScene::all_in(block).collect::<Vec<_>>());
        for scene in BlockScan::new(&Progress::new())
            .collect(&project.store().open_regular(&file)?, listed)?
            .into_iter()
            .flatten()
        {
            self.nodes[own].guids.retain(|&guid| Some(guid) != scene.guid);
            let by_path = scene.file_in(&project).and_then(|file| project.inventory().find(&file));
            let found = scene.guid.into_iter().flat_map(|guid| self.with_guid(guid)).chain(by_path);
            scenes.extend(found.filter(|_| scene.is_enabled));
        }
        Ok(scenes)
    }
}
