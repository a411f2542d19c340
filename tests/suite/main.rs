//! The integration tests, in one binary so that they are linked once.

mod blocks;
mod cases;
mod geometry;
mod support;
