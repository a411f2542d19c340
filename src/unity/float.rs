//! Floating-point numbers: in decimal, or as `0x` and their IEEE 754 bits, which a decimal in
//! parentheses may follow for people to read.

use std::fmt;

pub(crate) fn single(text: &str) -> Option<f32> {
    text.parse().ok().or_else(|| of_bits(text).map(|number| number as f32))
}

pub(crate) fn double(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| of_bits(text))
}

/// The number that `text` is, unless it looks more like a name or a run of hex digits. A `float`
/// gives the `double` of its shortest spelling, so that `.100000001` equals 0.1.
#[cfg(feature = "export")]
pub(crate) fn number(text: &str) -> Option<f64> {
    let is_number = match text.strip_prefix('-').unwrap_or(text).as_bytes() {
        b"Infinity" | b"NaN" => true,
        [b'0', b'0'..=b'9', ..] => false,
        // Unity gives an exponent its sign, and 20 digits hold any integer.
        digits @ [b'0'..=b'9' | b'.', ..] => {
            digits.len() < 32
                && text.split_once(['e', 'E']).is_none_or(|it| it.1.starts_with(['+', '-']))
                || text.starts_with("0x")
        }
        _ => false,
    };
    let shortest = spelt(text).filter(|it| it.fract() != 0.0).map(|it| it.to_string());
    double(shortest.as_deref().unwrap_or(text)).filter(|_| is_number)
}

/// The `float` that `text` is one of Unity's spellings of, so that `.639999986` equals `0.64` and
/// `-0` equals `0`. Text that may be a string, a `double` or a long integer is none.
pub(crate) fn spelt(text: &str) -> Option<f32> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, has_exponent) = unsigned
        .split_once('e')
        .map_or((unsigned, false), |(digits, of)| (digits, of.starts_with(['+', '-'])));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_tidy = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && (has_exponent || digits == unsigned)
        && (whole == "0" || !whole.starts_with('0'))
        && (whole == digits || !digits.ends_with(['0', '.']));
    let number: f32 = text.parse().ok().filter(|_| is_tidy)?;
    if whole == unsigned {
        return (text.parse() == Ok(f64::from(number))).then_some(number + 0.0);
    }
    let all = whole.bytes().chain(fraction.bytes());
    let places =
        all.skip_while(|&digit| digit == b'0').count().checked_sub(1).filter(|&it| it < 9)?;
    // A last digit may be rounded either way.
    let error = (text.parse::<f64>().ok()? - f64::from(number)).abs();
    let unit = 10f64.powf(f64::from(number).abs().log10().floor() - places as f64);
    (error < unit).then_some(number)
}

/// A number as Unity writes it: with the fewest digits that read back as the same value.
pub(crate) fn spelling<F: Copy + Into<f64> + fmt::Display + fmt::LowerExp>(number: F) -> String {
    let size = number.into().abs();
    if size.is_infinite() {
        return number.to_string().replace("inf", "Infinity");
    }
    match size {
        // Where Unity starts on exponents is known only to lie between 9e7 and 6e28.
        1e15.. => format!("{number:e}").replace('e', "e+"),
        ..0.999_999e-9 if size > 0.0 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

fn of_bits(text: &str) -> Option<f64> {
    let text = text.strip_prefix("0x")?;
    let digits = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let digits = digits.map_or(text, |(digits, _)| digits.trim_end());
    let bits = u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        ..=8 => Some(f32::from_bits(bits as u32).into()),
        16 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_spellings_of_a_float_are_taken_for_one() {
        let bits = |text| super::spelt(text).map(f32::to_bits);
        for [old, new] in [
            [".639999986", "0.64"],
            ["-0", "0"],
            ["7.62939999e-06", "0.0000076294"],
            ["1e+09", "1000000000"],
        ] {
            assert!(bits(old).is_some() && bits(old) == bits(new), "{old}");
        }
        let others =
            ["1.0", "1.", "007", "1e5", "16777217", "1.00000002", "0.10000000149", "inf", ""];
        assert_eq!(others.map(bits), [None; 9]);
    }

    #[cfg(feature = "export")]
    #[test]
    fn names_and_hex_digits_are_no_numbers() {
        let numbers = [".100000001", "-3", "4294967295", "1e-05", "0x41480000"].map(super::number);
        assert_eq!(numbers, [0.1, -3.0, 4294967295.0, 0.00001, 12.5].map(Some));
        assert_eq!(["inf", "007", "01000000", "1e5", "", "+1"].map(super::number), [None; 6]);
    }

    #[test]
    fn bits_win_over_the_decimal_beside_them() {
        let spellings = ["12.5", "0x41480000", "0x41480000(7)", "0x4029000000000000"];
        assert_eq!(spellings.map(super::single), [Some(12.5); 4]);
        assert_eq!(spellings.map(super::double), [Some(12.5); 4]);
        assert_eq!(["0x", "0x+1", "0x414800000", "0x41480000(1"].map(super::single), [None; 4]);
    }
}
