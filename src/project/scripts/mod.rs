//! From a script's guid to its class.

mod names;

pub(crate) use self::names::ScriptOrigin;
