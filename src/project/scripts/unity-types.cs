// Stand-ins for the types that scripts name and no checkout declares. Fields have the keys that
// Unity saves, which are not always those of its API.

using System;
using UnityEngine;

namespace System {
    struct Boolean {} struct Byte {} struct SByte {} struct Char {} struct Int16 {} struct UInt16 {}
    struct Int32 {} struct UInt32 {} struct Int64 {} struct UInt64 {} struct Single {}
    struct Double {} class String {}

    // Unity saves none of these.
    class Object {} class Type {} struct Decimal {} struct DateTime {} struct TimeSpan {}
    struct Guid {} class Action {} class Action<T> {} class Action<T, U> {} class Func<T> {}
    class Func<T, U> {}
}
namespace System.Collections.Generic {
    class Dictionary<T, U> {} class HashSet<T> {} class Queue<T> {} class Stack<T> {}
}
namespace UnityEngine {
    [Serializable] struct Vector2 { public float x, y; }
    [Serializable] struct Vector3 { public float x, y, z; }
    [Serializable] struct Vector4 { public float x, y, z, w; }
    [Serializable] struct Vector2Int { public int x, y; }
    [Serializable] struct Vector3Int { public int x, y, z; }
    [Serializable] struct Quaternion { public float x, y, z, w; }
    [Serializable] struct Color { public float r, g, b, a; }
    [Serializable] struct Color32 { public uint rgba; }
    [Serializable] struct Rect { public float x, y, width, height; }
    [Serializable] struct RectInt { public int x, y, width, height; }
    [Serializable] struct Bounds { public Vector3 m_Center, m_Extent; }
    [Serializable] struct BoundsInt { public Vector3Int m_Position, m_Size; }
    [Serializable] struct LayerMask { public uint m_Bits; }
    [Serializable] struct Matrix4x4 {
        public float e00, e01, e02, e03, e10, e11, e12, e13, e20, e21, e22, e23, e30, e31, e32, e33;
    }
    [Serializable] struct Keyframe {
        public float time, value, inSlope, outSlope;
        public int tangentMode, weightedMode;
        public float inWeight, outWeight;
    }
    [Serializable] class AnimationCurve {
        public Keyframe[] m_Curve;
        public int m_PreInfinity, m_PostInfinity, m_RotationOrder;
    }
    [Serializable] class Gradient {
        public Color key0, key1, key2, key3, key4, key5, key6, key7;
        public ushort ctime0, ctime1, ctime2, ctime3, ctime4, ctime5, ctime6, ctime7;
        public ushort atime0, atime1, atime2, atime3, atime4, atime5, atime6, atime7;
        public int m_Mode, m_NumColorKeys, m_NumAlphaKeys;
    }
    enum FontStyle {} enum ForceMode {} enum ForceMode2D {} enum HumanBodyBones {} enum KeyCode {}
    enum PrimitiveType {} enum RuntimePlatform {} enum Space {} enum SystemLanguage {}
    enum TextAnchor {} enum WrapMode {}
    class Coroutine {}
}
namespace UnityEngine.Events {
    [Serializable] class UnityEventBase { public BuiltIn.PersistentCallGroup m_PersistentCalls; }
    [Serializable] class UnityEvent : UnityEventBase {}
    [Serializable] class UnityEvent<T> : UnityEventBase {}
    [Serializable] class UnityEvent<T, U> : UnityEventBase {}
    [Serializable] class UnityEvent<T, U, V> : UnityEventBase {}
    [Serializable] class UnityEvent<T, U, V, W> : UnityEventBase {}
    class UnityAction {} class UnityAction<T> {}
}

