//! Members that mean nothing apart, and so must all come from one side.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::conflict::Choice;
use super::keys::{MemberKey, MemberName, bare};
use super::same::Changer;
use super::trio::{BASE, Three};
use crate::unity::{Reference, class};
use crate::yaml::Member;

/// One member in the three versions.
pub(super) struct PairedMember<'r, 'a> {
    pub(super) key: &'r MemberKey,
    pub(super) three: Three<&'r Member<'a>>,
}

/// Rows that both sides have had a hand in, and that are one dispute.
pub(super) struct Tie {
    /// The path that it goes by, from the collection or from the target.
    pub(super) name: String,
    pub(super) target: Option<Reference>,
    pub(super) rows: Vec<usize>,
    /// Rows that go the same way, and are not worth showing.
    pub(super) followers: Vec<usize>,
    pub(super) note: Option<&'static str>,
}

/// Who has changed a row. It takes parsing, and so is asked only where it matters.
pub(super) type ChangerOf<'c> = &'c dyn Fn(usize) -> Changer;

const ROTATION: &str = "m_LocalRotation";
const HINT: &str = "m_LocalEulerAnglesHint";
const ARRAY: &str = ".Array.";

fn is_disputed(rows: &[usize], changer: ChangerOf<'_>) -> bool {
    let changers: Vec<_> = rows.iter().map(|&row| changer(row)).collect();
    changers.contains(&Changer::Both)
        || Choice::BOTH.iter().all(|&side| changers.contains(&Changer::One(side)))
}

/// The tie among the entries of a mapping, which `is_block` if they are a block's own.
pub(super) fn of_fields(
    class_id: u32,
    is_block: bool,
    rows: &[PairedMember<'_, '_>],
    changer: ChangerOf<'_>,
) -> Option<Tie> {
    let key = |at: usize| if let MemberName::Text(key) = &rows[at].key.0 { &**key } else { "" };
    let among =
        |is: &dyn Fn(&str) -> bool| Vec::from_iter((0..rows.len()).filter(|&at| is(key(at))));
    let (name, tied, note) = match if is_block { class_id } else { 0 } {
        class::TRANSFORM | class::RECT_TRANSFORM => (ROTATION, among(&|key| key == ROTATION), None),
        class::TILEMAP => {
            let is_painted = |key: &str| {
                key.ends_with("Tiles")
                    || key.ends_with("Array")
                    || ["m_Origin", "m_Size"].contains(&key)
            };
            ("m_Tiles", among(&is_painted), Some("both sides have painted, and tiles share tables"))
        }
        class::MESH => (
            "m_VertexData",
            among(&|key| key != "m_Name"),
            Some("both sides have changed the mesh"),
        ),
        class::ANIMATION_CLIP => {
            let is_curves = |key: &str| key.ends_with("Curves") || key == "m_ClipBindingConstant";
            ("m_EditorCurves", among(&is_curves), Some("a clip holds each curve twice"))
        }
        _ => {
            let named = |name| among(&|key| bare(key) == name).first().copied();
            let (keys, values) = (named("keys")?, named("values")?);
            // While the keys stay, a value's place is its key.
            let [base, ours, theirs] = rows[keys].three.map(|it| it.map(Member::bytes));
            (base != ours || base != theirs).then_some(())?;
            (key(keys), vec![keys, values], Some("the keys and the values are two lists"))
        }
    };
    let followers = if name == ROTATION { among(&|key| key == HINT) } else { Vec::new() };
    is_disputed(&tied, changer).then(|| Tie {
        name: name.into(),
        target: None,
        rows: tied,
        followers,
        note,
    })
}

