//! From a script's guid to its class.

mod names;

pub(crate) use self::names::{SOURCE_CLASS, is_editor_script, is_package_script};
