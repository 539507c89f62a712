//! The match in which `profile` watches a ship.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tiltyard_ai::Move;
use tiltyard_ai::profile::{Act, PROBE_ACTS, Probed};
use tiltyard_core::{BadInput, Game, Rng, Seat, Seed, Subject, bad_input};

use crate::{ACTS, Action, Boss, Options, ROLES, View, WIDTH};

const _: () = assert!(ACTS == PROBE_ACTS, "a probe ends when a match does");

const TRACK_SPEED: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    subject: Seat,
    track: Seed,
}

/// Steers the subject's opponent to one random x after another, firing whenever it can.
#[derive(Clone, Debug)]
pub struct Track {
    pub subject: Seat,
    rng: Rng,
    goal: i32,
}

impl Track {
    pub fn new(Probe { subject, track }: Probe) -> Result<Self, BadInput> {
        if subject >= ROLES.len() {
            return Err(bad_input!("a probe's subject is seat 0 or 1, not {subject}"));
        }
        Ok(Self { subject, rng: Rng::new(track), goal: WIDTH / 2 })
    }

    pub fn follow(&mut self, view: &View) -> Action {
        let x = view.rival(self.subject).x;
        while self.goal == x {
            self.goal = self.rng.below(WIDTH as usize) as i32;
        }
        Action { dx: (self.goal - x).clamp(-TRACK_SPEED, TRACK_SPEED), fire: true }
    }
}

impl Probed for Boss {
    const REFERENCES: [[&'static str; 3]; 2] =
        [["deterministic", "greedy", "evader"], ["still", "chaser", "dodger"]];

    fn trial_options(subject: &Subject, track: Option<Seed>) -> Result<Options, BadInput> {
        let probe = track.map(|track| Probe { subject: subject.seat, track });
        Ok(Options { probe, ..Options::from_settings(subject.settings) })
    }

    fn actors(&self, seat: Seat) -> Vec<&'static str> {
        vec![ROLES[seat]]
    }

    fn watch(&mut self, seat: Seat, action: Option<Action>) -> Vec<Act> {
        let (from, target) = (self.state.ship(seat).x, self.state.rival(seat).x);
        self.apply(&[action]);
        let towards = |x: i32| match x.cmp(&from) {
            Ordering::Less => Move::W,
            Ordering::Equal => Move::Stay,
            Ordering::Greater => Move::E,
        };
        let moved = towards(self.state.ship(seat).x);
        vec![Act {
            moved,
            fired: action.is_some_and(|action| action.fire),
            legal: [0, from, WIDTH - 1].into_iter().map(towards).collect(),
            best: (from != target).then_some([moved == towards(target); 2]),
        }]
    }
}
