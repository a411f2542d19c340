//! Asking the user about a conflict.

use std::io::{self, Write};

use super::report;
use crate::base::{Error, ErrorKind, Result};
use crate::edit::{Choice, Conflict};

/// `None` leaves it open, as does the end of the input.
pub(super) fn ask(conflict: &Conflict) -> Result<Option<Choice>> {
    report::tell(|buffer| buffer.conflict(conflict))?;
    loop {
        io::stderr().write_all(b"[o]urs, [t]heirs, [s]kip or [q]uit? ")?;
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            return Ok(None);
        }
        return match &*answer.trim().to_lowercase() {
            "o" | "ours" => Ok(Some(Choice::Ours)),
            "t" | "theirs" => Ok(Some(Choice::Theirs)),
            "s" | "skip" => Ok(None),
            "q" | "quit" => {
                Err(Error::new(ErrorKind::Cancelled, "stopped, and nothing was written"))
            }
            _ => continue,
        };
    }
}
