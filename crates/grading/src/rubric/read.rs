//! From TOML to a rubric, with every mistake at its line.

use anyhow::Result;
use tiltyard_ai::profile::Class;
use tiltyard_core::text::unknown;
use tiltyard_core::{AnyGame, Settings, Subject};
use tiltyard_lms::Roster;

use super::{Kind, Moment, Override, Penalty, Question, Rubric, Rule, Test};
use crate::file::check_version;
use crate::{Field, read_file};

/// Each kind of rule, with its keys.
const KINDS: [(&str, &[&str]); 12] = [
    ("plays", &["marks", "finishes"]),
    ("above", &["marks", "baselines"]),
    ("score", &["marks", "baselines", "at_least"]),
    ("round", &["marks", "reach"]),
    ("prizes", &["marks"]),
    ("curve", &["points", "baseline"]),
    ("profile", &["marks", "class", "trials", "options"]),
    ("like", &["marks", "stock"]),
    ("best", &["of"]),
    ("given", &["file", "column"]),
    ("late", &["marks", "share", "deadline", "per_day"]),
    ("cap", &["marks"]),
];

/// Without `reads_files`, the rubric is only good for its errors.
pub fn rubric(table: &Field, game: &dyn AnyGame, reads_files: bool) -> Result<Rubric> {
    check_version(table)?;
    table.only(&["version", "title", "out_of", "rule", "override"])?;
    if table.all("rule").is_empty() {
        return Err(table.error(
            "the rubric has no rule: add one under [[rule]], or [[rubric.rule]] in a tournament file",
        ));
    }
    let mut reader = Reader { game, reads_files, tests: Vec::new() };
    let rules = table.all("rule").iter().map(|rule| reader.rule(rule)).collect::<Result<_>>()?;
    Ok(Rubric {
        title: table.get("title").map_or(Ok("Bot tournament".to_owned()), Field::text)?,
        out_of: table.get("out_of").map(amount).transpose()?,
        rules,
        tests: reader.tests,
        overrides: table.all("override").iter().map(read_override).collect::<Result<_>>()?,
        allows_strays: false,
        wording: serde_json::to_value(table.all("rule").iter().map(Field::to_toml).collect::<Vec<_>>())?,
    })
}

struct Reader<'a> {
    game: &'a dyn AnyGame,
    reads_files: bool,
    tests: Vec<Test>,
}

impl Reader<'_> {
    fn rule(&mut self, table: &Field) -> Result<Rule> {
        if table.get("kind").is_none() {
            // It may only be misspelt.
            table.only(
                &KINDS
                    .iter()
                    .flat_map(|(_, keys)| *keys)
                    .chain(&["kind", "name"])
                    .copied()
                    .collect::<Vec<_>>(),
            )?;
        }
        let word = choose(table.need("kind", "\"plays\"")?, &KINDS.map(|(word, _)| word))?;
        let keys = KINDS.iter().filter(|(kind, _)| *kind == word).flat_map(|(_, keys)| *keys);
        table.only(&["kind", "name"].iter().chain(keys).copied().collect::<Vec<_>>())?;
        let kind = match word {
            "best" => self.best(table)?,
            "given" if self.reads_files => given(table)?,
            "given" => given_fields(table).map(|_| Kind::Best(Vec::new()))?,
            "late" => late(table)?,
            "cap" => Kind::Cap(marks(table)?),
            _ => {
                self.tests.push(self.test(word, table)?);
                Kind::Test(self.tests.len() - 1)
            }
        };
        let usual = || Ok(word[..1].to_uppercase() + &word[1..]);
        Ok(Rule { name: table.get("name").map_or_else(usual, Field::text)?, kind })
    }

    fn best(&mut self, table: &Field) -> Result<Kind> {
        let mut rules = Vec::new();
        for field in table.need("of", "[{ kind = \"plays\", marks = 10 }, ...]")?.items() {
            let rule = self.rule(field)?;
            if matches!(rule.kind, Kind::Late { .. } | Kind::Cap(_)) {
                return Err(field.error("late and cap act on the sum so far: move this rule out of best"));
            }
            rules.push(rule);
        }
        if rules.is_empty() {
            Err(table.error("best has no rule: add some to of"))
        } else {
            Ok(Kind::Best(rules))
        }
    }

    fn test(&self, word: &str, table: &Field) -> Result<Test> {
        let (game, hooks) = (self.game.info(), self.game.hooks());
        let share = |key| table.get(key).map(Field::share).transpose();
        let baselines = table.all("baselines").to_vec();
        let question = match word {
            "plays" => Question::Plays { finishes: share("finishes")?.unwrap_or(0.5) },
            "above" => Question::Above { baselines },
            "score" => Question::Score { baselines, at_least: share("at_least")? },
            "round" => Question::Round { reach: whole(table.need("reach", "3")?)? },
            "prizes" => Question::Prizes(
                table.need("marks", "[10, 5, 2]")?.items().iter().map(amount).collect::<Result<_>>()?,
            ),
            "curve" => Question::Curve { points: curve(table)?, baseline: table.get("baseline").cloned() },
            "profile" => {
                hooks
                    .profiler
                    .ok_or_else(|| table.error(format!("{} has no profile: remove this rule", game.name)))?;
                let options = table.get("options").map_or(Ok(&[][..]), Field::members)?;
                let options: Vec<String> = options
                    .iter()
                    .map(|option| Ok(format!("{}={}", option.key, option.text()?)))
                    .collect::<Result<_>>()?;
                let settings =
                    Settings::parse(game.name, game.options, &options).map_err(|error| table.error(error))?;
                let trials = table.get("trials").map_or(Ok(Subject::TRIALS), whole)?;
                Question::Profile {
                    trials,
                    class: choose(table.need("class", "\"greedy\"")?, &Class::ALL.map(Class::name))?,
                    settings,
                    options,
                }
            }
            _ => {
                let none =
                    || table.error(format!("{} has no stock bot to be like: remove this rule", game.name));
                let exercises = hooks.course.and_then(|course| course.exercises).ok_or_else(none)?;
                Question::Like { model: choose(table.need("stock", "\"NAME\"")?, exercises.models)? }
            }
        };
        let marks = match &question {
            Question::Prizes(prizes) => prizes.iter().copied().fold(0.0, f64::max),
            Question::Curve { points, .. } => points.iter().map(|[_, marks]| *marks).fold(0.0, f64::max),
            _ => marks(table)?,
        };
        Ok(Test { field: table.clone(), marks, question })
    }
}

