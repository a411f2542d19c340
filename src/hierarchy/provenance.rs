//! Which files have a say in the fields of an object or a component.

use super::component::Component;
use super::instance::Instance;
use super::node::Node;
use super::object_id::ObjectId;
use super::source::Prefab;
use super::template::{Held, Target, What};
use super::tree::Tree;
use crate::id::{FileId, Guid, Reference};
use crate::scene::Placement;
use crate::span::NONE;

/// A file: the scene's own, or a prefab that it draws on.
#[derive(Clone, Copy)]
pub(crate) struct Home<'s> {
    pub(crate) tree: &'s Tree,
    /// `None` for the scene.
    pub(crate) prefab: Option<&'s Prefab>,
}

/// An instance through which an object reaches the scene, and which may override its fields.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'s> {
    pub(crate) home: Home<'s>,
    pub(crate) block: u32,
    instance: Instance<'s>,
    pub(crate) target: Target,
}

/// Where the fields start out.
#[derive(Clone, Copy)]
pub(crate) enum Base<'s> {
    Block(Home<'s>, u32),
    /// The node of a model, by its index, with the values that it is imported with.
    Model {
        model: &'s Prefab,
        node: usize,
        name: &'s str,
        placement: Placement,
    },
    /// A source that cannot be read.
    Unknown,
}

pub(crate) struct Provenance<'s> {
    /// From the scene inwards.
    pub(crate) layers: Vec<Layer<'s>>,
    pub(crate) base: Base<'s>,
}

impl Home<'_> {
    /// `None` for the scene.
    pub(crate) fn guid(self) -> Option<Guid> {
        self.prefab?.guid
    }
}

impl Layer<'_> {
    /// What the target of one of the instance's overrides stands for, unless it is stale.
    pub(crate) fn locate(&self, target: Reference) -> Option<Target> {
        (target.guid == self.instance.source.guid).then(|| self.instance.find(target.file_id))?
    }
}

/// An object or a component of a source, the same for all instances of that source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Original {
    source: Option<Guid>,
    part: u32,
    component: u32,
}

impl Node<'_> {
    /// `None` also for the root of an instance, whose name is not its source's to give.
    pub(crate) fn original(self) -> Option<Original> {
        let (instance, part) = self.in_instance().filter(|_| self.is_inner())?;
        Some(Original { source: instance.source.guid, part, component: NONE })
    }
}

impl Component<'_> {
    /// `None` if the scene's own file holds the component.
    pub(crate) fn original(self) -> Option<Original> {
        let Held::Source(component) = self.held else { return None };
        Some(Original { source: self.instance().source.guid, part: self.part, component })
    }
}

impl<'s> Provenance<'s> {
    pub(crate) fn of_object(node: Node<'s>) -> Self {
        Self::trace(node, None)
    }

    pub(crate) fn of_component(component: Component<'s>) -> Self {
        Self::trace(Node { part: component.part, ..component.node }, Some(component.held))
    }

    /// The transform of an instance whose source cannot be read, which no component stands for.
    pub(crate) fn of_opaque_transform(node: Node<'s>) -> Self {
        let mut provenance = Self::of_object(node);
        provenance.layers.iter_mut().for_each(|layer| layer.target.what = What::Transform(NONE));
        provenance
    }

    fn trace(mut node: Node<'s>, mut held: Option<Held>) -> Self {
        let (mut layers, mut prefab) = (Vec::new(), None);
        let base = loop {
            let home = Home { tree: node.tree, prefab };
            let (instance, part) = match (held, node.in_instance()) {
                (Some(Held::Own { block, .. }), _) => break Base::Block(home, block),
                (_, None) => break Base::Block(home, node.block()),
                (_, Some(inside)) => inside,
            };
            let (source, template) = (&**instance.source, instance.template());
            let mut target = Target { part, what: What::Object };
            if let Some(Held::Source(at)) = held {
                let component = &template.components[at as usize];
                target = template
                    .targets
                    .get(&component.id)
                    .copied()
                    .unwrap_or(Target { part, what: What::Inside });
                held = Some(component.origin);
            }
            layers.push(Layer { home, block: node.block(), instance, target });
            let found = template.part(part);
            match source.tree() {
                Some(tree) => {
                    (node, prefab) =
                        (Node { tree, slot: found.origin.0, part: found.origin.1 }, Some(source))
                }
                None if found.opaque => break Base::Unknown,
                None => {
                    let (name, placement) =
                        (template.text(found.name), template.details[part as usize].placement);
                    break Base::Model {
                        model: source,
                        node: found.origin.0 as usize,
                        name,
                        placement,
                    };
                }
            }
        };
        Self { layers, base }
    }

    /// The scene's name for the block `id` of the file that lies `depth` layers in.
    pub(crate) fn scene_id(&self, depth: usize, id: FileId) -> ObjectId {
        let Some((outermost, between)) = self.layers[..depth].split_first() else {
            return id.into();
        };
        let inner = between.iter().rev().fold(id, |id, layer| id.nested_in(layer.instance.id()));
        ObjectId { file_id: outermost.instance.id(), in_source: Some(inner) }
    }
}
