//! Results that are a list: as lines for people, as one JSON document, or one JSON object a line.

use std::collections::BTreeMap;
use std::io::Write;

use anstyle::AnsiColor;
use serde::Serialize;

use super::document::{SCHEMA_VERSION, around_list};
use crate::base::text::printable;
use crate::base::{Json, Result};
use crate::unity::ObjectId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListFormat {
    Text { colour: bool },
    Json,
    Ndjson,
}

/// How a run of text looks on a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Strong,
    Faint,
    /// Blue, as in the Hierarchy window.
    Prefab,
    Detail,
    File,
    Alert,
    /// What is new.
    Fresh,
}

/// Some items of a list, rendered by any thread.
pub(crate) struct OutputBuffer {
    format: ListFormat,
    buffer: Json,
}

impl OutputBuffer {
    /// A buffer of this size is worth writing out before it grows further.
    const FULL: usize = 1 << 20;

    pub(crate) fn new(format: ListFormat) -> Self {
        Self { format, buffer: Json::default() }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.format, ListFormat::Text { .. })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.buffer.len() >= Self::FULL
    }

    /// Adds a JSON object.
    pub(crate) fn record(&mut self, record: &impl Serialize) {
        match self.format {
            ListFormat::Json => self.buffer.raw(",").value(record),
            _ => self.buffer.value(record).raw("\n"),
        };
    }

    /// The same, a piece at a time. `write` opens it, and leaves it open.
    pub(crate) fn item(&mut self, write: impl FnOnce(&mut Json)) {
        let is_document = self.format == ListFormat::Json;
        write(self.buffer.raw(if is_document { "," } else { "" }));
        self.buffer.raw(if is_document { "}" } else { "}\n" });
    }

    /// Adds users' text, escaped for a terminal.
    pub(crate) fn text(&mut self, style: Style, text: &str) -> &mut Self {
        // No early exit, so that the loop compiles to vector instructions.
        match text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
            true => self.mark(style, text),
            false => self.mark(style, &printable(text)),
        }
    }

    /// Adds a name or a path, which may be empty.
    pub(crate) fn name(&mut self, style: Style, name: &str) -> &mut Self {
        if name.is_empty() { self.mark(Style::Faint, "(no name)") } else { self.text(style, name) }
    }

    /// Adds text that is known to be printable.
    #[inline(always)]
    pub(crate) fn mark(&mut self, style: Style, text: &str) -> &mut Self {
        if self.format == (ListFormat::Text { colour: true }) {
            return self.coloured(style, text);
        }
        self.buffer.raw(text);
        self
    }

    #[inline(never)]
    fn coloured(&mut self, style: Style, text: &str) -> &mut Self {
        let look = match style {
            _ if text.is_empty() => None,
            Style::Plain => None,
            Style::Strong => Some(anstyle::Style::new().bold()),
            Style::Faint => Some(anstyle::Style::new().dimmed()),
            Style::Prefab => Some(AnsiColor::BrightBlue.on_default()),
            Style::Detail => Some(AnsiColor::Cyan.on_default()),
            Style::File => Some(AnsiColor::Magenta.on_default()),
            Style::Alert => Some(AnsiColor::Red.on_default()),
            Style::Fresh => Some(AnsiColor::Green.on_default()),
        };
        match look {
            Some(look) => self.buffer.raw(format!("{look}{text}{look:#}")),
            None => self.buffer.raw(text),
        };
        self
    }

    /// Adds an ID, as the header of a block has it.
    pub(crate) fn id(&mut self, id: ObjectId) -> &mut Self {
        if self.format == (ListFormat::Text { colour: true }) {
            return self.coloured(Style::Faint, &format!("&{id}"));
        }
        self.buffer.raw("&").bare_id(id);
        self
    }

    /// Starts the next column of a line.
    pub(crate) fn gap(&mut self) -> &mut Self {
        self.mark(Style::Plain, "  ")
    }

    pub(crate) fn end_line(&mut self) {
        self.buffer.raw("\n");
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ListDocument<Head> {
    schema_version: u32,
    #[serde(flatten)]
    head: Head,
    #[serde(flatten)]
    list: BTreeMap<&'static str, [(); 0]>,
}

/// Writes buffers in order, and the document around them.
pub(crate) struct Listing<'o> {
    format: ListFormat,
    out: &'o mut (dyn Write + Send),
    is_empty: bool,
}

impl<'o> Listing<'o> {
    /// A JSON document has the members of `head`, and then the items under `key`.
    pub(crate) fn open(
        format: ListFormat,
        out: &'o mut (dyn Write + Send),
        head: impl Serialize,
        key: &'static str,
    ) -> Result<Self> {
        if format == ListFormat::Json {
            let list = BTreeMap::from([(key, [(); 0])]);
            let [start, _] =
                around_list(&ListDocument { schema_version: SCHEMA_VERSION, head, list }, key);
            out.write_all(&start)?;
        }
        Ok(Self { format, out, is_empty: true })
    }

    /// Writes the buffer and empties it.
    pub(crate) fn write(&mut self, buffer: &mut OutputBuffer) -> Result<()> {
        let mut bytes = buffer.buffer.as_bytes();
        if !bytes.is_empty()
            && std::mem::take(&mut self.is_empty)
            && self.format == ListFormat::Json
        {
            bytes = &bytes[",".len()..];
        }
        self.out.write_all(bytes)?;
        buffer.buffer.truncate(0);
        Ok(())
    }

    /// Ends the document, and returns whether there was any item.
    pub(crate) fn close(self) -> Result<bool> {
        if self.format == ListFormat::Json {
            self.out.write_all(b"]}\n")?;
        }
        Ok(!self.is_empty)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum OutputFormat {
    /// For people
    Text,
    /// One JSON document
    Json,
    /// One JSON object a line
    Ndjson,
}
