//! References that Unity keeps and never uses: those of a mode that is off, of a slot that the
//! shader does not have, and of what the editor makes anew.

use memchr::memmem;

use super::block::BlockCheck;
use crate::analysis::check::finding::{Finding, Weight};
use crate::blocks::Value;
use crate::blocks::references::FieldReference;
use crate::files::{AssetType, decode};
use crate::project::{MissingPackages, PackageAsset};
use crate::unity::{Code, Guid, Severity, class};

const STANDARD: &str = "_MainTex _MetallicGlossMap _SpecGlossMap _BumpMap _ParallaxMap \
    _OcclusionMap _EmissionMap _DetailMask _DetailAlbedoMap _DetailNormalMap";

/// The texture slots of the built-in shaders that most materials have, by ID.
const BUILT_IN_SLOTS: [(i64, &str); 10] = [
    (7, "_MainTex"),
    (45, STANDARD),
    (46, STANDARD),
    (103, "_Tex"),
    (104, "_FrontTex _BackTex _LeftTex _RightTex _UpTex _DownTex"),
    (106, ""),
    (10750, "_MainTex"),
    (10752, "_MainTex"),
    (10753, "_MainTex _AlphaTex"),
    (10755, ""),
];

/// The slots that nearly every shader has.
const MAIN_SLOTS: [&str; 3] = ["_MainTex", "_BaseMap", "_BaseColorMap"];

impl BlockCheck<'_, '_> {
    /// Weighs the finding on a reference to an asset by what the reference is for.
    pub(super) fn weighed(&self, used: &FieldReference<'_, '_>, mut finding: Finding) -> Finding {
        if matches!(finding.code, Code::MergeConflict | Code::DuplicateGuid) {
            return finding;
        }
        let field = used.field();
        match self.is_used(&field) {
            Some(true) => {}
            Some(false) => return finding.idle(),
            // A slot of a shader that cannot be read.
            None if self.rules.assets.earlier.is_none() => finding.severity = Severity::Warning,
            None => {}
        }
        if finding.missing_guid().is_some_and(|guid| PackageAsset::of(guid).is_none())
            && finding.severity == Severity::Warning
            && self.may_name_package(&field)
        {
            finding.weight = Weight::MayBePackaged;
        }
        finding
    }

    /// `None` if that cannot be told.
    fn is_used(&self, field: &str) -> Option<bool> {
        let top = field.split(['.', '[']).next().unwrap_or(field);
        let number =
            |path: &str| path.split('.').try_fold(self.block.fields(), Value::get)?.as_i64().ok();
        let is = |path, value| number(path).is_none_or(|own| own == value);
        let bakes = || {
            ["m_GISettings.m_EnableBakedLightmaps", "m_GISettings.m_EnableRealtimeLightmaps"]
                .into_iter()
                .any(|path| is(path, 1))
        };
        Some(match (self.block.class_id(), top) {
            _ if self.rules.strays.contains(&self.block.id()) => false,
            (class::GAME_OBJECT, "m_Icon") => false,
            (class::MATERIAL, "m_SavedProperties") => return self.has_slot(field),
            (class::RENDER_SETTINGS, "m_CustomReflection") => is("m_DefaultReflectionMode", 1),
            (class::REFLECTION_PROBE, "m_CustomBakedTexture") => is("m_Mode", 2),
            // With Auto Generate, the editor bakes into its cache.
            (class::LIGHTMAP_SETTINGS, "m_LightingDataAsset" | "m_LightmapSnapshot") => {
                number("m_GIWorkflowMode") != Some(0) && bakes()
            }
            (class::LIGHTMAP_SETTINGS, "m_LightmapEditorSettings") => bakes(),
            (class::PARTICLE_SYSTEM_RENDERER, "m_Mesh" | "m_Mesh1" | "m_Mesh2" | "m_Mesh3") => {
                is("m_RenderMode", 4)
            }
            (class::PARTICLE_SYSTEM, "ShapeModule") if field.ends_with(".m_Mesh") => {
                is("ShapeModule.enabled", 1) && is("ShapeModule.type", 6)
            }
            (class::PARTICLE_SYSTEM, "UVModule") => {
                is("UVModule.enabled", 1) && is("UVModule.mode", 1)
            }
            (class::PARTICLE_SYSTEM, module) => {
                self.block.field(module).and_then(|it| it.get("enabled")?.as_i64().ok()) != Some(0)
            }
            (class::MONO_BEHAVIOUR, "dependencies") => self.block.field("templateScene").is_none(),
            // A render pipeline finds its own resources again, and keeps fields for former ones.
            (class::MONO_BEHAVIOUR, _) if self.is_pipeline_setting() => {
                let field = field.to_ascii_lowercase();
                field.contains("override")
                    || !["shader", "resources", "textures"].iter().any(|it| field.contains(it))
            }
            (class::SPRITE_ATLAS, "m_PackedSprites" | "m_RenderDataMap") => false,
            _ => true,
        })
    }

