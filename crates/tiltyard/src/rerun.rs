//! `replay --rerun`: a bot is led through a stored match, for its author to see why it did what it did.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};
use tiltyard_core::text::{count, shorten};
use tiltyard_core::{AnyGame, BadInput, GameSource, Info, Replay, Seat, SeatRecord, bad_input};
use tiltyard_guest::gather;
use tiltyard_referee::{Console, Difference, Entry, Rehearsal, Rehearsed, Reply};
use tiltyard_sandbox::Sandbox;
use tiltyard_sandbox::os::real_path;

use crate::arguments::{Venv, build, workshop};
use crate::commands::play::explain;
use crate::console::{say, say_json, tell, tell_in_part};
use crate::practice::word;
use crate::show::{indent, summary};

#[derive(clap::Args)]
#[command(next_help_heading = "Debugging")]
pub struct Rerun {
    /// Feed this bot what one seat saw, unconfined and off the clock: only for code that you trust
    #[arg(long, value_name = "BOT", conflicts_with_all = ["frames", "pdn", "save", "html", "show"])]
    pub rerun: Option<OsString>,
    /// The seat's turn to stop at, from 0 [default: its forfeit, its first fault, or its last]
    #[arg(long, value_name = "N", requires = "rerun")]
    turn: Option<u32>,
    /// The seat, by name or from 0 [default: the one that the bot had]
    #[arg(long, requires = "rerun")]
    seat: Option<String>,
    /// At that turn, stop in Python's debugger, or wait for another to attach
    #[arg(long, requires = "rerun")]
    debug: bool,
    /// Your own copy of the replay's game in Python. A bot's forks run that unconfined too, and so need this
    #[arg(long, value_name = "PATH", requires = "rerun")]
    trust: Option<PathBuf>,
    #[command(flatten)]
    venv: Venv,
}

impl Rerun {
    pub fn run(&self, argument: &OsString, game: &dyn AnyGame, replay: &Replay, json: bool) -> Result<()> {
        replay.verify(game).map_err(|error| anyhow!("the replay does not verify: {error}"))?;
        let trusts_game = self.trusts(game)?;
        let (entry, sandbox) = (Entry::parse(game, argument)?, Sandbox::off());
        let seat = self.choose_seat(game.info(), replay, &entry.name)?;
        let turn = self.choose_turn(&replay.seats[seat])?;
        let workshop = workshop(&sandbox).with_venv(self.venv.venv.clone());
        let bot = build(&if self.debug { workshop.for_debugger() } else { workshop }, game, &entry)?;

        let folder =
            entry.path().and_then(|path| real_path(if path.is_dir() { path } else { path.parent()? }).ok());
        let rehearsal = Rehearsal { game, replay, seat, bot: &bot, turn, debug: self.debug, trusts_game };
        let mut terminal =
            Terminal { turn, folder: folder.map(word).unwrap_or_default(), shown: String::new() };
        let mut rehearsed = rehearsal.run(&mut terminal).map_err(explain)?;
        if json {
            return say_json(&to_json(seat, &rehearsed));
        }
        // A traceback has just been shown in full.
        if let Some(why) = rehearsed.last.trouble.as_mut().filter(|why| terminal.shown.contains(&**why)) {
            *why = why.lines().rfind(|line| line.contains(": ")).unwrap_or(why).to_owned();
        }
        say(in_words(&rehearsal, &rehearsed))
    }

    fn trusts(&self, game: &dyn AnyGame) -> Result<bool> {
        let Some(path) = &self.trust else { return Ok(false) };
        if game.source().map(GameSource::hash) != Some(gather(path)?.hash()) {
            bail!(
                "the replay's game is not {}, or is another version of it: leave out --trust",
                path.display()
            );
        }
        Ok(true)
    }

    fn choose_seat(&self, game: &Info, replay: &Replay, name: &str) -> Result<Seat, BadInput> {
        let seats = || replay.seats.iter().enumerate();
        let only = |test: &dyn Fn(Seat, &SeatRecord) -> bool| {
            let found: Vec<Seat> =
                seats().filter(|(seat, record)| test(*seat, record)).map(|(seat, _)| seat).collect();
            found.first().copied().filter(|_| found.len() == 1)
        };
        let found = match self.seat.as_deref().map(str::trim) {
            Some(typed) => only(&|seat, _| typed.parse() == Ok(seat))
                .or_else(|| {
                    only(&|seat, _| game.seat_name(seat).is_some_and(|own| own.eq_ignore_ascii_case(typed)))
                })
                .or_else(|| only(&|_, record| record.name == typed)),
            // Stock bots are not timed turn by turn.
            None => only(&|_, record| record.name == name)
                .or_else(|| only(&|_, record| !record.turn_us.is_empty() || record.forfeit.is_some())),
        };
        found.ok_or_else(|| {
            let all: Vec<_> = seats()
                .map(|(seat, _)| format!("{seat} is {}", summary::label(game, replay, seat)))
                .collect();
            bad_input!(
                "say whose place the bot takes, with --seat and its number: {}",
                shorten(&all.join(", "), 400)
            )
        })
    }

