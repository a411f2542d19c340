//! Archetypes: groups of entities with the same components, stored one column per component.

use std::borrow::Cow;

use super::string::string;
use crate::base::{Cursor, Result};

/// The bits of a component type's kind.
const EMPTY: u8 = 1;
const PLAIN: u8 = 2;
const ENABLEABLE: u8 = 16;
const FILTERED: u8 = 32;

pub(super) struct ComponentType {
    name: String,
    kind: u8,
}

impl ComponentType {
    pub(super) fn read(mut entry: Cursor<'_>) -> Result<Self> {
        let [kind] = entry.bytes("a component's kind")?;
        Ok(Self { name: type_name(entry)?, kind })
    }

    /// An empty component that can be switched off still has a column, of switches.
    fn has_column(&self) -> bool {
        self.kind & (EMPTY | ENABLEABLE) != EMPTY
    }
}

/// The name of a .NET type, without its assembly.
pub(super) fn type_name(mut entry: Cursor<'_>) -> Result<String> {
    let mut name = string(&mut entry, "a type's name")?;
    name.truncate(name.find(',').unwrap_or(name.len()));
    Ok(name)
}

pub(super) struct Archetype {
    /// The numbers of its entities, which run on from one archetype to the next.
    pub(super) entities: std::ops::Range<u32>,
    /// Positions in the table of component types.
    components: Vec<u32>,
}

impl Archetype {
    pub(super) fn read(mut entry: Cursor<'_>, first: u32, types: &[ComponentType]) -> Result<Self> {
        let (start, len) = (entry, entry.size("the number of entities")?);
        let end = i32::try_from(first as usize + len)
            .map_err(|_| start.malformed("there are more entities than can be numbered"))?;
        let components = (0..entry.count("the number of components")?).map(|_| {
            match (entry, entry.size("a component type")?) {
                (_, number) if number < types.len() => Ok(number as u32),
                (at, number) => Err(at.malformed(format!("there is no component type {number}"))),
            }
        });
        Ok(Self { entities: first..end as u32, components: components.collect::<Result<_>>()? })
    }

    pub(super) fn has(&self, types: &[ComponentType], name: &str) -> bool {
        self.components.iter().any(|&number| types[number as usize].name == name)
    }
}

/// The unpacked buffer of an archetype.
pub(super) struct Columns<'a> {
    pub(super) archetype: &'a Archetype,
    pub(super) types: &'a [ComponentType],
    pub(super) data: Cursor<'a>,
}

impl<'a> Columns<'a> {
    /// The values of the component `name`, which are `size` bytes for each entity.
    pub(super) fn get(&self, name: &str, size: usize) -> Result<Cow<'a, [u8]>> {
        let (kind, column) = self.find(name)?;
        let (bytes, entities) = (column.rest(), self.archetype.entities.len());
        if entities.checked_mul(size) != Some(bytes.len()) {
            let len = bytes.len();
            let cause = format!("the block of {name} has {len} bytes, not {entities} × {size}");
            return Err(column.malformed(cause));
        }
        match kind {
            PLAIN => Ok(Cow::Borrowed(bytes)),
            // The file does not give the filter's stride; it is known only for single integers.
            _ if kind == PLAIN | FILTERED && size == 4 => Ok(Cow::Owned(unfilter(bytes, size))),
            _ => Err(column.malformed(format!("{name} is stored in an unknown way, kind {kind}"))),
        }
    }

    /// The values of a component that is one `i32`.
    pub(super) fn integers(&self, name: &str) -> Result<Vec<i32>> {
        Ok(self.get(name, 4)?.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect())
    }

    fn find(&self, name: &str) -> Result<(u8, Cursor<'a>)> {
        let mut data = self.data;
        let types = self.archetype.components.iter().map(|&number| &self.types[number as usize]);
        for component in types.filter(|component| component.has_column()) {
            let column = data.block("a block of components")?;
            if component.name == name {
                return Ok((component.kind, column));
            }
        }
        Err(self.data.malformed(format!("these entities have no block of {name}")))
    }
}

/// The game writes the first byte of every value, then every second byte, and so on, each as its
/// difference from the one before.
fn unfilter(filtered: &[u8], stride: usize) -> Vec<u8> {
    let mut bytes = vec![0; filtered.len()];
    let places = (0..stride).flat_map(|byte| (byte..filtered.len()).step_by(stride));
    let mut sum = 0u8;
    for (place, difference) in places.zip(filtered) {
        sum = sum.wrapping_add(*difference);
        bytes[place] = sum;
    }
    bytes
}
