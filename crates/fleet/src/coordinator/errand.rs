//! One match, from its posting to its result.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use async_nats::Message;
use tiltyard_core::text::shorten;
use tiltyard_core::{Host, Replay};
use tiltyard_league::Company;
use tiltyard_referee::{Bot, Fixture, Played};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::timeout_at;

use super::Desk;
use super::loans::Loan;
use super::roster::Failures;
use crate::abilities::Abilities;
use crate::lock;
use crate::wire::{self, Answer, Job, News, Note, Player, SILENCE, Seat};

/// How often a job is looked for in its queue.
const WHILE_POSTED: Duration = Duration::from_secs(2);
/// How often a queue is sought for one that has none.
const WHILE_STUCK: Duration = Duration::from_millis(200);
/// A job that is begun so often may be what brings its workers down.
const MOST_STARTS: usize = 8;
/// When so many workers have failed a job, the rest are not tried.
const MOST_FAILURES: usize = 3;

pub struct Errand<'a> {
    desk: &'a Desk,
    fixture: &'a Fixture<'a>,
    needs: Abilities,
    job: Vec<u8>,
    posted: Option<Posting>,
    postings: usize,
    next_look: Instant,
    /// Those that were told to play it.
    players: HashMap<u64, Host>,
    starts: usize,
    failures: Failures,
    loans: Vec<Loan<'a>>,
}

/// Where a job is.
struct Posting {
    queue: String,
    /// Its place in the stream.
    place: u64,
    /// When to post it anew, unless it has been claimed. After a crash, a broker may keep a job that it
    /// will never hand out.
    renewal: Option<Instant>,
}

impl<'a> Errand<'a> {
    pub fn new(desk: &'a Desk, number: u64, fixture: &'a Fixture<'a>, company: Company) -> Self {
        let job = Job {
            coordinator: desk.id,
            number,
            needs: Abilities::needed_for(fixture),
            game: fixture.game.info().name.to_owned(),
            options: fixture.options.clone(),
            limits: fixture.limits,
            seed: fixture.seed,
            seats: fixture.bots.iter().map(|bot| seat(bot)).collect(),
            alone: company == Company::Alone,
        };
        Self {
            desk,
            fixture,
            job: wire::encode(&job, &[]),
            needs: job.needs,
            posted: None,
            postings: 0,
            next_look: Instant::now(),
            players: HashMap::new(),
            starts: 0,
            failures: Failures::new(),
            loans: Vec::new(),
        }
    }

    /// Has the match played, and clears the broker of it either way.
    pub async fn run(mut self, notes: &mut UnboundedReceiver<Message>) -> Result<Played> {
        let played = self.pursue(notes).await;
        // A result acknowledges the copy that it came from, which need not be the last.
        if played.is_err() || self.postings > 1 {
            self.withdraw().await;
        }
        self.forget_posting();
        if played.is_ok() {
            lock(&self.desk.roster).unstick(&self.needs);
        }
        for loan in self.loans {
            let hash = &loan.parcel.hash;
            if self.desk.loans.end(loan) {
                self.desk.broker.shelf.remove(hash).await;
            }
        }
        played
    }

    async fn pursue(&mut self, notes: &mut UnboundedReceiver<Message>) -> Result<Played> {
        let (size, most) = (self.job.len(), self.desk.broker.client.max_payload());
        if size > most {
            bail!("its options take {size} bytes, and the broker carries {most}: raise its max_payload");
        }
        loop {
            if Instant::now() >= self.next_look {
                self.look().await?;
            }
            if let Ok(Some(message)) = timeout_at(self.next_look.into(), notes.recv()).await
                && let Some(played) = self.hear(&message).await?
            {
                return Ok(played);
            }
        }
    }

    /// Keeps the job in a queue, or gives up.
    async fn look(&mut self) -> Result<()> {
        let placed = self.place().await;
        let (mut roster, now, patience) = (lock(&self.desk.roster), Instant::now(), self.desk.patience);
        self.next_look = now + if placed.is_ok() { WHILE_POSTED } else { WHILE_STUCK };
        let Err(why) = placed else {
            roster.unstick(&self.needs);
            return Ok(());
        };
        // The workers that could play it have tried, and waiting would not change them.
        let is_failed = self.failures.keys().any(|&worker| roster.name(worker).is_some())
            && roster.route(&self.needs, &self.failures, None).is_err();
        if is_failed {
            return Err(why);
        }
        match roster.stuck_for(&self.needs, now) {
            Some(time) if time >= patience => return Err(why),
            Some(_) => {}
            None => (self.desk.tell)(&format!("A match waits up to {} s, as {why}", patience.as_secs())),
        }
        Ok(())
    }

