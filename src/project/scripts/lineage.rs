//! A class, and the classes that it derives from.

use std::sync::Arc;

use super::index::FoundType;
use super::lookup::{NameScope, TypeUse};
use crate::project::declarations::{ClassName, TypeKind, last_name};
use crate::project::project::Project;
use crate::unity::Reference;

/// A longer line of classes is followed no further.
const MOST_ANCESTORS: usize = 64;

pub(crate) struct Lineage {
    /// The class itself, and then its bases.
    pub(super) ancestors: Vec<Ancestor>,
    /// The base, as it is written, beyond which the line cannot be followed.
    pub(crate) unresolved: Option<String>,
}

pub(super) struct Ancestor {
    /// At least one. There are more of a partial class, and of one in several branches of an `#if`.
    pub(super) parts: Vec<FoundType>,
    pub(super) arguments: Arc<[TypeUse]>,
}

impl Lineage {
    /// The full name of each class, and last the name of the base that is unresolved.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let known = self.ancestors.iter().map(|ancestor| &*ancestor.parts[0].full_name);
        known.chain(self.unresolved.as_deref())
    }

    /// Whether it is a class of the engine that no script can derive from, such as `Material`.
    pub(crate) fn is_native(&self) -> bool {
        let is_scripts = |name| matches!(last_name(name), "MonoBehaviour" | "ScriptableObject");
        self.ancestors[0].parts[0].is_stand_in() && !self.names().any(is_scripts)
    }

    /// The first part of each class.
    pub(super) fn classes(&self) -> impl Iterator<Item = FoundType> {
        self.ancestors.iter().map(|ancestor| ancestor.parts[0].clone())
    }
}

impl Project {
    /// `None` if the script's class is not at hand. It may search the project, with rayon.
    pub(crate) fn lineage_of_script(
        &self,
        script: Reference,
        class: &ClassName,
    ) -> Option<Lineage> {
        Some(self.lineage(self.type_of_script(script, class)?, Arc::default()))
    }

    /// The same for the class that has this full name.
    pub(crate) fn lineage_of_name(&self, full_name: &str) -> Option<Lineage> {
        Some(self.lineage(self.type_named(full_name)?, Arc::default()))
    }

    /// The same for a class of the engine, by the name that files give it.
    pub(crate) fn lineage_of_builtin(&self, name: &str) -> Option<Lineage> {
        let mut found = FoundType::of_unity(name).into_iter();
        let class = found.find(|class| class.namespace.starts_with("UnityEngine"))?;
        Some(self.lineage(class, Arc::default()))
    }

    /// Whether a class of this name is known to be a MonoBehaviour. Only Unity's own types and the
    /// files of that name are looked at.
    pub(crate) fn is_component(&self, name: &str) -> bool {
        let name = last_name(name);
        let mut classes = self.types_in_files_named(name, name);
        if classes.is_empty() {
            classes = FoundType::of_unity(name);
        }
        let is_one = |class: &FoundType| {
            let lineage = self.lineage(class.clone(), Arc::default());
            lineage.names().any(|name| name == "UnityEngine.MonoBehaviour")
        };
        !classes.is_empty() && classes.iter().all(is_one)
    }

    pub(super) fn lineage(&self, class: FoundType, arguments: Arc<[TypeUse]>) -> Lineage {
        let (mut ancestors, mut next) = (Vec::<Ancestor>::new(), (class, arguments));
        let unresolved = loop {
            let ancestor = Ancestor { parts: self.parts(next.0), arguments: next.1 };
            let base = self.base(&ancestor);
            ancestors.push(ancestor);
            let is_new = |base: &FoundType| {
                ancestors.iter().all(|known| known.parts[0].full_name != base.full_name)
            };
            match base {
                Some((base, Some(found))) if ancestors.len() < MOST_ANCESTORS && is_new(&found) => {
                    next = (found, base.arguments())
                }
                Some((base, _)) => break Some(base.name.path().unwrap_or_default().into()),
                None => break None,
            }
        };
        Lineage { ancestors, unresolved }
    }

    fn parts(&self, class: FoundType) -> Vec<FoundType> {
        let name = last_name(&class.full_name);
        let mut parts = FoundType::all_in(&class.file, name);
        if class.is_partial {
            let others = self.types_anywhere(name).into_iter();
            parts.extend(others.filter(|it| it.is_partial && !Arc::ptr_eq(&it.file, &class.file)));
        }
        parts.retain(|part| part.full_name == class.full_name);
        parts
    }

    /// The base that any part names, and its declaration if that is found.
    fn base(&self, class: &Ancestor) -> Option<(TypeUse, Option<FoundType>)> {
        let mut unresolved = None;
        for part in class.parts.iter().filter(|part| part.kind == TypeKind::Class) {
            let Some(name) = &part.base else { continue };
            let (within, arguments) = (part.clone(), class.arguments.clone());
            let scope = Arc::new(NameScope { within, arguments, inherited: Arc::default() });
            let base = TypeUse::new(name, &scope);
            match self.type_meant_by(&base) {
                Some(found) if found.kind == TypeKind::Class => return Some((base, Some(found))),
                None if !name.looks_like_interface() => _ = unresolved.get_or_insert((base, None)),
                _ => {}
            }
        }
        unresolved
    }
}
