//! The text of components and meshes, which gives a scene its bytes but not its hierarchy.

use fastrand::Rng;

use super::helpers::put;
use super::names::{guid, word};
use super::shape::Class;
use super::types::Project;

impl Class {
    /// The class ID and the type line.
    pub fn header(self) -> (u32, &'static str) {
        match self {
            Self::Transform => (4, "Transform"),
            Self::RectTransform => (224, "RectTransform"),
            Self::MeshFilter => (33, "MeshFilter"),
            Self::MeshRenderer => (23, "MeshRenderer"),
            Self::Collider => (65, "BoxCollider"),
            Self::CanvasRenderer => (222, "CanvasRenderer"),
            Self::Particles => (198, "ParticleSystem"),
            Self::Script(_) => (114, "MonoBehaviour"),
        }
    }

    pub fn name(self, project: &Project) -> &str {
        match self {
            Self::Script(at) => &project.scripts[usize::from(at)].name,
            _ => self.header().1,
        }
    }

    /// About how long a block of this class is.
    pub fn bytes(self, project: &Project) -> usize {
        match self {
            Self::Transform => 480,
            Self::RectTransform => 640,
            Self::MeshFilter => 280,
            Self::MeshRenderer => 350 + RENDERER.len(),
            Self::Collider => 350,
            Self::CanvasRenderer => 230,
            Self::Particles => 200 + project.particles.len(),
            Self::Script(at) => 360 + project.scripts[usize::from(at)].fields.len(),
        }
    }

    /// Writes the fields after `m_GameObject`. Those of a transform depend on the tree.
    pub fn write_fields(self, project: &Project, out: &mut String, rng: &mut Rng) {
        let mut asset = || &project.hex[rng.u32(..64) as usize * 32..][..32];
        match self {
            Self::Transform | Self::RectTransform => {}
            Self::MeshFilter => {
                put!(out, "  m_Mesh: {{fileID: 4300000, guid: {}, type: 3}}\n", asset())
            }
            Self::MeshRenderer => {
                put!(out, "  m_Enabled: 1\n  m_Materials:\n");
                put!(out, "  - {{fileID: 2100000, guid: {}, type: 2}}\n{RENDERER}", asset());
            }
            Self::Collider => {
                put!(out, "  m_Material: {{fileID: 0}}\n  m_IsTrigger: 0\n  m_Enabled: 1\n");
                put!(out, "  serializedVersion: 2\n  m_Size: {{{}}}\n", vector(rng));
                put!(out, "  m_Center: {{x: 0, y: 0, z: 0}}\n");
            }
            Self::CanvasRenderer => out.push_str("  m_CullTransparentMesh: 1\n"),
            Self::Particles => out.push_str(&project.particles),
            Self::Script(at) => {
                let script = &project.scripts[usize::from(at)];
                put!(out, "  m_Enabled: 1\n  m_EditorHideFlags: 0\n");
                put!(out, "  m_Script: {{fileID: 11500000, guid: {}, type: 3}}\n", script.guid);
                put!(out, "  m_Name: \n  m_EditorClassIdentifier: \n{}", script.fields);
            }
        }
    }
}

/// What every block that is no stand-in starts with.
pub(super) const UNLINKED: &str = "  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
";

pub(super) const RECT: &str = "  m_AnchorMin: {x: 0.5, y: 0.5}
  m_AnchorMax: {x: 0.5, y: 0.5}
  m_AnchoredPosition: {x: 0, y: -24}
  m_SizeDelta: {x: 160, y: 32}
  m_Pivot: {x: 0.5, y: 0.5}
";

const RENDERER: &str = "  m_CastShadows: 1\n  m_ReceiveShadows: 1\n  m_DynamicOccludee: 1
  m_StaticShadowCaster: 0\n  m_MotionVectors: 1\n  m_LightProbeUsage: 1
  m_ReflectionProbeUsage: 1\n  m_RayTracingMode: 2\n  m_RayTraceProcedural: 0
  m_RenderingLayerMask: 1\n  m_RendererPriority: 0
  m_StaticBatchInfo:\n    firstSubMesh: 0\n    subMeshCount: 0
  m_StaticBatchRoot: {fileID: 0}\n  m_ProbeAnchor: {fileID: 0}
  m_LightProbeVolumeOverride: {fileID: 0}\n  m_ScaleInLightmap: 1\n  m_ReceiveGI: 1
  m_PreserveUVs: 0\n  m_IgnoreNormalsForChartDetection: 0\n  m_ImportantGI: 0
  m_StitchLightmapSeams: 1\n  m_SelectedEditorRenderState: 3\n  m_MinimumChartSize: 4
  m_AutoUVMaxDistance: 0.5\n  m_AutoUVMaxAngle: 89\n  m_LightmapParameters: {fileID: 0}
  m_SortingLayerID: 0\n  m_SortingLayer: 0\n  m_SortingOrder: 0
  m_AdditionalVertexStreams: {fileID: 0}
