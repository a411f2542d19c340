//! What a run looks at: the files that it reads, and the assets whose `.meta` files it judges.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::context::CheckContext;
use crate::base::Result;
use crate::files::walk::is_hidden;
use crate::files::{AssetType, Selection, absolute};
use crate::project::{Inventory, InventoryItem, Presence, Project, hidden_folder_above};

pub(super) struct Scope {
    pub(super) selection: Selection,
    pub(super) items: Vec<ScopedItem>,
    /// Each once.
    pub(super) projects: Vec<Arc<Project>>,
    /// How many `.meta` files were named.
    pub(super) named_metas: u64,
    files: OnceLock<HashSet<PathBuf>>,
}

pub(super) struct ScopedItem {
    pub(super) item: InventoryItem,
    pub(super) project: Arc<Project>,
    /// Whether it lies where Unity gives every file a `.meta` file.
    pub(super) is_imported: bool,
}

/// The project of each folder, and whether that imports it. Finding out takes system calls.
struct Homes<'a> {
    context: &'a CheckContext<'a>,
    known: HashMap<PathBuf, (Arc<Project>, bool)>,
}

impl Scope {
    pub(super) fn new(context: &CheckContext<'_>, mut selection: Selection) -> Result<Self> {
        let (store, is_forced) = (&*context.loader.store, context.checker.forces_exclusions);
        // The files of a folder come from its listing, which needs no call for each.
        let is_listed = |file: &Path| {
            selection.tops.iter().any(|top| file.starts_with(top))
                || selection.folders.iter().any(|top| absolute(file).starts_with(top))
        };
        let named = selection.jobs.iter().filter(|job| !job.given).map(|job| &job.path);
        let named = named.chain(&selection.metas).filter(|file| !is_listed(file));
        let mut items: Vec<_> = named.map(|file| InventoryItem::of(store, file)).collect();
        for mut item in Inventory::below(store, &selection.tops).items {
            item.file = item.file.strip_prefix(".").unwrap_or(&item.file).into();
            items.push(item);
        }

        let metas = selection
            .jobs
            .extract_if(.., |job| !job.given && AssetType::of(&job.path) == AssetType::Meta);
        let named_metas =
            (metas.count() + if is_forced { selection.metas.len() } else { 0 }) as u64;
        if is_forced {
            selection.unname();
        }
        let mut homes = Homes { context, known: HashMap::default() };
        let mut jobs = Vec::new();
        for job in std::mem::take(&mut selection.jobs) {
            let is_wanted = homes.admits(&job.path)? && AssetType::of(&job.path).is_checked();
            jobs.extend((job.named || is_wanted).then_some(job));
        }
        selection.jobs = jobs;

        let items = Inventory::of_items(items).items;
        // Unity loses nothing with a folder's guid, so a project may keep none.
        let keeps_folders = items.iter().any(|it| it.presence == Presence::Folder && it.has_meta);
        let mut scoped = Vec::new();
        for item in items {
            let (project, is_imported) = homes.of(&item.file)?;
            let needs_meta = is_imported && (keeps_folders || item.presence == Presence::File);
            if (item.has_meta || needs_meta) && homes.admits(&item.file)? {
                scoped.push(ScopedItem { item, project, is_imported });
            }
        }
        let mut projects: Vec<_> = homes.known.into_values().map(|(project, _)| project).collect();
        projects.sort_by_key(|project| (project.root().map(PathBuf::from), Arc::as_ptr(project)));
        projects.dedup_by(|a, b| Arc::ptr_eq(a, b));
        Ok(Self { selection, items: scoped, projects, named_metas, files: OnceLock::new() })
    }

    /// Whether the asset at this path is one of the items.
    pub(super) fn has(&self, file: &Path) -> bool {
        let all = || self.items.iter().map(|scoped| absolute(&scoped.item.file)).collect();
        self.files.get_or_init(all).contains(&absolute(file))
    }
}

impl Homes<'_> {
    fn of(&mut self, file: &Path) -> Result<(Arc<Project>, bool)> {
        let folder = file.parent().unwrap_or(file);
        if let Some(known) = self.known.get(folder) {
            return Ok(known.clone());
        }
        // A folder among the items lies in its parent, even if it is a project itself.
        let beside = if self.context.loader.store.has_folder(file) { folder } else { file };
        let project = self.context.loader.project_of(beside)?;
        let is_imported = project.imports(&absolute(folder));
        Ok(self.known.entry(folder.into()).or_insert((project, is_imported)).clone())
    }

    /// Whether the file would be looked at as part of its project.
    fn admits(&mut self, file: &Path) -> Result<bool> {
        let (project, _) = self.of(file)?;
        let is_hidden = || {
            file.file_name().is_some_and(is_hidden)
                || project.root().and_then(|root| hidden_folder_above(root, file)).is_some()
        };
        let settings = self.context.settings(&project)?;
        let is_excluded = settings.has_exclusions() && settings.excludes(&project.relative(file));
        Ok(!(is_excluded || self.context.checker.forces_exclusions && is_hidden()))
    }
}
