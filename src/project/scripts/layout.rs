//! How Unity saves a value of a type. Each level is worked out when a value first asks for it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::index::FoundType;
use super::lineage::Lineage;
use super::lookup::{NameScope, TypeUse};
use crate::project::declarations::{ClassName, TypeKind, TypeName, container, last_name};
use crate::project::project::Project;
use crate::unity::Reference;

/// Unity saves no class that lies deeper than this, which ends those that contain themselves.
const DEEPEST_RECORD: usize = 10;

/// How many fields one object's type may unfold into. Types beyond that stay unresolved.
const MOST_FIELDS: usize = 1 << 17;

/// The type of a field, of an item or of an object. Its methods may search the project, with
/// rayon, and so no two threads may share one.
#[derive(Clone)]
pub(crate) struct SavedType(Arc<LazyLayout>);

struct LazyLayout {
    project: Arc<Project>,
    /// What is left of [`MOST_FIELDS`].
    room: Arc<AtomicUsize>,
    /// `None` if the layout is known from the start.
    written: Option<TypeUse>,
    /// Whether it, or each of its items, is a `[SerializeReference]` object.
    is_managed: bool,
    depth: usize,
    layout: OnceLock<SavedLayout>,
}

pub(crate) enum SavedLayout {
    /// No file at hand declares it. It is neither a string nor a list.
    Unresolved,
    Unsaved,
    /// Also a flag, a character or an enum.
    Integer(IntegerType),
    Float,
    Double,
    Text,
    Link,
    Managed,
    List(SavedType),
    Record(SavedFields),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntegerType {
    pub(crate) bytes: usize,
    pub(crate) is_signed: bool,
}

#[derive(Default)]
pub(crate) struct SavedFields {
    /// In the order in which they are saved: those of base classes first.
    pub(crate) fields: Vec<SavedField>,
    /// By present and by former names.
    places: HashMap<String, usize>,
    /// Whether the fields are those of some version of Unity, and perhaps not of the project's.
    pub(crate) is_stand_in: bool,
}

pub(crate) struct SavedField {
    pub(crate) name: String,
    pub(crate) former_names: Arc<[String]>,
    pub(crate) of_type: SavedType,
}

impl SavedType {
    /// `None` if the script's class is not at hand.
    pub(crate) fn of_script(
        project: &Arc<Project>,
        script: Reference,
        class: &ClassName,
    ) -> Option<Self> {
        Some(Self::of_object(project, project.type_of_script(script, class)?))
    }

    /// The class of a `[SerializeReference]` object.
    pub(crate) fn of_class(project: &Arc<Project>, full_name: &str) -> Option<Self> {
        Some(Self::of_object(project, project.type_named(full_name)?))
    }

    /// A built-in component, or a part of one. Only its lists and references are known.
    pub(crate) fn of_builtin(project: &Arc<Project>, name: &str) -> Option<Self> {
        let mut found = FoundType::of_unity(name).into_iter();
        Some(Self::of_object(project, found.find(|found| &*found.namespace == "BuiltIn")?))
    }

    fn of_object(project: &Arc<Project>, class: FoundType) -> Self {
        let (project, layout) = (project.clone(), OnceLock::new());
        let room = Arc::new(MOST_FIELDS.into());
        let object =
            LazyLayout { project, room, written: None, is_managed: false, depth: 0, layout };
        object.layout.get_or_init(|| object.record(&object.project.lineage(class, Arc::default())));
        Self(Arc::new(object))
    }

    pub(crate) fn layout(&self) -> &SavedLayout {
        self.0.layout.get_or_init(|| self.0.resolve().unwrap_or(SavedLayout::Unresolved))
    }

    /// The field that is, or once was, saved under `key`.
    pub(crate) fn field(&self, key: &str) -> Option<&SavedField> {
        let SavedLayout::Record(record) = self.layout() else { return None };
        record.places.get(key).map(|&at| &record.fields[at])
    }

    /// The type of the items, if it is a list. This reads no file.
    pub(crate) fn item(&self) -> Option<&Self> {
        if self.0.layout.get().is_none() {
            self.0.written.as_ref()?.item()?;
        }
        if let SavedLayout::List(item) = self.layout() { Some(item) } else { None }
    }
}

impl LazyLayout {
    fn inner(&self, written: TypeUse, is_managed: bool, depth: usize) -> SavedType {
        let (project, written, layout) = (self.project.clone(), Some(written), OnceLock::new());
        SavedType(Arc::new(Self {
            project,
            room: self.room.clone(),
            written,
            is_managed,
            depth,
            layout,
        }))
    }

