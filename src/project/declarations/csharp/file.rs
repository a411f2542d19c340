//! The namespaces, `using` directives and types of a file.

use std::sync::Arc;

use super::cursor::{Modifiers, TokenCursor};
use super::tokens::Token;
use crate::files::decode;
use crate::project::declarations::declared::{
    Declarations, DeclaredType, LONGEST_NAME, TypeKind, qualified,
};

/// A file is read no further than this many types and members.
const MOST_DECLARED: usize = 1 << 18;
/// Each use of a name is held against these.
const MOST_IMPORTS: usize = 1024;
const MOST_PARAMETERS: usize = 64;

pub(super) const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "enum", "interface", "record"];

/// Gives `read` the text of a file. What is in a legacy code page becomes U+FFFD.
pub(crate) fn with_text<T>(bytes: &[u8], read: impl FnOnce(&str) -> T) -> T {
    let (bytes, _) = decode(bytes);
    read(&encoding_rs::UTF_8.decode_without_bom_handling(&bytes).0)
}

pub(crate) fn declarations(text: &str) -> Declarations {
    declarations_until(text, |_| false)
}

/// What the text declares up to the heading of the first type that `is_last` accepts.
pub(super) fn declarations_until(
    text: &str,
    is_last: impl Fn(&DeclaredType) -> bool,
) -> Declarations {
    let (found, namespace, open, members) = Default::default();
    let mut scanner =
        FileScanner { cursor: TokenCursor::new(text), found, namespace, open, members };
    while scanner.cursor.next != Token::End
        && scanner.found.types.len() + scanner.members < MOST_DECLARED
        && !scanner.found.types.last().is_some_and(&is_last)
    {
        scanner.step();
    }
    let FileScanner { mut found, open, cursor, .. } = scanner;
    found.has_other_readings |= cursor.tokens.has_left_out;
    for body in open {
        if let OpenBody::Type(at) = body {
            found.types[at].is_whole = false;
        }
    }
    found
}

struct FileScanner<'a> {
    cursor: TokenCursor<'a>,
    found: Declarations,
    namespace: Arc<str>,
    open: Vec<OpenBody>,
    /// How many fields and methods have been found.
    members: usize,
}

enum OpenBody {
    /// With the namespace around it.
    Namespace(Arc<str>),
    Type(usize),
}

impl FileScanner<'_> {
    /// Reads one declaration or the heading of one, or the brace that ends a body.
    fn step(&mut self) {
        if self.cursor.sign(b'}') {
            if let Some(OpenBody::Namespace(outer)) = self.open.pop() {
                self.namespace = outer;
            }
            return;
        }
        let owner = if let Some(&OpenBody::Type(at)) = self.open.last() { Some(at) } else { None };
        let modifiers = self.cursor.modifiers();
        let understood = match (self.cursor.next, owner) {
            (Token::Word(word), _) if TYPE_KEYWORDS.contains(&word) => {
                self.heading(modifiers, owner)
            }
            (_, Some(at)) => self.member(modifiers, at),
            (Token::Word("namespace"), None) => self.namespace(),
            (Token::Word("using" | "global"), None) => self.using(),
            _ => None,
        };
        if understood.is_none() {
            self.cursor.pass_declaration();
            owner.into_iter().for_each(|at| self.found.types[at].is_whole = false);
        }
    }

    fn member(&mut self, modifiers: Modifiers, owner: usize) -> Option<()> {
        let owner = &mut self.found.types[owner];
        let before = owner.fields.len() + owner.methods.len();
        self.cursor.member(modifiers, owner)?;
        self.members += owner.fields.len() + owner.methods.len() - before;
        Some(())
    }

    fn namespace(&mut self) -> Option<()> {
        self.cursor.take();
        let inner = qualified(&self.namespace, self.cursor.type_name()?.path()?);
        (inner.len() <= LONGEST_NAME).then_some(())?;
        let has_body = self.cursor.sign(b'{');
        (has_body || self.cursor.sign(b';')).then_some(())?;
        let outer = std::mem::replace(&mut self.namespace, inner.into());
        self.open.extend(has_body.then_some(OpenBody::Namespace(outer)));
        Some(())
    }

    fn using(&mut self) -> Option<()> {
        for keyword in ["global", "using", "static"] {
            self.cursor.take_if(Token::Word(keyword));
        }
        let first = self.cursor.type_name()?;
        match self.cursor.sign(b'=') {
            true => {
                let (alias, meant) = (first.path()?.into(), self.cursor.type_name()?);
                let earlier = self.found.aliases.insert(alias, meant.clone());
                self.found.has_other_readings |= earlier.is_some_and(|earlier| earlier != meant);
            }
            false => self.found.imports.push(first.path()?.into()),
        }
        self.found.imports.truncate(MOST_IMPORTS);
        self.cursor.sign(b';').then_some(())
    }

    fn heading(&mut self, modifiers: Modifiers, owner: Option<usize>) -> Option<()> {
        let cursor = &mut self.cursor;
        cursor.take_if(Token::Word("record"));
        let kinds = [
            ("class", TypeKind::Class),
            ("struct", TypeKind::Struct),
            ("enum", TypeKind::Enum),
            ("interface", TypeKind::Interface),
        ];
        let kind = kinds.into_iter().find(|&(keyword, _)| cursor.take_if(Token::Word(keyword)));
        let kind = kind.map_or(TypeKind::Class, |(_, kind)| kind);
        let container = owner.map_or(&*self.namespace, |at| &self.found.types[at].full_name);
        let (mut full_name, mut parameters) = (qualified(container, cursor.name()?), Vec::new());
        if cursor.sign(b'<') {
            while parameters.is_empty() || parameters.len() < MOST_PARAMETERS && cursor.sign(b',') {
                cursor.modifiers();
                parameters.push(cursor.name()?.into());
            }
            cursor.sign(b'>').then_some(())?;
            full_name += &format!("`{}", parameters.len());
        }
        (full_name.len() <= LONGEST_NAME).then_some(())?;
        if cursor.next == Token::Sign(b'(') {
            cursor.pass();
        }
        let base = if cursor.sign(b':') { Some(cursor.type_name()?) } else { None };
        cursor.pass_until(b"{;");
        match kind != TypeKind::Enum && cursor.sign(b'{') {
            true => self.open.push(OpenBody::Type(self.found.types.len())),
            false => cursor.pass_declaration(),
        }
        self.found.types.push(DeclaredType {
            full_name,
            namespace: self.namespace.clone(),
            kind,
            parameters,
            base,
            is_abstract: modifiers.is_abstract,
            is_partial: modifiers.is_partial,
            is_serializable: modifiers.marks.is_serializable,
            is_whole: true,
            ..DeclaredType::default()
        });
        Some(())
    }
}