    fn choose_turn(&self, record: &SeatRecord) -> Result<u32, BadInput> {
        let last = record.turns.saturating_add(record.skipped.len() as u32).saturating_sub(1);
        let is_asked = |turn: &u32| record.skipped.binary_search(turn).is_err();
        let fault = record.faults.first().and_then(|first| first.turn).filter(|_| record.forfeit.is_none());
        match self.turn {
            None => Ok(fault.or((0..=last).rfind(is_asked)).unwrap_or(0)),
            Some(turn) if turn > last => {
                Err(bad_input!("there is no --turn {turn}: that seat's last is {last}"))
            }
            Some(turn) if !is_asked(&turn) => Err(bad_input!(
                "the bot was skipped at turn {turn}, to pay for the time that it took at --turn {}",
                (0..turn).rfind(is_asked).unwrap_or(0)
            )),
            Some(turn) => Ok(turn),
        }
    }
}

struct Terminal {
    turn: u32,
    /// Where the bot's source is.
    folder: String,
    /// The end of what the bot printed.
    shown: String,
}

impl Console for Terminal {
    fn show(&mut self, printed: &[u8]) {
        let printed = String::from_utf8_lossy(printed);
        tell_in_part(&printed);
        if self.shown.len() > 1 << 16 {
            self.shown.clear();
        }
        self.shown += &printed;
    }

    fn note_delay(&mut self, turn: Option<u32>) {
        let when = turn.map_or("starting".to_owned(), |turn| format!("at its turn {turn}"));
        tell(format_args!(
            "The bot is still {when}. Ctrl-C stops it; --turn and --debug show where it is stuck."
        ));
    }

    fn read_line(&mut self) -> Option<String> {
        let mut line = String::new();
        io::stdin().read_line(&mut line).is_ok_and(|length| length > 0).then_some(line)
    }

    fn await_debugger(&mut self, process: u32, port: Option<u16>) {
        let Self { turn, folder, .. } = &self;
        let example = match port {
            Some(port) => format!(
                "to port {port} of 127.0.0.1, for example:\n    \
                 jdb -sourcepath {folder} -connect com.sun.jdi.SocketAttach:hostname=127.0.0.1,port={port}"
            ),
            None => format!("to process {process}, for example:\n    gdb -d {folder} -p {process}"),
        };
        tell(format_args!(
            "The bot is waiting for its turn {turn}. Attach a debugger {example}\n\
             Set a breakpoint and let it run, then press Enter here."
        ));
        self.read_line();
    }
}

fn in_words(Rehearsal { game, replay, seat, bot, turn, .. }: &Rehearsal, rehearsed: &Rehearsed) -> String {
    let (Rehearsed { last, difference }, record) = (rehearsed, &replay.seats[*seat]);
    let action = |action: &Value| {
        if action.is_null() { "nothing".into() } else { shorten(&action.to_string(), 300).into_owned() }
    };
    let mut text = format!("{} in the place of {}\n", bot.name, summary::label(game.info(), replay, *seat));
    text += &match last.turn {
        None => "It did not start".to_owned(),
        Some(reached) if reached < *turn => format!("It ended at turn {reached}, before turn {turn}"),
        Some(_) if last.action == last.stored => {
            format!("At turn {turn} it plays {}, as in the match", action(&last.action))
        }
        Some(_) => format!(
            "At turn {turn} it plays {}; in the match, {}",
            action(&last.action),
            action(&last.stored)
        ),
    };
    text += &last.trouble.as_ref().map_or(".\n".to_owned(), |why| format!(":\n{}\n", indent(why)));
    text += &last.note.as_ref().map_or(String::new(), |note| format!("Its note:\n{}\n", indent(note)));
    match difference {
        Some(Difference { first: Reply { turn: Some(first), action: now, stored, .. }, turns })
            if first < turn =>
        {
            let (turns, now, stored) = (count(*turns, "turn", "turns"), action(now), action(stored));
            text += &format!(
                "It first differs at turn {first}, and at {turns} in all:\n    now    {now}\n    then   {stored}\n"
            );
            text += "It was shown the match as it went, whatever it answered.";
            if !record.skipped.is_empty() || record.name == bot.name {
                text += " If the bot has not changed, it reads the time, which is unlimited here, or has chance of its own.";
            }
        }
        _ if last.turn.is_some_and(|turn| turn > 0) => text += "Every earlier answer is as in the match.",
        _ => {}
    }
    text
}

fn to_json(seat: Seat, Rehearsed { last, difference }: &Rehearsed) -> Value {
    let reply = |Reply { turn, action, stored, note, trouble }: &Reply| json!({"turn": turn, "action": action, "stored": stored, "note": note, "trouble": trouble});
    let mut json = reply(last);
    (json["seat"], json["differences"]) =
        (json!(seat), json!(difference.as_ref().map_or(0, |found| found.turns)));
    json["first_difference"] = json!(difference.as_ref().map(|found| reply(&found.first)));
    json
}
