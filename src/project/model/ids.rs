//! The IDs of a model's objects: from the table in its `.meta`, or else a hash of a name or path.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh64::Xxh64;

use super::meta::Settings;
use crate::unity::{FileId, KnownId, class};

/// What tables and hashes call the root, whatever its name.
pub(super) const ROOT_NAME: &str = "//RootNode";
pub(super) const ROOT_PATH: &str = "//RootNode/root";

/// Gives out IDs, each of them once.
pub(super) struct Ids<'a> {
    /// The unused entries for each class and name, the first one last.
    table: HashMap<u32, HashMap<&'a str, Vec<FileId>>>,
    hashes_paths: bool,
    /// How often each key has been hashed.
    uses: HashMap<u64, u32>,
    /// A damaged table can list one ID for two names.
    given: HashSet<FileId>,
}

impl<'a> Ids<'a> {
    pub(super) fn new(settings: &'a Settings<'_>) -> Self {
        let mut table = HashMap::<_, HashMap<_, Vec<_>>>::default();
        for entry in settings.table.iter().rev() {
            table
                .entry(entry.class_id)
                .or_default()
                .entry(&*entry.name)
                .or_default()
                .push(entry.id);
        }
        Self {
            table,
            hashes_paths: settings.hashes_paths,
            uses: HashMap::default(),
            given: HashSet::default(),
        }
    }

    /// The ID of the GameObject called `name` at `path`, or of a component of it.
    pub(super) fn next(&mut self, class_id: u32, name: &str, path: &str) -> FileId {
        let key = if self.hashes_paths { by_path(class_id, path) } else { by_name(class_id, name) };
        self.take(class_id, name, key)
    }

    /// A mesh goes by the name that its node has in the file, even if that is the root.
    pub(super) fn next_mesh(&mut self, name: &str) -> FileId {
        self.take(class::MESH, name, by_name(class::MESH, name))
    }

    fn take(&mut self, class_id: u32, name: &str, key: Xxh64) -> FileId {
        loop {
            let listed = self.table.get_mut(&class_id).and_then(|names| names.get_mut(name)?.pop());
            let id = listed.unwrap_or_else(|| {
                let uses = self.uses.entry(key.digest()).or_default();
                *uses += 1;
                numbered(key.clone(), *uses - 1)
            });
            if self.given.insert(id) {
                return id;
            }
        }
    }
}

/// The table's entries, and what the root is called by every scheme that the table leaves open.
pub(super) fn known(settings: &Settings<'_>) -> Vec<(FileId, KnownId)> {
    let meaning = |class_id, name: &str| match (class_id, name) {
        (class::GAME_OBJECT, ROOT_NAME) => KnownId::RootObject,
        (class::TRANSFORM, ROOT_NAME) => KnownId::RootTransform,
        _ => KnownId::Other,
    };
    let listed =
        settings.table.iter().map(|entry| (entry.id, meaning(entry.class_id, &entry.name)));
    let mut ids: Vec<_> = listed.collect();
    for class_id in [class::GAME_OBJECT, class::TRANSFORM] {
        let root = meaning(class_id, ROOT_NAME);
        if ids.iter().all(|&(_, known)| known != root) {
            ids.push((FileId(i64::from(class_id) * class::IDS_PER_CLASS), root));
        }
        ids.push((numbered(by_name(class_id, ROOT_NAME), 0), root));
        ids.push((numbered(by_path(class_id, ROOT_PATH), 0), root));
    }
    ids
}

/// What any importer calls the first object of this class and name, unless a table says otherwise.
pub(crate) fn id_of_name(class_id: u32, name: &str) -> FileId {
    numbered(by_name(class_id, name), 0)
}

fn class_name(class_id: u32) -> &'static str {
    class::by_id(class_id).map_or("", |class| class.name)
}

fn by_name(class_id: u32, name: &str) -> Xxh64 {
    let mut key = Xxh64::new(0);
    for piece in ["Type:", class_name(class_id), "->", name] {
        key.update(piece.as_bytes());
    }
    key
}

fn by_path(class_id: u32, path: &str) -> Xxh64 {
    let mut key = by_name(class_id, path);
    if class_id != class::GAME_OBJECT {
        key.update(b"/");
        key.update(class_name(class_id).as_bytes());
    }
    key
}

fn numbered(mut key: Xxh64, counter: u32) -> FileId {
    key.update(itoa::Buffer::new().format(counter).as_bytes());
    FileId(key.digest().cast_signed())
}
