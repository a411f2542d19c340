// The lists and references of built-in components, and all fields of their lists' items.
// These are the layouts of Unity 6, with the packed lists that only older versions have.

namespace BuiltIn {
using UnityEngine;
using Object = UnityEngine.Object;

class AimConstraint { public Object m_WorldUpObject; public ConstraintSource[] m_Sources; }
class Animation { public Object m_Animation; public Object[] m_Animations; }
class Animator { public Object m_Avatar, m_Controller; }
class AudioLowPassFilter { public AnimationCurve lowpassLevelCustomCurve; }
class AudioSource { public Object OutputAudioMixerGroup, m_audioClip, m_Resource;
    public AnimationCurve rolloffCustomCurve, panLevelCustomCurve, spreadCustomCurve,
    reverbZoneMixCustomCurve; }
class BillboardRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot,
    m_ProbeAnchor, m_LightProbeVolumeOverride, m_LightmapParameters, m_Billboard;
    public uint[] m_SubsetIndices; }
class BoxCollider { public Object m_Material; }
class BoxCollider2D { public Object m_Material; }
class Camera { public Object m_TargetTexture; }
class Canvas { public Object m_Camera; }
class CapsuleCollider { public Object m_Material; }
class CapsuleCollider2D { public Object m_Material; }
class CharacterController { public Object m_Material; }
class CharacterJoint { public Object m_ConnectedBody, m_ConnectedArticulationBody; }
class CircleCollider2D { public Object m_Material; }
class Cloth { public ClothConstrainCoefficients2[] m_Coefficients;
    public Object[] m_CapsuleColliders; public ClothSphereColliderPair[] m_SphereColliders;
    public uint[] m_SelfAndInterCollisionIndices; public Vector3[] m_VirtualParticleWeights;
    public uint[] m_VirtualParticleIndices; }
class ClothRenderer { public Object[] m_Materials; public uint[] m_SubsetIndices;
    public Object m_StaticBatchRoot, m_LightProbeAnchor; }
class CompositeCollider2D { public Object m_Material; public SubCollider[] m_ColliderPaths;
    public Polygon2D m_CompositePaths; public Object m_CompositeGameObject; }
class ConfigurableJoint { public Object m_ConnectedBody, m_ConnectedArticulationBody; }
class CustomCollider2D { public Object m_Material; public PhysicsShapeGroup2D m_CustomShapes; }
class DistanceJoint2D { public Object m_ConnectedRigidBody; }
class EdgeCollider2D { public Object m_Material; public Vector2[] m_Points; }
class FixedJoint { public Object m_ConnectedBody, m_ConnectedArticulationBody; }
class FixedJoint2D { public Object m_ConnectedRigidBody; }
class FrictionJoint2D { public Object m_ConnectedRigidBody; }
class GUIText { public Object m_Font, m_Material; }
class GUITexture { public Object m_Texture; }
class HingeJoint { public Object m_ConnectedBody, m_ConnectedArticulationBody; }
class HingeJoint2D { public Object m_ConnectedRigidBody; }
class InteractiveCloth { public Object m_Mesh; public ClothAttachment[] m_AttachedColliders; }
class LODGroup { public LOD[] m_LODs; }
class LensFlare { public Object m_Flare; }
class Light { public Object m_Cookie, m_Flare; }
class LightProbeGroup { public Vector3[] m_SourcePositions; }
class LineRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters; public Vector3[] m_Positions;
    public LineParameters m_Parameters; public uint[] m_SubsetIndices; }
class LookAtConstraint { public Object m_WorldUpObject; public ConstraintSource[] m_Sources; }
class MeshCollider { public Object m_Material, m_Mesh; }
class MeshFilter { public Object m_Mesh; }
class MeshParticleEmitter { public Object m_Mesh; }
class MeshRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters, m_AdditionalVertexStreams;
    public uint[] m_SubsetIndices; }
class MultiplayerRolesData { public ObjectRolePair[] m_ComponentsRolesMasks; }
class NetworkView { public Object m_Observed; }
class OffMeshLink { public Object m_Start, m_End; }
class PanelRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters, m_PanelSettings, sourceAsset, m_ParentUI; }
class ParentConstraint { public Vector3[] m_TranslationOffsets, m_RotationOffsets;
    public ConstraintSource[] m_Sources; }
class ParticleRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot,
    m_ProbeAnchor, m_LightProbeVolumeOverride, m_LightmapParameters;
    public uint[] m_SubsetIndices; }
