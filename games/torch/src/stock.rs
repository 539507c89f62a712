//! The stock bots: the course's example agents, one that plays at random, and the champion.

use tiltyard_core::{Bot, Game, Seat, Settings, Stock, Turn};

use crate::agent::{Orders, shell};
use crate::bomb::RANGE;
use crate::champion::{Champion, PARAMS};
use crate::field::CORNER;
use crate::orders::Listed;
use crate::trio::{all, only};
use crate::{Agent, Command, GOAL, Point, Setup, TEAM, Torch, Verb, View};

pub const STOCK: &[Stock<Torch>] = &[
    Stock::new("random", "now and then walks somewhere, or throws nearby", |_, _| bot(random)),
    Stock::new("idle", "gives no commands", |_, _| bot(|_, _| {})),
    Stock::new("sitting-duck", "waits 500 steps, then shells the flag and never dodges", |_, _| {
        bot(|orders, turn| Agent::SittingDuck.act(orders, turn.view, turn.number))
    }),
    Stock::new("blitz", "all three rush the flag, shelling foes on the way", |_, _| {
        bot(|orders, turn| Agent::Blitz.act(orders, turn.view, turn.number))
    }),
    Stock::new("aggressive-pack", "hunts foes as a pack, and shells the flag once all are broken", |_, _| {
        bot(|orders, turn| {
            Agent::AggressivePack.act(orders, turn.view, turn.number);
            orders.drop_replaced_moves();
        })
    }),
    Stock::new("mixed", "a raider, a fighter and a guard", |_, _| {
        bot(|orders, turn| Agent::Mixed.act(orders, turn.view, turn.number))
    }),
    Stock::new("prescient-moron", "tries random moves on forks, to get nearer the flag", |_, _| {
        bot(prescient_moron)
    }),
    Stock::new("champion", "the strongest: tries its tactics, dodges and throws on forks", champion)
        .params(PARAMS),
];

fn bot(mut plan: impl FnMut(&mut Listed, &mut Turn<'_, Torch>) + Send + 'static) -> Box<dyn Bot<Torch>> {
    let mut ready_at = all(0.0);
    Box::new(move |mut turn: Turn<'_, Torch>| {
        let mut orders = Listed::new(turn.view, &mut ready_at);
        plan(&mut orders, &mut turn);
        orders.action
    })
}

fn champion(params: &Settings, setup: &Setup) -> Box<dyn Bot<Torch>> {
    let mut champion = Champion::new(params, &setup.terrain);
    bot(move |orders, turn| champion.act(orders, turn))
}

fn random(orders: &mut Listed, turn: &mut Turn<'_, Torch>) {
    let (sprite, choice) = (turn.rng.below(TEAM), turn.rng.below(40));
    let mut within = |width, height| Point::new(turn.rng.below(width) as f32, turn.rng.below(height) as f32);
    if choice == 0 {
        orders.send(sprite, within(1200, 600));
    } else if choice == 1 {
        let aim = turn.view.own.get(sprite).at + within(400, 400) - Point::new(RANGE, RANGE);
        shell(orders, turn.view, only(sprite), aim.into());
    }
}

fn prescient_moron(orders: &mut Listed, turn: &mut Turn<'_, Torch>) {
    if !turn.number.is_multiple_of(20) {
        return;
    }
    for sprite in 0..TEAM {
        let Some(mut fork) = turn.fork() else { return };
        orders.action.commands().iter().for_each(|&command| fork.command(turn.seat, command));
        let at = turn.view.own.get(sprite).at;
        let (mut best, mut least) = (at, at.squared_distance(GOAL));
        for _ in 0..4 {
            let aim = Point::new(turn.rng.unit() as f32 * CORNER.x, turn.rng.unit() as f32 * CORNER.y);
            let left = foresee(fork.clone(), turn.seat, aim).own.get(sprite).at.squared_distance(GOAL);
            if left < least {
                (best, least) = (aim, left);
            }
        }
        orders.send(sprite, best);
        shell(orders, turn.view, only(sprite), GOAL.into());
    }
}

/// The view after ten steps of sending the whole team to a point, while the other side does nothing.
fn foresee(mut fork: Torch, seat: Seat, aim: Point) -> View {
    for _ in 0..10 {
        for command in (0..TEAM).filter_map(|sprite| Command::new(Verb::Move, sprite, aim)) {
            fork.command(seat, command);
        }
        fork.end_step();
    }
    fork.view(seat)
}
