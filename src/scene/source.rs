//! One source: from its guid to its records, and from those to its template.

use std::sync::Arc;

use super::classes;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::blocks::BlockScan;
use crate::hierarchy::{
    LinkedFile, Prefab, ResolvedSource, SourceKind, Sources, Template, Tree, TreeOptions,
};
use crate::project::model::{Detail, Model, known_ids};
use crate::project::{Asset, Project, meta};
use crate::records::{FileRecords, RecordOptions};
use crate::unity::{Cause, Code, Guid, Problem, Severity};

/// The sources that a file has instances of, sorted, and how many of each.
pub(super) type Uses = [(Option<Guid>, u64)];

/// A source and what it draws on.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) guid: Option<Guid>,
    pub(super) asset: Option<Asset>,
    project: Arc<Project>,
    /// The objects in its own file.
    pub(super) objects: u64,
    pub(super) uses: Arc<Uses>,
    /// `None` until its own sources are built.
    pub(super) resolved: Option<ResolvedSource>,
}

impl Source {
    /// Reads the source's own file. A prefab's records are returned for [`Self::build`].
    /// Fails only if the system is in the way, since what the source holds is then unknown.
    pub(super) fn read(
        guid: Option<Guid>,
        project: &Arc<Project>,
        details: bool,
    ) -> Result<(Self, Option<LinkedFile>)> {
        let asset = guid.and_then(|guid| project.source(guid));
        let mut source = Self {
            guid,
            asset,
            project: project.clone(),
            objects: 1,
            uses: Arc::new([]),
            resolved: None,
        };
        source.resolved = Some(match &source.asset {
            None => source.unreadable(Cause::MissingSource(guid)),
            Some(asset) if asset.is_prefab() => match link(project, asset, details) {
                Ok(linked) => {
                    let (objects, uses) = (linked.object_count(), linked.source_counts().into());
                    return Ok((Self { objects, uses, ..source }, Some(linked)));
                }
                Err(error) if error.is_obstacle() => return Err(asset.unreadable(&error)),
                Err(error) => source.failed(&error),
            },
            Some(asset) => {
                let meta = meta::read_of(project.store(), &asset.file)?;
                match Model::open(project.store(), &asset.file, &meta, Detail::Nodes) {
                    Ok(Model { nodes, .. }) => {
                        source.objects = nodes.len() as u64;
                        source.finish(Template::of_model(&nodes), SourceKind::Model)
                    }
                    Err(error) if error.is_obstacle() => return Err(asset.unreadable(&error)),
                    Err(error) => source.failed(&error),
                }
            }
        });
        Ok((source, None))
    }

    pub(super) fn build(
        &self,
        linked: LinkedFile,
        sources: &Sources,
        details: bool,
    ) -> ResolvedSource {
        let classes = classes::named(&linked.classes, &self.project);
        let mut tree = Tree::new(linked, sources, classes, TreeOptions { expand: true, details });
        match Template::of_prefab(&tree, &self.name()) {
            Some(template) => {
                tree.note_clash(&template);
                ResolvedSource {
                    tree: Some(Arc::new(tree)),
                    ..self.finish(template, SourceKind::Prefab)
                }
            }
            None => {
                let error = Error::new(ErrorKind::Malformed, "it has no root object");
                self.failed(&error.with_remedy("restore the file from version control"))
            }
        }
    }

    pub(super) fn path(&self) -> &str {
        self.asset.as_ref().map_or("", |asset| &asset.path)
    }

    pub(super) fn failed(&self, error: &Error) -> ResolvedSource {
        let told = self.asset.as_ref().map(|asset| asset.unreadable(error));
        self.unreadable(Cause::unreadable_source(told.as_ref().unwrap_or(error)))
    }

    /// What stands for a source whose objects cannot be had.
    pub(super) fn unreadable(&self, cause: Cause) -> ResolvedSource {
        let is_prefab = self.asset.as_ref().is_some_and(|asset| asset.is_prefab());
        let ids = if is_prefab { Vec::new() } else { known_ids(&self.meta()) };
        let template = Template::unreadable(&self.name(), self.asset.is_some() && !is_prefab, &ids);
        self.finish(template, SourceKind::Unreadable(cause))
    }

    fn name(&self) -> String {
        self.asset.as_ref().map(Asset::stem).unwrap_or_default()
    }

    fn meta(&self) -> Vec<u8> {
        let read = |asset: &Asset| meta::read_of(self.project.store(), &asset.file).ok();
        self.asset.as_ref().and_then(read).unwrap_or_default()
    }

    fn finish(&self, template: Template, content: SourceKind) -> ResolvedSource {
        let location = self.asset.clone().map(|Asset { path, file }| (path, file));
        let prefab = Arc::new(Prefab { guid: self.guid, location, template, content });
        ResolvedSource { prefab, tree: None }
    }
}

fn link(project: &Project, asset: &Asset, details: bool) -> Result<LinkedFile> {
    let request =
        RecordOptions { details, chunk_size: BlockScan::CHUNK_SIZE, progress: &Progress::new() };
    let input = project.store().open_regular(&asset.file)?;
    let linked = LinkedFile::new(FileRecords::read(&input, request)?);
    fatal(&linked.problems).map(Error::from).map_or(Ok(linked), Err)
}

/// The damage after which a prefab's objects would be a guess: a merge with two sides, or broken
/// text that has cost it blocks. Unity loads a prefab with a mere dangling link, and so do we.
fn fatal(problems: &[Problem]) -> Option<&Problem> {
    let first = |code: Code| {
        let errors = problems.iter().filter(|problem| problem.cause.severity() == Severity::Error);
        errors.filter(|problem| problem.cause.code() == code).min_by_key(|problem| problem.line)
    };
    first(Code::MergeConflict)
        .or_else(|| first(Code::DanglingReference).and(first(Code::Malformed)))
}
