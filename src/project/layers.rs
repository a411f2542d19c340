//! The names that a project gives its layers.

use super::project::Project;
use crate::base::Progress;
use crate::blocks::{Block, BlockScan};

const BUILT_IN: [&str; 6] = ["Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI"];

impl Project {
    /// The names of the layers, by number. Unused ones have an empty name, and a project without
    /// settings has only those built into Unity.
    pub fn layers(&self) -> &[String] {
        let names = |block: Block<'_>| {
            let names = block.field("layers")?.items().ok()?;
            names.map(|name| Some(name.ok()?.as_str().ok()?.into())).collect::<Option<_>>()
        };
        let read = || {
            let input = self
                .store()
                .open_regular(&self.root()?.join("ProjectSettings/TagManager.asset"))
                .ok()?;
            BlockScan::new(&Progress::new()).collect(&input, names).ok()?.pop()
        };
        self.layers.get(|| read().unwrap_or_else(|| BUILT_IN.map(String::from).into()))
    }
}
