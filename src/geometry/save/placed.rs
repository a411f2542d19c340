//! The objects that stand in a city, joined to the records of their prefabs.

use rayon::prelude::*;

use super::prefabs::SavedPrefab;
use super::save::Save;
use crate::base::parallel::Threads;
use crate::base::{IdIndex, Result};
use crate::geometry::record::floats_at;
use crate::geometry::space::{Bounds, Placement};

const PREFAB_REF: &str = "Game.Prefabs.PrefabRef";
const TRANSFORM: &str = "Game.Objects.Transform";
const TRANSFORM_SIZE: usize = 28;

/// An object in a city.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedObject<'a> {
    /// The number of the object's entity in this save.
    pub entity: u32,
    /// The number of its prefab's entity, or `None` for a null reference.
    pub prefab_entity: Option<u32>,
    /// Its prefab, or `None` if the save has no record for it.
    pub prefab: Option<&'a SavedPrefab>,
    /// Where it stands.
    pub placement: Placement,
}

impl PlacedObject<'_> {
    /// The box around the object, if its prefab has a record.
    pub fn world_bounds(&self) -> Option<Bounds> {
        self.prefab.map(|prefab| prefab.geometry.world_bounds(self.placement))
    }
}

/// Every object of a save that has a prefab and a position, in the order of the entities.
#[derive(Clone, Debug)]
pub struct PlacedObjects {
    prefabs: Vec<SavedPrefab>,
    rows: Vec<PlacedRow>,
}

#[derive(Clone, Debug)]
struct PlacedRow {
    entity: u32,
    prefab_entity: i32,
    /// The position in `prefabs`.
    prefab: Option<u32>,
    placement: Placement,
}

impl PlacedObjects {
    /// How many objects there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The object at `index`, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<PlacedObject<'_>> {
        self.rows.get(index).map(|row| self.object(row))
    }

    /// The objects in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = PlacedObject<'_>> {
        self.rows.iter().map(|row| self.object(row))
    }

    fn object(&self, row: &PlacedRow) -> PlacedObject<'_> {
        PlacedObject {
            entity: row.entity,
            prefab_entity: row.prefab_entity.try_into().ok(),
            prefab: row.prefab.map(|position| &self.prefabs[position as usize]),
            placement: row.placement,
        }
    }
}

impl Save<'_> {
    /// The objects in the city, each with its prefab.
    ///
    /// ```
    /// let bytes = std::fs::read("testdata/geometry/synthetic-72.cok")?;
    /// let placed = sceneskim::geometry::Save::from_bytes(&bytes)?.placed()?;
    /// let tops = placed.iter().filter_map(|object| Some(object.world_bounds()?.max[1]));
    /// assert_eq!(tops.fold(0.0, f32::max).round(), 70.0);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn placed(&self) -> Result<PlacedObjects> {
        let mut allowance = self.allowance;
        let prefabs = self.prefabs_within(&mut allowance)?;
        let entity_at = |position: u32| i64::from(prefabs[position as usize].entity);
        let count = prefabs.len() as u32;
        let index = IdIndex::new(count, Threads::All);
        (0..count).into_par_iter().for_each(|position| {
            index.insert(entity_at(position), position, entity_at);
        });
        let rows = self.gather(&[PREFAB_REF, TRANSFORM], &mut allowance, |columns| {
            let transforms = columns.get(TRANSFORM, TRANSFORM_SIZE)?;
            let entities = columns.archetype.entities.clone().zip(columns.integers(PREFAB_REF)?);
            let row = |((entity, prefab_entity), bytes)| PlacedRow {
                entity,
                prefab_entity,
                prefab: index.get(i64::from(prefab_entity), entity_at),
                placement: Placement {
                    position: floats_at(bytes, 0),
                    rotation: floats_at(bytes, 12),
                },
            };
            Ok(entities.zip(transforms.chunks_exact(TRANSFORM_SIZE)).map(row).collect())
        })?;
        Ok(PlacedObjects { prefabs, rows })
    }
}
