//! All the sources that one file draws on, directly or not.
//!
//! They are read in waves, measured, and only then built from the bottom up. So no task ever
//! waits for another, and ten prefabs that describe ten billion objects are refused unbuilt.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use foldhash::HashMap;
use petgraph::graph::DiGraph;
use rayon::prelude::*;

use super::source::{Source, Uses};
use crate::base::parallel::{FillLock, lock};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::hierarchy::{LinkedFile, ResolvedSource, Sources};
use crate::project::{AssetGroup, Project, SOURCE_CLASS};
use crate::unity::{Cause, Guid, Reference};

/// How deeply prefabs may hold prefabs, a variant counting as one level.
const MAX_NESTING: u32 = 256;

/// A project, and those of its sources that have been built.
pub(super) struct SourceCache {
    pub(super) project: Arc<Project>,
    /// By guid, and by whether they have details.
    built: Mutex<HashMap<(Option<Guid>, bool), Source>>,
    fill_lock: FillLock,
}

impl SourceCache {
    pub(super) fn new(project: Project) -> Self {
        Self { project: Arc::new(project), built: Mutex::default(), fill_lock: FillLock::default() }
    }

    #[cfg(feature = "internals")]
    pub(super) fn clear(&self) {
        lock(&self.built).clear();
    }
}

pub(super) struct SourceGraph<'a> {
    cache: &'a SourceCache,
    details: bool,
    members: Vec<GraphMember>,
    by_guid: HashMap<Option<Guid>, usize>,
    /// Held from the first source that is not in the cache until all are.
    fill_lock: Option<MutexGuard<'a, ()>>,
}

struct GraphMember {
    source: Source,
    records: Option<LinkedFile>,
    /// Members that contain each other have the same group.
    group: usize,
    /// Its objects when expanded, before any removals.
    size: u64,
    nesting: u32,
    /// Whether `source.resolved` is only a placeholder, because the real one would pass a limit.
    refused: bool,
}

impl<'a> SourceGraph<'a> {
    pub(super) fn read(
        cache: &'a SourceCache,
        uses: &Uses,
        details: bool,
        progress: &Progress,
    ) -> Result<Self> {
        let (members, by_guid) = (Vec::new(), HashMap::default());
        let mut graph = Self { cache, details, members, by_guid, fill_lock: None };
        let built = |guid| lock(&cache.built).get(&(guid, details)).cloned();
        let mut wave: Vec<_> = uses.iter().map(|&(guid, _)| guid).collect();
        while !wave.is_empty() {
            progress.check()?;
            let mut found: Vec<_> = wave.iter().map(|&guid| built(guid)).collect();
            if graph.fill_lock.is_none() && found.iter().any(Option::is_none) {
                graph.fill_lock = cache.fill_lock.take();
                found = wave.iter().map(|&guid| built(guid)).collect();
            }
            // The project is scanned from here, or each thread below would scan it for itself.
            wave.iter().flatten().for_each(|&guid| cache.project.prepare_source(guid));
            let read = |(&guid, found): (&Option<Guid>, Option<Source>)| {
                found.map_or_else(
                    || Source::read(guid, &cache.project, details),
                    |built| Ok((built, None)),
                )
            };
            let sources: Vec<Result<_>> = match found.iter().all(Option::is_some) {
                true => wave.iter().zip(found).map(read).collect(),
                false => wave.par_iter().zip(found).map(read).collect(),
            };
            let sources = sources.into_iter().collect::<Result<Vec<_>>>()?;
            wave = sources
                .iter()
                .flat_map(|(source, _)| source.uses.iter().map(|&(guid, _)| guid))
                .collect();
            for (source, records) in sources {
                graph.by_guid.insert(source.guid, graph.members.len());
                graph.members.push(GraphMember {
                    source,
                    records,
                    group: 0,
                    size: 0,
                    nesting: 0,
                    refused: false,
                });
            }
            wave.retain(|guid| !graph.by_guid.contains_key(guid));
            wave.sort_unstable();
            wave.dedup();
        }
        graph.measure();
        Ok(graph)
    }

    fn member(&self, guid: Option<Guid>) -> &GraphMember {
        &self.members[self.by_guid[&guid]]
    }

    /// Finds the cycles, and the size and nesting of each member once those are cut.
    fn measure(&mut self) {
        let mut graph = DiGraph::<(), (), usize>::default();
        let nodes: Vec<_> = self.members.iter().map(|_| graph.add_node(())).collect();
        for (member, &node) in self.members.iter().zip(&nodes) {
            for (guid, _) in member.source.uses.iter() {
                graph.add_edge(node, nodes[self.by_guid[guid]], ());
            }
        }
        // Each group comes after those that it draws on.
        for (group, nodes) in (1..).zip(petgraph::algo::kosaraju_scc(&graph)) {
            nodes.iter().for_each(|node| self.members[node.index()].group = group);
            for at in nodes.into_iter().map(|node| node.index()) {
                let (mut size, mut nesting) = (self.members[at].source.objects, 1);
                for &(guid, count) in self.members[at].source.uses.iter() {
                    let inner = Some(self.member(guid)).filter(|inner| inner.group != group);
                    size = size.saturating_add(
                        count.max(1).saturating_mul(inner.map_or(1, |inner| inner.size)),
                    );
                    nesting = nesting.max(inner.map_or(0, |inner| inner.nesting) + 1);
                }
                (self.members[at].size, self.members[at].nesting) = (size, nesting);
            }
        }
    }

