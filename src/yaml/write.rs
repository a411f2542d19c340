//! Spelling, quoting and folding a value as Unity does, so that its next save changes nothing.

use std::borrow::Cow;
use std::fmt::Write;

use super::member::Member;
use super::value::{Shape, Value};

/// The column at which Unity starts to look for a place to fold.
const WIDTH: usize = 80;

/// What sets the editors apart. A file keeps the habits of the one that saved it last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Habits {
    pub(crate) newline: &'static str,
    /// Whether text is quoted and folded as in YAML 1.1, which Unity 2019 no longer does.
    pub(crate) is_old: bool,
    pub(crate) wraps_braces: bool,
    /// Whether text that ends in `]` is quoted, as since Unity 2023.
    pub(crate) quotes_bracket: bool,
}

/// A value that takes no lines of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Inline<'a> {
    Text(Cow<'a, str>),
    Braces(Vec<(Cow<'a, str>, Self)>),
}

impl<'a> Inline<'a> {
    /// `None` for a list, and for what is malformed. The value must be within the limit of depth.
    pub(crate) fn of(value: Value<'a>) -> Option<Self> {
        match value.shape().ok()? {
            Shape::Scalar(text) => Some(Self::Text(text)),
            Shape::Sequence(_) => None,
            Shape::Mapping(entries) => {
                let entries =
                    entries.map(|it| it.ok().and_then(|it| Some((it.0, Self::of(it.1)?))));
                entries.collect::<Option<_>>().map(Self::Braces)
            }
        }
    }
}

impl Habits {
    /// What follows the colon or dash of `member` if it has this value.
    pub(crate) fn spell_in(self, member: &Member<'_>, value: &Inline<'_>) -> String {
        self.spell(member.column(), member.label().len(), value)
    }

    /// The same for a key or dash in `column` that takes `label` bytes, with its colon.
    pub(crate) fn spell(self, column: usize, label: usize, value: &Inline<'_>) -> String {
        let (column, indent) = (column + label, column + 2);
        let mut pen = Pen { habits: self, text: String::new(), column, indent };
        pen.push(" ");
        pen.value(value, false);
        pen.text
    }

    fn needs_quotes(self, text: &str, is_in_braces: bool) -> bool {
        let after_dash = text.strip_prefix(['-', '?']);
        text.contains('\n')
            || text.contains(": ")
            || text.ends_with([' ', ':'])
            || text.starts_with(|first| " #,[]{}&*!|>'\"%@`".contains(first))
            || after_dash.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
            || self.quotes_bracket && text.ends_with(']')
            || self.is_old
                && (text.contains(" #") || ["...", "---"].iter().any(|it| text.starts_with(it)))
            || is_in_braces && text.contains([',', '[', ']', '{', '}'])
    }
}

struct Pen {
    habits: Habits,
    text: String,
    /// How many bytes count as being on the line.
    column: usize,
    /// That of a line that goes on with the value.
    indent: usize,
}

impl Pen {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.len();
    }

    fn fold(&mut self) {
        self.text.push_str(self.habits.newline);
        self.column = 0;
        self.push(&" ".repeat(self.indent));
    }

    fn value(&mut self, value: &Inline<'_>, is_in_braces: bool) {
        let entries = match value {
            Inline::Text(text) => return self.scalar(text, is_in_braces),
            Inline::Braces(entries) => entries,
        };
        self.push("{");
        for (at, (key, inner)) in entries.iter().enumerate() {
            if at > 0 {
                self.push(",");
                match self.habits.wraps_braces && self.column > WIDTH {
                    true => self.fold(),
                    false => self.push(" "),
                }
            }
            self.push(key);
            self.push(": ");
            self.indent += 2;
            self.value(inner, true);
            self.indent -= 2;
        }
        self.push("}");
    }

    fn scalar(&mut self, text: &str, is_in_braces: bool) {
        let needs_escapes = text.contains(|c| !matches!(c, ' '..='~' | '\n'))
            || text.contains(" \n")
            || text.contains("\n ");
        let quote = match needs_escapes {
            true => "\"",
            false if self.habits.needs_quotes(text, is_in_braces) => "'",
            false => "",
        };
        self.push(quote);
        for (at, c) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            match c {
                ' ' => self.space(before, after, needs_escapes),
                _ if needs_escapes => self.escaped(c),
                '\n' => self.newline(before, after),
                '\'' if quote == "'" => self.push("''"),
                _ => self.push(&text[at..=at]),
            }
        }
        self.push(quote);
    }

    fn space(&mut self, before: &str, after: &str, has_escapes: bool) {
        let is_run = after.starts_with(' ');
        let folds = match self.habits.is_old {
            _ if before.is_empty() || after.is_empty() => false,
            true => self.column > WIDTH && !before.ends_with(' ') && (has_escapes || !is_run),
            false => self.column >= WIDTH && !is_run,
        };
        if !folds {
            return self.push(" ");
        }
        self.fold();
        if is_run {
            self.push("\\");
        }
    }

    /// In single quotes a run of newlines takes one line break more, since a lone one is a fold.
    fn newline(&mut self, before: &str, after: &str) {
        for _ in 0..if before.ends_with('\n') { 1 } else { 2 } {
            self.text.push_str(self.habits.newline);
            self.column = if self.habits.is_old { 0 } else { self.column + 1 };
        }
        if !after.is_empty() && !after.starts_with('\n') {
            self.push(&" ".repeat(self.indent));
        }
    }

    fn escaped(&mut self, c: char) {
        let (len, code) = (self.text.len(), u32::from(c));
        _ = match c {
            '\n' => write!(self.text, "\\n"),
            '\r' => write!(self.text, "\\r"),
            '\t' => write!(self.text, "\\t"),
            '"' | '\\' => write!(self.text, "\\{c}"),
            ' '..='~' => write!(self.text, "{c}"),
            ..='\u{ff}' => write!(self.text, "\\x{code:02X}"),
            ..='\u{ffff}' => write!(self.text, "\\u{code:04X}"),
            _ => write!(self.text, "\\U{code:08X}"),
        };
        self.column += self.text.len() - len;
    }
}
