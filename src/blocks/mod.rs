//! Blocks, fields, references and overrides, whatever the encoding. Everything above the engine
//! reads a file through these.

pub(crate) mod references;
mod scan;

pub(crate) use self::scan::{BlockScan, ScanBatch, ScannedBlock};
