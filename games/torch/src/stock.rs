//! The course's example agents, and one that plays at random.
//!
//! Where an agent moves one sprite several times in a row, only the last move counts, and only it is given.

use tiltyard_core::{Game, Seat, Stock, Turn};

use crate::bomb::{BLAST_RADIUS, RANGE};
use crate::field::{CORNER, EPSILON};
use crate::orders::{Orders, captain};
use crate::sprite::THROW_COST;
use crate::{Command, GOAL, HOME, Point, Sighting, TEAM, Torch, Verb, View};

pub const STOCK: &[Stock<Torch>] = &[
    Stock::new("random", "now and then walks somewhere, or throws nearby", |_, _| captain(random)),
    Stock::new("idle", "gives no commands", |_, _| captain(|_, _| {})),
    Stock::new("sitting-duck", "waits 500 steps, then shells the flag and never dodges", |_, _| {
        captain(sitting_duck)
    }),
    Stock::new("blitz", "all three rush the flag, shelling foes on the way", |_, _| captain(blitz)),
    Stock::new("aggressive-pack", "hunts foes as a pack, and shells the flag once all are broken", |_, _| {
        captain(aggressive_pack)
    }),
    Stock::new("mixed", "a raider, a fighter and a guard", |_, _| captain(mixed)),
    Stock::new("prescient-moron", "tries random moves on forks, to get nearer the flag", |_, _| {
        captain(prescient_moron)
    }),
];

/// Just within range of the flag.
const POST: Point = Point::new(GOAL.x - RANGE + 1.0, GOAL.y);

fn random(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    let sprite = turn.rng.below(TEAM);
    let choice = turn.rng.below(40);
    let mut within = |width, height| Point::new(turn.rng.below(width) as f32, turn.rng.below(height) as f32);
    match choice {
        0 => orders.send(sprite, within(1200, 600)),
        1 => orders.shell(sprite, orders.own[sprite].at + within(400, 400) - Point::new(RANGE, RANGE)),
        _ => {}
    }
}

fn sitting_duck(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    if turn.number > 500 {
        for sprite in 0..TEAM {
            orders.send(sprite, POST);
            orders.shell(sprite, GOAL);
        }
    }
}

fn blitz(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    for (sprite, &Sighting { at, .. }) in turn.view.own.iter().enumerate() {
        if let Some(foe) = nearest_foe(turn.view, at) {
            orders.shell(sprite, foe.at);
        }
        orders.shell(sprite, GOAL);
        orders.send(sprite, dodge(turn.view, at).unwrap_or(POST));
    }
}

fn aggressive_pack(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    let view = turn.view;
    if turn.number < 170 {
        return (0..TEAM).for_each(|sprite| orders.send(sprite, Point::new(300.0, 300.0)));
    }
    let leader = least(&view.own, |sprite| -sprite.energy);
    let prey = leader.and_then(|leader| nearest_foe(view, leader.at));
    for (sprite, own) in view.own.iter().enumerate() {
        orders.send(sprite, prey.map_or(POST, |prey| close_in(own.at, prey.at)));
        match prey {
            Some(prey) => orders.shell(sprite, prey.at),
            None if turn.number.is_multiple_of(5) => orders.shell(sprite, GOAL),
            None => {}
        }
    }
    for (sprite, own) in view.own.iter().enumerate() {
        if let Some(away) = dodge(view, own.at) {
            orders.send(sprite, away);
        }
    }
}

fn mixed(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    let view = turn.view;
    let aims = [raid(orders, view, 0), fight(orders, view, 1), guard(orders, view, 2)];
    for (sprite, aim) in aims.into_iter().enumerate() {
        orders.send(sprite, dodge(view, view.own[sprite].at).unwrap_or(aim));
    }
}

/// Like the next two, this gives the sprite's throw and returns where it wants to go.
fn raid(orders: &mut Orders, view: &View, sprite: usize) -> Point {
    let at = view.own[sprite].at;
    orders.shell(sprite, GOAL);
    nearest_foe(view, at).and_then(|foe| flee(at, foe.at)).unwrap_or(POST)
}

fn fight(orders: &mut Orders, view: &View, sprite: usize) -> Point {
    let Sighting { at, energy } = view.own[sprite];
    match nearest_foe(view, at) {
        None => {
            orders.shell(sprite, GOAL);
            POST
        }
        Some(foe) if energy >= foe.energy => {
            orders.shell(sprite, foe.at);
            close_in(at, foe.at)
        }
        Some(foe) => flee(at, foe.at).unwrap_or(at),
    }
}

fn guard(orders: &mut Orders, view: &View, sprite: usize) -> Point {
    let mut aim = Point::new(300.0, HOME.y);
    if let Some(foe) = nearest_foe(view, HOME) {
        orders.shell(sprite, foe.at);
        aim = (HOME + foe.at) * 0.5;
    }
    let Sighting { at, energy } = orders.own[sprite];
    if energy < THROW_COST { at } else { aim }
}

fn prescient_moron(orders: &mut Orders, turn: &mut Turn<'_, Torch>) {
    if !turn.number.is_multiple_of(20) {
        return;
    }
    for sprite in 0..TEAM {
        let Some(mut fork) = turn.fork() else { return };
        orders.action.commands().iter().for_each(|&command| fork.command(turn.seat, command));
        let at = orders.own[sprite].at;
        let mut best = (at, at.squared_distance(GOAL));
        for _ in 0..4 {
            let aim = Point::new(turn.rng.unit() as f32 * CORNER.x, turn.rng.unit() as f32 * CORNER.y);
            let left = foresee(fork.clone(), turn.seat, aim).own[sprite].at.squared_distance(GOAL);
            if left < best.1 {
                best = (aim, left);
            }
        }
        orders.send(sprite, best.0);
        orders.shell(sprite, GOAL);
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

/// The first item with the least measure.
#[inline]
fn least<T: Copy>(items: impl IntoIterator<Item = T>, measure: impl Fn(T) -> f32) -> Option<T> {
    let measured = items.into_iter().map(|item| (item, measure(item)));
    measured.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(item, _)| item)
}

#[inline]
fn nearest_foe(view: &View, to: Point) -> Option<&Sighting> {
    least(view.foe.iter().filter(|foe| !foe.is_broken()), |foe| foe.at.squared_distance(to))
}

/// Where to run, if a bomb is going to land near.
#[inline]
fn dodge(view: &View, at: Point) -> Option<Point> {
    let target = *least(&view.targets, |target| target.squared_distance(at))?;
    let away = if at == target { Point::new(1.0, 0.0) } else { at - target };
    (target.squared_distance(at) <= 2.0 * BLAST_RADIUS * BLAST_RADIUS).then(|| at + away * 10.0)
}

/// Where to run, if the foe's bombs can reach.
#[inline]
fn flee(at: Point, foe: Point) -> Option<Point> {
    const REACH: f32 = RANGE + BLAST_RADIUS;
    (at.squared_distance(foe) <= REACH * REACH).then(|| at + (at - foe) * 10.0)
}

/// The nearest place from which the foe is just in range.
#[inline]
fn close_in(at: Point, foe: Point) -> Point {
    foe + (at - foe) * (1.0 / at.distance(foe).max(EPSILON)) * (RANGE - EPSILON)
}
