//! A source's objects, resolved once into a flat tree that every instance shares.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use super::source::Prefab;
use crate::id::{FileId, Guid};
use crate::scene::Placement;
use crate::span::{NONE, Span, some};
use crate::yaml::class;

/// A kind of component, with its name resolved.
#[derive(Debug)]
pub(crate) struct Class {
    pub(crate) name: Box<str>,
    pub(crate) class_id: u32,
    pub(crate) script: Option<Guid>,
}

/// The objects of a source, breadth first. Part 0 is the root.
#[derive(Default)]
pub(crate) struct Template {
    pub(super) parts: Vec<Part>,
    pub(super) components: Vec<PartComponent>,
    /// One for each part, or none without details.
    pub(super) details: Vec<PartDetails>,
    pub(super) text: String,
    /// What each ID that an outer file may use stands for.
    pub(super) targets: HashMap<FileId, Target>,
    /// The IDs among those that no part or component bears as its own.
    pub(super) aliases: Vec<FileId>,
    /// The opaque part, if there is exactly one: it is the only home for an ID that is not known.
    pub(super) sole_opaque: Option<u32>,
}

/// One object of a template.
pub(super) struct Part {
    pub(super) id: FileId,
    pub(super) name: Span,
    pub(super) parent: u32,
    pub(super) children: Span,
    pub(super) components: Span,
    /// How many earlier siblings have the same name.
    pub(super) ordinal: u32,
    /// The parts in its subtree.
    pub(super) size: u32,
    /// Its slot and part in the prefab's own tree; for a model, its index and `NONE`.
    pub(super) origin: (u32, u32),
    /// Set on the root of a nested instance.
    pub(super) prefab: Option<Arc<Prefab>>,
    pub(super) active: bool,
    pub(super) from_model: bool,
    /// The root of a source that could not be read, standing for all of its objects.
    pub(super) opaque: bool,
    /// Hangs on an unknown object within its opaque parent.
    pub(super) adrift: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PartDetails {
    pub(super) placement: Placement,
    pub(super) layer: Option<u32>,
    pub(super) tag: Option<Span>,
}

pub(super) struct PartComponent {
    pub(super) id: FileId,
    pub(super) class: Arc<Class>,
    /// What it is in the prefab's own tree.
    pub(super) origin: Held,
    pub(super) enabled: bool,
}

/// A component of a node: from the instance's source, or a block of the node's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Held {
    Source(u32),
    Own { block: u32, class: u32 },
}

/// An object or a component of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Target {
    pub(super) part: u32,
    pub(super) what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    Object,
    /// With its index into the components, or `NONE` for that of an opaque root.
    Transform(u32),
    Component(u32),
    /// Some object within an opaque part, but not its root.
    Inside,
}

impl Target {
    /// The index into the template's components, if this is one.
    pub(super) fn component(self) -> Option<u32> {
        match self.what {
            What::Transform(at) | What::Component(at) => some(at),
            What::Object | What::Inside => None,
        }
    }
}

/// What is known of an ID in a source that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownId {
    RootObject,
    RootTransform,
    Other,
}

/// An object that Unity makes when it imports a model. Parents come before their children.
#[derive(Debug)]
pub(crate) struct ModelNode {
    pub(crate) id: FileId,
    pub(crate) name: String,
    pub(crate) children: Vec<usize>,
    pub(crate) placement: Placement,
    /// IDs and class IDs, the transform first.
    pub(crate) components: Vec<(FileId, u32)>,
    /// Whether its renderer is on.
    pub(crate) visible: bool,
}

impl Part {
    pub(super) fn new(id: FileId, name: Span, parent: u32, origin: (u32, u32)) -> Self {
        Self {
            id,
            name,
            parent,
            children: Span::default(),
            components: Span::default(),
            ordinal: 0,
            size: 1,
            origin,
            prefab: None,
            active: true,
            from_model: false,
            opaque: false,
            adrift: false,
        }
    }
}

