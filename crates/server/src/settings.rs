//! The `[server]` of a tournament file.

use anyhow::Result;
use axum::http::Uri;
use jiff::tz::TimeZone;
use tiltyard_grading::{Config, Field};

const KEYS: [&str; 7] =
    ["title", "address", "time_zone", "upload_mb", "uploads_per_hour", "student_mb", "ladder_games"];

/// What a tournament file says to the server alone.
pub struct Settings {
    pub(crate) title: Option<String>,
    /// Where students reach it, with no slash at the end.
    pub(crate) address: Option<String>,
    pub(crate) time_zone: TimeZone,
    pub(crate) upload_mb: u32,
    pub(crate) uploads_per_hour: u32,
    pub(crate) student_mb: u32,
    pub(crate) ladder_games: u32,
}

impl Settings {
    /// Those of a file, or else the defaults.
    pub fn of(config: &Config) -> Result<Self> {
        let table = config.server().map(|table| table.only(&KEYS)).transpose()?;
        let get = |key: &str| table.and_then(|table| table.get(key));
        let whole = |key: &str, usual: u32, most: u32| {
            let Some(field) = get(key) else { return Ok(usual) };
            match field.number()? {
                number if number.fract() == 0.0 && (1.0..=most.into()).contains(&number) => Ok(number as u32),
                _ => Err(field.error(format!("{key} is a whole number from 1 to {most}"))),
            }
        };
        Ok(Self {
            title: get("title").map(Field::text).transpose()?.filter(|title| !title.is_empty()),
            address: get("address").map(address).transpose()?,
            time_zone: get("time_zone").map_or_else(|| Ok(TimeZone::system()), time_zone)?,
            upload_mb: whole("upload_mb", 16, 64)?,
            uploads_per_hour: whole("uploads_per_hour", 30, 100_000)?,
            student_mb: whole("student_mb", 256, 100_000)?,
            ladder_games: whole("ladder_games", 200, 100_000)?,
        })
    }
}

fn address(field: &Field) -> Result<String> {
    let text = field.text()?.trim_end_matches('/').to_ascii_lowercase();
    let is_origin = text.parse::<Uri>().is_ok_and(|uri| {
        matches!(uri.scheme_str(), Some("http" | "https"))
            && uri.path_and_query().is_none_or(|rest| rest == "/")
    });
    match is_origin && !text.contains(['@', '#']) {
        true => Ok(text),
        false => {
            Err(field.error("write a host's address with no path, as in \"https://contest.example.edu\""))
        }
    }
}

fn time_zone(field: &Field) -> Result<TimeZone> {
    TimeZone::get(&field.text()?)
        .map_err(|_| field.error("this machine knows no such time zone: write it as in \"America/New_York\""))
}
