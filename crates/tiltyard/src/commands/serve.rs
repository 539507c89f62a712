use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use tiltyard_core::{AnyGame, Occasion};
use tiltyard_grading::Config;
use tiltyard_league::{Conditions, Local, give_unique_names};
use tiltyard_referee::{Bot, Entry};
use tiltyard_sandbox::Sandbox;
use tiltyard_server::{Checked, Server, Settings, Setup};
use tiltyard_workbench::{Checkup, Ring};

use super::check;
use crate::arguments::{Code, Machine};
use crate::broker::Broker;
use crate::console::{say, tell};
use crate::show::checkup;
use crate::window::stop_flag;
use crate::{Command, finder, parse};

/// They think for as long as a student's bot may, and a ladder without baselines needs only some company.
const TOO_DEAR: [&str; 3] = ["champion", "mcts", "nash"];

/// Run a contest for weeks: students hand in when they like, and a ladder ranks them
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard serve --config tournament.toml --data contest

The first start prints the instructor's sign-in link.")]
pub struct Arguments {
    /// The tournament file: the game, its terms, and the final's format and rubric
    #[arg(long, value_name = "FILE")]
    config: PathBuf,
    /// The folder for all that the server keeps
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The address and port to listen on, or just a port of this machine's own address
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    listen: SocketAddr,
    /// Print a new sign-in link for the instructor, and end the old one
    #[arg(long)]
    new_link: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    broker: Broker,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (setup, listen) = (arguments.setup()?, arguments.listen);
    let listener = TcpListener::bind(listen).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{listen} is taken: give --listen another port"),
        _ => anyhow!("cannot listen on {listen} ({error}): give --listen an address of this machine, and a port above 1023"),
    })?;
    let game = setup.game.info().name;
    let server = Server::open(setup, &arguments.data, listener, stop_flag()?)?;
    if !listen.ip().is_loopback() && !server.address().starts_with("https:") {
        tell(
            "warning: links and code cross the network unencrypted: put a TLS proxy in front, and set [server] address",
        );
    }
    say(format_args!("The {game} contest is at {}", server.address()))?;
    say(match server.new_link(arguments.new_link)? {
        Some(link) => {
            format!("Sign in as the instructor, and keep this link, as it is shown only once:\n  {link}")
        }
        None => "Your sign-in link still holds. If it is lost, start the server with --new-link.".to_owned(),
    })?;
    server.run()
}

impl Arguments {
    fn setup(&self) -> Result<Setup> {
        let config = Config::read(&self.config)?;
        let settings = Settings::of(&config)?;
        let command = |name: &str, more: &[OsString]| {
            let file = std::path::absolute(&self.config)?.into();
            io::Result::Ok(
                [&[name.into(), "--config".into(), file], &self.machine.words()[..], more].concat(),
            )
        };
        let read = |words: &[OsString]| parse([&["tiltyard".into()], words].concat());
        // The ladder has the terms that students practise by, so it gives away nothing under [secret].
        let Command::Check(practice) = read(&command("check", &["bot".into()])?)? else { unreachable!() };
        let practice: &check::Arguments = Box::leak(Box::new(practice));
        let (game, play) = (finder::named(&finder::word_in(&config)?)?, &practice.practice.play);
        // What is wrong with the final is better known now than on its day.
        let tournament = command("tournament", &self.broker.words()?)?;
        let Command::Tournament(finale) =
            read(&[&tournament[..], &["--dry-run".into(), "--roster=uploaded".into()]].concat())?
        else {
            unreachable!()
        };
        let role = finale.holding(game, Some(&config))?.role;
        if finale.teams.is_some() {
            bail!(
                "{} has `teams`: leave that out, and upload the file with the roster, so that each team gets one link",
                self.config.display()
            );
        }
        advise_on_course(game, &config)?;

        let sandbox: &Sandbox = Box::leak(Box::new(self.machine.sandbox(Code::OtherPeoples)?));
        let ((options, limits), info) = (play.terms(game, &[], Occasion::Tournament)?, game.info());
        let (jobs, ring) =
            (play.jobs(info, 2), Ring { game, options: options.clone(), limits, sandbox, jobs: 1 });
        let (rules, sandboxed) = (info.rules_version, sandbox.confines());
        Ok(Setup {
            game,
            conditions: Conditions { game: info.name.to_owned(), rules, options, limits, sandboxed },
            role,
            each: finale.each,
            sections: finale.by,
            baselines: baselines(game, &config)?,
            settings,
            secrets: self.broker.secrets().into_iter().chain(self.config.canonicalize()).collect(),
            sandbox,
            workshop: Box::new(move || play.machine.workshop(sandbox)),
            check: Box::new(move |bot| examine(&ring, practice, bot)),
            jobs,
            venue: self.broker.venue()?.unwrap_or_else(|| Box::new(Local::new(sandbox, jobs))),
            tournament,
            grade: config.has_rubric().then(|| [vec!["grade".into()], self.machine.words()].concat()),
        })
    }
}

