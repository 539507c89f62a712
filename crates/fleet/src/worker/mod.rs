//! The side that plays.

mod shift;
mod speed;

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::{Result, anyhow, bail};
use async_nats::{Subject, Subscriber};
use futures_util::{StreamExt, stream};
use tiltyard_core::text::shorten;
use tiltyard_core::{AnyGame, GameSource};
use tiltyard_referee::{Language, Unfit, Workshop};
use tiltyard_sandbox::Sandbox;
use tokio::time::{Instant, timeout_at};

use self::shift::Shift;
use crate::abilities::Abilities;
use crate::broker::{Background, Broker};
use crate::wire::{self, Dismissal, Hello, PULSE};
use crate::{Access, Tell, new_id};

/// A machine that plays matches for every coordinator on a broker.
pub struct Worker<'a> {
    /// What messages and replays call it.
    pub name: String,
    /// The games that it has.
    pub games: &'a [&'a dyn AnyGame],
    /// Makes a game of the source that a job carries.
    pub load_game: fn(GameSource) -> Result<&'static dyn AnyGame>,
    /// Where bots run.
    pub sandbox: &'a Sandbox,
    /// Where they are built.
    pub workshop: &'a Workshop<'a>,
    /// Whether the workshop has a virtual environment.
    pub has_venv: bool,
    /// The matches that it plays at once.
    pub places: u16,
    /// Takes its log.
    pub tell: Tell,
}

/// How a worker stands with the broker and the coordinators.
struct Presence {
    broker: Broker,
    hello: Hello,
    /// Whether its queue answers. If not it keeps silent, so that no job waits for it.
    has_queue: AtomicBool,
    /// Why a coordinator has refused it.
    dismissal: OnceLock<String>,
}

impl Worker<'_> {
    /// Plays until `stop` is raised or a coordinator refuses it, and then finishes the matches in hand.
    pub fn work(&self, access: &Access, stop: &AtomicBool) -> Result<()> {
        let (background, tell) = (Background::start()?, self.tell);
        let broker = background.block_on(Broker::connect(access, tell))?;
        let languages = self.languages()?;
        let hello = Hello {
            id: new_id()?,
            name: self.name.clone(),
            speed: speed::measure(),
            places: self.places,
            abilities: Abilities::of_worker(self.games, &languages, self.sandbox.confines(), self.has_venv),
        };
        let queue = background.block_on(broker.queue(&hello.abilities.queue())).map_err(|error| {
            anyhow!("cannot join a work queue ({error}): that needs nats-server 2.9 or later, and leave to make consumers")
        })?;
        let presence =
            Arc::new(Presence { broker, hello, has_queue: true.into(), dismissal: OnceLock::new() });
        let greeting = background.block_on(async {
            let client = &presence.broker.client;
            let inbox = Subject::from(client.new_inbox());
            let (calls, replies) =
                (client.subscribe(wire::ROLL_CALL).await?, client.subscribe(inbox.clone()).await?);
            anyhow::Ok(tokio::spawn(presence.clone().greet(calls, inbox, replies)))
        })?;

        let Hello { name, speed, places, .. } = &presence.hello;
        let languages: Vec<&str> =
            languages.iter().map(|language| language.name()).chain(["stock bots"]).collect();
        tell(&format!(
            "Worker {name} is ready: {places} at a time, speed {speed}, for {}.",
            languages.join(", ")
        ));
        let shift = Shift::new(self, &presence, &background);
        let is_over = || stop.load(Relaxed) || presence.dismissal.get().is_some();
        thread::scope(|scope| {
            for _ in 0..self.places {
                scope.spawn(|| shift.work(queue.clone(), is_over));
            }
            while !is_over() {
                thread::sleep(PULSE / 10);
            }
            tell("Stopping, once the matches in hand are over.");
        });

        greeting.abort();
        background.block_on(async {
            let _ = greeting.await;
            let goodbye = Hello { places: 0, ..presence.hello.clone() };
            presence.broker.send(wire::HELLO, None, wire::encode(&goodbye, &[])).await;
            presence.broker.flush().await;
        });
        if let Some(why) = presence.dismissal.get() {
            bail!("this worker is refused, as it {why}: use a faster machine, or a broker of its own");
        }
        Ok(())
    }

    fn languages(&self) -> Result<Vec<Language>> {
        let mut languages = Vec::new();
        for language in Language::ALL {
            match self.workshop.check(language) {
                Ok(_) => languages.push(language),
                Err(Unfit::Host(why)) => bail!(why),
                Err(why) => {
                    (self.tell)(&format!("warning: this worker takes no {} bots: {why}", language.name()))
                }
            }
        }
        Ok(languages)
    }
}

impl Presence {
    /// Says hello at every pulse and every roll call.
    async fn greet(self: Arc<Self>, calls: Subscriber, inbox: Subject, replies: Subscriber) {
        let (hello, mut heard) = (wire::encode(&self.hello, &[]), pin!(stream::select(calls, replies)));
        loop {
            if self.broker.is_connected() && self.has_queue.load(Relaxed) {
                self.broker.send(wire::HELLO, Some(inbox.clone()), hello.clone()).await;
            }
            let next = Instant::now() + PULSE;
            while let Ok(message) = timeout_at(next, heard.next()).await {
                let Some(message) = message else { return };
                if message.subject != inbox {
                    break;
                }
                if let Ok((Dismissal { why }, _)) = wire::decode(&message.payload) {
                    self.dismissal.get_or_init(|| shorten(&why, 500).into_owned());
                }
            }
        }
    }
}
