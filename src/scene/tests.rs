use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::base::Result;
use crate::files::{Disk, EntryKind, Input, Store, absolute, walk};

/// A project that is nowhere on disk.
struct InMemory(BTreeMap<PathBuf, Vec<u8>>);

impl Store for InMemory {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let below = self.0.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        let entry = |name| Ok((OsString::from(name), self.stat(&folder.join(name))?.0));
        below.collect::<BTreeSet<_>>().into_iter().map(entry).collect()
    }

    fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)> {
        match self.0.get(path) {
            Some(bytes) => Ok((EntryKind::File, bytes.len() as u64)),
            None if self.0.keys().any(|file| file.starts_with(path)) => Ok((EntryKind::Folder, 0)),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.stat(path).map(|_| path.into())
    }

    fn open(&self, file: &Path, _: Option<crate::files::MayMap>) -> Result<Input> {
        let bytes = self.0.get(file).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        Ok(Input::from_bytes(file, &bytes[..]))
    }

    fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize> {
        io::Read::read(&mut &self.0[file][..], buffer)
    }
}

#[test]
fn a_project_in_another_store_gives_the_answers_of_one_on_disk() {
    let [real, unreal] = ["testdata/sample", "nowhere/game"].map(|root| absolute(Path::new(root)));
    let folders = walk::folders(&Disk, std::slice::from_ref(&real), Some).into_iter();
    let files = folders.flat_map(|folder| {
        folder.files.unwrap().into_iter().map(move |name| folder.path.join(name))
    });
    let files = files
        .map(|file| (unreal.join(file.strip_prefix(&real).unwrap()), std::fs::read(file).unwrap()));
    let mut loader = Loader::new();
    loader.store = Arc::new(InMemory(files.collect()));

    let answers = |loader: Loader, root: &Path| {
        let (loader, mut json, mut found) =
            (loader.expand(true).details(true), Vec::new(), Vec::new());
        loader.open(root.join("Assets/Scenes/Main.unity")).unwrap().write_json(&mut json).unwrap();
        let query = crate::Query::new().layer("Default").condition("Light.m_Range>0").unwrap();
        loader.find(&[root], &query, |hit| hit.map(|hit| found.push(hit))).unwrap();
        let shape = loader.derive_geometry(root.join("Assets/Prefabs/Lamp.prefab")).unwrap();
        let summary = crate::check::Checker::new().loader(loader).run([root], |_| Ok(())).unwrap();
        (json, found, shape, summary)
    };
    let expected = answers(Loader::new(), &real);
    assert!(expected.1.len() > 2 && expected.3.files > 2);
    assert_eq!(answers(loader, &unreal), expected);
}
