//! Two versions as git gives them to a diff driver: a path and content, but no revision.
//!
//! The revision is looked for by the content's hash. Several may have it, each with other prefabs.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use crate::analysis::diff::{Diff, SourceDoubt};
use crate::base::Result;
use crate::files::{Input, Revision, absolute};
use crate::project::meta;
use crate::scene::{Loader, Scene};

/// With more versions of a file's prefabs than this, none of their values counts as known.
const MOST_RIVALS: usize = 16;

/// One version, by git's arguments.
#[derive(Clone, Copy)]
pub(crate) struct GitBlob<'a> {
    /// From the top of the repository, unless `--relative` has shortened it.
    pub(crate) path: &'a Path,
    /// What holds the content: a temporary file, or the one in the working tree.
    pub(crate) file: &'a Path,
    pub(crate) hash: &'a str,
}

/// The places that a version may be from, the likeliest first. `None` is the working tree.
type BlobOrigins = Vec<Option<Revision>>;

impl GitBlob<'_> {
    /// Git gives no hash for what is only in the working tree.
    fn is_unstored(self) -> bool {
        self.hash.bytes().all(|digit| digit == b'0')
    }

    /// What `--relative` has taken off the path, if the working tree has this very version.
    fn prefix(self) -> Option<PathBuf> {
        let is_checked_out = self.file.is_relative() && self.file.ends_with(self.path);
        let above = self.file.ancestors().nth(self.path.iter().count());
        above.filter(|_| is_checked_out).map(Path::to_owned)
    }

    fn origins(
        self,
        path: &Path,
        head: Option<&Revision>,
        other: Option<Self>,
        is_new: bool,
    ) -> Result<BlobOrigins> {
        let mut origins = match head {
            _ if self.is_unstored() => return Ok(vec![None]),
            Some(head) if other.is_some_and(Self::is_unstored) && head.holds(path, self.hash) => {
                return Ok(vec![Some(head.clone())]);
            }
            Some(head) => head.holders_of(path, self.hash, is_new)?.into_iter().map(Some).collect(),
            None => Vec::new(),
        };
        origins.extend(self.prefix().map(|_| None));
        Ok(origins)
    }
}

impl Loader {
    /// Compares two versions for git, which runs its driver at the top of the repository and was
    /// itself started in the folder `started_in`.
    pub(crate) fn diff_blobs(
        &self,
        blobs: [Option<GitBlob<'_>>; 2],
        started_in: &Path,
        open: impl Fn(&Path) -> Result<Input>,
    ) -> Result<Diff> {
        let (paths, origins) = self.trace(blobs, started_in)?;
        let loader_at = |origin: &Option<Revision>, path: &Path| {
            let loader = origin.clone().map_or_else(|| self.clone(), |it| self.reading(it));
            loader.for_versions(&[path])
        };
        let own = [0, 1].map(|end| Some(loader_at(origins[end].first()?, &paths[end])));
        // A version from nowhere borrows the other's project, for the names of its objects.
        let loaders = [0, 1].map(|end| {
            let known = own[end].clone().or_else(|| own[1 - end].clone());
            known.unwrap_or_else(|| self.clone().for_versions(&[&paths[1], &paths[0]]))
        });
        let input =
            |end: usize| blobs[end].map(|it| Ok(open(it.file)?.named(&paths[end]))).transpose();
        let inputs: [Result<_>; 2] = [0, 1].map(input);
        let [old, new] = inputs;
        let mut diff = Diff::between((&loaders[0], old?), (&loaders[1], new?))?;
        for end in [0, 1].into_iter().filter(|_| blobs.iter().all(Option::is_some)) {
            let scene = [diff.old_scene(), diff.new_scene()][end];
            let Some(scene) = scene.filter(|_| diff.involves_instances()) else { continue };
            let others = with_other_sources(&origins[end], scene);
            let is_total = origins[end].is_empty() || others.len() > MOST_RIVALS;
            let mut rivals = Vec::new();
            for origin in others.into_iter().filter(|_| !is_total) {
                let loader = loader_at(origin, &paths[end]).expand(true);
                rivals.extend(input(end)?.map(|input| loader.load(input)).transpose()?);
            }
            diff.doubt(end, SourceDoubt { rivals, is_total });
        }
        Ok(diff)
    }

    /// The full path and the origins of each version.
    fn trace(
        &self,
        blobs: [Option<GitBlob<'_>>; 2],
        started_in: &Path,
    ) -> Result<([PathBuf; 2], [BlobOrigins; 2])> {
        let paths = |prefix: &Path| {
            [0, 1].map(|end| {
                prefix.join(blobs[end].or(blobs[1 - end]).map_or(Path::new(""), |it| it.path))
            })
        };
        // Git does not say whether it has shortened the paths.
        let mut prefixes = match blobs.iter().flatten().find_map(|blob| blob.prefix()) {
            Some(prefix) => vec![prefix],
            None => vec![PathBuf::new(), started_in.into()],
        };
        prefixes.dedup();
        prefixes.sort_by_cached_key(|prefix| !self.store.has(&paths(prefix)[1]));
        // Without a repository or a commit, no revision has anything.
        let is_stored = blobs.iter().flatten().any(|blob| !blob.is_unstored());
        let head = is_stored.then(|| Revision::open(Path::new("."), "HEAD").ok()).flatten();
        for paths in prefixes.iter().map(|prefix| paths(prefix)) {
            let mut origins = [Vec::new(), Vec::new()];
            for (end, blob) in (0..2).filter_map(|end| Some((end, blobs[end]?))) {
                let path = absolute(&paths[end]);
                origins[end] = blob.origins(&path, head.as_ref(), blobs[1 - end], end == 1)?;
                // A project that was named may not be there yet.
                let has_project =
                    |it: &Revision| self.reading(it.clone()).project_of(&path).is_ok();
                origins[end].retain(|origin| origin.as_ref().is_none_or(has_project));
            }
            if origins.iter().any(|found| !found.is_empty()) {
                return Ok((paths, origins));
            }
        }
        Ok((paths(&prefixes[0]), Default::default()))
    }
}

/// One of `origins` for each other version of the sources that `scene` has from the first.
fn with_other_sources<'o>(origins: &'o BlobOrigins, scene: &Scene) -> Vec<&'o Option<Revision>> {
    let sources = scene.sources();
    let files = sources.iter().filter_map(|(source, _)| source.file());
    let files: Vec<_> = files.flat_map(|file| [file.into(), meta::of(file)]).collect();
    let hashes = |revision: &Revision| Vec::from_iter(files.iter().map(|it| revision.blob_at(it)));
    let mut seen = HashSet::default();
    let distinct = origins.iter().filter(|origin| seen.insert(origin.as_ref().map(hashes)));
    distinct.skip(1).filter(|_| !files.is_empty()).collect()
}
