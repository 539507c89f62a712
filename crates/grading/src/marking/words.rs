//! Figures as reasons have them.

/// To two decimals, as gradebooks keep marks.
pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub fn number(value: f64) -> String {
    rounded(value).to_string()
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

/// The gist of a message: its first line, or for a compiler or an interpreter the line that names the error.
pub fn gist(message: &str) -> String {
    let named = message.lines().find(|line| line.contains("error:") || line.contains("Error:"));
    tiltyard_core::text::shorten(named.or(message.lines().next()).unwrap_or_default().trim(), 200)
        .into_owned()
}
