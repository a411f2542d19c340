//! The other released items of the crate's root.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use sceneskim::{
    Change, ChangeKind, Code, Component, DerivedGeometry, Diagnostic, Diff, Error, ErrorKind,
    Field, FieldReader, FieldValue, Fields, FileId, Guid, Input, Link, Loader, Match, Node,
    ObjectId, Progress, Query, Reference, Result, Scene, Severity, UnknownPart,
};

use crate::Auto;

mod code {
    use super::*;
    implements!(Code: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + FromStr<Err = Error> + Auto);
    fn variants(it: Code) {
        match it {
            Code::MissingPrefab => {}
            Code::UnreadablePrefab => {}
            Code::PrefabCycle => {}
            Code::DanglingReference => {}
            Code::DuplicateId => {}
            Code::Cycle => {}
            Code::MergeConflict => {}
            Code::Malformed => {}
            Code::ParentMismatch => {}
            Code::ComponentMismatch => {}
            Code::MissingScript => {}
            Code::MissingAsset => {}
            Code::DuplicateGuid => {}
            Code::BinaryFile => {}
            Code::LfsPointer => {}
            Code::UnreadableFile => {}
            Code::StaleOverride => {}
            Code::MetaOnly => {}
            _ => {}
        }
    }
    const _: &[Code] = Code::ALL;
    fn as_str(it: Code) -> &'static str {
        it.as_str()
    }
}

mod diagnostic {
    use super::*;
    implements!(Diagnostic: Clone + Debug + PartialEq + Eq + Display + Auto);
    fn field_severity(it: Diagnostic) -> Severity {
        it.severity
    }
    fn field_code(it: Diagnostic) -> Code {
        it.code
    }
    fn field_file(it: Diagnostic) -> Option<String> {
        it.file
    }
    fn field_line(it: Diagnostic) -> u64 {
        it.line
    }
    fn field_count(it: Diagnostic) -> u64 {
        it.count
    }
    fn field_message(it: Diagnostic) -> String {
        it.message
    }
}

mod severity {
    use super::*;
    implements!(Severity: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Auto);
    fn variants(it: Severity) {
        match it {
            Severity::Warning => {}
            Severity::Error => {}
            _ => {}
        }
    }
    fn as_str(it: Severity) -> &'static str {
        it.as_str()
    }
}

mod change {
    use super::*;
    implements!(Change: Clone + Debug + PartialEq + Eq + Auto);
    fn field_kind(it: Change) -> ChangeKind {
        it.kind
    }
    fn field_path(it: Change) -> Option<String> {
        it.path
    }
    fn field_id(it: Change) -> Option<ObjectId> {
        it.id
    }
    fn field_component(it: Change) -> Option<String> {
        it.component
    }
    fn field_component_id(it: Change) -> Option<ObjectId> {
        it.component_id
    }
    fn field_field(it: Change) -> Option<String> {
        it.field
    }
    fn field_old(it: Change) -> Option<String> {
        it.old
    }
    fn field_new(it: Change) -> Option<String> {
        it.new
    }
    fn field_note(it: Change) -> Option<String> {
        it.note
    }
}

mod change_kind {
    use super::*;
    implements!(ChangeKind: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);
    fn variants(it: ChangeKind) {
        match it {
            ChangeKind::Added => {}
            ChangeKind::Removed => {}
            ChangeKind::Renamed => {}
            ChangeKind::Moved => {}
            ChangeKind::Reordered => {}
            ChangeKind::Changed => {}
            ChangeKind::Override => {}
            ChangeKind::Raw => {}
            _ => {}
        }
    }
    fn as_str(it: ChangeKind) -> &'static str {
        it.as_str()
    }
}

mod diff {
    use super::*;
    implements!(Diff: Debug + Auto);
    fn old_scene(it: &Diff) -> Option<&Scene> {
        it.old_scene()
    }
    fn new_scene(it: &Diff) -> Option<&Scene> {
        it.new_scene()
    }
    fn changes(it: &Diff) -> Result<Vec<Change>> {
        it.changes()
    }
    fn for_each(it: &Diff, each: impl FnMut(Change) -> Result<()>) -> Result<()> {
        it.for_each(each)
    }
}

mod error {
    use super::*;
    implements!(Error: Send + Sync + Unpin + Debug + From<io::Error> + Display + std::error::Error + From<sceneskim::yaml::SyntaxError>);
    fn kind(it: &Error) -> ErrorKind {
        it.kind()
    }
    fn file(it: &Error) -> Option<&Path> {
        it.file()
    }
    fn line(it: &Error) -> Option<u64> {
        it.line()
    }
    fn offset(it: &Error) -> Option<u64> {
        it.offset()
    }
    fn io_error(it: &Error) -> Option<&io::Error> {
        it.io_error()
    }
}

