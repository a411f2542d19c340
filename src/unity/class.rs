//! Unity's built-in classes.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

pub(crate) const GAME_OBJECT: u32 = 1;
pub(crate) const TRANSFORM: u32 = 4;
pub(crate) const CAMERA: u32 = 20;
pub(crate) const MATERIAL: u32 = 21;
pub(crate) const MESH_RENDERER: u32 = 23;
pub(crate) const MESH_FILTER: u32 = 33;
pub(crate) const MESH: u32 = 43;
pub(crate) const RIGIDBODY_2D: u32 = 50;
pub(crate) const RIGIDBODY: u32 = 54;
pub(crate) const MESH_COLLIDER: u32 = 64;
pub(crate) const ANIMATION_CLIP: u32 = 74;
pub(crate) const TAG_MANAGER: u32 = 78;
pub(crate) const ANIMATOR_CONTROLLER: u32 = 91;
pub(crate) const ANIMATOR: u32 = 95;
pub(crate) const RENDER_SETTINGS: u32 = 104;
pub(crate) const LIGHT: u32 = 108;
pub(crate) const ANIMATION: u32 = 111;
pub(crate) const MONO_BEHAVIOUR: u32 = 114;
pub(crate) const MONO_SCRIPT: u32 = 115;
pub(crate) const PLAYER_SETTINGS: u32 = 129;
pub(crate) const SKINNED_MESH_RENDERER: u32 = 137;
pub(crate) const BUILD_SETTINGS: u32 = 141;
pub(crate) const LIGHTMAP_SETTINGS: u32 = 157;
pub(crate) const PARTICLE_SYSTEM: u32 = 198;
pub(crate) const PARTICLE_SYSTEM_RENDERER: u32 = 199;
pub(crate) const LOD_GROUP: u32 = 205;
pub(crate) const SPRITE_RENDERER: u32 = 212;
pub(crate) const SPRITE: u32 = 213;
pub(crate) const REFLECTION_PROBE: u32 = 215;
pub(crate) const CANVAS_RENDERER: u32 = 222;
pub(crate) const CANVAS: u32 = 223;
pub(crate) const RECT_TRANSFORM: u32 = 224;
pub(crate) const CANVAS_GROUP: u32 = 225;
pub(crate) const PREFAB_INSTANCE: u32 = 1001;
pub(crate) const EDITOR_BUILD_SETTINGS: u32 = 1045;
pub(crate) const ANIMATOR_STATE: u32 = 1102;
pub(crate) const ANIMATOR_STATE_MACHINE: u32 = 1107;
pub(crate) const SPRITE_ATLAS: u32 = 687_078_895;
pub(crate) const SCENE_ROOTS: u32 = 1_660_057_539;
pub(crate) const TILEMAP: u32 = 1_839_735_485;

/// The ID of an asset's main object is its class ID times this. Before 2019.1, so was that of any
/// part of a model, plus a counter.
pub(crate) const IDS_PER_CLASS: i64 = 100_000;

/// Whether the hierarchy is made of such blocks, and so needs all of them.
pub(crate) fn is_structure(class_id: u32) -> bool {
    matches!(class_id, GAME_OBJECT | TRANSFORM | RECT_TRANSFORM | PREFAB_INSTANCE | SCENE_ROOTS)
}

#[derive(Clone, Copy)]
pub(crate) struct BuiltinClass {
    pub(crate) name: &'static str,
    pub(crate) is_component: bool,
    base: Option<u32>,
}

/// Columns: ID, name, 1 for a component, and then the ID of its base class.
const TABLE: &str = include_str!("classes.tsv");

static CLASSES: LazyLock<HashMap<u32, BuiltinClass>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut columns = line.split('\t');
        let (id, name) = (columns.next()?.parse().ok()?, columns.next()?);
        let (is_component, base) = (columns.next()? == "1", columns.next());
        Some((id, BuiltinClass { name, is_component, base: base.and_then(|id| id.parse().ok()) }))
    };
    TABLE.lines().filter_map(row).collect()
});

pub(crate) fn by_id(class_id: u32) -> Option<BuiltinClass> {
    CLASSES.get(&class_id).copied()
}

/// That of [`by_id`], for a caller that asks it of every block.
#[inline]
pub(crate) fn name(class_id: u32) -> Option<&'static str> {
    static COMMON: LazyLock<[Option<&str>; 256]> =
        LazyLock::new(|| std::array::from_fn(|id| Some(by_id(id as u32)?.name)));
    COMMON.get(class_id as usize).map_or_else(|| Some(by_id(class_id)?.name), |&name| name)
}

/// The name of a component's class, and those of its bases up to `Component`.
pub(crate) fn lineage(class_id: u32) -> impl Iterator<Item = &'static str> {
    std::iter::successors(by_id(class_id), |class| by_id(class.base?)).map(|class| class.name)
}

pub(crate) fn is_component(name: &str) -> bool {
    CLASSES.values().any(|class| class.is_component && class.name == name)
}

/// The classes whose names Unity writes, or once wrote, on the type line of other classes.
const LENT_NAMES: &str = "Object EditorExtension NamedObject Component Behaviour AudioBehaviour \
    Renderer Collider Collider2D Joint Joint2D Cloth GameManager LevelGameManager \
    GlobalGameManager Texture Motion RuntimeAnimatorController SpriteAtlas AssetImporter Prefab \
    AvatarMask AudioMixer UIRenderer";

/// Whether a block of this class has the type line of another. Classes have been renamed, so a
/// name that none has today proves nothing.
pub(crate) fn contradicts(class_id: u32, type_name: &str) -> bool {
    static OWN_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let names = CLASSES.values().map(|class| class.name);
        names.filter(|&name| LENT_NAMES.split(' ').all(|lent| lent != name)).collect()
    });
    by_id(class_id).is_some_and(|class| class.name != type_name) && OWN_NAMES.contains(type_name)
}
