//! An instance is its source's template plus a small overlay. Nothing is copied.

mod changed_lists;
mod instance;
pub(crate) mod order;
mod overlay;
mod rearrange;
mod source;
mod template;

pub(crate) use self::changed_lists::{Attached, ChangedLists, Child};
pub(crate) use self::instance::Instance;
pub(crate) use self::overlay::{Overlay, Overlays};
pub(crate) use self::rearrange::InstanceAdditions;

pub use self::template::Prefab;
pub(crate) use self::template::{
    ComponentClass, ComponentIx, ComponentKey, ComponentRef, NodeKey, PartIx, PartOrigin,
    SourceKind, Target, TargetKind, Template, TemplateComponent, TemplateDetails, TemplateObject,
};
