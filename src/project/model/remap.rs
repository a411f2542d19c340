//! The materials that a model's `.meta` file puts in place of the model's own.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::unity::Reference;
use crate::yaml::Value;

/// A material's name in the model. It is a hash, since each submesh has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MaterialName(u64);

impl MaterialName {
    pub(super) fn new(name: &[u8]) -> Self {
        Self(xxh3_64(name))
    }
}

/// The entries of `externalObjects` that can be read.
pub(super) fn remapped_materials(meta: &[u8]) -> HashMap<MaterialName, Reference> {
    let all = || {
        let importer = Value::section(meta, "ModelImporter")?;
        let mode = importer.get("materials").and_then(|settings| {
            settings.get("materialImportMode").or_else(|| settings.get("importMaterials"))
        });
        // A model that imports no materials has the default one.
        (!mode.is_some_and(|mode| mode.as_i64() == Ok(0))).then_some(())?;
        let entries = importer.get("externalObjects")?.items().ok()?.flatten();
        Some(entries.filter_map(entry).collect())
    };
    all().unwrap_or_default()
}

fn entry(entry: Value<'_>) -> Option<(MaterialName, Reference)> {
    let (own, asset) = (entry.get("first")?, entry.get("second")?.as_reference().ok()?);
    let is_material = own.get("type")?.as_str().ok()? == "UnityEngine:Material";
    let name = MaterialName::new(own.get("name")?.as_str().ok()?.as_bytes());
    (is_material && asset.guid.is_some()).then_some((name, asset))
}
