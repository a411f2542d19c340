//! Which calls a name asks for. A call that may be meant is never left out.

use foldhash::HashMap;

use crate::analysis::find::Pattern;
use crate::project::Project;
use crate::project::declarations::{ObjectClass, is_interface_name};
use crate::unity::Reference;

/// `Method` or `Class.Method`, with wildcards.
pub(super) struct MethodFilter {
    /// The name of an animation event may have dots of its own.
    whole: Pattern,
    method: Pattern,
    class: Option<Pattern>,
}

/// What one thread has learnt of the classes of one project, by script and name.
pub(super) type ClassVerdicts = HashMap<(Reference, String), bool>;

impl MethodFilter {
    /// `None` asks for all.
    pub(super) fn new(name: Option<&str>) -> Self {
        let name = name.unwrap_or("*");
        let name = name.strip_suffix("()").unwrap_or(name);
        let (class, method) = name.rsplit_once('.').unwrap_or(("", name));
        // Which classes have an interface is not known.
        let class = (!class.is_empty() && !is_interface_name(class)).then(|| Pattern::new(class));
        Self { whole: Pattern::new(name), method: Pattern::new(method), class }
    }

    /// A property goes by its own name too.
    pub(super) fn has_method(&self, method: &str) -> bool {
        self.method.matches(method)
            || self.whole.matches(method)
            || method.strip_prefix("set_") == Some(&self.method.text)
    }

    /// False only if the target is known to be neither of the class nor of one derived from it.
    /// Without its `class`, a target goes by the one that the listener was `declared` for.
    pub(super) fn has_class(
        &self,
        project: &Project,
        class: Option<&ObjectClass>,
        declared: Option<&str>,
        verdicts: &mut ClassVerdicts,
    ) -> bool {
        let Some(wanted) = &self.class else { return true };
        let is_wanted = |name: &str| wanted.matches_type(name);
        if declared.is_some_and(is_wanted) {
            return true;
        }
        let key = match (class, declared) {
            (Some(class), _) => (class.script, class.name.full_name()),
            (None, Some(declared)) => (Reference::default(), declared.into()),
            (None, None) => return true,
        };
        *verdicts.entry(key).or_insert_with_key(|(script, name)| {
            let lineage = match class.filter(|_| !script.file_id.is_null()) {
                Some(class) => project.lineage_of_script(*script, &class.name),
                None if class.is_some() => project.lineage_of_builtin(name),
                None => project.lineage_of_name(name),
            };
            let is_script = class.is_none() || !script.file_id.is_null();
            is_wanted(name)
                || lineage
                    .map_or(is_script, |it| it.unresolved.is_some() || it.names().any(is_wanted))
        })
    }
}
