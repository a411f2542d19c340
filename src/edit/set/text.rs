//! Writing values into the text of a block.

use foldhash::HashMap;

use super::assignment::refusal;
use super::write::{FieldStep, NewValue, PlannedWrite, WritePlace, path_of};
use crate::base::Result;
use crate::blocks::{MODIFICATION, OverrideList};
use crate::edit::overrides::{self, OverrideKey};
use crate::files::{Splice, spliced};
use crate::unity::Reference;
use crate::yaml::{Block, Habits, Inline, Member, OwnedText};

impl NewValue {
    fn inline(&self) -> Inline<'_> {
        match *self {
            Self::Text(ref text) => Inline::Text(text.into()),
            Self::Link(to, of) => braces(to, &of.to_string()),
        }
    }
}

fn braces(Reference { file_id, guid }: Reference, of: &str) -> Inline<'static> {
    let asset = guid.into_iter().flat_map(|guid| [("guid", guid.to_string()), ("type", of.into())]);
    let parts = [("fileID", file_id.to_string())].into_iter().chain(asset);
    Inline::Braces(parts.map(|(key, text)| (key.into(), Inline::Text(text.into()))).collect())
}

/// The text of a block after the `writes` to it, which is checked to be whole.
pub(super) fn written(text: Vec<u8>, writes: &[PlannedWrite], habits: Habits) -> Result<Vec<u8>> {
    let mut owned = parsed(text)?;
    let mut overridden = Vec::new();
    for PlannedWrite { place, value, .. } in writes {
        match place {
            WritePlace::Own(names, steps) => {
                let splice = own_splice(owned.block(), names, steps, value, habits)?;
                owned = parsed(spliced(owned.block().bytes(), vec![splice]))?;
            }
            WritePlace::Override { source, targets, path } => {
                let key = |&file_id| OverrideKey {
                    target: Reference { file_id, guid: *source },
                    path: path.clone(),
                };
                overridden.push((targets.iter().map(key).collect(), value));
            }
        }
    }
    if !overridden.is_empty() {
        owned = parsed(spliced(
            owned.block().bytes(),
            override_splices(owned.block(), overridden, habits)?,
        ))?;
    }
    owned.block().member().expect_whole()?;
    Ok(owned.block().bytes().into())
}

fn parsed(text: Vec<u8>) -> Result<OwnedText> {
    let owned = OwnedText::new(text).filter(|it| it.is_sound);
    owned.ok_or_else(|| {
        refusal("the block is damaged", "see what `sceneskim check` says of the file")
    })
}

fn own_splice(
    block: Block<'_>,
    names: &[String],
    steps: &[FieldStep],
    value: &NewValue,
    habits: Habits,
) -> Result<Splice> {
    let is_set = |key| {
        block
            .field(key)
            .and_then(|it| it.as_reference().ok())
            .is_some_and(|it| !it.file_id.is_null())
    };
    if is_set("m_PrefabParentObject") && is_set("m_PrefabInternal") {
        let cause =
            "an old editor has written this instance in full, and Unity would undo the change";
        return Err(refusal(cause, "save the file in Unity 2018.3 or later"));
    }
    let attempt = || {
        let (mut member, mut rest) =
            (names.iter().find_map(|name| block.member().get(name))?, &steps[1..]);
        while let (Some((step, later)), Some((_, members))) = (rest.split_first(), member.members())
        {
            member = match step {
                FieldStep::Key(key) => {
                    members.into_iter().find(|it| it.key.as_deref() == Some(key))?
                }
                FieldStep::Index(at) => members.into_iter().nth(*at)?,
            };
            rest = later;
        }
        // Braces are written again whole, since a longer part can move the place where they wrap.
        let mut whole = Inline::of(member.value)?;
        *rest.iter().try_fold(&mut whole, |outer, step| match (outer, step) {
            (Inline::Braces(parts), FieldStep::Key(key)) => {
                Some(&mut parts.iter_mut().find(|it| it.0 == **key)?.1)
            }
            _ => None,
        })? = value.inline();
        Some(Splice::new(member.value_span(), habits.spell_in(&member, &whole)))
    };
    attempt().ok_or_else(|| {
        let cause = format!(
            "{} is not written as a value of its own, as in a packed list",
            path_of(steps, false)
        );
        refusal(cause, "change it in Unity")
    })
}

/// Each override has the keys that it may be there under, the usual one first.
fn override_splices(
    block: Block<'_>,
    all: Vec<(Vec<OverrideKey>, &NewValue)>,
    habits: Habits,
) -> Result<Vec<Splice>> {
    let list =
        block.member().get(MODIFICATION).and_then(|it| it.get(OverrideList::Properties.key()));
    let list = list.filter(|it| it.members().is_some());
    let list = list.ok_or_else(|| {
        refusal("the instance has no list of overrides", "save the file again in Unity")
    })?;
    let entries: Vec<_> =
        list.children().into_iter().filter_map(|it| Some((OverrideKey::of(&it)?, it))).collect();
    // Of several for one field, the last counts.
    let places: HashMap<_, _> = entries.iter().map(|it| &it.0).zip(0..).collect();
    let (mut splices, mut added) = (Vec::new(), Vec::new());
    // Of several assignments to one field, so does the last.
    let all: HashMap<_, _> = all.into_iter().collect();
    for (keys, value) in all {
        let values = match value {
            NewValue::Text(_) => {
                [("value", value.inline()), ("objectReference", braces(Reference::default(), ""))]
            }
            NewValue::Link(..) => {
                [("value", Inline::Text("".into())), ("objectReference", value.inline())]
            }
        };
        match keys.iter().filter_map(|key| places.get(key)).max() {
            Some(&at) => splices.extend(values.iter().filter_map(|(key, value)| {
                let (_, entry): &(_, Member<'_>) = &entries[at];
                entry.get(key).map(|it| Splice::new(it.value_span(), habits.spell_in(&it, value)))
            })),
            None => added.push((keys[0].clone(), values)),
        }
    }

    let source = block.field("m_SourcePrefab");
    let of = source
        .or_else(|| block.field("m_ParentPrefab"))
        .and_then(|it| it.get("type")?.as_str().ok())
        .unwrap_or("3".into());
    let keys: Vec<_> = entries.iter().map(|it| &it.0).collect();
    let is_sorted = source.is_some() && overrides::are_sorted(keys.iter().copied());
    let column = entries.first().map_or(list.column(), |it| it.1.column());
    let end = list.span().end;
    if entries.is_empty() && !added.is_empty() {
        splices.push(Splice::new(list.value_span(), ""));
    }
    added.sort_by(|a, b| a.0.rank().cmp(&b.0.rank()));
    let own = overrides::of_source(&keys, added.first().and_then(|it| it.0.target.guid));
    for (key, values) in added {
        let at = if is_sorted { overrides::place(&keys, own.clone(), &key) } else { keys.len() };
        let head = [
            ("target", braces(key.target, &of)),
            ("propertyPath", Inline::Text((&key.path).into())),
        ];
        let lines =
            head.iter().chain(&values).zip(["- ", "  ", "  ", "  "]).map(|((key, value), dash)| {
                format!(
                    "{:column$}{dash}{key}:{}{}",
                    "",
                    habits.spell(column + 2, key.len() + 1, value),
                    habits.newline
                )
            });
        let at = entries.get(at).map_or(end, |it| it.1.margin());
        splices.push(Splice::new(at..at, lines.collect::<String>()));
    }
    Ok(splices)
}
