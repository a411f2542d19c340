//! The names that a project gives its layers.

use super::project::Project;
use crate::files::Input;
use crate::yaml::Splitter;

const BUILT_IN: [&str; 6] = ["Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI"];

impl Project {
    /// By number. Unused layers have an empty name, and a project without settings has only
    /// those built into Unity.
    pub(crate) fn layers(&self) -> &[String] {
        let read = || {
            let file = self.root()?.join("ProjectSettings/TagManager.asset");
            let input = file.is_file().then(|| Input::open(file).ok())??;
            let bytes = input.bytes().ok()?;
            let names = Splitter::whole(&bytes).next()?.0.field("layers")?.items().ok()?;
            names.map(|name| Some(name.ok()?.as_str().ok()?.into())).collect::<Option<_>>()
        };
        self.layers.get(|| read().unwrap_or_else(|| BUILT_IN.map(String::from).into()))
    }
}
