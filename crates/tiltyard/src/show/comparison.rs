//! What `compare` found.

use std::path::PathBuf;

use serde_json::{Value, json};
use tiltyard_core::Seed;
use tiltyard_core::text::count;
use tiltyard_workbench::{Comparison, Difference, Matchup, Obstacle, Pair, Tally, Trouble, Verdict};

use super::{indent, summary, units};
use crate::practice::{Practice, word};

/// A comparison whose replays have been saved.
pub struct Compared<'a> {
    names: [&'a str; 2],
    opponents: Vec<&'a str>,
    comparison: &'a Comparison,
    margin: u32,
    seed: Seed,
    /// For each bot, the pair in which it did most better.
    replays: [Vec<PathBuf>; 2],
}

impl<'a> Compared<'a> {
    pub fn new(
        names: [&'a str; 2],
        matchup: &'a Matchup,
        comparison: &'a Comparison,
        (margin, seed): (u32, Seed),
        practice: &Practice,
    ) -> Self {
        let mut opponents: Vec<&str> = matchup.common().iter().map(|one| &*one.rival.name).collect();
        opponents.dedup();
        let save = |bot: usize| {
            let legs = comparison.best[bot].iter().flat_map(|Pair { legs, .. }| (1..).zip(legs));
            let name = |number| format!("best-for-{}-{number}", ["a", "b"][bot]);
            legs.filter_map(|(number, leg)| practice.save(&name(number), &leg.played.replay)).collect()
        };
        Self { names, opponents, comparison, margin, seed, replays: [0, 1].map(save) }
    }

    pub fn in_words(&self) -> String {
        let Self { names: [a, b], comparison: Comparison { tally, troubles, .. }, margin, .. } = self;
        let against = self.opponents.join(" and ");
        let within = match tally.as_gap(f64::from(*margin)) {
            Some(gap) => format!("{gap:.1} in their mean scores"),
            None => format!("{margin} Elo"),
        };
        let verdict = match (tally.verdict(), tally.obstacle()) {
            (_, Some(obstacle)) => format!("Undecided: {}", obstacle_in_words(obstacle)),
            (Verdict::Stronger, _) => format!("{a} is stronger than {b}."),
            (Verdict::Weaker, _) => format!("{a} is weaker than {b}."),
            (Verdict::Equal, _) if against.is_empty() => {
                format!("{a} and {b} are equal, to within {within}.")
            }
            (Verdict::Equal, _) => {
                format!("{a} and {b} do equally well against {against}, to within {within}.")
            }
            (Verdict::Undecided, _) => format!("Undecided: these are too few games to tell {a} from {b}."),
        };
        let mut text =
            format!("{verdict}\n\n{}\n{}", indent(&figures(tally, a, &self.opponents)), walkovers(tally));
        for (name, trouble) in self.names.iter().zip(troubles) {
            text += &trouble_in_words(name, trouble);
        }
        for (name, paths) in self.names.iter().zip(&self.replays).filter(|(_, paths)| !paths.is_empty()) {
            text += &format!("\nThe pair that most favoured {name}:\n");
            paths.iter().for_each(|path| text += &format!("    tiltyard view {}\n", word(path)));
        }
        format!("{text}\nSeed {}", self.seed)
    }

    pub fn to_json(&self) -> Value {
        let mut json = tally_to_json(&self.comparison.tally);
        let bot = |bot: usize| {
            let Trouble { forfeits, faults, .. } = &self.comparison.troubles[bot];
            let replays: Vec<_> = self.replays[bot].iter().map(|path| path.to_string_lossy()).collect();
            json!({"name": self.names[bot], "forfeits": forfeits, "faults": faults, "replays": replays})
        };
        (json["bots"], json["against"]) = (json!([bot(0), bot(1)]), json!(self.opponents));
        (json["margin"], json["seed"]) = (json!(self.margin), json!(self.seed));
        json
    }
}

pub fn tally_to_json(tally: &Tally) -> Value {
    let verdict = match tally.verdict() {
        Verdict::Stronger => "stronger",
        Verdict::Weaker => "weaker",
        Verdict::Equal => "equal",
        Verdict::Undecided => "undecided",
    };
    let (Difference { elo, low, high }, [better, level, worse]) = (tally.difference(), tally.pairs);
    json!({
        "verdict": verdict, "games": tally.games, "score": tally.score(), "elo": elo, "low": low, "high": high,
        "gap": tally.as_gap(low).map(|low| json!({"low": low, "high": tally.as_gap(high)})),
        "points": tally.mean_points(), "walkovers": tally.walkovers,
        "pairs": {"better": better, "level": level, "worse": worse, "uncounted": tally.games / 2 - tally.counted()},
    })
}

pub fn obstacle_in_words(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Forfeits => "both forfeit every game.",
        Obstacle::Repeats => {
            "every pair of games is the same, move for move, and one pair proves nothing.\n\
             Give a bot some chance, such as turn.rng to break its ties, or try --against an opponent that has some."
        }
        Obstacle::WeakOpponent => {
            "both nearly always win, so that cannot tell them apart. Try --against a stronger bot."
        }
        Obstacle::StrongOpponent => {
            "both nearly always lose, so that cannot tell them apart. Try --against a weaker bot."
        }
    }
}

