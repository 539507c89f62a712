//! Cheapest routes on a grid.
//!
//! There is one search. It spreads backwards from the goals, always from the most promising tile
//! so far, and notes at each tile the cost of getting from there to a goal. Left to cover the
//! whole grid it is Dijkstra's algorithm, and gives a distance map. Drawn towards one tile by an
//! estimate of the cost that remains, it is A*.

use std::collections::VecDeque;

use crate::{Grid, Move, Moves, Tile};

const UNREACHED: u32 = u32::MAX;

/// For each tile of a grid, the cost of the cheapest route to the nearest of some goals.
#[derive(Clone, Debug)]
pub struct Distances<'a> {
    grid: &'a Grid,
    costs: Vec<u32>,
}

impl Distances<'_> {
    /// The cost from this tile, unless no route leads from it to a goal.
    #[inline]
    pub fn of(&self, tile: Tile) -> Option<u32> {
        Some(self.costs[self.grid.index(tile)]).filter(|&cost| cost != UNREACHED)
    }

    /// The steps that begin a cheapest route: none at a goal, or where there is no route.
    pub fn downhill(&self, from: Tile) -> Moves {
        let (grid, here) = (self.grid, self.grid.index(from));
        let begins_route = |&step: &Move| {
            let next = grid.neighbours[here][step as usize];
            next != here && self.costs[next].checked_add(grid.costs[next].into()) == Some(self.costs[here])
        };
        Move::STEPS.into_iter().filter(begins_route).collect()
    }
}

impl Grid {
    /// The distance map of these goals. One map serves any number of actors.
    pub fn distances(&self, goals: impl IntoIterator<Item = Tile>) -> Distances<'_> {
        self.search(goals, None)
    }

    /// A cheapest route, by A*, if there is any route. Among equals, each step is the first of
    /// N, W, S and E that will do.
    pub fn route(&self, from: Tile, to: Tile) -> Option<Vec<Move>> {
        let distances = self.search([to], Some(from));
        distances.of(from)?;
        let mut here = from;
        let steps = std::iter::from_fn(|| {
            let step = distances.downhill(here).iter().next()?;
            here = self.after(here, step);
            Some(step)
        });
        Some(steps.collect())
    }

    /// Given a `start`, it only vouches for the tiles on that tile's cheapest routes.
    fn search(&self, goals: impl IntoIterator<Item = Tile>, start: Option<Tile>) -> Distances<'_> {
        // The estimate is never too high, which is what keeps A* exact.
        let estimate = |index| start.map_or(0, |start| self.least_cost(start, self.tile(index)));
        let mut costs = vec![UNREACHED; self.costs.len()];
        let mut frontier = Frontier::default();
        for goal in goals.into_iter().filter(|&goal| self.is_floor(goal)).map(|goal| self.index(goal)) {
            costs[goal] = 0;
            frontier.add(estimate(goal), goal);
        }
        while let Some((promise, here)) = frontier.0.pop_front() {
            // Going on through the ties finds every cheapest route, not only the first.
            if start.is_some_and(|start| promise > costs[self.index(start)]) {
                break;
            }
            let cost = costs[here] + u32::from(self.costs[here]);
            for &before in &self.neighbours[here] {
                if cost < costs[before] {
                    costs[before] = cost;
                    frontier.add(cost + estimate(before), before);
                }
            }
        }
        Distances { grid: self, costs }
    }
}

/// The tiles to spread from, cheapest first. A sorted queue suits a grid better than a heap: where
/// costs are equal, each new tile simply joins the back.
#[derive(Default)]
struct Frontier(VecDeque<(u32, usize)>);

impl Frontier {
    #[inline]
    fn add(&mut self, promise: u32, index: usize) {
        match self.0.back() {
            Some(&(worst, _)) if promise < worst => {
                let place = self.0.partition_point(|&(other, _)| other <= promise);
                self.0.insert(place, (promise, index));
            }
            _ => self.0.push_back((promise, index)),
        }
    }
}
