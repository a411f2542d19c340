//! A lock-free table from a 64-bit ID to the position of its record.
//!
//! The caller owns the records and says which ID stands at a position, so a slot needs only
//! 32 bits: the position, and above it as many bits of the hash as are left. Those bits spare
//! almost every probe a visit to a record.

use std::hash::BuildHasher;
#[cfg(not(all(sceneskim_loom, test)))]
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(all(sceneskim_loom, test))]
use loom::sync::atomic::AtomicU32;

use super::parallel::Threads;
use super::sys;

const EMPTY: u32 = u32::MAX;

/// An open-addressing table that any number of threads fill at once.
///
/// Of equal IDs the lowest position wins, whatever the order of insertion. Records must be
/// complete before the first insertion and lookups must follow the last, which is why relaxed
/// ordering is enough: a slot publishes nothing but its own value.
pub(crate) struct IdIndex {
    slots: Vec<AtomicU32>,
    position_mask: u32,
    /// Seeded at random, so that no file can be made of colliding IDs.
    hasher: foldhash::quality::RandomState,
}

impl IdIndex {
    /// A table for the positions `0..records`.
    pub(crate) fn new(records: u32, threads: Threads) -> Self {
        Self::with_slots(records, 3, threads)
    }

    /// The same with more room, so that fewer probes meet a taken slot.
    pub(crate) fn sparse(records: u32) -> Self {
        Self::with_slots(records, 1, Threads::All)
    }

    /// One slot stays empty for each `crowding` records.
    fn with_slots(records: u32, crowding: usize, threads: Threads) -> Self {
        let slots = threads
            .filled(records as usize + records as usize / crowding + 1, || AtomicU32::new(EMPTY));
        // The mask is at least `records`, above every position, so no entry equals `EMPTY`.
        let position_mask = u32::MAX.unbounded_shr(records.leading_zeros());
        Self { slots, position_mask, hasher: Default::default() }
    }

    /// Adds a record. If its ID was there already, returns the position that lost.
    #[inline]
    pub(crate) fn insert(&self, id: i64, position: u32, id_at: impl Fn(u32) -> i64) -> Option<u32> {
        let (mut at, tag) = self.home(id);
        loop {
            let slot = &self.slots[at];
            let mut held = slot.load(Relaxed);
            if held == EMPTY {
                match slot.compare_exchange(EMPTY, tag | position, Relaxed, Relaxed) {
                    Ok(_) => return None,
                    Err(winner) => held = winner,
                }
            }
            // A taken slot keeps its ID for good; only its position can fall.
            if held & !self.position_mask == tag && id_at(held & self.position_mask) == id {
                let before = slot.fetch_min(tag | position, Relaxed) & self.position_mask;
                return Some(before.max(position));
            }
            at = self.after(at);
        }
    }

    /// Adds a record whose ID is known to be new.
    #[inline]
    pub(crate) fn insert_new(&self, id: i64, position: u32) {
        self.insert(id, position, |_| !id);
    }

    /// The lowest position that has `id`.
    #[inline]
    pub(crate) fn get(&self, id: i64, id_at: impl Fn(u32) -> i64) -> Option<u32> {
        let (mut at, tag) = self.home(id);
        loop {
            let held = self.slots[at].load(Relaxed);
            if held == EMPTY {
                return None;
            }
            if held & !self.position_mask == tag && id_at(held & self.position_mask) == id {
                return Some(held & self.position_mask);
            }
            at = self.after(at);
        }
    }

    /// The position that `id` most likely has, found without touching any record.
    #[inline]
    pub(crate) fn guess(&self, id: i64) -> Option<u32> {
        self.get(id, |_| id)
    }

    /// Starts loading the slot that an insertion or lookup of `id` will need.
    #[inline]
    pub(crate) fn prefetch(&self, id: i64) {
        sys::prefetch(self.slots.as_ptr().wrapping_add(self.home(id).0));
    }

    #[inline]
    fn home(&self, id: i64) -> (usize, u32) {
        let hash = self.hasher.hash_one(id);
        let at = (u128::from(hash) * self.slots.len() as u128) >> 64;
        (at as usize, hash as u32 & !self.position_mask)
    }

    #[inline]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }
}

#[cfg(all(test, not(sceneskim_loom)))]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn the_first_of_equal_ids_wins_and_every_other_is_reported_once() {
        let id_at = |position: u32| i64::from(position % 50_000) * -(1 << 40);
        let index = IdIndex::new(200_000, Threads::All);
        let insert = |position| index.insert(id_at(position), position, id_at);
        let mut losers: Vec<u32> = (0..200_000).into_par_iter().rev().filter_map(insert).collect();
        losers.sort_unstable();
        assert!(losers.into_iter().eq(50_000..200_000));
        assert!((0..50_000).all(|position| index.get(id_at(position), id_at) == Some(position)));
        assert_eq!(index.get(1, id_at), None);
    }

    #[test]
    fn an_empty_table_finds_nothing() {
        assert_eq!(IdIndex::new(0, Threads::Own).get(0, |_| 0), None);
    }
}

#[cfg(all(test, sceneskim_loom))]
mod model {
    use loom::sync::Arc;

    use super::*;

    /// Three threads insert at once: two equal IDs, and a third that has the same home slot.
    #[test]
    fn every_interleaving_keeps_the_first_and_reports_the_other() {
        let hasher = foldhash::quality::RandomState::default();
        loom::model(move || {
            let index =
                Arc::new(IdIndex { hasher: hasher.clone(), ..IdIndex::new(3, Threads::Own) });
            let rival = (8..).find(|&id| index.home(id).0 == index.home(7).0).unwrap();
            let id_at = move |position: u32| [7, rival, 7][position as usize];
            let threads = [0, 1, 2].map(|position| {
                let index = index.clone();
                loom::thread::spawn(move || index.insert(id_at(position), position, id_at))
            });
            let losers: Vec<u32> = threads.into_iter().filter_map(|t| t.join().unwrap()).collect();
            assert_eq!(losers, [2]);
            assert_eq!((index.get(7, id_at), index.get(rival, id_at)), (Some(0), Some(1)));
        });
    }
}
