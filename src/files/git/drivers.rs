//! Git's side of the diff and merge drivers: setting them up, and what a merge asks of git.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{git, path_of};
use crate::base::{Error, ErrorKind, Result};
use crate::files::extension::AssetType;
use crate::files::input::Input;
use crate::files::replace::write_whole;

/// What `.gitattributes` calls both drivers.
const NAME: &str = "unity";

/// The extensions that Unity writes with capitals. Git matches them by case.
const CAPITALISED: &str = "overrideController physicMaterial physicsMaterial physicsMaterial2D \
    renderTexture";

/// Other engines use these too, and Unity seldom does.
const FOREIGN: [&str; 4] = ["scene", "state", "ht", "mesh"];

/// What [`set_up`] has done.
pub(crate) struct DriverSetup {
    pub(crate) attributes: PathBuf,
    pub(crate) added: usize,
    /// The patterns that stay as they are, being binary or in Git LFS.
    pub(crate) kept: Vec<String>,
}

/// Defines the drivers in the repository above `place`, and gives Unity's files to them. `program`
/// is how a shell starts this one.
pub(crate) fn set_up(place: &Path, program: &str) -> Result<DriverSetup> {
    let top = git(place, ["rev-parse", "--show-toplevel"])
        .map_err(|error| error.with_remedy("run it in a git repository").in_file(place))?;
    let top = path_of(top.strip_suffix(b"\n").unwrap_or(&top));
    let program = format!("'{}'", program.replace('\'', r"'\''"));
    let merge = "merge --git %O %A %B --marker-size=%L --path=%P --ours-label=%X --theirs-label=%Y";
    for (key, value) in [
        ("diff.{}.command", format!("{program} diff --git")),
        ("merge.{}.name", "Unity scenes, prefabs and assets, by sceneskim".into()),
        ("merge.{}.driver", format!("{} {merge}", program.replace('%', "%%"))),
    ] {
        git(&top, ["config", "--local", "--replace-all", &key.replace("{}", NAME), &value])?;
    }

    let attributes = top.join(".gitattributes");
    let mut text = match fs::read(&attributes) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| Error::from(error).in_file(&attributes))?,
    };
    let newline = if memchr::memmem::find(&text, b"\r\n").is_some() { "\r\n" } else { "\n" };
    let (mut lines, mut kept) = (Vec::new(), Vec::new());
    for (extension, [merge, filter]) in present_attributes(&top)? {
        let line = format!("*.{extension} diff={NAME} merge={NAME}");
        let is_there =
            text.split(|&byte| byte == b'\n').any(|it| it.trim_ascii() == line.as_bytes());
        match (&*merge, &*filter) {
            ("unset" | "binary" | "lfs", _) | (_, "lfs") => kept.push(format!("*.{extension}")),
            _ => lines.extend((!is_there).then_some(line)),
        }
    }
    if !lines.is_empty() {
        text.extend(text.last().filter(|&&last| last != b'\n').map_or("", |_| newline).bytes());
        text.extend(lines.iter().flat_map(|line| line.bytes().chain(newline.bytes())));
        write_whole(&attributes, |out| Ok(out.write_all(&text)?))
            .map_err(|it| it.in_file(&attributes))?;
    }
    Ok(DriverSetup { attributes, added: lines.len(), kept })
}

/// Each of Unity's extensions, with the `merge` and the `filter` that git gives such a file.
fn present_attributes(top: &Path) -> Result<Vec<(&'static str, [String; 2])>> {
    let spelt = |own| CAPITALISED.split(' ').find(|it| it.eq_ignore_ascii_case(own)).unwrap_or(own);
    let all: Vec<_> =
        AssetType::serialized_extensions().filter(|it| !FOREIGN.contains(it)).map(spelt).collect();
    let files = all.iter().map(|extension| format!("Assets/any.{extension}"));
    let told = git(
        top,
        ["check-attr", "merge", "filter", "--"].map(String::from).into_iter().chain(files),
    )?;
    let told = String::from_utf8_lossy(&told);
    let mut values =
        told.lines().map(|line| line.rsplit(": ").next().unwrap_or_default().to_owned());
    Ok(all
        .into_iter()
        .map(|it| (it, [(); 2].map(|()| values.next().unwrap_or_default())))
        .collect())
}

/// The base, ours and theirs of a file that git has left unmerged, as a checkout would write them.
pub(crate) fn stages(file: &Path) -> Result<[Input; 3]> {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let stage = |number: u8| {
        let mut name = OsString::from(format!(":{number}:./"));
        name.push(file.file_name().unwrap_or_default());
        git(folder, [OsStr::new("cat-file"), OsStr::new("--filters"), &name])
    };
    let (ours, theirs) = stage(2).and_then(|ours| Ok((ours, stage(3)?))).map_err(|error| {
        let cause = format!("git does not hold two sides of this file; {}", error.wording().0);
        let remedy = "name a file that both sides have changed, or the base, ours and theirs";
        Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(file)
    })?;
    // A file that both sides have added has no base.
    Ok([stage(1).unwrap_or_default(), ours, theirs].map(|bytes| Input::from_bytes(file, bytes)))
}

/// Merges text into `ours` by lines, as git does without a driver. Returns whether that was clean.
pub(crate) fn merge_lines(
    [base, ours, theirs]: [&Path; 3],
    marker_size: usize,
    labels: [&str; 2],
) -> Result<bool> {
    let mut command = Command::new("git");
    command.args(["merge-file", "--quiet", &format!("--marker-size={marker_size}")]);
    command.args(["-L", labels[0], "-L", "base", "-L", labels[1], "--"]).args([ours, base, theirs]);
    Ok(command.status().map_err(|error| Error::from(error).in_file("git"))?.success())
}
