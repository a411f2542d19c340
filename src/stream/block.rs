//! A block as users of the library see it.

use std::fmt;
use std::ops::Range;

use super::site::BlockSite;
use super::value::Value;
use crate::base::Result;
use crate::blocks::Skimmer;
use crate::unity::{FileId, Reference};

/// One serialized object: a GameObject, a component, an instance, a material and so on.
#[derive(Clone, Copy)]
pub struct Block<'a>(pub(super) BlockSite<'a>);

impl<'a> Block<'a> {
    /// The ID that references within the file use.
    #[inline(always)]
    pub fn id(&self) -> FileId {
        self.0.block.id()
    }

    /// Unity's number for the class: 1 for a GameObject, 114 for any script. Comparing this is the
    /// quickest way to choose blocks.
    #[inline(always)]
    pub fn class_id(&self) -> u32 {
        self.0.block.class_id()
    }

    /// The name of the class, which for any script is `MonoBehaviour`.
    #[inline(always)]
    pub fn class_name(&self) -> &'a str {
        self.0.block.class_name()
    }

    /// Whether it only stands in for an object inside a prefab instance.
    #[inline(always)]
    pub fn is_stripped(&self) -> bool {
        self.0.block.is_stripped()
    }

    /// The bytes of the file that it takes.
    #[inline(always)]
    pub fn span(&self) -> Range<u64> {
        self.0.offset..self.0.offset + self.bytes().len() as u64
    }

    /// The line of its header. `None` in a binary file, and during a [scan](crate::Input::scan),
    /// where other threads are still counting the lines before it.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The block as it is stored.
    #[inline(always)]
    pub fn bytes(&self) -> &'a [u8] {
        self.0.block.bytes()
    }

    /// The mapping of all fields.
    #[inline(always)]
    pub fn fields(&self) -> Value<'a> {
        Value { stored: self.0.block.fields(), site: self.0 }
    }

    /// A field by its path; see [`Value::field`].
    #[inline(always)]
    pub fn field(&self, path: &str) -> Option<Value<'a>> {
        self.fields().field(path)
    }

    /// Hands over each reference that is not null, with the path of its field. This reads all of
    /// the block, goes on after a fault, and fails with the first.
    ///
    /// ```
    /// let input = sceneskim::Input::open("testdata/sample/Assets/Prefabs/Lamp.prefab")?;
    /// let (mut blocks, mut fields) = (input.blocks()?, Vec::new());
    /// while let Some(block) = blocks.next_block()? {
    ///     block.for_each_reference(|field, to| fields.extend(to.guid.map(|_| field)))?;
    /// }
    /// assert!(fields.contains(&"m_Materials[0]".to_owned()));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn for_each_reference(&self, mut each: impl FnMut(String, Reference)) -> Result<()> {
        let mut skimmer = Skimmer::default();
        let skimmed = skimmer.read(self.0.block);
        let outcome = skimmed.for_each_reference(|used| each(used.field(), used.reference));
        outcome.map_err(|error| self.0.fault(error))
    }

    /// Parses every field, and fails with the first fault. Otherwise, a fault in a field that is
    /// never read goes unnoticed.
    pub fn validate(&self) -> Result<()> {
        Skimmer::default().validate(self.0.block).map_err(|error| self.0.fault(error))
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Block").field(&String::from_utf8_lossy(&self.0.block.text())).finish()
    }
}
