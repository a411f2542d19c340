//! From the ways in which people name an asset to its guid.

use std::path::{Path, PathBuf};

use super::meta::{self, MetaGuids};
use super::project::Project;
use crate::base::{Error, ErrorKind, Result};
use crate::files::AssetType;
use crate::unity::Guid;

impl Project {
    /// The guid of `asset`: the path of an asset or of its `.meta` file, from the working directory
    /// or from the project; a file name that only one asset has; or a guid.
    pub fn guid_of(&self, asset: impl AsRef<Path>) -> Result<Guid> {
        let asset = asset.as_ref();
        if let Some(guid) = Guid::from_hex(asset.as_os_str().as_encoded_bytes()) {
            return Ok(guid);
        }
        let meta = self.meta_of(asset)?;
        let MetaGuids { first, is_opaque, .. } = meta::guids(self.store(), &meta)?;
        let (cause, remedy) = match is_opaque {
            true => (
                "Tuanjie has written this guid in a form that differs from the one in references",
                "give the 32 digits that the editor's AssetDatabase shows for the asset",
            ),
            false => ("there is no guid in this file", "restore it from version control"),
        };
        first.ok_or_else(|| {
            Error::new(ErrorKind::Malformed, cause).with_remedy(remedy).in_file(&meta)
        })
    }

    fn meta_of(&self, asset: &Path) -> Result<PathBuf> {
        let is_meta = AssetType::of(asset) == AssetType::Meta;
        let meta = if is_meta { asset.to_owned() } else { meta::of(asset) };
        let places = [
            Some(meta.clone()),
            self.root().map(|root| root.join(&meta)),
            self.packages().file_behind(&meta),
        ];
        let mut places = places.into_iter().flatten().map(|meta| self.store().respelt(&meta));
        if let Some(found) = places.find(|meta| self.store().has_file(meta)) {
            return Ok(found);
        }
        let named = self.folders().iter().filter_map(|folder| folder.meta_named(meta.as_os_str()));
        let mut named: Vec<_> = named.collect();
        if named.is_empty() {
            self.expect_visible(&[])?;
        }
        let error = match named.len() {
            1 => return Ok(named.remove(0)),
            0 if self.store().has(asset) => {
                Error::new(ErrorKind::NotFound, "it has no .meta file, and so no guid")
                    .with_remedy("open the project in Unity, which writes one")
            }
            0 => Error::new(ErrorKind::NotFound, "the project has no such asset")
                .with_remedy("give its path, its file name with the extension, or its guid"),
            count => {
                let paths =
                    named.iter().take(5).map(|meta| self.relative(&meta.with_extension("")));
                let paths = paths.collect::<Vec<_>>().join(", ");
                Error::new(ErrorKind::Usage, format!("{count} assets have this name"))
                    .with_remedy(format!("give the path of one, such as {paths}"))
            }
        };
        Err(error.in_file(asset))
    }
}
