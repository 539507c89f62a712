//! Places at the table.

/// A place at the table, counted from 0.
pub type Seat = usize;

/// A set of seats that needs no allocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    /// The lowest seat is kept apart, so that a set of one compiles down to a number.
    first: Option<u8>,
    rest: [u64; 4],
}

impl Seats {
    /// Seats are numbered below this.
    pub const CAPACITY: usize = 256;

    /// Just this seat.
    #[inline]
    pub fn one(seat: Seat) -> Self {
        Self::default().with(seat)
    }

    /// Seats 0 to `count - 1`.
    #[inline]
    pub fn all(count: usize) -> Self {
        (0..count).collect()
    }

    /// These seats and one more.
    #[inline]
    pub fn with(mut self, seat: Seat) -> Self {
        let seat = u8::try_from(seat).expect("seats are numbered below the capacity");
        let first = self.first.unwrap_or(seat);
        self.first = Some(first.min(seat));
        if first != seat {
            let other = usize::from(first.max(seat));
            self.rest[other / 64] |= 1 << (other % 64);
        }
        self
    }

    /// Whether the seat is one of these.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.first.map(Seat::from) == Some(seat) || self.rest[seat / 64] >> (seat % 64) & 1 == 1
    }

    /// The seat, if there is exactly one.
    #[inline]
    pub fn only(self) -> Option<Seat> {
        self.first.filter(|_| self.rest.iter().all(|&word| word == 0)).map(Seat::from)
    }

    /// Whether there is no seat.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.first.is_none()
    }

    /// The seats in ascending order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Seat> {
        let first = self.first.map(Seat::from);
        first.into_iter().chain(std::iter::from_fn(move || {
            let (index, word) = self.rest.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(index * 64 + bit)
        }))
    }
}

impl FromIterator<Seat> for Seats {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::default(), Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_come_back_in_order_across_words() {
        let seats: Seats = [199, 0, 64, 63].into_iter().collect();
        assert_eq!(seats.iter().collect::<Vec<_>>(), [0, 63, 64, 199]);
        assert!(seats.contains(64) && !seats.contains(65));
    }
}
