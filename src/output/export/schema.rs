//! The columns of each table, in order. `docs/export.md` says what they mean.

use self::Kind::{Boolean, Float, Integer, Key, Text};

pub(super) struct Schema {
    pub(super) name: &'static str,
    pub(super) columns: &'static [(&'static str, Kind)],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// Text that seldom repeats, for which a dictionary would be wasted work.
    Key,
    Integer,
    Float,
    Boolean,
}

pub(super) const TABLES: &[&Schema] = &[&FILES, &OBJECTS, &COMPONENTS, &REFERENCES, &DIAGNOSTICS];

pub(super) const FILES: Schema = Schema {
    name: "files",
    columns: &[
        ("file", Key),
        ("project", Text),
        ("guid", Key),
        ("bytes", Integer),
        ("status", Text),
        ("error", Text),
        ("object_count", Integer),
        ("component_count", Integer),
        ("reference_count", Integer),
        ("schema_version", Integer),
    ],
};

pub(super) const OBJECTS: Schema = Schema {
    name: "objects",
    columns: &[
        ("file", Text),
        ("id", Key),
        ("parent", Key),
        ("kind", Text),
        ("name", Text),
        ("path", Key),
        ("depth", Integer),
        ("sibling_index", Integer),
        ("deep_sibling_index", Text),
        ("active", Boolean),
        ("orphan", Text),
        ("prefab_guid", Text),
        ("prefab", Text),
        ("from_model", Boolean),
        ("line", Integer),
        ("active_in_hierarchy", Boolean),
        ("layer", Integer),
        ("tag", Text),
        ("position_x", Float),
        ("position_y", Float),
        ("position_z", Float),
        ("rotation_x", Float),
        ("rotation_y", Float),
        ("rotation_z", Float),
        ("rotation_w", Float),
        ("scale_x", Float),
        ("scale_y", Float),
        ("scale_z", Float),
        ("world_x", Float),
        ("world_y", Float),
        ("world_z", Float),
    ],
};

pub(super) const COMPONENTS: Schema = Schema {
    name: "components",
    columns: &[
        ("file", Text),
        ("id", Key),
        ("object", Key),
        ("component_index", Integer),
        ("name", Text),
        ("class_id", Integer),
        ("script_guid", Text),
        ("enabled", Boolean),
    ],
};

pub(super) const REFERENCES: Schema = Schema {
    name: "references",
    columns: &[
        ("file", Text),
        ("id", Key),
        ("class", Text),
        ("object", Key),
        ("field", Text),
        ("property", Text),
        ("target", Text),
        ("target_object", Key),
        ("guid", Text),
        ("asset", Text),
        ("builtin", Boolean),
    ],
};

pub(super) const DIAGNOSTICS: Schema = Schema {
    name: "diagnostics",
    columns: &[
        ("file", Text),
        ("severity", Text),
        ("code", Text),
        ("source", Text),
        ("line", Integer),
        ("count", Integer),
        ("message", Text),
    ],
};

/// The version of the tables' schema. Columns are added without a new one.
pub const SCHEMA_VERSION: u32 = 1;

/// What an [`Export`](super::Export) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The tables `files`, `objects`, `components`, `references` and `diagnostics`.
    #[default]
    Parquet,
    /// Each file's `hierarchy` document, and a list of the files.
    Json,
}

/// The folder of the JSON documents, which is replaced as a table is.
pub(super) const DOCUMENTS: &str = "hierarchy";
