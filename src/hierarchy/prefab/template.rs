//! A source's objects, resolved once into a flat tree that every instance shares.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::order;
use crate::base::{Ix, IxRange, Span};
use crate::hierarchy::slot::SlotIx;
use crate::records::{BlockIx, ClassIx};
use crate::unity::{Cause, FileId, Guid, KnownId, ModelNode, Placement, class};

/// An object of a template. The root is [`Ix::FIRST`].
pub(crate) type PartIx = Ix<TemplateObject>;

/// A component of a template.
pub(crate) type ComponentIx = Ix<TemplateComponent>;

/// A kind of component, with its name resolved.
#[derive(Debug, Default)]
pub(crate) struct ComponentClass {
    pub(crate) name: Box<str>,
    pub(crate) namespace: Option<Box<str>>,
    /// The name of a script's file, if that is not the name of its class.
    pub(crate) file_stem: Option<Box<str>>,
    pub(crate) class_id: u32,
    pub(crate) script: crate::unity::Reference,
}

/// The objects of a source, breadth first.
#[derive(Default)]
pub(crate) struct Template {
    pub(crate) parts: Vec<TemplateObject>,
    pub(crate) components: Vec<TemplateComponent>,
    /// One for each part, or none without details.
    pub(crate) details: Vec<TemplateDetails>,
    pub(crate) text: String,
    /// What each ID that an outer file may use stands for.
    pub(crate) targets: HashMap<FileId, Target>,
    /// The IDs among those that no part or component bears as its own.
    pub(crate) aliases: Vec<FileId>,
    /// The unreadable part, if there is exactly one: the only home for an ID that is not known.
    pub(crate) sole_unreadable: Option<PartIx>,
    /// The unreadable parts below the root. Having no IDs of their own, they go by their instances'.
    pub(crate) inner_unreadable: HashMap<FileId, PartIx>,
    /// Whether [`Self::has`] knows every ID. Importers can add to what a model's file says.
    pub(crate) is_certain: bool,
    /// For each node of a model, the material of each submesh if the `.meta` names it. That takes
    /// the faces, so it waits until a renderer's materials are asked for.
    pub(crate) submeshes: OnceLock<Vec<Option<Vec<Option<crate::unity::Reference>>>>>,
    /// [`Self::ids`] without their sign bits, which nesting drops.
    unsigned_ids: OnceLock<HashSet<FileId>>,
}

/// One object of a template.
pub(crate) struct TemplateObject {
    pub(crate) id: FileId,
    pub(crate) name: Span,
    pub(crate) parent: Option<PartIx>,
    pub(crate) children: IxRange<Self>,
    pub(crate) components: IxRange<TemplateComponent>,
    /// How many earlier siblings have the same name.
    pub(crate) ordinal: u32,
    /// The parts in its subtree.
    pub(crate) size: u32,
    /// What it is in the source itself, unless that cannot be read.
    pub(crate) origin: Option<PartOrigin>,
    /// Set on the root of a nested instance.
    pub(crate) prefab: Option<Arc<Prefab>>,
    pub(crate) active: bool,
    pub(crate) from_model: bool,
    /// The root of a source that could not be read, standing for all of its objects.
    pub(crate) unreadable: bool,
    /// Hangs on an unknown object within its unreadable parent.
    pub(crate) parent_unknown: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PartOrigin {
    /// A node of the prefab's own tree.
    Node(NodeKey),
    /// The index of a model's node.
    Model(usize),
}

/// A node of a tree, in a form that is cheap to hash and borrows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeKey {
    pub(crate) slot: SlotIx,
    /// The object within an expanded instance.
    pub(crate) part: Option<PartIx>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TemplateDetails {
    pub(crate) placement: Placement,
    pub(crate) layer: Option<u32>,
    pub(crate) tag: Option<Span>,
}

pub(crate) struct TemplateComponent {
    pub(crate) id: FileId,
    pub(crate) class: Arc<ComponentClass>,
    /// What it is in the prefab's own tree. A model has none.
    pub(crate) origin: Option<ComponentRef>,
    pub(crate) enabled: bool,
}

/// A component of a node: from the instance's source, or a block of the node's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ComponentRef {
    Source(ComponentIx),
    Own { block: BlockIx, class: ClassIx },
}

