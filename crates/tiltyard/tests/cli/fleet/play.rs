//! Workers play whatever this machine can, and alike.

use std::time::Duration;

use tiltyard_core::{Occasion, Seed, Settings};
use tiltyard_fleet::{Access, Fleet};
use tiltyard_league::{Conditions, Field, Local, Plan, Run, Store, Venue, enrol};
use tiltyard_referee::{Entry, Limits, Workshop};
use tiltyard_sandbox::Sandbox;

use super::*;

#[test]
fn a_course_s_bots_in_a_crowd_and_replays_too_large_for_a_message() {
    const MOST_BYTES: usize = 4096;
    let yard = Yard::new();
    let server = broker(&yard, &format!("max_payload: {MOST_BYTES}"));
    let _worker = Process::start(python_worker(&yard, &server, "one")).ready();
    for format in ["melee", "round-robin"] {
        let yard = Yard::new();
        let class = "--from examples/courses/critters/class --each --set rounds=40 --seed 1 --games 1";
        let words = format!("tournament critters {class} --format {format}");
        assert_as_local(&yard, &words, &yard.json(&format!("{words} {} --out out", server.flag())));
        assert!(stored(&yard, "out").iter().any(|(_, replay)| replay.len() > MOST_BYTES));
    }
    await_empty(&server, &[JOBS, FILES]);
}

#[test]
fn a_loss_on_time_is_played_again_alone_on_a_worker() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'spin'");
    let server = broker(&yard, "");
    let _worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let mut queue = Client::listening(&server, &["tiltyard.jobs.*"]);
    let words = "tournament pokemon bot stock:random --games 4 --turn-ms 20 --bank-ms 100 --out out";
    assert_eq!(yard.json(&format!("{words} {}", server.flag()))["standings"][1]["second_tries"], 3);
    let alone = (0..7).filter(|_| queue.next("tiltyard.jobs").body()["alone"] == true);
    assert_eq!(alone.count(), 3);
}

#[test]
fn one_venue_serves_many_runs_on_two_threads() {
    let yard = Yard::new();
    let server = broker(&yard, "");
    let _worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let url = format!("127.0.0.1:{}", server.port);
    let access = Access { url, credentials: None, authority: None, identity: None };
    let fleet = Fleet::connect(&access, Duration::from_secs(60), |_| {}).unwrap();
    let (game, sandbox) = (tiltyard_catalog::find("checkers").unwrap(), Sandbox::off());

    let play = |venue: &dyn Venue, seed: u64| {
        let names = ["stock:random".to_owned(), format!("stock:greedy,name=number-{seed}")];
        let entries = names.map(|name| Entry::parse(game, name.as_ref()).unwrap()).into();
        let Field { bots, entrants, .. } =
            enrol(&Workshop::new(&sandbox, &[]), game, entries, None, 1, || {});
        let (info, options) =
            (game.info(), game.options(&Settings::default(), Occasion::Tournament).unwrap());
        let (rules, limits) = (info.rules_version, Limits::of(info));
        let conditions = Conditions { game: info.name.to_owned(), rules, options, limits, sandboxed: false };
        let (plan, folder) =
            (Plan { entrants, ..Plan::new(info, conditions, Seed::from(seed)) }, Yard::new());
        let store = Store::open_to_play(&folder.path("out")).unwrap();
        let report = Run::new(game, &plan, &bots, Default::default()).unwrap().play(venue, &store, |_| {});
        assert_eq!(report.unwrap().played, 2);
        stored(&folder, "out").into_iter().map(|(fingerprint, _)| fingerprint).collect::<Vec<_>>()
    };
    let local = Local::new(&sandbox, 1);
    std::thread::scope(|scope| {
        for seeds in [0..4, 4..8] {
            scope.spawn(|| seeds.for_each(|seed| assert_eq!(play(&fleet, seed), play(&local, seed))));
        }
    });
    await_empty(&server, &[JOBS, FILES]);
}

#[test]
fn a_game_in_python_comes_with_its_jobs() {
    let yard = Yard::new();
    let server = broker(&yard, "");
    let _worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let whist = "examples/own-games/whist";
    let words = format!("tournament {whist} {whist}/class/high_card.py stock:thrifty --games 4 --seed 1");
    assert_as_local(&yard, &words, &yard.json(&format!("{words} {} --out out", server.flag())));
}
