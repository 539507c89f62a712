//! The rules of a battle.

use serde_json::{json, to_value};
use tiltyard_core::{AnyTable, Game, Next, Outcome, Table};
use tiltyard_pokemon::{Action, Battle, Options, Pokemon, Team};

use crate::{after, legal, options, play, teams};

const FULL: [u32; 3] = [128, 123, 127];

/// By attacker and move: the damage to each target, not defending and defending.
const DAMAGE: [[[[u32; 2]; 3]; 3]; 3] = [
    [[[40, 21], [43, 22], [34, 18]], [[38, 20], [41, 21], [64, 34]], [[81, 41], [87, 44], [134, 68]]],
    [[[42, 22], [45, 23], [35, 18]], [[80, 42], [43, 22], [33, 17]], [[168, 86], [90, 46], [70, 36]]],
    [[[40, 21], [43, 22], [33, 17]], [[38, 20], [82, 42], [32, 17]], [[80, 41], [172, 88], [67, 34]]],
];

fn hp(team: Team) -> [u32; 3] {
    team.pokemon.map(|member| member.hp)
}

#[test]
fn the_setup_and_the_hits_follow_the_damage_table() {
    let setup = to_value(after("").setup(0)).unwrap();
    for (attacker, moves) in DAMAGE.iter().enumerate() {
        for (action, targets) in ["move-1", "move-2", "move-3"].iter().zip(moves) {
            for (target, &[open, defended]) in targets.iter().enumerate() {
                let change = format!("change-{}", (target + 1) % 3);
                for (table, reply, damage) in
                    [("damage", &*change, open), ("damage_defended", "move-4", defended)]
                {
                    assert_eq!(setup[table][attacker][target][action], damage);
                    let [_, hit] = teams(&after(&format!("pick-{attacker} pick-{target}, {action} {reply}")));
                    assert_eq!(hp(hit)[target], FULL[target].saturating_sub(damage));
                }
            }
        }
    }
}

#[test]
fn the_first_pick_is_no_change() {
    assert_eq!(legal(&after(""), 0), ["pick-0", "pick-1", "pick-2"]);
    let game = after("pick-2 pick-1");
    assert_eq!(teams(&game).map(|team| (team.active, team.changes_left)), [(Some(2), 3), (Some(1), 3)]);
    assert_eq!(legal(&game, 1), ["move-1", "move-2", "move-3", "move-4", "change-0", "change-2"]);
}

#[test]
fn a_round_without_attacks_still_spends_its_uses() {
    let game = after("pick-0 pick-0, move-4 move-4, change-1 change-2, move-4 change-1");
    let [red, blue] = teams(&game);
    assert_eq!([hp(red), hp(blue)], [FULL; 2]);
    assert_eq!(red.pokemon.map(|member| member.uses[3]), [0, 0, 1]);
    assert_eq!([red.changes_left, blue.changes_left], [2, 1]);
    assert!(!legal(&game, 0).contains(&"move-4".to_owned()));
}

#[test]
fn defend_lasts_one_round() {
    let [red, _] = teams(&after("pick-0 pick-1, move-4 move-1, move-1 move-1"));
    assert_eq!(hp(red)[0], 128 - 22 - 42);
}

#[test]
fn the_faster_strikes_first_and_the_fallen_does_not_strike() {
    for seed in 0..20 {
        let [red, blue] = teams(&play(&[], seed, "pick-0 pick-1, move-3 move-3"));
        assert_eq!([hp(red), hp(blue)], [[0, 123, 127], FULL]);
        assert_eq!([red.pokemon[0].uses[2], blue.pokemon[1].uses[2]], [1, 0]);
        // Squirtle is slower, so it is hit before it knocks Charmander out.
        let [red, blue] = teams(&play(&[], seed, "pick-1 pick-2, move-3 move-3"));
        assert_eq!([hp(red), hp(blue)], [[128, 0, 127], [128, 123, 57]]);
    }
}

#[test]
fn equal_speeds_toss_a_fair_coin_each_round() {
    let mut counts = [0; 4];
    for seed in 0..2000 {
        let first = |turns| to_value(play(&[], seed, turns).frame()).unwrap()["events"][0]["seat"] == 1;
        let tosses =
            ["pick-0 pick-0, move-1 move-1", "pick-0 pick-0, move-1 move-1, move-1 move-1"].map(first);
        counts[2 * usize::from(tosses[0]) + usize::from(tosses[1])] += 1;
    }
    assert!(counts.iter().all(|count| (440..560).contains(count)), "{counts:?}");
}

#[test]
fn the_outgoing_pokemon_takes_the_hit_and_keeps_its_state_on_the_bench() {
    let game = after("pick-1 pick-2, move-3 move-4, change-0 move-2, change-1 change-0");
    let [red, _] = teams(&game);
    assert_eq!((red.active, hp(red), red.changes_left), (Some(1), [128, 41, 127], 1));
    assert_eq!(legal(&game, 0), ["move-1", "move-2", "move-4", "change-0", "change-2"]);
}