    fn resolve(&self) -> Option<SavedLayout> {
        let written = self.written.as_ref()?;
        match written.item() {
            // Only built-in classes have lists of lists.
            Some(item) if item.item().is_some() && !item.is_unitys() => {
                return Some(SavedLayout::Unsaved);
            }
            Some(item) => {
                return Some(SavedLayout::List(self.inner(item, self.is_managed, self.depth)));
            }
            None if self.is_managed => return Some(SavedLayout::Managed),
            None if written.name == TypeName::Other => return Some(SavedLayout::Unsaved),
            None => {}
        }
        let found = self.project.type_meant_by(written)?;
        if let Some(layout) = primitive(&found.full_name) {
            return Some(layout);
        }
        if found.kind == TypeKind::Enum {
            let integer = found.base.as_ref().and_then(TypeName::path).map_or("Int32", last_name);
            return primitive(&format!("System.{integer}"));
        }
        let lineage = self.project.lineage(found, written.arguments());
        if lineage.names().any(|name| name == "UnityEngine.Object") {
            Some(SavedLayout::Link)
        } else if lineage.ancestors[0].parts.iter().any(|part| part.is_serializable) {
            Some(self.record(&lineage))
        } else {
            lineage.unresolved.is_none().then_some(SavedLayout::Unsaved)
        }
    }

    fn record(&self, lineage: &Lineage) -> SavedLayout {
        if self.depth > DEEPEST_RECORD {
            return SavedLayout::Unsaved;
        }
        let parts = lineage.ancestors.iter().flat_map(|ancestor| &ancestor.parts);
        let count = parts.map(|part| part.fields.len()).sum();
        let Some(room) = self.room.load(Relaxed).checked_sub(count) else {
            return SavedLayout::Unresolved;
        };
        self.room.store(room, Relaxed);
        let is_stand_in = lineage.ancestors[0].parts[0].is_stand_in();
        let mut record = SavedFields { is_stand_in, ..SavedFields::default() };
        for (at, ancestor) in lineage.ancestors.iter().enumerate().rev() {
            let around = self.classes_around(&ancestor.parts[0]);
            let inherited: Arc<[_]> = lineage.classes().skip(at + 1).chain(around).collect();
            for part in &ancestor.parts {
                let (arguments, inherited) = (ancestor.arguments.clone(), inherited.clone());
                let scope = Arc::new(NameScope { within: part.clone(), arguments, inherited });
                for field in &part.fields {
                    let written = TypeUse::new(&field.of_type, &scope);
                    let of_type = self.inner(written, field.is_managed, self.depth + 1);
                    let (name, former_names) = (field.name.clone(), field.former_names.clone());
                    record.add(SavedField { name, former_names, of_type });
                }
            }
        }
        SavedLayout::Record(record.with_former_names())
    }

    /// The class that `inner` is nested in, and its bases.
    fn classes_around(&self, inner: &FoundType) -> Vec<FoundType> {
        let name = container(&inner.full_name);
        let mut outer = FoundType::all_in(&inner.file, last_name(name)).into_iter();
        let outer = outer.find(|outer| outer.full_name == name);
        let bases = |outer| self.project.lineage(outer, Arc::default()).classes().collect();
        outer.map(bases).unwrap_or_default()
    }
}

impl SavedFields {
    /// Of two fields with one name, as in two branches of an `#if`, the first counts.
    fn add(&mut self, field: SavedField) {
        if *self.places.entry(field.name.clone()).or_insert(self.fields.len()) == self.fields.len()
        {
            self.fields.push(field);
        }
    }

    fn with_former_names(mut self) -> Self {
        for (at, field) in self.fields.iter().enumerate() {
            for name in &*field.former_names {
                self.places.entry(name.clone()).or_insert(at);
            }
        }
        self
    }
}

fn primitive(full_name: &str) -> Option<SavedLayout> {
    let (bytes, is_signed) = match full_name.strip_prefix("System.")? {
        "String" => return Some(SavedLayout::Text),
        "Single" => return Some(SavedLayout::Float),
        "Double" => return Some(SavedLayout::Double),
        "Boolean" | "Byte" => (1, false),
        "SByte" => (1, true),
        "Char" | "UInt16" => (2, false),
        "Int16" => (2, true),
        "UInt32" => (4, false),
        "Int32" => (4, true),
        "UInt64" => (8, false),
        "Int64" => (8, true),
        _ => return None,
    };
    Some(SavedLayout::Integer(IntegerType { bytes, is_signed }))
}
