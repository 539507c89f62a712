//! Alpha-beta search for two players who take turns and see everything.
//!
//! A game describes itself as a [`Duel`]. [`Search`] deepens a ply at a time until a count of
//! positions runs out, so the same calls always give the same answers. Every value is for the side
//! to move, and one side's gain is the other's loss.

mod memory;

use memory::{Entry, Memory};

/// The value of having won. A win that is `n` plies away is worth `WIN - n`.
pub const WIN: i32 = 30_000;
/// Values beyond this, either way, are wins and losses. Estimates stay below it.
pub const PROVEN: i32 = WIN - 1000;

const MOST_DEPTH: i32 = 60;
/// Forced moves cost no depth, so a line can be longer than the search is deep.
const MOST_PLIES: i32 = 200;

/// What a search needs to know of a game.
pub trait Duel {
    /// A position, with the side to move.
    type Position: Copy;
    /// A move.
    type Move: Copy;

    /// How many [`slot`](Self::slot)s there are: fewer than 65,535.
    const SLOTS: usize;
    /// How much one more ply is likely to change a value, at most. Less prunes harder.
    const SWING: i32;
    /// A lead that needs little more thought: it gets an eighth of the effort.
    const DECISIVE: i32;

    /// Appends the legal moves, of which there is one at least unless the value is [`known`](Self::known).
    fn moves(&self, position: &Self::Position, out: &mut Vec<Self::Move>);
    /// The position after a move.
    fn after(&self, position: &Self::Position, choice: Self::Move) -> Self::Position;
    /// The value, if it needs no search: the game is over, or a table has it.
    fn known(&self, position: &Self::Position) -> Option<i32>;
    /// A guess at the value.
    fn estimate(&self, position: &Self::Position) -> i32;
    /// Whether a guess can be trusted.
    fn tension(&self, position: &Self::Position) -> Tension;
    /// How many pieces a move takes.
    fn haul(&self, choice: Self::Move) -> u32;
    /// A number that a move shares with its likes in other positions.
    fn slot(&self, position: &Self::Position, choice: Self::Move) -> usize;
    /// A hash of the position.
    fn key(&self, position: &Self::Position) -> u64;
    /// How many plies have passed since a move that cannot be undone.
    fn reversible_plies(&self, position: &Self::Position) -> usize;
}

/// What is about to be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tension {
    /// Nothing.
    Calm,
    /// The mover cannot capture, but the rival threatens to.
    Threatened,
    /// The mover can capture, or do something else.
    MayCapture,
    /// The mover can only capture.
    MustCapture,
}

/// A searcher, with what it has learned from earlier searches of the same match.
pub struct Search<D: Duel> {
    duel: D,
    memory: Memory,
    /// For each slot, how well its moves have done lately.
    merit: Vec<i32>,
    /// The keys of the match's positions, then of the line being searched. A repeat counts as a draw.
    line: Vec<u64>,
    /// The moves of every position on the line, one list after another.
    moves: Vec<D::Move>,
    nodes: u64,
    nodes_left: u64,
}

impl<D: Duel> Search<D> {
    /// A searcher that looks at no more than `nodes` positions for each answer.
    pub fn new(duel: D, nodes: u64) -> Self {
        let (memory, merit) = (Memory::for_nodes(nodes), vec![0; D::SLOTS]);
        Self { duel, memory, merit, line: Vec::new(), moves: Vec::new(), nodes, nodes_left: 0 }
    }

    /// Notes a position that the match has been through. Give each one, in order, once it is past.
    pub fn passed(&mut self, position: &D::Position) {
        self.line.push(self.duel.key(position));
    }

    /// Forgets the positions that were [`passed`](Self::passed).
    pub fn forget_past(&mut self) {
        self.line.clear();
    }

