use std::process::Command;

use super::{STALLS, interrupt};
use crate::yard::{RANDOM_PY, Ran, WITHOUT_LANDLOCK, Yard, assert_contains, column};

#[test]
fn a_sound_bot_gets_its_figures_and_a_score_against_each_stock_bot() {
    let yard = Yard::new();
    let work = "import time\nheld = b'x' * (60 << 20)\ndef act(turn):\n    end = time.process_time() + 0.03\n    \
        while turn.number == 1 and time.process_time() < end:\n        pass\n    return turn.rng.choice(turn.legal)";
    let result = yard.write("bot.py", work).json("check pokemon bot.py --games 2 --set changes=0");
    assert!(
        result["passed"] == true && column(&result["findings"], "level").iter().all(|level| level == "ok")
    );
    assert_eq!(
        column(&result["findings"], "topic"),
        ["build", "matches", "time", "start-up", "memory", "chance"]
    );
    let stock: Vec<_> = column(&yard.json("games pokemon")["stock"], "name");
    assert_eq!(
        column(&result["scores"], "against"),
        stock.iter().map(|name| format!("stock:{name}")).collect::<Vec<_>>()
    );
    let usage = &result["usage"];
    assert!(usage["longest_turn_ms"].as_f64() >= Some(30.0), "{usage}");
    assert!((60..100).contains(&usage["memory_mb"].as_u64().unwrap()), "{usage}");
    let tight =
        yard.run("check pokemon bot.py --games 1 --against stock:random --memory-mb 90").succeeds().out;
    assert_contains(&tight, &["warning  memory", "MB of 90", "can play, with 1 warning"]);
    for (turn_ms, fate) in [(1, "fell to"), (5000, "stayed full")] {
        let words = format!("check pokemon bot.py --games 1 --against stock:random --turn-ms {turn_ms}");
        assert_contains(&yard.run(&words).succeeds().out, &[fate]);
    }
}

#[test]
fn a_beginners_mistakes_name_the_file_and_the_remedy() {
    for (source, pieces) in [
        ("def play(turn): pass", &["mine.py has no function `act`", "left out"][..]),
        ("\ndef Act(turn): pass", &["mine.py, line 2", "name it `act`"]),
        ("class Bot:\n  def act(self, turn): pass", &["mine.py, line 2", "top level"]),
        ("def act(turn)\n  pass", &["\"mine.py\", line 1", "SyntaxError"]),
        ("def act(turn):\n  return turn.leagl[0]", &["\"mine.py\", line 2", "legal"]),
        ("def act(turn):\n  turn.legal[0]", &["mine.py forfeited", "does act return its action?"]),
        ("def act(turn):\n  return 0", &["mine.py forfeited", "the legal actions are"]),
        ("def act(turn):\n  return input()", &["mine.py, line 2: input reads the keyboard", "remove"]),
        ("import no_such\ndef act(turn): pass", &["mine.py, line 1: no_such does not come", "--venv"]),
    ] {
        let ran = Yard::new()
            .write("mine.py", source)
            .run("check checkers mine.py --against stock:random")
            .fails(1, &["mine would"]);
        assert_contains(&(ran.out + &ran.err), pieces);
    }
}

#[test]
fn the_command_that_it_offers_for_a_forfeit_shows_that_forfeit() {
    let yard = Yard::new();
    yard.write("rocket.py", "def act(turn):\n    return {'dx': 0 // (1 - turn.seat), 'fire': False}");
    let text = yard.run("check boss rocket.py --games 1").fails(1, &[]).out;
    assert_contains(&text, &["rocket.py as boss forfeited", "add roles = [\"rocket\"]"]);
    let offered = text.lines().find_map(|line| line.trim().strip_prefix("Debug it: tiltyard ")).unwrap();
    assert_contains(&yard.run(offered).succeeds().out, &["At turn 0", "ZeroDivisionError"]);
    yard.run("check boss rocket.py --games 1 --role rocket").succeeds();
}

#[test]
fn faults_and_chance_of_its_own_are_only_warnings() {
    let yard = Yard::new();
    let source = "import random\ndef onStart(turn): pass\ndef act(turn):\n    breakpoint()\n    \
        turn.legal += [str(random.SystemRandom().random())] * (turn.number == 1) * 9999\n    \
        return random.SystemRandom().choice(turn.legal)";
    let text = yard.write("bot.py", source).run("check pokemon bot.py --against stock:random").succeeds().out;
    assert_contains(&text, &["warning  matches", "never calls onStart", "the same seed gave another match"]);
}

#[test]
fn without_a_sandbox_it_warns_of_what_a_tournament_refuses() {
    let yard = Yard::new();
    let head = "import subprocess, json, helper\ntry:\n    import optional\nexcept ImportError:\n    pass\n\
        subprocess.run('true')\ndef later():\n    import numpy, scipy.stats\nif __name__ == '__main__':\n    input()\n";
    yard.write("bot/bot.py", format!("{head}{RANDOM_PY}")).write("bot/helper.py", "\nimport socket");
    yard.write("tournament.toml", "game = 'pokemon'\npackages = ['numpy']");
    let mut command = yard.prepare(Command::new("python3"));
    command.args(["-c", WITHOUT_LANDLOCK, env!("CARGO_BIN_EXE_tiltyard")]);
    let ran =
        Ran::of(command.args("check --config tournament.toml bot --against stock:random --json".split(' ')));
    let findings = ran.fails(0, &["unconfined"]).json()["findings"].take();
    assert_eq!(
        column(&findings, "text")[1..5],
        [
            "bot.py, line 1: subprocess starts a process, which a tournament refuses: do without it",
            "bot.py, line 8: the course does not have the package scipy: no match must reach this line",
            "helper.py, line 2: socket uses the network, which a tournament refuses: do without it",
            "4 played, with no forfeit and no fault",
        ]
    );
}

#[test]
fn java_and_cpp_get_the_same_warnings() {
    let yard = Yard::new();
    let java = "import tiltyard.*;\npublic class B implements Bot { // new ProcessBuilder\n\
        public void onstart(Turn turn) { new ProcessBuilder(\"true\"); }\n\
        public Object act(Turn turn) { return turn.legal.get(0); } }";
    let cpp = "#include <cstdlib>\n#include \"tiltyard.hpp\"\nvoid onStart(tiltyard::Turn&) { if (std::system(\"true\")) {} }\n\
        tiltyard::Json act(tiltyard::Turn& turn) { return turn.legal[0]; }";
    for (file, source, pieces) in [
        (
            "B.java",
            java,
            ["B.java, line 3: the kit never calls onstart", "line 3: ProcessBuilder starts", "2 warnings"],
        ),
        ("b.cpp", cpp, ["b.cpp, line 3: the kit never calls onStart", "line 3: system starts", "2 warnings"]),
    ] {
        assert_contains(
            &yard
                .write(file, source)
                .run(&format!("check pokemon {file} --games 1 --against stock:random"))
                .succeeds()
                .out,
            &pieces,
        );
    }
}

#[test]
fn ctrl_c_gives_the_findings_so_far_and_passes_nothing() {
    let yard = Yard::new();
    yard.write("slow/bot.py", STALLS).write("slow/bot.toml", "params.stalls = 0.3");
    let printed = interrupt(&yard, "check pokemon slow");
    assert_contains(&printed, &["with no forfeit", "stopped before the end"]);
    assert!(!printed.contains("is fit"), "{printed}");
}
