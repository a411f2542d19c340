//! What makes a build or the editor load an asset although nothing refers to it.

use std::path::Path;

use crate::files::AssetType;

/// Why an asset is a root. Those that reach a player come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RootKind {
    BuildScene,
    AnyScene,
    Settings,
    BuildProfile,
    Resources,
    StreamingAssets,
    Addressables,
    Bundle,
    Configured,
    Plugin,
    Editor,
    Code,
}

const FOLDERS: [(&str, RootKind); 8] = [
    ("Resources", RootKind::Resources),
    ("StreamingAssets", RootKind::StreamingAssets),
    ("Plugins", RootKind::Plugin),
    ("Editor", RootKind::Editor),
    ("Editor Default Resources", RootKind::Editor),
    ("Gizmos", RootKind::Editor),
    ("ScriptTemplates", RootKind::Editor),
    ("WebGLTemplates", RootKind::Editor),
];

/// Files that the compiler, the linker or a platform's tools take up.
const CODE: &str = "asmdef asmref rsp ruleset globalconfig additionalfile dll pdb mdb so a dylib jar aar \
    jslib jspre java kt c cc cpp h hpp m mm swift gradle";

impl RootKind {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::BuildScene => "a scene of the build",
            Self::AnyScene => "a scene, and the build settings name none",
            Self::Settings => "the project's settings",
            Self::BuildProfile => "a build profile",
            Self::Resources => "in a Resources folder",
            Self::StreamingAssets => "in StreamingAssets",
            Self::Addressables => "a group of Addressables",
            Self::Bundle => "in an asset bundle",
            Self::Configured => "among the configured roots",
            Self::Plugin => "a plugin",
            Self::Editor => "loaded by the editor, by its name or place",
            Self::Code => "code",
        }
    }

    /// By its place or its name. `path` is relative to the project.
    pub(super) fn of_path(path: &str) -> Option<Self> {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let of_folder = |folder: &str| {
            let special = FOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folder));
            special
                .map(|it| it.1)
                .or(AssetType::is_plugin_folder(folder.as_ref()).then_some(Self::Plugin))
        };
        let extension = name.rsplit_once('.').map_or("", |it| it.1);
        let is_code = AssetType::of(Path::new(name)) == AssetType::Script
            || CODE.split(' ').any(|code| code.eq_ignore_ascii_case(extension));
        let own = [
            (path.starts_with("ProjectSettings/") || folders == "Packages")
                .then_some(Self::Settings),
            ["link.xml", "package.json", "AndroidManifest.xml"]
                .contains(&name)
                .then_some(Self::Editor),
            (extension == "xcprivacy").then_some(Self::Plugin),
            is_code.then_some(Self::Code),
        ];
        folders.split('/').map(of_folder).chain(own).flatten().min()
    }
}
