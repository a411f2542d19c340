//! Reading `sceneskim.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::settings::Configured;
use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind, Result};
use crate::files::decode;

type TomlLevels = BTreeMap<Spanned<String>, Spanned<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct ConfigFile {
    exclude: Vec<Spanned<String>>,
    roots: Vec<Spanned<String>>,
    baseline: Option<PathBuf>,
    levels: TomlLevels,
    per_path_levels: BTreeMap<Spanned<String>, TomlLevels>,
}

/// The settings in `bytes`, which are those of `file`.
pub(super) fn parse(file: &Path, bytes: &[u8]) -> Result<Configured> {
    let (text, _) = decode(bytes);
    let place =
        |error: Error, at: usize| error.at_line(LineCounter::new(&text).line_of(at)).in_file(file);
    let read: ConfigFile = toml::from_slice(&text).map_err(|error| {
        let told = Error::new(ErrorKind::Usage, error.message().trim_end());
        place(
            told.with_remedy("correct the file, or pass --isolated"),
            error.span().map_or(0, |span| span.start),
        )
    })?;
    fn value<T: FromStr<Err = Error>>(text: &Spanned<String>) -> Result<T, (Error, usize)> {
        text.get_ref().parse().map_err(|error| (error, text.span().start))
    }
    let settings = || {
        let mut tables: Vec<_> =
            read.per_path_levels.iter().map(|(glob, levels)| (Some(glob), levels)).collect();
        tables.push((None, &read.levels));
        tables.sort_by_key(|(glob, _)| glob.map(|glob| glob.span().start));
        let entries = tables
            .into_iter()
            .flat_map(|(glob, levels)| levels.iter().map(move |entry| (glob, entry)));
        let levels = entries.map(|(glob, (code, level))| {
            Ok((glob.map(value).transpose()?, value(code)?, value(level)?))
        });
        Ok(Configured {
            exclude: read.exclude.iter().map(value).collect::<Result<_, _>>()?,
            roots: read.roots.iter().map(value).collect::<Result<_, _>>()?,
            levels: levels.collect::<Result<_, _>>()?,
            baseline: read.baseline.as_ref().map(|baseline| file.with_file_name("").join(baseline)),
        })
    };
    settings().map_err(|(error, at)| place(error, at))
}
