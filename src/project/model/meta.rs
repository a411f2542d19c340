//! The import settings in a model's `.meta` file.

use std::borrow::Cow;

use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind, Result};
use crate::unity::class::IDS_PER_CLASS;
use crate::unity::{FileId, SyntaxError};
use crate::yaml::Value;

/// The settings that decide objects and IDs. A key that is absent has the value that the
/// editors before it behaved by.
pub(super) struct Settings<'a> {
    pub(super) table: Vec<IdEntry<'a>>,
    /// Whether IDs are hashes of paths rather than of names.
    pub(super) hashes_paths: bool,
    /// Whether a name need only differ from those of its siblings.
    pub(super) only_siblings_collide: bool,
    pub(super) sorts_by_name: bool,
    pub(super) global_scale: f64,
    pub(super) uses_file_scale: bool,
    pub(super) bakes_axes: bool,
    pub(super) adds_colliders: bool,
    pub(super) imports_blend_shapes: bool,
    pub(super) imports_cameras: bool,
    pub(super) imports_lights: bool,
    pub(super) imports_visibility: bool,
    pub(super) rig: Rig,
    pub(super) has_avatar: bool,
    preserves_hierarchy: bool,
    has_extra_root: Option<bool>,
    extra_root_needs_avatar: bool,
}

/// An ID that the importer gave out once and keeps for any object of this class and name.
pub(super) struct IdEntry<'a> {
    pub(super) id: FileId,
    pub(super) class_id: u32,
    pub(super) name: Cow<'a, str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rig {
    None,
    Legacy,
    Generic,
    Humanoid,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            table: Vec::new(),
            hashes_paths: false,
            only_siblings_collide: false,
            sorts_by_name: true,
            global_scale: 1.0,
            uses_file_scale: false,
            bakes_axes: false,
            adds_colliders: false,
            imports_blend_shapes: true,
            imports_cameras: false,
            imports_lights: false,
            imports_visibility: false,
            rig: Rig::Generic,
            has_avatar: true,
            preserves_hierarchy: false,
            has_extra_root: None,
            extra_root_needs_avatar: false,
        }
    }
}

impl<'a> Settings<'a> {
    pub(super) fn read(meta: &'a [u8]) -> Result<Self> {
        let Some(importer) = Value::section(meta, "ModelImporter") else {
            return Ok(Self::of_new_model());
        };
        let mut settings = Self::default();
        settings.take_importer(importer).map_err(|fault| {
            let line = LineCounter::new(meta).line_of(fault.offset());
            Error::new(ErrorKind::Malformed, format!("its .meta is damaged at line {line}"))
                .with_remedy("restore the .meta from version control")
        })?;
        Ok(settings)
    }

    /// What a current editor gives a model that it has not seen before.
    fn of_new_model() -> Self {
        Self {
            hashes_paths: true,
            only_siblings_collide: true,
            uses_file_scale: true,
            imports_cameras: true,
            imports_lights: true,
            imports_visibility: true,
            has_avatar: false,
            ..Self::default()
        }
    }

    /// Whether a single top-level node stays below a root of its own.
    pub(super) fn keeps_root(&self) -> bool {
        let extra_root = self.has_extra_root.unwrap_or(self.rig == Rig::Humanoid);
        self.preserves_hierarchy || extra_root && (self.has_avatar || !self.extra_root_needs_avatar)
    }

    fn take_importer(&mut self, importer: Value<'a>) -> Result<(), SyntaxError> {
        for entry in importer.entries()? {
            let (key, value) = entry?;
            match &*key {
                "fileIDToRecycleName" => self.take_old_table(value)?,
                "internalIDToNameTable" => self.take_table(value)?,
                "meshes" => self.take_meshes(value)?,
                "humanDescription" => {
                    let extra_root = value.get("hasExtraRoot");
                    self.has_extra_root = extra_root.map(Value::as_bool).transpose()?;
                }
                "animationType" => {
                    self.rig = match value.as_i64()? {
                        1 => Rig::Legacy,
                        2 => Rig::Generic,
                        3 => Rig::Humanoid,
                        _ => Rig::None,
                    }
                }
                "avatarSetup" => self.has_avatar = value.as_i64()? != 0,
                "addHumanoidExtraRootOnlyWhenUsingAvatar" => {
                    self.extra_root_needs_avatar = value.as_bool()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn take_meshes(&mut self, meshes: Value<'a>) -> Result<(), SyntaxError> {
        for entry in meshes.entries()? {
            let (key, value) = entry?;
            match &*key {
                "globalScale" => self.global_scale = value.as_f64()?,
                "useFileScale" => self.uses_file_scale = value.as_bool()?,
                "bakeAxisConversion" => self.bakes_axes = value.as_bool()?,
                "addColliders" => self.adds_colliders = value.as_bool()?,
                "sortHierarchyByName" => self.sorts_by_name = value.as_bool()?,
                "preserveHierarchy" => self.preserves_hierarchy = value.as_bool()?,
                "importBlendShapes" => self.imports_blend_shapes = value.as_bool()?,
                "importCameras" => self.imports_cameras = value.as_bool()?,
                "importLights" => self.imports_lights = value.as_bool()?,
                "importVisibility" => self.imports_visibility = value.as_bool()?,
                "fileIdsGeneration" => self.hashes_paths = value.as_i64()? >= 2,
                "nodeNameCollisionStrategy" => self.only_siblings_collide = value.as_i64()? == 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn take_old_table(&mut self, table: Value<'a>) -> Result<(), SyntaxError> {
        for entry in table.entries()? {
            let (id, name) = entry?;
            if let Ok(id) = id.parse::<i64>()
                && let Ok(class_id) = u32::try_from(id / IDS_PER_CLASS)
            {
                self.table.push(IdEntry { id: FileId(id), class_id, name: name.as_str()? });
            }
        }
        Ok(())
    }

    fn take_table(&mut self, table: Value<'a>) -> Result<(), SyntaxError> {
        for item in table.items()? {
            let item = item?;
            let Some((first, name)) = item.get("first").zip(item.get("second")) else { continue };
            if let Some((class_id, id)) = first.entries()?.next().transpose()?
                && let Ok(class_id) = class_id.parse()
            {
                self.table.push(IdEntry {
                    id: FileId(id.as_i64()?),
                    class_id,
                    name: name.as_str()?,
                });
            }
        }
        Ok(())
    }
}
