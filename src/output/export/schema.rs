//! The columns of each table, in order. `docs/export.md` says what they mean.

use self::Kind::{Boolean, Double, Float, Integer, Key, Text};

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
    Double,
    Boolean,
}

pub(super) const TABLES: &[&Schema] = &[&FILES, &OBJECTS, &COMPONENTS, &REFERENCES, &DIAGNOSTICS];

/// Those that are written on request.
pub(super) const EXTRA_TABLES: &[&Schema] = &[&FIELDS, &ASSETS, &EDGES, &MESHES];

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
        ("vertices", Integer),
        ("triangles", Integer),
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

pub(super) const FIELDS: Schema = Schema {
    name: "fields",
    columns: &[
        ("file", Text),
        ("object", Key),
        ("id", Key),
        ("component", Text),
        ("field", Text),
        ("text", Text),
        ("number", Double),
        ("set_by", Text),
        ("overridden", Boolean),
        ("guid", Text),
        ("target", Text),
    ],
};

pub(super) const ASSETS: Schema = Schema {
    name: "assets",
    columns: &[
        ("asset", Key),
        ("project", Text),
        ("guid", Key),
        ("kind", Text),
        ("extension", Text),
        ("bytes", Integer),
        ("used", Boolean),
        ("error", Text),
    ],
};

pub(super) const EDGES: Schema = Schema {
    name: "edges",
    columns: &[("file", Text), ("asset", Text), ("guid", Text), ("kind", Text)],
};

pub(super) const MESHES: Schema = Schema {
    name: "meshes",
    columns: &[
        ("asset", Text),
        ("guid", Text),
        ("id", Key),
        ("name", Text),
        ("vertices", Integer),
        ("triangles", Integer),
        ("from_model", Boolean),
        ("error", Text),
    ],
};

/// The version of the tables' schema. Columns are added without a new one.
pub const SCHEMA_VERSION: u32 = 1;

/// What an [`Export`](super::Export) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The tables `files`, `objects`, `components`, `references` and `diagnostics`, and those that
    /// are asked for.
    #[default]
    Parquet,
    /// Each file's `hierarchy` document, and a list of the files.
    Json,
}

/// The folder of the JSON documents, which is replaced as a table is.
pub(super) const DOCUMENTS: &str = "hierarchy";
