//! The formats: who meets whom, given the results so far.
//!
//! Each follows from its plan and the results alone. When the entrants change, that would pair the
//! others anew, so [`Plan::follow`] writes what has been played into the new plan, as its `past`.

mod adaptive;
mod bracket;
mod draw;
mod ledger;
mod matching;
mod melee;
mod rounds;
mod swiss;
mod tie;

use serde::{Deserialize, Serialize};

use self::adaptive::Adaptive;
pub use self::bracket::{Bracket, PlayIn};
use self::draw::Draw;
pub use self::ledger::{Pairing, Round};
use self::melee::PastWorlds;
pub use self::melee::{Heat, Placing, World};
use self::rounds::PastRounds;
use self::swiss::Swiss;
pub use self::tie::{Decider, Tie};
use crate::card::Card;
use crate::{Plan, RankBy, Results, Schedule};

/// Who meets whom. A new tournament's `past` is its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// The winner of each tie goes on.
    Knockout {
        /// Who has which place in the bracket.
        past: Draw,
    },
    /// Each round pairs those with like records.
    Swiss {
        /// How many rounds there are.
        rounds: u32,
        /// The rounds that stand.
        past: PastRounds,
    },
    /// Everyone meets the baselines.
    Gauntlet,
    /// Everyone shares one world.
    Melee {
        /// The most seats that a world has.
        seats: usize,
        /// The worlds that stand.
        past: PastWorlds,
    },
    /// Matches go where the ranking is least sure.
    Adaptive {
        /// The matches to share out.
        budget: u32,
        /// The rounds that stand.
        past: PastRounds,
    },
    /// A class server chooses the pairs as it goes, and gives them as the plan's `extra`. No store holds one.
    #[serde(skip)]
    Ladder,
}

impl Format {
    /// The most rounds that a Swiss tournament may have.
    pub const MOST_ROUNDS: u32 = 100;

    /// The name that users type.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::Knockout { .. } => "knockout",
            Self::Swiss { .. } => "swiss",
            Self::Gauntlet => "gauntlet",
            Self::Melee { .. } => "melee",
            Self::Adaptive { .. } => "adaptive",
            Self::Ladder => "ladder",
        }
    }

    /// What it ranks by, unless the user chooses.
    pub fn rank_by(&self) -> RankBy {
        match self {
            Self::RoundRobin => RankBy::Points,
            Self::Knockout { .. } => RankBy::Round,
            _ => RankBy::Rating,
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Knockout { past } => past.is_sound(),
            Self::Swiss { rounds, .. } => *rounds <= Self::MOST_ROUNDS,
            Self::Melee { seats, past } => *seats >= 2 && past.is_sound(),
            _ => true,
        }
    }

    fn without_past(&self) -> Self {
        match *self {
            Self::Knockout { .. } => Self::Knockout { past: Draw::default() },
            Self::Swiss { rounds, .. } => Self::Swiss { rounds, past: PastRounds::default() },
            Self::Melee { seats, .. } => Self::Melee { seats, past: PastWorlds::default() },
            Self::Adaptive { budget, .. } => Self::Adaptive { budget, past: PastRounds::default() },
            Self::RoundRobin | Self::Gauntlet | Self::Ladder => self.clone(),
        }
    }
}

/// What a format has made of the results so far.
#[derive(Default)]
pub struct Course {
    pub bracket: Option<Bracket>,
    pub rounds: Vec<Round>,
    pub worlds: Vec<World>,
    pub later: Later,
}

/// The matches that cannot be named until others have been played.
#[derive(Clone, Copy, Default)]
pub struct Later {
    pub about: usize,
    pub at_most: usize,
}

impl Course {
    /// Books the format's matches between two entrants on the card, which has those of the baselines.
    pub fn new(card: &mut Card, results: &Results) -> Self {
        match &card.maker.plan.format {
            Format::RoundRobin | Format::Gauntlet | Format::Ladder => Self::default(),
            Format::Knockout { past } => bracket::unfold(past, card, results),
            Format::Swiss { rounds, past } => rounds::unfold(Swiss::new(*rounds), past, card, results),
            Format::Adaptive { budget, past } => rounds::unfold(Adaptive(*budget), past, card, results),
            Format::Melee { seats, past } => {
                Self { worlds: melee::worlds(*seats, past, &card.maker, results), ..Self::default() }
            }
        }
    }
}

impl Plan {
    /// Fits this plan to what was played under an earlier one, so that others' results stand when
    /// someone has come, left, come back or changed.
    pub fn follow(&mut self, earlier: &Plan, results: &Results) {
        self.format = self.format.without_past();
        // Under other conditions no result counts, so there is nothing to keep.
        if (&self.conditions, self.seed) != (&earlier.conditions, earlier.seed) {
            return;
        }
        let is_unchanged = self.format == earlier.format.without_past()
            && (&self.entrants, &self.baselines) == (&earlier.entrants, &earlier.baselines)
            && (self.games, &self.redone, &self.seeding)
                == (earlier.games, &earlier.redone, &earlier.seeding);
        if is_unchanged {
            return self.format.clone_from(&earlier.format);
        }
        let course = Schedule::new(earlier, results).course;
        self.format = match (&self.format, &earlier.format, &course.bracket) {
            (Format::Knockout { .. }, Format::Knockout { past }, Some(bracket))
                if self.seeding == earlier.seeding =>
            {
                Format::Knockout { past: past.after(bracket, earlier, self) }
            }
            (&Format::Swiss { rounds, .. }, Format::Swiss { past, .. }, _) => {
                Format::Swiss { rounds, past: past.after(&course.rounds) }
            }
            (&Format::Adaptive { budget, .. }, Format::Adaptive { past, .. }, _) => {
                Format::Adaptive { budget, past: past.after(&course.rounds).owing_newcomers(earlier, self) }
            }
            (&Format::Melee { seats, .. }, Format::Melee { past, .. }, _) => {
                Format::Melee { seats, past: past.after(&course.worlds, results) }
            }
            _ => return,
        };
    }
}
