//! Ways in which a rival may move, and which of them has foretold this one best.

use super::gun::{Gun, Shot};
use crate::Spec;
use crate::ship::in_world;

/// How many acts ahead a rival that dodges is taken to look.
const SIGHT: usize = 25;
/// How much an error still counts an act later.
const MEMORY: f32 = 0.995;

/// A ship's place, and the step that brought it there.
#[derive(Clone, Copy)]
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

/// Where a rival wants to go.
#[derive(Clone, Copy)]
enum Urge {
    /// To the champion.
    Pursue,
    /// To where the champion will be when a shot lands, if it keeps its speed.
    Lead,
    /// On at the same speed, and back from an edge.
    Sweep,
    /// Nowhere, on the whole.
    Stay,
}

#[derive(Clone, Copy)]
pub struct Habit {
    urge: Urge,
    /// Whether it steps out of the way of bullets.
    pub dodges: bool,
}

/// Ties go to the earlier. A pursuer is assumed to dodge, since it costs health to lure one into a
/// shot, and it will soon meet a bullet anyway. Any other rival has to be aimed at to find out.
const HABITS: [Habit; 8] = [
    Habit { urge: Urge::Pursue, dodges: true },
    Habit { urge: Urge::Pursue, dodges: false },
    Habit { urge: Urge::Lead, dodges: false },
    Habit { urge: Urge::Lead, dodges: true },
    Habit { urge: Urge::Sweep, dodges: false },
    Habit { urge: Urge::Sweep, dodges: true },
    Habit { urge: Urge::Stay, dodges: false },
    Habit { urge: Urge::Stay, dodges: true },
];

impl Habit {
    /// Where the rival goes in the act that follows `acts` more, under fire from shots that have
    /// not passed it by then.
    #[inline]
    pub fn next(self, gun: &Gun, [own, rival]: [Motion; 2], shots: &[Shot], acts: usize) -> Motion {
        let wish = gun.spec.step(match self.urge {
            Urge::Pursue => own.x - rival.x,
            Urge::Lead => own.x + own.dx * gun.flight.start as i32 - rival.x,
            Urge::Sweep if in_world(rival.x + rival.dx) != rival.x + rival.dx => -rival.dx,
            Urge::Sweep => rival.dx,
            Urge::Stay => 0,
        });
        rival.after(if self.dodges { dodge(&gun.spec, rival.x, wish, shots, acts) } else { wish })
    }
}

/// The step that it wished for, unless full left or full right is safer. Sooner hits count for more.
#[inline]
fn dodge(spec: &Spec, x: i32, wish: i32, shots: &[Shot], now: usize) -> i32 {
    let danger = |dx: i32| {
        let x_at =
            |act: usize| in_world(x + if dx.abs() == spec.max_step { dx * (act - now) as i32 } else { dx });
        let mut danger = 0;
        for shot in shots.iter().take_while(|shot| shot.level.start <= now + SIGHT) {
            let (first, last) = (shot.level.start.max(now + 1), (shot.level.end - 1).min(now + SIGHT));
            let [a, b] = [first, last].map(|act| x_at(act) - shot.x);
            let is_hit = (a.min(b) <= spec.hit_x) & (a.max(b) >= -spec.hit_x);
            danger += usize::from(is_hit) * (now + SIGHT + 1 - first);
        }
        danger
    };
    let ahead = danger(wish);
    if ahead == 0 {
        return wish;
    }
    let [left, right] = [-spec.max_step, spec.max_step].map(danger);
    let (least, away) = if left <= right { (left, -spec.max_step) } else { (right, spec.max_step) };
    if ahead <= least { wish } else { away }
}

/// All that a forecast starts from.
#[derive(Clone, Copy)]
pub struct Reading {
    pub habit: Habit,
    /// The champion, then its rival.
    pub ships: [Motion; 2],
}

#[derive(Default)]
pub struct Reader {
    /// Where both ships were in the last act, and where each habit then expected the rival next.
    last: Option<([i32; 2], [i32; HABITS.len()])>,
    /// Each habit's squared errors, with recent ones counting most.
    errors: [f32; HABITS.len()],
}

impl Reader {
    /// Call it once an act.
    pub fn read(&mut self, own: &Gun, rival: &Gun) -> Reading {
        let xs = [own.ship.x, rival.ship.x];
        let (before, expected) = self.last.unwrap_or((xs, [rival.ship.x; HABITS.len()]));
        for (error, expected) in self.errors.iter_mut().zip(expected) {
            *error = *error * MEMORY + (expected - rival.ship.x).pow(2) as f32;
        }
        let ships = [0, 1].map(|ship| Motion { x: xs[ship], dx: xs[ship] - before[ship] });
        self.last = Some((xs, HABITS.map(|habit| habit.next(rival, ships, &own.in_air, 0).x)));
        let best = (0..HABITS.len()).min_by(|&a, &b| self.errors[a].total_cmp(&self.errors[b]));
        Reading { habit: HABITS[best.unwrap_or(0)], ships }
    }
}
