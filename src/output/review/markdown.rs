//! A review as a comment of limited size. Users' text stands only in code, where it has no effect.

use super::words::{listed, notes, reach, remarks, summary, tally};
use crate::analysis::diff::Change;
use crate::analysis::review::{ChangedFile, Review};
use crate::base::text::{clipped, counted, grouped, printable};
use crate::base::{Error, Result};
use crate::output::listing::{ListFormat, Listing, OutputBuffer};

/// The summary, the notes and the word on what is left out fit in this.
pub(crate) const LEAST_BYTES: u64 = 1000;

const MOST_SCENES: usize = 5;

/// Of one change, such as the text of an added block.
const MOST_LINES: usize = 12;

/// The room that is kept for the line in which a section says what it leaves out.
const CUT_MARK: usize = 48;

/// A heading, and as many items as there is room for.
struct MarkdownSection {
    heading: String,
    /// The fence around the changes of a file. A list has none.
    fence: Option<String>,
    /// Those that could fit, each with its line ending.
    items: Vec<String>,
    total: usize,
    shown: usize,
}

/// At most `max_bytes`, which the files share evenly. With `is_stat`, each has one line.
pub(crate) fn markdown(
    review: &Review,
    range: &str,
    is_stat: bool,
    max_bytes: usize,
) -> Result<String> {
    let range = clipped(&printable(range), 100).replace('`', "'");
    let top = format!("**sceneskim** {}: {}.\n", code(&range), summary(review));
    let notes = notes(review);
    let notes = if notes.is_empty() { String::new() } else { format!("\n{}.\n", notes.join(". ")) };
    let cut = |counts: [usize; 3]| {
        let parts = counts.into_iter().zip(["change", "file", "message"]).filter(|it| it.0 > 0);
        let parts: Vec<_> = parts.map(|(count, noun)| counted(count as u64, noun)).collect();
        let (size, command) = (grouped(max_bytes as u64), format!("sceneskim diff --rev {range}"));
        format!(
            "\nLeft out to fit {size} bytes: {}. {} shows all.\n",
            parts.join(", "),
            code(&command)
        )
    };

    let errors = review.files.iter().flat_map(|file| &file.errors).chain(&review.warnings);
    let message = |error: &Error| format!("- {}\n", code(&clipped(&error.to_string(), 600)));
    let (brief, detailed): (Vec<_>, Vec<_>) =
        listed(review).partition(|(_, file)| is_stat || file.changes.is_empty());
    let line = |(name, file): &(String, &ChangedFile)| format!("- {}\n", described(name, file));
    let mut sections = vec![
        MarkdownSection::list("\n**Could not be read in full:**\n", errors.map(message).collect()),
        MarkdownSection::list("", brief.iter().map(line).collect()),
    ];
    for (name, file) in &detailed {
        sections.push(MarkdownSection::changes(name, file, max_bytes)?);
    }

    let room = max_bytes.saturating_sub(top.len() + notes.len());
    let whole =
        sections.iter().map(|it| it.frame() + it.items.iter().map(String::len).sum::<usize>());
    if whole.sum::<usize>() <= room && sections.iter().all(|it| it.items.len() == it.total) {
        sections.iter_mut().for_each(|section| section.shown = section.total);
    } else {
        share(&mut sections, room.saturating_sub(cut([u32::MAX as usize; 3]).len()));
    }
    let ([messages, list], files) = ([&sections[0], &sections[1]], &sections[2..]);
    let hidden = |section: &MarkdownSection| section.total - section.shown;
    let unnamed = hidden(list) + files.iter().filter(|file| file.shown == 0).count();
    let counts = [files.iter().map(hidden).sum(), unnamed, hidden(messages)];
    let mut text = top;
    text.extend(sections.iter().filter(|it| it.shown > 0).map(MarkdownSection::text));
    text.push_str(&notes);
    text.extend((counts != [0; 3]).then(|| cut(counts)));
    Ok(text)
}

/// Gives each section one more item in turn, until nothing fits.
fn share(sections: &mut [MarkdownSection], mut room: usize) {
    let mut open: Vec<_> = sections.iter_mut().collect();
    while !open.is_empty() {
        open.retain_mut(|section| {
            let Some(item) = section.items.get(section.shown) else { return false };
            let size = item.len() + if section.shown == 0 { section.frame() + CUT_MARK } else { 0 };
            let Some(rest) = room.checked_sub(size) else { return false };
            (room, section.shown) = (rest, section.shown + 1);
            true
        });
    }
}

impl MarkdownSection {
    fn list(heading: &str, items: Vec<String>) -> Self {
        Self { heading: heading.into(), fence: None, total: items.len(), items, shown: 0 }
    }

    fn changes(name: &str, file: &ChangedFile, max_bytes: usize) -> Result<Self> {
        let (mut items, mut size) = (Vec::new(), 0);
        for change in &file.changes {
            if size > max_bytes {
                break;
            }
            let item = in_words(change)?;
            size += item.len();
            items.push(item);
        }
        let ticks = items.iter().map(|item| most_backticks(item)).max().unwrap_or(0);
        let (heading, fence) =
            (format!("\n{}\n", described(name, file)), Some("`".repeat(ticks.max(2) + 1)));
        Ok(Self { heading, fence, items, total: file.changes.len(), shown: 0 })
    }

    /// The size of all that is around its items.
    fn frame(&self) -> usize {
        let fences = self.fence.as_ref().map_or(0, |fence| 2 * (fence.len() + 1));
        if self.total == 0 { 0 } else { self.heading.len() + 1 + fences }
    }

    fn text(&self) -> String {
        let mut items = self.items[..self.shown].concat();
        let (more, bullet) =
            (self.total - self.shown, if self.fence.is_some() { "" } else { "- " });
        items.extend((more > 0).then(|| format!("{bullet}… and {} more\n", grouped(more as u64))));
        match &self.fence {
            Some(fence) => format!("{}\n{fence}\n{items}{fence}\n", self.heading),
            None => format!("{}\n{items}", self.heading),
        }
    }
}

fn described(name: &str, file: &ChangedFile) -> String {
    let mut remarks = remarks(file, code);
    remarks.extend(tally(file).into_iter().chain(reach(file, MOST_SCENES, code)));
    format!("**{}**: {}", code(name), remarks.join(", "))
}

fn in_words(change: &Change) -> Result<String> {
    let format = ListFormat::Text { colour: false };
    let (mut buffer, mut bytes) = (OutputBuffer::new(format), Vec::new());
    buffer.change(change, None);
    Listing::open(format, &mut bytes, (), "")?.write(&mut buffer)?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.split_inclusive('\n');
    let mut shown: String = lines.by_ref().take(MOST_LINES).collect();
    let more = lines.count() as u64;
    shown.extend((more > 0).then(|| format!("  … and {}\n", counted(more, "more line"))));
    Ok(shown)
}

/// A code span, which no text can close.
fn code(text: &str) -> String {
    let (text, most) = (printable(text), most_backticks(text));
    let (ticks, gap) = ("`".repeat(most + 1), if most > 0 { " " } else { "" });
    format!("{ticks}{gap}{text}{gap}{ticks}")
}

fn most_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
