//! Users' text: comparing it, and showing it on a terminal.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The text as a keyboard gives it. Tools on macOS write `é` as `e` and an accent.
#[inline]
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Whether two names are canonically equivalent.
#[inline]
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    composed(a) == composed(b)
}

/// Escapes control characters and the marks that reorder text, so that a name cannot move the
/// cursor or forge a line.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let hidden =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// No more than `len` bytes of `text`, and `…` in place of the rest.
pub(crate) fn clipped(text: &str, len: usize) -> Cow<'_, str> {
    if text.len() <= len {
        return text.into();
    }
    let start = (0..=len).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    format!("{start}…").into()
}

/// A count with its thousands apart: `4,000`.
pub(crate) fn grouped(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count and a noun whose plural takes an s.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A name without the number that tells copies apart: `Tree (12)` and `Tree_12` give `Tree`.
pub(crate) fn stem(name: &str) -> &str {
    let (body, open) = name.strip_suffix(')').map_or((name, ""), |body| (body, "("));
    let rest = body.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = rest.strip_suffix(open).filter(|_| rest.len() < body.len());
    let stem = stem.map(|stem| stem.trim_end_matches([' ', '_', '-', '.']));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Turns offsets into lines. Asked in order, it counts each byte once.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    at: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    /// A counter for the text from `at` on, which lies on `line`.
    pub(crate) fn starting(text: &'a [u8], at: usize, line: u64) -> Self {
        Self { text, at, line }
    }

    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self::starting(text, 0, 1)
    }

    /// The line of `offset`, or of an earlier question if that reached further.
    pub(crate) fn line_of(&mut self, offset: usize) -> u64 {
        let end = offset.min(self.text.len()).max(self.at);
        self.line += memchr::memchr_iter(b'\n', &self.text[self.at..end]).count() as u64;
        self.at = end;
        self.line
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        assert_eq!([0, 999, 1000, 12_345_678].map(grouped), ["0", "999", "1,000", "12,345,678"]);
    }

    #[test]
    fn a_stem_loses_only_its_number() {
        let names = ["Tree (12)", "Tree_3", "Tree.001", "Tree ()", "Tree (old)", "Tree 2)", "12"];
        let stems = ["Tree", "Tree", "Tree", "Tree ()", "Tree (old)", "Tree 2)", "12"];
        assert_eq!(names.map(stem), stems);
    }

    #[test]
    fn escapes_only_what_a_terminal_would_obey() {
        assert_eq!(printable("Café \"扉\""), "Café \"扉\"");
        assert_eq!(printable("a\x1b[2J\n\u{202e}"), r"a\u{1b}[2J\n\u{202e}");
    }
}
