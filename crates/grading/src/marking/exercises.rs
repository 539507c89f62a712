//! The tests that take matches of their own: `check --like` and `profile`. Each is run once, and stored.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tiltyard_core::{Settings, Subject, Trial};
use tiltyard_league::{Entrant, Plan, Record, Store, in_order};
use tiltyard_referee::{Blame, Bot, Entry, Exam, Unfit, choices};

use super::finding::{Finding, Worth};
use super::words::gist;
use crate::rubric::{Question, Test};
use crate::{Arena, Handin};

const SAME: &str = "same";

/// What has been found, by the key of what was asked.
#[derive(Default)]
pub struct Exercises {
    done: HashMap<String, Exercise>,
    /// Why the host could not run some.
    failed: HashMap<String, String>,
    /// Of the tournament's conditions, which every key begins with.
    conditions: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Exercise {
    key: String,
    /// A class of behaviour, or that the bot is the same as its model.
    verdict: Option<String>,
    reason: String,
}

impl Record for Exercise {
    const KIND: &'static str = "exercise";
}

enum Task<'a> {
    Like(&'static str),
    Profile(&'a Settings, u32, Option<&'a str>),
}

impl Exercises {
    /// Runs those that the tests ask of these submissions, and that the store lacks.
    pub fn run(
        store: &Store,
        plan: &Plan,
        handins: &[&Handin],
        tests: &[Test],
        arena: &Arena,
    ) -> Result<Self> {
        let mut all = Self {
            done: store.records::<Exercise>()?.into_iter().map(|done| (done.key.clone(), done)).collect(),
            conditions: blake3::hash(&serde_json::to_vec(&plan.conditions)?).to_hex()[..16].to_owned(),
            ..Self::default()
        };
        let mut tasks = Vec::new();
        for (handin, test) in handins.iter().flat_map(|handin| tests.iter().map(move |test| (*handin, test)))
        {
            match &test.question {
                Question::Like { model } => tasks
                    .extend(all.like_key(handin, model).map(|key| (key, handin, None, Task::Like(model)))),
                Question::Profile { settings, trials, .. } => {
                    let bots = handin
                        .entrants()
                        .filter_map(|name| plan.entrants.iter().find(|bot| bot.name == name));
                    tasks.extend(bots.map(|bot| {
                        let role = bot.role.as_ref().map(|role| &*role.name);
                        (
                            all.profile_key(test, bot),
                            handin,
                            Some(&bot.name),
                            Task::Profile(settings, *trials, role),
                        )
                    }));
                }
                _ => {}
            }
        }
        let mut seen = std::collections::HashSet::new();
        tasks.retain(|(key, ..)| !all.done.contains_key(key) && seen.insert(key.clone()));
        if tasks.is_empty() {
            return Ok(all);
        }

        let (sandbox, workshop) = arena.tools(plan)?;
        let (game, step) = (arena.game, (arena.progress)("Checking", tasks.len()));
        let exam = Exam { game, limits: plan.conditions.limits, sandbox };
        for batch in tasks.chunks(8 * arena.jobs) {
            let mut entries = Vec::new();
            for (_, handin, bot, task) in batch {
                entries.push(match task {
                    Task::Like(model) => {
                        let files = store.files(handin.files.as_deref().unwrap_or_default())?;
                        let own = choices(game, &files)
                            .into_iter()
                            .find(|one| one.name.eq_ignore_ascii_case(model));
                        own.map(|own| Entry::of_files(&own.name, files).choosing(&own.entry))
                    }
                    Task::Profile(..) => {
                        handin.entries(store)?.into_iter().find(|entry| Some(&entry.name) == *bot)
                    }
                });
            }
            let work = |((key, _, _, task), entry): (&(String, _, _, Task), Option<Entry>)| {
                let entry = entry.ok_or_else(|| Unfit::Broken("it has no bot of that name".to_owned()));
                let outcome = entry.and_then(|entry| perform(exam, workshop.build(game, &entry)?, task));
                step();
                (key.clone(), outcome)
            };
            in_order(batch.iter().zip(entries), arena.jobs, work, |(key, outcome)| {
                let (verdict, reason) = match outcome {
                    Ok(found) => found,
                    Err(Unfit::Broken(why)) => (None, gist(&why)),
                    Err(Unfit::Host(why) | Unfit::Missing(why)) => {
                        all.failed.insert(key, gist(&why));
                        return Ok(());
                    }
                };
                let exercise = Exercise { key: key.clone(), verdict, reason };
                store.add_record(&exercise).map_err(|error| anyhow!(error))?;
                all.done.insert(key, exercise);
                anyhow::Ok(())
            })?;
        }
        Ok(all)
    }

    pub fn likeness(&self, test: &Test, handin: &Handin, model: &str) -> Finding {
        match self.like_key(handin, model) {
            Some(key) => self.finding(test, &key, SAME),
            None => Finding::new(Worth::Silent, "it has no file that can be read"),
        }
    }

    pub fn behaviour(&self, test: &Test, bot: &Entrant) -> Finding {
        let class = if let Question::Profile { class, .. } = test.question { class } else { "" };
        self.finding(test, &self.profile_key(test, bot), class)
    }

    fn finding(&self, test: &Test, key: &str, wanted: &str) -> Finding {
        match self.done.get(key) {
            Some(done) => {
                Finding::all_or_nothing(test, done.verdict.as_deref() == Some(wanted), done.reason.clone())
            }
            None => {
                let why = self.failed.get(key).map_or("", String::as_str);
                Finding::new(
                    Worth::Unknown,
                    format!("it could not be checked, through no fault of its own: {why}"),
                )
            }
        }
    }

    fn like_key(&self, handin: &Handin, model: &str) -> Option<String> {
        Some(format!("{} like {model} {}", self.conditions, handin.files.as_ref()?))
    }

    fn profile_key(&self, test: &Test, bot: &Entrant) -> String {
        let options = if let Question::Profile { options, trials, .. } = &test.question {
            format!("{trials} {}", options.join(","))
        } else {
            String::new()
        };
        let role = bot.role.as_ref().map_or("", |role| &role.name);
        format!("{} profile {role} {options} {}", self.conditions, bot.content)
    }
}

/// The seeds are those of the commands, so that a student can get the same verdict.
fn perform(exam: Exam, bot: Bot, task: &Task) -> Result<(Option<String>, String), Unfit> {
    let (hooks, lacking) = (exam.game.hooks(), || Unfit::Host("the game has no such test".to_owned()));
    match *task {
        Task::Like(model) => {
            let exercises = hooks.course.and_then(|course| course.exercises).ok_or_else(lacking)?;
            Ok(match exam.like(exercises, bot, model, 0.into())?.difference {
                Some((respect, how)) => (None, format!("it differs in its {respect}: {}", gist(&how))),
                None => (Some(SAME.to_owned()), format!("it behaves as stock:{model}")),
            })
        }
        Task::Profile(settings, trials, role) => {
            let (seat, _) =
                bot.role_to_profile(exam.game.info(), role).map_err(|error| Unfit::Broken(error.0))?;
            // Real games measure only the difficulty, which has no part in the class.
            let (subject, blame) =
                (Subject { seat, stock: None, settings, games: 1, trials, seed: 0.into() }, Blame::default());
            let play = |trials: &[Trial]| {
                trials.iter().map(|trial| blame.note(exam.trial(&bot, seat, trial))).collect()
            };
            let class = blame.assign(hooks.profiler.ok_or_else(lacking)?(&subject, &play))?.class;
            Ok((Some(class.to_owned()), format!("its profile is {}", class.replace('-', " "))))
        }
    }
}
