use super::{STALLS, interrupt};
use crate::yard::{RANDOM_PY, Yard, assert_contains, column};

#[test]
fn each_verdict_is_said_of_the_first_bot_whatever_the_jobs() {
    let yard = Yard::new();
    let compare = |words: &str| yard.json(&format!("compare checkers {words} --seed 1"));
    let stronger = compare("stock:alphabeta,depth=2 stock:greedy --jobs 1");
    assert_eq!(stronger, compare("stock:alphabeta,depth=2 stock:greedy --jobs 4"));
    let [low, elo, high] = ["low", "elo", "high"].map(|key| stronger[key].as_f64().unwrap());
    assert!(stronger["verdict"] == "stronger" && 0.0 < low && low < elo && elo < high, "{stronger}");
    assert_eq!(compare("stock:random stock:greedy")["verdict"], "weaker");
    assert_eq!(compare("stock:random stock:random")["verdict"], "equal");
    let capped = compare("stock:greedy stock:random --games 7");
    assert!(capped["verdict"] == "undecided" && capped["games"] == 6, "{capped}");
}

#[test]
fn the_saved_pair_is_one_that_the_bot_won_from_both_seats() {
    let yard = Yard::new();
    let text =
        yard.run("compare checkers stock:alphabeta,depth=2 stock:alphabeta,depth=1 --seed 1").succeeds().out;
    assert_contains(&text, &["alphabeta,depth=2 is stronger than alphabeta,depth=1.", "95% interval"]);
    let paths: Vec<&str> =
        text.lines().filter_map(|line| line.trim().strip_prefix("tiltyard view ")).collect();
    let games = [0, 1].map(|seat| yard.json(&format!("replay {} --verify", paths[seat])));
    assert_eq!(games[0]["seed"], games[1]["seed"]);
    for (seat, game) in games.iter().enumerate() {
        assert!(
            game["seats"][seat]["name"] == "alphabeta,depth=2" && game["seats"][seat]["score"] == 1.0,
            "{game}"
        );
    }
}

#[test]
fn one_game_played_over_and_over_proves_nothing() {
    let yard = Yard::new();
    yard.write("first.py", "def act(turn):\n    return turn.legal[0]");
    yard.write("last.py", "def act(turn):\n    return turn.legal[-1]");
    let result = yard.json("compare checkers first.py last.py --set opening=start");
    assert!(result["verdict"] == "undecided" && result["games"] == 60, "{result}");
    assert!(result["low"].as_f64() < Some(0.0) && result["high"].as_f64() > Some(0.0), "{result}");
}

#[test]
fn games_that_go_alike_all_count_where_others_differ() {
    let yard = Yard::new();
    let verdict = |words: &str| yard.json(&format!("compare pokemon {words} --seed 1"))["verdict"].take();
    assert_eq!(verdict("stock:counter stock:strongest"), "stronger");
    // Its losses are all one game, and its wins are all different.
    let flaky = "def act(turn):\n    assert turn.number or turn.rng.random() > 0.7\n    return turn.legal[0]";
    yard.write("flaky.py", flaky).write("broken.py", "def act(turn): 1 / 0");
    assert_eq!([verdict("flaky.py stock:random"), verdict("broken.py stock:random")], ["weaker", "weaker"]);
}

#[test]
fn an_opponent_that_both_always_beat_makes_nobody_equal() {
    let yard = Yard::new();
    yard.write("broken.py", "def act(turn): 1 / 0");
    let text = yard.run("compare checkers stock:greedy stock:random --against broken.py").succeeds().out;
    assert_contains(&text, &["Undecided: both nearly always win", "The opponent forfeited 44 of those 44"]);
}

#[test]
fn bots_of_one_role_meet_the_same_opponents() {
    let yard = Yard::new();
    let result = yard.json("compare boss stock:dodger stock:still --seed 1");
    assert!(result["verdict"] == "stronger" && result["against"].as_array().unwrap().len() == 6, "{result}");
    let result = yard.json("compare pacman stock:coin stock:hunter --against stock:nearest --seed 1");
    assert!(result["verdict"] == "weaker" && result["against"][0] == "nearest", "{result}");
    yard.run("compare boss stock:dodger stock:evader").fails(2, &["different roles"]);
    yard.run("compare boss stock:dodger stock:still --against stock:chaser").fails(2, &["the other role"]);
}

#[test]
fn forfeits_are_losses_and_are_shown_under_names_that_differ() {
    let yard = Yard::new();
    yard.write("new/bot.py", "def act(turn):\n    return turn.legal[99]").write("old/bot.py", RANDOM_PY);
    let text = yard.run("compare checkers new/bot.py old/bot.py --seed 1").succeeds().out;
    assert_contains(
        &text,
        &["new/bot.py is weaker than old/bot.py", "forfeited 24 of its 24", "line 2, in act"],
    );
    let both =
        yard.write("new/bot.py", "def act(turn): pass\n1 / 0").json("compare checkers new/bot.py new/bot.py");
    assert!(
        both["verdict"] == "undecided" && column(&both["bots"], "name")[1] == "new/bot.py again",
        "{both}"
    );
}

#[test]
fn ctrl_c_gives_the_result_so_far() {
    let yard = Yard::new();
    yard.write("slow/bot.py", STALLS).write("slow/bot.toml", "params.stalls = 0.15");
    let printed = interrupt(&yard, "compare checkers stock:greedy slow --seed 1");
    assert_contains(
        &printed,
        &["Undecided", "did better in", "best-for-a-1.replay", "stopped before the end"],
    );
    yard.json("replay .tiltyard/best-for-a-1.replay --verify");
}
