//! Submissions, and the files and numbers of a tournament.

use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::{CAP, RIVALS, assert_limit, capped, padded};
use crate::yard::{RANDOM_PY, Ran, Yard, column};

#[test]
fn a_submission() {
    let entered = |yard: &Yard| {
        yard.write("bot/bot.py", RANDOM_PY);
        "match pokemon bot stock:random".to_owned()
    };
    assert_limit([5000, 12_000], "5000 files", |yard, count| {
        // Beside the bot's own file, and the folder.
        (2..count).for_each(|number| _ = yard.write(&format!("bot/data/{number}"), ""));
        entered(yard)
    });
    assert_limit([32, 300], "32 deep", |yard, depth| {
        entered(yard.write(&format!("bot/{}x", "a/".repeat(depth)), ""))
    });
    assert_limit([64 << 10, 50 << 20], "64 KB", |yard, size| {
        padded(yard, "bot/bot.toml", "#", ' ', size);
        entered(yard)
    });

    // What is built stays in the cache, so this one has its own.
    let yard = Yard::new();
    let run = |size: u64| {
        File::create(yard.write("bot/bot.py", RANDOM_PY).path("bot/data")).unwrap().set_len(size).unwrap();
        Ran::of(yard.command_after(CAP, &entered(&yard)).env("TILTYARD_CACHE", "cache"))
    };
    run(127 << 20).succeeds();
    run(100 << 30).fails(1, &["128 MB"]);
}

#[test]
fn a_name_is_cut() {
    let name = |length: usize| {
        let words = format!("match pokemon stock:random,name={} stock:random --json", "x".repeat(length));
        column(&capped(&Yard::new(), &words).succeeds().json()["seats"], "name")[0].chars().count()
    };
    assert!(name(80) == 80 && name(100_000) <= 83);
}

#[test]
fn what_is_tuned() {
    let yard = Yard::new();
    let tune = |count: usize| {
        let line = |number| format!("params.x{number} = {{value=1,min=0,max=2}}\n");
        yard.write("bot/bot.py", RANDOM_PY).write("bot/bot.toml", (0..count).map(line).collect::<String>());
        capped(&yard, "tune pokemon bot --budget 10")
    };
    // It has been taken once it asks for a larger budget.
    tune(200).fails(2, &["--budget of"]);
    tune(1500).fails(2, &["at most 200"]);
}

#[test]
fn a_tournament() {
    assert_limit([10_000, 30_000], "at most 10000", |_, count| {
        let bots: String = (0..count).map(|number| format!(" stock:random,name={number}")).collect();
        format!("tournament pokemon --dry-run {bots}")
    });
    let dry_run = format!("tournament pokemon {RIVALS} --dry-run");
    assert_limit([100_000, 1 << 40], "100000", |_, games| format!("{dry_run} --games {games}"));
    assert_limit([100, 1 << 20], "100", |_, rounds| format!("{dry_run} --format swiss --rounds {rounds}"));
    assert_limit([1_000_000, 1 << 30], "1000000", |_, most| {
        format!("{dry_run} --format adaptive --budget {most}")
    });
    assert_limit([1 << 20, 50 << 30], "1 MB", |yard, size| {
        padded(yard, "t.toml", "game = 'pokemon'\n#", ' ', size);
        format!("match --config t.toml {RIVALS}")
    });
}

#[test]
fn a_rubric() {
    assert_limit([1 << 20, 50 << 30], "1 MB", |yard, size| {
        yard.write("bot.py", RANDOM_PY).json("tournament pokemon bot.py stock:random --out out");
        padded(yard, "rubric.toml", "[[rule]]\nkind = 'plays'\nmarks = 1\n#", ' ', size);
        "grade out --rubric rubric.toml".to_owned()
    });
}

#[test]
fn a_roster() {
    let words = format!("tournament pokemon {RIVALS} --dry-run --roster roster.csv");
    let with = |yard: &Yard, text: String| {
        yard.write("roster.csv", text);
        words.clone()
    };
    assert_limit([100_000, 1_000_000], "100,000 rows", |yard, rows| {
        with(yard, format!("Name\nAda\n{}", "Name\n".repeat(rows - 2)))
    });
    assert_limit([20_000, 200_000], "20,000 columns", |yard, columns| {
        with(yard, format!("Name{}\nAda", ",a".repeat(columns - 1)))
    });
    assert_limit([16 << 20, 50 << 30], "16 MB", |yard, size| {
        padded(yard, "roster.csv", "Name,Remark\nAda,", 'x', size);
        words.clone()
    });
}

#[test]
fn a_replay() {
    assert_limit([255, 600], "256 MB", |yard, megabytes| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        let replay = include_bytes!("../../../../../games/pokemon/pinned.replay");
        std::io::copy(&mut GzDecoder::new(&replay[..]), &mut packed).unwrap();
        (0..megabytes).for_each(|_| packed.write_all(&[b' '; 1 << 20]).unwrap());
        yard.write("game.replay", packed.finish().unwrap());
        "replay game.replay".to_owned()
    });
}
