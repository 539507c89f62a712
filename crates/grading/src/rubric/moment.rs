//! Deadlines and times of handing in.

use toml::value::{Datetime, Offset};

const DAY: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Since the start of the calendar, as the clock on the wall has it.
    seconds: i64,
    /// How far that clock is ahead of UTC, in minutes, if it is known.
    zone: Option<i16>,
}

impl Moment {
    /// Reads `2026-03-02 18:04:11`, which may end in `Z` or `-05:00`. A date alone means the end of that day.
    pub fn parse(text: &str) -> Option<Self> {
        let Datetime { date, time, offset } = text.parse().ok()?;
        let date = date?;
        // With March first, a leap day is the last of its year.
        let (year, month) =
            (i64::from(date.year) - i64::from(date.month < 3), (i64::from(date.month) + 9) % 12);
        let days =
            year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(date.day);
        let seconds = time.map_or(DAY - 1, |time| {
            // A deadline of 23:59 lasts to the end of that minute.
            (i64::from(time.hour) * 60 + i64::from(time.minute)) * 60 + i64::from(time.second.unwrap_or(59))
        });
        let zone = offset.map(|offset| if let Offset::Custom { minutes } = offset { minutes } else { 0 });
        Some(Self { seconds: days * DAY + seconds, zone })
    }

    /// The days begun since the deadline. Without both zones the two clocks are taken to be one, but
    /// a time in UTC says nothing of the course's clock, and then there is no answer.
    pub fn days_after(self, deadline: Self) -> Option<i64> {
        let ahead = match (self.zone, deadline.zone) {
            (Some(own), Some(other)) => own - other,
            (Some(0), None) => return None,
            _ => 0,
        };
        Some(((self.seconds - 60 * i64::from(ahead) - deadline.seconds).max(0) + DAY - 1) / DAY)
    }
}

#[cfg(test)]
mod tests {
    use super::Moment;

    #[test]
    fn a_day_late_begins_a_second_after_the_deadline() {
        let late = |at, deadline| Moment::parse(at).unwrap().days_after(Moment::parse(deadline).unwrap());
        assert_eq!(late("2026-03-02 23:59:59", "2026-03-02"), Some(0));
        assert_eq!(late("2026-03-02 23:59:30", "2026-03-02 23:59"), Some(0));
        assert_eq!(late("2026-03-03 00:00:00", "2026-03-02"), Some(1));
        assert_eq!(late("2028-03-01 12:00:01", "2028-02-28T12:00:00"), Some(3));
        assert_eq!(late("2026-03-03 04:59:59Z", "2026-03-02 23:59-05:00"), Some(0));
        assert_eq!(late("2026-03-02 21:00:00-08:00", "2026-03-02 23:59-05:00"), Some(1));
        assert_eq!(late("2026-03-02 23:00:00-05:00", "2026-03-02"), Some(0));
        assert_eq!(late("2026-03-03 04:00:00Z", "2026-03-02"), None);
        assert_eq!(late("2027-01-01 12:00:00", "2026-12-31 12:00:00"), Some(1));
        assert_eq!(["02/03/2026", "2026-02-30", "12:00:00", "2026-03-02 6pm"].map(Moment::parse), [None; 4]);
    }
}
