//! Whether the coach finds a blunder that was planted in a game.
//!
//! What counts as one is settled by a plain search of material, which shares only the moves with the coach.

use tiltyard_checkers::{Checkers, Position, Route, Rules};
use tiltyard_core::{AnyGame, AnyTable, Erased, Game, Inquiry, Next, Occasion, Rng, Seed, Settings, Table};
use tiltyard_gauge::{Report, Share};

const GAMES: usize = 100;
const DEPTH: u32 = 8;
/// A blunder is planted at a turn before this one.
const PLIES: usize = 60;

pub fn coach(report: &mut Report) {
    for player in ["alphabeta", "champion,level=8"] {
        let seeds = (0..).map(|count| Seed::from(count).derive(&[b"blunder"]));
        let places: Vec<Option<usize>> = seeds.filter_map(|seed| plant(player, seed)).take(GAMES).collect();
        let found = Share::of(places.iter().map(Option::is_some));
        let first = places.iter().filter(|&&place| place == Some(0)).count();
        let what = format!("A blunder in {GAMES} games of `{player}`, among the coach's three moments");
        report.row(what, format!("{found}; first in {first}"), "95%", found.value >= 0.95);
    }
}

/// The blunder's place among the coach's moments. `None` if the random turn offered no blunder: a move
/// that loses a piece which another keeps, in a game that is level.
fn plant(player: &str, seed: Seed) -> Option<Option<usize>> {
    let options = Checkers::options(&Settings::default(), Occasion::Tournament).unwrap();
    let (mut table, mut rng) =
        (Table::<Checkers>::of_stock(&options, &[player; 2], seed).unwrap(), Rng::new(seed));
    (0..rng.below(PLIES)).for_each(|_| _ = table.play_step());
    let Next::Ask(seats) = table.next() else { return None };
    let (seat, position) = (seats.only()?, *table.game().position());
    let value = |route: Route| (route, -lead(&position.after(route), DEPTH - 1, -99, 99));
    let valued: Vec<_> = moves(&position).into_iter().map(value).collect();
    let blunders: Vec<_> = valued.iter().filter(|(_, value)| *value < 0).collect();
    if blunders.is_empty() || valued.iter().map(|&(_, value)| value).max() != Some(0) {
        return None;
    }
    let turn = table.turns(seat);
    table.answer(seat, &format!("\"{}\"", rng.pick(&blunders).0)).unwrap();
    table.advance();
    table.play_out();
    let reviews = Erased::<Checkers>::GAME.review(&table.replay(&options, &[player; 2]), Inquiry::of([seat]));
    Some(reviews.unwrap()[0].moments.iter().position(|moment| moment.when.turn == turn))
}

fn moves(position: &Position) -> Vec<Route> {
    let mut routes = Vec::new();
    position.moves(Rules::Standard, &mut routes);
    routes
}

/// The mover's lead in pieces after this many plies, and any captures that follow.
fn lead(position: &Position, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    let (routes, [own, rival]) = (moves(position), position.counts());
    let Some(&first) = routes.first() else { return -12 };
    if depth == 0 && position.after(first).counts()[0] == rival {
        return own as i32 - rival as i32;
    }
    for route in routes {
        alpha = alpha.max(-lead(&position.after(route), depth.saturating_sub(1), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
