//! A state as a flat array of floats, which the course's Java API copies and reads in place.

use std::cell::RefCell;

use tiltyard_core::Seat;

use crate::bomb::{Bomb, MOST_FLYING};
use crate::team::{PACKED_TEAM, Team};
use crate::{Command, State, TEAM, Terrain, Verb};

const FLYING: usize = 2;
const PENDING: usize = 3;
const TEAMS: usize = 4;
const BOMBS: usize = TEAMS + 2 * PACKED_TEAM;
const SIZE: usize = BOMBS + 6 * (MOST_FLYING + 2 * TEAM);

thread_local! {
    /// Kept for the room in its lists.
    static UNPACKED: RefCell<State> = RefCell::new(State::start());
}

/// The two flags, the numbers of flying and of pending bombs, the two teams, and those bombs.
/// It leaves out the step, which its holder counts, and the blasts, which are only for show.
pub struct Packed<'a>(pub &'a mut [f32; SIZE]);

impl Packed<'_> {
    /// The length of the array.
    pub const SIZE: usize = SIZE;

    /// Fills the array from a state.
    pub fn set(&mut self, state: &State) {
        self.0[..FLYING].copy_from_slice(&state.flags);
        *self.teams() = state.teams.map(Team::packed);
        let slots = self.0[BOMBS..].as_chunks_mut().0.iter_mut();
        slots.zip(state.flying.iter().chain(&state.pending)).for_each(|(slot, &bomb)| *slot = bomb.into());
        (self.0[FLYING], self.0[PENDING]) = (state.flying.len() as f32, state.pending.len() as f32);
    }

    /// Gives one of a seat's commands. False if that changed nothing.
    pub fn command(&mut self, seat: Seat, command: Command) -> bool {
        let mut team = Team::unpacked(&self.teams()[seat]);
        let before = team.destinations;
        match command.verb() {
            // Most commands are these, and they need not wait for the rest to be unpacked.
            Verb::Move => {
                team.send(command.sprite(), command.aim());
                self.teams()[seat] = team.packed();
                team.destinations != before
            }
            Verb::Throw if team.wind_up(command.sprite()) => {
                self.change(|state| state.command(seat, command));
                true
            }
            Verb::Throw => false,
        }
    }

    /// Runs a tick.
    pub fn tick(&mut self, terrain: &Terrain) {
        self.change(|state| state.tick(terrain));
    }

    fn change(&mut self, change: impl FnOnce(&mut State)) {
        UNPACKED.with_borrow_mut(|state| {
            state.flags.copy_from_slice(&self.0[..FLYING]);
            state.teams = self.teams().each_ref().map(Team::unpacked);
            let mut bombs = self.0[BOMBS..].as_chunks().0.iter().map(|&slot| Bomb::from(slot));
            for (list, count) in [(&mut state.flying, FLYING), (&mut state.pending, PENDING)] {
                list.clear();
                list.extend(bombs.by_ref().take(self.0[count] as usize));
            }
            state.blasts.clear();
            change(state);
            self.set(state);
        });
    }

    fn teams(&mut self) -> &mut [[f32; PACKED_TEAM]; 2] {
        self.0[TEAMS..].as_chunks_mut().0.first_chunk_mut().expect("the array has room for both")
    }
}
