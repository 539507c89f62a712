//! The text form of a maze: its rows, and lines such as `blue 9 3` that place the starts.

use std::fmt;
use std::str::FromStr;

use tiltyard_ai::Tile;
use tiltyard_core::text::{count, decode, quote};
use tiltyard_core::{BadInput, bad_input};

use crate::Board;
use crate::board::{DOT, EMPTY, WALL};
use crate::maze::{Maze, nearest};

/// The most rows, and the most tiles in a row.
const MOST_SIDE: usize = 64;
const MOST_BYTES: usize = 1 << 20;

/// Each actor's name and its start in the standard maze, PacMan's first.
const ACTORS: [(&str, Tile); 5] = [
    ("pacman", Tile { x: 9, y: 15 }),
    ("orange", Tile { x: 9, y: 7 }),
    ("pink", Tile { x: 0, y: 5 }),
    ("blue", Tile { x: 9, y: 3 }),
    ("red", Tile { x: 12, y: 7 }),
];
const STANDARD_SIDE: usize = 19;

/// Something from the file, with the number of its line.
type OnLine<T> = (usize, T);

fn at_line(line: usize, problem: impl fmt::Display) -> BadInput {
    bad_input!("line {line} of the maze {problem}")
}

/// A maze as it was written, not yet checked as a whole.
#[derive(Default)]
struct Draft {
    rows: Vec<OnLine<Vec<u8>>>,
    /// In the order of [`ACTORS`].
    starts: [Option<OnLine<Tile>>; 5],
    /// The tiles marked `G`.
    dens: Vec<OnLine<Tile>>,
}

