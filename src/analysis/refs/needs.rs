//! What a file needs.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use super::format::Format;
use super::label::{AssetUse, Trouble, UseLabeller};
use super::search::{GuidHit, GuidSearch};
use crate::base::parallel::in_order_on_own_threads;
use crate::base::{Progress, Result};
use crate::files::Input;
use crate::project::{Asset, Project, meta};
use crate::scene::Loader;
use crate::unity::{Diagnostic, Guid};

/// An asset that is needed.
pub(crate) struct Need {
    /// `None` if the project lacks it.
    pub(crate) asset: Option<Asset>,
    /// The class, for a script of one of Unity's packages that the project lacks.
    pub(crate) script: Option<String>,
    /// How many places use it.
    pub(crate) count: u64,
    /// The first of those, in the nearest file.
    pub(crate) first: AssetUse,
    /// Whether that file is a prefab that was followed.
    pub(crate) is_indirect: bool,
}

/// The assets that `input` and its `.meta` file refer to, by path, with the missing ones last.
pub(crate) fn needs_of(
    input: Input,
    loader: &Loader,
    follows_prefabs: bool,
    progress: &Progress,
    mut report: impl FnMut(Trouble<'_>),
) -> Result<Vec<Need>> {
    let (path, project) = (input.path().to_owned(), loader.project_of(input.path())?);
    // The prefabs that are followed may lie outside the project, in a package.
    let loader = project.root().into_iter().fold(loader.clone(), Loader::project);
    let reader = NeedReader { loader: &loader, project: &project, progress };
    let own = meta::of(&path);
    let start = own.is_file().then(|| meta::guid(&own).ok().flatten()).flatten();
    let mut level = vec![(path, Ok(reader.read(input.spooled()?)?))];
    level.extend(own.is_file().then(|| reader.open(Asset { path: String::new(), file: own })));
    let (mut needs, mut is_indirect) = (BTreeMap::<Guid, Need>::new(), false);
    while !level.is_empty() {
        let mut prefabs = Vec::new();
        for (path, outcome) in level {
            let Ok((found, damage)) = outcome.map_err(|error| report(Trouble::Unreadable(error)))
            else {
                continue;
            };
            report(Trouble::Damaged(&path, damage));
            for need in found.into_iter().filter(|need| Some(need.first.guid) != start) {
                match needs.entry(need.first.guid) {
                    Entry::Occupied(known) => known.into_mut().count += need.count,
                    Entry::Vacant(new) => {
                        let is_followed =
                            |asset: &&Asset| follows_prefabs && asset.has_extension("prefab");
                        prefabs.extend(need.asset.iter().filter(is_followed).cloned());
                        new.insert(Need { is_indirect, ..need });
                    }
                }
            }
        }
        (level, is_indirect) = (Vec::new(), true);
        let work = |(): &mut (), prefab| Ok(reader.open(prefab));
        in_order_on_own_threads(prefabs.into_iter(), 16, work, |read| {
            level.push(read);
            Ok(())
        })?;
    }
    let mut needs: Vec<_> = needs.into_values().collect();
    needs.sort_by_cached_key(|Need { asset, script, first, .. }| {
        let path = asset.as_ref().map(|asset| asset.path.clone());
        (path.is_none(), path, script.is_none(), script.clone(), !first.guid.is_builtin())
    });
    Ok(needs)
}

struct NeedReader<'a> {
    loader: &'a Loader,
    project: &'a Project,
    progress: &'a Progress,
}

type Read = Result<(Vec<Need>, Vec<Diagnostic>)>;

impl NeedReader<'_> {
    fn open(&self, asset: Asset) -> (PathBuf, Read) {
        let read = asset.open().and_then(|input| self.read(input));
        let read = read.map_err(|error| error.in_file(&asset.file));
        (asset.file, read)
    }

    fn read(&self, input: Input) -> Read {
        let (format, mut firsts) = (Format::of(&input)?, BTreeMap::<Guid, GuidHit>::new());
        let scan = GuidSearch { wanted: None, progress: self.progress };
        let damage = scan.run(&input, format, |mention| {
            let count = mention.count;
            firsts.entry(mention.guid).and_modify(|first| first.count += count).or_insert(mention);
            Ok(())
        })?;
        let namer = UseLabeller::new(self.loader, self.project, input, format)?;
        let need = |mention: GuidHit| {
            let (asset, count) = (self.project.asset(mention.guid), mention.count);
            // A string that names no asset is more likely a hash than a broken reference.
            (asset.is_some() || !mention.file_id.is_null()).then_some(())?;
            let script =
                self.project.script_name(mention.guid, mention.file_id).filter(|_| asset.is_none());
            Some(Need { asset, script, count, first: namer.place(mention), is_indirect: false })
        };
        Ok((firsts.into_values().filter_map(need).collect(), damage))
    }
}