    /// Fails if a source or a script that was not found may be where the system does not let us look.
    pub(super) fn expect_visible(&self, file: &LinkedFile) -> Result<()> {
        let project = &*self.cache.project;
        let mut sources = self.members.iter().map(|member| &member.source);
        if sources.any(|it| it.asset.is_none() && it.guid.is_some_and(|guid| !guid.is_builtin())) {
            project.expect_visible(&AssetGroup::SOURCES)?;
        }
        let files = self.members.iter().filter_map(|member| member.records.as_ref()).chain([file]);
        let mut scripts = files.flat_map(|file| &file.classes).map(|class| class.script);
        let is_lost = |script: Reference| {
            script.file_id == SOURCE_CLASS
                && script.guid.is_some_and(|it| !it.is_builtin() && !project.has_source_script(it))
        };
        if scripts.any(is_lost) { project.expect_visible(&[AssetGroup::Script]) } else { Ok(()) }
    }

    /// At most how many objects a file expands to that has `objects` of its own.
    pub(super) fn expanded(&self, objects: u64, uses: &Uses) -> u64 {
        let inside = uses.iter().map(|&(guid, count)| count.saturating_mul(self.member(guid).size));
        inside.fold(objects, u64::saturating_add)
    }

    /// Gives up the sources that nest too deeply, and the largest until the rest have no more
    /// than `budget` objects together. Returns why the first was given up.
    pub(super) fn limit_to(&mut self, budget: u64) -> Option<Error> {
        let mut order: Vec<_> = self.members.iter_mut().collect();
        order.sort_by_key(|member| (member.size, member.nesting, member.source.guid));
        let (mut total, mut first) = (0u64, None);
        for member in order {
            total = total.saturating_add(member.size);
            let path = member.source.path();
            let error = if member.nesting > MAX_NESTING {
                let cause = format!("{path} nests prefabs more than {MAX_NESTING} levels deep");
                Error::new(ErrorKind::Limit, cause).with_remedy("unpack some of the levels")
            } else if total > budget && member.source.asset.is_some() {
                too_many(format!(
                    "with {path}, the distinct sources have more than {budget} objects"
                ))
            } else {
                continue;
            };
            let cause = Cause::unreadable_source(&error);
            (member.source.resolved, member.records) =
                (Some(member.source.unreadable(cause)), None);
            member.refused = true;
            first.get_or_insert(error);
        }
        first
    }

    /// Builds the members that were read, a level of nesting at a time, and caches them.
    pub(super) fn build(&mut self, progress: &Progress) -> Result<()> {
        let project = &*self.cache.project;
        let unbuilt = self.members.iter_mut().enumerate();
        let mut unbuilt: Vec<_> = unbuilt
            .filter_map(|(at, member)| Some((member.nesting, at, member.records.take()?)))
            .collect();
        unbuilt.sort_by_key(|&(nesting, ..)| std::cmp::Reverse(nesting));
        if unbuilt
            .iter()
            .flat_map(|(.., records)| &records.classes)
            .any(|class| class.script.guid.is_some())
        {
            project.prepare_scripts();
        }
        while let Some(&(nesting, ..)) = unbuilt.last() {
            progress.check()?;
            let level =
                unbuilt.split_off(unbuilt.partition_point(|&(deeper, ..)| deeper > nesting));
            let (members, by_guid, details) = (&self.members, &self.by_guid, self.details);
            let built = level.into_par_iter().map(|(_, at, records)| {
                let GraphMember { source, group, .. } = &members[at];
                let inner = source.uses.iter().map(|(guid, _)| &members[by_guid[guid]]);
                let sources = inner.map(|inner| inner.seen_from(*group, Cause::CyclicSource));
                (at, source.build(records, &sources.collect(), details))
            });
            for (at, prefab) in built.collect::<Vec<_>>() {
                self.members[at].source.resolved = Some(prefab);
            }
        }
        let mut built = lock(&self.cache.built);
        for GraphMember { source, .. } in self.members.iter().filter(|member| !member.refused) {
            built.entry((source.guid, self.details)).or_insert_with(|| source.clone());
        }
        self.fill_lock = None;
        Ok(())
    }

    /// The sources of the file that all this was read for, which may be among them itself.
    pub(super) fn sources_of_file(&self, file: &Path, uses: &Uses) -> Sources {
        let is_file = |member: &&GraphMember| {
            member.source.asset.as_ref().is_some_and(|asset| asset.file == file)
        };
        let group = self.members.iter().find(is_file).map_or(0, |member| member.group);
        uses.iter()
            .map(|&(guid, _)| self.member(guid).seen_from(group, Cause::ContainsItself))
            .collect()
    }
}

impl GraphMember {
    /// The source as a member of `group` gets it: cut off, if that would close a cycle.
    fn seen_from(
        &self,
        group: usize,
        cycle: fn(Arc<str>) -> Cause,
    ) -> (Option<Guid>, ResolvedSource) {
        let built = self.source.resolved.clone().filter(|_| self.group != group);
        (
            self.source.guid,
            built.unwrap_or_else(|| self.source.unreadable(cycle(self.source.path().into()))),
        )
    }
}

pub(super) fn too_many(cause: String) -> Error {
    Error::new(ErrorKind::Limit, cause).with_remedy("raise --max-objects if that is intended")
}
