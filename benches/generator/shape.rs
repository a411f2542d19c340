//! What each kind of scene is made of. The proportions are those of three public scenes.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Small blocks: GameObjects, transforms, scripts and renderers.
    Objects,
    /// A user interface that is three quarters instances and their overrides.
    Prefabs,
    /// Embedded meshes and particle systems, and instances with up to a thousand overrides.
    Meshes,
    /// `Objects`, all below one root.
    OneRoot,
    /// One mesh that is 99% of the file.
    OneBlock,
    /// `Objects`, with CRLF in every file.
    Crlf,
}

#[derive(Clone)]
pub(super) struct Mix {
    /// Shares of the nodes.
    pub roots: f32,
    pub instances: f32,
    pub meshes: f32,
    /// The share of GameObjects that have children.
    pub branches: f32,
    /// The share of GameObjects that have a RectTransform.
    pub rects: f32,
    /// How many components of each class a GameObject has on average.
    pub components: &'static [(Class, f32)],
    pub scripts: f32,
    /// How many fields a script has at most.
    pub script_fields: u32,
    pub mesh_bytes: Range<u32>,
    /// Overrides on an instance, besides the dozen that place it.
    pub overrides: Range<u32>,
    /// The share of instances that have from 40 to 1,000 instead.
    pub heavy_instances: f32,
    /// How many `m_IsActive` overrides an instance has at most.
    pub toggles: usize,
    /// Whether to write as from Unity 2022.2, with `SceneRoots` and lists of additions.
    pub modern: bool,
    /// Whether long references are folded over two lines.
    pub folded: bool,
    pub crlf: bool,
}

const OBJECTS: Mix = Mix {
    roots: 0.026,
    instances: 0.026,
    meshes: 0.004,
    branches: 0.42,
    rects: 0.14,
    components: &[(Class::MeshFilter, 0.2), (Class::MeshRenderer, 0.35), (Class::Collider, 0.04)],
    scripts: 0.6,
    script_fields: 40,
    mesh_bytes: 4_000..20_000,
    overrides: 0..3,
    heavy_instances: 0.0,
    toggles: 1,
    modern: true,
    folded: true,
    crlf: false,
};

const PREFABS: Mix = Mix {
    roots: 0.01,
    instances: 0.61,
    meshes: 0.0,
    branches: 0.85,
    rects: 0.96,
    components: &[(Class::CanvasRenderer, 0.72)],
    scripts: 2.1,
    script_fields: 22,
    overrides: 10..48,
    toggles: 4,
    modern: false,
    folded: false,
    ..OBJECTS
};

const MESHES: Mix = Mix {
    roots: 0.11,
    instances: 0.47,
    meshes: 0.32,
    rects: 0.0,
    components: &[(Class::MeshRenderer, 0.3), (Class::Collider, 0.15), (Class::Particles, 0.05)],
    scripts: 1.4,
    script_fields: 20,
    mesh_bytes: 3_000..360_000,
    overrides: 0..6,
    heavy_instances: 0.3,
    toggles: 3,
    ..OBJECTS
};

impl Shape {
    pub const ALL: [Self; 6] =
        [Self::Objects, Self::Prefabs, Self::Meshes, Self::OneRoot, Self::OneBlock, Self::Crlf];

    pub fn name(self) -> &'static str {
        match self {
            Self::Objects => "objects",
            Self::Prefabs => "prefabs",
            Self::Meshes => "meshes",
            Self::OneRoot => "one-root",
            Self::OneBlock => "one-block",
            Self::Crlf => "crlf",
        }
    }

    pub(super) fn mix(self) -> Mix {
        match self {
            Self::Objects | Self::OneBlock => OBJECTS,
            Self::Prefabs => PREFABS,
            Self::Meshes => MESHES,
            Self::OneRoot => Mix { roots: 0.0, ..OBJECTS },
            Self::Crlf => Mix { crlf: true, ..OBJECTS },
        }
    }
}

impl Mix {
    /// The mix of a prefab file in a project whose scene has this one.
    pub(super) fn for_prefab(&self, nested: bool, modern: bool) -> Self {
        Self {
            roots: 0.0,
            instances: if nested { 0.15 } else { 0.0 },
            meshes: 0.0,
            components: OBJECTS.components,
            heavy_instances: 0.0,
            modern,
            ..self.clone()
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Transform,
    RectTransform,
    MeshFilter,
    MeshRenderer,
    Collider,
    CanvasRenderer,
    Particles,
    /// An index into the project's scripts.
    Script(u8),
}
