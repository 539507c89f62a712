//! Searching for a bot's best parameters by CMA-ES, and then testing the winner.

mod journal;
mod space;

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use cmaes::{CMAESOptions, DVector, Mode, TerminationReason};
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_core::{Seed, bad_input};

pub use self::journal::Journal;
pub use self::space::Space;
use crate::ring::{Score, Trial};
use crate::{Engagement, Ring, Tally};

/// The first generation's spread, as a share of each range.
const SPREAD: f64 = 0.3;
/// More candidates than is usual for few dimensions, since matches are noisy.
const FEWEST_CANDIDATES: usize = 10;
/// Candidates grow more alike, so after every so many generations each plays one more seed.
const GENERATIONS_A_STEP: usize = 8;
/// What the lead at the end counts for beside the points. It tells a near miss from a rout while every match is lost.
const LEAD_WEIGHT: f64 = 0.25;
/// The part of the budget that is kept for testing the winner.
const KEPT_BACK: usize = 4;

/// A search that is yet to be run.
pub struct Tuner<'a> {
    /// The terms of its matches.
    pub ring: &'a Ring<'a>,
    /// What is tuned.
    pub space: &'a Space<'a>,
    /// The seats and opponents to do well against, of which there is at least one.
    pub engagements: &'a [Engagement<'a>],
    /// The source of all its chance.
    pub seed: Seed,
    /// The most matches, the final test's among them.
    pub budget: usize,
    /// Those that have been played.
    pub journal: &'a Journal,
}

/// One step of the search.
#[derive(Clone, Debug, Serialize)]
pub struct Generation {
    /// The matches up to its end.
    pub matches: usize,
    /// Its candidates' mean points.
    pub score: f64,
    /// Where the search then stood.
    pub values: Vec<Value>,
}

/// A search so far.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// Its steps. The last has the winner: the middle of the search, as the best candidate is mostly the luckiest.
    pub generations: Vec<Generation>,
    /// How many matches its candidates forfeited.
    pub forfeits: usize,
    /// How one of those went.
    pub forfeit: Option<String>,
    /// The winner against the old values, on seeds that the search never saw; unless the two are the same.
    pub confirmation: Option<Tally>,
}

impl Tuning {
    /// The matches that it rests on.
    pub fn matches(&self) -> usize {
        self.generations.last().map_or(0, |last| last.matches)
            + self.confirmation.as_ref().map_or(0, |test| test.games)
    }
}

