//! Reading a prefab instance: its parent, its source, and the few overrides that shape the tree.

use foldhash::HashMap;

use crate::base::{NONE, Span};
use crate::records::chunk::{BlockLink, InstanceRecord, UNREADABLE};
use crate::records::tree_override::{TreeOverride, TreeProperty};
use crate::unity::{Cause, Fault, FileId, Guid, Placement, Reference, SyntaxError};
use crate::yaml::{Block, Seeker, Value};

/// What is wrong with a block.
pub(crate) enum Flaw {
    Text(SyntaxError),
    Lacks(Cause),
}

/// One entry of `m_Modifications`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modification<'a> {
    pub(crate) target: Reference,
    pub(crate) path: Value<'a>,
    pub(crate) value: Value<'a>,
    pub(crate) object: Option<Value<'a>>,
}

impl<'a> Modification<'a> {
    /// Every override of an instance's block, in order.
    pub(crate) fn all(block: Block<'a>) -> impl Iterator<Item = Result<Self, SyntaxError>> {
        let items = block.field("m_Modification.m_Modifications").map(Value::items).transpose();
        let fault = items.as_ref().err().copied().map(Err);
        items.ok().flatten().into_iter().flatten().map(|item| Self::parse(item?)).chain(fault)
    }

    fn parse(item: Value<'a>) -> Result<Self, SyntaxError> {
        let (mut target, mut path, mut value, mut object) = (None, None, None, None);
        for entry in item.entries()? {
            let (key, field) = entry?;
            match &*key {
                // The next override has lost its first line, and with it the dash.
                "propertyPath" if path.is_some() => {
                    return Err(Fault::IncompleteOverride.at(field.offset()));
                }
                "target" => target = Some(field.as_reference()?),
                "propertyPath" => path = Some(field),
                "value" => value = Some(field),
                "objectReference" => object = Some(field),
                _ => {}
            }
        }
        match (target, path, value) {
            (Some(target), Some(path), Some(value)) => Ok(Self { target, path, value, object }),
            _ => Err(Fault::IncompleteOverride.at(item.offset())),
        }
    }
}

#[derive(Clone, Copy)]
enum Property {
    Name,
    Active,
    RootOrder,
    Layer,
    Tag,
    Enabled,
    Axis(u8),
}

impl Property {
    #[inline(always)]
    fn of(path: &[u8], details: bool) -> Option<Self> {
        match path {
            b"m_Name" => Some(Self::Name),
            b"m_IsActive" => Some(Self::Active),
            b"m_RootOrder" => Some(Self::RootOrder),
            _ if !details => None,
            b"m_Layer" => Some(Self::Layer),
            b"m_TagString" => Some(Self::Tag),
            b"m_Enabled" => Some(Self::Enabled),
            _ => Placement::axis_of(path).map(Self::Axis),
        }
    }
}

/// The instances of one chunk.
#[derive(Default)]
pub(crate) struct InstanceReader {
    pub(crate) records: Vec<InstanceRecord>,
    pub(crate) changes: Vec<TreeOverride>,
    pub(crate) values: String,
    pub(crate) added: Vec<BlockLink>,
    sources: Vec<Option<Guid>>,
    source_indexes: HashMap<Option<Guid>, u32>,
    /// The asset of each change of the current instance, whose own source comes last.
    pub(super) assets: Vec<Option<Guid>>,
    overflowed: bool,
}

impl InstanceReader {
    /// The letters after `m_` in the property paths that are kept.
    pub(crate) fn initials(details: bool) -> Option<[u8; 3]> {
        (!details).then_some(*b"NIR")
    }

    /// Whether every index fits its bits.
    pub(crate) fn fits(&self) -> bool {
        !self.overflowed && self.changes.len().max(self.values.len()) < NONE as usize
    }

    pub(crate) fn take_sources(&mut self) -> &mut Vec<Option<Guid>> {
        self.source_indexes.clear();
        &mut self.sources
    }

    /// Adds the record of an instance. Returns false for the block of the same class that heads
    /// a prefab from before Unity 2018.3, which is no instance.
    pub(crate) fn read(
        &mut self,
        block: Block<'_>,
        marks: &[usize],
        node: u32,
        details: bool,
        flaw: &mut Option<Flaw>,
    ) -> bool {
        let mut fields = block.fields().seeker();
        let mut inner = fields.find("m_Modification").map(Value::seeker);
        let parent = inner.as_mut().and_then(|inner| inner.find("m_TransformParent"));
        // The lists and the source follow the overrides, which are most of the block.
        if let Some(inner) = &mut inner {
            inner.skip_to_last("m_RemovedComponents");
            fields.catch_up(inner);
        }
        let legacy = block.has_type_name("Prefab");
        let is_set =
            |key| { fields }.find_later(key).is_some_and(|flag| flag.as_bool() == Ok(true));
        if legacy && (is_set("m_IsPrefabParent") || is_set("m_IsPrefabAsset")) {
            return false;
        }
        let mut link = |value: Option<Value<'_>>, key| {
            let lacks = Flaw::Lacks(Cause::MissingField(key));
            let found =
                value.ok_or(lacks).and_then(|value| value.as_reference().map_err(Flaw::Text));
            found.map_err(|fault| _ = flaw.get_or_insert(fault)).ok()
        };
        let parent = link(parent, "m_TransformParent").map_or(UNREADABLE, |to| to.file_id);
        let source = fields.find_later("m_SourcePrefab").or_else(|| fields.find("m_ParentPrefab"));
        let source = link(source.or_else(|| fields.find("m_SourcePrefab")), "m_SourcePrefab");
        let source = source.and_then(|source| source.guid);

