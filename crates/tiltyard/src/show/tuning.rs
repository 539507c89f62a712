//! What `tune` found.

use std::path::PathBuf;

use serde_json::{Map, Value, json};
use tiltyard_core::text::{count, shorten};
use tiltyard_workbench::{Generation, Tuner, Tuning, Verdict};

use super::comparison::{obstacle_in_words, tally_to_json, walkovers};
use super::{Table, indent};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_BARS: usize = 60;

/// From 0 to 1, or further where a game's scores go further.
pub fn span(scores: &[f64]) -> [f64; 2] {
    [scores.iter().copied().fold(0.0, f64::min).floor(), scores.iter().copied().fold(1.0, f64::max).ceil()]
}

/// A search that has ended.
pub struct Tuned<'a> {
    pub tuner: &'a Tuner<'a>,
    pub tuning: &'a Tuning,
    /// The file that now has the winner's values.
    pub written: Option<PathBuf>,
}

impl Tuned<'_> {
    pub fn winner(&self) -> &[Value] {
        self.tuning.generations.last().map_or(&[], |last| &last.values)
    }

    pub fn is_better(&self) -> bool {
        self.tuning.confirmation.as_ref().is_some_and(|test| test.verdict() == Verdict::Stronger)
    }

    pub fn in_words(&self) -> String {
        let Self { tuner: Tuner { space, journal, .. }, tuning, .. } = self;
        let earlier = if journal.is_resumed() {
            format!(", {} of them played now", journal.played())
        } else {
            String::new()
        };
        let mut table = Table::new(["<Parameter", ">Was", ">Found"]);
        let shown = |value: &Value| shorten(&value.to_string(), 40).into_owned();
        for (tunable, found) in space.tunables.iter().zip(self.winner()) {
            table.add([shorten(&tunable.name, 40).into_owned(), shown(&tunable.value), shown(found)]);
        }
        let forfeits = tuning.forfeit.as_ref().map_or(String::new(), |how| {
            format!(
                "Its candidates forfeited {}, such as:\n{}\n\n",
                count(tuning.forfeits, "match", "matches"),
                indent(how)
            )
        });
        format!(
            "{} against {}: {} in {}{earlier}\n\nMean score by generation\n{}\n\n{table}\n{forfeits}{}",
            space.bot.name,
            self.opponents().join(", "),
            count(tuning.generations.len(), "generation", "generations"),
            count(tuning.matches(), "match", "matches"),
            indent(&self.sketch()),
            self.verdict(),
        )
    }

    pub fn to_json(&self) -> Value {
        let Self { tuner: Tuner { space, journal, .. }, tuning, written } = self;
        let named = |values: &[Value]| -> Map<_, _> {
            space.tunables.iter().map(|tunable| tunable.name.clone()).zip(values.iter().cloned()).collect()
        };
        let steps = tuning.generations.iter();
        let steps = steps
            .map(|one| json!({"matches": one.matches, "score": one.score, "params": named(&one.values)}));
        let test = tuning.confirmation.as_ref().map(tally_to_json);
        json!({
            "name": space.bot.name, "against": self.opponents(), "matches": tuning.matches(),
            "played": journal.played(), "forfeits": tuning.forfeits, "generations": steps.collect::<Value>(),
            "was": named(&space.present()), "found": named(self.winner()), "test": test,
            "better": self.is_better(), "written": written.is_some(),
        })
    }

    fn opponents(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.tuner.engagements.iter().map(|one| &*one.rival.name).collect();
        names.dedup();
        names
    }

    /// The scores as a row of bars, between the first and the last.
    fn sketch(&self) -> String {
        let steps = &self.tuning.generations;
        let mean = |some: &[Generation]| some.iter().map(|one| one.score).sum::<f64>() / some.len() as f64;
        let scores: Vec<f64> = steps.chunks(steps.len().div_ceil(MOST_BARS).max(1)).map(mean).collect();
        let [least, most] = span(&scores);
        let bar = |score: &f64| BARS[(((score - least) / (most - least) * 8.0) as usize).min(7)];
        let bars: String = scores.iter().map(bar).collect();
        let [first, last] = [scores.first(), scores.last()].map(|score| score.copied().unwrap_or(0.0));
        format!("{first:.2} {bars} {last:.2}")
    }

    fn verdict(&self) -> String {
        let Some(tally) = &self.tuning.confirmation else {
            return "The search ended where it began, so it found nothing better.".to_owned();
        };
        let [new, old] = tally.mean_points().unwrap_or_default();
        let test = format!(
            "On {} that the search never saw, the values that it found scored {new:.2}, and the old ones {old:.2}.",
            count(tally.games / 2, "seed", "seeds"),
        );
        let space = self.tuner.space;
        if let Some(obstacle) = tally.obstacle() {
            return format!(
                "{test}\nThey are not proved better: {}\n{}",
                obstacle_in_words(obstacle),
                walkovers(tally)
            );
        }
        let meaning = match (tally.verdict(), &self.written) {
            (Verdict::Stronger, Some(path)) => format!("They are better, and are now in {}.", path.display()),
            (Verdict::Stronger, None) => match space.bot_with(self.winner()) {
                Ok(bot) if bot.is_stock() => format!("They are better: {}", bot.content),
                _ => "They are better. The same command with --write puts them in bot.toml.".to_owned(),
            },
            (Verdict::Weaker, _) => "They are worse: keep the old ones.".to_owned(),
            (Verdict::Equal, _) => {
                "They are no better: keep the old ones, or try wider ranges or another opponent.".to_owned()
            }
            (Verdict::Undecided, _) => {
                "That could be luck, so they are not proved better. A larger --budget goes on from here."
                    .to_owned()
            }
        };
        format!("{test}\n{meaning}\n{}", walkovers(tally))
    }
}
