//! Questions that take more than one revision.

use std::path::{Path, PathBuf};

use gix_hash::ObjectId;
use gix_object::bstr::ByteSlice;

use super::command::path_of;
use super::repository::Repository;
use super::revision::Revision;
use crate::base::{Error, ErrorKind, Result};

/// The mode that git gives a submodule.
const SUBMODULE: &[u8] = b"160000";

/// Files, and why those of some submodules are not among them.
type TouchedPaths = (Vec<PathBuf>, Vec<Error>);

impl Revision {
    /// The files that may differ in `new`, or else in the working tree, also within submodules. Git
    /// is not asked to compare content there, since its filters may write.
    pub(crate) fn touched_paths(&self, new: Option<&Self>) -> Result<TouchedPaths> {
        let mut touched = TouchedPaths::default();
        add_touched(self.repository(), self.tree, new.map(|it| it.tree), &mut touched)?;
        Ok(touched)
    }

    /// Whether `file` has the content with this hash.
    #[cfg(feature = "cli")]
    pub(crate) fn holds(&self, file: &Path, hash: &str) -> bool {
        self.blob_at(file)
            .is_some_and(|blob| ObjectId::from_hex(hash.as_bytes()).ok() == Some(blob))
    }

    /// Revisions that [hold](Self::holds) this content: those around the commits that made and
    /// replaced it, and then the tips of branches and tags. The latest comes first; or if the
    /// content `is_new` in a comparison, the one that made it.
    #[cfg(feature = "cli")]
    pub(crate) fn holders_of(&self, file: &Path, hash: &str, is_new: bool) -> Result<Vec<Self>> {
        use std::ffi::OsStr;

        let repository = self.repository();
        let blob = ObjectId::from_hex(hash.as_bytes()).ok();
        let Some((blob, inner)) = blob.zip(repository.within(file)) else { return Ok(Vec::new()) };
        let finding = format!(
            "log --all -n8 -s -m --no-follow --no-show-signature --format=%H%n%P --find-object={blob} --"
        );
        let inner = Vec::from_iter(inner).join(OsStr::new("/"));
        let around = repository.git(finding.split(' ').map(OsStr::new).chain([&*inner]))?;
        let around: Vec<_> = around.fields().map(|id| id.to_str_lossy()).collect();
        let describing = "log --no-walk -s --no-show-signature --format=%T%x20%h".split(' ');
        let mut told = Vec::new();
        if !around.is_empty() {
            let order = is_new.then_some("--reverse");
            let commits = around.iter().map(|id| &**id).chain(["--"]);
            told = repository.git(describing.clone().chain(order).chain(commits))?;
        }
        told.extend(repository.git(describing.chain(["--all"]))?);
        let mut seen = foldhash::HashSet::default();
        let revision = |line: &[u8]| {
            let (tree, name) = line.to_str().ok()?.split_once(' ')?;
            let tree =
                ObjectId::from_hex(tree.as_bytes()).ok().filter(|&tree| seen.insert(tree))?;
            Self::of_tree(&self.forest, tree, name).ok().filter(|it| it.holds(file, hash))
        };
        Ok(told.lines().filter_map(revision).collect())
    }
}

fn add_touched(
    repository: &Repository,
    old: ObjectId,
    new: Option<ObjectId>,
    touched: &mut TouchedPaths,
) -> Result<()> {
    let verb = if new.is_some() { "diff-tree" } else { "diff-index" };
    let flags = [verb, "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=untracked"];
    let trees = [old].into_iter().chain(new).map(|tree| tree.to_string());
    let told =
        repository.git(flags.map(String::from).into_iter().chain(trees).chain(["--".into()]))?;
    let mut parts = told.split(|&byte| byte == 0);
    // `:MODE MODE HASH HASH STATUS`, and then the path.
    while let (Some([b':', entry @ ..]), Some(name)) = (parts.next(), parts.next()) {
        let (path, mut words) = (repository.top().join(path_of(name)), entry.fields());
        let [old_mode, new_mode, old_id, new_id] =
            [(); 4].map(|()| words.next().unwrap_or_default());
        if old_mode != SUBMODULE && new_mode != SUBMODULE {
            touched.0.push(path);
            continue;
        }
        let nothing = ObjectId::empty_tree(repository.objects.hash());
        let commit = |mode, id| ObjectId::from_hex(id).ok().filter(|_| mode == SUBMODULE);
        let after = commit(new_mode, new_id).map_or(Some(nothing), |id| new.and(Some(id)));
        let before = commit(old_mode, old_id).unwrap_or(nothing);
        let listed = submodule(&path).and_then(|inner| add_touched(&inner, before, after, touched));
        touched.1.extend(listed.err().map(|error| {
            let cause =
                format!("this submodule has changed, and is not compared: {}", error.wording().0);
            let remedy = "run `git submodule update --init`, and `git fetch` in it";
            Error::new(ErrorKind::NotFound, cause).with_remedy(remedy).in_file(path)
        }));
    }
    Ok(())
}

fn submodule(place: &Path) -> Result<std::sync::Arc<Repository>> {
    match place.join(".git").exists() {
        true => Repository::above(place),
        false => Err(Error::new(ErrorKind::NotFound, "it is not checked out")),
    }
}
