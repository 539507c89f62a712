//! Whether one bot is stronger than another.

use tiltyard_core::{BadInput, Info, Seed, bad_input};
use tiltyard_league::{in_order_while, weigh};
use tiltyard_referee::{Bot, Unplayed};

use crate::ring::{Score, share};
use crate::{Engagement, Leg, Ring, Tally, Trouble};

/// Two bots, and how they are to be measured against each other.
pub struct Matchup<'a> {
    bots: [&'a Bot; 2],
    /// What each must face in turn. Without any they face each other, once from each seat.
    common: Vec<Engagement<'a>>,
}

/// Two games on one seed.
pub struct Pair {
    /// Head to head, both from the first bot's side; otherwise one of each bot's.
    pub legs: [Leg; 2],
    /// How much better the first bot did: its share of the points, and then its lead at the ends.
    pub advantage: (f64, f64),
}

/// What the pairs so far show.
pub struct Comparison {
    /// The statistics.
    pub tally: Tally,
    /// For each bot, the pair in which it did most better than the other.
    pub best: [Option<Pair>; 2],
    /// What went wrong for each.
    pub troubles: [Trouble; 2],
}

impl<'a> Matchup<'a> {
    /// Head to head where both can take either seat, winning is the aim, and no opponents are given.
    /// Otherwise both meet the same opponents: those given, or else the `stock` bots.
    pub fn new(
        game: &Info,
        bots: [&'a Bot; 2],
        against: &'a [Bot],
        stock: &'a [Bot],
    ) -> Result<Self, BadInput> {
        if against.is_empty()
            && !game.ranked_by_score
            && Engagement::all(game, &bots[..1], [bots[1]]).len() == 2
        {
            return Ok(Self { bots, common: Vec::new() });
        }
        let [first, second] = bots.map(|bot| &bot.name);
        match Engagement::all(game, &bots, if against.is_empty() { stock } else { against }) {
            common if !common.is_empty() => Ok(Self { bots, common }),
            _ if Engagement::all(game, &bots, stock).is_empty() => Err(bad_input!(
                "{first} and {second} play different roles, so neither can be stronger: `match` plays them"
            )),
            _ => Err(bad_input!(
                "{first} and {second} need an opponent of the other role: give one to --against"
            )),
        }
    }

    /// What both bots face, unless they face each other.
    pub fn common(&self) -> &[Engagement<'a>] {
        &self.common
    }

    /// Plays pairs on successive seeds, up to so many, until `take` has had enough.
    pub fn play(
        &self,
        ring: &Ring,
        seed: Seed,
        most_pairs: usize,
        mut take: impl FnMut([Leg; 2]) -> bool,
    ) -> Result<(), Unplayed> {
        let play = |game: usize| {
            let (seed, leg) = (seed.plus(game as u64 / 2), game % 2);
            match &self.common[..] {
                [] => ring.play(self.bots[0], Engagement { seat: leg, rival: self.bots[1] }, seed),
                common => ring.play(self.bots[leg], Engagement::draw(common, seed), seed),
            }
        };
        let mut first = None;
        in_order_while(0..2 * most_pairs, ring.jobs, play, |leg| match first.take() {
            Some(first) => take([first, leg]),
            None => first.replace(leg).is_none(),
        })
    }

    /// The first bot's share of a pair, and its lead.
    fn judge(&self, game: &Info, [one, other]: &[Score; 2]) -> (f64, f64) {
        if !self.common.is_empty() {
            (one.versus(other, game), one.lead - other.lead)
        } else if game.role(0).is_some() {
            let lists = [one, other].map(|score| [true, false].into_iter().zip(score.figures.clone()));
            (share(weigh(lists.into_iter().flatten())), one.lead + other.lead)
        } else {
            ((one.points + other.points) / 2.0, one.lead + other.lead)
        }
    }
}

impl Comparison {
    /// One that looks for a difference of so many Elo points.
    pub fn new(game: &Info, margin: u32) -> Self {
        Self { tally: Tally::new(game, margin), best: [None, None], troubles: Default::default() }
    }

    /// Takes in one of the matchup's pairs.
    pub fn add(&mut self, game: &Info, matchup: &Matchup, legs: [Leg; 2]) {
        for (index, Leg { seat, played }) in legs.iter().enumerate() {
            let seats =
                if matchup.common.is_empty() { &[(0, *seat), (1, 1 - seat)][..] } else { &[(index, *seat)] };
            for &(bot, seat) in seats {
                self.troubles[bot].add(&played.replay, seat);
            }
        }
        let scores = legs.each_ref().map(|leg| leg.score(game));
        let advantage @ (share, _) = matchup.judge(game, &scores);
        match matchup.common.is_empty() {
            true => self.tally.add_duel(share, &scores),
            false => self.tally.add_trial(share, &scores),
        }
        if share != 0.5 {
            let is_first = share > 0.5;
            let best = &mut self.best[usize::from(!is_first)];
            if best.as_ref().is_none_or(|best| (advantage > best.advantage) == is_first) {
                *best = Some(Pair { legs, advantage });
            }
        }
    }
}
