//! Measuring which kind of behaviour a bot has.
//!
//! A *probe* is a match of [`PROBE_ACTS`] acts in which nobody comes to harm and the opponent
//! follows a fixed *track*. A *trial* is three probes: a base run, one with another seed for the
//! bot, and one on another track. A game says how to set up and watch its probe ([`Probed`]), and
//! [`profile`] does the rest.

mod figures;
mod report;

use serde::Deserialize;
use serde_json::Value;
use tiltyard_core::text::shorten;
use tiltyard_core::{
    AnyTable, BadInput, Game, Next, PlayTrials, Profile, Replay, Seat, SeatRecord, Seats, Seed, Subject,
    Table, Trial, bad_input,
};

pub use figures::{Act, Class, Figures};
use figures::{difference, mean};

/// The length of a probe.
pub const PROBE_ACTS: u32 = 2000;

/// A game for two that has a probe.
pub trait Probed: Game {
    /// For each seat, the stock bots against which its difficulty is measured.
    const REFERENCES: [[&'static str; 3]; 2];

    /// The options of a real game for the subject or, given a track, those of a probe. A probe asks
    /// only the subject, and draws all its own chance from the track.
    fn trial_options(subject: &Subject, track: Option<Seed>) -> Result<Self::Options, BadInput>;

    /// The names of the actors that a seat steers.
    fn actors(&self, seat: Seat) -> Vec<&'static str>;

    /// Plays one act of a probe, and says what each of the seat's actors did.
    fn watch(&mut self, seat: Seat, action: Option<Self::Action>) -> Vec<Act>;
}

/// The [`Profiler`](tiltyard_core::Profiler) of a game that has a probe.
pub fn profile<G: Probed>(subject: &Subject, play: PlayTrials) -> Result<Profile, BadInput> {
    let seat = subject.seat;
    let replays = play(&probes::<G>(subject)?)?;
    let faults = faults(&replays, seat)?;
    let runs: Vec<_> = replays.iter().map(|replay| watch::<G>(replay, seat)).collect::<Result<_, _>>()?;
    let [repeat, trials @ ..] = runs.as_slice() else { return Err(bad_input!("no probe was played")) };
    let names = start::<G>(&replays[0])?.actors(seat);
    let repeats = repeat.iter().zip(&trials[0]).all(|(repeat, base)| difference(repeat, base) == 0.0);
    let figures_of = |actor: usize| {
        let each =
            trials.chunks(3).map(|runs| Figures::of_trial(&runs[0][actor], &runs[1][actor], &runs[2][actor]));
        let figures = Figures::mean(&each.collect::<Vec<_>>());
        Figures { reactivity: figures.reactivity.filter(|_| repeats), ..figures }
    };
    let actors: Vec<_> =
        names.into_iter().enumerate().map(|(actor, name)| (name, figures_of(actor))).collect();
    Ok(report::report(&actors, difficulty::<G>(subject, play)?, faults))
}

/// A repeat of the first base run, then each trial's three runs.
fn probes<G: Probed>(subject: &Subject) -> Result<Vec<Trial>, BadInput> {
    let trials = u64::from(subject.trials.max(1));
    let runs = (0..trials).flat_map(|own| [(own, own), (own + trials, own), (own, own + trials)]);
    let probe = |(seed, track)| {
        Ok(Trial {
            options: options::<G>(subject, Some(subject.seed.derive(&[b"track"]).plus(track)))?,
            seed: subject.seed.derive(&[b"probe"]).plus(seed),
            rival: "random",
        })
    };
    std::iter::once((0, 0)).chain(runs).map(probe).collect()
}

fn difficulty<G: Probed>(subject: &Subject, play: PlayTrials) -> Result<Option<f64>, BadInput> {
    if subject.games == 0 {
        return Ok(None);
    }
    let options = options::<G>(subject, None)?;
    let seeds = (0..subject.games).map(|game| subject.seed.derive(&[b"difficulty"]).plus(game.into()));
    let trials = seeds.flat_map(|seed| {
        G::REFERENCES[subject.seat].map(|rival| Trial { options: options.clone(), seed, rival })
    });
    let replays = play(&trials.collect::<Vec<_>>())?;
    Ok(Some(mean(replays.iter().map(|replay| replay.seats[subject.seat].result.score))))
}

fn options<G: Probed>(subject: &Subject, track: Option<Seed>) -> Result<Value, BadInput> {
    Ok(serde_json::to_value(G::trial_options(subject, track)?).expect("options are plain data"))
}

/// A sentence on the subject's faults, if it made any. Too many leave nothing to measure: a bot that
/// never gives a legal answer would pass for deterministic.
fn faults(replays: &[Replay], seat: Seat) -> Result<Option<String>, BadInput> {
    let records = replays.iter().map(|replay| &replay.seats[seat]);
    let Some(first) = records.clone().find_map(|record| record.faults.first()) else { return Ok(None) };
    let first = shorten(&first.text, 400);
    let faults: u32 = records.clone().map(|record| record.fault_count).sum();
    let turns: u32 = records.map(|record| record.turns).sum();
    if faults > turns / 2 {
        return Err(bad_input!("most of the bot's answers were faults, so mend those first: {first}"));
    }
    Ok(Some(format!(
        "Faults, which count as standing still, were {faults} of its {turns} answers. The first: {first}"
    )))
}

fn start<G: Game>(replay: &Replay) -> Result<G, BadInput> {
    let options = G::Options::deserialize(&replay.options).map_err(unreadable)?;
    Ok(Table::<G>::new(&options, &replay.names(), replay.seed)?.game().clone())
}

/// The run of each of the seat's actors in a probe.
fn watch<G: Probed>(replay: &Replay, seat: Seat) -> Result<Vec<Vec<Act>>, BadInput> {
    let mut game = start::<G>(replay)?;
    let actions: Vec<_> = serde_json::from_str(replay.seats[seat].actions.get()).map_err(unreadable)?;
    let mut runs = vec![Vec::new(); game.actors(seat).len()];
    for action in actions {
        assert_eq!(game.next(), Next::Ask(Seats::one(seat)));
        runs.iter_mut().zip(game.watch(seat, action)).for_each(|(run, act)| run.push(act));
    }
    Ok(runs)
}

fn unreadable(error: serde_json::Error) -> BadInput {
    bad_input!("a trial cannot be read: {error}")
}

/// Plays a trial with a stock bot as its subject, so that a game can test its probe without a referee.
pub fn play_stock<G: Game>(bot: &str, seat: Seat, trial: &Trial) -> Result<Replay, BadInput> {
    let mut bots = [trial.rival; 2];
    bots[seat] = bot;
    let options = G::Options::deserialize(&trial.options).map_err(unreadable)?;
    let mut table = Table::<G>::of_stock(&options, &bots, trial.seed)?;
    let results = table.play_out().scores.into_iter().enumerate();
    let records = results.map(|(seat, result)| SeatRecord {
        result,
        actions: table.actions(seat),
        ..SeatRecord::new(bots[seat])
    });
    Ok(Replay::new(&G::INFO, trial.options.clone(), trial.seed, records.collect()))
}
