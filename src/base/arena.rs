//! Slices that live in a shared bump arena and keep it alive, so that a loaded scene needs no
//! lifetime.

#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

use bumpalo::Bump;

use super::parallel::lock;
use super::sys;

/// Memory for records that are freed together. Its lock is held only to reserve space.
#[derive(Clone, Default)]
pub(crate) struct Arena(Arc<Mutex<Bump>>);

impl Arena {
    /// An arena that starts with about `bytes`, on huge pages. What is not used costs no memory.
    pub(crate) fn expecting(bytes: u64) -> Self {
        let bytes = usize::try_from(bytes).unwrap_or(0).min(256 << 20);
        let bump = sys::fallible(|| Bump::try_with_capacity(bytes));
        let arena = Self(Arc::new(Mutex::new(bump.unwrap_or_default())));
        Self::advise_free(&lock(&arena.0));
        arena
    }

    fn advise_free(bump: &Bump) {
        // A bump arena fills each of its chunks from the top down.
        let (top, free) = (bump.alloc_layout(Layout::new::<u8>()), bump.chunk_capacity());
        sys::prefer_huge_pages(top.as_ptr().wrapping_sub(free), free);
    }

    /// Moves the items here. The vector keeps its capacity for the next ones.
    pub(crate) fn drain<T: Copy>(&self, items: &mut Vec<T>) -> Slab<T> {
        let slab = self.copy(items);
        items.clear();
        slab
    }

    /// [`Self::drain_str`] for bytes that are known to be UTF-8.
    pub(crate) fn drain_text(&self, text: &mut Vec<u8>) -> ArenaStr {
        let slab = self.copy(str::from_utf8(text).expect("only text was added").as_bytes());
        text.clear();
        ArenaStr(slab)
    }

    pub(crate) fn drain_str(&self, text: &mut String) -> ArenaStr {
        let slab = self.copy(text.as_bytes());
        text.clear();
        ArenaStr(slab)
    }

    pub(crate) fn copy<T: Copy>(&self, items: &[T]) -> Slab<T> {
        let start = self.reserve(Layout::for_value(items)).cast::<T>();
        // SAFETY: the space is new, aligned and large enough for `items`.
        unsafe { start.as_ptr().copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        Slab { items: NonNull::slice_from_raw_parts(start, items.len()), _arena: self.clone() }
    }

    fn reserve(&self, layout: Layout) -> NonNull<u8> {
        let bump = lock(&self.0);
        let before = bump.allocated_bytes();
        let start = bump.alloc_layout(layout);
        if bump.allocated_bytes() != before {
            Self::advise_free(&bump);
        }
        start
    }
}

/// Like `Box<[T]>`, in an [`Arena`].
pub(crate) struct Slab<T> {
    items: NonNull<[T]>,
    _arena: Arena,
}

// SAFETY: a slab is the only way to its items, as a box is, and the arena is `Send + Sync`.
unsafe impl<T: Send> Send for Slab<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Slab<T> {}

impl<T> Deref for Slab<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are initialised, and `_arena`, which is never reset, keeps them.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Slab<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and no other slab overlaps this one.
        unsafe { self.items.as_mut() }
    }
}

/// Like `Box<str>`, in an [`Arena`].
pub(crate) struct ArenaStr(Slab<u8>);

impl Deref for ArenaStr {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: the bytes were copied from a `str`, and nothing hands them out mutably.
        unsafe { std::str::from_utf8_unchecked(&self.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_outlive_the_handle_and_do_not_overlap() {
        let arena = Arena::default();
        let mut slabs: Vec<_> = (0..300u64).map(|n| arena.copy(&vec![n; n as usize])).collect();
        let text = arena.drain_str(&mut "扉".into());
        drop(arena);
        slabs.iter_mut().flat_map(|slab| slab.iter_mut()).for_each(|item| *item += 1);
        assert!(slabs.iter().zip(0..).all(|(slab, n)| **slab == vec![n + 1; n as usize]));
        assert_eq!(&*text, "扉");
    }
}
