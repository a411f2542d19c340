//! A scanner of C# declarations. It passes over bodies and initialisers, and ends on any text.

mod binding;
mod cursor;
mod file;
mod literals;
mod members;
mod sieve;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use self::binding::class_of_file;
pub(crate) use self::file::{declarations, with_text};
pub(crate) use self::sieve::possible_names;