    /// Brings the best of the moves to the front, and returns its value. Ties go to the earlier move.
    pub fn choose(&mut self, root: &D::Position, moves: &mut [D::Move]) -> i32 {
        self.begin(root);
        let mut value = 0;
        'deepening: for depth in 1..=MOST_DEPTH {
            let mut alpha = -WIN;
            for index in 0..moves.len() {
                let next = self.duel.after(root, moves[index]);
                let Some(found) = self.scout(&next, index == 0, 0, depth - 1, 1, [alpha, WIN]) else {
                    break 'deepening;
                };
                if found > alpha {
                    (alpha, value) = (found, found);
                    moves[..=index].rotate_right(1);
                }
            }
            let has_thought = self.nodes - self.nodes_left >= self.nodes / 8;
            if WIN - value.abs() <= depth || (value >= D::DECISIVE && has_thought) {
                break;
            }
        }
        self.line.pop();
        value
    }

    /// The value of each move, all searched to one depth. That costs more than finding the best.
    pub fn values(&mut self, root: &D::Position, moves: &[D::Move]) -> Vec<i32> {
        self.begin(root);
        let nexts: Vec<_> = moves.iter().map(|&choice| self.duel.after(root, choice)).collect();
        let glance = |next| self.duel.known(next).map_or_else(|| self.duel.estimate(next), |v| later(v, 1));
        let mut values = nexts.iter().map(|next| -glance(next)).collect();
        for depth in 0..MOST_DEPTH {
            let deeper = nexts.iter().map(|next| Some(-self.value(next, depth, 1, [-WIN, WIN])?));
            let Some(deeper) = deeper.collect() else { break };
            values = deeper;
        }
        self.line.pop();
        values
    }

    fn begin(&mut self, root: &D::Position) {
        self.nodes_left = self.nodes;
        self.passed(root);
    }

    /// The value of a move that leads to `next`. The first move is probably the best, so the others
    /// need only be shown to be no better, which is cheap; the late ones at a `reduction` in depth.
    #[inline]
    fn scout(
        &mut self,
        next: &D::Position,
        is_first: bool,
        reduction: i32,
        depth: i32,
        ply: i32,
        [alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        if !is_first {
            let narrow = [-alpha - 1, -alpha];
            let mut value = -self.value(next, depth - reduction, ply, narrow)?;
            if value > alpha && reduction > 0 {
                value = -self.value(next, depth, ply, narrow)?;
            }
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.value(next, depth, ply, [-beta, -alpha])?)
    }

    /// Negamax: the value if it lies inside the window, or else a bound on it that lies outside.
    /// `None` when the nodes have run out.
    fn value(&mut self, position: &D::Position, depth: i32, ply: i32, window: [i32; 2]) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if let Some(value) = self.duel.known(position) {
            return Some(later(value, ply));
        }
        let key = self.duel.key(position);
        let mut recent = self.line.iter().rev().take(self.duel.reversible_plies(position));
        if recent.any(|&earlier| earlier == key) {
            return Some(0);
        }
        let tension = self.duel.tension(position);
        // Past its depth the search goes on while pieces hang, but it answers only one threat.
        let is_settled = match tension {
            Tension::Calm => depth <= 0,
            Tension::Threatened => depth < 0,
            Tension::MayCapture | Tension::MustCapture => false,
        };
        if is_settled || ply >= MOST_PLIES {
            return Some(self.duel.estimate(position));
        }

        let [alpha, beta] = window;
        let is_scouting = beta - alpha == 1;
        let entry = self.memory.recall(key);
        if let Some(value) = entry.filter(|_| is_scouting).and_then(|entry| entry.settles(depth, ply, beta)) {
            return Some(value);
        }
        if is_scouting && depth > 0 && beta.abs() < PROVEN {
            // A lead that the remaining plies are unlikely to undo is taken on trust.
            let margin = D::SWING * depth;
            if depth >= 3 {
                let bar = beta + margin;
                let value = self.value(position, depth * 2 / 5, ply, [bar - 1, bar])?;
                if value >= bar {
                    return Some(if value < PROVEN { value - margin } else { value });
                }
            } else if tension == Tension::Calm && self.duel.estimate(position) >= beta + 2 * margin {
                return Some(beta);
            }
        }

        let first = self.moves.len();
        self.duel.moves(position, &mut self.moves);
        self.line.push(key);
        let found = self.best(position, tension, first, entry.map(Entry::slot), (depth, ply), window);
        self.line.pop();
        self.moves.truncate(first);
        let (value, slot) = found?;
        self.memory.keep(key, Entry::new(slot, depth, ply, value, window));
        Some(value)
    }

    /// The value and slot of the best of the moves from `first` on. `hint` was the best last time.
    #[inline]
    fn best(
        &mut self,
        position: &D::Position,
        tension: Tension,
        first: usize,
        hint: Option<usize>,
        (depth, ply): (i32, i32),
        [alpha, beta]: [i32; 2],
    ) -> Option<(i32, usize)> {
        let count = self.moves.len() - first;
        let only_captures = depth <= 0 && tension == Tension::MayCapture;
        let mut best = if only_captures { self.duel.estimate(position) } else { -WIN };
        let mut best_slot = hint.unwrap_or(D::SLOTS);
        let depth_below = if count == 1 && depth > 0 { depth } else { depth - 1 };
        for tried in 0..count {
            if best >= beta {
                break;
            }
            let choice = self.bring_forward(position, first + tried, hint);
            let is_quiet = self.duel.haul(choice) == 0;
            if only_captures && is_quiet {
                continue;
            }
            let is_late = is_quiet && depth >= 2 && tried >= if beta - alpha == 1 { 2 } else { 3 };
            let reduction = i32::from(is_late) + i32::from(is_late && tried >= 4 && depth >= 5);
            let (next, window) = (self.duel.after(position, choice), [alpha.max(best), beta]);
            let value = self.scout(&next, tried == 0, reduction, depth_below, ply + 1, window)?;
            if value > best {
                best = value;
                if value > alpha {
                    best_slot = self.duel.slot(position, choice);
                }
                if value >= beta && count > 1 {
                    self.reward(position, first, first + tried);
                }
            }
        }
        Some((best, best_slot))
    }

    /// Puts at `place` the most promising move from there on. One is often enough, so there is no sort.
    #[inline]
    fn bring_forward(&mut self, position: &D::Position, place: usize, hint: Option<usize>) -> D::Move {
        let (mut best, mut most) = (place, i32::MIN);
        for index in place..self.moves.len() {
            let slot = self.duel.slot(position, self.moves[index]);
            let haul = self.duel.haul(self.moves[index]) as i32;
            let promise = if Some(slot) == hint { i32::MAX } else { (haul << 16) + self.merit[slot] };
            if promise > most {
                (best, most) = (index, promise);
            }
        }
        self.moves.swap(place, best);
        self.moves[place]
    }

    /// The history heuristic: raises the merit of the move that refuted, and lowers that of those before.
    fn reward(&mut self, position: &D::Position, first: usize, refuter: usize) {
        for index in first..=refuter {
            let merit = &mut self.merit[self.duel.slot(position, self.moves[index])];
            let goal = if index == refuter { 1 << 14 } else { -1 << 14 };
            *merit += (goal - *merit) / 32;
        }
    }
}

/// A value as it looks from this many plies before: a win or loss is that much further off.
#[inline]
fn later(value: i32, plies: i32) -> i32 {
    if value.abs() > PROVEN { value - value.signum() * plies } else { value }
}
