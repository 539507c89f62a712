//! A server as a whole: what it is given, what its threads share, and its start and end.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tiltyard_core::AnyGame;
use tiltyard_league::{Conditions, Venue};
use tiltyard_referee::{Bot, Entry, Workshop};
use tiltyard_sandbox::{Sandbox, os};

use crate::monitor::{Metrics, log};
use crate::pages::Screenings;
use crate::records::{Doer, Records};
use crate::token::Token;
use crate::work::{self, Bell, Challenges, Finals, Forge, Ladder};
use crate::{Settings, http};

/// What a server takes from its command line and its tournament file.
pub struct Setup {
    /// The game.
    pub game: &'static dyn AnyGame,
    /// The terms of the ladder and of challenges. They hold nothing secret.
    pub conditions: Conditions,
    /// The one role of every bot that declares none.
    pub role: Option<&'static str>,
    /// Whether the final enters every bot of a submission.
    pub each: bool,
    /// The column of the roster by which the final is divided.
    pub sections: Option<String>,
    /// The instructor's bots on the ladder, with names that differ.
    pub baselines: Vec<Entry>,
    /// The file's `[server]`.
    pub settings: Settings,
    /// Files that no bot may read, besides the data folder.
    pub secrets: Vec<PathBuf>,
    /// Where bots are built and checked.
    pub sandbox: &'static Sandbox,
    /// Makes a workshop for them.
    pub workshop: Box<dyn Fn() -> Workshop<'static> + Send + Sync>,
    /// Does as `check` does. An error is the host's.
    pub check: Box<Check>,
    /// How many uploads to check at once.
    pub jobs: usize,
    /// Where matches are played.
    pub venue: Box<dyn Venue + Send>,
    /// The words after `tiltyard` that hold the final, but for its class and its folder.
    pub tournament: Vec<OsString>,
    /// The same for grading it, if there is a rubric.
    pub grade: Option<Vec<OsString>>,
}

type Check = dyn Fn(&Bot) -> Result<Checked> + Send + Sync;

/// What `check` made of a bot that builds.
pub struct Checked {
    /// Whether it forfeited nothing.
    pub passed: bool,
    /// In a student's words.
    pub report: String,
}

pub struct App {
    pub setup: Setup,
    pub data: PathBuf,
    /// Where links lead.
    pub address: String,
    pub records: Arc<Records>,
    pub forge: Forge,
    pub ladder: Ladder,
    pub challenges: Challenges,
    pub finals: Finals,
    pub screenings: Screenings,
    pub metrics: Metrics,
    pub bell: Bell,
    pub stop: Arc<AtomicBool>,
    pub has_failed: AtomicBool,
}

impl App {
    pub fn is_stopping(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn title(&self) -> &str {
        self.setup.settings.title.as_deref().unwrap_or(self.setup.game.info().name)
    }
}

/// A server that has its folder and its port. It lasts as long as the process.
pub struct Server {
    app: &'static App,
    listener: TcpListener,
    _lock: File,
}

impl Server {
    /// Opens a data folder, making it if need be. The server will end when `stop` is raised.
    pub fn open(setup: Setup, data: &Path, listener: TcpListener, stop: Arc<AtomicBool>) -> Result<Self> {
        let (lock, game) = (take(data)?, setup.game.info().name);
        let data = os::real_path(data)?;
        let records = Arc::new(Records::open(&data, game)?);
        let other = records.read(|book| book.term())?.game;
        if other != game {
            bail!("{} holds a contest of {other}: give another --data for {game}", data.display());
        }
        let forge = Forge::new(&setup, &data)?;
        let app = App {
            address: setup.settings.address.clone().unwrap_or(own_address(listener.local_addr()?)),
            ladder: Ladder::new(&setup, &records),
            challenges: Challenges::default(),
            finals: Finals::default(),
            screenings: Screenings::default(),
            metrics: Metrics::default(),
            bell: Bell::default(),
            has_failed: AtomicBool::new(false),
            setup,
            data,
            records,
            forge,
            stop,
        };
        app.ladder.catch_up(&app)?;
        Ok(Self { app: Box::leak(Box::new(app)), listener, _lock: lock })
    }

    /// Where students reach it.
    pub fn address(&self) -> &str {
        &self.app.address
    }

    /// A link for the instructor, if there is none yet or it is to be replaced. It cannot be had again.
    pub fn new_link(&self, replaces: bool) -> Result<Option<String>> {
        Ok(self.app.records.write(|book| {
            if book.term()?.instructor.is_some() && !replaces {
                return Ok(None);
            }
            let token = Token::new()?;
            book.change_term(|term| term.instructor = Some(token.hash()))?;
            book.note(Doer::Instructor(None), "got a new link")?;
            Ok(Some(token.link(&self.app.address)))
        })?)
    }

    /// Serves until it is stopped. Matches that are then being played are dropped with the process.
    pub fn run(self) -> Result<()> {
        let Self { app, listener, _lock } = self;
        log(
            "started",
            json!({ "listen": listener.local_addr()?.to_string(), "version": env!("CARGO_PKG_VERSION") }),
        );
        work::start(app)?;
        http::serve(app, listener)?;
        if app.has_failed.load(Relaxed) {
            bail!("a part of the server failed, as its log says. What is stored is safe: start it again");
        }
        log("stopped", json!({}));
        Ok(())
    }
}

/// Makes the folder private, and locks it. A server that has just been killed may hold it a moment longer.
fn take(data: &Path) -> Result<File> {
    let shown = data.display();
    let lock = os::create_folder(data, 0o700).and_then(|()| os::create_file(&data.join(".lock"), 0o600));
    let lock = lock
        .with_context(|| format!("cannot keep the server's data in {shown}: give --data another folder"))?;
    for _ in 0..100 {
        if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(lock);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    bail!("another server is running on {shown}: stop it, or give another --data")
}

fn own_address(listen: SocketAddr) -> String {
    if listen.ip().is_unspecified() {
        format!("http://localhost:{}", listen.port())
    } else {
        format!("http://{listen}")
    }
}
