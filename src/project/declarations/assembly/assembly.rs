//! An assembly, and the names of its classes.

use foldhash::HashMap;
use md4::{Digest, Md4};

use super::image;
use super::tables::{MetadataTables, TYPE_DEF};
use crate::files::Input;
use crate::project::declarations::declared::{ClassName, last_name};
use crate::unity::FileId;

pub(crate) struct Assembly(pub(super) MetadataTables);

impl Assembly {
    pub(crate) fn read(input: &Input) -> Option<Self> {
        MetadataTables::new(image::metadata(input)?).map(Self)
    }

    /// The [last name](last_name) of each type.
    pub(crate) fn names(&self) -> Vec<String> {
        self.0
            .rows(TYPE_DEF)
            .filter_map(|row| Some(last_name(self.0.text(row, 1)?).into()))
            .collect()
    }

    /// Its types by the IDs that references give them. One inside another yields to any other.
    pub(crate) fn classes(&self) -> Option<HashMap<FileId, ClassName>> {
        let mut classes = HashMap::default();
        for row in self.0.rows(TYPE_DEF) {
            let (name, namespace) = (self.0.text(row, 1)?, self.0.text(row, 2)?);
            let (id, is_nested) = (class_id(namespace, name), self.0.cell(row, 0)? & 7 > 1);
            if !is_nested || !classes.contains_key(&id) {
                classes.insert(id, ClassName::new(namespace, name));
            }
        }
        Some(classes)
    }
}

/// The hash starts with the class ID of `MonoScript`.
fn class_id(namespace: &str, name: &str) -> FileId {
    let hasher = Md4::new().chain_update(115u32.to_le_bytes());
    let digest = hasher.chain_update(namespace).chain_update(name).finalize();
    FileId(i32::from_le_bytes([digest[0], digest[1], digest[2], digest[3]]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_those_that_unity_writes() {
        assert_eq!(class_id("UnityEngine.UI", "Image"), FileId(-765_806_418));
        assert_eq!(class_id("TMPro", "TextMeshProUGUI"), FileId(1_453_722_849));
    }
}
