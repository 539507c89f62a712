//! The tournament file, and the handout that is made of it.

use std::fs;

use super::{class, ranked, read};
use crate::yard::{Yard, assert_contains, column};

#[test]
fn a_file_stands_for_its_flags_and_the_command_line_overrides_it() {
    let yard = class();
    let file = "game = 'pokemon'\nGames = 4\ndraw-points = 0\nbaselines = ['../par.py', 'stock:random']\n\
                [options]\nchanges = 1\n[limits]\nturn_ms = 77\n[secret]\nseed = 5";
    yard.write("course/contest.toml", file);
    let flags = "--games 4 --draw-points 0 --baseline par.py --baseline stock:random --set changes=1 --turn-ms 77 --seed 5";
    assert_eq!(yard.json(&format!("tournament pokemon class/ada.py {flags} --out out"))["played"], 12);
    let again = |words: &str| {
        yard.json(&format!("tournament {words} --config course/contest.toml --out out"))["played"].take()
    };
    assert_eq!(
        [again("class/ada.py"), again("pokemon class/ada.py"), again("class/ada.py --games 6")],
        [0, 0, 6]
    );
    assert_eq!(again("class/ada.py --set changes=2"), 12);
    yard.run("tournament checkers class/ada.py --config course/contest.toml --out out")
        .fails(2, &["is for pokemon"]);

    yard.run("match --config course/contest.toml class/ada.py stock:random --replay game").succeeds();
    let replay = tiltyard_core::Replay::decode(&fs::read(yard.path("game")).unwrap()).unwrap();
    assert_eq!((replay.clock.unwrap().turn_ms, &replay.options["changes"]), (77, &1.into()));
    assert_ne!(replay.seed, 5.into());
}

#[test]
fn a_mistake_is_named_with_its_line_before_anything_is_played() {
    let yard = class();
    let mistakes = [
        ("fromat = 'swiss'", "line 2: there is no key \"fromat\": did you mean \"format\""),
        ("format = 'swis'", "line 2: invalid value 'swis'"),
        ("games = 0", "line 2: invalid value '0'"),
        ("baselines = ['nowhere.py']", "line 2: there is no file"),
        ("[limits]\nturn = 5", "line 3: there is no key"),
        ("[options]\nchangse = 1", "line 3: pokemon has no option"),
        ("[secret]\nchanges = 'many'", "line 3: changes is a whole number"),
        ("[students.adda]\nentry = 'a'", "line 2: there is no student"),
        ("[[rubric.rule]]\nkind = 'plays'\nmark = 1", "line 4: there is no key \"mark\""),
        ("version = 2\nnew = 1", "newer tiltyard"),
    ];
    for (text, message) in mistakes {
        yard.write("contest.toml", format!("game = 'pokemon'\n{text}"));
        yard.run("tournament --config contest.toml --from class --out out")
            .fails(1, &["contest.toml, ", message]);
    }
    assert!(!yard.path("out").exists());
}

#[test]
fn it_can_choose_an_entry_replace_a_file_and_add_a_student() {
    let yard = Yard::new();
    yard.write("class/ada/weak.py", ranked(0)).write("class/ada/strong.py", ranked(4));
    yard.write("class/bo/src/level.py", "RANK = (").write("mended/level.py", "RANK = 3");
    yard.write(
        "class/bo/src/bot.py",
        "from level import RANK\n".to_owned() + &ranked(0).replace("< 0", "< RANK"),
    );
    yard.write("class/cy.pdf", "%PDF")
        .write("mended/cy-typed.py", ranked(2))
        .write("mended/di.py", ranked(1));
    let students = "[students]\nada.entry = 'strong.py'\nbo.file = 'mended/level.py'\ncy.file = 'mended/cy-typed.py'\n\
                    'Di Fictive' = { file = 'mended/di.py', new = true }";
    let table = yard
        .write("contest.toml", format!("game = 'pokemon'\n{students}"))
        .json("tournament --config contest.toml --from class --out out");
    assert_eq!(column(&table["standings"], "name"), ["ada", "bo", "cy", "Di Fictive"]);
    assert_contains(
        &yard.run("audit out bo").succeeds().out,
        &["puts mended/level.py in place of src/level.py"],
    );
}

#[test]
fn a_handout_has_the_same_settings_and_no_secret() {
    let yard = Yard::new();
    yard.run("map torch maps/open.png --seed 1").succeeds();
    yard.run("map torch maps/mystery.png --seed 2").succeeds();
    yard.write("starter/idle.py", "def act(turn):\n    return []\n")
        .write("solution.py", "def act(turn):\n    return []  # hush\n");
    let file = "game = 'torch' # hush\nbaselines = ['starter/idle.py', 'solution.py', 'stock:blitz']\nhandout = ['starter']\n\
                [options]\nterrain = 'maps/open.png'\n[limits]\nturn_ms = 33\n[secret]\nseed = 987654\nterrain = 'maps/mystery.png'\n\
                [students.hush]\nentry = 'a'\n[[rubric.override]]\nstudent = 'hush'";
    let told =
        yard.write("contest.toml", file).run("handout --config contest.toml --out handout").succeeds().out;
    assert_contains(&told, &["the secret terrain", "the baseline solution.py"]);
    let copy = read(&yard, "handout/tournament.toml");
    assert_contains(&copy, &["turn_ms = 33", r#"["starter/idle.py", "stock:blitz"]"#]);
    assert!(["hush", "mystery", "987654", "solution"].iter().all(|secret| !copy.contains(secret)), "{copy}");
    assert_eq!(
        fs::read(yard.path("handout/terrain/open.png")).unwrap(),
        fs::read(yard.path("maps/open.png")).unwrap()
    );
    for line in read(&yard, "handout/README.md").lines().filter_map(|line| line.strip_prefix("tiltyard ")) {
        let words = line.replace("MYBOT", "stock:idle").replace("--watch", "");
        crate::yard::Ran::of(yard.command(&words).current_dir(yard.path("handout"))).succeeds();
    }

    yard.run("handout contest.toml --out handout").succeeds();
    yard.write("handout/README.md", "Mine.")
        .run("handout contest.toml --out handout")
        .fails(1, &["README.md has been changed"]);
    yard.write("contest.toml", file.replace("['starter']", "['maps']"));
    yard.run("handout contest.toml --out other").fails(1, &["maps/mystery.png is the secret terrain"]);
    yard.write("contest.toml", file.replace("'solution.py'", "'maps'"));
    yard.run("autograder contest.toml").fails(1, &["maps/mystery.png is the secret terrain"]);
}
