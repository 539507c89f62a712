//! Nothing that was acknowledged is lost.

use std::io::{Cursor, read_to_string};
use std::thread;

use tiltyard_core::{Rng, Seed};

use super::*;

#[test]
fn every_acknowledged_upload_outlives_twenty_kills_and_the_ladder_goes_on() {
    let mut class = Class::new("uploads_per_hour = 10000");
    class.yard.write(
        "t.toml",
        fs::read_to_string(class.yard.path("t.toml")).unwrap().replace("games = 4", "games = 10000"),
    );
    class.students[..2].iter().for_each(Visitor::enter);
    let (mut rng, mut acknowledged) = (Rng::new(Seed::from(9)), Vec::new());
    for round in 0..20 {
        class.restart();
        let (cy, pause) =
            (class.students[2].clone(), Duration::from_millis(*rng.pick(&Vec::from_iter(0..250))));
        let uploading = thread::spawn(move || {
            let upload = |number| {
                let text = format!("{round} {number} {}", "no bot ".repeat(3000));
                let answer =
                    cy.try_upload("/api/versions", &[("files", "notes.pdf", text.as_bytes())]).ok()?;
                Some((answer.json()["version"].clone(), text))
            };
            (0..100).map_while(upload).collect::<Vec<_>>()
        });
        thread::sleep(pause);
        class.served.child.kill().unwrap();
        acknowledged.extend(uploading.join().unwrap());
    }
    class.restart();
    assert!(acknowledged.len() >= 20);
    for (version, text) in &acknowledged {
        let zip = class.students[2].get(&format!("/students/3/versions/{version}")).is(200).bytes;
        assert_eq!(
            read_to_string(zip::ZipArchive::new(Cursor::new(zip)).unwrap().by_index(0).unwrap()).unwrap(),
            *text
        );
    }
    let before = class.await_ladder(ranks(3))["matches"].as_u64();
    let after = class.await_ladder(|overview| overview["matches"].as_u64() > before);
    assert_eq!(after["matches"], after["scheduled"]);
    assert!(after["rows"].as_array().unwrap().iter().all(|row| row["forfeits"] == serde_json::json!({})));
    assert_eq!(class.students[2].await_check(&acknowledged.last().unwrap().0)["state"], "broken");
    assert!(!class.log().contains("failure"), "{}", class.log());
}

#[test]
fn a_final_that_is_cut_short_goes_on_at_the_next_start() {
    let mut class = Class::new("");
    class
        .yard
        .write("t.toml", format!("games = 10\n{}", fs::read_to_string(class.yard.path("t.toml")).unwrap()));
    class.students[..2].iter().for_each(Visitor::enter);
    class.instructor.post("/final", "").is(303);
    class.instructor.await_text("/desk", "30 matches to play");
    class.restart();
    class.instructor.await_text("/desk", "contest.zip");
    assert_eq!(class.yard.json("standings data/final")["matches"], 30);
}

#[test]
fn a_full_disk_refuses_the_upload_and_says_so() {
    let mut class = Class::new("");
    let limit = rustix::process::Rlimit { current: Some(1 << 20), maximum: Some(1 << 20) };
    let server = rustix::process::Pid::from_child(&class.served.child);
    rustix::process::prlimit(Some(server), rustix::process::Resource::Fsize, limit).unwrap();
    class.students[0].hand_in(&"#".repeat(2 << 20)).says(507, "disk is full");
    class.students[0].get("/students/1").says(200, "Nothing has been handed in");
    class.restart();
    assert_eq!(class.students[0].checked(RANDOM_PY)["active"], 1);
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let mut class = Class::new(RUBRIC);
    class.students[0].enter();
    class.run_final();
    class.yard.run("backup data --out copy").succeeds();
    class.yard.run("backup data --out copy").fails(1, &["copy is there already"]);
    class.yard.run("backup tmp --out other").fails(1, &["no server's data in tmp"]);
    class.served.child.kill().and_then(|()| class.served.child.wait()).unwrap();
    fs::remove_dir_all(class.yard.path("data"))
        .and_then(|()| fs::rename(class.yard.path("copy"), class.yard.path("data")))
        .unwrap();
    class.restart();
    class.students[1].enter();
    class.await_ladder(ranks(3));
    class.instructor.get("/final/files/grades.csv").says(200, "Ada Example");
    class.instructor.get("/final/pages/0/data/overview").says(200, "Ada Example");
}

#[test]
fn the_data_of_a_released_server_is_served() {
    let yard = crate::stored::copy_of("1/server");
    let served = Served::start(&mut serve(&yard, ""));
    let ada = served.visitor(fs::read_to_string(yard.path("link.txt")).unwrap().trim());
    assert_eq!(ada.get("/api/me").json()["name"], "Ada Example");
    let version = ada.get("/api/versions/1").json();
    assert_eq!((&version["state"], &version["active"]), (&"passed".into(), &1.into()));
    assert!(ada.get("/students/1/versions/1").is(200).bytes.starts_with(b"PK"));
    poll("the ladder", || Some(ada.get("/ladder/data/overview").json()).filter(ranks(2)));
}
