//! What a level of a player build takes from the files beside it: scenes, tags and scripts.

use std::collections::BTreeSet;
use std::io::ErrorKind::NotFound;

use foldhash::HashMap;

use super::chunks::ObjectChunk;
use super::file::SerializedFile;
use super::value::BinaryValue;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::{CHUNK_SIZE, ChunkPlan, FileKind, Input, PLAYER_SETTINGS};
use crate::unity::{Cause, Collection, FileId, class};

const REBUILD: &str = "build the player again";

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
    Err(Error::new(kind, cause).with_remedy(REBUILD).in_file(settings.path()))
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
    if !FileKind::is_serialized(input)? {
        let foreign = Error::new(ErrorKind::Foreign, "this is no binary file of Unity's");
        let pointer = FileKind::of(&input.copy(0..64)?).expect_content().err();
        return Err(pointer.unwrap_or(foreign.with_remedy(REBUILD)).in_file(input.path()));
    }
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
    holders: HashMap<Option<String>, ScriptHolder>,
    /// The holders that did not give a script that was asked for.
    lacking: BTreeSet<Option<String>>,
}

/// The identifier of each script of a file. `None` for a script without a class.
type ScriptHolder = Result<HashMap<FileId, Option<String>>>;

impl<'a> ScriptNames<'a> {
    pub(crate) fn new(file: &'a SerializedFile, input: &'a Input) -> Self {
        Self { file, input, holders: HashMap::default(), lacking: BTreeSet::new() }
    }

    /// `Assembly::Namespace.Class`, unless the file that holds the script is absent or damaged.
    pub(crate) fn identifier(&mut self, holder: Option<&str>, id: FileId) -> Option<&str> {
        let all = |input: &Input| of_class(input, class::MONO_SCRIPT, identifier);
        let read = || match holder {
            Some(name) => all(&self.input.beside(name)?),
            None => all(self.file.source(self.input)),
        };
        let scripts = self.holders.entry(holder.map(String::from));
        let scripts = scripts.or_insert_with(|| read().map(HashMap::from_iter));
        let found = scripts.as_ref().ok().and_then(|scripts| scripts.get(&id));
        if found.is_none() {
            self.lacking.insert(holder.map(String::from));
        }
        found?.as_deref()
    }

    /// One for each file that is there, and did not give a script that was asked for.
    pub(crate) fn faults(&self) -> impl Iterator<Item = Cause> {
        self.lacking.iter().filter_map(|name| {
            let (cause, remedy) = match &self.holders[name] {
                Err(error) if error.io_error().is_some_and(|it| it.kind() == NotFound) => {
                    return None;
                }
                Err(error) => error.wording(),
                Ok(_) => ("it is damaged, or of another build", None),
            };
            let cause = format!("{}: {cause}", name.as_deref().unwrap_or("this file"));
            Some(Cause::LostScripts(Box::new([cause, remedy.unwrap_or(REBUILD).into()])))
        })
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
