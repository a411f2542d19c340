//! Making the lists of children and components agree with the links that a draft has.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::bonds::{Bond, SCENE_ROOTS, anchor, anchor_of_addition};
use super::conflict::{Choice, ConflictKind};
use super::docket::{Judge, Site, Stakes};
use super::order;
use super::parents::link_field;
use super::result::{DraftBlocks, link_to};
use super::trio::{BASE, Three, View};
use crate::base::Result;
use crate::fields::FieldValue;
use crate::files::Splice;
use crate::unity::{FileId, Reference, class};

/// One version of a list.
#[derive(Default)]
pub(super) struct Listed {
    /// The transforms, instances or components, each once.
    pub(super) ids: Vec<FileId>,
    entries: HashMap<FileId, ListedEntry>,
    has_repeats: bool,
}

#[derive(Clone)]
struct ListedEntry {
    /// From its dash on.
    text: Vec<u8>,
    /// In a list of an instance, the object that it is added to.
    anchor: Option<Reference>,
}

impl Listed {
    /// `None` if the view lacks the block, or the block such a list.
    pub(super) fn of(view: &dyn View, lister: FileId, bond: Bond) -> Result<Option<Self>> {
        let text = view.block(lister)?;
        let Some(list) = text.as_ref().and_then(|it| bond.list(it.block())) else {
            return Ok(None);
        };
        let mut listed = Self::default();
        for item in list.children() {
            // An entry that names nothing goes by its place.
            let id = match item.local_ids().pop() {
                Some(id) if bond == Bond::Parent => anchor(view, id)?,
                id => id.unwrap_or(FileId(i64::MIN + listed.ids.len() as i64)),
            };
            let entry =
                ListedEntry { text: item.bytes().into(), anchor: anchor_of_addition(&item) };
            listed.has_repeats |= listed.entries.contains_key(&id);
            listed.entries.entry(id).or_insert_with(|| {
                listed.ids.push(id);
                entry
            });
        }
        Ok(Some(listed))
    }

    fn has(&self, id: FileId) -> bool {
        self.entries.contains_key(&id)
    }
}

/// An object that some version links to one lister.
struct Relinked {
    id: FileId,
    links: Three<FileId>,
    /// For each version, whether it is this lister that the link leads to.
    is_here: [bool; 3],
    /// Its link in the draft, if that leads here.
    link: Option<FileId>,
}

