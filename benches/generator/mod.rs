//! Seeded scenes of any size, each in a project of its own, with their answers.
//!
//! A scene is planned as a tree, and both its text and its answer are derived from the plan.
//! Neither uses the library, so the answer is independent of the parser.

// The benches, the command and the tests each use a part.
#![allow(dead_code, unused_imports)]

mod answer;
pub mod binary;
mod bodies;
mod check;
mod helpers;
mod instance;
mod names;
mod plan;
mod project;
mod recipe;
mod shape;
mod text;
mod types;

pub use self::answer::{Answer, Blocks, Tree};
pub use self::recipe::Recipe;
pub use self::shape::Shape;
