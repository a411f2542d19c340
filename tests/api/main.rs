//! A program that uses every item, signature and trait of the release at commit `b6d5584`.
//!
//! Compiling it is the test. Add to it when an item is released, and change nothing that is there.

#![allow(dead_code, reason = "nothing has to run")]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Compiles only if the type has the traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn holds<T: $($traits)+>() {}
            holds::<$type>()
        };
    };
}

mod calls;
mod check;
mod edit;
mod export;
mod geometry;
mod geometry_flags;
mod hierarchy;
mod project;
mod refs;
mod review;
mod root;
mod stream;
mod yaml;

/// The traits that a type has unasked, and can lose through a private field.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

fn main() {}
