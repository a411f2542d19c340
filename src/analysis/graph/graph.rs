//! The edges between all of the user's own files.

use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;

use super::edges::{guids_in, held};
use super::root_kind::RootKind;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::AssetType;
use crate::project::{InventoryItem, Presence, Project, meta};
use crate::unity::Guid;

/// A node is the number of an item in the project's inventory.
pub(crate) struct Graph {
    pub(super) project: Arc<Project>,
    pub(super) nodes: Vec<GraphNode>,
    /// Sorted. Copies share a guid, and Unity may give it to any of them.
    by_guid: Vec<(Guid, usize)>,
}

/// What an asset and its `.meta` file say.
#[derive(Default)]
pub(super) struct GraphNode {
    /// Its own, and a second if a merge has left one.
    pub(super) own: [Option<Guid>; 2],
    pub(super) guids: Vec<Guid>,
    mentioned: Vec<usize>,
    /// What makes it a root, wherever it lies.
    pub(super) mark: Option<RootKind>,
    /// Whether its edges are a guess, from where it lies.
    pub(super) is_guessed: bool,
    /// Why some of its edges are not known.
    pub(super) fault: Option<Error>,
}

/// What a node refers to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// `None` for a guid that none of the user's own files has.
    pub(crate) node: Option<usize>,
    pub(crate) guid: Option<Guid>,
    /// By what: `guid`, `name` or `folder`.
    pub(crate) kind: &'static str,
}

impl Graph {
    /// Reads every `.meta` file, and every asset that can refer to others.
    pub(crate) fn read(project: Arc<Project>, progress: &Progress) -> Result<Self> {
        let inventory = project.inventory();
        if let Some(fault) = inventory.faults.first() {
            return Err(fault.again());
        }
        let read = |item| {
            let mut node = GraphNode::default();
            match node.read(&project, item, progress) {
                Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
                outcome => Ok(GraphNode { fault: outcome.err(), ..node }),
            }
        };
        let nodes: Vec<_> = inventory.items.par_iter().map(read).collect::<Result<_>>()?;
        let owners = nodes
            .iter()
            .zip(0..)
            .flat_map(|(node, at)| node.own.into_iter().flatten().map(move |it| (it, at)));
        let mut by_guid: Vec<_> = owners.collect();
        by_guid.par_sort_unstable();
        Ok(Self { project, nodes, by_guid })
    }

    pub(crate) fn item(&self, node: usize) -> &InventoryItem {
        &self.project.inventory().items[node]
    }

    pub(super) fn with_guid(&self, guid: Guid) -> impl Iterator<Item = usize> {
        let from = &self.by_guid[self.by_guid.partition_point(|&(own, _)| own < guid)..];
        from.iter().take_while(move |&&(own, _)| own == guid).map(|&(_, node)| node)
    }

    /// What a node refers to. A folder stands for what is in it, of which an atlas takes the images.
    pub(crate) fn edges(&self, node: usize) -> Vec<Edge> {
        let (inventory, GraphNode { guids, mentioned, .. }) =
            (self.project.inventory(), &self.nodes[node]);
        let is_folder = |node: usize| self.item(node).presence == Presence::Folder;
        let to = |kind| move |node| Edge { node: Some(node), guid: self.nodes[node].own[0], kind };
        let mut edges: Vec<_> = mentioned.iter().copied().map(to("name")).collect();
        for &guid in guids {
            let outside = self.with_guid(guid).next().is_none();
            edges.extend(outside.then_some(Edge { node: None, guid: Some(guid), kind: "guid" }));
            for other in self.with_guid(guid) {
                if is_folder(other) && self.item(node).file_type() == Some(AssetType::Atlas) {
                    let inside = inventory.within(&self.item(other).file);
                    let images = inside.filter(|&it| AssetType::is_image(&self.item(it).file));
                    edges.extend(images.map(to("folder")));
                } else {
                    edges.push(to("guid")(other));
                }
            }
        }
        if is_folder(node) {
            edges.extend(inventory.within(&self.item(node).file).map(to("folder")));
        }
        edges
    }

