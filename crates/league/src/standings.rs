//! The table: a pure function of a plan and the stored results.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_core::ForfeitKind;
use tiltyard_ratings::{Game, rate};

use crate::rows::Stored;
use crate::{Key, Match, Plan, RankBy, Results};

/// A tournament as it stands.
#[derive(Debug)]
pub struct Standings {
    /// The matches of the plan.
    pub scheduled: usize,
    /// Those of them that are stored.
    pub matches: usize,
    /// Results that repeat another move for move. Ratings leave them out.
    pub repeats: usize,
    /// What the first seat is worth.
    pub first_seat_elo: f64,
    /// Those who play every role, best first; then in the same way those of each single role.
    pub rows: Vec<Row>,
}

/// One entrant's line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// From 1, among those with the same `role`. Entrants that nothing separates share a rank.
    pub rank: usize,
    /// Its name.
    pub name: String,
    /// The only role that it plays, if it does not play both.
    pub role: Option<String>,
    /// Its wins, and the worth of its draws.
    pub points: f64,
    /// Its wins.
    pub wins: u32,
    /// Its draws.
    pub draws: u32,
    /// Its losses, with matches that both forfeited.
    pub losses: u32,
    /// The mean of the game's own score over its matches.
    pub score: f64,
    /// Its strength in Elo, above the field's mean.
    pub rating: f64,
    /// The lower end of the rating's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether the games show it to be stronger than the next in the table, if there is one.
    pub clear_of_next: Option<bool>,
    /// Its forfeits, by kind.
    pub forfeits: BTreeMap<ForfeitKind, u32>,
    /// Its faults.
    pub faults: u64,
    /// The turns at which it was skipped to pay off a debt of time.
    pub skipped: u64,
    /// Its losses on time that were played again.
    pub second_tries: u32,
    /// The first match that it forfeited, and its seat there.
    #[serde(skip)]
    pub first_forfeit: Option<(Key, usize)>,
    /// The same for its first fault.
    #[serde(skip)]
    pub first_fault: Option<(Key, usize)>,
    #[serde(skip)]
    matches: u32,
}

/// One result in the table: a match, or where roles are unequal, two.
#[derive(Clone, Debug)]
pub struct Duel {
    /// Indices into [`Plan::entrants`].
    pub entrants: [usize; 2],
    /// For each of them: 1, 0.5 or 0.
    pub scores: [f32; 2],
    /// Its matches.
    pub legs: Box<[Leg]>,
}

/// One match of a [`Duel`]. Each pair is by seat.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// Where it is stored.
    pub key: Key,
    /// Indices into [`Plan::entrants`].
    pub seats: [usize; 2],
    /// The game's own scores.
    pub scores: [f64; 2],
    /// Who forfeited, and how.
    pub forfeits: [Option<ForfeitKind>; 2],
}

impl Standings {
    /// Ranks a plan's entrants by those of its matches that are stored.
    pub fn new(plan: &Plan, results: &Results) -> Self {
        Self::tally(plan, results, |_, _| {})
    }

    /// The same, with every result that went into it, in the order of the schedule.
    pub fn with_duels(plan: &Plan, results: &Results) -> (Self, Vec<Duel>) {
        let mut duels = Vec::new();
        let standings = Self::tally(plan, results, |legs, game| {
            let leg = |&(Match { key, seats, .. }, stored): &(Match, &Stored)| Leg {
                key,
                seats,
                scores: stored.scores,
                forfeits: stored.forfeits,
            };
            let (entrants, scores) = game.map_or((legs[0].0.seats, [0.0; 2]), |game| {
                ([game.first as usize, game.second as usize], [game.score, 1.0 - game.score])
            });
            duels.push(Duel { entrants, scores, legs: legs.iter().map(leg).collect() });
        });
        (standings, duels)
    }

