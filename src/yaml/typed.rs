//! Reading a value as the type that the caller expects.
//!
//! The hot readers first try the exact spelling that Unity uses, and hand anything else to their
//! `plain` twin, which goes through [`Value::shape`] and defines the answer.

use std::borrow::Cow;

use super::number::integer;
use super::scalar::has_second_field;
use super::simd::line_end;
use super::value::{Shape, Value, ValuePlace};
use crate::unity::{Fault, FileId, Guid, Reference, SyntaxError, float};

impl<'a> Value<'a> {
    /// The scalar, unfolded and unescaped.
    #[inline]
    pub fn as_str(self) -> Result<Cow<'a, str>, SyntaxError> {
        self.quick_str().map_or_else(|| self.plain_str(), |text| Ok(Cow::Borrowed(text)))
    }

    /// The scalar as an integer.
    #[inline]
    pub fn as_i64(self) -> Result<i64, SyntaxError> {
        self.quick_i64().map_or_else(|| self.plain_i64(), Ok)
    }

    /// The scalar as a boolean, which Unity writes as `0` or `1`.
    #[inline]
    pub fn as_bool(self) -> Result<bool, SyntaxError> {
        self.as_i64().map(|number| number != 0)
    }

    /// The scalar as a `float`, `Infinity`, `NaN` and bits in hexadecimal included.
    #[inline]
    pub fn as_f32(self) -> Result<f32, SyntaxError> {
        float::single(&self.numeral()?).ok_or(Fault::NotNumber.at(self.at))
    }

    /// The scalar as a `double`.
    #[inline]
    pub fn as_f64(self) -> Result<f64, SyntaxError> {
        float::double(&self.numeral()?).ok_or(Fault::NotNumber.at(self.at))
    }

    /// The first `N` numbers of a vector, quaternion or colour, in the order written.
    pub fn as_vector<const N: usize>(self) -> Result<[f32; N], SyntaxError> {
        let (mut entries, mut vector) = (self.entries()?, [0.0; N]);
        for number in &mut vector {
            *number = entries.next().ok_or(Fault::NotNumber.at(self.at))??.1.as_f32()?;
        }
        Ok(vector)
    }

    /// The value as a pointer to an object: `{fileID: 4}`, with or without a `guid`.
    #[inline]
    pub fn as_reference(self) -> Result<Reference, SyntaxError> {
        self.quick_reference().map_or_else(|| self.plain_reference(), |(found, _)| Ok(found))
    }

    /// The reference, if the value is a flow mapping that starts with one of its keys.
    #[inline]
    pub(crate) fn reference(self) -> Option<Result<Reference, SyntaxError>> {
        let start = if self.place == ValuePlace::InFlow { self.at } else { self.first_line()?.0 };
        let inner = self.text[start..].trim_ascii_start().strip_prefix(b"{")?;
        let is_reference = match inner.trim_ascii_start() {
            [b'f', b'i', b'l', b'e', b'I', b'D', b':', ..] => true,
            [b'g', b'u', b'i', b'd', b':', ..] | [b't', b'y', b'p', b'e', b':', ..] => {
                self.get("fileID").is_some()
            }
            _ => false,
        };
        is_reference.then(|| self.as_reference())
    }

    /// Hands over each reference of a list. With `keyed`, each item is a mapping whose first
    /// value is the reference, as in `m_Component`.
    #[inline(always)]
    pub(crate) fn for_each_reference(
        self,
        keyed: bool,
        mut each: impl FnMut(Reference),
    ) -> Result<(), SyntaxError> {
        match self.quick_references(keyed, &mut each) {
            Ok(()) => Ok(()),
            Err(taken) => self.plain_references(keyed, taken, &mut each),
        }
    }

    /// The start of the next line, if the line ends at `at`.
    #[inline(always)]
    fn after_break(self, at: usize) -> Option<usize> {
        match self.text.get(at) {
            Some(b'\n') => Some(at + 1),
            Some(b'\r') if self.text.get(at + 1) == Some(&b'\n') => Some(at + 2),
            _ => None,
        }
    }

    /// Whether the line at `margin` plainly starts something else, or the text ends there.
    #[inline(always)]
    fn is_followed_at(self, margin: usize) -> bool {
        let starts = |byte: u8| byte > b' ';
        match self.text.get(margin..) {
            Some([]) => self.place != ValuePlace::InFlow,
            Some([b' ', b' ', byte, ..]) if starts(*byte) => self.floor > 2,
            Some([b' ', b' ', b' ', b' ', byte, ..]) if starts(*byte) => self.floor > 4,
            Some([b' ', b' ', b' ', b' ', b' ', b' ', byte, ..]) => starts(*byte) && self.floor > 6,
            _ => false,
        }
    }

    /// The start of the next line, if the value plainly ends at `at`.
    #[inline(always)]
    pub(super) fn ends_at(self, at: usize) -> Option<usize> {
        let margin = self.after_break(at)?;
        self.is_followed_at(margin).then_some(margin)
    }

    #[inline(always)]
    pub(super) fn after(self, at: usize, expected: &[u8]) -> Option<usize> {
        self.text.get(at..)?.starts_with(expected).then_some(at + expected.len())
    }

    #[inline(always)]
    fn quick_str(self) -> Option<&'a str> {
        let start = self.after(self.at, b" ").filter(|_| self.place == ValuePlace::AfterKey)?;
        if !matches!(self.text.get(start)?, b'0'..=b'Z' | b'_'..=b'z' | b'-') {
            return None;
        }
        let end = line_end(self.text, start);
        self.ends_at(end).filter(|_| !has_second_field(&self.text[start..end]))?;
        std::str::from_utf8(self.text[start..end].trim_ascii_end()).ok()
    }

    /// [`Self::as_str`] for what is likely a number.
    #[inline(always)]
    fn numeral(self) -> Result<Cow<'a, str>, SyntaxError> {
        self.quick_numeral().map_or_else(|| self.as_str(), |text| Ok(Cow::Borrowed(text)))
    }

    #[inline(always)]
    fn quick_numeral(self) -> Option<&'a str> {
        let start = self.after(self.at, b" ")?;
        let end = self.end_of_number(start);
        let is_whole = match self.place {
            ValuePlace::InFlow => end == self.text.len(),
            _ => self.ends_at(end).is_some(),
        };
        let digits = &self.text[start..end];
        str::from_utf8(digits)
            .ok()
            .filter(|_| is_whole && digits.last().is_some_and(u8::is_ascii_digit))
    }

    /// Where the characters of a decimal number end.
    #[inline(always)]
    pub(super) fn end_of_number(self, start: usize) -> usize {
        let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'.' | b'e');
        start + self.text[start..].iter().take_while(is_part).count()
    }

    #[inline(always)]
    fn quick_i64(self) -> Option<i64> {
        let (number, end) = integer(self.text, self.after(self.at, b" ")?)?;
        self.ends_at(end).map(|_| number)
    }

    /// The reference and the start of the line after it.
    #[inline(always)]
    fn quick_reference(self) -> Option<(Reference, usize)> {
        let (id, mut at) = integer(self.text, self.after(self.at, b" {fileID: ")?)?;
        let mut guid = None;
        if self.text.get(at) != Some(&b'}') {
            at = self.after(self.after_comma(at)?, b"guid: ")?;
            guid = Some(Guid::from_hex(self.text.get(at..at + 32)?)?);
            at = self.after(self.after_comma(at + 32)?, b"type: ")?;
            at += usize::from(self.text.get(at)?.is_ascii_digit());
        }
        let next = self.ends_at(self.after(at, b"}")?)?;
        Some((Reference { file_id: FileId(id), guid }, next))
    }

    /// Passes a comma and the space or the wrap that follows it.
    #[inline(always)]
    fn after_comma(self, at: usize) -> Option<usize> {
        self.after(at, b", ").or_else(|| {
            let margin = self.after_break(self.after(at, b",")?)?;
            let indent = self.text[margin..].iter().take_while(|&&byte| byte == b' ').count();
            (indent >= self.floor).then_some(margin + indent)
        })
    }

    /// Reads a list of the first two levels as Unity writes it, or says how many items came
    /// before it strayed.
    #[inline(always)]
    fn quick_references(self, keyed: bool, each: &mut impl FnMut(Reference)) -> Result<(), usize> {
        if let Some(margin) = self.after(self.at, b" []").and_then(|at| self.ends_at(at)) {
            let has_items = self.text[margin..].trim_ascii_start().starts_with(b"-");
            return if has_items { Err(0) } else { Ok(()) };
        }
        let shallow = matches!(self.floor, 3 | 5) && self.place == ValuePlace::AfterKey;
        let mut margin = self.after_break(self.at).filter(|_| shallow).ok_or(0usize)?;
        let dash = |margin| match self.floor {
            3 => self.after(margin, b"  -"),
            _ => self.after(margin, b"    -"),
        };
        let mut taken = 0;
        while let Some(dash) = dash(margin) {
            let at = if keyed { self.after(dash, b" component:").ok_or(taken)? } else { dash };
            let reference;
            (reference, margin) = Self { at, ..self }.quick_reference().ok_or(taken)?;
            each(reference);
            taken += 1;
        }
        if self.is_followed_at(margin) { Ok(()) } else { Err(taken) }
    }

    fn plain_str(self) -> Result<Cow<'a, str>, SyntaxError> {
        match self.shape()? {
            Shape::Scalar(text) => Ok(text),
            _ => Err(Fault::NotScalar.at(self.at)),
        }
    }

    fn plain_i64(self) -> Result<i64, SyntaxError> {
        self.plain_str()?.parse().map_err(|_| Fault::NotNumber.at(self.at))
    }

    fn plain_reference(self) -> Result<Reference, SyntaxError> {
        let wrong = Fault::NotReference.at(self.at);
        let Shape::Mapping(entries) = self.shape()? else { return Err(wrong) };
        let (mut file_id, mut guid) = (None, None);
        for entry in entries {
            let (key, value) = entry?;
            match &*key {
                "fileID" => file_id = Some(value.plain_i64().map_err(|_| wrong)?),
                "guid" => guid = Some(Guid::from_hex(value.plain_str()?.as_bytes()).ok_or(wrong)?),
                _ => {}
            }
        }
        Ok(Reference { file_id: FileId(file_id.ok_or(wrong)?), guid })
    }

    /// Reads on after a fault, so that one bad item does not cost the others.
    fn plain_references(
        self,
        keyed: bool,
        skip: usize,
        each: &mut dyn FnMut(Reference),
    ) -> Result<(), SyntaxError> {
        let read = |item: Self| match keyed {
            true => {
                item.entries()?.next().ok_or(Fault::NotReference.at(item.at))??.1.plain_reference()
            }
            false => item.plain_reference(),
        };
        let outcomes = self.items()?.skip(skip).map(|item| item.and_then(read).map(&mut *each));
        outcomes.fold(Ok(()), Result::and)
    }

    /// Panics unless each reader gives what its plain twin gives.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn assert_twins_agree(self) {
        assert_eq!(self.as_str(), self.plain_str());
        assert_eq!(self.as_i64(), self.plain_i64());
        assert_eq!(self.numeral(), self.plain_str());
        for axis in ["x", "y", "z"].into_iter().filter(|_| self.floor != 1) {
            assert_eq!(self.jump_to(axis).map(Self::raw), self.get(axis).map(Self::raw));
        }
        assert_eq!(self.as_reference(), self.plain_reference());
        for keyed in [false, true] {
            let (mut quick, mut plain) = (Vec::new(), Vec::new());
            let outcome = self.for_each_reference(keyed, |found| quick.push(found));
            assert_eq!(outcome, self.plain_references(keyed, 0, &mut |found| plain.push(found)));
            assert_eq!(quick, plain);
        }
    }
}
