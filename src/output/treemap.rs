//! Where the bytes go, as one web page that needs nothing else.

use std::io::Write;

use serde::Serialize;

use super::stats::summary;
use crate::analysis::stats::{Breakdown, Limits, SizeNode, SizeSubject};
use crate::base::text::{counted, printable};
use crate::base::{Json, Result};
use crate::unity::line;

/// With [`LONGEST_TEXT`], these bound the size of the page.
pub(crate) const LIMITS: Limits = Limits { rows: 60, examples: 12, subtrees: 1500 };
const LONGEST_TEXT: usize = 80;

const PAGE: &str = include_str!("treemap.html");
const SCRIPT: &str = include_str!("treemap.js");

pub(crate) fn write(stats: &Breakdown<'_>, out: &mut (dyn Write + Send)) -> Result<()> {
    let views = [
        ("Subtree", "object", stats.by_subtree(LIMITS)),
        ("Class", "block", stats.by_class(LIMITS)),
        ("Script", "block", stats.by_script(LIMITS)),
        ("Prefab", "instance", stats.by_prefab(LIMITS)),
    ];
    let totals = stats.stats(0);
    let views = views.into_iter().filter(|(.., whole)| whole.bytes > 0);
    let views =
        views.map(|(title, unit, whole)| tile(&SizeNode { name: title.into(), ..whole }, unit));
    let file = printable(&stats.scene.relative_path()).into_owned();
    let data =
        PageData { file, bytes: totals.bytes, summary: summary(&totals), views: views.collect() };
    // No `<` is left to end the script element, or to start a comment in it.
    let data =
        String::from_utf8_lossy(Json::default().value(&data).as_bytes()).replace('<', "\\u003c");
    let page = PAGE.replacen("/* script */", SCRIPT, 1).replacen("/* data */", &data, 1);
    Ok(out.write_all(page.as_bytes())?)
}

#[derive(Serialize)]
struct PageData {
    file: String,
    bytes: u64,
    summary: String,
    views: Vec<Tile>,
}

/// `[name, bytes, note, isRest, parts]`
#[derive(Serialize)]
struct Tile(String, u64, String, u8, Vec<Self>);

fn tile(size: &SizeNode<'_>, unit: &'static str) -> Tile {
    let mut notes = Vec::new();
    let mut name = size.name.as_str();
    match &size.subject {
        SizeSubject::Block { class, line, .. } => {
            name = if name.is_empty() { class } else { name };
            notes.extend([shortened(class)].into_iter().chain(line_note(*line)));
        }
        SizeSubject::Object(node) if unit == "instance" => notes.extend(line_note(node.line())),
        _ if size.count == 0 => {}
        _ => notes.push(counted(size.count, unit)),
    }
    notes.extend(size.overrides.map(|overrides| counted(overrides, "override")));
    if let (SizeSubject::Source(_), Some((folder, file))) = (&size.subject, name.rsplit_once('/')) {
        notes.push(format!("in {}", shortened(folder)));
        name = file;
    }
    let unit = if size.is_outside() { "block" } else { unit };
    let parts = size.parts.iter().map(|part| tile(part, unit)).collect();
    Tile(shortened(name), size.bytes, notes.join(", "), size.is_rest().into(), parts)
}

fn shortened(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn line_note(line: u64) -> Option<String> {
    line::shown(line).map(|line| format!("line {line}"))
}
