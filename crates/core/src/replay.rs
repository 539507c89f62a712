//! A match as it is stored: gzipped JSON.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::io::{ErrorKind, Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{BadInput, Clock, Drawing, Info, Score, Seat, Seed, bad_input};

const FORMAT: &str = "tiltyard-replay";
const VERSION: u32 = 1;

/// A match: its options, seed and actions, from which all else follows, and what the referee saw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    format: String,
    version: u32,
    /// The game's name.
    pub game: String,
    /// The version of its rules.
    pub rules: u32,
    /// Its options.
    pub options: Value,
    /// The match seed.
    pub seed: Seed,
    /// Why the match ended.
    pub reason: String,
    /// The protections that held for the bots' processes; none without the sandbox.
    pub protections: Vec<String>,
    /// The bots' clock, if a referee kept one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// The worker that played it, if it was handed to one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<Host>,
    /// What each seat did.
    pub seats: Vec<SeatRecord>,
}

/// A machine that plays matches for another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Host {
    /// Its name.
    pub name: String,
    /// The speed of one of its cores, as it measured that.
    pub speed: u32,
}

/// One seat's part in a [`Replay`]. A seat's turns are numbered from 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatRecord {
    /// The bot's name.
    pub name: String,
    /// What the bot calls itself. That may well be its author's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// Whether it only sat beside the two entrants of a tournament's match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bystander: bool,
    /// Its result.
    pub result: Score,
    /// A JSON list with its action at each turn, or `null` where it was at fault or skipped.
    pub actions: Box<RawValue>,
    /// How often it was asked, counting a turn on which it forfeited.
    pub turns: u32,
    /// Its CPU time in all, start-up included.
    pub cpu_ms: f64,
    /// The CPU time charged at each turn; empty for a stock bot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turn_us: Vec<u32>,
    /// The turns at which it was skipped to pay off a debt of time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<u32>,
    /// How many faults it made.
    pub fault_count: u32,
    /// The first of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Remark>,
    /// How it forfeited, if it did.
    pub forfeit: Option<Forfeit>,
    /// Its notes, which are private to its author.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Remark>,
    /// What it printed, which is private too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<Remark>,
    /// What it drew, which is private too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
}

/// Text tied to one of a seat's turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// The turn; `None` during start-up.
    pub turn: Option<u32>,
    /// The text.
    pub text: String,
}

/// A bot's exit from a match through its own fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// What sort of fault it was.
    pub kind: ForfeitKind,
    /// What happened, for the bot's author.
    pub message: String,
    /// How many asks and tells the game had applied by then.
    pub step: u64,
}

impl Forfeit {
    /// What comes between a message's own words and the last lines of the bot's log.
    pub const BEFORE_LOG: &str = "; its log ends:\n";
}

/// The five ways to forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForfeitKind {
    /// The process ended, or threw an exception.
    Crash,
    /// It used too much CPU time, or slept too long.
    Timeout,
    /// It used too much memory or scratch space.
    Memory,
    /// Its action broke the rules.
    Illegal,
    /// Its output broke the protocol.
    Protocol,
}

impl ForfeitKind {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Crash, Self::Timeout, Self::Memory, Self::Illegal, Self::Protocol];

    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Illegal => "illegal",
            Self::Protocol => "protocol",
        }
    }
}

impl SeatRecord {
    /// A seat that has done nothing yet.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            alias: None,
            bystander: false,
            result: Score::default(),
            actions: RawValue::from_string("[]".to_owned()).expect("an empty list is JSON"),
            turns: 0,
            cpu_ms: 0.0,
            turn_us: Vec::new(),
            skipped: Vec::new(),
            fault_count: 0,
            faults: Vec::new(),
            forfeit: None,
            notes: Vec::new(),
            log: Vec::new(),
            drawings: Vec::new(),
        }
    }

    /// Takes out its notes, its drawings, and its log, also where a forfeit quotes that.
    pub fn withhold_private(&mut self) {
        (self.notes, self.drawings, self.log) = Default::default();
        if let Some(Forfeit { message, .. }) = &mut self.forfeit {
            message.truncate(message.find(Forfeit::BEFORE_LOG).unwrap_or(message.len()));
        }
    }

    /// Which of two seats did better: by score, and then by tiebreaks.
    pub fn compare(&self, other: &Self) -> Ordering {
        // Numbers that came through JSON are never NaN.
        let [own, other] = [self, other].map(|seat| (seat.result.score, &seat.result.tiebreaks));
        own.partial_cmp(&other).unwrap_or(Ordering::Equal)
    }
}

