//! A student's versions: adding one, choosing one, and getting one back.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use tiltyard_core::text::{is_unprintable, quote};

use super::to_student;
use crate::archive;
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::{Account, Doer, Term, Upload};
use crate::time::HOUR;

const LONGEST_NAME: usize = 200;

pub fn hand_in(visit: &Visit) -> Result<Reply> {
    store(visit)?;
    Ok(to_student(visit.student()?))
}

/// Gives the new version's number, once it is on the disk.
pub fn store(visit: &Visit) -> Result<u32> {
    let (app, id, files) = (visit.app, visit.student()?, visit.form.files("files"));
    let settings = &app.setup.settings;
    check_names(&files)?;
    let number = app.records.write(|book| {
        insist_open(visit, &book.term()?, &book.account(id)?)?;
        let (stored, lately, first) = book.usage(id)?;
        if let Some(first) = first.filter(|_| lately >= settings.uploads_per_hour) {
            let again = visit.when(first + HOUR + 60);
            return Err(Error::too_many(format!(
                "You have handed in {lately} versions within an hour, the most that the server takes. Try again on {again}."
            )));
        }
        if stored + files.iter().map(|file| file.content.len() as i64).sum::<i64>() > i64::from(settings.student_mb) << 20 {
            return Err(Error::too_large(format!(
                "Your versions would then take over {} MB in all: hand in less, or ask your instructor to raise student_mb.",
                settings.student_mb
            )));
        }
        let number = book.add_version(id, visit.at, &files)?;
        book.note(Doer::Student(id), &format!("handed in version {number}")).map(|()| number)
    })?;
    app.metrics.uploads.fetch_add(1, Relaxed);
    app.bell.ring();
    Ok(number)
}

pub fn choose(visit: &Visit) -> Result<Reply> {
    let (id, number) = (visit.student()?, visit.form.text("version").parse().map_err(|_| Error::Missing)?);
    visit.app.records.write(|book| {
        insist_open(visit, &book.term()?, &book.account(id)?)?;
        if book.version(id, number)?.verdict.content.is_none() {
            return Err(Error::bad_input(format!(
                "Version {number} has not been built: choose one that has."
            )));
        }
        visit.note_within_limit(book, &format!("chose version {number}"))?;
        book.choose(id, number)
    })?;
    visit.app.ladder.note_change(visit.app);
    Ok(to_student(id))
}

pub fn download(visit: &Visit) -> Result<Reply> {
    let (account, number) = (visit.part("account")?, visit.part("number")?);
    let mut uploads = visit.app.records.read(|book| book.uploads(account, number))?;
    let zip = match &mut uploads[..] {
        [] => return Err(Error::Missing),
        [only] if only.name.to_lowercase().ends_with(".zip") => std::mem::take(&mut only.content),
        _ => archive::of_files(&uploads.into_iter().map(|file| (file.name.into(), file.content)).collect())?,
    };
    Ok(Reply::Download(format!("version-{number}.zip"), zip.into()))
}

/// Why a student may not change their bot, if they may not.
pub fn why_closed(visit: &Visit, term: &Term, account: &Account) -> Option<String> {
    match (&account.disqualified, account.deadline(term)) {
        (Some(why), _) => Some(format!("You are disqualified: {why}")),
        (_, Some(deadline)) if visit.at > deadline => Some(format!(
            "The deadline was {}. Only your instructor can give an extension.",
            visit.when(deadline)
        )),
        _ => None,
    }
}

fn insist_open(visit: &Visit, term: &Term, account: &Account) -> Result<()> {
    why_closed(visit, term, account).map_or(Ok(()), |why| Err(Error::not_now(why)))
}

/// The names become those of files in a scratch folder.
fn check_names(files: &[&Upload]) -> Result<()> {
    if files.iter().all(|file| file.content.is_empty()) {
        return Err(Error::bad_input(
            "There is nothing in that: choose your bot's files, or a zip of its folder.",
        ));
    }
    let mut seen = HashSet::new();
    for Upload { name, .. } in files {
        let is_odd = |c: char| is_unprintable(c) || c.is_control() || ['/', '\\', ':'].contains(&c);
        if name.trim_matches(['.', ' ']).is_empty() || name.len() > LONGEST_NAME || name.contains(is_odd) {
            return Err(Error::bad_input(format!(
                "No file may be named {}: rename it, or hand in a zip.",
                quote(name)
            )));
        }
        if !seen.insert(name.to_lowercase()) {
            return Err(Error::bad_input(format!(
                "Two files are named {}: hand in a zip of their folder.",
                quote(name)
            )));
        }
    }
    Ok(())
}
