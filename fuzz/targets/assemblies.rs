//! A .NET assembly.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::scripts::assembly;

sceneskim_fuzz::target!(run, BYTES);

/// How many bytes of text a byte of the file may become.
const MOST_GROWTH: usize = 128;

fn run(bytes: &[u8]) {
    let Some(code) = assembly(bytes) else { return };
    assert!(code.classes.len() <= code.names.len());
    assert!(code.outline.iter().map(String::len).sum::<usize>() <= MOST_GROWTH * bytes.len());
    // A search of the project misses no type that has a name.
    let mut names = code.names.iter().filter(|name| !name.is_empty());
    assert!(names.all(|name| code.possible_names.contains(name)), "{code:?}");

    // A signature at the end changes nothing, and a file that is cut short says nothing else.
    assert_eq!(assembly(&[bytes, &[0xff; 64]].concat()).as_ref(), Some(&code));
    let cut = &bytes[..sceneskim_fuzz::dice(bytes).usize(..bytes.len())];
    assert!(assembly(cut).is_none_or(|found| found == code));
}
