//! What a bot and its build may use.

use std::thread;

use super::capped;
use crate::yard::{Yard, assert_contains, column, forfeit};

#[test]
fn a_bots_process() {
    let yard = Yard::new();
    let outcome = |what: &str, amount: u32| {
        yard.bot("bot", "stretcher.py", &format!("what = '{what}'\namount = {amount}"));
        let words = "match pokemon bot stock:random --memory-mb 64 --bank-ms 20000 --seed 1 --json --log";
        let seat = capped(&yard, words).succeeds().json()["seats"][0].take();
        let is_cut = column(&seat["log"], "text").concat().contains("left out");
        [forfeit(&seat), if is_cut { "cut".into() } else { column(&seat["notes"], "text").concat() }]
            .join(" ")
    };
    for (what, inside, past, expected) in [
        ("memory", 48, 400, "memory:"),
        ("file", 16, 100, "refused"),
        ("scratch", 63, 300, "memory:"),
        ("entries", 990, 10_000, "memory:"),
        ("threads", 62, 1000, "refused"),
        ("open", 120, 1000, "refused"),
        ("log", 60, 20_000, "cut"),
    ] {
        assert_eq!(outcome(what, inside), " done", "{what}");
        assert_contains(&outcome(what, past), &[expected]);
    }
}

#[test]
fn a_bots_stack() {
    let bot = "#include \"tiltyard.hpp\"\n\
        int dig(int kb) { volatile char room[1000]; room[0] = 1; return kb ? dig(kb - 1) * room[0] : 1; }\n\
        tiltyard::Json act(tiltyard::Turn& turn) { dig(turn.seat ? 100000 : 7500); return turn.legal[0]; }";
    let yard = Yard::new();
    let seats = capped(yard.write("bot.cpp", bot), "match checkers bot.cpp bot.cpp --json").succeeds().json()
        ["seats"]
        .take();
    assert_eq!(forfeit(&seats[0]), "");
    assert_contains(&forfeit(&seats[1]), &["crash"]);
}

#[test]
fn an_answer_and_its_note() {
    let yard = Yard::new();
    let seat = |size: usize| {
        yard.bot("bot", "rogue.py", &format!("mode = 'long-note'\nsize = {size}"));
        let words = "match checkers bot stock:random --set fen=B:W14:B9 --bank-ms 20000 --json --log";
        capped(&yard, words).succeeds().json()["seats"][0].take()
    };
    assert_eq!(column(&seat(500)["notes"], "text"), ["x".repeat(500)]);
    assert!(column(&seat((1 << 20) - 100)["notes"], "text")[0].len() <= 503);
    assert_contains(&forfeit(&seat(30 << 20)), &["protocol", "1 MB"]);
}

#[test]
fn a_matchs_notes_and_faults() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    turn.note('x' * 500)\n    return 'nonsense'");
    let kept = |turns: usize| {
        let words = format!("match critters bot.py --set population=1 --set rounds={turns} --json --log");
        let seat = capped(&yard, &words).succeeds().json()["seats"][0].take();
        assert_eq!(seat["faults"], turns);
        ["notes", "first_faults"].map(|key| seat[key].as_array().unwrap().len())
    };
    assert_eq!([20, 500].map(kept), [[20, 20], [500, 20]]);
    assert!((500..=(256 << 10) / 500).contains(&kept(3000)[0]));
}

#[test]
fn a_build() {
    let refusal = |what: &str, amount: u32| {
        let yard = Yard::new();
        // The folder's name keeps an earlier run's build from serving.
        let manifest = format!(
            "# {:?}\nbuild = ['python3', 'stretcher.py', '{what}', '{amount}']\nrun = ['true']",
            yard.path("")
        );
        yard.bot("bot", "stretcher.py", "").write("bot/bot.toml", manifest);
        let listed = capped(&yard, "tournament pokemon bot stock:random stock:random --dry-run --json");
        column(&listed.succeeds().json()["excluded"], "reason").concat()
    };
    thread::scope(|scope| {
        let sleepers = [110, 300].map(|seconds| scope.spawn(move || refusal("sleep", seconds)));
        for (what, inside, past, expected) in [
            ("memory", 1900, 3000, "2048 MB is allowed"),
            ("file", 128, 300, "refused"),
            ("scratch", 500, 1000, "512 MB"),
            ("threads", 250, 1000, "refused"),
            ("open", 500, 2000, "refused"),
        ] {
            assert_eq!(refusal(what, inside), "", "{what}");
            assert_contains(&refusal(what, past), &[expected]);
        }
        assert_eq!(sleepers.map(|sleeper| sleeper.join().unwrap()), ["", "its build took over 120 s"]);
    });
}
