//! What is too large, too frequent, malformed or slow.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::visitor::BOUNDARY;
use super::*;

/// Sends the start of a request, and no more.
fn begin(visitor: &Visitor, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(visitor.address.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

fn upload_head(visitor: &Visitor, length: &str) -> String {
    format!(
        "POST /api/versions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {}\r\nContent-Type: application/zip\r\n{length}\r\n\r\n",
        visitor.token
    )
}

/// All that comes until the server closes the connection.
fn rest(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn uploads_past_a_size_or_a_rate_are_refused() {
    let class = Class::new("upload_mb = 1\nuploads_per_hour = 3\nstudent_mb = 2");
    let (ada, bo) = (&class.students[0], &class.students[1]);
    ada.hand_in(&"#".repeat((1 << 20) + 1)).says(413, "over 1 MB");
    assert_contains(
        &rest(begin(ada, &upload_head(ada, "Content-Length: 9000000000"))),
        &["413", "over 1 MB"],
    );
    let chunks = format!("80000\r\n{}\r\n", "#".repeat(1 << 19)).repeat(3);
    assert_contains(&rest(begin(ada, &(upload_head(ada, "Transfer-Encoding: chunked") + &chunks))), &["413"]);
    (0..2).for_each(|_| _ = ada.hand_in(&"#".repeat(1 << 20)).is(200));
    ada.hand_in("#").says(413, "over 2 MB in all");

    (0..3).for_each(|_| _ = bo.hand_in(BROKEN_PY).is(200));
    bo.hand_in(BROKEN_PY).says(429, "3 versions within an hour");
    class.students[2].hand_in(BROKEN_PY).is(200);
}

#[test]
fn a_head_and_a_form_without_files_are_small() {
    let class = Class::new("");
    let status = |size: usize| {
        let (mut stream, mut line) = (begin(&class.instructor, "GET /health HTTP/1.1\r\n"), [0; 12]);
        // The server may hang up before all of it is sent.
        let _ = stream.write_all(format!("Host: x\r\nPadding: {}\r\n\r\n", "x".repeat(size)).as_bytes());
        stream.read_exact(&mut line).map(|()| line).unwrap()
    };
    assert_eq!([63 << 10, 4 << 20].map(status), [*b"HTTP/1.1 200", *b"HTTP/1.1 431"]);

    let form = |size: usize| class.instructor.post("/deadline", &format!("deadline=&x={}", "x".repeat(size)));
    form((16 << 10) - 200).is(303);
    form(200 << 10).is(413);
}

#[test]
fn files_choices_and_students_are_counted() {
    let class = Class::new("uploads_per_hour = 2");
    let (ada, bo) = (&class.students[0], &class.students[1]);
    let names: Vec<String> = (0..201).map(|number| format!("{number}.py")).collect();
    let files: Vec<_> = names.iter().map(|name| ("files", name.as_str(), &b"pass"[..])).collect();
    bo.try_upload("/api/versions", &files[..200]).unwrap().is(200);
    bo.try_upload("/api/versions", &files).unwrap().says(413, "over 200 files");

    ada.enter();
    let choices = (0..200).map(|_| ada.post("/active", "version=1").status);
    let taken = choices.take_while(|&status| status == 303).count();
    assert!((120..122).contains(&taken), "{taken}");
    ada.post("/active", "version=1").says(429, "within an hour");

    let roster = |count: usize| {
        let rows = (3..count).map(|number| format!("Sample {number},s{number}@example.edu\n"));
        ROSTER.to_owned() + &rows.collect::<String>()
    };
    let refused =
        class.instructor.try_upload("/roster", &[("roster", "roster.csv", roster(30_000).as_bytes())]);
    refused.unwrap().says(413, "at most 10000 students");
    assert_eq!(class.instructor.enrol(&roster(10_000)).len(), 9997);
}

#[test]
fn bodies_that_are_arriving_share_their_memory() {
    let class = Class::new("upload_mb = 60");
    let (ada, bo) = (&class.students[0], &class.students[1]);
    let mut held = begin(ada, &upload_head(ada, &format!("Content-Length: {}", 60 << 20)));
    // The kernel's buffers may hold a few MB of this.
    held.write_all(&vec![0; 59 << 20]).unwrap();
    let zip = |mb: usize| {
        bo.try_send("POST", "/api/versions", &[("content-type", "application/zip")], &vec![0; mb << 20])
    };
    zip(36).unwrap().is(200);
    zip(60).unwrap().says(503, "try again in a moment");
    bo.get("/students/2").is(200);
}

#[test]
fn a_connection_too_many_is_closed_until_others_end() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum.map(|most| most.min(16_384)), ..files })
        .unwrap();
    let class = Class::new("");
    let ada = &class.students[0];
    let is_served = || {
        let mut stream = begin(ada, "");
        let _ = stream.write_all(b"GET /health HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
        stream.read(&mut [0]).is_ok_and(|count| count == 1)
    };
    // An answer shows that all before it were taken from the kernel's queue, which is short.
    let mut idle = Vec::new();
    while idle.len() < 5000 && is_served() {
        idle.extend((0..50).map(|_| begin(ada, "")));
    }
    assert_eq!(idle.len(), 4100);
    idle.clear();
    poll("a free place", || is_served().then_some(()));
}

#[test]
fn malformed_forms_and_names_are_refused_with_their_cause() {
    let class = Class::new("");
    let ada = &class.students[0];
    let multipart = format!("multipart/form-data; boundary={BOUNDARY}");
    let cut = format!(
        "--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"files\"; filename=\"bot.py\"\r\n\r\nhalf"
    );
    for (kind, body) in
        [(&*multipart, &*cut), (&multipart, ""), ("multipart/form-data", "x"), ("image/png", "x"), ("", "")]
    {
        ada.try_send("POST", "/versions", &[("content-type", kind)], body.as_bytes())
            .unwrap()
            .says(400, "send it again");
    }
    for name in ["../bot.py", "/etc/bot.py", "..", "", "c:bot.py", &"x".repeat(300)] {
        ada.try_upload("/api/versions", &[("files", name, b"x")]).unwrap().says(422, "No file may be named");
    }
    let file = ("files", "bot.py", &b"x"[..]);
    ada.try_upload("/api/versions", &[file; 2]).unwrap().says(422, "Two files are named");
    ada.try_upload("/api/versions", &[file; 300]).unwrap().says(413, "one zip");
    ada.hand_in("").says(422, "nothing in that");
    for rival in ["", "nobody", "stock:champion,nodes=999999999", "stock:"] {
        assert!([409, 422].contains(&ada.post("/challenges", &format!("rival={rival}")).status));
    }
    for path in [
        "/api/versions/-1",
        "/api/versions/99999999999",
        "/ladder/data/cross/9-9",
        "/ladder/data/match/%ff",
        "/nowhere",
    ] {
        ada.get(path).is(404);
    }
    let handed =
        ada.try_upload("/api/versions", &[("files", "bot.zip", b"PK\x03\x04 cut off")]).unwrap().json();
    assert_contains(
        &ada.await_check(&handed["version"]).to_string(),
        &["\"version\":1", "broken", "bot.zip", "damaged"],
    );
}

#[test]
fn slow_clients_are_dropped_and_others_are_served_meanwhile() {
    let class = Class::new("");
    let (ada, bo) = (&class.students[0], &class.students[1]);
    let heads: Vec<_> = (0..200).map(|_| begin(ada, "GET /health HTTP/1.1\r\nHo")).collect();
    let body = begin(ada, &(upload_head(ada, "Content-Length: 5000") + "PK"));
    ada.get("/students/1").is(200);
    bo.hand_in(BROKEN_PY).is(200);
    assert_contains(&rest(body), &["408", "too slowly"]);
    assert!(heads.into_iter().all(|stream| !rest(stream).contains("200")));
}
