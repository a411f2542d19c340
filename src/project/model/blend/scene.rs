//! The objects of a `.blend` file, as they arrive in the FBX file that Unity has Blender export.

use foldhash::HashMap;
use ufbx::{Quat, RotationOrder, Transform, Vec3};

use super::blocks::{self, BlendFile, FileBlock, invalid};
use super::dna::{Dna, DnaValue};
use crate::base::Result;
use crate::project::model::meta::Settings;
use crate::project::model::outline::{NodeRole, Outline, OutlineNode, node_name, unconfirmed};
use crate::project::model::pose::{ABOUT_X, ABOUT_Y, from_z_up, placement};

/// Older versions keep animation and rotation in other ways.
const OLDEST_VERSION: u32 = 250;
/// Blender 2.80 brought view layers, and Unity calls another exporter from there on.
const NEW_EXPORTER: u32 = 280;

/// How far scales that were meant to be equal can differ.
const ROUNDING: f64 = 1e-5;

/// Of `Object.rotmode`.
const EULER_XYZ: u64 = 1;
/// Of `Object.transflag`: it has copies for frames, of a collection, or for particles.
const INSTANCES: u64 = 1 << 3 | 1 << 8 | 1 << 11;
/// Of `Object.restrictflag`.
const DISABLED: u64 = 1;
/// Of `Base.flag`.
const ENABLED: u64 = 1 << 6;
const HIDDEN: u64 = 1 << 8;

pub(in crate::project::model) fn read(bytes: &[u8], settings: &Settings<'_>) -> Result<Outline> {
    let file = &BlendFile::read(bytes)?;
    if file.header.version < OLDEST_VERSION {
        return Err(unconfirmed("the file is from a Blender before 2.50"));
    }
    let dna = file.all(blocks::DNA).next().and_then(|dna| Dna::read(&dna.bytes, file.header));
    let dna = &dna.ok_or_else(|| invalid("the description of its structs is damaged"))?;
    let scene = Scene::current(file, dna)?;
    let mut outline = Outline::new(true);
    for object in file.all(blocks::OBJECT) {
        outline.add(0, scene.node(object, settings)?)?;
    }
    if outline.nodes.len() == 1 {
        return Err(unconfirmed("the file has no objects"));
    }
    Ok(outline)
}

struct Scene<'f> {
    file: &'f BlendFile,
    dna: &'f Dna<'f>,
    is_new: bool,
    view_layers: usize,
    /// For each object's address, how many view layers show it. `None` if the file has no scene.
    shown: Option<HashMap<u64, usize>>,
}

impl<'f> Scene<'f> {
    /// The scene that the file opens with.
    fn current(file: &'f BlendFile, dna: &'f Dna<'f>) -> Result<Self> {
        for link in file.all(blocks::LINK).filter_map(|link| dna.value(link).text("name")) {
            if let Some((b"OB" | b"GR" | b"SC", name)) = link.split_first_chunk() {
                let name = String::from_utf8_lossy(name);
                return Err(unconfirmed(&format!("`{name}` is linked from another file")));
            }
        }
        let globals = file.all(blocks::GLOBALS).next().map(|block| dna.value(block));
        let named = globals.and_then(|globals| file.at(globals.number("curscene")?));
        let block = named.or_else(|| file.all(blocks::SCENE).next());
        if let Some(scene) = block.map(|block| dna.value(block)) {
            if scene.has("unit.system") && scene.floats("unit.scale_length") != Some([1.0]) {
                return Err(unconfirmed("the scene's unit scale is not 1"));
            } else if scene.has("set") {
                return Err(unconfirmed("the scene has a background scene"));
            }
        }
        let is_new = file.header.version >= NEW_EXPORTER;
        let (mut view_layers, mut shown) = (0, HashMap::default());
        for part in block.iter().flat_map(|block| &block.owned).map(|part| dna.value(part)) {
            let is_shown = |flags| !is_new || flags & (ENABLED | HIDDEN) == ENABLED;
            match part.type_name {
                "ViewLayer" => view_layers += 1,
                "Base" if part.number("flag").is_none_or(is_shown) => {
                    *shown.entry(part.number("object").unwrap_or(0)).or_default() += 1;
                }
                _ => {}
            }
        }
        let (view_layers, shown) = (view_layers.max(1), block.map(|_| shown));
        Ok(Self { file, dna, is_new, view_layers, shown })
    }

    fn node(&self, block: &'f FileBlock, settings: &Settings<'_>) -> Result<OutlineNode> {
        let object = self.dna.value(block);
        let name = object.text("id.name").and_then(|name| name.strip_prefix(b"OB"));
        let (Some(name), Some(kind), [Some(loc), Some(rot), Some(size)]) =
            (name, object.number("type"), ["loc", "rot", "size"].map(|key| object.floats(key)))
        else {
            return Err(invalid("an object lacks its name, type or transform"));
        };
        let name = node_name(&String::from_utf8_lossy(name));
        let refuse = |what: &str| unconfirmed(&format!("object `{name}` {what}"));
        let (role, data) = self.content(object, kind).map_err(refuse)?;
        if let Some(what) = self.obstacle(block, data, role, size) {
            return Err(refuse(what));
        }
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        if !self.is_new && !name.chars().all(is_plain) {
            return Err(refuse("has a name that a Blender before 2.80 may respell"));
        }
        let name = if self.is_new { name } else { name.replace('.', "_") };
        let local = exported(loc, rot, size, role);
        // With more slots, the faces decide, and modifiers can change those.
        let has_one_material = object.number("totcol").is_some_and(|slots| slots <= 1);
        Ok(OutlineNode {
            placement: placement(&local, role, settings.global_scale, settings),
            submeshes: (role == NodeRole::Mesh && has_one_material).then_some(1),
            ..OutlineNode::new(name, role)
        })
    }