fn curve(table: &Field) -> Result<Vec<[f64; 2]>> {
    const EXAMPLE: &str = "[[-200, 0], [200, 20]]";
    let field = table.need("points", EXAMPLE)?;
    let wrong =
        || field.error(format!("points are two or more [rating, marks], with ratings rising: {EXAMPLE}"));
    let point = |point: &Field| match point.items() {
        [rating, marks] => Ok([rating.number()?, amount(marks)?]),
        _ => Err(wrong()),
    };
    let points = field.items().iter().map(point).collect::<Result<Vec<_>>>()?;
    if points.len() > 1 && points.is_sorted_by(|a, b| a[0] < b[0]) { Ok(points) } else { Err(wrong()) }
}

fn given_fields(table: &Field) -> Result<(&Field, &Field)> {
    Ok((table.need("file", "\"marks.csv\"")?, table.need("column", "\"Report\"")?))
}

fn given(table: &Field) -> Result<Kind> {
    let (file, column) = given_fields(table)?;
    let (path, title) = (file.path()?, column.text()?);
    let in_file = |error| file.error(format!("{}: {error}", path.display()));
    let bytes = read_file(&path, 64).map_err(|error| file.error(format!("{error:#}")))?;
    let roster = Roster::read(&bytes).map_err(in_file)?;
    Ok(Kind::Given {
        marks: roster.numbers(&title).map_err(in_file)?,
        roster: roster.into(),
        field: file.clone(),
    })
}

fn late(table: &Field) -> Result<Kind> {
    let penalty = match (table.get("marks"), table.get("share")) {
        // People write a penalty with either sign.
        (Some(marks), None) => Penalty::Marks(marks.number()?.abs()),
        (None, Some(share)) => Penalty::Share(share.share()?),
        _ => return Err(table.error("a late rule takes off either marks = 10 or share = 0.1: give one")),
    };
    let deadline = |field: &Field| {
        Moment::parse(&field.text()?).ok_or_else(|| {
            field.error("write deadline = \"2026-03-02 23:59\", or with its zone \"2026-03-02 23:59-05:00\"")
        })
    };
    let (deadline, per_day) = (table.get("deadline").map(deadline).transpose()?, table.is_on("per_day")?);
    if per_day {
        table.need("deadline", "\"2026-03-02 23:59\", to count the days from")?;
    }
    Ok(Kind::Late { penalty, deadline, per_day })
}

fn read_override(table: &Field) -> Result<Override> {
    table.only(&["student", "mark", "reason"])?;
    Ok(Override {
        student: table.need("student", "\"NAME OR ID\"")?.clone(),
        mark: amount(table.need("mark", "85")?)?,
        reason: table.need("reason", "\"why\"")?.text()?,
    })
}

fn marks(table: &Field) -> Result<f64> {
    amount(table.need("marks", "10")?)
}

fn whole(field: &Field) -> Result<u32> {
    let number = field.text()?.parse().ok().filter(|number| (1..=1000).contains(number));
    number.ok_or_else(|| field.error(format!("{} is a whole number from 1 to 1000", field.key)))
}

fn amount(field: &Field) -> Result<f64> {
    let number = field.number()?;
    if number < 0.0 { Err(field.error(format!("{} cannot be below 0", field.key))) } else { Ok(number) }
}

fn choose(field: &Field, words: &[&'static str]) -> Result<&'static str> {
    let typed = field.text()?.to_lowercase().replace([' ', '_'], "-");
    let word = words.iter().find(|word| **word == typed.trim_start_matches("stock:"));
    word.copied().ok_or_else(|| {
        field.error(unknown(&format!("{} cannot be", field.key), &typed, words.iter().copied()))
    })
}
