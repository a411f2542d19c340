//! The Hierarchy window as text, or the same lines as JSON.

use std::io::Write;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::document::DiagnosticRecord;
use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use super::node::NodeWriter;
use crate::analysis::outline::{self, OutlineLine, Siblings};
use crate::base::Result;
use crate::base::parallel::in_order;
use crate::base::text::{grouped, stem};
use crate::hierarchy::{Children, Node, NodeKind, Prefab, SourceKind, Visit, Walk};
use crate::scene::Scene;
use crate::unity::class;

/// Indentation stops growing here, or a deep chain would make the output quadratic.
const DEEPEST: usize = 32;
const UNRESOLVED: &str = "MonoBehaviour:";

/// What to write of a scene.
#[derive(Clone, Copy)]
pub(crate) struct OutlineOptions<'s> {
    pub(crate) root: Option<Node<'s>>,
    pub(crate) depth: Option<usize>,
    pub(crate) max_lines: Option<NonZeroUsize>,
}

#[derive(Serialize)]
struct TreeHead<'a> {
    file: String,
    diagnostics: Vec<DiagnosticRecord<'a>>,
}

pub(crate) fn write(
    scene: &Scene,
    options: OutlineOptions<'_>,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let head = TreeHead {
        file: scene.relative_path(),
        diagnostics: DiagnosticRecord::all(scene.diagnostics()),
    };
    let mut listing = Listing::open(format, out, head, "lines")?;
    let max_depth = options.depth.unwrap_or(usize::MAX);
    let tops = match options.root {
        Some(root) => Siblings(Children::only(root), None),
        None => Siblings(scene.roots(), Some(scene.orphans())),
    };
    let walks = [tops.0.clone()].into_iter().chain(tops.1.clone());
    let walks = walks.map(|tops| Walk::new(tops).max_depth(max_depth));
    let overflows = |&max: &usize| walks.clone().flatten().nth(max).is_some();
    match options.max_lines.map(NonZeroUsize::get).filter(overflows) {
        Some(max_lines) => {
            let mut writer = OutlineWriter::new(format);
            for line in outline::plan(tops, max_depth, max_lines) {
                writer.line(line);
                listing.write(&mut writer.buffer)?;
            }
        }
        None => {
            let render = |(): &mut (), piece| OutlineWriter::new(format).piece(piece);
            in_order(walks.flat_map(Walk::pieces), 4, render, |mut buffer| {
                listing.write(&mut buffer)
            })?;
        }
    }
    listing.close().map(drop)
}

struct OutlineWriter {
    buffer: OutputBuffer,
    nodes: NodeWriter,
    /// For each level down to the current line, whether more siblings follow.
    goes_on: Vec<bool>,
}

impl OutlineWriter {
    fn new(format: ListFormat) -> Self {
        Self {
            buffer: OutputBuffer::new(format),
            nodes: NodeWriter::default(),
            goes_on: Vec::new(),
        }
    }

    fn piece(mut self, piece: Walk<'_>) -> Result<OutputBuffer> {
        let is_last = |node: Node<'_>| {
            node.parent().is_none_or(|parent| node.sibling_index() + 1 == parent.children().len())
        };
        if let Some(first) = piece.clone().next() {
            let above = std::iter::successors(first.node.parent(), |node| node.parent());
            self.goes_on.extend(above.take(first.depth).map(|node| !is_last(node)));
            self.goes_on.reverse();
        }
        piece
            .prefetched(|Visit { node, depth, descends, is_last, .. }, _| {
                let hidden = if descends { 0 } else { outline::descendants(node) };
                self.line(OutlineLine { node: Some(node), depth, is_last, count: 1, hidden });
                Ok(())
            })
            .map(|()| self.buffer)
    }

    fn line(&mut self, line: OutlineLine<'_>) {
        let OutlineLine { node, depth, count, hidden, .. } = line;
        if !self.buffer.is_text() {
            return self.buffer.item(|json| {
                match node {
                    Some(node) => self.nodes.open(json, node),
                    None => _ = json.raw(r#"{"kind":"omitted""#),
                }
                json.key("depth").integer(depth).key("count").integer(count);
                json.key("omittedBelow").integer(hidden);
            });
        }
        self.guides(line);
        match node {
            Some(node) => describe(&mut self.buffer, node, count),
            None => _ = self.buffer.mark(Style::Faint, &format!("… {} more", grouped(count))),
        }
        if hidden > 0 {
            self.buffer.gap().mark(Style::Faint, &format!("(+{} below)", grouped(hidden)));
        }
        self.buffer.end_line();
    }

    fn guides(&mut self, OutlineLine { depth, is_last, .. }: OutlineLine<'_>) {
        self.goes_on.truncate(depth);
        for &goes_on in self.goes_on.iter().take(DEEPEST).skip(1) {
            self.buffer.mark(Style::Faint, if goes_on { "│ " } else { "  " });
        }
        if depth > 0 {
            self.buffer.mark(Style::Faint, if is_last { "└ " } else { "├ " });
        }
        if depth > DEEPEST {
            self.buffer.mark(Style::Faint, &format!("(depth {depth}) "));
        }
        self.goes_on.push(!is_last);
    }
}

