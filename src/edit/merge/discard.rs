//! The rules that settle a dispute by dropping a value, if the user has asked for them.

use super::conflict::{Choice, Discard};
use super::same::{Changer, Sameness};
use super::trio::Three;
use crate::unity::class;
use crate::yaml::Member;

/// The rule that applies to the `rows` of `field` in a block, and the side that it keeps.
pub(super) fn ruling(
    rules: &[Discard],
    class_id: u32,
    block: &Three<Member<'_>>,
    field: &str,
    rows: &[Three<&Member<'_>>],
) -> Option<(Discard, Choice)> {
    rules.iter().find_map(|&rule| {
        let kept = match rule {
            Discard::Drift => beyond_drift(class_id, rows),
            Discard::Regenerated => is_regenerated(class_id, block, field).then_some(Choice::Ours),
        };
        Some((rule, kept?))
    })
}

/// The side to keep if the other has only drifted, from it or from the base.
fn beyond_drift(class_id: u32, rows: &[Three<&Member<'_>>]) -> Option<Choice> {
    let near = Sameness { class_id, allows_drift: true };
    let changers: Vec<_> = rows.iter().map(|&row| near.changer(row)).collect();
    Choice::BOTH.into_iter().find(|&side| {
        changers.iter().all(|&changer| changer == Changer::Nobody || changer == Changer::One(side))
    })
}

fn is_regenerated(class_id: u32, block: &Three<Member<'_>>, field: &str) -> bool {
    let is_automatic = |side: &Member<'_>| {
        side.value.get("autoRandomSeed").is_some_and(|flag| flag.as_bool() == Ok(true))
    };
    match (class_id, field) {
        (class::RENDER_SETTINGS, "m_IndirectSpecularColor") => true,
        (class::PARTICLE_SYSTEM, "randomSeed") => block[1..].iter().flatten().all(is_automatic),
        _ => false,
    }
}
