//! Bouts that students ask for. They count for nothing, so those that wait are not kept over a restart.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;

use tiltyard_core::Seed;

use super::bouts::{self, Player};
use crate::app::App;
use crate::error::{Error, Result};
use crate::lock;
use crate::records::AccountId;

#[derive(Default)]
pub struct Challenges {
    waiting: Mutex<VecDeque<(AccountId, [Player; 2])>>,
    /// Those whose challenge is waiting or being played.
    challengers: Mutex<HashSet<AccountId>>,
}

impl Challenges {
    pub fn add(&self, challenger: AccountId, players: [Player; 2]) -> Result<()> {
        if !players[0].can_meet(&players[1]) {
            return Err(Error::bad_input("Both bots play only the same role: choose another rival."));
        }
        if !lock(&self.challengers).insert(challenger) {
            return Err(Error::too_many("Your last challenge is still being played: wait for it."));
        }
        lock(&self.waiting).push_back((challenger, players));
        Ok(())
    }

    pub fn is_pending(&self, challenger: AccountId) -> bool {
        lock(&self.challengers).contains(&challenger)
    }

    pub fn play_next(&self, app: &App) -> Result<bool> {
        let Some((challenger, players)) = lock(&self.waiting).pop_front() else { return Ok(false) };
        let play = || {
            let matches = bouts::play(app, players.each_ref(), Seed::secret()?, 0)?;
            app.records.write(|book| book.add_matches(&matches, None, Some(challenger)))
        };
        let played = play();
        lock(&self.challengers).remove(&challenger);
        played.map(|()| true)
    }
}