    /// What an object of this `type` becomes, and its mesh, text, light or camera.
    fn content(
        &self,
        object: DnaValue<'f>,
        kind: u64,
    ) -> Result<(NodeRole, Option<DnaValue<'f>>), &'static str> {
        let (role, code) = match kind {
            0 => return Ok((NodeRole::Empty, None)),
            1 => (NodeRole::Mesh, blocks::MESH),
            4 => (NodeRole::Mesh, blocks::CURVE),
            10 if self.is_new => (NodeRole::Light, blocks::LIGHT),
            11 if self.is_new => (NodeRole::Camera, blocks::CAMERA),
            10 | 11 => return Err("is a light or camera of a Blender before 2.80"),
            2 => return Err("is a curve"),
            25 => return Err("is an armature"),
            _ => return Err("is no mesh, text, empty, light or camera"),
        };
        match object.number("data").and_then(|address| self.file.at(address)) {
            Some(data) if data.code == code => Ok((role, Some(self.dna.value(data)))),
            None if role == NodeRole::Mesh && !object.has("data") => Ok((role, None)),
            _ => Err("has data that the file does not hold"),
        }
    }

    /// Why the object's own fields may not tell what Unity gets.
    fn obstacle(
        &self,
        block: &'f FileBlock,
        data: Option<DnaValue<'f>>,
        role: NodeRole,
        size: [f64; 3],
    ) -> Option<&'static str> {
        let object = self.dna.value(block);
        let owned = || block.owned.iter().map(|part| self.dna.value(part));
        let owns = |type_name| owned().any(|part| part.type_name == type_name);
        let has_flag = |key, flags| object.number(key).is_some_and(|found| found & flags != 0);
        let is_shown = |shown: &HashMap<_, _>| shown.get(&block.address) == Some(&self.view_layers);
        let is_idle = |part: DnaValue<'_>| {
            part.type_name == "AnimData"
                && !["action", "nla_tracks", "drivers"].iter().any(|key| part.has(key))
        };
        let is_stretched = object.floats("dscale").is_some_and(|scale| scale != [1.0; 3]);
        let is_aimed = matches!(role, NodeRole::Light | NodeRole::Camera);
        let is_even = size.iter().all(|axis| (axis / size[0].abs() - 1.0).abs() < ROUNDING);
        let is_in_sight = self.shown.as_ref().is_none_or(is_shown);
        [
            (object.has("parent"), "has a parent"),
            (!is_in_sight || has_flag("restrictflag", DISABLED), "is hidden or outside the scene"),
            (object.has("adt") && !owned().any(is_idle), "is animated"),
            (object.has("constraints") || object.has("track"), "has a constraint"),
            (object.has("rigidbody_object"), "is a rigid body"),
            (has_flag("transflag", INSTANCES), "is an instance of other objects"),
            (object.has("particlesystem"), "has particles"),
            (owns("NodesModifierData"), "has geometry nodes"),
            (data.is_some_and(|data| data.has("key")), "has shape keys"),
            (data.is_some_and(has_no_faces), "has no faces"),
            (
                object.number("rotmode").is_some_and(|mode| mode != EULER_XYZ),
                "has another rotation mode than XYZ Euler",
            ),
            (object.has("dloc") || object.has("drot") || is_stretched, "has a delta transform"),
            (size.contains(&0.0), "has a scale of zero"),
            (is_aimed && !is_even, "is a stretched light or camera"),
        ]
        .into_iter()
        .find_map(|(applies, what)| applies.then_some(what))
    }
}

/// Before Blender 2.63, `totface` counted them.
fn has_no_faces(mesh: DnaValue<'_>) -> bool {
    mesh.number("totpoly") == Some(0) && !mesh.has("totface")
}

/// The transform that Blender's exporter writes. It goes through a matrix, so a mirrored object
/// comes out with all three scales negative.
fn exported(loc: [f64; 3], rot: [f64; 3], size: [f64; 3], role: NodeRole) -> Transform {
    let vector = |[x, y, z]: [f64; 3]| Vec3 { x, y, z };
    let sign = size.iter().product::<f64>().signum();
    let euler = ufbx::euler_to_quat(vector(rot.map(f64::to_degrees)), RotationOrder::Xyz);
    let [x, y, z, w] = match size.map(|axis| axis * sign > 0.0) {
        [true, true, true] => [0.0, 0.0, 0.0, 1.0],
        // Flipping two axes is half a turn about the third.
        [x, y, z] => [x, y, z, false].map(f64::from),
    };
    // Blender's lights and cameras face -Z.
    let turn = match role {
        NodeRole::Light => ABOUT_X,
        NodeRole::Camera => ABOUT_Y,
        _ => Quat { x, y, z, w },
    };
    from_z_up(&Transform {
        translation: vector(loc),
        rotation: ufbx::quat_mul(euler, turn),
        scale: vector(size.map(|axis| axis.copysign(sign))),
    })
}
