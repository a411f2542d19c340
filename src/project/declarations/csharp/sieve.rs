//! The names of the types that a text may declare, found at the speed of a search.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::file::{TYPE_KEYWORDS, declarations};
use super::tokens::{first_word, is_space};

static KEYWORDS: LazyLock<AhoCorasick> =
    LazyLock::new(|| AhoCorasick::new(TYPE_KEYWORDS).expect("the keywords are few"));

/// Every name that [`declarations`] would give, and some from comments and strings.
pub(crate) fn possible_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for keyword in KEYWORDS.find_iter(text) {
        let after = &text[keyword.end()..];
        let rest = after.trim_start_matches(is_space);
        // Only the scanner can tell what follows a comment or a directive.
        if rest.starts_with(['/', '#']) {
            return declarations(text).names().map(String::from).collect();
        }
        if rest.len() < after.len() || rest.starts_with('@') {
            let word = first_word(rest);
            names.push(word.strip_prefix('@').unwrap_or(word).into());
        }
    }
    names
}
