//! A match.

use tiltyard_ai::profile::profile;
use tiltyard_core::{
    BadInput, Clock, Coach, Encoding, Game, Hooks, Info, Length, Next, Occasion, Outcome, Penalty, Rng,
    Score, Seat, Seating, Seats, Seed, Settings, Show, Stock, bad_input,
};

use crate::options::SETTINGS;
use crate::probe::Track;
use crate::{ACTS, Action, BOSS, Frame, Mode, Options, ROCKET, ROLES, Setup, Ship, Spec, View, WIDTH};
use crate::{picture, stock};

/// A game of rocket against boss.
#[derive(Clone, Debug)]
pub struct Boss {
    mode: Mode,
    /// Nothing is hidden, and only the start has chance, so the view is the whole state.
    pub(crate) state: View,
    /// In a probe, what steers the ship that is not being measured.
    track: Option<Box<Track>>,
}

impl Boss {
    fn play(&mut self, actions: [Action; 2]) {
        let View { act, rocket, boss } = &mut self.state;
        let specs = Spec::both(self.mode);
        rocket.act(&specs[ROCKET], actions[ROCKET]);
        boss.act(&specs[BOSS], actions[BOSS]);
        rocket.suffer(&specs[ROCKET], &mut boss.bullets);
        boss.suffer(&specs[BOSS], &mut rocket.bullets);
        *act += 1;
    }

    fn score(&self, seat: Seat) -> Score {
        let (own, rival) = (self.state.ship(seat).health, self.state.rival(seat).health);
        let [own_most, rival_most] = [seat, 1 - seat].map(|seat| Spec::both(self.mode)[seat].max_health);
        // 1/2 + (own share - rival's share) / 2, over one denominator so that it is rounded only once.
        let whole = own_most * rival_most;
        let score = f64::from(whole + own * rival_most - rival * own_most) / f64::from(2 * whole);
        let acts_to_spare = if rival == 0 { ACTS + 1 - self.state.act } else { 0 };
        Score {
            score,
            tiebreaks: vec![acts_to_spare.into()],
            stats: [("health".to_owned(), own.into())].into(),
        }
    }
}

impl Game for Boss {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Action;
    type Frame = Frame;
    type Snapshot = View;

    const INFO: Info = Info {
        name: "boss",
        about: "A rocket and a boss dodge and shoot at each other",
        rules_version: 1,
        seating: Seating::Roles(ROLES),
        ranked_by_score: false,
        options: SETTINGS,
        clock: Clock { turn_ms: 5, bank_ms: 1000 },
        debt_ms: 0,
        illegal: Penalty::Fault,
        exception: Penalty::Forfeit,
        length: Length { usual: 1000, most: ACTS, action_bytes: 6 },
    };
    const ENCODING: Option<Encoding<Self>> = Some(crate::encoding::ENCODING);
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::view::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        profiler: Some(profile::<Self>),
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("java": "MyBoss.java"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, _occasion: Occasion) -> Result<Options, BadInput> {
        Ok(Options::from_settings(settings))
    }

    fn new(options: &Options, _names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        let track = options.probe.map(Track::new).transpose()?.map(Box::new);
        let mut rng = Rng::new(seed);
        let [rocket, boss] = Spec::both(options.mode).each_ref().map(|spec| {
            Ship::new(spec, if track.is_some() { WIDTH / 2 } else { 100 + rng.below(200) as i32 })
        });
        Ok(Self { mode: options.mode, state: View { act: 1, rocket, boss }, track })
    }

    #[inline]
    fn next(&self) -> Next {
        let View { act, rocket, boss } = &self.state;
        if *act > ACTS || rocket.health == 0 || boss.health == 0 {
            return Next::Over;
        }
        Next::Ask(self.track.as_ref().map_or(Seats::all(2), |track| Seats::one(track.subject)))
    }

    fn outcome(&self) -> Outcome {
        let reason = match (self.state.rocket.health, self.state.boss.health) {
            (0, 0) => "both ships were destroyed",
            (0, _) => "the rocket was destroyed",
            (_, 0) => "the boss was destroyed",
            _ => "time ran out",
        };
        Outcome::new([ROCKET, BOSS].map(|seat| self.score(seat)), reason)
    }

    fn setup(&self, seat: Seat) -> Setup {
        Setup::new(seat, self.mode)
    }

    fn view(&self, _seat: Seat) -> View {
        self.state.clone()
    }

    fn apply(&mut self, actions: &[Option<Action>]) {
        let answer = |index: usize| actions.get(index).copied().flatten().unwrap_or_default();
        let Some(track) = &mut self.track else { return self.play([answer(ROCKET), answer(BOSS)]) };
        let mut actions = [track.follow(&self.state); 2];
        actions[track.subject] = answer(0);
        let unharmed = (self.state.rocket.health, self.state.boss.health);
        self.play(actions);
        (self.state.rocket.health, self.state.boss.health) = unharmed;
    }

    fn frame(&self) -> Option<Frame> {
        Some(Frame::new(&self.state, self.mode))
    }

    fn picture(&self) -> String {
        picture::picture(&self.state, Spec::both(self.mode))
    }

    fn snapshot(&self, seat: Seat) -> Option<View> {
        Some(self.view(seat))
    }

    fn restore(setup: &Setup, snapshot: &View, _seed: Seed) -> Result<Self, BadInput> {
        let fits = |seat| snapshot.ship(seat).fits(&Spec::both(setup.mode)[seat]);
        if !((1..=ACTS + 1).contains(&snapshot.act) && fits(ROCKET) && fits(BOSS)) {
            return Err(bad_input!(
                "this snapshot has a number that the rules do not allow: pass it on unchanged"
            ));
        }
        Ok(Self { mode: setup.mode, state: snapshot.clone(), track: None })
    }
}
