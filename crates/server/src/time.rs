//! Moments. They are stored as seconds since 1970, and typed and shown in the course's time zone.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use tiltyard_core::text::quote;

use crate::error::{Error, Result};

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn show(at: i64, zone: &TimeZone) -> String {
    format(at, zone, "%a %-d %b %Y, %H:%M %Z")
}

/// As a form's field has it.
pub fn to_field(at: Option<i64>, zone: &TimeZone) -> String {
    at.map(|at| format(at, zone, "%Y-%m-%dT%H:%M")).unwrap_or_default()
}

/// The last second that is in time: a deadline lasts to the end of its minute, and a date to the end of its day.
pub fn deadline(typed: &str, zone: &TimeZone) -> Result<Option<i64>> {
    let typed = typed.trim();
    let read = || {
        let moment: DateTime = typed.parse().ok().filter(|_| typed.len() <= "2027-03-01T23:59:59".len())?;
        let last = if typed.contains(':') { moment.with() } else { moment.with().hour(23).minute(59) };
        // Where clocks go back, the hour comes twice, and students get the second.
        zone.to_ambiguous_timestamp(last.second(59).build().ok()?).later().ok()
    };
    match read() {
        Some(last) => Ok(Some(last.as_second())),
        None if typed.is_empty() => Ok(None),
        None => {
            Err(Error::bad_input(format!("{} is no time: write it as in 2027-03-01 23:59.", quote(typed))))
        }
    }
}

fn format(at: i64, zone: &TimeZone, pattern: &str) -> String {
    Timestamp::from_second(at).unwrap_or_default().to_zoned(zone.clone()).strftime(pattern).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_is_the_last_second_of_what_was_typed_in_the_courses_zone() {
        let zone = TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap();
        let utc =
            |typed| deadline(typed, &zone).unwrap().map(|at| Timestamp::from_second(at).unwrap().to_string());
        for typed in ["2027-03-01T23:59", " 2027-03-01 23:59 ", "2027-03-01"] {
            assert_eq!(utc(typed).unwrap(), "2027-03-02T04:59:59Z");
        }
        assert_eq!(utc("2027-07-01T12:00").unwrap(), "2027-07-01T16:00:59Z");
        assert_eq!(utc("2027-11-07T01:30").unwrap(), "2027-11-07T06:30:59Z");
        assert_eq!(utc(""), None);
        for typed in ["03/01/2027", "2027-02-30", "noon", "2027-03-01T23:59+01:00"] {
            assert!(deadline(typed, &zone).is_err(), "{typed}");
        }
    }
}
