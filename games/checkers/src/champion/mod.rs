//! `stock:champion`: alpha-beta search over a fitted evaluation and endgame tables.

mod duel;
mod material;
mod network;
mod tables;

use tiltyard_ai::alphabeta::Search;
pub use tiltyard_ai::alphabeta::{PROVEN, WIN};
use tiltyard_core::{Bot, Kind, Setting, Stock, Turn};

use self::duel::{Judge, Node};
pub use self::network::Network;
pub use self::tables::{Fate, fate};
use crate::{Checkers, Route, Rules, View};

/// The nodes of each level, chosen so that each is as much stronger than the one before.
const LEVELS: [u64; 10] = [16, 35, 54, 83, 148, 350, 1030, 3400, 14_000, 200_000];

const LEVEL: Setting =
    Setting { name: "level", kind: Kind::Integer(1, 10), help: "its strength, in even steps (10)" };
const NODES: Setting = Setting {
    name: "nodes",
    kind: Kind::Integer(1, 100_000_000),
    help: "the most positions that it looks at for a move, in place of a level",
};

pub(crate) const STOCK: Stock<Checkers> = Stock::<Checkers>::new(
    "champion",
    "searches deeply, and plays the last four pieces perfectly",
    |params, setup| {
        let level = params.integer(LEVEL.name).map_or(LEVELS.len(), |level| level as usize);
        let nodes = params.integer(NODES.name).map_or(LEVELS[level - 1], |nodes| nodes as u64);
        Box::new(Champion::new(setup.rules, Network::fitted(), nodes))
    },
)
.params(&[LEVEL, NODES]);

/// The score to expect of a position with this value. The evaluation is fitted to make that so.
pub fn expected_score(value: impl Into<f64>) -> f64 {
    /// The lead, in hundredths of a pawn, that multiplies the odds by e.
    const SCALE: f64 = 70.0;
    1.0 / (1.0 + (-value.into() / SCALE).exp())
}

/// The champion in one match. It remembers the positions of the views that it is shown.
pub struct Champion<'a> {
    rules: Rules,
    search: Search<Judge<'a>>,
    /// The last position that it knows the match to have reached.
    latest: Option<Node>,
}

impl<'a> Champion<'a> {
    /// One that judges by this network, and looks at up to `nodes` positions for each answer.
    pub fn new(rules: Rules, network: &'a Network, nodes: u64) -> Self {
        Self { rules, search: Search::new(Judge { rules, network }, nodes), latest: None }
    }

    /// Brings the best of the legal moves to the front, and returns its value, as in [`values`](Self::values).
    /// Ties go to the earlier move.
    pub fn choose(&mut self, view: &View, legal: &mut [Route]) -> i32 {
        let node = self.follow(view);
        self.search.choose(&node, legal)
    }

    /// What each legal move is worth to the side that makes it, in hundredths of a pawn. Beyond
    /// [`PROVEN`] it is a forced win, [`WIN`] less its plies; a forced loss is the negative of that.
    ///
    /// Show it a match's views in order, of both sides, and it values a return to an earlier
    /// position as a draw, except where the endgame tables know better.
    pub fn values(&mut self, view: &View, legal: &[Route]) -> Vec<i32> {
        let node = self.follow(view);
        self.search.values(&node, legal)
    }

    /// Takes note of a view that needs no answer.
    pub(crate) fn watch(&mut self, view: &View) {
        self.follow(view);
    }

    /// Catches up with the match, or starts afresh if the view is neither the last nor one move on.
    fn follow(&mut self, view: &View) -> Node {
        let step = self.latest.and_then(|latest| {
            let mut routes = Vec::new();
            latest.position().moves(self.rules, &mut routes);
            let mut nexts = routes.into_iter().map(|route| latest.after(self.rules, route));
            Some((latest, nexts.find(|next| *next.position() == view.fen)?))
        });
        let node = match (step, self.latest) {
            (Some((latest, next)), _) => {
                self.search.passed(&latest);
                next
            }
            (None, Some(latest)) if *latest.position() == view.fen => latest,
            _ => {
                self.search.forget_past();
                Node::of(self.rules, view)
            }
        };
        *self.latest.insert(node)
    }
}

impl Bot<Checkers> for Champion<'_> {
    fn act(&mut self, turn: Turn<'_, Checkers>) -> Route {
        let (node, mut moves) = (self.follow(turn.view), turn.legal.to_vec());
        if moves.len() > 1 {
            // The order breaks ties.
            turn.rng.shuffle(&mut moves);
            self.search.choose(&node, &mut moves);
        }
        self.search.passed(&node);
        self.latest = Some(node.after(self.rules, moves[0]));
        moves[0]
    }
}
