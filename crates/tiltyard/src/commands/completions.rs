use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::console::say_bytes;

/// Print a script with which a shell completes commands, flags and games
#[derive(clap::Args)]
#[command(after_help = "\
Examples, for your shell's start-up file:
  bash        eval \"$(tiltyard completions bash)\"
  zsh         source <(tiltyard completions zsh)
  fish        tiltyard completions fish | source
  PowerShell  tiltyard completions powershell | Out-String | Invoke-Expression")]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments, whole: Command) -> Result<()> {
    // The generator would offer hidden commands too.
    let commands = whole.get_subcommands().filter(|command| !command.is_hide_set());
    let mut shown = Command::new("tiltyard")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(commands.map(|command| command.clone().mut_args(with_choices)));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut shown, "tiltyard", &mut script);
    say_bytes(String::from_utf8(script)?.replace(GAMES_ANYWHERE, "esac").as_bytes())
}

/// What makes bash offer the games at every place, so that `bo` becomes `boss` and not `bot.py`.
const GAMES_ANYWHERE: &str = "esac\n            COMPREPLY=( $(compgen -W \"${opts}\" -- \"${cur}\") )";

/// The parser proper takes any word for a game, so that it can suggest the nearest.
fn with_choices(argument: Arg) -> Arg {
    match argument.get_value_names().and_then(<[_]>::first).map(|name| name.as_str()) {
        Some("GAME") => {
            let games = tiltyard_catalog::GAMES.iter().map(|game| game.info().name);
            argument.value_parser(PossibleValuesParser::new(games))
        }
        Some("BOT" | "ENTRANT" | "PATH") => argument.value_hint(ValueHint::AnyPath),
        _ => argument,
    }
}
