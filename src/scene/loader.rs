//! Opening a file and, once each, the sources that it needs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::classes;
use super::graph::{SourceCache, SourceGraph, too_many};
use super::scene::Scene;
use crate::base::parallel::lock;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::blocks::BlockScan;
use crate::files::{AssetType, Disk, Input, Revision, Selection, Store, TypeFilter, absolute};
use crate::hierarchy::{LinkedFile, Template, Tree, TreeOptions};
use crate::project::{Project, hidden_folder_above, locate, meta};
use crate::records::{FileRecords, RecordOptions};

/// Loads scenes and prefabs.
///
/// A loader scans each project once and resolves each prefab once, so keep it for a batch. Clones
/// share what it has learnt, also between threads. It does not notice later changes to a project.
///
/// ```
/// let loader = sceneskim::Loader::new().expand(true).details(true);
/// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
/// let bulb = scene.at_path("Street/Lamp/Arm/Bulb").unwrap();
/// assert_eq!(bulb.world_position(), Some([4.5, 3.0, 0.0]));
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone)]
pub struct Loader {
    pub(crate) store: Arc<dyn Store>,
    /// The store again, if the user has named a revision.
    pub(crate) revision: Option<Revision>,
    options: TreeOptions,
    root: Option<PathBuf>,
    max_objects: u64,
    /// Whether an expansion that passes a limit fails, rather than leave sources unread.
    refuses: bool,
    /// What stands for the project of the files below it that are in none.
    folders: Arc<[PathBuf]>,
    pub(crate) progress: Progress,
    pub(crate) chunk_size: usize,
    caches: Arc<Mutex<HashMap<ProjectKey, Arc<SourceCache>>>>,
}

/// The root of a project, and the hidden folder in it that a file lies in.
type ProjectKey = (Option<PathBuf>, Option<PathBuf>);

impl Default for Loader {
    fn default() -> Self {
        Self {
            store: Arc::new(Disk),
            revision: None,
            options: TreeOptions { expand: false, details: false },
            root: None,
            max_objects: Self::MAX_OBJECTS,
            refuses: true,
            folders: Arc::default(),
            progress: Progress::new(),
            chunk_size: BlockScan::CHUNK_SIZE,
            caches: Arc::default(),
        }
    }
}

impl Loader {
    pub(crate) const MAX_OBJECTS: u64 = 500_000_000;

    /// A loader that leaves instances collapsed, and finds each file's project by itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces instances by their objects, as Unity does when it loads the scene. The objects
    /// are not copied, so this costs no memory.
    #[must_use]
    pub fn expand(mut self, expand: bool) -> Self {
        self.options.expand = expand;
        self
    }

    /// Also reads layers, tags, transforms and `m_Enabled`.
    #[must_use]
    pub fn details(mut self, details: bool) -> Self {
        self.options.details = details;
        self
    }

    /// Names the folder whose `.meta` files resolve guids. The default is the nearest Unity
    /// project above each file, or else the file's folder.
    #[must_use]
    pub fn project(mut self, folder: impl AsRef<Path>) -> Self {
        self.root = Some(absolute(folder.as_ref()));
        self
    }

    /// Refuses to expand a scene to more objects than this: 500 million by default. Its distinct
    /// sources, which are held in memory, may together have a hundredth as many, or 100,000.
    #[must_use]
    pub fn max_objects(mut self, limit: u64) -> Self {
        self.max_objects = limit;
        self
    }

    /// Counts the bytes read in `progress`, and stops when that is cancelled.
    #[must_use]
    pub fn progress(mut self, progress: Progress) -> Self {
        self.progress = progress;
        self
    }

