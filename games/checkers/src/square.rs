//! Squares, and sets of them as bitboards.
//!
//! A bitboard is the whole 8x8 board, turned so that square numbers rise with the bits. Diagonal
//! neighbours are 7 or 9 bits apart. A shift off either side lands on a light square, where nothing
//! ever stands, so no shift needs an edge mask.

/// The 32 squares in play.
pub const DARK: u64 = 0x55AA_55AA_55AA_55AA;
/// Both back rows. Only a king lands on its own, so whatever lands on either is a king afterwards.
pub const BACK_ROWS: u64 = DARK & 0xFF00_0000_0000_00FF;

/// A dark square, as the index of its bit. That is never 0, which is a light square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(pub u8);

impl Square {
    /// The square with this standard number, 1 to 32.
    pub fn numbered(number: u32) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < 32)? as u8;
        Some(Self(2 * index + 1 - index / 4 % 2))
    }

    /// The square whose number is written here.
    pub fn parse(digits: &str) -> Option<Self> {
        Self::numbered(digits.parse().ok().filter(|_| !digits.starts_with('+'))?)
    }

    pub fn number(self) -> u8 {
        self.0 / 2 + 1
    }

    /// The course's row, from 0 on gold's side.
    pub fn row(self) -> usize {
        usize::from(7 - self.0 / 8)
    }

    /// The course's column, from 0 on the left.
    pub fn column(self) -> usize {
        usize::from(7 - self.0 % 8)
    }

    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// The square that a hop to `landing` passes over.
    #[inline]
    pub fn halfway_to(self, landing: Self) -> Self {
        Self((self.0 + landing.0) / 2)
    }

    /// The square this many bits away.
    #[inline]
    pub fn offset(self, bits: i8) -> Self {
        Self(self.0.wrapping_add_signed(bits))
    }
}

/// The squares of a set, in ascending order.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Square(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(lowest)
    })
}

/// ASCII text on the stack. Routes and FENs are written every move, where `write!` is too slow.
pub struct Ascii<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Ascii<N> {
    pub fn new() -> Self {
        Self { bytes: [0; N], length: 0 }
    }

    pub fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    pub fn push_square(&mut self, square: Square) {
        let number = square.number();
        if number >= 10 {
            self.push(b'0' + number / 10);
        }
        self.push(b'0' + number % 10);
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("only ASCII is pushed")
    }
}
