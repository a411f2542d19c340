//! What the choices about whole objects mean for the references to them.

use foldhash::HashMap;

use super::conflict::Choice;
use super::trio::Three;
use crate::unity::FileId;
use crate::yaml::Member;

/// The blocks that were in dispute, each with the side that has won.
#[derive(Default)]
pub(super) struct Claims {
    /// Those that the winner lacks, or has another object in place of.
    pub(super) lost: HashMap<FileId, Choice>,
    /// Those that the loser has deleted.
    pub(super) kept: HashMap<FileId, Choice>,
}

impl Claims {
    /// Whether either side's version refers to any of them.
    pub(super) fn bear_on(&self, three: Three<&Member<'_>>) -> bool {
        let is_claimed = |id: FileId| self.lost.contains_key(&id) || self.kept.contains_key(&id);
        !(self.lost.is_empty() && self.kept.is_empty())
            && three[1..].iter().flatten().flat_map(|it| it.local_ids()).any(is_claimed)
    }

    /// Whether a change by `side` alone falls with its object: it points at one that is lost, or
    /// only lets go of one that is kept.
    pub(super) fn overrule(&self, side: Choice, three: Three<&Member<'_>>) -> bool {
        if !self.bear_on(three) {
            return false;
        }
        let [own, other] = [side, side.other()]
            .map(|side| three[side.at()].map(Member::local_ids).unwrap_or_default());
        let has_lost = |claims: &HashMap<_, _>, id| claims.get(id) == Some(&side.other());
        let asset = three[side.at()].and_then(|it| it.value.reference()?.ok()?.guid);
        own.iter().any(|id| has_lost(&self.lost, id) && !other.contains(id))
            || own.is_empty() && asset.is_none() && other.iter().any(|id| has_lost(&self.kept, id))
    }
}
