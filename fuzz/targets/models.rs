//! A `.blend`, `.dae` or `.3ds` file.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::fuzz::import;

sceneskim_fuzz::target!(run, BYTES);

const WITH_ROOT: &[u8] = b"ModelImporter:\n  meshes:\n    preserveHierarchy: 1\n";

fn run(bytes: &[u8]) {
    let name = match bytes {
        [b'<' | 0xef | 0xfe | 0xff, ..] => "Model.dae",
        [b'M', ..] => "Model.3ds",
        _ => "Model.blend",
    };
    // Settings decide whether a single top node becomes the root, but not which nodes there are.
    let [usual, with_root] = [b"", WITH_ROOT].map(|meta| import(name, bytes, meta));
    match (usual, with_root) {
        (Ok(usual), Ok(with_root)) => {
            let collapses = with_root[0].children.len() == 1;
            assert_eq!(usual.len() + usize::from(collapses), with_root.len());
        }
        (Err(usual), Err(with_root)) => assert_eq!(usual.kind(), with_root.kind()),
        // Names and paths differ a little, and a path has a limit.
        (Ok(_), Err(error)) | (Err(error), Ok(_)) => {
            assert_eq!(error.kind(), sceneskim::ErrorKind::Limit);
        }
    }
}
