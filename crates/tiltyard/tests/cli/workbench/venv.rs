use std::fs;
use std::process::Command;

use crate::yard::{RANDOM_PY, Ran, Yard, column};

#[test]
fn an_organisers_packages_reach_the_sandbox_and_are_remembered() {
    let yard = Yard::new();
    Ran::of(yard.prepare(Command::new("python3")).args(["-m", "venv", "--without-pip", "course/env"]))
        .succeeds();
    let version = fs::read_dir(yard.path("course/env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/only_here.py"), "").unwrap();
    yard.write("bot.py", format!("import only_here\n{RANDOM_PY}"));
    yard.write("course/tournament.toml", "game = 'pokemon'\nvenv = 'env'\npackages = ['only_here']");
    yard.run("check pokemon bot.py --against stock:random").fails(1, &[]);
    yard.run("check --config course/tournament.toml bot.py --against stock:random").succeeds();
    let lacking =
        yard.run("check pokemon bot.py --against stock:random --venv course/env --packages=").fails(1, &[]);
    assert!(
        lacking.out.contains("FAILS    source    bot.py, line 1: the course does not have"),
        "{}",
        lacking.out
    );
    yard.run("check pokemon bot.py --venv course").fails(2, &["no virtual environment"]);

    yard.json("tournament pokemon bot.py stock:random --out out --venv course/env");
    let more = "tournament pokemon bot.py stock:random --out out --games 4";
    assert_eq!(column(&yard.json(more)["standings"], "forfeits"), ["{}", "{}"]);
    fs::rename(yard.path("course/env"), yard.path("course/moved")).unwrap();
    yard.run(more).fails(1, &["no longer at", "--venv"]);
}
