//! The local server, and the commands around it. What pages do in a browser is tested in `crates/web`.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::yard::{Running, Yard, assert_contains, wait_for};

struct Served {
    _running: Running,
    port: u16,
    token: String,
}

fn with_replay() -> Yard {
    let yard = Yard::new();
    yard.run("match checkers stock:random stock:greedy --seed 1 --replay game.replay").succeeds();
    yard
}

/// What the served command has printed, once that holds this piece.
fn printed(yard: &Yard, piece: &str) -> String {
    wait_for(piece, || fs::read_to_string(yard.path("printed")).ok().filter(|text| text.contains(piece)))
}

fn serve(yard: &Yard, words: &str, environment: &[(&str, &str)]) -> Served {
    let mut command: Command = yard.command(words);
    for name in ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "SSH_CONNECTION"] {
        command.env_remove(name);
    }
    command
        .envs(environment.iter().copied())
        .stdout(Stdio::null())
        .stderr(File::create(yard.path("printed")).unwrap());
    let _running = Running(command.spawn().unwrap());
    let text = printed(yard, "Ctrl-C");
    let mut parts = text.split_once("http://127.0.0.1:").unwrap().1.split('/');
    Served { _running, port: parts.next().unwrap().parse().unwrap(), token: parts.next().unwrap().to_owned() }
}

impl Served {
    /// The status, head and body of the answer. `TOKEN` stands for the real one.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String, Vec<u8>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let (request, length) = (request.replace("TOKEN", &self.token), body.len());
        let text = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
        stream.write_all(text.as_bytes()).unwrap();
        let mut answer = Vec::new();
        // A server that refuses a request may reset the connection after its answer.
        let _ = stream.read_to_end(&mut answer);
        let end = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        let head = String::from_utf8_lossy(&answer[..end]).into_owned();
        (head[9..12].parse().unwrap(), head, answer.split_off(end + 4))
    }

    fn status(&self, request: &str) -> u16 {
        self.ask(request, "Host: localhost", "").0
    }

    fn document(&self, request: &str, body: &str) -> Value {
        serde_json::from_reader(GzDecoder::new(&*self.ask(request, "Host: localhost", body).2)).unwrap()
    }
}

#[test]
fn the_server_answers_only_its_own_page_and_only_with_what_it_was_asked_to_show() {
    let yard = with_replay();
    let served = serve(&yard, "view game.replay --no-open", &[]);
    assert_eq!(served.token.len(), 32);
    assert_ne!(served.token, serve(&yard, "view game.replay --no-open", &[]).token);
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    assert_contains(&sockets, &[&format!("0100007F:{:04X} 00000000:0000", served.port)]);

    let page = |headers: &str| served.ask("GET /TOKEN/data/match/0", headers, "").0;
    for own in
        ["Host: 127.0.0.1:1", "Host: [::1]:8000", "Host: localhost:8000\r\nOrigin: http://localhost:8000"]
    {
        assert_eq!(page(own), 200, "{own}");
    }
    for other in [
        "Host: example.test",
        "Host: localhost.example.test:80",
        "Host: localhost:1@example.test",
        "Accept: */*",
    ] {
        assert_eq!(page(other), 403, "{other}");
    }
    for origin in ["http://example.test", "http://localhost:8001", "null"] {
        assert_eq!(page(&format!("Host: localhost:8000\r\nOrigin: {origin}")), 403, "{origin}");
    }
    for path in ["/", "/data/match/0", "/TOKEN0/", "/x/TOKEN/", "//TOKEN/", "/game.replay"] {
        assert_eq!(served.status(&format!("GET {path}")), 403, "{path}");
    }
    for path in [
        "game.replay",
        "data/game.replay",
        "../game.replay",
        "data/..%2Fgame.replay",
        "data/match/0/9",
        "data/match/0/-1",
    ] {
        assert_eq!(served.status(&format!("GET /TOKEN/{path}")), 404, "{path}");
    }
    assert_eq!(served.status("POST /TOKEN/order"), 404);
    let (_, head, body) = served.ask("GET /TOKEN/", "Host: localhost", "");
    assert_contains(&head, &["frame-ancestors 'none'", "no-store", "nosniff"]);
    assert_contains(&String::from_utf8(body).unwrap(), &["default-src 'none'"]);
}

