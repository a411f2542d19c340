//! One object with its components and their effective fields.

use std::io::Write;

use super::document::{DiagnosticRecord, SCHEMA_VERSION};
use super::node::NodeWriter;
use crate::base::text::printable;
use crate::base::{Error, ErrorKind, Json, Result};
use crate::fields::{Destination, Field, FieldValue, Fields, Link, LooseObject};
use crate::hierarchy::{Component, Node, NodeKind};
use crate::scene::Scene;
use crate::unity::line;

/// How many of a file's other objects the text names.
const NAMED_OTHERS: usize = 20;

enum Inspected<'s> {
    Object(Node<'s>),
    /// With the other objects of its file, if it was not asked for by name.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command asks for one"))]
    Asset(&'s LooseObject, &'s [LooseObject]),
}

pub(crate) struct Inspection<'s> {
    scene: &'s Scene,
    subject: Inspected<'s>,
    /// Each is an error if its block, or an instance that overrides it, is malformed.
    object: Result<Fields>,
    /// `None` stands for the transform of an instance whose source cannot be read.
    components: Vec<(Option<Component<'s>>, Result<Fields>)>,
}

impl<'s> Inspection<'s> {
    pub(crate) fn new(scene: &'s Scene, node: Node<'s>) -> Result<Self> {
        let (mut reader, mut components) = (scene.field_reader(), Vec::new());
        if node.kind() == NodeKind::PrefabInstance {
            components.push((None, tolerant(reader.of_unreadable_transform(node))?));
        }
        for component in node.components() {
            components.push((Some(component), tolerant(reader.of_component(component, None))?));
        }
        let object = tolerant(reader.of_object(node, None))?;
        scene.input.check_unchanged()?;
        Ok(Self { scene, subject: Inspected::Object(node), object, components })
    }

    /// An object outside the hierarchy. The `others` of its file are listed.
    #[cfg(feature = "cli")]
    pub(crate) fn of_asset(
        scene: &'s Scene,
        asset: &'s LooseObject,
        others: &'s [LooseObject],
    ) -> Result<Self> {
        let object = tolerant(scene.field_reader().of_loose(asset, None))?;
        scene.input.check_unchanged()?;
        Ok(Self { scene, subject: Inspected::Asset(asset, others), object, components: Vec::new() })
    }

    /// Why the fields of the object, or of some components, are not shown.
    pub(crate) fn faults(&self) -> impl Iterator<Item = &Error> {
        let all = [&self.object].into_iter().chain(self.components.iter().map(|(_, of)| of));
        all.filter_map(|fields| fields.as_ref().err())
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let mut json = Json::default();
        json.raw("{").key("schemaVersion").integer(SCHEMA_VERSION);
        json.key("file").string(&self.scene.relative_path());
        match self.subject {
            Inspected::Object(node) => {
                json.key("path").string(&node.path());
                NodeWriter::default().identity(json.raw(","), node);
                json.key("worldPosition").nullable(node.world_position(), Json::floats);
            }
            Inspected::Asset(asset, others) => {
                json.asset(asset).key("kind").string("asset");
                json.key("namespace").nullable(asset.class.namespace.as_deref(), Json::string);
                json.key("others").array(others, |json, other| json.raw("{").asset(other).raw("}"));
            }
        }
        self.json_of_fields(&mut json, &self.object);
        json.key("components").array(&self.components, |json, (component, fields)| {
            json.raw("{").key("id").nullable(component.map(Component::id), Json::id);
            json.key("name").string(component.map_or("Transform", Component::name));
            json.key("namespace").nullable(component.and_then(Component::namespace), Json::string);
            self.json_of_fields(json, fields).raw("}")
        });
        json.key("diagnostics").value(&DiagnosticRecord::all(self.scene.diagnostics())).raw("}\n");
        Ok(out.write_all(json.as_bytes())?)
    }

