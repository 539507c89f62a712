//! The class server, over HTTP.

mod contest;
mod crashes;
mod limits;
mod rights;
mod running;
mod submit;
mod visitor;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use self::visitor::{Answer, Served, Visitor};
use crate::yard::{RANDOM_PY, Yard, assert_contains, wait_for};

const ROSTER: &str =
    "Name,Email\nAda Example,ada@example.edu\nBo Sample,bo@example.edu\nCy Trial,cy@example.edu\n";
const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");
const RUBRIC: &str = "[[rubric.rule]]\nkind = \"plays\"\nmarks = 70\n";
const BROKEN_PY: &str = "def act(turn:\n";
const CRASHING_PY: &str = "def act(turn):\n    raise ValueError('my own slip')\n";

/// A server of Pokémon, whose matches are short, with three students. Their accounts are 1, 2 and 3.
struct Class {
    served: Served,
    yard: Yard,
    instructor: Visitor,
    students: Vec<Visitor>,
}

impl Class {
    /// `more` follows the keys of `[server]`.
    fn new(more: &str) -> Self {
        let yard = Yard::new();
        yard.write(
            "t.toml",
            format!("game = \"pokemon\"\nbaselines = [\"stock:random\"]\n[server]\nladder_games = 4\n{more}"),
        );
        let mut command = serve(&yard, "");
        Self::of(yard, &mut command)
    }

    fn of(yard: Yard, command: &mut Command) -> Self {
        let served = Served::start(command);
        let instructor = served.visitor(served.link.as_ref().unwrap());
        let students = instructor.enrol(ROSTER).iter().map(|link| served.visitor(link)).collect();
        Self { served, yard, instructor, students }
    }

    /// Kills the server, and starts it again.
    fn restart(&mut self) {
        self.served.child.kill().unwrap();
        self.served = Served::start(&mut serve(&self.yard, ""));
        assert_eq!(self.served.link, None);
        for visitor in self.students.iter_mut().chain([&mut self.instructor]) {
            *visitor = self.served.visitor(&visitor.token);
        }
    }

    fn log(&self) -> String {
        fs::read_to_string(self.yard.path("log")).unwrap()
    }

    /// The ladder's overview, once it is as wanted.
    #[track_caller]
    fn await_ladder(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        poll("the ladder", || Some(self.instructor.get("/ladder/data/overview").json()).filter(&is_wanted))
    }

    #[track_caller]
    fn run_final(&self) {
        self.instructor.post("/final", "").is(303);
        let desk = self.instructor.await_text("/desk", "Run the final again");
        assert_contains(&desk.text(), &["contest.zip"]);
    }
}

fn serve(yard: &Yard, flags: &str) -> Command {
    let mut command = yard.command(&format!("serve --config t.toml --data data --listen 0 --jobs 1 {flags}"));
    command.stderr(File::options().append(true).create(true).open(yard.path("log")).unwrap());
    command
}

/// Asking without a pause would take the server's core.
#[track_caller]
fn poll<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    wait_for(what, || {
        let found = look();
        found.is_none().then(|| std::thread::sleep(Duration::from_millis(40)));
        found
    })
}

/// Whether the ladder has this many bots, and each has played.
fn ranks(bots: usize) -> impl Fn(&Value) -> bool {
    move |overview| {
        let rows = overview["rows"].as_array().unwrap();
        rows.len() == bots
            && rows.iter().all(|row| ["wins", "draws", "losses"].iter().any(|key| row[key] != 0))
    }
}

/// Whether any file within the folder has this text.
fn holds(folder: &Path, text: &str) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| match fs::read(entry.path()) {
        Ok(bytes) => memchr::memmem::find(&bytes, text.as_bytes()).is_some(),
        Err(_) => holds(&entry.path(), text),
    })
}

impl Visitor {
    fn post(&self, path: &str, form: &str) -> Answer {
        self.try_send("POST", path, &[FORM], form.as_bytes()).unwrap()
    }

    /// A version, once it has been checked.
    #[track_caller]
    fn await_check(&self, version: &Value) -> Value {
        let path = format!("/api/versions/{version}");
        poll("a check", || Some(self.get(&path).json()).filter(|handed| handed["state"] != "queued"))
    }

    #[track_caller]
    fn checked(&self, python: &str) -> Value {
        self.await_check(&self.hand_in(python).json()["version"])
    }

    #[track_caller]
    fn enter(&self) {
        assert_eq!(self.checked(RANDOM_PY)["state"], "passed");
    }

    #[track_caller]
    fn await_text(&self, path: &str, text: &str) -> Answer {
        poll(text, || Some(self.get(path).is(200)).filter(|page| page.text().contains(text)))
    }
}

impl Answer {
    #[track_caller]
    fn says(self, status: u16, piece: &str) -> Self {
        assert_contains(&self.text(), &[piece]);
        self.is(status)
    }
}