class ParticleSystem { public MinMaxCurve startDelay; public Object moveWithCustomTransform;
    public InitialModule InitialModule; public ShapeModule ShapeModule;
    public EmissionModule EmissionModule; public SizeModule SizeModule;
    public RotationModule RotationModule; public UVModule UVModule;
    public VelocityModule VelocityModule; public InheritVelocityModule InheritVelocityModule;
    public LifetimeByEmitterSpeedModule LifetimeByEmitterSpeedModule;
    public ForceModule ForceModule; public ExternalForcesModule ExternalForcesModule;
    public ClampVelocityModule ClampVelocityModule; public NoiseModule NoiseModule;
    public SizeBySpeedModule SizeBySpeedModule; public RotationBySpeedModule RotationBySpeedModule;
    public CollisionModule CollisionModule; public TriggerModule TriggerModule;
    public SubModule SubModule; public LightsModule LightsModule; public TrailModule TrailModule;
    public CustomDataModule CustomDataModule; }
class ParticleSystemForceField { public ParticleSystemForceFieldParameters m_Parameters; }
class ParticleSystemRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot,
    m_ProbeAnchor, m_LightProbeVolumeOverride, m_LightmapParameters; public byte[] m_VertexStreams,
    m_TrailVertexStreams; public Object m_Mesh, m_Mesh1, m_Mesh2, m_Mesh3;
    public uint[] m_SubsetIndices; }
class PlayableDirector { public Object m_PlayableAsset;
    public DirectorGenericBinding[] m_SceneBindings;
    public ExposedReferenceTable m_ExposedReferences; }
class PolygonCollider2D { public Object m_Material; public Polygon2D m_Points; }
class PositionConstraint { public ConstraintSource[] m_Sources; }
class Projector { public Object m_Material; }
class RaycastCollider { public Object m_Material; }
class ReflectionProbe { public Object m_CustomBakedTexture; }
class RelativeJoint2D { public Object m_ConnectedRigidBody; }
class RenderAs2D { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters, m_OwningSortingGroup; }
class Rigidbody2D { public Object m_Material; }
class RotationConstraint { public ConstraintSource[] m_Sources; }
class ScaleConstraint { public ConstraintSource[] m_Sources; }
class ScriptableCamera { public Object m_TargetTexture; }
class SkinnedCloth { public ClothConstrainCoefficients[] m_Coefficients; }
class SkinnedMeshRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot,
    m_ProbeAnchor, m_LightProbeVolumeOverride, m_LightmapParameters, m_Mesh;
    public Object[] m_Bones; public float[] m_BlendShapeWeights; public Object m_RootBone;
    public uint[] m_SubsetIndices; }
class Skybox { public Object m_CustomSkybox; }
class SliderJoint2D { public Object m_ConnectedRigidBody; }
class SphereCollider { public Object m_Material; }
class SpringJoint { public Object m_ConnectedBody, m_ConnectedArticulationBody; }
class SpringJoint2D { public Object m_ConnectedRigidBody; }
class SpriteMask { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters, m_Sprite; }
class SpriteRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters, m_Sprite; public float[] m_BlendShapeWeights;
    public uint[] m_SubsetIndices; }
class SpriteShapeRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot,
    m_ProbeAnchor, m_LightProbeVolumeOverride, m_LightmapParameters, m_ShapeTexture;
    public Object[] m_Sprites; }
class TargetJoint2D { public Object m_ConnectedRigidBody; }
class Terrain { public Object m_TerrainData, m_MaterialTemplate, m_LightmapParameters; }
class TerrainCollider { public Object m_Material, m_TerrainData; }
class TextMesh { public Object m_Font; }
class Tilemap { public TilesPair[] m_Tiles; public AnimatedTilesPair[] m_AnimatedTiles;
    public TilemapRefCountedData[] m_TileAssetArray, m_TileSpriteArray;
    public TilemapRefCountedData2[] m_TileMatrixArray;
    public TilemapRefCountedData3[] m_TileColorArray;
    public TilemapRefCountedData[] m_TileObjectToInstantiateArray; }
class TilemapCollider2D { public Object m_Material; }
class TilemapRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters; }
class TrailRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters; public LineParameters m_Parameters;
    public uint[] m_SubsetIndices; }
class Tree { public Object m_SpeedTreeWindAsset, m_TreeData; }
class UIRenderer { public Object[] m_Materials; public Object m_StaticBatchRoot, m_ProbeAnchor,
    m_LightProbeVolumeOverride, m_LightmapParameters; }
class VFXRenderer { public Object m_StaticBatchRoot, m_ProbeAnchor, m_LightProbeVolumeOverride,
    m_LightmapParameters; }
class VideoPlayer { public Object m_VideoClip, m_TargetCamera, m_TargetTexture,
    m_TargetMaterialRenderer; public Object[] m_TargetAudioSources;
    public float[] m_DirectAudioVolumes; public bool[] m_EnabledAudioTracks, m_DirectAudioMutes;
    public Object[] m_VideoShaders; }
