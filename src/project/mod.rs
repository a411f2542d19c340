//! A project's files by guid. Nothing is listed or read until a guid is asked for, and then only
//! the `.meta` files that could answer.

mod asset;
mod blind_spot;
mod build_scenes;
pub(crate) mod declarations;
mod guids;
mod inventory;
mod layers;
mod listing;
mod locate;
mod manifest;
mod mentions;
pub(crate) mod meta;
pub(crate) mod model;
mod name_index;
mod named;
mod named_in_text;
mod package_assets;
mod packages;
mod project;
mod scripts;

pub use self::asset::Asset;
pub(crate) use self::blind_spot::BlindSpot;
pub(crate) use self::build_scenes::ListedScene;
pub(crate) use self::declarations::{ClassName, SOURCE_CLASS, last_name};
pub(crate) use self::inventory::{Inventory, InventoryItem, Presence};
pub(crate) use self::listing::AssetGroup;
pub(crate) use self::locate::{hidden_folder_above, locate};
pub(crate) use self::mentions::Mention;
pub(crate) use self::package_assets::PackageAsset;
pub(crate) use self::packages::MissingPackages;
pub(crate) use self::project::GuidConflict;
pub use self::project::Project;
pub(crate) use self::scripts::{IntegerType, SavedLayout, SavedType, ScriptOrigin};
