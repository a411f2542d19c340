//! From many problems to a few diagnostics.

use foldhash::HashMap;

use super::code::Code;
use super::diagnostic::{Diagnostic, Severity};
use super::problem::{Cause, Problem};

/// How many distinct subjects of one code are listed. The rest are counted in one more entry.
pub(super) const GROUPS_PER_CODE: usize = 100;

/// Groups problems into diagnostics, in the order that they are added.
#[derive(Default)]
pub(crate) struct Grouper<'a> {
    diagnostics: Vec<Diagnostic>,
    groups: HashMap<(Option<&'a str>, Cause), usize>,
    /// For each code, how many groups it has and which one counts the rest.
    codes: HashMap<Code, (usize, Option<usize>)>,
}

impl<'a> Grouper<'a> {
    /// Adds a problem of the file itself, or of the other `file`, which makes it a warning.
    pub(crate) fn add(&mut self, problem: &Problem, file: Option<&'a str>) {
        let Problem { cause, line, count, .. } = problem;
        let (code, next) = (cause.code(), self.diagnostics.len());
        let severity = if file.is_some() { Severity::Warning } else { cause.severity() };
        let (groups, rest) = self.codes.entry(code).or_default();
        let key = (file, cause.clone());
        let at = match self.groups.get(&key) {
            Some(&at) => at,
            None if *groups == GROUPS_PER_CODE => *rest.get_or_insert(next),
            None => {
                *groups += 1;
                *self.groups.entry(key).or_insert(next)
            }
        };
        if at == next {
            let message = match rest {
                Some(_) => {
                    "more of this kind, not listed; run `sceneskim check` to see each".into()
                }
                None => problem.located(cause.message()),
            };
            let file = file.map(String::from);
            self.diagnostics.push(Diagnostic {
                severity,
                code,
                file,
                line: super::line::or_zero(*line),
                count: 0,
                message,
            });
        }
        let group = &mut self.diagnostics[at];
        group.count += count;
        group.severity = group.severity.max(severity);
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}
