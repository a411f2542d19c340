//! How the members of a mapping or a list are paired between versions.

use foldhash::{HashMap, HashSet};

use crate::blocks::OverrideList;
use crate::edit::overrides::OverrideKey;
use crate::unity::keys::{self, KeyRole};
use crate::unity::{Collection, class};
use crate::yaml::Member;

/// What a member goes by, and how many before it go by the same.
pub(super) type MemberKey = (MemberName, usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum MemberName {
    Text(String),
    Override(OverrideKey),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MemberPairing {
    /// A mapping, by its keys.
    Fields,
    /// A list in which order means nothing.
    Dictionary,
    OrderedSet,
    Overrides,
    /// A list whose items have nothing to go by but their places.
    Positions,
}

/// Lists of built-in classes whose items have an identity: the class, the list, the field that
/// holds the identity or else nothing, and whether their order counts.
#[rustfmt::skip]
const KEYED: &[(u32, &str, &str, bool)] = &[
    (class::PREFAB_INSTANCE, "m_RemovedComponents", "", false),
    (class::PREFAB_INSTANCE, "m_RemovedGameObjects", "", false),
    (class::PREFAB_INSTANCE, "m_AddedGameObjects", "addedObject", true),
    (class::PREFAB_INSTANCE, "m_AddedComponents", "addedObject", true),
    (class::MONO_BEHAVIOUR, "RefIds", "rid", false),
    (class::MATERIAL, "m_ValidKeywords", "", false),
    (class::MATERIAL, "m_InvalidKeywords", "", false),
    (class::ANIMATOR_CONTROLLER, "m_AnimatorParameters", "m_Name", true),
    (class::ANIMATOR_STATE, "m_Transitions", "", true),
    (class::ANIMATOR_STATE_MACHINE, "m_AnyStateTransitions", "", true),
    (class::ANIMATOR_STATE_MACHINE, "m_EntryTransitions", "", true),
    (class::ANIMATOR_STATE_MACHINE, "m_ChildStates", "m_State", false),
    (class::ANIMATOR_STATE_MACHINE, "m_ChildStateMachines", "m_StateMachine", false),
];

/// The keys of the members of each version of the collection `name`.
pub(super) fn paired<const N: usize>(
    class_id: u32,
    name: &str,
    of: Collection,
    versions: [&[Member<'_>]; N],
) -> (MemberPairing, [Vec<MemberKey>; N]) {
    let by = |name: &dyn Fn(&Member<'_>) -> Option<MemberName>| {
        let all = versions.map(|members| members.iter().map(name).collect::<Option<Vec<_>>>());
        all.iter().all(Option::is_some).then(|| all.map(|names| counted(names.unwrap_or_default())))
    };
    let by_field = |field: &str| by(&|item| text_at(item, field));
    let role = keys::role(class_id, name);
    let found = match KEYED.iter().find(|it| (it.0, it.1) == (class_id, name)) {
        _ if of == Collection::Mapping => Some(MemberPairing::Fields).zip(by(&field_name)),
        Some(&(.., field, true)) => Some(MemberPairing::OrderedSet).zip(by_field(field)),
        Some(&(.., field, false)) => Some(MemberPairing::Dictionary).zip(by_field(field)),
        _ if matches!(role, Some(KeyRole::Children | KeyRole::Roots | KeyRole::Components)) => {
            Some(MemberPairing::OrderedSet).zip(by_field(""))
        }
        _ if class_id == class::PREFAB_INSTANCE && name == OverrideList::Properties.key() => {
            Some(MemberPairing::Overrides)
                .zip(by(&|it| OverrideKey::of(it).map(MemberName::Override)))
        }
        // A list of records that have a single field looks like a dictionary with one key.
        _ => Some(MemberPairing::Dictionary).zip(by(&entry_name).filter(|all| {
            let keys = all.iter().flatten();
            keys.clone().all(|key| key.1 == 0) && keys.collect::<HashSet<_>>().len() > 1
        })),
    };
    let place = |at| (MemberName::Text(String::new()), at);
    found.unwrap_or_else(|| {
        (MemberPairing::Positions, versions.map(|members| (0..members.len()).map(place).collect()))
    })
}

/// Keys by which items are the same only if their text is.
pub(super) fn by_content(members: &[Member<'_>]) -> Vec<MemberKey> {
    counted(members.iter().filter_map(|item| text_at(item, "")).collect())
}

fn counted(names: Vec<MemberName>) -> Vec<MemberKey> {
    let mut counts = HashMap::<_, usize>::default();
    let earlier = |name| {
        let count = counts.entry(name).or_default();
        std::mem::replace(count, *count + 1)
    };
    let earlier: Vec<_> = names.iter().map(earlier).collect();
    names.into_iter().zip(earlier).collect()
}

/// The text of a field of `item`, or of all of it, however it is wrapped.
fn text_at(item: &Member<'_>, field: &str) -> Option<MemberName> {
    let value = if field.is_empty() { item.value } else { item.value.get(field)? };
    let text = String::from_utf8_lossy(value.raw());
    Some(MemberName::Text(text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
}

/// Unity 5 writes a dictionary as a mapping in which each key is `data`.
fn field_name(entry: &Member<'_>) -> Option<MemberName> {
    let key = entry.key.as_deref()?;
    let inner = (key == "data").then(|| text_at(entry, "first")).flatten();
    inner.or_else(|| Some(MemberName::Text(key.into())))
}

/// The key of an entry of a dictionary: `_Color: …`, or the first of `first` and `second`, or of
/// `key` and `value`.
fn entry_name(item: &Member<'_>) -> Option<MemberName> {
    match &item.children()[..] {
        [only] => Some(MemberName::Text(only.key.as_deref()?.into())),
        [key, value] => {
            let names = [key, value].map(|it| bare(it.key.as_deref().unwrap_or_default()));
            let is_pair = names == ["first", "second"] || names == ["key", "value"];
            is_pair.then(|| text_at(key, ""))?
        }
        _ => None,
    }
}

/// A field's name without its prefix and its capitals.
pub(super) fn bare(key: &str) -> String {
    key.trim_start_matches("m_").trim_start_matches('_').to_ascii_lowercase()
}
