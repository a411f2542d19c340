//! From a shape, a size and a seed to a project on disk.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::answer::{self, Answer};
use super::shape::Shape;
use super::text;
use super::types::{Plan, Project};

/// Equal recipes give equal bytes, on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub shape: Shape,
    /// About how large the scene is. CRLF adds its carriage returns to this.
    pub bytes: u64,
    pub seed: u64,
    /// The project is filled with unused assets until it has this many `.meta` files.
    pub metas: usize,
}

impl Recipe {
    pub fn new(shape: Shape, bytes: u64) -> Self {
        Self { shape, bytes, seed: 1, metas: 0 }
    }

    /// Writes a project into the folder `root`, and returns its scene and the answer.
    pub fn generate(self, root: &Path) -> io::Result<(PathBuf, Answer)> {
        let (mix, mut rng) = (self.shape.mix(), Rng::with_seed(self.seed));
        let project = Project::new(&mix, &mut rng);
        project.write(root, self.metas, &mut rng)?;

        let one_block = if self.shape == Shape::OneBlock { self.bytes / 100 * 99 } else { 0 };
        let plan = Plan::scene(&project, mix, self.bytes - one_block, &mut rng);
        let path = root.join("Assets/Scene.unity");
        let mut file = File::create(&path)?;
        let blocks = text::write(&project, &plan, one_block, &mut file)?;
        let tree = |expand| answer::tree(&project, &plan, expand);
        let (collapsed, expanded) = rayon::join(|| tree(false), || tree(true));
        Ok((path, Answer { blocks, collapsed, expanded }))
    }
}
