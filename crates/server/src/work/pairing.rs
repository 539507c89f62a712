//! Who plays next on the ladder.
//!
//! Turns go by stride scheduling: each student has a time at which their next is due, and a turn moves that on by
//! a stride. A new version's stride is short, so it is ranked soon. Nothing makes a stride shorter than that, so
//! uploading in a loop gets a student at most [`SETTLED_STRIDE`] turns for each of anyone else's.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::bouts::{MATCHES, Player};
use crate::records::{Badge, Pair};

/// A version is new until it has had this many matches.
const NEW_MATCHES: u32 = 20;
const SETTLED_STRIDE: u64 = 16;
/// In choosing a rival, each earlier bout with it counts as this many Elo of difference.
const REMATCH_ELO: f64 = 200.0;
/// So does a lot of up to this many. Bots that met only their neighbours would have loose ratings.
const LOT_ELO: u64 = 400;

#[derive(Default)]
pub struct Pairer {
    climbers: Vec<Climber>,
    /// The matches of each pair that has had any.
    met: HashMap<Pair, u32>,
    /// A pair has one bout at a time, so that its matches are numbered without gaps.
    playing: HashSet<Pair>,
    /// When the last turn was due.
    clock: u64,
    turns: u64,
}

struct Climber {
    player: Player,
    badge: Badge,
    /// With those that are being played.
    matches: u32,
    due: u64,
    rating: f64,
}

pub struct Bout {
    pub players: [Player; 2],
    pub pair: Pair,
    /// The matches that they have had.
    pub earlier: u32,
}

fn pair_of(a: Badge, b: Badge) -> Pair {
    [a.min(b), a.max(b)]
}

impl Pairer {
    /// A student's turn and rating carry over to their new version.
    pub fn set_field(&mut self, field: Vec<(Badge, Player)>, met: HashMap<Pair, u32>) {
        let mut counts = HashMap::<Badge, u32>::new();
        for (pair, matches) in met.iter().chain(self.playing.iter().map(|pair| (pair, &MATCHES))) {
            pair.iter().for_each(|&badge| *counts.entry(badge).or_default() += matches);
        }
        let before: HashMap<String, Climber> =
            self.climbers.drain(..).map(|one| (one.player.sitter.name.clone(), one)).collect();
        let climber = |(badge, player): (Badge, Player)| {
            let (due, rating) = match before.get(&player.sitter.name) {
                Some(old) if old.badge == badge => (old.due, old.rating),
                Some(old) => (old.due.min(self.clock + 1), old.rating),
                None => (self.clock, 0.0),
            };
            Climber { matches: counts.get(&badge).map_or(0, |&count| count), player, badge, due, rating }
        };
        (self.climbers, self.met) = (field.into_iter().map(climber).collect(), met);
    }

    /// Gives each bot the rating that its name has.
    pub fn set_ratings(&mut self, ratings: &HashMap<&str, f64>) {
        for climber in &mut self.climbers {
            climber.rating =
                ratings.get(&*climber.player.sitter.name).map_or(climber.rating, |&rating| rating);
        }
    }

    /// A bout for the student whose turn it is, among those whose bots have had fewer than `enough` matches.
    pub fn next(&mut self, enough: u32) -> Option<Bout> {
        let is_wanting =
            |climber: &Climber| climber.player.sitter.account.is_some() && climber.matches < enough;
        let mut wanting: Vec<usize> =
            (0..self.climbers.len()).filter(|&at| is_wanting(&self.climbers[at])).collect();
        wanting.sort_by_key(|&at| (self.climbers[at].due.max(self.clock), self.climbers[at].matches));
        let (own, rival) =
            wanting.into_iter().find_map(|own| Some((own, self.rival_for(&self.climbers[own])?)))?;

        let climber = &mut self.climbers[own];
        (self.clock, self.turns) = (self.clock.max(climber.due), self.turns + 1);
        climber.due = self.clock + if climber.matches < NEW_MATCHES { 1 } else { SETTLED_STRIDE };
        [own, rival].into_iter().for_each(|at| self.climbers[at].matches += MATCHES);
        let pair = pair_of(self.climbers[own].badge, self.climbers[rival].badge);
        self.playing.insert(pair);
        let players = [own, rival].map(|at| self.climbers[at].player.clone());
        Some(Bout { players, pair, earlier: self.met.get(&pair).map_or(0, |&count| count) })
    }

    pub fn finish(&mut self, bout: &Bout, is_stored: bool) {
        self.playing.remove(&bout.pair);
        if is_stored {
            self.met.insert(bout.pair, bout.earlier + MATCHES);
        } else {
            let own = self.climbers.iter_mut().filter(|climber| bout.pair.contains(&climber.badge));
            own.for_each(|climber| climber.matches = climber.matches.saturating_sub(MATCHES));
        }
    }

