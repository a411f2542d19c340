//! Which of an instance's overrides shape the tree, in whichever encoding.

use super::instances::InstanceBuilder;
use super::tree_override::TreeProperty;
use crate::base::Span;
use crate::blocks::{Effect, Override, OverrideList, Parsed, Value};
use crate::unity::{Placement, Reference};

#[derive(Clone, Copy)]
pub(super) enum Property {
    Name,
    Active,
    RootOrder,
    Layer,
    Tag,
    Enabled,
    Axis(u8),
}

impl Property {
    #[inline(always)]
    pub(super) fn of(path: &[u8], details: bool) -> Option<Self> {
        match path {
            b"m_Name" => Some(Self::Name),
            b"m_IsActive" => Some(Self::Active),
            b"m_RootOrder" => Some(Self::RootOrder),
            _ if !details => None,
            b"m_Layer" => Some(Self::Layer),
            b"m_TagString" => Some(Self::Tag),
            b"m_Enabled" => Some(Self::Enabled),
            _ => Placement::axis_of(path).map(Self::Axis),
        }
    }
}

impl InstanceBuilder {
    /// Generic, so that each encoding has a copy that knows it.
    #[inline(never)]
    pub(super) fn keep<'a>(
        &mut self,
        target: Reference,
        property: Property,
        value: impl Into<Value<'a>>,
    ) -> Parsed<()> {
        let value = value.into();
        // A script may have a field of the same name and another type, which is not ours to judge.
        let number = || value.as_i64().ok();
        let kept = match property {
            Property::Name => {
                Some(TreeProperty::Name(Span::of_pushed(&mut self.values, &value.as_str()?)))
            }
            Property::Tag => {
                Some(TreeProperty::Tag(Span::of_pushed(&mut self.values, &value.as_str()?)))
            }
            Property::Active => Some(match or_zero(value, Value::as_i64) {
                Ok(on) => TreeProperty::Active(on != 0),
                Err(_) => value.as_str().map(|_| TreeProperty::ActiveAsText)?,
            }),
            Property::Axis(axis) => Some(TreeProperty::Axis(axis, or_zero(value, Value::as_f32)?)),
            Property::Enabled => number().map(|enabled| TreeProperty::Enabled(enabled != 0)),
            Property::Layer => {
                number().and_then(|layer| layer.try_into().ok()).map(TreeProperty::Layer)
            }
            Property::RootOrder => {
                number().and_then(|at| at.try_into().ok()).map(TreeProperty::RootOrder)
            }
        };
        if let Some(kept) = kept {
            self.push(target, kept);
        }
        Ok(())
    }

    /// Keeps an entry of a list of removals or additions.
    pub(super) fn keep_entry(&mut self, list: OverrideList, entry: Value<'_>) -> Parsed<()> {
        let Override { target, effect, .. } = list.parse(entry)?;
        match (effect, list) {
            (Effect::Add { index, added }, _) => {
                self.add(target, index, added, list == OverrideList::AddedGameObjects);
            }
            (_, OverrideList::RemovedComponents) => {
                self.remove(target, TreeProperty::RemoveComponent)
            }
            _ => self.remove(target, TreeProperty::RemoveObject),
        }
        Ok(())
    }
}

/// Unity reads an empty override as zero.
#[inline(always)]
fn or_zero<'a, T: Default>(
    value: Value<'a>,
    read: impl FnOnce(Value<'a>) -> Parsed<T>,
) -> Parsed<T> {
    read(value).or_else(|error| if value.is_blank() { Ok(T::default()) } else { Err(error) })
}
