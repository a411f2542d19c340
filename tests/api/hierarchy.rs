//! The released items of a scene and its nodes.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::path::Path;

use sceneskim::{
    ActiveOverride, Children, Component, Diagnostic, FieldReader, FileId, Guid, Node, NodeKind,
    ObjectId, Orphan, Prefab, Query, RemovedComponent, Result, Scene, Visit, Walk,
};

use crate::Auto;

mod active_override {
    use super::*;
    implements!(ActiveOverride: Clone + Debug + PartialEq + Eq + Auto);
    fn field_target(it: ActiveOverride) -> FileId {
        it.target
    }
    fn field_path(it: ActiveOverride) -> Option<String> {
        it.path
    }
    fn field_active(it: ActiveOverride) -> bool {
        it.active
    }
}

mod children {
    use super::*;
    implements!(Children<'static>: Clone + Iterator<Item = Node<'static>> + ExactSizeIterator + Debug + Auto);
}

mod component {
    use super::*;
    implements!(Component<'static>: Clone + Copy + Debug + Auto);
    fn name<'s>(it: Component<'s>) -> &'s str {
        it.name()
    }
    fn class_id<'s>(it: Component<'s>) -> u32 {
        it.class_id()
    }
    fn script_guid<'s>(it: Component<'s>) -> Option<Guid> {
        it.script_guid()
    }
    fn id<'s>(it: Component<'s>) -> ObjectId {
        it.id()
    }
    fn is_enabled<'s>(it: Component<'s>) -> Option<bool> {
        it.is_enabled()
    }
    fn node<'s>(it: Component<'s>) -> Node<'s> {
        it.node()
    }
    fn path_in_instance<'s>(it: Component<'s>) -> Option<String> {
        it.path_in_instance()
    }
}

mod node {
    use super::*;
    implements!(Node<'static>: Clone + Copy + PartialEq + Eq + Debug + Auto);
    fn components<'s>(it: Node<'s>) -> impl Iterator<Item = Component<'s>> {
        it.components()
    }
    fn active_overrides<'s>(it: Node<'s>) -> impl Iterator<Item = ActiveOverride> {
        it.active_overrides()
    }
    fn removed_components<'s>(it: Node<'s>) -> impl Iterator<Item = RemovedComponent<'s>> {
        it.removed_components()
    }
    fn kind<'s>(it: Node<'s>) -> NodeKind {
        it.kind()
    }
    fn id<'s>(it: Node<'s>) -> ObjectId {
        it.id()
    }
    fn name<'s>(it: Node<'s>) -> &'s str {
        it.name()
    }
    fn is_active<'s>(it: Node<'s>) -> bool {
        it.is_active()
    }
    fn layer<'s>(it: Node<'s>) -> Option<u32> {
        it.layer()
    }
    fn tag<'s>(it: Node<'s>) -> Option<&'s str> {
        it.tag()
    }
    fn prefab<'s>(it: Node<'s>) -> Option<&'s Prefab> {
        it.prefab()
    }
    fn is_from_model<'s>(it: Node<'s>) -> bool {
        it.is_from_model()
    }
    fn orphan<'s>(it: Node<'s>) -> Option<Orphan> {
        it.orphan()
    }
    fn children<'s>(it: Node<'s>) -> Children<'s> {
        it.children()
    }
    fn parent<'s>(it: Node<'s>) -> Option<Node<'s>> {
        it.parent()
    }
    fn sibling_index<'s>(it: Node<'s>) -> usize {
        it.sibling_index()
    }
    fn deep_sibling_index<'s>(it: Node<'s>) -> Option<Vec<u32>> {
        it.deep_sibling_index()
    }
    fn line<'s>(it: Node<'s>) -> u64 {
        it.line()
    }
    fn path(it: Node<'_>) -> String {
        it.path()
    }
    fn walk<'s>(it: Node<'s>) -> Walk<'s> {
        it.walk()
    }
    fn position(it: Node<'_>) -> Option<[f32; 3]> {
        it.position()
    }
    fn rotation(it: Node<'_>) -> Option<[f32; 4]> {
        it.rotation()
    }
    fn scale(it: Node<'_>) -> Option<[f32; 3]> {
        it.scale()
    }
    fn world_position(it: Node<'_>) -> Option<[f32; 3]> {
        it.world_position()
    }
    fn is_active_in_hierarchy(it: Node<'_>) -> Option<bool> {
        it.is_active_in_hierarchy()
    }
}

