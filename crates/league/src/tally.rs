//! Adding up a schedule's stored matches.

use tiltyard_ratings::{Finisher, Game};

use crate::matchmaker::Match;
use crate::{Duel, Heat, Key, Leg, Placing, Results, Row, Schedule, SeatResult, Stored, verdict};

#[derive(Default)]
pub struct Tally {
    /// By entrant, with their counts, and the sum of their scores.
    pub rows: Vec<Row>,
    pub scheduled: usize,
    pub matches: usize,
    /// The results to rate.
    pub games: Vec<Game>,
    pub heats: Vec<Heat>,
}

impl Tally {
    pub fn new(schedule: &Schedule, results: &Results, mut duels: Option<&mut Vec<Duel>>) -> Self {
        let (plan, worlds) = (schedule.plan, &schedule.course.worlds);
        let rows = vec![Row::default(); plan.entrants.len()];
        let games = Vec::with_capacity(results.len());
        let mut tally = Self { rows, scheduled: worlds.len(), games, ..Self::default() };
        for heat in worlds.iter().filter_map(|world| world.heat(results)) {
            tally.add_heat(&results[&heat.key], heat);
        }
        // Where roles are unequal, one result takes a match and the next. They swap roles if they can,
        // and either way each rival weighs the same.
        let (per_result, mut legs) = (plan.legs() as usize, Vec::new());
        for (game, count) in schedule.duels().zip(1usize..) {
            tally.scheduled += 1;
            if let Some(stored) = results.get(&game.key) {
                tally.matches += 1;
                (0..2).for_each(|seat| tally.rows[game.seats[seat]].add_seat(game.key, seat, stored));
                legs.push((game, stored));
            }
            if legs.len() == per_result {
                let game = tally.add_result(&legs);
                duels.iter_mut().for_each(|duels| duels.push(Duel::new(&legs, game)));
                tally.games.extend(game);
            }
            if count.is_multiple_of(per_result) {
                legs.clear();
            }
        }
        tally
    }

    fn add_heat(&mut self, stored: &Stored, heat: Heat) {
        for placing in &heat.placings {
            let row = &mut self.rows[placing.entrant];
            heat.scores(placing).for_each(|(_, score)| row.add_score(score));
            if placing.is_own {
                row.add_seat(heat.key, placing.seat, stored);
            }
        }
        self.matches += 1;
        self.heats.push(heat);
    }

    /// Reduces one match, or the two of a game with unequal roles, to a win, draw or loss; and returns it to be rated.
    fn add_result(&mut self, legs: &[(Match, &Stored)]) -> Option<Game> {
        let (Match { seats: [first, second], opening, .. }, _) = legs[0];
        // Two swapped matches are one result whichever came first, so it is told from one side.
        let seated = legs.iter().all(|(leg, _)| leg.seats == [first, second]);
        let [a, b] = if !seated && first > second { [second, first] } else { [first, second] };
        let score = verdict::score(a, legs);
        self.rows[a].add_score(score.unwrap_or(0.0));
        self.rows[b].add_score(score.map_or(0.0, |score| 1.0 - score));
        let fingerprint =
            |(leg, stored): &(Match, &Stored)| stored.fingerprint.rotate_left(u32::from(leg.seats[0] == a));
        let fingerprint = legs.iter().map(fingerprint).fold(0, u64::wrapping_add);
        Some(Game { first: a as u32, second: b as u32, score: score?, seated, opening, fingerprint })
    }
}

impl Row {
    fn add_seat(&mut self, key: Key, seat: usize, stored: &Stored) {
        let SeatResult { score, forfeit, faults, skipped, retried, .. } = stored.seats[seat];
        self.matches += 1;
        self.second_tries += u32::from(retried);
        (self.score, self.squares) = (self.score + score, self.squares + score * score);
        if let Some(kind) = forfeit {
            *self.forfeits.entry(kind).or_default() += 1;
            self.first_forfeit.get_or_insert((key, seat));
        }
        self.skipped += u64::from(skipped);
        self.faults += u64::from(faults);
        if faults > 0 {
            self.first_fault.get_or_insert((key, seat));
        }
    }

    fn add_score(&mut self, score: f32) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][(2.0 * score) as usize] += 1;
    }
}

impl Duel {
    /// Without a `game`, both forfeited.
    fn new(legs: &[(Match, &Stored)], game: Option<Game>) -> Self {
        let leg = |&(Match { key, seats, .. }, stored): &(Match, &Stored)| Leg {
            key,
            seats,
            scores: [0, 1].map(|seat| stored.seats[seat].score),
            forfeits: [0, 1].map(|seat| stored.seats[seat].forfeit),
        };
        let (entrants, scores) = game.map_or((legs[0].0.seats, [0.0; 2]), |game| {
            ([game.first as usize, game.second as usize], [game.score, 1.0 - game.score])
        });
        Self { entrants, scores, legs: legs.iter().map(leg).collect() }
    }
}

impl From<&Heat> for Vec<Finisher> {
    fn from(heat: &Heat) -> Self {
        let finisher = |&Placing { entrant, place, is_own, .. }: &Placing| Finisher {
            entrant: entrant as u32,
            place,
            is_yardstick: !is_own,
        };
        heat.placings.iter().map(finisher).collect()
    }
}