class VisualEffect { public Object m_Asset; public VFXPropertySheetSerializedBase m_PropertySheet; }
class WheelJoint2D { public Object m_ConnectedRigidBody; }

[Serializable] struct AnimatedTilesPair { public Vector3Int first;
    public TileAnimationData second; }
[Serializable] struct ClampVelocityModule { public MinMaxCurve x, y, z, magnitude, drag; }
[Serializable] struct ClothAttachment { public Object m_Collider; public bool m_TwoWayInteraction,
    m_Tearable; }
[Serializable] struct ClothConstrainCoefficients { public float maxDistance, maxDistanceBias,
    collisionSphereRadius, collisionSphereDistance; }
[Serializable] struct ClothConstrainCoefficients2 { public float maxDistance,
    collisionSphereDistance; }
[Serializable] struct ClothSphereColliderPair { public Object first, second; }
[Serializable] struct CollisionModule { public Object[] m_Planes; public MinMaxCurve m_Dampen,
    m_Bounce, m_EnergyLossOnCollision; }
[Serializable] struct ConstraintSource { public Object sourceTransform; public float weight; }
[Serializable] struct CustomDataModule { public MinMaxCurve vector0_0, vector0_1, vector0_2,
    vector0_3, vector1_0, vector1_1, vector1_2, vector1_3; }
[Serializable] struct DirectorGenericBinding { public Object key, value; }
[Serializable] struct EmissionModule { public MinMaxCurve rateOverTime, rateOverDistance;
    public ParticleSystemEmissionBurst[] m_Bursts; }
[Serializable] struct ExposedReferenceTable { public ReferencesPair[] m_References; }
[Serializable] struct ExternalForcesModule { public MinMaxCurve multiplierCurve;
    public Object[] influenceList; }
[Serializable] struct ForceModule { public MinMaxCurve x, y, z; }
[Serializable] struct InheritVelocityModule { public MinMaxCurve m_Curve; }
[Serializable] struct InitialModule { public MinMaxCurve startLifetime, startSpeed, startSize,
    startSizeY, startSizeZ, startRotationX, startRotationY, startRotation, gravityModifier; }
[Serializable] struct IntPoint { public long X, Y; }
[Serializable] struct LOD { public float screenRelativeHeight, fadeTransitionWidth;
    public LODRenderer[] renderers; }
[Serializable] struct LODRenderer { public Object renderer; }
[Serializable] struct LifetimeByEmitterSpeedModule { public MinMaxCurve m_Curve; }
[Serializable] struct LightsModule { public Object light; public MinMaxCurve rangeCurve,
    intensityCurve; }
[Serializable] struct LineParameters { public AnimationCurve widthCurve; }
[Serializable] struct MinMaxCurve { public AnimationCurve maxCurve, minCurve; }
[Serializable] struct MinMaxCurve2 { public ushort minMaxState; public float scalar, minScalar;
    public AnimationCurve maxCurve, minCurve; }
[Serializable] struct MultiModeParameter { public MinMaxCurve speed; }
[Serializable] struct NoiseModule { public MinMaxCurve strength, strengthY, strengthZ, scrollSpeed,
    remap, remapY, remapZ, positionAmount, rotationAmount, sizeAmount; }
[Serializable] struct ObjectRolePair { public Object m_Object; public int m_RolesMask; }
[Serializable] struct ParticleSystemEmissionBurst { public float time;
    public MinMaxCurve2 countCurve; public int cycleCount; public float repeatInterval,
    probability; }
[Serializable] struct ParticleSystemForceFieldParameters { public MinMaxCurve m_DirectionCurveX,
    m_DirectionCurveY, m_DirectionCurveZ, m_GravityCurve, m_RotationSpeedCurve,
    m_RotationAttractionCurve, m_DragCurve; public Object m_VectorField;
    public MinMaxCurve m_VectorFieldSpeedCurve, m_VectorFieldAttractionCurve; }
[Serializable] struct PhysicsShape { public int m_ShapeType; public float m_Radius;
    public int m_VertexStartIndex, m_VertexCount, m_UseAdjacentStart, m_UseAdjacentEnd;
    public Vector2 m_AdjacentStart, m_AdjacentEnd; }
[Serializable] struct PhysicsShapeGroup2D { public PhysicsShape[] m_Shapes;
    public Vector2[] m_Vertices; }
