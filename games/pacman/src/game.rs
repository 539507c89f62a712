//! A match: who is asked, who steers which ghost, and how it ends.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use tiltyard_ai::Move;
use tiltyard_ai::profile::{PROBE_ACTS, profile};
use tiltyard_core::text::count;
use tiltyard_core::{
    BadInput, Clock, Coach, Encoding, Game, Hooks, Illegal, Info, Length, Next, Occasion, Outcome, Penalty,
    Rng, Score, Seat, Seating, Seats, Seed, Settings, Show, Stock, bad_input,
};

use crate::action::nth;
use crate::maze::{Maze, STANDARD};
use crate::options::SETTINGS;
use crate::probe::Track;
use crate::{ACTS, GHOSTS, LIVES, PACMAN, REST_EVERY, ROLES};
use crate::{Action, Frame, Ghost, Options, Setup, State, View, stock};

/// A game of PacMan.
#[derive(Clone, Debug)]
pub struct Pacman {
    pub(crate) maze: Arc<Maze>,
    /// The ghosts that their seat steers. The rules steer the rest.
    pub(crate) steered: Range<usize>,
    acts: u32,
    pub(crate) state: State,
    /// The chance of the ghosts that the rules steer.
    rng: Rng,
    /// In a probe, what steers the side that is not being measured.
    track: Option<Box<Track>>,
}

impl Pacman {
    fn ghosts_rest(&self) -> bool {
        self.track.is_none() && self.state.act.is_multiple_of(REST_EVERY)
    }

    /// Every ghost's move, given those of the steered ones.
    pub(crate) fn ghost_moves(&mut self, steered: &[Move]) -> [Move; 4] {
        let State { pacman, ghosts, errand, .. } = &mut self.state;
        std::array::from_fn(|index| {
            if self.steered.contains(&index) {
                nth(steered, index - self.steered.start)
            } else {
                Ghost::ALL[index].choose(&self.maze, ghosts[index], pacman.tile, errand, &mut self.rng)
            }
        })
    }

    /// The state as bots are shown it.
    fn shown(&self) -> Cow<'_, State> {
        match &self.track {
            Some(track) => Cow::Owned(track.keep_apart(&self.maze, self.state.clone())),
            None => Cow::Borrowed(&self.state),
        }
    }
}

impl Game for Pacman {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Action;
    type Frame = Frame;
    type Snapshot = State;

    const INFO: Info = Info {
        name: "pacman",
        about: "PacMan clears a maze of dots while four ghosts hunt him",
        rules_version: 1,
        seating: Seating::Roles(ROLES),
        ranked_by_score: false,
        options: SETTINGS,
        clock: Clock { turn_ms: 10, bank_ms: 1000 },
        debt_ms: 0,
        illegal: Penalty::Fault,
        exception: Penalty::Forfeit,
        length: Length { usual: 300, most: ACTS, action_bytes: 4 },
    };
    const ENCODING: Option<Encoding<Self>> = Some(crate::encoding::ENCODING);
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::view::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        profiler: Some(profile::<Self>),
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("java": "MyGhost.java"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, _occasion: Occasion) -> Result<Options, BadInput> {
        Options::from_settings(settings)
    }

    fn new(options: &Options, _names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        let maze: Maze = options.maze.as_deref().unwrap_or(STANDARD).parse()?;
        let mut game = Self {
            steered: options.ghost.map_or(0..4, |ghost| ghost as usize..ghost as usize + 1),
            acts: ACTS,
            state: State::start(&maze),
            maze: Arc::new(maze),
            rng: Rng::new(seed),
            track: None,
        };
        if let Some(probe) = options.probe {
            let mut track = Track::new(probe)?;
            game.acts = PROBE_ACTS;
            game.state.board = track.lay_dots(&game.maze, game.maze.pacman);
            game.rng = Rng::new(probe.track.derive(&[b"teammates"]));
            game.track = Some(Box::new(track));
        }
        Ok(game)
    }

    #[inline]
    fn next(&self) -> Next {
        if self.state.act > self.acts || self.state.lives == 0 || self.state.board.dot_count() == 0 {
            return Next::Over;
        }
        Next::Ask(match &self.track {
            Some(track) => Seats::one(track.subject),
            None if self.ghosts_rest() => Seats::one(PACMAN),
            None => Seats::all(2),
        })
    }

