//! Whether a component is of a class, or of one derived from it.

use std::collections::BTreeSet;
use std::sync::Mutex;

use foldhash::HashMap;

use super::pattern::Pattern;
use crate::base::parallel::lock;
use crate::hierarchy::{Component, Node};
use crate::project::{ClassName, Project, last_name};
use crate::unity::class;

/// How many classes the note on unknown bases names.
const NAMED_DOUBTS: usize = 5;

/// The classes that did not pass, and whose bases are not all known.
#[derive(Default)]
pub(super) struct Doubts(Mutex<BTreeSet<String>>);

impl Doubts {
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
                let judge = || is_a(project, component, wanted);
                *self.verdicts.entry(key(component)).or_insert_with(judge) == Ok(true)
            });
            for component in node.components().filter(|_| !is_found) {
                // A doubt is told once, and counts as a no from then on.
                if let Some(Err(doubt)) = self.verdicts.insert(key(component), Ok(false)) {
                    lock(&doubts.0).insert(doubt);
                }
            }
            is_found
        })
    }
}

/// The error is the class that would have to be known to tell.
fn is_a(project: &Project, component: Component<'_>, wanted: &Pattern) -> Result<bool, String> {
    let mut builtin = class::lineage(component.class_id());
    if wanted.matches_component(component) || builtin.any(|name| wanted.matches(name)) {
        return Ok(true);
    }
    let script = component.class().script;
    if component.class_id() != class::MONO_BEHAVIOUR || script.file_id.is_null() {
        return Ok(false);
    }
    let own = ClassName::new(component.namespace().unwrap_or_default(), component.name());
    let is_wanted = |name: &str| wanted.matches(name) || wanted.matches(last_name(name));
    let unknown = match project.lineage_of_script(script, &own) {
        Some(lineage) if lineage.names().any(is_wanted) => return Ok(true),
        Some(lineage) => lineage.unresolved.map(|base| format!("{base} (a base of {})", own.name)),
        None if is_wanted(&own.full_name()) => return Ok(true),
        None => Some(own.name),
    };
    // No script derives from a built-in component other than `MonoBehaviour`.
    unknown.filter(|_| !class::is_component(&wanted.text)).map_or(Ok(false), Err)
}