[Serializable] struct Polygon2D { public Vector2[][] m_Paths; }
[Serializable] struct ReferencesPair { public string first; public Object second; }
[Serializable] struct RotationBySpeedModule { public MinMaxCurve x, y, curve; }
[Serializable] struct RotationModule { public MinMaxCurve x, y, curve; }
[Serializable] struct ShapeModule { public MultiModeParameter m_MeshSpawn; public Object m_Mesh,
    m_MeshRenderer, m_SkinnedMeshRenderer, m_Sprite, m_SpriteRenderer, m_Texture;
    public MultiModeParameter radius, arc; }
[Serializable] struct SizeBySpeedModule { public MinMaxCurve curve, y, z; }
[Serializable] struct SizeModule { public MinMaxCurve curve, y, z; }
[Serializable] struct SpriteData { public Object sprite; }
[Serializable] struct SubCollider { public Object m_Collider; public IntPoint[][] m_ColliderPaths; }
[Serializable] struct SubEmitterData { public Object emitter; public int type, properties;
    public float emitProbability; }
[Serializable] struct SubModule { public SubEmitterData[] subEmitters; }
[Serializable] struct Tile { public uint m_TileIndex, m_TileSpriteIndex;
    public ushort m_TileMatrixIndex, m_TileColorIndex, m_TileObjectToInstantiateIndex,
    dummyAlignment; public uint m_AllTileFlags; }
[Serializable] struct TileAnimationData { public Object[] m_AnimatedSprites;
    public float m_AnimationSpeed, m_AnimationTimeOffset; public uint m_Flags; }
[Serializable] struct TilemapRefCountedData { public int m_RefCount; public Object m_Data; }
[Serializable] struct TilemapRefCountedData2 { public int m_RefCount; public Matrix4x4 m_Data; }
[Serializable] struct TilemapRefCountedData3 { public int m_RefCount; public Color m_Data; }
[Serializable] struct TilesPair { public Vector3Int first; public Tile second; }
[Serializable] struct TrailModule { public MinMaxCurve lifetime, widthOverTrail; }
[Serializable] struct TriggerModule { public Object[] primitives; }
[Serializable] struct UVModule { public MinMaxCurve frameOverTime, startFrame;
    public SpriteData[] sprites; }
[Serializable] struct VFXEntryExposed { public float m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed10 { public Object m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed11 { public bool m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed2 { public Vector2 m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed3 { public Vector3 m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed4 { public Vector4 m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed5 { public uint m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed6 { public int m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed7 { public Matrix4x4 m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed8 { public AnimationCurve m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXEntryExposed9 { public Gradient m_Value; public string m_Name;
    public bool m_Overridden; }
[Serializable] struct VFXField { public VFXEntryExposed[] m_Array; }
[Serializable] struct VFXField10 { public VFXEntryExposed10[] m_Array; }
[Serializable] struct VFXField11 { public VFXEntryExposed11[] m_Array; }
[Serializable] struct VFXField2 { public VFXEntryExposed2[] m_Array; }
[Serializable] struct VFXField3 { public VFXEntryExposed3[] m_Array; }
[Serializable] struct VFXField4 { public VFXEntryExposed4[] m_Array; }
[Serializable] struct VFXField5 { public VFXEntryExposed5[] m_Array; }
[Serializable] struct VFXField6 { public VFXEntryExposed6[] m_Array; }
[Serializable] struct VFXField7 { public VFXEntryExposed7[] m_Array; }
[Serializable] struct VFXField8 { public VFXEntryExposed8[] m_Array; }
[Serializable] struct VFXField9 { public VFXEntryExposed9[] m_Array; }
[Serializable] struct VFXPropertySheetSerializedBase { public VFXField m_Float;
    public VFXField2 m_Vector2f; public VFXField3 m_Vector3f; public VFXField4 m_Vector4f;
    public VFXField5 m_Uint; public VFXField6 m_Int; public VFXField7 m_Matrix4x4f;
    public VFXField8 m_AnimationCurve; public VFXField9 m_Gradient; public VFXField10 m_NamedObject;
    public VFXField11 m_Bool; }
[Serializable] struct VelocityModule { public MinMaxCurve x, y, z, orbitalX, orbitalY, orbitalZ,
    orbitalOffsetX, orbitalOffsetY, orbitalOffsetZ, radial, speedModifier; }

// Any UnityEvent holds these, whichever class it is in.
[Serializable] struct PersistentCallGroup { public PersistentCall[] m_Calls; }
[Serializable] struct PersistentCall { public Object m_Target;
    public string m_TargetAssemblyTypeName, m_MethodName; public int m_Mode;
    public ArgumentCache m_Arguments; public int m_CallState; }
[Serializable] struct ArgumentCache { public Object m_ObjectArgument;
    public string m_ObjectArgumentAssemblyTypeName; public int m_IntArgument;
    public float m_FloatArgument; public string m_StringArgument; public bool m_BoolArgument; }
}
