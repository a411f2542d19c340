//! The fields of a block as JSON, with every scalar a string.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::base::Json;
use crate::blocks::{Block, Skimmer, Value};
use crate::unity::{Collection, Step, SyntaxError, Text, Visitor, class};

/// Writes fields, and keeps the space in which it looks for repeated keys.
#[derive(Default)]
pub(crate) struct ValueWriter {
    /// Where each `"key":` of the open mappings lies in the output, and a hash of it.
    keys: Vec<Range<usize>>,
    hashes: Vec<u32>,
    /// The first of the keys of each open mapping.
    firsts: Vec<usize>,
}

impl ValueWriter {
    /// Writes one object. What cannot be parsed becomes `null` or is left out, and the first such
    /// fault is returned, or else what a merge has left.
    pub(crate) fn fields(&mut self, json: &mut Json, block: Block<'_>) -> Result<(), SyntaxError> {
        let mut writing = Writing { json, open: self, outcome: Ok(()), repeats: false };
        block.traverse(&mut writing);
        writing.outcome?;
        let is_suspect = writing.repeats || class::contradicts(block.class_id(), block.type_name());
        let leftover = is_suspect.then(|| Skimmer::default().read(block).leftover()).flatten();
        leftover.map_or(Ok(()), |(error, _)| Err(error))
    }
}

struct Writing<'w> {
    json: &'w mut Json,
    open: &'w mut ValueWriter,
    outcome: Result<(), SyntaxError>,
    /// Whether some mapping may have a key twice.
    repeats: bool,
}

impl Writing<'_> {
    #[inline(always)]
    fn text(&mut self, text: &Text<'_>) -> &mut Json {
        match text {
            Text::Clean(bytes) => self.json.quoted(bytes),
            Text::Decoded(text) => self.json.string(text),
        }
    }
}

impl<'a> Visitor<'a> for Writing<'_> {
    type Value = Value<'a>;

    #[inline(always)]
    fn scalar(&mut self, text: Text<'a>, _: usize) {
        self.text(&text);
    }

    #[inline(always)]
    fn open(&mut self, collection: Collection) {
        if collection == Collection::Sequence {
            self.json.raw("[");
        } else {
            self.json.raw("{");
            self.open.firsts.push(self.open.keys.len());
        }
    }

    #[inline(always)]
    fn close(&mut self, collection: Collection) {
        if collection == Collection::Sequence {
            self.json.raw("]");
            return;
        }
        let ValueWriter { keys, hashes, firsts } = self.open;
        let first = firsts.pop().unwrap_or_default();
        if may_repeat(&hashes[first..]) {
            group(self.json, &keys[first..]);
            self.repeats = true;
        }
        keys.truncate(first);
        hashes.truncate(first);
        self.json.raw("}");
    }

    #[inline(always)]
    fn enter(&mut self, step: Step<'a, Value<'a>>) {
        let start = self.json.comma().len();
        if let Step::Key(key) = step {
            let end = self.text(&key).raw(":").len();
            let mut hasher = FixedState::default().build_hasher();
            hasher.write(key.as_bytes());
            self.open.keys.push(start..end);
            self.open.hashes.push(hasher.finish() as u32);
        }
    }

    fn leave(&mut self) {}

    fn fault(&mut self, error: SyntaxError, entered: bool) {
        self.outcome = self.outcome.and(Err(error));
        self.json.raw(if entered { "null" } else { "" });
    }
}

#[inline(always)]
fn may_repeat(hashes: &[u32]) -> bool {
    // One bit for each value of the top byte spares most keys the search.
    let mut seen = [0u64; 4];
    for (at, &hash) in hashes.iter().enumerate() {
        let (word, bit) = (&mut seen[hash as usize >> 30], 1 << (hash >> 24 & 63));
        if *word & bit != 0 && (at > 256 || hashes[..at].contains(&hash)) {
            return true;
        }
        *word |= bit;
    }
    false
}

/// Rewrites the members that end the output, so that each key that repeats has the array of its
/// values.
#[cold]
fn group(json: &mut Json, keys: &[Range<usize>]) {
    let start = keys[0].start;
    let written = json.as_bytes()[start..].to_vec();
    let text = |range: Range<usize>| &written[range.start - start..range.end - start];
    let ends = keys[1..].iter().map(|next| next.start - ",".len()).chain([json.len()]);
    let (mut groups, mut places) = (Vec::<(&[u8], Vec<&[u8]>)>::new(), HashMap::default());
    for (key, end) in keys.iter().zip(ends) {
        let at = *places.entry(text(key.clone())).or_insert_with_key(|&key| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(text(key.end..end));
    }
    json.truncate(start);
    for (key, values) in groups {
        match values[..] {
            [only] => json.comma().raw(key).raw(only),
            _ => json.comma().raw(key).array(values, Json::raw),
        };
    }
}
