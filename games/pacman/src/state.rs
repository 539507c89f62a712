//! All that changes in a match, and how one act changes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_ai::{Grid, Move, Tile};

use crate::ghost::Errand;
use crate::maze::Maze;
use crate::{Board, LIVES};

/// PacMan or a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Actor {
    /// Where it is.
    #[serde(flatten)]
    pub tile: Tile,
    /// The way it faces, which is that of its last step: never "stay".
    pub heading: Move,
}

impl Actor {
    fn after(self, grid: &Grid, step: Move) -> Self {
        let tile = grid.after(self.tile, step);
        if tile == self.tile { self } else { Self { tile, heading: step } }
    }
}

/// A match at one moment. It is also the snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The number of the next act, from 1.
    pub act: u32,
    /// PacMan's lives.
    pub lives: u32,
    /// PacMan.
    pub pacman: Actor,
    /// Orange, Pink, Blue and Red.
    pub ghosts: [Actor; 4],
    /// The maze, with the dots that are left.
    pub board: Board,
    /// Where PacMan was caught, if that happened in the last act.
    pub caught: Option<Tile>,
    /// Pink's, for when the rules steer it.
    pub(crate) errand: Errand,
}

impl State {
    pub(crate) fn start(maze: &Maze) -> Self {
        let headings = [Move::W, Move::E, Move::S, Move::E];
        Self {
            act: 1,
            lives: LIVES,
            pacman: Actor { tile: maze.pacman, heading: Move::W },
            ghosts: std::array::from_fn(|index| Actor { tile: maze.ghosts[index], heading: headings[index] }),
            board: maze.board.clone(),
            caught: None,
            errand: Errand::default(),
        }
    }

    /// Moves everyone at once. True if PacMan has met a ghost, on a tile or between two.
    pub(crate) fn walk(&mut self, grid: &Grid, pacman: Move, ghosts: [Move; 4]) -> bool {
        let from = self.pacman.tile;
        self.pacman = self.pacman.after(grid, pacman);
        let mut met = false;
        for (ghost, step) in self.ghosts.iter_mut().zip(ghosts) {
            let before = std::mem::replace(ghost, ghost.after(grid, step));
            met |= ghost.tile == self.pacman.tile || (before.tile, ghost.tile) == (self.pacman.tile, from);
        }
        self.act += 1;
        met
    }

    pub(crate) fn play(&mut self, maze: &Maze, pacman: Move, ghosts: [Move; 4]) {
        self.caught = self.walk(&maze.grid, pacman, ghosts).then_some(self.pacman.tile);
        if self.caught.is_none() {
            return self.board.eat(self.pacman.tile);
        }
        self.lives = self.lives.saturating_sub(1);
        // The last capture is left standing, to be seen.
        if self.lives > 0 {
            Self { pacman: self.pacman, ghosts: self.ghosts, errand: self.errand, .. } = Self::start(maze);
        }
    }

    /// Whether this could be a state of the maze, as a snapshot may not be.
    pub(crate) fn fits(&self, maze: &Maze) -> bool {
        let stands = |actor: &Actor| maze.grid.is_floor(actor.tile) && actor.heading != Move::Stay;
        self.lives <= LIVES
            && self.board.comes_from(&maze.board)
            && stands(&self.pacman)
            && self.ghosts.iter().all(stands)
    }
}
