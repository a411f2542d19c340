//! The settings that hold in one project.

use std::path::PathBuf;
use std::str::FromStr;

use crate::base::text::composed;
use crate::base::{Error, ErrorKind, Result};
use crate::unity::Code;

/// What becomes of the findings of one [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// They are not reported.
    Allow,
    /// They are warnings.
    Warn,
    /// They are errors.
    Deny,
}

/// Paths are relative to the project, with `/`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Configured {
    pub(super) exclude: Vec<PathGlob>,
    pub(super) roots: Vec<PathGlob>,
    /// The last that applies wins.
    pub(super) levels: Vec<(Option<PathGlob>, Code, Level)>,
    pub(crate) baseline: Option<PathBuf>,
}

/// It matches a path and all below that. Without a `/`, it matches a name at any depth.
#[derive(Clone, Debug)]
pub(super) struct PathGlob {
    text: String,
    pattern: glob::Pattern,
}

impl Configured {
    pub(crate) fn excludes(&self, path: &str) -> bool {
        self.exclude.iter().any(|glob| glob.matches(path))
    }

    pub(crate) fn has_exclusions(&self) -> bool {
        !self.exclude.is_empty()
    }

    pub(crate) fn is_root(&self, path: &str) -> bool {
        self.roots.iter().any(|glob| glob.matches(path))
    }

    /// The level that the user has given to a code in this file, if any.
    pub(crate) fn level(&self, code: Code, path: &str) -> Option<Level> {
        let applies = |(glob, of, _): &&(Option<PathGlob>, Code, Level)| {
            *of == code && glob.as_ref().is_none_or(|glob| glob.matches(path))
        };
        self.levels.iter().rfind(applies).map(|&(.., level)| level)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "allow" => Ok(Self::Allow),
            "warn" => Ok(Self::Warn),
            "deny" => Ok(Self::Deny),
            _ => Err(Error::new(ErrorKind::Usage, format!("`{name}` is not a level"))
                .with_remedy("use allow, warn or deny")),
        }
    }
}

impl FromStr for PathGlob {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self> {
        let text = composed(given).replace('\\', "/");
        let text = text.trim_start_matches("./").trim_matches('/').to_owned();
        let pattern = glob::Pattern::new(&text).map_err(|error| {
            let error =
                Error::new(ErrorKind::Usage, format!("`{given}` is not a glob: {}", error.msg));
            error.with_remedy("write it as Assets/ThirdParty/** or *.anim")
        })?;
        Ok(Self { text, pattern })
    }
}

impl PathGlob {
    fn matches(&self, path: &str) -> bool {
        let options =
            glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        // Folders such as `[Demo]` are common, and so need no escaping.
        let is_it = |part: &str| part == self.text || self.pattern.matches_with(part, options);
        let path = &*composed(path);
        match self.text.contains('/') {
            true => path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]).any(is_it),
            false => path.split('/').any(is_it),
        }
    }
}
