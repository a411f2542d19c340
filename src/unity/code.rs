//! The kinds of fault, by the names that users give to `--allow` and keep in baselines.

use std::str::FromStr;

use crate::base::{Error, ErrorKind};

macro_rules! codes {
    ($($variant:ident $name:literal $description:literal $help:literal)*) => {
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

            /// What mostly mends a fault of this kind.
            #[cfg(any(feature = "cli", feature = "internals"))]
            pub(crate) fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)* }
            }
        }
    };
}

codes! {
    MissingPrefab "missing-prefab" "No asset of the project has the guid of an instance's source."
        "Restore the prefab with its .meta file, or delete the instance."
    UnreadablePrefab "unreadable-prefab" "An instance's source is known, but cannot be read."
        "Fetch or restore the source, or export the model as FBX."
    PrefabCycle "prefab-cycle" "A prefab contains itself."
        "Remove the instance that closes the circle."
    DanglingReference "dangling-reference" "A link leads to nothing, or to the wrong kind of object."
        "Assign the field again in Unity, or restore the block that it names."
    DuplicateId "duplicate-id" "Two blocks have one ID. The first is used."
        "Delete the copy, or redo the merge that made it."
    Cycle "cycle" "An object is its own ancestor."
        "Give one object of the circle another parent."
    MergeConflict "merge-conflict" "A version-control conflict marker."
        "Finish the merge. `sceneskim merge FILE` names each conflict."
    Malformed "malformed" "The text breaks the format."
        "Correct the line, or restore the file from version control."
    // Only a check finds the rest.
    ParentMismatch "parent-mismatch" "A parent's list and a child's parent link disagree."
        "Make m_Children and m_Father agree, or redo the merge."
    ComponentMismatch "component-mismatch" "A GameObject's list and a component's link disagree."
        "Make m_Component and m_GameObject agree, or redo the merge."
    MissingScript "missing-script" "A MonoBehaviour has no script, or one that does not exist."
        "Restore the script with its .meta file, or remove the component."
    MissingAsset "missing-asset" "No asset of the project has the guid that a field names."
        "Restore the asset with its .meta file, or assign the field again."
    DuplicateGuid "duplicate-guid" "Two assets have one guid."
        "Delete the .meta file of the copy, so that Unity writes a new one."
    BinaryFile "binary-file" "The file is binary and cannot be read, so it was not checked."
        "Set Asset Serialization to Force Text, and save the file again."
    LfsPointer "lfs-pointer" "The file is a Git LFS pointer, so it was not checked."
        "Run `git lfs pull`, or check out with `lfs: true`."
    UnreadableFile "unreadable-file" "The file cannot be read as Unity YAML."
        "Restore the file from version control, or save it as UTF-8."
    StaleOverride "stale-override" "An override's target is no longer in the source."
        "Remove the instance's unused overrides in Unity."
    MetaOnly "meta-only" "A field names an asset of which only the .meta file is there."
        "Fetch or commit the asset."
    MissingMeta "missing-meta" "An asset has no .meta file, so each machine gives it another guid."
        "Open the project in Unity, and commit the .meta file."
    OrphanMeta "orphan-meta" "A .meta file has no asset."
        "Delete the .meta file, or commit its asset."
    MissingSubasset "missing-subasset" "A field names an object that its asset does not have."
        "Assign the field again, or restore the object in its asset."
    ZeroGuid "zero-guid" "A reference has an ID, and a guid of zeros."
        "Assign the field again in Unity."
    MissingScene "missing-scene" "The build settings list a scene that does not exist."
        "Restore the scene, or take it out of the build settings."
    MissingMethod "missing-method" "A UnityEvent's listener calls a method that its target does not have."
        "Choose the method again in the Inspector, or give it back its name."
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
