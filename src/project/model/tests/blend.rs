use std::f64::consts::FRAC_PI_2;
use std::io::Write;

use flate2::write::GzEncoder;

use super::support::*;
use crate::base::{ErrorKind, Result};
use crate::project::model::{Model, ModelFormat};

/// Blender 5.0 wrote it, with zstd. `Crate.001` is at (1, 2, 3) with a scale of (1, 2, 4), `Camera`
/// looks along +Y from (0, -5, 0), and `Lamp` looks down from (0, 0, 6).
const STAGE: &[u8] = include_bytes!("../../../../testdata/models/Stage.blend");

const PRIMITIVES: [(&str, usize); 4] = [("char", 1), ("short", 2), ("float", 4), ("void", 0)];
/// A few of Blender's structs, with a few of their fields.
const STRUCTS: [(&str, &str); 7] = [
    ("ID", "void *next, void (*free)(), char name[16]"),
    (
        "Object",
        "ID id, short type, float mat[2][3], float loc[3], float rot[3], float size[3], \
         short rotmode, short transflag, char restrictflag, short totcol, float dloc[3], \
         void *data, void *parent, void *adt, void *constraints",
    ),
    ("Mesh", "void *key, short totpoly"),
    ("Unit", "char system, float scale_length"),
    ("Scene", "Unit unit"),
    ("Base", "void *object, short flag"),
    ("NodesModifierData", "short mode"),
];
const MESH: f64 = 900.0;
const CUBE: [(&str, &[f64]); 4] =
    [("type", &[1.0]), ("size", &[1.0; 3]), ("rotmode", &[1.0]), ("data", &[MESH])];

type FieldValues<'a> = &'a [(&'a str, &'a [f64])];

/// Writes a file as the Blender with this header would.
struct Blend {
    header: &'static str,
    blocks: Vec<u8>,
}

fn fields(of: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let all = STRUCTS.iter().find(|(name, _)| *name == of).unwrap().1;
    all.split(", ").map(|field| field.split_once(' ').unwrap())
}

impl Blend {
    fn new(header: &'static str) -> Self {
        Self { header, blocks: Vec::new() }.block("ME", MESH, "Mesh", "", &[("totpoly", &[6.0])])
    }

    fn number(&self, number: usize, len: usize) -> Vec<u8> {
        match self.header.contains('V') {
            true => (number as u64).to_be_bytes()[8 - len..].to_vec(),
            false => (number as u64).to_le_bytes()[..len].to_vec(),
        }
    }

    fn pointer(&self, address: f64) -> Vec<u8> {
        self.number(address as usize, if self.header.contains('_') { 4 } else { 8 })
    }

    /// A struct. The fields that `values` does not name are zero.
    fn encode(&self, of: &str, name: &str, values: FieldValues<'_>) -> Vec<u8> {
        let field = |(of, declared): (&str, &str)| -> Vec<u8> {
            let mut parts = declared.trim_matches(['*', ']']).split(['[', ']']);
            let key = parts.next().unwrap();
            let count: usize = parts.filter_map(|len| len.parse::<usize>().ok()).product();
            let given = values.iter().rfind(|(name, _)| *name == key).map_or(&[][..], |it| it.1);
            let item = |at: usize| match (of, given.get(at).copied().unwrap_or(0.0)) {
                _ if key == "name" => vec![name.as_bytes().get(at).copied().unwrap_or(0)],
                ("char", value) => vec![value as u8],
                ("short", value) => self.number(value as usize, 2),
                ("float", value) => self.number((value as f32).to_bits() as usize, 4),
                ("void", address) => self.pointer(address),
                _ => self.encode(of, name, values),
            };
            (0..count).flat_map(item).collect()
        };
        fields(of).flat_map(field).collect()
    }

    fn raw(mut self, code: &str, address: f64, layout: usize, bytes: &[u8]) -> Self {
        let code = match self.header.contains('V') {
            true => format!("{code:\0>4}"),
            false => format!("{code:\0<4}"),
        };
        let (address, layout) = (self.pointer(address), self.number(layout, 4));
        let head = match self.header.contains("17-01") {
            true => [layout, address, self.number(bytes.len(), 8), self.number(1, 8)],
            false => [self.number(bytes.len(), 4), address, layout, self.number(1, 4)],
        };
        self.blocks.extend([code.as_bytes(), &head.concat(), bytes].concat());
        self
    }

    fn block(
        self,
        code: &str,
        address: f64,
        of: &str,
        name: &str,
        values: FieldValues<'_>,
    ) -> Self {
        let bytes = self.encode(of, name, values);
        self.raw(code, address, STRUCTS.iter().position(|it| it.0 == of).unwrap(), &bytes)
    }

    /// A cube at address 1, but for the `changes`.
    fn object(self, name: &str, changes: FieldValues<'_>) -> Self {
        self.block("OB", 1.0, "Object", &format!("OB{name}"), &[&CUBE, changes].concat())
    }

