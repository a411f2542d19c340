//! Says what the working tree has changed since a git revision, and fails if that breaks anything.
//!
//! cargo run --example gate -- ../game origin/main

use std::process::ExitCode;

use sceneskim::check::Checker;
use sceneskim::{Error, Result, Reviewer};

fn main() -> Result<ExitCode> {
    let usage = |_| Error::other("usage: gate PROJECT REVISION");
    let [_, project, base] = Vec::from_iter(std::env::args()).try_into().map_err(usage)?;
    for changed in Reviewer::new().run(&base, &[&project])?.files {
        println!("{:?}: {} changes", changed.file, changed.changes.len());
    }
    let summary = Checker::new().since(&base).run([&project], |finding| {
        println!("{:?}, line {}: {:?}", finding.file, finding.line, finding.message);
        Ok(())
    })?;
    Ok(if summary.errors + summary.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
