//! Looking up the user's own files by name. Case does not count, as on Windows and macOS.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::inventory::{Inventory, InventoryItem, Presence};
use super::named_in_text::quoted_after;
use crate::base::text::composed;
use crate::files::{AssetType, Store, decode};

#[derive(Default)]
pub(super) struct NameIndex {
    pub(super) inventory: Inventory,
    stems: OnceLock<HashMap<String, Vec<usize>>>,
    shaders: OnceLock<HashMap<String, Vec<usize>>>,
}

pub(super) fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

pub(super) fn stem_of(file: &Path) -> String {
    folded(&file.file_stem().unwrap_or_default().to_string_lossy())
}

impl NameIndex {
    pub(super) fn new(inventory: Inventory) -> Self {
        Self { inventory, stems: OnceLock::new(), shaders: OnceLock::new() }
    }

    pub(super) fn file(&self, item: usize) -> &Path {
        &self.inventory.items[item].file
    }

    /// The files with this [folded] name, without its extension.
    pub(super) fn with_stem(&self, stem: &str) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let stems = self.stems.get_or_init(|| self.by(|item| Some(stem_of(&item.file))));
        stems.get(stem).into_iter().flatten().copied()
    }

    /// The file at `way` from `folder`.
    pub(super) fn at(&self, folder: &Path, way: &Path) -> Option<usize> {
        let mut file = PathBuf::from(folder);
        for part in way.components() {
            match part {
                Component::ParentDir => _ = file.pop(),
                Component::Normal(name) => file.push(name),
                _ => {}
            }
        }
        let is_file = |&item: &usize| self.inventory.items[item].presence == Presence::File;
        self.inventory.find(&file).filter(is_file).or_else(|| self.ending_in(&file).next())
    }

    pub(super) fn ending_in(&self, tail: &Path) -> impl Iterator<Item = usize> + use<'_> {
        let whole = |path: &Path| PathBuf::from(folded(&path.to_string_lossy()));
        let (stem, tail) = (stem_of(tail), whole(tail));
        self.with_stem(&stem).filter(move |&item| whole(self.file(item)).ends_with(&tail))
    }

    /// The shaders that call themselves `name`. One that cannot be read fails in its own right.
    pub(super) fn shaders(
        &self,
        store: &dyn Store,
        name: &str,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let declared = |item: &InventoryItem| {
            (AssetType::of(&item.file) == AssetType::Shader).then_some(())?;
            let bytes = store.read(&item.file).ok()?;
            quoted_after(&decode(&bytes).0, "Shader").next().map(|(_, name)| folded(&name))
        };
        self.shaders
            .get_or_init(|| self.by(declared))
            .get(&folded(name))
            .into_iter()
            .flatten()
            .copied()
    }

    fn by(&self, key: impl Fn(&InventoryItem) -> Option<String>) -> HashMap<String, Vec<usize>> {
        let mut found = HashMap::<_, Vec<_>>::default();
        for (at, item) in
            self.inventory.items.iter().enumerate().filter(|(_, it)| it.presence == Presence::File)
        {
            key(item).into_iter().for_each(|key| found.entry(key).or_default().push(at));
        }
        found
    }
}
