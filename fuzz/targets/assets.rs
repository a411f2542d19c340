//! A `.meta` file, a form feed, and an OBJ or FBX file.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::fuzz::{guid_in, import};

sceneskim_fuzz::target!(run, BYTES);

fn run(bytes: &[u8]) {
    let end = bytes.iter().position(|&byte| byte == b'\x0c').unwrap_or(bytes.len());
    let (meta, model) = (&bytes[..end], bytes.get(end + 1..).unwrap_or_default());
    let is_fbx = model.starts_with(b"; FBX") || model.starts_with(b"Kaydara");
    let name = if is_fbx { "Model.fbx" } else { "Model.obj" };
    let objects = import(name, model, meta).ok();

    // What an editor does to the files changes nothing.
    let guid = guid_in(meta);
    if let Some(meta) = unix_text(meta) {
        let windows = format!("\u{feff}{}", meta.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([guid_in(windows.as_bytes()), guid_in(&wide)], [guid; 2]);
        let obj = unix_text(model).filter(|_| !is_fbx && objects.is_some());
        let obj = obj.map(|obj| format!("\u{feff}{}", obj.replace('\n', "\r\n")));
        let model = obj.as_ref().map_or(model, |obj| obj.as_bytes());
        assert_eq!(import(name, model, windows.as_bytes()).ok(), objects);
    }
}

fn unix_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains(['\r', '\0', '\u{feff}']))
}
