//! The blocks of a scene or prefab.

use std::io::{self, Write};

use fastrand::Rng;
use rayon::prelude::*;

use super::super::answer::{Blocks, nested_id};
use super::super::bodies;
use super::super::bodies::{RECT, UNLINKED};
use super::super::helpers::{chance, put};
use super::super::shape::Class;
use super::super::types::{Body, Node, Plan, Project};

/// How many nodes a task writes, and how many tasks' text is held at once.
const PIECE: usize = 128;
const BATCH: usize = 32;

/// Writes the file. Unless `one_block` is zero, it gets one more mesh of that many bytes.
pub fn write(
    project: &Project,
    plan: &Plan,
    one_block: u64,
    out: &mut impl Write,
) -> io::Result<Blocks> {
    let (start, mut blocks) = (|| Text::new(project, plan), Blocks::default());
    let mut emit = |text: Text<'_>| {
        text.headers.iter().for_each(|&(id, class_id)| blocks.add(id, class_id));
        blocks.references += text.references;
        out.write_all(text.out.as_bytes())
    };
    emit(start().with(Text::preamble))?;
    for batch in plan.file_order.chunks(PIECE * BATCH) {
        let pieces = batch.par_chunks(PIECE).map(|nodes| {
            start().with(|text| nodes.iter().for_each(|&at| text.node(plan.node(at))))
        });
        pieces.collect::<Vec<_>>().into_iter().try_for_each(&mut emit)?;
    }
    if one_block > 0 {
        emit(start().with(|text| text.mesh_start(1 << 40, 0)))?;
        for at in (0..one_block).step_by(project.hex.len()) {
            let digits = &project.hex[..(one_block - at).min(project.hex.len() as u64) as usize];
            emit(start().with(|text| text.out.push_str(digits)))?;
        }
        emit(start().with(|text| bodies::mesh_end(&mut text.out)))?;
    }
    if plan.is_scene && plan.mix.modern {
        emit(start().with(Text::scene_roots))?;
    }
    Ok(blocks)
}

/// A run of blocks.
pub(super) struct Text<'a> {
    pub(super) project: &'a Project,
    pub(super) plan: &'a Plan,
    pub(super) rng: Rng,
    pub(super) out: String,
    pub(super) headers: Vec<(i64, u32)>,
    pub(super) references: u64,
}

impl<'a> Text<'a> {
    pub(super) fn new(project: &'a Project, plan: &'a Plan) -> Self {
        let (rng, out, headers) = (Rng::with_seed(0), String::new(), Vec::new());
        Self { project, plan, rng, out, headers, references: 0 }
    }

    /// The finished text that `fill` writes.
    pub(super) fn with(mut self, fill: impl FnOnce(&mut Self)) -> Self {
        fill(&mut self);
        self.references = memchr::memmem::find_iter(self.out.as_bytes(), "{fileID:").count() as u64;
        if self.plan.mix.crlf {
            self.out = self.out.replace('\n', "\r\n");
        }
        self
    }

    pub(super) fn header(&mut self, id: i64, (class_id, name): (u32, &str), suffix: &str) {
        put!(self.out, "--- !u!{class_id} &{id}{suffix}\n{name}:\n");
        self.headers.push((id, class_id));
    }

