//! `sceneskim geometry`: the shapes of Cities: Skylines II objects.

mod args;
mod attached;
mod derive;
pub(crate) mod verbs;

pub(crate) use self::attached::AttachedRecords;
