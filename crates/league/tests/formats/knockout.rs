use std::collections::HashSet;

use tiltyard_league::{Bracket, Decider, SeatResult, Stored, Tie};

use crate::SIZES;
use crate::sim::{Class, bot, knockout};

impl Class {
    fn bracket(&self) -> Bracket {
        self.standings().bracket.unwrap()
    }

    /// `bot-000` is the first seed and far the strongest, and so on down.
    fn seeded(entrants: usize, games: u32) -> Self {
        let mut class = Self::of(knockout(), entrants, games);
        for (entrant, place) in class.plan.entrants.iter_mut().zip(0..) {
            entrant.content = (-10_000 * place).to_string();
            class.plan.seeding.push(entrant.name.clone());
        }
        class
    }

    fn rounds_reached(&self) -> Vec<(String, usize, u32)> {
        self.standings().rows.into_iter().map(|row| (row.name, row.rank, row.round.unwrap())).collect()
    }

    /// The final of two, when the nth match gives `bot-000` this lead.
    fn final_of(games: u32, unequal_roles: bool, lead: impl Fn(usize) -> f64) -> Tie {
        let mut class = Self::of(knockout(), 2, games);
        class.plan.unequal_roles = unequal_roles;
        while let [game, ..] = &class.pending()[..] {
            let score = |entrant| if entrant == 0 { lead(class.results.len()) } else { 0.0 };
            let seats =
                game.entrants().map(|one| SeatResult { score: score(one), ..Default::default() }).collect();
            class.results.insert(game.key, Stored { fingerprint: 0, seats });
        }
        let (tie, lineups) = (class.bracket().rounds[0][0].clone(), class.lineups());
        assert_eq!(tie.matches.len(), lineups.len());
        assert_eq!(
            lineups.iter().map(|game| game.seed).collect::<HashSet<_>>().len(),
            lineups.len().div_ceil(2)
        );
        assert!(class.seat_imbalance() <= i32::from(tie.decided_by == Some(Decider::Games)));
        tie
    }
}

#[test]
fn all_but_one_go_out_and_byes_are_in_the_first_round_alone() {
    for entrants in SIZES {
        let class = Class::of(knockout(), entrants, 1 + entrants as u32 % 5).finished();
        let (bracket, places) = (class.bracket(), entrants.next_power_of_two());
        let (byes, ties): (Vec<&Tie>, Vec<&Tie>) =
            bracket.ties().partition(|tie| tie.decided_by == Some(Decider::Bye));
        assert_eq!((ties.len(), byes.len()), (entrants - 1, places - entrants));
        assert!(byes.iter().all(|tie| tie.round == 1 && tie.winner().is_some()));
        assert_eq!(ties.iter().map(|tie| tie.matches.len()).sum::<usize>(), class.results.len());
        for (name, rank, round) in class.rounds_reached() {
            // Those who go out together share the rank after those who go on.
            assert_eq!(rank, (places >> round) + 1);
            assert_eq!(rank == 1, bracket.champion == Some(name));
        }
    }
}

#[test]
fn the_best_seeds_get_the_byes_and_meet_last() {
    for entrants in SIZES {
        let class = Class::seeded(entrants, 5).finished();
        assert_eq!(class.results.len(), 3 * (entrants - 1), "a tie went on after 3-0");
        for ties in class.bracket().rounds {
            for tie in &ties {
                let worst = 2 * ties.len() + 1 - tie.seeds[0].unwrap();
                assert_eq!(tie.seeds[1], (worst <= entrants).then_some(worst));
                assert_eq!(tie.winning_side, Some(0));
            }
        }
    }
}

#[test]
fn without_seeds_everyone_is_as_likely_to_get_a_bye() {
    let mut byes = [0; 3];
    for seed in 0..300 {
        let class = Class::new(knockout(), 3, 1, 0.0, seed);
        byes[3 - class.lineups()[0].entrants().sum::<usize>()] += 1;
    }
    assert!(byes.iter().all(|times| (75..125).contains(times)), "{byes:?}");
}

