//! Applying a rubric's tests to the evidence.

use std::collections::HashMap;

use anyhow::Result;
use tiltyard_core::text::{count, unknown};
use tiltyard_league::{Absentee, Entrant, Format};

use super::evidence::{Evidence, Pair, Tally, is_in_doubt, pair};
use super::exercises::Exercises;
use super::finding::{Finding, Worth};
use super::words::{gist, number, percent};
use crate::rubric::{Question, Test};
use crate::{Class, Field, Handin};

pub struct Examiner<'a> {
    evidence: &'a Evidence<'a>,
    exercises: &'a Exercises,
    entrants: HashMap<&'a str, usize>,
    /// Each submission's best bot in each role, by role and then the best first.
    order: Vec<(usize, (f64, f64))>,
    organisers: Vec<usize>,
}

impl<'a> Examiner<'a> {
    pub fn new(evidence: &'a Evidence, class: &Class, exercises: &'a Exercises) -> Self {
        let all = &evidence.plan.entrants;
        let entrants: HashMap<&str, usize> = all.iter().map(|entrant| &*entrant.name).zip(0..).collect();
        let bots = |handin: &Handin| {
            handin.entrants().filter_map(|name| entrants.get(name).copied()).collect::<Vec<_>>()
        };
        let by_merit = |(a, own): &(usize, (f64, f64)), (b, other): &(usize, (f64, f64))| {
            all[*a].role.cmp(&all[*b].role).then(other.0.total_cmp(&own.0)).then(other.1.total_cmp(&own.1))
        };
        let mut order = Vec::new();
        for (handin, _) in class.graded() {
            let ranked = bots(handin).into_iter().filter(|&entrant| evidence.rows[entrant].rank > 0);
            let mut own: Vec<_> = ranked.map(|entrant| (entrant, evidence.merit(entrant))).collect();
            own.sort_by(by_merit);
            own.dedup_by_key(|(entrant, _)| &all[*entrant].role);
            order.append(&mut own);
        }
        order.sort_by(by_merit);
        let organisers =
            class.handins.iter().filter(|handin| handin.receipt.is_none()).flat_map(bots).collect();
        Self { evidence, exercises, entrants, order, organisers }
    }

    pub fn examine(&self, test: &Test, handin: &Handin) -> Result<Finding> {
        if let Question::Like { model } = test.question {
            return Ok(self.exercises.likeness(test, handin, model));
        }
        let mut findings = Vec::new();
        for name in handin.entrants() {
            let mut finding = match self.entrants.get(name) {
                Some(&entrant) => self.examine_bot(test, entrant)?,
                None => self.examine_absentee(test, name),
            };
            if let Some(bot) = name.strip_prefix(&handin.name).and_then(|rest| rest.strip_prefix(": ")) {
                finding.reason = format!("{bot}: {}", finding.reason);
            }
            findings.push(finding);
        }
        let reasons: Vec<String> = findings.iter().map(|finding| finding.reason.clone()).collect();
        let best =
            findings.into_iter().reduce(|best, next| if next.worth > best.worth { next } else { best });
        let mut best = best.unwrap_or_else(|| Finding::new(Worth::Silent, "it did not qualify"));
        if best.worth == Worth::Marks(0.0) {
            best.reason = reasons.join("; ");
        }
        Ok(best)
    }

    fn examine_absentee(&self, test: &Test, name: &str) -> Finding {
        let plan = self.evidence.plan;
        let among = |list: &[Absentee]| list.iter().find(|one| one.name == name).map(|one| gist(&one.reason));
        match (among(&plan.excluded), among(&plan.waiting), &test.question) {
            (Some(why), _, Question::Plays { .. }) => {
                Finding::new(Worth::Marks(0.0), format!("it does not play: {why}"))
            }
            (Some(_), ..) => Finding::new(Worth::Silent, "it does not play"),
            (_, Some(why), _) => {
                Finding::new(Worth::Unknown, format!("it has not played, through no fault of its own: {why}"))
            }
            _ => Finding::new(Worth::Silent, "it was not entered"),
        }
    }

