//! A project's roots, and all that they reach.

use std::collections::VecDeque;
use std::path::Path;

use super::graph::Graph;
use super::root_kind::RootKind;
use crate::analysis::config::Configured;
use crate::base::{Progress, Result};
use crate::blocks::BlockScan;
use crate::files::AssetType;
use crate::project::{ListedScene, Presence};

/// How a node is reached.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Root(RootKind),
    From(usize),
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

    /// Whether a root reaches each node. That none does is not known while one that is reached
    /// cannot be read, nor of a node whose guid cannot.
    #[cfg(feature = "export")]
    pub(crate) fn used(&mut self, settings: &Configured) -> Result<Vec<Option<bool>>> {
        let arrivals = self.arrivals(settings)?;
        let nodes = self.nodes.iter().zip(&arrivals);
        let is_whole =
            !nodes.clone().any(|(node, arrival)| node.fault.is_some() && arrival.is_some());
        let verdict = |((node, arrival), at): ((&super::graph::GraphNode, &Option<_>), _)| {
            let is_known = is_whole && (node.own[0].is_some() || !self.item(at).has_meta);
            Some(arrival.is_some()).filter(|&is_used| is_used || is_known)
        };
        Ok(nodes.zip(0..).map(verdict).collect())
    }

    fn kind_of(&self, node: usize, settings: &Configured) -> Option<RootKind> {
        let marked = self.nodes[node].mark;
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
