//! The tests that an object must pass.

use std::path::{Path, PathBuf};

use super::condition::Condition;
use super::pattern::Pattern;
use crate::base::Result;

/// What to look for with [`Scene::find`](crate::Scene::find) or
/// [`Loader::find`](crate::Loader::find). An object must pass every test that is added.
///
/// ```
/// use sceneskim::{Loader, Query};
///
/// let scene = Loader::new().expand(true).open("testdata/sample/Assets/Scenes/Main.unity")?;
/// let query = Query::new().component("Light").condition("Light.m_Color.g<0.5")?;
/// let found: Vec<_> = scene.find(&query)?.into_iter().map(|node| node.path()).collect();
/// assert_eq!(found, ["Street/Red Lamp/Arm/Bulb"]);
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    pub(super) names: Vec<Pattern>,
    pub(super) components: Vec<Pattern>,
    pub(super) bases: Vec<Pattern>,
    pub(super) prefab: Option<PathBuf>,
    pub(super) tag: Option<String>,
    pub(super) layer: Option<String>,
    pub(super) active: Option<bool>,
    pub(super) conditions: Vec<Condition>,
    pub(super) object: Option<String>,
    pub(crate) with_assets: bool,
}

impl Query {
    /// A query that every object passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// The object is at this path, as [`Node::path`](crate::Node::path) writes it.
    pub fn object(self, path: &str) -> Self {
        Self { object: Some(path.into()), ..self }
    }

    /// The name is `glob`, or matches its wildcards: `*`, `?` and `[a-z]`.
    pub fn name(mut self, glob: &str) -> Self {
        self.names.push(Pattern::new(glob));
        self
    }

    /// The object has a component whose class, or whose script's file, has a name that matches
    /// `glob`. Every script is also a `MonoBehaviour`.
    pub fn component(mut self, glob: &str) -> Self {
        self.components.push(Pattern::new(glob));
        self
    }

    /// The object has a component of this class or of one derived from it, such as any
    /// `Collider`. The name may have wildcards, and that of a script its namespace. Of a base that
    /// the project lacks, only the name is known, and not the bases beyond it.
    pub fn is_a(mut self, class: &str) -> Self {
        self.bases.push(Pattern::new(class));
        self
    }

    /// The object is the root of an instance of `asset`, or of a variant of it. The asset is a
    /// guid, a path from the working directory or from the project, or a unique file name.
    pub fn prefab(self, asset: impl AsRef<Path>) -> Self {
        Self { prefab: Some(asset.as_ref().into()), ..self }
    }

    /// The object has this tag.
    pub fn tag(self, tag: &str) -> Self {
        Self { tag: Some(tag.into()), ..self }
    }

    /// The object is on this layer: a number, or a name from the project's settings.
    pub fn layer(self, layer: impl ToString) -> Self {
        Self { layer: Some(layer.to_string()), ..self }
    }

    /// The object's own active flag has this value, whatever those of its ancestors.
    pub fn active(self, active: bool) -> Self {
        Self { active: Some(active), ..self }
    }

    /// A field passes a test after all overrides, as in `BoxCollider.m_IsTrigger=1`. The operators
    /// are `=`, `!=`, `<`, `<=`, `>`, `>=` and `~` (contains). Fails if `text` has another form.
    pub fn condition(mut self, text: &str) -> Result<Self> {
        self.conditions.push(text.parse()?);
        Ok(self)
    }

    /// Has [`Loader::find`](crate::Loader::find) search the materials, ScriptableObjects and other
    /// assets of a folder in any case. Otherwise it does so for a class that no component has.
    pub fn assets(self, assets: bool) -> Self {
        Self { with_assets: assets, ..self }
    }

    pub(crate) fn needs_details(&self) -> bool {
        self.tag.is_some() || self.layer.is_some()
    }

    /// Whether the search goes back to the file once it is loaded.
    pub(crate) fn reads_fields(&self) -> bool {
        !self.conditions.is_empty()
    }
}
