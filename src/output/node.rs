//! The members of one node's JSON object.

use foldhash::HashMap;

use crate::base::{Json, Snippet};
use crate::hierarchy::{
    ComponentClass, Node, NodeKind, OwnRecord, PartIx, Prefab, TreeOverride, World,
};
use crate::scene::Scene;
use crate::unity::{Guid, ObjectId};

impl Json {
    /// IDs are strings, since most pass 2^53.
    #[inline]
    pub(crate) fn id(&mut self, id: impl Into<ObjectId>) -> &mut Self {
        self.raw("\"").bare_id(id.into()).raw("\"")
    }

    #[inline(always)]
    pub(crate) fn bare_id(&mut self, id: ObjectId) -> &mut Self {
        self.digits(id.file_id.0);
        match id.in_source {
            Some(inner) => self.raw("/").digits(inner.0),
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

/// The JSON text of each class of a scene, with a comma after it.
pub(crate) struct ClassNames {
    names: Vec<Snippet>,
    /// What `--details` says of a component after its ID, if it is disabled and if it is enabled.
    details: Vec<[Snippet; 2]>,
}

impl ClassNames {
    pub(crate) fn of(scene: &Scene) -> Self {
        let name = |class: &ComponentClass| Json::default().string(&class.name).raw(",").snippet();
        let details = |class: &ComponentClass| {
            [false, true].map(|enabled| {
                class_details(Json::default().raw("\""), class, Some(enabled)).raw("},").snippet()
            })
        };
        let with_details = scene.classes().filter(|_| scene.has_details());
        Self {
            names: scene.classes().map(name).collect(),
            details: with_details.map(details).collect(),
        }
    }

    /// Writes the members that `--details` adds.
    pub(crate) fn details(&self, json: &mut Json, node: Node<'_>, world: &World) {
        json.raw(r#","componentDetails":["#);
        let is_instance = node.kind() == NodeKind::PrefabInstance;
        for component in node.components() {
            json.raw(r#"{"id":""#).bare_id(component.id());
            let is_enabled = component.is_enabled();
            if let Some(class) = component.own_class().filter(|_| !is_instance) {
                json.paste(&self.details[class.at()][usize::from(is_enabled == Some(true))]);
                continue;
            }
            class_details(json.raw("\""), component.class(), is_enabled);
            if is_instance {
                json.key("path").nullable(component.path_in_instance().as_deref(), Json::string);
            }
            json.raw("},");
        }
        json.close_list()
            .raw(r#","layer":"#)
            .nullable(node.layer(), |json, layer| json.digits(layer.into()));
        json.raw(r#","tag":"#).nullable(node.tag(), Json::string);
        json.raw(r#","activeInHierarchy":"#).nullable(world.active, Json::boolean);
        json.raw(r#","position":"#).nullable(world.local_position, Json::floats);
        json.raw(r#","rotation":"#).nullable(world.local_rotation, Json::floats);
        json.raw(r#","scale":"#).nullable(world.local_scale, Json::floats);
        json.raw(r#","worldPosition":"#).nullable(world.position(), Json::floats);
    }

    /// The twin of [`NodeWriter::open`] for a [plain](Node::is_plain) node, as most are. Its copies
    /// have fixed sizes, since a branch on a length would be mispredicted.
    #[inline(always)]
    pub(crate) fn open_plain(&self, json: &mut Json, node: OwnRecord<'_>) {
        const FLAGS: [&[u8; 32]; 2] =
            [br#","active":false,"components":[  "#, br#","active":true,"components":[   "#];
        json.raw(r#"{"kind":"gameObject","id":""#).digits(node.id().0).raw(r#"","name":"#);
        let ((name, len), active) = (node.padded_name(), usize::from(node.is_active()));
        if !json.padded_string(name, len) {
            json.string(node.name());
        }
        json.padded(FLAGS[active], 30 - active);
        for (_, class) in node.components() {
            json.paste(&self.names[class.at()]);
        }
        json.close_list();
    }
}

/// Writes nodes, and keeps the space in which it puts paths together.
#[derive(Default)]
pub(crate) struct NodeWriter {
    path: String,
    lineage: Vec<PartIx>,
    /// The JSON of sources, and of the paths in them, by the address of the source. A writer
    /// serves one scene, which keeps those alive.
    snippets: HashMap<(usize, Option<PartIx>), Snippet>,
    /// That of objects [as they are in their source](Node::as_in_source), around the instance's ID.
    objects: HashMap<(usize, PartIx, bool), [Snippet; 2]>,
    /// The JSON of a source, and of the [changes](Node::reported_changes) to it.
    instances: HashMap<InstanceKey, Snippet>,
    /// That of the last instance, whose space the next one uses.
    key: InstanceKey,
}

type InstanceKey = (usize, Vec<TreeOverride>);

/// These bound what a writer keeps of objects and of instances.
const MOST_OBJECTS: usize = 1 << 15;
const LONGEST_OBJECT: usize = 1024;
/// Instances may all differ, and a miss must then not wait for memory.
const MOST_INSTANCES: usize = 512;

impl NodeWriter {
    /// Opens the node's object, and writes what every form of it has.
    #[inline]
    pub(crate) fn open(&mut self, json: &mut Json, node: Node<'_>) {
        let Some((source, part, is_active)) = node.as_in_source() else {
            return self.open_anew(json, node);
        };
        // All instances of a source repeat this text, but for their own ID.
        let (key, id) = ((address(source), part, is_active), node.own_record().id());
        if let Some([before, after]) = self.objects.get(&key) {
            json.paste(before).digits(id.0).paste(after);
            return;
        }
        let start = json.as_bytes().len();
        self.open_anew(json, node);
        let text = &json.as_bytes()[start..];
        if self.objects.len() < MOST_OBJECTS && text.len() < LONGEST_OBJECT {
            let id_start = memchr::memmem::find(text, br#""id":""#).map_or(0, |key| key + 6);
            let id_end = id_start + itoa::Buffer::new().format(id.0).len();
            self.objects.insert(key, [&text[..id_start], &text[id_end..]].map(Snippet::new));
        }
    }

    fn open_anew(&mut self, json: &mut Json, node: Node<'_>) {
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
        match (kind, prefab) {
            (NodeKind::PrefabInstance, Some(prefab)) => self.instance(json, node, prefab),
            (NodeKind::PrefabInstance, None) => self.modifications(json, node),
            (NodeKind::GameObject, Some(prefab)) => self.source(json, prefab),
            (NodeKind::GameObject, None) => {}
        }
    }

    /// Most instances of a source switch the same objects on and off, or none.
    #[inline(always)]
    fn instance(&mut self, json: &mut Json, node: Node<'_>, source: &Prefab) {
        self.key.0 = address(source);
        let is_shared = node.reported_changes(&mut self.key.1);
        if is_shared && let Some(text) = self.instances.get(&self.key) {
            json.paste(text);
            return;
        }
        let start = json.as_bytes().len();
        self.source(json, source);
        self.modifications(json, node);
        let text = &json.as_bytes()[start..];
        if is_shared && self.instances.len() < MOST_INSTANCES && text.len() < LONGEST_OBJECT {
            self.instances.insert(self.key.clone(), Snippet::new(text));
        }
    }

    fn source(&mut self, json: &mut Json, prefab: &Prefab) {
        let text = || Json::default().raw(r#","prefab":"#).prefab(prefab).snippet();
        json.paste(self.snippets.entry((address(prefab), None)).or_insert_with(text));
    }

    fn path_in_instance<'j>(&mut self, json: &'j mut Json, object: Node<'_>) -> &'j mut Json {
        let mut write = |json: &mut Json| {
            self.path.clear();
            object.push_path_in_instance(&mut self.path, &mut self.lineage);
            json.string(&self.path);
        };
        let Some((source, part)) = object.place_in_source() else {
            write(json);
            return json;
        };
        json.paste(self.snippets.entry((address(source), Some(part))).or_insert_with(|| {
            let mut text = Json::default();
            write(&mut text);
            text.snippet()
        }))
    }

    fn modifications(&mut self, json: &mut Json, node: Node<'_>) {
        json.raw(r#","activeOverrides":"#);
        json.array(node.active_targets(), |json, (target, object, active)| {
            json.raw(r#"{"target":"#).id(target).raw(r#","path":"#);
            json.nullable(object, |json, object| self.path_in_instance(json, object));
            json.raw(r#","active":"#).boolean(active).raw("}")
        });
        json.raw(r#","removedComponents":"#).array(node.removed_components(), |json, removed| {
            json.raw("{").key("target").id(removed.target);
            json.key("path").nullable(removed.path.as_deref(), Json::string);
            json.key("component").nullable(removed.component, Json::string).raw("}")
        });
    }
}

fn class_details<'j>(
    json: &'j mut Json,
    class: &ComponentClass,
    enabled: Option<bool>,
) -> &'j mut Json {
    json.key("name").string(&class.name).key("enabled").nullable(enabled, Json::boolean);
    json.key("scriptGuid").nullable(class.script.guid, Json::guid);
    json.key("namespace").nullable(class.namespace.as_deref(), Json::string)
}

fn deep_index(json: &mut Json, positions: Vec<u32>) -> &mut Json {
    for (at, position) in positions.into_iter().enumerate() {
        json.raw(if at == 0 { "\"" } else { "-" }).integer(position);
    }
    json.raw("\"")
}

fn address(source: &Prefab) -> usize {
    std::ptr::from_ref(source).addr()
}
