//! Blocks as Unity writes them, for fixtures that fit in a test.
//!
//! An object with the ID `n` has the transform `n + 1`, and components from `n + 2` on.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fmt::{self, Display, Write};

use crate::support::{PREAMBLE, guid};

/// A right angle about y, which takes +z to +x and +x to -z.
pub const QUARTER_TURN: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

/// The ID by which outer files know `inner`, an object of the source of `instance`.
pub fn nested(instance: i64, inner: i64) -> i64 {
    (instance ^ inner) & i64::MAX
}

/// The ID that Unity's importer derives from `key`, such as `Mesh->Seat`.
pub fn imported(key: &str) -> i64 {
    xxhash_rust::xxh64::xxh64(format!("Type:{key}0").as_bytes(), 0) as i64
}

/// An ASCII FBX file in centimetres. Each node has the number of its parent, counted from 1, a
/// name, a position, and a triangle that reaches from the origin to (100, 200, 300).
pub fn fbx(nodes: &[(usize, &str, [i32; 3])]) -> String {
    let (mut objects, mut links) = (String::new(), String::new());
    for (id, (parent, name, [x, y, z])) in (1..).zip(nodes) {
        let mesh = id + 1000;
        objects += &format!(
            "Model: {id}, \"Model::{name}\", \"Mesh\" {{\nProperties70: {{\n\
             P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{x},{y},{z}\n}}\n}}\n\
             Geometry: {mesh}, \"Geometry::\", \"Mesh\" {{\n\
             Vertices: *9 {{\na: 0,0,0,100,0,0,0,200,300\n}}\n\
             PolygonVertexIndex: *3 {{\na: 0,1,-3\n}}\n}}\n"
        );
        links += &format!("C: \"OO\",{id},{parent}\nC: \"OO\",{mesh},{id}\n");
    }
    format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n\
         Objects: {{\n{objects}}}\nConnections: {{\n{links}}}\n"
    )
}

pub fn reference(id: i64, asset: &str) -> String {
    format!("{{fileID: {id}, guid: {}, type: 3}}", guid(asset))
}

fn list(indent: &str, key: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("\n{indent}- {item}")).collect();
    format!("{indent}{key}:{}\n", if items.is_empty() { " []" } else { &items })
}

/// A component block. `fields` are lines without their two spaces of indentation.
pub fn component(id: i64, object: i64, class: &str, fields: &str) -> String {
    let table = include_str!("../../src/unity/classes.tsv").lines();
    let mut rows = table.map(|row| row.split('\t').collect::<Vec<_>>());
    let class_id = rows.find(|row| row[1] == class).unwrap()[0];
    let mut block =
        format!("--- !u!{class_id} &{id}\n{class}:\n  m_GameObject: {{fileID: {object}}}\n");
    fields.lines().for_each(|line| writeln!(block, "  {line}").unwrap());
    block
}

/// The first fields of a MonoBehaviour of the script `asset`.
pub fn script(asset: &str) -> String {
    format!("m_Enabled: 1\nm_Script: {}\nm_Name: \n", reference(11_500_000, asset))
}

pub fn scene_roots(roots: &[i64]) -> String {
    let roots = list("  ", "m_Roots", roots.iter().map(|id| format!("{{fileID: {id}}}")));
    format!("--- !u!1660057539 &9223372036854775807\nSceneRoots:\n{roots}")
}

/// A GameObject with its transform and components.
#[derive(Clone, Default)]
pub struct Object {
    id: i64,
    name: String,
    father: i64,
    children: Vec<i64>,
    order: Option<i32>,
    position: [f32; 3],
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
    inactive: bool,
    components: Vec<(String, String)>,
}

pub fn object(id: i64, name: &str) -> Object {
    Object { id, name: name.into(), ..Object::default() }
}

impl Object {
    pub fn under(self, father: i64) -> Self {
        Self { father, ..self }
    }

    pub fn children(self, transforms: &[i64]) -> Self {
        Self { children: transforms.to_vec(), ..self }
    }