    fn json_of_fields<'j>(&self, json: &'j mut Json, fields: &Result<Fields>) -> &'j mut Json {
        let fields = match fields {
            Ok(fields) => fields,
            Err(error) => {
                json.key("definedIn")
                    .raw("null")
                    .key("fields")
                    .raw("{}")
                    .key("overrides")
                    .raw("[]");
                return json.key("unapplied").raw("[]").key("error").string(&error.to_string());
            }
        };
        json.key("definedIn").nullable(fields.defined_in.as_deref(), Json::string);
        json.key("fields").field(self.scene, &fields.root).key("overrides").raw("[");
        fields.root.for_each_leaf(&mut String::new(), &mut |path, field| {
            if let Some(file) = &field.set_by {
                json.comma().raw("{").key("field").string(path).key("file").string(file).raw("}");
            }
        });
        json.raw("]").key("unapplied").array(&fields.unapplied, |json, path| json.string(path))
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let node = match self.subject {
            Inspected::Object(node) => node,
            Inspected::Asset(asset, others) => return self.text_of_asset(out, asset, others),
        };
        writeln!(out, "{}", printable(&node.path()))?;
        if let Some(prefab) = node.prefab() {
            writeln!(out, "instance of {}", printable(&prefab.to_string()))?;
        }
        if let Some([x, y, z]) = node.world_position() {
            writeln!(out, "world position ({x}, {y}, {z})")?;
        }
        self.text_of_fields(out, &format!("GameObject &{}", node.id()), &self.object)?;
        self.components.iter().try_for_each(|(component, fields)| {
            let title =
                component.map(|component| format!("{} &{}", component.name(), component.id()));
            self.text_of_fields(out, title.as_deref().unwrap_or("Transform"), fields)
        })
    }

    fn text_of_asset(
        &self,
        out: &mut dyn Write,
        asset: &LooseObject,
        others: &[LooseObject],
    ) -> Result<()> {
        let title = |of: &LooseObject| format!("{} &{}", of.class.name, of.id);
        writeln!(out, "{}", printable(&asset.path))?;
        self.text_of_fields(out, &title(asset), &self.object)?;
        if !others.is_empty() {
            writeln!(out, "\nAlso in this file")?;
        }
        for other in others.iter().take(NAMED_OTHERS) {
            writeln!(out, "  {}  {}", printable(&other.path), printable(&title(other)))?;
        }
        if others.len() > NAMED_OTHERS {
            writeln!(out, "  and {} more", others.len() - NAMED_OTHERS)?;
        }
        Ok(())
    }

    fn text_of_fields(
        &self,
        out: &mut dyn Write,
        title: &str,
        fields: &Result<Fields>,
    ) -> Result<()> {
        let fields = match fields {
            Ok(fields) => fields,
            Err(error) => {
                return Ok(writeln!(out, "\n{}  (damaged)\n  {error}", printable(title))?);
            }
        };
        let origin = fields.defined_in.as_deref().unwrap_or("imported and overridden values only");
        let mut lines = vec![String::new(), format!("{title}  ({origin})")];
        self.lines(&mut lines, 0, &fields.root);
        lines.extend(
            fields.unapplied.iter().map(|path| format!("  (the override of {path} fits no field)")),
        );
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
    }

    fn lines(&self, lines: &mut Vec<String>, depth: usize, field: &Field) {
        let mut member = |name: &str, field: &Field| {
            let (text, files) = (self.scene.text_of_short(field), setters(field));
            let mut line = format!("{:1$}{name}:", "", 2 * depth + 2);
            line.extend(text.iter().filter(|text| !text.is_empty()).flat_map(|text| [" ", text]));
            let files =
                if text.is_some() { files } else { field.set_by.as_deref().map(String::from) };
            lines.push(files.map_or_else(|| line.clone(), |files| format!("{line}  ← {files}")));
            if text.is_none() {
                self.lines(lines, depth + 1, field);
            }
        };
        match &field.value {
            FieldValue::Mapping(entries) => {
                entries.iter().for_each(|(key, field)| member(key, field))
            }
            FieldValue::Sequence(items) => {
                (0..)
                    .zip(items)
                    .for_each(|(at, item): (usize, _)| member(&format!("[{at}]"), item));
            }
            _ => {}
        }
    }
}

/// Damage costs only the block that it is in.
fn tolerant(fields: Result<Fields>) -> Result<Result<Fields>> {
    match fields {
        Err(error) if error.kind() != ErrorKind::Malformed => Err(error),
        fields => Ok(fields),
    }
}

/// The files that set a value or its parts, as in `Main.unity (x, z)`.
fn setters(field: &Field) -> Option<String> {
    let FieldValue::Mapping(parts) = &field.value else {
        return field.set_by.as_deref().map(String::from);
    };
    let mut files = Vec::<(&str, Vec<&str>)>::new();
    for (key, file) in
        parts.iter().take(4).filter_map(|(key, part)| Some((key, part.set_by.as_deref()?)))
    {
        match files.iter_mut().find(|(known, _)| *known == file) {
            Some((_, keys)) => keys.push(key),
            None => files.push((file, vec![key])),
        }
    }
    let named = files.iter().map(|(file, keys)| match keys.len() == parts.len() {
        true => file.to_string(),
        false => format!("{file} ({})", keys.join(", ")),
    });
    named.reduce(|all, next| format!("{all}, {next}"))
}

impl Json {
    /// The members that tell which asset of its file it is.
    pub(super) fn asset(&mut self, asset: &LooseObject) -> &mut Self {
        self.key("line").value(&line::shown(asset.line));
        self.key("path").string(&asset.path).key("id").id(asset.id);
        self.key("name").string(&asset.name).key("class").string(&asset.class.name)
    }

    /// An effective value. Scalars are strings, as in `dump`.
    pub(crate) fn field(&mut self, scene: &Scene, field: &Field) -> &mut Self {
        match &field.value {
            FieldValue::Unknown => self.raw("null"),
            FieldValue::Scalar(text) => self.string(text),
            FieldValue::Link(link) => self.link(scene, *link),
            FieldValue::Sequence(items) => self.array(items, |json, item| json.field(scene, item)),
            FieldValue::Mapping(entries) => {
                self.raw("{");
                for (key, field) in entries {
                    self.comma().string(key).raw(":").field(scene, field);
                }
                self.raw("}")
            }
        }
    }

    fn link(&mut self, scene: &Scene, link: Link) -> &mut Self {
        self.raw("{");
        let destination = scene.follow(link);
        let name = destination.known_name();
        match destination {
            Destination::Null => self.key("fileID").raw("\"0\""),
            Destination::Elsewhere(id) => self.key("id").id(id).key("path").raw("null"),
            Destination::Object(found) => {
                self.key("id").id(found.component.map_or(found.node.id(), Component::id));
                self.key("path").string(&found.node.path());
                self.key("component").nullable(found.component.map(Component::name), Self::string)
            }
            Destination::Asset(guid, id, path) => {
                self.key("fileID").id(id).key("guid").guid(guid);
                self.key("file").nullable(path.as_deref(), Self::string)
            }
        };
        if let Some(name) = name {
            self.key("name").string(name);
        }
        self.raw("}")
    }
}