#[test]
fn a_wrong_or_late_order_changes_nothing() {
    let yard = Yard::new();
    let served = serve(&yard, "play checkers stock:greedy --no-open", &[]);
    let settled = || {
        wait_for("the bot", || {
            Some(served.document("GET /TOKEN/data/match/0", "")).filter(|now| now["busy"] == false)
        })
    };
    let send = |frames: u32, order: Value| {
        settled();
        served
            .document("POST /TOKEN/order", &json!({"take": 0, "frames": frames, "order": order}).to_string());
        settled()
    };
    assert_contains(send(1, json!({"act": ["9-18"]}))["notice"].as_str().unwrap(), &["is not legal here"]);
    assert_eq!(send(1, json!({"rewind": 99}))["take"], 0);
    assert_eq!(send(1, json!({"act": []}))["frames"], 1);
    assert_eq!(send(1, json!({"act": ["11-15"]}))["frames"], 3);
    let legal = settled()["asked"]["legal"][0].clone();
    assert_eq!(send(1, json!({"act": [legal]}))["frames"], 3);
    assert_eq!(served.ask("POST /TOKEN/order", "Host: localhost", "{").0, 422);
    assert_eq!(served.ask("POST /TOKEN/order", "Host: localhost", &" ".repeat(70_000)).0, 413);
}

#[test]
fn a_browser_gets_an_address_that_works_once() {
    let yard = with_replay();
    yard.write("browser.sh", "echo \"$1\" > opened");
    let served = serve(&yard, "view game.replay", &[("BROWSER", "sh browser.sh")]);
    let opened = wait_for("the browser", || {
        fs::read_to_string(yard.path("opened")).ok().filter(|text| text.ends_with('\n'))
    });
    assert!(!opened.contains(&served.token));
    let request = format!("GET /{}", opened.trim().rsplit_once('/').unwrap().1);
    assert_contains(
        &served.ask(&request, "Host: localhost", "").1,
        &[&format!("location: /{}/", served.token)],
    );
    assert_eq!(served.status(&request), 403);
}

#[test]
fn without_a_browser_it_says_so_and_over_ssh_it_gives_the_forwarding_command() {
    let yard = with_replay();
    let environment =
        [("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 2222"), ("USER", "ada"), ("BROWSER", "./absent")];
    let served = serve(&yard, "view game.replay", &environment);
    let forwarding = format!("ssh -N -L {0}:127.0.0.1:{0} -p 2222 ada@192.0.2.2\n", served.port);
    assert_contains(&printed(&yard, "No browser could be started"), &[&forwarding]);
    assert_eq!(served.status("GET /TOKEN/"), 200);
}

#[test]
fn a_taken_port_or_a_damaged_replay_is_a_clear_error() {
    let yard = with_replay();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for command in
        ["view game.replay", "play boss stock:greedy", "match boss stock:still stock:greedy --watch"]
    {
        yard.run(&format!("{command} --port {port}")).fails(1, &[&format!("port {port} is taken"), "--port"]);
    }
    let packed = fs::read(yard.path("game.replay")).unwrap();
    let mut forged: Value = serde_json::from_reader(GzDecoder::new(&*packed)).unwrap();
    forged["seats"][0]["result"]["score"] = json!(7);
    yard.write("cut.replay", &packed[..packed.len() / 2])
        .write("forged.replay", forged.to_string())
        .write("notes.txt", "mine");
    for (file, cause) in [
        ("cut.replay", "cut off"),
        ("forged.replay", "does not verify"),
        ("notes.txt", "not a tiltyard replay"),
        ("gone", "cannot read"),
    ] {
        yard.run(&format!("view {file}")).fails(1, &[file, cause]);
        yard.run(&format!("replay {file} --html page.html")).fails(1, &[file, cause]);
    }
    assert!(!yard.path("page.html").exists());
    yard.run("view game.replay --anonymous").fails(2, &["for a tournament's folder"]);
    yard.run("view tmp").fails(1, &["there is no tournament in tmp"]);
    yard.run("replay game.replay --html notes.txt").fails(1, &["holds something else"]);
    (0..2).for_each(|_| drop(yard.run("replay game.replay --html page.html").succeeds()));
}

#[test]
fn a_game_of_a_pdn_file_can_be_watched() {
    let yard = Yard::new();
    yard.write("games.pdn", "1. 9-13 *\n\n1. 11-15 22-18 2. 15x22 *\n");
    let served = serve(&yard, "view games.pdn --game 2 --no-open", &[]);
    assert_eq!(
        served.document("GET /TOKEN/data/match/0", "")["account"][2],
        json!([3, "blue 15x22, taking 1 piece"])
    );
    yard.run("view games.pdn --game 3").fails(2, &["the last is 2"]);
}
