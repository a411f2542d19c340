//! A review as text, as JSON and as Markdown.

mod json;
mod markdown;
mod text;
mod words;

pub(crate) use self::json::write_json;
pub(crate) use self::markdown::{LEAST_BYTES, markdown};
pub(crate) use self::text::write_text;
pub(crate) use self::words::{left_out_note, notes};