/// The file's, or else stock bots, so that the first student has someone to play.
fn baselines(game: &dyn AnyGame, config: &Config) -> Result<Vec<Entry>> {
    let mut named: Vec<OsString> = config.baselines()?.into_iter().map(|(_, bot)| bot).collect();
    if named.is_empty() {
        let is_fit = |name: &&str| !TOO_DEAR.contains(name) && !game.info().bystanders().contains(name);
        named.extend(
            game.stock().iter().map(|bot| bot.name).filter(is_fit).map(|name| format!("stock:{name}").into()),
        );
        named.sort();
        named.dedup();
    }
    let mut entries = named.iter().map(|bot| Entry::parse(game, bot)).collect::<Result<Vec<_>, _>>()?;
    give_unique_names(&mut entries, &[], game.info().bystanders());
    Ok(entries)
}

/// `check`, cut down to a few matches against `stock:random`, since a student is waiting.
fn examine(ring: &Ring, arguments: &check::Arguments, bot: &Bot) -> Result<Checked> {
    let (rivals, mut checkup) = ([Bot::stock(ring.game.choose_stock("random", &[])?)], Checkup::default());
    for trials in Checkup::plan(ring.game.info(), bot, &rivals, 0.into(), 2) {
        checkup.play(ring, bot, &trials, |_| ())?;
    }
    let packages = arguments.packages.as_deref();
    let findings =
        checkup::Checked { ring, bot, argument: "", venv: None, packages, checkup: &checkup, saved: None }
            .findings();
    Ok(Checked { passed: findings.failure().is_none(), report: findings.to_string() })
}

/// In a tournament one bot that is written for a course brings in its settings. No upload may change a ladder's.
fn advise_on_course(game: &dyn AnyGame, config: &Config) -> Result<()> {
    let Some(course) = game.hooks().course else { return Ok(()) };
    let (options, limits) = (config.options(game, false)?, config.limits()?);
    let unset = course.settings.iter().filter_map(|setting| setting.split_once('='));
    let unset = unset.filter(|(key, _)| options.iter().all(|option| option.name != *key));
    let mut lines: Vec<String> = unset.map(|(key, value)| format!("options.{key} = \"{value}\"")).collect();
    let clock =
        course.clock.iter().flat_map(|clock| [("turn_ms", clock.turn_ms), ("bank_ms", clock.bank_ms)]);
    let clock = clock.filter(|(key, _)| limits.iter().all(|(field, _)| field.name() != *key));
    lines.extend(clock.map(|(key, value)| format!("limits.{key} = {value}")));
    if !lines.is_empty() {
        tell(format_args!(
            "If your students write for {}, the tournament file needs {}",
            course.name,
            lines.join(", ")
        ));
    }
    Ok(())
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let own = text.trim().trim_start_matches(':').parse().map(|port: u16| ([127, 0, 0, 1], port).into());
    own.ok()
        .or_else(|| text.trim().to_socket_addrs().ok()?.next())
        .ok_or("write it as in 8080, 127.0.0.1:8080 or [::]:8080")
}
