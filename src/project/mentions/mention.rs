//! What one file mentions, looked up in its project.

use std::path::Path;

use super::models::{ModelNames, material_search};
use crate::base::text::LineCounter;
use crate::base::{Progress, Result};
use crate::files::{AssetType, Input, absolute, decode};
use crate::project::meta;
use crate::project::named_in_text::{Named, names_in};
use crate::project::project::Project;

pub(crate) struct Mention {
    /// The file that is meant, in the project's [inventory](Project::inventory).
    pub(crate) item: usize,
    /// A model has none, and gives 0.
    pub(crate) line: u64,
    /// The word that it follows, such as `#include`.
    pub(crate) word: &'static str,
}

#[derive(Default)]
pub(crate) struct Mentions {
    pub(crate) found: Vec<Mention>,
    /// Whether the file hides its names, so that all that lies near it was taken.
    pub(crate) are_guessed: bool,
}

impl Project {
    /// The user's own files that `input` uses by path or by name. The first call for a type that
    /// [has such](AssetType::has_mentions) may list the project, with rayon.
    pub(crate) fn mentions_in(&self, input: &Input, progress: &Progress) -> Result<Mentions> {
        let of = AssetType::of(input.path());
        if !of.has_mentions() {
            return Ok(Mentions::default());
        }
        let file = absolute(input.path());
        if of.is_model() || of == AssetType::ModelText {
            let (imports, wants_materials) = material_search(&meta::read_of(self.store(), &file)?);
            if !imports {
                return Ok(Mentions::default());
            }
            let names = ModelNames::read(input, progress)?;
            let mut items = names.files(self.names(), &file, wants_materials);
            items.sort_unstable();
            items.dedup();
            let found = items.into_iter().map(|item| Mention { item, line: 0, word: "by name" });
            return Ok(Mentions { found: found.collect(), are_guessed: names.is_opaque });
        }
        let bytes = input.bytes()?;
        let (text, mut found) = (decode(&bytes).0, Vec::new());
        let mut lines = LineCounter::new(&text);
        for (at, word, named) in names_in(of, &text) {
            let items = match named {
                Named::Shader(name) => self.names().shaders(self.store(), &name).collect(),
                Named::Path(path) => self.files_at(&file, &path.replace('\\', "/")),
            };
            found.extend(items.into_iter().map(|item| Mention {
                item,
                line: lines.line_of(at),
                word,
            }));
        }
        Ok(Mentions { found, are_guessed: false })
    }

    fn files_at(&self, from: &Path, path: &str) -> Vec<usize> {
        let (names, way) = (self.names(), Path::new(path.trim_start_matches('/')));
        let beside = from.parent().filter(|_| !path.starts_with('/'));
        let found = (beside.and_then(|folder| names.at(folder, way)))
            .or_else(|| names.at(self.root()?, way))
            .or_else(|| names.inventory.find(&self.packages().file_behind(way)?));
        match found {
            // An included file also finds what lies beside the shader that includes it.
            None if AssetType::of(from) == AssetType::ShaderInclude => {
                names.ending_in(way).collect()
            }
            found => found.into_iter().collect(),
        }
    }
}
