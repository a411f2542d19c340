//! The guids that Unity keeps in strings: those of Addressables, and the scenes of the build.

use super::block::BlockCheck;
use crate::analysis::check::finding::{Finding, Subject};
use crate::blocks::references::FieldReference;
use crate::project::ListedScene;
use crate::unity::{Code, FileId, Guid};

impl BlockCheck<'_, '_> {
    /// Judges a guid in a string, if its field is known to name an asset. Others may be hashes.
    pub(super) fn address(
        &self,
        used: &FieldReference<'_, '_>,
        guid: Guid,
        field: &str,
    ) -> Option<Finding> {
        let is_entry = field.starts_with("m_SerializeEntries[") && field.ends_with("].m_GUID");
        let is_reference = field.ends_with(".m_AssetGUID") && !self.rules.scene.is_built();
        (is_entry || is_reference).then_some(())?;
        let finding = self.rules.assets.asset(guid, FileId::NULL, || field.into())?;
        // Addressables drops an entry whose asset is gone. Only code that loads its address minds.
        let is_new_loss = self.rules.assets.earlier.is_some();
        Some(
            self.weighed(used, if is_entry && !is_new_loss { finding.softened() } else { finding }),
        )
    }

    pub(super) fn build_scenes(&mut self) {
        let (assets, project) = (self.rules.assets, self.rules.assets.project);
        for scene in ListedScene::all_in(self.block) {
            let by_guid = scene.guid.and_then(|guid| project.asset(guid));
            let is_there = by_guid.is_some_and(|asset| project.store().has(&asset.file));
            // Unity leaves an entry without a path where a deleted scene was.
            let is_blank = scene.guid.is_none() && scene.path.is_empty();
            if is_there || is_blank || scene.file_in(project).is_some() {
                continue;
            }
            let holder = || "the list of scenes".to_owned();
            let lost = scene.guid.and_then(|guid| assets.loss(Code::MissingScene, guid, holder));
            let finding = lost.unwrap_or_else(|| {
                let guid = scene.guid.map(|guid| format!(" (guid {guid})")).unwrap_or_default();
                let message =
                    format!("{} names {}{guid}, which does not exist", holder(), scene.path);
                let subject = scene.guid.map_or(Subject::None, Subject::Asset);
                let remedy = "restore the scene, or remove it from the list in the build settings";
                Finding::error(Code::MissingScene, subject, message, remedy).softened()
            });
            self.findings
                .push((scene.offset, if scene.is_enabled { finding } else { finding.idle() }));
        }
    }
}
