//! What the block of an instance does to its source.

use std::borrow::Cow;

use super::block::Block;
use super::value::Value;
use crate::base::Result;
use crate::blocks::{self, OverrideList, Parsed, Setting};
use crate::unity::{FileId, Reference};

/// One change that a prefab instance makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Override<'a> {
    /// The GameObject or component of the source.
    pub target: Reference,
    /// What happens to it.
    pub effect: Effect<'a>,
}

/// What an [`Override`] does to its target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Effect<'a> {
    /// It sets a field.
    #[non_exhaustive]
    Set {
        /// The field, as Unity spells it: `m_Materials.Array.data[0]`.
        path: Cow<'a, str>,
        /// A scalar, which is empty if the field is a reference.
        value: Value<'a>,
        /// Null unless the field is a reference.
        object: Reference,
    },
    /// It removes the target.
    Remove,
    /// It adds a child or a component to the target.
    #[non_exhaustive]
    Add {
        /// The block that is added, in this file.
        added: FileId,
        /// Its place among the others, or `None` for the end.
        index: Option<u32>,
    },
}

impl<'a> Block<'a> {
    /// What an instance sets, then what it removes, and then what it adds. Other blocks have none.
    ///
    /// ```
    /// use sceneskim::{Input, stream::Effect};
    ///
    /// let mut blocks = Input::open("testdata/sample/Assets/Scenes/Main.unity")?.blocks()?;
    /// let mut intensities = Vec::new();
    /// while let Some(block) = blocks.next_block()? {
    ///     for found in block.overrides() {
    ///         if let Effect::Set { path, value, .. } = found?.effect && path == "m_Intensity" {
    ///             intensities.push(value.as_f32()?);
    ///         }
    ///     }
    /// }
    /// assert_eq!(intensities, [2.0]);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn overrides(&self) -> impl Iterator<Item = Result<Override<'a>>> + use<'a> {
        let site = self.0;
        let of = move |blocks::Override { target, effect, .. }| -> Parsed<_> {
            let effect = match effect {
                blocks::Effect::Set(Setting { path, value, object }) => Effect::Set {
                    path: path.as_str()?,
                    value: Value { stored: value, site },
                    object: object
                        .map(blocks::Value::as_reference)
                        .transpose()?
                        .unwrap_or_default(),
                },
                blocks::Effect::Remove => Effect::Remove,
                blocks::Effect::Add { index, added } => {
                    Effect::Add { added, index: index.try_into().ok() }
                }
            };
            Ok(Override { target, effect })
        };
        let lists = [OverrideList::Properties].into_iter();
        let lists = lists.chain(OverrideList::REMOVALS).chain(OverrideList::ADDITIONS);
        let lists =
            lists.filter(move |_| site.block.class_id() == crate::unity::class::PREFAB_INSTANCE);
        let all = lists.flat_map(move |list| site.block.overrides(list));
        all.map(move |found| found.and_then(of).map_err(|error| site.fault(error)))
    }
}
