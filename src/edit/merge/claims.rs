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
    /// For each instance, the objects of its source that the loser has removed.
    pub(super) revived: HashMap<FileId, Vec<FileId>>,
}

impl Claims {
    /// Whether either side's version refers to any of them, or may do so in this `block`.
    pub(super) fn bear_on(&self, block: FileId, three: Three<&Member<'_>>) -> bool {
        let is_claimed = |id: FileId| self.lost.contains_key(&id) || self.kept.contains_key(&id);
        self.revived.contains_key(&block)
            || !(self.lost.is_empty() && self.kept.is_empty())
                && three[1..].iter().flatten().flat_map(|it| it.local_ids()).any(is_claimed)
    }

    /// Whether a change by `side` alone falls with its object: it points at one that is lost, or
    /// only lets go of one that is kept, or removes it from its instance.
    pub(super) fn overrule(&self, block: FileId, side: Choice, three: Three<&Member<'_>>) -> bool {
        let reference = three[side.at()].and_then(|it| it.value.reference()?.ok());
        let is_revived = |id| self.revived.get(&block).is_some_and(|all| all.contains(&id));
        if three[side.other().at()].is_none() && reference.is_some_and(|it| is_revived(it.file_id))
        {
            return true;
        }
        let [own, other] = [side, side.other()]
            .map(|side| three[side.at()].map(Member::local_ids).unwrap_or_default());
        let has_lost = |claims: &HashMap<_, _>, id| claims.get(id) == Some(&side.other());
        let asset = reference.and_then(|it| it.guid);
        own.iter().any(|id| has_lost(&self.lost, id) && !other.contains(id))
            || own.is_empty() && asset.is_none() && other.iter().any(|id| has_lost(&self.kept, id))
    }
}
