use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use tiltyard_core::{AnyGame, Starter, bad_input};
use tiltyard_referee::Language;
use tiltyard_workbench::stock_bots;

use crate::console::{say, tell};
use crate::practice::word;
use crate::show::indent;
use crate::{files, finder};

/// Start a bot: a short one that already plays, to make your own
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard new checkers mybot --lang python")]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// The folder to put it in. No file there is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Its language [default: python, or with --course the course's]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    /// Write it for the API of the course that the game comes from, and not for tiltyard's kit
    #[arg(long)]
    course: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    #[value(aliases = ["py", "python3"])]
    Python,
    Java,
    #[value(aliases = ["c++", "cxx"])]
    Cpp,
}

pub fn run(Arguments { game, folder, lang, course }: Arguments) -> Result<()> {
    let (typed, game) = (Path::new(&game), finder::named(&game)?);
    // The README's commands are run in the bot's folder.
    let [from_here, from_there] = match game.source() {
        Some(_) => [word(typed), word(typed.canonicalize()?)],
        None => [game.info().name; 2].map(str::to_owned),
    };
    let starter = choose(game, lang, course)?;
    let mut files: Vec<(PathBuf, String)> =
        starter.files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    files.push(("README.md".into(), readme(game, &from_there, starter)?));
    files.extend(for_editors(starter));
    files::check_free(&folder, &files)?;
    let mut present = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|own| ["py", "java", "cpp"].iter().any(|one| own == *one))
    };
    if let Some(other) = present.find(is_source) {
        bail!(
            "a folder is one bot, and {} is there already, so nothing was written: name a new folder",
            other.display()
        );
    }
    files::write_new(&folder, &files)?;
    let (bot, commands) =
        (folder.join(starter.files[0].0), commands(game, &from_here, starter, &word(&folder)));
    let (folder, bot) = (folder.display(), bot.display());
    if game.source().is_some() && game.showing().playable.is_empty() {
        tell(format_args!("warning: this game lists no actions, so first make {bot} return one of its own"));
    }
    say(format_args!(
        "Your bot is the folder {folder}. Try it, then make {bot} better:\n\n{}",
        indent(&commands)
    ))
}

fn choose(game: &dyn AnyGame, lang: Option<Lang>, course: bool) -> Result<&'static Starter> {
    let wanted = lang.map(|lang| ["python", "java", "cpp"][lang as usize]);
    let (name, offered) =
        (game.info().name, game.hooks().starters.iter().filter(|one| one.for_course == course));
    let languages: Vec<&str> = offered.clone().map(|one| one.language).collect();
    let found = offered.clone().find(|one| wanted.is_none_or(|wanted| wanted == one.language));
    Ok(found.ok_or_else(|| match &languages[..] {
        [] => bad_input!("{name} has no such starter"),
        [only, ..] => bad_input!("the course's API for {name} is in {only}: leave out --lang, or --course"),
    })?)
}

/// A copy of the kit, from which an editor can complete names. It is no part of the bot.
fn for_editors(starter: &Starter) -> Vec<(PathBuf, String)> {
    let (language, folder, ending) = match starter.language {
        "java" if !starter.for_course => (Language::Java, ".kit/tiltyard", ".java"),
        "cpp" if !starter.for_course => (Language::Cpp, ".kit", "tiltyard.hpp"),
        _ => return Vec::new(),
    };
    let files = language.kit_files().iter().filter(|(path, _)| path.ends_with(ending));
    files
        .map(|&(path, text)| (Path::new(folder).join(path.rsplit('/').next().unwrap_or(path)), text.into()))
        .collect()
}

fn commands(game: &dyn AnyGame, name: &str, starter: &Starter, bot: &str) -> String {
    let info = game.info();
    // Where roles differ, the courses have students write the second.
    let is_second = starter.for_course && info.role(1).is_some();
    let seats = if is_second { format!("stock:random {bot}") } else { format!("{bot} stock:random") };
    let more =
        if game.source().is_some() { " stock:random".repeat(info.bystanders().len()) } else { String::new() };
    format!(
        "tiltyard match {name} {seats}{more} --watch\ntiltyard check {name} {bot}\ntiltyard compare {name} {bot} stock:random"
    )
}

fn readme(game: &dyn AnyGame, argument: &str, starter: &Starter) -> Result<String> {
    let (name, file, commands) =
        (game.info().name, starter.files[0].0, commands(game, argument, starter, "."));
    let stock: Vec<String> = stock_bots(game)?.iter().map(|bot| format!("`{}`", bot.content)).collect();
    let more = match (starter.for_course, starter.language) {
        (true, _) => {
            "It is written for the course's own API, which tiltyard supplies when it builds the bot."
        }
        _ if game.source().is_some() => "The game's method `view` says what it sees.",
        (_, "python") => {
            "`view.py` says what it sees. Run `bot.py` from your editor to stop at a breakpoint, or to watch a match."
        }
        (_, "java") => {
            "`View.java` says what it sees. For your editor to complete names, add `.kit` as a source folder."
        }
        _ => {
            "`view.hpp` says what it sees. For your editor to complete names, add `.kit` to its include path."
        }
    };
    Ok(format!(
        "# A {name} bot\n\nThe bot is `{file}`.\n{more}\n\nIn this folder, these show it play, say whether it is fit for a \
         tournament, and measure it:\n\n```sh\n{commands}\n```\n\nThe opponents to try are {}.\n",
        stock.join(", ")
    ))
}
