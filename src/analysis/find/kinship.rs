//! Whether a component is of a class, or of one derived from it.

use std::collections::BTreeSet;
use std::sync::Mutex;

use foldhash::HashMap;

use super::pattern::Pattern;
use crate::base::parallel::lock;
use crate::hierarchy::{Component, ComponentClass, Node};
use crate::project::Project;
use crate::unity::class;

/// How many classes the note on unknown bases names.
const NAMED_DOUBTS: usize = 5;

/// The classes that did not pass, and whose bases are not all known.
#[derive(Default)]
pub(super) struct Doubts(Mutex<BTreeSet<String>>);

impl Doubts {
    pub(super) fn add(&self, class: String) {
        lock(&self.0).insert(class);
    }

    pub(super) fn note(&self) -> Option<String> {
        let all = lock(&self.0);
        let mut named: Vec<_> = all.iter().take(NAMED_DOUBTS).cloned().collect();
        named
            .extend((all.len() > named.len()).then(|| format!("{} more", all.len() - named.len())));
        (!all.is_empty()).then(|| {
            format!(
                "objects may be missing, since no file at hand declares {}; let Unity fetch the \
                 packages",
                named.join(", ")
            )
        })
    }
}

/// What one thread has learnt of the classes of one scene.
#[derive(Default)]
pub(super) struct Kinship {
    /// By the number of the test and the key of the class.
    verdicts: HashMap<(usize, usize), Result<bool, String>>,
}

impl Kinship {
    /// Whether the object has a component for each of `wanted`. May search the project, with rayon.
    pub(super) fn passes(
        &mut self,
        project: &Project,
        wanted: &[Pattern],
        node: Node<'_>,
        doubts: &Doubts,
    ) -> bool {
        wanted.iter().enumerate().all(|(number, wanted)| {
            let key = |component: Component<'_>| (number, component.class_key());
            let is_found = node.components().any(|component| {
                let judge = || is_a(project, component.class(), wanted, false);
                *self.verdicts.entry(key(component)).or_insert_with(judge) == Ok(true)
            });
            for component in node.components().filter(|_| !is_found) {
                // A doubt is told once, and counts as a no from then on.
                if let Some(Err(doubt)) = self.verdicts.insert(key(component), Ok(false)) {
                    doubts.add(doubt);
                }
            }
            is_found
        })
    }
}

/// The error is the class that would have to be known to tell.
pub(super) fn is_a(
    project: &Project,
    class: &ComponentClass,
    wanted: &Pattern,
    is_asset: bool,
) -> Result<bool, String> {
    let (script, is_script) = (class.script, class.class_id == class::MONO_BEHAVIOUR);
    let is_wanted = |name: &str| wanted.matches_type(name);
    let is_builtin = match (is_asset, is_script) {
        (false, _) => class::lineage(class.class_id).any(|name| wanted.matches(name)),
        (true, true) => {
            ["UnityEngine.ScriptableObject", "UnityEngine.Object"].map(is_wanted) != [false; 2]
        }
        (true, false) => {
            project.lineage_of_builtin(&class.name).is_some_and(|it| it.names().any(is_wanted))
        }
    };
    if is_builtin || wanted.matches_class(class) {
        return Ok(true);
    }
    if !is_script || script.file_id.is_null() {
        return Ok(false);
    }
    let own = class.class_name();
    let unknown = match project.lineage_of_script(script, &own) {
        Some(lineage) if lineage.names().any(is_wanted) => return Ok(true),
        Some(lineage) => lineage.unresolved.map(|base| format!("{base} (a base of {})", own.name)),
        None if is_wanted(&own.full_name()) => return Ok(true),
        None => Some(own.name),
    };
    // No script derives from a built-in class other than `MonoBehaviour` and `ScriptableObject`.
    let is_engines =
        || is_asset && project.lineage_of_builtin(&wanted.text).is_some_and(|it| it.is_native());
    unknown.filter(|_| !class::is_component(&wanted.text) && !is_engines()).map_or(Ok(false), Err)
}
