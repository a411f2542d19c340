//! Which files have a say in the fields of an object or a component.

use std::path::Path;

use super::component::Component;
use super::node::Node;
use crate::hierarchy::prefab::{
    ComponentIx, ComponentRef, Instance, PartIx, PartOrigin, Prefab, Target, TargetKind,
};
use crate::hierarchy::tree::Tree;
use crate::records::BlockIx;
use crate::unity::{FileId, Guid, ObjectId, Placement, Reference};

/// A file: the scene's own, or a prefab that it draws on.
#[derive(Clone, Copy)]
pub(crate) struct OwningFile<'s> {
    pub(crate) tree: &'s Tree,
    /// `None` for the scene.
    pub(crate) prefab: Option<&'s Prefab>,
}

/// An instance through which an object reaches the scene, and which may override its fields.
#[derive(Clone, Copy)]
pub(crate) struct OverrideLevel<'s> {
    pub(crate) file: OwningFile<'s>,
    pub(crate) block: BlockIx,
    instance: Instance<'s>,
    pub(crate) target: Target,
}

/// Where the fields start out.
#[derive(Clone, Copy)]
pub(crate) enum FieldOrigin<'s> {
    Block(OwningFile<'s>, BlockIx),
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
    pub(crate) levels: Vec<OverrideLevel<'s>>,
    pub(crate) base: FieldOrigin<'s>,
}

impl<'s> OwningFile<'s> {
    /// `None` for the scene.
    pub(crate) fn path(self) -> Option<&'s Path> {
        self.prefab?.file()
    }

    pub(crate) fn id_of(self, block: BlockIx) -> FileId {
        self.tree.blocks.id(block)
    }

    /// `None` for the scene.
    pub(crate) fn guid(self) -> Option<Guid> {
        self.prefab?.guid
    }
}

impl OverrideLevel<'_> {
    /// The source's guid and the IDs by which an override can name the target, its own first.
    pub(crate) fn target_ids(&self) -> (Option<Guid>, Vec<FileId>) {
        let (template, Target { part, .. }) = (self.instance.template(), self.target);
        let own =
            self.target.component().map_or(template.part(part).id, |at| template.components[at].id);
        let aliases =
            template.aliases.iter().filter(|id| template.targets.get(id) == Some(&self.target));
        (self.instance.source.guid, [own].into_iter().chain(aliases.copied()).collect())
    }

    /// What the target of one of the instance's overrides stands for, unless it is stale.
    pub(crate) fn locate(&self, target: Reference) -> Option<Target> {
        (target.guid == self.instance.source.guid).then(|| self.instance.find(target.file_id))?
    }
}

/// An object or a component of a source, the same for all instances of that source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SourceObjectKey {
    source: Option<Guid>,
    part: Option<PartIx>,
    component: Option<ComponentIx>,
}

impl Node<'_> {
    /// `None` also for the root of an instance, whose name is not its source's to give.
    pub(crate) fn source_key(self) -> Option<SourceObjectKey> {
        let (instance, part) = self.in_instance().filter(|_| self.is_inner())?;
        Some(SourceObjectKey { source: instance.source.guid, part: Some(part), component: None })
    }
}

impl Component<'_> {
    /// `None` if the scene's own file holds the component.
    pub(crate) fn source_key(self) -> Option<SourceObjectKey> {
        let ComponentRef::Source(component) = self.component_ref else { return None };
        Some(SourceObjectKey {
            source: self.instance().source.guid,
            part: self.part,
            component: Some(component),
        })
    }
}

impl<'s> Provenance<'s> {
    pub(crate) fn of_object(node: Node<'s>) -> Self {
        Self::trace(node, None)
    }

    pub(crate) fn of_component(component: Component<'s>) -> Self {
        Self::trace(Node { part: component.part, ..component.node }, Some(component.component_ref))
    }

    /// The transform of an instance whose source cannot be read, which no component stands for.
    pub(crate) fn of_unreadable_transform(node: Node<'s>) -> Self {
        let mut provenance = Self::of_object(node);
        provenance
            .levels
            .iter_mut()
            .for_each(|level| level.target.what = TargetKind::Transform(None));
        provenance
    }

    fn trace(mut node: Node<'s>, mut component_ref: Option<ComponentRef>) -> Self {
        let (mut levels, mut prefab) = (Vec::new(), None);
        let base = loop {
            let file = OwningFile { tree: node.tree, prefab };
            let (instance, part) = match (component_ref, node.in_instance()) {
                (Some(ComponentRef::Own { block, .. }), _) => {
                    break FieldOrigin::Block(file, block);
                }
                (_, None) => break FieldOrigin::Block(file, node.block()),
                (_, Some(inside)) => inside,
            };
            let (source, template) = (&**instance.source, instance.template());
            let mut target = Target { part, what: TargetKind::Object };
            if let Some(ComponentRef::Source(at)) = component_ref {
                let component = &template.components[at];
                target = template
                    .targets
                    .get(&component.id)
                    .copied()
                    .unwrap_or(Target { part, what: TargetKind::Inside });
                component_ref = component.origin;
            }
            levels.push(OverrideLevel { file, block: node.block(), instance, target });
            let found = template.part(part);
            let own_tree =
                instance.overlay.source.and_then(|at| node.tree.source_trees[at.at()].as_deref());
            match (found.origin, own_tree) {
                (Some(PartOrigin::Node(key)), Some(tree)) => {
                    (node, prefab) = (tree.node_of_key(key), Some(source))
                }
                (Some(PartOrigin::Model(node)), _) => {
                    let (name, placement) =
                        (template.text(found.name), template.details[part.at()].placement);
                    break FieldOrigin::Model { model: source, node, name, placement };
                }
                _ => break FieldOrigin::Unknown,
            }
        };
        Self { levels, base }
    }

    /// The scene's name for the block `id` of the file that lies `depth` levels in.
    pub(crate) fn scene_id(&self, depth: usize, id: FileId) -> ObjectId {
        let Some((outermost, between)) = self.levels[..depth].split_first() else {
            return id.into();
        };
        let inner = between.iter().rev().fold(id, |id, level| id.nested_in(level.instance.id()));
        ObjectId { file_id: outermost.instance.id(), in_source: Some(inner) }
    }
}
