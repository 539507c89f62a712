//! A match as the viewer reads it: its frames in compressed chunks, and an outline of the whole.

mod recording;
mod turns;

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Value, json, value::RawValue};
use tiltyard_core::text::printable;
use tiltyard_core::{AnyTable, Clock, Info, Next, Replay, Scene, SeatRecord};

pub use self::recording::Recording;
use self::turns::{Mark, Reader};
use crate::Failure;
use crate::source::gzip;

/// A chunk ends once it has this much JSON: little enough to unpack and parse within a seek.
const CHUNK_BYTES: usize = 128 << 10;
/// How many of a live match's newest frames come with the news of them.
const RECENT: usize = 64;

pub struct Reel {
    /// What never changes: the setup, the seats and the clock.
    head: Value,
    readers: Vec<Reader>,
    chunks: Vec<Vec<u8>>,
    /// The first frame of each chunk, and of the one that is still open.
    starts: Vec<usize>,
    /// The open chunk's JSON, without its closing bracket.
    open: String,
    recent: VecDeque<String>,
    /// For each frame, the steps that the game had applied.
    steps: Vec<u64>,
    /// By seat, each frame at which its standing changed.
    standings: Vec<Vec<(usize, f64)>>,
    account: Vec<(usize, String)>,
    marks: Vec<Mark>,
    last_scene: String,
    result: Option<Value>,
}

/// What is new since a frame.
#[derive(Serialize)]
pub struct Progress<'a> {
    from: usize,
    frames: usize,
    chunks: &'a [usize],
    standings: Vec<&'a [(usize, f64)]>,
    account: &'a [(usize, String)],
    marks: &'a [Mark],
    recent: Vec<&'a RawValue>,
    result: &'a Option<Value>,
}

/// The document that a match's page starts from.
#[derive(Serialize)]
pub struct Outline<'a, More> {
    #[serde(flatten)]
    head: &'a Value,
    #[serde(flatten)]
    progress: Progress<'a>,
    #[serde(flatten)]
    more: More,
}

impl Reel {
    /// A reel without frames, for the match that starts at this table.
    pub fn new(game: &Info, table: &dyn AnyTable, seats: &[&SeatRecord], clock: Option<Clock>) -> Self {
        let mut setup = Vec::new();
        table.write_setup(0, &mut setup);
        let setup: Value = serde_json::from_slice(&setup).expect("a setup is JSON");
        let describe = |(seat, record): (usize, &&SeatRecord)| {
            let (name, alias) = (printable(&record.name), record.alias.as_deref().map(printable));
            json!({ "name": name, "alias": alias, "place": game.seat_name(seat), "bystander": record.bystander })
        };
        let described: Value = seats.iter().enumerate().map(describe).collect();
        Self {
            head: json!({ "setup": setup, "seats": described, "clock": clock }),
            readers: (0..seats.len()).map(|seat| Reader::new(seat, clock)).collect(),
            chunks: Vec::new(),
            starts: vec![0],
            open: String::new(),
            recent: VecDeque::new(),
            steps: Vec::new(),
            standings: vec![Vec::new(); seats.len()],
            account: Vec::new(),
            marks: Vec::new(),
            last_scene: String::new(),
            result: None,
        }
    }

    pub fn frames(&self) -> usize {
        self.steps.len()
    }

    /// The steps that lead to a frame.
    pub fn step_of(&self, frame: usize) -> Option<u64> {
        self.steps.get(frame).copied()
    }

    /// Adds the table's frame, if it has one. The seats' records may go further than the table has.
    pub fn see(&mut self, table: &dyn AnyTable, step: u64, seats: &[&SeatRecord]) {
        // A forfeit can end a match in the middle of a step, and is then shown over the last picture.
        let last = || Scene { json: self.last_scene.clone(), caption: String::new() };
        let Some(scene) = table.scene().or_else(|| (table.next() == Next::Over).then(last)) else { return };
        let frame = self.frames();
        self.steps.push(step);
        for (changes, value) in self.standings.iter_mut().zip(table.standings().unwrap_or_default()) {
            if changes.last().is_none_or(|&(_, old)| old != value) {
                changes.push((frame, value));
            }
        }
        let caption = printable(&scene.caption);
        if !caption.is_empty() && self.account.last().is_none_or(|(_, old)| *old != caption) {
            self.account.push((frame, caption.into()));
        }
        let readers = self.readers.iter_mut().zip(seats);
        let turns: Vec<_> = readers
            .filter_map(|(reader, record)| reader.read(record, table, step, frame, &mut self.marks))
            .collect();
        let turns = serde_json::to_string(&turns).expect("turns are plain data");
        self.add(frame, format!(r#"{{"scene":{},"turns":{turns}}}"#, scene.json));
        self.last_scene = scene.json;
    }

    /// Adds the result.
    pub fn end(&mut self, replay: &Replay) {
        let seat = |record: &SeatRecord| {
            let forfeit = record
                .forfeit
                .as_ref()
                .map(|lost| json!({ "kind": lost.kind, "message": printable(&lost.message) }));
            json!({ "score": record.result.score, "faults": record.fault_count, "forfeit": forfeit })
        };
        let seats: Value = replay.seats.iter().map(seat).collect();
        self.result =
            Some(json!({ "winners": replay.leaders(), "reason": printable(&replay.reason), "seats": seats }));
    }

    pub fn outline<More>(&self, more: More) -> Outline<'_, More> {
        Outline { head: &self.head, progress: Progress { recent: Vec::new(), ..self.since(0) }, more }
    }

    pub fn since(&self, from: usize) -> Progress<'_> {
        fn after<T>(list: &[T], from: usize, frame_of: impl Fn(&T) -> usize) -> &[T] {
            &list[list.partition_point(|entry| frame_of(entry) < from)..]
        }
        let known = self.recent.len().saturating_sub(self.frames().saturating_sub(from));
        Progress {
            from,
            frames: self.frames(),
            chunks: &self.starts,
            standings: self.standings.iter().map(|changes| after(changes, from, |change| change.0)).collect(),
            account: after(&self.account, from, |line| line.0),
            marks: after(&self.marks, from, |mark| mark.frame),
            recent: self
                .recent
                .range(known..)
                .map(|json| serde_json::from_str(json).expect("a frame is JSON"))
                .collect(),
            result: &self.result,
        }
    }

    /// A gzipped list of frames.
    pub fn chunk(&self, number: usize) -> Result<Vec<u8>, Failure> {
        if number == self.chunks.len() {
            return Ok(gzip(format!("{}]", self.open).as_bytes()));
        }
        self.chunks.get(number).cloned().ok_or(Failure::Missing)
    }

    pub fn chunks(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..).map_while(|number| self.chunk(number).ok())
    }

    fn add(&mut self, frame: usize, json: String) {
        if self.open.len() >= CHUNK_BYTES {
            self.chunks.extend(self.chunk(self.chunks.len()));
            self.starts.push(frame);
            self.open.clear();
        }
        self.open.push(if self.open.is_empty() { '[' } else { ',' });
        self.open += &json;
        self.recent.push_back(json);
        if self.recent.len() > RECENT {
            self.recent.pop_front();
        }
    }
}
