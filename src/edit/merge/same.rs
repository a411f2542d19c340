//! Whether two versions of a member say the same.

use foldhash::HashMap;

use super::conflict::Choice::{self, Ours, Theirs};
use super::keys::{MemberName, MemberPairing, paired};
use crate::unity::float;
use crate::yaml::{Inline, Member};

pub(super) const ROOT_ORDER: &str = "m_RootOrder";

/// Wrapping, quoting, `-0` and the order of keys and overrides are no difference. Nor is
/// `m_RootOrder`, which follows from the order of siblings.
#[derive(Clone, Copy)]
pub(super) struct Sameness {
    pub(super) class_id: u32,
    /// Whether numbers may differ a little.
    pub(super) allows_drift: bool,
}

impl Sameness {
    pub(super) fn exact(class_id: u32) -> Self {
        Self { class_id, allows_drift: false }
    }

    pub(super) fn holds(self, a: Option<&Member<'_>>, b: Option<&Member<'_>>) -> bool {
        let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
        a.value.raw() == b.value.raw()
            || match (a.members(), b.members()) {
                (Some((of, own)), Some((other_of, other))) => {
                    let name = a.key.as_deref().unwrap_or_default();
                    let (pairing, keys) = paired(self.class_id, name, of, [&own, &other]);
                    let are_ordered = pairing != MemberPairing::OrderedSet || keys[0] == keys[1];
                    let [own, other] = [(&keys[0], &own), (&keys[1], &other)].map(|(keys, all)| {
                        let all = keys.iter().zip(all).filter(|it| !is_root_order(&it.0.0));
                        all.collect::<HashMap<_, _>>()
                    });
                    (of == other_of && are_ordered && own.len() == other.len())
                        && own
                            .iter()
                            .all(|(key, &it)| self.holds(Some(it), other.get(key).copied()))
                }
                (None, None) => Inline::of(a.value)
                    .zip(Inline::of(b.value))
                    .is_some_and(|it| self.inline(&it.0, &it.1)),
                _ => false,
            }
    }

    fn inline(self, a: &Inline<'_>, b: &Inline<'_>) -> bool {
        match (a, b) {
            (Inline::Text(a), Inline::Text(b)) => {
                let is_zero = |text: &str| matches!(text, "0" | "-0");
                a == b || is_zero(a) && is_zero(b) || self.allows_drift && is_drift(a, b)
            }
            (Inline::Braces(a), Inline::Braces(b)) => {
                a.len() == b.len()
                    && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && self.inline(&a.1, &b.1))
            }
            _ => false,
        }
    }
}

fn is_root_order(name: &MemberName) -> bool {
    match name {
        MemberName::Text(key) => key == ROOT_ORDER,
        MemberName::Override(key) => key.path == ROOT_ORDER,
    }
}

/// Two whole numbers are IDs, masks or counts, and never drift.
fn is_drift(a: &str, b: &str) -> bool {
    let is_near = |(a, b): (f64, f64)| (a - b).abs() <= 1e-5 * a.abs().max(b.abs()).max(1.0);
    [a, b].iter().any(|text| text.contains('.') || text.contains("e-"))
        && float::double(a).zip(float::double(b)).is_some_and(is_near)
}

/// Which side has changed a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Changer {
    /// Neither, or both alike.
    Nobody,
    One(Choice),
    Both,
}

impl Sameness {
    pub(super) fn changer(self, [base, ours, theirs]: [Option<&Member<'_>>; 3]) -> Changer {
        match () {
            () if self.holds(ours, theirs) => Changer::Nobody,
            () if self.holds(base, theirs) => Changer::One(Ours),
            () if self.holds(base, ours) => Changer::One(Theirs),
            () => Changer::Both,
        }
    }
}