    fn preamble(&mut self) {
        self.out.push_str("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
        if self.plan.is_scene {
            self.header(2, (104, "RenderSettings"), "");
            self.out.push_str("  m_ObjectHideFlags: 0\n  m_Fog: 0\n  m_Sun: {fileID: 0}\n");
        }
    }

    fn scene_roots(&mut self) {
        self.header(i64::MAX, (1_660_057_539, "SceneRoots"), "");
        self.out.push_str("  m_ObjectHideFlags: 0\n  m_Roots:\n");
        for root in self.plan.roots.iter().map(|&root| self.plan.node(root)) {
            let id = if root.instance().is_some() { root.id } else { self.transform_id(root, 0) };
            put!(self.out, "  - {{fileID: {id}}}\n");
        }
    }

    fn node(&mut self, node: &Node) {
        self.rng.seed(node.seed);
        match &node.body {
            Body::Object { active, components } => self.object(node, *active, components),
            Body::Instance(instance) => self.instance(node, instance),
        }
        if node.mesh_bytes > 0 {
            let digits = node.mesh_bytes as usize - 2000;
            self.mesh_start(node.mesh_id(self.project), digits / 5);
            self.out.push_str(&self.project.hex[..digits / 5 * 4]);
            bodies::mesh_end(&mut self.out);
        }
    }

    fn mesh_start(&mut self, id: i64, index_digits: usize) {
        self.header(id, (43, "Mesh"), "");
        bodies::mesh_start(&mut self.out, &self.project.hex[..index_digits], &mut self.rng);
    }

    fn object(&mut self, node: &Node, active: bool, components: &[Class]) {
        self.header(node.id, (1, "GameObject"), "");
        put!(self.out, "{UNLINKED}  serializedVersion: 6\n  m_Component:\n");
        for id in (node.id + 1..).take(components.len()) {
            put!(self.out, "  - component: {{fileID: {id}}}\n");
        }
        put!(
            self.out,
            "  m_Layer: 0\n  m_Name: {}\n  m_TagString: Untagged\n",
            node.name.written()
        );
        put!(self.out, "  m_Icon: {{fileID: 0}}\n  m_NavMeshLayer: 0\n  m_StaticEditorFlags: 0\n");
        put!(self.out, "  m_IsActive: {}\n", u8::from(active));
        for (id, &class) in (node.id + 1..).zip(components) {
            self.component(id, class, node.id);
            if id == node.id + 1 {
                self.transform(node, class);
            }
        }
    }

    pub(super) fn component(&mut self, id: i64, class: Class, owner: i64) {
        self.header(id, class.header(), "");
        put!(self.out, "{UNLINKED}  m_GameObject: {{fileID: {owner}}}\n");
        class.write_fields(self.project, &mut self.out, &mut self.rng);
    }

    fn transform(&mut self, node: &Node, class: Class) {
        let angle = if chance(&mut self.rng, 0.3) { self.rng.f32() * 360.0 } else { 0.0 };
        let (y, w) = (angle.to_radians() / 2.0).sin_cos();
        put!(self.out, "  m_LocalRotation: {{x: -0, y: {y}, z: -0, w: {w}}}\n");
        put!(self.out, "  m_LocalPosition: {{{}}}\n", bodies::vector(&mut self.rng));
        put!(self.out, "  m_LocalScale: {{x: 1, y: 1, z: 1}}\n  m_ConstrainProportionsScale: 0\n");
        put!(self.out, "  m_Children:{}\n", if node.children.is_empty() { " []" } else { "" });
        for &child in &node.children {
            let id = self.transform_id(self.plan.node(child), 0);
            put!(self.out, "  - {{fileID: {id}}}\n");
        }
        let father = self.father_id(node);
        put!(self.out, "  m_Father: {{fileID: {father}}}\n");
        if !self.plan.mix.modern {
            put!(self.out, "  m_RootOrder: {}\n", node.position);
        }
        put!(self.out, "  m_LocalEulerAnglesHint: {{x: 0, y: {angle}, z: 0}}\n");
        if class == Class::RectTransform {
            self.out.push_str(RECT);
        }
    }

    pub(super) fn father_id(&self, node: &Node) -> i64 {
        node.parent.map_or(0, |parent| self.transform_id(self.plan.node(parent), node.parent_part))
    }

    /// The ID of a GameObject's transform, or of the stand-in for that of an instance's part.
    pub(super) fn transform_id(&self, node: &Node, part: u32) -> i64 {
        match node.instance() {
            Some(instance) => {
                self.stand_in_id(node, instance.part(self.project, part).components[0].0)
            }
            None => node.id + 1,
        }
    }

    /// In a prefab a stand-in's ID is computed; in a scene it follows that of the added component.
    pub(super) fn stand_in_id(&self, node: &Node, in_source: i64) -> i64 {
        let Some(instance) = node.instance().filter(|_| self.plan.is_scene) else {
            return nested_id(node.id, in_source);
        };
        let stand_ins = instance.stand_ins(self.project);
        node.id + 2 + stand_ins.iter().take_while(|stand_in| stand_in.0 != in_source).count() as i64
    }
}
