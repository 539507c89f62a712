//! What `check` found, in a student's words.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tiltyard_core::text::{count, shorten};
use tiltyard_referee::{Bot, Doubt, DoubtKind, Language, Limits};
use tiltyard_workbench::{Checkup, Divergence, Ring, Row, Trouble, Usage};

use super::summary::{self, unless_zero};
use super::{Table, indent};
use crate::practice::word;

/// The share of a limit past which a slower machine, or a longer match, may well cost a forfeit.
const CLOSE: f64 = 0.7;
/// The mean of so few says little: it may be mostly the printing of a traceback.
const FEW_TURNS: usize = 20;

/// A bot that has been played.
pub struct Checked<'a> {
    pub ring: &'a Ring<'a>,
    pub bot: &'a Bot,
    /// How it was named on the command line.
    pub argument: &'a str,
    /// The virtual environment that it ran in.
    pub venv: Option<&'a Path>,
    /// The course's Python packages, if they are known.
    pub packages: Option<&'a [String]>,
    pub checkup: &'a Checkup,
    /// The replay of its worst trouble.
    pub saved: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Findings {
    name: String,
    /// Whether a tournament would take it, and it would forfeit nothing there.
    passed: bool,
    /// False if the check was stopped.
    complete: bool,
    findings: Vec<Finding>,
    usage: Option<Usage>,
    scores: Vec<Row>,
}

#[derive(Serialize)]
struct Finding {
    level: Level,
    topic: &'static str,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Warning,
    Failure,
}

impl Level {
    fn of(self, topic: &'static str, text: impl Into<String>) -> Finding {
        Finding { level: self, topic, text: text.into() }
    }

    fn warning_if(is_close: bool) -> Self {
        if is_close { Self::Warning } else { Self::Ok }
    }
}

impl Checked<'_> {
    pub fn findings(&self) -> Findings {
        let Checkup { rows, usage, .. } = self.checkup;
        let mut findings = vec![Level::Ok.of("build", self.bot.about())];
        findings.extend(self.bot.doubts().iter().filter_map(|doubt| self.doubt(doubt)));
        findings.extend((!rows.is_empty()).then(|| self.matches()));
        if usage.turns > 0 {
            findings.extend([self.time(), self.start(), self.memory()]);
        }
        findings.extend(self.checkup.was_repeated.then(|| self.chance()));
        let passed = findings.iter().all(|finding| finding.level != Level::Failure);
        Findings {
            name: self.bot.name.clone(),
            passed,
            complete: true,
            findings,
            usage: Some(usage.clone()),
            scores: rows.clone(),
        }
    }

    fn doubt(&self, Doubt { file, line, kind, word }: &Doubt) -> Option<Finding> {
        let word = shorten(word, 80);
        let (level, text) = match (kind, self.packages) {
            (DoubtKind::Process, _) => (
                Level::Warning,
                format!("{word} starts a process, which a tournament refuses: do without it"),
            ),
            (DoubtKind::Network, _) => (
                Level::Warning,
                format!("{word} uses the network, which a tournament refuses: do without it"),
            ),
            (DoubtKind::Keyboard, _) => {
                (Level::Warning, format!("{word} reads the keyboard, and a bot has none: remove it"))
            }
            (DoubtKind::Misspelt, _) => {
                let is_java = self.bot.language() == Some(Language::Java);
                let hooks = if is_java { "onStart, onTell or onEnd" } else { "on_start, on_tell or on_end" };
                (Level::Warning, format!("the kit never calls {word}: did you mean {hooks}?"))
            }
            (DoubtKind::Signature, _) => {
                (Level::Warning, format!("the kit never calls {word} without its parameter: add that"))
            }
            (DoubtKind::Package | DoubtKind::LatePackage, Some(packages))
                if packages.iter().any(|one| one.trim() == word) =>
            {
                return None;
            }
            (DoubtKind::Package, Some(_)) => {
                (Level::Failure, format!("the course does not have the package {word}: do without it"))
            }
            (DoubtKind::LatePackage, Some(_)) => (
                Level::Warning,
                format!("the course does not have the package {word}: no match must reach this line"),
            ),
            (DoubtKind::Package | DoubtKind::LatePackage, None) => {
                (Level::Warning, format!("{word} does not come with Python: ask whether the course has it"))
            }
        };
        Some(level.of("source", format!("{file}, line {line}: {text}")))
    }

    fn matches(&self) -> Finding {
        let trouble @ Trouble { matches, faults, skipped, .. } = &self.checkup.trouble;
        let Some((replay, seat)) = &trouble.example else {
            return Level::Ok.of("matches", format!("{matches} played, with no forfeit and no fault"));
        };
        let (record, role) = (&replay.seats[*seat], self.ring.game.info().role(*seat));
        let counts = [(trouble.forfeited(), "forfeit"), (*faults, "fault"), (*skipped, "skipped turn")];
        let counts = counts
            .iter()
            .filter(|(many, _)| *many > 0)
            .map(|&(many, one)| count(many, one, &format!("{one}s")));
        let mut text = format!("{matches} played, with {}", counts.collect::<Vec<_>>().join(" and "));
        let about = self.bot.about();
        let who = about.rsplit(", ").next().unwrap_or_default().to_owned();
        text +=
            &summary::trouble(&role.map_or(who.clone(), |role| format!("{who} as {role}")), record, false);
        let rows = &self.checkup.rows;
        let is_sound = |other| rows.iter().filter(|row| row.role == other).all(|row| row.forfeits == 0);
        if let Some(other) =
            rows.iter().map(|row| row.role).find(|&other| other != role && is_sound(other)).flatten()
        {
            text += &format!(
                "If it is meant to play only as {other}, add roles = [\"{other}\"] to a bot.toml beside it.\n"
            );
        }
        if let Some(path) = self.saved.as_ref().map(word) {
            let (bot, venv) = (self.argument, self.venv.map(|venv| format!(" --venv {}", word(venv))));
            text += &format!("Watch it: tiltyard view {path}\n");
            text += &format!(
                "Debug it: tiltyard replay {path} --rerun {bot} --seat {seat} --debug{}",
                venv.unwrap_or_default()
            );
        }
        if record.forfeit.is_some() { Level::Failure } else { Level::Warning }.of("matches", text)
    }

    fn time(&self) -> Finding {
        let Usage { turns, mean_turn_ms, longest_turn_ms, lowest_bank_ms, .. } = self.checkup.usage;
        let (clock, lowest) = (self.ring.limits.clock, lowest_bank_ms.unwrap_or(0));
        let is_close = (lowest as f64) < (1.0 - CLOSE) * f64::from(clock.bank_ms)
            || turns > FEW_TURNS && mean_turn_ms > CLOSE * f64::from(clock.turn_ms);
        let fate = if lowest < clock.bank_ms.into() {
            format!("fell to {}", lowest.max(0))
        } else {
            "stayed full".into()
        };
        let text = format!(
            "{mean_turn_ms:.2} ms a turn of the {} allowed, and {longest_turn_ms:.1} at most; \
             its bank of {} ms {fate}{}",
            clock.turn_ms,
            clock.bank_ms,
            if is_close && lowest >= 0 {
                "\nOn a slower machine it may run out: think less, or watch the turn's clock"
            } else {
                ""
            }
        );
        Level::warning_if(is_close).of("time", text)
    }

    fn start(&self) -> Finding {
        let (used, allowed) = (self.checkup.usage.start_ms, self.ring.limits.start_ms);
        Level::warning_if(used > CLOSE * f64::from(allowed))
            .of("start-up", format!("{used:.0} ms of {allowed}"))
    }

    fn memory(&self) -> Finding {
        let (used, Limits { memory_mb, .. }) = (self.checkup.usage.memory_mb, self.ring.limits);
        let text = match used {
            0 => format!("too little to measure, of {memory_mb} MB"),
            used => format!("{used} MB of {memory_mb}"),
        };
        Level::warning_if(used as f64 > CLOSE * f64::from(memory_mb)).of("memory", text)
    }

    fn chance(&self) -> Finding {
        let Some(Divergence { turn, actions }) = &self.checkup.divergence else {
            return Level::Ok.of("chance", "the same seed gave the same match");
        };
        let [one, other] = actions.each_ref().map(|action| shorten(action, 60));
        let text = format!(
            "the same seed gave another match: at its turn {turn} it played {one}, and the second time {other}\n\
             That is allowed, but makes it hard to debug. Take chance from turn.rng, and not from the time"
        );
        Level::Warning.of("chance", text)
    }
}

