//! What bots send, and what describes a match.

use std::hint::black_box;

use tiltyard_catalog::{GAMES, find};
use tiltyard_core::text::decode;
use tiltyard_core::{AnyGame, AnyTable, BadInput, Inquiry, Next, Occasion, Replay, Seed, Settings, rerun};

/// A game's name on a line, and then a bot's output.
pub fn protocol(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let Ok(game) = find(&decode(parts.next().unwrap_or_default())) else { return false };
    let Ok(mut table) = start(game, &Settings::default()) else { return false };
    let mut is_accepted = false;
    for action in tiltyard_referee::fuzzing::actions_in(parts.next().unwrap_or_default()) {
        while let Next::Tell(_) = table.next() {
            table.advance();
        }
        let Next::Ask(seats) = table.next() else { break };
        let refused: Vec<_> = seats.iter().filter(|&seat| table.answer(seat, &action).is_err()).collect();
        is_accepted |= refused.len() < seats.iter().count();
        refused.into_iter().for_each(|seat| table.consult_stock(seat));
        table.advance();
    }
    show(&*table);
    is_accepted
}

/// A replay file.
pub fn replay(bytes: &[u8]) -> bool {
    let Ok(replay) = Replay::decode(bytes) else { return false };
    let Ok(game) = find(&replay.game) else { return false };
    black_box((replay.leaders(), replay.turns(), game.hooks().notation.map(|it| (it.write)(&replay))));
    let inquiry = Inquiry { nodes: 50, ..Inquiry::of(replay.contenders()) };
    let is_played =
        rerun(game, &replay, |table| drop(black_box(table.scene()))).inspect(|table| show(&**table));
    is_played.is_ok() && game.review(&replay, inquiry).is_ok()
}

/// PDN, or a position in FEN.
pub fn notation(bytes: &[u8]) -> bool {
    let (game, text) = (find("checkers").expect("it is built in"), decode(bytes));
    let notation = game.hooks().notation.expect("checkers has one");
    let games = (notation.read)(&text, &Settings::default()).unwrap_or_default();
    for replay in games.iter().filter_map(|game| game.replay.as_ref()) {
        let written = (notation.write)(replay).expect("what was read can be written");
        let again = (notation.read)(&written, &Settings::default()).expect("and read again");
        assert_eq!(again[0].replay.as_ref().map(Replay::turns), Some(replay.turns()), "{written}");
    }
    games.iter().any(|game| game.error.is_none()) | play(game, &[&format!("fen={text}")], &[]).is_ok()
}

/// A maze of PacMan's, or a terrain of torch's.
pub fn maze(bytes: &[u8]) -> bool {
    let (game, option) =
        if bytes.starts_with(b"\x89PNG") { ("torch", "terrain=it") } else { ("pacman", "maze=it") };
    play(find(game).expect("it is built in"), &[option], bytes).is_ok()
}

/// A line of words: a game, then options as for `--set`, stock bots, and seeds.
pub fn settings(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let words = text.trim_end_matches('\n').split(' ');
    let Some(game) = GAMES.iter().find(|game| text.starts_with(game.info().name)) else { return false };
    let (bots, options): (Vec<_>, Vec<_>) = words.skip(1).partition(|word| word.starts_with("stock:"));
    black_box(text.split(' ').map(str::parse::<Seed>).count());
    let bots = bots.iter().map(|bot| tiltyard_referee::Entry::parse(*game, bot.as_ref()));
    bots.collect::<Result<Vec<_>, _>>().is_ok() & play(*game, &options, &[]).is_ok()
}

fn start(game: &dyn AnyGame, settings: &Settings) -> Result<Box<dyn AnyTable>, BadInput> {
    let mut table = game.start(&game.options(settings, Occasion::Match)?, &["a", "b"], 1.into())?;
    let random = game.choose_stock("random", &[])?;
    (0..2).try_for_each(|seat| table.seat_stock(seat, &random)).map(|()| table)
}

/// Plays some steps at random. Any file that an option names has this content.
fn play(game: &dyn AnyGame, options: &[&str], file: &[u8]) -> Result<(), BadInput> {
    let info = game.info();
    let settings = Settings::parse_with_files(info.name, info.options, options, |_| Ok(file.to_vec()))?;
    let mut table = start(game, &settings)?;
    for _ in 0..30 {
        match table.next() {
            Next::Over => break,
            Next::Ask(seats) => seats.iter().for_each(|seat| table.consult_stock(seat)),
            Next::Tell(_) => {}
        }
        table.advance();
    }
    show(&*table);
    Ok(())
}

fn show(table: &dyn AnyTable) {
    black_box((table.frame(), table.picture(), table.scene(), table.standings()));
}
