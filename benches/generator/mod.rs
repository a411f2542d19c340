//! Seeded scenes of any size, each in a project of its own, with their answers.
//!
//! A scene is planned as a tree, and both its text and its answer are derived from the plan.
//! Nothing here uses the library, so the answer is independent of the parser.

// The benches, the command and the tests each use a part.
#![allow(dead_code)]

mod answer;
mod bodies;
mod check;
mod instance;
mod names;
mod plan;
mod project;
mod shape;
mod text;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fastrand::Rng;

pub use self::answer::{Answer, Blocks, Tree};
use self::plan::Plan;
use self::project::Project;
pub use self::shape::Shape;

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

fn create(path: &Path) -> io::Result<impl Write + use<>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create(path)
}

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        _ = write!($out, $($format)*);
    }};
}
use put;

fn chance(rng: &mut Rng, probability: f32) -> bool {
    rng.f32() < probability
}

/// A number between `low` and `high` whose logarithm is uniform: many small, a few large.
fn skewed(rng: &mut Rng, low: u32, high: u32) -> u32 {
    (f64::from(low) * (f64::from(high) / f64::from(low)).powf(rng.f64())) as u32
}
