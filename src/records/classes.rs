//! The kinds of component in a file. Each thread numbers those that it meets, so that a block costs
//! no lock, and a chunk keeps the table from those numbers to the file's.

use std::sync::Mutex;

use foldhash::HashMap;

use super::record::{ClassIx, ClassKey};
use crate::base::Ix;
use crate::base::parallel::lock;
use crate::unity::{Guid, Reference, class};

/// The distinct kinds of component in a file.
pub(super) struct ClassTable {
    pub(super) keys: Vec<ClassKey>,
    indexes: HashMap<ClassKey, ClassIx>,
}

impl ClassTable {
    pub(super) fn new() -> Self {
        let key = |class_id| ClassKey { class_id, script: Reference::default(), hint: None };
        Self {
            keys: vec![key(class::TRANSFORM), key(class::RECT_TRANSFORM)],
            indexes: HashMap::default(),
        }
    }

    fn intern(&mut self, key: ClassKey) -> ClassIx {
        *self.indexes.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            Ix::new(self.keys.len() - 1)
        })
    }
}

/// A thread's own number for a class, or `None` for what is no component.
pub(super) type OwnClass = Option<Ix<ClassKey>>;

/// The classes that one thread has met.
pub(super) struct ThreadClasses {
    /// By the class ID, the script and the hint, as one string of bytes.
    numbers: HashMap<Box<[u8]>, OwnClass>,
    scratch: Vec<u8>,
    /// Built-in classes, by the low bits of their ID.
    recent: [Option<(u32, OwnClass)>; 256],
    /// The file's number for each, and then the keys that have none yet.
    in_file: Vec<ClassIx>,
    pub(super) new: Vec<ClassKey>,
}

impl Default for ThreadClasses {
    fn default() -> Self {
        let (numbers, scratch, in_file, new) = Default::default();
        Self { numbers, scratch, recent: [None; _], in_file, new }
    }
}

impl ThreadClasses {
    /// Whether there are so many that the next chunk had better start anew, since it copies them.
    pub(super) fn is_crowded(&self) -> bool {
        self.numbers.len() > 4096
    }

    /// The class of a built-in ID that was met lately, apart from any script.
    #[inline(always)]
    pub(super) fn recent(&self, class_id: u32) -> Option<OwnClass> {
        let (known, class) = self.recent[class_id as usize % self.recent.len()]?;
        (known == class_id).then_some(class)
    }

    /// The class of a block, apart from any script. An unknown one goes by its `type_name`.
    #[inline(always)]
    pub(super) fn plain<'a>(
        &mut self,
        class_id: u32,
        type_name: impl FnOnce() -> &'a str,
    ) -> OwnClass {
        self.recent(class_id).unwrap_or_else(|| match class::by_id(class_id) {
            None => self.of(class_id, Reference::default(), type_name().as_bytes()),
            Some(_) => {
                let class = self.of(class_id, Reference::default(), b"");
                self.recent[class_id as usize % self.recent.len()] = Some((class_id, class));
                class
            }
        })
    }

    #[inline(never)]
    pub(super) fn of(&mut self, class_id: u32, script: Reference, hint: &[u8]) -> OwnClass {
        let written = &mut self.scratch;
        written.clear();
        written.extend(class_id.to_le_bytes());
        written.extend(script.file_id.0.to_le_bytes());
        written.extend(script.guid.map_or([0; _], Guid::to_hex));
        written.extend(hint);
        if let Some(&class) = self.numbers.get(&written[..]) {
            return class;
        }
        let class = class::by_id(class_id).is_none_or(|known| known.is_component).then(|| {
            let hint = (!hint.is_empty()).then(|| String::from_utf8_lossy(hint).into());
            self.new.push(ClassKey { class_id, script, hint });
            Ix::new(self.in_file.len() + self.new.len() - 1)
        });
        self.numbers.insert(written[..].into(), class);
        class
    }

    /// The file's number for each class.
    pub(super) fn in_file(&mut self, table: &Mutex<ClassTable>) -> &[ClassIx] {
        if !self.new.is_empty() {
            let mut table = lock(table);
            self.in_file.extend(self.new.drain(..).map(|key| table.intern(key)));
        }
        &self.in_file
    }
}
