//! Finding the record of a node, and its box in the world.

use std::fmt;
use std::hash::Hash;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::meshes::placed;
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, FileKind};
use crate::geometry::{Bounds, GeometryFlags, JsonRecord, ObjectGeometryData, Save, read_json};
use crate::hierarchy::{Node, World};
use crate::project::meta;
use crate::scene::Scene;
use crate::unity::{Guid, ObjectId, Placement};

/// Records, by what they belong to.
#[derive(Default)]
pub(crate) struct Catalogue {
    records: Vec<Record>,
    by_id: HashMap<ObjectId, usize>,
    by_guid: HashMap<Guid, usize>,
    by_name: HashMap<Box<str>, usize>,
}

struct Record {
    key: RecordKey,
    geometry: ObjectGeometryData,
    complete: bool,
    /// Whether a different record has the same key, so that neither can be trusted.
    disputed: bool,
    matched: AtomicBool,
}

/// The record of a node.
pub(crate) struct RecordMatch {
    pub(crate) geometry: ObjectGeometryData,
    pub(crate) complete: bool,
    /// The kind of key that led to it.
    pub(crate) matched_by: &'static str,
    pub(crate) world_bounds: Option<Bounds>,
}

/// What a record belongs to.
#[derive(Clone)]
pub(crate) enum RecordKey {
    Id(ObjectId),
    /// With the record's name, for messages.
    Guid(Guid, Option<Box<str>>),
    Name(Box<str>),
}

impl Catalogue {
    /// Reads a save, or JSON in any form that [`read_json`] takes.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        let kind = FileKind::of(bytes);
        kind.expect_content()?;
        let mut catalogue = Self::default();
        if Save::has_signature(bytes) {
            for prefab in Save::from_bytes(bytes)?.prefabs()? {
                catalogue.add(RecordKey::Name(prefab.name[..].into()), prefab.geometry, true);
            }
        } else if !kind.is_text() && kind != FileKind::Utf16 {
            return Err(Error::new(ErrorKind::Foreign, "this is neither a save nor JSON")
                .with_remedy(
                    "a bare array names no objects, so add names to what `geometry read` prints",
                ));
        } else {
            for record in read_json(bytes)? {
                let key = RecordKey::of(&record).map_err(|error| error.at_line(record.line))?;
                catalogue.add(key, record.geometry, record.complete);
            }
        }
        Ok(catalogue)
    }

    fn add(&mut self, key: RecordKey, geometry: ObjectGeometryData, complete: bool) {
        fn claim<K: Eq + Hash>(map: &mut HashMap<K, usize>, key: K, next: usize) -> usize {
            *map.entry(key).or_insert(next)
        }
        let next = self.records.len();
        let at = match key.clone() {
            RecordKey::Id(id) => claim(&mut self.by_id, id, next),
            RecordKey::Guid(guid, _) => claim(&mut self.by_guid, guid, next),
            RecordKey::Name(name) => claim(&mut self.by_name, name, next),
        };
        match self.records.get_mut(at) {
            Some(earlier) => earlier.disputed |= earlier.geometry.to_bytes() != geometry.to_bytes(),
            None => self.records.push(Record {
                key,
                geometry,
                complete,
                disputed: false,
                matched: false.into(),
            }),
        }
    }

    /// What tells the record of a node of `scene`, if it has one.
    pub(crate) fn matcher(
        &self,
        scene: &Scene,
    ) -> impl Fn(Node<'_>, &World) -> Option<RecordMatch> + Sync {
        // The root of a prefab's own file stands for the prefab, as that of an instance does.
        let own_root =
            scene.roots().next().filter(|_| AssetType::of(scene.path()) == AssetType::Prefab);
        let (own_root, own_guid) =
            (own_root.map(Node::id), meta::guid_of(scene.project.store(), scene.path()));
        move |node, world| {
            let (guid, file, rest) = match node.prefab() {
                _ if own_root == Some(node.id()) => {
                    (own_guid, Some(scene.path()), Some(node.placement()))
                }
                Some(prefab) => (prefab.guid(), prefab.file(), Some(prefab.root_placement())),
                None => (None, None, None),
            };
            let &Record { ref key, geometry, complete, .. } = self.find(node, guid, file)?;
            Some(RecordMatch {
                geometry,
                complete,
                matched_by: key.kind(),
                world_bounds: world_bounds(&geometry, rest, world),
            })
        }
    }

    /// `guid` and `file` are those of the prefab that the node is the root of.
    fn find(&self, node: Node<'_>, guid: Option<Guid>, file: Option<&Path>) -> Option<&Record> {
        let at = (self.by_id.get(&node.id()))
            .or_else(|| self.by_guid.get(&guid?))
            .or_else(|| self.by_name.get(node.name()))
            .or_else(|| self.by_name.get(file?.file_stem()?.to_str()?))?;
        let record = &self.records[*at];
        // Reading first keeps threads from fighting over the flag.
        if !record.matched.load(Relaxed) {
            record.matched.store(true, Relaxed);
        }
        Some(record).filter(|record| !record.disputed)
    }

    /// How many different keys there are.
    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    /// The keys that no node has been given a record by.
    pub(crate) fn unmatched(&self) -> impl Iterator<Item = &RecordKey> {
        self.records.iter().filter(|record| !record.matched.load(Relaxed)).map(|record| &record.key)
    }

    /// The keys that matched a node in vain, because their records differ.
    pub(crate) fn disputed(&self) -> impl Iterator<Item = &RecordKey> {
        let disputed = self.records.iter().filter(|record| record.disputed);
        disputed.filter(|record| record.matched.load(Relaxed)).map(|record| &record.key)
    }
}