/// One node, or `count` like it.
fn describe(buffer: &mut OutputBuffer, node: Node<'_>, count: u64) {
    let style = match node.prefab() {
        _ if !node.is_active() => Style::Faint,
        Some(_) => Style::Prefab,
        None => Style::Plain,
    };
    buffer.name(style, if count > 1 { stem(node.name()) } else { node.name() });
    if count > 1 {
        buffer.mark(Style::Strong, &format!(" ×{}", grouped(count)));
    }
    if !node.is_active() {
        buffer.mark(Style::Faint, " (inactive)");
    }
    if let Some(reason) = node.orphan() {
        buffer.mark(Style::Alert, &format!(" (orphan: {})", reason.as_str()));
    }
    if node.hangs_in_instance() {
        let positions = node
            .deep_sibling_index()
            .map(|index| index.iter().map(ToString::to_string).collect::<Vec<_>>().join("-"));
        let more = if count > 1 { "…" } else { "" };
        buffer.mark(Style::Faint, &format!(" @{}{more}", positions.as_deref().unwrap_or("?")));
    }
    if let Some(prefab) = node.prefab() {
        source(buffer.gap(), prefab);
    }
    components(buffer, node);
}

fn source(buffer: &mut OutputBuffer, prefab: &Prefab) {
    let Some(path) = prefab.path() else {
        let guid = prefab.guid().map(|guid| format!(" {guid}")).unwrap_or_default();
        buffer.mark(Style::Alert, &format!("<missing prefab{guid}>"));
        return;
    };
    let (style, end) = match prefab.content {
        SourceKind::Unreadable(_) => (Style::Alert, ", unreadable>"),
        _ => (Style::Prefab, ">"),
    };
    buffer
        .mark(style, "<")
        .text(style, &path[memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)..])
        .mark(style, end);
}

/// An object's components but the plain Transform, or what an instance adds and removes.
fn components(buffer: &mut OutputBuffer, node: Node<'_>) {
    let is_instance = node.kind() == NodeKind::PrefabInstance;
    let mut any = false;
    let mut list = |sign: &str, name: &str, count: u64| {
        buffer.mark(Style::Detail, if std::mem::replace(&mut any, true) { ", " } else { "  [" });
        // A few digits tell unresolved scripts apart, and all would drown the names around them.
        match name.strip_prefix(UNRESOLVED).and_then(|guid| guid.get(..8)) {
            Some(start) => buffer.text(Style::Detail, &[sign, UNRESOLVED, start, "…"].concat()),
            None => buffer.mark(Style::Detail, sign).text(Style::Detail, name),
        };
        if count > 1 {
            buffer.mark(Style::Detail, &format!(" ×{}", grouped(count)));
        }
    };
    let listed = node.components().filter(|found| found.class_id() != class::TRANSFORM);
    for (name, count) in runs(listed.map(|found| found.name())) {
        list(if is_instance { "+" } else { "" }, name, count);
    }
    if is_instance {
        // A removal whose target the source lacks has no effect.
        for (name, count) in runs(node.removed_components().filter_map(|found| found.component)) {
            list("-", name, count);
        }
    }
    if any {
        buffer.mark(Style::Detail, "]");
    }
}

/// Each run of one name, with its length.
fn runs<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (&'a str, u64)> {
    let mut names = names.peekable();
    std::iter::from_fn(move || {
        let name = names.next()?;
        Some((name, 1 + std::iter::from_fn(|| names.next_if_eq(&name)).count() as u64))
    })
}
