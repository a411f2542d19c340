//! Making the template of a prefab from its expanded tree.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::node::{Node, NodeKind};
use crate::base::{Ix, IxRange, Span};
use crate::hierarchy::prefab::{
    NodeKey, PartOrigin, Target, TargetKind, Template, TemplateComponent, TemplateDetails,
    TemplateObject,
};
use crate::hierarchy::tree::Tree;
use crate::records::{BlockEntry, Role};
use crate::unity::FileId;

impl Template {
    /// Flattens what hangs under the first root, which takes `name`. `None` if there is no root.
    pub(crate) fn of_prefab(tree: &Tree, name: &str) -> Option<Self> {
        let mut template = Self::default();
        let mut queue = VecDeque::from([(tree.roots().next()?, None)]);
        while let Some((node, parent)) = queue.pop_front() {
            let at = template.parts.len();
            let first_child = at + 1 + queue.len();
            queue.extend(node.children().map(|child| (child, Some(Ix::new(at)))));
            let name =
                Span::of_pushed(&mut template.text, if at == 0 { name } else { node.name() });
            let part = TemplateObject {
                children: IxRange::new(first_child..at + 1 + queue.len()),
                components: template.copy_components(node),
                prefab: node.shared_prefab().cloned(),
                active: node.is_active(),
                from_model: node.is_from_model(),
                unreadable: node.kind() == NodeKind::PrefabInstance,
                parent_unknown: node.is_parent_unknown(),
                ..TemplateObject::new(
                    outer_id(node),
                    name,
                    parent,
                    Some(PartOrigin::Node(node.key())),
                )
            };
            template.push(part);
            if tree.options.details {
                let tag = node.tag().map(|tag| Span::of_pushed(&mut template.text, tag));
                template.details.push(TemplateDetails {
                    placement: node.placement(),
                    layer: node.layer(),
                    tag,
                });
            }
        }
        template.add_aliases(tree);
        Some(template.finish())
    }

    fn copy_components(&mut self, node: Node<'_>) -> IxRange<TemplateComponent> {
        let first = self.components.len();
        self.components.extend(node.components().map(|component| {
            let id = component.id();
            TemplateComponent {
                id: id.in_source.map_or(id.file_id, |inner| inner.nested_in(id.file_id)),
                class: component.class().clone(),
                origin: Some(component.component_ref),
                enabled: component.is_enabled().unwrap_or(true),
            }
        }));
        IxRange::new(first..self.components.len())
    }

    /// Adds the IDs that do not follow from the objects: those known within unreadable parts, and
    /// those of stripped blocks that break the rule for nested IDs.
    fn add_aliases(&mut self, tree: &Tree) {
        let mut aliases = Vec::new();
        let keys = self.parts.iter().filter_map(TemplateObject::key);
        for NodeKey { slot, .. } in keys.filter(|key| key.part == Some(Ix::FIRST)) {
            let Some((instance, _)) = tree.node(slot).in_instance() else { continue };
            let known =
                instance.template().aliases.iter().filter_map(|&id| Some((id, instance.find(id)?)));
            let all = known.chain(instance.overlay.inferred());
            aliases.extend(all.map(|(id, target)| (id.nested_in(instance.id()), slot, target)));
        }
        for (chunk, records) in tree.records.iter().enumerate() {
            aliases.extend(records.stripped.iter().filter_map(|stripped| {
                let entry @ BlockEntry { id, .. } =
                    tree.blocks.chunks[chunk].entries[stripped.block];
                let is_duplicate = entry.role() == Role::Other;
                let slot = (!is_duplicate && !self.targets.contains_key(&id))
                    .then(|| tree.instance_slot(stripped.instance))??;
                Some((id, slot, tree.node(slot).in_instance()?.0.find_anchor(stripped.source)?))
            }));
        }
        if aliases.is_empty() {
            return;
        }
        let parts: HashMap<_, _> =
            self.parts.iter().map(TemplateObject::key).zip(IxRange::of(&self.parts)).collect();
        for (id, slot, inner) in aliases {
            let Some((instance, _)) = tree.node(slot).in_instance() else { continue };
            let target = match inner.component() {
                Some(at) => {
                    let own_id = instance.template().components[at].id.nested_in(instance.id());
                    self.targets.get(&own_id).copied()
                }
                None => parts
                    .get(&Some(NodeKey { slot, part: Some(inner.part) }))
                    .map(|&part| Target { part, ..inner }),
            };
            if let Some(target) = target.filter(|target| {
                target.what != TargetKind::Inside || self.part(target.part).unreadable
            }) {
                self.add_alias(id, target);
            }
        }
    }
}

/// The ID by which files further out know a node of a prefab.
fn outer_id(node: Node<'_>) -> FileId {
    let file_id = node.id().file_id;
    node.template_part().map_or(file_id, |part| part.id.nested_in(file_id))
}