pub fn walkovers(tally: &Tally) -> String {
    match tally.walkovers {
        0 => String::new(),
        many => format!(
            "\nThe opponent forfeited {many} of those {} games: `tiltyard check` says why.\n",
            tally.games
        ),
    }
}

/// One line, for while it runs.
pub fn so_far(tally: &Tally) -> String {
    format!("{}, {:.0}%, {}", count(tally.games, "game", "games"), 100.0 * tally.score(), elo(tally))
}

fn elo(tally: &Tally) -> String {
    let Difference { elo, low, high } = tally.difference();
    if let (Some([own, other]), Some(low), Some(high)) =
        (tally.mean_points(), tally.as_gap(low), tally.as_gap(high))
    {
        return format!("{:+.1} in mean score (95% interval {low:+.1} to {high:+.1})", own - other);
    }
    let [elo, low, high] = [elo, low, high].map(units::elo);
    format!("{elo} Elo (95% interval {low} to {high})")
}

fn figures(tally: &Tally, name: &str, opponents: &[&str]) -> String {
    let ([better, level, worse], uncounted) = (tally.pairs, tally.games / 2 - tally.counted());
    let how = match opponents {
        [] => "in pairs that swap seats on one seed".to_owned(),
        _ => format!("in pairs: one for each bot, on one seed, against {}", opponents.join(" or ")),
    };
    let uncounted = match uncounted {
        0 => String::new(),
        more => format!("; {more} more were forfeited by both"),
    };
    let share = format!("{:.1}%", 100.0 * tally.score());
    let score = match tally.mean_points() {
        Some([own, other]) if tally.as_gap(0.0).is_some() => {
            format!("a mean of {own:.2}, and the other {other:.2}")
        }
        Some([own, other]) => format!("{share}; against the opponent {own:.2}, and the other {other:.2}"),
        None => share,
    };
    format!(
        "Games       {}, {how}\n\
         Pairs       {name} did better in {better}, as well in {level} and worse in {worse}{uncounted}\n\
         Score       {score}\n\
         Difference  {}",
        tally.games,
        elo(tally)
    )
}

fn trouble_in_words(name: &str, trouble: &Trouble) -> String {
    let Some((replay, seat)) = &trouble.example else { return String::new() };
    let forfeits = match trouble.forfeited() {
        0 => String::new(),
        many => format!("\n{name} forfeited {many} of its {} games, which count as played.", trouble.matches),
    };
    forfeits + &summary::trouble(name, &replay.seats[*seat], false)
}
