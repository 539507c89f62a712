use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, bail};
use tiltyard_core::bad_input;
use tiltyard_core::text::decode;
use tiltyard_referee::Entry;
use tiltyard_server::{Client, Handed, State};

use crate::arguments::tell_if_part_of_a_bot;
use crate::console::{say, say_json, tell};
use crate::files;
use crate::show::indent;

const VARIABLE: &str = "TILTYARD_TOKEN";

/// Hand in a bot to your class's server, and see what its check finds
#[derive(clap::Args)]
#[command(
    after_help = "Example: tiltyard submit mybot --server https://contest.example.edu --token-file link.txt

The exit status is 1 if the bot is refused, or does not pass its check."
)]
pub struct Arguments {
    /// A file, a folder or a zip
    bot: OsString,
    /// The server's address [default: that in your link]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// A file that holds your private link, or its token [default: the variable TILTYARD_TOKEN]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// End once the server has the bot, without waiting for its check
    #[arg(long)]
    no_wait: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let client = arguments.connect()?;
    let identity = client.identity()?;
    // A game in Python has no course's API, and need not be on this machine.
    let course = tiltyard_catalog::find(&identity.game).ok().and_then(|game| game.hooks().course);
    if arguments.bot.to_string_lossy().to_lowercase().starts_with("stock:") {
        bail!(bad_input!("a stock bot is no submission: name your own file or folder"));
    }
    let entry = Entry::open(&arguments.bot)?;
    let path = entry.path().context("a submission is a file or a folder")?;
    let mut handed =
        if path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            client.hand_in_zip(&files::read(path, 64)?, &identity)?
        } else {
            tell_if_part_of_a_bot(&entry);
            let (_, mut files) =
                entry.files_for(course).map_err(|unfit| anyhow!("cannot read {}: {unfit}", entry.origin))?;
            files.retain(|name, _| !arguments.is_token_file(&path.join(name)));
            client.hand_in(&files, &identity)?
        };
    let version = handed.version;
    tell(format_args!("Handed in as version {version} of {}.", identity.name));

    let mut pause = Duration::from_millis(50);
    while handed.state == State::Queued && !arguments.no_wait {
        thread::sleep(pause);
        pause = (pause * 3 / 2).min(Duration::from_secs(2));
        handed =
            client.version(version).context("the server has your bot, but its check is not known yet")?;
    }
    report(&handed, arguments.json)
}

impl Arguments {
    fn connect(&self) -> Result<Client> {
        let secret = match (&self.token_file, env::var(VARIABLE)) {
            (Some(file), _) => decode(&files::read(file, 1)?),
            (None, Ok(secret)) => secret,
            _ => {
                return Err(bad_input!(
                    "save your private link in a file and give --token-file, or set {VARIABLE} to it"
                )
                .into());
            }
        };
        let in_link =
            || secret.find("http").zip(secret.find("/join#")).and_then(|(from, to)| secret.get(from..to));
        let server = self.server.as_deref().or_else(in_link).ok_or_else(|| {
            bad_input!(
                "that is not a whole link: copy all of yours, or with just its token give --server URL"
            )
        })?;
        let client = Client::new(server, &secret)?;
        if client.is_exposed() {
            tell("warning: the address is not https, so others on the network could read your token");
        }
        Ok(client)
    }

    fn is_token_file(&self, path: &Path) -> bool {
        self.token_file.as_ref().and_then(|file| file.canonicalize().ok()).is_some_and(|file| file == path)
    }
}

fn report(handed: &Handed, as_json: bool) -> Result<()> {
    let Handed { version, state, report, active } = handed;
    let counts = active
        .map_or("You have no active version".to_owned(), |active| format!("Version {active} is active"));
    match state {
        _ if as_json => say_json(handed)?,
        State::Queued => {}
        State::Passed => say(format_args!("{report}\n{counts}."))?,
        State::Broken => say(indent(report))?,
        State::Forfeits | State::Waiting => say(report)?,
    }
    match state {
        State::Broken => bail!("version {version} does not build. {counts}"),
        State::Forfeits => bail!("version {version} forfeits matches. {counts}"),
        State::Queued | State::Waiting | State::Passed => Ok(()),
    }
}
