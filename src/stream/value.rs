//! A field's value, as users of the library see it.

use std::borrow::Cow;
use std::fmt;

use super::site::BlockSite;
use crate::base::Result;
use crate::blocks::{self, Parsed};
use crate::unity::Reference;

/// A value that has not been parsed yet.
///
/// Text carries no types: `m_Name: 007` is a string, and a boolean is `0` or `1`. The caller says
/// what it expects, and gets an error with the file and the line if the value is something else.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) stored: blocks::Value<'a>,
    pub(super) site: BlockSite<'a>,
}

impl<'a> Value<'a> {
    /// Follows a path such as `m_LocalPosition.x` or `m_Materials[0]`. Unity's own spelling of an
    /// item, `m_Materials.Array.data[0]`, works too.
    #[inline(always)]
    pub fn field(self, path: &str) -> Option<Self> {
        self.stored.jump_along(path).map(|stored| Self { stored, ..self })
    }

    /// The keys and values of a mapping, in the order written. A key may repeat.
    pub fn entries(self) -> Result<impl Iterator<Item = Result<(Cow<'a, str>, Self)>>> {
        let entry = move |(key, stored)| (key, Self { stored, ..self });
        Ok(self.told(self.stored.entries())?.map(move |it| self.told(it).map(entry)))
    }

    /// The items of a list. Unity packs a list of integers, enums or flags into one string of hex
    /// digits, which only `deserialize` takes apart.
    pub fn items(self) -> Result<impl Iterator<Item = Result<Self>>> {
        let item = move |stored| Self { stored, ..self };
        Ok(self.told(self.stored.items())?.map(move |it| self.told(it).map(item)))
    }

    /// The scalar. It is copied only to unfold or unescape it.
    #[inline(always)]
    pub fn as_str(self) -> Result<Cow<'a, str>> {
        self.told(self.stored.as_str())
    }

    /// The scalar as an integer.
    #[inline(always)]
    pub fn as_i64(self) -> Result<i64> {
        self.told(self.stored.as_i64())
    }

    /// The scalar as a boolean, which Unity writes as `0` or `1`.
    #[inline(always)]
    pub fn as_bool(self) -> Result<bool> {
        self.as_i64().map(|number| number != 0)
    }

    /// The scalar as a `float`, `Infinity` and `NaN` included.
    #[inline(always)]
    pub fn as_f32(self) -> Result<f32> {
        self.told(self.stored.as_f32())
    }

    /// The scalar as a `double`.
    #[inline(always)]
    pub fn as_f64(self) -> Result<f64> {
        self.told(self.stored.as_f64())
    }

    /// The first `N` numbers of a vector, quaternion or colour.
    ///
    /// ```
    /// let text = "--- !u!4 &1\nTransform:\n  m_LocalPosition: {x: 0, y: 2.5, z: -1}\n";
    /// let mut blocks = sceneskim::Input::from_bytes("Lamp.prefab", text).blocks()?;
    /// let position = blocks.next_block()?.unwrap().field("m_LocalPosition").unwrap();
    /// assert_eq!(position.as_vector()?, [0.0, 2.5, -1.0]);
    ///
    /// let error = position.as_vector::<4>().unwrap_err();
    /// assert!(error.to_string().starts_with("Lamp.prefab:3: expected a number"));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn as_vector<const N: usize>(self) -> Result<[f32; N]> {
        self.told(self.stored.as_vector())
    }

    /// The value as a pointer to an object: `{fileID: 4}`, with or without a `guid`.
    #[inline(always)]
    pub fn as_reference(self) -> Result<Reference> {
        self.told(self.stored.as_reference())
    }

    /// Reads it into a type of your own, which may borrow its strings from the block.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Spawner<'a> {
    ///     title: &'a str,
    ///     offset: [f32; 3],
    ///     counts: Vec<i32>,
    ///     enemy: Option<sceneskim::Reference>,
    /// }
    ///
    /// let text = "--- !u!114 &1\nMonoBehaviour:\n  title: Gate\n  offset: {x: 0, y: 2, z: 0}\n  \
    ///     counts: 0300000005000000\n  enemy: {fileID: 0}\n";
    /// let mut blocks = sceneskim::Input::from_bytes("Gate.asset", text).blocks()?;
    /// let spawner: Spawner = blocks.next_block()?.unwrap().fields().deserialize()?;
    /// assert_eq!((spawner.title, spawner.offset), ("Gate", [0.0, 2.0, 0.0]));
    /// assert_eq!((spawner.counts, spawner.enemy), (vec![3, 5], None));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    ///
    #[doc = include_str!("../typed/types.md")]
    #[cfg(feature = "serde")]
    pub fn deserialize<T: serde::Deserialize<'a>>(self) -> Result<T> {
        let read = crate::typed::read(self.stored);
        read.map_err(|(error, at)| self.site.blame(error, at.unwrap_or(self.stored.offset())))
    }

    #[inline(always)]
    fn told<T>(self, parsed: Parsed<T>) -> Result<T> {
        parsed.map_err(|error| self.site.fault(error))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stored.as_str() {
            Ok(text) => f.debug_tuple("Value").field(&text).finish(),
            Err(_) => f.debug_tuple("Value").finish_non_exhaustive(),
        }
    }
}
