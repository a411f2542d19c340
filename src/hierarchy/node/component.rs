//! The components of a node, and the two kinds of modification that an instance reports.

use std::sync::Arc;
use std::{fmt, slice};

use super::node::Node;
use crate::base::{Ix, IxRange};
use crate::hierarchy::prefab::{
    ComponentClass, ComponentKey, ComponentRef, Instance, PartIx, Target, TargetKind,
    TemplateComponent,
};
use crate::records::{BlockIx, ClassIx, ListedComponents, Role, TreeOverride, TreeProperty};
use crate::unity::{FileId, Guid, ObjectId};

/// Up to this many components are searched anew each time. Beyond, the node gets an index.
const FEW_COMPONENTS: usize = 16;

/// A component of a [`Node`].
#[derive(Clone, Copy)]
pub struct Component<'s> {
    pub(super) node: Node<'s>,
    /// The part of the node's instance that it is on.
    pub(super) part: Option<PartIx>,
    pub(super) component_ref: ComponentRef,
    class: &'s Arc<ComponentClass>,
}

/// An instance's override of `m_IsActive`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveOverride {
    /// The object's ID in the source.
    pub target: FileId,
    /// From the instance's root (`""`) to the object. `None` if the target is stale or unknown.
    pub path: Option<String>,
    /// The value that is set.
    pub active: bool,
}

/// A component that an instance removes from its source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RemovedComponent<'s> {
    /// The component's ID in the source.
    pub target: FileId,
    /// From the instance's root (`""`) to its object. `None` if the target is stale or unknown.
    pub path: Option<String>,
    /// The component's name, if the target is known.
    pub component: Option<&'s str>,
}

enum ComponentRun<'s> {
    Listed(ListedComponents<'s>),
    Template(IxRange<TemplateComponent>),
    Changed(slice::Iter<'s, ComponentRef>),
    Added(slice::Iter<'s, (Option<PartIx>, ComponentRef)>),
}

impl<'s> Node<'s> {
    /// The components in Unity's order. Those of a collapsed instance are all that the file
    /// adds anywhere inside it.
    #[inline(always)]
    pub fn components(self) -> impl Iterator<Item = Component<'s>> + use<'s> {
        let instance = self.in_instance();
        let of_source = instance.map_or(&[][..], |(instance, _)| &instance.template().components);
        let mut run = match instance {
            None => ComponentRun::Listed(self.own_record().components()),
            Some((instance, _)) if self.part.is_none() => ComponentRun::Added(
                instance
                    .changed_lists()
                    .map(|changed_lists| changed_lists.added.iter())
                    .unwrap_or_default(),
            ),
            Some((instance, part)) => {
                match instance
                    .changed_lists()
                    .and_then(|changed_lists| changed_lists.components(part))
                {
                    Some(components) => ComponentRun::Changed(components.iter()),
                    None => {
                        ComponentRun::Template(instance.template().part(part).components.clone())
                    }
                }
            }
        };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (part, component_ref) = match &mut run {
                    ComponentRun::Listed(listed) => {
                        let (block, class) = listed.next()?;
                        (None, ComponentRef::Own { block, class })
                    }
                    ComponentRun::Template(indexes) => {
                        (self.part, ComponentRef::Source(indexes.next()?))
                    }
                    ComponentRun::Changed(components) => (self.part, *components.next()?),
                    ComponentRun::Added(added) => *added.next()?,
                };
                let class = match component_ref {
                    ComponentRef::Own { class, .. } => &self.tree.classes[class.at()],
                    ComponentRef::Source(at) => &of_source[at].class,
                };
                Some(Component { node: self, part, component_ref, class })
            },
        )
    }

    /// The one of its [components](Self::components) that has this key.
    pub(super) fn component(self, key: ComponentKey) -> Option<Component<'s>> {
        if let (ComponentKey::Source(at), Some((instance, part))) = (key, self.in_instance())
            && instance.changed_lists().and_then(|lists| lists.components(part)).is_none()
        {
            let is_there = instance.template().part(part).components.range().contains(&at.at());
            return is_there.then(|| self.holding(self.part, ComponentRef::Source(at)));
        }
        let mut components = self.components();
        let mut first = components.by_ref().take(FEW_COMPONENTS);
        first.find(|found| found.component_ref.key() == key).or_else(|| {
            components.next()?;
            let all = self.components().map(|found| (found.part, found.component_ref));
            let index = || all.map(|found| (found.1.key(), found)).collect();
            let found =
                self.tree.lookups.components.with(self.key(), index, |all| all.get(&key).copied());
            found.map(|(part, component_ref)| self.holding(part, component_ref))
        })
    }

    pub(super) fn holding(
        self,
        part: Option<PartIx>,
        component_ref: ComponentRef,
    ) -> Component<'s> {
        let class = match component_ref {
            ComponentRef::Own { class, .. } => &self.tree.classes[class.at()],
            ComponentRef::Source(at) => &self.source_components()[at].class,
        };
        Component { node: self, part, component_ref, class }
    }

    #[inline(always)]
    fn source_components(self) -> &'s [TemplateComponent] {
        self.in_instance().map_or(&[], |(instance, _)| &instance.template().components)
    }

    /// The `m_IsActive` overrides, in file order, if this is an instance of the scene's file.
    pub fn active_overrides(self) -> impl Iterator<Item = ActiveOverride> + use<'s> {
        self.active_targets().map(|(target, object, active)| ActiveOverride {
            target,
            path: object.map(Node::path_in_instance),
            active,
        })
    }

    /// The removed components, in file order, if this is an instance of the scene's file.
    pub fn removed_components(self) -> impl Iterator<Item = RemovedComponent<'s>> + use<'s> {
        let removals = self
            .own_changes()
            .filter(|(_, change)| change.property() == TreeProperty::RemoveComponent);
        removals.map(move |(instance, change)| {
            let found = instance.locate(change).filter(|target| instance.has(target.part));
            let found = found.and_then(|target| Some((target.part, target.component()?)));
            RemovedComponent {
                target: change.target,
                path: found.map(|(part, _)| self.at_part(part).path_in_instance()),
                component: found.map(|(_, at)| &*instance.template().components[at].class.name),
            }
        })
    }

    /// [`Self::active_overrides`] with the objects in place of their paths.
    #[inline]
    pub(crate) fn active_targets(
        self,
    ) -> impl Iterator<Item = (FileId, Option<Self>, bool)> + use<'s> {
        self.own_changes().filter_map(move |(instance, change)| {
            let TreeProperty::Active(active) = change.property() else { return None };
            let object = match instance.locate(change) {
                Some(Target { part, what: TargetKind::Object }) if instance.has(part) => {
                    Some(self.at_part(part))
                }
                // A script's own field of that name.
                Some(Target { what: TargetKind::Component(_), .. }) => return None,
                _ => None,
            };
            Some((change.target, object, active))
        })
    }

    /// Lists in `reported` the changes behind [`Self::active_overrides`] and
    /// [`Self::removed_components`]. Returns whether those and the source settle both answers.
    #[inline(always)]
    pub(crate) fn reported_changes(self, reported: &mut Vec<TreeOverride>) -> bool {
        let Some((instance, _)) = self.in_instance().filter(|_| !self.is_inner()) else {
            return false;
        };
        reported.clear();
        reported.extend(instance.changes().iter().filter(|change| {
            matches!(change.property(), TreeProperty::Active(_) | TreeProperty::RemoveComponent)
        }));
        reported.is_empty() || instance.keeps_paths()
    }

    #[inline]
    fn own_changes(self) -> impl Iterator<Item = (Instance<'s>, &'s TreeOverride)> + use<'s> {
        let instance =
            self.in_instance().filter(|&(_, part)| part == Ix::FIRST).map(|(instance, _)| instance);
        let changes = instance.map(Instance::changes).unwrap_or_default();
        changes.iter().filter_map(move |change| Some((instance?, change)))
    }
}

