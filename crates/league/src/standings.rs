//! The table: a pure function of a plan and the stored results.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use tiltyard_core::ForfeitKind;
use tiltyard_ratings::{Ratings, Z_95, rate_with_heats};

use crate::tally::Tally;
use crate::{Bracket, Heat, Key, Plan, RankBy, Results, Round, Schedule};

/// A tournament as it stands.
#[derive(Debug)]
pub struct Standings {
    /// The matches of the plan. Where some wait on results, it is an estimate.
    pub scheduled: usize,
    /// Those of them that are stored.
    pub matches: usize,
    /// Results that repeat another move for move. They add no certainty to ratings.
    pub repeats: usize,
    /// What the first seat is worth.
    pub first_seat_elo: f64,
    /// Those who play every role, best first; then in the same way those of each single role.
    /// Those without a rank come last in their table.
    pub rows: Vec<Row>,
    /// In a knock-out, its ties.
    pub bracket: Option<Bracket>,
    /// In a Swiss or adaptive tournament, its rounds so far.
    pub rounds: Vec<Round>,
    /// In a melee, its stored matches.
    pub heats: Vec<Heat>,
    ratings: Ratings,
}

/// One entrant's line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// From 1, among those with the same `role`. Entrants that nothing separates share a rank.
    /// A knock-out's baselines have none: that is 0 here, and null in JSON.
    #[serde(serialize_with = "unless_zero")]
    pub rank: usize,
    /// Its index into [`Plan::entrants`].
    #[serde(skip)]
    pub entrant: usize,
    /// Its name.
    pub name: String,
    /// The only role that it plays, if it does not play both.
    pub role: Option<String>,
    /// Whether it is one of the plan's baselines.
    pub baseline: bool,
    /// The round that it has reached in a knock-out, from 1. The champion is one beyond the final.
    pub round: Option<u32>,
    /// Its wins, and the worth of its draws.
    pub points: f64,
    /// Its wins. In a melee, each rival that it outscores in a world is one.
    pub wins: u32,
    /// Its draws.
    pub draws: u32,
    /// Its losses, with matches that both forfeited.
    pub losses: u32,
    /// The mean of the game's own score over its matches.
    pub score: f64,
    /// The sum of those scores' squares.
    #[serde(skip)]
    pub(crate) squares: f64,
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
    /// Whether it won a final, even if a late entrant has taken its title since.
    #[serde(skip)]
    pub(crate) won_final: bool,
    /// The matches that it has played.
    #[serde(skip)]
    pub matches: u32,
}

impl Row {
    /// The variance of its mean score. Rivals' differences count as chance, so it errs on the large side.
    fn doubt(&self) -> f64 {
        let matches = f64::from(self.matches);
        let scatter = (self.squares / matches - self.score * self.score).max(0.0);
        if self.matches < 2 { f64::INFINITY } else { scatter / (matches - 1.0) }
    }
}

fn unless_zero<S: Serializer>(rank: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    (*rank > 0).then_some(rank).serialize(serializer)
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
        Self::tally(plan, results, None)
    }

    /// The same, with every result of a match between two, in the order of the schedule.
    pub fn with_duels(plan: &Plan, results: &Results) -> (Self, Vec<Duel>) {
        let mut duels = Vec::new();
        (Self::tally(plan, results, Some(&mut duels)), duels)
    }

    /// Whether nothing is left to play.
    pub fn is_finished(&self) -> bool {
        self.matches == self.scheduled
    }

    /// Whether the games show that one of two entrants, by index into [`Plan::entrants`], is the stronger.
    pub fn tells_apart(&self, a: usize, b: usize) -> bool {
        self.ratings.tells_apart(a, b)
    }

    fn tally(plan: &Plan, results: &Results, duels: Option<&mut Vec<Duel>>) -> Self {
        let schedule = Schedule::new(plan, results);
        let Tally { mut rows, scheduled, matches, games, heats } = Tally::new(&schedule, results, duels);
        let (course, rated) = (schedule.course, games.len());
        let ratings = rate_with_heats(rows.len(), games, heats.iter().map(Into::into).collect());
        // Rounding hides the last bits, which differ between machines, and makes equal records tie.
        let round = |value: f64, steps: f64| (value * steps).round() / steps + 0.0;
        for (index, (row, entrant)) in rows.iter_mut().zip(&plan.entrants).enumerate() {
            let rating = ratings.of(index);
            [row.rating, row.low, row.high] =
                [rating.elo, rating.low, rating.high].map(|elo| round(elo, 10.0));
            row.points = round(f64::from(row.wins) + f64::from(row.draws) * plan.scoring.draw, 1e6);
            row.score = round(row.score / f64::from(row.matches.max(1)), 1e6);
            (row.entrant, row.name, row.baseline) = (index, entrant.name.clone(), plan.is_baseline(index));
            row.role = entrant.role.as_ref().map(|role| role.name.clone());
            let bracket = course.bracket.as_ref().filter(|_| !row.baseline && row.role.is_none());
            row.round = bracket.and_then(|bracket| bracket.reached(&entrant.name));
            row.won_final = bracket.is_some_and(|bracket| bracket.won_final(&entrant.name));
        }
        rank(&mut rows, plan, course.bracket.is_some(), &ratings);
        Self {
            scheduled: scheduled + course.later.about,
            matches,
            repeats: rated - ratings.distinct_games(),
            first_seat_elo: round(ratings.first_seat_elo(), 10.0),
            rows,
            bracket: course.bracket,
            rounds: course.rounds,
            heats,
            ratings,
        }
    }
}

