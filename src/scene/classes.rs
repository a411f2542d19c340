//! Naming the kinds of component in a file.

use std::sync::Arc;

use rayon::prelude::*;

use crate::hierarchy::ComponentClass;
use crate::project::{ClassName, Project};
use crate::records::ClassKey;
use crate::unity::class;

/// Fewer scripts than this are read sooner than a thread wakes.
const SCRIPTS_PER_TASK: usize = 16;

pub(super) fn named(keys: &[ClassKey], project: &Project) -> Vec<Arc<ComponentClass>> {
    let name = |key| Arc::new(name(key, project));
    if keys.iter().filter(|key| key.script.guid.is_some()).count() < 2 * SCRIPTS_PER_TASK {
        return keys.iter().map(name).collect();
    }
    project.prepare_scripts();
    keys.par_iter().with_min_len(SCRIPTS_PER_TASK).map(name).collect()
}

fn name(key: &ClassKey, project: &Project) -> ComponentClass {
    let ClassKey { class_id, script: reference, hint } = key;
    let script = reference.guid.and_then(|guid| project.script(guid, reference.file_id));
    let (known, file_stem) = script.map(|it| (it.class, it.file_stem)).unwrap_or_default();
    // A player build has no guids, and names its classes in the hint alone.
    let has_script = reference.guid.is_some() || !reference.file_id.is_null();
    let hinted = hint.as_deref().filter(|_| has_script).and_then(class_in_identifier);
    let class = match (known, hinted) {
        (Some(ClassName { name, namespace: None }), Some(hinted)) if hinted.name == name => {
            Some(hinted)
        }
        (known, hinted) => known.or(hinted),
    };
    let ClassName { name, namespace } = class.unwrap_or_else(|| {
        let name = match (reference.guid, class::by_id(*class_id)) {
            (Some(guid), _) => format!("MonoBehaviour:{guid}"),
            (None, Some(known)) => known.name.into(),
            (None, None) => hint.as_deref().unwrap_or_default().into(),
        };
        ClassName { name, namespace: None }
    });
    ComponentClass {
        file_stem: file_stem.filter(|stem| *stem != name).map(Into::into),
        name: name.into(),
        namespace: namespace.map(Into::into),
        class_id: *class_id,
        script: *reference,
    }
}

/// The class in an `m_EditorClassIdentifier`: `Assembly::Namespace.Class`, or in older files
/// `Assembly:Namespace:Class`.
fn class_in_identifier(identifier: &str) -> Option<ClassName> {
    let (before, class) = identifier.trim_matches(['\'', '"']).rsplit_once([':', '.'])?;
    let namespace = before.rsplit(':').next().unwrap_or(before);
    (!class.is_empty()).then(|| ClassName::new(namespace, class))
}

impl ComponentClass {
    pub(crate) fn class_name(&self) -> ClassName {
        ClassName::new(self.namespace.as_deref().unwrap_or_default(), &self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::InMemory;
    use crate::unity::{FileId, Reference};

    #[test]
    fn a_script_without_a_guid_is_named_by_its_hint() {
        let project = Project::new(Arc::new(InMemory::default()), None, None);
        for (id, hint, class, namespace) in [
            (7, "Game.Core::Town.Doors.Gate", "Gate", Some("Town.Doors")),
            (7, "Game.Core::Gate", "Gate", None),
            (7, "Game.Core:Town:Gate", "Gate", Some("Town")),
            (7, "", "MonoBehaviour", None),
            (0, "Game.Core::Town.Gate", "MonoBehaviour", None),
        ] {
            let script = Reference { file_id: FileId(id), guid: None };
            let key = ClassKey { class_id: class::MONO_BEHAVIOUR, script, hint: Some(hint.into()) };
            let found = name(&key, &project);
            assert_eq!((&*found.name, found.namespace.as_deref()), (class, namespace));
        }
    }
}
