//! Whether a number or a text suits a field, and how Unity spells it.

use std::ops::RangeInclusive;

use super::assignment::refusal;
use crate::base::Result;
use crate::project::{IntegerType, SavedLayout};
use crate::unity::float;

enum ScalarKind {
    Text,
    Whole(RangeInclusive<i128>),
    Single,
    Double,
    /// All that is known is that it holds a number now.
    Number,
}

/// Fields of built-in classes that hold text, whatever that looks like.
const TEXTS: [&str; 6] =
    ["m_Name", "m_TagString", "m_Text", "m_text", "m_MethodName", "m_StringArgument"];

/// How the names of Unity's own flags start, and how those of its other whole numbers end.
const FLAG_STARTS: [&str; 5] = ["m_Enabled", "m_Is", "m_Use", "m_Receive", "m_PlayOn"];
const WHOLE_ENDS: [&str; 9] =
    ["Type", "Mode", "Layer", "LayerID", "Order", "Flags", "Bits", "Shadows", "Usage"];

impl ScalarKind {
    /// The format carries no types. A script declares them, and else the name and the value tell.
    fn of(key: &str, old: Option<&str>, declared: Option<&SavedLayout>) -> Self {
        match declared {
            Some(SavedLayout::Text) => Self::Text,
            Some(SavedLayout::Float) => Self::Single,
            Some(SavedLayout::Double) => Self::Double,
            Some(&SavedLayout::Integer(IntegerType { bytes, is_signed })) => {
                let count = 1i128 << (8 * bytes);
                Self::Whole(if is_signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 })
            }
            _ if TEXTS.contains(&key) || old.is_some_and(|old| !is_number(old)) => Self::Text,
            _ if key == "m_Layer" => Self::Whole(0..=31),
            _ if old.is_some_and(|old| old.parse::<i128>().is_err()) => Self::Number,
            _ if FLAG_STARTS.iter().any(|it| key.starts_with(it))
                && key != "m_ReceiveGI"
                && matches!(old, None | Some("0" | "1")) =>
            {
                Self::Whole(0..=1)
            }
            _ if key.starts_with("m_") && WHOLE_ENDS.iter().any(|it| key.ends_with(it)) => {
                Self::Whole(i64::MIN.into()..=u64::MAX.into())
            }
            _ => Self::Number,
        }
    }
}

/// Whether Unity may have written this for a number. It would not write `007` or `1e5`.
fn is_number(text: &str) -> bool {
    let is_whole = text.parse::<i128>().is_ok_and(|it| it.to_string() == text);
    let is_double = text.parse::<f64>().is_ok_and(|it| float::spelling(it) == text);
    is_whole || is_double || float::spelt(text).is_some()
}

/// The text for the field `key` if it is set to `new`. `old` is `None` if no file tells it.
pub(super) fn spelt(
    key: &str,
    old: Option<&str>,
    declared: Option<&SavedLayout>,
    new: &str,
) -> Result<String> {
    let number = match new.trim() {
        "true" => "1",
        "false" => "0",
        number => number,
    };
    let whole = number.parse::<i128>().ok();
    let is_spelt_out = matches!(number, "Infinity" | "-Infinity" | "NaN");
    let single = || {
        number.parse::<f32>().ok().filter(|it| it.is_finite() || is_spelt_out).map(float::spelling)
    };
    let double = || {
        number.parse::<f64>().ok().filter(|it| it.is_finite() || is_spelt_out).map(float::spelling)
    };
    let (spelt, wanted) = match ScalarKind::of(key, old, declared) {
        ScalarKind::Text => return Ok(new.into()),
        ScalarKind::Whole(range) => {
            let wanted = match *range.end() {
                1 => "0 or 1".into(),
                end @ ..=0xffff_ffff => format!("a whole number from {} to {end}", range.start()),
                _ => "a whole number".into(),
            };
            (whole.filter(|it| range.contains(it)).map(|it| it.to_string()), wanted)
        }
        ScalarKind::Single => (single(), "a number".into()),
        ScalarKind::Double => (double(), "a number".into()),
        ScalarKind::Number => {
            let quoted =
                new.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map(String::from);
            let wanted = "a number, or text in double quotes if the field is a string";
            (whole.map(|it| it.to_string()).or_else(single).or(quoted), wanted.into())
        }
    };
    let spelt = spelt
        .ok_or_else(|| refusal(format!("`{new}` does not suit it"), format!("give {wanted}")))?;
    // A number that is there already stays as an older editor has spelt it.
    let is_same = |old: &&str| float::spelt(old).is_some_and(|it| Some(it) == float::spelt(&spelt));
    Ok(old.filter(is_same).map_or(spelt.clone(), String::from))
}
