//! The stock bots.

use tiltyard_ai::matrix::draw;
use tiltyard_core::{Bot, Stock, Turn};

use crate::champion::{self, Champion};
use crate::solver::Round;
use crate::species::{SPECIES, Species};
use crate::{Action, Pokemon};

pub const STOCK: &[Stock<Pokemon>] = &[
    Stock::new("random", "plays any legal action", |_, _| {
        Box::new(|turn: Turn<'_, Pokemon>| *turn.rng.pick(turn.legal))
    }),
    Stock::new("stupid", "always uses move 1", |_, _| after_any_pick(|legal, _, _| legal[0])),
    Stock::new("strongest", "uses the attack that does most damage now", |_, _| after_any_pick(strongest)),
    Stock::new("counter", "changes to what the rival is weak to, then attacks its hardest", |_, _| {
        after_any_pick(counter)
    }),
    tiltyard_ai::mcts::stock(),
    Stock::new("nash", "plays the exact equilibrium, which no bot beats in the long run", |_, _| {
        Box::new(nash)
    }),
    Stock::new("champion", "is as safe as nash, and punishes the rival's habits", |params, _| {
        Box::new(Champion::new(params))
    })
    .params(champion::PARAMS),
];

fn nash(turn: Turn<'_, Pokemon>) -> Action {
    let round = Round::of(turn.view);
    round.own[draw(&round.matrix().solve().rows, turn.rng)]
}

/// A bot that picks its first Pokémon at random, and then follows a rule.
fn after_any_pick(
    rule: fn(legal: &[Action], own: &Species, rival: &Species) -> Action,
) -> Box<dyn Bot<Pokemon>> {
    Box::new(move |turn: Turn<'_, Pokemon>| match turn.view.you.active.zip(turn.view.rival.active) {
        Some((own, rival)) => rule(turn.legal, &SPECIES[own], &SPECIES[rival]),
        None => *turn.rng.pick(turn.legal),
    })
}

pub fn strongest(legal: &[Action], own: &Species, rival: &Species) -> Action {
    let damage = |&action: &Action| own.attack_of(action).map(|attack| own.damage(attack, rival, false));
    legal.iter().copied().max_by_key(damage).expect("one can always struggle")
}

pub fn counter(legal: &[Action], own: &Species, rival: &Species) -> Action {
    let counters =
        |action: &Action| matches!(*action, Action::Change(to) if SPECIES[to].element == rival.weak_to);
    legal.iter().copied().find(counters).unwrap_or_else(|| strongest(legal, own, rival))
}
