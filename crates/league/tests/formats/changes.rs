//! Entrants that come late, leave, come back and change.

use std::collections::HashSet;

use tiltyard_core::{Rng, Seed};
use tiltyard_league::{Format, Key};

use crate::sim::{Class, bot};
use crate::{SIZES, classes};

/// Each class at its end or, for odd sizes, part of the way there. Round robins have their own tests.
fn played(sizes: impl Iterator<Item = usize>) -> impl Iterator<Item = Class> {
    let classes = sizes.flat_map(|entrants| classes(entrants, 1 + entrants as u32 % 3).skip(1));
    classes.map(|mut class| {
        let entrants = class.plan.entrants.len();
        if entrants % 2 == 0 {
            return class.finished();
        }
        let mut rng = Rng::new(Seed::from(entrants as u64));
        for _ in 0..=rng.below(3) {
            class.pending().iter().filter(|_| rng.below(5) > 0).for_each(|game| class.play(game));
        }
        class
    })
}

impl Class {
    /// The stored matches that count, but for those between this bot and one other.
    fn standing_without(&self, name: &str) -> HashSet<Key> {
        let is_its = |game: &tiltyard_league::Lineup| {
            let is_melee = matches!(self.plan.format, Format::Melee { .. });
            !is_melee && self.plan.find(name).is_some_and(|entrant| game.seat_of(entrant).is_some())
        };
        let stored = self.lineups().into_iter().filter(|game| game.result(&self.results).is_some());
        stored.filter(|game| !is_its(game)).map(|game| game.key).collect()
    }

    fn context(&self) -> String {
        format!("{} of {}", self.plan.format.name(), self.plan.entrants.len())
    }
}

#[test]
fn a_late_entrant_plays_and_every_result_stands() {
    for mut class in played(SIZES) {
        for name in ["a-late", "z-later"] {
            let (before, was_finished) = (class.standing_without(name), class.pending().is_empty());
            class.enter(bot(name, 300.0));
            let added = class.finish();
            assert!(class.keys().is_superset(&before), "{}", class.context());
            let own = class.plan.matches_of(&class.results, class.plan.find(name).unwrap()).len();
            let against_baselines = match class.plan.format {
                Format::Gauntlet | Format::Melee { .. } => 0,
                _ => class.plan.baselines.len() * class.plan.games as usize,
            };
            assert!(own > against_baselines, "{}", class.context());
            assert!(!was_finished || added == own, "others played again: {}", class.context());
        }
    }
}

#[test]
fn leaving_disturbs_no_other_and_can_be_undone() {
    for mut class in played(SIZES.step_by(3).skip(1)) {
        let (shown, was_finished) = (class.shown(), class.pending().is_empty());
        let rows = class.standings().rows;
        let mut names = rows.iter().filter(|row| !row.baseline).map(|row| &row.name);
        let mut gone = Vec::new();
        for name in [names.next(), names.next(), names.next_back()].into_iter().flatten() {
            let before = class.standing_without(name);
            gone.push(class.remove(name));
            let lost = before.difference(&class.keys()).count();
            assert_eq!(lost, 0, "{}", class.context());
            assert!(!was_finished || class.pending().is_empty(), "{}", class.context());
        }
        gone.into_iter().for_each(|entrant| class.enter(entrant));
        assert_eq!(class.shown(), shown, "{}", class.context());
    }
}

#[test]
fn a_changed_bot_plays_again_and_putting_it_back_restores_the_table() {
    for mut class in played((4..=70).step_by(6)) {
        let (shown, before) = (class.shown(), class.standing_without("bot-002"));
        let content = class.plan.entrants[2].content.clone();
        class.change(|plan| plan.entrants[2].content = "500".into());
        let added = class.finish();
        // In a bracket, whoever now goes through has other ties to play.
        if !matches!(class.plan.format, Format::Knockout { .. }) {
            assert!(class.keys().is_superset(&before), "{}", class.context());
            assert_eq!(added, class.plan.matches_of(&class.results, 2).len(), "{}", class.context());
        }
        class.change(|plan| plan.entrants[2].content = content);
        assert!(added > 0 && class.shown() == shown, "{}", class.context());
    }
}

#[test]
fn other_conditions_start_afresh() {
    for mut class in classes(7, 2).map(Class::finished) {
        let fresh = class.plan.format.clone();
        class.enter(bot("late", 0.0));
        class.change(|plan| plan.conditions.rules = 2);
        assert_eq!(class.plan.format, fresh);
    }
}