    fn rival_for(&self, own: &Climber) -> Option<usize> {
        let cost = |(at, rival): (usize, &Climber)| {
            let pair = pair_of(own.badge, rival.badge);
            let is_free = own.badge != rival.badge && !self.playing.contains(&pair);
            let bouts = f64::from(self.met.get(&pair).map_or(0, |count| count / MATCHES));
            let lot = BuildHasherDefault::<DefaultHasher>::default().hash_one((pair, self.turns)) % LOT_ELO;
            let cost = (own.rating - rival.rating).abs() + bouts * REMATCH_ELO + lot as f64;
            // A baseline has no turns of its own, and would go unrated if nobody came near it.
            let is_untried_baseline = rival.player.sitter.account.is_none() && rival.matches == 0;
            let cost = if is_untried_baseline { -1.0 } else { cost };
            (is_free && own.player.can_meet(&rival.player)).then_some((cost, at))
        };
        self.climbers.iter().enumerate().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_league::{Entrant, Role};

    use super::*;
    use crate::records::Sitter;

    /// Students from 0, of whom the first has this version.
    fn field(students: i64, version: i64) -> Vec<(Badge, Player)> {
        let player = |id: i64| {
            let entrant =
                Entrant { name: id.to_string(), origin: String::new(), content: String::new(), role: None };
            let badge = if id == 0 { -version } else { id };
            (
                badge,
                Player { sitter: Sitter { account: Some(id), version: 1, name: id.to_string() }, entrant },
            )
        };
        (0..students).map(player).collect()
    }

    /// Plays a bout, and says whose turn it was.
    fn turn(pairer: &mut Pairer, enough: u32) -> Option<usize> {
        let bout = pairer.next(enough)?;
        pairer.finish(&bout, true);
        bout.players[0].sitter.account.map(|id| id as usize)
    }

    fn upload(pairer: &mut Pairer, students: i64, version: i64) {
        pairer.set_field(field(students, version), pairer.met.clone());
    }

    #[test]
    fn a_new_version_is_ranked_before_the_rest_go_on() {
        let mut pairer = Pairer::default();
        upload(&mut pairer, 10, 1);
        (0..300).for_each(|_| _ = turn(&mut pairer, 1000));
        upload(&mut pairer, 10, 2);
        assert!((0..20).filter(|_| turn(&mut pairer, 1000) == Some(0)).count() >= 8);
    }

    #[test]
    fn uploading_in_a_loop_starves_nobody() {
        let (mut pairer, mut turns) = (Pairer::default(), [0; 10]);
        for version in 1..=2500 {
            upload(&mut pairer, 10, version);
            turns[turn(&mut pairer, u32::MAX).unwrap()] += 1;
        }
        assert!(turns[1..].iter().all(|&others| others * SETTLED_STRIDE >= turns[0]), "{turns:?}");
    }

    #[test]
    fn play_ends_when_all_have_had_enough_against_many_rivals() {
        let mut pairer = Pairer::default();
        upload(&mut pairer, 30, 1);
        assert!(std::iter::from_fn(|| turn(&mut pairer, 40)).take(2000).count() < 2000);
        assert!(pairer.climbers.iter().all(|climber| climber.matches >= 40));
        assert!(pairer.met.values().all(|&matches| matches <= 3 * MATCHES));
    }

    #[test]
    fn a_pair_has_one_bout_at_a_time_and_one_that_failed_is_played_again() {
        let mut pairer = Pairer::default();
        upload(&mut pairer, 2, 1);
        for (is_stored, earlier) in [(true, 0), (false, 2), (true, 2), (true, 4)] {
            let bout = pairer.next(6).unwrap();
            assert!(bout.earlier == earlier && pairer.next(100).is_none());
            pairer.finish(&bout, is_stored);
        }
        assert!(pairer.next(6).is_none());
    }

    #[test]
    fn a_baseline_far_from_every_student_is_still_rated() {
        let (mut pairer, mut field) = (Pairer::default(), field(3, 1));
        field[2].1.sitter.account = None;
        pairer.set_field(field, HashMap::new());
        pairer.set_ratings(&HashMap::from([("2", -1000.0)]));
        while turn(&mut pairer, 4).is_some() {}
        assert_eq!(pairer.climbers[2].matches, MATCHES);
    }

    #[test]
    fn bots_of_one_role_never_meet() {
        let (mut pairer, mut field) = (Pairer::default(), field(3, 1));
        field
            .iter_mut()
            .for_each(|(_, player)| player.entrant.role = Some(Role { seat: 0, name: String::new() }));
        pairer.set_field(field, HashMap::new());
        assert!(pairer.next(100).is_none());
    }
}
