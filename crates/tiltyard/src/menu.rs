//! Playing in the terminal, by numbered menu.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use tiltyard_core::text::quote;
use tiltyard_core::{Choice, Next, Replay, Seat};
use tiltyard_referee::Bout;

use crate::console::say;

const LONGEST_LINE: u64 = 1000;

/// Plays the match with a person in this seat. There is no replay if they leave before their first move.
pub fn play(mut bout: Bout, seat: Seat, stop: &AtomicBool) -> Result<Option<Replay>> {
    let lines = read_lines();
    bout.table().show_to(seat);
    loop {
        bout.table().picture().map_or(Ok(()), say)?;
        if bout.table().next() == Next::Over {
            break;
        } else if !bout.asks(seat) {
            bout.step(&[])?;
        } else if let Some(Choice { action, .. }) = choose(&mut bout, seat, &lines, stop)? {
            bout.step(&[(seat, &action)])?;
        } else if bout.table().turns(seat) == 0 {
            return Ok(None);
        } else {
            bout.resign(seat);
            break;
        }
    }
    // The terminal may be gone, and the game is still to be saved.
    let _ = say(format_args!("{}\n ", bout.table().epilogue()));
    Ok(Some(bout.finish()?.replay))
}

/// Asks until the person chooses, or leaves.
fn choose(
    bout: &mut Bout,
    seat: Seat,
    lines: &Receiver<String>,
    stop: &AtomicBool,
) -> Result<Option<Choice>> {
    let menu = bout.table().menu(seat);
    if menu.is_empty() {
        bail!("this game lists no actions here, so a person cannot play it");
    }
    // Numbering actions that are numbers would have 4 mean 3.
    let is_numbered = menu.iter().any(|choice| choice.label.parse::<f64>().is_err());
    let (listed, prompt): (String, _) = match is_numbered {
        true => (
            (1..).zip(&menu).map(|(number, choice)| format!("{number:3}. {}\n", choice.label)).collect(),
            format!("a number from 1 to {}, or q to resign:", menu.len()),
        ),
        false => (
            menu.iter().map(|choice| format!("  {}", choice.label)).chain(["\n".into()]).collect(),
            "one of these, or q to resign:".to_owned(),
        ),
    };
    say(format_args!("\n{listed}Type {prompt}"))?;
    while !stop.load(Ordering::Relaxed) {
        let line = match lines.recv_timeout(Duration::from_millis(100)) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => {
                bout.idle()?;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let typed = line.trim().trim_end_matches('.').to_lowercase();
        let numbered = typed
            .parse::<usize>()
            .ok()
            .filter(|_| is_numbered)
            .and_then(|number| menu.get(number.checked_sub(1)?));
        match numbered.or_else(|| menu.iter().find(|choice| choice.action.trim_matches('"') == typed)) {
            Some(choice) => return Ok(Some(choice.clone())),
            None if ["q", "quit", "resign"].contains(&&*typed) => break,
            None => say(format_args!("{} is not on the menu. Type {prompt}", quote(line.trim())))?,
        }
    }
    Ok(None)
}

/// Standard input, read on a thread of its own so that the bot is looked after meanwhile.
fn read_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}
