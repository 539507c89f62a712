//! `stock:champion` in whole matches. Its strength is measured by the `strength` benchmark.

use tiltyard_core::{AnyTable, Game, Kind, Seed, Table};
use tiltyard_torch::{Options, Torch};

use crate::{BLUE, RED, on_terrain, played};

const QUICK: &str = "champion,nodes=8";

#[test]
fn it_beats_the_examples_that_fight() {
    for (seed, (rival, seat)) in (0..).zip([("blitz", BLUE), ("aggressive-pack", RED), ("mixed", RED)]) {
        let mut bots = [rival; 2];
        bots[seat] = QUICK;
        assert_eq!(played(&Options::default(), bots, seed).outcome().scores[seat].score, 1.0, "{rival}");
    }
}

fn after(steps: usize, options: &Options, bots: [&str; 2], seed: u64) -> Table<Torch> {
    let mut table = Table::of_stock(options, &bots, Seed::from(seed)).unwrap();
    (0..2 * steps).for_each(|_| _ = table.play_step());
    table
}

#[test]
fn its_play_follows_from_its_seed_and_its_nodes() {
    let options = on_terrain("smooth.png");
    let course = |bot, seed| after(500, &options, [bot, "blitz"], seed).game().snapshot(BLUE);
    let usual = course(QUICK, 1);
    assert_eq!(usual, course(QUICK, 1));
    assert_ne!(usual, course(QUICK, 2));
    assert_ne!(usual, course("champion,nodes=4", 1));
}

#[test]
fn it_sets_out_with_the_least_or_the_most_of_every_parameter() {
    let params = Torch::STOCK.iter().find(|stock| stock.info.name == "champion").unwrap().info.params;
    let [least, most] = [0, 1].map(|end| {
        params.iter().fold("champion".to_owned(), |bot, param| {
            let Kind::Integer(least, most) = param.kind else { panic!("tune takes only whole numbers") };
            format!("{bot},{}={}", param.name, [least, most][end])
        })
    });
    let table = after(40, &on_terrain("extreme.png"), [&least, &most], 1);
    for seat in [BLUE, RED] {
        let own = table.game().view(seat).own;
        assert!((0..3).any(|sprite| own.get(sprite).at.x > 100.0), "{own:?}");
    }
}
