//! The fields that the hierarchy reads of each kind of object.

use crate::binary::{Layout, Object, Route};
use crate::unity::keys::{self, KeyRole};
use crate::unity::{Placement, class};

/// How an object is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    Stripped,
    GameObject,
    Transform,
    Instance,
    Roots,
    Script,
    Component,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldKey {
    Role(KeyRole),
    Name,
    Active,
    Layer,
    Tag,
    /// One of [`Placement::keys`].
    Vector(usize),
    Enabled,
    Identifier,
}

impl Reading {
    #[inline(always)]
    pub(super) fn of(object: Object<'_>) -> Self {
        match object.class_id() {
            _ if object.is_stripped() => Self::Stripped,
            class::GAME_OBJECT => Self::GameObject,
            class::TRANSFORM | class::RECT_TRANSFORM => Self::Transform,
            class::PREFAB_INSTANCE => Self::Instance,
            class::SCENE_ROOTS => Self::Roots,
            class::MONO_BEHAVIOUR => Self::Script,
            _ => Self::Component,
        }
    }

    /// That of a component ends with the last field that matters.
    pub(super) fn route(self, layout: &Layout, details: bool) -> Route<'_, FieldKey> {
        let route = Route::new(layout, |name| self.key(name, details));
        if matches!(self, Self::Script | Self::Component) { route.shortened() } else { route }
    }

    fn key(self, name: &str, details: bool) -> Option<FieldKey> {
        use KeyRole::*;
        let (class_id, roles): (_, &[_]) = match self {
            Self::Stripped => (0, &[SourceObject, Instance]),
            Self::GameObject => (class::GAME_OBJECT, &[Components]),
            Self::Transform => (class::TRANSFORM, &[Instance, Owner, Children, Parent, RootOrder]),
            Self::Roots => (class::SCENE_ROOTS, &[Roots]),
            Self::Script | Self::Component | Self::Instance => (class::MONO_BEHAVIOUR, &[Owner]),
        };
        Some(match (self, name) {
            (Self::GameObject, "m_Name") => FieldKey::Name,
            (Self::GameObject, "m_IsActive") => FieldKey::Active,
            (Self::GameObject, "m_Layer") if details => FieldKey::Layer,
            (Self::GameObject, "m_TagString") if details => FieldKey::Tag,
            (Self::Script | Self::Component, "m_Enabled") if details => FieldKey::Enabled,
            (Self::Script, "m_Script") => FieldKey::Role(Script),
            (Self::Script, "m_EditorClassIdentifier") => FieldKey::Identifier,
            _ => match keys::role(class_id, name) {
                Some(role) => roles.contains(&role).then_some(FieldKey::Role(role))?,
                None if self == Self::Transform && details => {
                    FieldKey::Vector(Placement::unknown(true).keys().find(|it| it.1 == name)?.0)
                }
                None => return None,
            },
        })
    }
}
