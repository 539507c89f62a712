//! How many of the shots that should have hit really did. A rival that is hard to foretell is
//! worth less of a risk.

use std::collections::VecDeque;

#[derive(Default)]
pub struct Aim {
    /// For each aimed shot in flight, the act by which it will have landed.
    due: VecDeque<u32>,
    landed: u32,
}

impl Aim {
    pub fn expect_hit(&mut self, by_act: u32) {
        self.due.push_back(by_act);
    }

    /// The chance that an aimed shot hits, given all the damage done so far. It starts at 1.
    pub fn accuracy(&mut self, act: u32, damage: u32) -> f32 {
        while self.due.front().is_some_and(|&due| due <= act) {
            self.due.pop_front();
            self.landed += 1;
        }
        ((damage + 1) as f32 / (self.landed + 1) as f32).min(1.0)
    }
}
