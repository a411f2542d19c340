//! The released items of `sceneskim::check`.

use std::fmt::Debug;
use std::hash::Hash;
use std::io::Write;
use std::path::{Path, PathBuf};

use sceneskim::check::{Baseline, BaselineWriter, Checker, Finding, Level, Summary};
use sceneskim::{Code, FileId, Input, Loader, Result, Severity};

use crate::Auto;

mod baseline {
    use super::*;
    implements!(Baseline: Clone + Default + Debug + Auto);
    fn open(path: impl AsRef<Path>) -> Result<Baseline> {
        Baseline::open(path)
    }
}

mod baseline_writer {
    use super::*;
    implements!(BaselineWriter<Vec<u8>>: Debug + Auto);
    fn new<W: Write>(out: W) -> Result<BaselineWriter<W>> {
        BaselineWriter::new(out)
    }
    fn add<W: Write>(it: &mut BaselineWriter<W>, finding: &Finding) -> Result<()> {
        it.add(finding)
    }
}

mod finding {
    use super::*;
    implements!(Finding: Clone + Debug + PartialEq + Eq + Auto);
    fn field_file(it: Finding) -> String {
        it.file
    }
    fn field_location(it: Finding) -> PathBuf {
        it.location
    }
    fn field_line(it: Finding) -> u64 {
        it.line
    }
    fn field_path(it: Finding) -> Option<String> {
        it.path
    }
    fn field_id(it: Finding) -> Option<FileId> {
        it.id
    }
    fn field_severity(it: Finding) -> Severity {
        it.severity
    }
    fn field_code(it: Finding) -> Code {
        it.code
    }
    fn field_message(it: Finding) -> String {
        it.message
    }
    fn field_excerpt(it: Finding) -> String {
        it.excerpt
    }
    fn field_remedy(it: Finding) -> String {
        it.remedy
    }
}

mod summary {
    use super::*;
    implements!(Summary: Clone + Copy + Debug + Default + PartialEq + Eq + Auto);
    fn field_files(it: Summary) -> u64 {
        it.files
    }
    fn field_errors(it: Summary) -> u64 {
        it.errors
    }
    fn field_warnings(it: Summary) -> u64 {
        it.warnings
    }
    fn field_baselined(it: Summary) -> u64 {
        it.baselined
    }
    fn field_failed(it: Summary) -> u64 {
        it.failed
    }
}

mod level {
    use super::*;
    implements!(Level: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);
    fn variants(it: Level) {
        match it {
            Level::Allow => {}
            Level::Warn => {}
            Level::Deny => {}
            _ => {}
        }
    }
}

mod checker {
    use super::*;
    implements!(Checker: Clone + Debug + Default + Auto);
    fn new() -> Checker {
        Checker::new()
    }
    fn loader(it: Checker, loader: Loader) -> Checker {
        it.loader(loader)
    }
    fn level(it: Checker, code: Code, level: Level) -> Checker {
        it.level(code, level)
    }
    fn baseline(it: Checker, baseline: Baseline) -> Checker {
        it.baseline(baseline)
    }
    fn run(
        it: &Checker,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        it.run(paths, each)
    }
    fn run_input(
        it: &Checker,
        input: Input,
        each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        it.run_input(input, each)
    }
    fn findings(
        it: &Checker,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<Finding>> {
        it.findings(paths)
    }
}
