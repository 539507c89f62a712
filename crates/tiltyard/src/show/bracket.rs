//! A knock-out's ties, round by round.

use tiltyard_league::{Bracket, Decider, Tie};

use super::{Table, units};

pub fn describe(bracket: &Bracket) -> String {
    // One table for all rounds, so that their columns line up.
    let mut table = Table::without_heading("<<<<<<");
    for (round, ties) in (1..).zip(&bracket.rounds) {
        let mut title = bracket.title(round);
        for tie in ties.iter().filter(|tie| tie.decided_by != Some(Decider::Bye) || tie.winner().is_some()) {
            table.add([std::mem::take(&mut title)].into_iter().chain(line(tie)));
        }
    }
    for tie in bracket.play_ins.iter().flat_map(|play_in| &play_in.ties) {
        let title = format!("Play-in: {}", bracket.title(tie.round).to_lowercase());
        table.add([title].into_iter().chain(line(tie)));
    }
    let champion = bracket.champion.as_ref().map(|name| format!("\nChampion: {name}\n"));
    format!("\n{table}{}", champion.unwrap_or_default())
}

/// The winner first, if there is one.
fn line(tie: &Tie) -> [String; 5] {
    let sides = tie.winning_side.map_or([0, 1], |side| [side, 1 - side]);
    let [first, second] = sides.map(|side| match (&tie.names[side], tie.seeds[side]) {
        (Some(name), Some(seed)) => format!("{name} [{seed}]"),
        (Some(name), None) => name.clone(),
        (None, _) => if tie.decided_by.is_none() { "?" } else { "" }.to_owned(),
    });
    let verb = match (tie.decided_by, tie.winning_side) {
        (Some(Decider::Bye), _) => "",
        (_, Some(_)) => "beats",
        (_, None) => "v",
    };
    let score = sides.map(|side| units::number(tie.points[side].into())).join("-");
    let score = if tie.matches.is_empty() { String::new() } else { score };
    let remark = tie.decided_by.and_then(Decider::remark).unwrap_or_default();
    [first, verb.to_owned(), second, score, remark.to_owned()]
}
