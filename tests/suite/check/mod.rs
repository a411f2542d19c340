//! `sceneskim check`.

mod assets;
mod baseline;
mod command;
mod config;
mod formats;
mod idle;
mod links;
mod listeners;
mod metas;
mod since;
mod subassets;

use std::fmt::Display;

use sceneskim::check::{Checker, Finding};

use crate::support::Project;

/// A project whose every package is on disk.
fn complete() -> Project {
    let project = Project::new();
    project.write("Packages/manifest.json", r#"{"dependencies": {"com.unity.modules.ui": "1"}}"#);
    project
}

/// The findings of a run as `file severity code`.
#[track_caller]
fn listed(project: &Project, args: &[&str], exit: i32) -> Vec<String> {
    let outcome = project.run(["check", "--format", "ndjson"].iter().chain(args)).exits(exit);
    let brief = |found: &serde_json::Value| {
        ["file", "severity", "code"].map(|key| found[key].as_str().unwrap()).join(" ")
    };
    outcome.lines().iter().map(brief).collect()
}

/// Each finding as `severity code path: excerpt`.
fn brief(findings: &[Finding]) -> Vec<String> {
    let brief = |found: &Finding| {
        let (severity, code) = (found.severity.as_str(), found.code.as_str());
        let place = found.path.as_deref().unwrap_or("-");
        format!("{severity} {code} {place}: {}", found.excerpt.trim())
    };
    findings.iter().map(brief).collect()
}

/// Writes the scene and checks it. Each excerpt must be the line that its finding names.
fn check(project: &Project, checker: Checker, blocks: &[&dyn Display]) -> Vec<Finding> {
    let findings = checker.findings([project.yaml("Main.unity", blocks)]).unwrap();
    for found in &findings {
        let text = std::fs::read_to_string(&found.location).unwrap();
        assert_eq!(text.lines().nth(found.line as usize - 1).unwrap().trim_end(), found.excerpt);
        assert!(!found.remedy.is_empty());
    }
    findings
}

fn faults(project: &Project, blocks: &[&dyn Display]) -> Vec<String> {
    brief(&check(project, Checker::new(), blocks))
}
