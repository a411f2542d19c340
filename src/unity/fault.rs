//! What can be wrong with the text, or with a binary object.

use std::fmt;

use crate::base::{Error, ErrorKind};

/// How deeply fields may nest. Unity's own serializer stops at ten levels of custom classes.
pub(crate) const MAX_DEPTH: usize = 256;

/// What was read, or the fault that was in its place.
pub(crate) type Parsed<T> = Result<T, SyntaxError>;

/// A fault in the text, and its byte offset.
///
/// It is cheap to make and to drop. [`Document::explain`] adds the line.
///
/// [`Document::explain`]: crate::yaml::Document::explain
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub(crate) at: usize,
    pub(crate) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fault {
    ConflictMarker,
    BrokenHeader,
    NoTypeLine,
    Unindented,
    Tab,
    Nul,
    InvalidUtf8,
    BadIndent,
    NoKey,
    UnclosedQuote,
    UnclosedBracket,
    BadEscape,
    TrailingText,
    TooDeep,
    NotScalar,
    NotMapping,
    NotSequence,
    NotNumber,
    NotReference,
    IncompleteOverride,
    StrayItem,
    JoinedFields,
    RepeatedKey,
    /// Unity itself writes a field twice if a script and its base class both declare it.
    RepeatedScriptField,
    OtherClass,
    // The rest are those of a binary file.
    Misplaced,
    Misfit,
    NoLayout,
    Bloated,
    NoExternal,
}

impl Fault {
    pub(crate) fn at(self, at: usize) -> SyntaxError {
        SyntaxError { at, fault: self }
    }

    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::ConflictMarker => "merge conflict marker",
            Self::BrokenHeader => "a block's `--- !u!CLASS &ID` header is broken or missing",
            Self::NoTypeLine => "no type name follows the block's header",
            Self::Unindented => "unindented text inside a block",
            Self::Tab => "a tab in the indentation",
            Self::Nul => "NUL bytes",
            Self::InvalidUtf8 => "invalid UTF-8",
            Self::BadIndent => "a line whose indentation fits no field above it",
            Self::NoKey => "expected `key: value`",
            Self::UnclosedQuote => "a quoted string is never closed",
            Self::UnclosedBracket => "a `{` or `[` is never closed",
            Self::BadEscape => "an unknown or incomplete `\\` escape",
            Self::TrailingText => "text after the end of a value",
            Self::TooDeep => "fields nest more than 256 levels deep",
            Self::NotScalar => "expected a single value",
            Self::NotMapping => "expected fields",
            Self::NotSequence => "expected a list",
            Self::NotNumber => "expected a number",
            Self::NotReference => "expected a reference such as `{fileID: 0}`",
            Self::IncompleteOverride => "an override lacks its target, propertyPath or value",
            Self::StrayItem => "list items follow a value that is complete, such as `[]`",
            Self::JoinedFields => "two fields are on one line",
            Self::RepeatedKey | Self::RepeatedScriptField => "a field is written twice",
            Self::OtherClass => "the header names one class, and the type line another",
            Self::Misplaced => "the object lies past the end of the file, or across another",
            Self::Misfit => "the object's bytes do not fit the fields of its type",
            Self::NoLayout => "the description of the object's type is missing or broken",
            Self::Bloated => "the object's type has far more fields than it has bytes",
            Self::NoExternal => "a reference names a file that the table of files lacks",
        }
    }

    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::ConflictMarker => "finish the merge, with UnityYAMLMerge if you can",
            Self::Tab => "indent with two spaces a level",
            Self::Nul => {
                "a save was probably interrupted, so restore the file from version control"
            }
            Self::InvalidUtf8 => "save the file as UTF-8",
            Self::StrayItem => "delete the `[]`, or the items",
            Self::JoinedFields => "give each its own line, or quote the value if it is one text",
            Self::RepeatedKey => "keep the right one",
            Self::RepeatedScriptField => {
                "keep the right one, or rename the field if a base class has it too"
            }
            Self::OtherClass => "restore the block from version control",
            _ if self >= Self::Misplaced => "restore the file from version control",
            _ => "correct the line, or restore the file from version control",
        }
    }
}

impl SyntaxError {
    /// Where the fault is, in the bytes that the document was made from.
    pub fn offset(&self) -> usize {
        self.at
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(*self).fmt(f)
    }
}

impl std::error::Error for SyntaxError {}

impl From<SyntaxError> for Error {
    fn from(SyntaxError { at, fault }: SyntaxError) -> Self {
        let error = Self::new(ErrorKind::Malformed, fault.cause());
        error.with_remedy(fault.remedy()).at_offset(at as u64)
    }
}
