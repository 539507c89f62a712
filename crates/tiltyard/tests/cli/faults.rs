//! What goes wrong with the host is never scored against a bot. See also `clock` for a suspended machine
//! and a killed bot, and `resume` for a disk that takes no more results.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::process::{Signal, kill_process};
use serde_json::json;

use crate::yard::{RANDOM_CPP, RANDOM_PY, Ran, Yard, assert_contains, column, files_in, wait_for};

const TOURNAMENT: &str = "tournament pokemon --from class stock:random --seed 1 --out out --json";

/// The run may have failed, but what it left holds nothing against anyone, and the next completes it.
#[track_caller]
fn assert_harmless(yard: &Yard, ran: &Ran) {
    assert!(ran.status == 0 || ran.status == 1 && ran.err.contains("error: "), "{}", ran.err);
    let is_clean = |table: &serde_json::Value| {
        table["excluded"] == json!([])
            && column(&table["standings"], "forfeits").iter().all(|all| all == "{}")
    };
    assert!(ran.out.is_empty() || is_clean(&ran.json()), "{}", ran.out);
    let table = yard.run(TOURNAMENT).succeeds().json();
    assert!(is_clean(&table) && table["finished"] == true, "{table}");
    fs::remove_dir_all(yard.path("out")).unwrap();
}

#[test]
fn too_few_descriptors_too_little_memory_or_too_small_files() {
    let yard = Yard::new();
    // It takes up all but so many descriptors, and then runs its other arguments.
    let crowd = "import os, sys\nfor number in range(3, 600 - int(sys.argv[1])): os.dup2(0, number)\n\
        os.execv(sys.argv[2], sys.argv[2:])";
    yard.write("crowd.py", crowd);
    let crowded = (2..40).step_by(4).map(|free| format!("ulimit -n 600 && UNDER='python3 crowd.py {free}'"));
    let hard = ["ulimit -n 200", "ulimit -f 2", "ulimit -f 2000", "ulimit -d 300000"].map(String::from);
    let mut failures = 0;
    for limit in crowded.chain(hard) {
        // A new bot each time, so that it is built under the limit too. It needs what any bot may have.
        let needs = "open('file', 'wb').write(bytes(2 << 20))\nheld = [open(__file__) for _ in range(60)], bytes(400 << 20)";
        yard.write("class/bot.py", format!("# {limit}\n{needs}\n{RANDOM_PY}"));
        let ran = Ran::of(&mut yard.command_after(&limit, TOURNAMENT));
        assert_harmless(&yard, &ran);
        failures += ran.status;
    }
    assert!((6..14).contains(&failures), "{failures}");
}

#[test]
fn a_folder_that_is_read_only() {
    let yard = Yard::new();
    fs::create_dir(yard.write("class/bot.py", RANDOM_PY).path("locked")).unwrap();
    fs::set_permissions(yard.path("locked"), fs::Permissions::from_mode(0o555)).unwrap();
    // Root obeys permissions only without its capabilities.
    let obeying = "{ [ $(id -u) != 0 ] || UNDER='setpriv --bounding-set=-all --inh-caps=-all'; }";
    let run = |words: &str, variable: &str| {
        Ran::of(yard.command_after(obeying, words).env(variable, yard.path("locked")))
    };
    run(&TOURNAMENT.replace("out out", "out locked"), "UNUSED")
        .fails(1, &["cannot write to locked", "another folder"]);
    assert_harmless(&yard, &run(TOURNAMENT, "TILTYARD_CACHE").succeeds());
    assert_harmless(&yard, &run(TOURNAMENT, "TMPDIR").fails(1, &["TMPDIR"]));
}

#[test]
fn a_build_cache_that_is_spoilt() {
    let yard = Yard::new();
    yard.write("class/ada/bot.py", format!("import helper\n{RANDOM_PY}"))
        .write("class/ada/helper.py", "pass");
    let run = || Ran::of(yard.command(TOURNAMENT).env("TILTYARD_CACHE", "cache")).succeeds();
    let spoilings: [fn(&Path); 3] = [
        |file| fs::write(file, "").unwrap(),
        |file| fs::write(file, vec![1; fs::metadata(file).unwrap().len() as usize]).unwrap(),
        |file| fs::remove_file(file).unwrap(),
    ];
    assert_harmless(&yard, &run());
    for (spoil, name) in spoilings.into_iter().zip(["_run", "bot", "helper"]) {
        let mut files = files_in(&yard.path("cache"));
        files.retain(|file| file.file_name().unwrap().to_string_lossy().starts_with(name));
        assert!(!files.is_empty(), "{name}");
        files.iter().for_each(|file| spoil(file));
        assert_harmless(&yard, &run());
    }
}

#[test]
fn a_compiler_that_is_killed() {
    let yard = Yard::new();
    yard.write("class/bot.cpp", RANDOM_CPP).run(&format!("{TOURNAMENT} --dry-run")).succeeds();
    for victim in ["cc1plus", "g++"] {
        yard.write("class/bot.cpp", format!("// {victim} {:?}\n{RANDOM_CPP}", yard.path("")));
        let is_named = |pid: &rustix::process::Pid, name: &str| {
            fs::read_to_string(format!("/proc/{}/comm", pid.as_raw_pid())).is_ok_and(|own| own.trim() == name)
        };
        let ran = std::thread::scope(|scope| {
            let tournament = scope.spawn(|| yard.run(TOURNAMENT));
            let find = || {
                let ours = yard.bot_processes();
                ours.iter().find(|pid| is_named(pid, "cc1plus"))?;
                kill_process(*ours.iter().find(|pid| is_named(pid, victim))?, Signal::KILL).ok()
            };
            wait_for(victim, find);
            tournament.join().unwrap()
        });
        assert_contains(&ran.out, &["\"finished\":true"]);
        assert_harmless(&yard, &ran);
    }
}
