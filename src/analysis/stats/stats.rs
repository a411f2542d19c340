//! The answer of `stats`.

use super::size_node::SizeNode;

/// Where the bytes of a file go, by [`Scene::stats`](crate::Scene::stats). Each list has the
/// largest first. The first four end with a row for the rest, if there is any.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stats<'s> {
    /// The size of the file.
    pub bytes: u64,
    /// How many blocks it has.
    pub blocks: u64,
    /// How many GameObjects it has outside its instances.
    pub objects: u64,
    /// How many prefab instances it has.
    pub instances: u64,
    /// How many fields those set.
    pub overrides: u64,
    /// All of the file, by the class of its blocks.
    pub classes: Vec<SizeNode<'s>>,
    /// The blocks of scripts, by script.
    pub scripts: Vec<SizeNode<'s>>,
    /// The instances with their stripped blocks and added components, by source.
    pub prefabs: Vec<SizeNode<'s>>,
    /// All of the file, by the hierarchy.
    pub subtrees: Vec<SizeNode<'s>>,
    /// Single blocks.
    pub largest_blocks: Vec<SizeNode<'s>>,
    /// Single instances, by how many fields they set.
    pub most_overrides: Vec<SizeNode<'s>>,
}
