//! A scene or a prefab as a tree, before it has any text.

use fastrand::Rng;

use super::helpers::{chance, skewed};
use super::names::Name;
use super::shape::{Class, Mix};
use super::types::{Body, Instance, Node, Plan, Project};

const MAX_DEPTH: usize = 14;

impl Plan {
    pub fn scene(project: &Project, mix: Mix, bytes: u64, rng: &mut Rng) -> Self {
        let (mut plan, mut open, mut size) = (Self::empty(mix, true), Vec::new(), 0);
        while plan.nodes.is_empty() || size < bytes {
            let is_instance = !plan.nodes.is_empty() && chance(rng, plan.mix.instances);
            size += plan.grow(project, is_instance, &mut open, rng).bytes(project);
        }
        // Unity draws a scene's IDs from 31 bits.
        let gap = (1 << 32) / plan.nodes.len() as i64;
        plan.scatter(project, 1000, gap, rng);
        plan
    }

    /// A prefab of `nodes` nodes. The root of a variant is an instance.
    pub fn prefab(project: &Project, mix: Mix, nodes: u32, variant: bool, rng: &mut Rng) -> Self {
        let (mut plan, mut open) = (Self::empty(mix, false), Vec::new());
        for at in 0..nodes {
            let is_instance = if at == 0 { variant } else { chance(rng, plan.mix.instances) };
            plan.grow(project, is_instance, &mut open, rng);
        }
        plan.nodes[0].name = Name::numbered(project.prefabs.len() as u8 + 1, rng);
        plan.scatter(project, 1 << 50, i64::MAX / (i64::from(nodes) + 1), rng);
        plan
    }

    fn empty(mix: Mix, is_scene: bool) -> Self {
        Self { mix, is_scene, nodes: Vec::new(), roots: Vec::new(), file_order: Vec::new() }
    }

    /// Adds a node below the last of `open`, the path from a root that is still growing.
    fn grow(
        &mut self,
        project: &Project,
        is_instance: bool,
        open: &mut Vec<u32>,
        rng: &mut Rng,
    ) -> &Node {
        if chance(rng, self.mix.roots) {
            open.clear();
        }
        let (at, parent, mix) = (self.nodes.len() as u32, open.last().copied(), &self.mix);
        let body = if is_instance {
            Body::Instance(Box::new(Instance::random(project, mix, rng)))
        } else {
            Body::Object { active: chance(rng, 0.9), components: components(project, mix, rng) }
        };
        let has_mesh = chance(rng, mix.meshes);
        let mesh_bytes =
            if has_mesh { skewed(rng, mix.mesh_bytes.start, mix.mesh_bytes.end) } else { 0 };
        let (parent_part, position) = self.attach(project, at, parent, rng);
        let (seed, name, children) = (rng.u64(..), Name::random(rng), Vec::new());
        let node =
            Node { id: 0, seed, name, parent, parent_part, position, children, mesh_bytes, body };
        self.nodes.push(node);

        let branches = chance(rng, if is_instance { 0.08 } else { self.mix.branches });
        if open.is_empty() || branches && open.len() < MAX_DEPTH {
            open.push(at);
        } else {
            // What hangs inside an instance is seldom more than an object or two.
            while let [_, .., last] = open[..]
                && chance(rng, if self.node(last).instance().is_some() { 0.8 } else { 0.4 })
            {
                open.pop();
            }
        }
        self.node(at)
    }

    /// Makes `child` a child or a root, and returns the part that it hangs on and its position.
    fn attach(
        &mut self,
        project: &Project,
        child: u32,
        parent: Option<u32>,
        rng: &mut Rng,
    ) -> (u32, u32) {
        let Some(parent) = parent else {
            self.roots.push(child);
            return (0, self.roots.len() as u32 - 1);
        };
        let parent = &mut self.nodes[parent as usize];
        parent.children.push(child);
        match &mut parent.body {
            Body::Object { .. } => (0, parent.children.len() as u32 - 1),
            Body::Instance(instance) => instance.make_room(project, rng),
        }
    }

    /// Shuffles the nodes, and gives them ascending IDs that lie up to `gap` apart.
    fn scatter(&mut self, project: &Project, first: i64, gap: i64, rng: &mut Rng) {
        self.file_order = (0..self.nodes.len() as u32).collect();
        rng.shuffle(&mut self.file_order);
        let mut next = first;
        for &at in &self.file_order {
            let node = &mut self.nodes[at as usize];
            node.id = next + rng.i64(0..=gap);
            next = node.mesh_id(project) + 1;
        }
    }

    pub fn node(&self, at: u32) -> &Node {
        &self.nodes[at as usize]
    }
}

impl Node {
    pub fn instance(&self) -> Option<&Instance> {
        match &self.body {
            Body::Instance(instance) => Some(instance),
            Body::Object { .. } => None,
        }
    }

    /// The ID after those of the node's own blocks.
    pub fn mesh_id(&self, project: &Project) -> i64 {
        let others = match &self.body {
            Body::Object { components, .. } => components.len(),
            Body::Instance(instance) => 1 + instance.stand_ins(project).len(),
        };
        self.id + 1 + others as i64
    }

    /// About how long its text is.
    fn bytes(&self, project: &Project) -> u64 {
        let own = match &self.body {
            Body::Object { components, .. } => {
                350 + components.iter().map(|class| 36 + class.bytes(project)).sum::<usize>()
            }
            Body::Instance(instance) => instance.bytes(),
        };
        own as u64 + u64::from(self.mesh_bytes)
    }
}

fn components(project: &Project, mix: &Mix, rng: &mut Rng) -> Vec<Class> {
    let mut all =
        vec![if chance(rng, mix.rects) { Class::RectTransform } else { Class::Transform }];
    all.extend(mix.components.iter().filter(|(_, share)| chance(rng, *share)).map(|pair| pair.0));
    // A geometric distribution with the mean that the mix asks for.
    while chance(rng, mix.scripts / (1.0 + mix.scripts)) {
        all.push(project.random_script(rng));
    }
    all
}
