//! The textures and materials that Unity finds by name when it imports a model.

use std::collections::BTreeSet;
use std::path::Path;

use memchr::memmem;
use percent_encoding::percent_decode;

use crate::base::{Progress, Result};
use crate::files::{AssetType, FileKind, Input, window, windows};
use crate::project::name_index::{NameIndex, folded, stem_of};

/// What the importer calls a material that the file gives no name.
const NAMELESS_MATERIALS: [&str; 4] = ["no name", "unnamed", "default", "defaultmat"];

/// The names in a model, [folded]. They are found without parsing, so that any format gives them.
#[derive(Default)]
pub(super) struct ModelNames {
    images: BTreeSet<String>,
    /// With their extensions: an OBJ's `.mtl`, a glTF's `.bin`.
    companions: BTreeSet<String>,
    materials: BTreeSet<String>,
    /// Whether the file is packed, or only a pointer, so that it shows no names.
    pub(super) is_opaque: bool,
}

/// Whether the importer makes materials, and whether it then looks for `.mat` files.
pub(super) fn material_search(meta: &[u8]) -> (bool, bool) {
    let has = |line: &str| memmem::find(meta, line.as_bytes()).is_some();
    let imports = !has("importMaterials: 0") && !has("materialImportMode: 0");
    // Before Unity 2017.2 materials were always files.
    (imports, imports && has("ModelImporter:") && !has("materialLocation: 1"))
}

impl ModelNames {
    pub(super) fn read(input: &Input, progress: &Progress) -> Result<Self> {
        let start = input.copy(0..256)?;
        let is_opaque = match AssetType::of(input.path()) {
            AssetType::Blend => !start.starts_with(b"BLENDER"),
            of => of == AssetType::OtherModel || FileKind::of(&start) == FileKind::LfsPointer,
        };
        let mut names = Self { is_opaque, ..Self::default() };
        for number in windows(input).filter(|_| !is_opaque) {
            names.add(&window(input, number, progress)?.0);
        }
        Ok(names)
    }

    fn add(&mut self, bytes: &[u8]) {
        let ends = |byte: &u8| byte.is_ascii_control() || b"/\\\"<>".contains(byte);
        let before =
            |at: usize| bytes[at.saturating_sub(255)..at].rsplit(ends).next().unwrap_or_default();
        let after =
            |at: usize| bytes[at..bytes.len().min(at + 255)].split(ends).next().unwrap_or_default();
        let text = |name: &[u8]| folded(percent_decode(name).decode_utf8_lossy().trim());
        let has_letter = |&dot: &usize| bytes.get(dot + 1).is_some_and(u8::is_ascii_alphabetic);
        for dot in memchr::memchr_iter(b'.', bytes).filter(has_letter) {
            let letters =
                bytes[dot + 1..].iter().take(5).take_while(|byte| byte.is_ascii_alphabetic());
            let end = dot + 1 + letters.count();
            let (names, name) = match &bytes[dot + 1..end] {
                extension if AssetType::is_image_extension(extension) => {
                    (&mut self.images, before(dot))
                }
                b"mtl" | b"bin" | b"tsx" => (&mut self.companions, before(end)),
                _ => continue,
            };
            // A name may have spaces, and may follow a keyword.
            let starts = memchr::memchr_iter(b' ', name).map(|space| space + 1).chain([0]);
            names.extend(starts.map(|start| text(&name[start..])));
        }
        for word in ["Material::", "usemtl "] {
            self.materials
                .extend(memmem::find_iter(bytes, word).map(|at| text(after(at + word.len()))));
        }
        self.materials
            .extend(memmem::find_iter(bytes, b"\0\x01Material").map(|at| text(before(at))));
    }

    /// The files that the importer may pick for `model`. Where it is in doubt, all of them count.
    pub(super) fn files(
        &self,
        index: &NameIndex,
        model: &Path,
        wants_materials: bool,
    ) -> Vec<usize> {
        let folder = model.parent().unwrap_or(model);
        let is_image = |item: &usize| AssetType::is_image(index.file(*item));
        let is_material = |item: &usize| {
            wants_materials && index.file(*item).extension().is_some_and(|it| it == "mat")
        };
        // Unity looks below the model and in folders of one name above it, and then everywhere.
        let nearest = |named: Vec<usize>, home: &str| {
            let is_near = |&item: &usize| {
                let parent = index.file(item).parent().unwrap_or(model);
                let is_home =
                    parent.file_name().is_some_and(|name| name.eq_ignore_ascii_case(home));
                parent.starts_with(folder)
                    || is_home && parent.parent().is_some_and(|it| folder.starts_with(it))
            };
            let near: Vec<_> = named.iter().copied().filter(is_near).collect();
            if near.is_empty() { named } else { near }
        };
        let mut found = Vec::new();
        for stem in &self.images {
            found.extend(nearest(index.with_stem(stem).filter(is_image).collect(), "Textures"));
        }
        for name in &self.companions {
            found.extend(nearest(index.ending_in(name.as_ref()).collect(), ""));
        }
        let (own, of) = (stem_of(model), AssetType::of(model));
        let names =
            self.materials.iter().chain(&self.images).map(String::as_str).chain(NAMELESS_MATERIALS);
        for name in names.filter(|_| wants_materials) {
            // The characters that no file name can have are replaced.
            let name = name.replace([':', '|', '*', '?'], "_");
            for stem in [format!("{own}-{name}"), format!("{own}{name}"), name] {
                found.extend(nearest(
                    index.with_stem(&stem).filter(is_material).collect(),
                    "Materials",
                ));
            }
        }
        // Only an FBX shows all that its materials may be named after.
        if self.is_opaque || of != AssetType::Fbx {
            found.extend(index.inventory.within(&folder.join("Materials")).filter(is_material));
        }
        if self.is_opaque {
            let textures =
                folder.ancestors().map(|above| above.join("Textures")).chain([folder.into()]);
            found.extend(
                textures.flat_map(|folder| index.inventory.within(&folder)).filter(is_image),
            );
        }
        found
    }
}