impl Template {
    /// The single part that stands for a source that cannot be read.
    pub(crate) fn opaque(name: &str, is_model: bool, ids: &[(FileId, KnownId)]) -> Self {
        let mut template = Self::default();
        let name = Span::of_pushed(&mut template.text, name);
        template
            .parts
            .push(Part { opaque: true, ..Part::new(FileId::NULL, name, NONE, (0, NONE)) });
        let details =
            if is_model { template.imported(Placement::default()) } else { PartDetails::default() };
        template.details.push(details);
        for &(id, known) in ids {
            let what = match known {
                KnownId::RootObject => What::Object,
                KnownId::RootTransform => What::Transform(NONE),
                KnownId::Other => What::Inside,
            };
            template.add_alias(id, Target { part: 0, what });
        }
        template.finish()
    }

    /// The template of a model, whose root is the first node.
    pub(crate) fn of_model(nodes: &[ModelNode]) -> Self {
        let (mut template, mut classes) = (Self::default(), HashMap::default());
        let mut queue = VecDeque::from([(0, NONE)]);
        while let Some((at, parent)) = queue.pop_front() {
            let (node, part): (&ModelNode, _) = (&nodes[at], template.parts.len());
            let first_child = part + 1 + queue.len();
            queue.extend(node.children.iter().map(|&child| (child, part as u32)));
            let first_component = template.components.len();
            template.components.extend(node.components.iter().map(|&(id, class_id)| {
                let name = class::by_id(class_id).map_or("", |class| class.name).into();
                let new = || Arc::new(Class { name, class_id, script: None });
                let renders =
                    matches!(class_id, class::MESH_RENDERER | class::SKINNED_MESH_RENDERER);
                let class = classes.entry(class_id).or_insert_with(new).clone();
                PartComponent {
                    id,
                    class,
                    origin: Held::Source(NONE),
                    enabled: node.visible || !renders,
                }
            }));
            let name = Span::of_pushed(&mut template.text, &node.name);
            template.push(Part {
                children: Span::new(first_child, first_child + node.children.len()),
                components: Span::new(first_component, template.components.len()),
                from_model: true,
                ..Part::new(node.id, name, parent, (at as u32, NONE))
            });
            let details = template.imported(node.placement);
            template.details.push(details);
        }
        template.finish()
    }

    fn imported(&mut self, placement: Placement) -> PartDetails {
        PartDetails {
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

    /// Whether [`Self::has`] knows every ID. Importers can add to what a model's file says.
    pub(crate) fn is_certain(&self) -> bool {
        self.parts.iter().all(|part| !part.opaque && !part.from_model)
    }

    /// Adds a part whose components are there already, and makes their IDs known.
    pub(super) fn push(&mut self, part: Part) {
        let at = self.parts.len() as u32;
        if !part.opaque {
            self.targets.entry(part.id).or_insert(Target { part: at, what: What::Object });
        }
        for index in part.components.indexes() {
            let component = &self.components[index as usize];
            let what = match component.class.class_id {
                class::TRANSFORM | class::RECT_TRANSFORM => What::Transform(index),
                _ => What::Component(index),
            };
            self.targets.entry(component.id).or_insert(Target { part: at, what });
        }
        self.parts.push(part);
    }

    pub(super) fn add_alias(&mut self, id: FileId, target: Target) {
        self.targets.entry(id).or_insert_with(|| {
            self.aliases.push(id);
            target
        });
    }

    /// Works out what follows from the whole tree.
    pub(super) fn finish(mut self) -> Self {
        for at in (0..self.parts.len()).rev() {
            let children = self.parts[at].children.range();
            let names =
                self.parts[children.clone()].iter().map(|child| &self.text[child.name.range()]);
            for (child, ordinal) in children.zip(super::path::ordinals(names)) {
                self.parts[child].ordinal = ordinal;
                self.parts[at].size += self.parts[child].size;
            }
        }
        let mut opaque = (0..).zip(&self.parts).filter(|(_, part)| part.opaque).map(|(at, _)| at);
        self.sole_opaque = opaque.next().filter(|_| opaque.next().is_none());
        self.targets.remove(&FileId::NULL);
        self
    }

    #[inline(always)]
    pub(super) fn part(&self, part: u32) -> &Part {
        &self.parts[part as usize]
    }

    /// A part's place among its siblings.
    pub(super) fn position(&self, part: u32) -> u32 {
        self.parts
            .get(self.part(part).parent as usize)
            .map_or(0, |parent| part - parent.children.start)
    }

    #[inline(always)]
    pub(super) fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}
