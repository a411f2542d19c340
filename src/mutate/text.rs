//! Damage to the text of a block.

use fastrand::Rng;

use super::specimen::{FieldPlace, Specimen, any};
use crate::files::Splice;
use crate::unity::class;
use crate::yaml::Block;

fn is_braced(value: &[u8]) -> bool {
    matches!(value, [b'{', _, .., b'}'])
}

fn is_one_line(value: &[u8]) -> bool {
    !value.contains(&b'\n') && !value.starts_with(b"- ") && !value.is_empty()
}

/// Gives some field another value.
fn overwrite<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
    value: &[u8],
) -> Option<Splice> {
    let FieldPlace { value: old, end, .. } = file.any_field(block, random, |_| true)?;
    Some(Splice::new(old.offset()..end, [b" ", value, file.newline.as_bytes()].concat()))
}

pub(super) fn cut_off<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let value = file.span(file.any_field(block, random, is_braced)?.value.raw());
    Some(Splice::new(any(value.start + 1..value.end, random)?..file.text.len(), ""))
}

pub(super) fn conflict_markers<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let FieldPlace { start, end, .. } = file.any_field(block, random, |_| true)?;
    let (field, newline) = (file.text[start..end].trim_ascii_end(), file.newline.as_bytes());
    let lines = [b"<<<<<<< ours", field, b"=======", field, b">>>>>>> theirs", b""];
    Some(Splice::new(start..end, lines.join(newline)))
}

pub(super) fn broken_header<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    _: &mut Rng,
) -> Option<Splice> {
    let id = file.words_after(" &", block.bytes()).into_iter().next()?;
    Some(Splice::new(id.start - 1..id.start, ""))
}

pub(super) fn huge_id<'a>(file: &Specimen<'a>, block: Block<'a>, _: &mut Rng) -> Option<Splice> {
    let id = file.words_after(" &", block.bytes()).into_iter().next()?;
    Some(Splice::new(id, (1u128 << 64).to_string()))
}

pub(super) fn tab<'a>(file: &Specimen<'a>, block: Block<'a>, random: &mut Rng) -> Option<Splice> {
    let FieldPlace { start, .. } = file.any_field(block, random, |_| true)?;
    file.text[start..].starts_with(b"  ").then(|| Splice::new(start..start + 2, "\t"))
}

pub(super) fn wrong_indent<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    // The first field sets the column.
    let (_, FieldPlace { start, .. }) = any(file.fields(block).into_iter().skip(1), random)?;
    Some(Splice::new(start..start + 1, ""))
}

pub(super) fn open_quote<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    overwrite(file, block, random, b"\"never closed")
}

pub(super) fn open_brace<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let value = file.span(file.any_field(block, random, is_braced)?.value.raw());
    Some(Splice::new(value.end - 1..value.end, ""))
}

pub(super) fn nul_bytes<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let FieldPlace { start, end, .. } = file.any_field(block, random, is_one_line)?;
    Some(Splice::new(start..end, vec![0; end - start]))
}

pub(super) fn invalid_utf8<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    overwrite(file, block, random, b"Caf\xe9")
}

pub(super) fn deep_nesting<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    overwrite(file, block, random, [[b'['; 1000], [b']'; 1000]].as_flattened())
}

pub(super) fn key_twice<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let FieldPlace { start, end, .. } = file.any_field(block, random, |_| true)?;
    let field = [file.text[start..end].trim_ascii_end(), file.newline.as_bytes()].concat();
    Some(Splice::new(start..start, field))
}

pub(super) fn items_after_empty_list<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let at = file.any_field(block, random, |value| value.starts_with(b"- "))?.value.offset();
    Some(Splice::new(at..at, " []"))
}

pub(super) fn joined_fields<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let fields = file.fields(block);
    let pairs = fields.iter().zip(fields.iter().skip(1)).map(|((_, one), (_, next))| (one, next));
    let is_pair = |(one, next): &(&FieldPlace<'_>, &FieldPlace<'_>)| {
        one.end == next.start && is_one_line(one.value.raw()) && is_one_line(next.value.raw())
    };
    let (one, next) = any(pairs.filter(is_pair), random)?;
    Some(Splice::new(file.span(one.value.raw()).end..next.start, ""))
}

pub(super) fn other_class<'a>(
    file: &Specimen<'a>,
    block: Block<'a>,
    random: &mut Rng,
) -> Option<Splice> {
    let others = [class::CAMERA, class::LIGHT, class::MESH_FILTER, class::RIGIDBODY];
    let other =
        any(others.into_iter().filter(|&id| class::contradicts(id, block.type_name())), random)?;
    Some(Splice::new(file.words_after("!u!", block.bytes()).into_iter().next()?, other.to_string()))
}