";

const LISTENER: &str = "
      - m_Target: {fileID: 0}
        m_TargetAssemblyTypeName: 
        m_MethodName: SetActive
        m_Mode: 6
        m_Arguments:
          m_ObjectArgument: {fileID: 0}
          m_ObjectArgumentAssemblyTypeName: UnityEngine.Object, UnityEngine
          m_IntArgument: 0
          m_FloatArgument: 0
          m_StringArgument: 
          m_BoolArgument: 1
        m_CallState: 2";

/// A float as scenes have them: often round, otherwise with all its digits.
pub(super) fn number(rng: &mut Rng) -> f32 {
    if rng.bool() { f32::from(rng.u8(..2)) } else { rng.f32() * 200.0 - 100.0 }
}

pub(super) fn vector(rng: &mut Rng) -> String {
    format!("x: {}, y: {}, z: {}", number(rng), number(rng), number(rng))
}

pub(super) fn script_fields(count: u32, rng: &mut Rng) -> String {
    let mut out = String::new();
    for at in 0..count {
        put!(out, "  m_{}{}{at}:", word(rng), word(rng));
        match at % 12 {
            0 | 6 => put!(out, " {{fileID: 0}}"),
            1 => put!(out, "\n    m_PersistentCalls:\n      m_Calls: []"),
            3 => put!(out, " {{{}}}", vector(rng)),
            5 => put!(out, "\n    m_PersistentCalls:\n      m_Calls:{LISTENER}"),
            8 => put!(out, " {{fileID: 11400000, guid: {},\n    type: 2}}", guid(rng)),
            10 => put!(out, " 'Hint: press the {}\n\n    to go on'", word(rng)),
            _ => put!(out, " {}", number(rng)),
        }
        out.push('\n');
    }
    out
}

/// A ParticleSystem's 115 KB of short lines.
pub(super) fn particle_modules(rng: &mut Rng) -> String {
    let mut out = String::new();
    for module in 0..23 {
        put!(out, "  {}Module{module}:\n    enabled: {}\n", word(rng), rng.u8(..2));
        for curve in 0..9 {
            put!(out, "    curve{curve}:\n      serializedVersion: 2\n      minMaxState: 0\n");
            put!(out, "      scalar: {}\n      maxCurve:\n        m_Curve:\n", number(rng));
            for time in 0..2 {
                put!(out, "        - serializedVersion: 3\n          time: {time}\n");
                for key in ["value", "inSlope", "outSlope", "tangentMode", "inWeight", "outWeight"]
                {
                    put!(out, "          {key}: {}\n", number(rng));
                }
            }
            put!(out, "        m_PreInfinity: 2\n        m_PostInfinity: 2\n");
        }
    }
    out
}

/// A mesh's fields, up to where the digits of its vertices go.
pub(super) fn mesh_start(out: &mut String, indexes: &str, rng: &mut Rng) {
    put!(out, "{UNLINKED}  m_Name: pb_Mesh{}\n  serializedVersion: 11\n", rng.u32(..99_999));
    put!(out, "  m_LocalAABB:\n    m_Center: {{{}}}\n", vector(rng));
    put!(out, "    m_Extent: {{{}}}\n  m_IndexBuffer: {indexes}\n", vector(rng));
    put!(out, "  m_VertexData:\n    serializedVersion: 3\n    m_Channels:\n");
    for offset in (0..14).map(|channel| channel * 12) {
        put!(out, "    - stream: 0\n      offset: {offset}\n      format: 0\n      dimension: 3\n");
    }
    out.push_str("    _typelessdata: ");
}

pub(super) fn mesh_end(out: &mut String) {
    out.push_str("\n  m_CompressedMesh:\n");
    for stream in ["Vertices", "UV", "Normals", "Tangents", "Weights", "BoneIndices", "Triangles"] {
        put!(out, "    m_{stream}:\n      m_NumItems: 0\n      m_Range: 0\n      m_Start: 0\n");
        put!(out, "      m_Data: \n      m_BitSize: 0\n");
    }
    out.push_str("  m_MeshMetrics[0]: 1\n  m_MeshMetrics[1]: 1\n");
}
