//! `stock:champion`. Its strength is for `benches/strength` to measure.

use tiltyard_checkers::champion::{Champion, Fate, Network, WIN, fate};
use tiltyard_checkers::{Checkers, Position, Rules};
use tiltyard_core::{AnyTable, Game, Rng};

use crate::bots::table;
use crate::{RULE_SETS, legal, plain, play, start};

/// Each legal move with its value, the best first.
fn values(champion: &mut Champion, game: &Checkers) -> Vec<(String, i32)> {
    let routes = legal(game);
    let values = champion.values(&game.view(0), &routes);
    let mut values: Vec<_> = routes.iter().map(ToString::to_string).zip(values).collect();
    values.sort_by_key(|&(_, value)| -value);
    values
}

fn champion(rules: Rules) -> Champion<'static> {
    Champion::new(rules, Network::fitted(), 20_000)
}

#[test]
fn the_tables_agree_with_plain_search() {
    let mut rng = Rng::new(1.into());
    let small = [["p", "p"], ["K", "p"], ["pp", "K"], ["p", "pK"], ["KK", "p"], ["K", "KK"], ["pp", "p"]];
    // The benchmark tries every table. These few are quick to make.
    for (rules, large) in [(Rules::Standard, ["KK", "pK"]), (Rules::Ece141, ["KK", "KK"])] {
        for ending in [&small[..], &[large]].concat().repeat(40) {
            let position = plain::scatter(ending, &mut rng);
            assert!(plain::agrees(rules, &position, 7), "{position} under {rules:?}");
        }
    }
}

#[test]
fn the_tables_leave_out_larger_and_odd_positions() {
    for fen in ["B:WK31,K32:BK1,K2,3", "B:WK32:BK1-4", "B:WK20:B30", "B:W:BK1"] {
        assert_eq!(fate(Rules::Standard, &fen.parse().unwrap()), None, "{fen}");
    }
}

#[test]
fn it_wins_an_ending_in_just_the_tables_plies() {
    let fen = "B:WK32:B1,2";
    for (rules, setting) in [Rules::Standard, Rules::Ece141].into_iter().zip(RULE_SETS) {
        let Some(Fate::Win(plies)) = fate(rules, &fen.parse().unwrap()) else { panic!("two beat one") };
        let mut table = table(&[setting, &format!("fen={fen}")], ["champion,level=5"; 2], 1);
        assert_eq!(table.play_out().scores[0].score, 1.0);
        assert_eq!(table.turns(0) + table.turns(1), u32::from(plies));
    }
}

#[test]
fn a_middling_level_beats_alphabeta() {
    for rules in RULE_SETS {
        let bots = ["champion,nodes=3000", "alphabeta,depth=2"];
        let game = |seed| table(&[rules, "opening=ballot"], bots, seed).play_out().scores[0].score;
        assert!((0..4).map(game).sum::<f64>() >= 3.5, "{rules}");
    }
}

#[test]
fn a_seed_repeats_a_match_and_nodes_outrank_a_level() {
    let [first, again, other] = ["nodes=2000", "nodes=2000,level=1", "nodes=3000"].map(|effort| {
        let mut table = table(&[], [&format!("champion,{effort}"), "greedy"], 1);
        table.play_out();
        table.fingerprint()
    });
    assert!(first == again && first != other);
}

#[test]
fn it_moves_legally_with_one_node_and_on_odd_boards() {
    for rules in RULE_SETS {
        for fen in ["B:WK18-32:BK1-15", "B:W2,K20:B30,K5", "B:W6,7,8,14,15,16,22,23,24,K32:BK2,K4"] {
            let mut table =
                table(&[rules, &format!("fen={fen}")], ["champion,nodes=1", "champion,nodes=300"], 1);
            for _ in 0..10 {
                let (before, routes) = (*table.game().position(), legal(table.game()));
                if table.play_step() {
                    assert!(routes.iter().any(|&route| before.after(route) == *table.game().position()));
                }
            }
        }
    }
}

#[test]
fn the_evaluation_sees_both_colours_alike() {
    let inputs = |fen: &str| {
        let mut inputs: Vec<usize> = Network::inputs(&fen.parse::<Position>().unwrap()).collect();
        inputs.sort_unstable();
        inputs
    };
    assert_eq!(inputs("B:W20,K7:B1,K14"), inputs("W:W32,K19:B13,K26"));
    assert_ne!(inputs("B:W20,K7:B1,K14"), inputs("W:W20,K7:B1,K14"));
}

#[test]
fn values_single_out_a_two_for_one_shot() {
    // 16-19 forces 23x16, and then 12x19x28 takes two.
    let game = start(&["fen=B:W21,23,24,25,26,29-32:B1,2,3,7,10,11,12,15,16"]);
    let values = values(&mut champion(Rules::Standard), &game);
    assert!(values[0].0 == "16-19" && values[0].1 > 70, "{values:?}");
}

#[test]
fn values_count_the_plies_to_a_win() {
    // Gold has only 29-25, and is then taken.
    let values = values(&mut champion(Rules::Standard), &start(&["fen=B:W29:B1,2,3,18,21"]));
    assert_eq!(values[0].1, WIN - 3, "{values:?}");
}

#[test]
fn going_back_to_an_earlier_position_is_worth_a_draw() {
    for (rules, setting) in [Rules::Standard, Rules::Ece141].into_iter().zip(RULE_SETS) {
        let (mut game, mut champion) = (start(&[setting, "fen=W:WK32,29,30:BK1,2,3,4,8"]), champion(rules));
        for route in ["32-27", "1-5", "27-32"] {
            values(&mut champion, &game);
            play(&mut game, route);
        }
        let values = values(&mut champion, &game);
        assert!(values[0].1 > 100 && values.last() == Some(&("5-1".into(), 0)), "{values:?}");
    }
}
