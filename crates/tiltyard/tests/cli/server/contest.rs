//! A term, from enrolment to erasure.

use std::io::Cursor;

use super::*;
use crate::yard::column;

#[test]
fn only_a_version_that_passes_takes_the_place_of_another_by_itself() {
    let class = Class::new("");
    let ada = &class.students[0];
    let hand_in = |python: &str| {
        let handed = ada.checked(python);
        format!("{} {}", handed["state"].as_str().unwrap(), handed["active"])
    };
    assert_eq!(
        [BROKEN_PY, RANDOM_PY, BROKEN_PY, CRASHING_PY, RANDOM_PY].map(hand_in),
        ["broken null", "passed 2", "broken 2", "forfeits 2", "passed 5"]
    );
    assert_contains(&ada.get("/students/1").text(), &["SyntaxError", "my own slip"]);
    ada.post("/active", "version=3").says(422, "has not been built");
    ada.post("/active", "version=9").is(404);
    ada.post("/active", "version=2").is(303);
    assert_eq!(ada.get("/api/versions/5").json()["active"], 2);
    let mut zip = zip::ZipArchive::new(Cursor::new(ada.get("/students/1/versions/4").bytes)).unwrap();
    assert_eq!(std::io::read_to_string(zip.by_name("bot.py").unwrap()).unwrap(), CRASHING_PY);
}

#[test]
fn a_frozen_ladder_stands_still_and_names_are_made_up_unless_the_instructor_shows_them() {
    let mut class = Class::new("");
    class.students[0].enter();
    let names = |overview: &Value| column(&overview["rows"], "name").join(" ");
    assert!(!names(&class.await_ladder(|overview| overview["matches"] == 4)).contains("Ada"));
    class.instructor.post("/ladder", "order=freeze").is(303);
    class.students[0].checked("def act(turn):\n    return turn.legal[0]\n");
    class.students[1].enter();
    class.restart();
    class.instructor.post("/ladder", "order=own-names").is(303);
    let frozen = class.await_ladder(|overview| names(overview).contains("Ada Example"));
    assert!(ranks(2)(&frozen) && frozen["matches"] == 4);

    class.instructor.post("/ladder", "order=thaw").is(303);
    let overview = class.await_ladder(ranks(3));
    let ada = overview["rows"].as_array().unwrap().iter().find(|row| row["name"] == "Ada Example").unwrap();
    let path = format!("/ladder/data/bot/{}", ada["id"].as_str().unwrap());
    let history = poll("both versions", || {
        Some(column(&class.instructor.get(&path).json()["history"], "version"))
            .filter(|all| all.contains(&"2".into()))
    });
    assert_eq!(history[0], "1");
}

#[test]
fn the_deadline_holds_for_all_but_those_with_an_extension() {
    let class = Class::new("time_zone = \"UTC\"");
    let (instructor, ada, bo) = (&class.instructor, &class.students[0], &class.students[1]);
    ada.enter();
    instructor.post("/deadline", "deadline=yesterday").says(422, "is no time");
    instructor.post("/deadline", "deadline=2020-03-01T23:59").is(303);
    instructor.post("/students/2/extension", "until=2999-01-01T12:00").is(303);
    ada.hand_in(RANDOM_PY).says(409, "The deadline was Sun 1 Mar 2020, 23:59 UTC");
    ada.post("/active", "version=1").is(409);
    bo.hand_in(RANDOM_PY).is(200);
    instructor.post("/students/2/disqualify", "why=copied").is(303);
    bo.hand_in(RANDOM_PY).says(409, "disqualified: copied");
    instructor.post("/deadline", "deadline=").is(303);
    ada.hand_in(RANDOM_PY).is(200);
    assert_contains(
        &instructor.get("/log").text(),
        &[
            "set the deadline to Sun 1 Mar 2020",
            "gave an extension",
            "disqualified: copied",
            "handed in version 2",
        ],
    );
}

