//! A tournament's table.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_core::text::{count, shorten};
use tiltyard_league::{Duel, Format, Plan, RankBy, Report, Results, Row, Schedule, Standings, Store};

use super::course::{self, Against};
use super::{Table, bracket, indent, shell_word, summary, units};
use crate::console::{say, say_json};

pub fn to_json(store: &Store, plan: &Plan, report: &Report) -> Result<Value> {
    let (standings, duels) = tally(plan, &store.results()?);
    let against = Against::new(plan, &duels);
    let mut object = json!({
        "game": plan.conditions.game,
        "format": plan.format.name(),
        "games": plan.games,
        "finished": standings.is_finished(),
        "matches": standings.matches,
        "scheduled": standings.scheduled,
        "played": report.played,
        "ranked_by": plan.scoring.rank_by,
        "draw_points": plan.scoring.draw,
        "sandboxed": plan.conditions.sandboxed,
        "first_seat_elo": standings.first_seat_elo,
        "standings": standings.rows,
        "excluded": plan.excluded,
        "waiting": plan.waiting,
        "unplayed": report.unplayed,
    });
    course::add_json(&mut object, plan, &standings, &against);
    Ok(object)
}

/// Only a gauntlet's table needs each result.
fn tally(plan: &Plan, results: &Results) -> (Standings, Vec<Duel>) {
    match plan.format {
        Format::Gauntlet => Standings::with_duels(plan, results),
        _ => (Standings::new(plan, results), Vec::new()),
    }
}

pub fn print(store: &Store, plan: &Plan, folder: &Path, report: &Report, json: bool) -> Result<()> {
    if json {
        return say_json(&to_json(store, plan, report)?);
    }
    let results = store.results()?;
    let (standings, duels) = tally(plan, &results);
    let against = Against::new(plan, &duels);
    let mut text = heading(plan, &standings);
    text.extend(standings.bracket.as_ref().map(bracket::describe));
    for rows in standings.rows.chunk_by(|a, b| (&a.role, a.rank == 0) == (&b.role, b.rank == 0)) {
        let title = match (&rows[0].role, rows[0].rank == 0) {
            (Some(role), true) => format!("Baselines, as {role} only\n"),
            (Some(role), false) => format!("As {role} only\n"),
            (None, true) => "Baselines\n".to_owned(),
            (None, false) if standings.rows.iter().any(|row| row.role.is_some()) => {
                "In both roles\n".to_owned()
            }
            (None, false) => String::new(),
        };
        text += &format!("\n{title}{}", table(plan, &standings, rows));
    }
    text += &course::describe(plan, &standings, &against);
    text += &footnotes(plan, &standings);
    text += &troubles(store, &standings)?;
    text += &absentees(plan);
    let unplayed = report.unplayed.iter().map(|game| (game.names.join(" against "), &game.reason));
    text += &by_reason("Unplayed, through the host's fault", unplayed);
    if let Some([best, next]) = worth_seeing(plan, &standings, &results) {
        let words = [&*folder.to_string_lossy(), best, next].map(shell_word);
        // A bot may call itself `--save=FILE`.
        let end_of_flags =
            if words.iter().any(|word| word.trim_start_matches('\'').starts_with('-')) { "-- " } else { "" };
        text += &format!("\nIn a browser: tiltyard view {end_of_flags}{}", words[0]);
        text +=
            &format!("\nTo see a match: tiltyard replay --game 1 --show {end_of_flags}{}\n", words.join(" "));
    }
    say(text)
}

/// The first in the table, and the best of those that it meets.
fn worth_seeing<'a>(plan: &Plan, standings: &'a Standings, results: &Results) -> Option<[&'a str; 2]> {
    let (best, rest) = standings.rows.split_first()?;
    let schedule = Schedule::new(plan, results);
    let rivals: HashSet<usize> =
        schedule.lineups_of(best.entrant).flat_map(|game| game.seats).flatten().collect();
    Some([&best.name, &rest.iter().find(|row| rivals.contains(&row.entrant))?.name])
}

/// Those who do not play, and why.
pub fn absentees(plan: &Plan) -> String {
    let excluded: String =
        plan.excluded.iter().map(|bot| format!("  {}\n{}\n", bot.name, indent(&bot.reason))).collect();
    let excluded = if excluded.is_empty() { excluded } else { format!("\nExcluded\n{excluded}") };
    let waiting = plan.waiting.iter().map(|bot| (bot.name.clone(), &bot.reason));
    excluded + &by_reason("Left out for now, through no fault of theirs", waiting)
}

