//! The options of a merge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::conflict::Discard;
use super::markers::Markers;
use super::merge::Merge;
use super::trio::Trio;
use crate::base::Result;
use crate::files::Input;
use crate::scene::Loader;

/// Merges two versions of a scene, a prefab or any other Unity YAML file.
///
/// ```
/// use sceneskim::{Choice, Input, Merger};
///
/// let base = std::fs::read_to_string("testdata/sample/Assets/Prefabs/Bulb.prefab")?;
/// let ours = base.replace("m_Intensity: 1", "m_Intensity: 2");
/// let theirs = base.replace("m_Intensity: 1", "m_Intensity: 3").replace("m_Layer: 0", "m_Layer: 4");
/// let [base, ours, theirs] = [base, ours, theirs].map(|text| Input::from_bytes("Bulb.prefab", text));
///
/// let mut merge = Merger::new().open(base, ours, theirs)?;
/// let conflict = &merge.result()?.conflicts[0];
/// assert_eq!(conflict.field.as_deref(), Some("m_Intensity"));
///
/// merge.settle(conflict.number, Choice::Ours)?;
/// let (merged, mut text) = (merge.result()?, Vec::new());
/// merged.write(&mut text)?;
/// let text = String::from_utf8_lossy(&text);
/// assert!(merged.is_clean() && text.contains("m_Intensity: 2") && text.contains("m_Layer: 4"));
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Merger {
    loader: Loader,
    path: Option<PathBuf>,
    rules: Vec<Discard>,
    markers: Markers,
}

impl Default for Merger {
    fn default() -> Self {
        let markers = Markers { size: 7, labels: ["ours".into(), "theirs".into()] };
        Self { loader: Loader::new(), path: None, rules: Vec::new(), markers }
    }
}

impl Merger {
    /// A merger that drops no value.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the project and the progress from `loader`. The project only names what conflicts.
    pub fn loader(self, loader: Loader) -> Self {
        Self { loader, ..self }
    }

    /// The file that the versions are of, which tells their project and names the result. The
    /// default is the path of ours.
    pub fn path(self, file: impl AsRef<Path>) -> Self {
        Self { path: Some(file.as_ref().into()), ..self }
    }

    /// Lets a rule settle conflicts. Each stays among [`Merged::conflicts`](super::Merged::conflicts).
    pub fn discard(mut self, rule: Discard) -> Self {
        self.rules.push(rule);
        self
    }

    /// How many signs a marker has: 7 by default, and from 1 to 1,000.
    pub fn marker_size(mut self, size: usize) -> Self {
        self.markers.size = size.clamp(1, 1000);
        self
    }

    /// What the markers call the sides.
    pub fn labels(mut self, ours: &str, theirs: &str) -> Self {
        self.markers.labels = [ours.into(), theirs.into()];
        self
    }

    /// Reads the common ancestor and the two sides. `base` is empty if both have added the file.
    ///
    /// Fails if any is binary, damaged or no Unity YAML.
    pub fn open(&self, base: Input, ours: Input, theirs: Input) -> Result<Merge> {
        let Self { loader, path, rules, markers } = self.clone();
        let loader = match &path {
            Some(path) => loader.settled_on(&[path]),
            None => loader.for_versions(&[ours.path(), theirs.path(), base.path()]),
        };
        let path = path.unwrap_or_else(|| ours.path().into());
        let inputs = [base.spooled()?, ours.spooled()?, theirs.spooled()?].map(Arc::new);
        Merge::new(Trio::read(inputs, &loader.progress)?, loader, path, rules, markers)
    }
}