#[test]
fn a_second_roster_gives_links_only_to_newcomers() {
    let class = Class::new("");
    let gradebook = "Student,ID,SIS Login ID,Section\nPoints Possible,,,\n\"Example, Ada\",1,ada,A\n\"Demo, Dee\",4,dee,A\n";
    assert_eq!(class.instructor.enrol(gradebook).len(), 1);
    assert_eq!(class.students[0].get("/api/me").json()["name"], "Ada Example");
    let namesakes = "Name,Email\nBo Sample,other@example.edu\nBo Sample,bo@example.edu\n";
    let [link] = &class.instructor.enrol(namesakes)[..] else { panic!("only the namesake is new") };
    assert_eq!(class.served.visitor(link).get("/api/me").json()["name"], "Bo Sample (other@example.edu)");
    for (roster, why) in [("Name\nSam Lee\nSam Lee\n", "line 2 or 3"), ("Name,Email\n", "no students")] {
        class
            .instructor
            .try_upload("/roster", &[("roster", "r.csv", roster.as_bytes())])
            .unwrap()
            .says(422, why);
    }
    class.instructor.get("/desk").says(200, "5 enrolled");
}

#[test]
fn when_teams_change_nobody_has_two_accounts_or_keeps_a_link_to_anothers() {
    let class = Class::new(RUBRIC);
    let group = |teams: &str| {
        let teams = format!("Team,Member\n{teams}");
        class.instructor.try_upload("/roster", &[("teams", "t.csv", teams.as_bytes())]).unwrap()
    };
    let holders = |page: Answer| -> Vec<Visitor> {
        page.is(200).between("<code>", "<").iter().map(|link| class.served.visitor(link)).collect()
    };
    class.students[1].enter();
    let red = holders(group("Red,Ada Example\nRed,Bo Sample\n")).remove(0);
    assert_eq!(red.get("/api/versions/1").json()["active"], 1);
    class.students[..2].iter().for_each(|student| _ = student.get("/api/me").is(401));
    class.instructor.get("/desk").says(200, "2 enrolled");

    class.students[2].hand_in(BROKEN_PY).is(200);
    group("Red,Bo Sample\nRed,Cy Trial\n").says(422, "Cy Trial has handed in, and would be lost in Red");
    let [ada, new_red] = &holders(group("Red,Bo Sample\n"))[..] else { panic!("both have changed") };
    red.get("/api/me").is(401);
    ada.get("/api/versions/1").is(404);
    new_red.get("/api/versions/1").is(200);
    class.run_final();
    let grades = class.instructor.get("/final/files/grades.csv").text();
    assert_eq!(grades.lines().filter(|line| line.contains(",70")).count(), 1, "{grades}");
    assert_contains(grades.lines().find(|line| line.contains(",70")).unwrap(), &["bo@example.edu"]);
}

#[test]
fn no_setting_of_the_final_lifts_a_disqualification_and_erasing_keeps_its_seed() {
    let yard = Yard::new();
    yard.write("mended.py", RANDOM_PY);
    let file = "game = \"pokemon\"\nbaselines = [\"stock:random\"]\n[students.\"Ada Example\"]\nfile = \"mended.py\"\n";
    let mut command = serve(yard.write("t.toml", format!("{file}[server]\nladder_games = 2\n{RUBRIC}")), "");
    let class = Class::of(yard, &mut command);
    class.students[..2].iter().for_each(Visitor::enter);
    class.instructor.post("/students/1/disqualify", "why=copied").is(303);
    let seed = || {
        class.run_final();
        tiltyard_league::Store::open(&class.yard.path("data/final")).unwrap().1.seed
    };
    let first = seed();
    class.instructor.get("/final/files/grades.csv").says(200, ",,Disqualified: copied");
    class.instructor.post("/students/3/erase", "confirm=erase").is(303);
    assert_eq!(seed(), first);
}

