//! The methods that saved data calls: the listeners of UnityEvents, and animation events.

mod animation;
mod call;
mod effective;
mod files;
mod filter;
mod listener;
mod scan;
mod search;
mod target;
mod written;

pub use self::call::{Call, CallArgument};
pub(crate) use self::effective::{OwnOverrides, listeners_of};
#[cfg(feature = "cli")]
pub(crate) use self::files::CallEvent;
pub(crate) use self::listener::Listener;
pub(crate) use self::target::class_of_target;
pub(crate) use self::written::{overridden_listeners, saved_listeners};
