//! The rows of `fields`: the effective values that the user's patterns ask for.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::entry::FileEntry;
use super::parquet::RowBatch;
use super::schema::FIELDS;
use crate::analysis::find::FieldPattern;
use crate::base::{ErrorKind, Result};
use crate::fields::{Field, FieldReader, FieldValue, Link};
use crate::hierarchy::{Component, Node};
use crate::scene::Scene;
use crate::unity::{ObjectId, float};

/// The patterns that apply to one class.
struct ClassPatterns<'s> {
    patterns: Vec<&'s FieldPattern>,
    /// The top-level keys that they lead into, sorted. `None` if a wildcard leaves that open.
    keys: Option<Vec<&'s str>>,
}

pub(super) struct FieldRows<'s> {
    scene: &'s Scene,
    entry: &'s FileEntry<'s>,
    patterns: &'s [FieldPattern],
    reader: FieldReader<'s>,
    classes: HashMap<usize, Rc<ClassPatterns<'s>>>,
    /// How the tables write the path of each file that has set a value.
    labels: HashMap<Arc<str>, String>,
    pub(super) rows: RowBatch,
    /// Why the first block that could not be read has no rows.
    pub(super) damage: Option<crate::base::Error>,
}

impl<'s> FieldRows<'s> {
    pub(super) fn new(
        scene: &'s Scene,
        entry: &'s FileEntry<'s>,
        patterns: &'s [FieldPattern],
    ) -> Self {
        let (reader, rows) = (scene.field_reader(), RowBatch::new(&FIELDS));
        let (classes, labels, damage) = Default::default();
        Self { scene, entry, patterns, reader, classes, labels, rows, damage }
    }

    /// May use rayon.
    pub(super) fn add(&mut self, node: Node<'s>) -> Result<()> {
        for component in [None].into_iter().chain(node.components().map(Some)) {
            match self.add_block(node, component) {
                Err(error) if error.kind() == ErrorKind::Malformed => {
                    _ = self.damage.get_or_insert(error)
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// `None` is the GameObject.
    fn add_block(&mut self, node: Node<'s>, component: Option<Component<'s>>) -> Result<()> {
        let wanted =
            self.classes.entry(component.map_or(0, Component::class_key)).or_insert_with(|| {
                let patterns: Vec<_> =
                    self.patterns.iter().filter(|it| it.applies_to(component)).collect();
                let keys: Option<BTreeSet<_>> = patterns.iter().map(|it| it.top_key()).collect();
                Rc::new(ClassPatterns { keys: keys.map(Vec::from_iter), patterns })
            });
        let ClassPatterns { patterns, keys } = &*wanted.clone();
        let fields = match component {
            _ if patterns.is_empty() => return Ok(()),
            Some(component) => self.reader.of_component(component, keys.as_deref())?,
            None => self.reader.of_object(node, keys.as_deref())?,
        };
        fields.root.for_each_leaf(&mut String::new(), &mut |path, field| {
            // A list is a leaf if it is empty, or an override has set its length.
            let size = field.items().map(|_| format!("{path}.Array.size"));
            let path = size.as_deref().unwrap_or(path);
            // Each pattern is asked, so that each learns that it has matched.
            if !path.is_empty() && patterns.iter().filter(|it| it.matches(path)).count() > 0 {
                self.add_row((node, component), path, field, fields.defined_in.as_ref());
            }
        });
        Ok(())
    }

    fn add_row(
        &mut self,
        (node, component): (Node<'s>, Option<Component<'s>>),
        path: &str,
        field: &Field,
        defined_in: Option<&Arc<str>>,
    ) {
        let (entry, mut row, link) = (self.entry, self.rows.push(), field.as_link());
        row.text(&*entry.file).id(node.id()).id(component.map_or(node.id(), Component::id));
        row.text(component.map_or("GameObject", Component::name)).text(path);
        let text = match &field.value {
            FieldValue::Scalar(text) => Some(Cow::from(text)),
            FieldValue::Sequence(items) => Some(items.len().to_string().into()),
            FieldValue::Link(Link::Null) | FieldValue::Mapping(_) | FieldValue::Unknown => None,
            &FieldValue::Link(link) => Some(self.scene.follow(link).to_string().into()),
        };
        row.text(text.as_deref());
        row.double(text.as_deref().filter(|_| link.is_none()).and_then(float::number));
        let label = |file: &Arc<str>| entry.shard.label(&entry.item.project.join(&**file));
        let file = field.set_by.as_ref().or(defined_in);
        row.text(file.map(|file| &**self.labels.entry(file.clone()).or_insert_with_key(label)));
        row.boolean(field.set_by.is_some());
        match link {
            Some(Link::Asset(guid, id)) => _ = row.guid(Some(guid)).id(ObjectId::from(id)),
            Some(Link::Object(id)) => _ = row.guid(None).id(id),
            _ => {}
        }
    }
}