#[test]
fn a_course_that_enters_every_bot_and_has_sections_is_served() {
    let yard = Yard::new();
    let file = "game = \"pokemon\"\neach = true\nby = \"Email\"\n[server]\nladder_games = 2\n";
    let mut command = serve(yard.write("t.toml", file), "");
    let class = Class::of(yard, &mut command);
    let bot = format!("import tiltyard\n{RANDOM_PY}");
    let files = ["one.py", "two.py"].map(|name| ("files", name, bot.as_bytes()));
    let handed = class.students[0].try_upload("/api/versions", &files).unwrap().json();
    assert_eq!(class.students[0].await_check(&handed["version"])["state"], "passed");
    class
        .instructor
        .try_upload("/roster", &[("roster", "r.csv", b"Name\nAda Example\n")])
        .unwrap()
        .says(422, "Email");
    class.run_final();
    class.instructor.get("/final/pages/0/data/overview").says(200, "Ada Example: two");
}

#[test]
fn the_final_is_an_ordinary_tournament_and_erasing_leaves_no_trace() {
    let class = Class::new(RUBRIC);
    let (instructor, data) = (&class.instructor, class.yard.path("data"));
    class.students[0].checked(&format!("{RANDOM_PY}# written by ada\n"));
    class.students[0].checked(BROKEN_PY);
    class.students[1].checked(&format!("{RANDOM_PY}# written by bo\n"));
    class.students[2].enter();
    instructor.post("/students/3/disqualify", "why=copied").is(303);
    class.await_ladder(ranks(3));
    instructor.get("/final/files/grades.csv").is(409);
    class.run_final();

    let grades = instructor.get("/final/files/grades.csv").is(200).text();
    let line = |name: &str| grades.lines().find(|line| line.contains(name)).unwrap_or(&grades);
    assert_contains(line("ada@example.edu"), &["Ada Example", ",70"]);
    assert_contains(line("cy@example.edu"), &[",,Disqualified: copied"]);
    let contest = instructor.get("/final/files/contest.zip").is(200).bytes;
    zip::ZipArchive::new(Cursor::new(contest)).unwrap().extract(class.yard.path("")).unwrap();
    let mut names = column(&class.yard.json("standings contest")["standings"], "name");
    names.sort();
    assert_eq!(names, ["Ada Example", "Bo Sample", "random"]);
    assert_contains(&class.yard.run("grade contest --rubric t.toml").succeeds().out, &["Bo Sample"]);
    instructor.get("/final/files/..%2Fserver.sqlite").is(404);

    let traces = ["written by ada", "Ada Example", "ada@example.edu"];
    assert!(traces.iter().all(|trace| holds(&data, trace)));
    instructor.post("/students/1/erase", "confirm=").says(422, "Nothing was erased");
    instructor.post("/students/1/erase", "confirm=erase").is(303);
    poll("the sweep", || traces.iter().all(|trace| !holds(&data, trace)).then_some(()));
    class.students[0].get("/api/me").is(401);
    class.students[1].post("/challenges", "rival=stock:random").is(303);
    class.students[1].await_text("/students/2", "<h2>Challenges");
    class.await_ladder(ranks(2));

    instructor.post("/erase", "confirm=erase").is(303);
    poll("the sweep", || {
        ["written by bo", "Bo Sample"].iter().all(|trace| !holds(&data, trace)).then_some(())
    });
    assert_eq!(instructor.enrol(ROSTER).len(), 3);
}

#[test]
fn every_game_has_a_ladder() {
    for game in ["checkers", "torch", "critters", "boss", "pacman"] {
        let yard = Yard::new();
        yard.write("t.toml", format!("game = \"{game}\"\n[server]\nladder_games = 2\n"));
        yard.run(&format!("new {game} bot")).succeeds();
        let mut command = serve(&yard, "");
        let class = Class::of(yard, &mut command);
        class.yard.write("link", &class.students[0].token);
        class.yard.run(&format!("submit bot --server {} --token-file link", class.served.address)).succeeds();
        class.await_ladder(|overview| overview["matches"] == 2);
        let id = class.students[0].get("/students/1").between("href=\"/matches/", "/").remove(0);
        class.students[0].get(&format!("/matches/{id}/data/match/0/0")).is(200);
    }
}
