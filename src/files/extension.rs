//! What a file is meant to be, going by its extension in any case.

use std::path::Path;
use std::sync::LazyLock;

use foldhash::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AssetType {
    /// Tuanjie, the Chinese edition of Unity, calls them `.scene`.
    Scene,
    Prefab,
    /// `.asset`: anything of Unity's own, in text, in binary or, for some settings, in JSON.
    Generic,
    Mesh,
    /// Unity's YAML that never has instances.
    InertYaml,
    /// A sprite atlas, which packs the images in the folders that it names.
    Atlas,
    OtherYaml,
    Meta,
    Script,
    Fbx,
    Obj,
    Blend,
    Collada,
    /// 3D Studio's `.3ds`.
    Studio,
    /// A model that only the program that wrote it can read.
    OtherModel,
    /// Text that names the images of a model or a map by their files.
    ModelText,
    /// Text in other formats that names assets by their guids.
    GuidText,
    ShaderGraph,
    /// UXML and style sheets.
    UiText,
    Shader,
    /// Compute shaders, and what shaders include.
    ShaderInclude,
    /// Textures, sounds and the like.
    Media,
    /// A game of Cities: Skylines II.
    Save,
    Unknown,
}

#[rustfmt::skip]
const EXTENSIONS: &[(AssetType, &str)] = &[
    (AssetType::Scene, "unity scene"),
    (AssetType::Prefab, "prefab"),
    (AssetType::Generic, "asset"),
    (AssetType::Mesh, "mesh"),
    (AssetType::InertYaml, "mat anim"),
    (AssetType::OtherYaml, "controller overridecontroller mask playable signal mixer preset \
        physicmaterial physicsmaterial physicsmaterial2d rendertexture cubemap flare \
        fontsettings guiskin giparams lighting terrainlayer brush \
        shadervariants scenetemplate ht vfx vfxblock vfxoperator animset blendtree buildreport \
        colors curves curvesnormalized gradients particlecurves particlecurvessigned \
        particledoublecurves particledoublecurvessigned state statemachine texture2d transition \
        webcamtexture"),
    (AssetType::Atlas, "spriteatlas spriteatlasv2"),
    (AssetType::Meta, "meta"),
    (AssetType::Script, "cs js boo"),
    (AssetType::Fbx, "fbx"),
    (AssetType::Obj, "obj"),
    (AssetType::Blend, "blend"),
    (AssetType::Collada, "dae"),
    (AssetType::Studio, "3ds"),
    (AssetType::OtherModel, "max ma mb"),
    (AssetType::ModelText, "mtl gltf tmx tsx"),
    (AssetType::GuidText, "asmdef asmref"),
    (AssetType::ShaderGraph, "shadergraph shadersubgraph"),
    (AssetType::UiText, "uxml uss tss"),
    (AssetType::Shader, "shader"),
    (AssetType::ShaderInclude, "cginc cg hlsl hlslinc glslinc compute raytrace"),
    (AssetType::Media, "png jpg jpeg tga tif tiff exr hdr bmp gif dds wav mp3 ogg aif aiff flac \
        mp4 mov ttf otf"),
    (AssetType::Save, "cok"),
];

static TYPES: LazyLock<HashMap<&[u8], AssetType>> = LazyLock::new(|| {
    let row =
        |&(of, names): &(_, &'static str)| names.split(' ').map(move |name| (name.as_bytes(), of));
    EXTENSIONS.iter().flat_map(row).collect()
});

impl AssetType {
    pub(crate) fn of(file: &Path) -> Self {
        Self::of_extension(file.extension().unwrap_or_default().as_encoded_bytes())
    }

    pub(crate) fn of_extension(extension: &[u8]) -> Self {
        TYPES.get(&extension.to_ascii_lowercase()[..]).copied().unwrap_or(Self::Unknown)
    }

    /// The extensions under which Unity saves its objects, in lower case.
    #[cfg(feature = "cli")]
    pub(crate) fn serialized_extensions() -> impl Iterator<Item = &'static str> {
        EXTENSIONS.iter().filter(|it| it.0.is_serialized()).flat_map(|it| it.1.split(' '))
    }

    pub(crate) fn has_hierarchy(self) -> bool {
        matches!(self, Self::Scene | Self::Prefab)
    }

    pub(crate) fn is_model(self) -> bool {
        use AssetType::{Blend, Collada, Fbx, Obj, OtherModel, Studio};
        matches!(self, Fbx | Obj | Blend | Collada | Studio | OtherModel)
    }

    /// Whether Unity saves its objects under this extension.
    pub(crate) fn is_serialized(self) -> bool {
        self.has_hierarchy()
            || matches!(
                self,
                Self::Generic | Self::Mesh | Self::InertYaml | Self::Atlas | Self::OtherYaml
            )
    }

    /// Whether a check reads the file itself, and not only its `.meta` file.
    pub(crate) fn is_checked(self) -> bool {
        self.is_serialized() || self == Self::ShaderGraph
    }

    /// Whether it can use other assets by their paths or names.
    pub(crate) fn has_mentions(self) -> bool {
        use AssetType::{ModelText, Script, Shader, ShaderInclude, UiText};
        self.is_model() || matches!(self, ModelText | Script | Shader | ShaderInclude | UiText)
    }

    /// Whether it is known to be able to use other assets, in any way.
    pub(crate) fn may_refer(self) -> bool {
        self.is_serialized()
            || self.has_mentions()
            || matches!(self, Self::GuidText | Self::ShaderGraph)
    }

    /// Whether Unity can make a texture of the file. Some can be more, by a package's importer.
    pub(crate) fn is_image(file: &Path) -> bool {
        Self::is_image_extension(file.extension().unwrap_or_default().as_encoded_bytes())
    }

    pub(crate) fn is_image_extension(extension: &[u8]) -> bool {
        is_among(
            extension,
            "png jpg jpeg tga tif tiff psd psb exr hdr bmp gif dds ase aseprite svg",
        )
    }

    /// Whether Unity takes a folder of this name as one plugin, whose files are no assets.
    pub(crate) fn is_plugin_folder(folder: &Path) -> bool {
        let extension = folder.extension().unwrap_or_default().as_encoded_bytes();
        is_among(extension, "bundle framework xcframework plugin androidlib androidpack app")
    }
}

fn is_among(extension: &[u8], known: &str) -> bool {
    known.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(extension))
}