    fn finish(self) -> Vec<u8> {
        let structs = STRUCTS.map(|(name, _)| (name, self.encode(name, "", &[]).len()));
        let types = [&PRIMITIVES[..], &structs].concat();
        let names: Vec<_> = STRUCTS.iter().flat_map(|it| fields(it.0)).map(|it| it.1).collect();
        let short = |number| self.number(number, 2);
        let type_of = |name| short(types.iter().position(|it| it.0 == name).unwrap());
        let strings = |all: &[&str]| [self.number(all.len(), 4), (all.join("\0") + "\0").into()];
        let mut layouts = self.number(STRUCTS.len(), 4);
        for (name, _) in STRUCTS {
            layouts.extend([type_of(name), short(fields(name).count())].concat());
            for (of, declared) in fields(name) {
                let declared = names.iter().position(|&name| name == declared).unwrap();
                layouts.extend([type_of(of), short(declared)].concat());
            }
        }
        let mut dna = Vec::new();
        for (tag, section) in [
            ("SDNANAME", strings(&names).concat()),
            ("TYPE", strings(&types.iter().map(|it| it.0).collect::<Vec<_>>()).concat()),
            ("TLEN", types.iter().flat_map(|it| short(it.1)).collect()),
            ("STRC", layouts),
        ] {
            dna.resize(dna.len().next_multiple_of(4), 0);
            dna.extend([tag.as_bytes(), &section].concat());
        }
        let Self { header, blocks } = self.raw("DNA1", 0.0, 0, &dna).raw("ENDB", 0.0, 0, &[]);
        [b"BLENDER", header.as_bytes(), &blocks].concat()
    }
}

fn read(file: Blend, settings: &str) -> Result<Model> {
    nodes_of(ModelFormat::Blend, &file.finish(), settings)
}

fn cube(changes: FieldValues<'_>) -> Blend {
    Blend::new("-v293").object("Arm", changes)
}