    fn outcome(&self) -> Outcome {
        let State { act, lives, ref board, .. } = self.state;
        let (all, left, acts) = (self.maze.board.dot_count(), board.dot_count(), act - 1);
        let stats = [("dots", all - left), ("lives", lives), ("acts", acts)];
        let pacman = Score {
            score: f64::from(all - left) / f64::from(all),
            tiebreaks: vec![lives.into(), (self.acts - acts).into()],
            stats: stats.map(|(name, value)| (name.to_owned(), value.into())).into(),
        };
        let ghosts = Score {
            score: f64::from(left) / f64::from(all),
            tiebreaks: vec![0.0; 2],
            stats: [("captures".to_owned(), (LIVES - lives).into())].into(),
        };
        let reason = match (left, lives) {
            (0, _) => "PacMan ate every dot",
            (_, 0) => "PacMan lost his last life",
            _ => "time ran out",
        };
        Outcome::new([pacman, ghosts], reason)
    }

    fn setup(&self, seat: Seat) -> Setup {
        let (width, height) = self.maze.board.size();
        Setup {
            role: ROLES[seat].to_owned(),
            width,
            height,
            board: self.maze.board.clone(),
            pacman_start: self.maze.pacman,
            ghost_starts: self.maze.ghosts,
            ghost_names: Ghost::ALL,
            steers: self.steered.clone().collect(),
            acts: self.acts,
            rest_every: REST_EVERY,
        }
    }

    fn view(&self, _seat: Seat) -> View {
        View::new(&self.shown(), &self.maze, self.ghosts_rest())
    }

    /// A whole team has 625 actions, which is too many to send at every ask.
    fn legal(&self, seat: Seat, out: &mut Vec<Action>) {
        if seat == PACMAN {
            out.extend(Move::ALL.map(Action::One));
        } else if self.steered.len() == 1 {
            out.extend(Move::ALL.map(|one| Action::Each(vec![one])));
        }
    }

    fn vet(&self, seat: Seat, action: Action) -> Result<Action, Illegal<Action>> {
        let (given, due) = (action.moves().len(), if seat == GHOSTS { self.steered.len() } else { 1 });
        if given == due {
            return Ok(action);
        }
        let given = count(given, "move", "moves");
        let remedy = r#"answer with a list such as ["N","W","stay","E"], or steer one with --set ghost=red"#;
        Err(Illegal { why: format!("this is {given} for {due} ghosts: {remedy}"), salvaged: None })
    }

    fn apply(&mut self, actions: &[Option<Action>]) {
        let answer =
            |index: usize| actions.get(index).and_then(Option::as_ref).map_or(&[][..], Action::moves);
        if let Some(mut track) = self.track.take() {
            self.probe(&mut track, answer(0));
            self.track = Some(track);
        } else {
            let ghosts = if self.ghosts_rest() { [Move::Stay; 4] } else { self.ghost_moves(answer(GHOSTS)) };
            self.state.play(&self.maze, nth(answer(PACMAN), 0), ghosts);
        }
    }

    fn frame(&self) -> Option<Frame> {
        Some(Frame::new(&self.state))
    }

    fn picture(&self) -> String {
        Frame::new(&self.state).picture()
    }

    fn map(&self) -> Option<Vec<u8>> {
        Some(self.maze.to_string().into_bytes())
    }

    fn snapshot(&self, _seat: Seat) -> Option<State> {
        Some(State { errand: self.state.errand.without_route(), ..self.shown().into_owned() })
    }

    fn restore(setup: &Setup, snapshot: &State, seed: Seed) -> Result<Self, BadInput> {
        let unfit = || bad_input!("this setup and snapshot are not from one match: pass them on unchanged");
        let steered = match setup.steers[..] {
            [0, 1, 2, 3] => 0..4,
            [index @ 0..4] => index..index + 1,
            _ => return Err(unfit()),
        };
        let maze = setup.maze();
        let is_in_time = setup.acts <= PROBE_ACTS && (1..=setup.acts + 1).contains(&snapshot.act);
        if !(is_in_time
            && maze.board.dot_count() > 0
            && State::start(&maze).fits(&maze)
            && snapshot.fits(&maze))
        {
            return Err(unfit());
        }
        let (maze, state) = (Arc::new(maze), snapshot.clone());
        Ok(Self { maze, steered, acts: setup.acts, state, rng: Rng::new(seed), track: None })
    }

    fn reseed(&mut self, seed: Seed) {
        self.rng = Rng::new(seed);
    }
}
