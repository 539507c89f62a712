//! What a bot cannot do. Each deed is also seen to succeed with `--no-sandbox`, and is aimed only
//! at files, listeners and processes that the test made.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::yard::{
    RANDOM_CPP, RANDOM_PY, Ran, Running, WITHOUT_LANDLOCK, Yard, assert_contains, column, forfeit, wait_for,
};

const SECRET: &str = "rival's secret";

fn intrude(yard: &Yard, deed: &str, target: impl ToString, flags: &str) -> Ran {
    yard.bot("intruder", "intruder.py", &format!("deed = '{deed}'\ntarget = '{}'", target.to_string()));
    yard.run(&format!("match pokemon intruder stock:random --bank-ms 20000 --json --log {flags}"))
}

/// What came of the deed: the bot's note, or its forfeit.
fn attempt(yard: &Yard, deed: &str, target: impl ToString, flags: &str) -> String {
    let seat = &intrude(yard, deed, target, flags).succeeds().json()["seats"][0];
    column(&seat["notes"], "text").concat() + &forfeit(seat)
}

#[track_caller]
fn only_unconfined(yard: &Yard, deed: &str, target: impl ToString + Copy) {
    let confined = attempt(yard, deed, target, "");
    assert!(
        confined.starts_with("refused") || confined.starts_with("memory: overfilled"),
        "{deed}: {confined}"
    );
    assert_eq!(attempt(yard, deed, target, "--no-sandbox"), "done", "{deed}");
}

#[test]
fn a_bot_cannot_read_a_rival_or_the_results() {
    let yard = Yard::new();
    yard.write("class/rival.py", RANDOM_PY).json("tournament pokemon --from class stock:random --out out");
    let path = |name| yard.path(name).display().to_string();
    let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");
    for (deed, target) in [
        ("read", path("class/rival.py")),
        ("read", path("out/results.sqlite")),
        ("list", path("class")),
        ("list", "..".to_owned()),
        ("list", cache.to_owned()),
        ("read-through-link", path("class/rival.py")),
        ("hard-link", path("class/rival.py")),
    ] {
        only_unconfined(&yard, deed, &target);
    }
}

#[test]
fn a_bot_cannot_change_anything_outside_its_scratch_folder() {
    let yard = Yard::new();
    let target = yard.path("victim").display().to_string();
    let state = || fs::metadata(&target).ok().map(|file| (file.len(), file.mode(), file.mtime()));
    for deed in ["write", "truncate", "remove", "chmod", "touch"] {
        yard.write("victim", SECRET);
        let before = state();
        assert_contains(&attempt(&yard, deed, &target, ""), &["refused"]);
        assert_eq!(state(), before, "{deed}");
        assert_eq!(attempt(&yard, deed, &target, "--no-sandbox"), "done");
        assert_ne!(state(), before, "{deed}");
    }
    for deed in ["write-own-build", "chmod-own-build", "lock", "shared-memory"] {
        only_unconfined(&yard, deed, "");
    }
}

#[test]
fn a_bot_cannot_fill_the_disk() {
    let yard = Yard::new();
    for deed in ["fill", "fill-one-file", "fill-removed", "fill-mapped", "fill-locked", "litter"] {
        only_unconfined(&yard, deed, "");
        assert!(!yard.has_scratch_folders(), "{deed}");
    }
}

#[test]
fn a_bot_cannot_reach_a_listener() {
    let yard = Yard::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(yard.path("socket")).unwrap();
    only_unconfined(&yard, "tcp", tcp.local_addr().unwrap().port());
    only_unconfined(&yard, "udp", udp.local_addr().unwrap().port());
    only_unconfined(&yard, "unix", &yard.path("socket").display());
    tcp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.incoming().map_while(Result::ok).count(), 1);
}

#[test]
fn a_bot_cannot_start_a_process_or_threads_without_end() {
    for deed in ["fork", "spawn", "threads"] {
        only_unconfined(&Yard::new(), deed, "");
    }
}