impl Tuner<'_> {
    /// Searches, and tests the winner. `progress` is shown each step.
    pub fn run(&self, mut progress: impl FnMut(&Tuning)) -> Result<Tuning> {
        let workers = rayon::ThreadPoolBuilder::new().num_threads(self.ring.jobs).build()?;
        let mut tuning = self.search(&workers, &mut progress)?;
        if let Some(last) = tuning.generations.last().filter(|last| last.values != self.space.present()) {
            let (winner, pairs) = (last.values.clone(), (self.budget - last.matches) / 2);
            self.confirm(&workers, &winner, pairs, |confirmation| {
                tuning.confirmation = Some(confirmation);
                progress(&tuning);
            })?;
        }
        Ok(tuning)
    }

    fn search(&self, workers: &ThreadPool, progress: &mut impl FnMut(&Tuning)) -> Result<Tuning> {
        let options = CMAESOptions::new(self.space.start(), SPREAD).mode(Mode::Maximize);
        let candidates = options.population_size.max(FEWEST_CANDIDATES);
        let (trials, outcomes) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let fitness = |point: &DVector<f64>| {
            let (values, trials) = (self.space.values(point.as_slice()), lock(&trials).clone());
            let scores: Result<Vec<Score>> =
                trials.into_par_iter().map(|trial| self.score(&values, trial)).collect();
            let merit =
                |scores: &Vec<Score>| scores.iter().map(|one| one.points + LEAD_WEIGHT * one.lead).sum();
            let merit = scores.as_ref().map_or(f64::NAN, merit);
            lock(&outcomes).push(scores);
            merit
        };
        let options = options.population_size(candidates).seed(self.seed.derive(&[b"search"]).for_bot(0));
        let mut search = options.build(fitness).map_err(|error| anyhow!("cannot search: {error:?}"))?;

        let (mut tuning, room) = (Tuning::default(), self.budget - self.budget / KEPT_BACK);
        loop {
            *lock(&trials) = self.trials(tuning.generations.len());
            let matches = tuning.matches() + candidates * lock(&trials).len();
            if matches > room && tuning.generations.is_empty() {
                let least = (matches * KEPT_BACK).div_ceil(KEPT_BACK - 1);
                return Err(bad_input!("even one generation needs a --budget of {least} matches").into());
            } else if matches > room {
                return Ok(tuning);
            }
            let ending = workers.install(|| search.next_parallel());
            let scores = lock(&outcomes).drain(..).collect::<Result<Vec<_>>>()?.concat();
            let forfeits: Vec<&String> = scores.iter().flat_map(|score| &score.forfeit).collect();
            if forfeits.len() == scores.len() && tuning.generations.is_empty() {
                let how = forfeits[0].replace('\n', "\n    ");
                bail!("{} forfeits every match, whatever its parameters:\n    {how}", self.space.bot.name);
            }
            tuning.forfeits += forfeits.len();
            tuning.forfeit = tuning.forfeit.take().or(forfeits.into_iter().min().cloned());
            let score = scores.iter().map(|score| score.points).sum::<f64>() / scores.len() as f64;
            tuning.generations.push(Generation {
                matches,
                score,
                values: self.space.values(search.mean().as_slice()),
            });
            progress(&tuning);
            // Its other reasons are about the fitness, which on new seeds may be level by chance.
            let is_final = |reason: &TerminationReason| {
                use TerminationReason::*;
                !matches!(reason, TolFun | TolFunRel | TolFunHist | TolStagnation)
            };
            if ending.is_some_and(|ending| ending.reasons.iter().any(is_final)) {
                return Ok(tuning);
            }
        }
    }

    /// The matches that every candidate of a generation plays: a new seed for each, and each seat. They do
    /// not depend on the budget, so a larger one goes on from where a smaller one ended.
    fn trials(&self, generation: usize) -> Vec<Trial<'_>> {
        let first = self.seed.derive(&[b"generation", &(generation as u64).to_le_bytes()]);
        let from_each_seat = |number: usize| {
            let seed = first.plus(2 * number as u64);
            let rival = Engagement::draw(self.engagements, seed).rival;
            self.engagements
                .iter()
                .filter(move |one| std::ptr::eq(one.rival, rival))
                .map(move |&one| (one, seed.plus(one.seat as u64)))
        };
        (0..=generation / GENERATIONS_A_STEP).flat_map(from_each_seat).collect()
    }

    fn confirm(
        &self,
        workers: &ThreadPool,
        winner: &[Value],
        pairs: usize,
        mut progress: impl FnMut(Tally),
    ) -> Result<()> {
        let first = self.seed.derive(&[b"confirm", json!(winner).to_string().as_bytes()]);
        let play = |number: usize| {
            let seed = first.plus(number as u64);
            let trial = (Engagement::draw(self.engagements, seed), seed);
            anyhow::Ok([self.score(winner, trial)?, self.score(&self.space.present(), trial)?])
        };
        let mut tally = Tally::new(self.ring.game.info(), Tally::MARGIN);
        // In whole batches, so that a second run needs no match that the first did not play.
        for batch in (0..pairs).step_by(self.ring.jobs) {
            let batch = (batch..pairs.min(batch + self.ring.jobs)).into_par_iter();
            for scores in workers.install(|| batch.map(play).collect::<Result<Vec<_>>>())? {
                tally.add_trial(scores[0].versus(&scores[1], self.ring.game.info()), &scores);
                progress(tally.clone());
                if tally.is_over() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn score(&self, values: &[Value], (engagement, seed): Trial) -> Result<Score> {
        let (Ring { game, options, limits, .. }, Engagement { seat, rival }) = (self.ring, engagement);
        let (game, bots) = (game.info(), [self.space.bot, rival].map(|bot| [&bot.name, &bot.content]));
        let terms = json!([game.name, game.rules_version, options, limits, bots, values, seat, seed]);
        let key = blake3::hash(terms.to_string().as_bytes()).to_hex()[..32].to_owned();
        self.journal
            .score(key, || Ok(self.ring.play(&self.space.bot_with(values)?, engagement, seed)?.score(game)))
    }
}

fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