    async fn place(&mut self) -> Result<()> {
        let broker = &self.desk.broker;
        if !broker.is_connected() {
            bail!("the broker is out of reach: check that nats-server runs");
        }
        let queue = {
            let mut roster = lock(&self.desk.roster);
            roster.sweep(Instant::now());
            let present = self.posted.as_ref().map(|posting| &*posting.queue);
            roster.route(&self.needs, &self.failures, present).map_err(|why| anyhow!(why))?
        };
        let refused = |error| anyhow!("the broker does not take jobs ({error}): look at its log");
        if let Some(posting) = &self.posted
            && posting.queue == queue
            && posting.renewal.is_none_or(|time| Instant::now() < time)
            && broker.holds(posting.place, &self.job).await.map_err(refused)?
        {
            return Ok(());
        }
        self.withdraw().await;
        // It counts from now, so that jobs which are posted together spread out.
        lock(&self.desk.roster).add_load(&queue, 1);
        let place = broker.post(&queue, &self.job).await;
        let place = place.inspect_err(|_| lock(&self.desk.roster).add_load(&queue, -1)).map_err(refused)?;
        self.posted = Some(Posting { queue, place, renewal: Some(Instant::now() + SILENCE) });
        self.postings += 1;
        Ok(())
    }

    async fn withdraw(&mut self) {
        if let Some(place) = self.forget_posting() {
            self.desk.broker.withdraw(place, &self.job).await;
        }
    }

    fn forget_posting(&mut self) -> Option<u64> {
        let Posting { queue, place, .. } = self.posted.take()?;
        lock(&self.desk.roster).add_load(&queue, -1);
        Some(place)
    }

    async fn hear(&mut self, message: &Message) -> Result<Option<Played>> {
        let (Note { worker, receipt, news }, load) = match wire::decode(&message.payload) {
            Ok(note) => note,
            Err(why) => {
                (self.desk.tell)(&format!("warning: a worker's message is ignored, as {why}"));
                return Ok(None);
            }
        };
        self.desk.broker.acknowledge(receipt).await;
        let failure = match news {
            News::Claim { lacking } => {
                let answer = self.consider(worker, &lacking).await?;
                self.desk.answer(message, answer).await;
                return Ok(None);
            }
            News::Played { shelved } => {
                let Some(host) = self.players.get(&worker).cloned() else { return Ok(None) };
                let Some(replay) = self.collect(shelved, load).await else { return Ok(None) };
                match Replay::decode(&replay).and_then(|replay| self.fixture.accept(replay)) {
                    Ok(mut played) => {
                        played.replay.host = Some(host);
                        return Ok(Some(played));
                    }
                    Err(why) => format!("sent a replay that is refused ({why})"),
                }
            }
            News::Failed { why } => why,
        };
        self.note_failure(worker, shorten(&failure, 500).into_owned()).await.map(|()| None)
    }

    /// The answer to a claim.
    async fn consider(&mut self, worker: u64, lacking: &[String]) -> Result<Answer> {
        let Some(host) = lock(&self.desk.roster).admit(worker, &self.needs, &self.failures) else {
            return Ok(Answer::Pass);
        };
        self.posted.iter_mut().for_each(|posting| posting.renewal = None);
        self.starts += 1;
        if self.starts > MOST_STARTS {
            bail!("workers began it {MOST_STARTS} times and never finished: look at their logs");
        }
        let parcels = self.fixture.bots.iter().filter_map(|bot| bot.parcel());
        for parcel in parcels.filter(|parcel| lacking.contains(&parcel.hash)) {
            let loan = self.desk.loans.begin(parcel);
            let provided = loan.provide(&self.desk.broker.shelf).await;
            self.loans.push(loan);
            match provided {
                Err(why) if self.starts == MOST_STARTS => {
                    bail!("cannot put a bot in the object store: {why}")
                }
                Err(_) => return Ok(Answer::Pass),
                Ok(()) => {}
            }
        }
        self.players.insert(worker, host);
        Ok(Answer::Play)
    }

    /// A replay's bytes. Without them, the next look finds the job gone and posts it again.
    async fn collect(&self, shelved: Option<String>, load: &[u8]) -> Option<Vec<u8>> {
        let Some(hash) = shelved else { return Some(load.to_vec()) };
        let replay = self.desk.broker.shelf.get(&hash).await;
        self.desk.broker.shelf.remove(&hash).await;
        replay.inspect_err(|why| (self.desk.tell)(&format!("warning: cannot fetch a replay: {why}"))).ok()
    }

    /// Leaves the job to other workers.
    async fn note_failure(&mut self, worker: u64, why: String) -> Result<()> {
        let name = lock(&self.desk.roster).name(worker).unwrap_or("unknown").to_owned();
        (self.desk.tell)(&format!("warning: worker {name} {why}"));
        self.players.remove(&worker);
        self.failures.insert(worker, why.clone());
        if self.failures.len() >= MOST_FAILURES {
            bail!("{MOST_FAILURES} workers failed it; the last, {name}, {why}");
        }
        self.withdraw().await;
        self.next_look = Instant::now();
        Ok(())
    }
}

fn seat(bot: &Bot) -> Seat {
    let player = match bot.parcel() {
        Some(parcel) => {
            Player::Program { parcel: parcel.hash.clone(), size: parcel.size, params: bot.params() }
        }
        None => Player::Stock(bot.content.clone()),
    };
    Seat { name: bot.name.clone(), player }
}
