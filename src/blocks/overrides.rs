//! What a prefab instance does to its source: the lists of its `m_Modification`.

use super::block::Block;
use super::value::{Parsed, Value};
use crate::unity::{Fault, FileId, Reference};

/// The key of the mapping that holds the lists.
pub(crate) const MODIFICATION: &str = "m_Modification";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OverrideList {
    Properties,
    RemovedComponents,
    RemovedGameObjects,
    AddedGameObjects,
    AddedComponents,
}

/// One entry of any of the lists.
#[derive(Clone, Copy)]
pub(crate) struct Override<'a> {
    pub(crate) list: OverrideList,
    /// The object of the source.
    pub(crate) target: Reference,
    pub(crate) effect: Effect<'a>,
    /// Where it is written.
    pub(crate) offset: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect<'a> {
    Set(Setting<'a>),
    Remove,
    /// The block `added` goes at `index`, or last if that is negative.
    Add {
        index: i32,
        added: FileId,
    },
}

/// The field that an override sets, and its value.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) path: Value<'a>,
    pub(crate) value: Value<'a>,
    pub(crate) object: Option<Value<'a>>,
}

impl OverrideList {
    pub(crate) const REMOVALS: [Self; 2] = [Self::RemovedComponents, Self::RemovedGameObjects];
    pub(crate) const ADDITIONS: [Self; 2] = [Self::AddedGameObjects, Self::AddedComponents];

    #[inline(always)]
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Self::Properties => "m_Modifications",
            Self::RemovedComponents => "m_RemovedComponents",
            Self::RemovedGameObjects => "m_RemovedGameObjects",
            Self::AddedGameObjects => "m_AddedGameObjects",
            Self::AddedComponents => "m_AddedComponents",
        }
    }

    /// Reads one entry of this list.
    pub(crate) fn parse(self, entry: Value<'_>) -> Parsed<Override<'_>> {
        let (target, effect) = match self {
            Self::Properties => {
                Setting::parse(entry).map(|(target, set)| (target, Effect::Set(set)))?
            }
            Self::RemovedComponents | Self::RemovedGameObjects => {
                (entry.as_reference()?, Effect::Remove)
            }
            Self::AddedGameObjects | Self::AddedComponents => addition(entry)?,
        };
        let place = if let Effect::Set(setting) = effect { setting.path } else { entry };
        Ok(Override { list: self, target, effect, offset: place.offset() })
    }
}

impl<'a> Setting<'a> {
    /// Reads an entry of [`OverrideList::Properties`], and its target.
    pub(crate) fn parse(entry: Value<'a>) -> Parsed<(Reference, Self)> {
        let (mut target, mut path, mut value, mut object) = (None, None, None, None);
        for member in entry.entries()? {
            let (key, field) = member?;
            match &*key {
                // The next override has lost its first line, and with it the dash.
                "propertyPath" if path.is_some() => {
                    return Err(Fault::IncompleteOverride.at(field.offset()));
                }
                "target" => target = Some(field.as_reference()?),
                "propertyPath" => path = Some(field),
                "value" => value = Some(field),
                "objectReference" => object = Some(field),
                _ => {}
            }
        }
        match (target, path, value) {
            (Some(target), Some(path), Some(value)) => Ok((target, Self { path, value, object })),
            _ => Err(Fault::IncompleteOverride.at(entry.offset())),
        }
    }
}

fn addition(entry: Value<'_>) -> Parsed<(Reference, Effect<'_>)> {
    let (mut target, mut index, mut added) = (Reference::default(), -1, FileId::NULL);
    for member in entry.entries()? {
        let (key, value) = member?;
        match &*key {
            "targetCorrespondingSourceObject" => target = value.as_reference()?,
            "insertIndex" => index = value.as_i64()?.try_into().unwrap_or(-1),
            "addedObject" => added = value.as_reference()?.file_id,
            _ => {}
        }
    }
    Ok((target, Effect::Add { index, added }))
}

impl<'a> Block<'a> {
    /// The entries of one of an instance's lists, not yet parsed.
    pub(crate) fn override_entries(
        self,
        list: OverrideList,
    ) -> impl Iterator<Item = Parsed<Value<'a>>> {
        let found = self.field(MODIFICATION).and_then(|lists| lists.get(list.key()));
        let items = found.map(Value::items).transpose();
        let fault = items.as_ref().err().copied().map(Err);
        items.ok().flatten().into_iter().flatten().chain(fault)
    }

    /// The overrides in one of an instance's lists, in order.
    pub(crate) fn overrides(
        self,
        list: OverrideList,
    ) -> impl Iterator<Item = Parsed<Override<'a>>> {
        self.override_entries(list).map(move |entry| list.parse(entry?))
    }

    /// [`Self::overrides`] for the list that sets fields.
    pub(crate) fn settings(self) -> impl Iterator<Item = Parsed<(Reference, Setting<'a>)>> {
        self.override_entries(OverrideList::Properties).map(|entry| Setting::parse(entry?))
    }

    /// How many [`Self::settings`] there are. Where all are laid out as Unity does it, a search
    /// for their key tells.
    pub(crate) fn setting_count(self) -> usize {
        use std::sync::LazyLock;

        use memchr::memmem::Finder;

        static KEY: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("propertyPath"));
        let (text, mut count) = (self.stored_text().unwrap_or_default(), 0);
        let is_usual = |at: usize| text[..at].ends_with(b"\n      ");
        let are_usual = KEY.find_iter(text).inspect(|_| count += 1).all(is_usual);
        if are_usual && count > 0 {
            count
        } else {
            self.override_entries(OverrideList::Properties).count()
        }
    }

    /// False only if no override sets anything under the top-level `key`. This parses nothing.
    pub(crate) fn may_override(self, key: &str) -> bool {
        // Other keys may be written with escapes, and `references` goes by another name.
        let is_literal = key.bytes().all(|byte| byte.is_ascii_graphic()) && key != "references";
        !is_literal || memchr::memmem::find(self.bytes(), key.as_bytes()).is_some()
    }
}
