//! The champion, on a few seeds. The `strength` benchmark measures it properly.

use tiltyard_boss::Boss;
use tiltyard_core::{AnyTable, Seed, Table};

use crate::{BOSS, ROCKET, options};

fn table(mode: &str, bots: [&str; 2], seed: u64) -> Table<Boss> {
    Table::of_stock(&options(mode), &bots, Seed::from(seed)).unwrap()
}

#[test]
fn as_rocket_it_destroys_every_stock_boss_unharmed() {
    for boss in ["deterministic", "greedy", "random", "constrained", "evader"] {
        assert_eq!(table("league", ["champion", boss], 1).play_out().scores[ROCKET].score, 1.0, "{boss}");
    }
}

#[test]
fn as_boss_it_does_better_than_the_evader() {
    for rocket in ["still", "chaser", "dodger"] {
        let score = |boss| table("league", [rocket, boss], 1).play_out().scores[BOSS].score;
        let [champion, evader] = ["champion", "evader"].map(score);
        assert!(champion > evader, "{champion} and {evader} against {rocket}");
    }
}

#[test]
fn it_wins_in_free_mode_too() {
    assert!(table("free", ["champion", "greedy"], 1).play_out().scores[ROCKET].score > 0.5);
    assert!(table("free", ["chaser", "champion"], 1).play_out().scores[BOSS].score > 0.5);
}

#[test]
fn its_play_depends_only_on_the_seed_and_its_nodes() {
    let course = |rocket| {
        let mut table = table("league", [rocket, "champion,nodes=1"], 1);
        assert!((0..100).all(|_| table.play_step()));
        table.fingerprint()
    };
    assert_eq!(course("champion"), course("champion,nodes=6"));
    assert_ne!(course("champion"), course("champion,nodes=1"));
}
