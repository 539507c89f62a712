//! The match in which `profile` watches PacMan or the ghosts.

use serde::{Deserialize, Serialize};
use tiltyard_ai::behaviour::Choices;
use tiltyard_ai::profile::{Act, Probed};
use tiltyard_ai::{Move, Tile};
use tiltyard_core::{BadInput, Game, Rng, Seat, Seed, Subject, bad_input};

use crate::action::nth;
use crate::maze::{Maze, nearest};
use crate::{Action, Actor, Board, GHOSTS, Ghost, Options, PACMAN, Pacman, ROLES, State};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    subject: Seat,
    pub track: Seed,
}

/// Steers the subject's opponents, and lays the dots.
#[derive(Clone, Debug)]
pub struct Track {
    pub subject: Seat,
    /// Two streams, so that the walk does not depend on when the dots run out.
    walk: Rng,
    dots: Rng,
}

impl Track {
    pub fn new(Probe { subject, track }: Probe) -> Result<Self, BadInput> {
        let [walk, dots] = [b"walk", b"dots"].map(|purpose| Rng::new(track.derive(&[purpose])));
        match subject {
            PACMAN | GHOSTS => Ok(Self { subject, walk, dots }),
            _ => Err(bad_input!("a probe measures seat 0 or 1, not {subject}")),
        }
    }

    /// A step of a random walk that turns back only at a dead end.
    fn wander(&mut self, maze: &Maze, actor: Actor, act: u32) -> Move {
        Choices::of(Move::STEPS)
            .prefer(|step| maze.grid.open(actor.tile).contains(step))
            .prefer(|step| act == 1 || step != actor.heading.back())
            .any(&mut self.walk)
    }

    /// A random half of the maze's dots. They are PacMan's target, so they must differ between
    /// tracks for a PacMan that chases them to count as reacting to anything.
    pub fn lay_dots(&mut self, maze: &Maze, pacman: Tile) -> Board {
        let mut dots: Vec<Tile> = maze.board.dots().collect();
        self.dots.shuffle(&mut dots);
        // As in a real match, none is left under PacMan.
        dots.sort_by_key(|&dot| dot != pacman);
        let mut board = maze.board.clone();
        dots[..dots.len() / 2].iter().for_each(|&dot| board.eat(dot));
        board
    }

    /// A real match never shows PacMan on a ghost, and a bot may rely on that: its path is never
    /// empty, and it may divide by the distance. So the subject is shown its opponent a step aside.
    pub fn keep_apart(&self, maze: &Maze, mut state: State) -> State {
        let (met, ghosts) = (state.pacman.tile, state.ghosts.map(|ghost| ghost.tile));
        if !ghosts.contains(&met) {
            return state;
        }
        let aside = nearest(maze.grid.floor().filter(|tile| !ghosts.contains(tile)), met).unwrap_or(met);
        if self.subject == GHOSTS {
            state.pacman.tile = aside;
        } else {
            state.ghosts.iter_mut().filter(|ghost| ghost.tile == met).for_each(|ghost| ghost.tile = aside);
        }
        state
    }
}

impl Pacman {
    /// An act of a probe, in which only the subject has answered.
    pub(crate) fn probe(&mut self, track: &mut Track, answer: &[Move]) {
        let State { act, pacman, ghosts, .. } = self.state;
        let (pacman, ghosts) = if track.subject == PACMAN {
            (nth(answer, 0), ghosts.map(|ghost| track.wander(&self.maze, ghost, act)))
        } else {
            (track.wander(&self.maze, pacman, act), self.ghost_moves(answer))
        };
        self.state.walk(&self.maze.grid, pacman, ghosts);
        self.state.board.eat(self.state.pacman.tile);
        if self.state.board.dot_count() == 0 {
            self.state.board = track.lay_dots(&self.maze, self.state.pacman.tile);
        }
    }

    fn actors_of(&self, seat: Seat) -> &[Actor] {
        if seat == PACMAN {
            std::slice::from_ref(&self.state.pacman)
        } else {
            &self.state.ghosts[self.steered.clone()]
        }
    }
}

impl Probed for Pacman {
    const REFERENCES: [[&'static str; 3]; 2] =
        [["classic", "coin", "hunter"], ["coin", "nearest", "cautious"]];

    fn trial_options(subject: &Subject, track: Option<Seed>) -> Result<Options, BadInput> {
        let options = Options::from_settings(subject.settings)?;
        Ok(Options {
            // A stock ghost is measured in its own place, unless another is set.
            ghost: match subject.settings.text("ghost") {
                Some(_) => options.ghost,
                None => subject.stock.and_then(Ghost::named),
            },
            probe: track.map(|track| Probe { subject: subject.seat, track }),
            ..options
        })
    }

    fn actors(&self, seat: Seat) -> Vec<&'static str> {
        if seat == PACMAN {
            return vec![ROLES[PACMAN]];
        }
        Ghost::ALL[self.steered.clone()].iter().map(|ghost| ghost.name()).collect()
    }

    fn watch(&mut self, seat: Seat, action: Option<Action>) -> Vec<Act> {
        let targets: Vec<Tile> =
            if seat == PACMAN { self.state.board.dots().collect() } else { vec![self.state.pacman.tile] };
        let before = self.actors_of(seat).to_vec();
        self.apply(&[action]);

        let grid = &self.maze.grid;
        let distances = grid.distances(targets.iter().copied());
        let straight = |tile: Tile| targets.iter().map(|target| target.squared_distance(tile)).min();
        let act = |(before, after): (Actor, &Actor)| {
            let (from, to) = (before.tile, after.tile);
            let reachable = Move::ALL.map(|step| grid.after(from, step));
            let best = [
                reachable.iter().all(|&other| straight(to) <= straight(other)),
                reachable.iter().all(|&other| distances.of(to) <= distances.of(other)),
            ];
            Act {
                moved: if from == to { Move::Stay } else { after.heading },
                fired: false,
                legal: grid.open(from).with(Move::Stay),
                best: (distances.of(from) != Some(0)).then_some(best),
            }
        };
        before.into_iter().zip(self.actors_of(seat)).map(act).collect()
    }
}
