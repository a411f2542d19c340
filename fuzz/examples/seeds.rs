//! Derives each target's first inputs from `testdata`, into a folder of its name.

#[allow(dead_code)]
#[path = "../../tests/suite/geometry/builder.rs"]
mod builder;

use std::fs;
use std::path::{Path, PathBuf};

use builder::{City, Packing};
use sceneskim::internals::fuzz::guid_in;
use sceneskim_fuzz::bundle::{Bundle, File};
use sceneskim_fuzz::testdata;

const OLD_META: &str = "fileFormatVersion: 2\nModelImporter:\n  fileIDToRecycleName:\n    \
    100000: //RootNode\n    400000: //RootNode\n    100002: Arm\n  humanDescription:\n    \
    hasExtraRoot: 1\n  internalIDToNameTable:\n  - first:\n      4: 400002\n    second: Arm\n";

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
    write("pipeline", yaml.clone());
    // This target takes short inputs, so it also gets each kind of block by itself.
    let layouts = fs::read_to_string(testdata().join("layouts.unity")).unwrap();
    let blocks = layouts.split("--- ").map(|block| format!("--- {block}").into_bytes());
    write("twins", blocks.chain(yaml.clone()).collect());
    write("chunks", yaml.iter().enumerate().map(|(number, text)| long(text, number)).collect());

    let prefabs: Vec<_> = having(&["prefab"]).enumerate().map(as_file).collect();
    let scenes = having(&["unity"]).enumerate().map(as_file);
    let bundles = scenes.chain(prefabs.clone()).map(|first| with_sources(first, &prefabs));
    let bundles = bundles.filter(|bundle| bundle.0.len() > 1);
    write("project", bundles.map(|bundle| bundle.to_string().into_bytes()).collect());

    let models: Vec<_> = having(&["obj"]).map(read).chain([FBX.into()]).collect();
    let metas = having(&["meta"]).map(read).chain([OLD_META.into()]);
    let pairs = |meta: Vec<u8>| models.iter().map(move |model| [&meta[..], model].join(&b'\x0c'));
    write("assets", metas.flat_map(pairs).collect());

    // Most changes to a compressed save only break the compression.
    let saves = Packing::ALL.map(|packing| City::small(packing).bytes());
    let arrays = [64, 72].map(|len| vec![0x3f; len]);
    write("geometry", having(&["cok", "ndjson"]).map(read).chain(saves).chain(arrays).collect());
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

fn as_file((number, path): (usize, &PathBuf)) -> File {
    let extension = path.extension().unwrap().to_string_lossy();
    let meta = fs::read(path.with_extension(format!("{extension}.meta"))).unwrap_or_default();
    let guid = guid_in(&meta).map_or("1".repeat(32), |guid| guid.to_string());
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    File::new(&format!("F{number}.{extension}"), &guid, &text)
}

fn with_sources(first: File, prefabs: &[File]) -> Bundle {
    let mut files = vec![first];
    while let Some(source) = prefabs.iter().find(|prefab| {
        files.iter().all(|file| file.guid != prefab.guid)
            && files.iter().any(|file| file.text().contains(&prefab.guid))
    }) {
        files.push(source.clone());
    }
    Bundle(files)
}
