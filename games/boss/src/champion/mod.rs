//! `stock:champion`, for either ship: it keeps a plan of steps, and improves it a little in each act.

mod aim;
mod gun;
mod habit;
mod outlook;
mod plan;

use tiltyard_ai::planning::climb;
use tiltyard_core::{Bot, Kind, Setting, Stock, Turn};

use self::aim::Aim;
use self::gun::Gun;
use self::habit::Reader;
use self::outlook::Outlook;
use crate::{Action, Boss, Spec};

/// The acts that a plan has for getting into place, on top of those that a shot takes to land.
const APPROACH: usize = 50;

const DEFAULT_NODES: i64 = 6;
const NODES: Setting =
    Setting { name: "nodes", kind: Kind::Integer(1, 10_000), help: "how many plans it tries in an act (6)" };

pub const STOCK: Stock<Boss> = Stock::<Boss>::new(
    "champion",
    "learns how its rival moves, and plans its steps and shots far ahead",
    |params, setup| {
        Box::new(Champion {
            specs: [setup.rocket, setup.boss],
            nodes: params.integer(NODES.name).unwrap_or(DEFAULT_NODES) as usize,
            reader: Reader::default(),
            aim: Aim::default(),
            steps: Vec::new(),
        })
    },
)
.params(&[NODES]);

struct Champion {
    specs: [Spec; 2],
    nodes: usize,
    reader: Reader,
    aim: Aim,
    /// The plan: a step for each act, from the present one.
    steps: Vec<i32>,
}

impl Bot<Boss> for Champion {
    fn act(&mut self, Turn { seat, view, rng, .. }: Turn<'_, Boss>) -> Action {
        let [own, rival] = [seat, 1 - seat].map(|seat| Gun::new(view, &self.specs, seat));
        let (spec, flight) = (own.spec, own.flight.end);
        let reading = self.reader.read(&own, &rival);
        let accuracy = self.aim.accuracy(view.act, rival.spec.max_health - rival.ship.health);

        self.steps.resize(APPROACH + flight, 0);
        let mut outlook = Outlook::new(own, rival, reading, accuracy, view.act, self.steps.len());
        let vary = |steps: &mut Vec<i32>| plan::vary(steps, spec.max_step, rng);
        climb(&mut self.steps, self.nodes, vary, |steps| outlook.judge(steps).worth);

        let wait = outlook.judge(&self.steps).first_shot;
        if wait == Some(0) && !reading.habit.dodges {
            self.aim.expect_hit(view.act + flight as u32);
        }
        // A full tank gains nothing, so a shot at a venture is free if it delays no aimed one.
        let is_full = view.ship(seat).tank + 1 >= spec.max_tank;
        let fire = wait == Some(0) || (is_full && wait.is_none_or(|wait| wait >= spec.shot_cost as usize));
        Action { dx: self.steps.remove(0), fire }
    }
}
