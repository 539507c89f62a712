//! The handout's bosses, act by act.

use tiltyard_ai::profile::play_stock;
use tiltyard_boss::{Action, Boss};
use tiltyard_core::{AnyTable, Game, Seed, Table, Trial};

use crate::{BOSS, options};

/// The boss's x before each act, and its action, against a rocket that does nothing.
fn course(boss: &str, seed: u64) -> Vec<(i32, Action)> {
    let mut table = Table::<Boss>::of_stock(&options("league"), &["still", boss], Seed::from(seed)).unwrap();
    let mut xs = Vec::new();
    while table.next() != tiltyard_core::Next::Over {
        xs.push(table.game().view(BOSS).boss.x);
        table.consult_stock(BOSS);
        table.advance();
    }
    xs.into_iter().zip(serde_json::from_str::<Vec<Action>>(table.actions(BOSS).get()).unwrap()).collect()
}

#[test]
fn the_deterministic_boss_sweeps_and_keeps_time() {
    let course = course("deterministic", 1);
    let shots = (1..).zip(&course).filter(|(_, (_, action))| action.fire).map(|(act, _)| act);
    assert_eq!(shots.take(3).collect::<Vec<_>>(), [21, 41, 61]);
    assert_eq!(course[0].1.dx, 1);
    let turns = course.windows(2).filter(|pair| pair[0].1.dx != pair[1].1.dx).map(|pair| pair[1].0);
    assert_eq!(turns.take(2).collect::<Vec<_>>(), [395, 5]);
}

#[test]
fn the_constrained_boss_holds_each_heading_and_keeps_off_the_edges() {
    let mut shortest = usize::MAX;
    for seed in 0..20 {
        let course = course("constrained", seed);
        let holds: Vec<_> = course.chunk_by(|a, b| a.1.dx == b.1.dx).collect();
        assert_eq!(holds[0][0].1.dx, 0);
        shortest = holds[..holds.len() - 1].iter().map(|hold| hold.len()).fold(shortest, usize::min);
        assert!(course.iter().all(|(x, _)| (50 - 21..=350 + 21).contains(x)));
    }
    assert_eq!(shortest, 21);
}

#[test]
fn the_greedy_boss_lands_on_the_rocket_in_free_mode() {
    let mut table = Table::<Boss>::of_stock(&options("free"), &["still", "greedy"], Seed::from(1)).unwrap();
    table.play_step();
    let view = table.game().view(BOSS);
    assert_eq!((view.boss.x, view.boss.bullets.len()), (view.rocket.x, 1));
}

#[test]
fn a_replay_is_small_even_unpacked() {
    let trial = Trial { options: serde_json::json!({}), seed: Seed::from(1), rival: "random" };
    for boss in ["random", "evader"] {
        let replay = play_stock::<Boss>(boss, BOSS, &trial).unwrap();
        assert!(serde_json::to_vec(&replay).unwrap().len() < 200_000);
    }
}
