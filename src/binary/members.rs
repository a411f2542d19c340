//! The fields of a struct and the items of a list, with the keys that the text has.

use std::borrow::Cow;

use super::layout::{FieldKind, Layout, MapForm, PointerPart};
use super::value::BinaryValue;
use super::walk::Walk;
use crate::unity::{Collection, Fault, Parsed, Step, Text, Visitor};

/// A value and its key, which is empty in a list.
type KeyedMember<'a> = (Cow<'a, str>, BinaryValue<'a>);

/// The members of a collection. A fault ends them, since nothing tells where the next starts.
pub(crate) struct Members<'a> {
    kind: FieldKind,
    walk: Walk<'a>,
    /// The fields to come, or the one item.
    layouts: &'a [Layout],
    /// How many items are to come. In a chain, how many there have been.
    count: usize,
    /// The last member, which the walk has yet to pass.
    pending: Option<&'a Layout>,
}

impl<'a> BinaryValue<'a> {
    /// `None` for a scalar.
    pub(crate) fn collection(self) -> Option<Collection> {
        match self.layout.kind {
            FieldKind::Struct if self.layout.children.is_empty() => None,
            FieldKind::Map(MapForm::Listed) if self.walk().count() != Ok(0) => {
                Some(Collection::Sequence)
            }
            FieldKind::Struct | FieldKind::Keyed | FieldKind::Pointer | FieldKind::Map(_) => {
                Some(Collection::Mapping)
            }
            FieldKind::List => Some(Collection::Sequence),
            _ => None,
        }
    }

    /// The members, if this is such a collection. An empty value has none.
    pub(crate) fn members(self, wanted: Collection) -> Parsed<Members<'a>> {
        let (kind, mut walk, mut layouts) = (self.layout.kind, self.walk(), &*self.layout.children);
        let count = match kind {
            FieldKind::List | FieldKind::Map(_) | FieldKind::Packed | FieldKind::String => {
                walk.count()?
            }
            _ => 0,
        };
        let is_empty = match kind {
            FieldKind::Struct => layouts.is_empty(),
            FieldKind::Map(_) | FieldKind::Packed | FieldKind::String => count == 0,
            _ => false,
        };
        if is_empty {
            layouts = &[];
        } else if self.collection() != Some(wanted) {
            let is_list = wanted == Collection::Sequence;
            return Err(
                if is_list { Fault::NotSequence } else { Fault::NotMapping }.at(self.offset())
            );
        }
        Ok(Members { kind, walk, layouts, count, pending: None })
    }

    /// The first field with this key.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        let mut members = self.members(Collection::Mapping).ok()?.flatten();
        members.find_map(|(name, value)| (name == key).then_some(value))
    }

    /// Shows the visitor all of a collection. Layouts nest only so deeply.
    pub(crate) fn traverse_members<V>(self, collection: Collection, visitor: &mut V)
    where
        V: Visitor<'a, Value: From<Self>>,
    {
        visitor.open(collection);
        for (at, member) in self.members(collection).into_iter().flatten().enumerate() {
            let Ok((key, value)) = member.map_err(|error| visitor.fault(error, false)) else {
                break;
            };
            visitor.enter(match collection {
                Collection::Mapping => Step::Key(Text::Decoded(key)),
                Collection::Sequence => Step::Item(at, value.into()),
            });
            if !visitor.takes(value.into()) {
                match value.collection().ok_or_else(|| value.as_str()) {
                    Ok(inner) => value.traverse_members(inner, visitor),
                    Err(Ok(text)) => visitor.scalar(Text::Decoded(text), value.offset()),
                    Err(Err(error)) => visitor.fault(error, true),
                }
            }
            visitor.leave();
        }
        visitor.close(collection);
    }
}

impl<'a> Members<'a> {
    fn advance(&mut self) -> Parsed<Option<KeyedMember<'a>>> {
        let before = self.walk.at;
        self.pending.take().map_or(Ok(()), |last| self.walk.pass(last))?;
        match (self.kind, self.layouts) {
            (_, []) => Ok(None),
            (FieldKind::List | FieldKind::Map(_), _) if self.count == 0 => Ok(None),
            (FieldKind::List | FieldKind::Map(_), [item, ..]) => {
                self.count -= 1;
                let value = self.next_value(item);
                Ok(Some(match self.kind {
                    FieldKind::Map(MapForm::ByKey) => keyed(value.walk(), &item.children)?,
                    FieldKind::Map(MapForm::Repeating) => ("data".into(), value),
                    _ => ("".into(), value),
                }))
            }
            (FieldKind::Keyed, _) => keyed(self.walk, std::mem::take(&mut self.layouts)).map(Some),
            (_, [chain, ..]) if chain.kind == FieldKind::Chain => {
                let entry = chain.children.first().filter(|_| !self.walk.is_terminus());
                self.count += 1;
                Ok(entry.map(|it| (format!("{:08X}", self.count - 1).into(), self.next_value(it))))
            }
            (_, [field, later @ ..]) => {
                self.layouts = later;
                match self.walk.resolved(field, before)? {
                    Some(layout) if self.is_written(layout)? => {
                        Ok(Some((Cow::Borrowed(&field.name), self.next_value(layout))))
                    }
                    // Only the last fields of a struct are ever absent.
                    _ => Ok(None),
                }
            }
        }
    }

    fn next_value(&mut self, layout: &'a Layout) -> BinaryValue<'a> {
        self.walk.value(self.pending.insert(layout))
    }

    fn is_written(&self, field: &'a Layout) -> Parsed<bool> {
        let external = || self.walk.value(field).external();
        Ok(match field.kind {
            FieldKind::PointerPart(PointerPart::Guid | PointerPart::Type) => external()?.is_some(),
            FieldKind::PointerPart(PointerPart::Path) => {
                external()?.is_some_and(|to| to.guid.is_null())
            }
            FieldKind::Rest => self.walk.expect_end().is_err(),
            _ => true,
        })
    }
}

/// The second value of a pair, under the first.
fn keyed<'a>(mut walk: Walk<'a>, pair: &'a [Layout]) -> Parsed<KeyedMember<'a>> {
    let [first, second] = pair else { return Err(Fault::NoLayout.at(walk.at)) };
    let key = walk.read(first)?.as_str()?;
    Ok((key, walk.value(second)))
}

impl<'a> Iterator for Members<'a> {
    type Item = Parsed<KeyedMember<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            (self.layouts, self.pending) = (&[], None);
        }
        next
    }
}
