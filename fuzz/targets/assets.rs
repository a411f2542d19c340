//! A `.meta` file, a form feed, and an OBJ or FBX file.

#![cfg_attr(fuzzing, no_main)]

use std::collections::HashSet;

use sceneskim::internals::fuzz::{Imported, guid_in, import};

sceneskim_fuzz::target!(run, BYTES);

fn run(bytes: &[u8]) {
    let end = bytes.iter().position(|&byte| byte == b'\x0c').unwrap_or(bytes.len());
    let (meta, model) = (&bytes[..end], bytes.get(end + 1..).unwrap_or_default());
    let is_fbx = model.starts_with(b"; FBX") || model.starts_with(b"Kaydara");
    let objects = import(model, is_fbx, meta, false).ok();
    objects.as_deref().inspect(|objects| assert_is_tree(objects));
    if let Ok(measured) = import(model, is_fbx, meta, true) {
        assert_eq!(Some(measured), objects);
    }

    // What an editor does to the files changes nothing.
    let guid = guid_in(meta);
    if let Some(meta) = unix_text(meta) {
        let windows = format!("\u{feff}{}", meta.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([guid_in(windows.as_bytes()), guid_in(&wide)], [guid; 2]);
        let obj = unix_text(model).filter(|_| !is_fbx && objects.is_some());
        let obj = obj.map(|obj| format!("\u{feff}{}", obj.replace('\n', "\r\n")));
        let model = obj.as_ref().map_or(model, |obj| obj.as_bytes());
        assert_eq!(import(model, is_fbx, windows.as_bytes(), false).ok(), objects);
    }
}

fn unix_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains(['\r', '\0', '\u{feff}']))
}

/// Every object but the root is the child of one earlier object, and no ID comes twice.
fn assert_is_tree(objects: &[Imported]) {
    let mut children: Vec<usize> = Vec::new();
    for (at, object) in objects.iter().enumerate() {
        assert!(object.children.iter().all(|&child| child > at));
        children.extend(&object.children);
    }
    children.sort_unstable();
    assert!(children.into_iter().eq(1..objects.len()));
    let mut ids = HashSet::new();
    assert!(objects.iter().flat_map(|object| &object.ids).all(|id| ids.insert(id)), "{objects:?}");
}
