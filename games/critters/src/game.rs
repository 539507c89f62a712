//! A match: whose call is next, and what each answer does.
//!
//! A species that withdraws loses its critters, and the calls still due to them go unanswered.
//! Nothing else changes. So a call to another species is never taken back, and two withdrawals at
//! one step give the same match in either order, as a replay needs.

use tiltyard_core::{
    BadInput, Clock, Coach, Game, Hooks, Info, Length, Next, Occasion, Outcome, Penalty, Rng, Seat, Seating,
    Seats, Seed, Settings, Show, Stock, bad_input, text::count,
};

use crate::frame::{Bout, Fighter, Standing};
use crate::options::{POPULATION, ROUNDS, SETTINGS};
use crate::view::{Call, Neighbors, Opponent, Place};
use crate::world::{Critter, Id, World};
use crate::{Action, Attack, Frame, Options, Setup, Verb, View, stock};

const MOST_SPECIES: usize = 200;

/// The two sides of a fight, as indices.
const MOVER: usize = 0;
const DEFENDER: usize = 1;

/// The calls of a fight, and the side that gets each.
const FIGHT_CALLS: [(Call, usize); 5] = [
    (Call::Look, DEFENDER),
    (Call::Fight, MOVER),
    (Call::Fight, DEFENDER),
    (Call::Result, MOVER),
    (Call::Result, DEFENDER),
];

/// A match of Critters.
#[derive(Clone, Debug)]
pub struct Critters {
    setup: Setup,
    world: World,
    /// By seat.
    kills: Vec<u32>,
    rounds_played: u32,
    /// This round's order of moves, and how much of it has been called.
    order: Vec<Id>,
    called: usize,
    /// The call that is due and the critter that gets it, until the match is over.
    due: Option<(Call, Id)>,
    fight: Option<Fight>,
    /// The fights of this round; between rounds, those of the last.
    bouts: Vec<Bout>,
    is_between_rounds: bool,
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
struct Fight {
    sides: [Id; 2],
    /// The place in [`FIGHT_CALLS`].
    stage: usize,
    attacks: [Option<Attack>; 2],
    /// The winning side, once both have been asked.
    winner: Option<usize>,
}

impl Fight {
    /// The side that gets the call that is due.
    fn side(&self) -> usize {
        FIGHT_CALLS[self.stage].1
    }

    /// A side with no attack loses, and a coin settles a tie.
    fn decide(&self, rng: &mut Rng) -> usize {
        match self.attacks {
            [mover, defender] if mover == defender => rng.below(2),
            [Some(mover), Some(defender)] if defender == mover.counter() => DEFENDER,
            [None, _] => DEFENDER,
            _ => MOVER,
        }
    }
}

impl Critters {
    #[inline]
    fn play_move(&mut self, id: Id, verb: Option<Verb>) {
        if let Some(Verb::Move(direction)) = verb
            && let Some(defender) = self.world.step(id, direction)
        {
            self.fight = Some(Fight { sides: [id, defender], stage: 0, attacks: [None; 2], winner: None });
            self.due = Some((FIGHT_CALLS[0].0, defender));
        } else {
            self.call_next_mover();
        }
    }

    /// Takes the answer to one call of the fight, and goes on to the next that someone can hear.
    fn play_fight(&mut self, mut fight: Fight, verb: Option<Verb>) {
        if let Some(Verb::Fight(attack)) = verb {
            fight.attacks[fight.side()] = Some(attack);
        }
        fight.stage += 1;
        while let Some(&(call, side)) = FIGHT_CALLS.get(fight.stage) {
            if call == Call::Result && fight.winner.is_none() {
                fight.winner = Some(fight.decide(&mut self.rng));
            }
            if self.world.critters[fight.sides[side]].is_alive {
                (self.fight, self.due) = (Some(fight), Some((call, fight.sides[side])));
                return;
            }
            fight.stage += 1;
        }
        self.end_fight(fight);
        self.call_next_mover();
    }

