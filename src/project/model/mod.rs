//! The objects that Unity makes of a model file. No file lists them: they, and the IDs by which
//! scenes refer to them, follow from the model and the import settings in its `.meta`.

mod blend;
mod clips;
mod collada;
mod fbx;
mod ids;
mod import;
mod meta;
mod names;
mod obj;
mod objects;
mod outline;
mod pose;
mod remap;
mod size;
mod studio;
#[cfg(test)]
mod tests;

pub(crate) use self::clips::clips_in;
pub(crate) use self::ids::id_of_name;
pub(crate) use self::import::{ModelFormat, known_ids};
pub(crate) use self::objects::Model;
pub(crate) use self::outline::Detail;
pub(crate) use self::size::MeshSize;
