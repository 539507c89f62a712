//! What each format adds to a tournament's table.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_core::text::{count, shorten};
use tiltyard_league::{Duel, Format, Heat, Placing, Plan, Standings};

use super::{Table, units};

/// How each entrant did against each baseline, by the entrant and then the baseline's name.
pub struct Against<'a>(Vec<BTreeMap<&'a str, Score>>);

#[derive(Clone, Copy, Default, Serialize)]
struct Score {
    points: f64,
    of: u32,
}

impl<'a> Against<'a> {
    pub fn new(plan: &'a Plan, duels: &[Duel]) -> Self {
        let mut scores = vec![BTreeMap::<_, Score>::new(); plan.entrants.len()];
        for (duel, side) in duels.iter().flat_map(|duel| [(duel, 0), (duel, 1)]) {
            let (entrant, rival, points) = (duel.entrants[side], duel.entrants[1 - side], duel.scores[side]);
            if plan.is_baseline(rival) {
                let score = scores[entrant].entry(&*plan.entrants[rival].name).or_default();
                score.points += if points == 0.5 { plan.scoring.draw } else { points.into() };
                score.of += 1;
            }
        }
        Self(scores)
    }
}

/// The format, to follow the game's name.
pub fn title(plan: &Plan) -> String {
    match plan.format {
        Format::RoundRobin | Format::Ladder => String::new(),
        Format::Knockout { .. } => format!(" knock-out, best of {}", plan.games),
        Format::Swiss { rounds, .. } => format!(", Swiss of {}", count(rounds as usize, "round", "rounds")),
        Format::Gauntlet => " gauntlet".to_owned(),
        Format::Melee { .. } => format!(" melee of {}", count(plan.games as usize, "world", "worlds")),
        Format::Adaptive { budget, .. } => format!(", adaptive with a budget of {budget}"),
    }
}

/// What goes under the table.
pub fn describe(plan: &Plan, standings: &Standings, against: &Against) -> String {
    match plan.format {
        Format::Gauntlet => {
            let baselines = standings.rows.iter().filter(|row| row.baseline).map(|row| &*row.name);
            let headings = baselines.clone().map(|name| format!(">{name}"));
            let mut table = Table::new(["<Points against".to_owned()].into_iter().chain(headings));
            for row in standings.rows.iter().filter(|row| !against.0[row.entrant].is_empty()) {
                let cell = |Score { points, of }: &Score| format!("{} of {of}", units::number(*points));
                let cells = baselines.clone().map(|name| against.0[row.entrant].get(name).map(cell));
                table.add([row.name.clone()].into_iter().chain(cells.map(Option::unwrap_or_default)));
            }
            format!("\n{table}")
        }
        Format::Swiss { .. } => {
            let regular = standings.rounds.iter().filter(|round| !round.catch_up);
            let byes =
                regular.zip(1..).filter_map(|(round, at)| Some(format!("{} ({at})", round.bye.as_ref()?)));
            match byes.collect::<Vec<_>>().join(", ") {
                byes if byes.is_empty() => byes,
                byes => format!("\nByes, by round: {}.\n", shorten(&byes, 2000)),
            }
        }
        Format::Melee { .. } => {
            "\nIn each world a bot wins, draws or loses against every other, by score.\n".into()
        }
        _ => String::new(),
    }
}

pub fn add_json(object: &mut Value, plan: &Plan, standings: &Standings, against: &Against) {
    let name = |entrant: usize| &plan.entrants[entrant].name;
    match plan.format {
        Format::RoundRobin | Format::Ladder => {}
        Format::Knockout { .. } => object["bracket"] = json!(standings.bracket),
        Format::Swiss { .. } => object["rounds"] = json!(standings.rounds),
        Format::Adaptive { budget, .. } => {
            (object["budget"], object["rounds"]) = (json!(budget), json!(standings.rounds));
        }
        Format::Gauntlet => {
            for (place, row) in standings.rows.iter().enumerate() {
                object["standings"][place]["against"] = json!(against.0[row.entrant]);
            }
        }
        Format::Melee { .. } => {
            let placing =
                |one: &Placing| json!({ "name": name(one.entrant), "place": one.place, "score": one.score });
            let heat = |heat: &Heat| json!({ "world": heat.world, "placings": heat.placings.iter().map(placing).collect::<Value>() });
            object["heats"] = standings.heats.iter().map(heat).collect();
        }
    }
}
