//! Reading a prefab instance: its parent, its source, and the few overrides that shape the tree.

use crate::base::Ix;
use crate::binary::{Layout, Object, Walk};
use crate::blocks::{MODIFICATION, OverrideList, Parsed};
use crate::records::instances::InstanceBuilder;
use crate::records::overrides::Property;
use crate::records::record::{NodeRecord, UNREADABLE};
use crate::unity::{FileId, SyntaxError};

struct InstanceReader<'r> {
    out: &'r mut InstanceBuilder,
    details: bool,
    parent: FileId,
    /// That of the first override whose value cannot be read, which costs only the override.
    fault: &'r mut Option<SyntaxError>,
}

impl InstanceBuilder {
    /// Adds the record of an instance. Returns false for the object of the same class that heads
    /// a prefab from before Unity 2018.3, which is no instance.
    pub(super) fn read_object(
        &mut self,
        object: Object<'_>,
        node: Ix<NodeRecord>,
        details: bool,
        fault: &mut Option<SyntaxError>,
    ) -> Parsed<bool> {
        let ((mut walk, layout), start) = (object.walk()?, self.start());
        let type_name = object.type_name();
        // Up to Unity 3.4 the class only lists objects that are in the file in full.
        let (mut source, mut is_instance) = (None, type_name != "DataTemplate");
        let mut reader = InstanceReader { out: self, details, parent: UNREADABLE, fault };
        let outcome = walk.fields(layout, |walk, field| {
            match &*field.name {
                MODIFICATION => walk.fields(field, |walk, list| reader.list(walk, list))?,
                "m_SourcePrefab" | "m_ParentPrefab" => {
                    source = walk.read(field)?.as_reference()?.guid
                }
                "m_IsPrefabParent" | "m_IsPrefabAsset" => {
                    is_instance &= walk.read(field)?.as_i64()? == 0
                }
                _ => walk.pass(field)?,
            }
            Ok(())
        });
        let (parent, outcome) = (reader.parent, outcome.and(walk.expect_end()));
        match outcome.is_ok() && is_instance {
            true => _ = self.finish(start, node, parent, source, type_name == "Prefab"),
            false => self.take_back(start),
        }
        outcome.map(|()| is_instance)
    }
}

impl InstanceReader<'_> {
    fn list<'a>(&mut self, walk: &mut Walk<'a>, list: &'a Layout) -> Parsed<()> {
        let mut others = OverrideList::REMOVALS.into_iter().chain(OverrideList::ADDITIONS);
        match &*list.name {
            "m_TransformParent" => {
                walk.read(list)?.as_reference().map(|to| self.parent = to.file_id)
            }
            key if key == OverrideList::Properties.key() => self.settings(walk, list),
            key => match others.find(|other| other.key() == key) {
                Some(of) => {
                    walk.items(list, |walk, it| self.out.keep_entry(of, walk.read(it)?.into()))
                }
                None => walk.pass(list),
            },
        }
    }

    fn settings<'a>(&mut self, walk: &mut Walk<'a>, list: &'a Layout) -> Parsed<()> {
        let Self { out, details, fault, .. } = self;
        walk.settings(
            list,
            |path| Property::of(path, *details),
            |property, parts| {
                let [target, value] = parts.map(|(walk, layout)| walk.value(layout));
                let kept = out.keep(target.as_reference()?, property, value);
                **fault = fault.or(kept.err());
                Ok(())
            },
        )
    }
}
