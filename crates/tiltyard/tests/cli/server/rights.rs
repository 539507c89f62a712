//! Who may see and do what.

use std::collections::BTreeSet;

use tiltyard_core::Replay;

use super::*;

/// Each route, an address of it, and who gets in: Nobody, the Owner of what the address names, another student (X),
/// the Instructor. `M` stands for a match of the owner's against a stock bot. What ends things comes last.
const RIGHTS: &str = "
    GET  /health                             .                                    N O X I
    GET  /metrics                            .                                    N O X I
    GET  /style.css                          .                                    N O X I
    GET  /script.js                          .                                    N O X I
    GET  /                                   .                                    N O X I
    GET  /join                               .                                    N O X I
    POST /join                               .                                    N O X I
    POST /leave                              .                                      O X I
    GET  /ladder/                            .                                      O X I
    GET  /ladder/data/{*path}                /ladder/data/overview                  O X I
    GET  /api/me                             .                                      O X
    POST /api/versions                       .                                      O X
    GET  /api/versions/{number}              /api/versions/1                        O X
    POST /versions                           .                                      O X
    POST /active                             .                                      O X
    POST /challenges                         .                                      O X
    GET  /students/{account}                 /students/1                            O   I
    GET  /students/{account}/versions/{number} /students/1/versions/1               O   I
    GET  /matches/{match}/                   /matches/M/                            O   I
    GET  /matches/{match}/data/{*path}       /matches/M/data/match/0/0              O   I
    GET  /matches/{match}/replay             /matches/M/replay                      O   I
    GET  /desk                               .                                          I
    GET  /log                                .                                          I
    GET  /final/files/{name}                 /final/files/contest.zip                   I
    GET  /final/pages/{section}/             /final/pages/0/                            I
    GET  /final/pages/{section}/data/{*path} /final/pages/0/data/overview               I
    POST /roster                             .                                          I
    POST /deadline                           .                                          I
    POST /ladder                             .                                          I
    POST /erase                              .                                          I
    POST /students/{account}/extension       /students/1/extension                      I
    POST /students/{account}/disqualify      /students/1/disqualify                     I
    POST /students/{account}/erase           /students/1/erase                          I
    POST /students/{account}/link            /students/3/link                           I
    POST /students/{account}/revoke          /students/3/revoke                         I
    POST /final                              .                                          I";

/// A bot whose code, log and notes all bear a mark.
fn marked(mark: &str) -> String {
    format!(
        "def act(turn):\n    print('{mark}-log')\n    turn.note('{mark}-note')\n    return turn.legal[0]  # {mark}-code\n"
    )
}

/// Plays a challenge, and gives the id of its last match.
fn challenge(student: &Visitor, page: &str, rival: &str) -> String {
    student.post("/challenges", &format!("rival={}", rival.replace(' ', "+"))).is(303);
    let page = poll("a challenge", || {
        Some(student.get(page)).filter(|page| !page.text().contains("is being played"))
    });
    page.between("href=\"/matches/", "/").remove(0)
}

