//! What no root reaches, and how one reaches the rest.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::graph::Graph;
use super::root_kind::RootKind;
use super::roots::Arrival;
use crate::analysis::config::{Config, Configured};
use crate::base::text::counted;
use crate::base::{Error, ErrorKind, Result};
use crate::files::walk::is_unity_project;
use crate::files::{AssetType, absolute};
use crate::project::{Presence, Project};
use crate::scene::Loader;
use crate::unity::Guid;

/// What [`Loader::unused`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unused {
    /// By path.
    pub assets: Vec<UnusedAsset>,
    /// What could not be seen in this project, for people. The wording may change.
    pub notes: Vec<String>,
}

/// An asset that nothing in a build or the project's settings reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnusedAsset {
    /// Relative to the project, with `/`.
    pub file: String,
    /// `None` if it has no `.meta` file that tells.
    pub guid: Option<Guid>,
    /// The size of the file.
    pub bytes: u64,
}

/// Why an asset is kept, by [`Loader::why`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// What makes the first file a root, for people. The wording may change.
    pub root: String,
    /// From the root to the asset, each of which keeps the next. Relative to the project.
    pub files: Vec<String>,
}

/// A project's graph, and how its roots reach each node.
struct Survey {
    graph: Graph,
    settings: Configured,
    arrivals: Vec<Option<Arrival>>,
    notes: Vec<String>,
}

impl Loader {
    /// The assets among `paths` that no root reaches. Without paths, it lists those in `Assets` of
    /// this loader's project, or of the one above the working directory.
    ///
    /// It errs towards keeping, and never lists code. Fails if a file that could hold references
    /// cannot be read.
    ///
    /// ```
    /// use sceneskim::{Config, Loader};
    ///
    /// let unused = Loader::new().unused(&["testdata/sample/Assets"], &Config::new())?;
    /// assert_eq!(unused.assets, []);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn unused(&self, paths: &[impl AsRef<Path>], config: &Config) -> Result<Unused> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        let place = paths.first().map_or(Path::new("."), PathBuf::as_path);
        let Survey { graph, settings, arrivals, notes } =
            Survey::new(self, self.unity_project(place)?, config)?;
        let (project, inventory) = (&graph.project, graph.project.inventory());
        let mut is_asked = vec![false; arrivals.len()];
        let assets = project.root().filter(|_| paths.is_empty()).map(|root| root.join("Assets"));
        for path in paths.iter().chain(&assets) {
            let path = self.store.respelt(path);
            if self.unity_project(&path)?.root() != project.root() {
                let error = Error::new(ErrorKind::Usage, "this lies in another project");
                return Err(error.with_remedy("ask about one project at a time").in_file(path));
            }
            if self.store.has_folder(&path) {
                is_asked[inventory.within(&absolute(&path))].fill(true);
            } else {
                let jobs = self.select(&[path], None)?.jobs.into_iter();
                jobs.filter_map(|job| inventory.find(&absolute(&job.path)))
                    .for_each(|it| is_asked[it] = true);
            }
        }
        let listed = |node: usize| {
            let item = graph.item(node);
            (is_asked[node] && arrivals[node].is_none() && item.presence == Presence::File)
                .then_some(())?;
            let file =
                Some(project.relative(&item.file)).filter(|file| !settings.excludes(file))?;
            let bytes = self.store.stat(&item.file).map_or(0, |(_, size)| size);
            Some(UnusedAsset { file, guid: graph.nodes[node].own[0], bytes })
        };
        Ok(Unused {
            assets: (0..arrivals.len()).into_par_iter().filter_map(listed).collect(),
            notes,
        })
    }

    /// One chain from a root to `asset`, or `None` if [`Self::unused`] would list it. The asset is
    /// a guid, a path, or a file name that only it has.
    ///
    /// ```
    /// use sceneskim::{Config, Loader};
    ///
    /// let chain = Loader::new().project("testdata/sample").why("Iron.mat", &Config::new())?.unwrap();
    /// assert_eq!(chain.files[0], "Assets/Scenes/Main.unity");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn why(&self, asset: impl AsRef<Path>, config: &Config) -> Result<Option<Chain>> {
        let asset = asset.as_ref();
        let project =
            self.unity_project(if self.store.has(asset) { asset } else { Path::new(".") })?;
        let inventory = project.inventory();
        let bare = inventory.find(&absolute(asset)).filter(|&it| !inventory.items[it].has_meta);
        let guid = bare.is_none().then(|| project.guid_of(asset)).transpose()?;
        let Survey { graph, arrivals, .. } = Survey::new(self, project, config)?;
        let mut meant: Vec<_> =
            guid.into_iter().flat_map(|guid| graph.with_guid(guid)).chain(bare).collect();
        if meant.is_empty() {
            let error = Error::new(ErrorKind::NotFound, "this is none of the project's own assets");
            return Err(error
                .with_remedy("use `refs --transitive` to see what uses it")
                .in_file(asset));
        }
        // A folder is kept for whatever in it is.
        meant.extend(graph.project.inventory().within(&graph.item(meant[0]).file));
        let Some(mut node) = meant.into_iter().find(|&node| arrivals[node].is_some()) else {
            return Ok(None);
        };
        let mut files = Vec::new();
        loop {
            files.push(graph.project.relative(&graph.item(node).file));
            match arrivals[node] {
                Some(Arrival::From(user)) => node = user,
                Some(Arrival::Root(kind)) => {
                    files.reverse();
                    return Ok(Some(Chain { root: kind.as_str().into(), files }));
                }
                None => return Ok(None),
            }
        }
    }

    /// The project of `place`, which must have the settings that name its roots.
    fn unity_project(&self, place: &Path) -> Result<Arc<Project>> {
        let project = self.project_of(place)?;
        let is_whole = project.root().is_some_and(|root| is_unity_project(&*self.store, root));
        is_whole.then_some(project).ok_or_else(|| {
            let error = Error::new(
                ErrorKind::NotFound,
                "this is in no Unity project, so there are no roots",
            );
            error
                .with_remedy("name the folder that holds Assets and ProjectSettings")
                .in_file(place)
        })
    }
}