    fn tally(
        plan: &Plan,
        results: &Results,
        mut on_result: impl FnMut(&[(Match, &Stored)], Option<&Game>),
    ) -> Self {
        let mut rows = vec![Row::default(); plan.entrants.len()];
        let (mut scheduled, mut matches, mut games) = (0, 0, Vec::new());
        let mut schedule = plan.schedule();
        while let Some(first) = schedule.next() {
            // Where roles are unequal, one result takes this match and the next. They swap roles if
            // they can, and either way each rival weighs the same.
            let second = if plan.unequal_roles { schedule.next() } else { None };
            let legs: Vec<(Match, Option<&Stored>)> =
                [Some(first), second].into_iter().flatten().map(|leg| (leg, results.get(&leg.key))).collect();
            scheduled += legs.len();
            let played: Vec<(Match, &Stored)> =
                legs.iter().filter_map(|&(leg, stored)| Some((leg, stored?))).collect();
            matches += played.len();
            played.iter().for_each(|(leg, stored)| note_match(&mut rows, leg, stored));
            if played.len() == legs.len() {
                let game = note_result(&mut rows, &played);
                on_result(&played, game.as_ref());
                games.extend(game);
            }
        }

        let rated = games.len();
        let ratings = rate(rows.len(), games);
        // Rounding hides the last bits, which differ between machines, and makes equal records tie.
        let round = |value: f64, steps: f64| (value * steps).round() / steps + 0.0;
        for (index, (row, entrant)) in rows.iter_mut().zip(&plan.entrants).enumerate() {
            let rating = ratings.of(index);
            [row.rating, row.low, row.high] =
                [rating.elo, rating.low, rating.high].map(|elo| round(elo, 10.0));
            row.points = round(f64::from(row.wins) + f64::from(row.draws) * plan.scoring.draw, 1e6);
            row.score = round(row.score / f64::from(row.matches.max(1)), 1e6);
            row.name.clone_from(&entrant.name);
            row.role = entrant.role.as_ref().map(|role| role.name.clone());
        }

        let mut order: Vec<usize> = (0..rows.len()).collect();
        let (role, compare) = (|index: usize| &plan.entrants[index].role, comparison(plan.scoring.rank_by));
        order.sort_by(|&a, &b| role(a).cmp(role(b)).then_with(|| compare(&rows[b], &rows[a])));
        for table in order.chunk_by(|&a, &b| role(a) == role(b)) {
            rows[table[0]].rank = 1;
            for (place, pair) in (2..).zip(table.windows(2)) {
                let (above, below) = (pair[0], pair[1]);
                rows[below].rank =
                    if compare(&rows[above], &rows[below]).is_eq() { rows[above].rank } else { place };
                rows[above].clear_of_next =
                    Some(rows[above].rating > rows[below].rating && ratings.tells_apart(above, below));
            }
        }
        Self {
            scheduled,
            matches,
            repeats: rated - ratings.distinct_games(),
            first_seat_elo: round(ratings.first_seat_elo(), 10.0),
            rows: order.into_iter().map(|index| std::mem::take(&mut rows[index])).collect(),
        }
    }
}

fn comparison(rank_by: RankBy) -> impl Fn(&Row, &Row) -> Ordering {
    let figures = move |row: &Row| match rank_by {
        // One role may win nearly every match, and then only the margins tell its bots apart.
        RankBy::Points if row.role.is_some() => [row.points, row.score, row.rating],
        RankBy::Points => [row.points, row.rating, 0.0],
        RankBy::Rating => [row.rating, row.points, 0.0],
        RankBy::Score => [row.score, row.points, row.rating],
    };
    move |a, b| {
        figures(a).iter().zip(figures(b)).fold(Ordering::Equal, |order, (a, b)| order.then(a.total_cmp(&b)))
    }
}

fn note_match(rows: &mut [Row], game: &Match, stored: &Stored) {
    for seat in 0..2 {
        let row = &mut rows[game.seats[seat]];
        row.matches += 1;
        row.second_tries += u32::from(stored.second_try_for[seat]);
        row.score += stored.scores[seat];
        if let Some(kind) = stored.forfeits[seat] {
            *row.forfeits.entry(kind).or_default() += 1;
            row.first_forfeit.get_or_insert((game.key, seat));
        }
        row.skipped += u64::from(stored.skipped[seat]);
        row.faults += u64::from(stored.faults[seat]);
        if stored.faults[seat] > 0 {
            row.first_fault.get_or_insert((game.key, seat));
        }
    }
}