impl Findings {
    pub fn of_broken(name: &str, why: &str) -> Self {
        let finding = Level::Failure.of("build", format!("it does not build:\n{}", indent(why)));
        Self {
            name: name.to_owned(),
            passed: false,
            complete: true,
            findings: vec![finding],
            usage: None,
            scores: Vec::new(),
        }
    }

    /// The same, of a check that was stopped.
    pub fn cut_short(self) -> Self {
        Self { passed: false, complete: false, ..self }
    }

    /// What a tournament would make of the bot, unless it passed.
    pub fn failure(&self) -> Option<String> {
        let fate = if self.usage.is_none() { "be left out of" } else { "forfeit matches in" };
        (!self.passed).then(|| format!("{} would {fate} a tournament", self.name))
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Finding { level, topic, text } in &self.findings {
            let level = ["ok", "warning", "FAILS"][*level as usize];
            let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
            writeln!(f, "{level:9}{topic:10}{first}")?;
            rest.lines().try_for_each(|line| writeln!(f, "{}", format!("{:19}{line}", "").trim_end()))?;
        }
        let mut table =
            Table::new(["<As", "<Against", ">Won", ">Drawn", ">Lost", ">Mean score", ">Forfeits"]);
        for Row { role, against, wins, draws, losses, score, forfeits } in &self.scores {
            let who = [role.unwrap_or_default().to_owned(), against.clone()];
            let counts = [wins, draws, losses].map(usize::to_string);
            table.add(who.into_iter().chain(counts).chain([format!("{score:.2}"), unless_zero(*forfeits)]));
        }
        write!(f, "\n{table}")?;
        match self.findings.iter().filter(|finding| finding.level == Level::Warning).count() {
            _ if !self.passed => Ok(()),
            0 => write!(f, "\n{} is fit for a tournament.", self.name),
            many => write!(f, "\n{} can play, with {}.", self.name, count(many, "warning", "warnings")),
        }
    }
}
