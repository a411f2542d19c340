//! A repository: where it lies, and which commits its names stand for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix_hash::{Kind, ObjectId};
use gix_object::bstr::ByteSlice;

use super::command::{git, path_of};
use super::objects::ObjectDatabase;
use crate::base::{Error, ErrorKind, Result};
use crate::files::paths::{absolute, canonical};

pub(crate) struct Repository {
    /// The top of its working tree, as the user reaches it and with links resolved.
    tops: [PathBuf; 2],
    pub(super) objects: ObjectDatabase,
    /// Where Git LFS keeps what it has fetched.
    pub(super) lfs: PathBuf,
    is_shallow: bool,
}

impl Repository {
    /// The repository that holds `place`, which need not exist.
    pub(crate) fn above(place: &Path) -> Result<Arc<Self>> {
        let place = absolute(place);
        let folder = place.ancestors().find(|above| above.is_dir()).unwrap_or(&place);
        let asked = "rev-parse --show-object-format --is-shallow-repository --git-common-dir --git-path objects --show-prefix";
        let told = git(folder, asked.split(' ')).map_err(|error| match error.kind() {
            ErrorKind::Usage => {
                error.with_remedy("name a file of a git repository").in_file(folder)
            }
            _ => error,
        })?;
        let mut lines = told.lines();
        let [hash, shallow, common, objects, prefix] =
            [(); 5].map(|()| lines.next().unwrap_or_default());
        let (real, prefix) = (canonical(folder)?, path_of(prefix));
        let top_of =
            |folder: &Path| folder.ancestors().nth(prefix.iter().count()).map(Path::to_owned);
        let top = top_of(&real).unwrap_or_default();
        let reached = top_of(folder).filter(|it| canonical(it).is_ok_and(|it| it == top));
        let hash = if hash == b"sha256" { Kind::Sha256 } else { Kind::Sha1 };
        let objects = real.join(path_of(objects));
        let storage =
            git(folder, ["config", "--type=path", "lfs.storage"]).unwrap_or(b"lfs".into());
        Ok(Arc::new(Self {
            tops: [reached.unwrap_or_else(|| top.clone()), top],
            lfs: real.join(path_of(common)).join(path_of(storage.trim_ascii_end())).join("objects"),
            objects: ObjectDatabase::open(objects.clone(), hash)
                .map_err(|it| Error::from(it).in_file(objects))?,
            is_shallow: shallow == b"true",
        }))
    }

    /// The same, but seen from a superproject the names of revisions are its own, as in git.
    pub(super) fn meant_for(place: &Path) -> Result<Arc<Self>> {
        let (mut found, here) = (Self::above(place)?, absolute(Path::new(".")));
        while found.within(&here).is_none() {
            let told = found.git(["rev-parse", "--show-superproject-working-tree"])?;
            match told.lines().next().map(path_of).filter(|top| here.starts_with(top)) {
                Some(top) => found = Self::above(&top)?,
                None => break,
            }
        }
        Ok(found)
    }

    pub(crate) fn top(&self) -> &Path {
        &self.tops[0]
    }

    /// The way from the top to an absolute path, unless that lies outside.
    pub(crate) fn within<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        self.tops.iter().find_map(|top| path.strip_prefix(top).ok())
    }

    pub(super) fn git(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>> {
        git(self.top(), args).map_err(|error| error.in_file(self.top()))
    }

    /// The tree of a revision. `A...B` stands for where the two have parted.
    pub(super) fn tree_of(&self, revision: &str) -> Result<ObjectId> {
        let Some((ours, theirs)) = revision.split_once("...") else {
            return self.peel(revision, "tree");
        };
        let [ours, theirs] = [ours, theirs].map(|name| if name.is_empty() { "HEAD" } else { name });
        let commits =
            [self.peel(ours, "commit")?, self.peel(theirs, "commit")?].map(|id| id.to_string());
        let base = self.git(["merge-base", &commits[0], &commits[1]]).map_err(|_| {
            let cause = format!("`{ours}` and `{theirs}` have no common ancestor");
            match self.is_shallow {
                true => self.lacks(format!("{cause} in this shallow clone"), UNSHALLOW.into()),
                false => self.lacks(cause, "compare them with two dots".into()),
            }
        })?;
        self.peel(&base.trim_ascii().to_str_lossy(), "tree")
    }

    fn peel(&self, name: &str, kind: &str) -> Result<ObjectId> {
        // In two steps, since a name such as `:/text` would take in the suffix.
        let parse = |name: &str| {
            let told = self.git(["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
            ObjectId::from_hex(told.ok()?.trim_ascii()).ok()
        };
        parse(name).and_then(|id| parse(&format!("{id}^{{{kind}}}"))).ok_or_else(|| {
            let branch = name.split(['~', '^']).next().unwrap_or(name);
            let (remote, own) =
                branch.split_once('/').filter(|it| it.0 == "origin").unwrap_or(("origin", branch));
            let target =
                if own == branch { branch.into() } else { format!("refs/remotes/{branch}") };
            let fetch = match ObjectId::from_hex(branch.as_bytes()) {
                Ok(_) => format!("`git fetch {remote} {branch}`"),
                Err(_) => format!("`git fetch {remote} {own}:{target}`"),
            };
            let cause = |clone| format!("{clone} has no revision `{name}`");
            match (self.is_shallow, parse(branch)) {
                (true, Some(_)) => self.lacks(cause("this shallow clone"), UNSHALLOW.into()),
                (true, None) => self.lacks(
                    cause("this shallow clone"),
                    format!("run {fetch}, and for history {}", &UNSHALLOW[4..]),
                ),
                (false, Some(_)) => {
                    self.lacks(cause("the repository"), "name a commit, a branch or a tag".into())
                }
                (false, None) => {
                    self.lacks(cause("the repository"), format!("check its name, or run {fetch}"))
                }
            }
        })
    }

    fn lacks(&self, cause: String, remedy: String) -> Error {
        Error::new(ErrorKind::NotFound, cause).with_remedy(remedy).in_file(self.top())
    }
}

const UNSHALLOW: &str = "run `git fetch --unshallow`, or check out with `fetch-depth: 0`";