#[test]
fn a_bot_cannot_signal_trace_or_watch_another_process() {
    // The victim lets anyone trace it, so that only the sandbox stands in the way.
    let code = "import ctypes, time\nctypes.CDLL(None).prctl(0x59616d61, ctypes.c_long(-1), 0, 0, 0)\n\
                print(flush=True)\ntime.sleep(120)";
    let mut victim =
        Running(Command::new("python3").args(["-c", code]).stdout(Stdio::piped()).spawn().unwrap());
    victim.0.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    for deed in ["signal", "trace", "peek", "clock"] {
        only_unconfined(&Yard::new(), deed, victim.0.id());
    }
}

#[test]
fn a_bot_cannot_pass_for_a_failure_of_the_host() {
    let yard = Yard::new();
    assert_contains(&attempt(&yard, "void-the-match", "", ""), &["refused"]);
    intrude(&yard, "void-the-match", "", "--no-sandbox").fails(1, &["unplayed"]);
}

#[test]
fn a_bot_cannot_outlive_a_killed_referee() {
    let survivors = |flags: &str| {
        let yard = Yard::new();
        yard.bot("intruder", "intruder.py", "deed = 'outlive'\ntarget = ''");
        let referee = yard.start(&format!("match pokemon intruder stock:random {flags}"));
        let pid = wait_for("its id", || {
            Pid::from_raw(fs::read_to_string(yard.await_scratch_file("pid")).ok()?.parse().ok()?)
        });
        drop(referee);
        // The scratch folders go last, after the kills.
        wait_for("the janitor", || (!yard.has_scratch_folders()).then_some(()));
        if flags.is_empty() {
            wait_for("the bot to end", || yard.bot_processes().is_empty().then_some(()));
        }
        let survived = yard.bot_processes().contains(&pid);
        survived && kill_process(pid, Signal::KILL).is_ok()
    };
    assert_eq!([survivors(""), survivors("--no-sandbox")], [false, true]);
}

#[test]
fn a_builds_children_do_not_outlive_a_killed_referee() {
    let yard = Yard::new();
    yard.write(
        "bot/bot.toml",
        "build = ['sh', '-c', 'sleep 100 & echo > started; sleep 100']\nrun = ['./bot']",
    );
    let referee = yard.start("match pokemon bot stock:random");
    yard.await_scratch_file("started");
    drop(referee);
    wait_for("the build to end", || {
        (yard.bot_processes().is_empty() && !yard.has_scratch_folders()).then_some(())
    });
}

#[test]
fn a_build_cannot_read_a_rival() {
    let yard = Yard::new();
    let rival = yard.write("rival.cpp", RANDOM_CPP).path("rival.cpp");
    let shown = rival.display();
    yard.write("include/bot.cpp", format!("#include \"{shown}\"\n"));
    yard.write(
        "assembler/bot.cpp",
        format!("asm(\".data\\n.incbin \\\"{shown}\\\"\\n.text\");\n{RANDOM_CPP}"),
    );
    let link_and_copy = format!("ln -s {shown} link && cat link > copy");
    yard.write(
        "link/bot.toml",
        format!("build = ['sh', '-c', '{link_and_copy}']\nrun = ['sh', '-c', 'exit']"),
    );
    for bot in ["include", "assembler", "link"] {
        // Unconfined first: what that puts in the cache must not serve a confined build.
        yard.run(&format!("match pokemon {bot} stock:random --no-sandbox")).succeeds();
        yard.run(&format!("match pokemon {bot} stock:random")).fails(1, &["does not build"]);
    }
}