#[test]
fn a_tie_ends_as_soon_as_it_is_decided_and_a_level_one_goes_on() {
    let outcome = |games, unequal_roles, leads: &[f64]| {
        let tie = Class::final_of(games, unequal_roles, |number| leads[number % leads.len()]);
        (tie.matches.len(), tie.winner() == Some("bot-000"), tie.decided_by.unwrap())
    };
    assert_eq!(outcome(5, false, &[1.0, -1.0, 1.0, 1.0]), (4, true, Decider::Games));
    assert_eq!(outcome(5, false, &[0.0, -1.0, 0.0, -1.0]), (4, false, Decider::Games));
    assert_eq!(outcome(1, false, &[0.0, 1.0]), (2, true, Decider::TieBreak));
    assert_eq!(outcome(2, false, &[1.0, -1.0, 1.0, -1.0, -1.0, 0.0]), (6, false, Decider::TieBreak));
    assert_eq!(outcome(2, false, &[3.0, -1.0]), (10, true, Decider::Figures));
    assert_eq!(outcome(3, false, &[0.0]).0, 12);
    assert_eq!(outcome(3, false, &[0.0]).2, Decider::Lot);
    // Where roles are unequal, each two matches are one result.
    assert_eq!(outcome(6, true, &[3.0, -1.0]), (4, true, Decider::Games));
    assert_eq!(outcome(2, true, &[1.0, -1.0, 1.0, -2.0]), (4, false, Decider::TieBreak));
}

#[test]
fn a_lot_favours_neither_name_nor_seed() {
    let first_wins = (0..100).filter(|&seed| {
        let mut class = Class { draw_margin: f64::INFINITY, ..Class::seeded(2, 1) };
        class.plan.seed = seed.into();
        class.finished().bracket().champion.unwrap() == "bot-000"
    });
    assert!((35..65).contains(&first_wins.count()));
}

#[test]
fn baselines_have_no_place_and_no_rank() {
    let standings = Class::of(knockout(), 7, 2).with_baselines(3).finished().standings();
    let ranks: Vec<_> = standings.rows.iter().map(|row| (row.rank, row.round, row.baseline)).collect();
    assert_eq!(
        ranks[..4],
        [(1, Some(3), false), (2, Some(2), false), (3, Some(1), false), (3, Some(1), false)]
    );
    assert_eq!(ranks[4..], [(0, None, true); 3]);
}

#[test]
fn a_late_entrant_takes_the_place_of_a_bye_that_is_still_unused() {
    let mut class = Class::seeded(6, 1);
    class.pending().iter().for_each(|game| class.play(game));
    class.enter(bot("late", 0.0));
    let bracket = class.bracket();
    assert!(bracket.play_ins.is_empty());
    assert_eq!(bracket.rounds[0][2].names, ["bot-001", "late"].map(|name| Some(name.into())));
}

#[test]
fn a_later_entrant_must_win_every_round_and_can_take_only_the_title() {
    let finished = Class::seeded(8, 1).finished();
    let before = finished.rounds_reached();
    for (elo, round) in [(-99_000.0, 1), (-35_000.0, 2), (-5_000.0, 3), (10_000.0, 4)] {
        let mut class = finished.clone();
        class.enter(bot("late", elo));
        assert_eq!(class.bracket().champion, None);
        assert_eq!(class.finish(), round.min(3) as usize);
        for (name, _, reached) in class.rounds_reached() {
            let was = before.iter().find(|old| old.0 == name).map_or(round, |old| old.2);
            assert_eq!(reached, if round == 4 && name == "bot-000" { 3 } else { was }, "{name}");
        }
    }
}

#[test]
fn the_last_rival_of_one_who_leaves_walks_over_and_those_that_it_beat_stay_out() {
    let mut class = Class::seeded(8, 1).finished();
    let reached = |class: &Class| -> Vec<(u32, u32)> {
        let mut rows: Vec<_> =
            class.rounds_reached().iter().map(|row| (row.0[4..].parse().unwrap(), row.2)).collect();
        rows.sort_unstable();
        rows
    };
    class.remove("bot-000");
    class.remove("bot-002");
    assert_eq!(reached(&class), [(1, 4), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1)]);
    assert_eq!(class.bracket().rounds[2][0].decided_by, Some(Decider::Walkover));

    // With new content, one that lost to it has not lost.
    class.change(|plan| plan.entrants[5].content = "10000".into());
    class.finish();
    assert_eq!(class.bracket().champion.unwrap(), "bot-007");
}
