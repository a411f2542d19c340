//! Whether the asset behind a guid exists, and how sure a checkout can be that it does not.

use super::earlier::Earlier;
use super::finding::{Finding, Subject, Weight};
use super::subassets::Subassets;
use crate::project::{
    AssetGroup, GuidConflict, MissingPackages, PackageAsset, Project, SOURCE_CLASS, ScriptOrigin,
};
use crate::unity::{Code, FileId, Guid};

const RESTORE: &str = "restore the asset with its .meta file, or clear the field in Unity";
const RESTORE_SCRIPT: &str = "restore the script with its .meta file, or remove the component";
pub(super) const DELETE_COPY: &str =
    "delete the .meta file of the copy, and let Unity write a new one";

/// The project must have been prepared, since this runs where rayon cannot.
#[derive(Clone, Copy)]
pub(super) struct Assets<'a> {
    pub(super) project: &'a Project,
    pub(super) subassets: &'a Subassets,
    pub(super) earlier: Option<&'a Earlier>,
    /// Whether to look for the file beside each `.meta` file.
    pub(super) wants_files: bool,
}

impl Assets<'_> {
    /// Judges the reference in `field` to the object `id` of an asset. A guid in a string has a
    /// null ID.
    pub(super) fn asset(
        self,
        guid: Guid,
        id: FileId,
        field: impl Fn() -> String,
    ) -> Option<Finding> {
        let subject = Subject::Asset(guid);
        if guid.is_null() && !id.is_null() {
            let message = format!("{} names &{id} of an asset whose guid is all zeros", field());
            let remedy = "assign the field again in Unity, or clear it";
            return Some(Finding::error(Code::ZeroGuid, subject, message, remedy).softened());
        }
        if let Some(lost) = self.loss(Code::MissingAsset, guid, &field) {
            return Some(lost);
        }
        if guid.is_builtin() || self.project.has(guid) {
            return self.meta_only(guid).or_else(|| self.subasset(guid, id, field));
        }
        self.missing(Code::MissingAsset, guid, id, || {
            format!("{} names the guid {guid}, which no asset has", field())
        })
    }

    /// Judges the `m_Script` of a MonoBehaviour.
    pub(super) fn script(self, guid: Guid, id: FileId) -> Option<Finding> {
        if let Some(lost) = self.loss(Code::MissingScript, guid, || "m_Script".into()) {
            return Some(lost);
        }
        if guid.is_builtin() && !guid.is_null() || self.project.has(guid) {
            return self.meta_only(guid);
        }
        let message = format!("no script or assembly has the guid {guid}");
        let plain = |message| {
            Finding::error(Code::MissingScript, Subject::Asset(guid), message, RESTORE_SCRIPT)
        };
        let finding = self.missing(Code::MissingScript, guid, id, || message.clone())?;
        Some(if id != SOURCE_CLASS && self.project.packages().editor_has_assemblies {
            let doubt = "; it may be an assembly that comes with this version of Unity";
            Finding { weight: finding.weight, ..plain(message + doubt).softened() }
        } else if guid.is_null() {
            plain(message)
        } else {
            finding
        })
    }

    /// Judges an instance's source that the loader has not found.
    pub(super) fn missing_source(self, guid: Guid, found: Finding) -> Option<Finding> {
        let judged = self.lost_source(guid).or_else(|| {
            self.missing(Code::MissingPrefab, guid, FileId::NULL, || found.message.clone())
        })?;
        Some(judged.at(found.line, found.id.unwrap_or_default()))
    }

    pub(super) fn lost_source(self, guid: Guid) -> Option<Finding> {
        self.loss(Code::MissingPrefab, guid, || "this instance".into())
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
                Finding::error(Code::DuplicateGuid, subject, message, DELETE_COPY).softened()
            }
        })
    }

    /// An error if the earlier revision had the guid and it is gone, whatever packages are absent.
    pub(super) fn loss(
        self,
        code: Code,
        guid: Guid,
        holder: impl Fn() -> String,
    ) -> Option<Finding> {
        let (file, fate) = self.earlier?.loss(self.project, guid)?;
        let message = format!("{} names {file} (guid {guid}), which {fate}", holder());
        let remedy = "restore that file with its .meta file, or remove this use of it in Unity";
        Some(Finding::error(code, Subject::Asset(guid), message, remedy))
    }

    /// A finding on a guid that was not found, unless it rightly has no `.meta` file here. It is
    /// an error only if nothing else could hold the guid.
    fn missing(
        self,
        code: Code,
        guid: Guid,
        id: FileId,
        message: impl FnOnce() -> String,
    ) -> Option<Finding> {
        let (packages, known) = (self.project.packages(), PackageAsset::of(guid));
        let is_opaque = self.project.has_opaque_guids();
        let is_elsewhere = match (self.project.script(guid, id).map(|script| script.origin), known)
        {
            (Some(ScriptOrigin::Editor), _) => true,
            (_, Some(known)) => is_opaque || packages.may_hold(known.package),
            (Some(ScriptOrigin::Package), None) => is_opaque || packages.missing.is_some(),
            _ => false,
        };
        let remedy = match code {
            _ if is_elsewhere => return None,
            Code::MissingScript => RESTORE_SCRIPT,
            Code::MissingPrefab => "restore the prefab with its .meta file, or delete the instance",
            _ => RESTORE,
        };
        let mut finding = Finding::error(code, Subject::Asset(guid), message(), remedy);
        if let Some(PackageAsset { package, file }) = known {
            finding.message += &format!("; it is {file} of {package}, which the project lacks");
            finding.remedy =
                "add that package in the Package Manager, or remove this use of it".into();
            let is_removed = self.earlier.is_some_and(|it| it.has_other_packages(self.project));
            return Some(if packages.missing.is_none() || is_removed {
                finding
            } else {
                finding.softened()
            });
        }
        let (doubt, first) = match &packages.missing {
            _ if is_opaque => (
                "be an asset whose .meta file has its guid in Tuanjie's form".into(),
                "look in the editor",
            ),
            None => return Some(finding),
            Some(MissingPackages::NoProject) => {
                (packaged("the file is not in a Unity project"), "pass --project")
            }
            Some(MissingPackages::NoManifest) => {
                (packaged("Packages/manifest.json cannot be read"), FETCH)
            }
            Some(MissingPackages::Absent(name, 0)) => (packaged(name), FETCH),
            Some(MissingPackages::Absent(name, more)) => {
                (packaged(&format!("{name} and {more} more")), FETCH)
            }
        };
        finding.message += &format!("; it may {doubt}");
        finding.remedy = format!("to be sure, {first}; otherwise {remedy}");
        if packages.lacks_third_party() {
            finding.weight = Weight::MayBePackaged;
        }
        Some(finding.softened())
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

    fn subasset(self, guid: Guid, id: FileId, field: impl Fn() -> String) -> Option<Finding> {
        let file = self.project.file_of(guid, &AssetGroup::ALL).filter(|_| !id.is_null())?;
        let severity = self.subassets.lack(self.project, &file, id)?;
        let file = self.project.relative(&file);
        let message = format!("{} names &{id} of {file}, which has no such object", field());
        let remedy = "assign the field again in Unity, or restore that asset from version control";
        let finding = Finding::error(Code::MissingSubasset, Subject::Asset(guid), message, remedy);
        Some(Finding { severity, ..finding })
    }
}

const FETCH: &str = "let Unity fetch the packages";

fn packaged(which: &str) -> String {
    format!("belong to a package that is not in the checkout ({which})")
}
