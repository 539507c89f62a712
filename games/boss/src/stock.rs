//! The stock bots.

use tiltyard_ai::behaviour::{Choices, Timer};
use tiltyard_core::{Bot, Seat, Stock, Turn};

use crate::ship::in_world;
use crate::{Action, BOSS, Boss, Bullet, Mode, ROCKET, Spec, View, WIDTH, champion};

pub const STOCK: &[Stock<Boss>] = &[
    Stock::new("still", "never moves, and fires whenever it can", |_, _| {
        Box::new(|_: Turn<'_, Boss>| Action { dx: 0, fire: true })
    })
    .role("rocket"),
    Stock::new("chaser", "steps towards the boss, and fires whenever it can", |_, _| Box::new(pursue))
        .role("rocket"),
    Stock::new("dodger", "chases the boss, but steps out of the way of bullets", |_, _| Box::new(dodger))
        .role("rocket"),
    Stock::new("random", "takes any step, and fires half the time", |_, _| Box::new(random_rocket))
        .role("rocket"),
    Stock::new("deterministic", "sweeps from side to side, and fires every 20 acts", |_, _| deterministic())
        .role("boss"),
    Stock::new("greedy", "goes straight for the rocket, and fires whenever it can", |_, _| Box::new(pursue))
        .role("boss"),
    Stock::new("random", "steps left or right and fires, each on the toss of a coin", |_, _| {
        Box::new(random_boss)
    })
    .role("boss"),
    Stock::new("constrained", "holds a random heading for a while, and keeps off the edges", |_, _| {
        constrained()
    })
    .role("boss"),
    Stock::new("evader", "chases the rocket, dodges bullets, and fires when it is near", |_, _| {
        Box::new(evader)
    })
    .role("boss"),
    champion::STOCK,
];

/// How far the rival is to the right.
fn gap(view: &View, seat: Seat) -> i32 {
    view.rival(seat).x - view.ship(seat).x
}

/// Asks for the whole way, and leaves it to the rules to shorten the step.
fn pursue(turn: Turn<'_, Boss>) -> Action {
    Action { dx: gap(turn.view, turn.seat), fire: true }
}

fn random_rocket(turn: Turn<'_, Boss>) -> Action {
    Action { dx: Choices::of([-4, -3, -2, -1, 0, 1, 2, 3, 4]).any(turn.rng), fire: turn.rng.coin() }
}

fn random_boss(turn: Turn<'_, Boss>) -> Action {
    Action { dx: Choices::of([-2, 2]).any(turn.rng), fire: turn.rng.coin() }
}

fn deterministic() -> Box<dyn Bot<Boss>> {
    let (mut heading, mut reload) = (1, Timer::new(20));
    Box::new(move |turn: Turn<'_, Boss>| {
        let fire = reload.is_due();
        if fire {
            reload.restart();
        }
        reload.tick();
        let x = turn.view.boss.x;
        heading = Choices::of([heading, -heading]).prefer(|dx| (5..=WIDTH - 5).contains(&(x + dx))).first();
        Action { dx: heading, fire }
    })
}

fn constrained() -> Box<dyn Bot<Boss>> {
    let (mut heading, mut hold) = (0, Timer::new(21));
    Box::new(move |turn: Turn<'_, Boss>| {
        // One draw serves both the shot and the heading.
        let draw = turn.rng.below(20);
        let action = Action { dx: heading, fire: draw == 9 };
        hold.tick();
        let wanted = match (turn.view.boss.x + heading, draw) {
            (351.., _) => Some(-1),
            (..50, _) => Some(1),
            (_, ..=4) => Some(-1),
            (_, 15..) => Some(1),
            _ => None,
        };
        if let Some(wanted) = wanted.filter(|_| hold.is_due()) {
            heading = wanted;
            hold.restart();
        }
        action
    })
}

fn dodger(turn: Turn<'_, Boss>) -> Action {
    Action { dx: dodge(turn.view, ROCKET), fire: true }
}

fn evader(turn: Turn<'_, Boss>) -> Action {
    Action { dx: dodge(turn.view, BOSS), fire: gap(turn.view, BOSS).abs() <= 40 }
}

/// The safest of a step towards the rival, full left and full right. Sooner hits count for more.
fn dodge(view: &View, seat: Seat) -> i32 {
    const AHEAD: i32 = 25;
    // Even in free mode: a full step there would only ever land on an edge.
    let specs = Spec::both(Mode::League);
    let (spec, x, bullet_dy) = (&specs[seat], view.ship(seat).x, specs[1 - seat].bullet_dy);
    let first_hit = |dx: i32, bullet: &Bullet| {
        // A full step is repeated; a shorter one arrives, and is taken once.
        let x_after = |acts| in_world(x + if dx.abs() == spec.max_step { dx * acts } else { dx });
        // No bullet hits before it has come level with the ship.
        let soonest = ((spec.y - bullet.y).abs() - spec.hit_y) / bullet_dy.abs();
        (soonest.max(1)..=AHEAD)
            .find(|&acts| spec.is_hit(x_after(acts), Bullet { y: bullet.y + bullet_dy * acts, ..*bullet }))
    };
    let danger = |dx| -> i32 {
        let hits = view.rival(seat).bullets.iter().filter_map(|bullet| first_hit(dx, bullet));
        hits.map(|acts| AHEAD + 1 - acts).sum()
    };
    Choices::of([spec.step(gap(view, seat)), -spec.max_step, spec.max_step]).best(danger).first()
}
