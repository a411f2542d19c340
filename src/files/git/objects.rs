//! The objects of one repository, for any number of threads.

use std::io;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gix_hash::{Kind, oid};
use gix_object::{Find, FindHeader};
use gix_pack::cache::lru::MemoryCappedHashmap;

use crate::base::parallel::lock;

/// How much each reader keeps of the objects that others are stored as changes to.
const DELTA_CACHE: usize = 16 << 20;

pub(super) struct ObjectDatabase {
    /// No reader outlives a panic half-way, which is all that the wrapper asks.
    database: AssertUnwindSafe<Arc<gix_odb::Store>>,
    #[expect(clippy::vec_box, reason = "a reader is large, and is taken out for each object")]
    idle: Mutex<Vec<Box<gix_odb::HandleArc>>>,
}

impl ObjectDatabase {
    pub(super) fn open(folder: PathBuf, hash: Kind) -> io::Result<Self> {
        let store =
            gix_odb::Store::at_opts(folder, hash, &mut None.into_iter(), Default::default())?;
        Ok(Self { database: AssertUnwindSafe(Arc::new(store)), idle: Mutex::default() })
    }

    pub(super) fn hash(&self) -> Kind {
        self.database.object_hash()
    }

    pub(super) fn read(&self, id: &oid) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let len =
            self.with(|reader| reader.try_find(id, &mut bytes).map(|it| Some(it?.data.len())))?;
        bytes.truncate(len);
        Ok(bytes)
    }

    pub(super) fn size(&self, id: &oid) -> io::Result<u64> {
        self.with(|reader| reader.try_header(id).map(|header| Some(header?.size)))
    }

    fn with<T, E: std::fmt::Display>(
        &self,
        job: impl FnOnce(&gix_odb::HandleArc) -> Result<Option<T>, E>,
    ) -> io::Result<T> {
        let idle = lock(&self.idle).pop();
        let reader = idle.unwrap_or_else(|| {
            let cache = || Box::new(MemoryCappedHashmap::new(DELTA_CACHE)) as _;
            Box::new(self.database.to_cache_arc().with_pack_cache(cache))
        });
        let found = job(&reader);
        lock(&self.idle).push(reader);
        let damaged = |error| format!("the repository is damaged ({error}); run `git fsck`");
        found.map_err(|error| io::Error::other(damaged(error)))?.ok_or_else(|| {
            io::Error::other(
                "this partial clone lacks the content; run `git fetch --refetch --no-filter`",
            )
        })
    }
}
