//! A C# file.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::scripts::source;

sceneskim_fuzz::target!(run, BYTES);

fn run(bytes: &[u8]) {
    let code = source(bytes, "");
    // A search of the project misses no type.
    assert!(code.names.iter().all(|name| code.possible_names.contains(name)), "{code:?}");
    // The class of a script is one that the file declares, also where the scan stops at it.
    let named = source(bytes, code.names.last().map_or("", String::as_str));
    for class in code.classes.iter().chain(&named.classes) {
        assert!(
            code.outline.iter().any(|line| line.contains(&format!("Class {class} "))),
            "{class}"
        );
    }

    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains(['\r', '\0', '\u{feff}']));
    let Some(text) = text else { return };
    let meaning = |bytes: &[u8]| {
        let code = source(bytes, "");
        (code.outline, code.classes)
    };
    let expected = meaning(bytes);

    // What an editor does to the file changes nothing.
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.as_bytes(), &wide, text.replace('\n', "\r").as_bytes()] {
        assert_eq!(meaning(saved), expected);
    }

    // Nor does code that is not compiled.
    let decoy = "/* class A { */ // class B {\n#if false\nclass C { \"\n#endif\n";
    assert_eq!(meaning(format!("{decoy}{text}").as_bytes()), expected);
    if !text.contains(['"', '\'', '/', '#']) {
        assert_eq!(meaning(text.replace([' ', '\n'], decoy).as_bytes()), expected);
    }
}
