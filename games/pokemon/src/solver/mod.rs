//! The solved game: perfect play from any battle, worked out on demand.
//!
//! It is exact unless `move1_uses` or `move2_uses` is from 1 to 14. Only then can those moves run out,
//! and it looks ahead as if they could not.

mod position;
mod search;
mod tables;

use std::cmp::Reverse;
use std::sync::{LazyLock, Mutex, PoisonError};

use tiltyard_ai::matrix::Matrix;
use tiltyard_core::Seat;

use self::position::Position;
use self::search::{MOST_POSITIONS, Search, over_coin};
use self::tables::TABLES;
use crate::species::SPECIES;
use crate::{Action, Battle, Options, View};

/// The most actions that are legal at once.
pub(crate) const CHOICES: usize = 6;

/// One for the process. Matches that start together all need the opening, so it is better that they
/// wait for one thread to solve it than that each does.
static SEARCH: LazyLock<Mutex<Search>> = LazyLock::new(|| Mutex::new(Search::new(MOST_POSITIONS)));

/// What a seat's turn is worth. Each figure is its chance of winning if both play perfectly afterwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// With a perfect choice now.
    pub value: f64,
    /// With each legal action.
    pub actions: Vec<Appraised>,
}

/// What one action is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraised {
    /// The action.
    pub action: Action,
    /// Against the rival's equilibrium mix. What this lacks of the turn's value is given away.
    pub value: f64,
    /// Against the rival's best answer to it. Where the rival is lost, any mix of its is an
    /// equilibrium, so only this shows every action that lets it back in.
    pub at_worst: f64,
}

/// The value of each of a seat's legal actions. `None` if the battle is over, or none that the rules reach.
pub fn appraise(battle: &Battle, seat: Seat) -> Option<Appraisal> {
    let round = Round::checked(battle, seat)?;
    let mut matrix = round.matrix();
    let equilibrium = matrix.solve();
    let appraise = |(row, &action): (usize, &Action)| {
        let answers = round.rival.iter().map(|&answer| round.payoff([action, answer], None));
        let at_worst = answers.fold(1.0, f64::min);
        Appraised { action, value: matrix.row_value(row, &equilibrium.columns), at_worst }
    };
    let mut actions: Vec<_> = round.own.iter().enumerate().map(appraise).collect();
    actions.sort_by_key(|appraised| appraised.action);
    Some(Appraisal { value: equilibrium.value, actions })
}

/// The actions that `stock:nash` plays in this seat, and how often. `None` as for [`appraise`].
pub fn strategy(battle: &Battle, seat: Seat) -> Option<Vec<(Action, f64)>> {
    let round = Round::checked(battle, seat)?;
    let shares = round.matrix().solve().rows;
    Some(round.own.into_iter().zip(shares).filter(|&(_, share)| share > 0.0).collect())
}

/// Whether the solver is exact under these limits.
pub(crate) fn is_exact(limits: Options) -> bool {
    limits.uses[..2].iter().all(|uses| !(1..=14).contains(uses))
}

/// Seat 0's chance of winning, after the first picks. A bar is as for [`Matrix::new`].
pub(crate) fn value(battle: &Battle, bar: Option<f64>) -> f64 {
    let position = Position::of(battle, &TABLES);
    // The cache holds only finished results, so a panic elsewhere leaves it sound.
    SEARCH.lock().unwrap_or_else(PoisonError::into_inner).value(&position, bar)
}

/// Battles that share this number have the same future.
pub(crate) fn key(battle: &Battle) -> u64 {
    Position::of(battle, &TABLES).key()
}

/// A turn as a matrix game, in which seat 0 has the rows. The rules treat both seats alike.
pub(crate) struct Round {
    pub battle: Battle,
    pub own: Vec<Action>,
    pub rival: Vec<Action>,
}

impl Round {
    /// The hardest attacks come first: they are most often right, and of equals the first is played.
    pub fn new(battle: Battle) -> Self {
        let [own, rival] = [0, 1].map(|seat| {
            let mut actions: Vec<_> = battle.teams[seat].legal().collect();
            if let (Some(own), Some(rival)) = (battle.teams[seat].active, battle.teams[1 - seat].active) {
                let (own, rival) = (&SPECIES[own], &SPECIES[rival]);
                let damage = |action| own.attack_of(action).map(|attack| own.damage(attack, rival, false));
                actions.sort_by_key(|&action| (Reverse(damage(action)), action == Action::DEFEND));
            }
            actions
        });
        Self { battle, own, rival }
    }

    pub fn of(view: &View) -> Self {
        Self::new(Battle { round: view.round, teams: [view.you, view.rival] })
    }

    fn checked(battle: &Battle, seat: Seat) -> Option<Self> {
        let is_within_limits = battle.teams.iter().all(|team| {
            team.pokemon
                .iter()
                .all(|member| Options { changes: team.changes_left, uses: member.uses }.check().is_ok())
        });
        (seat < 2 && is_within_limits && battle.is_sound() && battle.loser().is_none())
            .then(|| Self::new(Battle { teams: [battle.teams[seat], battle.teams[1 - seat]], ..*battle }))
    }

    pub fn matrix(&self) -> Matrix<CHOICES, impl FnMut(usize, usize, Option<f64>) -> f64> {
        let payoff = |row: usize, column: usize, bar| self.payoff([self.own[row], self.rival[column]], bar);
        Matrix::new(self.own.len(), self.rival.len(), payoff)
    }

    /// The battle after these actions, and a second one if the coin matters.
    pub fn after(&self, actions: [Action; 2]) -> (Battle, Option<Battle>) {
        let [heads, tails] = [0, 1].map(|lucky| {
            let mut next = self.battle;
            next.play(actions, lucky, |_| {});
            next
        });
        (heads, Some(tails).filter(|&tails| tails != heads))
    }

    pub fn payoff(&self, actions: [Action; 2], bar: Option<f64>) -> f64 {
        match self.after(actions) {
            (next, None) => value(&next, bar),
            (heads, Some(tails)) => over_coin([heads, tails], bar, value),
        }
    }
}
