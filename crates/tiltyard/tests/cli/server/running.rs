//! For whoever runs the server.

use rustix::process::{Pid, Signal, kill_process};

use super::*;

#[test]
fn it_has_metrics_and_a_log_of_json_and_ends_cleanly() {
    let mut class = Class::new("");
    class.students[0].enter();
    class.await_ladder(|overview| overview["matches"] == 4);
    let nobody = class.served.visitor("");
    nobody.get("/health").says(200, "ok");
    let pieces = [
        "\ntiltyard_uploads_total 1\n",
        "\ntiltyard_matches_total 4\n",
        "# TYPE tiltyard_response_seconds histogram",
        "{le=\"+Inf\"}",
    ];
    assert_contains(&nobody.get("/metrics").text(), &pieces);
    kill_process(Pid::from_child(&class.served.child), Signal::TERM).unwrap();
    assert!(class.served.child.wait().unwrap().success());
    let log = class.log();
    let lines = log.lines().skip_while(|line| !line.starts_with('{'));
    let events: Vec<Value> =
        lines.map(|line| serde_json::from_str::<Value>(line).unwrap()["event"].clone()).collect();
    assert_eq!(events, ["started", "request", "request", "checked", "stopped"]);
}

#[test]
fn a_start_that_cannot_be_meant_is_refused_with_its_remedy() {
    let mut class = Class::new("");
    let yard = &class.yard;
    let start = |file: &str, flags: &str| {
        yard.write("other.toml", file).run(&format!("serve --config other.toml {flags}"))
    };
    let (game, port) = ("game = \"pokemon\"\n", class.served.address.rsplit(':').next().unwrap());
    start(game, "--data data --listen 0").fails(1, &["another server is running"]);
    start(game, &format!("--data new --listen {port}")).fails(1, &["is taken"]);
    start(game, "--data t.toml --listen 0").fails(1, &["give --data another folder"]);
    start(&format!("{game}teams = \"t.toml\""), "--data new --listen 0")
        .fails(1, &["upload the file with the roster"]);
    for (line, piece) in [
        ("upload_mb = 0.5", "from 1 to 64"),
        ("uplod_mb = 2", "upload_mb"),
        ("time_zone = \"Mars\"", "America/New_York"),
        ("address = \"contest.example.edu/class\"", "with no path"),
    ] {
        assert_contains(
            &start(&format!("{game}[server]\n{line}"), "--data new --listen 0").err,
            &["line 3", piece],
        );
    }
    class.served.child.kill().unwrap();
    start("game = \"boss\"", "--data data --listen 0").fails(1, &["holds a contest of pokemon"]);

    let served = Served::start(&mut serve(yard, "--new-link"));
    served.visitor(&class.instructor.token).get("/desk").is(401);
    served.visitor(served.link.as_ref().unwrap()).get("/desk").says(200, "3 enrolled");
    drop(served);
    rusqlite::Connection::open(yard.path("data/server.sqlite"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    start(game, "--data data --listen 0").fails(1, &["newer tiltyard"]);
}

#[test]
fn an_upload_waits_for_a_language_that_the_server_lacks() {
    let yard = Yard::new();
    let mut command = serve(yard.write("t.toml", "game = \"pokemon\""), "");
    let mut class = Class::of(yard, command.env("TILTYARD_PYTHON", "none"));
    assert_eq!(class.students[0].checked(RANDOM_PY)["state"], "waiting");
    class.instructor.get("/desk").says(200, "could not check: 1");
    class.restart();
    class.students[0].await_text("/students/1", "Passed");
}

#[test]
fn workers_play_the_ladder_and_the_final() {
    let yard = Yard::new();
    let broker = crate::fleet::broker(&yard, "");
    let _worker = crate::yard::Running(
        crate::fleet::python_worker(&yard, &broker, "helper")
            .stderr(File::create(yard.path("worker")).unwrap())
            .spawn()
            .unwrap(),
    );
    yard.write("t.toml", "game = \"pokemon\"\nbaselines = [\"stock:random\"]\n[server]\nladder_games = 2\n");
    let mut command = serve(&yard, &broker.flag());
    let class = Class::of(yard, &mut command);
    class.students[0].enter();
    class.await_ladder(ranks(2));
    let host = |visitor: &Visitor| {
        tiltyard_core::Replay::decode(&visitor.get("/matches/1/replay").bytes)
            .unwrap()
            .host
            .map(|host| host.name)
    };
    assert_eq!([&class.instructor, &class.students[0]].map(host), [Some("helper".to_owned()), None]);
    class.run_final();
    assert_eq!(crate::fleet::hosts(&class.yard, "data/final"), ["helper"; 2]);
}
