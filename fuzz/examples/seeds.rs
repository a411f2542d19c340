//! Derives each target's first inputs from `testdata`, into a folder of its name.

#[path = "../../benches/generator/binary/mod.rs"]
mod binary;
#[allow(dead_code)]
#[path = "../../tests/suite/geometry/builder.rs"]
mod builder;

use std::fs;
use std::path::{Path, PathBuf};

use builder::{City, Packing};
use sceneskim::Loader;
use sceneskim::internals::fuzz::guid_in;
use sceneskim_fuzz::bundle::{self, GUIDS, SEPARATOR};
use sceneskim_fuzz::testdata;

const OLD_META: &str = "fileFormatVersion: 2\nModelImporter:\n  fileIDToRecycleName:\n    \
    100000: //RootNode\n    400000: //RootNode\n    100002: Arm\n  humanDescription:\n    \
    hasExtraRoot: 1\n  internalIDToNameTable:\n  - first:\n      4: 400002\n    second: Arm\n";

const OLD_SCENE: &str = "--- !u!1 &1\nGameObject:\n  m_Component:\n  - component: {fileID: 2}\n  \
    m_Name: Lamp\n--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_Children: []\n  \
    m_Father: {fileID: 0}\n--- !u!4 &3 stripped\nTransform:\n  m_PrefabInternal: {fileID: 4}\n";

const FBX: &str = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n\
    Objects: {\nModel: 1, \"Model::Arm\", \"Null\" {\n}\nModel: 2, \"Model::Arm_LOD0\", \"Mesh\" {\n}\n\
    Geometry: 3, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,2,3\n}\n\
    PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n}\n\
    Connections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\n}\n";

fn main() {
    let out = PathBuf::from(std::env::args_os().nth(1).expect("name the folder to write to"));
    let files = files_below(&testdata());
    let having = |extensions: &'static [&str]| {
        let has =
            |path: &&PathBuf| extensions.iter().any(|it| path.extension() == Some(it.as_ref()));
        files.iter().filter(has)
    };
    let read = |path: &PathBuf| fs::read(path).unwrap();
    let write = |target: &str, seeds: Vec<Vec<u8>>| {
        assert!(!seeds.is_empty(), "no seeds for {target}");
        fs::create_dir_all(out.join(target)).unwrap();
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(out.join(target).join(format!("seed-{number}")), seed).unwrap();
        }
    };

    let yaml: Vec<_> = having(&["unity", "prefab", "mat", "asset"]).map(read).collect();
    // Short inputs run fastest, so each kind of block is a seed by itself too.
    let layouts = fs::read_to_string(testdata().join("layouts.unity")).unwrap();
    let blocks = layouts.split("--- ").map(|block| format!("--- {block}").into_bytes());
    let blocks: Vec<_> = blocks.chain(yaml.clone()).collect();
    ["parser", "twins"].into_iter().for_each(|target| write(target, blocks.clone()));
    write("chunks", yaml.iter().enumerate().map(|(number, text)| long(text, number)).collect());

    let prefabs: Vec<_> = having(&["prefab"]).map(with_guid).collect();
    let bundles = having(&["unity"]).map(|scene| with_sources(with_guid(scene), &prefabs));
    let small = files_below(&testdata().with_file_name("fuzz/seeds")).into_iter();
    let bundles: Vec<_> = small.map(|seed| read(&seed)).chain(bundles).collect();
    for target in ["prefabs", "diff", "merge", "inspect", "refs", "check"] {
        write(target, bundles.clone());
    }
    write("linker", bundles.iter().flat_map(|all| bundle::files(all)).map(Vec::from).collect());

    let models: Vec<_> = having(&["obj"]).map(read).chain([FBX.into()]).collect();
    let metas = having(&["meta"]).map(read).chain([OLD_META.into()]);
    let pairs = |meta: Vec<u8>| models.iter().map(move |model| [&meta[..], model].join(&b'\x0c'));
    write("assets", metas.flat_map(pairs).collect());

    write("models", having(&["blend", "dae", "3ds"]).map(read).collect());
    write("scripts", having(&["cs"]).map(read).collect());
    write("assemblies", having(&["dll"]).map(read).collect());
    write("serialized", binary_files());

    // Most changes to a compressed save only break the compression.
    let saves = Packing::ALL.map(|packing| City::small(packing).bytes());
    let arrays = [64, 72].map(|len| vec![0x3f; len]);
    write("geometry", having(&["cok", "ndjson"]).map(read).chain(saves).chain(arrays).collect());
}

