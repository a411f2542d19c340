//! Records from Unity's text. Each fast path here relies on how Unity lays a block out, checks
//! that it does, and otherwise asks [`crate::blocks`].

mod instance;
mod learnt;
mod pacer;
mod pass;
mod quick;
mod quick_instance;
mod reader;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "internals"))]
mod twins;

pub(crate) use self::pass::TextPass;
pub(crate) use self::reader::needs_whole;
#[cfg(feature = "internals")]
pub(crate) use self::twins::{assert_block_readers_agree, assert_override_readers_agree};
