//! From drafts to splices, with git's markers around the lines in which two drafts differ.

use std::collections::BTreeSet;

use super::result::DraftBlocks;
use super::table::BlockText;
use super::trio::View;
use crate::analysis::diff::{heading, replaced};
use crate::base::Result;
use crate::base::text::printable;
use crate::files::Splice;

#[derive(Clone, Debug)]
pub(super) struct Markers {
    pub(super) size: usize,
    /// For ours and for theirs.
    pub(super) labels: [String; 2],
}

/// The text of a run of blocks, and what it has gathered for the next pair of markers.
struct MarkedText<'m> {
    markers: &'m Markers,
    newline: &'m str,
    text: Vec<u8>,
    sides: [Vec<u8>; 2],
}

/// The splices that turn the frame into the result. Without open conflicts, both drafts are one.
pub(super) fn splices(drafts: [&DraftBlocks<'_>; 2], markers: &Markers) -> Result<Vec<Splice>> {
    let (trio, frame) = (drafts[0].trio, &drafts[0].trio.frame);
    let mut edits = Vec::new();
    for &id in drafts.iter().flat_map(|it| it.texts.keys()).collect::<BTreeSet<_>>() {
        let texts = [drafts[0].block(id)?, drafts[1].block(id)?];
        let own = trio.version(trio.framer.at()).block(id)?;
        if texts.iter().any(|text| bytes(text) != bytes(&own)) {
            edits.push(match (frame.position(id), trio.slots.get(&id)) {
                (Some(at), _) => (frame.span(at), usize::MAX, texts),
                (None, slot) => {
                    let (at, rank) = slot.copied().unwrap_or((frame.rows.len(), 0));
                    (frame.start(at)..frame.start(at), rank, texts)
                }
            });
        }
    }
    edits.sort_by_key(|(range, rank, _)| (range.start, *rank));

    let end = frame.start(frame.rows.len());
    let is_open_ended = frame.input.copy(end.saturating_sub(1)..end)? != b"\n";
    let mut splices =
        Vec::from_iter(trio.preamble.clone().map(|text| Splice { range: 0..frame.start(0), text }));
    for run in edits.chunk_by(|a, b| a.0.end == b.0.start) {
        let (range, newline) = (run[0].0.start..run[run.len() - 1].0.end, frame.newline);
        let text = if range.start == end && is_open_ended { newline.into() } else { Vec::new() };
        let mut marked = MarkedText { markers, newline, text, sides: Default::default() };
        run.iter().for_each(|(.., texts)| marked.block(texts));
        marked.common(b"");
        splices.push(Splice { range, text: marked.text });
    }
    Ok(splices)
}

fn bytes(text: &Option<BlockText>) -> &[u8] {
    text.as_ref().map_or(&[], |it| it.block().bytes())
}

impl MarkedText<'_> {
    fn block(&mut self, texts: &[Option<BlockText>; 2]) {
        let [ours, theirs] = texts.each_ref().map(bytes);
        let [own, other] = texts.each_ref().map(|it| Some(heading(it.as_ref()?.block().into())));
        if own != other {
            return self.differing([ours, theirs]);
        }
        if ours == theirs {
            return if ours.is_empty() {
            } else {
                self.common(ours)
            };
        }
        let lines =
            [ours, theirs].map(|text| Vec::from_iter(text.split_inclusive(|&it| it == b'\n')));
        let mut done = 0;
        for (own, other) in replaced(&lines[0], &lines[1]) {
            let up = match (own.is_empty(), other.is_empty()) {
                (_, true) => slide(&lines[0][..own.end], own.start, own.start - done),
                (true, _) => slide(&lines[1][..other.end], other.start, own.start - done),
                _ => 0,
            };
            self.common(&lines[0][done..own.start - up].concat());
            done = own.end - up;
            self.differing([
                &lines[0][own.start - up..done].concat(),
                &lines[1][other.start - up..other.end - up].concat(),
            ]);
        }
        self.common(&lines[0][done..].concat());
    }

    fn differing(&mut self, sides: [&[u8]; 2]) {
        self.sides.iter_mut().zip(sides).for_each(|(all, more)| all.extend(more));
    }

    fn common(&mut self, text: &[u8]) {
        let [ours, theirs] = std::mem::take(&mut self.sides);
        if ours != theirs {
            let Markers { size, labels } = self.markers;
            let [own, other] = labels.each_ref().map(|label| format!(" {}", printable(label)));
            for (sign, label, side) in
                [("<", &*own, ours), ("=", "", theirs), (">", &other, Vec::new())]
            {
                self.text.extend(
                    [&sign.repeat(*size), label, self.newline].concat().bytes().chain(side),
                );
            }
        }
        self.text.extend(text);
    }
}

/// By how many lines, up to `room`, to move the last `lines` from `start` on, which only one side
/// has, so that they start with the least indented line. Overrides begin and end alike.
fn slide(lines: &[&[u8]], start: usize, room: usize) -> usize {
    let same = |up: &usize| lines[start - up] == lines[lines.len() - up];
    let most = (1..=room).take_while(same).count();
    (0..=most)
        .min_by_key(|up| lines[start - up].iter().take_while(|&&it| it == b' ').count())
        .unwrap_or(0)
}
