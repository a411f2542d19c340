//! The pieces that declarations are made of: names, types, attributes and modifiers.

use std::sync::Arc;

use super::tokens::{Token, Tokens};
use crate::project::declarations::declared::{
    DEEPEST_TYPE, LONGEST_NAME, SavingMarks, TypeName, last_name,
};

/// The tokens of a file, one of them in view.
pub(super) struct TokenCursor<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) next: Token<'a>,
}

/// What stands before a declaration.
#[derive(Default)]
pub(super) struct Modifiers {
    pub(super) marks: SavingMarks,
    /// Those with the target `field:`.
    pub(super) field_marks: SavingMarks,
    pub(super) is_public: bool,
    pub(super) is_partial: bool,
    /// `abstract` or `static`.
    pub(super) is_abstract: bool,
    /// Whether a field with these is never saved.
    pub(super) is_transient: bool,
}

impl<'a> TokenCursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut tokens = Tokens::new(text);
        Self { next: tokens.next(), tokens }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        std::mem::replace(&mut self.next, self.tokens.next())
    }

    pub(super) fn take_if(&mut self, token: Token<'_>) -> bool {
        (self.next == token).then(|| self.take()).is_some()
    }

    pub(super) fn sign(&mut self, sign: u8) -> bool {
        self.take_if(Token::Sign(sign))
    }

    /// A name, without its `@`.
    pub(super) fn name(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.next else { return None };
        self.take();
        Some(word.strip_prefix('@').unwrap_or(word))
    }

    /// Whether the block that the cursor is in ends here.
    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.next, Token::End | Token::Sign(b'}'))
    }

    /// Passes one token, or a bracket with all that is in it. Braces have the last word, so that
    /// a stray bracket of another kind costs no more than its block.
    pub(super) fn pass(&mut self) {
        let (mut braces, mut others) = (0usize, 0usize);
        loop {
            match self.take() {
                Token::Sign(b'{') => braces += 1,
                Token::Sign(b'}') => braces = braces.saturating_sub(1),
                Token::Sign(b'(' | b'[') if braces == 0 => others += 1,
                Token::Sign(b')' | b']') if braces == 0 => others = others.saturating_sub(1),
                Token::End => return,
                _ => {}
            }
            if braces == 0 && (others == 0 || self.is_at_end()) {
                return;
            }
        }
    }

    /// Passes all before the first of these signs that is in no bracket, or the end of the block.
    pub(super) fn pass_until(&mut self, signs: &[u8]) {
        while !self.is_at_end() && !matches!(self.next, Token::Sign(it) if signs.contains(&it)) {
            self.pass();
        }
    }

    /// Passes the rest of a declaration, through its body or its semicolon.
    pub(super) fn pass_declaration(&mut self) {
        while !self.is_at_end() {
            let token = self.next;
            self.pass();
            match token {
                Token::Sign(b'{' | b';') => return,
                Token::Sign(b'=') | Token::Arrow => self.pass_until(b";"),
                _ => {}
            }
        }
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut found = Modifiers::default();
        loop {
            match self.next {
                Token::Sign(b'[') => {
                    self.attributes(&mut found);
                    continue;
                }
                Token::Word("public") => found.is_public = true,
                Token::Word("partial") => found.is_partial = true,
                Token::Word("abstract" | "static") => {
                    (found.is_abstract, found.is_transient) = (true, true)
                }
                Token::Word("const" | "readonly" | "event" | "fixed") => found.is_transient = true,
                Token::Word(
                    "private" | "protected" | "internal" | "file" | "new" | "sealed" | "virtual"
                    | "override" | "extern" | "unsafe" | "volatile" | "async" | "required" | "ref"
                    | "in" | "out" | "params" | "this" | "scoped",
                ) => {}
                _ => return found,
            }
            self.take();
        }
    }

    /// One pair of brackets, such as `[field: SerializeField, Range(0, 1)]`.
    fn attributes(&mut self, found: &mut Modifiers) {
        let mut marks = &mut found.marks;
        let mut field_marks = Some(&mut found.field_marks);
        self.take();
        while let Some(mut name) = self.name() {
            if self.sign(b':') && !self.sign(b':') {
                marks = field_marks.take_if(|_| name == "field").unwrap_or(marks);
                continue;
            }
            while self.sign(b'.') || matches!(self.next, Token::Word(_)) {
                name = self.name().unwrap_or_default();
            }
            let text = self.sign(b'(').then(|| self.first_text()).flatten();
            marks.add(name, text);
            self.pass_until(b",]");
            self.sign(b',');
        }
        self.pass_until(b"]");
        self.sign(b']');
    }

    /// Passes arguments and their closing bracket. Gives the first, if it is a string or `nameof`.
    fn first_text(&mut self) -> Option<&'a str> {
        let mut text = None;
        if self.take_if(Token::Word("oldName")) {
            self.sign(b':');
        }
        if let Token::Literal(literal) = self.next {
            self.take();
            text = Some(literal.trim_start_matches('@').trim_matches('"'));
        } else if self.take_if(Token::Word("nameof")) && self.sign(b'(') {
            while let Some(name) = self.name() {
                text = Some(name);
                self.sign(b'.');
            }
            self.pass_until(b")");
            self.sign(b')');
        }
        let is_alone = self.next == Token::Sign(b')');
        self.pass_until(b")");
        self.sign(b')');
        text.filter(|_| is_alone)
    }

    pub(super) fn type_name(&mut self) -> Option<TypeName> {
        self.type_within(DEEPEST_TYPE)
    }

    fn type_within(&mut self, levels: usize) -> Option<TypeName> {
        let mut levels = levels.checked_sub(1)?;
        let mut found = match self.next {
            Token::Sign(b'(') => {
                self.pass();
                TypeName::Other
            }
            _ => self.named_type(levels)?,
        };
        loop {
            found = match self.next {
                // On a class it is only a remark, and Unity saves no nullable number.
                Token::Sign(b'?') if !is_number(&found) => found,
                Token::Sign(b'?' | b'*') => TypeName::Other,
                Token::Sign(b'[') => {
                    levels = levels.checked_sub(1)?;
                    self.take();
                    let is_flat = self.next == Token::Sign(b']');
                    self.pass_until(b"]");
                    (!self.is_at_end()).then_some(())?;
                    if is_flat { TypeName::Array(Arc::new(found)) } else { TypeName::Other }
                }
                _ => return Some(found),
            };
            self.take();
        }
    }

    fn named_type(&mut self, levels: usize) -> Option<TypeName> {
        if let Token::Word(word) = self.next
            && let Some(name) = system_name(word)
        {
            self.take();
            return Some(TypeName::full(&format!("System.{name}")));
        }
        let (mut path, mut is_full, mut arguments) = (String::new(), false, Vec::new());
        loop {
            path += self.name().filter(|name| path.len() + name.len() <= LONGEST_NAME)?;
            if self.sign(b':') {
                self.sign(b':').then_some(())?;
                (path, is_full) = (String::new(), true);
                continue;
            }
            if self.sign(b'<') {
                arguments.clear();
                while arguments.is_empty() || self.sign(b',') {
                    arguments.push(self.type_within(levels)?);
                }
                self.sign(b'>').then_some(())?;
                path += &format!("`{}", arguments.len());
            }
            if !self.sign(b'.') {
                let (path, arguments) = (path.into(), arguments.into());
                return Some(TypeName::Named { path, is_full, arguments });
            }
            path.push('.');
        }
    }
}

fn is_number(name: &TypeName) -> bool {
    matches!(name, TypeName::Named { path, is_full: true, .. }
        if path.starts_with("System.") && last_name(path) != "String")
}

/// The type in `System` that a keyword stands for.
fn system_name(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "bool" => "Boolean",
        "byte" => "Byte",
        "sbyte" => "SByte",
        "char" => "Char",
        "short" => "Int16",
        "ushort" => "UInt16",
        "int" => "Int32",
        "uint" => "UInt32",
        "long" => "Int64",
        "ulong" => "UInt64",
        "float" => "Single",
        "double" => "Double",
        "decimal" => "Decimal",
        "string" => "String",
        "object" => "Object",
        _ => return None,
    })
}
