//! Unity's terms, in any encoding: IDs, classes, keys, and what can be wrong with a file.

pub(crate) mod built_in;
pub(crate) mod class;
mod code;
mod diagnostic;
mod fault;
pub(crate) mod float;
mod grouper;
mod id;
pub(crate) mod keys;
pub(crate) mod line;
mod model;
mod object_id;
mod placement;
mod problem;
pub(crate) mod property_path;
mod visitor;

pub use self::code::Code;
pub use self::diagnostic::{Diagnostic, Severity};
pub use self::fault::SyntaxError;
pub(crate) use self::fault::{Fault, MAX_DEPTH, Parsed};
pub(crate) use self::grouper::Grouper;
pub use self::id::{FileId, Guid, Reference};
pub(crate) use self::model::{KnownId, ModelNode};
pub use self::object_id::ObjectId;
pub(crate) use self::placement::Placement;
pub(crate) use self::problem::{Cause, LinkKind, Problem};
pub(crate) use self::visitor::{Collection, Step, Text, Visitor};
