//! The limits of docs/limits.md, each just inside and far past it, under a cap on memory and CPU time.

use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::yard::{RANDOM_PY, Ran, Yard, assert_contains, column, forfeit};

const RIVALS: &str = "stock:random stock:random";

/// Bots have limits of their own, which the soft one on memory does not reach.
const CAP: &str = "ulimit -S -d 2000000 && ulimit -t 60";

fn capped(yard: &Yard, words: &str) -> Ran {
    Ran::of(&mut yard.command_after(CAP, words))
}

/// The command that `prepare` gives for the first size succeeds, and that for the second is refused in these words.
#[track_caller]
fn assert_limit([inside, past]: [usize; 2], refusal: &str, prepare: impl Fn(&Yard, usize) -> String) {
    let yard = Yard::new();
    capped(&yard, &prepare(&yard, inside)).succeeds();
    let ran = capped(&yard, &prepare(&yard, past));
    assert!([1, 2].contains(&ran.status), "{refusal}: {}", ran.out);
    assert_contains(&(ran.err + &ran.out), &[refusal]);
}

/// The text and then this byte up to a size, of which only the first 20 MB are really written.
fn padded(yard: &Yard, name: &str, text: &str, padding: char, size: usize) {
    yard.write(name, text.to_owned() + &padding.to_string().repeat(size.min(20 << 20) - text.len()));
    File::options().write(true).open(yard.path(name)).unwrap().set_len(size as u64).unwrap();
}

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
        let replay = include_bytes!("../../../../games/pokemon/pinned.replay");
        std::io::copy(&mut GzDecoder::new(&replay[..]), &mut packed).unwrap();
        (0..megabytes).for_each(|_| packed.write_all(&[b' '; 1 << 20]).unwrap());
        yard.write("game.replay", packed.finish().unwrap());
        "replay game.replay".to_owned()
    });
}

#[test]
fn the_games_own() {
    assert_limit([1000, 100_000], "1000", |_, size| {
        format!("perft 1 --set fen=B:W21{}:B1", ",".repeat(size - 8))
    });
    assert_limit([100, 1_000_000], "100 deep", |yard, depth| {
        yard.write("game.pdn", format!("1. 9-13 {}{} *", "(".repeat(depth), ")".repeat(depth)));
        "replay game.pdn --verify".to_owned()
    });
    assert_limit([20, 1000], "20", |_, depth| format!("perft {depth} --set fen=B:W14:B9"));
    assert_limit([64, 1000], "64", |yard, side| {
        let wall = "#".repeat(side);
        yard.write(
            "maze",
            format!("{wall}\n#PG{}#\n{}", ".".repeat(side - 4), format!("{wall}\n").repeat(side - 2)),
        );
        format!("match pacman {RIVALS} --set maze=maze")
    });
    let maze = include_str!("../../../../games/pacman/src/standard.txt");
    for (past, refusal) in [(15 << 20, "1 MB"), (50 << 30, "16 MB")] {
        assert_limit([1 << 20, past], refusal, |yard, size| {
            padded(yard, "maze", maze, '\n', size);
            format!("match pacman {RIVALS} --set maze=maze")
        });
    }
    assert_limit([10_000, 100_000], "10,000,000", |_, rounds| {
        format!("tournament critters {RIVALS} --dry-run --set population=1000 --set rounds={rounds}")
    });
}

#[test]
fn a_game_in_python() {
    const COUNT: &str = include_str!("../bots/count.py");
    let changed = |yard: &Yard, old: &str, new: String| {
        yard.write("game.py", COUNT.replacen(old, &new, 1));
        format!("match game.py {RIVALS}")
    };
    assert_limit([256 << 10, 50 << 30], "256 kB", |yard, size| {
        padded(yard, "game.py", &format!("{COUNT}#"), ' ', size);
        format!("match game.py {RIVALS}")
    });
    assert_limit([100, 2000], "100 files", |yard, count| {
        (1..count).for_each(|number| _ = yard.write(&format!("{number}.txt"), ""));
        let names: String = (1..count).map(|number| format!("'{number}.txt', ")).collect();
        changed(yard, "class", format!("FILES = [{names}]\nclass"))
    });
    assert_limit([200, 1 << 30], "2 to 200", |yard, most| {
        changed(yard, "(Game):", format!("(Game):\n    seats = range(2, {most} + 1)"))
    });
    assert_limit([100_000, 1 << 40], "100000", |yard, most| {
        changed(yard, "(Game):", format!("(Game):\n    most_turns = {most}"))
    });
    assert_limit([(1 << 20) - 100, 100 << 20], "1 MB", |yard, size| {
        changed(yard, "return self.total\n", format!("return 'x' * {size}\n"))
    });
}
