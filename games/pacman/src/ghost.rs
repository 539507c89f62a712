//! The four ghosts, and how each behaves when left to itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_ai::behaviour::Choices;
use tiltyard_ai::{Move, Tile};
use tiltyard_core::Rng;

use crate::Actor;
use crate::maze::Maze;

/// One of the ghosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ghost {
    /// Ghost 0. Left to itself it goes straight on, and turns left at a wall.
    Orange,
    /// Ghost 1. Left to itself it crosses the maze, to a teleport point chosen by chance.
    Pink,
    /// Ghost 2. Left to itself it heads straight for PacMan, and cannot get round walls.
    Blue,
    /// Ghost 3. Left to itself it goes straight on, and turns at random at a wall.
    Red,
}

impl Ghost {
    pub(crate) const ALL: [Self; 4] = [Self::Orange, Self::Pink, Self::Blue, Self::Red];

    pub(crate) const fn name(self) -> &'static str {
        ["orange", "pink", "blue", "red"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ghost| ghost.name() == name)
    }

    /// The move that this ghost's own rule makes for an actor.
    pub(crate) fn choose(
        self,
        maze: &Maze,
        me: Actor,
        pacman: Tile,
        errand: &mut Errand,
        rng: &mut Rng,
    ) -> Move {
        let Actor { tile, heading } = me;
        let is_open = |step| maze.grid.open(tile).contains(step);
        match self {
            Self::Orange => Choices::of([heading, heading.left(), heading.back(), heading.back().left()])
                .prefer(is_open)
                .first(),
            Self::Pink => errand.step(maze, tile, rng),
            Self::Blue => Choices::of([Move::Stay, Move::N, Move::W, Move::S, Move::E])
                .best(|step| maze.unwrapped.after(tile, step).squared_distance(pacman))
                .first(),
            Self::Red => Choices::of(Move::STEPS).prefer(is_open).prefer(|step| step == heading).any(rng),
        }
    }
}

/// Pink's crossing of the maze, which is all that any ghost remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    westward: bool,
    /// The steps to come, last first. They would give away the destination, so a snapshot leaves
    /// them out and a fork draws its own.
    #[serde(skip)]
    route: Vec<Move>,
}

impl Errand {
    /// What a snapshot may show.
    pub fn without_route(&self) -> Self {
        Self { westward: self.westward, route: Vec::new() }
    }

    fn step(&mut self, maze: &Maze, from: Tile, rng: &mut Rng) -> Move {
        if self.route.is_empty() {
            self.westward ^= maze.posts(self.westward).contains(&from);
            let goal = *rng.pick(&maze.posts(self.westward));
            // Some mazes hold together only through their teleports.
            let route = maze.unwrapped.route(from, goal).or_else(|| maze.grid.route(from, goal));
            self.route.extend(route.into_iter().flatten().rev());
        }
        self.route.pop().unwrap_or(Move::Stay)
    }
}
