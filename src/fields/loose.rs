//! The objects of a file that are in no hierarchy: materials, ScriptableObjects, clips and the like.

use std::sync::Arc;

use foldhash::HashMap;

use super::field::Fields;
use super::reader::FieldReader;
use super::types::DeclaredPath;
use crate::base::Result;
use crate::hierarchy::{ComponentClass, FieldOrigin, Provenance, push_segment};
use crate::project::SavedType;
use crate::scene::{BlockIx, BlockRole, Scene};
use crate::unity::{FileId, class, line};

#[derive(Clone)]
pub(crate) struct LooseObject {
    pub(crate) block: BlockIx,
    pub(crate) id: FileId,
    /// 0 in a binary file.
    pub(crate) line: u64,
    /// Its `m_Name`, or without one the name of its class.
    pub(crate) name: String,
    /// The name, spelt as that of a root in an object's path.
    pub(crate) path: String,
    pub(crate) class: Arc<ComponentClass>,
}

impl FieldReader<'_> {
    /// Its fields, which may leave out all but the sorted top-level keys `only`.
    pub(crate) fn of_loose(
        &mut self,
        object: &LooseObject,
        only: Option<&[&str]>,
    ) -> Result<Fields> {
        let base = FieldOrigin::Block(self.scene.own_file(), object.block);
        let of = self.type_of_loose(object);
        self.read(
            &Provenance { levels: Vec::new(), base },
            object.class.class_id,
            of.as_ref(),
            only,
        )
    }

    /// What a path means in it.
    pub(crate) fn declared_in(&mut self, object: &LooseObject, path: &str) -> DeclaredPath {
        DeclaredPath::new(self.type_of_loose(object).as_ref(), path)
    }

    fn type_of_loose(&mut self, object: &LooseObject) -> Option<SavedType> {
        self.types.of_class(self.scene.class_of(object.block)?)
    }
}

impl Scene {
    /// All of them, in file order.
    pub(crate) fn loose_objects(&self) -> Result<Vec<LooseObject>> {
        let (mut all, mut namesakes) = (Vec::new(), HashMap::<_, u32>::default());
        for block in self.blocks() {
            let id = self.id_of(block);
            let is_loose = matches!(self.role_of(block), BlockRole::Component | BlockRole::Other)
                && self.block_of(id) == Some(block)
                && self.node_of_block(block).is_none();
            let object = is_loose.then(|| self.loose_object(block)).transpose()?;
            let Some(mut object) = object.filter(|it| !class::is_structure(it.class.class_id))
            else {
                continue;
            };
            let earlier = namesakes.entry(object.name.clone()).or_default();
            if *earlier > 0 {
                object.path = root_path(&object.name, *earlier);
            }
            *earlier += 1;
            all.push(object);
        }
        Ok(all)
    }

    /// Which of its objects the Project window shows for the file. That has the ID of its class
    /// times 100,000, or the name of the file.
    pub(crate) fn main_among(&self, all: &[LooseObject]) -> Option<usize> {
        let stem = self.path().file_stem().unwrap_or_default().to_string_lossy();
        (0..all.len()).min_by_key(|&at| {
            let LooseObject { id, name, class, .. } = &all[at];
            (id.0 != i64::from(class.class_id) * class::IDS_PER_CLASS, *name != stem)
        })
    }

    /// One by itself, so that its path does not tell it from others of its name.
    pub(crate) fn loose_object(&self, block: BlockIx) -> Result<LooseObject> {
        let owned = self.block_head(block)?;
        let head = owned.block();
        let class = self.class_of(block).cloned().unwrap_or_else(|| {
            let (name, class_id) = (head.class_name().into(), head.class_id());
            Arc::new(ComponentClass { name, class_id, ..ComponentClass::default() })
        });
        let name = head.name().map_or_else(|| String::from(&*class.name), String::from);
        let path = root_path(&name, 0);
        Ok(LooseObject { block, id: head.id(), line: line::or_zero(owned.line), name, path, class })
    }
}

fn root_path(name: &str, ordinal: u32) -> String {
    let mut path = String::new();
    push_segment(false, name, ordinal, &mut path);
    path
}
