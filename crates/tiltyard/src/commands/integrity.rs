use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use tiltyard_grading::{Contest, Integrity};
use tiltyard_referee::Entry;

use crate::arena::game_of;
use crate::console::{say, say_json};
use crate::show::shell_word;

/// List identical submissions and copies of example bots. It changes no mark
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard integrity results --base handout --export sources")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// A file or folder that the class was given, besides the baselines and tiltyard's own examples and starters
    #[arg(long, value_name = "PATH")]
    base: Vec<OsString>,
    /// Write the sources here, laid out for JPlag and MOSS
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { dir, base, export, json }: Arguments) -> Result<()> {
    let contests = Contest::open_all(&dir, false)?;
    let game = game_of(&contests)?;
    let given =
        |path: &OsString| Ok((path.to_string_lossy().into_owned(), Entry::parse(game, path)?.files(game)?.1));
    let found =
        Integrity::new(game, &contests, base.iter().map(given).collect::<Result<_>>()?, export.as_deref())?;
    if json {
        return say_json(&found);
    }
    let list = |title: &str, items: Vec<String>| match items.is_empty() {
        true => format!("{title}: none.\n\n"),
        false => format!("{title}\n{}\n", items.iter().map(|item| format!("  {item}\n")).collect::<String>()),
    };
    let files = |group: &Vec<[String; 2]>| {
        group.iter().map(|[name, file]| format!("{name} ({file})")).collect::<Vec<_>>().join("; ")
    };
    let mut text = list(
        "Identical, but for comments and layout",
        found.identical.iter().map(|group| group.join("; ")).collect(),
    );
    text += &list("With a file in common", found.shared.iter().map(files).collect());
    text += &list(
        "Copies of what was handed out",
        found.copies.iter().map(|[name, of]| format!("{name}: {of}")).collect(),
    );
    text += "Small bots can be alike by chance. This changes no mark.\n";
    let Some(export) = export else {
        return say(text + "To look for disguised copies, give --export FOLDER.");
    };
    text += &format!("\nWrote the sources in {}. To compare them:\n", export.display());
    let tools = [("python", "python3", "python"), ("java", "java", "java"), ("cpp", "cpp", "cc")];
    for (language, jplag, moss) in
        tools.into_iter().filter(|(language, ..)| found.languages.contains(language))
    {
        let [sources, base] = [export.join(language), export.join("base").join(language)];
        let bases: Vec<_> = base.read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect();
        let word = |path: &PathBuf| shell_word(&path.to_string_lossy());
        let base_code =
            if bases.is_empty() { String::new() } else { format!(" --base-code {}", word(&base)) };
        let base_files: String = bases.iter().map(|file| format!(" -b {}", word(file))).collect();
        text += &format!("  java -jar jplag.jar -l {jplag}{base_code} {}\n", word(&sources));
        text += &format!("  moss -l {moss} -d{base_files} {}/*/*\n", word(&sources));
    }
    say(text)
}