/// What tells a [`ComponentRef`] from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ComponentKey {
    Source(ComponentIx),
    Own(BlockIx),
}

impl ComponentRef {
    pub(crate) fn key(self) -> ComponentKey {
        match self {
            Self::Source(at) => ComponentKey::Source(at),
            Self::Own { block, .. } => ComponentKey::Own(block),
        }
    }
}

/// An object or a component of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Target {
    pub(crate) part: PartIx,
    pub(crate) what: TargetKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TargetKind {
    Object,
    /// That of an unreadable root is no component.
    Transform(Option<ComponentIx>),
    Component(ComponentIx),
    /// Some object within an unreadable part, but not its root.
    Inside,
}

impl Target {
    /// The index into the template's components, if this is one.
    pub(crate) fn component(self) -> Option<ComponentIx> {
        match self.what {
            TargetKind::Transform(at) => at,
            TargetKind::Component(at) => Some(at),
            TargetKind::Object | TargetKind::Inside => None,
        }
    }
}

impl TemplateObject {
    /// Its node in the prefab's own tree.
    pub(crate) fn key(&self) -> Option<NodeKey> {
        if let Some(PartOrigin::Node(key)) = self.origin { Some(key) } else { None }
    }

    pub(crate) fn new(
        id: FileId,
        name: Span,
        parent: Option<PartIx>,
        origin: Option<PartOrigin>,
    ) -> Self {
        Self {
            id,
            name,
            parent,
            children: IxRange::default(),
            components: IxRange::default(),
            ordinal: 0,
            size: 1,
            origin,
            prefab: None,
            active: true,
            from_model: false,
            unreadable: false,
            parent_unknown: false,
        }
    }
}

impl Template {
    /// The single part that stands for a source that cannot be read.
    pub(crate) fn unreadable(name: &str, is_model: bool, ids: &[(FileId, KnownId)]) -> Self {
        let mut template = Self::default();
        let name = Span::of_pushed(&mut template.text, name);
        template.parts.push(TemplateObject {
            unreadable: true,
            ..TemplateObject::new(FileId::NULL, name, None, None)
        });
        let details = if is_model {
            template.imported(Placement::default())
        } else {
            TemplateDetails::default()
        };
        template.details.push(details);
        for &(id, known) in ids {
            let what = match known {
                KnownId::RootObject => TargetKind::Object,
                KnownId::RootTransform => TargetKind::Transform(None),
                KnownId::Other => TargetKind::Inside,
            };
            template.add_alias(id, Target { part: Ix::FIRST, what });
        }
        template.finish()
    }

    /// The template of a model, whose root is the first node.
    pub(crate) fn of_model(nodes: &[ModelNode]) -> Self {
        let (mut template, mut classes) = (Self::default(), HashMap::default());
        let mut queue = VecDeque::from([(0, None)]);
        while let Some((at, parent)) = queue.pop_front() {
            let (node, part): (&ModelNode, _) = (&nodes[at], template.parts.len());
            let first_child = part + 1 + queue.len();
            queue.extend(node.children.iter().map(|&child| (child, Some(Ix::new(part)))));
            let first_component = template.components.len();
            template.components.extend(node.components.iter().map(|&(id, class_id)| {
                let name = class::by_id(class_id).map_or("", |class| class.name).into();
                let new = || Arc::new(ComponentClass { name, class_id, ..Default::default() });
                let renders =
                    matches!(class_id, class::MESH_RENDERER | class::SKINNED_MESH_RENDERER);
                let class = classes.entry(class_id).or_insert_with(new).clone();
                TemplateComponent { id, class, origin: None, enabled: node.visible || !renders }
            }));
            let name = Span::of_pushed(&mut template.text, &node.name);
            template.push(TemplateObject {
                children: IxRange::new(first_child..first_child + node.children.len()),
                components: IxRange::new(first_component..template.components.len()),
                from_model: true,
                ..TemplateObject::new(node.id, name, parent, Some(PartOrigin::Model(at)))
            });
            let details = template.imported(node.placement);
            template.details.push(details);
        }
        template.finish()
    }

