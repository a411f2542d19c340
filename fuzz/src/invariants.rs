//! What must hold of the answer to any input.

use std::collections::HashSet;

use fastrand::Rng;
use sceneskim::check::{Checker, Finding, Level};
use sceneskim::internals::fuzz;
use sceneskim::yaml::{Block, Document};
use sceneskim::{Code, Diagnostic, Input, Loader, Node, ObjectId, Result, Scene, Severity};
use serde_json::value::RawValue;

/// The text, which must be one JSON value. It may nest to any depth.
pub fn json(bytes: &[u8]) -> &str {
    let text = str::from_utf8(bytes).expect("JSON is UTF-8");
    serde_json::from_str::<&RawValue>(text).unwrap_or_else(|error| panic!("{error}: {text}"));
    text
}

/// How many lines there are, which must each be one JSON value.
pub fn json_lines(bytes: &[u8]) -> usize {
    let text = str::from_utf8(bytes).expect("JSON is UTF-8");
    text.lines().inspect(|line| _ = json(line.as_bytes())).count()
}

pub fn document(scene: &Scene) -> String {
    let mut out = Vec::new();
    scene.write_json(&mut out).unwrap();
    String::from_utf8(out).expect("JSON is UTF-8")
}

/// What `hierarchy` prints, or why it cannot.
pub fn answer(loader: &Loader, input: Result<Input>) -> Result<String, String> {
    let scene = input.and_then(|input| loader.load(input));
    scene.map(|scene| document(&scene)).map_err(|error| error.to_string())
}

/// Checks the scene that was loaded from `bytes`, and now and then its JSON.
pub fn scene(scene: &Scene, bytes: &[u8], dice: &mut Rng) {
    let mut ids = Vec::new();
    let mut lineage: Vec<Node<'_>> = Vec::new();
    // IDs are unique unless a diagnostic says that two objects of a source get the same.
    let has_clash =
        scene.diagnostics().iter().any(|found| found.message.starts_with("two objects get"));
    for visit in scene.walk() {
        assert!(scene.node(visit.node.id()) == Some(visit.node) || has_clash, "{visit:?}");
        lineage.truncate(visit.depth);
        is_found_where_it_is(scene, visit.node, lineage.last().copied());
        lineage.push(visit.node);
        ids.push(visit.node.id());
    }
    let distinct: Vec<_> =
        ids.iter().copied().filter(|id| !has_clash || id.in_source.is_none()).collect();
    has_every_object_once(&distinct, bytes);
    lines_exist(scene.diagnostics(), bytes);

    let walked = || ids.iter().map(ToString::to_string).collect::<Vec<_>>();
    match dice.u8(..8) {
        0 => assert_eq!(ids_in(json(document(scene).as_bytes())), walked()),
        1 => {
            let lines = fuzz::ndjson(scene).unwrap();
            assert_eq!(json_lines(&lines), ids.len());
            assert_eq!(ids_in(str::from_utf8(&lines).unwrap()), walked());
        }
        _ => {}
    }
}

/// Checks that `dump` has a line for each block, and reports a fault if and only if there is one.
/// Returns whether there is.
pub fn dump(input: &Input, bytes: &[u8]) -> bool {
    let (dumped, document) = (fuzz::dump(input, fuzz::CHUNK_SIZE), Document::new(bytes));
    assert_eq!(dumped.is_ok(), document.is_ok());
    let (Ok((lines, diagnostics)), Ok(document)) = (dumped, document) else { return false };
    let blocks: Vec<_> = document.blocks().collect();
    assert_eq!(json_lines(&lines), blocks.iter().flatten().count());
    let is_sound =
        |block: Block<'_>| block.fields().entries().is_ok() && block.fields().validate().is_ok();
    let errors = || diagnostics.iter().filter(|found| found.severity == Severity::Error);
    // What a merge leaves may parse.
    let is_leftover = |found: &Diagnostic| {
        ["a field is written twice", "the header names"]
            .iter()
            .any(|it| found.message.starts_with(it))
    };
    assert_eq!(errors().all(is_leftover), blocks.iter().all(|block| block.is_ok_and(is_sound)));
    let is_damaged = errors().next().is_some();
    lines_exist(&diagnostics, bytes);
    is_damaged
}

