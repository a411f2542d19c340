//! Paths and names in shaders, UXML, style sheets and code.

use memchr::memmem;
use percent_encoding::percent_decode_str;

use crate::files::AssetType;

/// What a text names, before it is looked up.
pub(super) enum Named {
    /// From the file's folder, or from the project.
    Path(String),
    Shader(String),
}

/// No path or name is longer.
const LONGEST: usize = 1024;

/// What a text of this type names, with the offset and the word by which it does.
pub(super) fn names_in(of: AssetType, text: &[u8]) -> Vec<(usize, &'static str, Named)> {
    let mut found = Vec::new();
    let mut add = |word: &'static str, label, name: fn(String) -> Option<Named>| {
        let named =
            quoted_after(text, word).filter_map(|(at, text)| Some((at, label, name(text)?)));
        found.extend(named);
    };
    match of {
        AssetType::Shader | AssetType::ShaderInclude => {
            for word in ["include", "include_with_pragmas"] {
                add(word, "#include", |path| Some(Named::Path(path)));
            }
            for word in ["Fallback", "FallBack", "fallback", "FALLBACK"] {
                add(word, "Fallback", |name| Some(Named::Shader(name)));
            }
            // The name of the pass comes last.
            add("UsePass", "UsePass", |pass| Some(Named::Shader(pass.rsplit_once('/')?.0.into())));
            // A terrain's shader names others as `Dependency "AddPassShader" = "…"`.
            for word in ["Shader\" =", "Shader\"="] {
                add(word, "Dependency", |name| Some(Named::Shader(name)));
            }
        }
        AssetType::UiText => {
            for (word, label) in
                [("src=", "src"), ("src =", "src"), ("url(", "url"), ("@import", "@import")]
            {
                add(word, label, uri);
            }
        }
        AssetType::Script => {
            add("Shader.Find(", "Shader.Find", |name| Some(Named::Shader(name)));
            let paths = memmem::find_iter(text, b"\"Assets/")
                .filter_map(|at| Some((at, quoted(&text[at..], false)?)));
            found.extend(paths.map(|(at, path)| (at, "path", Named::Path(path))));
        }
        _ => {}
    }
    found.sort_by_key(|&(at, ..)| at);
    found
}

/// The string after each `word`, but for those in a line that is commented out.
pub(super) fn quoted_after<'t>(
    text: &'t [u8],
    word: &'t str,
) -> impl Iterator<Item = (usize, String)> + 't {
    memmem::find_iter(text, word.as_bytes()).filter_map(move |at| {
        let before = &text[at.saturating_sub(LONGEST)..at];
        let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        (!line.trim_ascii_start().starts_with(b"//")).then_some(())?;
        Some((at, quoted(&text[at + word.len()..], word == "url(")?))
    })
}

/// The string that `text` starts with. In an attribute of XML, its quotes may be entities.
fn quoted(text: &[u8], may_be_bare: bool) -> Option<String> {
    let text = text[..text.len().min(LONGEST)].trim_ascii_start();
    let quotes = [("\"", "\""), ("'", "'"), ("<", ">"), ("&quot;", "&quot;"), ("&apos;", "&apos;")];
    let mut quotes = quotes.into_iter().chain(may_be_bare.then_some(("", ")")));
    let (rest, end) =
        quotes.find_map(|(start, end)| Some((text.strip_prefix(start.as_bytes())?, end)))?;
    Some(String::from_utf8_lossy(&rest[..memmem::find(rest, end.as_bytes())?]).trim().into())
}

fn uri(text: String) -> Option<Named> {
    let path = text.split(['?', '#']).next()?.replace("&amp;", "&");
    let path =
        path.strip_prefix("project://database").or(path.strip_prefix("project:")).unwrap_or(&path);
    Some(Named::Path(percent_decode_str(path).decode_utf8_lossy().into()))
}
