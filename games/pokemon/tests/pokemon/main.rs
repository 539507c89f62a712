//! Pokémon Arena, tested through the traits that the rest of tiltyard uses.

mod best_response;
mod bots;
mod coach;
mod planted;
mod rules;
mod shown;
mod solved;

use tiltyard_core::{Game, Occasion, Settings};
use tiltyard_pokemon::{Action, Options, Pokemon, Team};

fn options(texts: &[&str]) -> Options {
    let settings = Settings::parse("pokemon", Pokemon::INFO.options, texts).unwrap();
    Pokemon::options(&settings, Occasion::Match).unwrap()
}

fn legal(game: &Pokemon, seat: usize) -> Vec<String> {
    let mut actions = Vec::new();
    game.legal(seat, &mut actions);
    actions.into_iter().map(String::from).collect()
}

/// The game after turns written `"RED BLUE, RED BLUE"`. A `?` is a fault; all else must be legal.
fn play(settings: &[&str], seed: u64, turns: &str) -> Pokemon {
    let mut game = Pokemon::new(&options(settings), &["a", "b"], seed.into()).unwrap();
    for turn in turns.split_terminator(',') {
        let action = |(seat, word): (usize, &str)| {
            assert!(word == "?" || legal(&game, seat).iter().any(|legal| legal == word), "{word} in {turn}");
            Action::try_from(word.to_owned()).ok()
        };
        let actions: Vec<_> = turn.split_whitespace().enumerate().map(action).collect();
        game.apply(&actions);
    }
    game
}

fn after(turns: &str) -> Pokemon {
    play(&[], 0, turns)
}

fn teams(game: &Pokemon) -> [Team; 2] {
    [0, 1].map(|seat| game.view(seat).you)
}
