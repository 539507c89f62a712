//! The sparring engine, in its own process, on as much CPU time as the champion has used.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use tiltyard_checkers::{Position, Route, Rules};

const PACKAGE: &str = "samuel==0.1.9";
const FIRST_DEPTH: u32 = 10;
/// It is aimed at a little more than the champion's time, so that it does not end up with less.
const ALLOWANCE: f64 = 1.04;

pub struct Engine {
    process: Child,
    answers: io::Lines<BufReader<ChildStdout>>,
    depth: u32,
    /// The CPU time of all its searches.
    pub seconds: f64,
    /// The depth of each.
    pub depths: Vec<u32>,
}

impl Engine {
    /// Installs it, the first time, and starts it.
    pub fn start() -> io::Result<Self> {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("samuel");
        let python = home.join("bin/python");
        let run = |command: &mut Command| match command.status()? {
            status if status.success() => Ok(()),
            status => Err(io::Error::other(format!("{command:?} ended with {status}"))),
        };
        if !home.join("share/samuel").exists() {
            run(Command::new("python3").args(["-m", "venv"]).arg(&home))?;
            run(Command::new(&python).args(["-m", "pip", "install", "--quiet", PACKAGE]))?;
        }
        let mut command = Command::new(python);
        command.args(["-c", include_str!("sparring.py")]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped")).lines();
        Ok(Self { process, answers, depth: FIRST_DEPTH, seconds: 0.0, depths: Vec::new() })
    }

    pub fn new_game(&mut self) {
        self.depth = FIRST_DEPTH;
    }

    /// Its move. The next search is deeper or shallower as this one was shorter or longer than its
    /// share: the champion's time for a move, and a part of what the champion has had more so far.
    pub fn choose(&mut self, position: &Position, champion_seconds: f64, champion_moves: u32) -> Route {
        let mut legal = Vec::new();
        position.moves(Rules::Standard, &mut legal);
        if let [only] = legal[..] {
            return only;
        }
        let (next, seconds) = self.ask(position);
        self.seconds += seconds;
        self.depths.push(self.depth);
        let owed = ALLOWANCE * champion_seconds - self.seconds;
        let usual = champion_seconds / f64::from(champion_moves.max(1));
        // However much it has overspent, it is not starved.
        let share = (usual + owed / 200.0).max(usual / 3.0);
        let is_from_book = seconds < 1e-4 && self.depth == FIRST_DEPTH;
        if seconds > share {
            self.depth = (self.depth - 1).max(6);
        } else if !is_from_book {
            self.depth = (self.depth + 1).min(30);
        }
        let route = legal.into_iter().find(|&route| position.after(route) == next);
        route
            .unwrap_or_else(|| panic!("the sparring engine went from {position} to {next}, which is illegal"))
    }

    fn ask(&mut self, position: &Position) -> (Position, f64) {
        let input = self.process.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{position} {}\n", self.depth).as_bytes()).expect("the engine is running");
        let mut lines = self.answers.by_ref().map_while(Result::ok);
        let answer = lines.find(|line| line.starts_with("= ")).expect("the engine answers");
        let (fen, seconds) = answer[2..].rsplit_once(' ').expect("a FEN and a time");
        (fen.parse().expect("a FEN"), seconds.parse().expect("a time"))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.process.wait();
    }
}
