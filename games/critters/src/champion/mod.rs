//! `stock:champion`. One mind steers the herd, and knows only the setup and its own critters' views.
//!
//! A [`Rival`] says how to fight a species and whether that pays, its gait says how to catch one of its
//! critters, and the [`Chart`] says where nobody has looked lately.

mod chart;
mod gait;
mod rival;

use tiltyard_ai::roshambo::Cues;
use tiltyard_core::{Bot, Rng, Seat, Turn};

use self::chart::{AROUND, Chart};
use self::rival::{DISGUISES, Disguise, Rival};
use crate::stock::{COMPASS, clockwise};
use crate::view::{Call, Neighbors, Opponent};
use crate::{Action, Attack, Critters, Direction, Setup, Verb, View};

/// What a look at one unknown cell is worth, in kills.
const SEARCH: f32 = 0.02;

pub struct Champion {
    /// By seat.
    rivals: Vec<Rival>,
    chart: Chart,
    /// What each critter wears, from its first call.
    worn: Vec<Option<Disguise>>,
    /// Whether the fight under way began with a `look`.
    is_defending: bool,
    /// What we went by in the fight under way, and our attack.
    fight: Option<(Cues, Attack)>,
}

impl Champion {
    pub fn new(setup: &Setup) -> Self {
        Self {
            rivals: setup.species.iter().map(|name| Rival::new(name)).collect(),
            chart: Chart::new(setup.width, setup.height),
            worn: vec![None; setup.population as usize],
            is_defending: false,
            fight: None,
        }
    }

    /// Attacks the best prey beside the critter. Failing that, takes the empty cell that promises most.
    fn step(&mut self, view: &View, seat: Seat, rng: &mut Rng) -> Direction {
        let (here, neighbors) = ([view.place.x as i32, view.place.y as i32], &view.place.neighbors);
        self.chart.mark(here, view.round);
        let rival_at = |place| self.rival_at(neighbors, place, seat);
        let beside = COMPASS.into_iter().filter_map(|to| Some((to, rival_at(clockwise(to))?.worth())));
        if let Some((to, _)) = beside.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)) {
            return to;
        }

        // A rival that is better avoided has a worth below 0, so the same sum makes the critter flee.
        let mut values = [0.0; 5];
        for (place, way) in AROUND.into_iter().enumerate() {
            let Some(rival) = rival_at(place) else { continue };
            let catches = rival.gait().catches(way, view.round, rng);
            values.iter_mut().zip(catches).for_each(|(value, catch)| *value += rival.worth() * catch);
        }
        let mut best = (Direction::Center, values[Direction::Center as usize]);
        for to in COMPASS.into_iter().cycle().skip(rng.below(COMPASS.len())).take(COMPASS.len()) {
            let value = values[to as usize] + SEARCH * self.chart.prospect(here, to, view.round);
            if neighbors.0[clockwise(to)].is_none() && value > best.1 {
                best = (to, value);
            }
        }
        best.0
    }

    fn rival_at(&self, neighbors: &Neighbors, place: usize, seat: Seat) -> Option<&Rival> {
        let species = usize::from(neighbors.0[place]?.species);
        (species != seat).then(|| &self.rivals[species])
    }

    /// The disguise that does best against whichever neighbour is attacking.
    fn brace(&self, neighbors: &Neighbors, seat: Seat, rng: &mut Rng) -> Disguise {
        let suspects = COMPASS.map(|side| self.rival_at(neighbors, clockwise(side), seat));
        Disguise::best(rng, |disguise| {
            suspects.iter().flatten().map(|rival| rival.edge(disguise, true)).sum()
        })
    }

    /// A defender has been seen already, but an attacker can still change its look.
    fn strike(&mut self, opponent: &Opponent, worn: Disguise, rng: &mut Rng) -> (Attack, Disguise) {
        let rival = &mut self.rivals[usize::from(opponent.seen.species)];
        rival.face(opponent);
        let disguise = if self.is_defending {
            worn
        } else {
            Disguise::best(rng, |disguise| rival.edge(disguise, false))
        };
        let cues = rival.cues(disguise, self.is_defending);
        let attack = rival.choose(&cues, rng);
        self.fight = Some((cues, attack));
        (attack, disguise)
    }
}

impl Bot<Critters> for Champion {
    fn act(&mut self, turn: Turn<'_, Critters>) -> Action {
        let Turn { seat, view, rng, .. } = turn;
        let before = self.worn[view.critter as usize];
        let worn = before.unwrap_or_else(|| *rng.pick(&DISGUISES));
        let (verb, disguise) = match (view.call, &view.opponent) {
            (Call::Move, _) => {
                self.is_defending = false;
                (Verb::Move(self.step(view, seat, rng)), worn)
            }
            (_, None) => {
                self.is_defending = true;
                (Verb::Show, self.brace(&view.place.neighbors, seat, rng))
            }
            (_, Some(opponent)) => {
                let (attack, disguise) = self.strike(opponent, worn, rng);
                (Verb::Fight(attack), disguise)
            }
        };
        self.worn[view.critter as usize] = Some(disguise);
        // A look is sent only at first and in fights, which keeps replays small.
        let dresses = before.is_none() || view.call != Call::Move;
        let (char, color) = dresses.then(|| (disguise.char(), disguise.color)).unzip();
        Action::new(verb, char, color)
    }

    fn hear(&mut self, view: &View) {
        let Some(Opponent { seen, attack: Some(theirs), .. }) = &view.opponent else { return };
        if let Some((cues, ours)) = self.fight.take() {
            self.rivals[usize::from(seen.species)].learn(&cues, ours, *theirs);
        }
    }
}
