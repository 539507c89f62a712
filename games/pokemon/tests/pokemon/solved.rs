//! The solver, and the two bots that rest on it.

use std::thread;

use tiltyard_core::{AnyTable, Game, Table};
use tiltyard_pokemon::solver::{appraise, strategy};
use tiltyard_pokemon::{Action, Battle, Pokemon};

use crate::best_response::{Mix, best_chance};
use crate::{after, options, play};

fn battle(game: &Pokemon) -> Battle {
    game.snapshot(0).unwrap()
}

/// Red's chance by both first picks, to six places.
fn opening(settings: &[&str]) -> [String; 3] {
    [0, 1, 2].map(|red| {
        let value = |blue| {
            let battle = battle(&play(settings, 0, &format!("pick-{red} pick-{blue}")));
            format!("{:.6}", appraise(&battle, 0).unwrap().value)
        };
        [0, 1, 2].map(value).join(" ")
    })
}

fn table(settings: &[&str], bots: [&str; 2], seed: u32) -> Table<Pokemon> {
    Table::of_stock(&options(settings), &bots, u64::from(seed).into()).unwrap()
}

#[test]
fn the_opening_matches_the_reference() {
    assert_eq!(
        opening(&[]),
        ["0.500000 0.050000 0.887097", "0.950000 0.500000 0.166667", "0.112903 0.833333 0.500000"]
    );
    assert_eq!(
        opening(&["changes=1"]),
        ["0.500000 0.125000 1.000000", "0.875000 0.500000 0.125000", "0.000000 0.875000 0.500000"]
    );
    let picks = strategy(&battle(&after("")), 1).unwrap();
    let shares: Vec<_> = picks.iter().map(|(pick, share)| format!("{pick:?} {share:.4}")).collect();
    assert_eq!(shares, ["Pick(0) 0.2848", "Pick(1) 0.3307", "Pick(2) 0.3845"]);
}

#[test]
fn a_best_response_gains_nothing_against_nash() {
    for (settings, seat) in [
        (&["changes=1"][..], 0),
        (&["changes=0", "move3_uses=0", "move4_uses=0"], 1),
        (&["changes=1", "move1_uses=0"], 1),
        (&["changes=1", "move2_uses=0", "move4_uses=0"], 0),
        (&["changes=1", "move1_uses=0", "move2_uses=0"], 1),
    ] {
        let gain = best_chance(options(settings), seat, |battle| strategy(battle, seat).unwrap()) - 0.5;
        assert!(gain.abs() < 1e-9, "it gains {gain} with {settings:?}");
    }
}

#[test]
fn the_same_best_response_gains_the_reference_third_against_the_hardest_attack() {
    let setup = serde_json::to_value(after("").setup(0)).unwrap();
    let strongest = |battle: &Battle| -> Mix {
        let [own, rival] = battle.teams;
        let Some((active, target)) = own.active.zip(rival.active) else {
            return own.legal().map(|pick| (pick, 1.0 / 3.0)).collect();
        };
        let damage = |&action: &Action| setup["damage"][active][target][String::from(action)].as_u64();
        vec![(own.legal().max_by_key(damage).unwrap(), 1.0)]
    };
    let gain = best_chance(options(&[]), 0, strongest) - 0.5;
    assert!((gain - 1.0 / 3.0).abs() < 1e-9, "{gain}");
}

#[test]
fn nash_draws_its_actions_from_the_strategy() {
    // For each action: how much more often than its share it was played, and the variance of that.
    let mut surplus = std::collections::BTreeMap::<Action, (f64, f64)>::new();
    for seed in 0..1000 {
        let mut table = table(&["changes=1"], ["counter", "nash"], seed);
        while let Some(mix) = strategy(&battle(table.game()), 1) {
            table.play_step();
            let played = table.game().view(1).you.last.unwrap();
            assert!(mix.iter().any(|&(action, _)| action == played));
            for (action, share) in mix {
                let (sum, variance) = surplus.entry(action).or_default();
                *sum += f64::from(action == played) - share;
                *variance += share * (1.0 - share);
            }
        }
    }
    assert!(surplus.values().all(|(sum, variance)| sum * sum <= 16.0 * variance + 1e-9), "{surplus:?}");
}

#[test]
fn an_appraisal_shows_what_each_action_gives_away() {
    // Both Charmanders have 78 HP, which only Flamethrower takes at once. Nobody else is left.
    let mut battle = battle(&play(&["move4_uses=0"], 0, "pick-1 pick-1, move-1 move-1"));
    for team in &mut battle.teams {
        (team.pokemon[0].hp, team.pokemon[2].hp) = (0, 0);
    }
    let rows = |battle: &Battle, seat| {
        let appraisal = appraise(battle, seat).unwrap();
        let rows = appraisal.actions.iter();
        let rows =
            rows.map(|row| format!("{} {:.2} {:.2}", String::from(row.action), row.value, row.at_worst));
        format!("{:.2}: {}", appraisal.value, rows.collect::<Vec<_>>().join(", "))
    };
    assert_eq!(rows(&battle, 0), "0.50: move-1 0.00 0.00, move-2 0.00 0.00, move-3 0.50 0.50");
    battle.teams[0].pokemon[1].uses[2] = 0;
    assert_eq!(rows(&battle, 0), "0.00: move-1 0.00 0.00, move-2 0.00 0.00");
    assert_eq!(rows(&battle, 1), "1.00: move-1 0.50 0.50, move-2 0.50 0.50, move-3 1.00 1.00");
}

#[test]
fn only_a_battle_that_can_go_on_is_appraised() {
    let sound = battle(&after("pick-0 pick-0"));
    let edits: [fn(&mut Battle); 4] = [
        |battle| battle.teams[0].changes_left = 4,
        |battle| battle.teams[0].pokemon[1].hp = 300,
        |battle| battle.teams[1].active = Some(3),
        |battle| {
            battle.teams[1].active = None;
            battle.teams[1].pokemon.iter_mut().for_each(|member| member.hp = 0);
        },
    ];
    for edit in edits {
        let mut battle = sound;
        edit(&mut battle);
        assert_eq!(appraise(&battle, 0), None);
    }
    assert_eq!(strategy(&sound, 2), None);
}

#[test]
fn the_champion_wins_more_than_nash_against_habits() {
    for rival in ["strongest", "counter"] {
        let wins =
            |bot| (0..200).map(|seed| table(&[], [bot, rival], seed).play_out().scores[0].score).sum::<f64>();
        let (champion, nash) = (wins("champion"), wins("nash"));
        assert!(champion > nash, "{champion} wins to {nash} against {rival}");
    }
}

#[test]
fn threads_that_share_the_cache_play_the_same_battles() {
    let courses = || {
        let course = |seed| {
            let mut table = table(&["changes=2", "move4_uses=0"], ["champion", "nash"], seed);
            table.play_out();
            table.fingerprint()
        };
        (0..10).map(course).collect::<Vec<_>>()
    };
    let together =
        thread::scope(|scope| [(); 3].map(|()| scope.spawn(courses)).map(|thread| thread.join().unwrap()));
    assert_eq!(together, [(); 3].map(|()| courses()));
}

#[test]
fn both_bots_act_legally_when_attacks_run_out() {
    for seed in 0..10 {
        let mut table = table(&["changes=1", "move1_uses=1", "move2_uses=1"], ["champion", "nash"], seed);
        loop {
            let before = battle(table.game());
            if !table.play_step() {
                break;
            }
            for (before, after) in before.teams.iter().zip(battle(table.game()).teams) {
                assert!(before.legal().any(|action| Some(action) == after.last));
            }
        }
    }
}
