//! Ways in which a rival may move, and which of them has foretold this one best.

use super::K;
use super::outlook::Gun;
use crate::ship::in_world;

/// A ship's place, and the step that brought it there.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub x: i32,
    dx: i32,
}

impl Motion {
    #[inline]
    pub fn after(self, dx: i32) -> Self {
        let x = in_world(self.x + dx);
        Self { x, dx: x - self.x }
    }
}

#[derive(Clone, Copy)]
pub enum Habit {
    /// Heads for the champion.
    Pursues,
    /// Heads for where the champion will be when a shot lands, if it keeps its speed.
    Leads,
    /// Keeps its speed, and turns at the edges.
    Sweeps,
    /// Goes nowhere, on the whole.
    Stays,
}

impl Habit {
    const ALL: [Self; 4] = [Self::Pursues, Self::Leads, Self::Sweeps, Self::Stays];

    /// Where the rival is an act later.
    #[inline]
    pub fn next(self, gun: &Gun, rival: Motion, own: Motion) -> Motion {
        rival.after(gun.spec.step(match self {
            Self::Pursues => own.x - rival.x,
            Self::Leads => own.x + own.dx * gun.flight.start as i32 - rival.x,
            Self::Sweeps if in_world(rival.x + rival.dx) != rival.x + rival.dx => -rival.dx,
            Self::Sweeps => rival.dx,
            Self::Stays => 0,
        }))
    }
}

/// All that a forecast starts from.
#[derive(Clone, Copy)]
pub struct Reading {
    pub habit: Habit,
    pub own: Motion,
    pub rival: Motion,
}

#[derive(Default)]
pub struct Reader {
    /// The champion and its rival in each act so far.
    past: Vec<[Motion; 2]>,
    /// By how many pixels each habit has been wrong, with recent acts counting most.
    errors: [f32; Habit::ALL.len()],
}

impl Reader {
    /// Call it once an act.
    pub fn read(&mut self, own: &Gun, rival: &Gun) -> Reading {
        let xs = [own.ship.x, rival.ship.x];
        let now = [0, 1].map(|ship| Motion {
            x: xs[ship],
            dx: self.past.last().map_or(0, |last| xs[ship] - last[ship].x),
        });
        let recent = &self.past[self.past.len().saturating_sub(K[4] as usize)..];
        let start = recent.first().unwrap_or(&now)[1];
        for (habit, error) in Habit::ALL.into_iter().zip(&mut self.errors) {
            let foretold = recent.iter().fold(start, |at, then| habit.next(rival, at, then[0]));
            *error = *error * K[5] + (foretold.x - rival.ship.x).abs() as f32;
        }
        self.past.push(now);
        let best = Habit::ALL.into_iter().zip(self.errors).min_by(|a, b| a.1.total_cmp(&b.1));
        Reading { habit: best.map_or(Habit::Stays, |best| best.0), own: now[0], rival: now[1] }
    }
}
