//! The searches that the parser spends its time in, each as vector code and as a plain
//! twin on memchr. The twin defines the answer, and also takes the tails too short for a vector.

mod lanes;
mod marks;
pub(crate) mod plain;
mod scan;
mod search;
#[cfg(any(test, feature = "internals"))]
mod twins;

pub(crate) use self::lanes::BEST;
#[cfg(any(test, feature = "internals"))]
pub(crate) use self::lanes::levels;
pub(super) use self::lanes::{equal, lanes, non_digits, value_of_digits, window};
pub(crate) use self::marks::PathFilter;
pub(super) use self::scan::Scanner;
pub(crate) use self::search::{
    clean_end, last_newline, last_newline_before_colon, line_end, newline_before_colon, token_end,
};
#[cfg(feature = "internals")]
pub(crate) use self::twins::assert_searches_agree;
