//! Changing Unity's YAML on purpose, with its structure in mind: for the fuzz targets, and for
//! users who want to try their own importers.

mod damage;
mod links;
#[cfg(feature = "internals")]
mod reshape;
mod specimen;
mod text;

pub(crate) use self::damage::{DAMAGE, Mutation};
#[cfg(feature = "internals")]
pub(crate) use self::reshape::reshape;
pub(crate) use self::specimen::Specimen;