/// Small files in each layout of the tables, players of each era, and archives.
fn binary_files() -> Vec<Vec<u8>> {
    let text = |name| fs::read(testdata().join("sample/Assets").join(name)).unwrap();
    let scene = Loader::new().expand(true).details(true);
    let scene = scene.open(testdata().join("sample/Assets/Prefabs/Lamp.prefab")).unwrap();
    let mut files = vec![odd_types(true), odd_types(false)];
    for format in [9, 11, 13, 14, 15, 16, 17, 21, 22] {
        files.push(binary::transcode(OLD_SCENE.as_bytes(), format).bytes());
        files.extend(binary::player(&scene, "Lamp", format).into_iter().map(|(_, bytes)| bytes));
    }
    for name in ["Prefabs/Bulb.prefab", "Prefabs/Red Lamp.prefab", "Scenes/Main.unity"] {
        files.push(binary::transcode(&text(name), 22).bytes());
    }
    let player = binary::player(&scene, "Lamp", 22);
    let archives = [(6, 0), (7, 0x80), (8, 0x200)];
    files.extend(archives.map(|(version, flags)| binary::archive(&player, version, flags, 500)));
    files
}

/// A script with the kinds of field that text does not tell: a map, raw data, managed references.
fn odd_types(is_chain: bool) -> Vec<u8> {
    use binary::{Bytes, Container, Object, Type};
    let int = |name| Type::leaf("int", name, 4);
    let class = ["class", "ns", "asm"].map(Type::string).into();
    let data = Type::leaf("ReferencedObjectData", "data", 0);
    let entry = Type::of("ReferencedObject", "data", vec![Type::of("Class", "type", class), data]);
    let entries = if is_chain { entry } else { Type::list("vector", "RefIds", entry) };
    let fields = vec![
        Type::list("map", "map", Type::of("pair", "data", vec![int("first"), int("second")])),
        Type::of("TypelessData", "raw", vec![int("size"), Type::leaf("UInt8", "data", 1)]),
        Type::of("GUID", "guid", vec![int("data"); 4]),
        Type::of("Hash128", "hash", vec![int("data"); 4]),
        Type::of("ManagedReferencesRegistry", "references", vec![int("version"), entries]),
    ];
    let mut out = Bytes::default();
    out.count(1).int(2).int(3).string("data").raw([7; 32]).int(1);
    out.raw(&2i32.to_le_bytes()[..if is_chain { 0 } else { 4 }]);
    out.string("A").string("B").string("C").int(5);
    out.string("Terminus").string("UnityEngine.DMAT").string("FAKE_ASM");
    let file = Container {
        format: 22,
        types: vec![(114, false, Some(Type::of("MonoBehaviour", "Base", fields)))],
        objects: vec![Object { id: 1, type_number: 0, bytes: out.0 }],
        managed: vec![(["A", "B", "C"], Type::of("A", "Base", vec![int("width")]))],
        externals: Vec::new(),
    };
    file.bytes()
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let files = |path: PathBuf| if path.is_dir() { files_below(&path) } else { vec![path] };
    paths.into_iter().flat_map(files).collect()
}

/// The text with a mark in its middle, by which the `chunks` target makes a long line or block.
fn long(text: &[u8], number: usize) -> Vec<u8> {
    let (head, tail) = text.split_at(text.len() / 2);
    let (line, rest) = tail.split_at(tail.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    [head, line, if number.is_multiple_of(2) { b"\x01\xff" } else { b"\n\x02\xff" }, rest].concat()
}

/// The guid of an asset, and its text.
fn with_guid(path: &PathBuf) -> (String, String) {
    let meta = fs::read(format!("{}.meta", path.display())).unwrap_or_default();
    let guid = guid_in(&meta).map_or("f".repeat(32), |guid| guid.to_string());
    (guid, String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned())
}

/// The scene and the prefabs that it draws on, with the guids of their places in a bundle.
fn with_sources(scene: (String, String), prefabs: &[(String, String)]) -> Vec<u8> {
    let mut files = vec![&scene];
    while let Some(source) = prefabs.iter().find(|prefab| {
        !files.contains(prefab) && files.iter().any(|(_, text)| text.contains(&prefab.0))
    }) {
        files.push(source);
    }
    let texts: Vec<_> = files.iter().map(|(_, text)| &**text).collect();
    let text = texts.join(&char::from(SEPARATOR).to_string());
    let renamed = files.iter().zip(GUIDS.iter());
    renamed.fold(text, |text, ((old, _), new)| text.replace(old, &new.to_string())).into_bytes()
}