mod error_kind {
    use super::*;
    implements!(ErrorKind: Clone + Copy + Debug + PartialEq + Eq + Auto);
    fn variants(it: ErrorKind) {
        match it {
            ErrorKind::Io => {}
            ErrorKind::Binary => {}
            ErrorKind::LfsPointer => {}
            ErrorKind::Foreign => {}
            ErrorKind::Malformed => {}
            ErrorKind::Changed => {}
            ErrorKind::Limit => {}
            ErrorKind::NotFound => {}
            ErrorKind::Usage => {}
            ErrorKind::Cancelled => {}
            _ => {}
        }
    }
}
fn result<T, E>(it: std::result::Result<T, E>) -> Result<T, E> {
    it
}

mod field {
    use super::*;
    implements!(Field: Clone + Debug + Default + PartialEq + From<FieldValue> + Auto);
    fn field_value(it: Field) -> FieldValue {
        it.value
    }
    fn field_set_by(it: Field) -> Option<Arc<str>> {
        it.set_by
    }
    fn get<'r>(it: &'r Field, path: &str) -> Option<&'r Field> {
        it.get(path)
    }
    fn as_str(it: &Field) -> Option<&str> {
        it.as_str()
    }
    fn as_link(it: &Field) -> Option<Link> {
        it.as_link()
    }
}

mod field_reader {
    use super::*;
    implements!(FieldReader<'static>: Debug + Auto);
    fn object<'s>(it: &mut FieldReader<'s>, node: Node<'s>) -> Result<Fields> {
        it.object(node)
    }
    fn component<'s>(it: &mut FieldReader<'s>, component: Component<'s>) -> Result<Fields> {
        it.component(component)
    }
}

mod field_value {
    use super::*;
    implements!(FieldValue: Clone + Debug + Default + PartialEq + Auto);
    fn variants(it: FieldValue) {
        match it {
            FieldValue::Unknown => {}
            FieldValue::Scalar(a) => {
                let _: String = a;
            }
            FieldValue::Link(a) => {
                let _: Link = a;
            }
            FieldValue::Mapping(a) => {
                let _: Vec<(String, Field)> = a;
            }
            FieldValue::Sequence(a) => {
                let _: Vec<Field> = a;
            }
            _ => {}
        }
    }
    implements!(Field: From<FieldValue>);
}

mod fields {
    use super::*;
    implements!(Fields: Clone + Debug + PartialEq + Auto);
    fn field_root(it: Fields) -> Field {
        it.root
    }
    fn field_defined_in(it: Fields) -> Option<Arc<str>> {
        it.defined_in
    }
    fn field_unapplied(it: Fields) -> Vec<String> {
        it.unapplied
    }
    fn get<'r>(it: &'r Fields, path: &str) -> Option<&'r Field> {
        it.get(path)
    }
}

mod link {
    use super::*;
    implements!(Link: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);
    fn variants(it: Link) {
        match it {
            Link::Null => {}
            Link::Object(a) => {
                let _: ObjectId = a;
            }
            Link::Asset(a, b) => {
                let _: (Guid, FileId) = (a, b);
            }
            _ => {}
        }
    }
}

mod object_id {
    use super::*;
    implements!(ObjectId: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + From<FileId> + Display + FromStr<Err = Error> + Auto);
    fn field_file_id(it: ObjectId) -> FileId {
        it.file_id
    }
    fn field_in_source(it: ObjectId) -> Option<FileId> {
        it.in_source
    }
}

mod file_id {
    use super::*;
    implements!(FileId: Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Display + Auto);
    fn field_0(it: FileId) -> i64 {
        it.0
    }
    fn literal(it: FileId) -> FileId {
        FileId(it.0)
    }
    const _: FileId = FileId::NULL;
    fn is_null(it: FileId) -> bool {
        it.is_null()
    }
    implements!(ObjectId: From<FileId>);
}

mod guid {
    use super::*;
    implements!(Guid: Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + FromStr<Err = Error> + Display + Debug + Auto);
    fn is_builtin(it: Guid) -> bool {
        it.is_builtin()
    }
}

mod reference {
    use super::*;
    implements!(Reference: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Auto);
    fn field_file_id(it: Reference) -> FileId {
        it.file_id
    }
    fn field_guid(it: Reference) -> Option<Guid> {
        it.guid
    }
}

