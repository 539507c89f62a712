//! The lines that pass between referee and bot.

use serde::{Deserialize, Deserializer};
use serde_json::{Value, value::RawValue};
use tiltyard_core::text::shorten;
use tiltyard_core::{AnyGame, AnyTable, Clock, Outcome, Seat, Seed};

const VERSION: u32 = 1;
pub const LONGEST_ANSWER: usize = 1 << 20;

/// What the start message says besides the game's own part.
pub struct StartHead<'a> {
    pub game: &'a dyn AnyGame,
    /// Whether the bot may have the game's source, which its forks would run.
    pub with_source: bool,
    pub seats: usize,
    /// The match's, of which the bot learns nothing.
    pub seed: Seed,
    pub clock: Clock,
    pub params: &'a Value,
}

pub fn write_start(out: &mut Vec<u8>, head: StartHead, seat: Seat, table: &dyn AnyTable) {
    let StartHead { game, with_source, seats, seed, clock: Clock { turn_ms, bank_ms }, params } = head;
    let (source, game, seed) = (game.source(), Value::from(game.info().name), seed.for_bot(seat));
    let head =
        format!(r#"{{"type":"start","protocol":{VERSION},"game":{game},"seat":{seat},"seats":{seats},"#);
    out.extend(format!(r#"{head}"seed":{seed},"turn_ms":{turn_ms},"bank_ms":{bank_ms},"setup":"#).bytes());
    table.write_setup(seat, out);
    write_if(out, br#","source":"#, |out| {
        source.is_some() && serde_json::to_writer(out, &source.filter(|_| with_source)).is_ok()
    });
    out.extend(format!(",\"params\":{params}}}\n").bytes());
}

/// What a turn's message says besides the game's own parts.
pub struct TurnHead {
    pub number: u32,
    pub clock_ms: i64,
    pub with_snapshot: bool,
}

pub fn write_turn(out: &mut Vec<u8>, head: TurnHead, seat: Seat, table: &mut dyn AnyTable) {
    let mut digits = itoa::Buffer::new();
    out.extend_from_slice(br#"{"type":"turn","number":"#);
    out.extend_from_slice(digits.format(head.number).as_bytes());
    out.extend_from_slice(br#","clock_ms":"#);
    out.extend_from_slice(digits.format(head.clock_ms).as_bytes());
    out.extend_from_slice(br#","view":"#);
    table.write_view(seat, out);
    write_if(out, br#","legal":"#, |out| table.write_legal(seat, out));
    write_if(out, br#","snapshot":"#, |out| head.with_snapshot && table.write_snapshot(seat, out));
    out.extend_from_slice(b"}\n");
}

pub fn write_tell(out: &mut Vec<u8>, seat: Seat, table: &dyn AnyTable) {
    out.extend_from_slice(br#"{"type":"tell","view":"#);
    table.write_view(seat, out);
    out.extend_from_slice(b"}\n");
}

pub fn write_end(out: &mut Vec<u8>, outcome: &Outcome) {
    let scores: Vec<String> = outcome.scores.iter().map(|seat| seat.score.to_string()).collect();
    out.extend(format!("{{\"type\":\"end\",\"scores\":[{}]}}\n", scores.join(",")).bytes());
}

fn write_if(out: &mut Vec<u8>, key: &[u8], write_value: impl FnOnce(&mut Vec<u8>) -> bool) {
    let before = out.len();
    out.extend_from_slice(key);
    if !write_value(out) {
        out.truncate(before);
    }
}

/// A line from a bot. Keys that are not known are ignored.
#[derive(Default, Deserialize)]
pub struct Answer<'a> {
    #[serde(default)]
    pub ready: bool,
    #[serde(default)]
    pub fork: bool,
    /// Present even if it is `null`, which is an illegal action and not a broken line.
    #[serde(default, borrow, deserialize_with = "present")]
    pub action: Option<&'a RawValue>,
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    note: Option<&'a RawValue>,
    #[serde(borrow)]
    pub draw: Option<&'a RawValue>,
    #[serde(borrow)]
    fault: Option<&'a RawValue>,
    /// What the bot did in place of an action, where its kit can tell that it broke the rules.
    #[serde(borrow)]
    illegal: Option<&'a RawValue>,
    /// An exception while it heard a tell, which had no answer to report it in.
    #[serde(borrow)]
    tell_fault: Option<&'a RawValue>,
    /// Whether the fault was a failed allocation.
    #[serde(default)]
    pub memory: bool,
    /// In a rehearsal: its debugger wants a line from the keyboard, and the real answer is still to come.
    #[serde(default)]
    pub prompt: bool,
    /// Whether the line was too long to read.
    #[serde(skip)]
    pub too_long: bool,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

impl<'a> Answer<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        if line.len() > LONGEST_ANSWER {
            return Ok(Self { too_long: true, ..Self::default() });
        }
        serde_json::from_str(line).map_err(|error| {
            let (line, error) =
                (shorten(line.trim_end(), 80), error.to_string().replace(" at line 1", " at"));
            format!(
                "sent {line}, which is not a JSON answer ({}); print other things to standard error",
                shorten(&error, 120)
            )
        })
    }

    pub fn name(&self) -> Option<String> {
        self.name.map(text).filter(|name| !name.trim().is_empty()).map(|name| crate::tidy_name(&name))
    }

    pub fn illegal(&self) -> Option<String> {
        self.illegal.map(trace)
    }

    pub fn note(&self) -> Option<String> {
        self.note.map(|note| shorten(&text(note), 500).into_owned())
    }

    pub fn fault(&self) -> Option<String> {
        self.fault.map(trace)
    }

    pub fn tell_fault(&self) -> Option<String> {
        self.tell_fault.map(trace)
    }
}

fn trace(value: &RawValue) -> String {
    shorten(text(value).trim_end(), 5000).into_owned()
}

/// A string's text. Anything else, such as a number or half of a surrogate pair, is kept as written.
fn text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}