    fn imported(&mut self, placement: Placement) -> TemplateDetails {
        TemplateDetails {
            placement,
            layer: Some(0),
            tag: Some(Span::of_pushed(&mut self.text, "Untagged")),
        }
    }

    /// How many objects the template has.
    pub(crate) fn len(&self) -> u64 {
        self.parts.len() as u64
    }

    /// Whether an outer file can name something by this ID.
    pub(crate) fn has(&self, id: FileId) -> bool {
        self.targets.contains_key(&id)
    }

    /// The IDs that its objects and components bear.
    pub(crate) fn ids(&self) -> impl Iterator<Item = FileId> {
        self.parts.iter().map(|part| part.id).chain(self.components.iter().map(|it| it.id))
    }

    /// The IDs that [`Self::ids`] become in an instance whose own ID is null.
    pub(crate) fn unsigned_ids(&self) -> &HashSet<FileId> {
        self.unsigned_ids.get_or_init(|| self.ids().map(|id| id.nested_in(FileId::NULL)).collect())
    }

    /// Adds a part whose components are there already, and makes their IDs known.
    pub(crate) fn push(&mut self, part: TemplateObject) {
        let at = Ix::new(self.parts.len());
        if !part.unreadable {
            self.targets.entry(part.id).or_insert(Target { part: at, what: TargetKind::Object });
        }
        for index in part.components.clone() {
            let component = &self.components[index];
            let what = match component.class.class_id {
                class::TRANSFORM | class::RECT_TRANSFORM => TargetKind::Transform(Some(index)),
                _ => TargetKind::Component(index),
            };
            self.targets.entry(component.id).or_insert(Target { part: at, what });
        }
        self.parts.push(part);
    }

    pub(crate) fn add_alias(&mut self, id: FileId, target: Target) {
        self.targets.entry(id).or_insert_with(|| {
            self.aliases.push(id);
            target
        });
    }

    /// Works out what follows from the whole tree.
    pub(crate) fn finish(mut self) -> Self {
        for at in (0..self.parts.len()).rev() {
            let children = self.parts[at].children.range();
            let names =
                self.parts[children.clone()].iter().map(|child| &self.text[child.name.range()]);
            for (child, ordinal) in children.zip(order::ordinals(names)) {
                self.parts[child].ordinal = ordinal;
                self.parts[at].size += self.parts[child].size;
            }
        }
        let parts = IxRange::of(&self.parts).zip(&self.parts);
        let unreadable: Vec<_> = parts.filter(|(_, part)| part.unreadable).collect();
        self.sole_unreadable = if let [(at, _)] = unreadable[..] { Some(at) } else { None };
        let inner = unreadable.iter().rev().filter(|(at, _)| *at != Ix::FIRST);
        self.inner_unreadable = inner.map(|&(at, part)| (part.id, at)).collect();
        self.is_certain = unreadable.is_empty() && !self.parts.iter().any(|part| part.from_model);
        self.targets.remove(&FileId::NULL);
        self
    }

    #[inline(always)]
    pub(crate) fn part(&self, part: PartIx) -> &TemplateObject {
        &self.parts[part]
    }

    /// A part's place among its siblings.
    pub(crate) fn position(&self, part: PartIx) -> u32 {
        let first = |parent| self.part(parent).children.range().start;
        self.part(part).parent.map_or(0, |parent| (part.at() - first(parent)) as u32)
    }

    #[inline(always)]
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}

/// The source of a prefab instance: a prefab, a variant or a model. It is resolved once, and
/// shared by all its instances.
pub struct Prefab {
    pub(crate) guid: Option<Guid>,
    /// Relative to the project, and in full.
    pub(crate) location: Option<(String, PathBuf)>,
    pub(crate) template: Template,
    pub(crate) content: SourceKind,
}

pub(crate) enum SourceKind {
    Prefab,
    Model,
    /// The template is a single unreadable root.
    Unreadable(Cause),
}
