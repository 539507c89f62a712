//! Monte Carlo tree search, for any game that lists its actions and has forks.
//!
//! Each round of the search plays a fresh fork: down the tree by UCB1, and on from there at random.
//! A node stands for the actions that lead to it and not for a state, so chance needs no nodes of its
//! own. Seats that choose at once each choose by their own tallies, blind to the others.

use tiltyard_core::{Bot, Game, Kind, Next, RandomPlay, Rng, Seat, Setting, Stock, Turn};

/// How much an action's doubt counts beside its mean, for scores from 0 to 1.
const CURIOSITY: f64 = 0.7;
/// The usual effort, for each ms that the game's clock gives a turn.
const NODES_PER_MS: u64 = 100;

const NODES: Setting = Setting {
    name: "nodes",
    kind: Kind::Integer(1, 10_000_000),
    help: "the steps that it simulates for a choice (100 for each ms of the game's clock)",
};

/// `stock:mcts`, for a game's list.
pub const fn stock<G: Game>() -> Stock<G> {
    Stock::<G>::new("mcts", "knows only the rules, and searches by random playouts", |params, _| {
        let usual = NODES_PER_MS * u64::from(G::INFO.clock.turn_ms.max(1));
        let nodes = params.integer(NODES.name).map_or(usual, |nodes| nodes as u64);
        Box::new(Mcts { nodes, random: RandomPlay::default() })
    })
    .params(&[NODES])
}

struct Mcts<G: Game> {
    nodes: u64,
    random: RandomPlay<G>,
}

impl<G: Game> Bot<G> for Mcts<G> {
    fn act(&mut self, mut turn: Turn<'_, G>) -> G::Action {
        let Some(start) = (turn.legal.len() > 1).then(|| turn.fork()).flatten() else {
            return self.random.act(turn);
        };
        // As many playouts as each has steps, where the game does not end sooner.
        let horizon = self.nodes.isqrt();
        let (mut tree, mut steps) = (Tree::<G>::new(), 0);
        while steps < self.nodes {
            let mut game = start.clone();
            game.reseed(turn.rng.seed());
            steps += tree.grow(game, horizon, &mut self.random, turn.rng).max(1);
        }
        let own = tree.nodes[0].arms.iter().filter(|arm| arm.seat == turn.seat);
        match own.max_by(|a, b| a.tries.total_cmp(&b.tries).then(a.total.total_cmp(&b.total))) {
            Some(arm) => arm.action.clone(),
            None => self.random.act(turn),
        }
    }
}

struct Tree<G: Game> {
    /// The root is first.
    nodes: Vec<Node<G::Action>>,
    /// The least and the greatest score so far. Scaling by them suits any game's scores.
    scores: [f64; 2],
}

struct Node<A> {
    arms: Vec<Arm<A>>,
    /// Each with the arms that lead to it.
    children: Vec<(Vec<usize>, usize)>,
}

/// One seat's action at a node.
struct Arm<A> {
    seat: Seat,
    action: A,
    /// How often it was legal, which chance may change.
    offers: f64,
    tries: f64,
    /// Of the seat's scores in those tries.
    total: f64,
}

impl<G: Game> Tree<G> {
    fn new() -> Self {
        Self { nodes: vec![Node::new()], scores: [f64::INFINITY, f64::NEG_INFINITY] }
    }

    /// Plays one game, adds a node for it, and credits the arms on its way. Returns the steps taken.
    fn grow(&mut self, mut game: G, horizon: u64, random: &mut RandomPlay<G>, rng: &mut Rng) -> u64 {
        let (mut at, mut path, mut steps) = (Some(0_usize), Vec::new(), 0);
        let (mut legal, mut answers) = (Vec::new(), Vec::new());
        while steps < horizon && game.next() != Next::Over {
            let mut pulled = Vec::new();
            answers.clear();
            if let Next::Ask(seats) = game.next() {
                for seat in seats.iter() {
                    legal.clear();
                    game.legal(seat, &mut legal);
                    answers.push(Some(match at.filter(|_| !legal.is_empty()) {
                        Some(node) => {
                            let arm = self.nodes[node].pull(seat, &legal, self.scores, rng);
                            pulled.push(arm);
                            path.push((node, arm));
                            self.nodes[node].arms[arm].action.clone()
                        }
                        None => random.choose(&game, seat, &legal, rng),
                    }));
                }
            }
            game.apply(&answers);
            at = at.and_then(|node| self.descend(node, pulled));
            steps += 1;
        }
        let scores = game.outcome().scores;
        for (node, arm) in path {
            let arm = &mut self.nodes[node].arms[arm];
            let score = scores[arm.seat].score;
            arm.tries += 1.0;
            arm.total += score;
            self.scores = [self.scores[0].min(score), self.scores[1].max(score)];
        }
        steps
    }

    /// The child that these arms lead to. A new one is only made, and the playout leaves the tree.
    fn descend(&mut self, node: usize, arms: Vec<usize>) -> Option<usize> {
        let known = self.nodes[node].children.iter().find(|(by, _)| *by == arms).map(|&(_, child)| child);
        if known.is_none() {
            let child = self.nodes.len();
            self.nodes[node].children.push((arms, child));
            self.nodes.push(Node::new());
        }
        known
    }
}

impl<A: Clone + PartialEq> Node<A> {
    fn new() -> Self {
        Self { arms: Vec::new(), children: Vec::new() }
    }

    /// The arm of the legal action that promises most.
    fn pull(&mut self, seat: Seat, legal: &[A], [least, most]: [f64; 2], rng: &mut Rng) -> usize {
        let mut best = (f64::NEG_INFINITY, 0);
        for action in legal {
            let known = self.arms.iter().position(|arm| arm.seat == seat && arm.action == *action);
            let index = known.unwrap_or_else(|| {
                self.arms.push(Arm { seat, action: action.clone(), offers: 0.0, tries: 0.0, total: 0.0 });
                self.arms.len() - 1
            });
            let arm = &mut self.arms[index];
            arm.offers += 1.0;
            let promise = if arm.tries == 0.0 {
                1e3
            } else {
                let mean = if most > least { (arm.total / arm.tries - least) / (most - least) } else { 0.0 };
                // A logarithm in whole numbers is the same on every machine.
                let surprise = f64::from((arm.offers as u64).ilog2() + 1) * std::f64::consts::LN_2;
                mean + CURIOSITY * (surprise / arm.tries).sqrt()
            };
            // The noise breaks ties, which would otherwise keep two seats' choices in step.
            let promise = promise + 1e-6 * rng.unit();
            if promise > best.0 {
                best = (promise, index);
            }
        }
        best.1
    }
}
