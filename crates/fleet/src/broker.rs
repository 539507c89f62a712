//! A connection to the broker, and the work queues there.

use std::ops::Deref;
use std::time::Duration;

use anyhow::{Result, anyhow};
use async_nats::connection::State;
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::stream::{self, RawMessageErrorKind, RetentionPolicy, Stream};
use async_nats::jetstream::{self, Context};
use async_nats::{Client, Subject};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::time::timeout;

use crate::shelf::Shelf;
use crate::wire::{self, SILENCE};
use crate::{Access, Tell};

const STREAM: &str = "TILTYARD_JOBS";
/// The broker itself clears away what a killed process left so long ago.
pub const KEPT_FOR: Duration = Duration::from_secs(3600);

/// The thread that keeps a connection alive while others block on it.
pub struct Background {
    handle: Handle,
    runtime: Option<Runtime>,
}

impl Background {
    pub fn start() -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

impl Deref for Background {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        &self.handle
    }
}

impl Drop for Background {
    /// A runtime's own drop panics inside another runtime, such as a web server's.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

pub struct Broker {
    pub client: Client,
    pub shelf: Shelf,
    jetstream: Context,
    stream: Stream,
}

impl Broker {
    /// Connects, and makes the stream and the object store unless they are there.
    pub async fn connect(access: &Access, tell: Tell) -> Result<Self> {
        let client = access.connect(tell).await?;
        let jetstream = jetstream::new(client.clone());
        let furnish = async { anyhow::Ok((make_stream(&jetstream).await?, Shelf::open(&jetstream).await?)) };
        let (stream, shelf) = furnish.await.map_err(|error| {
            let url = &access.url;
            anyhow!("cannot use JetStream at {url} ({error}): start nats-server with --jetstream, and let this user use it")
        })?;
        Ok(Self { client, shelf, jetstream, stream })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Puts a job in a queue, and returns its place in the stream.
    pub async fn post(&self, queue: &str, job: &[u8]) -> Result<u64> {
        let post =
            async || anyhow::Ok(self.jetstream.publish(wire::jobs(queue), job.to_vec().into()).await?.await?);
        if let Ok(receipt) = post().await {
            return Ok(receipt.sequence);
        }
        // The broker may have come back without its data.
        make_stream(&self.jetstream).await?;
        Ok(post().await?.sequence)
    }

    /// Whether that job is still at that place.
    pub async fn holds(&self, place: u64, job: &[u8]) -> Result<bool> {
        match self.stream.get_raw_message(place).await {
            Ok(message) => Ok(message.payload == job),
            Err(error) if error.kind() == RawMessageErrorKind::Other => Err(error.into()),
            Err(_) => Ok(false),
        }
    }

    /// Takes a job back. Should that fail, the worker that claims it is told to drop it.
    pub async fn withdraw(&self, place: u64, job: &[u8]) {
        if self.is_connected() && self.holds(place, job).await.unwrap_or(false) {
            let _ = self.stream.delete_message(place).await;
        }
    }

    /// Takes a job that a worker has done with out of its queue.
    pub async fn acknowledge(&self, receipt: Option<String>) {
        if let Some(subject) = receipt.filter(|subject| subject.starts_with("$JS.ACK.")) {
            self.send(subject, None, b"+ACK".to_vec()).await;
        }
    }

    /// The end of a queue that workers take from.
    pub async fn queue(&self, name: &str) -> Result<PullConsumer> {
        let config = pull::Config {
            durable_name: Some(name.to_owned()),
            filter_subject: wire::jobs(name),
            ack_wait: SILENCE,
            max_ack_pending: -1,
            // Every idle place of every worker has a request waiting.
            max_waiting: 1 << 16,
            inactive_threshold: KEPT_FOR,
            ..Default::default()
        };
        Ok(make_stream(&self.jetstream).await?.get_or_create_consumer(name, config).await?)
    }

    /// Sends a message whose loss does no lasting harm.
    pub async fn send(&self, subject: impl Into<Subject>, reply: Option<Subject>, bytes: Vec<u8>) {
        let (subject, bytes): (Subject, _) = (subject.into(), bytes.into());
        // While the broker is away the client keeps what it is given, and blocks once that is much.
        let _ = match reply {
            Some(reply) => timeout(SILENCE, self.client.publish_with_reply(subject, reply, bytes)).await,
            None => timeout(SILENCE, self.client.publish(subject, bytes)).await,
        };
    }

    /// Waits for what has been sent to leave this process.
    pub async fn flush(&self) {
        if self.is_connected() {
            let _ = timeout(SILENCE, self.client.flush()).await;
        }
    }
}

async fn make_stream(jetstream: &Context) -> Result<Stream> {
    let config = stream::Config {
        name: STREAM.to_owned(),
        subjects: vec![wire::jobs("*")],
        retention: RetentionPolicy::WorkQueue,
        max_age: KEPT_FOR,
        ..Default::default()
    };
    Ok(jetstream.get_or_create_stream(config).await?)
}