    fn end_fight(&mut self, Fight { sides, attacks, winner, .. }: Fight) {
        let winner = winner.expect("a fight is decided before its results are told");
        let critters = sides.map(|id| self.world.critters[id]);
        let Critter { x, y, .. } = critters[DEFENDER];
        let fighter = |side: usize| Fighter {
            species: critters[side].seat(),
            critter: critters[side].number,
            attack: attacks[side],
        };
        self.bouts.push(Bout { x, y, winner: fighter(winner), loser: fighter(1 - winner) });
        self.kills[critters[winner].seat()] += 1;
        self.world.remove(sides[1 - winner]);
        if critters[winner].is_alive {
            self.world.relocate(sides[winner], [x, y]);
        }
        self.fight = None;
    }

    #[inline]
    fn call_next_mover(&mut self) {
        while let Some(&id) = self.order.get(self.called) {
            self.called += 1;
            if self.world.critters[id].is_alive {
                self.due = Some((Call::Move, id));
                return;
            }
        }
        self.rounds_played += 1;
        self.begin_round();
    }

    fn begin_round(&mut self) {
        self.is_between_rounds = true;
        if self.is_deserted() {
            self.rounds_played = self.setup.rounds;
        }
        if self.rounds_played == self.setup.rounds {
            self.due = None;
            return;
        }
        self.rng.shuffle(&mut self.order);
        self.called = 0;
        self.call_next_mover();
    }

    /// Forgets the last round's fights and drops the dead from the order. This waits for the round's
    /// first answer, so that the shuffle is the same whoever has just withdrawn.
    fn leave_frame(&mut self) {
        self.is_between_rounds = false;
        if !self.bouts.is_empty() {
            self.bouts.clear();
            // The first living critter has been called, and only dead ones come before it.
            self.order.retain(|&id| self.world.critters[id].is_alive);
            self.called = 1;
        }
    }

    /// Between rounds, the fights of the last one; otherwise none.
    pub(crate) fn last_rounds_bouts(&self) -> &[Bout] {
        if self.is_between_rounds { &self.bouts } else { &[] }
    }

    fn is_deserted(&self) -> bool {
        !self.order.iter().any(|&id| self.world.critters[id].is_alive)
    }

    fn opponent(&self, fight: &Fight) -> Opponent {
        let side = 1 - fight.side();
        let Critter { seen, color, .. } = self.world.critters[fight.sides[side]];
        let attack = fight.winner.map(|_| fight.attacks[side].unwrap_or(Attack::Roar));
        Opponent { seen, color, place: self.world.place(fight.sides[side]), attack }
    }

    fn standings(&self) -> Vec<Standing> {
        let herds = self.world.critters.chunks(self.setup.population as usize);
        let standing = |((name, &kills), herd): ((&String, _), &[Critter])| {
            let alive = herd.iter().filter(|critter| critter.is_alive).count() as u32;
            Standing { name: name.clone(), kills, alive }
        };
        self.setup.species.iter().zip(&self.kills).zip(herds).map(standing).collect()
    }
}

impl Game for Critters {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Action;
    type Frame = Frame;
    type Snapshot = ();

    const INFO: Info = Info {
        name: "critters",
        about: "Species roam a grid, and fight by roar, pounce and scratch",
        rules_version: 1,
        seating: Seating::Crowd {
            least: 1,
            most: MOST_SPECIES,
            bystanders: &["stone", "mouse", "tiger", "elephant", "chameleon"],
        },
        ranked_by_score: false,
        options: SETTINGS,
        clock: Clock { turn_ms: 1, bank_ms: 2000 },
        debt_ms: 0,
        illegal: Penalty::Fault,
        exception: Penalty::Fault,
        // Beside the moves, each fight takes three asks and kills a critter.
        length: Length {
            usual: 8000,
            most: POPULATION * (ROUNDS + 3 * MOST_SPECIES as u32),
            action_bytes: 12,
        },
    };
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::frame::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("python": "hunter.py"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, occasion: Occasion) -> Result<Options, BadInput> {
        let options = Options::from_settings(settings, occasion);
        // What even one species cannot play is refused before any bot is built.
        options.size(1).map(|_| options)
    }

