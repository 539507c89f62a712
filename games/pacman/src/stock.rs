//! The stock bots.

use tiltyard_ai::behaviour::Choices;
use tiltyard_ai::{Grid, Move, Moves, Tile};
use tiltyard_core::{Bot, Rng, Settings, Stock, Turn};

use crate::ghost::Errand;
use crate::{Action, Ghost, LIVES, PACMAN, Pacman, Setup, View, champion};

type Seated = Box<dyn Bot<Pacman>>;

pub const STOCK: &[Stock<Pacman>] = &[
    Stock::new("random", "the same as coin", coin),
    Stock::new("coin", "steps in any open direction", coin),
    tiltyard_ai::mcts::stock().role("pacman"),
    Stock::new("nearest", "takes a shortest path to the nearest dot", |_, setup| eater(setup, nearest))
        .role("pacman"),
    Stock::new("cautious", "goes for the nearest dot that it can reach before any ghost", |_, setup| {
        eater(setup, cautious)
    })
    .role("pacman"),
    Stock::new("classic", "orange, pink, blue and red, each by its own rule", |_, setup| {
        team(setup, Ghost::ALL)
    })
    .role("ghosts"),
    Stock::new("hunter", "takes a shortest path to PacMan", hunter).role("ghosts"),
    Stock::new("orange", "goes straight on, and turns left at a wall", |_, setup| {
        team(setup, [Ghost::Orange; 4])
    })
    .role("ghosts"),
    Stock::new("pink", "crosses the maze to a random teleport point", |_, setup| {
        team(setup, [Ghost::Pink; 4])
    })
    .role("ghosts"),
    Stock::new("blue", "heads straight for PacMan, even into a wall", |_, setup| {
        team(setup, [Ghost::Blue; 4])
    })
    .role("ghosts"),
    Stock::new("red", "goes straight on, and turns at random at a wall", |_, setup| {
        team(setup, [Ghost::Red; 4])
    })
    .role("ghosts"),
    champion::STOCK,
];

/// Any of these steps, or staying if there is none.
fn any_of(steps: Moves, rng: &mut Rng) -> Move {
    if steps.iter().next().is_none() {
        return Move::Stay;
    }
    Choices::of(Move::STEPS).prefer(|step| steps.contains(step)).any(rng)
}

fn coin(_: &Settings, setup: &Setup) -> Seated {
    let steers = setup.steers.clone();
    Box::new(move |turn: Turn<'_, Pacman>| {
        if turn.seat == PACMAN {
            return Action::One(any_of(turn.view.pacman.open, turn.rng));
        }
        Action::Each(steers.iter().map(|&ghost| any_of(turn.view.ghosts[ghost].open, turn.rng)).collect())
    })
}

fn hunter(_: &Settings, setup: &Setup) -> Seated {
    let (grid, steers) = (setup.maze().grid, setup.steers.clone());
    Box::new(move |turn: Turn<'_, Pacman>| {
        let distances = grid.distances([turn.view.pacman.actor.tile]);
        let step = |&ghost: &usize| distances.downhill(turn.view.ghosts[ghost].actor.tile).iter().next();
        Action::Each(steers.iter().map(|ghost| step(ghost).unwrap_or(Move::Stay)).collect())
    })
}

/// Steers each of its ghosts by the rule that `rules` has in that ghost's place.
fn team(setup: &Setup, rules: [Ghost; 4]) -> Seated {
    let (maze, steers) = (setup.maze(), setup.steers.clone());
    let (mut errands, mut lives) = (<[Errand; 4]>::default(), LIVES);
    Box::new(move |Turn { view, rng, .. }: Turn<'_, Pacman>| {
        if view.lives < lives {
            (errands, lives) = (Default::default(), view.lives);
        }
        let step = |&ghost: &usize| {
            rules[ghost].choose(
                &maze,
                view.ghosts[ghost].actor,
                view.pacman.actor.tile,
                &mut errands[ghost],
                rng,
            )
        };
        Action::Each(steers.iter().map(step).collect())
    })
}

/// A PacMan that takes any of the steps that its plan finds equally good.
fn eater(setup: &Setup, plan: fn(&Grid, &View) -> Moves) -> Seated {
    let grid = setup.maze().grid;
    Box::new(move |turn: Turn<'_, Pacman>| Action::One(any_of(plan(&grid, turn.view), turn.rng)))
}

fn nearest(grid: &Grid, view: &View) -> Moves {
    grid.distances(view.board.dots()).downhill(view.pacman.actor.tile)
}

/// A tile is safe if PacMan gets there before any ghost. So is every tile on the way to it.
fn cautious(grid: &Grid, view: &View) -> Moves {
    let here = view.pacman.actor.tile;
    let (own, ghosts) = (grid.distances([here]), grid.distances(view.ghosts.map(|ghost| ghost.actor.tile)));
    let is_safe = |&tile: &Tile| own.of(tile) < ghosts.of(tile);
    let towards = |goals: Vec<Tile>| grid.distances(goals).downhill(here);

    let dots: Vec<Tile> = view.board.dots().filter(is_safe).collect();
    if !dots.is_empty() {
        return towards(dots);
    }
    let refuges = grid.floor().filter(is_safe);
    if let Some(farthest @ 1..) = refuges.clone().filter_map(|tile| own.of(tile)).max() {
        return towards(refuges.filter(|&tile| own.of(tile) == Some(farthest)).collect());
    }
    let room = |step| ghosts.of(grid.after(here, step));
    let most = view.pacman.open.iter().map(room).max();
    view.pacman.open.iter().filter(|&step| Some(room(step)) == most).collect()
}
