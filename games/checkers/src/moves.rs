//! The move generator. "Up" is towards higher square numbers, the way that blue's pawns go.

use crate::square::{BACK_ROWS, Square, squares};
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
        for start in squares(union(steps) | jumpers) {
            if jumpers & start.bit() != 0 {
                self.captures(rules, start, &mut |route| out.push(route));
                continue;
            }
            // Writing every step and keeping the open ones spares four unpredictable branches.
            let mut kept = [Route::at(start); 4];
            let mut count = 0;
            for (open, diagonal) in steps.into_iter().zip(DIAGONALS) {
                kept[count] = Route::at(start).then(start.offset(diagonal));
                count += (open >> start.0 & 1) as usize;
            }
            let length = out.len() + count;
            out.extend_from_slice(&kept);
            out.truncate(length);
        }
    }

    /// Whether the side to move has any move. The rule sets agree on that.
    #[inline]
    pub(crate) fn can_move(&self) -> bool {
        union(self.steps()) != 0 || union(self.hops()) != 0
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
        let mut jumper = Jumper { empty: self.empty() | start.bit(), rules, visit };
        let facing = self.facing().map(|pieces| if pieces & start.bit() != 0 { !0 } else { 0 });
        jumper.go_on(Route::at(start), facing, self.rival);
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

/// The squares from which a hop along each diagonal would take a victim.
#[inline]
pub fn takeoffs(victims: u64, empty: u64) -> Fan {
    both(leading_to(victims, 1), leading_to(empty, 2))
}

/// A search for the ways to finish a capture.
struct Jumper<'a, F> {
    /// A piece never lands where one of its victims stood, so this holds for the whole move.
    empty: u64,
    rules: Rules,
    visit: &'a mut F,
}

impl<F: FnMut(Route)> Jumper<'_, F> {
    /// `facing` is full for the diagonals that the piece may take, and empty for the others.
    fn go_on(&mut self, route: Route, mut facing: Fan, victims: u64) {
        let here = route.end();
        if self.rules == Rules::Ece141 && route.legs() > 0 && here.bit() & BACK_ROWS != 0 {
            facing = [!0; 4];
        }
        let open = both(facing, takeoffs(victims, self.empty));
        if union(open) & here.bit() == 0 {
            return (self.visit)(route);
        }
        let ways = (0..4).fold(0, |ways, index| ways | (open[index] >> here.0 & 1) << index);
        for Square(index) in squares(ways) {
            let diagonal = DIAGONALS[usize::from(index & 3)];
            self.go_on(route.then(here.offset(2 * diagonal)), facing, victims ^ here.offset(diagonal).bit());
        }
    }
}