impl<'s> Component<'s> {
    /// The class name, or for a script the name of its class. A script that cannot be found is
    /// `MonoBehaviour:<guid>`, and a null one is `MonoBehaviour`.
    #[inline(always)]
    pub fn name(self) -> &'s str {
        &self.class().name
    }

    /// The namespace of a script's class. `None` if it has none or that is not known, and for a
    /// built-in class.
    pub fn namespace(self) -> Option<&'s str> {
        self.class().namespace.as_deref()
    }

    /// What users call it: its name, and that of its script's file if that differs.
    #[inline]
    pub(crate) fn names(self) -> impl Iterator<Item = &'s str> {
        [self.name()].into_iter().chain(self.class().file_stem.as_deref())
    }

    /// Unity's number for the class: 114 for any script.
    pub fn class_id(self) -> u32 {
        self.class().class_id
    }

    /// For a script, the guid of its file or assembly.
    pub fn script_guid(self) -> Option<Guid> {
        self.class().script.guid
    }

    /// The ID, which is unique within the scene.
    #[inline]
    pub fn id(self) -> ObjectId {
        match self.component_ref {
            ComponentRef::Own { block, .. } => self.node.tree.blocks.id(block).into(),
            ComponentRef::Source(at) => {
                let in_source = Some(self.instance().template().components[at].id);
                ObjectId { file_id: self.instance().id(), in_source }
            }
        }
    }

    /// `m_Enabled` after overrides, and true for a class that has no such flag. `None` without
    /// [details](crate::Loader::details).
    #[inline]
    pub fn is_enabled(self) -> Option<bool> {
        self.node.tree.options.details.then(|| match self.component_ref {
            ComponentRef::Source(at) => self.instance().is_enabled(at),
            ComponentRef::Own { block, .. } => !matches!(
                self.node.tree.blocks.get(block).1.role(),
                Role::Component { enabled: false, .. }
            ),
        })
    }

    /// The node that lists this component.
    pub fn node(self) -> Node<'s> {
        self.node
    }

    /// Inside an instance, the path from the instance's root (`""`) to the component's object,
    /// if that is known.
    pub fn path_in_instance(self) -> Option<String> {
        let part = self.part.filter(|&part| !self.instance().template().part(part).unreadable)?;
        Some(self.node.at_part(part).path_in_instance())
    }

    /// The number of its block, if the scene's own file holds it.
    pub(crate) fn block(self) -> Option<BlockIx> {
        if let ComponentRef::Own { block, .. } = self.component_ref { Some(block) } else { None }
    }

    /// The number of its class, if the scene's own file holds it.
    #[inline(always)]
    pub(crate) fn own_class(self) -> Option<ClassIx> {
        if let ComponentRef::Own { class, .. } = self.component_ref { Some(class) } else { None }
    }

    #[inline(always)]
    pub(crate) fn class(self) -> &'s Arc<ComponentClass> {
        self.class
    }

    /// Equal for components of one class from one file, for as long as the scene lives.
    pub(crate) fn class_key(self) -> usize {
        Arc::as_ptr(self.class).addr()
    }

    /// Only for a component inside an instance.
    #[inline(always)]
    pub(super) fn instance(self) -> Instance<'s> {
        self.node.in_instance().expect("the component is from a source").0
    }
}

impl fmt::Debug for Component<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Component({} {:?})", self.id(), self.name())
    }
}
