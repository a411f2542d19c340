//! Reading a prefab instance: its parent, its source, and the few overrides that shape the tree.

use std::ops::Range;

use crate::base::Ix;
use crate::blocks::{self, MODIFICATION, OverrideList, Parsed, Setting};
use crate::records::instances::InstanceBuilder;
use crate::records::overrides::Property;
use crate::records::record::{NodeRecord, UNREADABLE};
use crate::records::tree_override::TreeProperty;
use crate::unity::{Cause, Fault, SyntaxError};
use crate::yaml::simd::PathFilter;
use crate::yaml::{Block, Seeker, Value};

/// The overrides that may have a [`Property`]. With details most do, and damage to any is noticed.
pub(super) fn path_filter(details: bool) -> PathFilter {
    if details { PathFilter::ALL } else { const { PathFilter::of_initials(b"NIR") } }
}

impl InstanceBuilder {
    /// Adds the record of an instance. Returns false for the block of the same class that heads
    /// a prefab from before Unity 2018.3, which is no instance.
    pub(crate) fn read(
        &mut self,
        block: Block<'_>,
        marks: &[usize],
        node: Ix<NodeRecord>,
        details: bool,
        fault: &mut Option<(Cause, usize)>,
    ) -> bool {
        let mut fields = block.fields().seeker();
        let mut lists = fields.find(MODIFICATION).map(Value::seeker);
        let parent = lists.as_mut().and_then(|lists| lists.find("m_TransformParent"));
        // The overrides are most of the block, and no other key lies among them.
        let list = lists.as_mut().and_then(|lists| lists.find(OverrideList::Properties.key()));
        let gap = lists.zip(list).map(|(lists, list)| lists.span_of_list(list, "propertyPath"));
        let gap = gap.unwrap_or_else(|| block.fields().offset()..block.fields().offset());

        let legacy = block.has_type_name("Prefab");
        let source = if legacy {
            let keys = ["m_ParentPrefab", "m_SourcePrefab", "m_IsPrefabParent", "m_IsPrefabAsset"];
            let [older, newer, flags @ ..] = fields.find_around(&gap, keys);
            if flags.iter().flatten().any(|flag| flag.as_bool() == Ok(true)) {
                return false;
            }
            older.or(newer)
        } else {
            fields.skip_to(gap.end);
            fields.find("m_SourcePrefab").or_else(|| fields.find("m_ParentPrefab"))
        };
        let mut link = |value: Option<Value<'_>>, key| {
            let found = match value {
                Some(value) => value.as_reference().map_err(Cause::of_text),
                None => Err((Cause::MissingField(key), block.offset())),
            };
            found.map_err(|found| _ = fault.get_or_insert(found)).ok()
        };
        let second_parent = parent.and_then(|parent| parent.next_field("m_TransformParent"));
        let parent = link(parent, "m_TransformParent").map_or(UNREADABLE, |to| to.file_id);
        let source = link(source, "m_SourcePrefab").and_then(|source| source.guid);

        let start = self.start();
        let outcomes = [
            second_parent.map(|second| Err(Fault::RepeatedKey.at(second.offset()))),
            // Marks would find the overrides that follow a `[]` as well.
            list.filter(|list| !list.first_line_text().is_empty()).map(Value::validate),
            lists.map(|lists| self.settings(block, lists, marks, details)),
            lists.map(|lists| self.removals_and_additions(lists, &gap)),
        ];
        if let Some(error) = outcomes.into_iter().flatten().find_map(Result::err) {
            fault.get_or_insert(Cause::of_text(error));
        }
        self.finish(start, node, parent, source, legacy);
        true
    }

    fn settings(
        &mut self,
        block: Block<'_>,
        lists: Seeker<'_>,
        marks: &[usize],
        details: bool,
    ) -> Result<(), SyntaxError> {
        let start = self.start();
        if self.marked_overrides(lists, marks, details).is_some() {
            return Ok(());
        }
        self.take_back(start);
        self.plain_overrides(block, details)
    }

    /// Visits only the overrides that the scan marked. Gives up on any that is not laid out as
    /// Unity does it.
    pub(super) fn marked_overrides(
        &mut self,
        lists: Seeker<'_>,
        marks: &[usize],
        details: bool,
    ) -> Option<()> {
        for &colon in marks {
            if !lists.has_key_at(colon, "propertyPath") {
                continue;
            }
            let path = lists.item_field_at(colon, "propertyPath")?;
            let text = path.first_line_text();
            // Newer versions quote a path that ends in a bracket, and none that is kept does.
            if matches!(text.first(), None | Some(b'\'' | b'"')) && !text.ends_with(b"]'") {
                return None;
            }
            if let Some(property) = Property::of(text, details) {
                let target = path.first_field_of_item("target")?.as_reference().ok()?;
                self.keep(target, property, path.next_field("value")?).ok()?;
            }
        }
        Some(())
    }

    /// The twin of [`Self::marked_overrides`], which parses every override.
    pub(super) fn plain_overrides(
        &mut self,
        block: Block<'_>,
        details: bool,
    ) -> Result<(), SyntaxError> {
        let outcomes = blocks::Block::from(block).settings().map(|setting| {
            let (target, Setting { path, value, .. }) = setting?;
            let property = Property::of(path.as_str()?.as_bytes(), details);
            property.map_or(Ok(()), |property| self.keep(target, property, value))
        });
        outcomes.fold(Ok(()), Result::and)
    }

    fn removals_and_additions(&mut self, lists: Seeker<'_>, gap: &Range<usize>) -> Parsed<()> {
        use OverrideList::*;
        let keys = [RemovedComponents, RemovedGameObjects, AddedGameObjects, AddedComponents];
        let [components, objects, additions @ ..] =
            lists.find_around(gap, keys.map(OverrideList::key));
        for (entries, property) in
            [(components, TreeProperty::RemoveComponent), (objects, TreeProperty::RemoveObject)]
        {
            let Some(entries) = entries else { continue };
            entries.for_each_reference(false, |target| self.remove(target, property))?;
        }
        for (entries, list) in additions.into_iter().zip([AddedGameObjects, AddedComponents]) {
            let Some(entries) = entries else { continue };
            for entry in entries.items()? {
                self.keep_entry(list, entry?.into())?;
            }
        }
        Ok(())
    }
}