/// Reduces one match, or the two of a game with unequal roles, to a win, draw or loss; and returns it to be rated.
fn note_result(rows: &mut [Row], legs: &[(Match, &Stored)]) -> Option<Game> {
    let (first, _) = legs[0];
    // Two swapped matches are one result whichever came first, so it is told from one side.
    let seated = legs.iter().all(|(leg, _)| leg.seats == first.seats);
    let [a, b] = if !seated && first.seats[0] > first.seats[1] {
        [first.seats[1], first.seats[0]]
    } else {
        first.seats
    };
    if legs.iter().all(|(_, stored)| stored.forfeits.iter().all(Option::is_some)) {
        rows[a].losses += 1;
        rows[b].losses += 1;
        return None;
    }
    // Over two matches forfeits come first, or crashing in one's weaker role could pay.
    let mut lead = Vec::new();
    for (leg, stored) in legs {
        for seat in 0..2 {
            let sign = if leg.seats[seat] == a { 1.0 } else { -1.0 };
            let tiebreaks = stored.tiebreaks.iter().flat_map(|lists| &lists[seat]);
            let finished = f64::from(legs.len() == 1 || stored.forfeits[seat].is_none());
            for (index, value) in [&finished, &stored.scores[seat]].into_iter().chain(tiebreaks).enumerate() {
                lead.resize(lead.len().max(index + 1), 0.0);
                lead[index] += sign * value;
            }
        }
    }
    let score =
        lead.into_iter().find(|lead: &f64| lead.abs() > 1e-9).map_or(0.5, |lead| f32::from(lead > 0.0));
    for (entrant, score) in [(a, score), (b, 1.0 - score)] {
        let Row { wins, draws, losses, .. } = &mut rows[entrant];
        *[losses, draws, wins][(2.0 * score) as usize] += 1;
    }
    let fingerprint =
        |(leg, stored): &(Match, &Stored)| stored.fingerprint.rotate_left(u32::from(leg.seats[0] == a));
    let fingerprint = legs.iter().map(fingerprint).fold(0, u64::wrapping_add);
    Some(Game { first: a as u32, second: b as u32, score, seated, opening: first.opening, fingerprint })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::tests::plan;

    /// The standings when each match has the scores that `play` gives for its seats.
    fn standings(plan: &Plan, play: impl Fn([usize; 2]) -> Stored) -> Standings {
        let results = plan
            .schedule()
            .zip(0..)
            .map(|(game, fingerprint)| (game.key, Stored { fingerprint, ..play(game.seats) }));
        Standings::new(plan, &results.collect())
    }

    fn scores(scores: [f64; 2]) -> Stored {
        Stored { scores, ..Stored::default() }
    }

    fn lines(standings: &Standings) -> Vec<(usize, &str, f64, [u32; 3])> {
        standings
            .rows
            .iter()
            .map(|row| (row.rank, &row.name[4..], row.points, [row.wins, row.draws, row.losses]))
            .collect()
    }

    #[test]
    fn equal_records_share_a_rank_and_a_draw_is_worth_what_is_set() {
        let mut plan = plan(4, 2);
        plan.scoring.draw = 0.25;
        let strength = [1.0, 0.0, 1.0, 2.0];
        let table = standings(&plan, |seats| scores(seats.map(|entrant| strength[entrant])));
        let expected = [
            (1, "03", 6.0, [6, 0, 0]),
            (2, "00", 2.5, [2, 2, 2]),
            (2, "02", 2.5, [2, 2, 2]),
            (4, "01", 0.0, [0, 0, 6]),
        ];
        assert_eq!(lines(&table), expected);
        assert_eq!(table.rows[1].clear_of_next, Some(false));
        assert_eq!(table.rows[3].clear_of_next, None);
    }

    #[test]
    fn many_games_tell_ranks_apart() {
        let table = standings(&plan(2, 40), |seats| scores(seats.map(|entrant| entrant as f64)));
        assert_eq!(table.rows[0].clear_of_next, Some(true));
    }

    #[test]
    fn a_double_forfeit_is_two_losses_and_no_evidence() {
        let table = standings(&plan(2, 2), |_| Stored {
            forfeits: [Some(ForfeitKind::Crash); 2],
            ..Stored::default()
        });
        assert_eq!(lines(&table), [(1, "00", 0.0, [0, 0, 2]), (1, "01", 0.0, [0, 0, 2])]);
        assert!(table.rows[0].high > 900.0);
    }

    #[test]
    fn crashing_in_one_role_never_pays() {
        // 00 is perfect in the first role and crashes in the second, which leaves the sums level.
        let table = standings(&Plan { unequal_roles: true, ..plan(2, 2) }, |[first, _]| match first {
            0 => Stored { tiebreaks: Some(Box::new([vec![3.0], vec![0.0]])), ..scores([1.0, 0.0]) },
            _ => Stored { forfeits: [None, Some(ForfeitKind::Crash)], ..scores([1.0, 0.0]) },
        });
        assert_eq!(lines(&table), [(1, "01", 1.0, [1, 0, 0]), (2, "00", 0.0, [0, 0, 1])]);
    }

    #[test]
    fn unequal_roles_are_summed_and_then_tiebreaks_decide() {
        let plan = Plan { unequal_roles: true, ..plan(3, 2) };
        // The first role always wins its match: 02 by most, and 01 as much as 00 but with a better tiebreak.
        let table = standings(&plan, |[first, _]| {
            let score = [0.7, 0.7, 0.9][first];
            Stored {
                tiebreaks: Some(Box::new([vec![first as f64], vec![0.0]])),
                ..scores([score, 1.0 - score])
            }
        });
        assert_eq!(
            lines(&table),
            [(1, "02", 2.0, [2, 0, 0]), (2, "01", 1.0, [1, 0, 1]), (3, "00", 0.0, [0, 0, 2])]
        );
        assert_eq!(table.matches, 6);
    }
}
