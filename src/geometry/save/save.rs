//! Opening a save.

use rayon::prelude::*;

use super::archetype::{Archetype, Columns, ComponentType, type_name};
use super::archive;
use super::buffer::{Allowance, Buffer};
use super::header::{GameVersion, SaveHeader};
use crate::base::{Cursor, Error, ErrorKind, Result};
use crate::files::FileKind;
use crate::geometry::layout::FormatTags;

const PREFAB_SYSTEM: &str = "Game.Prefabs.PrefabSystem";

/// A saved city or map of Cities: Skylines II. **Tested on synthetic saves only.**
///
/// Opening one reads its tables; each method then decompresses just the buffers that it needs.
/// A call may decompress 100 times the size of the save, but at least 16 MiB and at most 2 GiB,
/// and fails with [`ErrorKind::Limit`] beyond that.
///
/// ```
/// use sceneskim::{Input, geometry::Save};
///
/// let input = Input::open("testdata/geometry/synthetic-72.cok")?;
/// let bytes = input.bytes()?;
/// let save = Save::from_bytes(&bytes)?;
/// assert_eq!(save.version().to_string(), "1.3.3f1");
///
/// let missing = save.prefabs()?.into_iter().filter(|prefab| prefab.obsolete);
/// assert_eq!(missing.count(), 1);
/// # Ok::<(), sceneskim::Error>(())
/// ```
pub struct Save<'a> {
    pub(super) header: SaveHeader,
    types: Vec<ComponentType>,
    archetypes: Vec<(Archetype, Buffer<'a>)>,
    /// The buffer that names the prefabs, and how many blocks come first in it.
    pub(super) prefab_system: Option<(Buffer<'a>, usize)>,
    /// What the tables have left, and each call starts with.
    pub(super) allowance: Allowance,
}

impl<'a> Save<'a> {
    /// Opens a `.cok` file, or the `.SaveGameData` or `.MapData` file inside one.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        if !Self::has_signature(bytes) {
            return Err(Self::mistaken_for_one(bytes).unwrap_or_else(|| {
                Error::new(ErrorKind::Foreign, "this does not start like a save")
                    .with_remedy("give a .cok file, or the .SaveGameData file inside one")
                    .at_offset(0)
            }));
        }
        let zipped = bytes.starts_with(archive::SIGNATURE);
        let mut data = if zipped {
            archive::data_entry(bytes)?
        } else {
            Cursor::in_file(bytes, 0, archive::DAMAGED)
        };
        let mut allowance = Allowance::for_save_of(data.rest().len());
        let header = SaveHeader::read(&mut data)?;
        let mut next = |what| Buffer::read(&mut data, header.compression, what);

        let types = allowance
            .admit(next("the table of components")?)?
            .open(|table| entries(table, "the number of component types", ComponentType::read))?;
        let systems = allowance
            .admit(next("the table of systems")?)?
            .open(|table| entries(table, "the number of systems", type_name))?;
        let mut entities = 0;
        let archetypes = allowance.admit(next("the table of archetypes")?)?.open(|table| {
            entries(table, "the number of archetypes", |entry| {
                Archetype::read(entry, entities, &types)
                    .inspect(|read| entities = read.entities.end)
            })
        })?;

        let with_buffer = |archetype| Ok((archetype, next("an archetype's buffer")?));
        let archetypes = archetypes.into_iter().map(with_buffer).collect::<Result<_>>()?;
        // Stepping over every buffer shows a save that is cut short, wherever the cut is.
        let shared = header.systems_share_a_buffer;
        let buffers =
            (0..if shared { 1 } else { systems.len() }).map(|_| next("a system's buffer"));
        let buffers = buffers.collect::<Result<Vec<_>>>()?;
        let prefab_system = (systems.iter().position(|name| name == PREFAB_SYSTEM))
            .map(|number| if shared { (buffers[0], number) } else { (buffers[number], 0) });
        Ok(Self { header, types, archetypes, prefab_system, allowance })
    }

    /// The build that wrote the save.
    pub fn version(&self) -> GameVersion {
        self.header.version
    }

    /// The save's format tags.
    pub fn tags(&self) -> &FormatTags {
        &self.header.tags
    }

    pub(crate) fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(archive::SIGNATURE) || SaveHeader::is_plausible(bytes)
    }

    /// The error for text, which neither a save nor an array of records can be.
    pub(crate) fn mistaken_for_one(bytes: &[u8]) -> Option<Error> {
        let kind = FileKind::of(bytes);
        if let Err(pointer) = kind.expect_content() {
            return Some(pointer);
        }
        (bytes.len() >= 64 && kind.is_text()).then(|| {
            Error::new(ErrorKind::Foreign, "this is text, not a save or an array of records")
                .with_remedy("give a .cok file; to turn JSON into records, use `geometry write`")
                .at_offset(0)
        })
    }

    /// Unpacks, in parallel, the archetypes that have all of `components`, and joins what `read`
    /// makes of each.
    pub(super) fn gather<T: Send>(
        &self,
        components: &[&str],
        allowance: &mut Allowance,
        read: impl Fn(Columns<'_>) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let types = &self.types[..];
        let wanted = (self.archetypes.iter())
            .filter(|(archetype, _)| !archetype.entities.is_empty())
            .filter(|(archetype, _)| components.iter().all(|name| archetype.has(types, name)))
            .map(|(archetype, buffer)| Ok((archetype, allowance.admit(*buffer)?)))
            .collect::<Result<Vec<_>>>()?;
        let parts: Vec<_> = (wanted.into_par_iter())
            .map(|(archetype, buffer)| buffer.open(|data| read(Columns { archetype, types, data })))
            .collect();
        // In order, so that the error does not depend on the threads.
        let mut all = Vec::new();
        for part in parts {
            all.extend(part?);
        }
        Ok(all)
    }
}

/// Reads a table: a count, then a block for each entry.
fn entries<T>(
    mut table: Cursor<'_>,
    count: &str,
    mut read: impl FnMut(Cursor<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    (0..table.count(count)?).map(|_| read(table.block("an entry of a table")?)).collect()
}

impl std::fmt::Debug for Save<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut save = f.debug_struct("Save");
        save.field("version", &self.version()).field("tags", self.tags()).finish_non_exhaustive()
    }
}
