//! A plan's matches, as far as the results so far settle them.

use crate::card::Card;
use crate::format::{Course, World};
use crate::matchmaker::{Match, Matchmaker};
use crate::{Bracket, Format, Key, Lineup, Plan, Results};

/// The matches that count, played or not. More results only ever add to them.
pub struct Schedule<'a> {
    pub(crate) plan: &'a Plan,
    card: Card<'a>,
    pub(crate) course: Course,
}

impl<'a> Schedule<'a> {
    /// Follows the plan's format until it needs a result that is not stored.
    pub fn new(plan: &'a Plan, results: &Results) -> Self {
        let mut card = Card::new(Matchmaker::new(plan));
        match plan.format {
            Format::RoundRobin => card.book_everyone(),
            Format::Melee { .. } | Format::Ladder => {}
            _ => baseline_pairs(plan).for_each(|pair| _ = card.book(pair, None, plan.games)),
        }
        let course = Course::new(&mut card, results);
        for &(pair, games) in &plan.extra {
            card.book(pair, None, games.next_multiple_of(plan.legs()));
        }
        Self { plan, card, course }
    }

    /// Every match, in an order that is fair to stop at any point.
    pub fn lineups(&self) -> impl Iterator<Item = Lineup> + Send {
        self.course.worlds.iter().map(World::lineup).chain(self.duels().map(Lineup::from))
    }

    /// Those of one entrant.
    pub fn lineups_of(&self, entrant: usize) -> impl Iterator<Item = Lineup> {
        let worlds = self.course.worlds.iter().map(World::lineup);
        let duels = self.card.matches(move |pair| pair.contains(&entrant)).map(Lineup::from);
        worlds.filter(move |lineup| lineup.seat_of(entrant).is_some()).chain(duels)
    }

    /// The stored matches of an entrant, with its seat in each.
    pub fn matches_of(&self, results: &Results, entrant: usize) -> Vec<(Key, usize)> {
        self.lineups_of(entrant)
            .filter(|lineup| lineup.result(results).is_some())
            .filter_map(|lineup| Some((lineup.key, lineup.seat_of(entrant)?)))
            .collect()
    }

    /// In a knock-out, its ties.
    pub fn bracket(&self) -> Option<&Bracket> {
        self.course.bracket.as_ref()
    }

    /// Whether further matches wait on the results of these.
    pub fn is_open(&self) -> bool {
        self.course.later.at_most > 0
    }

    /// The matches between two entrants. Where a result takes two, they are next to each other.
    pub(crate) fn duels(&self) -> impl Iterator<Item = Match> + Send {
        self.card.matches(|_| true)
    }
}

/// Each other entrant with each baseline; in a gauntlet, also the baselines with each other.
pub(crate) fn baseline_pairs(plan: &Plan) -> impl Iterator<Item = [usize; 2]> {
    let entrants = 0..plan.entrants.len();
    let baselines = entrants.clone().filter(|&entrant| plan.is_baseline(entrant));
    baselines.flat_map(move |baseline| {
        let is_due = move |&other: &usize| {
            !plan.is_baseline(other) || plan.format == Format::Gauntlet && other < baseline
        };
        entrants.clone().filter(is_due).map(move |other| [other, baseline])
    })
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use tiltyard_core::Seed;

    use super::*;
    use crate::plan::tests::plan;
    use crate::{Entrant, Role};

    pub fn matches(plan: &Plan) -> Vec<Match> {
        Schedule::new(plan, &Results::new()).duels().collect()
    }

    fn keys(plan: &Plan) -> HashSet<Key> {
        matches(plan).into_iter().map(|game| game.key).collect()
    }

    #[test]
    fn everyone_meets_everyone_and_stopping_early_is_fair() {
        for (entrants, games) in (0..24).flat_map(|entrants| (1..=4).map(move |games| (entrants, games))) {
            let plan = plan(entrants, games);
            assert_eq!(keys(&plan).len(), entrants * entrants.saturating_sub(1) / 2 * games as usize);
            let mut played = vec![[0i32; 2]; entrants];
            for game in matches(&plan) {
                (0..2).for_each(|seat| played[game.seats[seat]][seat] += 1);
                let totals = || played.iter().map(|[first, second]| first + second);
                // One pairing for the round in progress, and one for a rest in an odd field.
                assert!(totals().max().unwrap() - totals().min().unwrap() <= 2 + 2 * (entrants as i32 % 2));
                assert!(games % 2 == 1 || played.iter().all(|[first, second]| (first - second).abs() <= 1));
            }
        }
    }

    #[test]
    fn two_matches_share_a_seed_and_swap_seats() {
        let games = matches(&plan(2, 4));
        assert_eq!((games[0].seed, games[2].seed), (games[1].seed, games[3].seed));
        assert_ne!(games[0].seed, games[2].seed);
        assert_eq!(games[0].seats, [games[1].seats[1], games[1].seats[0]]);
    }

    #[test]
    fn a_change_touches_only_the_matches_that_depend_on_it() {
        let before = keys(&plan(6, 2));
        let new_keys = |change: fn(&mut Plan)| {
            let mut plan = plan(6, 2);
            change(&mut plan);
            keys(&plan).difference(&before).count()
        };
        assert_eq!(new_keys(|plan| plan.entrants[2].content = "new".into()), 10);
        assert_eq!(new_keys(|plan| drop(plan.entrants.remove(2))), 0);
        assert_eq!(
            new_keys(|plan| plan
                .entrants
                .insert(0, Entrant { name: "a".into(), ..plan.entrants[0].clone() })),
            12
        );
        assert_eq!(new_keys(|plan| _ = plan.redone.insert("bot-02".into(), 1)), 10);
        assert_eq!(new_keys(|plan| plan.games = 3), 15);
        assert_eq!(new_keys(|plan| plan.scoring.draw = 0.0), 0);
        assert_eq!(new_keys(|plan| plan.seed = Seed::from(2)), 30);
        assert_eq!(new_keys(|plan| plan.conditions.limits.clock.turn_ms = 2), 30);
        assert_eq!(new_keys(|plan| plan.conditions.options = "other".into()), 30);
        assert_eq!(new_keys(|plan| plan.conditions.sandboxed = false), 30);
    }

    #[test]
    fn a_bot_of_one_role_meets_only_the_other() {
        let mut plan = plan(4, 2);
        for (index, seat) in [(0, 1), (1, 1), (2, 0)] {
            plan.entrants[index].role = Some(Role { seat, name: String::new() });
        }
        let mut seats: Vec<_> = matches(&plan).iter().map(|game| game.seats).collect();
        seats.sort_unstable();
        assert_eq!(seats, [[2, 0], [2, 1], [2, 3], [3, 0], [3, 1]].map(|seats| [seats; 2]).concat());
        assert_eq!(keys(&plan).len(), 10);
    }
}
