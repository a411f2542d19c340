//! The mutator, for the fuzz targets.

use fastrand::Rng;

use crate::mutate::{DAMAGE, Mutation, Specimen};
use crate::unity::Guid;

/// A damaged copy of `text`: the name of the damage, its line, and the bytes.
pub fn damaged(text: &[u8], seed: u64) -> Option<(&'static str, u64, Vec<u8>)> {
    let kinds: Vec<_> = DAMAGE.iter().collect();
    let Mutation { damage, splice, .. } = Specimen::new(text).damaged(&kinds, seed, 0)?;
    Some((damage.name, splice.line(text), splice.applied(text).concat()))
}

/// A well-formed edit of the file `at` of a project.
pub fn reshaped(files: &[(Guid, &[u8])], at: usize, seed: u64) -> Option<Vec<u8>> {
    let specimens: Vec<_> = files.iter().map(|&(guid, text)| (guid, Specimen::new(text))).collect();
    let mut random = Rng::with_seed(seed);
    let splice = (0..16).find_map(|_| crate::mutate::reshape(&specimens, at, &mut random))?;
    Some(splice.applied(files[at].1).concat())
}