impl RecordKey {
    /// Only the most exact label counts: the name beside a guid is there for people.
    fn of(record: &JsonRecord) -> Result<Self> {
        match (&record.id, record.guid, &record.name) {
            (Some(id), ..) => id.parse().map(Self::Id),
            (_, Some(guid), name) => Ok(Self::Guid(guid, name.as_deref().map(Box::from))),
            (.., Some(name)) => Ok(Self::Name(name[..].into())),
            _ => Err(Error::new(ErrorKind::Malformed, "the record does not say whose it is")
                .with_remedy("give it an `id`, a `guid` or a `name`")),
        }
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Id(_) => "id",
            Self::Guid(..) => "guid",
            Self::Name(_) => "name",
        }
    }
}

impl fmt::Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "id {id}"),
            Self::Guid(guid, None) => write!(f, "guid {guid}"),
            Self::Guid(guid, Some(name)) => write!(f, "guid {guid} (`{name}`)"),
            Self::Name(name) => write!(f, "name `{name}`"),
        }
    }
}

/// The box of a record at a node. `rest` is the placement of a prefab's root in its own file,
/// which both the record and `world` include, so that it has to be undone once.
fn world_bounds(
    record: &ObjectGeometryData,
    rest: Option<Placement>,
    world: &World,
) -> Option<Bounds> {
    let rest = rest.map(|rest| World::at_origin(&rest));
    let place = |point| world.point(rest.map_or(Some(point), |rest| rest.local_point(point))?);
    if !record.flags.contains(GeometryFlags::Circular) {
        return placed(record.bounds, place);
    }
    // As in the game, a circular object ignores rotation. It only grows with its scale.
    let origin = place([0.0; 3])?;
    let stretch = |unit| {
        let end = place(unit)?;
        Some((0..3).map(|axis| (end[axis] - origin[axis]).powi(2)).sum::<f64>().sqrt())
    };
    let width = stretch([1.0, 0.0, 0.0])?.max(stretch([0.0, 0.0, 1.0])?);
    let scale = [width, stretch([0.0, 1.0, 0.0])?, width];
    let upright = record.world_bounds(Default::default());
    placed(upright, |point| Some([0, 1, 2].map(|axis| origin[axis] + scale[axis] * point[axis])))
}
