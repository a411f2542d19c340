//! A project as one input: its files, apart by form feeds, go by their places in it.

use std::sync::LazyLock;

use sceneskim::internals::project::MemoryProject;
use sceneskim::{Guid, Loader};

pub const SEPARATOR: u8 = b'\x0c';

/// The scene and the prefabs, and then assets that never change.
const NAMES: [&str; 8] =
    ["Main.unity", "B.prefab", "C.prefab", "D.prefab", "E.prefab", "F.obj", "G.cs", "H.mat"];
pub const MOST_FILES: usize = 5;

/// The guid of the first file is all ones, that of the second all twos, and so on.
pub static GUIDS: LazyLock<[Guid; NAMES.len()]> =
    LazyLock::new(|| std::array::from_fn(|at| (at + 1).to_string().repeat(32).parse().unwrap()));

pub static PROJECT: LazyLock<MemoryProject> = LazyLock::new(|| {
    let project = MemoryProject::new(&NAMES.into_iter().zip(*GUIDS).collect::<Vec<_>>());
    project.write(MOST_FILES, b"v 0 0 0\ng Seat\nf 1 1 1\n");
    project
});

pub fn files(bytes: &[u8]) -> Vec<&[u8]> {
    memchr::memchr_iter(SEPARATOR, bytes)
        .chain([bytes.len()])
        .take(MOST_FILES)
        .scan(0, |start, end| Some(&bytes[std::mem::replace(start, end + 1)..end]))
        .collect()
}

/// Puts the files into the project, and returns a loader that has read none of them.
pub fn install(files: &[&[u8]]) -> Loader {
    (0..MOST_FILES).for_each(|at| PROJECT.write(at, files.get(at).unwrap_or(&&b""[..])));
    loader()
}

pub fn loader() -> Loader {
    // A few prefabs that hold each other can describe more objects than a run has time for.
    PROJECT.loader().max_objects(500)
}
