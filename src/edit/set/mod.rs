//! Setting fields of the objects that a query selects.
//!
//! Each file is first read for what to write where. Only when all have been is it known which
//! instances inherit the value from a prefab, and so need no override.

mod assignment;
mod habits;
mod leaves;
mod link;
mod plan;
mod run;
mod scalar;
mod text;
mod write;
