//! The words and signs of C#, without comments and preprocessor lines.
//!
//! Which symbols are defined is not known, so every branch of an `#if` counts. Where a branch
//! holds only part of a declaration or a block, the later ones would repeat that, and are left out.

use super::literals::{character_end, comment_end, line_end, string_end};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A keyword, a number, or a name with its `@`.
    Word(&'a str),
    /// A string or a character, with its quotes.
    Literal(&'a str),
    Sign(u8),
    /// `=>`
    Arrow,
    End,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    position: CodePosition,
    /// That at each `#if` which is still open.
    conditions: Vec<CodePosition>,
    /// Whether a branch has been left out that some symbols would choose.
    pub(super) has_left_out: bool,
}

/// Where the last token has left the code.
#[derive(Clone, Copy, Default, PartialEq)]
struct CodePosition {
    tokens: usize,
    /// How many brackets of any kind are open.
    depth: isize,
    is_mid_declaration: bool,
}

impl CodePosition {
    /// Whether what came since `start` is nothing, or whole declarations and attributes.
    fn is_level_with(self, start: Self) -> bool {
        self == start
            || self.depth == start.depth && !self.is_mid_declaration && !start.is_mid_declaration
    }
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (position, conditions) = Default::default();
        Self { text, at: 0, position, conditions, has_left_out: false }
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        self.pass_trivia();
        let (start, bytes) = (self.at, self.text.as_bytes());
        let Some(&byte) = bytes.get(start) else { return Token::End };
        let literal = match byte {
            b'\'' => Some(character_end(bytes, start)),
            b'"' | b'$' | b'@' => string_end(bytes, start),
            _ => None,
        };
        self.position.tokens += 1;
        self.position.is_mid_declaration = !matches!(byte, b';' | b'{' | b'}' | b']');
        if let Some(end) = literal {
            self.at = end;
            return Token::Literal(&self.text[start..end]);
        }
        if let word @ [_, ..] = first_word(&self.text[start..]).as_bytes() {
            self.at += word.len();
            return Token::Word(&self.text[start..self.at]);
        }
        self.at += 1;
        match byte {
            b'(' | b'[' | b'{' => self.position.depth += 1,
            b')' | b']' | b'}' => self.position.depth -= 1,
            b'=' if bytes.get(self.at) == Some(&b'>') => {
                self.at += 1;
                return Token::Arrow;
            }
            _ => {}
        }
        Token::Sign(byte)
    }

    fn pass_trivia(&mut self) {
        loop {
            self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_space).len();
            if self.text[self.at..].starts_with('#') {
                self.follow_directive();
            } else if let Some(end) = comment_end(self.text.as_bytes(), self.at) {
                self.at = end;
            } else {
                return;
            }
        }
    }

    /// Passes a line, and gives the name and the rest of its directive, if it has one.
    fn directive(&mut self) -> (&'a str, &'a str) {
        let start = self.text.len() - self.text[self.at..].trim_start_matches(is_space).len();
        self.at = line_end(self.text.as_bytes(), start);
        let line = self.text[start..self.at].strip_prefix('#').unwrap_or_default().trim_start();
        line.split_at(first_word(line).len())
    }

    fn follow_directive(&mut self) {
        let (mut name, mut condition) = self.directive();
        if name == "if" {
            self.conditions.push(self.position);
        }
        while matches!(name, "if" | "elif" | "else")
            && let Some(&start) = self.conditions.last()
        {
            let is_off = condition.split("//").next().is_some_and(|test| test.trim() == "false");
            if self.position.is_level_with(start) && !is_off {
                return;
            }
            self.has_left_out |= !is_off;
            (name, condition) = self.pass_branch();
        }
        if name == "endif" {
            self.conditions.pop();
        }
    }

    /// Passes text that need not be C#, and gives the directive that ends it.
    fn pass_branch(&mut self) -> (&'a str, &'a str) {
        let mut nested = 0usize;
        while self.at < self.text.len() {
            match self.directive() {
                ("if", _) => nested += 1,
                found @ ("elif" | "else" | "endif", _) if nested == 0 => return found,
                ("endif", _) => nested -= 1,
                _ => {}
            }
        }
        ("endif", "")
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The word that `text` starts with, which may be empty.
pub(super) fn first_word(text: &str) -> &str {
    let is_letter =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && !is_space(c);
    let rest = text.strip_prefix('@').unwrap_or(text).trim_start_matches(is_letter);
    &text[..text.len() - rest.len()]
}
