//! The rules that one block must keep, given its file's tree and its project.

mod agreement;
mod block;
mod overrides;

pub(crate) use self::block::Rules;
