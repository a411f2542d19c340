//! Whether an asset holds the object that a reference names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use memchr::memmem;

use crate::base::Progress;
use crate::base::parallel::LazyMap;
use crate::blocks::{BlockScan, ScannedBlock};
use crate::files::AssetType;
use crate::project::model::id_of_name;
use crate::project::{Project, meta};
use crate::unity::{FileId, Guid, Severity, class};

pub(crate) const PREFAB_ASSET: FileId = FileId(100_100_000);
const SINGLE_SPRITE: FileId = FileId(21_300_000);
/// A larger asset is not looked into, since one thread would hold it whole.
const LARGEST: u64 = 64 << 20;
/// How many prefabs are visited for one ID. Ten prefabs can describe ten billion.
const MOST_VISITS: usize = 100_000;

/// What has been read of the assets that references lead into. It does without rayon.
#[derive(Default)]
pub(super) struct Subassets(LazyMap<PathBuf, Option<Arc<HeldIds>>>);

/// IDs without their sign bits, which nesting drops.
#[derive(Default)]
struct HeldIds {
    own: HashSet<FileId>,
    /// Each instance, and its source.
    instances: Vec<(FileId, Option<Guid>)>,
}

impl Subassets {
    /// If `file` does not hold the object `id`, how sure that is.
    pub(super) fn lack(&self, project: &Project, file: &Path, id: FileId) -> Option<Severity> {
        // The main object goes by such an ID, whatever the file calls it.
        let is_main = id.0 % class::IDS_PER_CLASS == 0;
        let (is_judged, severity) = match AssetType::of(file) {
            AssetType::Prefab => (id != PREFAB_ASSET, Severity::Error),
            AssetType::Generic | AssetType::InertYaml | AssetType::Mesh => {
                (!is_main, Severity::Error)
            }
            // The importer of a visual effect adds objects of its own.
            AssetType::OtherYaml => (!is_main && !is_effect(file), Severity::Error),
            // A `.meta` file lists the sprites, but it is the importer that makes them.
            AssetType::Media => (!is_main || id == SINGLE_SPRITE, Severity::Warning),
            _ => return None,
        };
        (is_judged && !self.may_hold(project, file, id)).then_some(severity)
    }

    fn may_hold(&self, project: &Project, file: &Path, id: FileId) -> bool {
        let mut open = vec![(Some(file.to_owned()), id.nested_in(FileId::NULL))];
        for _ in 0..MOST_VISITS {
            let Some((file, id)) = open.pop() else { return false };
            let held = file.and_then(|file| {
                self.0.with(
                    file.clone(),
                    || HeldIds::read(project, &file).map(Arc::new),
                    Clone::clone,
                )
            });
            let Some(held) = held.filter(|held| !held.own.contains(&id)) else { return true };
            let inner = |&(instance, source): &(_, Option<Guid>)| {
                (source.and_then(|guid| project.prefab(guid)), id.nested_in(instance))
            };
            open.extend(held.instances.iter().map(inner));
        }
        true
    }
}

/// The IDs of a texture's sprites without their sign bits, as far as its `.meta` file tells them.
pub(crate) fn sprites_of(project: &Project, texture: &Path) -> HashSet<FileId> {
    HeldIds::read(project, texture).unwrap_or_default().own
}

fn is_effect(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it.to_ascii_lowercase().as_encoded_bytes().starts_with(b"vfx"))
}

impl HeldIds {
    /// `None` if they cannot all be known. What is wrong with the file is told when it is checked.
    fn read(project: &Project, file: &Path) -> Option<Self> {
        if AssetType::of(file) == AssetType::Media {
            return Self::of_texture(&meta::read(project.store(), &meta::of(file)).ok()?);
        }
        let input = project.store().open_regular(file).ok()?;
        let size = input.size().filter(|&size| size <= LARGEST)?;
        let visit = |(): &mut (), held: &mut Self, ScannedBlock { block, .. }: ScannedBlock<'_>| {
            held.own.insert(block.id().nested_in(FileId::NULL));
            // Until Unity 2018.3 the prefab itself was a block of this class, without a source.
            if block.class_id() == class::PREFAB_INSTANCE
                && block.field("m_IsPrefabParent").is_none()
            {
                let source = block.field("m_SourcePrefab").and_then(|it| it.as_reference().ok());
                held.instances.push((block.id(), source.and_then(|source| source.guid)));
            }
            Ok(())
        };
        let (mut held, mut is_sound, progress) = (Self::default(), true, Progress::new());
        // In one chunk, which the calling thread works on alone.
        let scan = BlockScan { chunk_size: size as usize + 1, ..BlockScan::new(&progress) };
        let outcome = scan.run(&input, visit, |mut batch| {
            is_sound &= batch.problems.is_empty();
            held.own.extend(batch.output.own);
            held.instances.append(&mut batch.output.instances);
            Ok(())
        });
        (outcome.is_ok() && is_sound && !held.own.is_empty()).then_some(held)
    }

    /// The sprites of a texture. Its tables of names also keep those that have been deleted.
    fn of_texture(meta: &[u8]) -> Option<Self> {
        memmem::find(meta, b"\nTextureImporter:")?;
        let entry = |line| str::trim_start_matches(line, [' ', '-']).split_once(": ");
        let entries: Vec<_> = str::from_utf8(meta).ok()?.lines().filter_map(entry).collect();
        let values = |of| entries.iter().filter(move |it| it.0 == of).map(|it| it.1);
        match values("spriteMode").next()? {
            "0" => return Some(Self::default()),
            "2" => {}
            _ => return Some(Self { own: HashSet::from_iter([SINGLE_SPRITE]), ..Self::default() }),
        }
        let names: HashSet<_> = values("name").collect();
        // By the version, a table has `ID: name`, `name: ID`, or `213: ID` and `second: name`.
        let pairs = entries.windows(2).filter(|it| it[0].0 == "213").map(|it| (it[0].1, it[1].1));
        let pairs = entries.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).chain(pairs);
        let ids = pairs.filter(|(_, name)| names.contains(name)).map(|(id, _)| id);
        let ids =
            ids.chain(values("internalID")).filter_map(|id| id.parse().ok().filter(|&id| id != 0));
        let mut ids = ids.map(FileId).peekable();
        ids.peek()?;
        // Some editors have referred to a sprite by the hash of its name in spite of the table.
        let hashes = names.iter().map(|name| id_of_name(class::SPRITE, name));
        let own = ids.chain(hashes).map(|id| id.nested_in(FileId::NULL)).collect();
        Some(Self { own, ..Self::default() })
    }
}
