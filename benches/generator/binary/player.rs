//! A player build of one scene: no type trees, no instances, new IDs, and the roots reversed.

use std::collections::HashMap;

use sceneskim::{Component, Node, ObjectId, Scene};

use super::container::{Container, Object};
use super::types::Bytes;

const COLLIDERS: [u32; 4] = [64, 65, 135, 136];

struct Level {
    file: Container,
    ids: HashMap<ObjectId, i64>,
    scripts: Vec<String>,
    tags: Vec<String>,
}

fn add(file: &mut Container, id: i64, class_id: u32, bytes: &mut Bytes) {
    let known = file.types.iter().position(|own| own.0 == class_id);
    let type_number = known.unwrap_or_else(|| {
        file.types.push((class_id, false, None));
        file.types.len() - 1
    });
    file.objects.push(Object { id, type_number, bytes: std::mem::take(&mut bytes.0) });
}

fn number(list: &mut Vec<String>, name: &str) -> usize {
    list.iter().position(|own| own == name).unwrap_or_else(|| {
        list.push(name.into());
        list.len() - 1
    })
}

/// The files of the data folder, by name. The scene must be expanded, with details; `path` is the
/// one that it has in its project.
pub fn player(scene: &Scene, path: &str, format: u32) -> Vec<(&'static str, Vec<u8>)> {
    let file = || Container { format, ..Container::default() };
    let is_built = |node: &Node<'_>| {
        std::iter::successors(Some(*node), |it| it.parent())
            .all(|it| it.tag() != Some("EditorOnly"))
    };
    let roots: Vec<_> = scene.roots().collect();
    let nodes = roots.into_iter().rev().flat_map(Node::walk).map(|visit| visit.node);
    let nodes: Vec<_> = nodes.filter(is_built).collect();
    let own_ids = |node: &Node<'_>| {
        node.components().map(Component::id).chain([node.id()]).collect::<Vec<_>>()
    };
    let ids = nodes.iter().flat_map(own_ids).zip(1..).collect();
    let mut level = Level { file: file(), ids, scripts: vec![], tags: vec![] };
    nodes.iter().for_each(|&node| level.object(node));

    let (mut scripts, mut out) = (file(), Bytes::default());
    for (class, id) in level.scripts.iter().zip(1..) {
        out.string("File").int(0).raw(&[0; 16][..if format >= 14 { 16 } else { 4 }]);
        add(&mut scripts, id, 115, out.string(class).string("Game").string("Assembly-CSharp.dll"));
    }
    let has_main_data = format < 16;
    let holder = if has_main_data { "sharedassets0.assets" } else { "globalgamemanagers.assets" };
    level.file.externals.push(("0".into(), 0, holder.into()));

    let mut apart = file();
    let settings = if has_main_data { &mut level.file } else { &mut apart };
    level.tags.iter().fold(out.count(level.tags.len()), |out, tag| out.string(tag));
    add(settings, 1 << 20, 78, &mut out);
    add(settings, 1 << 21, 141, out.count(1).string(path));
    let mut files =
        vec![(if has_main_data { "mainData" } else { "level0" }, level.file), (holder, scripts)];
    files.extend((!has_main_data).then_some(("globalgamemanagers", apart)));
    files.into_iter().map(|(name, file)| (name, file.bytes())).collect()
}

impl Level {
    fn object(&mut self, node: Node<'_>) {
        let (format, own, mut out) = (self.file.format, self.ids[&node.id()], Bytes::default());
        node.components().for_each(|component| self.component(component, own));
        out.count(node.components().count());
        for component in node.components() {
            out.raw(&component.class_id().to_le_bytes()[..if format < 16 { 4 } else { 0 }]);
            out.pointer(0, self.ids[&component.id()], format);
        }
        let tag = match node.tag().unwrap_or("Untagged") {
            "Untagged" => 0,
            "MainCamera" => 5,
            own => 20_000 + number(&mut self.tags, own) as u16,
        };
        out.count(node.layer().unwrap_or(0) as usize).string(node.name()).raw(tag.to_le_bytes());
        add(&mut self.file, own, 1, out.raw([node.is_active().into()]));
    }

    fn component(&mut self, component: Component<'_>, owner: i64) {
        let (format, node, mut out) = (self.file.format, component.node(), Bytes::default());
        let (class_id, enabled) =
            (component.class_id(), [u8::from(component.is_enabled().unwrap())]);
        let transform = |of: Node<'_>| self.ids.get(&of.components().next()?.id()).copied();
        out.pointer(0, owner, format);
        match class_id {
            4 | 224 => {
                out.floats(&node.rotation().unwrap()).floats(&node.position().unwrap_or([7.0; 3]));
                let children: Vec<_> = node.children().filter_map(transform).collect();
                out.floats(&node.scale().unwrap()).count(children.len());
                children.iter().for_each(|&child| _ = out.pointer(0, child, format));
                out.pointer(0, node.parent().and_then(transform).unwrap_or(0), format);
                out.floats(&[0.5; 10][..if class_id == 224 { 10 } else { 0 }])
            }
            114 => {
                let script = 1 + number(&mut self.scripts, component.name()) as i64;
                out.raw(enabled).align(4).pointer(1, script, format).string("").int(42)
            }
            _ if COLLIDERS.contains(&class_id) => out.pointer(0, 0, format).raw([0]).raw(enabled),
            _ => out.raw(enabled).align(4).floats(&[1.0]),
        };
        add(&mut self.file, self.ids[&component.id()], class_id, &mut out);
    }
}
