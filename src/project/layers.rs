//! The names that a project gives its layers.

use super::Project;
use crate::input::Input;
use crate::yaml::Splitter;

impl Project {
    /// By number. Unused layers have an empty name, and a project without settings has none.
    pub(crate) fn layers(&self) -> &[String] {
        let read = || {
            let file = self.root()?.join("ProjectSettings/TagManager.asset");
            let input = file.is_file().then(|| Input::open(file).ok())??;
            let bytes = input.bytes().ok()?;
            let names = Splitter::whole(&bytes).next()?.0.field("layers")?.items().ok()?;
            names.map(|name| Some(name.ok()?.as_str().ok()?.into())).collect::<Option<_>>()
        };
        self.layers.get(|| read().unwrap_or_default())
    }
}
