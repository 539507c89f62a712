//! A Gradescope autograder: the zip to upload, and the results that it reports.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tiltyard_core::text::{printable, shorten};
use tiltyard_core::{AnyGame, Seed};
use tiltyard_league::Standings;
use toml::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::handout::Bundle;
use crate::file::is_stock;
use crate::{Config, Contest, Mark, Rubric};

/// The kinds of rule that need the class or the gradebook.
const NOT_ALONE: [&str; 5] = ["round", "prizes", "curve", "given", "late"];
const USUAL_RUBRIC: &str = "
rule = [{ name = 'Builds and plays', kind = 'plays', marks = 20 }, { name = 'Against the baselines', kind = 'score', marks = 80 }]";

/// The upload.
pub struct Autograder {
    /// The zip file.
    pub zip: Vec<u8>,
    /// What of the tournament file it does without.
    pub left_out: Vec<String>,
}

impl Autograder {
    /// Packs a tournament file with its baselines, and `program` to run them.
    pub fn new(config: &Config, game: &dyn AnyGame, program: &[u8]) -> Result<Self> {
        let mut bundle = Bundle::new(config, game, &["draw_points", "role", "each"])?;
        let mut baselines = Vec::new();
        for field in config.0.need("baselines", "[\"stock:random\"], for submissions to play")?.items() {
            let text = field.text()?;
            baselines.push(if is_stock(&text) {
                text
            } else {
                bundle.add(game, field, Path::new("baselines"))?
            });
        }
        let mut left_out = Vec::from_iter(config.0.get("secret").map(|_| "[secret]".to_owned()));
        let mut rubric: toml::Table = USUAL_RUBRIC.parse()?;
        if let Some(own) = config.0.get("rubric") {
            Rubric::check(config, game)?;
            let rules = keep_solitary(own.all("rule").iter().map(crate::Field::to_toml), &mut left_out);
            if rules.is_empty() {
                return Err(own.error(
                    "no rule can be applied to one bot alone: add one of kind plays, score or above",
                ));
            }
            rubric.insert("rule".into(), rules.into());
        }
        // A knock-out's games are a tie's, and a melee's are worlds.
        let format = config.0.get("format").map(crate::Field::text).transpose()?;
        let games = config
            .0
            .get("games")
            .filter(|_| format.is_none_or(|word| ["round-robin", "gauntlet"].contains(&&*word)));
        // One seed for everyone, so that handing in the same bot again wins nothing.
        let seed = toml::Table::from_iter([("seed".to_owned(), Seed::secret()?.to_string().into())]);
        bundle.table.extend([
            ("format".into(), "gauntlet".into()),
            ("rank_by".into(), if game.info().ranked_by_score { "score" } else { "points" }.into()),
            ("games".into(), games.map_or(10.into(), crate::Field::to_toml)),
            ("baselines".into(), baselines.into()),
            ("secret".into(), seed.into()),
            ("rubric".into(), rubric.into()),
        ]);

        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1));
        let programs: [(&str, &[u8]); 3] = [
            ("setup.sh", include_bytes!("../../templates/setup.sh")),
            ("run_autograder", include_bytes!("../../templates/run_autograder")),
            ("tiltyard", program),
        ];
        for (name, content) in programs {
            zip.start_file(name, options.unix_permissions(0o755))?;
            zip.write_all(content)?;
        }
        for (path, content) in bundle.into_files() {
            zip.start_file(path.to_string_lossy(), options.unix_permissions(0o644))?;
            zip.write_all(&content)?;
        }
        Ok(Self { zip: zip.finish()?.into_inner(), left_out })
    }
}

fn keep_solitary(rules: impl Iterator<Item = Value>, left_out: &mut Vec<String>) -> Vec<Value> {
    let mut kept = Vec::new();
    for mut rule in rules {
        let word = |key| rule.get(key).and_then(Value::as_str).map(str::trim);
        if word("kind").is_some_and(|kind| NOT_ALONE.contains(&&*kind.to_lowercase())) {
            left_out.push(format!("the rule {:?}", word("name").or(word("kind")).unwrap_or_default()));
            continue;
        }
        if let Some(Value::Array(of)) = rule.get_mut("of") {
            *of = keep_solitary(std::mem::take(of).into_iter(), left_out);
            if of.is_empty() {
                continue;
            }
        }
        kept.push(rule);
    }
    kept
}

/// Gradescope's `results.json` for the only student of a contest.
pub fn results_json(contest: &Contest, mark: &Mark) -> Result<Json> {
    let Contest { store, plan, class, .. } = contest;
    let (handin, receipt) = class.graded().next().context("there is no submission")?;
    let is_own = |name: &str| handin.entrants().any(|own| own == name);
    let mut output: Vec<String> = receipt.notes.clone();
    output.extend(plan.excluded.iter().map(|bot| format!("{} does not play:\n{}", bot.name, bot.reason)));

    let results = store.results()?;
    let rows = Standings::new(plan, &results).rows;
    let best = rows.iter().find(|row| is_own(&row.name));
    if let Some((key, seat)) = best.and_then(|row| row.first_forfeit.or(row.first_fault))
        && let Some(seat) = store.replay(key)?.and_then(|replay| replay.seats.into_iter().nth(seat))
    {
        let message =
            seat.forfeit.map(|lost| lost.message).or(seat.faults.into_iter().next().map(|fault| fault.text));
        output.extend(message.map(|message| format!("What first went wrong:\n{message}")));
    }
    if !plan.conditions.sandboxed {
        output.push("This machine has no sandbox, so the bot ran unconfined. The tournament will confine it, and may refuse what was allowed here.".into());
    }
    let leaderboard = best.map(|row| {
        let results = f64::from(row.wins + row.draws + row.losses).max(1.0);
        json!([
            {"name": "Score against the baselines (%)", "value": (row.points / results * 1000.0).round() / 10.0},
            {"name": "Mean game score", "value": (row.score * 1000.0).round() / 1000.0},
            {"name": "Forfeits", "value": row.forfeits.values().sum::<u32>(), "order": "asc"},
        ])
    });
    let tests = mark.lines.iter().zip(1..).map(|(line, number)| {
        let doubt =
            if line.settled { "" } else { "\nThis was close: other games could have gone the other way." };
        let mut test = json!({
            "name": line.rule,
            "number": number.to_string(),
            "score": line.marks.unwrap_or(0.0),
            "output": format!("{}{doubt}", printable(&line.reason)),
            "output_format": "text",
        });
        line.most.into_iter().for_each(|most| test["max_score"] = most.into());
        test
    });
    Ok(json!({
        "score": mark.mark.unwrap_or(0.0),
        "output": printable(&shorten(&output.join("\n\n"), 20_000)),
        "output_format": "text",
        "tests": tests.collect::<Json>(),
        "leaderboard": leaderboard.unwrap_or(json!([])),
    }))
}
