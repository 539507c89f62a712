//! One seat's turns, and what is recorded of them.

use std::io;
use std::time::Duration;

use serde_json::value::RawValue;
use tiltyard_core::text::shorten;
use tiltyard_core::{AnyTable, Forfeit, ForfeitKind, Info, Penalty, Remark, Score, Seat, SeatRecord};
use tiltyard_sandbox::{Pen, thread_cpu};

use super::link::{Failure, Link};
use super::protocol::{self, Answer, LONGEST_ANSWER, TurnHead};
use super::sketchbook::{Eraser, Sketchbook};

const FAULTS_KEPT: usize = 20;
const NOTE_BYTES_KEPT: usize = 256 << 10;

pub struct Chair {
    record: SeatRecord,
    /// Absent for a stock bot.
    pub link: Option<Link>,
    stopwatch: Stopwatch,
    /// Its turns so far, skipped ones included.
    number: u32,
    /// Whether it has had its say in the step at hand.
    consulted: bool,
    wants_snapshots: bool,
    note_bytes: usize,
    sketchbook: Sketchbook,
    /// How much had been written to the log when the record last took it.
    log_copied: usize,
}

impl Chair {
    pub fn new(name: &str) -> Self {
        Self {
            record: SeatRecord::new(name),
            link: None,
            stopwatch: Stopwatch::default(),
            number: 0,
            consulted: false,
            wants_snapshots: false,
            note_bytes: 0,
            sketchbook: Sketchbook::default(),
            log_copied: 0,
        }
    }

    pub fn tell(&mut self, seat: Seat, table: &mut dyn AnyTable) {
        match &mut self.link {
            Some(link) => protocol::write_tell(link.outbox(), seat, table),
            None => self.stopwatch.time(|| table.consult_stock(seat)),
        }
    }

    /// Asks for an action. True if the answer is to be awaited.
    pub fn ask(&mut self, seat: Seat, table: &mut dyn AnyTable, pen: Option<&mut Pen>) -> io::Result<bool> {
        if std::mem::replace(&mut self.consulted, true) {
            return Ok(false);
        }
        let (Some(link), Some(pen)) = (&mut self.link, pen) else {
            self.record.turns += 1;
            self.stopwatch.time(|| table.consult_stock(seat));
            return Ok(false);
        };
        if link.bank.is_in_debt() && link.is_live() {
            link.skip(pen);
            self.record.skipped.push(self.number);
            self.record.turn_us.push(link.charged);
            return Ok(false);
        }
        self.record.turns += 1;
        let head = TurnHead {
            number: self.number,
            clock_ms: link.bank.balance_ms(),
            with_snapshot: self.wants_snapshots,
        };
        protocol::write_turn(link.outbox(), head, seat, table);
        link.send_and_expect_answer(pen, Some(self.number)).map(|()| true)
    }

    pub fn close_turn(&mut self) {
        self.consulted = false;
        self.number += 1;
    }

