//! The four kinds of behaviour, as parts that combine.
//!
//! An actor lists its [`Choices`], narrows them as often as it likes, and takes one:
//!
//! | Kind | Parts |
//! |---|---|
//! | Deterministic | [`first`](Choices::first), and a [`Timer`] for a rhythm |
//! | Greedy | [`best`](Choices::best), then either way to break ties |
//! | Random | [`any`](Choices::any) |
//! | Constrained random | [`prefer`](Choices::prefer) or a [`Timer`] for the limits, then `any` |
//!
//! ```
//! use tiltyard_ai::behaviour::Choices;
//! use tiltyard_core::{Rng, Seed};
//!
//! let (x, target) = (0_i32, 7);
//! let rng = &mut Rng::new(Seed::from(1));
//! let steps = Choices::of([-1, 0, 1]);
//!
//! let deterministic = steps.first();
//! let greedy = steps.best(|step| (x + step - target).abs()).first();
//! let random = steps.any(rng);
//! let constrained = steps.prefer(|step| x + step >= 0).any(rng);
//!
//! assert_eq!((deterministic, greedy), (-1, 1));
//! assert!(random.abs() <= 1 && constrained >= 0);
//! ```

use tiltyard_core::Rng;

/// What an actor might still do, in order of preference. There is always at least one choice.
#[derive(Clone, Copy, Debug)]
pub struct Choices<T, const N: usize> {
    /// The first `count` are still in the running.
    items: [T; N],
    count: usize,
}

impl<T: Copy, const N: usize> Choices<T, N> {
    /// Everything that the actor could do.
    pub fn of(items: [T; N]) -> Self {
        const { assert!(N > 0, "an actor needs something to choose") };
        Self { items, count: N }
    }

    /// A constraint: keeps the choices that meet it, or all of them if none does.
    pub fn prefer(self, mut meets: impl FnMut(T) -> bool) -> Self {
        self.best(|item| !meets(item))
    }

    /// Greed: keeps the choices that cost least.
    pub fn best<C: Ord>(self, mut cost: impl FnMut(T) -> C) -> Self {
        let mut kept = Self { count: 1, ..self };
        let mut least = cost(self.first());
        for &item in &self.items[1..self.count] {
            let cost = cost(item);
            if cost <= least {
                kept.count = if cost < least { 1 } else { kept.count + 1 };
                kept.items[kept.count - 1] = item;
                least = cost;
            }
        }
        kept
    }

    /// Determinism: takes the first choice.
    pub fn first(self) -> T {
        self.items[0]
    }

    /// Chance: takes any choice, each as likely as the next.
    pub fn any(self, rng: &mut Rng) -> T {
        *rng.pick(&self.items[..self.count])
    }
}

/// Counts acts, so that an actor can keep a rhythm or hold a decision for a while.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    wait: u32,
    passed: u32,
}

impl Timer {
    /// A timer that is due once this many acts have passed.
    pub fn new(wait: u32) -> Self {
        Self { wait, passed: 0 }
    }

    /// Counts one act.
    pub fn tick(&mut self) {
        self.passed += 1;
    }

    /// Whether the wait is over. It stays so until [`restart`](Self::restart).
    pub fn is_due(self) -> bool {
        self.passed >= self.wait
    }

    /// Begins the wait again.
    pub fn restart(&mut self) {
        self.passed = 0;
    }
}