#[test]
fn a_knock_out_cancels_a_change_and_brings_in_the_lowest_index_for_free() {
    let game = after("pick-1 pick-2, change-2 move-3");
    let [red, _] = teams(&game);
    assert_eq!((red.active, red.changes_left), (Some(0), 3));
    assert_eq!(game.view(1).rival.last, Some(Action::Change(2)));
    assert_eq!(legal(&game, 0), ["move-1", "move-2", "move-3", "move-4", "change-2"]);
}

#[test]
fn a_player_has_three_changes_unless_they_are_lowered() {
    let moves = ["move-1", "move-2", "move-3", "move-4"];
    assert_eq!(
        legal(&after("pick-0 pick-0, change-1 change-1, change-2 change-2, change-0 change-0"), 0),
        moves
    );
    assert_eq!(legal(&play(&["changes=1"], 0, "pick-0 pick-0, change-1 change-1"), 0), moves);
    assert_eq!(legal(&play(&["changes=0"], 0, "pick-0 pick-0"), 0), moves);
}

#[test]
fn a_player_with_no_conscious_pokemon_loses() {
    let almost = "pick-1 pick-0, move-3 move-1, change-2 move-1, move-3 move-1, change-0 move-1";
    assert_ne!(after(almost).next(), Next::Over);
    let game = after(&format!("{almost}, move-3 move-1"));
    assert_eq!(game.next(), Next::Over);
    assert_eq!(game.outcome(), Outcome::win(0, "blue has no Pokémon left"));
}

#[test]
fn a_fault_becomes_the_first_pokemon_or_the_first_attack_left() {
    assert_eq!(teams(&after("? pick-2, ? move-2")), teams(&after("pick-0 pick-2, move-1 move-2")));
    let last = |settings| teams(&play(settings, 0, "? ?, ? ?"))[0].last;
    assert_eq!(last(&["move1_uses=0"]), Some(Action::Move(1)));
    assert_eq!(last(&["move1_uses=0", "move2_uses=0", "move3_uses=0"]), Some(Action::Struggle));
}

#[test]
fn an_illegal_answer_is_told_what_is_legal() {
    let mut table = Table::<Pokemon>::new(&options(&[]), &["a", "b"], 0.into()).unwrap();
    for answer in [r#""move-1""#, r#""pick-3""#, r#""pick-01""#, "0"] {
        assert!(table.answer(0, answer).unwrap_err().contains(r#""pick-0", "pick-1", "pick-2""#));
    }
}

#[test]
fn a_pokemon_with_no_attack_left_may_struggle_without_end() {
    let lowered = ["move1_uses=0", "move2_uses=0", "changes=0"];
    assert_eq!(legal(&play(&lowered, 0, "pick-2 pick-2"), 0), ["move-3", "move-4"]);
    let game = play(&lowered, 0, "pick-2 pick-2, move-3 move-3, struggle struggle, struggle struggle");
    assert_eq!(legal(&game, 0), ["struggle", "move-4"]);
    assert_eq!(hp(teams(&game)[0])[2], 127 - 67 - 2 * 20);
}

#[test]
fn a_battle_is_never_drawn_and_ends_within_its_bound() {
    let struggling = options(&["move1_uses=0", "move2_uses=0", "move3_uses=0"]);
    for (options, most) in [(options(&[]), Pokemon::INFO.length.most), (struggling, 1 + 46)] {
        for seed in 0..2000 {
            let mut table = Table::<Pokemon>::of_stock(&options, &["random"; 2], seed.into()).unwrap();
            assert_ne!(table.play_out().scores[0].score, 0.5);
            assert!(table.game().view(0).round <= most);
        }
    }
}

#[test]
fn limits_cannot_be_raised() {
    let raised = Options { uses: [35, 15, 2, 1], ..Options::default() };
    let error = Pokemon::new(&raised, &["a", "b"], 0.into()).unwrap_err();
    assert_eq!(error.0, "move3_uses is a whole number from 0 to 1, not 2");
}

#[test]
fn an_impossible_snapshot_is_refused() {
    let game = after("pick-0 pick-1");
    let restore = |battle: Battle| Pokemon::restore(&game.setup(0), &battle, 1.into());
    assert_eq!(teams(&restore(game.snapshot(0).unwrap()).unwrap()), teams(&game));
    for (path, value) in [
        ("/teams/0/active", json!(3)),
        ("/teams/0/active", json!(null)),
        ("/teams/0/pokemon/0/hp", json!(0)),
        ("/teams/1/pokemon/2/hp", json!(128)),
        ("/round", json!(0)),
    ] {
        let mut snapshot = to_value(game.snapshot(0)).unwrap();
        *snapshot.pointer_mut(path).unwrap() = value;
        assert!(restore(serde_json::from_value(snapshot).unwrap()).is_err(), "{path}");
    }
}
