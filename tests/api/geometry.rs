//! The released items of `sceneskim::geometry`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::sync::Arc;

use sceneskim::geometry::{
    Bounds, FormatTags, GameVersion, GeometryFlags, JsonRecord, Layout, MeshLayer,
    ObjectGeometryData, ObjectRequirementFlags, PlacedObject, PlacedObjects, Placement, Records,
    Save, SavedPrefab, Source,
};
use sceneskim::{Guid, Result};

use crate::Auto;

mod records {
    use super::*;
    implements!(Records<'static>: Clone + Copy + Debug + Auto);
    fn new<'a>(bytes: &'a [u8], layout: Layout) -> Result<Records<'a>> {
        Records::new(bytes, layout)
    }
    fn infer<'a>(bytes: &'a [u8]) -> Result<Records<'a>> {
        Records::infer(bytes)
    }
    fn layout<'a>(it: &Records<'a>) -> Layout {
        it.layout()
    }
    fn len<'a>(it: &Records<'a>) -> usize {
        it.len()
    }
    fn is_empty<'a>(it: &Records<'a>) -> bool {
        it.is_empty()
    }
    fn get<'a>(it: &Records<'a>, index: usize) -> Option<ObjectGeometryData> {
        it.get(index)
    }
    fn iter<'a>(
        it: &Records<'a>,
    ) -> impl ExactSizeIterator<Item = ObjectGeometryData> + DoubleEndedIterator {
        it.iter()
    }
    fn par_iter<'a>(
        it: &Records<'a>,
    ) -> impl rayon::iter::IndexedParallelIterator<Item = ObjectGeometryData> {
        it.par_iter()
    }
}

mod json_record {
    use super::*;
    implements!(JsonRecord: Clone + Debug + PartialEq + Auto);
    fn field_geometry(it: JsonRecord) -> ObjectGeometryData {
        it.geometry
    }
    fn field_id(it: JsonRecord) -> Option<String> {
        it.id
    }
    fn field_guid(it: JsonRecord) -> Option<Guid> {
        it.guid
    }
    fn field_name(it: JsonRecord) -> Option<String> {
        it.name
    }
    fn field_complete(it: JsonRecord) -> bool {
        it.complete
    }
    fn field_line(it: JsonRecord) -> u64 {
        it.line
    }
}
fn json_to_array(json: &[u8], out: impl Write + Send) -> Result<()> {
    sceneskim::geometry::json_to_array(json, out)
}
fn read_json(json: &[u8]) -> Result<Vec<JsonRecord>> {
    sceneskim::geometry::read_json(json)
}

mod format_tags {
    use super::*;
    implements!(FormatTags: Clone + Debug + Default + PartialEq + Eq + FromIterator<String> + Auto);
    const _: &str = FormatTags::STANDING_LEG_OFFSET;
    fn has(it: &FormatTags, tag: &str) -> bool {
        it.has(tag)
    }
    fn iter(it: &FormatTags) -> impl ExactSizeIterator<Item = &str> {
        it.iter()
    }
    fn layout(it: &FormatTags) -> Layout {
        it.layout()
    }
}

mod layout {
    use super::*;
    implements!(Layout: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);
    fn variants(it: Layout) {
        match it {
            Layout::WithoutLegOffset => {}
            Layout::WithLegOffset => {}
            _ => {}
        }
    }
    const fn size(it: Layout) -> usize {
        it.size()
    }
    fn from_size(size: usize) -> Option<Layout> {
        Layout::from_size(size)
    }
}

mod object_geometry_data {
    use super::*;
    implements!(ObjectGeometryData: Clone + Copy + Debug + Default + PartialEq + Auto);
    fn field_bounds(it: ObjectGeometryData) -> Bounds {
        it.bounds
    }
    fn field_size(it: ObjectGeometryData) -> [f32; 3] {
        it.size
    }
    fn field_pivot(it: ObjectGeometryData) -> [f32; 3] {
        it.pivot
    }
    fn field_leg_size(it: ObjectGeometryData) -> [f32; 3] {
        it.leg_size
    }
    fn field_leg_offset(it: ObjectGeometryData) -> [f32; 2] {
        it.leg_offset
    }
    fn field_flags(it: ObjectGeometryData) -> GeometryFlags {
        it.flags
    }
    fn field_min_lod(it: ObjectGeometryData) -> i32 {
        it.min_lod
    }
    fn field_layers(it: ObjectGeometryData) -> MeshLayer {
        it.layers
    }
    fn field_sub_object_mask(it: ObjectGeometryData) -> ObjectRequirementFlags {
        it.sub_object_mask
    }
    fn to_json(it: &ObjectGeometryData) -> String {
        it.to_json()
    }
    fn from_mesh_bounds(bounds: Bounds) -> ObjectGeometryData {
        ObjectGeometryData::from_mesh_bounds(bounds)
    }
    fn from_bytes(bytes: &[u8], layout: Layout) -> Result<ObjectGeometryData> {
        ObjectGeometryData::from_bytes(bytes, layout)
    }
    fn to_bytes(it: &ObjectGeometryData) -> [u8; 72] {
        it.to_bytes()
    }
    fn leg_count(it: &ObjectGeometryData) -> usize {
        it.leg_count()
    }
    fn legs(
        it: &ObjectGeometryData,
        placement: Placement,
    ) -> impl ExactSizeIterator<Item = [f32; 3]> {
        it.legs(placement)
    }
    fn world_bounds(it: &ObjectGeometryData, placement: Placement) -> Bounds {
        it.world_bounds(placement)
    }
}

