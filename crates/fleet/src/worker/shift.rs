//! Taking jobs, and playing them.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use async_nats::{Request, RequestErrorKind};
use futures_util::StreamExt;
use tiltyard_core::{AnyGame, GameSource, Replay};
use tiltyard_league::{Company, Local, Venue};
use tiltyard_referee::{Bot, Fixture, Limits};
use tiltyard_sandbox::{Sandbox, available_memory};
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};

use super::{Presence, Worker};
use crate::wire::{self, Answer, Job, News, Note, PULSE, Player, SILENCE, Seat};
use crate::{lock, shelf};

/// How long a job that is put back stays out of reach, so that it does not spin.
const PUT_BACK_FOR: Duration = Duration::from_millis(250);

/// What a worker's threads share. Each has one job in hand at a time.
pub struct Shift<'a> {
    worker: &'a Worker<'a>,
    presence: &'a Presence,
    background: &'a Handle,
    venue: Local<&'a Sandbox>,
    /// By parcel.
    bots: Mutex<HashMap<String, Arc<Build>>>,
}

/// Threads that need the same bot wait for one build.
type Build = OnceLock<Result<Bot, Setback>>;

/// Why a job has no replay.
#[derive(Clone)]
enum Setback {
    /// It goes back in the queue.
    Pass,
    /// Nobody waits for it.
    Drop,
    /// This worker cannot play it. The text can follow the worker's name.
    Failed(String),
}

impl<'a> Shift<'a> {
    pub fn new(worker: &'a Worker<'a>, presence: &'a Presence, background: &'a Handle) -> Self {
        let venue = Local::new(worker.sandbox, worker.places.into());
        Self { worker, presence, background, venue, bots: Mutex::default() }
    }

    pub fn work(&self, mut queue: PullConsumer, is_over: impl Fn() -> bool) {
        let Presence { broker, hello, has_queue, .. } = self.presence;
        while !is_over() {
            if !broker.is_connected() {
                thread::sleep(PULSE / 10);
                continue;
            }
            match self.background.block_on(pull(&queue)) {
                Ok(Some(message)) => self.take(&message),
                Ok(None) => {}
                Err(_) if !broker.is_connected() => {}
                // The broker may have come back without its data.
                Err(_) => {
                    let found = self.background.block_on(broker.queue(&hello.abilities.queue()));
                    let had_queue = has_queue.swap(found.is_ok(), Relaxed);
                    match found {
                        Ok(found) => queue = found,
                        Err(why) if had_queue => {
                            self.warn(format_args!("the work queue is out of reach: {why}"))
                        }
                        Err(_) => {}
                    }
                    thread::sleep(PULSE / 4);
                }
            }
        }
    }

    fn take(&self, message: &Message) {
        let settle =
            |how| drop(self.background.block_on(async { timeout(SILENCE, message.ack_with(how)).await }));
        let job: Job = match wire::decode(&message.payload) {
            Ok((job, _)) => job,
            Err(why) => {
                self.warn(format_args!("a job is dropped, as {why}"));
                return settle(AckKind::Ack);
            }
        };
        let holding = self.background.spawn(hold(message.clone()));
        let report = |news, load: &[u8]| {
            let receipt = message.reply.as_ref().map(ToString::to_string);
            wire::encode(&Note { worker: self.presence.hello.id, receipt, news }, load)
        };
        // A bug in a game must not leave the job held for ever.
        let replay = catch_unwind(AssertUnwindSafe(|| self.play(&job))).unwrap_or_else(|_| {
            Err(Setback::Failed("met a bug in tiltyard, which its log shows".to_owned()))
        });
        let note = replay.and_then(|replay| self.wrap(&replay.encode(), report));
        holding.abort();
        let note = match note {
            Ok(note) => note,
            Err(Setback::Pass) => return settle(AckKind::Nak(Some(PUT_BACK_FOR))),
            Err(Setback::Drop) => return settle(AckKind::Ack),
            Err(Setback::Failed(why)) => {
                self.warn(format_args!("a job is refused, as this worker {why}"));
                report(News::Failed { why }, &[])
            }
        };
        let subject = wire::notes(job.coordinator, job.number);
        self.background.block_on(self.presence.broker.send(subject, None, note));
    }

    fn play(&self, job: &Job) -> Result<Replay, Setback> {
        self.background.block_on(self.claim(job))?;
        if let Some(shortfall) = self.presence.hello.abilities.shortfall(&job.needs) {
            return Err(Setback::Failed(shortfall));
        }
        let game =
            self.game(job).map_err(|why| Setback::Failed(format!("lacks the game {} ({why})", job.game)))?;
        if !is_sound(job.limits) {
            return Err(Setback::Failed("was sent limits that are out of range".to_owned()));
        }
        let bots: Vec<Bot> = job.seats.iter().map(|seat| self.bot(game, seat)).collect::<Result<_, _>>()?;
        let bots: Vec<&Bot> = bots.iter().collect();
        let fixture =
            Fixture { game, options: &job.options, limits: job.limits, seed: job.seed, bots: &bots };
        let company = if job.alone || self.is_crowd(&fixture) { Company::Alone } else { Company::Shared };
        self.venue.play(&fixture, company).map(|played| played.replay).map_err(|why| {
            // The build cache may have been cleared.
            parcels(job).for_each(|(parcel, _)| _ = lock(&self.bots).remove(parcel));
            Setback::Failed(format!("cannot play it ({why})"))
        })
    }

