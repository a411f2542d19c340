//! Leaving out the findings that an earlier revision had too.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::baseline::UnusedBaseline;
use super::context::CheckContext;
use super::earlier::Earlier;
use super::file::EachFinding;
use super::finding::{Finding, Summary, Weight};
use super::scope::Scope;
use crate::base::Result;
use crate::files::{AssetType, absolute};
use crate::project::{Project, meta};

impl CheckContext<'_> {
    /// Checks all of today's files, and of the revision's only those that have findings today.
    pub(super) fn pass_since(
        &self,
        earlier: &Earlier,
        scope: &Scope,
        baseline: UnusedBaseline,
        each: EachFinding<'_>,
    ) -> Result<Summary> {
        let (mut suspects, mut known) = (Vec::new(), 0);
        let all = self.pass(scope, baseline, &mut |finding| {
            if earlier.surely_had(&finding) {
                known += 1
            } else {
                suspects.push(finding)
            }
            Ok(())
        })?;
        let mut had = self.findings_at(earlier, &suspects)?;
        let mut summary =
            Summary { files: all.files, baselined: all.baselined + known, ..Summary::default() };
        for finding in suspects {
            if finding.weight != Weight::Failure && had.spend(&finding) {
                summary.baselined += 1;
                continue;
            }
            summary.count(&finding);
            each(finding)?;
        }
        Ok(summary)
    }

    /// What the files of `suspects` had at the revision, under today's names.
    fn findings_at(&self, earlier: &Earlier, suspects: &[Finding]) -> Result<UnusedBaseline> {
        let (old, mut had) = (self.of_earlier(earlier), UnusedBaseline::default());
        let mut names = HashMap::<PathBuf, Vec<&str>>::default();
        let mut files: Vec<_> = suspects.iter().map(|it| (&it.location, &*it.file)).collect();
        files.sort_unstable();
        files.dedup();
        for (location, name) in files {
            // The project may be younger than the revision.
            let project = old.loader.project_of(location).ok();
            let former = project.and_then(|project| self.former(&project, location));
            former.into_iter().for_each(|former| names.entry(former).or_default().push(name));
        }
        let mut selection = old.loader.select(&Vec::from_iter(names.keys().cloned()), None)?;
        selection.unname();
        old.pass(&Scope::new(&old, selection)?, UnusedBaseline::default(), &mut |mut finding| {
            for &name in names.get(&absolute(&finding.location)).into_iter().flatten() {
                finding.file = name.into();
                had.add(&finding);
            }
            Ok(())
        })?;
        Ok(had)
    }

    /// Where the `old` project had what is now at `location`: it is followed by its guid.
    fn former(&self, old: &Project, location: &Path) -> Option<PathBuf> {
        let (location, store) = (absolute(location), old.store());
        let asset = meta::subject_of(&location);
        let guid = meta::guid_of(&*self.loader.store, &asset)
            .filter(|&it| Some(it) != meta::guid_of(store, &asset));
        // A copy with the guid of an asset that is still there is new.
        let moved = guid
            .and_then(|guid| old.asset(guid))
            .filter(|it| meta::guid_of(&*self.loader.store, &it.file) != guid);
        let former = match moved {
            Some(moved) if AssetType::of(&location) == AssetType::Meta => meta::of(&moved.file),
            Some(moved) => moved.file,
            None => location,
        };
        store.has_file(&former).then_some(former)
    }
}
