//! What the server hands to the command that holds its final.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use tiltyard_core::Seed;
use tiltyard_grading::Bans;
use tiltyard_lms::{Download, Receipt, Submission, System};

use super::forge;
use crate::app::App;
use crate::error::{Error, Result};
use crate::records::Account;

/// A server's class, as its final takes it.
#[derive(Serialize, Deserialize)]
pub struct Finalists {
    /// A version of each student or team that has one, unpacked.
    pub class: Download,
    /// Who is disqualified.
    pub bans: Bans,
    /// It is the same at every run, so that erasing one student draws nobody else's matches anew.
    pub seed: Seed,
}

impl Finalists {
    /// Reads them from the server that started this process, which from then on ends when the server does.
    pub fn hear() -> io::Result<Self> {
        let line = io::stdin().lines().next().ok_or(io::ErrorKind::UnexpectedEof)??;
        std::thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(1)
        });
        Ok(serde_json::from_str(&line)?)
    }

    pub(super) fn gather(app: &App, system: Option<System>, scratch: &Path) -> Result<Self> {
        let (term, accounts) = app.records.read(|book| Ok((book.term()?, book.accounts()?)))?;
        let submissions = accounts.iter().filter_map(|account| submission(app, account, scratch).transpose());
        let (system, submissions) = (system.unwrap_or(System::Folders), submissions.collect::<Result<_>>()?);
        let bans = accounts.into_iter().filter_map(|account| Some((account.students, account.disqualified?)));
        let class = Download { system, submissions, strays: Vec::new() };
        Ok(Self { class, bans: bans.collect(), seed: term.secret.derive(&[b"final"]) })
    }
}

/// The active version; or else the latest, so that its author is told why it did not do.
fn submission(app: &App, account: &Account, scratch: &Path) -> Result<Option<Submission>> {
    let (number, at, uploads) = match app.records.read(|book| {
        let number = account.active.map_or_else(|| book.latest_version(account.id), Ok)?;
        Ok((number, book.version(account.id, number)?.at, book.uploads(account.id, number)?))
    }) {
        Err(Error::Missing) => return Ok(None),
        found => found?,
    };
    let own = scratch.join(account.id.to_string());
    fs::create_dir(&own)?;
    let Submission { receipt, folder, .. } = forge::unpack(&uploads, &own)?;
    let when = crate::time::show(at, &app.setup.settings.time_zone);
    // With a time of handing in, a rubric's late rule would overrule the server's extensions.
    let notes = [vec![format!("Version {number}, handed in on {when}")], receipt.notes].concat();
    Ok(Some(Submission {
        name: account.name.clone(),
        receipt: Receipt {
            students: account.students.clone(),
            files: receipt.files,
            notes,
            ..Receipt::default()
        },
        folder,
    }))
}
