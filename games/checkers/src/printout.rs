//! The course's printout of a game.

use serde::{Deserialize, Serialize};
use tiltyard_core::Outcome;

use crate::ending::Verdict;
use crate::view::Board;
use crate::{Position, Route};

const RULE: &str = "   |---|---|---|---|---|---|---|---|\n";
const FOOTER: &str = "     0   1   2   3   4   5   6   7\n";

/// What the two seats have played, which leaves out a ballot.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub turns: u32,
    steps: u32,
    hops: u32,
}

impl Tally {
    /// Saturates, since a snapshot may hold any numbers.
    #[inline]
    pub fn add(&mut self, route: Route) {
        self.turns = self.turns.saturating_add(1);
        if route.is_capture() {
            self.hops = self.hops.saturating_add(route.legs());
        } else {
            self.steps = self.steps.saturating_add(1);
        }
    }
}

pub fn board(position: &Position, tally: &Tally) -> String {
    let mut text = format!("\n  Step {}\n{RULE}", u64::from(tally.turns) + 1);
    for (row, symbols) in Board(*position).rows().into_iter().enumerate() {
        text += &format!("{row:2} |");
        text.extend(symbols.into_iter().flat_map(|symbol| [' ', symbol.into(), ' ', '|']));
        text.extend(["\n", RULE]);
    }
    text + FOOTER
}

pub fn epilogue(outcome: &Outcome, tally: &Tally) -> String {
    let result = match Verdict::of(outcome) {
        Verdict::BlueWon => "Blue wins",
        Verdict::GoldWon => "Gold wins",
        Verdict::Drawn => "The game is drawn",
        Verdict::BothLost => "Nobody wins",
    };
    let reason = outcome.reason.replace("blue", "Blue").replace("gold", "Gold");
    format!("{result}: {reason}.\nTotal steps: {}, total jumps: {}\n", tally.steps, tally.hops)
}
