//! What the coach says of a battle.

use tiltyard_core::{AnyGame, Erased, Inquiry, Review, Seed, Table};
use tiltyard_pokemon::Pokemon;

use crate::{options, planted};

fn review(bot: &str, settings: &[&str], seed: u64) -> Review {
    let (options, bots) = (options(settings), ["nash", bot]);
    let mut table = Table::<Pokemon>::of_stock(&options, &bots, seed.into()).unwrap();
    table.play_out();
    Erased::<Pokemon>::GAME.review(&table.replay(&options, &bots), Inquiry::of([1])).unwrap().remove(0)
}

#[test]
fn a_planted_blunder_is_the_only_moment_of_a_perfect_battle() {
    let blunders: Vec<_> =
        (0..600).filter_map(|seed| planted::plant(options(&["changes=1"]), Seed::from(seed))).collect();
    assert!(blunders.len() >= 10, "{}", blunders.len());
    assert!(blunders.iter().all(planted::Blunder::is_found));
}

#[test]
fn a_bot_that_keeps_to_a_rule_is_told_how_badly_that_can_be_beaten() {
    let exploitability =
        |bot| review(bot, &["changes=1"], 1).facts.into_iter().find(|fact| fact.name == "exploitability");
    let fact = exploitability("stupid").unwrap();
    assert_eq!(fact.value, 0.5);
    assert!(fact.words.contains("use the first move") && fact.words.ends_with("at least 100%."), "{fact:?}");
    assert!(exploitability("random").is_none());
}

#[test]
fn it_says_when_its_figures_are_estimates() {
    let is_hedged = |uses| review("stupid", &["changes=0", uses], 1).facts[0].words.contains("estimates");
    assert_eq!(["move2_uses=0", "move2_uses=2", "move2_uses=15"].map(is_hedged), [false, true, false]);
}
