//! Numbers and bytes as Unity's text spells them.

use std::fmt::{Display, LowerExp};

use super::header::Version;

pub(super) fn hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 0xf)]).collect()
}

pub(super) fn single(number: f32, version: Version) -> String {
    if version <= Version(5, 2) && number.is_finite() {
        nine_digits(number)
    } else {
        shortest(number)
    }
}

/// The fewest digits that read back as the same number.
pub(super) fn shortest<F: Copy + Display + LowerExp + Into<f64>>(number: F) -> String {
    match number.into() {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        size if size.abs() >= 1e9 => format!("{number:e}").replace('e', "e+"),
        size if size != 0.0 && size.abs() < 1e-9 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

/// C's `%.9g`, without the zero before the point.
fn nine_digits(number: f32) -> String {
    let trimmed = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{number:.8e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent @ 0..9 => trimmed(&format!("{number:.*}", (8 - exponent) as usize)),
        exponent @ -4..0 => {
            trimmed(&format!("{number:.*}", (8 - exponent) as usize)).replacen("0.", ".", 1)
        }
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_spelt_as_the_editor_of_the_file_would() {
        for (number, old, new) in [
            (0.64, ".639999986", "0.64"),
            (-0.25, "-.25", "-0.25"),
            (-0.0, "-0", "-0"),
            (100.0, "100", "100"),
            (7.6294e-6, "7.62939999e-06", "0.0000076294"),
            (7.2643e-10, "7.26430027e-10", "7.2643e-10"),
            (1e9, "1e+09", "1e+9"),
            (f32::NEG_INFINITY, "-Infinity", "-Infinity"),
            (f32::NAN, "NaN", "NaN"),
        ] {
            assert_eq!([Version(5, 2), Version(5, 3)].map(|at| single(number, at)), [old, new]);
        }
    }
}
