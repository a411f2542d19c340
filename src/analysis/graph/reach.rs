//! The scenes that an edit to a prefab reaches. This reads only scenes and the prefabs in them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::edges::{guids_in, held};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::AssetType;
use crate::project::Project;
use crate::unity::Guid;

/// For each of `prefabs`, the scenes that hold or name it, directly or through other prefabs. Also
/// returns why some files could not be searched.
pub(crate) fn scenes_reached(
    project: &Project,
    prefabs: &[Guid],
    progress: &Progress,
) -> Result<(Vec<BTreeSet<String>>, Vec<Error>)> {
    // The scenes come first, and have no guid here.
    let mut files: Vec<(PathBuf, Option<Guid>)> =
        project.own_assets(AssetType::Scene).map(|file| (file, None)).collect();
    let (mut users, mut faults, mut done) = (HashMap::<Guid, Vec<usize>>::default(), Vec::new(), 0);
    while done < files.len() {
        let read = |(file, _): &(PathBuf, _)| {
            guids_in(held(project.store().open_regular(file)?)?, progress)
        };
        for (user, guids) in (done..).zip(files[done..].par_iter().map(read).collect::<Vec<_>>()) {
            done += 1;
            let guids = match guids {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                // A `.meta` file without its asset is for `check` to tell.
                Err(error) if error.io_error().is_some() && !error.is_obstacle() => continue,
                guids => guids.map_err(|error| faults.push(error)).unwrap_or_default(),
            };
            for guid in guids {
                let known = users.entry(guid).or_default();
                files.extend(
                    known
                        .is_empty()
                        .then(|| project.prefab(guid))
                        .flatten()
                        .map(|file| (file, Some(guid))),
                );
                known.push(user);
            }
        }
    }
    let reached = |&prefab: &Guid| {
        let (mut open, mut seen, mut scenes) = (vec![prefab], HashSet::default(), BTreeSet::new());
        while let Some(guid) = open.pop() {
            for &user in users.get(&guid).into_iter().flatten().filter(|&&user| seen.insert(user)) {
                match &files[user] {
                    (_, Some(guid)) => open.push(*guid),
                    (scene, None) => _ = scenes.insert(project.relative(scene)),
                }
            }
        }
        scenes
    };
    Ok((prefabs.iter().map(reached).collect(), faults))
}