    fn examine_bot(&self, test: &Test, entrant: usize) -> Result<Finding> {
        let (plan, row) = (self.evidence.plan, &self.evidence.rows[entrant]);
        Ok(match &test.question {
            Question::Profile { .. } => self.exercises.behaviour(test, &plan.entrants[entrant]),
            Question::Round { .. } if !matches!(plan.format, Format::Knockout { .. }) => {
                return Err(test
                    .field
                    .error("only a knock-out has rounds: remove this rule, or play --format knockout"));
            }
            Question::Plays { finishes } => self.plays(test, entrant, *finishes),
            Question::Round { .. } | Question::Prizes(_) if row.rank == 0 => {
                Finding::new(Worth::Unknown, "it plays only one role, so it has no place in the bracket")
            }
            // One that went out to a bot since disqualified has no matches, and still has its round.
            _ if row.matches == 0 && (row.round.is_none() || plan.entrants.len() == 1) => {
                Finding::new(Worth::Unknown, "it builds, but had nobody to play")
            }
            Question::Above { baselines } => self.above(test, entrant, &self.baselines(test, baselines)?),
            Question::Score { baselines, at_least } => {
                self.score(test, entrant, &self.baselines(test, baselines)?, *at_least)
            }
            Question::Round { reach } => {
                let round = row.round.unwrap_or(1);
                let reason = if row.rank == 1 {
                    format!("it won all {} rounds", round - 1)
                } else {
                    format!("it reached round {round}")
                };
                Finding::all_or_nothing(
                    test,
                    round >= *reach,
                    reason.replace("all 1 rounds", "the only round"),
                )
            }
            Question::Prizes(prizes) => self.prize(entrant, prizes),
            Question::Curve { points, baseline } => {
                let anchor = baseline.as_ref().map(|field| self.baseline(field)).transpose()?;
                let rating = row.rating - anchor.map_or(0.0, |anchor| self.evidence.rows[anchor].rating);
                let anchor = anchor.map_or("the field's mean", |anchor| self.name(anchor));
                Finding::new(
                    Worth::Marks(along(points, rating)),
                    format!("it is rated {rating:+.0} from {anchor}"),
                )
            }
            Question::Like { .. } => unreachable!("a likeness is of the whole submission"),
        })
    }

    fn plays(&self, test: &Test, entrant: usize, finishes: f64) -> Finding {
        let Evidence { plan, rows, all_rows, .. } = self.evidence;
        let row = if rows[entrant].matches > 0 { &rows[entrant] } else { &all_rows[entrant] };
        let (all, lost) = (row.matches, row.forfeits.values().sum::<u32>());
        if all == 0 {
            let rival = (0..rows.len()).find(|&rival| plan.can_meet(entrant, rival));
            let finding = Finding::new(Worth::Unknown, "it builds, but has no match that counts");
            return finding.in_doubt(rival.map(|rival| vec![pair(entrant, rival)]));
        }
        let kinds: Vec<&str> = row.forfeits.keys().map(|kind| kind.name()).collect();
        let forfeits = if lost == 0 { String::new() } else { format!(" (forfeits: {})", kinds.join(", ")) };
        let reason =
            format!("it finished {} of {}{forfeits}", all - lost, count(all as usize, "match", "matches"));
        Finding::all_or_nothing(test, f64::from(all - lost) >= finishes * f64::from(all) - 1e-9, reason)
    }

    fn above(&self, test: &Test, entrant: usize, baselines: &[usize]) -> Finding {
        let role = |entrant: usize| &self.evidence.plan.entrants[entrant].role;
        let peers = baselines.iter().filter(|&&baseline| role(baseline) == role(entrant));
        let all: Vec<_> =
            peers.map(|&baseline| (baseline, self.evidence.compare(entrant, baseline))).collect();
        if all.is_empty() {
            return Finding::new(
                Worth::Unknown,
                "no baseline of this rule has its role, so none is in its table",
            );
        }
        let reasons = all.iter().map(|(baseline, compared)| {
            let side = if compared.order.is_gt() { "above" } else { "not above" };
            format!("{side} {} ({})", self.name(*baseline), compared.words)
        });
        let passes = all.iter().all(|(_, compared)| compared.order.is_gt());
        let is_lost = all.iter().any(|(_, compared)| compared.order.is_le() && compared.doubt.is_none());
        let doubt =
            all.iter().filter_map(|(_, compared)| compared.doubt.clone()).reduce(|a, b| [a, b].concat());
        Finding::all_or_nothing(test, passes, reasons.collect::<Vec<_>>().join(", "))
            .in_doubt(doubt.filter(|_| !is_lost))
    }

