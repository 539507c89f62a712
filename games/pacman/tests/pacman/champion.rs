//! The champion, on a few seeds. The `strength` benchmark measures it properly.

use tiltyard_core::{AnyTable, Game, Score, Seed, Table};
use tiltyard_pacman::{Options, Pacman};

use crate::{PACMAN, in_maze, options};

fn table(options: &Options, bots: [&str; 2], seed: u64) -> Table<Pacman> {
    Table::of_stock(options, &bots, Seed::from(seed)).unwrap()
}

/// How PacMan does.
fn play(options: &Options, bots: [&str; 2], seed: u64) -> Score {
    table(options, bots, seed).play_out().scores.swap_remove(PACMAN)
}

#[test]
fn as_pacman_it_clears_the_board() {
    for (seed, ghosts) in (0..).zip(["classic", "hunter", "hunter", "coin"]) {
        assert_eq!(play(&Options::default(), ["champion", ghosts], seed).score, 1.0, "{ghosts}");
    }
}

#[test]
fn as_ghosts_it_takes_every_life_before_half_the_dots_are_gone() {
    for seed in 0..3 {
        let pacman = play(&Options::default(), ["cautious", "champion"], seed);
        assert!(pacman.stats["lives"] == 0 && pacman.score < 0.5, "{pacman:?}");
    }
}

#[test]
fn ghosts_that_start_together_split_up_to_close_a_ring() {
    // The only dot is behind the ghosts. Hunters trail PacMan round the ring, and he gets to it.
    let ring =
        in_maze("#########\n#P------#\n#-#####-#\n#-#####-#\n#------G#\n#######-#\n#######.#\n#########")
            .unwrap();
    let pacman = play(&ring, ["champion", "champion"], 1);
    assert!(pacman.stats["lives"] == 0, "{pacman:?}");
    assert_eq!(play(&ring, ["champion", "hunter"], 1).score, 1.0);
}

#[test]
fn one_ghost_does_better_than_its_stock_rule() {
    let captures = |ghost| -> i64 {
        (0..3)
            .map(|seed| 3 - play(&options(&["ghost=orange"]), ["cautious", ghost], seed).stats["lives"])
            .sum()
    };
    assert!(captures("champion,nodes=80") > captures("orange"));
}

#[test]
fn it_plays_in_the_largest_maze() {
    let open = in_maze(format!("{}\n", ".".repeat(64)).repeat(64)).unwrap();
    let mut table = table(&open, ["champion,nodes=1"; 2], 1);
    assert!((0..5).all(|_| table.play_step()));
    assert!(table.game().view(PACMAN).dots <= table.game().setup(PACMAN).board.dot_count() - 4);
}

#[test]
fn its_play_depends_only_on_the_seed_and_its_nodes() {
    let course = |bots| {
        let mut table = table(&Options::default(), bots, 1);
        assert!((0..30).all(|_| table.play_step()));
        table.fingerprint()
    };
    let usual = course(["champion"; 2]);
    assert_eq!(usual, course(["champion,nodes=400"; 2]));
    assert_ne!(usual, course(["champion,nodes=1", "champion"]));
    assert_ne!(usual, course(["champion", "champion,nodes=1"]));
}