/// Puts the rows in order, and gives them their ranks.
fn rank(rows: &mut [Row], plan: &Plan, has_bracket: bool, ratings: &Ratings) {
    let (rank_by, compare) = (plan.scoring.rank_by, comparison(plan.scoring.rank_by));
    let table = |row: &Row| (&plan.entrants[row.entrant].role, has_bracket && row.baseline);
    rows.sort_by(|a, b| {
        table(a).cmp(&table(b)).then_with(|| compare(b, a)).then_with(|| b.rating.total_cmp(&a.rating))
    });
    for rows in rows.chunk_by_mut(|a, b| table(a) == table(b)).filter(|rows| !table(&rows[0]).1) {
        rows[0].rank = 1;
        for place in 1..rows.len() {
            let [.., above, below] = &mut rows[..=place] else { continue };
            below.rank = if compare(above, below).is_eq() { above.rank } else { place + 1 };
            let is_clear = match rank_by {
                RankBy::Score => above.score - below.score > Z_95 * (above.doubt() + below.doubt()).sqrt(),
                _ => above.rating > below.rating && ratings.tells_apart(above.entrant, below.entrant),
            };
            above.clear_of_next = (rank_by != RankBy::Round).then_some(is_clear);
        }
    }
}

fn comparison(rank_by: RankBy) -> impl Fn(&Row, &Row) -> Ordering {
    let figures = move |row: &Row| match (rank_by, row.round) {
        (RankBy::Round, Some(round)) => [round.into(), row.won_final.into(), 0.0],
        // One role may win nearly every match, and then only the margins tell its bots apart.
        (RankBy::Points, _) if row.role.is_some() => [row.points, row.score, row.rating],
        (RankBy::Points, _) => [row.points, row.rating, 0.0],
        (RankBy::Rating | RankBy::Round, _) => [row.rating, row.points, 0.0],
        (RankBy::Score, _) => [row.score, row.points, row.rating],
    };
    move |a, b| {
        figures(a).iter().zip(figures(b)).fold(Ordering::Equal, |order, (a, b)| order.then(a.total_cmp(&b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::tests::plan;
    use crate::schedule::tests::matches;
    use crate::{SeatResult, Stored};

    /// The standings when each match has the results that `play` gives for its seats.
    fn standings(plan: &Plan, play: impl Fn([usize; 2]) -> [SeatResult; 2]) -> Standings {
        let results = matches(plan)
            .into_iter()
            .zip(0..)
            .map(|(game, fingerprint)| (game.key, Stored { fingerprint, seats: play(game.seats).into() }));
        Standings::new(plan, &results.collect())
    }

    fn seat(score: f64, tiebreaks: &[f64]) -> SeatResult {
        SeatResult { score, tiebreaks: tiebreaks.into(), ..SeatResult::default() }
    }

    fn scores(scores: [f64; 2]) -> [SeatResult; 2] {
        scores.map(|score| seat(score, &[]))
    }

    fn crash() -> SeatResult {
        SeatResult { forfeit: Some(ForfeitKind::Crash), ..SeatResult::default() }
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
        let table = standings(&plan(2, 2), |_| [crash(), crash()]);
        assert_eq!(lines(&table), [(1, "00", 0.0, [0, 0, 2]), (1, "01", 0.0, [0, 0, 2])]);
        assert!(table.rows[0].high > 900.0);
    }

    #[test]
    fn crashing_in_one_role_never_pays() {
        // 00 is perfect in the first role and crashes in the second, which leaves the sums level.
        let table = standings(&Plan { unequal_roles: true, ..plan(2, 2) }, |[first, _]| match first {
            0 => [seat(1.0, &[3.0]), seat(0.0, &[0.0])],
            _ => [seat(1.0, &[]), crash()],
        });
        assert_eq!(lines(&table), [(1, "01", 1.0, [1, 0, 0]), (2, "00", 0.0, [0, 0, 1])]);
    }

    #[test]
    fn unequal_roles_are_summed_and_then_tiebreaks_decide() {
        let plan = Plan { unequal_roles: true, ..plan(3, 2) };
        // The first role always wins its match: 02 by most, and 01 as much as 00 but with a better tiebreak.
        let table = standings(&plan, |[first, _]| {
            let score = [0.7, 0.7, 0.9][first];
            [seat(score, &[first as f64]), seat(1.0 - score, &[0.0])]
        });
        assert_eq!(
            lines(&table),
            [(1, "02", 2.0, [2, 0, 0]), (2, "01", 1.0, [1, 0, 1]), (3, "00", 0.0, [0, 0, 2])]
        );
        assert_eq!(table.matches, 6);
    }
}