    /// Whether a material's shader has the slot that `field` is the texture of.
    fn has_slot(&self, field: &str) -> Option<bool> {
        let slot = self.slot(field)?;
        let shader = self.block.field("m_Shader").and_then(|it| it.as_reference().ok());
        let project = self.rules.assets.project;
        let declared = || {
            let (guid, id) = (shader?.guid?, shader?.file_id);
            if guid.is_builtin() {
                let (_, slots) = BUILT_IN_SLOTS.iter().find(|(own, _)| *own == id.0)?;
                return Some(slots.split_whitespace().any(|own| own == slot));
            }
            let file = project.asset(guid)?.file;
            matches!(AssetType::of(&file), AssetType::Shader | AssetType::ShaderGraph)
                .then_some(())?;
            Some(has_word(&decode(&project.store().read(&file).ok()?).0, &slot))
        };
        declared().or(MAIN_SLOTS.contains(&&*slot).then_some(true))
    }

    /// The name of the slot in `m_SavedProperties.m_TexEnvs[3]._BumpMap.m_Texture`.
    fn slot(&self, field: &str) -> Option<String> {
        let rest =
            field.strip_prefix("m_SavedProperties.m_TexEnvs[")?.strip_suffix(".m_Texture")?;
        let (at, key) = rest.split_once("].")?;
        if key != "second" {
            return Some(key.into());
        }
        // Until Unity 5.5, and in binary files, a slot is a pair.
        let slots = self.block.field("m_SavedProperties")?.get("m_TexEnvs")?;
        let name = slots.items().ok()?.nth(at.parse().ok()?)?.ok()?.get("first")?;
        Some(name.get("name").unwrap_or(name).as_str().ok()?.into())
    }

    /// Whether this is a field in which Unity's packages name their own assets. The table of
    /// those has gaps, most of all in the render pipelines.
    fn may_name_package(&self, field: &str) -> bool {
        let project = self.rules.assets.project;
        let is_unknown =
            |it: Guid| !it.is_builtin() && !project.has(it) && PackageAsset::of(it).is_none();
        !matches!(project.packages().missing, None | Some(MissingPackages::NoProject))
            && (field == "m_Shader"
                || self.is_pipeline_setting()
                || self.asset_script().is_some_and(is_unknown))
    }

    fn is_pipeline_setting(&self) -> bool {
        let Some(script) = self.asset_script() else { return false };
        let home = PackageAsset::of(script).map(|known| known.package.into());
        let home: Option<String> =
            home.or_else(|| Some(self.rules.assets.project.asset(script)?.path));
        home.is_some_and(|home| {
            ["com.unity.render-pipelines", "com.unity.visualeffectgraph"]
                .iter()
                .any(|it| home.contains(it))
        })
    }

    /// The script of a block that is no component.
    fn asset_script(&self) -> Option<Guid> {
        self.null("m_GameObject")?;
        self.block.field("m_Script")?.as_reference().ok()?.guid
    }
}

fn has_word(text: &[u8], word: &str) -> bool {
    let is_letter =
        |at: usize| text.get(at).is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
    memmem::find_iter(text, word)
        .any(|at| !is_letter(at.wrapping_sub(1)) && !is_letter(at + word.len()))
}
