//! `stock:champion`, in a few worlds. Its strength is measured by `benches/strength`.

use serde_json::{Value, json};
use tiltyard_core::{AnyGame, AnyTable, Erased, Next, Table};
use tiltyard_critters::Critters;

use crate::{FIVE, Match, call, options, say, tally};

const SMALL: [&str; 3] = ["width=20", "height=20", "rounds=150"];

/// The champion in seat 0, against a species that stands still and answers each `fight` as given.
/// Gives the champion's character in each fight, and whether it won.
fn against(name: &str, attack: impl Fn(&Value) -> &str) -> Vec<(Value, bool)> {
    let mut table = Match::new(&options(&SMALL), &["champion", name], 0.into()).unwrap();
    table.seat_stock(0, &Erased::<Critters>::GAME.choose_stock("champion", &[]).unwrap()).unwrap();
    let mut fights = Vec::new();
    while let Next::Ask(_) | Next::Tell(_) = table.next() {
        let (seat, view) = call(&table);
        match view["call"].as_str().unwrap() {
            _ if seat == 0 => assert!(table.play_step()),
            "move" => say(&mut table, "center"),
            "look" => say(&mut table, "show"),
            "fight" => say(&mut table, attack(&view["opponent"])),
            _ => {
                fights.push((view["opponent"]["char"].clone(), view["won"] == false));
                table.advance();
            }
        }
    }
    fights
}

fn losses(fights: &[(Value, bool)]) -> usize {
    fights.iter().filter(|(_, won)| !won).count()
}

#[test]
fn it_routs_the_stock_species_and_repeats_from_the_seed() {
    let bots = [&["champion"], &FIVE[..]].concat();
    let play = |seed: u64| {
        let mut table = Match::of_stock(&options(&["rounds=300"]), &bots, seed.into()).unwrap();
        (table.play_out().scores[0].score, table.fingerprint())
    };
    let worlds = [0, 1, 2].map(play);
    assert!(worlds.iter().map(|world| world.0).sum::<f64>() >= 3.0 * 105.0, "{worlds:?}");
    assert_eq!(play(0), worlds[0]);
}

#[test]
fn it_learns_a_strangers_attack_and_sees_through_a_false_name() {
    for name in ["stranger", "Stone", "Chameleon"] {
        for attack in ["roar", "pounce", "scratch"] {
            let fights = against(name, |_| attack);
            assert!(
                fights.len() - losses(&fights) == 25 && losses(&fights) <= 4,
                "{name}, {attack}: {fights:?}"
            );
        }
    }
}

#[test]
fn its_disguise_fools_a_species_that_goes_by_looks() {
    let fights = against("stranger", |champion| match champion["char"].as_str().unwrap() {
        "S" | "T" => "pounce",
        "M" => "roar",
        "E" => "scratch",
        other => panic!("{other} is no disguise"),
    });
    assert!(fights.len() >= 25 && losses(&fights) <= 3, "{fights:?}");
}

#[test]
fn it_never_fights_its_own_kind_however_crowded() {
    for population in [1, 5, 9] {
        let settings = ["width=3", "height=3", "rounds=50", &format!("population={population}")];
        let mut table = Match::of_stock(&options(&settings), &["champion"], 0.into()).unwrap();
        table.play_out();
        assert_eq!(tally(&table), [[0, population]]);
    }
}

#[test]
fn it_hunts_on_after_a_rival_forfeits_in_mid_fight() {
    let mut table: Match =
        Table::of_stock(&options(&SMALL), &["champion", "mouse", "stone"], 0.into()).unwrap();
    while !matches!(call(&table), (1, view) if view["call"] == "fight" && view["opponent"]["species"] == json!(0))
    {
        table.play_step();
    }
    table.forfeit(tiltyard_core::Seats::one(1));
    table.play_out();
    assert_eq!(tally(&table)[2][1], 0);
    assert_eq!(tally(&table)[0][1], 25);
}
