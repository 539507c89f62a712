//! A Pokémon bot that speaks the protocol itself: one JSON object a line, in and out.
//!
//! A build has no network, and so no crates. This bot needs so little of each message that it looks for
//! quoted words in it. One that reads the view should bring a JSON parser in its folder.

use std::io;

/// Its actions, the best first: Charmander to start with, and then the attacks.
const LIKED: [&str; 5] = ["pick-1", "move-3", "move-2", "move-1", "struggle"];

/// The text that follows a key, up to the character that ends its value.
fn value<'a>(line: &'a str, key: &str, end: char) -> Option<&'a str> {
    let (_, rest) = line.split_once(&format!("\"{key}\":"))?;
    rest.split(end).next()
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        // `println!` flushes each line. To write to the bot's log, use `eprintln!`.
        let line = line?;
        match value(&line, "type", ',') {
            Some(r#""start""#) => println!(r#"{{"ready":true}}"#),
            Some(r#""turn""#) => {
                let legal = value(&line, "legal", ']').expect("this game lists its actions");
                let action = LIKED.iter().find(|&action| legal.contains(action));
                println!(r#"{{"action":"{}"}}"#, action.expect("an attack or a pick is always legal"));
            }
            _ => {} // Other types of message need no answer.
        }
    }
    Ok(())
}
