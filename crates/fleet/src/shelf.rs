//! The broker's object store, which holds bots and large replays by their hashes while they are on their way.

use std::time::Duration;

use anyhow::{Result, ensure};
use async_nats::jetstream::Context;
use async_nats::jetstream::object_store::{Config, ObjectMetadata, ObjectStore};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use tiltyard_core::Replay;
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use crate::broker::KEPT_FOR;
use crate::wire::SILENCE;

const BUCKET: &str = "TILTYARD_FILES";
/// The store's own default, which a broker's limit on messages may be under.
const CHUNK: usize = 128 << 10;
/// More than any bot or replay.
const MOST_BYTES: u64 = 2 * Replay::MOST_BYTES as u64;

pub struct Shelf {
    jetstream: Context,
    store: ObjectStore,
}

/// How long so many bytes may take to reach or leave the broker: a second for each 250 KB.
pub fn time_for(bytes: u64) -> Duration {
    SILENCE + Duration::from_secs(bytes.min(MOST_BYTES) / 250_000)
}

impl Shelf {
    pub async fn open(jetstream: &Context) -> Result<Self> {
        let store = match jetstream.get_object_store(BUCKET).await {
            Ok(store) => store,
            Err(_) => {
                let config = Config { bucket: BUCKET.to_owned(), max_age: KEPT_FOR, ..Config::default() };
                jetstream.create_object_store(config).await?
            }
        };
        Ok(Self { jetstream: jetstream.clone(), store })
    }

    pub async fn has(&self, hash: &str) -> bool {
        self.store.info(hash).await.is_ok_and(|object| !object.deleted)
    }

    /// Returns the hash.
    pub async fn put(&self, bytes: &[u8]) -> Result<String> {
        let hash = blake3::hash(bytes).to_string();
        let chunk_size = Some(CHUNK.min(self.jetstream.client().max_payload()));
        let label = ObjectMetadata { name: hash.clone(), chunk_size, ..ObjectMetadata::default() };
        // The broker may have come back without its data.
        Self::open(&self.jetstream).await?.store.put(label, &mut &*bytes).await?;
        Ok(hash)
    }

    pub async fn get(&self, hash: &str) -> Result<Vec<u8>> {
        let (object, mut bytes) = (self.store.get(hash).await?, Vec::new());
        let time = time_for(object.info().size as u64);
        timeout(time, object.take(MOST_BYTES).read_to_end(&mut bytes)).await??;
        ensure!(blake3::hash(&bytes).to_hex().as_str() == hash, "it does not match its hash");
        Ok(bytes)
    }

    /// Should this fail, the object goes with age.
    pub async fn remove(&self, hash: &str) {
        // The store's own deletion would leave a marker behind.
        let purge = async {
            let chunks = format!("$O.{BUCKET}.C.{}", self.store.info(hash).await?.nuid);
            let stream = self.jetstream.get_stream_no_info(format!("OBJ_{BUCKET}")).await?;
            stream.purge().filter(format!("$O.{BUCKET}.M.{}", URL_SAFE.encode(hash))).await?;
            anyhow::Ok(stream.purge().filter(chunks).await?)
        };
        let _ = timeout(SILENCE, purge).await;
    }
}