    pub fn order(self, order: i32) -> Self {
        Self { order: Some(order), ..self }
    }

    pub fn at(self, position: [f32; 3]) -> Self {
        Self { position, ..self }
    }

    pub fn turned(self, rotation: [f32; 4]) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    pub fn scaled(self, scale: [f32; 3]) -> Self {
        Self { scale: Some(scale), ..self }
    }

    pub fn inactive(self) -> Self {
        Self { inactive: true, ..self }
    }

    pub fn with(mut self, class: &str, fields: &str) -> Self {
        self.components.push((class.into(), fields.into()));
        self
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, name, father, position: [x, y, z], .. } = self;
        let ids = (id + 1..).take(1 + self.components.len());
        let components =
            list("  ", "m_Component", ids.map(|id| format!("component: {{fileID: {id}}}")));
        write!(f, "--- !u!1 &{id}\nGameObject:\n{components}  m_Layer: 0\n  m_Name: {name}\n")?;
        writeln!(f, "  m_TagString: Untagged\n  m_IsActive: {}", u8::from(!self.inactive))?;
        let [i, j, k, w] = self.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        let [wide, high, deep] = self.scale.unwrap_or([1.0; 3]);
        let children =
            list("", "m_Children", self.children.iter().map(|id| format!("{{fileID: {id}}}")));
        let order = self.order.map(|order| format!("m_RootOrder: {order}")).unwrap_or_default();
        let fields = format!(
            "m_LocalRotation: {{x: {i}, y: {j}, z: {k}, w: {w}}}\nm_LocalPosition: {{x: {x}, y: {y}, z: {z}}}\n\
             m_LocalScale: {{x: {wide}, y: {high}, z: {deep}}}\n{children}m_Father: {{fileID: {father}}}\n{order}"
        );
        f.write_str(&component(id + 1, *id, "Transform", &fields))?;
        let mut components = (id + 2..).zip(&self.components);
        components
            .try_for_each(|(own, (class, fields))| f.write_str(&component(own, *id, class, fields)))
    }
}

/// A prefab instance with its stripped blocks.
#[derive(Clone, Default)]
pub struct Instance {
    id: i64,
    source: String,
    parent: i64,
    /// Overrides, removed components, removed objects, added objects and added components.
    lists: [Vec<String>; 5],
    stripped: String,
    is_modern: bool,
}

pub fn instance(id: i64, source: &str) -> Instance {
    Instance { id, source: source.into(), ..Instance::default() }
}

impl Instance {
    pub fn under(self, parent: i64) -> Self {
        Self { parent, ..self }
    }

    /// Writes all five lists, also if they are empty.
    pub fn modern(self) -> Self {
        Self { is_modern: true, ..self }
    }

    pub fn set(self, target: i64, path: &str, value: impl Display) -> Self {
        self.modify(target, path, value, "{fileID: 0}")
    }

    pub fn point(self, target: i64, path: &str, reference: &str) -> Self {
        self.modify(target, path, "", reference)
    }

    pub fn remove_component(self, target: i64) -> Self {
        self.push(1, target, |target| target)
    }

    pub fn remove_object(self, target: i64) -> Self {
        self.push(2, target, |target| target)
    }

    /// An entry of `m_AddedGameObjects`, between two transforms.
    pub fn add_object(self, target: i64, index: i32, added: i64) -> Self {
        self.push(3, target, |target| addition(&target, index, added))
    }

    pub fn add_component(self, target: i64, index: i32, added: i64) -> Self {
        self.push(4, target, |target| addition(&target, index, added))
    }

    /// A stripped Transform with the ID `id`, standing in for `target`.
    pub fn transform(self, id: i64, target: i64) -> Self {
        self.strip("4", "Transform", id, target)
    }

    pub fn game_object(self, id: i64, target: i64) -> Self {
        self.strip("1", "GameObject", id, target)
    }

    fn modify(self, target: i64, path: &str, value: impl Display, object: &str) -> Self {
        self.push(0, target, |target| {
            format!("target: {target}\n      propertyPath: {path}\n      value: {value}\n      objectReference: {object}")
        })
    }

