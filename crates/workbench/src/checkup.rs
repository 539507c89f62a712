//! How one bot behaves under a tournament's terms.

use serde::Serialize;
use serde_json::value::RawValue;
use tiltyard_core::{Clock, Info, Seat, Seed};
use tiltyard_league::in_order_while;
use tiltyard_referee::{Bot, Unplayed, balances_ms};

use crate::ring::Trial;
use crate::{Engagement, Leg, Ring, Trouble};

/// More would only take time: a bot that hangs is given ten seconds in each match.
const FORFEITS_ENOUGH: usize = 2;

/// What some matches against each opponent showed.
#[derive(Clone, Debug, Default)]
pub struct Checkup {
    /// One for each role and opponent that was played.
    pub rows: Vec<Row>,
    /// What went wrong.
    pub trouble: Trouble,
    /// What it used.
    pub usage: Usage,
    /// Whether a match was played twice, with no chance on the rival's side to spoil that.
    pub was_repeated: bool,
    /// Where it then went differently.
    pub divergence: Option<Divergence>,
}

/// The matches against one opponent.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The bot's role, where roles differ.
    pub role: Option<&'static str>,
    /// The opponent.
    pub against: String,
    /// Matches in which the bot did better.
    pub wins: usize,
    /// Those in which both did as well.
    pub draws: usize,
    /// The rest.
    pub losses: usize,
    /// The mean of its scores in the game.
    pub score: f64,
    /// How many it forfeited.
    pub forfeits: usize,
}

/// A bot's CPU time and memory, over all its matches.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    /// The turns that were timed.
    pub turns: usize,
    /// Their mean.
    pub mean_turn_ms: f64,
    /// The longest.
    pub longest_turn_ms: f64,
    /// The least that its bank held.
    pub lowest_bank_ms: Option<i64>,
    /// The most that it used outside its turns in one match, which is mostly start-up.
    pub start_ms: f64,
    /// The most that it was seen to hold; 0 if it did too little to be looked at.
    pub memory_mb: u64,
}

/// The first turn at which a bot answered differently on the same seed.
#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    /// The turn.
    pub turn: usize,
    /// Its two actions.
    pub actions: [String; 2],
}

impl Checkup {
    /// The matches to play: for each role, so many against each rival. Where roles do not differ,
    /// there is one list, in which the bot takes each seat of a seed in turn.
    pub fn plan<'a>(
        game: &Info,
        bot: &Bot,
        rivals: &'a [Bot],
        seed: Seed,
        games: usize,
    ) -> Vec<Vec<Trial<'a>>> {
        let roles: &[&[Seat]] = if game.role(0).is_some() { &[&[0], &[1]] } else { &[&[0, 1]] };
        let plan = |seats: &&[Seat]| {
            let mut trials = Vec::new();
            for one in Engagement::all(game, &[bot], rivals).into_iter().filter(|one| one.seat == seats[0]) {
                let first = seed.derive(&[one.rival.name.as_bytes()]);
                let seeds =
                    (0..).flat_map(|number| seats.iter().map(move |&seat| (seat, first.plus(number))));
                trials.extend(seeds.take(games).map(|(seat, seed)| (Engagement { seat, ..one }, seed)));
            }
            trials
        };
        roles.iter().map(plan).collect()
    }

    /// Plays one role's matches, and then the first again, to see whether it goes the same way.
    pub fn play(
        &mut self,
        ring: &Ring,
        bot: &Bot,
        trials: &[Trial],
        progress: impl Fn(&Self),
    ) -> Result<(), Unplayed> {
        let (enough, mut first) = (self.trouble.forfeited() + FORFEITS_ENOUGH, None);
        let play = |(at, &(engagement, seed))| ring.play(bot, engagement, seed).map(|leg| (at, leg));
        in_order_while(
            trials.iter().chain(trials.first()).enumerate(),
            ring.jobs,
            play,
            |(at, leg): (usize, _)| {
                if let Some(&(engagement, _)) = trials.get(at) {
                    self.add(ring, engagement, &leg);
                    first.get_or_insert(leg);
                } else if let Some(first) = &first {
                    self.divergence = self.divergence.take().or_else(|| Divergence::of([first, &leg]));
                    self.was_repeated |=
                        self.divergence.is_some() || first.played.fingerprint == leg.played.fingerprint;
                }
                progress(self);
                self.trouble.forfeited() < enough
            },
        )
    }

    fn add(&mut self, ring: &Ring, Engagement { seat, rival }: Engagement, leg: &Leg) {
        let (role, against) = (
            ring.game.info().role(seat),
            if rival.is_stock() { &rival.content } else { &rival.name }.clone(),
        );
        if self.rows.last().is_none_or(|row| (row.role, &row.against) != (role, &against)) {
            self.rows.push(Row { role, against, wins: 0, draws: 0, losses: 0, score: 0.0, forfeits: 0 });
        }
        if let Some(row) = self.rows.last_mut() {
            *[&mut row.losses, &mut row.draws, &mut row.wins][(leg.share() * 2.0) as usize] += 1;
            row.score += (leg.own().result.score - row.score) / (row.wins + row.draws + row.losses) as f64;
            row.forfeits += usize::from(leg.own().forfeit.is_some());
        }
        self.trouble.add(&leg.played.replay, seat);
        self.usage.add(ring.limits.clock, leg);
    }
}

impl Usage {
    fn add(&mut self, clock: Clock, leg: &Leg) {
        let record = leg.own();
        let turns_ms = || record.turn_us.iter().map(|&used| f64::from(used) / 1000.0);
        let total: f64 = turns_ms().sum();
        let before = self.mean_turn_ms * self.turns as f64;
        self.turns += record.turn_us.len();
        self.mean_turn_ms = (before + total) / self.turns.max(1) as f64;
        self.longest_turn_ms = turns_ms().fold(self.longest_turn_ms, f64::max);
        self.lowest_bank_ms = balances_ms(clock, &record.turn_us).chain(self.lowest_bank_ms).min();
        self.start_ms = self.start_ms.max(record.cpu_ms - total);
        self.memory_mb = self.memory_mb.max(leg.played.peak_memory_mb[leg.seat]);
    }
}

impl Divergence {
    fn of(legs: [&Leg; 2]) -> Option<Self> {
        let seat = legs[0].seat;
        let own = Self::at(legs, seat)?;
        // It may only be answering a rival that went another way first, as no stock bot does.
        let rival =
            Self::at(legs, 1 - seat).filter(|_| !legs[0].played.replay.seats[1 - seat].turn_us.is_empty());
        rival.is_none_or(|rival| (own.turn, seat) < (rival.turn, 1 - seat)).then_some(own)
    }

    fn at(legs: [&Leg; 2], seat: Seat) -> Option<Self> {
        let actions = legs.map(|leg| leg.played.replay.seats[seat].actions.get());
        let [first, second] =
            actions.map(|list| serde_json::from_str::<Vec<&RawValue>>(list).unwrap_or_default());
        let (turn, (one, other)) =
            first.into_iter().zip(second).enumerate().find(|(_, (one, other))| one.get() != other.get())?;
        Some(Self { turn, actions: [one, other].map(|action| action.get().to_owned()) })
    }
}
