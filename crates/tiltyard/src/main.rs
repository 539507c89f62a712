//! The command line: it parses, calls and prints.

mod arena;
mod arguments;
mod broker;
mod commands;
mod config;
mod console;
mod desk;
mod files;
mod finder;
mod formats;
mod gradebook;
mod holding;
mod menu;
mod playing;
mod practice;
mod rerun;
mod show;
mod stored;
mod window;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    appeal, audit, autograder, backup, check, check_game, coach, compare, completions, disqualify, doctor,
    games, grade, handout, integrity, library, map, new, new_game, perft, play, play_match, profile, replay,
    report, serve, standings, submit, tournament, tune, view, worker,
};

// The C library gives a long match's memory back to the kernel, and faults it in again for the
// next: a third of the cost of torch.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A class writes game bots and settles whose is best.
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = BOTS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const BOTS: &str = "\
A GAME is a built-in one, or a .py file or folder of your own.

A BOT is a .py, .java or .cpp file, a folder of them, an executable, a folder with bot.toml, or a built-in \
bot written stock:NAME or stock:NAME,key=value.

Exit status: 0 the job was done (even if a bot lost by crashing), 1 it failed or a check did not hold, \
2 the command line was wrong.";

#[derive(Subcommand)]
enum Command {
    Games(games::Arguments),
    New(new::Arguments),
    Match(play_match::Arguments),
    Check(check::Arguments),
    Compare(compare::Arguments),
    Tune(tune::Arguments),
    Tournament(Box<tournament::Arguments>),
    Serve(serve::Arguments),
    Submit(submit::Arguments),
    Backup(backup::Arguments),
    Worker(worker::Arguments),
    Standings(standings::Arguments),
    Replay(replay::Arguments),
    Coach(coach::Arguments),
    View(view::Arguments),
    Play(play::Arguments),
    Report(report::Arguments),
    Grade(grade::Arguments),
    Audit(audit::Arguments),
    Appeal(appeal::Arguments),
    Disqualify(disqualify::Arguments),
    Integrity(integrity::Arguments),
    Handout(handout::Arguments),
    Autograder(autograder::Arguments),
    #[command(hide = true)]
    Autograde(autograder::Run),
    NewGame(new_game::Arguments),
    CheckGame(check_game::Arguments),
    Profile(profile::Arguments),
    Map(map::Arguments),
    Perft(perft::Arguments),
    Doctor(doctor::Arguments),
    #[command(hide = true)]
    Library(library::Arguments),
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    // Caught, a limit on the size of files is an error with a message, and not a sudden death.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let Err(error) = parse(std::env::args_os().collect()).and_then(run) else { return ExitCode::SUCCESS };
    // The reader has seen enough, as `head` does.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    console::tell(format_args!("error: {error:#}"));
    // Commands pass on a `BadInput` as such only when it is about their arguments.
    ExitCode::from(if error.is::<tiltyard_core::BadInput>() { 2 } else { 1 })
}

/// A command line that is wrong ends the process here.
fn parse(words: Vec<OsString>) -> Result<Command> {
    Ok(Arguments::parse_from(config::expand(&Arguments::command(), words)?).command)
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Games(arguments) => games::run(arguments),
        Command::Match(arguments) => play_match::run(arguments),
        Command::Tournament(arguments) => tournament::run(*arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Submit(arguments) => submit::run(arguments),
        Command::Backup(arguments) => backup::run(arguments),
        Command::Worker(arguments) => worker::run(arguments),
        Command::Standings(arguments) => standings::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Coach(arguments) => coach::run(arguments),
        Command::View(arguments) => view::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        Command::Grade(arguments) => grade::run(arguments),
        Command::Audit(arguments) => audit::run(arguments),
        Command::Appeal(arguments) => appeal::run(arguments),
        Command::Disqualify(arguments) => disqualify::run(arguments),
        Command::Integrity(arguments) => integrity::run(arguments),
        Command::Handout(arguments) => handout::run(arguments),
        Command::Autograder(arguments) => autograder::run(arguments),
        Command::Autograde(arguments) => autograder::autograde(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::NewGame(arguments) => new_game::run(arguments),
        Command::CheckGame(arguments) => check_game::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Tune(arguments) => tune::run(arguments),
        Command::Profile(arguments) => profile::run(arguments),
        Command::Map(arguments) => map::run(arguments),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Doctor(arguments) => doctor::run(arguments),
        Command::Library(arguments) => library::run(arguments),
        Command::Completions(arguments) => completions::run(arguments, Arguments::command()),
    }
}
