//! One source: from its guid to its records, and from those to its template.

use std::sync::Arc;

use super::classes;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::hierarchy::{LinkedFile, Prefab, SourceKind, Sources, Template, Tree, TreeOptions};
use crate::project::model::{import_nodes, known_ids};
use crate::project::{Asset, Project, meta};
use crate::records::{FileRecords, RecordOptions};
use crate::unity::{Cause, Code, Guid, Problem, Severity};
use crate::yaml::CHUNK_SIZE;

/// The sources that a file has instances of, sorted, and how many of each.
pub(super) type Uses = [(Option<Guid>, u64)];

/// A source and what it draws on.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) guid: Option<Guid>,
    pub(super) asset: Option<Asset>,
    /// The objects in its own file.
    pub(super) objects: u64,
    pub(super) uses: Arc<Uses>,
    /// `None` until its own sources are built.
    pub(super) prefab: Option<Arc<Prefab>>,
}

impl Source {
    /// Reads the source's own file. A prefab's records are returned for [`Self::build`].
    pub(super) fn read(
        guid: Option<Guid>,
        project: &Project,
        details: bool,
    ) -> (Self, Option<LinkedFile>) {
        let asset = guid.and_then(|guid| project.source(guid));
        let mut source = Self { guid, asset, objects: 1, uses: Arc::new([]), prefab: None };
        source.prefab = Some(match &source.asset {
            None => source.unreadable(Cause::MissingSource(guid)),
            Some(asset) if asset.has_extension("prefab") => match link(asset, details) {
                Ok(linked) => {
                    let (objects, uses) = (linked.object_count(), linked.source_counts().into());
                    return (Self { objects, uses, ..source }, Some(linked));
                }
                Err(error) => source.failed(&error),
            },
            Some(asset) => match import_nodes(&asset.file, &source.meta()) {
                Ok(nodes) => {
                    source.objects = nodes.len() as u64;
                    source.finish(Template::of_model(&nodes), SourceKind::Model)
                }
                Err(error) => source.failed(&error),
            },
        });
        (source, None)
    }

    pub(super) fn build(
        &self,
        linked: LinkedFile,
        sources: &Sources,
        project: &Project,
        details: bool,
    ) -> Arc<Prefab> {
        let classes = classes::named(&linked.classes, project);
        let mut tree = Tree::new(linked, sources, classes, TreeOptions { expand: true, details });
        match Template::of_prefab(&tree, &self.name()) {
            Some(template) => {
                tree.note_clash(&template);
                self.finish(template, SourceKind::Yaml(Box::new(tree)))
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

    pub(super) fn failed(&self, error: &Error) -> Arc<Prefab> {
        let reason = self.asset.as_ref().map(|asset| asset.unreadable(error)).unwrap_or_default();
        self.unreadable(Cause::UnreadableSource(reason.into()))
    }

    /// The stand-in for a source whose objects cannot be had.
    pub(super) fn unreadable(&self, cause: Cause) -> Arc<Prefab> {
        let is_prefab = self.asset.as_ref().is_some_and(|asset| asset.has_extension("prefab"));
        let ids = if is_prefab { Vec::new() } else { known_ids(&self.meta()) };
        let template = Template::unreadable(&self.name(), self.asset.is_some() && !is_prefab, &ids);
        self.finish(template, SourceKind::Unreadable(cause))
    }

    fn name(&self) -> String {
        self.asset.as_ref().map(Asset::stem).unwrap_or_default()
    }

    fn meta(&self) -> Vec<u8> {
        let read = |asset: &Asset| meta::read(&meta::of(&asset.file)).ok();
        self.asset.as_ref().and_then(read).unwrap_or_default()
    }

    fn finish(&self, template: Template, content: SourceKind) -> Arc<Prefab> {
        let location = self.asset.clone().map(|Asset { path, file }| (path, file));
        Arc::new(Prefab { guid: self.guid, location, template, content })
    }
}

fn link(asset: &Asset, details: bool) -> Result<LinkedFile> {
    let request = RecordOptions { details, chunk_size: CHUNK_SIZE, progress: &Progress::new() };
    let linked = LinkedFile::new(FileRecords::read(&asset.open()?, request)?);
    match fatal(&linked.problems) {
        Some(problem) => {
            Err(Error::new(ErrorKind::Malformed, problem.cause.message()).at_line(problem.line))
        }
        None => Ok(linked),
    }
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
