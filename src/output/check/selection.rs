//! The results that fit into a log which GitHub accepts.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::unity::Severity;

/// GitHub rejects a run with more results, or one of over 10 MB gzipped. The rest is a margin for
/// what the compressor still holds, the rules, and indentation.
const MOST_RESULTS: usize = 25_000;
const MOST_BYTES: usize = 8_000_000;

#[derive(Default)]
pub(super) struct ResultSelection {
    /// The first errors and the first warnings, each with its number among all.
    candidates: [Vec<(u64, Vec<u8>)>; 2],
    count: u64,
}

impl ResultSelection {
    pub(super) fn add(&mut self, severity: Severity, result: impl FnOnce() -> Vec<u8>) {
        let own = &mut self.candidates[usize::from(severity != Severity::Error)];
        own.extend((own.len() < MOST_RESULTS).then(|| (self.count, result())));
        self.count += 1;
    }

    /// The results that are kept, errors before any warning, in the order that they came. Also
    /// returns how many are left out.
    pub(super) fn finish(self) -> io::Result<(Vec<Vec<u8>>, u64)> {
        let (mut packed, mut kept) = (GzEncoder::new(Vec::new(), Compression::fast()), Vec::new());
        for (number, result) in self.candidates.into_iter().flatten().take(MOST_RESULTS) {
            packed.write_all(&result)?;
            if packed.get_ref().len() > MOST_BYTES {
                break;
            }
            kept.push((number, result));
        }
        kept.sort_unstable_by_key(|&(number, _)| number);
        let left_out = self.count - kept.len() as u64;
        Ok((kept.into_iter().map(|(_, result)| result).collect(), left_out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_that_do_not_compress_are_cut_by_their_size() {
        let (mut selection, mut random) = (ResultSelection::default(), fastrand::Rng::with_seed(1));
        let mut noise = || std::iter::repeat_with(|| random.u8(..)).take(1 << 20).collect();
        (0..9).for_each(|_| selection.add(Severity::Warning, &mut noise));
        selection.add(Severity::Error, || b"error".to_vec());
        let (kept, left_out) = selection.finish().unwrap();
        assert_eq!((kept.len(), &kept[7][..], left_out), (8, &b"error"[..], 2));
    }
}