    fn game(&self, job: &Job) -> Result<&'a dyn AnyGame> {
        let built_in = || self.worker.games.iter().copied().find(|game| game.info().name == job.game);
        match GameSource::in_options(&job.options)? {
            Some(source) => (self.worker.load_game)(source),
            None => built_in().ok_or_else(|| anyhow!("it is not built in")),
        }
    }

    async fn claim(&self, job: &Job) -> Result<(), Setback> {
        let is_built = |parcel: &str| lock(&self.bots).get(parcel).is_some_and(|bot| bot.get().is_some());
        let (lacking, sizes): (Vec<String>, Vec<u64>) = parcels(job)
            .filter(|(parcel, _)| !is_built(parcel))
            .map(|(parcel, size)| (parcel.clone(), size))
            .unzip();
        let time = shelf::time_for(sizes.into_iter().fold(0, u64::saturating_add));
        let claim = Note { worker: self.presence.hello.id, receipt: None, news: News::Claim { lacking } };
        let request = Request::new().payload(wire::encode(&claim, &[]).into()).timeout(Some(time));
        let subject = wire::notes(job.coordinator, job.number);
        match self.presence.broker.client.send_request(subject, request).await {
            Ok(reply) => match wire::decode(&reply.payload) {
                Ok((Answer::Play, _)) => Ok(()),
                Ok((Answer::Pass, _)) => Err(Setback::Pass),
                Ok((Answer::Drop, _)) | Err(_) => Err(Setback::Drop),
            },
            // A coordinator that was only reconnecting will post it again.
            Err(error) if error.kind() == RequestErrorKind::NoResponders => Err(Setback::Drop),
            Err(_) => Err(Setback::Pass),
        }
    }

    fn bot(&self, game: &dyn AnyGame, Seat { name, player }: &Seat) -> Result<Bot, Setback> {
        let mut bot = match player {
            Player::Stock(text) => {
                let mut words = text.trim_start_matches("stock:").split(',');
                let stock = game.choose_stock(words.next().unwrap_or_default(), &words.collect::<Vec<_>>());
                Bot::stock(stock.map_err(|why| Setback::Failed(format!("cannot seat {name} ({why})")))?)
            }
            Player::Program { parcel, params, .. } => {
                let built = lock(&self.bots).entry(parcel.clone()).or_default().clone();
                let built = built.get_or_init(|| self.build(name, parcel)).clone();
                let mut bot = built.inspect_err(|_| _ = lock(&self.bots).remove(parcel))?;
                params.iter().for_each(|(key, value)| bot.set_param(key, value.clone()));
                bot
            }
        };
        bot.name.clone_from(name);
        Ok(bot)
    }

    fn build(&self, name: &str, parcel: &str) -> Result<Bot, Setback> {
        let bytes = self.background.block_on(self.presence.broker.shelf.get(parcel)).map_err(|why| {
            self.warn(format_args!("cannot fetch {name}: {why}"));
            Setback::Pass
        })?;
        self.worker
            .workshop
            .unpack(&bytes)
            .map_err(|why| Setback::Failed(format!("cannot build {name} ({why})")))
    }

    /// Whether a match has more bots than the two that each place has memory for, and too many to share.
    fn is_crowd(&self, fixture: &Fixture) -> bool {
        let processes = fixture.bots.iter().filter(|bot| !bot.is_stock()).count() as u64;
        let all_mb = processes * u64::from(fixture.limits.memory_mb) * u64::from(self.worker.places);
        processes > 2 && available_memory().is_some_and(|free| all_mb > free >> 20)
    }

    /// The note that gives a replay. One that is too large for a message goes through the object store.
    fn wrap(&self, replay: &[u8], report: impl Fn(News, &[u8]) -> Vec<u8>) -> Result<Vec<u8>, Setback> {
        let (broker, note) = (&self.presence.broker, report(News::Played { shelved: None }, replay));
        if note.len() <= broker.client.max_payload() {
            return Ok(note);
        }
        let hash = self.background.block_on(broker.shelf.put(replay)).map_err(|why| {
            self.warn(format_args!("cannot put a replay in the object store: {why}"));
            Setback::Pass
        })?;
        Ok(report(News::Played { shelved: Some(hash) }, &[]))
    }

    fn warn(&self, text: std::fmt::Arguments) {
        (self.worker.tell)(&format!("warning: {text}"));
    }
}

/// The next job, if one comes within a pulse.
async fn pull(queue: &PullConsumer) -> Result<Option<Message>> {
    let pull =
        async { queue.batch().max_messages(1).expires(PULSE).messages().await?.next().await.transpose() };
    timeout(2 * PULSE, pull).await?.map_err(|error| anyhow!(error))
}

/// Keeps the broker from handing a job out again.
async fn hold(message: Message) {
    loop {
        sleep(PULSE).await;
        let _ = message.ack_with(AckKind::Progress).await;
    }
}

/// The hash and size of each of a job's programs.
fn parcels(job: &Job) -> impl Iterator<Item = (&String, u64)> {
    job.seats.iter().filter_map(|seat| match &seat.player {
        Player::Program { parcel, size, .. } => Some((parcel, *size)),
        Player::Stock(_) => None,
    })
}

/// Whether the command line could have given these.
fn is_sound(Limits { clock, start_ms, sleep_ms, memory_mb }: Limits) -> bool {
    [clock.turn_ms, clock.bank_ms, start_ms, sleep_ms].iter().all(|&ms| ms <= 86_400_000)
        && (32..=1 << 20).contains(&memory_mb)
}
