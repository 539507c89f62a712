//! The workers that a coordinator has heard from, and which of them a job is for.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use tiltyard_core::Host;
use tiltyard_core::text::shorten;
use tiltyard_referee::tidy_name;

use crate::Tell;
use crate::abilities::Abilities;
use crate::wire::{Hello, PULSE, SILENCE};

/// The workers that have failed one job, and how.
pub type Failures = BTreeMap<u64, String>;

pub struct Roster {
    members: BTreeMap<u64, Member>,
    /// The median speed.
    usual: u32,
    /// The open jobs in each queue.
    loads: HashMap<String, usize>,
    /// Since when jobs with these needs could not be handed out.
    stuck: HashMap<Abilities, Instant>,
    swept: Instant,
    tell: Tell,
}

struct Member {
    hello: Hello,
    queue: String,
    heard: Instant,
    is_dismissed: bool,
}

impl Roster {
    pub fn new(tell: Tell) -> Self {
        let (members, loads, stuck) = Default::default();
        Self { members, usual: 0, loads, stuck, swept: Instant::now(), tell }
    }

    /// Notes a worker's hello. Returns why it is refused, if it is.
    pub fn hear(&mut self, mut hello: Hello, now: Instant) -> Option<String> {
        self.sweep(now);
        hello.name = tidy_name(&hello.name);
        let Hello { id, speed, places, .. } = hello;
        if places == 0 {
            let name = self.members.remove(&id)?.hello.name;
            (self.tell)(&format!("Worker {name} has left."));
            self.find_usual();
            return None;
        }
        if !self.members.contains_key(&id) {
            (self.tell)(&format!("Worker {} is here: {places} at a time, speed {speed}.", hello.name));
            let queue = hello.abilities.queue();
            self.members.insert(id, Member { hello, queue, heard: now, is_dismissed: false });
            self.stuck.clear();
            self.find_usual();
        }
        let member = self.members.get_mut(&id)?;
        member.heard = now;
        let why = member.slowness(self.usual)?;
        if !std::mem::replace(&mut member.is_dismissed, true) {
            (self.tell)(&format!("warning: worker {} is refused, as it {why}", member.hello.name));
        }
        Some(why)
    }

    /// Forgets those that have fallen silent.
    pub fn sweep(&mut self, now: Instant) {
        if now.duration_since(self.swept) < PULSE / 2 {
            return;
        }
        self.swept = now;
        self.members.retain(|_, Member { hello, heard, .. }| {
            let is_alive = now.duration_since(*heard) < SILENCE;
            if !is_alive {
                (self.tell)(&format!("warning: worker {} has fallen silent", hello.name));
            }
            is_alive
        });
        self.find_usual();
    }

    /// The matches that all can play at once.
    pub fn places(&self) -> usize {
        let admitted = self.members.values().filter(|member| member.slowness(self.usual).is_none());
        admitted.map(|member| usize::from(member.hello.places)).sum()
    }

    /// The worker as replays record it, if it may play such a job.
    pub fn admit(&self, id: u64, needs: &Abilities, failures: &Failures) -> Option<Host> {
        let member =
            self.members.get(&id).filter(|member| self.objection(member, needs, failures).is_none())?;
        Some(Host { name: member.hello.name.clone(), speed: member.hello.speed })
    }

    pub fn name(&self, id: u64) -> Option<&str> {
        self.members.get(&id).map(|member| &*member.hello.name)
    }

    /// The queue for a job: the `present` one while that will do, or else the least busy. Or why there is none.
    pub fn route(
        &self,
        needs: &Abilities,
        failures: &Failures,
        present: Option<&str>,
    ) -> Result<String, String> {
        let (mut places, mut objections) = (BTreeMap::<&str, usize>::new(), Vec::new());
        for member in self.members.values() {
            match self.objection(member, needs, failures) {
                None => *places.entry(&member.queue).or_default() += usize::from(member.hello.places),
                Some(why) => objections.push(format!("{} {why}", member.hello.name)),
            }
        }
        let busyness = |queue: &str| (self.loads.get(queue).unwrap_or(&0) + 1) * 10_000 / places[queue];
        let best = || places.keys().copied().min_by_key(|queue| busyness(queue));
        match present.filter(|queue| places.contains_key(queue)).or_else(best) {
            Some(queue) => Ok(queue.to_owned()),
            None if objections.is_empty() => {
                Err("no worker is there: start `tiltyard worker` with the same --nats".to_owned())
            }
            None => {
                objections.sort();
                Err(format!("no worker can take it: {}", shorten(&objections.join("; "), 1000)))
            }
        }
    }

