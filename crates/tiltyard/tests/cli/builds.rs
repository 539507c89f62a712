//! The forms that a submission takes, and the cache.

use std::fs;

use crate::yard::{RANDOM_CPP, RANDOM_JAVA, RANDOM_PY, Ran, Yard, assert_contains, column, forfeit};

/// A Pokémon bot that needs nothing but the protocol.
const SCRIPT: &str = "#!/bin/sh\nread start\necho '{\"ready\":true}'\nread turn\necho '{\"action\":\"pick-0\"}'\n\
    while read turn; do echo '{\"action\":\"move-1\"}'; done\n";

#[track_caller]
fn plays(yard: &Yard, bot: &str) {
    let seat = &yard.json(&format!("match pokemon {bot} stock:random"))["seats"][0];
    assert_eq!((forfeit(seat), seat["faults"].as_u64()), (String::new(), Some(0)), "{bot}");
}

#[test]
fn source_plays_however_it_was_saved() {
    let yard = Yard::new();
    for (ending, comment, source) in
        [("py", "#", RANDOM_PY), ("java", "//", RANDOM_JAVA), ("cpp", "//", RANDOM_CPP)]
    {
        let windows = format!("{comment} café\n{source}").replace('\n', "\r\n");
        let saved: [Vec<u8>; 3] = [
            format!("\u{FEFF}{windows}").into_bytes(),
            windows.chars().map(|c| c as u8).collect(),
            format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for bytes in saved {
            plays(yard.write(&format!("-my.bot(1).{ending}"), bytes), &format!("./-my.bot(1).{ending}"));
        }
    }
    plays(yard.write("script", SCRIPT.replace('\n', "\r\n")), "script");
}

#[test]
fn folders_hold_helpers_and_leftovers() {
    let yard = Yard::new();
    yard.write("py/src/player.py", "from moves import pick\ndef act(turn):\n    return pick(turn)\n");
    yard.write("py/src/moves.py", "def pick(turn):\n    return turn.legal[0]\n").write("py/old.py", "def (");
    yard.write("py/json.py", "raise SystemExit")
        .write("py/__MACOSX/._player.py", "\0")
        .write("py/notes.pdf", "%PDF");
    yard.write(
        "java/src/course/Mine.java",
        format!("package course;\n{}", RANDOM_JAVA.replace("public class", "class")),
    );
    yard.write("java/plot.py", "print(1)");
    yard.write("cpp/main.cpp", "#include \"part.cpp\"\nint helper();\nint main() { return helper(); }\n");
    yard.write("cpp/part.cpp", RANDOM_CPP).write("cpp/lib/main.cpp", "int helper() { return 1; }\n");
    ["py", "java", "cpp"].iter().for_each(|bot| plays(&yard, bot));
}

#[test]
fn where_two_could_be_the_bot_the_manifest_chooses() {
    let yard = Yard::new();
    yard.write("py/a.py", "def act(turn): pass").write("py/b.py", RANDOM_PY);
    yard.write("java/A.java", RANDOM_JAVA.replace("MyBot", "A"))
        .write("java/B.java", RANDOM_JAVA.replace("MyBot", "B"));
    yard.write("cpp/a.cpp", RANDOM_CPP).write("cpp/b.cpp", RANDOM_CPP);
    for (bot, entry) in [("py", "b.py"), ("java", "B"), ("cpp", "b.cpp")] {
        yard.run(&format!("match pokemon {bot} stock:random"))
            .fails(1, &["could each be the bot", "entry = "]);
        plays(yard.write(&format!("{bot}/bot.toml"), format!("entry = '{entry}'")), bot);
    }
}

#[test]
fn a_manifest_builds_and_runs_any_language() {
    let yard = Yard::new();
    let c = r#"#include <stdio.h>
        int main(void) {
            const char *answers[] = {"{\"ready\":true}", "{\"action\":\"pick-0\"}", "{\"action\":\"move-1\"}"};
            for (int c, n = 0; (c = getchar()) != EOF;) if (c == '\n') { puts(answers[n < 2 ? n++ : 2]); fflush(stdout); }
        }"#;
    yard.write("c/bot.c", c)
        .write("c/bot.toml", "name = 'Plain C'\nbuild = ['cc', 'bot.c', '-o', 'bot']\nrun = ['./bot']");
    yard.write("sh/play.sh", SCRIPT).write("sh/bot.toml", "run = ['sh', 'play.sh']");
    yard.bot("py", "rogue.py", "")
        .write("py/bot.toml", "run = ['python3', 'rogue.py']\nparams = { mode = 'none' }");
    ["c", "sh", "py"].iter().for_each(|bot| plays(&yard, bot));
    assert_eq!(yard.json("match pokemon c sh")["seats"][0]["name"], "Plain C");
}

#[test]
fn the_manuals_javascript_bot_plays() {
    let (yard, page) = (Yard::new(), include_str!("../../../../docs/protocol.md"));
    let source = page.split_once("```js").unwrap().1.split_once("```").unwrap().0;
    plays(yard.write("js/bot.js", source).write("js/bot.toml", "run = ['node', 'bot.js']"), "js");
}

#[test]
fn what_is_not_a_bot_is_excluded_with_its_reason() {
    let yard = Yard::new();
    let cases = [
        ("a-empty.py", "", "no function `act`"),
        ("b-main.cpp", "int main() {}", "no function `act`"),
        (
            "b-zconst.cpp",
            &*RANDOM_CPP.replace(
                "(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal)",
                "(const tiltyard::Turn&) { return 0",
            ),
            "wrong parameter",
        ),
        ("c-bare.java", "class A implements Bot {}", "import tiltyard.*;"),
        ("c-class.java", "class A {}", "no class implements tiltyard.Bot"),
        ("d-report.pdf", "%PDF", "is not a bot"),
        ("d-source.zip", "PK", "is damaged"),
        ("e-toml/bot.toml", "run = [", "bot.toml: line 1"),
        ("f-typo/bot.toml", "run = ['pyhton3']", "there is no program \"pyhton3\""),
        ("g-import/helper.py", "def f(:", "helper.py"),
        ("h-build/bot.toml", "build = ['sh', '-c', 'echo no luck; exit 1']\nrun = ['./x']", "no luck"),
        (
            "h-holes/bot.toml",
            "build = ['sh', '-c', 'truncate -s 120M 1 2 3 4 5']\nrun = ['sh']",
            "overfilled",
        ),
        (
            "h-suicide/bot.toml",
            "build = ['sh', '-c', 'ulimit -t 1 && timeout 5 yes > /dev/null']\nrun = ['sh']",
            "ulimit",
        ),
    ];
    cases.iter().for_each(|(path, content, _)| _ = yard.write(&format!("class/{path}"), content));
    yard.write("class/g-import/bot.py", format!("import helper\n{RANDOM_PY}"));
    fs::File::create(yard.path("class/i-huge.py")).unwrap().set_len(10 << 30).unwrap();
    let result = yard.json("tournament pokemon --from class stock:random stock:stupid --out out");
    let reasons = column(&result["excluded"], "reason");
    assert_eq!((reasons.len(), &result["matches"]), (cases.len() + 1, &2.into()));
    for (reason, piece) in reasons.iter().zip(cases.iter().map(|case| case.2).chain(["over 128 MB"])) {
        assert_contains(reason, &[piece]);
    }
}

#[test]
fn a_bot_is_built_once_for_each_content() {
    let yard = Yard::new();
    let toml = "build = ['sh', '-c', 'od -An -N16 -tx1 /dev/urandom > stamp']\nrun = ['cat', 'stamp']";
    let stamp = |bot: &str, data: &str| {
        yard.write(&format!("{bot}/bot.toml"), toml).write(&format!("{bot}/data"), data);
        yard.json(&format!("match pokemon {bot} stock:random --log"))["seats"][0]["log"][0]["text"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(stamp("one", "a"), stamp("copy", "a"));
    assert_ne!(stamp("one", "a"), stamp("one", "b"));
}

#[test]
fn an_act_that_is_never_defined_says_so() {
    let yard = Yard::new();
    yard.write("bot.py", "if __name__ == '__main__':\n    def act(turn): pass");
    assert_contains(
        &forfeit(&yard.json("match pokemon bot.py stock:random")["seats"][0]),
        &["crash: ", "top level"],
    );
}

#[test]
fn a_program_that_is_cut_short_is_its_authors_crash() {
    let yard = Yard::new();
    yard.write("cut", &fs::read("/bin/sh").unwrap()[..800]);
    assert_contains(&forfeit(&yard.json("match pokemon cut stock:random")["seats"][0]), &["crash: "]);
}

#[test]
fn losing_the_cache_in_mid_run_is_held_against_nobody() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'announce'\nms = 50");
    let run = || {
        Ran::of(
            yard.command("tournament pokemon bot stock:random --games 6 --jobs 1 --out out --json")
                .env("TILTYARD_CACHE", "cache"),
        )
    };
    let broken = std::thread::scope(|scope| {
        let tournament = scope.spawn(run);
        yard.await_scratch_file("pid");
        fs::remove_dir_all(yard.path("cache")).unwrap();
        tournament.join().unwrap()
    });
    assert_contains(&broken.fails(1, &["no bot was scored"]).out, &["changed during the run"]);
    let mended = run().succeeds().json();
    assert_eq!(
        (&mended["matches"], column(&mended["standings"], "forfeits")),
        (&6.into(), vec!["{}".to_owned(); 2])
    );
}

#[test]
fn a_missing_language_excludes_nobody() {
    let yard = Yard::new();
    yard.write("class/a.py", RANDOM_PY).write("class/b.java", RANDOM_JAVA).write("class/c.cpp", RANDOM_CPP);
    let words = "tournament pokemon --from class stock:random stock:stupid --out out";
    let bare = |words: &str| {
        Ran::of(yard.command(words).env("PATH", yard.path("nothing")).env_remove("TILTYARD_PYTHON"))
    };

    let result = bare(&format!("{words} --json")).fails(1, &["3 bots have not played"]).json();
    assert_eq!((column(&result["excluded"], "name").len(), &result["matches"]), (0, &2.into()));
    assert_contains(
        &column(&result["waiting"], "reason").concat(),
        &["apt install python3", "default-jdk", "apt install g++"],
    );
    assert_contains(
        &bare(&format!("{words} --allow-missing")).succeeds().out,
        &["Left out for now", "install"],
    );
    bare("match pokemon class/b.java stock:random").fails(1, &["JDK"]);
    assert_eq!(yard.json(words)["played"], 18);
}
