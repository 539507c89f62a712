//! Properties of every format, on simulated results.

mod adaptive;
mod changes;
mod knockout;
mod melee;
mod sim;
mod swiss;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use tiltyard_core::{Rng, Seed};
use tiltyard_league::{Format, Key, Role};

use sim::Class;

const SIZES: RangeInclusive<usize> = 2..=70;

fn formats(entrants: usize) -> [Format; 6] {
    let rounds = 5.min((entrants - 1) | 1);
    let (knockout, melee) = (sim::knockout(), sim::melee(16));
    [Format::RoundRobin, knockout, sim::swiss(rounds), Format::Gauntlet, melee, sim::adaptive(6 * entrants)]
}

/// A class in each format, with one baseline unless that would leave a bracket of one.
fn classes(entrants: usize, games: u32) -> impl Iterator<Item = Class> {
    formats(entrants).into_iter().map(move |format| {
        let baselines = usize::from(entrants > 2 || format == Format::Gauntlet);
        Class::of(format, entrants, games).with_baselines(baselines)
    })
}

impl Class {
    fn keys(&self) -> HashSet<Key> {
        self.lineups().iter().map(|game| game.key).collect()
    }

    /// The matches between two that each pair has, the lower index first.
    fn meetings(&self) -> HashMap<[usize; 2], u32> {
        let mut meetings = HashMap::new();
        for game in self.lineups() {
            if let [Some(a), Some(b)] = game.seats[..] {
                *meetings.entry([a.min(b), a.max(b)]).or_default() += 1;
            }
        }
        meetings
    }

    /// The most by which anyone's first and second seats differ.
    fn seat_imbalance(&self) -> i32 {
        let mut balance = vec![0i32; self.plan.entrants.len()];
        for game in self.lineups() {
            game.entrants().zip([1, -1]).for_each(|(entrant, seat)| balance[entrant] += seat);
        }
        balance.into_iter().map(i32::abs).max().unwrap()
    }

    /// All that is shown of it.
    fn shown(&self) -> String {
        let standings = self.standings();
        let shown =
            (standings.matches, standings.scheduled, standings.rows, standings.bracket, standings.rounds);
        serde_json::to_string(&shown).unwrap()
    }
}

#[test]
fn stopping_anywhere_and_playing_in_any_order_changes_nothing() {
    for entrants in SIZES {
        let mut rng = Rng::new(Seed::from(entrants as u64));
        // A round robin reads no results, and would take most of the time.
        for mut class in classes(entrants, 1 + entrants as u32 % 3).skip(1) {
            let unbroken = class.clone().finished();
            while let pending @ [_, ..] = &mut class.pending()[..] {
                rng.shuffle(pending);
                pending[..=rng.below(2 * pending.len()).min(pending.len() - 1)]
                    .iter()
                    .for_each(|game| class.play(game));
                class.change(|_| {});
            }
            let context = (entrants, class.plan.format.name());
            assert_eq!(class.plan, unbroken.plan, "{context:?}");
            assert_eq!(class.keys(), unbroken.keys(), "{context:?}");
            assert_eq!(class.results.len(), class.lineups().len(), "a match was wasted: {context:?}");
        }
    }
}

#[test]
fn a_tournament_is_finished_when_nothing_is_left_and_not_before() {
    for mut class in classes(9, 3) {
        while let [next, ..] = &class.pending()[..] {
            let standings = class.standings();
            assert!(!standings.is_finished() && standings.matches == class.results.len());
            class.play(next);
        }
        assert!(class.standings().is_finished());
    }
}

#[test]
fn a_gauntlet_is_everyone_against_the_baselines_and_those_against_each_other() {
    for (entrants, baselines) in
        SIZES.flat_map(|entrants| (1..entrants.min(4)).map(move |count| (entrants, count)))
    {
        let class = Class::of(Format::Gauntlet, entrants, 4).with_baselines(baselines);
        let meetings = class.meetings();
        assert_eq!(meetings.len(), baselines * (entrants - baselines) + baselines * (baselines - 1) / 2);
        assert!(meetings.iter().all(|(pair, &games)| pair[0] < baselines && games == 4));
        assert_eq!(class.seat_imbalance(), 0);
    }
}