#[test]
fn every_route_lets_in_just_those_whom_it_should() {
    let rights: Vec<Vec<&str>> =
        RIGHTS.trim().lines().map(|line| line.split_whitespace().collect()).collect();
    let listed: BTreeSet<_> = rights.iter().map(|words| (words[0], words[1])).collect();
    assert_eq!(listed, tiltyard_server::routes().collect(), "give each route a line in RIGHTS");

    let class = Class::new("");
    let (owner, other, instructor) = (&class.students[0], &class.students[1], &class.instructor);
    owner.checked(&marked("ada"));
    other.enter();
    let own_match = challenge(owner, "/students/1", "stock:random");
    class.run_final();
    let [nobody, stranger] = ["", &"0".repeat(40)].map(|token| class.served.visitor(token));
    let database = rusqlite::Connection::open(class.yard.path("data/server.sqlite")).unwrap();
    let seed: String =
        database.query_row("SELECT term ->> 'secret' FROM term", [], |row| row.get(0)).unwrap();
    let form = format!("link={}&version=1&rival=stock:random", owner.token);

    for words in &rights {
        let (method, allowed) = (words[0], &words[3..]);
        let path = if words[2] == "." { words[1].to_owned() } else { words[2].replace('M', &own_match) };
        for (letter, visitor) in
            [("N", &nobody), ("N", &stranger), ("X", other), ("O", owner), ("I", instructor)]
        {
            let answer = visitor.try_send(method, &path, &[FORM], form.as_bytes()).unwrap();
            let (status, text, what) = (answer.status, answer.text(), format!("{method} {path} by {letter}"));
            match (allowed.contains(&letter), method) {
                (true, "GET") => assert!([200, 303].contains(&status), "{what}: {status} {text}"),
                (true, _) => assert!([200, 303, 422].contains(&status), "{what}: {status} {text}"),
                (false, _) => assert_eq!(status, if letter == "N" { 401 } else { 403 }, "{what}"),
            }
            assert!(
                answer.headers["content-security-policy"]
                    .to_str()
                    .unwrap()
                    .contains("frame-ancestors 'none'")
            );
            let mut secrets = vec![&*seed, &owner.token, &other.token, &instructor.token];
            secrets.extend(["ada-", "Ada Example"].into_iter().filter(|_| "NX".contains(letter)));
            assert_eq!(secrets.into_iter().find(|secret| text.contains(secret)), None, "{what}");
        }
    }
    for token in [&owner.token, &instructor.token] {
        assert!(!holds(&class.yard.path("data"), token) && !class.log().contains(token));
    }
    class.students[2].get("/api/me").says(401, "revoked");
}

#[test]
fn in_a_match_each_student_sees_only_their_own_log_and_errors() {
    let class = Class::new("");
    let (ada, bo) = (&class.students[0], &class.students[1]);
    ada.checked(&marked("ada"));
    let crashing = marked("bo")
        .replace("return turn.legal[0]", "assert turn.number == 0, 'bo-error'\n    return turn.legal[0]");
    assert_eq!(bo.checked(&crashing)["state"], "forfeits");
    bo.post("/active", "version=1").is(303);
    let alias = bo.get("/students/2").between("Classmates see <b><bdi>", "<").remove(0);
    let id = challenge(ada, "/students/1", &alias);

    let seen = |visitor: &Visitor| {
        let replay = Replay::decode(&visitor.get(&format!("/matches/{id}/replay")).is(200).bytes).unwrap();
        let pages =
            ["", "/0"].map(|part| visitor.get(&format!("/matches/{id}/data/match/0{part}")).is(200).text());
        [serde_json::to_string(&replay).unwrap(), pages.concat()]
            .map(|text| ["ada-", "bo-"].map(|mark| text.contains(mark)))
    };
    assert_eq!(
        [ada, bo, &class.instructor].map(seen),
        [[true, false], [false, true], [true, true]].map(|both| [both; 2])
    );

    let overview = class.await_ladder(ranks(3));
    for row in overview["rows"].as_array().unwrap() {
        let dossier = ada.get(&format!("/ladder/data/bot/{}", row["id"].as_str().unwrap()));
        let mut text = overview.to_string() + &dossier.text();
        for id in dossier.between("\"replay\":\"", "\"") {
            text.extend(
                ["", "/0"].map(|part| ada.get(&format!("/ladder/data/match/{id}{part}")).is(200).text()),
            );
        }
        assert_eq!(
            ["ada-", "bo-", "Example", "Sample", "\"seed\""].into_iter().find(|secret| text.contains(secret)),
            None
        );
    }
}

#[test]
fn what_is_secret_in_the_file_is_for_the_final_alone() {
    let class = Class::new("[secret]\nseed = 7\nmove1_uses = 17");
    class.students[0].enter();
    class.await_ladder(ranks(2));
    let practice = Replay::decode(&class.students[0].get("/matches/1/replay").is(200).bytes).unwrap();
    class.run_final();
    let (_, plan) = tiltyard_league::Store::open(&class.yard.path("data/final")).unwrap();
    assert_eq!((plan.seed, &plan.conditions.options["uses"][0]), (7.into(), &17.into()));
    assert!(practice.options["uses"][0].as_u64().is_some_and(|uses| uses != 17));
}