    fn score(&self, test: &Test, entrant: usize, baselines: &[usize], at_least: Option<f64>) -> Finding {
        let (plan, role) = (self.evidence.plan, |entrant: usize| &self.evidence.plan.entrants[entrant].role);
        let rivals: Vec<usize> = baselines
            .iter()
            .copied()
            .filter(|&rival| role(rival).is_none() || role(rival) != role(entrant))
            .collect();
        let pairs: Vec<Pair> = rivals.iter().map(|&rival| pair(entrant, rival)).collect();
        let tallies: Option<Vec<_>> =
            rivals.iter().map(|&rival| self.evidence.tally(entrant, rival)).collect();
        let Some(tallies) = tallies.filter(|tallies| !tallies.is_empty()) else {
            let doubt = Some(pairs).filter(|pairs| !pairs.is_empty());
            return Finding::new(Worth::Unknown, "it has not met every baseline of this rule")
                .in_doubt(doubt);
        };
        let many = tallies.len() as f64;
        let points = |tally: &Tally| f64::from(tally.wins) + f64::from(tally.draws) * plan.scoring.draw;
        let share = tallies.iter().map(|tally| points(tally) / tally.results()).sum::<f64>() / many;
        let records = rivals.iter().zip(&tallies).map(|(&rival, tally)| {
            format!("{} (won {}, drew {}, lost {})", self.name(rival), tally.wins, tally.draws, tally.losses)
        });
        let reason =
            format!("it scored {} against {}", percent(share), records.collect::<Vec<_>>().join(", "));
        let Some(bar) = at_least else { return Finding::new(Worth::Marks(test.marks * share), reason) };
        let results = many * many / tallies.iter().map(|tally| 1.0 / tally.results()).sum::<f64>();
        Finding::all_or_nothing(test, share >= bar - 1e-9, format!("{reason}, and needs {}", percent(bar)))
            .in_doubt(is_in_doubt(share, bar, results).then_some(pairs))
    }

    /// Places are counted among students alone. Equals share the prizes of their places.
    fn prize(&self, entrant: usize, prizes: &[f64]) -> Finding {
        let Some(&(_, merit)) = self.order.iter().find(|(best, _)| *best == entrant) else {
            return Finding::new(Worth::Silent, "another bot of the submission has its place");
        };
        let plan = self.evidence.plan;
        let table: Vec<_> = self
            .order
            .iter()
            .filter(|(other, _)| plan.entrants[*other].role == plan.entrants[entrant].role)
            .collect();
        let [first, end] = [
            table.partition_point(|(_, other)| *other > merit),
            table.partition_point(|(_, other)| *other >= merit),
        ];
        let at = |place: usize| prizes.get(place).copied().unwrap_or(0.0);
        let prize = (first..end).map(at).sum::<f64>() / (end - first) as f64;
        let shared = if end - first > 1 { format!(", shared by {}", end - first) } else { String::new() };
        let finding =
            Finding::new(Worth::Marks(prize), format!("place {} of {}{shared}", first + 1, table.len()));
        if matches!(plan.format, Format::Knockout { .. }) {
            return finding;
        }
        // The nearest places on either side that have another prize.
        let other_prize = |place: &usize| table[*place].0 != entrant && number(at(*place)) != number(prize);
        let neighbours = [(0..end).rev().find(other_prize), (first..table.len()).find(other_prize)];
        let doubts = neighbours
            .into_iter()
            .flatten()
            .filter_map(|place| self.evidence.compare(entrant, table[place].0).doubt);
        finding.in_doubt(doubts.reduce(|a, b| [a, b].concat()))
    }

    fn baselines(&self, test: &Test, named: &[Field]) -> Result<Vec<usize>> {
        let plan = self.evidence.plan;
        let is_meant = |&one: &usize| plan.baselines.is_empty() || plan.baselines.contains(self.name(one));
        match named {
            [] if self.organisers.is_empty() => {
                Err(test.field.error("this rule needs a baseline: play the tournament with --baseline BOT"))
            }
            [] => Ok(self.organisers.iter().copied().filter(is_meant).collect()),
            _ => named.iter().map(|field| self.baseline(field)).collect(),
        }
    }

    /// By its name in the table, or as it was entered.
    fn baseline(&self, field: &Field) -> Result<usize> {
        let typed = field.text()?;
        let find = |word: fn(&Entrant) -> &str, typed: &str| {
            self.organisers
                .iter()
                .copied()
                .find(|&one| word(&self.evidence.plan.entrants[one]).eq_ignore_ascii_case(typed))
        };
        let found = find(|one| &one.name, &typed)
            .or_else(|| find(|one| &one.origin, typed.rsplit('/').next()?))
            .or_else(|| find(|one| &one.name, typed.strip_prefix("stock:")?));
        let names = self.organisers.iter().map(|&one| self.name(one));
        found.ok_or_else(|| field.error(unknown("the tournament has no baseline", &typed, names)))
    }

    fn name(&self, entrant: usize) -> &str {
        &self.evidence.plan.entrants[entrant].name
    }
}

/// The height of the line through these points, which is level beyond its ends.
fn along(points: &[[f64; 2]], x: f64) -> f64 {
    let next = points.partition_point(|point| point[0] < x).clamp(1, points.len() - 1);
    let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_curve_is_straight_between_its_points_and_level_beyond() {
        let points = [[-100.0, 2.0], [0.0, 10.0], [200.0, 20.0]];
        let marks =
            [-900.0, -100.0, -50.0, 0.0, 50.0, 200.0, 900.0].map(|rating| super::along(&points, rating));
        assert_eq!(marks, [2.0, 2.0, 6.0, 10.0, 12.5, 20.0, 20.0]);
    }
}
