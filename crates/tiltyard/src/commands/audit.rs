use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_grading::{Contest, Folder, Search, Standing};

use crate::console::{say, say_json, tell};
use crate::desk;
use crate::show::audit::{Audit, Counted, Used};

/// List the files that were used for one student, and every match that counted
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard audit results 'Ada Sample' --save ada")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// A student's name or id, or their submission's name
    student: String,
    /// Write those files and matches into this folder. The replays hold no bot's log
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { dir, student, save, json }: Arguments) -> Result<()> {
    let contests = Contest::open_all(&dir, false)?;
    let search = Search::new(&contests, desk::roster(&contests, None)?)?;
    let (place, wanted) = search.find(&student)?;
    let Contest { store, section, .. } = &contests[place];
    let standing = contests[place].standings()?.into_iter().find(|one| one.handin.name == wanted.name);
    let Standing { handin, plan, .. } =
        standing.context("that came after the marks were published, and does not count")?;
    let files = handin.files.as_ref().map(|hash| store.files(hash)).transpose()?.unwrap_or_default();
    let mut folder = save.as_deref().map(|path| Folder::open(path, true)).transpose()?;
    if let Some(folder) = &mut folder {
        files.iter().try_for_each(|(path, content)| folder.write(Path::new("files").join(path), content))?;
    }

    let (results, mut matches) = (store.results()?, Vec::new());
    let is_own = |name: &str| handin.entrants().any(|own| own == name);
    for entrant in (0..plan.entrants.len()).filter(|&entrant| is_own(&plan.entrants[entrant].name)) {
        for (key, seat) in plan.matches_of(&results, entrant) {
            let Some(mut replay) = store.replay(key)?.filter(|replay| seat < replay.seats.len()) else {
                continue;
            };
            matches.push(Counted::new(matches.len() + 1, &replay, seat));
            if let Some(folder) = &mut folder {
                replay.withhold_private();
                folder.write(format!("matches/{}.replay", matches.len()), replay.encode())?;
            }
        }
    }
    let used = |(path, content): (&PathBuf, &Vec<u8>)| Used {
        path: path.display().to_string(),
        bytes: content.len(),
    };
    let audit = Audit {
        excluded: plan
            .excluded
            .iter()
            .chain(&plan.waiting)
            .filter(|bot| is_own(&bot.name))
            .cloned()
            .collect(),
        name: handin.name,
        section: section.clone(),
        receipt: handin.receipt.unwrap_or_default(),
        hash: handin.files,
        used: files.iter().map(used).collect(),
        matches,
    };
    save.inspect(|folder| tell(format_args!("Wrote the files and the matches in {}.", folder.display())));
    if json { say_json(&audit) } else { say(audit) }
}
