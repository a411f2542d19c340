//! What a level of a player build takes from the files beside it: scenes, tags and scripts.

use foldhash::HashMap;

use super::chunks::ObjectChunk;
use super::file::SerializedFile;
use super::value::BinaryValue;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::{CHUNK_SIZE, ChunkPlan, FileKind, Input, PLAYER_SETTINGS};
use crate::unity::{Collection, FileId, class};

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
    strings(settings, class::BUILD_SETTINGS, "scenes")?.ok_or_else(|| {
        let error = Error::new(ErrorKind::Malformed, "its list of scenes cannot be read");
        error.with_remedy("build the player again").in_file(settings.path())
    })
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
    read: HashMap<Option<String>, HashMap<FileId, String>>,
}

impl<'a> ScriptNames<'a> {
    pub(crate) fn new(file: &'a SerializedFile, input: &'a Input) -> Self {
        Self { file, input, read: HashMap::default() }
    }

    /// `Assembly::Namespace.Class`, unless the file that holds the script is absent or damaged.
    pub(crate) fn identifier(&mut self, holder: Option<&str>, id: FileId) -> Option<&str> {
        let identifier = |fields: BinaryValue<'_>| {
            let text = |key| fields.get(key)?.as_str().ok();
            let (assembly, namespace) = (text("m_AssemblyName")?, text("m_Namespace")?);
            let class = text("m_ClassName").filter(|class| !class.is_empty())?;
            let (assembly, dot) =
                (assembly.trim_end_matches(".dll"), if namespace.is_empty() { "" } else { "." });
            Some(format!("{assembly}::{namespace}{dot}{class}"))
        };
        let all = |input: &Input| of_class(input, class::MONO_SCRIPT, identifier);
        let read = || match holder {
            Some(name) => all(&self.input.beside(name)?),
            None => all(self.file.source(self.input)),
        };
        let scripts = self.read.entry(holder.map(String::from));
        scripts.or_insert_with(|| read().into_iter().flatten().collect()).get(&id).map(|it| &**it)
    }
}