// The objects of the engine and the components of its packages, with their bases only.
namespace Cinemachine {
    class CinemachineExtension : MonoBehaviour {}
}
namespace Cinemachine.PostFX {
    class CinemachinePostProcessing : Cinemachine.CinemachineExtension {}
}
namespace TMPro {
    class TMP_Asset : ScriptableObject {} class TMP_Dropdown : UnityEngine.UI.Selectable {}
    class TMP_FontAsset : TMP_Asset {} class TMP_InputField : UnityEngine.UI.Selectable {}
    class TMP_ScrollbarEventHandler : MonoBehaviour {}
    class TMP_SelectionCaret : UnityEngine.UI.MaskableGraphic {}
    class TMP_SpriteAnimator : MonoBehaviour {} class TMP_SpriteAsset : TMP_Asset {}
    class TMP_SubMesh : MonoBehaviour {} class TMP_SubMeshUI : UnityEngine.UI.MaskableGraphic {}
    class TMP_Text : UnityEngine.UI.MaskableGraphic {}
    class TextContainer : UnityEngine.EventSystems.UIBehaviour {} class TextMeshPro : TMP_Text {}
    class TextMeshProUGUI : TMP_Text {}
}
namespace Unity.AI.Navigation {
    class NavMeshLink : MonoBehaviour {} class NavMeshModifier : MonoBehaviour {}
    class NavMeshModifierVolume : MonoBehaviour {} class NavMeshSurface : MonoBehaviour {}
}
namespace Unity.Cinemachine {
    class CinemachineAutoFocus : CinemachineExtension {}
    class CinemachineBrainEvents : CinemachineMixerEventsBase {}
    class CinemachineCamera : CinemachineVirtualCameraBase {}
    class CinemachineCameraEvents : MonoBehaviour {}
    class CinemachineCameraManagerBase : CinemachineVirtualCameraBase {}
    class CinemachineCameraManagerEvents : CinemachineMixerEventsBase {}
    class CinemachineCameraOffset : CinemachineExtension {}
    class CinemachineComponentBase : MonoBehaviour {}
    class CinemachineConfiner2D : CinemachineExtension {}
    class CinemachineConfiner3D : CinemachineExtension {}
    class CinemachineDecollider : CinemachineExtension {}
    class CinemachineDeoccluder : CinemachineExtension {}
    class CinemachineDoNotUpgrade : MonoBehaviour {} class CinemachineExtension : MonoBehaviour {}
    class CinemachineExternalImpulseListener : MonoBehaviour {}
    class CinemachineFollow : CinemachineComponentBase {}
    class CinemachineFreeLookModifier : CinemachineExtension {}
    class CinemachineGroupFraming : CinemachineExtension {}
    class CinemachineInputAxisController : InputAxisControllerBase<T> {}
    class CinemachineLegacyCameraEvents : MonoBehaviour {}
    class CinemachineMixerEventsBase : MonoBehaviour {}
    class CinemachineOrbitalFollow : CinemachineComponentBase {}
    class CinemachinePanTilt : CinemachineComponentBase {}
    class CinemachinePositionComposer : CinemachineComponentBase {}
    class CinemachineRecomposer : CinemachineExtension {}
    class CinemachineRotateWithFollowTarget : CinemachineComponentBase {}
    class CinemachineRotationComposer : CinemachineComponentBase {}
    class CinemachineSequencerCamera : CinemachineCameraManagerBase {}
    class CinemachineShotQualityEvaluator : CinemachineExtension {}
    class CinemachineSplineCart : MonoBehaviour {}
    class CinemachineSplineDolly : CinemachineComponentBase {}
    class CinemachineSplineDollyLookAtTargets : CinemachineComponentBase {}
    class CinemachineSplineRoll : MonoBehaviour {}
    class CinemachineSplineSmoother : MonoBehaviour {}
    class CinemachineThirdPersonAim : CinemachineExtension {}
    class CinemachineThirdPersonFollow : CinemachineComponentBase {}
    class CinemachineTouchInputMapper : MonoBehaviour {}
    class CinemachineVirtualCameraBase : MonoBehaviour {}
    class InputAxisControllerBase<T> : MonoBehaviour {}
}
namespace Unity.VisualScripting {
    class AnimatorMessageListener : MonoBehaviour {} class CoroutineRunner : MonoBehaviour {}
    class EventMachine<T, U> : Machine<T, U> {} class GlobalMessageListener : MonoBehaviour {}
    class LudiqBehaviour : MonoBehaviour {} class Machine<T, U> : LudiqBehaviour {}
    class MessageListener : MonoBehaviour {} class SceneVariables : MonoBehaviour {}
    class ScriptMachine : EventMachine<T, U> {} class StateMachine : EventMachine<T, U> {}
    class UnityMessageListener : MessageListener {}
    class UnityOnBecameInvisibleMessageListener : MessageListener {}
    class UnityOnBecameVisibleMessageListener : MessageListener {}
    class UnityOnBeginDragMessageListener : MessageListener {}
    class UnityOnButtonClickMessageListener : MessageListener {}
    class UnityOnCancelMessageListener : MessageListener {}
    class UnityOnCollisionEnter2DMessageListener : MessageListener {}
    class UnityOnCollisionEnterMessageListener : MessageListener {}
    class UnityOnCollisionExit2DMessageListener : MessageListener {}
    class UnityOnCollisionExitMessageListener : MessageListener {}
    class UnityOnCollisionStay2DMessageListener : MessageListener {}
    class UnityOnCollisionStayMessageListener : MessageListener {}
    class UnityOnControllerColliderHitMessageListener : MessageListener {}
    class UnityOnDeselectMessageListener : MessageListener {}
    class UnityOnDragMessageListener : MessageListener {}
    class UnityOnDropMessageListener : MessageListener {}
    class UnityOnDropdownValueChangedMessageListener : MessageListener {}
    class UnityOnEndDragMessageListener : MessageListener {}
    class UnityOnInputFieldEndEditMessageListener : MessageListener {}
    class UnityOnInputFieldValueChangedMessageListener : MessageListener {}
    class UnityOnJointBreak2DMessageListener : MessageListener {}
    class UnityOnJointBreakMessageListener : MessageListener {}
    class UnityOnMouseDownMessageListener : MessageListener {}
    class UnityOnMouseDragMessageListener : MessageListener {}
    class UnityOnMouseEnterMessageListener : MessageListener {}
    class UnityOnMouseExitMessageListener : MessageListener {}
    class UnityOnMouseOverMessageListener : MessageListener {}
    class UnityOnMouseUpAsButtonMessageListener : MessageListener {}
    class UnityOnMouseUpMessageListener : MessageListener {}
    class UnityOnMoveMessageListener : MessageListener {}
    class UnityOnParticleCollisionMessageListener : MessageListener {}
    class UnityOnPointerClickMessageListener : MessageListener {}
    class UnityOnPointerDownMessageListener : MessageListener {}
    class UnityOnPointerEnterMessageListener : MessageListener {}
    class UnityOnPointerExitMessageListener : MessageListener {}
    class UnityOnPointerUpMessageListener : MessageListener {}
    class UnityOnScrollMessageListener : MessageListener {}
    class UnityOnScrollRectValueChangedMessageListener : MessageListener {}
    class UnityOnScrollbarValueChangedMessageListener : MessageListener {}
    class UnityOnSelectMessageListener : MessageListener {}
    class UnityOnSliderValueChangedMessageListener : MessageListener {}
    class UnityOnSubmitMessageListener : MessageListener {}
    class UnityOnToggleValueChangedMessageListener : MessageListener {}
    class UnityOnTransformChildrenChangedMessageListener : MessageListener {}
    class UnityOnTransformParentChangedMessageListener : MessageListener {}
    class UnityOnTriggerEnter2DMessageListener : MessageListener {}
    class UnityOnTriggerEnterMessageListener : MessageListener {}
    class UnityOnTriggerExit2DMessageListener : MessageListener {}
    class UnityOnTriggerExitMessageListener : MessageListener {}
    class UnityOnTriggerStay2DMessageListener : MessageListener {}
    class UnityOnTriggerStayMessageListener : MessageListener {} class Variables : LudiqBehaviour {}
    class VariablesSaver : MonoBehaviour {}
}
namespace UnityEditor.XR.LegacyInputHelpers {
    class CameraOffset : MonoBehaviour {}
}
namespace UnityEngine {
    class AnchoredJoint2D : Joint2D {} class Animation : Behaviour {}
    class AnimationClip : Motion {} class Animator : Behaviour {}
    class AnimatorOverrideController : RuntimeAnimatorController {}
    class AreaEffector2D : Effector2D {} class ArticulationBody : Behaviour {}
    class AssetBundle : Object {} class AssetBundleManifest : Object {}
    class AudioBehaviour : Behaviour {} class AudioChorusFilter : Behaviour {}
    class AudioClip : UnityEngine.Audio.AudioResource {} class AudioDistortionFilter : Behaviour {}
    class AudioEchoFilter : Behaviour {} class AudioHighPassFilter : Behaviour {}
    class AudioListener : AudioBehaviour {} class AudioLowPassFilter : Behaviour {}
    class AudioReverbFilter : Behaviour {} class AudioReverbZone : Behaviour {}
    class AudioSource : AudioBehaviour {} class Avatar : Object {} class AvatarMask : Object {}
    class Behaviour : Component {} class BillboardAsset : Object {}
    class BillboardRenderer : Renderer {} class BoxCollider : Collider {}
    class BoxCollider2D : Collider2D {} class BuoyancyEffector2D : Effector2D {}
    class Camera : Behaviour {} class Canvas : Behaviour {} class CanvasGroup : Behaviour {}
    class CanvasRenderer : Component {} class CapsuleCollider : Collider {}
    class CapsuleCollider2D : Collider2D {} class CharacterController : Collider {}
    class CharacterJoint : Joint {} class CircleCollider2D : Collider2D {}
    class Cloth : Component {} class Collider : Component {} class Collider2D : Behaviour {}
    class Component : Object {} class CompositeCollider2D : Collider2D {}
    class ComputeShader : Object {} class ConfigurableJoint : Joint {}
    class ConstantForce : Behaviour {} class ConstantForce2D : PhysicsUpdateBehaviour2D {}
    class Cubemap : Texture {} class CubemapArray : Texture {}
    class CustomCollider2D : Collider2D {} class CustomRenderTexture : RenderTexture {}
    class DistanceJoint2D : AnchoredJoint2D {} class EdgeCollider2D : Collider2D {}
    class Effector2D : Behaviour {} class FailedToLoadScriptObject : Object {}
    class FixedJoint : Joint {} class FixedJoint2D : AnchoredJoint2D {} class Flare : Object {}
    class FlareLayer : Behaviour {} class Font : Object {}
    class FrictionJoint2D : AnchoredJoint2D {} class GUISkin : ScriptableObject {}
    class GameObject : Object {} class Grid : GridLayout {}
    class GridBrushBase : ScriptableObject {} class GridLayout : Behaviour {}
    class Halo : Behaviour {} class HingeJoint : Joint {} class HingeJoint2D : AnchoredJoint2D {}
    class Joint : Component {} class Joint2D : Behaviour {} class LODGroup : Component {}
    class LensFlare : Behaviour {} class Light : Behaviour {} class LightAnchor : MonoBehaviour {}
    class LightProbeGroup : Behaviour {} class LightProbeProxyVolume : Behaviour {}
    class LightProbes : Object {} class LightingSettings : Object {}
    class LightmapSettings : Object {} class LineRenderer : Renderer {}
    class LocalizationAsset : Object {} class LowerResBlitTexture : Object {}
    class Material : Object {} class Mesh : Object {} class MeshCollider : Collider {}
    class MeshFilter : Component {} class MeshRenderer : Renderer {}
    class MonoBehaviour : Behaviour {} class Motion : Object {} class MovieTexture : Texture {}
    class MultiplayerRolesData : Component {} class Object {} class OcclusionArea : Component {}
    class OcclusionPortal : Component {} class ParticleSystem : Component {}
    class ParticleSystemForceField : Behaviour {} class ParticleSystemRenderer : Renderer {}
    class PhysicMaterial : Object {} class PhysicsMaterial : Object {}
    class PhysicsMaterial2D : Object {} class PhysicsUpdateBehaviour2D : Behaviour {}
    class PlatformEffector2D : Effector2D {} class PointEffector2D : Effector2D {}
    class PolygonCollider2D : Collider2D {} class PreloadData : Object {}
    class ProceduralMaterial : Material {} class ProceduralTexture : Texture {}
    class Projector : Behaviour {} class QualitySettings : Object {}
    class RectTransform : Transform {} class ReflectionProbe : Behaviour {}
    class RelativeJoint2D : Joint2D {} class RenderSettings : Object {}
    class RenderTexture : Texture {} class Renderer : Component {} class Rigidbody : Component {}
    class Rigidbody2D : Component {} class RuntimeAnimatorController : Object {}
    class RuntimeTextSettings : UnityEngine.TextCore.Text.TextSettings {}
    class ScriptableObject : Object {} class Shader : Object {}
    class ShaderVariantCollection : Object {} class SkinnedMeshRenderer : Renderer {}
    class Skybox : Behaviour {} class SliderJoint2D : AnchoredJoint2D {}
    class SparseTexture : Texture {} class SpeedTreeWindAsset : Object {}
    class SphereCollider : Collider {} class SpringJoint : Joint {}
    class SpringJoint2D : AnchoredJoint2D {} class Sprite : Object {} class SpriteMask : Renderer {}
    class SpriteRenderer : Renderer {} class StateMachineBehaviour : ScriptableObject {}
    class StreamingController : Behaviour {} class SurfaceEffector2D : Effector2D {}
    class TargetJoint2D : Joint2D {} class Terrain : Behaviour {}
    class TerrainCollider : Collider {} class TerrainData : Object {} class TerrainLayer : Object {}
    class TextAsset : Object {} class TextMesh : Component {} class Texture : Object {}
    class Texture2D : Texture {} class Texture2DArray : Texture {} class Texture3D : Texture {}
    class TrailRenderer : Renderer {} class Transform : Component {} class Tree : Component {}
    class WebCamTexture : Texture {} class WheelCollider : Collider {}
    class WheelJoint2D : AnchoredJoint2D {} class WindZone : Component {}
}
namespace UnityEngine.AI {
    class NavMeshAgent : Behaviour {} class NavMeshData : Object {}
    class NavMeshObstacle : Behaviour {} class OffMeshLink : Behaviour {}
}
namespace UnityEngine.Animations {
    class AimConstraint : Behaviour {} class LookAtConstraint : Behaviour {}
    class ParentConstraint : Behaviour {} class PositionConstraint : Behaviour {}
    class RotationConstraint : Behaviour {} class ScaleConstraint : Behaviour {}
}
namespace UnityEngine.Audio {
    class AudioContainerElement : Object {} class AudioMixer : Object {}
    class AudioMixerGroup : Object {} class AudioMixerSnapshot : Object {}
    class AudioRandomContainer : AudioResource {} class AudioResource : Object {}
}
namespace UnityEngine.Connect {
    class UnityConnectSettings : Object {}
}
namespace UnityEngine.EventSystems {
    class BaseInput : UIBehaviour {} class BaseInputModule : UIBehaviour {}
    class BaseRaycaster : UIBehaviour {} class EventSystem : UIBehaviour {}
    class EventTrigger : MonoBehaviour {} class Physics2DRaycaster : PhysicsRaycaster {}
    class PhysicsRaycaster : BaseRaycaster {} class PointerInputModule : BaseInputModule {}
    class StandaloneInputModule : PointerInputModule {}
    class TouchInputModule : PointerInputModule {} class UIBehaviour : MonoBehaviour {}
}
namespace UnityEngine.Experimental.XR.Interaction {
    class BasePoseProvider : MonoBehaviour {}
}
namespace UnityEngine.InputSystem {
    class InputActionAsset : ScriptableObject {} class InputActionReference : ScriptableObject {}
    class PlayerInput : MonoBehaviour {} class PlayerInputManager : MonoBehaviour {}
}
namespace UnityEngine.InputSystem.EnhancedTouch {
    class TouchSimulation : MonoBehaviour {}
}
namespace UnityEngine.InputSystem.OnScreen {
    class OnScreenButton : OnScreenControl {} class OnScreenControl : MonoBehaviour {}
    class OnScreenStick : OnScreenControl {}
}
namespace UnityEngine.InputSystem.UI {
    class BaseInputOverride : UnityEngine.EventSystems.BaseInput {}
    class InputSystemUIInputModule : UnityEngine.EventSystems.BaseInputModule {}
    class MultiplayerEventSystem : UnityEngine.EventSystems.EventSystem {}
    class TrackedDeviceRaycaster : UnityEngine.EventSystems.BaseRaycaster {}
    class VirtualMouseInput : MonoBehaviour {}
}
namespace UnityEngine.InputSystem.XR {
    class TrackedPoseDriver : MonoBehaviour {}
}
namespace UnityEngine.Networking.PlayerConnection {
    class PlayerConnection : ScriptableObject {}
}
namespace UnityEngine.Playables {
    class PlayableAsset : ScriptableObject {} class PlayableDirector : Behaviour {}
}
namespace UnityEngine.ProBuilder {
    class BezierShape : MonoBehaviour {} class ColliderBehaviour : EntityBehaviour {}
    class Entity : MonoBehaviour {} class EntityBehaviour : MonoBehaviour {}
    class PolyShape : MonoBehaviour {} class ProBuilderMesh : MonoBehaviour {}
    class TriggerBehaviour : EntityBehaviour {}
}
namespace UnityEngine.ProBuilder.Shapes {
    class ProBuilderShape : MonoBehaviour {}
}
namespace UnityEngine.Rendering {
    class CameraSwitcher : MonoBehaviour {} class DebugUpdater : MonoBehaviour {}
    class FreeCamera : MonoBehaviour {} class GraphicsSettings : Object {}
    class LensFlareComponentSRP : MonoBehaviour {} class ProbeAdjustmentVolume : MonoBehaviour {}
    class ProbeVolume : MonoBehaviour {} class ProbeVolumePerSceneData : MonoBehaviour {}
    class RayTracingShader : Object {} class RenderPipelineAsset : ScriptableObject {}
    class RenderPipelineGlobalSettings : ScriptableObject {}
    class SceneRenderPipeline : MonoBehaviour {} class SortingGroup : Behaviour {}
    class Volume : MonoBehaviour {}
}
namespace UnityEngine.Rendering.PostProcessing {
    class PostProcessDebug : MonoBehaviour {} class PostProcessLayer : MonoBehaviour {}
    class PostProcessVolume : MonoBehaviour {}
}
namespace UnityEngine.Rendering.UI {
    class DebugUIHandlerBitField : DebugUIHandlerWidget {}
    class DebugUIHandlerButton : DebugUIHandlerWidget {}
    class DebugUIHandlerCanvas : MonoBehaviour {}
    class DebugUIHandlerColor : DebugUIHandlerWidget {}
    class DebugUIHandlerContainer : MonoBehaviour {}
    class DebugUIHandlerEnumField : DebugUIHandlerWidget {}
    class DebugUIHandlerEnumHistory : DebugUIHandlerEnumField {}
    class DebugUIHandlerField<T> : DebugUIHandlerWidget {}
    class DebugUIHandlerFloatField : DebugUIHandlerWidget {}
    class DebugUIHandlerFoldout : DebugUIHandlerWidget {}
    class DebugUIHandlerGroup : DebugUIHandlerWidget {}
    class DebugUIHandlerHBox : DebugUIHandlerWidget {}
    class DebugUIHandlerIndirectFloatField : DebugUIHandlerWidget {}
    class DebugUIHandlerIndirectToggle : DebugUIHandlerWidget {}
    class DebugUIHandlerIntField : DebugUIHandlerWidget {}
    class DebugUIHandlerMessageBox : DebugUIHandlerWidget {}
    class DebugUIHandlerObject : DebugUIHandlerWidget {}
    class DebugUIHandlerObjectList : DebugUIHandlerField<T> {}
    class DebugUIHandlerObjectPopupField : DebugUIHandlerField<T> {}
    class DebugUIHandlerPanel : MonoBehaviour {}
    class DebugUIHandlerPersistentCanvas : MonoBehaviour {}
    class DebugUIHandlerProgressBar : DebugUIHandlerWidget {}
    class DebugUIHandlerRenderingLayerField : DebugUIHandlerWidget {}
    class DebugUIHandlerRow : DebugUIHandlerFoldout {}
    class DebugUIHandlerToggle : DebugUIHandlerWidget {}
    class DebugUIHandlerToggleHistory : DebugUIHandlerToggle {}
    class DebugUIHandlerUIntField : DebugUIHandlerWidget {}
    class DebugUIHandlerVBox : DebugUIHandlerWidget {}
    class DebugUIHandlerValue : DebugUIHandlerWidget {}
    class DebugUIHandlerValueTuple : DebugUIHandlerWidget {}
    class DebugUIHandlerVector2 : DebugUIHandlerWidget {}
    class DebugUIHandlerVector3 : DebugUIHandlerWidget {}
    class DebugUIHandlerVector4 : DebugUIHandlerWidget {}
    class DebugUIHandlerWidget : MonoBehaviour {} class UIFoldout : UnityEngine.UI.Toggle {}
}
namespace UnityEngine.Rendering.Universal {
    class DecalProjector : MonoBehaviour {} class UniversalAdditionalCameraData : MonoBehaviour {}
    class UniversalAdditionalLightData : MonoBehaviour {}
}
namespace UnityEngine.SpatialTracking {
    class TrackedPoseDriver : MonoBehaviour {}
}
namespace UnityEngine.Splines {
    class SplineAnimate : SplineComponent {} class SplineComponent : MonoBehaviour {}
    class SplineContainer : MonoBehaviour {} class SplineExtrude : MonoBehaviour {}
    class SplineInstantiate : SplineComponent {}
}
namespace UnityEngine.TextCore.Text {
    class FontAsset : TextAsset {} class SpriteAsset : TextAsset {}
    class TextAsset : ScriptableObject {} class TextColorGradient : ScriptableObject {}
    class TextSettings : ScriptableObject {} class TextStyleSheet : ScriptableObject {}
}
namespace UnityEngine.Tilemaps {
    class GridInformation : MonoBehaviour {} class Tile : TileBase {}
    class TileBase : ScriptableObject {} class Tilemap : GridLayout {}
    class TilemapCollider2D : Collider2D {} class TilemapRenderer : Renderer {}
}
namespace UnityEngine.Timeline {
    class SignalReceiver : MonoBehaviour {}
    class TimelineAsset : UnityEngine.Playables.PlayableAsset {}
}
namespace UnityEngine.U2D {
    class CinemachinePixelPerfect : MonoBehaviour {} class Light2DBase : MonoBehaviour {}
    class PixelPerfectCamera : MonoBehaviour {} class SpriteAtlas : Object {}
    class SpriteShapeController : MonoBehaviour {} class SpriteShapeRenderer : Renderer {}
}
namespace UnityEngine.U2D.Animation {
    class Bone : MonoBehaviour {} class SpriteSkin : MonoBehaviour {}
    class SpriteSkinEntity : MonoBehaviour {}
}
namespace UnityEngine.U2D.IK {
    class CCDSolver2D : Solver2D {} class FabrikSolver2D : Solver2D {}
    class IKManager2D : MonoBehaviour {} class LimbSolver2D : Solver2D {}
    class Solver2D : MonoBehaviour {}
}
namespace UnityEngine.UI {
    class AspectRatioFitter : UnityEngine.EventSystems.UIBehaviour {}
    class BaseMeshEffect : UnityEngine.EventSystems.UIBehaviour {} class Button : Selectable {}
    class CanvasScaler : UnityEngine.EventSystems.UIBehaviour {}
    class ContentSizeFitter : UnityEngine.EventSystems.UIBehaviour {} class Dropdown : Selectable {}
    class Graphic : UnityEngine.EventSystems.UIBehaviour {}
    class GraphicRaycaster : UnityEngine.EventSystems.BaseRaycaster {}
    class GridLayoutGroup : LayoutGroup {}
    class HorizontalLayoutGroup : HorizontalOrVerticalLayoutGroup {}
    class HorizontalOrVerticalLayoutGroup : LayoutGroup {} class Image : MaskableGraphic {}
    class InputField : Selectable {} class LayoutElement : UnityEngine.EventSystems.UIBehaviour {}
    class LayoutGroup : UnityEngine.EventSystems.UIBehaviour {}
    class Mask : UnityEngine.EventSystems.UIBehaviour {} class MaskableGraphic : Graphic {}
    class Outline : Shadow {} class PositionAsUV1 : BaseMeshEffect {}
    class RawImage : MaskableGraphic {} class RectMask2D : UnityEngine.EventSystems.UIBehaviour {}
    class ScrollRect : UnityEngine.EventSystems.UIBehaviour {} class Scrollbar : Selectable {}
    class Selectable : UnityEngine.EventSystems.UIBehaviour {} class Shadow : BaseMeshEffect {}
    class Slider : Selectable {} class Text : MaskableGraphic {} class Toggle : Selectable {}
    class ToggleGroup : UnityEngine.EventSystems.UIBehaviour {}
    class VerticalLayoutGroup : HorizontalOrVerticalLayoutGroup {}
}
namespace UnityEngine.UIElements {
    class PanelEventHandler : UnityEngine.EventSystems.UIBehaviour {}
    class PanelRaycaster : UnityEngine.EventSystems.BaseRaycaster {}
    class UIDocument : MonoBehaviour {}
}
namespace UnityEngine.VFX {
    class VFXRenderer : Renderer {} class VFXSpawnerCallbacks : ScriptableObject {}
    class VisualEffect : Behaviour {} class VisualEffectAsset : VisualEffectObject {}
    class VisualEffectObject : Object {}
}
namespace UnityEngine.Video {
    class VideoClip : Object {} class VideoPlayer : Behaviour {}
}
namespace UnityEngine.XR.LegacyInputHelpers {
    class ArmModel : UnityEngine.Experimental.XR.Interaction.BasePoseProvider {}
    class SwingArmModel : ArmModel {} class TransitionArmModel : ArmModel {}
}
