//! The bots that are in the object store for a coordinator's open jobs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use tiltyard_referee::Parcel;

use crate::lock;
use crate::shelf::Shelf;

/// By hash. Each loan holds a reference, and the inner lock lets one of them upload at a time.
#[derive(Default)]
pub struct Loans(Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>);

/// One job's use of a parcel.
pub struct Loan<'a> {
    pub parcel: &'a Parcel,
    turn: Arc<tokio::sync::Mutex<()>>,
}

impl Loans {
    pub fn begin<'a>(&self, parcel: &'a Parcel) -> Loan<'a> {
        Loan { parcel, turn: lock(&self.0).entry(parcel.hash.clone()).or_default().clone() }
    }

    /// Whether that was the parcel's last.
    pub fn end(&self, Loan { parcel, turn }: Loan) -> bool {
        let mut loans = lock(&self.0);
        drop(turn);
        let is_last = loans.get(&parcel.hash).is_some_and(|rest| Arc::strong_count(rest) == 1);
        is_last && loans.remove(&parcel.hash).is_some()
    }
}

impl Loan<'_> {
    /// Sees to it that the parcel is on the shelf.
    pub async fn provide(&self, shelf: &Shelf) -> Result<()> {
        let _turn = self.turn.lock().await;
        if !shelf.has(&self.parcel.hash).await {
            shelf.put(&self.parcel.read()?).await?;
        }
        Ok(())
    }
}
