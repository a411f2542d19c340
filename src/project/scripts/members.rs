//! Proving that a script lacks a method or a field. Whatever cannot be read proves nothing.

use std::sync::Arc;

use super::index::FoundType;
use super::lineage::Lineage;
use crate::project::declarations::{MemberNames, ObjectClass, ObjectClasses, TypeName, last_name};
use crate::project::project::Project;
use crate::unity::{FileId, Guid};

/// The classes of Unity's whose methods are known, with those that any version has had. Only such
/// as return nothing can be listeners.
#[rustfmt::skip]
const ENGINE_METHODS: &[(&str, &str)] = &[
    ("UnityEngine.Object", "set_name set_hideFlags Destroy DestroyImmediate DestroyObject \
        DontDestroyOnLoad Instantiate InstantiateAsync FindObjectOfType FindObjectsOfType \
        GetInstanceID GetEntityId GetHashCode GetType Equals ToString Finalize MarkDirty"),
    ("UnityEngine.Component", "set_tag set_active BroadcastMessage SendMessage \
        SendMessageUpwards CompareTag GetComponent GetComponents GetComponentInChildren \
        GetComponentsInChildren GetComponentInParent GetComponentsInParent TryGetComponent"),
    ("UnityEngine.Behaviour", "set_enabled"),
    ("UnityEngine.MonoBehaviour", "set_useGUILayout set_runInEditMode \
        set_allowPrefabModeInPlayMode CancelInvoke Invoke InvokeRepeating IsInvoking \
        StartCoroutine StartCoroutine_Auto StopCoroutine StopAllCoroutines print"),
    ("UnityEngine.ScriptableObject", "SetDirty CreateInstance"),
    ("UnityEngine.StateMachineBehaviour", "OnStateEnter OnStateUpdate OnStateExit OnStateMove \
        OnStateIK OnStateMachineEnter OnStateMachineExit"),
    ("UnityEngine.EventSystems.UIBehaviour", "Awake OnEnable Start OnDisable OnDestroy IsActive \
        IsDestroyed OnValidate Reset OnRectTransformDimensionsChange OnTransformParentChanged \
        OnBeforeTransformParentChanged OnDidApplyAnimationProperties OnCanvasGroupChanged \
        OnCanvasHierarchyChanged"),
];

/// What a compiler makes of getters, events and operators, which the scanner does not list.
const MADE_NAMES: [&str; 5] = ["get_", "add_", "remove_", "op_", "set_Item"];

impl Project {
    /// Whether neither the class nor any of its bases has a method of this name.
    pub(crate) fn lacks_method(&self, class: &ObjectClass, method: &str) -> bool {
        !MADE_NAMES.iter().any(|start| method.starts_with(start))
            && self.members(class).is_some_and(|all| !all.methods.contains(method))
    }

    /// Whether nothing that is saved under the top-level `key` reaches the class.
    pub(crate) fn lacks_field(&self, class: &ObjectClass, key: &str) -> bool {
        self.members(class).is_some_and(|all| !all.fields.contains(key))
    }

    /// The class of an object of the asset `guid`. The first question has `read` list them all.
    pub(crate) fn class_in_asset(
        &self,
        guid: Guid,
        id: FileId,
        read: impl FnOnce() -> ObjectClasses,
    ) -> Option<ObjectClass> {
        self.code.objects.with(guid, read, |classes| classes.get(&id).cloned())
    }

    /// `None` unless they are all known.
    fn members(&self, class: &ObjectClass) -> Option<Arc<MemberNames>> {
        class.script.guid?;
        // What follows must not wait for rayon while other threads wait for it.
        self.prepare_scripts();
        let gather = || self.gather(&self.lineage_of_script(class.script, &class.name)?);
        self.code.members.with((class.script, class.name.full_name()), gather, Clone::clone)
    }

    fn gather(&self, lineage: &Lineage) -> Option<Arc<MemberNames>> {
        lineage.names().last().filter(|&last| last == "UnityEngine.Object")?;
        let mut all = MemberNames::default();
        for class in lineage.classes() {
            if class.is_stand_in() {
                let (_, names) = ENGINE_METHODS.iter().find(|(of, _)| *of == class.full_name)?;
                all.methods.extend(names.split(' ').map(String::from));
            } else if !self.is_certain(&class) {
                return None;
            }
            all.methods.extend(class.methods.iter().map(|method| method.name.clone()));
            for field in &class.fields {
                all.fields.extend(field.former_names.iter().chain([&field.name]).cloned());
            }
        }
        Some(Arc::new(all)).filter(|_| lineage.unresolved.is_none())
    }

    /// Whether all of a class has been read, and its base can be no other. A source generator may
    /// add to any partial class.
    fn is_certain(&self, class: &FoundType) -> bool {
        let base = class.base.as_ref().and_then(TypeName::path);
        class.is_whole
            && !class.is_partial
            && !class.file.declarations.has_other_readings
            && base.is_none_or(|base| !self.is_ambiguous(last_name(base)))
    }

    /// Whether several classes have this name. Assemblies and symbols then decide which is meant.
    fn is_ambiguous(&self, name: &str) -> bool {
        // Nearly every script names one of these, which is not worth a search of the project.
        if matches!(name, "MonoBehaviour" | "ScriptableObject") {
            return false;
        }
        let (mut all, of_unity) = (self.types_anywhere(name), FoundType::of_unity(name));
        all.extend(of_unity);
        // `Pool<T>` and `Pool` are told apart where they are used.
        let arity = |it: &FoundType| it.parameters.len();
        all.sort_by_key(arity);
        all.windows(2).any(|pair| arity(&pair[0]) == arity(&pair[1]))
    }
}
