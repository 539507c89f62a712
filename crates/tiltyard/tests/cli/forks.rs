//! `turn.fork()` in each kit.

use std::fs;

use serde_json::{Value, json};
use tiltyard_core::Replay;

use crate::yard::{Yard, assert_contains, forfeit};

/// Each game that has forks, with stock bots that give it a lively match.
const MATCHES: [(&str, &str); 5] = [
    ("checkers", "stock:greedy stock:random"),
    ("pokemon", "stock:random stock:random"),
    ("torch", "stock:mixed stock:blitz"),
    ("boss", "stock:dodger stock:evader"),
    ("pacman", "stock:nearest stock:random"),
];

fn played(yard: &Yard, words: &str) -> Replay {
    yard.run(&format!("match {words} --seed 3 --turn-ms 100 --replay game")).succeeds();
    Replay::decode(&fs::read(yard.path("game")).unwrap()).unwrap()
}

fn follows_every_game(file: &str) {
    let yard = Yard::new();
    // All the scripts come first, so that the bot is built once.
    let models = MATCHES.map(|(game, stock)| {
        let model = played(&yard, &format!("{game} {stock}"));
        let script = json!({
            "actions": [model.seats[0].actions, model.seats[1].actions],
            "scores": [model.seats[0].result.score, model.seats[1].result.score],
            "gone_before": [0, usize::from(matches!(game, "checkers" | "torch"))],
        });
        yard.write(&format!("bot/{game}.json"), script.to_string());
        (game, model)
    });
    yard.bot("bot", file, "");
    for (game, model) in models {
        let followed = played(&yard, &format!("{game} bot bot"));
        for (ours, theirs) in followed.seats.iter().zip(&model.seats) {
            assert_eq!((&ours.forfeit, ours.fault_count), (&None, 0), "{game}");
            assert_eq!((ours.actions.get(), &ours.result), (theirs.actions.get(), &theirs.result), "{game}");
        }
    }
}

#[test]
fn a_python_fork_agrees_with_the_referee_and_changes_nothing() {
    follows_every_game("follower.py");
}

#[test]
fn a_java_fork_agrees_with_the_referee_and_changes_nothing() {
    follows_every_game("Follower.java");
}

#[test]
fn a_cpp_fork_agrees_with_the_referee_and_changes_nothing() {
    follows_every_game("follower.cpp");
}

/// Two of these fight with the same Pokémon, so the coin decides who faints first. Each round it
/// notes whether a fork foretold the last, where forks differ at all.
const COIN_SEER: &str = r#"
foretold = None
def act(turn):
    global foretold
    if foretold:
        turn.note(foretold == turn.view)
    action, views = turn.legal[0], []
    for _ in range(30):
        fork = turn.fork()
        fork.step(action)
        fork.step(fork.legal[0])
        views.append(fork.view)
    foretold = views[0] if any(view != views[0] for view in views) else None
    return action
"#;

/// It looks for its rival's pending choice in the rival's own view, and failing that plays on.
const CHOICE_SEER: &str = r#"
guess = None
def act(turn):
    global guess
    if turn.number == 1:
        turn.note(guess == turn.view["rival"]["active"])
    fork = turn.fork()
    fork.step(turn.legal[0])
    if turn.number == 0:
        assert fork.seat != turn.seat and fork.view["you"]["last"] is fork.view["rival"]["last"] is None
        fork.step(turn.rng.choice(fork.legal))
        guess = fork.view["rival"]["active"]
    return turn.legal[0]
"#;

/// The share of the second seat's first notes that are "True", over 150 matches.
fn share_foreseen(bot: &str, rival: &str) -> f64 {
    let yard = Yard::new();
    yard.write("seer.py", bot);
    let ran =
        yard.run(&format!("match pokemon {rival} seer.py --games 150 --seed 1 --json --log")).succeeds();
    let verdict = |line: &Value| line["seats"][1]["notes"][0]["text"].as_str().unwrap() == "True";
    ran.lines().iter().filter(|line| verdict(line)).count() as f64 / 150.0
}

#[test]
fn a_fork_foresees_neither_the_coin_nor_the_rivals_choice() {
    // Three standard errors are 0.12.
    let (coin, choice) = (share_foreseen(COIN_SEER, "seer.py"), share_foreseen(CHOICE_SEER, "stock:random"));
    assert!((coin - 0.5).abs() < 0.12 && (choice - 1.0 / 3.0).abs() < 0.12, "{coin} {choice}");
}

#[test]
fn a_game_without_forks_says_so() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    return turn.fork()");
    let result = yard.json("match critters bot.py --set rounds=1");
    assert_contains(&result["seats"][0]["first_faults"].to_string(), &["there is no fork here", "bot.py"]);
}

#[test]
fn an_illegal_step_is_shown_at_the_bots_own_line() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    turn.fork().step('9-18')");
    let message = forfeit(&yard.json("match checkers bot.py stock:random")["seats"][0]);
    assert_contains(&message, &["bot.py\", line 2", "\"9-18\" is not legal here; the legal actions are"]);
    assert!(!message.contains("_fork.py"), "{message}");
}

#[test]
fn forks_that_are_dropped_give_their_memory_back() {
    let yard = Yard::new();
    // Kept, these would take over 300 MB.
    yard.write("a.py", "def act(turn):\n    now = turn.fork()\n    for _ in range(100_000): now.clone()\n    return turn.legal[0]");
    yard.write(
        "B.java",
        "import tiltyard.*;\nclass B implements Bot { public Object act(Turn turn) {\n\
         Fork now = turn.fork(); for (int i = 0; i < 100_000; i++) now.clone(); return turn.legal.get(0); } }",
    );
    let result = yard.json("match pokemon a.py B.java --seed 1 --turn-ms 20000 --memory-mb 200");
    assert!(result["turns"].as_u64().unwrap() >= 16, "{result}");
    assert_eq!([0, 1].map(|seat| forfeit(&result["seats"][seat])), ["", ""]);
}