    /// The nodes that the [edges](Self::edges) of a node lead to.
    pub(super) fn uses(&self, node: usize) -> Vec<usize> {
        self.edges(node).into_iter().filter_map(|edge| edge.node).collect()
    }

    #[cfg(feature = "export")]
    pub(crate) fn guid(&self, node: usize) -> Option<Guid> {
        self.nodes[node].own[0]
    }

    /// Why some of its edges are not known.
    #[cfg(feature = "export")]
    pub(crate) fn fault(&self, node: usize) -> Option<&Error> {
        self.nodes[node].fault.as_ref()
    }

    /// The assets that use one of `guids`, those that use them, and so on. The way does not lead
    /// through code, whose users do not load what it names. Fails if the system hides a step.
    pub(crate) fn users_of(&self, guids: &foldhash::HashSet<Guid>) -> Result<Vec<(Guid, usize)>> {
        if let Some(obstacle) =
            self.nodes.iter().filter_map(|it| it.fault.as_ref()).find(|it| it.is_obstacle())
        {
            return Err(obstacle.again());
        }
        let mut users = vec![Vec::new(); self.nodes.len()];
        let leads_on = |&node: &usize| self.item(node).file_type() != Some(AssetType::Script);
        for user in (0..self.nodes.len()).filter(leads_on) {
            self.uses(user).into_iter().for_each(|used| users[used].push(user));
        }
        // The direct users too, since an asset of a downloaded package is no node.
        let is_start = |node: &usize| {
            let GraphNode { own, guids: used, .. } = &self.nodes[*node];
            let is_direct =
                |guid: &Guid| guids.contains(guid) && self.with_guid(*guid).next().is_none();
            own.iter().flatten().any(|it| guids.contains(it))
                || leads_on(node) && used.iter().any(is_direct)
        };
        let (mut open, mut is_reached): (Vec<_>, _) =
            ((0..self.nodes.len()).filter(is_start).collect(), vec![false; self.nodes.len()]);
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                open.append(&mut users[node]);
            }
        }
        Ok(self.by_guid.iter().copied().filter(|&(_, node)| is_reached[node]).collect())
    }
}

impl GraphNode {
    fn read(&mut self, project: &Project, item: &InventoryItem, progress: &Progress) -> Result<()> {
        progress.check()?;
        if item.has_meta {
            self.read_meta(&meta::read_listed(project.store(), &meta::of(&item.file))?);
        }
        let Some(of) = item.file_type().filter(|&of| of != AssetType::Media) else { return Ok(()) };
        let input = held(project.store().open(&item.file, None)?)?;
        let mentions = project.mentions_in(&input, progress)?;
        (self.mentioned, self.is_guessed) =
            (mentions.found.iter().map(|it| it.item).collect(), mentions.are_guessed);
        if of == AssetType::Generic {
            let start = input.read(0..4096)?;
            let marks = [
                ("m_SerializeEntries", RootKind::Addressables),
                ("m_PlatformBuildProfile", RootKind::BuildProfile),
                ("m_OverrideGlobalSceneList", RootKind::BuildProfile),
            ];
            self.mark = self.mark.or(marks
                .into_iter()
                .find(|(key, _)| memmem::find(&start, key.as_bytes()).is_some())
                .map(|it| it.1));
        }
        if !of.is_model() {
            self.guids.append(&mut guids_in(input, progress)?);
        }
        Ok(())
    }

    fn read_meta(&mut self, text: &[u8]) {
        let meta::MetaGuids { first, second, .. } = meta::guids_in(text);
        self.own = [first, second];
        self.guids =
            Guid::all_in(text).map(|(_, guid)| guid).filter(|&it| Some(it) != first).collect();
        let mut marks =
            text.split(|&byte| byte == b'\n').filter_map(|line| match line.trim_ascii() {
                b"PluginImporter:" => Some(RootKind::Plugin),
                b"generateWrapperCode: 1" => Some(RootKind::Code),
                line => line
                    .strip_prefix(b"assetBundleName:")
                    .filter(|name| !name.is_empty())
                    .map(|_| RootKind::Bundle),
            });
        self.mark = marks.next_back();
    }
}