mod node_kind {
    use super::*;
    implements!(NodeKind: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);
    fn variants(it: NodeKind) {
        match it {
            NodeKind::GameObject => {}
            NodeKind::PrefabInstance => {}
            _ => {}
        }
    }
    fn as_str(it: NodeKind) -> &'static str {
        it.as_str()
    }
}

mod orphan {
    use super::*;
    implements!(Orphan: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Auto);
    fn variants(it: Orphan) {
        match it {
            Orphan::MissingParent => {}
            Orphan::MissingTransform => {}
            Orphan::Cycle => {}
            _ => {}
        }
    }
    fn as_str(it: Orphan) -> &'static str {
        it.as_str()
    }
}

mod prefab {
    use super::*;
    implements!(Prefab: Display + Debug + Auto);
    fn guid(it: &Prefab) -> Option<Guid> {
        it.guid()
    }
    fn path(it: &Prefab) -> Option<&str> {
        it.path()
    }
    fn base(it: &Prefab) -> Option<&Prefab> {
        it.base()
    }
}

mod removed_component {
    use super::*;
    implements!(RemovedComponent<'static>: Clone + Debug + PartialEq + Eq + Auto);
    fn field_target<'s>(it: RemovedComponent<'s>) -> FileId {
        it.target
    }
    fn field_path<'s>(it: RemovedComponent<'s>) -> Option<String> {
        it.path
    }
    fn field_component<'s>(it: RemovedComponent<'s>) -> Option<&'s str> {
        it.component
    }
}

mod visit {
    use super::*;
    implements!(Visit<'static>: Clone + Copy + Debug + Auto);
    fn field_node<'s>(it: Visit<'s>) -> Node<'s> {
        it.node
    }
    fn field_depth<'s>(it: Visit<'s>) -> usize {
        it.depth
    }
}

mod walk {
    use super::*;
    implements!(Walk<'static>: Clone + Iterator<Item = Visit<'static>> + Debug + Auto);
    fn max_depth<'s>(it: Walk<'s>, depth: usize) -> Walk<'s> {
        it.max_depth(depth)
    }
}

mod scene {
    use super::*;
    implements!(Scene: Debug + Auto);
    fn asset_path(it: &Scene, guid: Guid) -> Option<String> {
        it.asset_path(guid)
    }
    fn field_reader(it: &Scene) -> FieldReader<'_> {
        it.field_reader()
    }
    fn open(path: impl AsRef<Path>) -> Result<Scene> {
        Scene::open(path)
    }
    fn path(it: &Scene) -> &Path {
        it.path()
    }
    fn roots(it: &Scene) -> Children<'_> {
        it.roots()
    }
    fn orphans(it: &Scene) -> Children<'_> {
        it.orphans()
    }
    fn walk(it: &Scene) -> impl Iterator<Item = Visit<'_>> {
        it.walk()
    }
    fn node(it: &Scene, id: impl Into<ObjectId>) -> Option<Node<'_>> {
        it.node(id)
    }
    fn at_path<'r>(it: &'r Scene, path: &str) -> Option<Node<'r>> {
        it.at_path(path)
    }
    fn diagnostics(it: &Scene) -> &[Diagnostic] {
        it.diagnostics()
    }
    fn is_damaged(it: &Scene) -> bool {
        it.is_damaged()
    }
    fn find<'s>(it: &'s Scene, query: &Query) -> Result<Vec<Node<'s>>> {
        it.find(query)
    }
    fn write_json(it: &Scene, out: impl Write + Send) -> Result<()> {
        it.write_json(out)
    }
}
