//! The examples keep to their games' known figures.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::yard::{Yard, assert_contains, column};

const CONNECT_FOUR: &str = "examples/own-games/connect-four";
const DILEMMA: &str = "examples/own-games/dilemma";

#[test]
fn each_is_under_a_hundred_lines() {
    let examples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/own-games"));
    let lines =
        |example: fs::DirEntry| fs::read_to_string(example.path().join("game.py")).unwrap().lines().count();
    let lines: Vec<usize> = examples.unwrap().flatten().map(lines).collect();
    assert!(lines.len() == 3 && lines.iter().all(|&lines| lines < 100), "{lines:?}");
}

#[test]
fn connect_four_has_the_known_move_counts_on_a_bots_forks() {
    let bot = "
counts = [0] * 7
def walk(fork, depth):
    counts[depth] += len(fork.legal)
    for action in fork.legal if depth < 6 else []:
        twin = fork.clone()
        twin.step(action)
        walk(twin, depth + 1)
def act(turn):
    if turn.number == 0:
        walk(turn.fork(), 0)
        turn.note(counts)
    return turn.legal[0]";
    let played = Yard::new()
        .write("bot.py", bot)
        .json(&format!("match {CONNECT_FOUR} bot.py stock:random --bank-ms 300000 --log"));
    assert_eq!(played["seats"][0]["notes"][0]["text"], "[7, 49, 343, 2401, 16807, 117649, 823536]");
}

#[test]
fn tit_for_tat_gathers_what_it_should() {
    let scores = |rival| {
        column(
            &Yard::new().json(&format!("match {DILEMMA} stock:tit-for-tat stock:{rival}"))["seats"],
            "score",
        )
    };
    assert_eq!([scores("tit-for-tat"), scores("always-defect")], [["600.0", "600.0"], ["199.0", "204.0"]]);
}

#[test]
fn the_dilemma_is_ranked_and_compared_by_score_and_not_by_wins() {
    let yard = Yard::new();
    let bots = "stock:always-defect stock:tit-for-tat stock:grudger";
    let table = yard.json(&format!("tournament {DILEMMA} {bots} --out out"));
    let last = &table["standings"][2];
    assert_eq!(
        [&last["name"], &last["wins"], &last["score"]],
        [&json!("always-defect"), &json!(4), &json!(204.0)]
    );
    assert_eq!(column(&table["standings"], "clear_of_next"), ["false", "false", "null"]);
    let more = yard.json(&format!("tournament {DILEMMA} {bots} --games 6 --out out"));
    assert_eq!(column(&more["standings"], "clear_of_next"), ["false", "true", "null"]);

    let against = "--against stock:grudger --against stock:tit-for-tat";
    let compared =
        yard.run(&format!("compare {DILEMMA} stock:always-defect stock:pavlov {against} --seed 1"));
    assert_contains(
        &compared.succeeds().out,
        &["always-defect is weaker than pavlov", "-396.0 in mean score"],
    );
}

#[test]
fn bots_in_java_and_cpp_play_them_and_so_do_the_starters() {
    let yard = Yard::new();
    let played = yard.json(&format!("match {DILEMMA} {DILEMMA}/class/Majority.java stock:always-defect"));
    assert_eq!(column(&played["seats"], "score"), ["199.0", "204.0"]);
    for language in ["python", "java", "cpp"] {
        let told = yard.run(&format!("new {CONNECT_FOUR} {language} --lang {language}")).succeeds().out;
        assert_contains(&told, &[&format!("own-games/connect-four {language} stock:random")]);
    }
    let played = yard.json("match examples/own-games/whist python java cpp --set cards=3");
    assert_eq!(
        (column(&played["seats"], "forfeit"), &played["turns"]),
        (vec!["null".to_owned(); 3], &json!(9))
    );
}

#[test]
fn no_bot_and_no_fork_knows_another_hand() {
    let bot = "
def act(turn):
    fork = turn.fork()
    fork.step(turn.legal[0])
    turn.note(' '.join(fork.view['hand']))
    return turn.legal[0]";
    let yard = Yard::new();
    let words = "match examples/own-games/whist bot.py stock:random --seed 1 --log --replay game.replay";
    let guess = column(&yard.write("bot.py", bot).json(words)["seats"][0]["notes"], "text").remove(0);
    let start = yard.run("replay game.replay --frames").succeeds().lines().remove(0);
    let hands: Vec<&str> = start["picture"].as_str().unwrap().lines().collect();
    assert_eq!(guess.split(' ').count(), 9);
    assert!(
        guess.split(' ').all(|card| !hands[0].contains(card)) && !hands[1].ends_with(&guess),
        "{guess} {hands:?}"
    );
}
