//! One bot against another, as a tournament would seat them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_core::{AnyGame, BadInput, Info, Rng, Seat, SeatRecord, Seed};
use tiltyard_league::weigh;
use tiltyard_referee::{Bot, Fixture, Limits, Played, Unplayed};
use tiltyard_sandbox::Sandbox;

/// The terms on which matches are played.
pub struct Ring<'a> {
    /// The game.
    pub game: &'a dyn AnyGame,
    /// Its options.
    pub options: Value,
    /// The bots' limits.
    pub limits: Limits,
    /// Where they run.
    pub sandbox: &'a Sandbox,
    /// How many matches to play at once.
    pub jobs: usize,
}

/// A seat to take, and the bot in the other.
#[derive(Clone, Copy, Debug)]
pub struct Engagement<'a> {
    /// 0 or 1.
    pub seat: Seat,
    /// The opponent.
    pub rival: &'a Bot,
}

/// A match that is yet to be played.
pub type Trial<'a> = (Engagement<'a>, Seed);

/// A match, from one bot's side.
pub struct Leg {
    /// That bot's seat.
    pub seat: Seat,
    /// The match.
    pub played: Played,
}

/// All that is needed of a [`Leg`] to judge by it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Its own and its rival's: 1 unless that bot forfeited, then its score and its tiebreaks.
    pub figures: [Vec<f64>; 2],
    /// 1, 0.5 or 0; but where roles differ or scores are gathered, its score in the game.
    pub points: f64,
    /// How far ahead it ended, from -1 to 1; but where scores are gathered, its own.
    pub lead: f64,
    pub fingerprint: u64,
    /// How it forfeited.
    pub forfeit: Option<String>,
}

impl Ring<'_> {
    /// Plays one match.
    pub fn play(
        &self,
        bot: &Bot,
        Engagement { seat, rival }: Engagement,
        seed: Seed,
    ) -> Result<Leg, Unplayed> {
        let Self { game, ref options, limits, sandbox, .. } = *self;
        let bystanders =
            game.info().bystanders().iter().map(|name| game.choose_stock(name, &[]).map(Bot::stock));
        let bystanders = bystanders.collect::<Result<Vec<_>, _>>()?;
        let pair = if seat == 0 { [bot, rival] } else { [rival, bot] };
        let bots: Vec<&Bot> = pair.into_iter().chain(&bystanders).collect();
        let mut played = Fixture { game, options, limits, seed, bots: &bots }.play(sandbox)?;
        played.replay.seats[2..].iter_mut().for_each(|seat| seat.bystander = true);
        Ok(Leg { seat, played })
    }
}

/// Each of the game's stock bots, once.
pub fn stock_bots(game: &dyn AnyGame) -> Result<Vec<Bot>, BadInput> {
    let mut names = Vec::new();
    for stock in game.stock() {
        names.extend(Some(stock.name).filter(|name| !names.contains(name)));
    }
    names.into_iter().map(|name| game.choose_stock(name, &[]).map(Bot::stock)).collect()
}

impl<'a> Engagement<'a> {
    /// Every seat that each of these bots can take, against each rival that can take the other.
    pub fn all(game: &Info, bots: &[&Bot], rivals: impl IntoIterator<Item = &'a Bot>) -> Vec<Self> {
        let fits = |bot: &Bot, seat| game.role(seat).is_none_or(|role| bot.plays(role));
        let all = rivals.into_iter().flat_map(|rival| [0, 1].map(|seat| Self { seat, rival }));
        all.filter(|one| fits(one.rival, 1 - one.seat) && bots.iter().all(|bot| fits(bot, one.seat)))
            .collect()
    }

    /// One of these, by lot. Taking them in turn would break the sequential test's assumptions.
    pub(crate) fn draw(all: &[Self], seed: Seed) -> Self {
        *Rng::new(seed.derive(&[b"engagement"])).pick(all)
    }
}

impl Leg {
    /// What the bot did.
    pub fn own(&self) -> &SeatRecord {
        &self.played.replay.seats[self.seat]
    }

    /// 1, 0.5 or 0, by the two bots' results.
    pub fn share(&self) -> f64 {
        share(self.own().compare(&self.played.replay.seats[1 - self.seat]))
    }

    pub(crate) fn score(&self, game: &Info) -> Score {
        let seats = [self.seat, 1 - self.seat];
        let figures = seats.map(|seat| {
            let SeatRecord { forfeit, result, .. } = &self.played.replay.seats[seat];
            [&[f64::from(forfeit.is_none()), result.score], &result.tiebreaks[..]].concat()
        });
        let lead = match &self.played.standings {
            _ if game.ranked_by_score => self.own().result.score,
            Some(standings) if figures.iter().all(|own| own[0] > 0.0) => {
                let [own, other] = seats.map(|seat| standings[seat]);
                (own - other) / (own.abs() + other.abs()).max(f64::MIN_POSITIVE)
            }
            _ => figures[0][0] - figures[1][0],
        };
        Score {
            points: if game.role(0).is_some() || game.ranked_by_score {
                self.own().result.score
            } else {
                self.share()
            },
            figures,
            lead,
            fingerprint: self.played.fingerprint,
            forfeit: self
                .own()
                .forfeit
                .as_ref()
                .map(|lost| format!("{}: {}", lost.kind.name(), lost.message)),
        }
    }
}

impl Score {
    /// Whether the bot (0) or its rival (1) got to the end without forfeiting.
    pub fn finished(&self, who: usize) -> bool {
        self.figures[who].first() != Some(&0.0)
    }

    /// The share of the first of two bots that had the same seat, rival and seed.
    pub fn versus(&self, other: &Self, game: &Info) -> f64 {
        // Where seats are alike, only the points count.
        let figures = |score: &Self| match game.role(0) {
            Some(_) => score.figures[0].clone(),
            None => vec![score.points],
        };
        share(weigh([(true, figures(self)), (false, figures(other))]))
    }
}

pub(crate) fn share(ordering: Ordering) -> f64 {
    f64::from(ordering as i8 + 1) / 2.0
}
