//! Names of objects, scripts and fields, and guids.

use std::fmt;

use fastrand::Rng;

use super::helpers::chance;

#[rustfmt::skip]
pub(super) const WORDS: [&str; 24] = [
    "Door", "Lamp", "Crate", "Button", "Panel", "Label", "Spawn", "Rock", "Fence", "Trigger",
    "Anchor", "Handle", "Barrel", "Window", "Pivot", "Marker", "Shadow", "Icon", "Rope", "Sail",
    "Container", "Collision", "Backplate", "Waypoint",
];

/// Names that need quotes or escapes: what each means, and how Unity writes it.
const AWKWARD: [(&str, &str); 4] = [
    ("Café 扉", r#""Caf\xE9 \u6249""#),
    ("[Player's rig]", "'[Player''s rig]'"),
    ("Note: \"a\\b\"", r#"'Note: "a\b"'"#),
    ("007", "007"),
];

#[derive(Clone, Copy)]
pub(super) enum Name {
    /// Two words, and the number of the copy unless it is zero.
    Plain(u8, u8, u8),
    Awkward(u8),
}

impl Name {
    pub fn random(rng: &mut Rng) -> Self {
        if chance(rng, 0.02) {
            return Self::Awkward(rng.u8(..AWKWARD.len() as u8));
        }
        Self::numbered(if chance(rng, 0.3) { rng.u8(1..) } else { 0 }, rng)
    }

    pub fn numbered(copy: u8, rng: &mut Rng) -> Self {
        Self::Plain(rng.u8(..WORDS.len() as u8), rng.u8(..WORDS.len() as u8), copy)
    }

    /// The name as a YAML scalar.
    pub fn written(self) -> String {
        match self {
            Self::Awkward(at) => AWKWARD[usize::from(at)].1.to_owned(),
            Self::Plain(..) => self.to_string(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |at: u8| WORDS[usize::from(at)];
        match *self {
            Self::Plain(a, b, 0) => write!(f, "{}{}", word(a), word(b)),
            Self::Plain(a, b, copy) => write!(f, "{} {} ({copy})", word(a), word(b)),
            Self::Awkward(at) => f.write_str(AWKWARD[usize::from(at)].0),
        }
    }
}

pub(super) fn word(rng: &mut Rng) -> &'static str {
    WORDS[usize::from(rng.u8(..WORDS.len() as u8))]
}

pub(super) fn guid(rng: &mut Rng) -> String {
    format!("{:032x}", rng.u128(..))
}
