//! The fields, properties and methods of a type.

use super::cursor::{Modifiers, TokenCursor};
use super::tokens::Token;
use crate::project::declarations::declared::{
    DeclaredField, DeclaredMethod, DeclaredType, TypeName,
};

const MOST_DECLARATORS: usize = 4096;

impl<'a> TokenCursor<'a> {
    /// Adds the member that follows its `modifiers` to its `owner`. With `None`, it was not
    /// understood, and the cursor is still inside it.
    pub(super) fn member(&mut self, modifiers: Modifiers, owner: &mut DeclaredType) -> Option<()> {
        let is_special = |token| {
            matches!(token, Token::Word("delegate" | "implicit" | "explicit" | "operator" | "this"))
        };
        if is_special(self.next) || matches!(self.next, Token::Sign(b'~' | b';' | b'{')) {
            self.pass_declaration();
            return Some(());
        }
        let of_type = self.type_name()?;
        // A constructor has no name after its type.
        if is_special(self.next) || self.next == Token::Sign(b'(') {
            self.pass_operator();
            return Some(());
        }
        let name = self.name()?;
        if self.sign(b'<') {
            self.pass_until(b"(.{;");
        }
        match self.next {
            Token::Sign(b'(') => {
                let parameters = self.parameters()?;
                owner.methods.push(DeclaredMethod { name: name.into(), parameters });
                self.pass_declaration();
            }
            Token::Sign(b'{') => self.property(modifiers, of_type, name, owner),
            Token::Sign(b'=' | b',' | b';') => {
                let Modifiers { marks, is_public, is_transient, .. } = modifiers;
                let names = self.declarators(name)?;
                let field = marks.field(String::new(), of_type, is_public);
                if let Some(field) = field.filter(|_| !is_transient) {
                    let named = |name: &str| DeclaredField { name: name.into(), ..field.clone() };
                    owner.fields.extend(names.into_iter().map(named));
                }
            }
            // A computed property, a fixed buffer, or a member that only its interface reaches.
            Token::Arrow | Token::Sign(b'[' | b'.' | b':') => self.pass_declaration(),
            _ => return None,
        }
        Some(())
    }

    /// The `=` of `operator ==` starts no initialiser.
    fn pass_operator(&mut self) {
        self.pass_until(b"([{;");
        self.pass_declaration();
    }

    fn parameters(&mut self) -> Option<Vec<TypeName>> {
        let mut types = Vec::new();
        self.take();
        while !self.sign(b')') {
            self.modifiers();
            types.push(self.type_name()?);
            // A default such as `default(Pair<A, B>)` has its commas in brackets.
            self.pass_until(b",)");
            self.sign(b',');
        }
        Some(types)
    }

    fn property(
        &mut self,
        modifiers: Modifiers,
        of_type: TypeName,
        name: &str,
        owner: &mut DeclaredType,
    ) {
        let mut is_writable = false;
        self.take();
        while !self.is_at_end() {
            self.modifiers();
            is_writable |= self.next == Token::Word("set");
            self.pass_declaration();
        }
        self.take();
        if self.next == Token::Sign(b'=') {
            self.pass_declaration();
        }
        if is_writable {
            let parameters = vec![of_type.clone()];
            owner.methods.push(DeclaredMethod { name: format!("set_{name}"), parameters });
            let field =
                modifiers.field_marks.field(format!("<{name}>k__BackingField"), of_type, false);
            owner.fields.extend(field.filter(|_| !modifiers.is_transient));
        }
    }

    /// The names in `a = 1, b, c;`. A name between two commas may instead be an argument of a
    /// type, as in `new Table<A, B, C>()`, which the `>` after it shows.
    fn declarators(&mut self, first: &'a str) -> Option<Vec<&'a str>> {
        let (mut names, mut certain) = (vec![first], 1);
        while !self.is_at_end() && !self.sign(b';') {
            if self.next == Token::Sign(b'>') {
                names.truncate(certain);
            }
            if !self.sign(b',') {
                self.pass();
            } else if let Some(name) = self.name()
                && let Token::Sign(sign @ (b',' | b'=' | b';')) = self.next
            {
                (names.len() < MOST_DECLARATORS).then(|| names.push(name))?;
                certain = if sign == b',' { certain } else { names.len() };
            }
        }
        Some(names)
    }
}
