//! The side that hands matches out.

mod errand;
mod loans;
mod roster;

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use async_nats::{Message, Subscriber};
use futures_util::StreamExt;
use tiltyard_league::{Company, Venue};
use tiltyard_referee::{Fixture, Played, Unplayed};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use self::errand::Errand;
use self::loans::Loans;
use self::roster::Roster;
use crate::broker::{Background, Broker};
use crate::wire::{self, Answer, Dismissal, News, Note};
use crate::{Access, Tell, lock, new_id};

/// How long workers have to answer the roll call, so that the first is not judged alone.
const MUSTER: Duration = Duration::from_millis(300);
/// Each match that is out has a thread waiting for it.
const MOST_OUT: usize = 4096;

/// The workers on a broker, as a place to play. Its calls block, so they are not for async code.
pub struct Fleet {
    desk: Arc<Desk>,
    background: Background,
}

/// What a coordinator's errands share.
struct Desk {
    id: u64,
    broker: Broker,
    patience: Duration,
    tell: Tell,
    roster: Mutex<Roster>,
    loans: Loans,
    jobs_made: AtomicU64,
    /// Where the notes about each open job go.
    open: Mutex<HashMap<u64, UnboundedSender<Message>>>,
}

impl Fleet {
    /// Joins a broker. A match is given up once no worker could have taken it for as long as `patience`.
    pub fn connect(access: &Access, patience: Duration, tell: Tell) -> Result<Self> {
        let background = Background::start()?;
        let desk = background.block_on(async {
            let desk = Arc::new(Desk {
                id: new_id()?,
                broker: Broker::connect(access, tell).await?,
                patience,
                tell,
                roster: Mutex::new(Roster::new(tell)),
                loans: Loans::default(),
                jobs_made: AtomicU64::new(0),
                open: Mutex::default(),
            });
            let client = &desk.broker.client;
            tokio::spawn(desk.clone().greet(client.subscribe(wire::HELLO).await?));
            tokio::spawn(desk.clone().sort(client.subscribe(wire::notes(desk.id, "*")).await?));
            desk.broker.send(wire::ROLL_CALL, None, wire::encode(&(), &[])).await;
            tokio::time::sleep(MUSTER).await;
            anyhow::Ok(desk)
        })?;
        Ok(Self { desk, background })
    }
}

impl Venue for Fleet {
    fn places(&self) -> usize {
        lock(&self.desk.roster).places().clamp(1, MOST_OUT)
    }

    /// A few jobs wait in the queue, so that no worker waits for the coordinator.
    fn appetite(&self) -> usize {
        (self.places() * 5 / 4 + 2).min(MOST_OUT)
    }

    fn play(&self, fixture: &Fixture, company: Company) -> Result<Played, Unplayed> {
        let desk = &*self.desk;
        let (number, (sender, mut notes)) = (desk.jobs_made.fetch_add(1, Relaxed), unbounded_channel());
        lock(&desk.open).insert(number, sender);
        let played = self.background.block_on(async {
            let played = Errand::new(desk, number, fixture, company).run(&mut notes).await;
            let is_last = {
                let mut open = lock(&desk.open);
                open.remove(&number);
                open.is_empty()
            };
            while let Ok(late) = notes.try_recv() {
                desk.turn_away(late).await;
            }
            // The process may end now.
            if is_last {
                desk.broker.flush().await;
            }
            played
        });
        played.map_err(|why| io::Error::other(why.to_string()).into())
    }
}

impl Desk {
    /// Keeps the roster, and dismisses workers that are too slow.
    async fn greet(self: Arc<Self>, mut hellos: Subscriber) {
        let mut last_complaint: Option<Instant> = None;
        while let Some(message) = hellos.next().await {
            match wire::decode(&message.payload) {
                Ok((hello, _)) => {
                    let refusal = lock(&self.roster).hear(hello, Instant::now());
                    if let Some((why, reply)) = refusal.zip(message.reply) {
                        self.broker.send(reply, None, wire::encode(&Dismissal { why }, &[])).await;
                    }
                }
                // It will come again every second.
                Err(_) if last_complaint.is_some_and(|last| last.elapsed().as_secs() < 60) => {}
                Err(why) => {
                    last_complaint = Some(Instant::now());
                    (self.tell)(&format!("warning: a worker's greeting is ignored, as {why}"));
                }
            }
        }
    }

    /// Gives each note to the errand that it is about.
    async fn sort(self: Arc<Self>, mut notes: Subscriber) {
        while let Some(message) = notes.next().await {
            let number = message.subject.rsplit('.').next().and_then(|number| number.parse().ok());
            let unwanted = match number.and_then(|number| lock(&self.open).get(&number).cloned()) {
                Some(errand) => errand.send(message).err().map(|refused| refused.0),
                None => Some(message),
            };
            if let Some(message) = unwanted {
                let desk = self.clone();
                tokio::spawn(async move { desk.turn_away(message).await });
            }
        }
    }

    /// Answers a note about a job that is settled, as the second copy of a result is.
    async fn turn_away(&self, message: Message) {
        let Ok((Note { receipt, news, .. }, _)) = wire::decode(&message.payload) else { return };
        self.broker.acknowledge(receipt).await;
        match news {
            News::Claim { .. } => self.answer(&message, Answer::Drop).await,
            News::Played { shelved: Some(hash) } => self.broker.shelf.remove(&hash).await,
            _ => {}
        }
    }

    async fn answer(&self, claim: &Message, answer: Answer) {
        if let Some(reply) = claim.reply.clone() {
            self.broker.send(reply, None, wire::encode(&answer, &[])).await;
        }
    }
}