    /// Counts a job into a queue, or out of it.
    pub fn add_load(&mut self, queue: &str, jobs: isize) {
        let load = self.loads.entry(queue.to_owned()).or_default();
        *load = load.saturating_add_signed(jobs);
    }

    /// How long jobs with these needs have been stuck, or `None` if this is the first. They share one
    /// wait, since a tournament may have thousands of them.
    pub fn stuck_for(&mut self, needs: &Abilities, now: Instant) -> Option<Duration> {
        let since = self.stuck.get(needs).copied();
        self.stuck.insert(needs.clone(), since.unwrap_or(now));
        since.map(|since| now.duration_since(since))
    }

    pub fn unstick(&mut self, needs: &Abilities) {
        self.stuck.remove(needs);
    }

    fn objection(&self, member: &Member, needs: &Abilities, failures: &Failures) -> Option<String> {
        let failure = || failures.get(&member.hello.id).cloned();
        member.hello.abilities.shortfall(needs).or_else(|| member.slowness(self.usual)).or_else(failure)
    }

    /// Of two in the middle it takes the faster, so that one worker can be slower than one other.
    fn find_usual(&mut self) {
        let mut speeds: Vec<u32> = self.members.values().map(|member| member.hello.speed).collect();
        speeds.sort_unstable();
        self.usual = speeds.get(speeds.len() / 2).copied().unwrap_or(0);
    }
}

impl Member {
    fn slowness(&self, usual: u32) -> Option<String> {
        let speed = self.hello.speed;
        (speed < usual / 2).then(|| {
            format!("has speed {speed}, under half of the usual {usual}, and bots would lose on time there")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hello(id: u64, speed: u32, abilities: impl Into<Abilities>) -> Hello {
        Hello { id, name: format!("w{id}"), speed, places: 2, abilities: abilities.into() }
    }

    #[test]
    fn a_worker_under_half_the_median_speed_is_refused() {
        for (speeds, refused) in [(&[49][..], 0), (&[50, 100], 0), (&[49, 100], 1), (&[40, 45, 100], 0)] {
            let (mut roster, now) = (Roster::new(|_| {}), Instant::now());
            let mut round = || {
                (0..).zip(speeds).filter_map(|(id, &speed)| roster.hear(hello(id, speed, []), now)).count()
            };
            round();
            assert_eq!(round(), refused, "{speeds:?}");
            assert_eq!(roster.places(), 2 * (speeds.len() - refused));
            assert_eq!(roster.admit(0, &[].into(), &Failures::new()).is_none(), refused == 1);
        }
    }

    #[test]
    fn a_job_goes_to_the_least_busy_queue_that_can_play_it() {
        let (mut roster, now, none) = (Roster::new(|_| {}), Instant::now(), Failures::new());
        let [plain, java] = [Abilities::from([]), ["Java"].into()];
        roster.hear(hello(1, 100, plain.clone()), now);
        roster.hear(hello(2, 100, java.clone()), now);
        roster.add_load(&java.queue(), 1);
        assert_eq!(roster.route(&plain, &none, None), Ok(plain.queue()));
        assert_eq!(roster.route(&plain, &none, Some(&java.queue())), Ok(java.queue()));
        assert_eq!(roster.route(&java, &none, Some(&plain.queue())), Ok(java.queue()));
        let refusal = roster.route(&java, &[(2, "failed".to_owned())].into(), None);
        assert_eq!(refusal.unwrap_err(), "no worker can take it: w1 lacks Java; w2 failed");

        roster.hear(hello(1, 100, plain.clone()), now + SILENCE / 2);
        roster.sweep(now + SILENCE);
        assert_eq!(roster.route(&plain, &none, Some(&java.queue())), Ok(plain.queue()));
    }
}
