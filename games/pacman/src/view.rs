//! What bots and spectators are shown.

pub(crate) mod show;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_ai::{Move, Moves, Tile};

use crate::maze::Maze;
use crate::{Actor, Board, Ghost, State};

/// What never changes during a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// Your side: "pacman" or "ghosts".
    pub role: String,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The maze at the start: `board[y][x]` is "#" for a wall, "." for a dot or "-" for empty floor.
    #[schemars(with = "Vec<String>")]
    pub board: Board,
    /// Where PacMan starts, and starts again after a capture.
    pub pacman_start: Tile,
    /// Where each ghost starts, and starts again after a capture.
    pub ghost_starts: [Tile; 4],
    /// Each ghost's name.
    pub ghost_names: [Ghost; 4],
    /// Which of the view's `ghosts` the ghosts' bot steers: [0, 1, 2, 3], or just one of them.
    pub steers: Vec<usize>,
    /// The most acts that the match lasts.
    pub acts: u32,
    /// The ghosts rest, and are not asked, in each act whose number is a multiple of this.
    pub rest_every: u32,
}

impl Setup {
    pub(crate) fn maze(&self) -> Maze {
        Maze::new(self.board.clone(), self.pacman_start, self.ghost_starts)
    }
}

/// All that changes. Both seats see the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct View {
    /// The number of the act that you are choosing for, from 1.
    pub act: u32,
    /// PacMan's lives, 3 at the start. When one is lost, everyone goes back to their start.
    pub lives: u32,
    /// How many dots are left.
    pub dots: u32,
    /// Whether the ghosts stand still in this act.
    pub ghosts_rest: bool,
    /// PacMan.
    pub pacman: Sighting,
    /// Orange, Pink, Blue and Red.
    pub ghosts: [Sighting; 4],
    /// The maze now: `board[y][x]` is "#" for a wall, "." for a dot or "-" for empty floor.
    #[schemars(with = "Vec<String>")]
    pub board: Board,
}

/// PacMan or a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Sighting {
    /// Where it is, and the way it faces.
    #[serde(flatten)]
    pub actor: Actor,
    /// The steps that no wall blocks. There is always at least one.
    #[schemars(with = "Vec<Move>")]
    pub open: Moves,
}

impl View {
    pub(crate) fn new(state: &State, maze: &Maze, ghosts_rest: bool) -> Self {
        let sight = |actor: Actor| Sighting { actor, open: maze.grid.open(actor.tile) };
        Self {
            act: state.act,
            lives: state.lives,
            dots: state.board.dot_count(),
            ghosts_rest,
            pacman: sight(state.pacman),
            ghosts: state.ghosts.map(sight),
            board: state.board.clone(),
        }
    }
}

/// What spectators see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    /// The acts played so far.
    act: u32,
    lives: u32,
    dots: u32,
    pacman: Actor,
    ghosts: [Actor; 4],
    caught: Option<Tile>,
    board: Board,
}

impl Frame {
    pub(crate) fn new(state: &State) -> Self {
        let State { act, lives, pacman, ghosts, caught, ref board, .. } = *state;
        Self { act: act - 1, lives, dots: board.dot_count(), pacman, ghosts, caught, board: board.clone() }
    }

    /// The frame as text, two characters to a tile so that tiles look square.
    pub(crate) fn picture(&self) -> String {
        let Self { act, lives, dots, .. } = self;
        let mut rows: Vec<Vec<char>> =
            self.board.rows().map(|row| row.replace('-', " ").chars().collect()).collect();
        let actors = self.ghosts.iter().chain([&self.pacman]).map(|actor| actor.tile).chain(self.caught);
        actors.zip("OKBRPX".chars()).for_each(|(Tile { x, y }, letter)| rows[y][x] = letter);
        let mut picture = format!("act {act}  lives {lives}  dots {dots}\n");
        for row in rows {
            let line: String =
                row.into_iter().flat_map(|mark| [mark, if mark == '#' { '#' } else { ' ' }]).collect();
            picture.extend([line.trim_end(), "\n"]);
        }
        picture
    }
}
