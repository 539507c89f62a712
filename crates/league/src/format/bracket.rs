//! A knock-out, round by round.

use serde::Serialize;

use super::draw::{Draw, contender};
use super::{Course, Decider, Later, Tie};
use crate::Results;
use crate::card::Card;

/// A knock-out as it stands. It names bots that have left, too.
#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    /// The ties of each round, from the top. The winners of each two make a tie of the next.
    pub rounds: Vec<Vec<Tie>>,
    /// The ways of those who came too late for a place.
    pub play_ins: Vec<PlayIn>,
    /// Known when every tie is over.
    pub champion: Option<String>,
}

/// A late entrant's way through the rounds. In each it meets a bot that went out there, so that it
/// overturns no result, and in the last it meets the holder of the title.
#[derive(Clone, Debug, Serialize)]
pub struct PlayIn {
    /// The late entrant, which has the first side of each tie.
    pub name: String,
    /// Up to the first that it has not won.
    pub ties: Vec<Tie>,
}

impl Bracket {
    /// Every tie, those of the play-ins last.
    pub fn ties(&self) -> impl Iterator<Item = &Tie> {
        self.rounds.iter().flatten().chain(self.play_ins.iter().flat_map(|play_in| &play_in.ties))
    }

    /// The furthest round that a bot is in, from 1. The champion is one beyond the final.
    pub fn reached(&self, name: &str) -> Option<u32> {
        let own = self.ties().filter(|tie| tie.names.iter().flatten().any(|side| side == name));
        own.map(|tie| tie.round + u32::from(self.champion.as_deref() == Some(name))).max()
    }

    pub(crate) fn won_final(&self, name: &str) -> bool {
        self.ties().any(|tie| tie.round as usize == self.rounds.len() && tie.winner() == Some(name))
    }

    /// What people call a round, or one who has come through the last.
    pub fn title(&self, round: u32) -> String {
        match self.rounds.len().checked_sub(round as usize) {
            None => "Champion".to_owned(),
            Some(0) => "Final".to_owned(),
            Some(1) => "Semi-finals".to_owned(),
            Some(2) => "Quarter-finals".to_owned(),
            _ => format!("Round {round}"),
        }
    }
}

#[derive(Clone)]
enum Side {
    Bot(String),
    Empty,
    Unknown,
}

impl Side {
    fn winner_of(tie: &Tie) -> Self {
        match (tie.winner(), tie.decided_by) {
            (Some(name), _) => Self::Bot(name.to_owned()),
            (None, Some(_)) => Self::Empty,
            (None, None) => Self::Unknown,
        }
    }

    fn name(&self) -> Option<&str> {
        if let Self::Bot(name) = self { Some(name) } else { None }
    }
}

pub fn unfold(past: &Draw, card: &mut Card, results: &Results) -> Course {
    let plan = card.maker.plan;
    let draw = &past.completed(plan);
    let mut umpire = Umpire { draw, card, results, later: Later::default() };
    let mut sides: Vec<Side> =
        draw.places.iter().map(|place| place.clone().map_or(Side::Empty, Side::Bot)).collect();
    let mut rounds: Vec<Vec<Tie>> = Vec::new();
    while sides.len() > 1 {
        let round = rounds.len() as u32 + 1;
        let ties: Vec<Tie> = sides.chunks_exact(2).map(|two| umpire.tie(round, [&two[0], &two[1]])).collect();
        sides = ties.iter().map(Side::winner_of).collect();
        rounds.push(ties);
    }

    let mut holder = sides.pop().unwrap_or(Side::Empty);
    let late = draw.late.iter().filter(|name| contender(plan, name).is_some());
    let play_ins = late.map(|name| umpire.play_in(name, &rounds, &mut holder)).collect();
    let champion = holder.name().filter(|name| contender(plan, name).is_some()).map(str::to_owned);
    Course { bracket: Some(Bracket { rounds, play_ins, champion }), later: umpire.later, ..Course::default() }
}

struct Umpire<'a, 'plan> {
    draw: &'a Draw,
    card: &'a mut Card<'plan>,
    results: &'a Results,
    later: Later,
}

impl Umpire<'_, '_> {
    fn tie(&mut self, round: u32, sides: [&Side; 2]) -> Tie {
        let (plan, names) = (self.card.maker.plan, sides.map(Side::name));
        let seeds = names.map(|name| plan.seed_of(name?));
        let mut tie =
            Tie { round, names: names.map(|name| name.map(str::to_owned)), seeds, ..Tie::default() };
        let mut booked = 0;
        match sides {
            [Side::Unknown, _] | [_, Side::Unknown] => {}
            [Side::Empty, _] | [_, Side::Empty] => {
                tie.decide(names.iter().position(Option::is_some), Decider::Bye);
            }
            [Side::Bot(a), Side::Bot(b)] => {
                let present = [a, b].map(|name| contender(plan, name));
                let stands = [(a, b), (b, a)].map(|(one, other)| self.draw.had_beaten(plan, one, other));
                match (present, stands.iter().position(|&stands| stands)) {
                    ([Some(a), Some(b)], _) => booked = tie.play([a, b], self.card, self.results),
                    (_, Some(side)) => tie.decide(Some(side), Decider::Earlier),
                    (_, None) => tie.decide(present.iter().position(Option::is_some), Decider::Walkover),
                }
            }
        }
        if tie.decided_by.is_none() {
            self.later.add_tie(plan, booked);
        }
        tie
    }

    /// Takes a late entrant as far as it goes, and leaves in `holder` who has the title after that.
    fn play_in(&mut self, name: &str, rounds: &[Vec<Tie>], holder: &mut Side) -> PlayIn {
        let (plan, own, mut ties) = (self.card.maker.plan, Side::Bot(name.to_owned()), Vec::new());
        for (round, others) in (1..).zip(rounds) {
            let left = rounds.len() - round as usize;
            let rival = if left == 0 {
                holder.clone()
            } else if others.iter().any(|tie| tie.decided_by.is_none()) {
                Side::Unknown
            } else {
                let losers = others.iter().filter_map(Tie::loser);
                let drawn = losers.min_by_key(|loser| plan.lot("play-in", &[name, loser]));
                drawn.map_or(Side::Empty, |loser| Side::Bot(loser.to_owned()))
            };
            let tie = self.tie(round, [&own, &rival]);
            let (is_open, goes_on) = (tie.decided_by.is_none(), tie.winning_side == Some(0));
            if is_open {
                (0..left).for_each(|_| self.later.add_tie(plan, 0));
            }
            if is_open || left == 0 {
                *holder = Side::winner_of(&tie);
            }
            ties.push(tie);
            if !goes_on {
                break;
            }
        }
        PlayIn { name: name.to_owned(), ties }
    }
}
