//! What a bot printed.

use std::collections::VecDeque;

use tiltyard_core::Remark;
use tiltyard_core::text::{count, shorten};

const KEPT_AT_EACH_END: usize = 32 << 10;

/// The first and last bytes of a bot's output, with the turn at which each was written.
#[derive(Default)]
pub struct Log {
    head: Part,
    tail: Part,
    dropped: usize,
}

#[derive(Default)]
struct Part {
    bytes: VecDeque<u8>,
    /// Each turn that wrote, and how much of `bytes` is its.
    turns: VecDeque<(Option<u32>, usize)>,
}

impl Log {
    pub fn write(&mut self, turn: Option<u32>, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT_AT_EACH_END - self.head.bytes.len()));
        self.head.push(turn, first);
        self.tail.push(turn, rest);
        let excess = self.tail.bytes.len().saturating_sub(KEPT_AT_EACH_END);
        self.tail.drop_first(excess);
        self.dropped += excess;
    }

    /// How many bytes it has been given.
    pub fn written(&self) -> usize {
        self.head.bytes.len() + self.dropped + self.tail.bytes.len()
    }

    /// The last lines that were written at this turn.
    pub fn last_words(&self, turn: Option<u32>) -> String {
        let remarks = self.remarks();
        let text =
            remarks.last().filter(|remark| remark.turn == turn).map_or("", |remark| remark.text.trim_end());
        let mut lines: Vec<_> = text.lines().rev().take(12).map(|line| shorten(line, 200)).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// One remark for each turn that wrote.
    pub fn remarks(&self) -> Vec<Remark> {
        let gap = self.tail.turns.front().filter(|_| self.dropped > 0);
        let gap = gap.map(|&(turn, _)| {
            (turn, format!("\n[{} left out]\n", count(self.dropped, "byte", "bytes")).into())
        });
        let mut turns: Vec<(Option<u32>, Vec<u8>)> = Vec::new();
        for (turn, bytes) in self.head.pieces().chain(gap).chain(self.tail.pieces()) {
            match turns.last_mut() {
                Some((last, text)) if *last == turn => text.extend(bytes),
                _ => turns.push((turn, bytes)),
            }
        }
        turns
            .into_iter()
            .map(|(turn, bytes)| Remark { turn, text: String::from_utf8_lossy(&bytes).into() })
            .collect()
    }
}

impl Part {
    fn push(&mut self, turn: Option<u32>, bytes: &[u8]) {
        self.bytes.extend(bytes);
        match self.turns.back_mut() {
            Some((last, length)) if *last == turn => *length += bytes.len(),
            _ if bytes.is_empty() => {}
            _ => self.turns.push_back((turn, bytes.len())),
        }
    }

    fn drop_first(&mut self, mut count: usize) {
        self.bytes.drain(..count);
        while let Some((_, length)) = self.turns.front_mut() {
            if *length > count {
                *length -= count;
                break;
            }
            count -= *length;
            self.turns.pop_front();
        }
    }

    fn pieces(&self) -> impl Iterator<Item = (Option<u32>, Vec<u8>)> {
        let mut bytes = self.bytes.iter().copied();
        self.turns.iter().map(move |&(turn, length)| (turn, bytes.by_ref().take(length).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_both_ends_and_their_turns() {
        let mut log = Log::default();
        log.write(None, b"hello\n");
        (0..100).for_each(|turn| log.write(Some(turn), &[b'x'; 10_000]));
        log.write(Some(99), b"\nbye\n");
        let remarks = log.remarks();
        let turns: Vec<_> = remarks.iter().map(|remark| remark.turn).collect();
        assert_eq!(turns, [None, Some(0), Some(1), Some(2), Some(3), Some(96), Some(97), Some(98), Some(99)]);
        assert_eq!(remarks[0].text, "hello\n");
        assert!(remarks[5].text.starts_with("\n[934,475 bytes left out]\n"));
        assert!(log.last_words(Some(99)).ends_with("...\nbye"));
        assert_eq!(log.last_words(Some(100)), "");
    }

    #[test]
    fn a_character_split_between_writes_is_whole() {
        let mut log = Log::default();
        "é".bytes().for_each(|byte| log.write(Some(0), &[byte]));
        assert_eq!(log.remarks(), [Remark { turn: Some(0), text: "é".into() }]);
    }
}
