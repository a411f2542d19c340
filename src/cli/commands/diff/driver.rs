//! `diff --git`. Any exit code but 0 would stop git at this file.

use std::path::{Path, PathBuf};

use super::args::{DiffArgs, is_no_file};
use super::print::report_damage;
use crate::analysis::diff::raw_changes;
use crate::analysis::review::GitBlob;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::say;
use crate::cli::progress;

pub(super) fn drive(args: &DiffArgs) -> Result<()> {
    match &args.files[..] {
        [path] => args.print(Some(&path.to_string_lossy()), "unmerged", |_, _| Ok(0)).map(drop),
        [path, old, old_hash, old_mode, new, new_hash, new_mode, renamed @ ..]
            if renamed.len() <= 2 =>
        {
            let new_path = renamed.first().unwrap_or(path);
            let (old, new) =
                (blob(path, old, old_hash, old_mode), blob(new_path, new, new_hash, new_mode));
            let remarks = [
                old.is_none().then(|| "new file".into()),
                new.is_none().then(|| "deleted".into()),
                (new_path != path).then(|| format!("was {}", path.display())),
                (old.is_some() && new.is_some() && old_mode != new_mode)
                    .then(|| format!("mode {} → {}", old_mode.display(), new_mode.display())),
            ];
            let remarks: Vec<_> = remarks.into_iter().flatten().collect();
            compare(args, [old, new], &new_path.to_string_lossy(), &remarks.join(", "))
        }
        _ => {
            let cause = "--git takes the seven arguments that git passes to a diff driver";
            let remedy =
                "run `git config diff.unity.command 'sceneskim diff --git'`, and let git call it";
            Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy))
        }
    }
}

/// An absent side has no mode. Its file is `/dev/null`, or from Git for Windows `nul`.
fn blob<'a>(path: &'a Path, file: &'a Path, hash: &'a Path, mode: &Path) -> Option<GitBlob<'a>> {
    let hash = hash.to_str().unwrap_or(".");
    (mode != Path::new(".") && !is_no_file(file)).then_some(GitBlob { path, file, hash })
}

fn compare(
    args: &DiffArgs,
    blobs: [Option<GitBlob<'_>>; 2],
    name: &str,
    remark: &str,
) -> Result<()> {
    let started_in = PathBuf::from(std::env::var_os("GIT_PREFIX").unwrap_or_default());
    let outcome = progress::shown(None, |progress| {
        let loader = args.project.loader_of_working_tree().progress(progress.clone());
        loader.diff_blobs(blobs, &started_in, |file| args.input.open(file))
    });
    match outcome {
        Ok(diff) => {
            report_damage(&diff);
            let diff = diff.with_upgrades(args.show_upgrades);
            return args.print_diff(Some(name), remark, &diff).map(drop);
        }
        Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::Usage) => {
            return Err(error);
        }
        Err(error) => say(format_args!("warning: {error}")),
    }
    let [old, new] = blobs.map(|blob| match blob {
        Some(blob) => Ok(args.input.open(blob.file)?.bytes()?.into_owned()),
        None => Ok::<_, Error>(Vec::new()),
    });
    let changes = raw_changes(&old?, &new?);
    args.print(Some(name), remark, |_, each| changes.into_iter().try_for_each(each).map(|()| 0))
        .map(drop)
}
