//! The members of one node's JSON object.

use crate::base::Json;
use crate::hierarchy::{Component, Node, NodeKind, PartIx, Prefab, World};
use crate::unity::{Guid, ObjectId};

impl Json {
    /// IDs are strings, since most pass 2^53.
    #[inline]
    pub(crate) fn id(&mut self, id: impl Into<ObjectId>) -> &mut Self {
        self.raw("\"").bare_id(id.into()).raw("\"")
    }

    #[inline(always)]
    fn bare_id(&mut self, id: ObjectId) -> &mut Self {
        self.integer(id.file_id.0);
        match id.in_source {
            Some(inner) => self.raw("/").integer(inner.0),
            None => self,
        }
    }

    pub(crate) fn guid(&mut self, guid: Guid) -> &mut Self {
        self.raw("\"").raw(guid.to_hex()).raw("\"")
    }

    pub(crate) fn prefab(&mut self, prefab: &Prefab) -> &mut Self {
        self.raw(r#"{"guid":"#).nullable(prefab.guid(), Self::guid);
        self.raw(r#","path":"#).nullable(prefab.path(), Self::string).raw("}")
    }
}

/// Writes nodes, and keeps the space in which it puts paths together.
#[derive(Default)]
pub(crate) struct NodeWriter {
    path: String,
    lineage: Vec<PartIx>,
}

impl NodeWriter {
    /// Opens the node's object, and writes what every form of it has.
    #[inline]
    pub(crate) fn open(&mut self, json: &mut Json, node: Node<'_>) {
        self.identity(json.raw("{"), node);
        json.raw(r#","components":"#);
        json.array(node.components(), |json, found| json.string(found.name()));
    }

    /// The members from `kind` to `removedComponents`.
    #[inline(always)]
    pub(crate) fn identity(&mut self, json: &mut Json, node: Node<'_>) {
        // Read before anything is written, these share one lookup of the node's records.
        let (kind, id, name, active) = (node.kind(), node.id(), node.name(), node.is_active());
        let (prefab, from_model) = (node.prefab(), node.is_from_model());
        let (orphan, hangs_in_instance) = (node.orphan(), node.hangs_in_instance());
        match kind {
            NodeKind::GameObject => json.raw(r#""kind":"gameObject","id":""#),
            NodeKind::PrefabInstance => json.raw(r#""kind":"prefabInstance","id":""#),
        };
        json.bare_id(id).raw(r#"","name":"#).string(name);
        match active {
            true => json.raw(r#","active":true"#),
            false => json.raw(r#","active":false"#),
        };
        if let Some(reason) = orphan {
            json.key("orphan").string(reason.as_str());
        }
        if hangs_in_instance {
            json.key("deepSiblingIndex").nullable(node.deep_sibling_index(), deep_index);
        }
        if from_model {
            json.raw(r#","fromModel":true"#);
        }
        if let Some(prefab) = prefab {
            json.raw(r#","prefab":"#).prefab(prefab);
        }
        if kind == NodeKind::PrefabInstance {
            self.modifications(json, node);
        }
    }

    fn modifications(&mut self, json: &mut Json, node: Node<'_>) {
        json.raw(r#","activeOverrides":"#);
        json.array(node.active_targets(), |json, (target, object, active)| {
            json.raw(r#"{"target":"#).id(target).raw(r#","path":"#);
            json.nullable(object, |json, object| {
                self.path.clear();
                object.push_path_in_instance(&mut self.path, &mut self.lineage);
                json.string(&self.path)
            });
            json.raw(r#","active":"#).boolean(active).raw("}")
        });
        json.raw(r#","removedComponents":"#).array(node.removed_components(), |json, removed| {
            json.raw("{").key("target").id(removed.target);
            json.key("path").nullable(removed.path.as_deref(), Json::string);
            json.key("component").nullable(removed.component, Json::string).raw("}")
        });
    }
}

/// Writes the members that `--details` adds.
pub(crate) fn details(json: &mut Json, node: Node<'_>, world: &World) {
    json.key("componentDetails").array(node.components(), component_details);
    json.key("layer").nullable(node.layer(), Json::integer);
    json.key("tag").nullable(node.tag(), Json::string);
    json.key("activeInHierarchy").nullable(world.active, Json::boolean);
    let placement = node.placement();
    json.key("position").nullable(world.local_position, Json::floats);
    json.key("rotation").nullable(placement.rotation(), Json::floats);
    json.key("scale").nullable(placement.scale(), Json::floats);
    json.key("worldPosition").nullable(world.position(), Json::floats);
}

fn component_details<'j>(json: &'j mut Json, component: Component<'_>) -> &'j mut Json {
    json.raw("{").key("id").id(component.id()).key("name").string(component.name());
    json.key("enabled").nullable(component.is_enabled(), Json::boolean);
    json.key("scriptGuid").nullable(component.script_guid(), Json::guid);
    if component.node().kind() == NodeKind::PrefabInstance {
        json.key("path").nullable(component.path_in_instance().as_deref(), Json::string);
    }
    json.raw("}")
}

fn deep_index(json: &mut Json, positions: Vec<u32>) -> &mut Json {
    for (at, position) in positions.into_iter().enumerate() {
        json.raw(if at == 0 { "\"" } else { "-" }).integer(position);
    }
    json.raw("\"")
}
