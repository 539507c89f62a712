//! What the coach says of a match.

use tiltyard_core::{AnyGame, AnyTable, Erased, Game, Inquiry, Table};
use tiltyard_pacman::Pacman;

use crate::{GHOSTS, PACMAN, options};

#[test]
fn each_lost_life_is_a_moment_and_the_better_step_would_have_saved_it() {
    let (options, bots, mut tried) = (options(&[]), ["nearest", "hunter"], 0);
    for seed in 0..5 {
        let start = || Table::<Pacman>::of_stock(&options, &bots, seed.into()).unwrap();
        let mut table = start();
        let scores = table.play_out().scores;
        let inquiry = Inquiry { moments: 100, ..Inquiry::of([PACMAN, GHOSTS]) };
        let reviews = Erased::<Pacman>::GAME.review(&table.replay(&options, &bots), inquiry).unwrap();
        let costs =
            [PACMAN, GHOSTS].map(|seat| reviews[seat].moments.iter().map(|one| one.cost as i64).sum::<i64>());
        assert_eq!(costs, [scores[GHOSTS].stats["captures"], scores[PACMAN].stats["dots"]]);

        for moment in &reviews[PACMAN].moments {
            assert!(!moment.words.contains("a ghost"), "{moment:?}");
            let Some(better) = &moment.better else { continue };
            let mut table = start();
            (0..moment.when.turn).for_each(|_| assert!(table.play_step()));
            let lives = table.game().view(PACMAN).lives;
            if !table.game().view(PACMAN).ghosts_rest {
                table.consult_stock(GHOSTS);
            }
            table.answer(PACMAN, &format!("{better:?}")).unwrap();
            table.advance();
            assert_eq!(table.game().view(PACMAN).lives, lives);
            tried += 1;
        }
    }
    assert!(tried > 0);
}
