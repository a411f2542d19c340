//! The integration tests, in one binary so that they are linked once.

mod blocks;
mod cases;
mod export;
mod generated;
mod geometry;
mod hierarchy;
mod prefabs;
mod project;
mod support;
