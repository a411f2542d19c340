//! Where the bytes go, as tables or as JSON.

use std::io::Write;

use super::document::{DiagnosticRecord, SCHEMA_VERSION};
use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use super::stats_records::{InOrder, SectionRow, SizeRecord, StatsDocument, TotalsRecord};
use crate::analysis::stats::{Breakdown, SizeNode, SizeSubject, Stats};
use crate::base::text::{counted, grouped};
use crate::base::{Json, Result};
use crate::unity::line;

/// One table.
struct Section<'s> {
    key: &'static str,
    title: &'static str,
    /// What its counts are of, if it has any.
    unit: &'static str,
    rows: &'s [SizeNode<'s>],
}

pub(crate) fn write(
    breakdown: &Breakdown<'_>,
    rows: usize,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let (scene, stats) = (breakdown.scene, &breakdown.stats(rows));
    let section = |key, title, unit, rows| Section { key, title, unit, rows };
    let sections = [
        section("classes", "Class", "Blocks", &stats.classes),
        section("scripts", "Script", "Blocks", &stats.scripts),
        section("prefabs", "Prefab", "Instances", &stats.prefabs),
        section("subtrees", "Subtree", "Objects", &stats.subtrees),
        section("largestBlocks", "Largest blocks", "Line", &stats.largest_blocks),
        section("mostOverrides", "Most overrides", "Overrides", &stats.most_overrides),
    ];
    let file = scene.relative_path();
    let totals = TotalsRecord { file: &file, counts: InOrder(totals(stats).into()) };
    if format == ListFormat::Json {
        let sections =
            InOrder(sections.iter().map(|of| (of.key, SizeRecord::all(of.rows))).collect());
        let diagnostics = DiagnosticRecord::all(scene.diagnostics());
        let document =
            StatsDocument { schema_version: SCHEMA_VERSION, totals, sections, diagnostics };
        return Ok(out.write_all(Json::default().value(&document).raw("\n").as_bytes())?);
    }
    let mut buffer = OutputBuffer::new(format);
    if buffer.is_text() {
        buffer.text(Style::Strong, &file).gap().mark(Style::Plain, &summary(stats)).end_line();
        let sections = sections.iter().filter(|section| !section.rows.is_empty());
        sections.for_each(|section| table(&mut buffer, section, stats.bytes));
    } else {
        buffer.record(&SectionRow { section: "totals", row: totals });
        for Section { key, rows, .. } in &sections {
            SizeRecord::all(rows)
                .into_iter()
                .for_each(|row| buffer.record(&SectionRow { section: key, row }));
        }
    }
    Listing::open(format, out, (), "")?.write(&mut buffer)
}

fn totals(stats: &Stats<'_>) -> [(&'static str, u64); 5] {
    [
        ("bytes", stats.bytes),
        ("blocks", stats.blocks),
        ("objects", stats.objects),
        ("instances", stats.instances),
        ("overrides", stats.overrides),
    ]
}

/// The totals in words.
pub(super) fn summary(stats: &Stats<'_>) -> String {
    let [(_, bytes), counts @ ..] = totals(stats);
    let counts = counts.map(|(plural, count)| counted(count, plural.trim_end_matches('s')));
    format!("{}: {}", size(bytes), counts.join(", "))
}

fn table(buffer: &mut OutputBuffer, section: &Section<'_>, whole: u64) {
    buffer.end_line();
    let head = format!("{:>9} {:>6} {:>11}  {}", "Size", "Share", section.unit, section.title);
    buffer.mark(Style::Strong, &head).end_line();
    let is_tree = section.key == "subtrees";
    let mut stack: Vec<_> = section.rows.iter().rev().map(|row| (row, 0)).collect();
    while let Some((row, depth)) = stack.pop() {
        // Within a subtree, what its parts leave goes without saying.
        let parts = row.parts.iter().rev().filter(|part| !part.is_rest());
        stack.extend(parts.map(|part| (part, depth + 1)));
        let number = match &row.subject {
            SizeSubject::Outside => String::new(),
            SizeSubject::Block { line, .. } => {
                line::shown(*line).map_or("-".into(), |it| it.to_string())
            }
            SizeSubject::Object(_) => grouped(row.overrides.unwrap_or(row.count)),
            _ => grouped(row.count),
        };
        let percent = 100.0 * row.bytes as f64 / whole as f64;
        let indent = "  ".repeat(depth);
        let figures = format!("{:>9} {percent:>5.1}% {number:>11}  {indent}", size(row.bytes));
        buffer.mark(if row.is_rest() { Style::Faint } else { Style::Plain }, &figures);
        match &row.subject {
            SizeSubject::Rest => buffer.mark(Style::Faint, "… ").text(Style::Faint, &row.name),
            SizeSubject::Object(node) if !is_tree => buffer.name(Style::Plain, &node.path()),
            SizeSubject::Block { class, owner, .. } => {
                let name = owner.map_or_else(|| row.name.clone(), |owner| owner.path());
                buffer.text(Style::Detail, class);
                if name.is_empty() { &mut *buffer } else { buffer.gap().text(Style::Plain, &name) }
            }
            SizeSubject::Source(_) => {
                let overrides = counted(row.overrides.unwrap_or(0), "override");
                buffer
                    .text(Style::Prefab, &row.name)
                    .gap()
                    .mark(Style::Faint, &format!("({overrides})"))
            }
            _ => buffer.name(Style::Plain, &row.name),
        }
        .end_line();
    }
}

/// Bytes in decimal units.
fn size(bytes: u64) -> String {
    let (mut amount, mut unit) = (bytes as f64, "B");
    for larger in ["kB", "MB", "GB", "TB"] {
        if amount >= 999.5 {
            (amount, unit) = (amount / 1000.0, larger);
        }
    }
    let decimals = if unit == "B" { 0 } else { usize::from(amount < 99.95) };
    format!("{amount:.decimals$} {unit}")
}
