//! Floating-point numbers: in decimal, or as `0x` and their IEEE 754 bits, which a decimal in
//! parentheses may follow for people to read.

pub(crate) fn single(text: &str) -> Option<f32> {
    text.parse().ok().or_else(|| of_bits(text).map(|number| number as f32))
}

pub(crate) fn double(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| of_bits(text))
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
    fn bits_win_over_the_decimal_beside_them() {
        let spellings = ["12.5", "0x41480000", "0x41480000(7)", "0x4029000000000000"];
        assert_eq!(spellings.map(super::single), [Some(12.5); 4]);
        assert_eq!(spellings.map(super::double), [Some(12.5); 4]);
        assert_eq!(["0x", "0x+1", "0x414800000", "0x41480000(1"].map(super::single), [None; 4]);
    }
}
