//! Who meets whom, in which seats, on which seed, and in what order.

use tiltyard_core::Seed;

use crate::Plan;

/// A hash of all that a match depends on: conditions, seed, and each seat's bot by name and content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) [u8; 16]);

/// One match of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Indices into [`Plan::entrants`], by seat.
    pub seats: [usize; 2],
    /// Its place in its pairing, from 0.
    pub number: u32,
    /// Matches of a pairing with the same value have the same seed, and swapped seats.
    pub opening: u32,
    /// The match seed.
    pub seed: Seed,
    /// Where its result is stored.
    pub key: Key,
}

impl Plan {
    /// Every match of the round robin, in rounds: at any point, each entrant has had about as many
    /// matches as any other, from both seats, against different rivals.
    pub fn schedule(&self) -> impl Iterator<Item = Match> + Send {
        let conditions = self.conditions_hash();
        (0..self.games).step_by(2).flat_map(move |first| {
            let numbers = first..self.games.min(first + 2);
            rounds(self.entrants.len()).flat_map(move |pair| {
                numbers.clone().filter_map(move |number| self.make(conditions, pair, number))
            })
        })
    }

    /// The matches between two entrants.
    pub fn pairing(&self, pair: [usize; 2]) -> impl Iterator<Item = Match> {
        let conditions = self.conditions_hash();
        (0..self.games).filter_map(move |number| self.make(conditions, pair, number))
    }

    fn conditions_hash(&self) -> blake3::Hash {
        blake3::hash(&serde_json::to_vec(&self.conditions).expect("conditions are plain data"))
    }

    /// A match depends on its two entrants alone, so one who joins changes no one else's.
    fn make(&self, conditions: blake3::Hash, [a, b]: [usize; 2], number: u32) -> Option<Match> {
        let (a, b) = (a.min(b), a.max(b));
        let [first, second] = [a, b].map(|index| &self.entrants[index]);
        let fixed_seat = match [first, second].map(|entrant| entrant.role.as_ref().map(|role| role.seat)) {
            [one, other] if a == b || one.is_some() && one == other => return None,
            [one, other] => one.or(other.map(|seat| 1 - seat)),
        };
        let opening = if fixed_seat.is_some() { number } else { number / 2 };
        let seed = self.seed.derive(&[
            b"match",
            first.name.as_bytes(),
            second.name.as_bytes(),
            &opening.to_le_bytes(),
        ]);
        // The seed tosses for the first seat, which matters when a pairing has an odd number of matches.
        let toss = usize::from(seed.derive(&[b"toss"]).bytes()[0] & 1);
        let seats = if fixed_seat.unwrap_or(toss ^ (number as usize & 1)) == 0 { [a, b] } else { [b, a] };

        let [first, second] = seats.map(|index| &self.entrants[index]);
        let bots = [&first.name, &first.content, &second.name, &second.content].map(|text| text.as_bytes());
        let redone = [first, second]
            .map(|entrant| self.redone.get(&entrant.name).map_or(0, |&times| times).to_le_bytes());
        let key = seed.derive(&[
            b"key",
            conditions.as_bytes(),
            bots[0],
            bots[1],
            bots[2],
            bots[3],
            redone.as_flattened(),
        ]);
        let key = Key(*key.bytes().first_chunk().expect("a seed has 32 bytes"));
        Some(Match { seats, number, opening, seed, key })
    }
}

/// Every pair once, round by round, by the circle method.
fn rounds(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    // An even field has one more place, in the middle; in an odd field, to meet it is to rest.
    let circle = entrants.saturating_sub(1) | 1;
    let round = move |round: usize| {
        let across =
            (1..=circle / 2).map(move |step| [(round + step) % circle, (round + circle - step) % circle]);
        across.chain((circle < entrants).then_some([round, circle]))
    };
    (0..circle).flat_map(round)
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use tiltyard_core::Clock;
    use tiltyard_referee::Limits;

    use super::*;
    use crate::{Conditions, Entrant, Role, Scoring};

    pub fn plan(entrants: usize, games: u32) -> Plan {
        let limits =
            Limits { clock: Clock { turn_ms: 1, bank_ms: 1 }, start_ms: 1, sleep_ms: 1, memory_mb: 1 };
        let entrant = |index| Entrant {
            name: format!("bot-{index:02}"),
            origin: "".into(),
            content: "c".into(),
            role: None,
        };
        Plan {
            conditions: Conditions {
                game: "game".into(),
                rules: 1,
                options: ().into(),
                limits,
                sandboxed: true,
            },
            seed: Seed::from(1),
            games,
            unequal_roles: false,
            scoring: Scoring::default(),
            entrants: (0..entrants).map(entrant).collect(),
            baselines: Default::default(),
            redone: Default::default(),
            excluded: Vec::new(),
            waiting: Vec::new(),
        }
    }

    fn keys(plan: &Plan) -> HashSet<Key> {
        plan.schedule().map(|game| game.key).collect()
    }

    #[test]
    fn everyone_meets_everyone_and_stopping_early_is_fair() {
        for (entrants, games) in (0..24).flat_map(|entrants| (1..=4).map(move |games| (entrants, games))) {
            let plan = plan(entrants, games);
            assert_eq!(keys(&plan).len(), entrants * entrants.saturating_sub(1) / 2 * games as usize);
            let mut played = vec![[0i32; 2]; entrants];
            for game in plan.schedule() {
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
        let games: Vec<Match> = plan(5, 4).pairing([3, 1]).collect();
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
        let mut seats: Vec<_> = plan.schedule().map(|game| game.seats).collect();
        seats.sort_unstable();
        assert_eq!(seats, [[2, 0], [2, 1], [2, 3], [3, 0], [3, 1]].map(|seats| [seats; 2]).concat());
        assert_eq!(keys(&plan).len(), 10);
    }
}