/// The ties among overrides: a rotation, an array in which a side has shifted items, and the axes
/// of a vector that are each in dispute.
pub(super) fn of_overrides(rows: &[PairedMember<'_, '_>], changer: ChangerOf<'_>) -> Vec<Tie> {
    let path =
        |at: usize| if let MemberName::Override(key) = &rows[at].key.0 { &*key.path } else { "" };
    let mut groups = BTreeMap::<_, (Reference, Vec<usize>)>::new();
    for (at, row) in rows.iter().enumerate() {
        let MemberName::Override(key) = &row.key.0 else { continue };
        let arrays = key.path.match_indices(ARRAY).map(|(end, _)| (&key.path[..end], true));
        let vector = key.path.rsplit_once('.').filter(|it| it.1.len() == 1).map(|it| (it.0, false));
        for (stem, is_array) in arrays.chain(vector) {
            let name = (key.target.file_id, key.target.guid, stem, !is_array);
            groups.entry(name).or_insert((key.target, Vec::new())).1.push(at);
        }
    }
    let (mut ties, mut taken) = (Vec::new(), HashSet::<usize>::default());
    // An outer array comes before those inside it.
    for (&(id, guid, stem, is_vector), &(target, ref all)) in &groups {
        let group = |stem| groups.get(&(id, guid, stem, true)).map_or(&[][..], |it| &it.1);
        let follows = stem == HINT && is_disputed(group(ROTATION), changer);
        if follows || taken.contains(&all[0]) || !is_disputed(all, changer) {
            continue;
        }
        let (rows_of, target) = (all.iter().copied(), Some(target));
        let tie =
            Tie { name: stem.into(), target, rows: all.clone(), followers: Vec::new(), note: None };
        let tie = if stem == ROTATION {
            Tie { followers: group(HINT).into(), ..tie }
        } else if is_vector {
            Tie { rows: rows_of.filter(|&at| changer(at) == Changer::Both).collect(), ..tie }
        } else {
            let entry = |at| ArrayEntry::new(&path(at)[stem.len()..], rows[at].three, changer(at));
            let entries: Vec<_> = rows_of.map(entry).collect();
            if !Choice::BOTH.iter().any(|&side| may_shift(&entries, side)) {
                continue;
            }
            Tie {
                note: Some("one side may have shifted the items that the other has changed"),
                ..tie
            }
        };
        if tie.rows.len() > 1 || stem == ROTATION {
            taken.extend(&tie.rows);
            ties.push(tie);
        }
    }
    ties
}

/// An override of an array's length, or of something in one of its items.
struct ArrayEntry<'r> {
    /// `None` for the length.
    index: Option<u64>,
    /// The path within the item.
    inner: &'r str,
    /// The text of `value` and `objectReference`.
    values: Three<[&'r [u8]; 2]>,
    changer: Changer,
}

impl<'r> ArrayEntry<'r> {
    /// `path` starts after the name of the array.
    fn new(path: &'r str, three: Three<&Member<'r>>, changer: Changer) -> Self {
        let item = path.strip_prefix(".Array.data[").and_then(|rest| rest.split_once(']'));
        let value = |entry: &Member<'r>| {
            ["value", "objectReference"]
                .map(|key| entry.value.get(key).map_or(&[][..], |it| it.raw()))
        };
        let (index, inner) = item.map_or((None, ""), |(index, inner)| (index.parse().ok(), inner));
        Self { index, inner, values: three.map(|it| it.map(value)), changer }
    }

    fn is_changed_by(&self, side: Choice) -> bool {
        self.changer == Changer::Both || self.changer == Changer::One(side)
    }
}

/// Whether `side` may have moved or removed an item that the other side has changed. Overrides
/// name items by their places, so only what it does beyond all of those is safe.
fn may_shift(entries: &[ArrayEntry<'_>], side: Choice) -> bool {
    let changed = |side| entries.iter().filter(move |it| it.is_changed_by(side));
    let Some(last) = changed(side.other()).filter_map(|it| it.index).max() else { return false };
    let length = entries.iter().find(|it| it.index.is_none());
    let Some(length) = length.filter(|it| it.values[side.at()] != it.values[BASE]) else {
        let left: HashSet<_> =
            changed(side).filter_map(|it| Some((it.inner, it.values[BASE]?))).collect();
        let is_moved = |it: &ArrayEntry<'_>| {
            it.values[side.at()].is_some_and(|now| left.contains(&(it.inner, now)))
        };
        return changed(side).any(is_moved);
    };
    let len =
        length.values[side.at()].and_then(|it| str::from_utf8(it[0]).ok()?.parse::<u64>().ok());
    // Two equal increments are not one change.
    length.changer != Changer::One(side)
        || len.is_none_or(|len| len <= last)
        || changed(side).filter_map(|it| it.index).any(|index| index <= last)
}