impl Replay {
    /// The most bytes that a replay may hold, packed or unpacked.
    pub const MOST_BYTES: usize = 256 << 20;

    /// A replay in today's format, with no reason or protections yet.
    pub fn new(game: &Info, options: Value, seed: Seed, seats: Vec<SeatRecord>) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: game.name.to_owned(),
            rules: game.rules_version,
            options,
            seed,
            reason: String::new(),
            protections: Vec::new(),
            clock: None,
            host: None,
            seats,
        }
    }

    /// The bots' names, by seat.
    pub fn names(&self) -> Vec<&str> {
        self.seats.iter().map(|seat| seat.name.as_str()).collect()
    }

    /// The actions asked of all seats.
    pub fn turns(&self) -> u64 {
        self.seats.iter().map(|seat| u64::from(seat.turns)).sum()
    }

    /// The seats that are not bystanders.
    pub fn contenders(&self) -> impl Iterator<Item = Seat> {
        (0..self.seats.len()).filter(|&seat| !self.seats[seat].bystander)
    }

    /// The contenders with the best result; none if that is a forfeit without a score.
    pub fn leaders(&self) -> Vec<Seat> {
        let best = self.contenders().map(|seat| &self.seats[seat]).max_by(|a, b| a.compare(b));
        let best = best.filter(|best| best.result.score > 0.0 || best.forfeit.is_none());
        self.contenders()
            .filter(|&seat| best.is_some_and(|best| self.seats[seat].compare(best).is_eq()))
            .collect()
    }

    /// Takes out what is private to each bot's author, and the name of the organiser's machine.
    pub fn withhold_private(&mut self) {
        self.host = None;
        self.seats.iter_mut().for_each(SeatRecord::withhold_private);
    }

    /// The content of a replay file.
    pub fn encode(&self) -> Vec<u8> {
        let json = serde_json::to_vec(self).expect("a replay is plain data");
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
        packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes every write")
    }

    /// Reads a replay file, also one that a browser or a user has unzipped.
    pub fn decode(bytes: &[u8]) -> Result<Self, BadInput> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }

        let json = unpack(bytes)?;
        let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&json);
        match serde_json::from_slice::<Header>(json) {
            Ok(header) if header.format == FORMAT && header.version > VERSION.into() => Err(bad_input!(
                "this replay is from a newer tiltyard (format {}; this one reads up to {VERSION}): upgrade tiltyard",
                header.version
            )),
            Ok(header) if header.format == FORMAT => serde_json::from_slice(json).map_err(damaged),
            Err(error) if error.is_eof() => Err(cut_off()),
            Err(error) if json.windows(FORMAT.len()).take(100).any(|text| text == FORMAT.as_bytes()) => {
                Err(damaged(error))
            }
            _ => Err(bad_input!("this is not a tiltyard replay; `match --replay FILE` writes one")),
        }
    }
}

fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, BadInput> {
    if bytes.first() != Some(&0x1F) {
        return Ok(bytes.into());
    }
    let mut json = Vec::new();
    match MultiGzDecoder::new(bytes).take(Replay::MOST_BYTES as u64 + 1).read_to_end(&mut json) {
        Ok(size) if size > Replay::MOST_BYTES => {
            Err(bad_input!("this unpacks to over {} MB, more than any replay", Replay::MOST_BYTES >> 20))
        }
        Ok(_) => Ok(json.into()),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(cut_off()),
        Err(error) => Err(damaged(error)),
    }
}

fn cut_off() -> BadInput {
    bad_input!("this replay is cut off: copy or download it again")
}

fn damaged(cause: impl std::fmt::Display) -> BadInput {
    bad_input!("this replay is damaged ({}): get another copy", crate::text::shorten(&cause.to_string(), 200))
}