#[test]
fn a_round_robin_is_everyone_against_everyone() {
    for entrants in SIZES {
        let class = Class::of(Format::RoundRobin, entrants, 2);
        assert_eq!(class.keys().len(), entrants * (entrants - 1));
        assert_eq!(class.seat_imbalance(), 0);
    }
}

#[test]
fn everyone_meets_each_baseline_but_in_a_melee() {
    for class in classes(21, 3).map(|class| class.with_baselines(2).finished()) {
        let (meetings, is_melee) = (class.meetings(), matches!(class.plan.format, Format::Melee { .. }));
        for pair in (2..21).flat_map(|other| [[0, other], [1, other]]) {
            assert_eq!(meetings.get(&pair) >= Some(&3), !is_melee, "{:?}", class.plan.format);
        }
    }
}

#[test]
fn extra_matches_count_and_change_no_pairing() {
    for mut class in classes(12, 3).map(Class::finished) {
        let (before, keys, mut meetings) = (class.standings(), class.keys(), class.meetings());
        class.plan.extra = (1..12).map(|other| ([other, 3], 40)).chain([([0, 99], 5), ([4, 0], 1)]).collect();
        let added = class.finish();
        let after = class.standings();
        for (pair, least) in
            (1..12).filter(|&other| other != 3).map(|other| ([other.min(3), other.max(3)], 40))
        {
            meetings.insert(pair, least);
        }
        meetings.entry([0, 4]).or_insert(1);
        assert_eq!(class.meetings(), meetings);
        assert!(class.keys().is_superset(&keys) && after.matches == before.matches + added);
        let course = |standings: &tiltyard_league::Standings| {
            serde_json::to_string(&(&standings.bracket, &standings.rounds)).unwrap()
        };
        assert_eq!(course(&after), course(&before));
        let width = |rows: &[tiltyard_league::Row]| {
            rows.iter().find(|row| row.entrant == 3).map(|row| row.high - row.low).unwrap()
        };
        assert!(width(&after.rows) < width(&before.rows));
    }
}

#[test]
fn an_entrants_matches_are_those_that_count_with_its_seat() {
    for mut class in classes(19, 2).map(Class::finished) {
        class.remove("bot-007");
        let lineups = class.lineups();
        for entrant in 0..18 {
            let own = lineups.iter().filter_map(|game| Some((game.key, game.seat_of(entrant)?)));
            assert_eq!(class.plan.matches_of(&class.results, entrant), own.collect::<Vec<_>>());
        }
        assert_eq!(class.plan.matches_of(&Default::default(), 0), []);
    }
}

#[test]
fn bots_of_one_role_never_meet_and_all_play() {
    for mut class in classes(14, 2).filter(|class| !matches!(class.plan.format, Format::Melee { .. })) {
        class.plan.unequal_roles = true;
        for (entrant, seat) in class.plan.entrants.iter_mut().zip([0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]) {
            entrant.role = Some(Role { seat, name: seat.to_string() });
        }
        class.finish();
        for game in class.lineups() {
            let role = |entrant: usize| class.plan.entrants[entrant].role.as_ref();
            assert!(
                game.entrants().enumerate().all(|(seat, one)| role(one).is_none_or(|role| role.seat == seat))
            );
        }
        let standings = class.standings();
        assert!(standings.is_finished());
        let mut bosses = standings.rows.iter().filter(|row| row.entrant >= 2);
        assert!(bosses.all(|row| row.wins + row.draws + row.losses > 0), "{:?}", class.plan.format);
    }
}

#[test]
fn a_field_that_dwindles_to_nobody_still_has_a_table() {
    for mut class in classes(4, 2).map(Class::finished) {
        while let Some(last) = class.plan.entrants.last().map(|entrant| entrant.name.clone()) {
            class.remove(&last);
            let standings = class.standings();
            assert!(standings.is_finished() && standings.rows.len() == class.plan.entrants.len());
        }
    }
}

/// A stored tournament is paired anew each time that it is read, so other pairings would disown its matches.
#[test]
fn pairings_never_change() {
    let digest = |class: Class| {
        class.finished().keys().into_iter().map(u128::from).fold(0, |sum, key| sum ^ key as u16)
    };
    assert_eq!(classes(23, 1).map(digest).collect::<Vec<_>>(), [46935, 15237, 23015, 26167, 32322, 10483]);
}
