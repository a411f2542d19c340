//! The readers of C# and of assemblies, for fuzzing.

use crate::files::Input;
use crate::project::ClassName;
use crate::project::declarations::assembly::Assembly;
use crate::project::declarations::csharp;

/// What is read of a file of code.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// A line for each type, with its base and its members.
    pub outline: Vec<String>,
    /// The name of each type, without what it is inside.
    pub names: Vec<String>,
    /// The names by which a search of the project finds the file.
    pub possible_names: Vec<String>,
    /// The full names of the classes that a script reference can name, sorted.
    pub classes: Vec<String>,
}

/// Reads a C# file whose name is `stem`.
pub fn source(bytes: &[u8], stem: &str) -> Code {
    csharp::with_text(bytes, |text| {
        let declarations = csharp::declarations(text);
        Code {
            outline: declarations.outline(),
            names: declarations.names().map(String::from).collect(),
            possible_names: csharp::possible_names(text),
            classes: csharp::class_of_file(text, stem).iter().map(ClassName::full_name).collect(),
        }
    })
}

/// `None` if the bytes are no assembly, or a damaged one.
pub fn assembly(bytes: &[u8]) -> Option<Code> {
    let read = || Assembly::read(&Input::from_bytes("Plugin.dll", bytes));
    let mut classes: Vec<_> = read()?.classes()?.values().map(ClassName::full_name).collect();
    classes.sort_unstable();
    let declarations = read()?.declarations()?;
    Some(Code {
        outline: declarations.outline(),
        names: declarations.names().map(String::from).collect(),
        possible_names: read()?.names(),
        classes,
    })
}