mod input {
    use super::*;
    implements!(Input: Debug + Auto);
    fn open(path: impl AsRef<Path>) -> Result<Input> {
        Input::open(path)
    }
    const _: unsafe fn(PathBuf) -> Result<Input> = Input::map;
    fn from_reader(path: impl Into<PathBuf>, reader: impl Read + Send + 'static) -> Input {
        Input::from_reader(path, reader)
    }
    fn from_bytes(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Input {
        Input::from_bytes(path, bytes)
    }
    fn path(it: &Input) -> &Path {
        it.path()
    }
    fn size(it: &Input) -> Option<u64> {
        it.size()
    }
    fn bytes(it: &Input) -> Result<Cow<'_, [u8]>> {
        it.bytes()
    }
}

mod loader {
    use super::*;
    implements!(Loader: Clone + Default + Debug + Auto);
    fn diff(
        it: &Loader,
        old: impl Into<Option<Input>>,
        new: impl Into<Option<Input>>,
    ) -> Result<Diff> {
        it.diff(old, new)
    }
    fn new() -> Loader {
        Loader::new()
    }
    fn expand(it: Loader, expand: bool) -> Loader {
        it.expand(expand)
    }
    fn details(it: Loader, details: bool) -> Loader {
        it.details(details)
    }
    fn project(it: Loader, folder: impl AsRef<Path>) -> Loader {
        it.project(folder)
    }
    fn max_objects(it: Loader, limit: u64) -> Loader {
        it.max_objects(limit)
    }
    fn progress(it: Loader, progress: Progress) -> Loader {
        it.progress(progress)
    }
    fn open(it: &Loader, path: impl AsRef<Path>) -> Result<Scene> {
        it.open(path)
    }
    fn load(it: &Loader, input: Input) -> Result<Scene> {
        it.load(input)
    }
    fn find(
        it: &Loader,
        paths: &[impl AsRef<Path>],
        query: &Query,
        each: impl FnMut(Result<Match>) -> Result<()> + Send,
    ) -> Result<()> {
        it.find(paths, query, each)
    }
    fn derive_geometry(it: &Loader, path: impl AsRef<Path>) -> Result<DerivedGeometry> {
        it.derive_geometry(path)
    }
}

mod progress {
    use super::*;
    implements!(Progress: Clone + Debug + Default + Auto);
    fn new() -> Progress {
        Progress::new()
    }
    fn bytes(it: &Progress) -> u64 {
        it.bytes()
    }
    fn cancel(it: &Progress) {
        it.cancel()
    }
}

mod find_match {
    use super::*;
    implements!(Match: Clone + Debug + PartialEq + Auto);
    fn field_file(it: Match) -> String {
        it.file
    }
    fn field_path(it: Match) -> String {
        it.path
    }
    fn field_id(it: Match) -> ObjectId {
        it.id
    }
    fn field_world_position(it: Match) -> Option<[f32; 3]> {
        it.world_position
    }
}

mod query {
    use super::*;
    implements!(Query: Clone + Debug + Default + Auto);
    fn new() -> Query {
        Query::new()
    }
    fn name(it: Query, glob: &str) -> Query {
        it.name(glob)
    }
    fn component(it: Query, glob: &str) -> Query {
        it.component(glob)
    }
    fn prefab(it: Query, asset: impl AsRef<Path>) -> Query {
        it.prefab(asset)
    }
    fn tag(it: Query, tag: &str) -> Query {
        it.tag(tag)
    }
    fn layer(it: Query, layer: impl ToString) -> Query {
        it.layer(layer)
    }
    fn active(it: Query, active: bool) -> Query {
        it.active(active)
    }
    fn condition(it: Query, text: &str) -> Result<Query> {
        it.condition(text)
    }
}

mod derived_geometry {
    use super::*;
    implements!(DerivedGeometry: Clone + Debug + PartialEq + Auto);
    fn field_name(it: DerivedGeometry) -> String {
        it.name
    }
    fn field_guid(it: DerivedGeometry) -> Option<Guid> {
        it.guid
    }
    fn field_geometry(it: DerivedGeometry) -> sceneskim::geometry::ObjectGeometryData {
        it.geometry
    }
    fn field_meshes(it: DerivedGeometry) -> u64 {
        it.meshes
    }
    fn field_unknown(it: DerivedGeometry) -> Vec<UnknownPart> {
        it.unknown
    }
    fn field_diagnostics(it: DerivedGeometry) -> Vec<Diagnostic> {
        it.diagnostics
    }
}

mod unknown_part {
    use super::*;
    implements!(UnknownPart: Clone + Debug + PartialEq + Eq + Auto);
    fn field_path(it: UnknownPart) -> String {
        it.path
    }
    fn field_count(it: UnknownPart) -> u64 {
        it.count
    }
    fn field_reason(it: UnknownPart) -> String {
        it.reason
    }
}
