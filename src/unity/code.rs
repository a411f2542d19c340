//! The kinds of fault, by the names that users give to `--allow` and keep in baselines.

use std::str::FromStr;

use crate::base::{Error, ErrorKind};

macro_rules! codes {
    ($($variant:ident $name:literal $description:literal)*) => {
        /// The kind of a [`Diagnostic`](crate::Diagnostic) or a [`Finding`](crate::check::Finding).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $description] $variant,)*
        }

        impl Code {
            /// Every code of this release.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name used in JSON, such as `missing-prefab`.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            #[cfg(any(feature = "cli", feature = "internals"))]
            pub(crate) fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

codes! {
    MissingPrefab "missing-prefab" "No asset of the project has the guid of an instance's source."
    UnreadablePrefab "unreadable-prefab" "An instance's source is known, but cannot be read."
    PrefabCycle "prefab-cycle" "A prefab contains itself."
    DanglingReference "dangling-reference" "A link leads to nothing, or to the wrong kind of object."
    DuplicateId "duplicate-id" "Two blocks have one ID. The first is used."
    Cycle "cycle" "An object is its own ancestor."
    MergeConflict "merge-conflict" "A version-control conflict marker."
    Malformed "malformed" "The text breaks the format."
    // Only a check finds the rest.
    ParentMismatch "parent-mismatch" "A parent's list and a child's parent link disagree."
    ComponentMismatch "component-mismatch" "A GameObject's list and a component's link disagree."
    MissingScript "missing-script" "A MonoBehaviour has no script, or one that does not exist."
    MissingAsset "missing-asset" "No asset of the project has the guid that a field names."
    DuplicateGuid "duplicate-guid" "Two assets have one guid."
    BinaryFile "binary-file" "The file is binary and cannot be read, so it was not checked."
    LfsPointer "lfs-pointer" "The file is a Git LFS pointer, so it was not checked."
    UnreadableFile "unreadable-file" "The file cannot be read as Unity YAML."
    StaleOverride "stale-override" "An override's target is no longer in the source."
    MetaOnly "meta-only" "A field names an asset of which only the .meta file is there."
    MissingMeta "missing-meta" "An asset has no .meta file, so each machine gives it another guid."
    OrphanMeta "orphan-meta" "A .meta file has no asset."
    MissingSubasset "missing-subasset" "A field names an object that its asset does not have."
    ZeroGuid "zero-guid" "A reference has an ID, and a guid of zeros."
    MissingScene "missing-scene" "The build settings list a scene that does not exist."
    MissingMethod "missing-method" "A UnityEvent's listener calls a method that its target does not have."
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|code| code.as_str() == name).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|code| code.as_str()).collect();
            Error::new(ErrorKind::Usage, format!("`{name}` is not a code"))
                .with_remedy(format!("use one of {}", known.join(", ")))
        })
    }
}
