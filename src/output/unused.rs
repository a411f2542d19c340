//! The assets that nothing reaches, and the chain that keeps one.

use std::collections::BTreeMap;
use std::io::Write;

use indicatif::HumanBytes;
use serde::Serialize;

use super::document::Quoted;
use super::listing::{ListFormat, Listing, OutputBuffer, Style};
use crate::analysis::graph::{Chain, UnusedAsset};
use crate::base::Result;
use crate::unity::Guid;

#[derive(Serialize)]
struct UnusedRecord<'a> {
    file: &'a str,
    guid: Option<Quoted<Guid>>,
    bytes: u64,
}

#[derive(Serialize)]
struct ChainRecord<'a> {
    file: &'a str,
    /// Only the first has one.
    root: Option<&'a str>,
}

pub(crate) fn write(
    assets: &[UnusedAsset],
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let (mut listing, mut buffer) =
        (Listing::open(format, out, (), "assets")?, OutputBuffer::new(format));
    for UnusedAsset { file, guid, bytes } in assets {
        if buffer.is_text() {
            let size = format!("{:>11}", HumanBytes(*bytes).to_string());
            buffer.mark(Style::Faint, &size).gap().text(Style::File, file).end_line();
        } else {
            buffer.record(&UnusedRecord { file, guid: guid.map(Quoted), bytes: *bytes });
        }
    }
    listing.write(&mut buffer)?;
    listing.close().map(drop)
}

pub(crate) fn write_chain(
    chain: Option<&Chain>,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let mut root = chain.map(|chain| &*chain.root);
    let head = BTreeMap::from([("root", root)]);
    let (mut listing, mut buffer) =
        (Listing::open(format, out, head, "chain")?, OutputBuffer::new(format));
    for file in chain.iter().flat_map(|chain| &chain.files) {
        match root.take() {
            root if !buffer.is_text() => buffer.record(&ChainRecord { file, root }),
            Some(root) => buffer
                .text(Style::File, file)
                .gap()
                .mark(Style::Faint, &format!("({root})"))
                .end_line(),
            None => buffer.mark(Style::Faint, "→ ").text(Style::File, file).end_line(),
        }
    }
    listing.write(&mut buffer)?;
    listing.close().map(drop)
}
