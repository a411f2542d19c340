//! The searches that the parser spends its time in, each as vector code and as a plain
//! twin on memchr. The twin defines the answer, and also takes the tails too short for a vector.

pub(crate) mod plain;
mod scan;
mod search;
mod stop;
#[cfg(any(test, feature = "internals"))]
mod twins;

pub(crate) use self::scan::skim;
pub(crate) use self::search::{
    clean_end, last_newline, last_newline_before_colon, line_end, newline_before_colon, token_end,
};
pub(crate) use self::stop::Marks;
#[cfg(feature = "internals")]
pub(crate) use self::twins::assert_searches_agree;