    fn push(mut self, list: usize, target: i64, item: impl FnOnce(String) -> String) -> Self {
        self.lists[list].push(item(reference(target, &self.source)));
        self
    }

    fn strip(mut self, class_id: &str, class: &str, id: i64, target: i64) -> Self {
        self.stripped += &format!(
            "--- !u!{class_id} &{id} stripped\n{class}:\n  m_CorrespondingSourceObject: {}\n  m_PrefabInstance: {{fileID: {}}}\n",
            reference(target, &self.source),
            self.id,
        );
        self
    }
}

fn addition(target: &str, index: i32, added: i64) -> String {
    format!(
        "targetCorrespondingSourceObject: {target}\n      insertIndex: {index}\n      addedObject: {{fileID: {added}}}"
    )
}

impl Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, parent, .. } = self;
        write!(
            f,
            "--- !u!1001 &{id}\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: {parent}}}\n"
        )?;
        let keys = [
            "m_Modifications",
            "m_RemovedComponents",
            "m_RemovedGameObjects",
            "m_AddedGameObjects",
            "m_AddedComponents",
        ];
        // The last three came with Unity 2022.2.
        let written =
            if !self.is_modern && self.lists[2..].iter().all(Vec::is_empty) { 2 } else { 5 };
        for (key, items) in keys.iter().zip(&self.lists).take(written) {
            f.write_str(&list("    ", key, items.iter().cloned()))?;
        }
        write!(f, "  m_SourcePrefab: {}\n{}", reference(100_100_000, &self.source), self.stripped)
    }
}

/// A block that is on no object, such as an asset's main one.
pub fn loose(id: i64, class: &str, fields: &str) -> String {
    component(id, 0, class, fields).replacen("  m_GameObject: {fileID: 0}\n", "", 1)
}

/// A material with a texture asset in each slot.
pub fn material(shader: &str, slots: &[(&str, &str)]) -> String {
    let slot = |(name, texture): &(&str, &str)| {
        format!("  - {name}:\n      m_Texture: {}\n", reference(2_800_000, texture))
    };
    let slots: String = slots.iter().map(slot).collect();
    loose(
        2_100_000,
        "Material",
        &format!("m_Shader: {shader}\nm_SavedProperties:\n  m_TexEnvs:\n{slots}"),
    )
}

pub const STANDARD_SHADER: &str = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";

/// The file of the build settings, with scenes below `Assets` and whether each is enabled.
pub fn build_settings(scenes: &[(&str, bool)]) -> String {
    let entry = |&(name, enabled): &(&str, bool)| {
        format!("- enabled: {}\n  path: Assets/{name}\n  guid: {}\n", u8::from(enabled), guid(name))
    };
    let scenes: String = scenes.iter().map(entry).collect();
    PREAMBLE.to_owned() + &loose(1, "EditorBuildSettings", &format!("m_Scenes:\n{scenes}"))
}

/// A listener of a UnityEvent that takes no argument, as Unity 5 to 2019 write it.
pub fn listener(target: &str, method: &str) -> String {
    format!(
        "m_Target: {target}\nm_MethodName: {method}\nm_Mode: 1\nm_Arguments:\n  \
         m_ObjectArgument: {{fileID: 0}}\n  m_IntArgument: 0\n  m_FloatArgument: 0\n  \
         m_StringArgument: \n  m_BoolArgument: 0\nm_CallState: 2"
    )
}

/// The field `key`, which is a UnityEvent.
pub fn event(key: &str, listeners: &[String]) -> String {
    let items = listeners.iter().map(|item| item.replace('\n', "\n      "));
    format!("{key}:\n  m_PersistentCalls:\n{}", list("    ", "m_Calls", items))
}

/// The path by which an override names a field of one of the event's listeners.
pub fn in_listener(event: &str, index: usize, field: &str) -> String {
    format!("{event}.m_PersistentCalls.m_Calls.Array.data[{index}].{field}")
}
