//! The records of a save, and the names of their prefabs.

use std::sync::Arc;

use super::buffer::Allowance;
use super::header::{GameVersion, SaveHeader};
use super::save::Save;
use super::string::string;
use crate::base::{Cursor, Result};
use crate::geometry::array::Records;
use crate::geometry::record::ObjectGeometryData;

const GEOMETRY: &str = "Game.Prefabs.ObjectGeometryData";
const PREFAB_INDEX: &str = "Game.Prefabs.PrefabData";
const HASH_TAG: &str = "PrefabIDHash";
const FIRST_WITH_SEPARATE_TYPE: GameVersion = GameVersion::alpha(9, 0, 1);
const FIRST_WITH_OBSOLETE_IDS: GameVersion = GameVersion::alpha(11, 5, 2);

/// A prefab that a save refers to, and its record.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedPrefab {
    /// The number of the prefab's entity in this save.
    pub entity: u32,
    /// The prefab's class, such as `BuildingPrefab`.
    pub type_name: Arc<str>,
    /// The prefab's name. Two mods may use the same one.
    pub name: Arc<str>,
    /// What tells such prefabs apart, in saves with the tag `PrefabIDHash`.
    pub hash: Option<[u8; 16]>,
    /// Whether the asset was already missing when the game was saved.
    pub obsolete: bool,
    /// The prefab's shape.
    pub geometry: ObjectGeometryData,
}

impl Save<'_> {
    /// Every prefab that has a record, in the order of the entities.
    pub fn prefabs(&self) -> Result<Vec<SavedPrefab>> {
        self.prefabs_within(&mut self.allowance.clone())
    }

    pub(super) fn prefabs_within(&self, allowance: &mut Allowance) -> Result<Vec<SavedPrefab>> {
        let ids = self.prefab_ids(allowance)?;
        let layout = self.tags().layout();
        self.gather(&[GEOMETRY], allowance, |columns| {
            let records = columns.get(GEOMETRY, layout.size())?;
            let indices = columns.integers(PREFAB_INDEX)?;
            let entities = columns.archetype.entities.clone().zip(indices);
            let prefab = |((entity, index), geometry)| {
                let PrefabId { type_name, name, hash } =
                    ids.get(index).cloned().ok_or_else(|| {
                        let cause = format!("entity {entity} is prefab {index}, which has no name");
                        columns.data.malformed(cause)
                    })?;
                Ok(SavedPrefab { entity, type_name, name, hash, obsolete: index < 0, geometry })
            };
            entities.zip(Records::new(&records, layout)?.iter()).map(prefab).collect()
        })
    }

    fn prefab_ids(&self, allowance: &mut Allowance) -> Result<PrefabIds> {
        let Some((buffer, earlier)) = self.prefab_system else { return Ok(PrefabIds::default()) };
        allowance.admit(buffer)?.open(|mut data| {
            (0..earlier).try_for_each(|_| data.block("a system's data").map(drop))?;
            PrefabIds::read(data.block("the list of prefabs")?, &self.header)
        })
    }
}

#[derive(Clone)]
struct PrefabId {
    type_name: Arc<str>,
    name: Arc<str>,
    hash: Option<[u8; 16]>,
}

#[derive(Default)]
struct PrefabIds {
    live: Vec<PrefabId>,
    obsolete: Vec<PrefabId>,
}

impl PrefabIds {
    fn read(mut list: Cursor<'_>, header: &SaveHeader) -> Result<Self> {
        let live = list.count("the number of prefabs")?;
        let obsolete = if header.version < FIRST_WITH_OBSOLETE_IDS {
            0
        } else {
            list.count("the number of missing prefabs")?
        };
        let hashed = header.tags.has(HASH_TAG);
        let mut id = |_| {
            let first = string(&mut list, "a prefab's type")?;
            let (type_name, name) = if header.version < FIRST_WITH_SEPARATE_TYPE {
                let (type_name, name) = first.split_once(':').unwrap_or(("", &first));
                (type_name.into(), name.into())
            } else {
                (first.into(), string(&mut list, "a prefab's name")?.into())
            };
            let hash = hashed.then(|| list.bytes("a prefab's hash")).transpose()?;
            Ok(PrefabId { type_name, name, hash })
        };
        let live = (0..live).map(&mut id).collect::<Result<_>>()?;
        Ok(Self { live, obsolete: (0..obsolete).map(id).collect::<Result<_>>()? })
    }

    fn get(&self, index: i32) -> Option<&PrefabId> {
        match usize::try_from(index) {
            Ok(index) => self.live.get(index),
            Err(_) => self.obsolete.get((-1 - index) as usize),
        }
    }
}