mod game_version {
    use super::*;
    implements!(GameVersion: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display + Auto);
}

mod placed_object {
    use super::*;
    implements!(PlacedObject<'static>: Clone + Copy + Debug + PartialEq + Auto);
    fn field_entity<'a>(it: PlacedObject<'a>) -> u32 {
        it.entity
    }
    fn field_prefab_entity<'a>(it: PlacedObject<'a>) -> Option<u32> {
        it.prefab_entity
    }
    fn field_prefab<'a>(it: PlacedObject<'a>) -> Option<&'a SavedPrefab> {
        it.prefab
    }
    fn field_placement<'a>(it: PlacedObject<'a>) -> Placement {
        it.placement
    }
    fn world_bounds(it: &PlacedObject<'_>) -> Option<Bounds> {
        it.world_bounds()
    }
}

mod placed_objects {
    use super::*;
    implements!(PlacedObjects: Clone + Debug + Auto);
    fn len(it: &PlacedObjects) -> usize {
        it.len()
    }
    fn is_empty(it: &PlacedObjects) -> bool {
        it.is_empty()
    }
    fn get(it: &PlacedObjects, index: usize) -> Option<PlacedObject<'_>> {
        it.get(index)
    }
    fn iter(it: &PlacedObjects) -> impl ExactSizeIterator<Item = PlacedObject<'_>> {
        it.iter()
    }
}

mod save {
    use super::*;
    implements!(Save<'static>: Debug + Auto);
    fn placed(it: &Save<'_>) -> Result<PlacedObjects> {
        it.placed()
    }
    fn prefabs(it: &Save<'_>) -> Result<Vec<SavedPrefab>> {
        it.prefabs()
    }
    fn from_bytes<'a>(bytes: &'a [u8]) -> Result<Save<'a>> {
        Save::from_bytes(bytes)
    }
    fn version<'a>(it: &Save<'a>) -> GameVersion {
        it.version()
    }
    fn tags<'a, 'r>(it: &'r Save<'a>) -> &'r FormatTags {
        it.tags()
    }
}

mod saved_prefab {
    use super::*;
    implements!(SavedPrefab: Clone + Debug + PartialEq + Auto);
    fn field_entity(it: SavedPrefab) -> u32 {
        it.entity
    }
    fn field_type_name(it: SavedPrefab) -> Arc<str> {
        it.type_name
    }
    fn field_name(it: SavedPrefab) -> Arc<str> {
        it.name
    }
    fn field_hash(it: SavedPrefab) -> Option<[u8; 16]> {
        it.hash
    }
    fn field_obsolete(it: SavedPrefab) -> bool {
        it.obsolete
    }
    fn field_geometry(it: SavedPrefab) -> ObjectGeometryData {
        it.geometry
    }
}

mod source {
    use super::*;
    implements!(Source<'static>: Debug + Auto);
    fn variants<'a>(it: Source<'a>) {
        match it {
            Source::Array(a) => {
                let _: Records<'a> = a;
            }
            Source::Save(a) => {
                let _: Save<'a> = a;
            }
        }
    }
    fn detect<'a>(bytes: &'a [u8], layout: Option<Layout>) -> Result<Source<'a>> {
        Source::detect(bytes, layout)
    }
}

mod bounds {
    use super::*;
    implements!(Bounds: Clone + Copy + Debug + Default + PartialEq + Auto);
    fn field_min(it: Bounds) -> [f32; 3] {
        it.min
    }
    fn field_max(it: Bounds) -> [f32; 3] {
        it.max
    }
    fn literal(it: Bounds) -> Bounds {
        Bounds { min: it.min, max: it.max }
    }
    fn extent(it: Bounds) -> [f32; 3] {
        it.extent()
    }
    fn union(it: Bounds, other: Bounds) -> Bounds {
        it.union(other)
    }
}

mod placement {
    use super::*;
    implements!(Placement: Clone + Copy + Debug + PartialEq + Default + Auto);
    fn field_position(it: Placement) -> [f32; 3] {
        it.position
    }
    fn field_rotation(it: Placement) -> [f32; 4] {
        it.rotation
    }
    fn literal(it: Placement) -> Placement {
        Placement { position: it.position, rotation: it.rotation }
    }
}
