//! Passing over fields. They have no tags, so only their layout tells where each ends.

use super::layout::{FieldKind, Layout};
use super::schema::FileSchema;
use crate::base::sys;
use crate::unity::{Fault, Parsed};

/// The weight that any object may have, and what each of its bytes adds. Fields of no bytes would
/// otherwise let a small file stand for any amount of text.
const ALLOWANCE: u64 = 8192;
const WEIGHT_PER_BYTE: u64 = 128;

/// How many bytes ahead a pass has the memory loaded.
pub(super) const AHEAD: usize = 2048;

/// The class that ends a [`FieldKind::Chain`].
const TERMINUS: [&[u8]; 3] = [b"Terminus", b"UnityEngine.DMAT", b"FAKE_ASM"];

/// A place in the bytes of one object.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(super) schema: &'a FileSchema,
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
    weight_left: u64,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub(super) fn new(schema: &'a FileSchema, bytes: &'a [u8], at: usize) -> Self {
        Self { schema, bytes, at, weight_left: ALLOWANCE + WEIGHT_PER_BYTE * bytes.len() as u64 }
    }

    /// Passes one value.
    #[inline(always)]
    pub(crate) fn pass(&mut self, layout: &'a Layout) -> Parsed<()> {
        self.spend(layout.weight)?;
        match layout.size {
            Some(size) => _ = self.take(size as usize)?,
            None if layout.kind == FieldKind::String => _ = self.string()?,
            None => self.pass_members(layout)?,
        }
        self.end(layout);
        Ok(())
    }

    fn pass_members(&mut self, layout: &'a Layout) -> Parsed<()> {
        match (layout.kind, &*layout.children) {
            (FieldKind::Packed | FieldKind::List | FieldKind::Map(_), [item]) => {
                let count = self.count()?;
                let Some(size) = item.size.filter(|_| !item.aligns) else {
                    return (0..count).try_for_each(|_| self.pass(item));
                };
                self.take(count.saturating_mul(size as usize))?;
                self.spend(item.weight.saturating_mul(count as u64))
            }
            (FieldKind::Chain, [entry]) => loop {
                let is_last = self.is_terminus();
                self.pass(entry)?;
                if is_last {
                    return Ok(());
                }
            },
            (FieldKind::Rest, _) => self.take(self.bytes.len() - self.at).map(drop),
            (FieldKind::Managed, _) => Err(Fault::NoLayout.at(self.at)),
            (_, fields) => {
                let mut before = self.at;
                fields.iter().try_for_each(|field| {
                    let before = std::mem::replace(&mut before, self.at);
                    self.resolved(field, before)?.map_or(Ok(()), |field| self.pass(field))
                })
            }
        }
    }

    /// The layout of a field, which for a managed reference the field at `before` names. A null
    /// reference has none.
    #[inline(always)]
    pub(super) fn resolved(&self, field: &'a Layout, before: usize) -> Parsed<Option<&'a Layout>> {
        if field.kind == FieldKind::Managed { self.managed(before) } else { Ok(Some(field)) }
    }

    fn managed(&self, at: usize) -> Parsed<Option<&'a Layout>> {
        match (Self { at, ..*self }).class_names()? {
            [b"", ..] | TERMINUS => Ok(None),
            names => self.schema.managed(names).map(Some).ok_or(Fault::NoLayout.at(at)),
        }
    }

    pub(super) fn is_terminus(&self) -> bool {
        self.class_names() == Ok(TERMINUS)
    }

    fn class_names(mut self) -> Parsed<[&'a [u8]; 3]> {
        let mut name = || self.string().inspect(|_| self.align());
        Ok([name()?, name()?, name()?])
    }

    /// Hands each field of a struct to `each`, which must pass it.
    #[inline(always)]
    pub(crate) fn fields(
        &mut self,
        layout: &'a Layout,
        mut each: impl FnMut(&mut Self, &'a Layout) -> Parsed<()>,
    ) -> Parsed<()> {
        if !matches!(layout.kind, FieldKind::Struct | FieldKind::Keyed) {
            return Err(Fault::NotMapping.at(self.at));
        }
        layout.children.iter().try_for_each(|field| each(self, field))?;
        self.end(layout);
        Ok(())
    }

    /// The same for the items of a list.
    #[inline(always)]
    pub(crate) fn items(
        &mut self,
        layout: &'a Layout,
        mut each: impl FnMut(&mut Self, &'a Layout) -> Parsed<()>,
    ) -> Parsed<()> {
        let (FieldKind::List, [item]) = (layout.kind, &*layout.children) else {
            return Err(Fault::NotSequence.at(self.at));
        };
        for _ in 0..self.count()? {
            self.spend(1)?;
            each(self, item)?;
        }
        self.end(layout);
        Ok(())
    }

    /// [`Self::items`] for a list of overrides. It passes at once those whose path is not wanted,
    /// and hands over the others with what `want` made of it.
    #[inline(always)]
    pub(crate) fn settings<T>(
        &mut self,
        layout: &'a Layout,
        want: impl Fn(&[u8]) -> Option<T>,
        mut each: impl FnMut(T, [(Self, &'a Layout); 2]) -> Parsed<()>,
    ) -> Parsed<()> {
        let is_text = |field: &Layout| field.kind == FieldKind::String && field.aligns;
        let (target, value, [before, after]) = match layout.children.first().map(|it| &*it.children)
        {
            Some(
                [
                    target @ Layout { size: Some(before), .. },
                    path,
                    value,
                    Layout { size: Some(after), .. },
                ],
            ) if is_text(path) && is_text(value) => {
                (target, value, [*before as usize, *after as usize])
            }
            _ => return self.items(layout, |walk, _| Err(Fault::IncompleteOverride.at(walk.at))),
        };
        self.items(layout, |walk, _| {
            let (start, mut at) = (*walk, *walk);
            sys::prefetch(at.bytes.as_ptr().wrapping_add(at.at + AHEAD));
            at.take(before)?;
            let wanted = want(at.string()?);
            at.align();
            if let Some(wanted) = wanted {
                each(wanted, [(start, target), (at, value)])?;
            }
            at.string()?;
            at.align();
            at.take(after)?;
            walk.at = at.at;
            Ok(())
        })
    }

    /// Every sound object fills its bytes exactly.
    #[inline(always)]
    pub(crate) fn expect_end(&self) -> Parsed<()> {
        if self.at == self.bytes.len() { Ok(()) } else { Err(Fault::Misfit.at(self.at)) }
    }

    #[inline(always)]
    pub(super) fn count(&mut self) -> Parsed<usize> {
        let count = i32::from_le_bytes(self.array()?);
        count.try_into().map_err(|_| Fault::Misfit.at(self.at))
    }

    #[inline(always)]
    pub(super) fn string(&mut self) -> Parsed<&'a [u8]> {
        let len = self.count()?;
        self.take(len)
    }

    #[inline(always)]
    pub(super) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    #[inline(always)]
    pub(super) fn take(&mut self, len: usize) -> Parsed<&'a [u8]> {
        let taken = self.bytes[self.at..].get(..len).ok_or(Fault::Misfit.at(self.at))?;
        self.at += len;
        Ok(taken)
    }

    #[inline(always)]
    fn end(&mut self, layout: &Layout) {
        if layout.aligns {
            self.align();
        }
    }

    #[inline(always)]
    fn align(&mut self) {
        self.at = self.at.next_multiple_of(4).min(self.bytes.len());
    }

    #[inline(always)]
    fn spend(&mut self, weight: u64) -> Parsed<()> {
        self.weight_left =
            self.weight_left.checked_sub(weight).ok_or(Fault::Bloated.at(self.at))?;
        Ok(())
    }
}
