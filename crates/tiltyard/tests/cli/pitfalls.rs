//! Those of docs/pitfalls.md that no other test shows.

use std::process::Command;

use serde_json::json;

use crate::yard::{RANDOM_CPP, RANDOM_JAVA, RANDOM_PY, Ran, Yard, column, forfeit};

fn first_note(yard: &Yard, words: &str) -> String {
    column(&yard.json(&format!("match pokemon {words} --seed 1 --log"))["seats"][0]["notes"], "text").concat()
}

#[test]
fn a_match_ends_as_the_same_bots_do_in_a_tournament() {
    let yard = Yard::new();
    yard.bot("slow", "rogue.py", "mode = 'work'\nms = 80")
        .write("t.toml", "game = 'pokemon'\n[limits]\nturn_ms = 1\nbank_ms = 20");
    let played = yard.json("match --config t.toml slow stock:random");
    let table = yard.json("tournament --config t.toml slow stock:random --games 1 --out out");
    assert!(forfeit(&played["seats"][0]).starts_with("timeout"));
    assert_eq!(table["standings"][1]["forfeits"], json!({ "timeout": 1 }));
    assert_eq!(played["protections"], yard.json("replay out")["protections"]);
}

#[test]
fn work_at_the_start_is_off_the_clock_in_every_kit() {
    let yard = Yard::new();
    let python = "import time\ndef on_start(turn):\n    while time.process_time() < 0.6: pass\n";
    let cpp =
        "#include <ctime>\nvoid on_start(tiltyard::Turn&) { while (std::clock() < CLOCKS_PER_SEC * 0.6) {} }";
    let java = "public void onStart(Turn turn) {\n var clock = java.lang.management.ManagementFactory.getThreadMXBean();\n \
        while (clock.getCurrentThreadCpuTime() < 6e8) {}\n }\n public Object";
    yard.write("bot.py", format!("{python}{RANDOM_PY}")).write("bot.cpp", format!("{RANDOM_CPP}{cpp}"));
    yard.write("MyBot.java", RANDOM_JAVA.replace("public Object", java));
    for bot in ["bot.py", "bot.cpp", "MyBot.java"] {
        let played = yard
            .json(&format!("match checkers {bot} stock:random --set fen=B:W14:B9 --turn-ms 0 --bank-ms 400"));
        let seat = &played["seats"][0];
        assert!(seat["score"] == 1.0 && seat["cpu_ms"].as_f64() > Some(590.0), "{seat}");
    }
}

#[test]
fn a_set_of_strings_has_the_same_order_in_every_match() {
    let yard = Yard::new();
    yard.write("bot.py", RANDOM_PY.replace(":\n", ":\n    turn.note(set('abcdefghijklmnop'))\n"));
    let [first, second] = [(); 2].map(|()| first_note(&yard, "bot.py stock:random"));
    assert!(first == second && first.contains("'p'"), "{first}");
}

#[test]
fn one_bots_seeding_does_not_reach_its_rival() {
    let yard = Yard::new();
    let draws = "import random\ndef act(turn):\n    if turn.number == 1:\n        turn.note(random.random())\n    return turn.legal[0]";
    yard.write("bot.py", draws).write("seeds.py", draws.replace("if turn.number == 1", "if random.seed(7)"));
    let [alone, beside] = ["bot.py stock:stupid", "bot.py seeds.py"].map(|bots| first_note(&yard, bots));
    assert!(alone == beside && alone.starts_with("0."), "{alone} {beside}");
}

/// Under a filter that refuses `unshare`, `mount` and `setns`, and for root without any capability.
#[test]
fn the_sandbox_needs_no_privilege_and_no_namespace() {
    let calls = if cfg!(target_arch = "x86_64") { "272, 165, 308" } else { "97, 40, 268" };
    let refusing = format!(
        "import ctypes, os, struct, sys\n\
         steps = [(0x20, 0, 0, 0)]\n\
         for call in ({calls}): steps += [(0x15, 0, 1, call), (6, 0, 0, 0x50001)]\n\
         code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in [*steps, (6, 0, 0, 0x7FFF0000)]))\n\
         prctl = ctypes.CDLL(None).prctl\n\
         assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack('HP', len(steps) + 1, ctypes.addressof(code)), 0, 0) == 0\n\
         plain = ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] * (os.getuid() == 0) + sys.argv[1:]\n\
         os.execvp(plain[0], plain)"
    );
    let yard = Yard::new();
    let mut command = yard.prepare(Command::new("python3"));
    let report =
        Ran::of(command.args(["-c", &refusing, env!("CARGO_BIN_EXE_tiltyard"), "doctor"])).succeeds().out;
    assert_eq!(report.matches("  ok  a bot cannot").count(), 12, "{report}");
}
