//! The animation clips that a model's `.meta` file cuts from it.

use crate::blocks::{Parsed, Value};
use crate::yaml;

/// The settings of each clip. `None` if the file is not a model's.
pub(crate) fn clips_in(meta: &[u8]) -> Option<Parsed<Vec<Value<'_>>>> {
    let importer = Value::from(yaml::Value::section(meta, "ModelImporter")?);
    let list = importer.get("animations").unwrap_or(importer).get("clipAnimations");
    Some(list.map_or(Ok(Vec::new()), |list| list.items()?.collect()))
}