impl Survey {
    fn new(loader: &Loader, project: Arc<Project>, config: &Config) -> Result<Self> {
        let settings = config.settings_of(&project)?;
        let mut graph = Graph::read(project.clone(), &loader.progress)?;
        let (arrivals, mut notes) = (graph.arrivals(&settings)?, Vec::new());
        let (mut guessed, mut guidless) = (Vec::new(), None);
        for (at, node) in graph.nodes.iter().enumerate() {
            let (item, is_kept) = (graph.item(at), arrivals[at].is_some());
            let file = || project.relative(&item.file);
            if let Some(fault) =
                node.fault.as_ref().filter(|_| is_kept || !settings.excludes(&file()))
            {
                let cause = format!("{}, so it is not known what it uses", fault.wording().0);
                let remedy = fault.wording().1.unwrap_or("make it readable");
                let other = if is_kept { "" } else { "; or pass --exclude, as no root reaches it" };
                return Err(fault
                    .again()
                    .with_cause(cause)
                    .with_remedy(format!("{remedy}{other}")));
            }
            guessed.extend((node.is_guessed && is_kept).then(file));
            let is_listed = item.presence == Presence::File && !is_kept;
            if is_listed && item.has_meta && node.own[0].is_none() {
                guidless.get_or_insert(at);
            }
        }
        if let Some(at) = guidless {
            let error = Error::new(
                ErrorKind::Malformed,
                "no guid can be read here, so it is not known what uses the asset",
            );
            let file = crate::project::meta::of(&graph.item(at).file);
            return Err(error.with_remedy("restore it from version control").in_file(file));
        }
        if arrivals.iter().any(|it| matches!(it, Some(Arrival::Root(RootKind::AnyScene)))) {
            notes.push(
                "the build settings name no scene that exists, so every scene is kept".into(),
            );
        }
        notes.extend(guessed.first().map(|first| {
            let count = counted(guessed.len() as u64, "model");
            format!("the textures near {count} are kept, since the names in such files as {first} cannot be read")
        }));
        let lacking = (0..arrivals.len()).filter(|&at| {
            let item = graph.item(at);
            arrivals[at].is_some()
                && item.presence == Presence::Absent
                && AssetType::of(&item.file).may_refer()
        });
        notes.extend(lacking.clone().next().map(|first| {
            let (count, first) = (counted(lacking.count() as u64, "asset"), project.relative(&graph.item(first).file));
            format!("only the .meta file is there of {count} in use, such as {first}; what those use may be listed")
        }));
        Ok(Self { graph, settings, arrivals, notes })
    }
}
