//! Types and their members, with other types named as the file names them.

use std::sync::Arc;

use foldhash::HashMap;

use crate::unity::FileId;

/// The ID of the class in a source file. Classes in an assembly have hashes of their names.
pub(crate) const SOURCE_CLASS: FileId = FileId(11_500_000);

/// The runtime's limit on the full name of a type.
pub(super) const LONGEST_NAME: usize = 1023;

/// How deeply the arguments of a type may nest.
pub(super) const DEEPEST_TYPE: usize = 16;

/// One attribute may stand for many fields, so their product needs a bound.
const MOST_FORMER_NAMES: usize = 64;

/// The class that an `m_Script` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassName {
    pub(crate) name: String,
    /// `None` if it has none, or that is not known.
    pub(crate) namespace: Option<String>,
}

impl ClassName {
    pub(crate) fn new(namespace: &str, name: &str) -> Self {
        Self { name: name.into(), namespace: (!namespace.is_empty()).then(|| namespace.into()) }
    }

    pub(crate) fn full_name(&self) -> String {
        qualified(self.namespace.as_deref().unwrap_or_default(), &self.name)
    }
}

/// All that one file declares.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Declarations {
    pub(crate) types: Vec<DeclaredType>,
    /// The namespaces and types of its `using` directives.
    pub(crate) imports: Vec<Arc<str>>,
    pub(crate) aliases: HashMap<String, TypeName>,
    /// Whether other symbols would make it read otherwise, by a branch of an `#if` that was left out.
    pub(crate) has_other_readings: bool,
}

impl Declarations {
    /// The [last name](last_name) of each type.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.types.iter().map(|found| last_name(&found.full_name))
    }
}

/// A type, or one part of a partial one.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct DeclaredType {
    /// With the namespace, the types around it, and the number of its parameters: ``A.B.Pool`1``.
    pub(crate) full_name: String,
    pub(crate) namespace: Arc<str>,
    pub(crate) kind: TypeKind,
    /// The names of its type parameters.
    pub(crate) parameters: Vec<String>,
    /// The first type after the colon, which in C# may be an interface. For an enum, its integer.
    pub(crate) base: Option<TypeName>,
    /// Also true of a static class.
    pub(crate) is_abstract: bool,
    pub(crate) is_partial: bool,
    pub(crate) is_serializable: bool,
    /// Whether every member was understood, so that one which is not listed is not there.
    pub(crate) is_whole: bool,
    /// Those that Unity saves if it can save their type.
    pub(crate) fields: Vec<DeclaredField>,
    /// With the setters of properties, as `set_Name`.
    pub(crate) methods: Vec<DeclaredMethod>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TypeKind {
    #[default]
    Class,
    Struct,
    Enum,
    Interface,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DeclaredField {
    /// The key that it is saved under.
    pub(crate) name: String,
    pub(crate) of_type: TypeName,
    /// Those of `[FormerlySerializedAs]`.
    pub(crate) former_names: Arc<[String]>,
    /// Whether it has `[SerializeReference]`.
    pub(crate) is_managed: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct DeclaredMethod {
    pub(crate) name: String,
    pub(crate) parameters: Vec<TypeName>,
}

/// A use of a type.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum TypeName {
    /// A tuple, a pointer, a nullable value and the like, none of which Unity saves.
    #[default]
    Other,
    Array(Arc<TypeName>),
    Named {
        /// Spelt as the end of a [`DeclaredType::full_name`].
        path: Arc<str>,
        /// Whether the path is the full name.
        is_full: bool,
        arguments: Arc<[TypeName]>,
    },
}

impl TypeName {
    pub(crate) fn full(path: &str) -> Self {
        Self::Named { path: path.into(), is_full: true, arguments: Arc::default() }
    }

    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::Named { path, .. } = self { Some(path) } else { None }
    }

    /// Whether it is named as interfaces are, which is all there is to go by without its file.
    pub(crate) fn looks_like_interface(&self) -> bool {
        is_interface_name(self.path().unwrap_or_default())
    }
}

impl DeclaredType {
    /// Whether it is a class that is inside no other and has no parameters, as a script's must be.
    pub(crate) fn is_plain_class(&self) -> bool {
        self.kind == TypeKind::Class
            && !self.full_name.contains('`')
            && container(&self.full_name) == &*self.namespace
    }
}

pub(crate) fn is_interface_name(path: &str) -> bool {
    matches!(last_name(path).as_bytes(), [b'I', b'A'..=b'Z', b'a'..=b'z', ..])
}

/// `Pool` of ``A.B.Pool`1``.
pub(crate) fn last_name(path: &str) -> &str {
    let last = path.rsplit('.').next().unwrap_or(path);
    last.split('`').next().unwrap_or(last)
}

/// `A.B` of ``A.B.Pool`1``.
pub(crate) fn container(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(container, _)| container)
}

/// The full name of what is inside `container`, which may be the global namespace.
pub(crate) fn qualified(container: &str, name: &str) -> String {
    if container.is_empty() { name.into() } else { format!("{container}.{name}") }
}

/// What the attributes of a declaration say about saving it.
#[derive(Default)]
pub(super) struct SavingMarks {
    pub(super) is_serializable: bool,
    pub(super) is_excluded: bool,
    is_included: bool,
    is_managed: bool,
    former_names: Vec<String>,
}

impl SavingMarks {
    /// Takes note of an attribute, whose first string is `text`.
    pub(super) fn add(&mut self, attribute: &str, text: Option<&str>) {
        match attribute.strip_suffix("Attribute").unwrap_or(attribute) {
            "Serializable" => self.is_serializable = true,
            "NonSerialized" => self.is_excluded = true,
            "SerializeField" => self.is_included = true,
            "SerializeReference" => (self.is_included, self.is_managed) = (true, true),
            "FormerlySerializedAs" if self.former_names.len() < MOST_FORMER_NAMES => {
                let is_key =
                    |text: &&str| text.len() <= LONGEST_NAME && !text.contains(['\r', '\n']);
                self.former_names.extend(text.filter(is_key).map(String::from));
            }
            _ => {}
        }
    }

    /// The field, if Unity saves a writable field of an instance that has these marks.
    pub(super) fn field(
        self,
        name: String,
        of_type: TypeName,
        is_public: bool,
    ) -> Option<DeclaredField> {
        let Self { is_excluded, is_included, is_managed, former_names, .. } = self;
        let field = DeclaredField { name, of_type, former_names: former_names.into(), is_managed };
        (!is_excluded && (is_public || is_included)).then_some(field)
    }
}
