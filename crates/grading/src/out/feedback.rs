//! A private page for each student, with nothing of anyone else's.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use askama::Template;
use tiltyard_core::text::{printable, shorten};
use tiltyard_core::{AnyGame, Remark, Replay, Review};
use tiltyard_league::{Duel, Key, Plan, Results, Standings, Store};
use tiltyard_web::Recording;

use super::{FileNames, Folder};
use crate::{Contest, Mark, Marking, Rubric, Standing};

const REPLAYS: usize = 3;

/// Writes the students' pages.
pub struct Feedback {
    game: &'static dyn AnyGame,
    folder: Folder,
    names: FileNames,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    rubric: &'a Rubric,
    mark: &'a Mark,
    name: String,
    /// Headings, each with its text.
    texts: Vec<(String, String)>,
    /// Why each replay is there, how it ended, and what the coach says.
    replays: Vec<(&'static str, String, Vec<Review>)>,
}

/// A plan's results, worked out once for all who share it.
struct Table {
    plan: Rc<Plan>,
    standings: Standings,
    duels: Vec<Duel>,
}

/// A match, the student's seat in it, and why it was chosen.
type Pick = (Key, usize, &'static str);

impl Feedback {
    /// Pages of this game, in this folder.
    pub fn new(game: &'static dyn AnyGame, out: &Path) -> Result<Self> {
        Ok(Self { game, folder: Folder::open(out, true)?, names: FileNames::default() })
    }

    /// Writes a folder for each mark that has a submission. `step` is called after each.
    pub fn write(
        &mut self,
        marked: &[(&Contest, &Marking)],
        rubric: &Rubric,
        marks: &[Mark],
        step: impl Fn(),
    ) -> Result<()> {
        for (at, (contest, marking)) in marked.iter().enumerate() {
            let (results, mut tables) = (contest.store.results()?, HashMap::new());
            for mark in marks {
                let Some((_, place)) = mark.place.filter(|&(contest, _)| contest == at) else { continue };
                let standing = &marking.standings[place];
                let table = tables.entry(Rc::as_ptr(&standing.plan)).or_insert_with(|| {
                    let (standings, duels) = Standings::with_duels(&standing.plan, &results);
                    Table { plan: standing.plan.clone(), standings, duels }
                });
                let picks = table.most_instructive(standing, &results);
                self.write_one(&contest.store, standing, &picks, rubric, mark)?;
                step();
            }
        }
        Ok(())
    }

    fn write_one(
        &mut self,
        store: &Store,
        standing: &Standing,
        picks: &[Pick],
        rubric: &Rubric,
        mark: &Mark,
    ) -> Result<()> {
        let (student, Standing { handin, plan, .. }) = (&mark.student, standing);
        let id = [&student.login, &student.sid, &student.id].into_iter().flatten().next();
        let folder = self.names.for_name(&format!("{} {}", student.name, id.map_or("", String::as_str)));
        let mut page = Page {
            rubric,
            mark,
            name: printable(&student.name).into(),
            texts: Vec::new(),
            replays: Vec::new(),
        };
        if let Some(receipt) = &handin.receipt {
            page.add("What was used", &[&receipt.files[..], &receipt.notes].concat().join("\n"));
        }
        for absent in plan.excluded.iter().filter(|absent| handin.entrants().any(|own| own == absent.name)) {
            page.add(&format!("Why {} did not play", absent.name), &absent.reason);
        }
        for &(key, seat, why) in picks {
            let Some(mut replay) = store.replay(key)?.filter(|replay| seat < replay.seats.len()) else {
                continue;
            };
            keep_to(&mut replay, seat, plan);
            let (own, number) = (&replay.seats[seat], page.replays.len() + 1);
            let errors = || {
                own.forfeit.iter().map(|lost| &lost.message).chain(own.faults.iter().map(|fault| &fault.text))
            };
            if let Some(lost) = &own.forfeit {
                page.add(&format!("The forfeit in replay {number} ({})", lost.kind.name()), &lost.message);
            }
            page.add(&format!("Faults in replay {number}"), &by_turn(own.faults.iter()));
            // Kits log each error too.
            let log =
                own.log.iter().filter(|remark| errors().all(|error| error.trim() != remark.text.trim()));
            page.add(&format!("Your bot's log in replay {number}"), &by_turn(log));
            let name = if own.name == handin.name { "your bot" } else { &own.name };
            let ending = printable(&ending(&replay, seat, name)).into();
            let recording = Recording::new(self.game, replay, true).map_err(|error| anyhow!("{error}"))?;
            let recording = recording.coaching(&[seat]);
            page.replays.push((why, ending, recording.reviews().to_vec()));
            self.folder.write(format!("{folder}/replay-{number}.html"), recording.to_html()?)?;
        }
        self.folder.write(format!("{folder}/index.html"), page.render()?)
    }
}

impl Page<'_> {
    fn add(&mut self, heading: &str, text: &str) {
        let text = printable(&shorten(text, 20_000)).into_owned();
        if !text.is_empty() && self.texts.iter().all(|(_, earlier)| *earlier != text) {
            self.texts.push((printable(heading).into(), text));
        }
    }
}

impl Table {
    /// What first went wrong, the loss to the weakest rival and the win over the strongest; then any others.
    fn most_instructive(&self, standing: &Standing, results: &Results) -> Vec<Pick> {
        let entrants = &self.plan.entrants;
        let is_own = |name: &str| standing.handin.entrants().any(|own| own == name);
        let rating: HashMap<usize, f64> =
            self.standings.rows.iter().map(|row| (row.entrant, row.rating)).collect();
        let own: Vec<usize> =
            (0..entrants.len()).filter(|&entrant| is_own(&entrants[entrant].name)).collect();
        let mut played = Vec::new();
        for (duel, side) in self.duels.iter().flat_map(|duel| [(duel, 0), (duel, 1)]) {
            let leg = duel
                .legs
                .iter()
                .filter(|_| own.contains(&duel.entrants[side]))
                .find(|leg| leg.forfeits == [None; 2]);
            played.extend(leg.map(|leg| {
                (
                    rating[&duel.entrants[1 - side]],
                    duel.scores[side],
                    leg.key,
                    usize::from(leg.seats[1] == duel.entrants[side]),
                )
            }));
        }
        played.sort_by(|a, b| a.0.total_cmp(&b.0));

        let rows = self.standings.rows.iter().filter(|row| is_own(&row.name));
        let trouble = rows.filter_map(|row| row.first_forfeit.or(row.first_fault)).next();
        let with = |why| move |&(_, _, key, seat): &(f64, f32, Key, usize)| (key, seat, why);
        let first = [
            trouble.map(|(key, seat)| (key, seat, "What first went wrong")),
            played.iter().find(|game| game.1 == 0.0).map(with("Your loss to the lowest-rated rival")),
            played.iter().rfind(|game| game.1 == 1.0).map(with("Your win over the highest-rated rival")),
        ];
        let strong = played.iter().rev().map(with("Against a strong rival"));
        let any = own.iter().flat_map(|&entrant| self.plan.matches_of(results, entrant));
        let mut all = first
            .into_iter()
            .flatten()
            .chain(strong)
            .chain(any.map(|(key, seat)| (key, seat, "One of your matches")));
        let mut picks = Vec::<Pick>::new();
        while picks.len() < REPLAYS {
            let Some(pick) = all.find(|pick| picks.iter().all(|taken| taken.0 != pick.0)) else { break };
            picks.push(pick);
        }
        picks
    }
}

/// Takes out all that other seats wrote, and the names of classmates.
fn keep_to(replay: &mut Replay, own: usize, plan: &Plan) {
    let crowd = replay.seats.iter().filter(|seat| !seat.bystander).count() > 2;
    for (place, seat) in replay.seats.iter_mut().enumerate().filter(|(place, _)| *place != own) {
        let is_stock = || plan.entrants.iter().any(|one| one.name == seat.name && one.is_stock());
        if !(seat.bystander || plan.baselines.contains(&seat.name) || is_stock()) {
            seat.name = if crowd { format!("Classmate {}", place + 1) } else { "A classmate".to_owned() };
        }
        (seat.alias, seat.notes, seat.log, seat.drawings) = Default::default();
        seat.faults.iter_mut().for_each(|fault| fault.text = "It made a fault.".to_owned());
        seat.forfeit.iter_mut().for_each(|lost| lost.message = "It forfeited.".to_owned());
    }
}

fn ending(replay: &Replay, seat: usize, name: &str) -> String {
    let own = &replay.seats[seat];
    let rivals = replay.seats.iter().enumerate().filter(|(place, other)| *place != seat && !other.bystander);
    match &rivals.map(|(_, rival)| rival).collect::<Vec<_>>()[..] {
        [rival] => {
            let result = ["lost to", "drew with", "beat"][(own.compare(rival) as i8 + 1) as usize];
            format!("{name} {result} {}", rival.name.replace("A classmate", "a classmate"))
        }
        rivals => {
            let place = 1 + rivals.iter().filter(|rival| rival.compare(own).is_gt()).count();
            format!("{name} took place {place} of {}", rivals.len() + 1)
        }
    }
}

fn by_turn<'a>(remarks: impl Iterator<Item = &'a Remark>) -> String {
    let line = |Remark { turn, text }: &Remark| match turn {
        Some(turn) => format!("turn {turn}: {}", text.trim_end()),
        None => format!("start: {}", text.trim_end()),
    };
    remarks.map(line).collect::<Vec<_>>().join("\n")
}