    fn new(options: &Options, names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        let size @ [width, height] = options.size(names.len())?;
        let Options { rounds, population, .. } = *options;
        let species: Vec<String> = names.iter().map(|name| stock::species_name(name).to_owned()).collect();
        let mut rng = Rng::new(seed);
        let world = World::new(size, &species, population, &mut rng);
        let mut game = Self {
            setup: Setup { width, height, rounds, population, species },
            order: (0..world.critters.len()).collect(),
            world,
            kills: vec![0; names.len()],
            rounds_played: 0,
            called: 0,
            due: None,
            fight: None,
            bouts: Vec::new(),
            is_between_rounds: true,
            rng,
        };
        game.begin_round();
        Ok(game)
    }

    #[inline]
    fn next(&self) -> Next {
        match self.due {
            Some((Call::Result, id)) => Next::Tell(self.world.critters[id].seat()),
            Some((_, id)) => Next::Ask(Seats::one(self.world.critters[id].seat())),
            None => Next::Over,
        }
    }

    fn outcome(&self) -> Outcome {
        let reason = if self.is_deserted() {
            "no critters are left".to_owned()
        } else {
            format!("{} played", count(self.rounds_played as usize, "round was", "rounds were"))
        };
        Outcome::new(self.standings().iter().map(Standing::score), reason)
    }

    fn setup(&self, _seat: Seat) -> Setup {
        self.setup.clone()
    }

    #[inline]
    fn view(&self, _seat: Seat) -> View {
        let (call, id) = self.due.expect("only a seat that is called has a view");
        let Critter { number: critter, x, y, .. } = self.world.critters[id];
        let round = self.rounds_played + 1;
        // Most calls are the moves of lone critters, whose views are much faster to build.
        if self.world.is_alone(id) && call == Call::Move {
            let place = Place { x, y, neighbors: Neighbors::default() };
            return View { call, round, critter, place, opponent: None, won: None };
        }
        let fight = self.fight.as_ref().filter(|_| call != Call::Look);
        let opponent = fight.map(|fight| self.opponent(fight));
        let won = fight.and_then(|fight| Some(fight.winner? == fight.side()));
        View { call, round, critter, place: self.world.place(id), opponent, won }
    }

    #[inline]
    fn legal(&self, _seat: Seat, out: &mut Vec<Action>) {
        if let Some((call, _)) = self.due {
            Action::listed(call, out);
        }
    }

    #[inline]
    fn apply(&mut self, actions: &[Option<Action>]) {
        let Some((_, id)) = self.due else { return };
        if self.is_between_rounds {
            self.leave_frame();
        }
        let action = actions.first().copied().flatten();
        if let Some(action) = action {
            self.world.critters[id].dress(action);
        }
        let verb = action.map(Action::verb);
        match self.fight {
            None => self.play_move(id, verb),
            Some(fight) => self.play_fight(fight, verb),
        }
    }

    fn withdraw(&mut self, seat: Seat) -> bool {
        let population = self.setup.population as usize;
        let herd = seat * population..(seat + 1) * population;
        herd.clone().for_each(|id| self.world.remove(id));
        if self.due.is_some_and(|(_, id)| herd.contains(&id)) {
            match self.fight {
                None => self.call_next_mover(),
                Some(fight) => self.play_fight(fight, None),
            }
        }
        true
    }

    fn frame(&self) -> Option<Frame> {
        let frame = || Frame::new(self.rounds_played, &self.world, self.standings(), self.bouts.clone());
        self.is_between_rounds.then(frame)
    }

    fn picture(&self) -> String {
        self.frame().map(|frame| frame.to_string()).unwrap_or_default()
    }

    fn snapshot(&self, _seat: Seat) -> Option<()> {
        None
    }

    fn restore(_setup: &Setup, _snapshot: &(), _seed: Seed) -> Result<Self, BadInput> {
        Err(bad_input!("critters has no forks, since a critter sees only its neighbours"))
    }
}
