//! The stock bots, beyond the course's recorded games.

use tiltyard_core::{AnyTable, Game, Next, Replay, SeatRecord, Seed, Table};
use tiltyard_torch::{Agent, Options, Torch};

use crate::{BLUE, RED, on_terrain, played};

/// A stock bot sends fewer commands than its agent gives, and none that it leaves out may matter.
#[test]
fn agents_play_alike_as_stock_bots_and_straight_into_the_game() {
    let agents = [
        (Agent::SittingDuck, "sitting-duck"),
        (Agent::Blitz, "blitz"),
        (Agent::AggressivePack, "aggressive-pack"),
        (Agent::Mixed, "mixed"),
    ];
    for (seed, (blue, red)) in (0..).zip(agents.iter().flat_map(|blue| agents.map(|red| (blue, red)))) {
        let mut table =
            Table::<Torch>::of_stock(&Options::default(), &[blue.1, red.1], Seed::from(seed)).unwrap();
        let (mut game, mut turn) = (table.game().clone(), 0);
        while game.next() != Next::Over {
            game.consult(BLUE, blue.0, turn);
            game.consult(RED, red.0, turn);
            game.end_step();
            turn += 1;
            assert!(table.play_step() && table.play_step());
            assert_eq!(game.snapshot(BLUE), table.game().snapshot(BLUE));
        }
    }
}

#[test]
fn the_prescient_moron_finds_the_flag_from_either_side() {
    for (bots, reason) in [
        (["prescient-moron", "idle"], "red's flag was destroyed"),
        (["idle", "prescient-moron"], "blue's flag was destroyed"),
    ] {
        assert_eq!(played(&Options::default(), bots, 1).outcome().reason, reason);
    }
}

#[test]
fn the_busiest_matches_that_run_to_the_limit_fit_in_a_megabyte() {
    for bot in ["aggressive-pack", "mixed"] {
        let (options, seed) = (on_terrain("smooth.png"), 1);
        let table = played(&options, [bot; 2], seed);
        assert_eq!(table.outcome().reason, "time ran out");
        let seats =
            [BLUE, RED].map(|seat| SeatRecord { actions: table.actions(seat), ..SeatRecord::new(bot) });
        let replay = Replay::new(&Torch::INFO, serde_json::json!(options), Seed::from(seed), seats.into());
        let bytes = replay.encode().len();
        assert!(bytes < 1_000_000, "{bot}: {bytes}");
    }
}
