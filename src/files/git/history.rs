//! Questions that take more than one revision.

use std::path::PathBuf;

use super::command::path_of;
use super::revision::Revision;
use crate::base::Result;

impl Revision {
    /// The files and submodules that may differ in `new`, or else in the working tree. Git is not
    /// asked to compare content there, since its filters may write.
    pub(crate) fn touched_paths(&self, new: Option<&Self>) -> Result<Vec<PathBuf>> {
        let verb = if new.is_some() { "diff-tree" } else { "diff-index" };
        let trees = [self].into_iter().chain(new).map(|revision| revision.tree.to_string());
        let flags =
            [verb, "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=untracked"];
        let told = self
            .repository()
            .git(flags.map(String::from).into_iter().chain(trees).chain(["--".into()]))?;
        let names = told.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        Ok(names.map(|name| self.repository().top().join(path_of(name))).collect())
    }

    /// Revisions in which `file` has the content with this hash: the tips of branches and tags,
    /// the latest first, and then those around the commits that made and replaced it.
    #[cfg(feature = "cli")]
    pub(crate) fn holders_of(&self, file: &std::path::Path, hash: &str) -> Result<Vec<Self>> {
        use std::ffi::OsStr;

        use gix_hash::ObjectId;
        use gix_object::bstr::ByteSlice;

        let repository = self.repository();
        let Ok(blob) = ObjectId::from_hex(hash.as_bytes()) else { return Ok(Vec::new()) };
        let finding = format!(
            "log --all -n8 -s -m --no-show-signature --format=%H%n%P --find-object={blob} --"
        );
        let around =
            repository.git(finding.split(' ').map(OsStr::new).chain([file.as_os_str()]))?;
        let around: Vec<_> = around.fields().map(|id| id.to_str_lossy()).collect();
        let describing = "log --no-walk -s --no-show-signature --format=%T%x20%h".split(' ');
        let mut told = repository.git(describing.clone().chain(["--all"]))?;
        if !around.is_empty() {
            told.extend(repository.git(describing.chain(around.iter().map(|id| &**id)))?);
        }
        let mut seen = foldhash::HashSet::default();
        let revision = |line: &[u8]| {
            let (tree, name) = line.to_str().ok()?.split_once(' ')?;
            let tree =
                ObjectId::from_hex(tree.as_bytes()).ok().filter(|&tree| seen.insert(tree))?;
            Self::of_tree(&self.forest, tree, name).ok().filter(|it| it.blob_at(file) == Some(blob))
        };
        Ok(told.lines().filter_map(revision).collect())
    }
}
