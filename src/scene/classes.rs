//! Naming the kinds of component in a file.

use std::sync::Arc;

use crate::hierarchy::ComponentClass;
use crate::project::Project;
use crate::records::ClassKey;
use crate::unity::class;

pub(super) fn named(keys: &[ClassKey], project: &Project) -> Vec<Arc<ComponentClass>> {
    keys.iter().map(|key| Arc::new(name(key, project))).collect()
}

fn name(key: &ClassKey, project: &Project) -> ComponentClass {
    let ClassKey { class_id, script, hint } = key;
    let name = match (script.guid, class::by_id(*class_id)) {
        (Some(guid), _) => project
            .script_name(*script)
            .or_else(|| class_in_identifier(hint.as_deref()?).map(String::from))
            .unwrap_or_else(|| format!("MonoBehaviour:{guid}")),
        (None, Some(known)) => known.name.into(),
        (None, None) => hint.as_deref().unwrap_or_default().into(),
    };
    ComponentClass { name: name.into(), class_id: *class_id, script: script.guid }
}

/// The class in an `m_EditorClassIdentifier`, such as `Assembly::Namespace.Class`.
fn class_in_identifier(identifier: &str) -> Option<&str> {
    let (_, class) = identifier.trim_matches(['\'', '"']).rsplit_once([':', '.'])?;
    Some(class).filter(|class| !class.is_empty())
}
