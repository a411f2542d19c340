//! Where Unity would put the blocks that one side has and the other lacks.

use foldhash::HashMap;

use super::table::{RowKind, VersionTable};
use crate::unity::FileId;

/// The block of the frame before which one goes, and its rank among those that go there.
pub(super) type BlockSlot = (usize, usize);

/// The slots in `frame` of those of `ids` that `other` has.
///
/// A scene ascends by ID. A prefab has its GameObjects and then its instances by ID, each followed
/// by what belongs to it. So a block follows its predecessor, and what the frame has gained there
/// that comes before it.
pub(super) fn slots(
    frame: &VersionTable,
    other: &VersionTable,
    ids: impl Iterator<Item = FileId>,
) -> HashMap<FileId, BlockSlot> {
    let mut places: Vec<_> = ids.filter_map(|id| other.position(id)).collect();
    places.sort_unstable();
    let (mut slots, mut slot, mut head) = (HashMap::default(), 0, None);
    for (rank, &at) in places.iter().enumerate() {
        let row = other.rows[at];
        if frame.ascends() && other.ascends() {
            slots.insert(row.id, (frame.rows.partition_point(|it| it.id < row.id), rank));
            continue;
        }
        if let Some(before) = at.checked_sub(1).and_then(|it| frame.position(other.rows[it].id)) {
            (slot, head) = (before + 1, None);
        }
        head = (row.kind <= RowKind::Instance).then_some((row.kind, row.id)).or(head);
        let comes_first = |kind, id| match head {
            Some(head) => kind > RowKind::Instance || (kind, id) < head,
            None if row.kind == RowKind::Stripped => kind > RowKind::Instance && id < row.id,
            None => kind > RowKind::Instance,
        };
        let gained = frame.rows[slot..].iter().take_while(|it| other.position(it.id).is_none());
        slot += gained.take_while(|it| comes_first(it.kind, it.id)).count();
        slots.insert(row.id, (slot, rank));
    }
    slots
}
