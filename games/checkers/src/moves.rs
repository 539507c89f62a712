//! The move generator. "Up" is towards higher square numbers, the way that blue's pawns go.

use crate::square::{Square, squares};
use crate::{Color, Position, Route, Rules};

/// The diagonals as distances in bits, in the order of the squares that they lead to.
pub const DIAGONALS: [i8; 4] = [-9, -7, 7, 9];

/// For each of the [`DIAGONALS`], a set of pieces.
pub type Fan = [u64; 4];

#[inline]
pub fn union(fan: Fan) -> u64 {
    fan[0] | fan[1] | fan[2] | fan[3]
}

/// The squares from which each diagonal leads into the set in this many strides.
#[inline]
fn leading_to(set: u64, strides: u32) -> Fan {
    [set << (9 * strides), set << (7 * strides), set >> (7 * strides), set >> (9 * strides)]
}

#[inline]
fn both(a: Fan, b: Fan) -> Fan {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

/// What the side to move can do first, by diagonal.
pub struct FirstLegs {
    /// The pieces that may step.
    pub steps: Fan,
    /// The pieces that may begin a capture.
    pub hops: Fan,
}

impl Position {
    /// Appends the legal moves, in ascending order of their squares.
    #[inline]
    pub fn moves(&self, rules: Rules, out: &mut Vec<Route>) {
        let FirstLegs { steps, hops } = self.first_legs(rules);
        let jumpers = union(hops);
        if jumpers == 0 {
            return list_steps(steps, out);
        }
        let first = out.len();
        for start in squares(jumpers) {
            self.captures(rules, start, &mut |route| out.push(route));
        }
        if union(steps) != 0 {
            list_steps(steps, out);
            // Stable, so each piece's moves stay in order.
            out[first..].sort_by_key(|route| route.start().0);
        }
    }

    /// Whether the side to move has any move. The rule sets agree on that.
    #[inline]
    pub(crate) fn can_move(&self) -> bool {
        union(self.steps()) != 0 || self.can_capture()
    }

    #[inline]
    pub(crate) fn can_capture(&self) -> bool {
        union(self.hops()) != 0
    }

    #[inline]
    pub(crate) fn can_step(&self, rules: Rules) -> bool {
        union(self.first_legs(rules).steps) != 0
    }

    #[inline]
    pub(crate) fn first_legs(&self, rules: Rules) -> FirstLegs {
        let hops = self.hops();
        let free = match rules {
            Rules::Standard if union(hops) != 0 => 0,
            _ => !union(hops),
        };
        FirstLegs { steps: both(self.steps(), [free; 4]), hops }
    }

    /// Visits every whole capture of a piece that has one.
    #[inline]
    pub(crate) fn captures(&self, rules: Rules, start: Square, visit: &mut impl FnMut(Route)) {
        let jumper = Jumper { empty: self.empty() | start.bit(), crowning: rules.crowning_in_mid_move() };
        let [down, _, _, up] = self.facing().map(|pieces| if pieces & start.bit() != 0 { !0 } else { 0 });
        jumper.hop(Route::at(start), [down, up], self.rival, visit);
    }

    /// The mover's pieces that face along each diagonal.
    #[inline]
    fn facing(&self) -> Fan {
        let kings = self.own & self.kings;
        let (down, up) = if self.mover == Color::Blue { (kings, self.own) } else { (self.own, kings) };
        [down, down, up, up]
    }

    #[inline]
    fn steps(&self) -> Fan {
        both(self.facing(), leading_to(self.empty(), 1))
    }

    #[inline]
    fn hops(&self) -> Fan {
        both(self.facing(), takeoffs(self.rival, self.empty()))
    }
}

/// For each choice among the four [`DIAGONALS`], as bits: those chosen, and how many they are.
static CHOICES: [([i64; 4], usize); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut index = 0;
    while index < 16 * 4 {
        let (choice, diagonal) = (index / 4, index % 4);
        let (chosen, count) = &mut table[choice];
        chosen[*count] = DIAGONALS[diagonal] as i64;
        *count += choice >> diagonal & 1;
        index += 1;
    }
    table
};

/// Appends steps in ascending order.
#[inline]
fn list_steps(steps: Fan, out: &mut Vec<Route>) {
    // Each piece gets two bits of a word: its own, and that of the light square before it.
    let (down, up) = (steps[0] >> 1 | steps[1], steps[2] >> 1 | steps[3]);
    for start in squares(union(steps)) {
        let two_bits = |word: u64| (word >> (start.0 - 1) & 3) as usize;
        let (diagonals, count) = CHOICES[two_bits(down) | two_bits(up) << 2];
        // Writing four steps and keeping the real ones spares unpredictable branches.
        let length = out.len() + count;
        out.extend(diagonals.map(|diagonal| Route::step(start, diagonal)));
        out.truncate(length);
    }
}

/// The squares from which a hop along each diagonal would take a victim.
#[inline]
pub fn takeoffs(victims: u64, empty: u64) -> Fan {
    both(leading_to(victims, 1), leading_to(empty, 2))
}

/// A search for the ways to finish a capture.
struct Jumper {
    /// A piece never lands where one of its victims stood, so this holds for the whole move.
    empty: u64,
    /// The squares on which a pawn becomes a king in mid-move.
    crowning: u64,
}

/// Whether a piece may go down and up, as full or empty sets.
type Heading = [u64; 2];

impl Jumper {
    #[inline]
    fn landings(&self, here: Square, [down, up]: Heading, victims: u64) -> u64 {
        let (down, up) = (here.bit() & down, here.bit() & up);
        let below = (down >> 9 & victims) >> 9 | (down >> 7 & victims) >> 7;
        let above = (up << 7 & victims) << 7 | (up << 9 & victims) << 9;
        (below | above) & self.empty
    }

    #[inline(always)]
    fn hop(&self, route: Route, heading: Heading, victims: u64, visit: &mut impl FnMut(Route)) {
        for landing in squares(self.landings(route.end(), heading, victims)) {
            let victims = victims ^ route.end().halfway_to(landing).bit();
            let heading = if landing.bit() & self.crowning != 0 { [!0; 2] } else { heading };
            if self.landings(landing, heading, victims) == 0 {
                visit(route.then(landing));
            } else {
                self.hop_again(route.then(landing), heading, victims, visit);
            }
        }
    }

    /// Most captures are one hop, which stays inline because the recursion is out here.
    #[inline(never)]
    fn hop_again(&self, route: Route, heading: Heading, victims: u64, visit: &mut impl FnMut(Route)) {
        self.hop(route, heading, victims, visit);
    }
}
