//! Building and checking what has been handed in.

use std::collections::HashSet;
use std::sync::Mutex;

use serde_json::json;
use tiltyard_core::text::shorten;
use tiltyard_league::Entrant;
use tiltyard_referee::Unfit;

use crate::app::{App, Checked};
use crate::error::{Error, Result};
use crate::lock;
use crate::monitor::log;
use crate::records::{AccountId, State, Verdict};

const LONGEST_REPORT: usize = 20_000;

/// `checking` has the accounts that other threads are at: nobody gets more than one.
pub fn check_next(app: &App, checking: &Mutex<HashSet<AccountId>>) -> Result<bool> {
    let next = {
        let mut checking = lock(checking);
        app.records.read(|book| book.queue())?.into_iter().find(|&(account, _)| checking.insert(account))
    };
    let Some((account, number)) = next else { return Ok(false) };
    let mut verdict = examine(app, account, number).unwrap_or_else(|error| {
        app.metrics.note_failure("checking an upload", &error);
        let report = format!(
            "The server cannot check it now, through no fault of yours, and will try again.\n{error}"
        );
        Verdict::unbuilt(State::Waiting, report)
    });
    verdict.report = shorten(&verdict.report, LONGEST_REPORT).into_owned();
    // A signal that stops the server may have reached the bot too.
    let stored = if app.is_stopping() {
        Ok(())
    } else {
        app.records.write(|book| book.judge(account, number, &verdict))
    };
    lock(checking).remove(&account);
    log("checked", json!({ "account": account, "version": number, "state": verdict.state }));
    app.ladder.note_change(app);
    stored.map(|()| true)
}

fn examine(app: &App, account: AccountId, number: u32) -> Result<Verdict> {
    let (shop, _in_use) = app.forge.enter();
    let bot = match shop.build(app, account, number, &format!("Version {number}"))? {
        Ok(bot) => bot,
        Err(Unfit::Broken(why)) => return Ok(Verdict::unbuilt(State::Broken, why)),
        Err(unfit) => return Err(Error::host(unfit)),
    };
    let Checked { passed, report } =
        (app.setup.check)(&bot).map_err(|error| Error::host(format!("{error:#}")))?;
    let Entrant { content, role, .. } = Entrant::of(app.setup.game.info(), &bot, "");
    Ok(Verdict {
        state: if passed { State::Passed } else { State::Forfeits },
        report,
        content: Some(content),
        role,
    })
}

/// A compiler may have been installed since, or room made.
pub fn retry_waiting(app: &App) -> Result<()> {
    if app.records.read(|book| book.count_versions(State::Waiting))? > 0 {
        app.forge.start_afresh(&app.setup);
        app.records.write(|book| book.requeue_waiting())?;
        app.bell.ring();
    }
    Ok(())
}
