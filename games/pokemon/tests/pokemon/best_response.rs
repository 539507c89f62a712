//! The most that any bot can score against a known strategy.
//!
//! It shares nothing with the solver: it follows the real rules through every battle that can arise,
//! with no rounding of HP, no mirror, no matrix and no bound but that a chance is at most 1.

use std::collections::HashMap;

use tiltyard_pokemon::{Action, Battle, Options};

pub type Mix = Vec<(Action, f64)>;

type State = [(Option<usize>, u8, [(u32, [u8; 4]); 3]); 2];

/// The best chance of beating a strategy that sits in this seat.
pub fn best_chance(options: Options, seat: usize, strategy: impl Fn(&Battle) -> Mix) -> f64 {
    chance(&Battle::new(options), seat, &strategy, &mut HashMap::new())
}

fn chance(
    battle: &Battle,
    seat: usize,
    strategy: &dyn Fn(&Battle) -> Mix,
    known: &mut HashMap<State, f64>,
) -> f64 {
    if let Some(loser) = battle.loser() {
        return f64::from(loser == seat);
    }
    let state = battle
        .teams
        .map(|team| (team.active, team.changes_left, team.pokemon.map(|member| (member.hp, member.uses))));
    if let Some(&chance) = known.get(&state) {
        return chance;
    }
    let mix = strategy(battle);
    assert!((mix.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9, "{mix:?}");
    assert!(mix.iter().all(|&(action, _)| battle.teams[seat].legal().any(|legal| legal == action)));
    let mut best = 0.0;
    for answer in battle.teams[1 - seat].legal() {
        let mut total = 0.0;
        for &(action, share) in &mix {
            for lucky in [0, 1] {
                let mut next = *battle;
                next.play(if seat == 0 { [action, answer] } else { [answer, action] }, lucky, |_| {});
                total += share / 2.0 * chance(&next, seat, strategy, known);
            }
        }
        best = total.max(best);
        if best >= 1.0 {
            break;
        }
    }
    known.insert(state, best);
    best
}
