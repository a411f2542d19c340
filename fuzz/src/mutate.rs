//! Mixing the library's mutator, which knows Unity's YAML, with the driver's, which knows bytes.

use fastrand::Rng;
use sceneskim::internals::mutate::{damaged, reshaped};

use crate::bundle::{self, GUIDS, SEPARATOR};

/// Of a hundred mutations, how many are well-formed edits and how many named damage. The rest
/// change bytes.
#[derive(Clone, Copy)]
pub struct Mix(u8, u8);

/// For the targets whose input is no YAML.
pub const BYTES: Mix = Mix(0, 0);
/// For those that are about the text.
pub const TEXT: Mix = Mix(10, 10);
/// For those that are about what lies beyond it.
pub const STRUCTURE: Mix = Mix(75, 5);

impl Mix {
    /// `None` leaves the turn to the driver.
    pub fn mutate(self, bytes: &[u8], seed: u64) -> Option<Vec<u8>> {
        let (mut random, mut files) = (Rng::with_seed(seed), bundle::files(bytes));
        let at = random.usize(..files.len());
        let changed = self.edit(&files, at, random.u64(..))?;
        files[at] = &changed;
        Some(files.join(&SEPARATOR))
    }

    /// The file `at`, changed.
    pub fn edit(self, files: &[&[u8]], at: usize, seed: u64) -> Option<Vec<u8>> {
        match (seed % 100) as u8 {
            choice if choice < self.0 => {
                let all = files.iter().copied().chain(std::iter::repeat(&b""[..]));
                reshaped(&GUIDS.iter().copied().zip(all).collect::<Vec<_>>(), at, seed)
            }
            choice if choice < self.0 + self.1 => Some(damaged(files[at], seed / 100)?.2),
            _ => None,
        }
    }
}
