use std::collections::HashSet;

use crate::SIZES;
use crate::sim::{Class, bot, melee};

#[test]
fn everyone_plays_each_world_once_in_the_fewest_heats_of_like_size() {
    for entrants in SIZES {
        let class = Class::of(melee(16), entrants, 3).finished();
        let heats = class.standings().heats;
        assert_eq!((heats.len(), class.results.len()), (3 * entrants.div_ceil(16), heats.len()));
        let mut companies = HashSet::new();
        for world in heats.chunk_by(|a, b| a.world == b.world) {
            let sizes = || world.iter().map(|heat| heat.placings.len());
            assert!(sizes().max().unwrap() <= 16.min(sizes().min().unwrap() + 1));
            let seated: HashSet<usize> =
                world.iter().flat_map(|heat| &heat.placings).map(|one| one.entrant).collect();
            assert_eq!((seated.len(), sizes().sum()), (entrants, entrants));
            companies.insert(world[0].placings.iter().map(|one| 1u128 << one.entrant).sum::<u128>());
        }
        assert_eq!(companies.len(), if entrants > 16 { 3 } else { 1 }, "heats are drawn anew");
    }
}

#[test]
fn everyone_has_each_seat_in_turn() {
    for entrants in SIZES {
        let lineups = Class::of(melee(200), entrants, entrants as u32).lineups();
        let seats: HashSet<(usize, usize)> =
            lineups.iter().flat_map(|game| game.entrants().enumerate()).collect();
        assert_eq!(seats.len(), entrants * entrants);
    }
}

#[test]
fn a_late_entrant_gives_each_other_one_more_result_a_world_and_nothing_else() {
    let mut class = Class::of(melee(200), 9, 5).finished();
    let before = class.standings().rows;
    class.enter(bot("late", -99_000.0));
    assert_eq!(class.finish(), 5);
    let after = class.standings().rows;
    assert_eq!((&*after[9].name, after[9].losses), ("late", 45));
    for old in before {
        let new = after.iter().find(|row| row.name == old.name).unwrap();
        assert_eq!((new.wins, new.losses, new.score), (old.wins + 5, old.losses, old.score));
    }
}

/// `-- --nocapture` prints the table of `docs/ratings.md`.
#[test]
fn intervals_cover_the_truth() {
    for (entrants, seats, worlds, classes) in
        [(5, 200, 20, 120), (30, 200, 5, 25), (30, 200, 20, 25), (60, 20, 20, 12)]
    {
        let cells = [100.0, 200.0, 400.0].map(|spread| {
            let coverage = |seed| {
                let class = Class::new(melee(seats), entrants, worlds, spread, seed).finished();
                class.coverage(&class.standings().rows)
            };
            (0..classes).map(coverage).sum::<f64>() / classes as f64
        });
        println!("{entrants} bots, {seats} seats, {worlds} worlds: {cells:.1?}");
        assert!(cells.iter().all(|percent| (92.0..=98.0).contains(percent)), "{cells:?}");
    }
}