    /// Reads every file as the git revision `name` has it, such as `HEAD~2` or `origin/main`.
    /// `repository` is any path in the working tree. Files go by their usual paths, and need not
    /// be there now. Nothing is checked out, written or fetched.
    ///
    /// ```no_run
    /// let before = sceneskim::Loader::new().revision(".", "HEAD~")?;
    /// let scene = before.open("Assets/Scenes/Main.unity")?;
    /// println!("it had {} objects", scene.walk().count());
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn revision(self, repository: impl AsRef<Path>, name: &str) -> Result<Self> {
        let revision = Revision::open(repository.as_ref(), name)?;
        Ok(Self { revision: Some(revision.clone()), ..self.reading(revision) })
    }

    /// A loader like this one for other files, which has learnt nothing yet.
    pub(crate) fn reading(&self, store: impl Store + 'static) -> Self {
        Self { store: Arc::new(store), revision: None, caches: Arc::default(), ..self.clone() }
    }

    /// Opens any file with [`Input::open`], or from the [revision](Self::revision).
    pub fn input(&self, path: impl AsRef<Path>) -> Result<Input> {
        self.store.open(path.as_ref(), None)
    }

    /// Loads the scene or prefab that [`Self::input`] opens.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.load(self.input(path)?)
    }

    /// Loads a scene or prefab. Damage does not fail it, but shows in [`Scene::diagnostics`].
    pub fn load(&self, input: Input) -> Result<Scene> {
        // A project that is no folder is reported before the file is read.
        let cache = self.cache_of(input.path())?;
        let (details, progress) = (self.options.details, &self.progress);
        let request = RecordOptions { details, chunk_size: self.chunk_size, progress };
        self.scene_of(&cache, LinkedFile::new(FileRecords::read(&input, request)?), input)
    }

    /// The last stage of [`Self::load`].
    #[cfg(feature = "internals")]
    pub(crate) fn arrange(&self, linked: LinkedFile, input: Input) -> Result<Scene> {
        self.scene_of(&*self.cache_of(input.path())?, linked, input)
    }

    /// Reads the sources that a linked file needs, and builds its tree.
    fn scene_of(&self, cache: &SourceCache, linked: LinkedFile, input: Input) -> Result<Scene> {
        let (details, progress) = (self.options.details, &self.progress);
        let uses = linked.source_counts();
        let mut graph = SourceGraph::read(cache, &uses, details, progress)?;
        // A check reports what it cannot see once, and not with each file.
        if self.refuses {
            graph.expect_visible(&linked)?;
        }
        let (expanded, limit) = (graph.expanded(linked.object_count(), &uses), self.max_objects);
        let refusal = if expanded > limit {
            Some(too_many(format!("the scene expands to more than {limit} objects")))
        } else {
            None
        };
        // Templates count their parts in 32 bits.
        let budget = (limit / 100).clamp(100_000, 1 << 28);
        let refusal = refusal.or(graph.limit_to(budget));
        if let Some(refusal) = refusal.filter(|_| self.options.expand && self.refuses) {
            return Err(refusal.in_file(input.path()));
        }
        graph.build(progress)?;
        let sources = graph.sources_of_file(&absolute(input.path()), &uses);
        let classes = classes::named(&linked.classes, &cache.project);
        let mut tree = Tree::new(linked, &sources, classes, self.options);
        // A check also finds what would go wrong with a prefab as a source.
        let is_prefab = AssetType::of(input.path()) == AssetType::Prefab;
        if !self.refuses
            && is_prefab
            && expanded <= budget
            && tree.may_clash()
            && let Some(template) = Template::of_prefab(&tree, "")
        {
            tree.note_clash(&template);
        }
        Ok(Scene::new(tree, input, cache.project.clone()))
    }

    /// The files that `paths` stand for.
    pub(crate) fn select(&self, paths: &[PathBuf], wanted: TypeFilter) -> Result<Selection> {
        Selection::new(self.store.clone(), paths, wanted)
    }

    /// A loader for the files of a selection, which knows the folders that were named.
    pub(crate) fn over(&self, selection: &Selection) -> Self {
        Self { folders: selection.folders[..].into(), ..self.clone() }
    }

    /// Settles on one project for all files: the one that was named, or else that of `places`.
    pub(crate) fn settled_on(self, places: &[&Path]) -> Self {
        let found = || {
            locate(&*self.store, places, &self.folders).filter(|root| self.store.has_folder(root))
        };
        Self { root: self.root.clone().or_else(found), ..self }
    }

    /// For a job on the users of an asset: its project, a loader that has settled on that, and all
    /// files of `paths`, or without any the project's own.
    pub(crate) fn around_asset(
        &self,
        asset: &Path,
        paths: &[PathBuf],
    ) -> Result<(Self, Arc<Project>, Selection)> {
        let is_here = self.store.has(asset) || self.store.has(&meta::of(asset));
        // A package may lie beside the project that the user is in.
        let places = paths.iter().map(PathBuf::as_path).chain(is_here.then_some(asset));
        let places: Vec<_> = places.chain([Path::new(".")]).collect();
        let named = self.select(paths, None)?;
        let loader = self.over(&named).settled_on(&places);
        let project = loader.project_of(places[0])?;
        let selection =
            if paths.is_empty() { loader.select(&project.own_folders(), None)? } else { named };
        Ok((loader, project, selection))
    }

    /// A loader for a check, which needs expanded paths but never walks a scene.
    pub(crate) fn for_checking(self) -> Self {
        // With details, it parses each number and flag that any view of the hierarchy does.
        Self { options: TreeOptions { expand: true, details: true }, refuses: false, ..self }
    }

    /// A loader for the paths of objects, which no limit or hidden folder may keep from a job.
    pub(crate) fn for_naming(self) -> Self {
        Self { options: TreeOptions { expand: true, details: false }, refuses: false, ..self }
    }

    /// The folder that [`Self::project`] has named.
    pub(crate) fn named_project(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The project that a file or a folder is resolved against.
    pub fn project_of(&self, file: impl AsRef<Path>) -> Result<Arc<Project>> {
        Ok(self.cache_of(file.as_ref())?.project.clone())
    }

    /// The projects of the files that have been loaded, by their roots.
    pub(crate) fn projects(&self) -> Vec<Arc<Project>> {
        let mut all: Vec<_> =
            lock(&self.caches).values().map(|cache| cache.project.clone()).collect();
        all.sort_by(|a, b| a.root().cmp(&b.root()));
        all
    }

    /// Frees what is known of the project at `root`.
    #[cfg(feature = "export")]
    pub(crate) fn forget(&self, root: &Path) {
        let is_it = |(own, _): &ProjectKey, _: &mut _| own.as_deref() == Some(root);
        let _freed_after_the_lock: Vec<_> = lock(&self.caches).extract_if(is_it).collect();
    }

    /// Forgets the sources that were read, but not where a project's assets are.
    #[cfg(feature = "internals")]
    pub(crate) fn forget_sources(&self) {
        lock(&self.caches).values().for_each(|cache| cache.clear());
    }

    fn cache_of(&self, file: &Path) -> Result<Arc<SourceCache>> {
        let root = match &self.root {
            Some(root) if self.store.has_folder(root) => Some(root.clone()),
            Some(root) => {
                let error = Error::new(ErrorKind::Usage, "the project is not a folder");
                return Err(error.with_remedy("name the folder that holds Assets").in_file(root));
            }
            None => locate(&*self.store, &[file], &self.folders),
        };
        let hidden = root.as_ref().and_then(|root| hidden_folder_above(root, file));
        let new = |(root, hidden): &ProjectKey| {
            Arc::new(SourceCache::new(Project::new(
                self.store.clone(),
                root.clone(),
                hidden.clone(),
            )))
        };
        Ok(lock(&self.caches).entry((root, hidden)).or_insert_with_key(new).clone())
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let TreeOptions { expand, details } = self.options;
        let mut loader = f.debug_struct("Loader");
        loader.field("expand", &expand).field("details", &details).field("project", &self.root);
        loader.finish_non_exhaustive()
    }
}

impl Scene {
    /// Loads a file with the defaults of a new [`Loader`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open(path)
    }
}
