//! Reading a bot's action, the same in a match and in a fork.

use serde::Serialize;

use crate::text::shorten;
use crate::{Game, Illegal, Seat};

/// The action in this JSON, if the seat may take it. `legal` is what the game lists for the seat.
pub fn judge<G: Game>(
    game: &G,
    seat: Seat,
    legal: &[G::Action],
    json: &str,
) -> Result<G::Action, Illegal<G::Action>> {
    let problem = match serde_json::from_str(json) {
        Ok(action) if legal.is_empty() => return game.vet(seat, action),
        Ok(action) if legal.contains(&action) => return Ok(action),
        // For a single word, the list of legal ones says more than the parser can.
        Err(error) if legal.is_empty() || json.starts_with(['{', '[']) => {
            let error = error.to_string();
            format!("is not an action: {}", shorten(error.split(" at line ").next().unwrap_or(&error), 200))
        }
        _ => "is not legal here".to_owned(),
    };
    let legal: Vec<String> = legal.iter().map(to_json).collect();
    Err(Illegal { why: refusal_words(json, &problem, &legal), salvaged: None })
}

/// Tells a bot's author that this JSON has this problem, and which actions were listed.
pub fn refusal_words(json: &str, problem: &str, legal: &[String]) -> String {
    let why = format!("{} {problem}", shorten(json, 80));
    if legal.is_empty() {
        why
    } else {
        format!("{why}; the legal actions are {}", shorten(&legal.join(", "), 600))
    }
}

pub fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("a game's types are plain data");
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a game's types are plain data")
}
