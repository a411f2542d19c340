//! `sceneskim hierarchy` and nothing else, for `benches/engine.py`.
//!
//! That builds the library itself as a program with this `main`. The compiler then optimises only
//! what the main job reaches, which is a small part of the crate and none of the command.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::files::Input;
use crate::scene::Loader;

/// Takes `hierarchy [--expand] [--details] [--project DIR] FILE`, and writes to `/dev/stdout`.
pub fn main() -> Result<()> {
    let (mut loader, mut file, mut args) =
        (Loader::new(), PathBuf::new(), std::env::args_os().skip(2));
    while let Some(arg) = args.next() {
        match arg.to_str() {
            Some("--expand") => loader = loader.expand(true),
            Some("--details") => loader = loader.details(true),
            Some("--project") => loader = loader.project(args.next().unwrap_or_default()),
            _ => file = arg.into(),
        }
    }

    #[allow(unsafe_code)]
    // SAFETY: nothing writes to the scenes of a benchmark while it runs.
    let input = unsafe { Input::map(file) }?;
    // Like the command, this goes around the line buffer, and leaves the scene to the system.
    let scene = std::mem::ManuallyDrop::new(loader.load(input)?);
    let mut out = BufWriter::with_capacity(
        1 << 16,
        File::options().append(true).open(Path::new("/dev/stdout"))?,
    );
    scene.write_json(&mut out)?;
    Ok(out.flush()?)
}
