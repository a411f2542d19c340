//! A text file as the editor would save it in binary. Text has no types, so they are inferred.

use std::collections::HashMap;
use std::sync::Mutex;

use rayon::prelude::*;
use sceneskim::yaml::{Block, Document, Shape, Value};

use super::container::{Container, Object};
use super::types::{Bytes, Type};

const STRINGS: [&str; 4] = ["m_Name", "m_TagString", "propertyPath", "m_EditorClassIdentifier"];
const FLAGS: [&str; 3] = ["m_IsActive", "m_Enabled", "m_IsPrefabParent"];
const INTEGERS: [&str; 4] = ["m_ObjectHideFlags", "m_Layer", "m_RootOrder", "insertIndex"];

/// Numbers things in the order in which they first come.
struct Numbering<T>(Mutex<HashMap<T, usize>>);

impl<T: Eq + std::hash::Hash> Numbering<T> {
    fn number(&self, thing: T) -> usize {
        let mut known = self.0.lock().unwrap();
        let next = known.len();
        *known.entry(thing).or_insert(next)
    }

    fn listed(self) -> Vec<T> {
        let mut all: Vec<_> = self.0.into_inner().unwrap().into_iter().collect();
        all.sort_by_key(|&(_, number)| number);
        all.into_iter().map(|(thing, _)| thing).collect()
    }
}

struct Encoder {
    format: u32,
    types: Numbering<(u32, bool, Option<Type>)>,
    externals: Numbering<(String, i32, String)>,
}

/// Panics if the text is damaged, or has a list whose items are of different types.
pub fn transcode(text: &[u8], format: u32) -> Container {
    let (types, externals) = (Numbering(Mutex::default()), Numbering(Mutex::default()));
    let (encoder, mut objects) = (Encoder { format, types, externals }, Vec::new());
    let document = Document::new(text).unwrap();
    let mut blocks = document.blocks().map(Result::unwrap).peekable();
    while blocks.peek().is_some() {
        let batch: Vec<_> = blocks.by_ref().take(1 << 16).collect();
        // A small file stays on one thread, so that its numbers are always the same.
        objects
            .par_extend(batch.into_par_iter().with_min_len(1 << 12).map(|it| encoder.object(it)));
    }
    let (types, externals) = (encoder.types.listed(), encoder.externals.listed());
    Container { format, types, objects, externals, managed: Vec::new() }
}

impl Encoder {
    fn object(&self, block: Block<'_>) -> Object {
        let mut bytes = Bytes::default();
        let mut tree = self.value("Base", block.fields(), &mut bytes);
        tree.type_name =
            if block.is_stripped() { "EditorExtension" } else { block.type_name() }.into();
        let type_number = self.types.number((block.class_id(), block.is_stripped(), Some(tree)));
        Object { id: block.id().0, type_number, bytes: bytes.0 }
    }

    fn value(&self, name: &str, value: Value<'_>, out: &mut Bytes) -> Type {
        match value.shape().unwrap() {
            Shape::Scalar(text) => scalar(name, &text, out),
            Shape::Mapping(_) if value.get("fileID").is_some() => {
                let to = value.as_reference().unwrap();
                let kind = || value.get("type").unwrap().as_i64().unwrap() as i32;
                let file = to.guid.map(|guid| (guid.to_string(), kind(), String::new()));
                out.pointer(
                    file.map_or(0, |file| 1 + self.externals.number(file)),
                    to.file_id.0,
                    self.format,
                );
                Type::pointer(name, self.format)
            }
            Shape::Mapping(entries) => {
                let (mut tree, is_override) =
                    (Type::of("Fields", name, vec![]), value.get("propertyPath"));
                for (key, inner) in entries.map(Result::unwrap) {
                    match &*key {
                        "serializedVersion" => tree.version = inner.as_i64().unwrap() as u16,
                        "value" if is_override.is_some() => {
                            out.string(&*inner.as_str().unwrap());
                            tree.children.push(Type::string(&key));
                        }
                        _ => tree.children.push(self.value(&key, inner, out)),
                    }
                }
                tree
            }
            Shape::Sequence(items) => {
                out.count(items.clone().count());
                let mut types: Vec<_> =
                    items.map(|it| self.value("data", it.unwrap(), out)).collect();
                types.dedup();
                assert!(types.len() <= 1, "the items of {name} are of different types");
                Type::list(
                    "vector",
                    name,
                    types.pop().unwrap_or(Type::pointer("data", self.format)),
                )
            }
        }
    }
}

fn scalar(name: &str, text: &str, out: &mut Bytes) -> Type {
    let is_run = text.len() > 32
        && text.len().is_multiple_of(2)
        && text.bytes().all(|it| it.is_ascii_hexdigit());
    let float = text.parse::<f32>().ok().filter(|number| number.to_string() == text);
    if FLAGS.contains(&name) {
        out.raw([text.parse().unwrap()]).align(4);
        Type { aligns: true, ..Type::leaf("bool", name, 1) }
    } else if INTEGERS.contains(&name) {
        out.int(text.parse().unwrap());
        Type::leaf("int", name, 4)
    } else if STRINGS.contains(&name) || !is_run && float.is_none() {
        out.string(text);
        Type::string(name)
    } else if let Some(number) = float {
        out.floats(&[number]);
        Type::leaf("float", name, 4)
    } else {
        let byte = |at: usize| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
        out.string((0..text.len()).step_by(2).map(byte).collect::<Vec<_>>());
        Type::list("vector", name, Type::leaf("UInt8", "data", 1))
    }
}
