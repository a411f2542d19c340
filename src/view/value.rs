//! A YAML value as JSON, with every scalar a string.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::json::Json;
use crate::yaml::{Entries, Shape, SyntaxError, Value};

/// Writes values. What cannot be parsed becomes `null` or is left out, and sets `fault`.
#[derive(Default)]
pub(crate) struct ValueWriter {
    /// The first fault since this was last taken.
    pub(crate) fault: Option<SyntaxError>,
    /// The members of the mappings that are open.
    members: Vec<Member>,
}

/// Where a member lies in the output: `"key":` and then the value.
struct Member {
    key: Range<usize>,
    end: usize,
    hash: u64,
}

impl ValueWriter {
    /// Writes the fields of a block, which are an object even if there are none.
    pub(crate) fn fields(&mut self, json: &mut Json, fields: Value<'_>) {
        match self.sound(fields.entries()) {
            Some(entries) => self.mapping(json, entries, 0),
            None => _ = json.raw("{}"),
        }
    }

    fn value(&mut self, json: &mut Json, value: Value<'_>, depth: usize) {
        match self.sound(value.shape_at(depth)) {
            None => _ = json.raw("null"),
            Some(Shape::Scalar(text)) => _ = json.string(&text),
            Some(Shape::Mapping(entries)) => self.mapping(json, entries, depth),
            Some(Shape::Sequence(items)) => {
                json.raw("[");
                for item in items {
                    if let Some(item) = self.sound(item) {
                        self.value(json.comma(), item, depth + 1);
                    }
                }
                json.raw("]");
            }
        }
    }

    fn mapping(&mut self, json: &mut Json, entries: Entries<'_>, depth: usize) {
        let first = self.members.len();
        json.raw("{");
        for entry in entries {
            let Some((name, value)) = self.sound(entry) else { continue };
            let key = json.comma().len()..json.string(&name).raw(":").len();
            self.value(json, value, depth + 1);
            let hash = FixedState::default().hash_one(name.as_bytes());
            self.members.push(Member { key, end: json.len(), hash });
        }
        if may_repeat(&self.members[first..]) {
            group(json, &self.members[first..]);
        }
        self.members.truncate(first);
        json.raw("}");
    }

    #[inline]
    fn sound<T>(&mut self, outcome: Result<T, SyntaxError>) -> Option<T> {
        outcome.map_err(|error| _ = self.fault.get_or_insert(error)).ok()
    }
}

fn may_repeat(members: &[Member]) -> bool {
    let repeats = |at: usize| members[..at].iter().any(|earlier| earlier.hash == members[at].hash);
    members.len() > 128 || (1..members.len()).any(repeats)
}

/// Rewrites the members so that each key that repeats has the array of its values.
#[cold]
fn group(json: &mut Json, members: &[Member]) {
    let start = members[0].key.start;
    let written = json.as_bytes()[start..].to_vec();
    let text = |range: Range<usize>| &written[range.start - start..range.end - start];
    let (mut groups, mut places) = (Vec::<(&[u8], Vec<&[u8]>)>::new(), HashMap::default());
    for Member { key, end, .. } in members {
        let at = *places.entry(text(key.clone())).or_insert_with_key(|&key| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(text(key.end..*end));
    }
    json.truncate(start);
    for (key, values) in groups {
        match values[..] {
            [only] => json.comma().raw(key).raw(only),
            _ => json.comma().raw(key).array(values, Json::raw),
        };
    }
}
