//! The integration tests, in one binary so that they are linked once.

mod agreement;
mod binary;
mod blocks;
mod cases;
mod check;
mod diff;
mod export;
mod faults;
mod generated;
mod geometry;
mod hierarchy;
mod inspect;
mod key_order;
mod layers;
mod limits;
mod merge_leftovers;
mod mutate;
mod overwrite;
mod prefabs;
mod project;
mod queries;
mod recovery;
mod repository;
mod revisions;
mod support;
mod verdicts;
