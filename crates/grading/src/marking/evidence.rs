//! What the games show of the entrants, and how surely.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tiltyard_league::{Format, Plan, RankBy, Results, Row, Standings};

use super::words::number;

/// Standard errors from the middle of a 95% interval to either end.
const Z: f64 = 1.96;
/// The widest spread that results could have counts as this many more games, so that a few equal
/// results do not pass for certainty.
const CAUTION: f64 = 4.0;

/// Two entrants, the lower index first.
pub type Pair = [usize; 2];

pub fn pair(a: usize, b: usize) -> Pair {
    [a.min(b), a.max(b)]
}

/// A tournament, with any further games that were played to settle thresholds.
pub struct Evidence<'a> {
    pub plan: &'a Plan,
    /// By entrant, from the tournament's own games.
    pub rows: Vec<Row>,
    pub is_finished: bool,
    /// These two count the further games too.
    all: Standings,
    pub all_rows: Vec<Row>,
    /// For each entrant, its results by rival.
    tallies: Vec<BTreeMap<usize, Tally>>,
    has_more: bool,
}

/// One entrant's results against one rival.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub matches: u32,
    /// The sum of what ranks, points or the game's score, and of its squares.
    sum: f64,
    squares: f64,
}

impl Tally {
    pub fn results(&self) -> f64 {
        f64::from(self.wins + self.draws + self.losses)
    }

    fn mean(&self) -> f64 {
        self.sum / self.results()
    }
}

/// One entrant beside another.
pub struct Comparison {
    pub order: Ordering,
    /// The figures that decide it.
    pub words: String,
    /// If the games do not settle it, the pairings of which more could.
    pub doubt: Option<Vec<Pair>>,
}

impl<'a> Evidence<'a> {
    /// `more` is the number of matches that some pairings have in all.
    pub fn new(plan: &'a Plan, more: &[(Pair, u32)], results: &Results) -> Self {
        let by_entrant = |standings: &Standings| {
            let mut rows = vec![Row::default(); plan.entrants.len()];
            standings.rows.iter().for_each(|row| rows[row.entrant] = row.clone());
            rows
        };
        let (all, duels) = Standings::with_duels(&Plan { extra: more.to_vec(), ..plan.clone() }, results);
        let own = (!more.is_empty()).then(|| Standings::new(plan, results));
        let (rows, is_finished) =
            (by_entrant(own.as_ref().unwrap_or(&all)), own.as_ref().unwrap_or(&all).is_finished());
        let mut tallies = vec![BTreeMap::<usize, Tally>::new(); rows.len()];
        for (duel, side) in duels.iter().flat_map(|duel| [(duel, 0), (duel, 1)]) {
            let (entrant, result) = (duel.entrants[side], duel.scores[side]);
            let tally = tallies[entrant].entry(duel.entrants[1 - side]).or_default();
            let value = match plan.scoring.rank_by {
                RankBy::Score => {
                    let scores = duel.legs.iter().map(|leg| leg.scores[usize::from(leg.seats[1] == entrant)]);
                    scores.sum::<f64>() / duel.legs.len() as f64
                }
                _ if result == 0.5 => plan.scoring.draw,
                _ => result.into(),
            };
            *[&mut tally.losses, &mut tally.draws, &mut tally.wins][(2.0 * result) as usize] += 1;
            tally.matches += duel.legs.len() as u32;
            (tally.sum, tally.squares) = (tally.sum + value, tally.squares + value * value);
        }
        Self { plan, rows, is_finished, all_rows: by_entrant(&all), all, tallies, has_more: !more.is_empty() }
    }

    pub fn tally(&self, entrant: usize, rival: usize) -> Option<Tally> {
        self.tallies[entrant].get(&rival).copied()
    }

    /// Greater for the better of two students' bots of one role. Without further games, this is the table's order.
    pub fn merit(&self, entrant: usize) -> (f64, f64) {
        let figure = match (&self.plan.format, self.plan.scoring.rank_by) {
            _ if self.adds_up() => self.tallies[entrant].values().map(Tally::mean).sum(),
            (Format::Knockout { .. } | Format::Melee { .. }, _) => 0.0,
            (_, RankBy::Rating) => self.all_rows[entrant].rating,
            _ => 0.0,
        };
        ((figure * 1e9).round(), -(self.rows[entrant].rank as f64))
    }

