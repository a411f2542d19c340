//! Which files an output flag may replace. Every command line passes through here first.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use super::descriptor;
use crate::base::{Error, ErrorKind, Result};
use crate::files::walk::is_unity_project;
use crate::files::{AssetType, Disk, FileKind, Store, absolute};
use crate::project::meta;

/// The arguments that name a file to write. Every other path is an input.
const OUTPUTS: [&str; 3] = ["output", "html", "write_baseline"];

/// The result of a merge, which is meant to replace Unity's YAML.
const MERGED: &str = "merged";

/// How our JSON starts, without its white space.
#[rustfmt::skip]
const OWN_STARTS: [&str; 5] =
    [r#"{"sceneskimBaseline":"#, r#"{"kind":"gameObject","#, r#"{"kind":"prefabInstance","#, r#"{"section":"totals","#, r#"{"change":""#];

/// The second key of our documents, after `schemaVersion`.
const OWN_SECOND_KEYS: &str =
    "file roots guid needs matches changes findings assets root files calls";

/// What the rest of our JSON and our page have near their start.
#[rustfmt::skip]
const OWN_MARKS: [&str; 10] = [
    r#","stripped":false,"fields":"#, r#"","remedy":"#, r#","activeInHierarchy":"#,
    r#","override":false,"fileID":"#, r#","override":true,"fileID":"#, r#"],"legSize":["#,
    r#"],"worldBounds":"#, r#""driver":{"name":"sceneskim","#, "<title>sceneskimstats</title>",
    r#","targetComponent":"#,
];

/// Fails if an output of the command would replace an input, another output or a project's file.
pub(super) fn expect_harmless(matches: &ArgMatches) -> Result<()> {
    if let Some((_, inner)) = matches.subcommand() {
        return expect_harmless(inner);
    }
    let (mut inputs, mut outputs, mut merged) = (Vec::new(), Vec::new(), Vec::new());
    for id in matches.ids().map(clap::Id::as_str) {
        let paths = matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
        match id {
            MERGED => merged.extend(paths),
            _ if OUTPUTS.contains(&id) => outputs.extend(paths),
            _ => inputs.extend(paths),
        }
    }
    let is_input = |output: &Path| {
        handle(output).is_some_and(|own| inputs.iter().any(|it| handle(it).as_ref() == Some(&own)))
    };
    // A merge refuses an input that is no YAML itself, and says why.
    merged.retain(|it| FileKind::of_file(&Disk, it) != Some(FileKind::Yaml) && !is_input(it));
    outputs.append(&mut merged);
    outputs.retain(|&path| path != Path::new("-") && descriptor::named_by(path).is_none());
    for (at, &output) in outputs.iter().enumerate() {
        let (cause, remedy) =
            if outputs[..at].iter().any(|other| absolute(other) == absolute(output)) {
                ("two outputs have this name", "choose another for one of them")
            } else if output.is_file() && is_unitys(output) {
                (
                    "the output would replace a Unity file",
                    "choose another name, or delete the file if it is an earlier result",
                )
            } else if is_input(output) {
                ("the output would replace an input", "choose another name")
            } else {
                continue;
            };
        return Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(output));
    }
    Ok(())
}

/// Only of a regular file, since opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        return Handle::stdin().ok();
    }
    let path = <dyn Store>::respelt(&Disk, path);
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether the file is Unity's or the game's, or part of a project and not known to be ours.
fn is_unitys(file: &Path) -> bool {
    let start = Disk.open(file, None).and_then(|input| input.copy(0..FileKind::HEAD as u64)).ok();
    let kind = start.as_deref().map(FileKind::of);
    if matches!(
        kind,
        Some(
            FileKind::Yaml
                | FileKind::Serialized
                | FileKind::Archive
                | FileKind::Meta
                | FileKind::LoneCr
        )
    ) {
        return true;
    }
    let is_claimed = |name: PathBuf| {
        let is_known = AssetType::of(&name) != AssetType::Unknown;
        match (kind, project_folder(&name)) {
            _ if meta::of(&name).exists() => true,
            (Some(FileKind::Empty), _) => false,
            // Our text and our records bear no mark, and until Unity imports them no `.meta` file.
            (Some(FileKind::Text | FileKind::Data), Some(ProjectFolder::Assets)) | (_, None) => {
                is_known
            }
            (_, Some(_)) => true,
        }
    };
    let mut names = [absolute(file)].into_iter().chain(fs::canonicalize(file));
    !start.is_some_and(|start| is_ours(&start)) && names.any(is_claimed)
}

enum ProjectFolder {
    Assets,
    Settings,
}

fn project_folder(file: &Path) -> Option<ProjectFolder> {
    file.ancestors().skip(1).find_map(|folder| {
        let found = match folder.file_name()?.to_str()? {
            "Assets" => ProjectFolder::Assets,
            "Packages" | "ProjectSettings" | "UserSettings" => ProjectFolder::Settings,
            _ => return None,
        };
        is_unity_project(&Disk, folder.parent()?).then_some(found)
    })
}

fn is_ours(start: &[u8]) -> bool {
    let text: String = String::from_utf8_lossy(start).split_ascii_whitespace().collect();
    let second =
        text.strip_prefix(r#"{"schemaVersion":1,""#).and_then(|rest| rest.split('"').next());
    OWN_SECOND_KEYS.split(' ').any(|key| Some(key) == second)
        || OWN_STARTS.iter().any(|own| text.starts_with(own))
        || text.starts_with(['{', '[', '<']) && OWN_MARKS.iter().any(|mark| text.contains(mark))
}
