//! What a comparison with a build yields.

use std::path::PathBuf;

use crate::base::Error;
use crate::unity::Diagnostic;

/// How one scene of a build compares with its source.
#[derive(Debug)]
#[non_exhaustive]
pub struct SceneVerdict {
    /// The source, relative to the project, as the build names it.
    pub file: String,
    /// The scene's number in the build.
    pub level: usize,
    /// The file that holds the built scene.
    pub level_file: PathBuf,
    /// Whether they are equal.
    pub status: SceneStatus,
    /// How many objects the built scene has.
    pub objects: u64,
    /// Parents come before their children, and objects that only one side has come last.
    pub differences: Vec<BuildDifference>,
    /// The scripts that one side cannot name. Each agrees with any script.
    pub unknown_scripts: u64,
    /// The instances whose source cannot be read, and so what is in them.
    pub unknown_instances: u64,
    /// What was wrong with the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Why the scene was skipped.
    pub error: Option<Error>,
}

/// The outcome for one scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneStatus {
    /// No difference was found.
    Equal,
    /// There is a difference.
    Differs,
    /// The source or the level is absent, or cannot be read.
    Skipped,
}

impl SceneStatus {
    /// The name used in JSON: `equal`, `differs` or `skipped`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::Differs => "differs",
            Self::Skipped => "skipped",
        }
    }
}

/// One way in which an object differs between a scene and its build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildDifference {
    /// The object's path in the source. If only the build has it, that of its parent and its name.
    pub path: String,
    /// `object` if one side lacks it; else `name`, `parent`, `order`, `active`, `layer`,
    /// `components`, `position`, `rotation` or `scale`.
    pub what: &'static str,
    /// The value in the source.
    pub source: String,
    /// The value in the build.
    pub build: String,
}