impl Draft {
    fn read_line(&mut self, line: usize, text: &str) -> Result<(), BadInput> {
        let mut words = text.split([' ', '\t', ',', ':', '=', '(', ')']).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        let Some(actor) = ACTORS.iter().position(|(name, _)| name.eq_ignore_ascii_case(first)) else {
            return self.read_row(line, text);
        };
        match words.take(3).map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(x), Ok(y)] => self.place(actor, line, Tile { x, y }),
            _ => Err(at_line(line, format!("needs x and y, counted from 0, as in \"{first} 9 3\""))),
        }
    }

    fn read_row(&mut self, line: usize, text: &str) -> Result<(), BadInput> {
        let (y, mut row) = (self.rows.len(), Vec::new());
        for (x, mark) in text.chars().enumerate() {
            if x.max(y) == MOST_SIDE {
                return Err(at_line(
                    line,
                    format!("goes past {MOST_SIDE} by {MOST_SIDE} tiles: make the maze smaller"),
                ));
            }
            match mark {
                '#' | '.' | '-' => {}
                'P' | 'p' => self.place(0, line, Tile { x, y })?,
                'G' | 'g' if self.dens.len() == 4 => {
                    return Err(at_line(line, "has a fifth G: there are four ghosts"));
                }
                'G' | 'g' => self.dens.push((line, Tile { x, y })),
                _ => {
                    let key =
                        "write # for a wall, . for a dot, - for empty floor, P for PacMan and G for a ghost";
                    return Err(at_line(line, format!("has {} at x = {x}: {key}", quote(&mark.to_string()))));
                }
            }
            row.push(if mark.is_ascii_alphabetic() { EMPTY } else { mark as u8 });
        }
        self.rows.push((line, row));
        Ok(())
    }

    fn place(&mut self, actor: usize, line: usize, tile: Tile) -> Result<(), BadInput> {
        match self.starts[actor].replace((line, tile)) {
            None => Ok(()),
            Some((first, _)) => Err(at_line(
                line,
                format!("gives {} a second start, after line {first}: keep one", ACTORS[actor].0),
            )),
        }
    }

    fn board(&self) -> Result<Board, BadInput> {
        let (Some((first, _)), Some((last, _))) = (self.rows.first(), self.rows.last()) else {
            return Err(bad_input!(
                "the maze has no rows: `tiltyard map pacman FILE` writes one to start from"
            ));
        };
        // The odd row out is the one to blame, even if it comes first.
        let widths = self.rows.iter().map(|(_, row)| row.len());
        let width =
            widths.clone().rev().max_by_key(|&width| widths.clone().filter(|&other| other == width).count());
        let width = width.unwrap_or(0);
        if let Some((line, row)) = self.rows.iter().find(|(_, row)| row.len() != width) {
            let tiles = count(row.len(), "tile", "tiles");
            let remedy = "make the rows equally long, with - for empty floor";
            return Err(at_line(*line, format!("has {tiles}, but other rows have {width}: {remedy}")));
        }
        let tiles: Vec<u8> = self.rows.iter().flat_map(|(_, row)| row).copied().collect();
        if !tiles.contains(&DOT) {
            return Err(bad_input!(
                "the maze has no dot from line {first} to line {last}: write . for each dot"
            ));
        }
        Ok(Board::new(width, tiles))
    }

    /// An actor that the file does not place starts as near as it can to where it would in the
    /// standard maze, scaled to this one.
    fn starts(&self, board: &Board) -> Result<(Tile, [Tile; 4]), BadInput> {
        let (width, height) = board.size();
        let is_floor = |tile: &Tile| tile.x < width && tile.y < height && board.mark(*tile) != WALL;
        let floor = (0..height).flat_map(|y| (0..width).map(move |x| Tile { x, y })).filter(is_floor);
        let mut placed = self.starts;
        let unplaced = placed[1..].iter_mut().filter(|start| start.is_none());
        unplaced.zip(self.dens.iter().cycle()).for_each(|(start, den)| *start = Some(*den));

        let mut starts: Vec<Tile> = Vec::new();
        for (actor, (name, usual)) in ACTORS.into_iter().enumerate() {
            let is_free = |tile: &Tile| match starts.first() {
                Some(pacman) => tile != pacman,
                None => placed[1..].iter().flatten().all(|(_, ghost)| tile != ghost),
            };
            let usual = Tile { x: usual.x * width / STANDARD_SIDE, y: usual.y * height / STANDARD_SIDE };
            starts.push(match placed[actor] {
                Some((_, tile)) if is_floor(&tile) && (actor == 0 || is_free(&tile)) => tile,
                Some((line, tile @ Tile { x, y })) => {
                    let problem = if is_floor(&tile) { "where PacMan starts" } else { "which is not floor" };
                    return Err(at_line(
                        line,
                        format!("puts {name} at ({x}, {y}), {problem}: choose another tile"),
                    ));
                }
                None => nearest(floor.clone().filter(is_free), usual).ok_or_else(|| {
                    at_line(self.rows[0].0, format!("begins a maze with no room for {name}: add floor"))
                })?,
            });
        }
        Ok((starts[0], [1, 2, 3, 4].map(|actor| starts[actor])))
    }

    fn finish(&self) -> Result<Maze, BadInput> {
        let board = self.board()?;
        let (pacman, ghosts) = self.starts(&board)?;
        let maze = Maze::new(board, pacman, ghosts);
        let distances = maze.grid.distances([pacman]);
        let cut_off = maze.grid.floor().find(|&tile| distances.of(tile).is_none());
        let Some(Tile { x, y }) = cut_off else { return Ok(maze) };
        let start = format!("PacMan's start at ({}, {})", pacman.x, pacman.y);
        let problem = format!(
            "has floor at ({x}, {y}) that is not connected to {start}: open a way, or fill it with #"
        );
        Err(at_line(self.rows[y].0, problem))
    }
}

impl Maze {
    /// Reads a file, however it was saved.
    pub fn from_file(bytes: &[u8]) -> Result<Self, BadInput> {
        if bytes.len() > MOST_BYTES {
            return Err(bad_input!(
                "the maze file is over 1 MB: a maze is text, at most {MOST_SIDE} by {MOST_SIDE} tiles"
            ));
        }
        decode(bytes).parse()
    }
}

impl FromStr for Maze {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let mut draft = Draft::default();
        for (line, text) in (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty()) {
            draft.read_line(line, text)?;
        }
        draft.finish()
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.rows().try_for_each(|row| writeln!(f, "{row}"))?;
        writeln!(f)?;
        let starts = std::iter::once(self.pacman).chain(self.ghosts);
        ACTORS.iter().zip(starts).try_for_each(|((name, _), Tile { x, y })| writeln!(f, "{name} {x} {y}"))
    }
}
