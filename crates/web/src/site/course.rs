//! How a tournament went: a knock-out's bracket, and the rounds or worlds of the other formats.

use serde_json::{Value, json};
use tiltyard_league::{Decider, Heat, Key, Pairing, Placing, Round, Tie};

use super::edition::{Edition, Shelf};
use crate::Failure;

impl Edition {
    pub fn bracket(&self, shelf: &Shelf) -> Result<Value, Failure> {
        let bracket = self.standings.bracket.as_ref().ok_or(Failure::Missing)?;
        let tie = |tie: &Tie, round: Option<String>| {
            let side = |side: usize| Some(self.side(tie.names[side].as_ref()?, tie.seeds[side]));
            let decider = tie.decided_by.filter(|&by| by != Decider::Bye).and_then(Decider::remark);
            let remarks: Vec<&str> = round.as_deref().into_iter().chain(decider).collect();
            json!({
                "sides": [side(0), side(1)],
                "points": (!tie.matches.is_empty()).then_some(tie.points),
                "winner": tie.winning_side,
                "bye": tie.decided_by == Some(Decider::Bye),
                "remark": (!remarks.is_empty()).then(|| remarks.join(", ")),
                "replay": self.first_replay(&tie.matches, shelf),
            })
        };
        let rounds = (1..).zip(&bracket.rounds).map(|(round, ties)| {
            let ties: Value = ties.iter().map(|one| tie(one, None)).collect();
            json!({ "title": bracket.title(round), "ties": ties })
        });
        let play_ins = bracket.play_ins.iter().map(|late| {
            let ties: Value = late.ties.iter().map(|one| tie(one, Some(bracket.title(one.round)))).collect();
            json!({ "title": format!("Play-in of {}", self.names.shown(&late.name)), "ties": ties })
        });
        Ok(json!({ "rounds": rounds.collect::<Value>(), "play_ins": play_ins.collect::<Value>() }))
    }

    /// The short title of each round or world that has a page.
    pub fn stages(&self) -> Vec<String> {
        let mut regular = 0;
        let rounds = self.standings.rounds.iter().map(|round| {
            regular += u32::from(!round.catch_up);
            if round.catch_up { "Catch-up".to_owned() } else { regular.to_string() }
        });
        rounds.chain(self.worlds().map(|heats| heats[0].world.to_string())).collect()
    }

    pub fn stage(&self, number: usize, shelf: &Shelf) -> Result<Value, Failure> {
        let round = self.standings.rounds.get(number).map(|round| self.round(round, shelf));
        round.or_else(|| Some(self.world(self.worlds().nth(number)?, shelf))).ok_or(Failure::Missing)
    }

    fn worlds(&self) -> impl Iterator<Item = &[Heat]> {
        self.standings.heats.chunk_by(|a, b| a.world == b.world)
    }

    fn round(&self, round: &Round, shelf: &Shelf) -> Value {
        let tie = |Pairing { names, points, finished, matches, .. }: &Pairing| {
            json!({
                "sides": names.each_ref().map(|name| self.side(name, None)),
                "points": (!matches.is_empty()).then_some(points),
                "winner": (*finished && points[0] != points[1]).then_some(u8::from(points[0] < points[1])),
                "replay": self.first_replay(matches, shelf),
            })
        };
        let bye = round.bye.iter().map(|name| json!({ "sides": [self.side(name, None), null], "bye": true }));
        json!({ "ties": round.pairings.iter().map(tie).chain(bye).collect::<Value>(), "heats": [] })
    }

    fn world(&self, heats: &[Heat], shelf: &Shelf) -> Value {
        let heat = |heat: &Heat| {
            let mut placings: Vec<&Placing> = heat.placings.iter().collect();
            placings.sort_by_key(|one| (one.place, &self.bots[one.entrant].name));
            let placing = |one: &Placing| json!({ "bot": self.bots[one.entrant], "place": one.place, "score": one.score, "forfeit": one.forfeit });
            json!({
                "again": heat.placings.iter().any(|one| !one.is_own),
                "replay": shelf.id(heat.key),
                "placings": placings.into_iter().map(placing).collect::<Value>(),
            })
        };
        json!({ "ties": [], "heats": heats.iter().map(heat).collect::<Value>() })
    }

    /// A bot that has left has no page, and so no id.
    fn side(&self, name: &str, seed: Option<usize>) -> Value {
        let id = self.plan.find(name).map(|entrant| &self.bots[entrant].id);
        json!({ "id": id, "name": self.names.shown(name), "seed": seed })
    }

    /// Where a result takes two matches, the site has neither until it has both.
    fn first_replay(&self, matches: &[Key], shelf: &Shelf) -> Option<String> {
        matches.iter().filter_map(|&key| shelf.id(key)).find(|id| self.key(id).is_ok())
    }
}
