//! An asset and its `.meta` file: whether both are there, and what the second says.

use std::path::Path;

use memchr::memmem;

use super::assets::DELETE_COPY;
use super::context::CheckContext;
use super::finding::{Finding, Subject};
use super::scope::{Scope, ScopedItem};
use super::unread;
use crate::base::Result;
use crate::files::{Job, absolute};
use crate::project::{GuidConflict, InventoryItem, Presence, Project, meta};
use crate::unity::{Code, FileId, Guid};

impl CheckContext<'_> {
    /// The project must have been prepared.
    pub(super) fn item(&self, scope: &Scope, scoped: &ScopedItem) -> Result<Vec<Finding>> {
        let ScopedItem { item, project, is_imported } = scoped;
        if !item.has_meta {
            let levels = self.levels(project, &item.file)?;
            return Ok(levels.placed(missing_meta(item)).into_iter().collect());
        }
        let file = meta::of(&item.file);
        let levels = self.levels(project, &file)?;
        let text = match meta::read_listed(project.store(), &file) {
            Ok(text) => text,
            // That is a blind spot of the project, and told as one.
            Err(error) if error.is_obstacle() || !is_imported => return Ok(Vec::new()),
            Err(error) => {
                let job = Job { path: file, size: 0, named: false, given: false };
                let finding = unread::finding(project.store(), &job, &error);
                return Ok(finding.and_then(|it| levels.placed(it)).into_iter().collect());
            }
        };
        let has = |line: &str| memmem::find(&text, line.as_bytes()).is_some();
        let guids = meta::guids_in(&text);
        let mut findings = match item.presence {
            // Other programs write files with this extension too.
            _ if !is_imported && !has("fileFormatVersion") => Vec::new(),
            // Git keeps no empty folder, and Unity then deletes the file or makes the folder again.
            Presence::Absent if has("folderAsset: yes") || item.file.extension().is_none() => {
                Vec::new()
            }
            // Unity ignores the asset by its name.
            Presence::Absent if project.store().has(&item.file) => Vec::new(),
            Presence::Absent => vec![orphan(project, &item.file, guids.first)],
            _ => self.assets(project, &levels).text(&text),
        };
        let is_whole = item.presence != Presence::Absent
            && findings.iter().all(|it| it.code != Code::MergeConflict);
        if *is_imported && is_whole && !guids.is_opaque {
            let own = guids.first.filter(|guid| !guid.is_null());
            let finding =
                own.map_or_else(|| Some(guidless()), |guid| copy(scope, project, item, guid));
            findings.splice(..0, finding);
        }
        Ok(findings.into_iter().filter_map(|finding| levels.placed(finding)).collect())
    }
}

fn about_file(code: Code, subject: Subject, message: String, remedy: &str) -> Finding {
    Finding::error(code, subject, message, remedy).at(1, FileId::NULL)
}

fn missing_meta(item: &InventoryItem) -> Finding {
    let what = if item.presence == Presence::Folder { "folder" } else { "asset" };
    let message = format!("this {what} has no .meta file, so each machine gives it another guid");
    let remedy = "commit the .meta file from the machine that added it";
    about_file(Code::MissingMeta, Subject::None, message, remedy).softened()
}

fn orphan(project: &Project, asset: &Path, guid: Option<Guid>) -> Finding {
    let message = format!("{} is not there, so Unity deletes this file", project.relative(asset));
    let subject = guid.map_or(Subject::None, Subject::Asset);
    about_file(Code::OrphanMeta, subject, message, "commit the asset, or delete this file")
        .softened()
}

fn guidless() -> Finding {
    let message = "there is no guid in this file, so every reference to its asset is lost";
    about_file(Code::Malformed, Subject::None, message.into(), "restore it from version control")
}

/// Of two assets with one guid, this blames the one that is not used, if that is being checked.
fn copy(scope: &Scope, project: &Project, item: &InventoryItem, guid: Guid) -> Option<Finding> {
    let used = project.asset(guid)?;
    let other = match project.conflict(guid) {
        _ if used.file != absolute(&item.file) => {
            project.store().has(&used.file).then_some(used.path)?
        }
        Some(GuidConflict::Shared([_, copy])) if !scope.has(&project.root()?.join(&copy)) => copy,
        _ => return None,
    };
    let message =
        format!("{other} has the guid {guid} too, and Unity gives one of the two a new one");
    Some(about_file(Code::DuplicateGuid, Subject::Asset(guid), message, DELETE_COPY).softened())
}
