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
pub struct Openings {
    /// The pieces that may step.
    pub steps: Fan,
    /// The pieces that may begin a capture.
    pub hops: Fan,
}

impl Position {
    /// Appends the legal moves, in ascending order of their squares.
    #[inline]
    pub fn moves(&self, rules: Rules, out: &mut Vec<Route>) {
        let Openings { steps, hops } = self.openings(rules);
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
        union(self.openings(rules).steps) != 0
    }

    #[inline]
    pub(crate) fn openings(&self, rules: Rules) -> Openings {
        let hops = self.hops();
        let free = match rules {
            Rules::Standard if union(hops) != 0 => 0,
            _ => !union(hops),
        };
        Openings { steps: both(self.steps(), [free; 4]), hops }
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
    pub(crate) fn facing(&self) -> Fan {
        let kings = self.own & self.kings;
        let (down, up) = if self.mover == Color::Blue { (kings, self.own) } else { (self.own, kings) };
        [down, down, up, up]
    }

    #[inline]
    fn steps(&self) -> Fan {
        both(self.facing(), leading_to(self.empty(), 1))
    }

    #[inline]
    pub(crate) fn hops(&self) -> Fan {
        both(self.facing(), takeoffs(self.rival, self.empty()))
    }
}

/// Appends steps in ascending order.
#[inline]
fn list_steps(steps: Fan, out: &mut Vec<Route>) {
    for start in squares(union(steps)) {
        // Writing every step and keeping the open ones spares four unpredictable branches.
        let first = out.len();
        out.extend([Route::at(start); 4]);
        let slots = &mut out[first..first + 4];
        let mut kept = 0;
        for (open, diagonal) in steps.into_iter().zip(DIAGONALS) {
            slots[kept] = Route::at(start).then(start.offset(diagonal));
            kept += (open >> start.0 & 1) as usize;
        }
        out.truncate(first + kept);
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
