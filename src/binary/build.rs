//! What a level of a player build takes from the files beside it: scenes, tags and scripts.

use std::collections::BTreeMap;
use std::io;

use foldhash::HashMap;

use super::chunks::ObjectChunk;
use super::file::SerializedFile;
use super::value::BinaryValue;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::{CHUNK_SIZE, ChunkPlan, FileKind, Input, PLAYER_SETTINGS};
use crate::unity::{Cause, Collection, FileId, class};

/// Each costs a look into the archive, and a verdict.
const MOST_SCENES: usize = 10_000;

/// The tables of the input, or `None` if it is no binary file of Unity's. Chunks will have about
/// `chunk_size` bytes.
pub(crate) fn open(input: &Input, chunk_size: usize) -> Result<Option<SerializedFile>> {
    if !FileKind::is_serialized(input)? {
        return Ok(None);
    }
    // Without the settings a level still has its hierarchy, and Unity's own tags.
    let tags = || {
        let settings = PLAYER_SETTINGS.iter().find_map(|name| input.beside(name).ok())?;
        strings(&settings, class::TAG_MANAGER, "tags").ok()?
    };
    SerializedFile::read(input, chunk_size, || tags().unwrap_or_default()).map(Some)
}

/// The paths that a build's scenes have in their project, in order.
pub(crate) fn scene_paths(settings: &Input) -> Result<Vec<String>> {
    let (kind, cause) = match strings(settings, class::BUILD_SETTINGS, "scenes")? {
        Some(paths) if paths.len() <= MOST_SCENES => return Ok(paths),
        Some(_) => (ErrorKind::Limit, format!("it lists more than {MOST_SCENES} scenes")),
        None => (ErrorKind::Malformed, "its list of scenes cannot be read".into()),
    };
    Err(Error::new(kind, cause).with_remedy("build the player again").in_file(settings.path()))
}

/// A list of the first object of a class.
fn strings(input: &Input, class_id: u32, key: &str) -> Result<Option<Vec<String>>> {
    let list = |fields: BinaryValue<'_>| {
        // Until Unity 5.1, the scenes are `levels`.
        let list = fields.get(key).or_else(|| fields.get("levels"))?;
        let items = list.members(Collection::Sequence).ok()?;
        items.map(|item| Some(item.ok()?.1.as_str().ok()?.into_owned())).collect()
    };
    Ok(of_class(input, class_id, list)?.into_iter().next().map(|(_, list)| list))
}

/// What `read` makes of the fields of the sound objects of one class.
fn of_class<T: Send>(
    input: &Input,
    class_id: u32,
    read: impl Fn(BinaryValue<'_>) -> Option<T> + Sync,
) -> Result<Vec<(FileId, T)>> {
    let file = SerializedFile::read(input, CHUNK_SIZE, Vec::new)?;
    let work = |(): &mut (), chunk: ObjectChunk<'_>| {
        let wanted = chunk.objects().filter(|object| object.class_id() == class_id);
        Ok(wanted.filter_map(|it| Some((it.id(), read(it.checked().0.fields())?))).collect())
    };
    let (whole, progress) = (&|own, _: &[u8]| own == class_id, &Progress::new());
    let (plan, mut all) = (ChunkPlan { chunk_size: CHUNK_SIZE, whole, ahead: 4, progress }, vec![]);
    file.for_each_chunk(input, plan, work, |found: Vec<_>| {
        all.extend(found);
        Ok(())
    })?;
    Ok(all)
}

/// The classes of the scripts that one file of a build uses.
pub(crate) struct ScriptNames<'a> {
    file: &'a SerializedFile,
    input: &'a Input,
    /// By the name of the file that holds them, which is `None` for this one.
    holders: BTreeMap<Option<String>, ScriptHolder>,
}

#[derive(Default)]
struct ScriptHolder {
    /// `None` for a script without a class.
    identifiers: HashMap<FileId, Option<String>>,
    is_absent: bool,
    lacks_a_script: bool,
}

impl<'a> ScriptNames<'a> {
    pub(crate) fn new(file: &'a SerializedFile, input: &'a Input) -> Self {
        Self { file, input, holders: BTreeMap::new() }
    }

    /// `Assembly::Namespace.Class`, unless the file that holds the script is absent or damaged.
    pub(crate) fn identifier(&mut self, holder: Option<&str>, id: FileId) -> Option<&str> {
        let all = |input: &Input| of_class(input, class::MONO_SCRIPT, identifier);
        let read = || {
            let scripts = match holder {
                Some(name) => self.input.beside(name).and_then(|input| all(&input)),
                None => all(self.file.source(self.input)),
            };
            let cause = scripts.as_ref().err().and_then(Error::io_error);
            let is_absent = cause.is_some_and(|it| it.kind() == io::ErrorKind::NotFound);
            let identifiers = scripts.into_iter().flatten().collect();
            ScriptHolder { identifiers, is_absent, lacks_a_script: false }
        };
        let holder = self.holders.entry(holder.map(String::from)).or_insert_with(read);
        holder.lacks_a_script |= !holder.identifiers.contains_key(&id);
        holder.identifiers.get(&id)?.as_deref()
    }

    /// One for each file that is there, and did not give a script that was asked for.
    pub(crate) fn faults(self) -> impl Iterator<Item = Cause> {
        let damaged = self.holders.into_iter().filter(|(_, it)| it.lacks_a_script && !it.is_absent);
        damaged.map(|(name, _)| Cause::LostScripts(name.as_deref().unwrap_or("this file").into()))
    }
}

/// Of the fields of a sound `MonoScript`.
fn identifier(fields: BinaryValue<'_>) -> Option<Option<String>> {
    let text = |key| fields.get(key)?.as_str().ok();
    let (assembly, namespace) = (text("m_AssemblyName")?, text("m_Namespace")?);
    let (assembly, class) = (assembly.trim_end_matches(".dll"), text("m_ClassName")?);
    let dot = if namespace.is_empty() { "" } else { "." };
    Some((!class.is_empty()).then(|| format!("{assembly}::{namespace}{dot}{class}")))
}
