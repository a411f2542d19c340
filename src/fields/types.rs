//! What a script, or the table of built-in classes, says of the fields that a file has saved.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::field::{Field, FieldValue};
use super::packed::unpack_as;
use crate::hierarchy::{Component, ComponentClass};
use crate::project::{ClassName, Project, SavedLayout, SavedType};
use crate::unity::property_path::segments;
use crate::unity::{Reference, class};

/// How many items an object's lists may gain beyond those that its files spell out one by one. A
/// line that asks for billions is not obeyed.
pub(super) const SPARE_ITEMS: usize = 1 << 20;

/// The types that one reader has met. Its methods may search the project, with rayon.
pub(super) struct TypeCache<'s> {
    project: &'s Arc<Project>,
    components: HashMap<(Reference, Option<&'s str>, &'s str), Option<SavedType>>,
    /// By their full names.
    others: HashMap<String, Option<SavedType>>,
}

/// A path, as the script has it now.
#[derive(Default)]
pub(crate) struct DeclaredPath {
    pub(crate) path: String,
    /// The present and the former names of its top-level field.
    pub(crate) keys: Vec<String>,
    pub(crate) is_renamed: bool,
    /// Whether its last key is that of a list, if that is known.
    pub(crate) is_list: Option<bool>,
    /// That of its last key.
    pub(crate) of_type: Option<SavedType>,
}

impl<'s> TypeCache<'s> {
    pub(super) fn new(project: &'s Arc<Project>) -> Self {
        Self { project, components: HashMap::default(), others: HashMap::default() }
    }

    pub(super) fn of_component(&mut self, component: Component<'s>) -> Option<SavedType> {
        self.of_class(component.class())
    }

    pub(super) fn of_class(&mut self, class: &'s ComponentClass) -> Option<SavedType> {
        let key @ (script, _, name) = (class.script, class.namespace.as_deref(), &*class.name);
        let find = || match class.class_id {
            class::MONO_BEHAVIOUR => {
                SavedType::of_script(self.project, script, &class.class_name())
            }
            _ => SavedType::of_builtin(self.project, name),
        };
        self.components.entry(key).or_insert_with(find).clone()
    }

    /// The type of the entry `key` among the `entries` of a value of the type `owner`.
    pub(super) fn of_entry(
        &mut self,
        owner: Option<&SavedType>,
        entries: &[(String, Field)],
        key: &str,
    ) -> Option<SavedType> {
        if let Some(field) = owner.and_then(|owner| owner.field(key)) {
            return Some(field.of_type.clone());
        }
        let (name, find): (_, fn(_, &_) -> _) = match key {
            "m_PersistentCalls" => ("PersistentCallGroup".into(), SavedType::of_builtin),
            _ => (managed_class(entries, key)?, SavedType::of_class),
        };
        self.others.entry(name).or_insert_with_key(|name| find(self.project, name)).clone()
    }

    /// Gives saved fields their present names, and packed lists their items. `room` is how many
    /// more of those there may be.
    pub(super) fn conform(&mut self, field: &mut Field, of: Option<&SavedType>, room: &mut usize) {
        match &mut field.value {
            FieldValue::Mapping(entries) => {
                of.into_iter().for_each(|of| rename(entries, of));
                for at in 0..entries.len() {
                    let inner = self.of_entry(of, entries, &entries[at].0);
                    self.conform(&mut entries[at].1, inner.as_ref(), room);
                }
            }
            FieldValue::Sequence(items) => {
                let of = of.and_then(SavedType::item);
                items.iter_mut().for_each(|item| self.conform(item, of, room));
            }
            FieldValue::Scalar(hex) => {
                if let Some(item) = of.and_then(SavedType::item)
                    && let SavedLayout::Integer(integer) = *item.layout()
                    && let Some(left) = room.checked_sub(hex.len() / 2 / integer.bytes)
                    && let Some(items) = unpack_as(hex, integer)
                {
                    (field.value, *room) = (FieldValue::Sequence(items), left);
                }
            }
            FieldValue::Unknown | FieldValue::Link(_) => {}
        }
    }
}

/// If `key` holds the fields of a `[SerializeReference]` object, the full name of its class.
pub(super) fn managed_class(entries: &[(String, Field)], key: &str) -> Option<String> {
    let (_, name) = (key == "data").then(|| entries.iter().find(|(key, _)| key == "type"))??;
    let (namespace, class) = (name.get("ns")?.as_str()?, name.get("class")?.as_str()?);
    (!class.is_empty()).then(|| ClassName::new(namespace, &class.replace('/', ".")).full_name())
}

/// A key stays as it is where the present name is there too.
fn rename(entries: &mut [(String, Field)], of: &SavedType) {
    let present = |key: &str| Some(&of.field(key)?.name).filter(|&name| name != key);
    if entries.iter().any(|(key, _)| present(key).is_some()) {
        let mut taken: HashSet<_> = entries.iter().map(|(key, _)| key.clone()).collect();
        for (key, _) in entries {
            if let Some(name) = present(key).filter(|&name| taken.insert(name.clone())) {
                key.clone_from(name);
            }
        }
    }
}

/// The present and the former names of the field that `key` stands for.
pub(super) fn names_of<'t>(
    of: Option<&'t SavedType>,
    key: &'t str,
) -> impl Iterator<Item = &'t str> {
    let field = of.and_then(|of| of.field(key));
    let former = field.into_iter().flat_map(|field| field.former_names.iter().map(String::as_str));
    [field.map_or(key, |field| &field.name)].into_iter().chain(former)
}

impl DeclaredPath {
    /// A list that `path` does not index stands for its items.
    pub(super) fn new(mut of: Option<&SavedType>, path: &str) -> Self {
        let (steps, size) = path.split_at(path.strip_suffix(".Array.size").unwrap_or(path).len());
        let first = path.split(['.', '[']).next().unwrap_or_default();
        let keys = names_of(of, first).map(String::from).collect();
        let mut found = Self { keys, ..Self::default() };
        for segment in segments(steps) {
            let (key, indexes) = segment.split_at(segment.find('[').unwrap_or(segment.len()));
            if !key.is_empty() {
                let field = of.and_then(|of| of.item().unwrap_or(of).field(key));
                let name = field.map_or(key, |field| &field.name);
                found.path.extend([if found.path.is_empty() { "" } else { "." }, name]);
                found.is_renamed |= name != key;
                of = field.map(|field| &field.of_type);
            }
            found.path += indexes;
        }
        let path = if found.is_renamed { found.path + size } else { path.into() };
        Self { path, is_list: of.map(|of| of.item().is_some()), of_type: of.cloned(), ..found }
    }
}
