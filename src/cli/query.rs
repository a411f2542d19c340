//! The tests by which `find` and `set` select objects.

use std::path::PathBuf;

use clap::Args;

use crate::analysis::find::Query;
use crate::base::Result;

#[derive(Args)]
pub(crate) struct QueryArgs {
    /// It is at this path in the expanded scene, such as Street/Lamp/Arm
    #[arg(long, value_name = "OBJECT_PATH", help_heading = "Tests", allow_hyphen_values = true)]
    object: Option<String>,

    /// The name matches this, with the wildcards *, ? and [a-z]
    #[arg(long, value_name = "GLOB", help_heading = "Tests", allow_hyphen_values = true)]
    name: Vec<String>,

    /// It has a component of this class or script, with the same wildcards
    #[arg(long, value_name = "NAME", help_heading = "Tests")]
    component: Vec<String>,

    /// It has a component of this class or of one derived from it, such as any Collider
    #[arg(long, value_name = "CLASS", help_heading = "Tests")]
    is_a: Vec<String>,

    /// It is an instance of this prefab or model, or of a variant: a path, file name or guid
    #[arg(long, value_name = "ASSET", help_heading = "Tests")]
    prefab: Option<PathBuf>,

    /// It has this tag
    #[arg(long, help_heading = "Tests")]
    tag: Option<String>,

    /// It is on this layer, given by number or by name
    #[arg(long, help_heading = "Tests")]
    layer: Option<String>,

    /// Its own active flag is off
    #[arg(long, help_heading = "Tests")]
    inactive: bool,

    /// A field after all overrides: Component.field, one of = != < <= > >= ~ (contains), a value
    #[arg(long = "where", value_name = "CONDITION", help_heading = "Tests")]
    conditions: Vec<String>,

    /// Also search a folder's materials, ScriptableObjects and other assets, whatever the tests
    #[arg(long)]
    assets: bool,
}

impl QueryArgs {
    pub(super) fn query(&self) -> Result<Query> {
        let query = if self.inactive { Query::new().active(false) } else { Query::new() };
        let query = self.object.as_deref().into_iter().fold(query, Query::object);
        let query = query.assets(self.assets);
        let query = self.name.iter().map(String::as_str).fold(query, Query::name);
        let query = self.component.iter().map(String::as_str).fold(query, Query::component);
        let query = self.is_a.iter().map(String::as_str).fold(query, Query::is_a);
        let query = self.prefab.iter().fold(query, Query::prefab);
        let query = self.tag.as_deref().into_iter().fold(query, Query::tag);
        let query = self.layer.iter().fold(query, Query::layer);
        self.conditions.iter().map(String::as_str).try_fold(query, Query::condition)
    }
}
