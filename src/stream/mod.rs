//! The blocks of any file, in text or binary, as they are written. A pipe will do, and memory holds
//! a few megabytes for each thread and the longest block, whatever the size of the file.
//!
//! [`Input::scan`](crate::Input::scan) visits them on all threads, and
//! [`Input::blocks`](crate::Input::blocks) one at a time. A [`Block`] borrows from the reader, and
//! no field is parsed until it is asked for.
//!
//! ```
//! let input = sceneskim::Input::open("testdata/sample/Assets/Scenes/Main.unity")?;
//! let mut blocks = input.blocks()?;
//! while let Some(block) = blocks.next_block()? {
//!     if let Some(mass) = block.field("m_Mass") {
//!         println!("{} &{} weighs {}", block.class_name(), block.id(), mass.as_f32()?);
//!     }
//! }
//! # Ok::<(), sceneskim::Error>(())
//! ```
//!
//! An instance is one block here, with its overrides. For the values that Unity would load, use a
//! [`FieldReader`](crate::FieldReader).

mod block;
mod overrides;
mod owned;
mod reader;
mod scan;
mod site;
mod value;

pub use self::block::Block;
pub use self::overrides::{Effect, Override};
pub use self::owned::OwnedBlock;
pub use self::reader::BlockReader;
pub use self::value::Value;