#[test]
fn a_form_counts_only_from_the_servers_own_page() {
    let class = Class::new("");
    let browser = class.served.visitor("");
    let sign_in = |token: &str| {
        browser.post("/join", &format!("link={token}")).is(303).headers["set-cookie"]
            .to_str()
            .unwrap()
            .to_owned()
    };
    let [cookie, students] = [&class.instructor, &class.students[0]].map(|visitor| sign_in(&visitor.token));
    assert_contains(&cookie, &["HttpOnly", "SameSite=Lax"]);
    let [cookie, students] = [&cookie, &students].map(|line| ("cookie", line.split(';').next().unwrap()));
    let seal_of = |cookie| {
        browser
            .try_send("GET", "/join", &[cookie], &[])
            .unwrap()
            .between("name=\"seal\" value=\"", "\"")
            .remove(0)
    };
    let freeze = |seal: &str, from| {
        browser
            .try_send(
                "POST",
                "/ladder",
                &[FORM, cookie, from],
                format!("order=freeze&seal={seal}").as_bytes(),
            )
            .unwrap()
    };

    let (seal, own) = (seal_of(cookie), ("origin", &*class.served.address));
    freeze("", own).says(403, "out of date");
    freeze(&seal_of(students), own).says(403, "out of date");
    for from in [("origin", "https://elsewhere.example"), ("origin", "null"), ("sec-fetch-site", "same-site")]
    {
        freeze(&seal, from).says(403, "another site");
        browser
            .try_send("POST", "/join", &[FORM, from], format!("link={}", class.students[0].token).as_bytes())
            .unwrap()
            .is(403);
    }
    class.instructor.get("/desk").says(200, "It is running");
    freeze(&seal, own).is(303);
    class.instructor.get("/desk").says(200, "It is frozen");
}

#[test]
fn a_bot_cannot_read_the_data_folder() {
    let class = Class::new("");
    class.students[1].checked(&marked("bo"));
    let data = class.yard.path("data");
    let cached = fs::read_dir(data.join("cache")).unwrap().flatten().map(|entry| entry.path());
    let rivals: Vec<_> = cached.map(|folder| folder.join("bot.py")).filter(|file| file.is_file()).collect();
    assert_eq!(rivals.len(), 1);
    let targets = [
        data.join("server.sqlite"),
        data.join("server.sqlite-wal"),
        data.clone(),
        data.join("cache"),
        class.yard.path("t.toml"),
        rivals[0].clone(),
    ];
    let prying = format!(
        "import os\ndef act(turn):\n    seen = []\n    for path in {targets:?}:\n        try:\n            \
         os.close(os.open(path, os.O_RDONLY))\n            seen.append('open')\n        except PermissionError:\n            \
         seen.append('denied')\n    raise ValueError(' '.join(seen))\n"
    );
    assert_contains(
        class.students[0].checked(&prying)["report"].as_str().unwrap(),
        &[&format!("ValueError: {}", ["denied"; 6].join(" "))],
    );
}

#[test]
fn names_and_errors_stay_text() {
    let class = Class::new("");
    let roster = "Name,Email\n<b>Dee</b>,dee@example.edu\n=1+1,eve@example.edu\n";
    let links =
        class.instructor.try_upload("/roster", &[("roster", "r.csv", roster.as_bytes())]).unwrap().is(200);
    let file = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, &links.between("base64,", "\"")[0])
        .unwrap();
    assert_contains(&String::from_utf8(file).unwrap(), &["\"'=1+1\",\"eve@example.edu\",\"http"]);
    let dee = class.served.visitor(&links.between("<code>", "<")[0]);
    dee.checked("def act(turn):\n    raise ValueError('<b>Dee</b>')\n");
    for page in [links, dee.get("/students/4"), class.instructor.get("/desk"), class.instructor.get("/log")] {
        assert!(page.text().contains("Dee") && !page.text().contains("<b>Dee"));
    }
}
