//! What a file of code declares, be it C# or an assembly. Nothing here knows of other files.

pub(crate) mod assembly;
mod cache;
pub(crate) mod csharp;
mod declared;
#[cfg(any(test, feature = "internals"))]
mod outline;

pub(super) use self::cache::{
    CodeCache, CodeFile, FilesByName, MemberNames, is_assembly, names_in,
};
pub(crate) use self::cache::{ObjectClass, ObjectClasses};
pub(crate) use self::declared::{ClassName, SOURCE_CLASS, is_interface_name, last_name};
pub(super) use self::declared::{DeclaredType, TypeKind, TypeName, container, qualified};
