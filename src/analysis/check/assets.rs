//! Whether the asset behind a guid exists, and how sure a checkout can be that it does not.

use super::finding::{Subject, Verdict};
use crate::project::{
    GuidConflict, MissingPackages, Project, SOURCE_CLASS, is_editor_script, is_package_script,
};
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
    ) -> Option<Verdict> {
        if guid.is_builtin() || self.project.has(guid) {
            return self.meta_only(guid);
        }
        (!self.is_packaged(guid, id)).then(|| {
            let message = format!("{} names the guid {guid}, which no asset has", field());
            self.weigh(Verdict::error(Code::MissingAsset, Subject::Asset(guid), message, RESTORE))
        })
    }

    /// Judges the `m_Script` of a MonoBehaviour.
    pub(super) fn script(self, guid: Guid, id: FileId) -> Option<Verdict> {
        if guid.is_builtin() && !guid.is_null() || self.project.has(guid) {
            return self.meta_only(guid);
        }
        (!self.is_packaged(guid, id)).then(|| {
            let message = format!("no script or assembly has the guid {guid}");
            let subject = Subject::Asset(guid);
            let mut verdict = Verdict::error(Code::MissingScript, subject, message, RESTORE_SCRIPT);
            if id != SOURCE_CLASS && self.project.packages().editor_has_assemblies {
                verdict.message += "; it may be an assembly that comes with this version of Unity";
                return verdict.softened();
            }
            if guid.is_null() { verdict } else { self.weigh(verdict) }
        })
    }

    /// Judges a guid whose `.meta` files leave open which asset it names.
    pub(super) fn doubt(self, guid: Guid) -> Option<Verdict> {
        let subject = Subject::Asset(guid);
        Some(match self.project.doubt(guid)? {
            GuidConflict::Conflict(meta) => {
                let message = format!("{meta} has two guids, and this is one of them");
                Verdict::error(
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
                Verdict::error(Code::DuplicateGuid, subject, message, remedy).softened()
            }
        })
    }

    /// A verdict on a guid that was not found: an error only if nothing else could hold it.
    pub(super) fn weigh(self, mut verdict: Verdict) -> Verdict {
        let Some(gap) = &self.project.packages().gap else {
            return Verdict { severity: Severity::Error, ..verdict };
        };
        verdict.message += "; it may belong to a package that is not in the checkout";
        verdict.message += &match gap {
            MissingPackages::Absent(name, 0) => format!(" ({name})"),
            MissingPackages::Absent(name, more) => format!(" ({name} and {more} more)"),
            MissingPackages::NoManifest => " (Packages/manifest.json cannot be read)".into(),
            MissingPackages::NoProject => " (the file is not in a Unity project)".into(),
        };
        let first = match gap {
            MissingPackages::NoProject => "to be sure, pass --project",
            _ => "to be sure, let Unity fetch the packages",
        };
        verdict.remedy = format!("{first}; otherwise {}", verdict.remedy).into();
        verdict.softened()
    }

    /// Whether it is a script of Unity's own, and rightly has no `.meta` file here.
    fn is_packaged(self, guid: Guid, id: FileId) -> bool {
        is_editor_script(guid)
            || self.project.packages().gap.is_some() && is_package_script(guid, id)
    }

    fn meta_only(self, guid: Guid) -> Option<Verdict> {
        let asset = self.wants_files.then(|| self.project.asset(guid))??;
        (!asset.file.exists()).then(|| {
            let message = format!("{} is missing, and only its .meta file is there", asset.path);
            Verdict::error(
                Code::MetaOnly,
                Subject::Asset(guid),
                message,
                "commit or fetch the file",
            )
            .softened()
        })
    }
}