        let (first, values) = (self.changes.len(), self.values.len() as u32);
        self.assets.clear();
        if let Some(inner) = inner
            && let Err(error) = self.overrides(block, inner, marks, details).and(self.lists(inner))
        {
            flaw.get_or_insert(Flaw::Text(error));
        }
        for (change, &asset) in self.changes[first..].iter_mut().zip(&self.assets) {
            if asset != source {
                change.set_foreign();
            }
        }
        let source = *self.source_indexes.entry(source).or_insert_with(|| {
            self.sources.push(source);
            self.sources.len() as u32 - 1
        });
        let changes = Span::new(first, self.changes.len());
        self.records.push(InstanceRecord { parent, changes, node, source, values, legacy });
        true
    }

    fn overrides(
        &mut self,
        block: Block<'_>,
        inner: Seeker<'_>,
        marks: &[usize],
        details: bool,
    ) -> Result<(), SyntaxError> {
        let (changes, values) = (self.changes.len(), self.values.len());
        if self.marked_overrides(inner, marks, details).is_some() {
            return Ok(());
        }
        self.changes.truncate(changes);
        self.values.truncate(values);
        self.assets.clear();
        self.plain_overrides(block, details)
    }

    /// Visits only the overrides that the scan marked. Gives up on any that is not laid out as
    /// Unity does it.
    pub(super) fn marked_overrides(
        &mut self,
        inner: Seeker<'_>,
        marks: &[usize],
        details: bool,
    ) -> Option<()> {
        for &colon in marks {
            if !inner.has_key_at(colon, "propertyPath") {
                continue;
            }
            let path = inner.item_field_at(colon, "propertyPath")?;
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
        let outcomes = Modification::all(block).map(|modification| {
            let Modification { target, path, value, .. } = modification?;
            let property = Property::of(path.as_str()?.as_bytes(), details);
            property.map_or(Ok(()), |property| self.keep(target, property, value))
        });
        outcomes.fold(Ok(()), Result::and)
    }

    #[inline(always)]
    fn keep(
        &mut self,
        target: Reference,
        property: Property,
        value: Value<'_>,
    ) -> Result<(), SyntaxError> {
        // A script may have a field of the same name and another type, which is not ours to judge.
        let number = || value.as_i64().ok();
        let edit = match property {
            Property::Name => {
                Some(TreeProperty::Name(Span::of_pushed(&mut self.values, &value.as_str()?)))
            }
            Property::Tag => {
                Some(TreeProperty::Tag(Span::of_pushed(&mut self.values, &value.as_str()?)))
            }
            Property::Active => Some(TreeProperty::Active(or_zero(value, Value::as_bool)?)),
            Property::Axis(axis) => Some(TreeProperty::Axis(axis, or_zero(value, Value::as_f32)?)),
            Property::Enabled => number().map(|enabled| TreeProperty::Enabled(enabled != 0)),
            Property::Layer => {
                number().and_then(|layer| layer.try_into().ok()).map(TreeProperty::Layer)
            }
            Property::RootOrder => {
                number().and_then(|at| at.try_into().ok()).map(TreeProperty::RootOrder)
            }
        };
        if let Some(edit) = edit {
            self.push(target, edit);
        }
        Ok(())
    }

    fn lists(&mut self, mut inner: Seeker<'_>) -> Result<(), SyntaxError> {
        let removals = [
            ("m_RemovedComponents", TreeProperty::RemoveComponent),
            ("m_RemovedGameObjects", TreeProperty::RemoveObject),
        ];
        for (key, edit) in removals {
            let Some(list) = inner.find_later(key) else { continue };
            list.for_each_reference(false, |target| {
                if !target.file_id.is_null() {
                    self.push(target, edit);
                }
            })?;
        }
        if let Some(list) = inner.find_later("m_AddedGameObjects") {
            self.additions(list, |index, added| TreeProperty::AddObject { index, added })?;
        }
        if let Some(list) = inner.find_later("m_AddedComponents") {
            self.additions(list, |index, added| TreeProperty::AddComponent { index, added })?;
        }
        Ok(())
    }

    fn additions(
        &mut self,
        list: Value<'_>,
        edit: fn(i32, u32) -> TreeProperty,
    ) -> Result<(), SyntaxError> {
        for item in list.items()? {
            let (mut target, mut index, mut added) = (Reference::default(), -1, FileId::NULL);
            for entry in item?.entries()? {
                let (key, value) = entry?;
                match &*key {
                    "targetCorrespondingSourceObject" => target = value.as_reference()?,
                    "insertIndex" => index = value.as_i64()?.try_into().unwrap_or(-1),
                    "addedObject" => added = value.as_reference()?.file_id,
                    _ => {}
                }
            }
            self.push(target, edit(index, self.added.len() as u32));
            self.added.push(BlockLink::new(added));
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, target: Reference, edit: TreeProperty) {
        let Some(change) = TreeOverride::new(target.file_id, edit) else {
            return self.overflowed = true;
        };
        self.changes.push(change);
        self.assets.push(target.guid);
    }
}

/// Unity reads an empty override as zero.
#[inline(always)]
fn or_zero<'a, T: Default>(
    value: Value<'a>,
    read: impl FnOnce(Value<'a>) -> Result<T, SyntaxError>,
) -> Result<T, SyntaxError> {
    read(value).or_else(|error| if value.raw().is_empty() { Ok(T::default()) } else { Err(error) })
}