/// What `check` finds, which must be in order, be valid JSON, and fail a file that `is_damaged`.
pub fn check(loader: Loader, input: Input, is_damaged: bool) -> Vec<Finding> {
    let (path, mut findings) = (input.path().to_owned(), Vec::new());
    let last_line = input.bytes().unwrap().split(|&byte| byte == b'\n').count() as u64;
    let checker = Checker::new().loader(loader).level(Code::StaleOverride, Level::Warn);
    let summary = checker.run_input(input, |finding| {
        findings.push(finding);
        Ok(())
    });
    let Ok(summary) = summary else { return findings };
    assert_eq!(summary.errors + summary.warnings, findings.len() as u64);
    assert!(summary.errors > 0 || !is_damaged, "no error in {findings:?}");
    let lines = findings.iter().filter(|found| found.location == path).map(|found| found.line);
    // A binary file has no lines.
    let lines = lines.filter(|&line| line > 0);
    assert!([1].into_iter().chain(lines).chain([last_line]).is_sorted(), "{findings:#?}");
    fuzz::reports(&findings, &summary).unwrap().iter().for_each(|report| _ = json(report));
    findings
}

/// The ways to a node from its parent and from its path both lead to it.
fn is_found_where_it_is<'s>(scene: &'s Scene, node: Node<'s>, parent: Option<Node<'s>>) {
    assert_eq!(node.parent(), parent);
    let tops = if node.orphan().is_some() { scene.orphans() } else { scene.roots() };
    assert_eq!(parent.map_or(tops, Node::children).nth(node.sibling_index()), Some(node));
    assert_eq!(scene.at_path(&node.path()), Some(node));
    assert!(node.components().all(|component| component.node() == node));
}

/// No node comes twice, none is made up, and no sound GameObject or instance is lost.
fn has_every_object_once(ids: &[ObjectId], bytes: &[u8]) {
    let mut unexplained: HashSet<_> = ids.iter().copied().collect();
    assert_eq!(unexplained.len(), ids.len(), "an ID comes twice: {ids:?}");
    unexplained.retain(|id| id.in_source.is_none());
    let mut seen = HashSet::new();
    for block in Document::new(bytes).unwrap().blocks().flatten() {
        if seen.insert(block.id()) && !block.is_stripped() && [1, 1001].contains(&block.class_id())
        {
            let is_there = unexplained.remove(&block.id().into());
            assert!(is_there || may_be_no_node(block), "{block:?} is lost");
        }
    }
    assert!(unexplained.is_empty(), "no block stands for {unexplained:?}");
}

/// Before Unity 2018.3, a `Prefab` block may be no instance, and a GameObject a stand-in.
fn may_be_no_node(block: Block<'_>) -> bool {
    let text = String::from_utf8_lossy(block.bytes());
    block.type_name() == "Prefab"
        || block.class_id() == 1 && text.contains("m_Prefab") && !text.contains("\n  m_Component:")
        || block.class_id() == 1 && block.fields().validate().is_err()
}

fn lines_exist(diagnostics: &[Diagnostic], bytes: &[u8]) {
    let lines = 1..=1 + memchr::memchr_iter(b'\n', bytes).count() as u64;
    for found in diagnostics.iter().filter(|found| found.file.is_none()) {
        assert!(lines.contains(&found.line) && found.count > 0, "{found:?}");
    }
}

/// The `id` of each node. Quotes within strings are escaped, so no name can pass for one.
fn ids_in(json: &str) -> Vec<&str> {
    json.split(r#"{"kind":""#).skip(1).map(|rest| rest.split('"').nth(4).unwrap()).collect()
}
