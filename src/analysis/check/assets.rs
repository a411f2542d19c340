//! Whether the asset behind a guid exists, and how sure a checkout can be that it does not.

use super::finding::{Finding, Subject};
use crate::project::{GuidConflict, MissingPackages, Project, SOURCE_CLASS, ScriptOrigin};
use crate::unity::{Code, FileId, Guid, Severity};

const RESTORE: &str = "restore the asset with its .meta file, or clear the field in Unity";
const RESTORE_SCRIPT: &str = "restore the script with its .meta file, or remove the component";

/// The project must have been prepared, since this runs where rayon cannot.
#[derive(Clone, Copy)]
pub(super) struct Assets<'a> {
    pub(super) project: &'a Project,
    /// Whether to look for the file beside each `.meta` file.
    pub(super) wants_files: bool,
}

impl Assets<'_> {
    /// Judges the reference in `field` to the object `id` of an asset.
    pub(super) fn asset(
        self,
        guid: Guid,
        id: FileId,
        field: impl FnOnce() -> String,
    ) -> Option<Finding> {
        if guid.is_builtin() || self.project.has(guid) {
            return self.meta_only(guid);
        }
        (!self.is_packaged(guid, id)).then(|| {
            let message = format!("{} names the guid {guid}, which no asset has", field());
            self.weigh(Finding::error(Code::MissingAsset, Subject::Asset(guid), message, RESTORE))
        })
    }

    /// Judges the `m_Script` of a MonoBehaviour.
    pub(super) fn script(self, guid: Guid, id: FileId) -> Option<Finding> {
        if guid.is_builtin() && !guid.is_null() || self.project.has(guid) {
            return self.meta_only(guid);
        }
        (!self.is_packaged(guid, id)).then(|| {
            let message = format!("no script or assembly has the guid {guid}");
            let subject = Subject::Asset(guid);
            let mut finding = Finding::error(Code::MissingScript, subject, message, RESTORE_SCRIPT);
            if id != SOURCE_CLASS && self.project.packages().editor_has_assemblies {
                finding.message += "; it may be an assembly that comes with this version of Unity";
                return finding.softened();
            }
            if guid.is_null() { finding } else { self.weigh(finding) }
        })
    }

    /// Judges a guid whose `.meta` files leave open which asset it names.
    pub(super) fn conflict(self, guid: Guid) -> Option<Finding> {
        let subject = Subject::Asset(guid);
        Some(match self.project.conflict(guid)? {
            GuidConflict::Conflict(meta) => {
                let message = format!("{meta} has two guids, and this is one of them");
                Finding::error(
                    Code::MergeConflict,
                    subject,
                    message,
                    "finish the merge of that file",
                )
            }
            GuidConflict::Shared([used, other]) => {
                let message =
                    format!("{used} and {other} both have the guid {guid}; the first is used");
                let remedy = "delete the .meta file of the copy, and let Unity write a new one";
                Finding::error(Code::DuplicateGuid, subject, message, remedy).softened()
            }
        })
    }

    /// A finding on a guid that was not found: an error only if nothing else could hold it.
    pub(super) fn weigh(self, mut finding: Finding) -> Finding {
        if self.project.has_opaque_guids() {
            finding.message +=
                "; it may be an asset whose .meta file has its guid in Tuanjie's form";
            finding.remedy =
                format!("to be sure, look in the editor; otherwise {}", finding.remedy);
            return finding.softened();
        }
        let Some(missing) = &self.project.packages().missing else {
            return Finding { severity: Severity::Error, ..finding };
        };
        finding.message += "; it may belong to a package that is not in the checkout";
        finding.message += &match missing {
            MissingPackages::Absent(name, 0) => format!(" ({name})"),
            MissingPackages::Absent(name, more) => format!(" ({name} and {more} more)"),
            MissingPackages::NoManifest => " (Packages/manifest.json cannot be read)".into(),
            MissingPackages::NoProject => " (the file is not in a Unity project)".into(),
        };
        let first = match missing {
            MissingPackages::NoProject => "to be sure, pass --project",
            _ => "to be sure, let Unity fetch the packages",
        };
        finding.remedy = format!("{first}; otherwise {}", finding.remedy);
        finding.softened()
    }

    /// Whether it is a script of Unity's own, and rightly has no `.meta` file here.
    fn is_packaged(self, guid: Guid, id: FileId) -> bool {
        self.project.script(guid, id).is_some_and(|script| match script.origin {
            ScriptOrigin::Editor => true,
            ScriptOrigin::Package => {
                self.project.packages().missing.is_some() || self.project.has_opaque_guids()
            }
            ScriptOrigin::Project => false,
        })
    }

    fn meta_only(self, guid: Guid) -> Option<Finding> {
        let asset = self.wants_files.then(|| self.project.asset(guid))??;
        (!self.project.store().has(&asset.file)).then(|| {
            let message = format!("{} is missing, and only its .meta file is there", asset.path);
            Finding::error(
                Code::MetaOnly,
                Subject::Asset(guid),
                message,
                "commit or fetch the file",
            )
            .softened()
        })
    }
}