    /// Two entrants of one role. In a knock-out, whose baselines have no rank, it goes by rating.
    pub fn compare(&self, a: usize, b: usize) -> Comparison {
        if self.adds_up() {
            return self.compare_results(a, b);
        }
        let is_melee = matches!(self.plan.format, Format::Melee { .. });
        let is_knockout = matches!(self.plan.format, Format::Knockout { .. });
        let by_rank = self.rows[b].rank.cmp(&self.rows[a].rank);
        let (order, words, pairs) = if is_knockout || !is_melee && self.plan.scoring.rank_by == RankBy::Rating
        {
            let [own, other] = [a, b].map(|entrant| self.all_rows[entrant].rating);
            let order = own.total_cmp(&other).then(if is_knockout { Ordering::Equal } else { by_rank });
            let pairs =
                if self.plan.entrants[a].role.is_some() { self.common(a, b) } else { vec![pair(a, b)] };
            (order, format!("rated {own:+.0} to {other:+.0}"), pairs)
        } else {
            (by_rank, format!("ranked {} to {}", self.rows[a].rank, self.rows[b].rank), Vec::new())
        };
        Comparison { order, words, doubt: (!self.all.tells_apart(a, b)).then_some(pairs) }
    }

    /// Whether ranks come from results against the same rivals.
    fn adds_up(&self) -> bool {
        matches!(self.plan.format, Format::RoundRobin | Format::Gauntlet)
            && self.plan.scoring.rank_by != RankBy::Rating
    }

    /// The pairings of two entrants with each other and with the rivals that both have met.
    fn common(&self, a: usize, b: usize) -> Vec<Pair> {
        let rivals = self.tallies[a].keys().filter(|rival| self.tallies[b].contains_key(rival));
        rivals
            .flat_map(|&rival| [pair(a, rival), pair(b, rival)])
            .chain(self.tally(a, b).map(|_| pair(a, b)))
            .collect()
    }

    /// Each rival weighs the same, however many further games were played against it.
    fn compare_results(&self, a: usize, b: usize) -> Comparison {
        let pairs = self.common(a, b);
        let of = |own: usize| {
            let rivals = pairs.iter().filter(move |pair| pair.contains(&own)).map(move |[x, y]| x + y - own);
            rivals.map(move |rival| self.tallies[own][&rival])
        };
        let [own, other] = [a, b].map(|entrant| of(entrant).map(|tally| tally.mean()).sum::<f64>());
        let tallies = || of(a).chain(of(b));
        let by_points = self.plan.scoring.rank_by == RankBy::Points;
        let widest =
            if by_points { 0.5 } else { tallies().map(|tally| tally.mean().abs()).fold(0.0, f64::max) / 2.0 };
        let scatter: f64 = tallies().map(|tally| tally.squares - tally.sum * tally.mean()).sum();
        let freedom: f64 = tallies().map(|tally| tally.results() - 1.0).sum();
        let variance = (scatter + CAUTION * widest * widest) / (freedom + CAUTION);
        // What one gains from the other counts twice in the gap.
        let direct = self.tally(a, b).map_or(0.0, |tally| 2.0 / tally.results());
        let error = (variance * (direct + tallies().map(|tally| 1.0 / tally.results()).sum::<f64>())).sqrt();

        let order = match (own - other).abs() < 1e-9 {
            true => self.rows[b].rank.cmp(&self.rows[a].rank),
            false => own.total_cmp(&other),
        };
        let words = if by_points {
            let results = f64::from(self.plan.games) / if self.plan.unequal_roles { 2.0 } else { 1.0 };
            let is_scaled = self.has_more && tallies().any(|tally| tally.results() != results);
            let scaled = if is_scaled { " over more games, scaled to the table" } else { "" };
            format!("{} points to {}{scaled}", number(own * results), number(other * results))
        } else {
            let rivals = of(a).count().max(1) as f64;
            format!("a mean score of {} to {}", number(own / rivals), number(other / rivals))
        };
        Comparison { order, words, doubt: ((own - other).abs() <= Z * error).then_some(pairs) }
    }
}

/// Whether the threshold lies in Wilson's 95% interval of a share that was seen in so many results.
pub fn is_in_doubt(share: f64, threshold: f64, results: f64) -> bool {
    threshold > 0.0 && (share - threshold).abs() <= Z * (threshold * (1.0 - threshold) / results).sqrt()
}

#[cfg(test)]
mod tests {
    use super::is_in_doubt;

    #[test]
    fn wilsons_interval_of_16_in_20_is_from_58_to_92_percent() {
        assert_eq!(
            [0.58, 0.59, 0.91, 0.92].map(|bar| is_in_doubt(0.8, bar, 20.0)),
            [false, true, true, false]
        );
        assert!(is_in_doubt(1.0, 1.0, 1e6) && !is_in_doubt(0.0, 0.0, 2.0));
    }
}