fn heading(plan: &Plan, standings: &Standings) -> String {
    let bots = count(standings.rows.len(), "bot", "bots");
    let matches = match standings.is_finished() {
        true => count(standings.matches, "match", "matches"),
        false => {
            let about = if standings.bracket.is_some() { "about " } else { "" };
            format!(
                "{} so far, of {about}{}",
                count(standings.matches, "match", "matches"),
                standings.scheduled
            )
        }
    };
    let order = match plan.scoring.rank_by {
        RankBy::Points if standings.rows.iter().any(|row| row.role.is_some()) => {
            "points, then rating (in one role: points, then score)"
        }
        RankBy::Points => "points, then rating",
        RankBy::Rating => "rating, then points",
        RankBy::Score => "mean score, then points",
        RankBy::Round => "the round reached",
    };
    let draw = if plan.scoring.draw == 0.5 {
        String::new()
    } else {
        format!("; a draw is worth {}", plan.scoring.draw)
    };
    let unconfined = if plan.conditions.sandboxed { "" } else { "; played without the sandbox" };
    let (game, format) = (&plan.conditions.game, course::title(plan));
    format!("{game}{format}: {bots}, {matches}, ranked by {order}{draw}{unconfined}\n")
}

fn table(plan: &Plan, standings: &Standings, rows: &[Row]) -> Table {
    // Where matches are only won, drawn or lost, the mean score adds nothing to the points.
    let is_just_points = |row: &Row| {
        let results = f64::from(row.wins + row.draws + row.losses).max(1.0);
        (row.score - (f64::from(row.wins) + f64::from(row.draws) / 2.0) / results).abs() < 1e-5
    };
    let with_scores = plan.scoring.rank_by == RankBy::Score || !rows.iter().all(is_just_points);
    let mut table = Table::new([
        ">Rank",
        "<Bot",
        "<Reached",
        ">Points",
        ">Won",
        ">Drawn",
        ">Lost",
        ">Score",
        ">Rating",
        ">95% interval",
        "<Lead",
        ">Faults",
        ">Skipped",
        "<Forfeits",
    ]);
    for row in rows {
        table.add([
            summary::unless_zero(row.rank),
            row.name.clone(),
            standings
                .bracket
                .as_ref()
                .zip(row.round)
                .map(|(bracket, round)| bracket.title(round))
                .unwrap_or_default(),
            units::number(row.points),
            row.wins.to_string(),
            row.draws.to_string(),
            row.losses.to_string(),
            if with_scores { format!("{:.3}", row.score) } else { String::new() },
            units::elo(row.rating),
            format!("{} to {:>5}", units::elo(row.low), units::elo(row.high)),
            row.clear_of_next.map_or("", |clear| if clear { "clear" } else { "close" }).to_owned(),
            summary::unless_zero(row.faults as usize),
            summary::unless_zero(row.skipped as usize),
            summary::forfeits(&row.forfeits),
        ]);
    }
    table
}

fn footnotes(plan: &Plan, standings: &Standings) -> String {
    let mut text = String::new();
    if standings.rows.iter().any(|row| row.clear_of_next == Some(false)) {
        let remedy =
            if let Format::Adaptive { .. } = plan.format { "A larger --budget" } else { "More --games" };
        text += &format!("Lead \"close\": the games cannot tell this bot from the next. {remedy} may.\n");
    }
    if standings.repeats > 0 {
        let repeats = count(standings.repeats, "game repeats", "games repeat");
        text += &format!("{repeats} an earlier one move for move; a repeat makes no rating more certain.\n");
    }
    let retried = standings.rows.iter().filter(|row| row.second_tries > 0);
    let retried: Vec<String> = retried.map(|row| format!("{} ({})", row.name, row.second_tries)).collect();
    if !retried.is_empty() {
        text += &format!("Losses on time that were played again, alone: {}.\n", retried.join(", "));
    }
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// Each bot's first forfeit, or failing that its first fault.
fn troubles(store: &Store, standings: &Standings) -> Result<String> {
    let (mut text, mut last_read, mut seats) = (String::new(), None, Vec::new());
    for (key, seat) in standings.rows.iter().filter_map(|row| row.first_forfeit.or(row.first_fault)) {
        // In a melee most went wrong in the same world, whose replay is large.
        if last_read.replace(key) != Some(key) {
            seats = store.replay(key)?.map(|replay| replay.seats).unwrap_or_default();
        }
        let Some(own) = seats.get(seat) else { continue };
        let place = match standings.heats.iter().find(|heat| heat.key == key) {
            Some(heat) => format!("in world {}", heat.world),
            None => format!("against {}", seats.get(seat ^ 1).map_or("", |rival| &rival.name)),
        };
        let forfeit = own.forfeit.as_ref().map(|lost| (lost.kind.name(), &lost.message));
        if let Some((kind, message)) = forfeit.or(own.faults.first().map(|fault| ("fault", &fault.text))) {
            text += &format!("  {} {place} ({kind})\n{}\n", own.name, indent(message));
        }
    }
    Ok(if text.is_empty() { text } else { format!("\nWhat first went wrong\n{text}") })
}

/// A list in which those with the same reason are named together.
fn by_reason<'a>(title: &str, items: impl Iterator<Item = (String, &'a String)>) -> String {
    let mut names = BTreeMap::<_, Vec<String>>::new();
    items.for_each(|(name, reason)| names.entry(reason).or_default().push(name));
    let list: String = names
        .iter()
        .map(|(reason, names)| format!("  {}\n{}\n", shorten(&names.join(", "), 2000), indent(reason)))
        .collect();
    if list.is_empty() { list } else { format!("\n{title}\n{list}") }
}
