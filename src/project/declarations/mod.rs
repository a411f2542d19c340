//! What a file of code declares, be it C# or an assembly. Nothing here knows of other files.

pub(crate) mod assembly;
mod cache;
pub(crate) mod csharp;
mod declared;

pub(super) use self::cache::{CodeCache, is_assembly};
pub(crate) use self::declared::{ClassName, SOURCE_CLASS};
