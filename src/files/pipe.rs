//! Reading a pipe without holding up its writer.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};

use crate::base::sys;

/// Linux locks a pipe for as long as either end copies, so the two would take turns. Its pages are
/// therefore moved to a pipe of our own, which copies nothing, and are read from there.
pub(super) struct Relay {
    source: File,
    own: Option<(PipeReader, PipeWriter)>,
}

impl Relay {
    pub(super) fn new(source: File) -> Self {
        let own = io::pipe().ok();
        sys::widen_pipe(&source);
        own.iter().for_each(|(reader, _)| sys::widen_pipe(reader));
        Self { source, own }
    }
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some((reader, writer)) = &mut self.own
            && let Some(len) = sys::move_pages(&self.source, writer, buffer.len())
        {
            return reader.read_exact(&mut buffer[..len]).map(|()| len);
        }
        // A plain read takes what cannot be moved, and reports any error.
        self.source.read(buffer)
    }
}
