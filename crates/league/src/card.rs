//! How many matches each pair of entrants has.
//!
//! A pair's matches are numbered from 0, whoever asks for them. So a match that a format, the baselines
//! and a plan's extras all want is played, and counted, once.

use std::collections::HashMap;
use std::ops::Range;

use crate::matchmaker::{Match, Matchmaker};
use crate::{Key, Results, verdict};

pub struct Card<'a> {
    pub maker: Matchmaker<'a>,
    /// The matches that every pair has. There may be millions of pairs, so they are not listed.
    for_everyone: u32,
    series: Vec<Series>,
    /// Places in `series`, by pair, the lower index first.
    places: HashMap<[usize; 2], usize>,
}

/// The matches of one pair.
#[derive(Clone, Copy)]
pub struct Series {
    pair: [usize; 2],
    opener: Option<usize>,
    games: u32,
}

/// What a stretch of a series has come to.
pub struct Points {
    /// For the two entrants, in the order asked for. A draw is half a point, whatever the plan's scoring,
    /// since that can be overridden when the table is shown.
    pub points: [f32; 2],
    /// Its stored matches.
    pub keys: Vec<Key>,
    /// Whether those are all of the stretch.
    pub is_complete: bool,
}

impl<'a> Card<'a> {
    pub fn new(maker: Matchmaker<'a>) -> Self {
        Self { maker, for_everyone: 0, series: Vec::new(), places: HashMap::new() }
    }

    pub fn book_everyone(&mut self) {
        self.for_everyone = self.maker.plan.games;
    }

    /// Gives a pair at least this many matches, if it can meet. Its first booking decides who opens.
    pub fn book(&mut self, [a, b]: [usize; 2], opener: Option<usize>, games: u32) -> Option<Series> {
        let (plan, pair) = (self.maker.plan, [a.min(b), a.max(b)]);
        if pair[1] >= plan.entrants.len() || !plan.can_meet(a, b) {
            return None;
        }
        let place = *self.places.entry(pair).or_insert(self.series.len());
        if place == self.series.len() {
            self.series.push(Series { pair, opener, games });
        }
        let series = &mut self.series[place];
        series.games = series.games.max(games);
        Some(*series)
    }

    pub fn make(&self, series: Series, number: u32) -> Match {
        self.maker.make(series.pair, series.opener, number)
    }

    /// Reads a stretch of a series, for `entrant` and its rival.
    pub fn points(&self, series: Series, numbers: Range<u32>, entrant: usize, results: &Results) -> Points {
        let matches: Vec<Match> = numbers.map(|number| self.make(series, number)).collect();
        let played =
            matches.chunks(self.maker.plan.legs() as usize).filter_map(|legs| verdict::played(legs, results));
        let scores = played.map(|legs| verdict::score(entrant, &legs).unwrap_or(0.5));
        let points = scores.fold([0.0; 2], |[own, other], score| [own + score, other + 1.0 - score]);
        let keys: Vec<Key> =
            matches.iter().map(|game| game.key).filter(|key| results.contains_key(key)).collect();
        Points { points, is_complete: keys.len() == matches.len(), keys }
    }

    /// The matches of the wanted pairs, two of each pair at a time: at any point, each entrant has had
    /// about as many as any other, from both seats, against different rivals.
    pub fn matches(
        &self,
        is_wanted: impl Fn([usize; 2]) -> bool + Copy + Send,
    ) -> impl Iterator<Item = Match> + Send {
        let (plan, common) = (self.maker.plan, self.for_everyone);
        let of_everyone = (0..common).step_by(2).flat_map(move |first| {
            let pairs = circle(plan.entrants.len()).flatten().filter(move |&[a, b]| plan.can_meet(a, b));
            pairs.map(move |pair| (Series { pair, opener: None, games: common }, first..first + 2))
        });
        let longest = self.series.iter().map(|series| series.games).max().unwrap_or(0);
        let beyond = (common & !1..longest).step_by(2).flat_map(move |first| {
            self.series.iter().map(move |&series| (series, first.max(common)..first + 2))
        });
        of_everyone.chain(beyond).filter(move |(series, _)| is_wanted(series.pair)).flat_map(
            move |(series, numbers)| {
                (numbers.start..numbers.end.min(series.games)).map(move |number| self.make(series, number))
            },
        )
    }
}

/// Every pair once, round by round, by the circle method.
pub fn circle(entrants: usize) -> impl Iterator<Item = impl Iterator<Item = [usize; 2]>> {
    // An even field has one more place, in the middle; in an odd field, to meet it is to rest.
    let circle = entrants.saturating_sub(1) | 1;
    (0..circle).map(move |round| {
        let across =
            (1..=circle / 2).map(move |step| [(round + step) % circle, (round + circle - step) % circle]);
        across.chain((circle < entrants).then_some([round, circle]))
    })
}
