//! Which type a name means where it is written.

use std::cmp::Reverse;
use std::sync::Arc;

use super::index::FoundType;
use crate::project::declarations::{ClassName, TypeName, container, last_name, qualified};
use crate::project::project::Project;
use crate::unity::Reference;

/// A type as a declaration names it.
#[derive(Clone)]
pub(super) struct TypeUse {
    pub(super) name: TypeName,
    scope: Arc<NameScope>,
}

/// The declaration in which names are written.
pub(super) struct NameScope {
    pub(super) within: FoundType,
    /// What its type parameters stand for.
    pub(super) arguments: Arc<[TypeUse]>,
    /// The classes whose nested types it may name as if they were its own.
    pub(super) inherited: Arc<[FoundType]>,
}

impl TypeUse {
    /// A type parameter gives way to its argument, and an alias to what it stands for.
    pub(super) fn new(name: &TypeName, scope: &Arc<NameScope>) -> Self {
        let mut name = name.clone();
        if let TypeName::Named { path, is_full: false, arguments } = &name {
            if let Some(at) = scope.within.parameters.iter().position(|own| **own == **path)
                && let Some(argument) = scope.arguments.get(at)
            {
                return argument.clone();
            }
            let (first, rest) = path.split_once('.').unwrap_or((path, ""));
            name = match scope.within.file.declarations.aliases.get(first) {
                Some(target) if rest.is_empty() => target.clone(),
                Some(target) => {
                    let path = qualified(target.path().unwrap_or_default(), rest).into();
                    TypeName::Named { path, is_full: false, arguments: arguments.clone() }
                }
                None => name.clone(),
            };
        }
        Self { name, scope: scope.clone() }
    }

    /// Whether it is written among Unity's own types.
    pub(super) fn is_unitys(&self) -> bool {
        self.scope.within.is_stand_in()
    }

    pub(super) fn arguments(&self) -> Arc<[Self]> {
        let TypeName::Named { arguments, .. } = &self.name else { return Arc::default() };
        arguments.iter().map(|name| Self::new(name, &self.scope)).collect()
    }

    /// The type of the items, if it is an array or a `List<T>`. This needs no other file.
    pub(super) fn item(&self) -> Option<Self> {
        let item = match &self.name {
            TypeName::Array(item) => item,
            TypeName::Named { path, arguments, .. } if last_name(path) == "List" => {
                arguments.first()?
            }
            _ => return None,
        };
        Some(Self::new(item, &self.scope))
    }
}

impl NameScope {
    /// How far out a name must be looked for to be found in `home`. `None` if it never is.
    fn distance(&self, home: &str) -> Option<usize> {
        let outwards = |name| {
            std::iter::successors(Some(name), |name: &&str| {
                (!name.is_empty()).then(|| container(name))
            })
        };
        let (own, namespace) = (&*self.within.full_name, &*self.within.namespace);
        let types = outwards(own).take_while(|name| name.len() > namespace.len());
        let inherited = self.inherited.iter().map(|base| &*base.full_name);
        let is_imported = || {
            // Inside a namespace, a `using` may leave that out.
            self.within.file.declarations.imports.iter().any(|import| {
                before(home, import).is_some_and(|rest| outwards(namespace).any(|it| it == rest))
            })
        };
        let distance = types.chain(inherited).chain(outwards(namespace)).position(|it| it == home);
        distance.or_else(|| is_imported().then_some(usize::MAX))
    }

    /// How many folders a file shares with this one. Assemblies may each have a type of one name.
    fn closeness(&self, other: &FoundType) -> usize {
        let Some((own, other)) = self.within.file.path.as_ref().zip(other.file.path.as_ref())
        else {
            return 0;
        };
        own.iter().zip(other).take_while(|(own, other)| own == other).count()
    }
}

/// What is left of a full name without its last names, `end`.
fn before<'n>(full_name: &'n str, end: &str) -> Option<&'n str> {
    let rest = full_name.strip_suffix(end)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_suffix('.') }
}

impl Project {
    /// Looks in the files at hand, in those named after the type, and among Unity's types. Only if
    /// none has it is the whole project searched, with rayon.
    pub(super) fn type_meant_by(&self, used: &TypeUse) -> Option<FoundType> {
        let (TypeName::Named { path, is_full, .. }, scope) = (&used.name, &used.scope) else {
            return None;
        };
        let nearest = |found: Vec<FoundType>| {
            let ranked = found.into_iter().filter_map(|found| {
                let home = before(&found.full_name, path)?;
                let distance =
                    if *is_full { home.is_empty().then_some(0) } else { scope.distance(home) };
                Some(((distance?, Reverse(scope.closeness(&found))), found))
            });
            ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found)
        };
        let name = last_name(path);
        let mut near = FoundType::of_unity(name);
        if used.is_unitys() || *is_full && path.starts_with("System.") {
            return nearest(near);
        }
        for at_hand in [&scope.within].into_iter().chain(&*scope.inherited) {
            near.append(&mut FoundType::all_in(&at_hand.file, name));
        }
        for stem in path.split('.') {
            near.append(&mut self.types_in_files_named(last_name(stem), name));
        }
        nearest(near).or_else(|| nearest(self.types_anywhere(name)))
    }

    /// The type that has this full name. It may search the project, with rayon.
    pub(super) fn type_named(&self, full_name: &str) -> Option<FoundType> {
        let name = last_name(full_name);
        let among = |found: Vec<FoundType>| found.into_iter().find(|it| it.full_name == full_name);
        among(self.types_in_files_named(name, name))
            .or_else(|| among(FoundType::of_unity(name)))
            .or_else(|| among(self.types_anywhere(name)))
    }

    /// The declaration of the `class` that a `script` has been found to name.
    pub(super) fn type_of_script(&self, script: Reference, class: &ClassName) -> Option<FoundType> {
        let full_name = class.full_name();
        let found = match script.guid.map(|guid| self.script_file(guid, script.file_id)) {
            Some(Some(file)) => {
                FoundType::all_in(&self.code.file(self.store(), &file), &class.name)
            }
            Some(None) => FoundType::of_unity(&class.name),
            None if script.file_id.is_null() => return None,
            None => return self.type_named(&full_name),
        };
        found.into_iter().find(|found| found.full_name == full_name)
    }
}