    /// Reads the answer to the start message.
    pub fn take_greeting(&mut self) {
        self.read_answer(|chair, answer, line| match answer.fault() {
            Some(trace) => Err((ForfeitKind::Crash, format!("failed while starting:\n{trace}"))),
            None if answer.ready => {
                chair.wants_snapshots = answer.fork;
                chair.record.alias = answer.name().filter(|name| *name != chair.record.name);
                Ok(())
            }
            None => Err(unexpected(line, r#"{"ready":true}"#)),
        });
    }

    /// Reads the answer to a turn, and hands its action to the table.
    pub fn take_answer(&mut self, seat: Seat, table: &mut dyn AnyTable, game: &Info) {
        self.record.turn_us.extend(self.link.as_ref().map(|link| link.charged));
        self.read_answer(|chair, answer, line| {
            chair.keep_note(answer);
            chair.keep_drawing(answer);
            answer.tell_fault().into_iter().for_each(|trace| chair.keep_fault(trace));
            let (penalty, kind, why) = match (answer.fault(), answer.action) {
                _ if answer.too_long => {
                    let why =
                        format!("its answer was too long to read: {} MB is allowed", LONGEST_ANSWER >> 20);
                    (game.illegal, ForfeitKind::Protocol, why)
                }
                (Some(trace), _) => (game.exception, ForfeitKind::Crash, trace),
                (None, Some(action)) => match table.answer(seat, action.get()) {
                    Ok(()) => return Ok(()),
                    Err(why) if action.get() == "null" => {
                        (game.illegal, ForfeitKind::Illegal, format!("{why} (does act return its action?)"))
                    }
                    Err(why) => (game.illegal, ForfeitKind::Illegal, why),
                },
                (None, None) => match answer.illegal() {
                    Some(why) => (game.illegal, ForfeitKind::Illegal, why),
                    None => return Err(unexpected(line, r#"{"action":...}"#)),
                },
            };
            if penalty == Penalty::Forfeit {
                return Err((kind, why));
            }
            chair.keep_fault(why);
            Ok(())
        });
    }

    /// Records the forfeit and ends the process, if the bot has failed.
    pub fn forfeit_if_failed(&mut self, pen: &mut Pen, step: u64) -> io::Result<bool> {
        let Some(link) = &mut self.link else { return Ok(false) };
        let Some((kind, message)) = link.failure.clone() else { return Ok(false) };
        if kind == ForfeitKind::Crash {
            link.check_disk(pen)?;
        }
        link.end(pen);
        self.record.forfeit = Some(Forfeit { kind, message: message.trim_end().to_owned(), step });
        Ok(true)
    }

    pub fn resign(&mut self, step: u64) {
        let message = "left the game before its end".to_owned();
        self.record.turns += 1;
        self.record.forfeit = Some(Forfeit { kind: ForfeitKind::Timeout, message, step });
    }

    /// The record so far, without its actions and result.
    pub fn record(&mut self) -> &SeatRecord {
        if let Some(link) = self.link.as_ref().filter(|link| link.log.written() > self.log_copied) {
            (self.record.log, self.log_copied) = (link.log.remarks(), link.log.written());
        }
        &self.record
    }

    pub fn into_record(self, pen: Option<&mut Pen>, actions: Box<RawValue>, result: Score) -> SeatRecord {
        let (cpu, log) = match (self.link, pen) {
            (Some(mut link), Some(pen)) => {
                link.end(pen);
                (link.cpu(pen), link.log.remarks())
            }
            _ => (self.stopwatch.total, Vec::new()),
        };
        SeatRecord { result, actions, cpu_ms: cpu.as_micros() as f64 / 1000.0, log, ..self.record }
    }

    /// Hands a well-formed answer to `take`. Anything wrong with it becomes the link's failure.
    fn read_answer(&mut self, take: impl FnOnce(&mut Self, &Answer, &str) -> Result<(), Failure>) {
        let Some(link) = self.link.as_mut().filter(|link| !link.answer.is_empty()) else { return };
        let bytes = std::mem::take(&mut link.answer);
        let line = String::from_utf8_lossy(&bytes);
        let erased;
        let answer = match Answer::parse(&line) {
            Err(why) => {
                let mut kept = Vec::new();
                Eraser::default().copy(&bytes, &mut kept, usize::MAX);
                erased = String::from_utf8_lossy(&kept).into_owned();
                Answer::parse(&erased).or(Err(why))
            }
            answer => answer,
        };
        let verdict = match answer {
            // Running out of memory takes time too, and is the better explanation.
            Ok(answer) if answer.memory => Err(link.out_of_memory(&answer.fault().unwrap_or_default())),
            _ if link.failure.is_some() => Ok(()),
            Ok(answer) => take(self, &answer, &line),
            Err(why) => Err((ForfeitKind::Protocol, why)),
        };
        if let Some(link) = &mut self.link {
            link.failure = verdict.err().or(link.failure.take());
            link.answer = bytes;
        }
    }

    fn keep_fault(&mut self, text: String) {
        self.record.fault_count += 1;
        if self.record.faults.len() < FAULTS_KEPT {
            self.record.faults.push(Remark { turn: Some(self.number), text });
        }
    }

    fn keep_drawing(&mut self, answer: &Answer) {
        let (Some(json), Some(link)) = (answer.draw, &mut self.link) else { return };
        let complain = |why: &str| link.log.write(Some(self.number), format!("[{why}]\n").as_bytes());
        self.record.drawings.extend(self.sketchbook.take(self.number, json.get(), complain));
    }

    fn keep_note(&mut self, answer: &Answer) {
        if self.note_bytes < NOTE_BYTES_KEPT
            && let Some(text) = answer.note()
        {
            self.note_bytes += text.len() + 16;
            self.record.notes.push(Remark { turn: Some(self.number), text });
        }
    }
}

fn unexpected(line: &str, wanted: &str) -> Failure {
    (ForfeitKind::Protocol, format!("sent {} where {wanted} was due", shorten(line.trim_end(), 80)))
}

/// Times a stock bot. Reading the clock takes longer than many bots take to answer, so after a
/// quick call the next ones go untimed, and are taken to cost as much as the one after them.
#[derive(Default)]
struct Stopwatch {
    total: Duration,
    untimed: u32,
    to_skip: u32,
}

impl Stopwatch {
    #[inline]
    fn time(&mut self, call: impl FnOnce()) {
        if self.untimed < self.to_skip {
            self.untimed += 1;
            return call();
        }
        let start = thread_cpu();
        call();
        let took = thread_cpu() - start;
        self.total += took * (self.untimed + 1);
        // A prime stride does not fall in step with a bot that thinks every so many turns.
        self.to_skip =
            if took < Duration::from_micros(1) { [6, 60][usize::from(self.to_skip > 0)] } else { 0 };
        self.untimed = 0;
    }
}