#[test]
fn links_in_a_submission_never_lead_to_a_rival() {
    let yard = Yard::new();
    yard.write("class/rival/bot.cpp", RANDOM_CPP).write("class/inner/bot.cpp", "#include \"stolen.hpp\"\n");
    symlink("../rival/bot.cpp", yard.path("class/inner/stolen.hpp")).unwrap();
    symlink("rival", yard.path("class/outer")).unwrap();
    let result = yard.json("tournament pokemon --from class stock:random --out out");
    assert_eq!(column(&result["excluded"], "name"), ["inner", "outer"]);
    assert_contains(&result["excluded"].to_string(), &["stolen.hpp\\\" was left out", "symbolic link"]);

    // A link that a build leaves is no way in either, once the bot runs.
    let build = format!("ln -s {} data", yard.path("class/rival/bot.cpp").display());
    yard.write("late/bot.toml", format!("build = ['sh', '-c', '{build}']\nrun = ['cat', 'data']"));
    let log = |flags| {
        yard.json(&format!("match pokemon late stock:random --log {flags}"))["seats"][0]["log"].to_string()
    };
    assert_contains(&log(""), &["Permission denied"]);
    assert_contains(&log("--no-sandbox"), &["turn.rng.choice"]);
}

#[test]
fn doctor_tries_each_protection() {
    let yard = Yard::new();
    let report = yard.json("doctor");
    assert_eq!(column(&report["trials"], "holds"), ["true"; 12]);
    assert_eq!(column(&report["languages"], "problem"), ["null"; 3]);
    let unconfined = yard.run("doctor --no-sandbox").fails(1, &["not every protection holds"]).out;
    assert_contains(
        &unconfined,
        &["can read other files", "can use the network", "can start a process", "can fill the disk"],
    );
}

#[test]
fn without_landlock_a_tournament_refuses_and_a_match_warns() {
    let yard = Yard::new();
    yard.write("bot.py", RANDOM_PY);
    let run = |words: &str| {
        let mut python = yard.prepare(Command::new("python3"));
        Ran::of(python.args(["-c", WITHOUT_LANDLOCK, env!("CARGO_BIN_EXE_tiltyard")]).args(words.split(' ')))
    };
    run("tournament pokemon bot.py stock:random --out out")
        .fails(1, &["Landlock is missing", "--no-sandbox"]);
    run("tournament pokemon bot.py stock:random --out out --no-sandbox").succeeds();
    let ran = run("match pokemon bot.py stock:random --json").succeeds();
    assert_contains(&ran.err, &["warning: bots run unconfined"]);
    assert_eq!(ran.json()["protections"], serde_json::json!([]));
}

/// The kernel holds a program to the rights of the Landlock version that it believes in.
#[test]
fn every_protection_holds_under_each_older_landlock() {
    let shim = r#"#include <dlfcn.h>
        #include <cstdlib>
        static auto real = reinterpret_cast<long (*)(long, ...)>(dlsym(RTLD_NEXT, "syscall"));
        static const long version = std::atol(std::getenv("LANDLOCK"));
        extern "C" long syscall(long call, long a, long b, long c, long d, long e, long f) {
            long result = real(call, a, b, c, d, e, f);
            return call == 444 && a == 0 && int(c) == 1 && result > version ? version : result;
        }"#;
    let yard = Yard::new();
    let compile = ["-shared", "-fPIC", "shim.cpp", "-o", "shim.so"];
    Ran::of(yard.write("shim.cpp", shim).prepare(Command::new("g++")).args(compile)).succeeds();
    let victim = yard.write("victim", SECRET).path("victim");
    for version in 1..=5 {
        let run = |words: &str| {
            let mut command = yard.command(words);
            command.env("LD_PRELOAD", yard.path("shim.so")).env("LANDLOCK", version.to_string());
            Ran::of(command.env("TILTYARD_JAVA", "none").env("TILTYARD_CXX", "none"))
        };
        let report = run("doctor").out;
        assert_eq!(report.matches("  ok  a bot cannot").count(), 12, "{report}");
        for deed in ["truncate", "hard-link", "read-through-link"] {
            yard.bot("intruder", "intruder.py", &format!("deed = '{deed}'\ntarget = {victim:?}"));
            let played = run("match pokemon intruder stock:random --json --log").succeeds().json();
            assert_contains(&column(&played["seats"][0]["notes"], "text")[0], &["refused"]);
            let used = played["protections"][0].as_str().unwrap().trim_start_matches("landlock-");
            assert!(used.parse::<u32>().unwrap() <= version);
        }
    }
    assert_eq!(fs::read_to_string(victim).unwrap(), SECRET);
}
