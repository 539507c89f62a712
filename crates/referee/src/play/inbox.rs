//! Cutting a bot's output into lines, in bounded memory.

use tiltyard_core::ForfeitKind;

use super::link::Failure;
use super::protocol::LONGEST_ANSWER;
use super::sketchbook::Eraser;

/// A line that is too long is skipped, so that the match can go on; past this it is taken never to end.
const ENDLESS: usize = 64 << 20;

/// The line being received.
#[derive(Default)]
pub struct Inbox {
    /// Its start: enough to hold any answer, or to show that it is too long for one.
    kept: Vec<u8>,
    length: usize,
    /// Present once it is too long, since without its drawing it may not be.
    eraser: Option<Eraser>,
}

impl Inbox {
    /// Takes the bytes as far as the end of a line, and says whether it got there.
    pub fn take_from(&mut self, bytes: &mut &[u8]) -> bool {
        let end = memchr::memchr(b'\n', bytes);
        let (taken, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
        self.length += taken.len();
        if self.length <= LONGEST_ANSWER {
            self.kept.extend_from_slice(taken);
        } else {
            let start = if self.eraser.is_none() { std::mem::take(&mut self.kept) } else { Vec::new() };
            let eraser = self.eraser.get_or_insert_default();
            [&start, taken]
                .into_iter()
                .for_each(|bytes| eraser.copy(bytes, &mut self.kept, LONGEST_ANSWER + 1));
        }
        *bytes = rest;
        end.is_some()
    }

    pub fn line(&self) -> &[u8] {
        &self.kept
    }

    pub fn clear(&mut self) {
        self.kept.clear();
        (self.length, self.eraser) = (0, None);
    }

    pub fn is_endless(&self) -> bool {
        self.length > ENDLESS
    }

    /// If the line is too long already, that explains whatever else has gone wrong.
    pub fn failure(&self) -> Option<Failure> {
        let why =
            || format!("sent {} MB without ending the line: end each with a newline", self.length >> 20);
        (self.length > LONGEST_ANSWER).then(|| (ForfeitKind::Protocol, why()))
    }
}