#[test]
fn a_file_that_blender_wrote_has_its_mesh_light_and_camera() {
    let settings = "  meshes:\n    importCameras: 1\n    importLights: 1\n";
    let model = nodes_of(ModelFormat::Blend, STAGE, settings).unwrap();
    assert_eq!(tree(&model), "File(Camera,Crate.001,Lamp)");
    let added = [1, 2, 3].map(|at| classes(&model.nodes[at])[1]);
    assert_eq!(added, ["Camera", "MeshFilter", "Light"]);
    assert_pose(&model.nodes[1], [0.0, 0.0, 5.0], [0.0, 1.0, 0.0, 0.0]);
    assert_pose(&model.nodes[2], [-1.0, 3.0, -2.0], [-HALF, 0.0, 0.0, HALF]);
    assert_pose(&model.nodes[3], [0.0, 6.0, 0.0], [HALF, 0.0, 0.0, HALF]);
    assert_eq!(model.nodes[2].placement.scale(), Some([1.0, 2.0, 4.0]));
    assert_eq!(model.nodes[2].submeshes, Some(1));

    let model = nodes_of(ModelFormat::Blend, STAGE, "").unwrap();
    assert_eq!([1, 3].map(|at| classes(&model.nodes[at])), [["Transform"]; 2]);
    assert_pose(&model.nodes[1], [0.0, 0.0, 5.0], [0.0, -HALF, 0.0, HALF]);
    assert_pose(&model.nodes[3], [0.0, 6.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn every_header_and_packing_gives_the_same_objects() {
    let moved: FieldValues<'_> =
        &[("loc", &[1.0, 2.0, 3.0]), ("rot", &[FRAC_PI_2, 0.0, FRAC_PI_2])];
    for header in ["_v280", "_V280", "-v402", "-V402", "17-01v0500"] {
        let file = Blend::new(header).object("B.001", moved).object("A", &[("type", &[0.0])]);
        let plain = file.finish();
        let mut gzip = GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(&plain).unwrap();
        // Blender writes many frames.
        let frames = plain.chunks(100).flat_map(|part| zstd::encode_all(part, 1).unwrap());
        for bytes in [&plain, &gzip.finish().unwrap(), &frames.collect()] {
            let model = nodes_of(ModelFormat::Blend, bytes, "  meshes:\n    globalScale: 2\n");
            let model = model.unwrap();
            assert_eq!(tree(&model), "File(A,B.001)", "{header}");
            assert_eq!(classes(&model.nodes[1]), ["Transform"]);
            assert_pose(&model.nodes[2], [-2.0, 6.0, -4.0], [0.0, -HALF, 0.0, HALF]);
        }
    }
}

#[test]
fn before_2_80_a_dot_becomes_an_underscore() {
    let old = |name, changes| read(Blend::new("-v279").object(name, changes).object("Z", &[]), "");
    assert_eq!(tree(&old("Cube.001", &[]).unwrap()), "File(Cube_001,Z)");
    assert_fails(old("Big Cube", &[]), ErrorKind::Foreign, "may respell");
    assert_fails(old("Sun", &[("type", &[10.0])]), ErrorKind::Foreign, "before 2.80");
}

#[test]
fn a_mirrored_object_has_three_negative_scales() {
    let node = |size: &[f64]| read(cube(&[("size", size)]), "").unwrap().nodes.remove(0);
    let (once, twice) = (node(&[-1.0, 2.0, 3.0]), node(&[1.0, -2.0, -3.0]));
    assert_eq!(once.placement.scale(), Some([-1.0, -2.0, -3.0]));
    assert_eq!(twice.placement.scale(), Some([1.0, 2.0, 3.0]));
    for node in [once, twice] {
        assert_pose(&node, [0.0; 3], [HALF, 0.0, 0.0, HALF]);
    }
}

#[test]
fn slots_do_not_tell_the_number_of_submeshes() {
    assert_eq!(read(cube(&[("totcol", &[2.0])]), "").unwrap().nodes[0].submeshes, None);
}

#[test]
fn what_has_no_confirmed_rule_is_named() {
    let with = |key, value| cube(&[(key, &[value])]);
    let mesh = |values| with("data", 5.0).block("ME", 5.0, "Mesh", "", values);
    let scene = |values| cube(&[]).block("SC", 2.0, "Scene", "", values);
    let based =
        |flag| scene(&[]).block("DATA", 3.0, "Base", "", &[("object", &[1.0]), ("flag", &[flag])]);
    assert_eq!(tree(&read(based(64.0), "").unwrap()), "File");
    for (file, cause) in [
        (with("parent", 7.0), "object `Arm` has a parent"),
        (with("type", 2.0), "is a curve"),
        (with("type", 25.0), "is an armature"),
        (with("type", 22.0), "is no mesh"),
        (with("type", 11.0), "has data that the file does not hold"),
        (with("rotmode", 0.0), "rotation mode"),
        (with("transflag", 256.0), "is an instance"),
        (with("restrictflag", 1.0), "is hidden"),
        (with("dloc", 1.0), "delta transform"),
        (with("size", 1.0), "scale of zero"),
        (with("adt", 7.0), "is animated"),
        (with("constraints", 7.0), "has a constraint"),
        (mesh(&[("key", &[7.0])]), "has shape keys"),
        (mesh(&[]), "has no faces"),
        (cube(&[]).block("DATA", 7.0, "NodesModifierData", "", &[]), "has geometry nodes"),
        (cube(&[]).block("ID", 7.0, "ID", "GRTrees", &[]), "`Trees` is linked"),
        (scene(&[]), "outside the scene"),
        (based(64.0 + 256.0), "is hidden"),
        (scene(&[("system", &[1.0]), ("scale_length", &[0.01])]), "unit scale"),
        (Blend::new("-v293"), "no objects"),
        (Blend::new("_v249"), "before 2.50"),
        (Blend::new("18-02v0600"), "unknown Blender"),
    ] {
        assert_fails(read(file, ""), ErrorKind::Foreign, cause);
    }
    for (settings, cause) in [
        ("  meshes:\n    bakeAxisConversion: 1\n", "bakeAxisConversion"),
        ("  fileIDToRecycleName:\n    100002: Arm_MeshPart0\n", "was split"),
    ] {
        assert_fails(read(cube(&[]), settings), ErrorKind::Foreign, cause);
    }
}

#[test]
fn a_length_is_not_believed() {
    let claiming = |code: &[u8], len: u64| {
        let file = [b"BLENDER17-01v0500", code, &[0; 12], &len.to_le_bytes(), &[0; 8]].concat();
        nodes_of(ModelFormat::Blend, &file, "")
    };
    assert_fails(claiming(b"DATA", u64::MAX), ErrorKind::Limit, "unpacks to over 4 GiB");
    assert_fails(claiming(b"DATA", 1 << 30), ErrorKind::Malformed, "cut short");
    assert_fails(claiming(b"OB\0\0", 1 << 30), ErrorKind::Malformed, "too long");

    let large = Blend::new("-v293").raw("OB", 1.0, 0, &vec![0; 1 << 20]).blocks;
    let pack = |bytes: &[u8]| zstd::encode_all(bytes, 1).unwrap();
    let bomb = [pack(b"BLENDER-v293"), pack(&large).repeat(300)].concat();
    assert_fails(nodes_of(ModelFormat::Blend, &bomb, ""), ErrorKind::Limit, "256 MiB");
}

#[test]
fn no_damage_panics() {
    assert_survives_damage(ModelFormat::Blend, &cube(&[]).object("B", &[]).finish());
}
