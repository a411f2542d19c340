//! The rules that one block must keep, given its file's tree and its project.

mod agreement;
mod block;
mod idle;
mod listeners;
mod overrides;
mod slots;
mod strays;
mod strings;

pub(crate) use self::block::Rules;
pub(super) use self::slots::fed_slots;
pub(super) use self::strays::strays;
