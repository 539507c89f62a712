//! The class server.
//!
//! - `records/` is its one SQLite file. Whatever is acknowledged is in there, so it may be killed at any moment.
//! - `work/` goes on by itself: checking uploads, the ladder, challenges and the final.
//! - `http/` takes requests in. Its table of [`routes`] says who may ask for what.
//! - `pages/` answers them.
//!
//! A [`Client`] hands in from the command line.

mod app;
mod archive;
mod backup;
mod client;
mod error;
mod http;
mod monitor;
mod pages;
mod records;
mod roll;
mod settings;
mod time;
mod token;
mod work;

pub use app::{Checked, Server, Setup};
pub use backup::back_up;
pub use client::Client;
pub use http::routes;
pub use pages::api::{Handed, Identity};
pub use records::State;
pub use settings::Settings;
pub use work::Finalists;

/// Takes a lock whatever became of its last holder: if a worker panics, the server stops anyway.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