impl DraftBlocks<'_> {
    /// Mends each list that the `relinked` blocks are in, or should be.
    pub(super) fn relist(
        &mut self,
        judge: &mut Judge<'_>,
        bond: Bond,
        relinked: &[(FileId, Three<FileId>)],
    ) -> Result<()> {
        let mut listers = BTreeMap::<_, Vec<_>>::new();
        for &(id, links) in relinked {
            let lister =
                |view: &dyn View, to: Option<_>| to.map(|to| Bond::lister(view, to)).transpose();
            let of = |at: usize| lister(&self.trio.version(at), links[at]);
            let link = bond.in_view(self, id)?;
            let (homes, home) = ([of(0)?, of(1)?, of(2)?], lister(self, link)?);
            for lister in homes.into_iter().chain([home]).flatten().collect::<BTreeSet<_>>() {
                let (is_here, link) =
                    (homes.map(|it| it == Some(lister)), link.filter(|_| home == Some(lister)));
                listers.entry(lister).or_default().push(Relinked { id, links, is_here, link });
            }
        }
        listers.into_iter().try_for_each(|(lister, all)| self.mend(judge, lister, bond, &all))
    }

    fn mend(
        &mut self,
        judge: &mut Judge<'_>,
        lister: FileId,
        bond: Bond,
        candidates: &[Relinked],
    ) -> Result<()> {
        let (Some(text), Some(mut own)) = (self.block(lister)?, Listed::of(self, lister, bond)?)
        else {
            return Ok(());
        };
        let of = |at| Listed::of(&self.trio.version(at), lister, bond);
        let lists = [of(0)?, of(1)?, of(2)?];
        let has = |at: usize, id| lists[at].as_ref().map(|list| list.has(id));
        let is_instance = text.block().class_id() == class::PREFAB_INSTANCE;
        let mut mended = Vec::new();
        for &Relinked { id, links, is_here, link } in candidates {
            // What a side has wrong by itself is not the merge's to mend.
            let is_as_on =
                |at: usize| is_here[at] == link.is_some() && has(at, id) == Some(own.has(id));
            let source = [1, 2, BASE]
                .into_iter()
                .find(|&at| link.is_some() && links[at] == link && has(at, id) == Some(true));
            let entry = source.and_then(|at| lists[at].as_ref()?.entries.get(&id).cloned());
            let is_right = own.has(id) == link.is_some()
                && entry.as_ref().is_none_or(|it| it.anchor == own.entries[&id].anchor);
            if is_right || own.has(id) != link.is_some() && (1..3).any(is_as_on) {
                continue;
            }
            match (link, entry) {
                (None, _) => _ = own.entries.remove(&id),
                (_, Some(entry)) => _ = own.entries.insert(id, entry),
                // Before Unity 2022.2 an instance lists nothing, and later ones put up with that.
                (_, None) if is_instance => continue,
                (_, None) => _ = own.entries.insert(id, self.new_entry(id, lister, bond)),
            }
            mended.push(id);
        }
        let has_repeats = own.has_repeats && lists[1..].iter().flatten().all(|it| !it.has_repeats);
        if mended.is_empty() && !has_repeats {
            return Ok(());
        }
        let is_decided = |id: &FileId| self.decided.contains(id) || self.decided.contains(&lister);
        if (has_repeats || !mended.iter().all(is_decided)) && !self.may_mend(judge, lister, &lists)
        {
            return Ok(());
        }

        // Each goes after its predecessor in a version that lists it, and else to the end.
        let mut ids = own.ids;
        for list in [1, 2, BASE].iter().filter_map(|&at| lists[at].as_ref()) {
            ids = order::woven([&ids, &list.ids], Choice::Ours).into_iter().copied().collect();
        }
        let mut seen = HashSet::default();
        let ids = ids.into_iter().chain(mended.iter().copied()).filter(|&id| seen.insert(id));
        let entries: Vec<_> = ids.filter_map(|id| own.entries.get(&id)).collect();
        let Some(list) = bond.list(text.block()) else { return Ok(()) };
        let (newline, indent) = (self.trio.frame.newline, " ".repeat(list.column()));
        let mut new =
            Vec::from(if entries.is_empty() { format!(" []{newline}") } else { newline.into() });
        entries.iter().for_each(|entry| new.extend([indent.as_bytes(), &entry.text].concat()));
        self.decided.extend(mended);
        self.splice(&text, vec![Splice::new(list.value_span().start..list.span().end, new)])
    }

    /// The entry for an object that no version lists in this place.
    fn new_entry(&self, id: FileId, lister: FileId, bond: Bond) -> ListedEntry {
        // A transform lists an instance by a stripped one, which some list of children must name.
        let stripped = || {
            let blocks = self.trio.changed.values().flatten().flatten().map(|it| it.block());
            let lists = blocks.filter(|it| it.id() != SCENE_ROOTS).filter_map(|it| bond.list(it));
            let mut ids = lists.flat_map(|list| list.local_ids());
            ids.find(|&it| {
                it != id && !self.is_gone(it) && anchor(self, it).is_ok_and(|it| it == id)
            })
        };
        let (key, id) = match bond {
            Bond::Owner => ("component: ", id),
            Bond::Parent if lister == SCENE_ROOTS => ("", id),
            Bond::Parent => ("", stripped().unwrap_or(id)),
        };
        let text = format!("- {key}{}{}", link_to(id), self.trio.frame.newline).into();
        ListedEntry { text, anchor: None }
    }

    /// A list that is wrong though nothing else is in dispute, as where one side has begun to list
    /// its roots and the other has added some, gets a value that neither side has seen. So that is
    /// a dispute. Either choice mends it; until then, the markers show how.
    fn may_mend(&self, judge: &mut Judge<'_>, lister: FileId, lists: &Three<Listed>) -> bool {
        let value = |list: &Listed| {
            FieldValue::Sequence(list.ids.iter().map(|&id| link_field(id)).collect()).into()
        };
        let note =
            Some("the list does not fit the other side's objects, and either choice mends it");
        let stakes = || Stakes {
            values: lists.each_ref().map(|it| it.as_ref().map(value)),
            note,
            ..Stakes::default()
        };
        let unmended = if lists[1].is_some() { Choice::Ours } else { Choice::Theirs };
        judge.verdict(Site::new(ConflictKind::Changed, lister), stakes).is_some()
            || judge.lean != unmended
    }
}
