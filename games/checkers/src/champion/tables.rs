//! Endgame tables, worked out backwards from the ends of the game. Each is made when it is first
//! needed, and kept for the process. None depends on when, so the cache never changes a move.

use std::sync::OnceLock;

use super::material::{Material, groups, has_uncrowned_pawn};
use crate::moves::{DIAGONALS, union};
use crate::square::{BACK_ROWS, squares};
use crate::{Color, Position, Rules};

/// How a position ends for the side to move if both play perfectly, and no rule calls a draw first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It wins in this many plies, against the longest defence.
    Win(u8),
    /// It can hold out for this many plies.
    Loss(u8),
    /// Neither side can force a win.
    Draw,
}

/// For each numbered position, the plies to the end: odd if the mover wins, even if it loses.
type Table = Vec<u8>;
const DRAW: u8 = u8::MAX;

static TABLES: [[OnceLock<Table>; Material::IDS]; 2] = [const { [const { OnceLock::new() }; _] }; _];

/// The fate of a position with up to four pieces.
#[inline]
pub fn fate(rules: Rules, position: &Position) -> Option<Fate> {
    // The first test is all that most positions cost.
    let is_covered = (position.own | position.rival).count_ones() <= 4
        && position.rival != 0
        && !has_uncrowned_pawn(groups(position));
    is_covered.then(|| match plies(rules, position) {
        DRAW => Fate::Draw,
        plies if plies % 2 == 1 => Fate::Win(plies),
        plies => Fate::Loss(plies),
    })
}

fn plies(rules: Rules, position: &Position) -> u8 {
    if position.own == 0 {
        return 0;
    }
    let [a, b, c, d] = groups(position).map(|group| group.count_ones() as usize);
    // One table serves both colours: turn the board round if need be.
    let (material, position) = if (a, b) >= (c, d) {
        (Material([a, b, c, d]), *position)
    } else {
        (Material([c, d, a, b]), turned(position))
    };
    // A table asks only for those with fewer pieces or fewer pawns, so none waits for itself.
    let table = TABLES[rules as usize][material.id()].get_or_init(|| Solver::solve(rules, material));
    table[material.number(&position)]
}

fn turned(position: &Position) -> Position {
    let [own, rival, kings] = [position.own, position.rival, position.kings].map(u64::reverse_bits);
    Position { own, rival, kings, mover: position.mover.rival() }
}

/// Retrograde analysis. Positions are settled in order of their distance from the end: one with a
/// move to a loss is a win, and one whose every move leads to a win is a loss.
struct Solver {
    rules: Rules,
    material: Material,
    table: Table,
    doubts: Vec<Doubt>,
    /// For each distance, the positions that were found to have it.
    found: Vec<Vec<u32>>,
}

/// What stands between a position and its being lost.
#[derive(Clone, Copy, Default)]
struct Doubt {
    /// The moves that are not yet known to lose.
    hopes: u8,
    /// How long the best capture or crowning holds out.
    longest: u8,
}

impl Solver {
    fn solve(rules: Rules, material: Material) -> Table {
        let span = material.span() as usize;
        let (table, doubts) = (vec![DRAW; span], vec![Doubt::default(); span]);
        let mut solver = Self { rules, material, table, doubts, found: vec![Vec::new(); DRAW.into()] };
        for number in 0..material.span() {
            if let Some(position) = material.position(number) {
                solver.survey(number as usize, &position);
            }
        }
        for distance in 0..DRAW {
            for number in std::mem::take(&mut solver.found[usize::from(distance)]) {
                // A win by a capture or a crowning may since have been bettered.
                if solver.table[number as usize] == distance {
                    solver.step_back(&material.position(number).expect("it was surveyed"), distance);
                }
            }
        }
        solver.table
    }

    #[inline]
    fn settle(&mut self, number: usize, distance: u8) {
        self.table[number] = distance;
        self.found[usize::from(distance)].push(number as u32);
    }

    /// Counts a position's moves, and looks up those that lead to other tables.
    #[inline]
    fn survey(&mut self, number: usize, position: &Position) {
        let (rules, mut doubt, mut soonest) = (self.rules, Doubt::default(), DRAW);
        let mut leave = |next: Position| match plies(rules, &next) {
            DRAW => doubt.hopes += 1,
            plies if plies % 2 == 1 => doubt.longest = doubt.longest.max(plies + 1),
            plies => (doubt.hopes, soonest) = (doubt.hopes + 1, soonest.min(plies + 1)),
        };
        let (legs, mut staying) = (position.first_legs(rules), 0);
        for start in squares(union(legs.hops)) {
            position.captures(rules, start, &mut |route| leave(position.after(route)));
        }
        for (steppers, diagonal) in legs.steps.into_iter().zip(DIAGONALS) {
            let crowned = steppers & !position.kings & BACK_ROWS.rotate_right(diagonal as u32);
            staying += (steppers ^ crowned).count_ones() as u8;
            squares(crowned).for_each(|start| leave(position.after_step(start, start.offset(diagonal))));
        }
        doubt.hopes += staying;
        self.doubts[number] = doubt;
        if soonest != DRAW {
            self.settle(number, soonest);
        } else if doubt.hopes == 0 {
            self.settle(number, doubt.longest);
        }
    }

    /// Passes a settled position's distance to those from which a plain step leads to it.
    #[inline]
    fn step_back(&mut self, position: &Position, distance: u8) {
        let stepped = position.passed();
        for diagonal in DIAGONALS {
            let is_forwards = (diagonal > 0) == (stepped.mover == Color::Blue);
            let able = if is_forwards { stepped.own } else { stepped.own & stepped.kings };
            let empty = stepped.empty();
            for end in squares(able & if diagonal > 0 { empty << diagonal } else { empty >> -diagonal }) {
                let start = end.offset(-diagonal);
                let both = start.bit() | end.bit();
                let kings = stepped.kings ^ if stepped.kings & end.bit() != 0 { both } else { 0 };
                let before = Position { own: stepped.own ^ both, kings, ..stepped };
                if union(before.first_legs(self.rules).steps) & start.bit() != 0 {
                    self.learn(self.material.number(&before), distance);
                }
            }
        }
    }

    /// One of this position's steps leads to a position with this distance.
    #[inline]
    fn learn(&mut self, number: usize, distance: u8) {
        if distance.is_multiple_of(2) {
            if self.table[number] > distance + 1 {
                self.settle(number, distance + 1);
            }
            return;
        }
        self.doubts[number].hopes -= 1;
        if let Doubt { hopes: 0, longest } = self.doubts[number] {
            self.settle(number, longest.max(distance + 1));
        }
    }
}
