use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::json;
use tiltyard_core::text::count;
use tiltyard_web::{Disclosure, Exported, Site, is_page};

use super::view::site;
use crate::arguments::Ranking;
use crate::console::{Progress, say, say_json};
use crate::files;
use crate::show::Table;

/// Write a tournament as a static site, to hand out or to put on any web host
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard report results --out site")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// The folder for the site: index.html and data/ there are replaced
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Use the entrants' own names, and not made-up ones
    #[arg(long)]
    names: bool,
    /// Include the bots' notes, logs, drawings and errors, which are private and may name their authors
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    ranking: Ranking,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { dir, out, names, log, ranking, json }: Arguments) -> Result<()> {
    let site = site(&dir, &ranking, Disclosure { names, errors: log, private: log })?;
    let (index, data) = (out.join("index.html"), out.join("data"));
    let is_ours = files::read(&index, 16).is_ok_and(|old| is_page(&old));
    if let Some(other) = [&index, &data].into_iter().find(|path| !is_ours && path.exists()) {
        bail!("{} is not from a report, and is left as it is: give --out another folder", other.display());
    }
    if dir.canonicalize().is_ok_and(|dir| out.canonicalize().is_ok_and(|out| dir.starts_with(out))) {
        bail!(
            "{} holds the tournament itself, with its names and logs: give --out another folder",
            out.display()
        );
    }
    let Exported { matches, replays, names } =
        write(&site, &out).with_context(|| format!("cannot write the site in {}", out.display()))?;
    if json {
        return say_json(&json!({ "matches": matches, "replays": replays, "names": names }));
    }
    let replays = match replays == matches {
        true => count(replays, "replay", "replays"),
        false => {
            format!("each bot's most telling replays: {replays} of {}", count(matches, "match", "matches"))
        }
    };
    say(format_args!("Wrote {}, with {replays}.", index.display()))?;
    if names.is_empty() {
        return Ok(());
    }
    let mut key = Table::new(["<Entry", "<Goes by"]);
    names.into_iter().for_each(|(name, made_up)| key.add([name, made_up]));
    say(format_args!("Tell each student their own name there. This list is not in the site.\n\n{key}"))
}

/// The old site stays until the new one is whole. Then all of it goes, as it may have shown more.
fn write(site: &Site, out: &Path) -> Result<Exported> {
    fs::create_dir_all(out)?;
    let draft = out.join(".draft-of-report");
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    let (jobs, progress) =
        (std::thread::available_parallelism().map_or(1, usize::from), std::cell::OnceCell::new());
    let exported = site
        .export(&draft, jobs, |done, all| progress.get_or_init(|| Progress::new("Writing", all)).set(done));
    if exported.is_ok() {
        fs::rename(draft.join("index.html"), out.join("index.html"))?;
        if out.join("data").exists() {
            fs::rename(out.join("data"), draft.join("old"))?;
        }
        fs::rename(draft.join("data"), out.join("data"))?;
    }
    let removed = fs::remove_dir_all(&draft);
    Ok(exported.and_then(|exported| Ok(removed.map(|()| exported)?))?)
}
